"""Clauses that change a score."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose.grammar import Grammar
from tablee.book.importers.prose.meanings import (
    Change,
    Meaning,
    Qualifier,
)
from tablee.book.importers.prose.things import amount_of, listed_apart, score_of
from tablee.book.importers.prose.words import Found, Word, Words, has
from tablee.games.df28.hero import TOTALS

ACTIONS = Grammar[Sequence[Meaning]]()
HAPPENINGS = Grammar[Sequence[Meaning]]()

_LOSSES = ("LOSE", "DEDUCT", "REDUCE", "LESS", "CROSS", "SUFFER", "COSTS", "PAY", "MINUS", "subtracting", "deducting")
_SPOILT = (
    "(se? BE|(HAVE|has|ont|TO) BE?) (spoiled|spoilt|ruined|rotten|lost|stolen|perdus|perdues|gates|gatees|moisis|"
    "moisies|voles|volees|vole)"
)


def sign_of(found: Found) -> Literal["+", "-"]:
    is_taken_off = has(found["verb"], "TAKE") and found.has("FROM")
    return "-" if is_taken_off or has(found["verb"], *_LOSSES) else "+"


def _changes(sign: Literal["+", "-", "="], words: Sequence[Word], *, amount_first: bool = True) -> list[Change] | None:
    """A part with no amount of its own shares its neighbour's: `1 point from your SKILL and LUCK`."""
    changes, amount = list[Change](), ""
    for part in listed_apart(words)[:: 1 if amount_first else -1]:
        if has(part, "N", "A", "D"):
            if (given := amount_of(part)) is None:
                return None
            amount = given
        score = score_of(part)
        both = [f"start_{score}"] if has(part, "BOTH") and score in TOTALS else []
        changes += [Change(each, sign, amount) for each in (score, *both)]
    # A starting total is raised first and lowered last, since it caps the other.
    in_order = changes if amount_first else changes[::-1]
    return sorted(in_order, key=lambda each: each.score.startswith("start_") == (sign == "-"))


@HAPPENINGS.reads(
    "EACH (A|$w{1,2}|WOUND)? (THAT YOU? WOUND YOU?)? YOU? <verb: COSTS|DEDUCT> YOU? (THE (loss|perte) OF)? "
    "<what: $some_of>"
)
@ACTIONS.reads("<verb: LOSE|DEDUCT> <what: $some_of> (FOR? EACH|BY) (A|$w{1,2}|WOUND) $end")
def _for_each(found: Found) -> list[Change] | None:
    changes = _changes("-", found["what"]) or []
    return [replace(changes[0], is_per_point=True)] if len(changes) == 1 and changes[0].amount.isdecimal() else None


@ACTIONS.reads(
    "<verb: LOSE|DEDUCT|GAIN|ADD> <first: $some_of> (FOR|TO cause|IN raison|because) "
    "((?!A|GOLD|FIGHT|ROUND|WHEN|DURING) $safe|THAT){1,8} COMMA? AND <second: $some_of> (?=$end|FOR|TO cause|BY THE "
    "faute)"
)
def _each_for_a_cause(found: Found) -> list[Change] | None:
    first, second = (_changes(sign_of(found), found[each]) for each in ("first", "second"))
    return [*first, *second] if first and second else None


@ACTIONS.reads(
    "<verb: LOSE|DEDUCT|GAIN|ADD> (<first: $some_of> COMMA? AND)? (EQUAL OF?|A TOTAL OF)? <what: $score> "
    "(THAT|as|EQUAL TO) $one_throw $end",
    "<verb: DEDUCT|ADD> (FROM|TO|OF) <what: $score> $one_throw $end",
)
def _by_a_throw(found: Found) -> list[Change] | None:
    """`Lose Stamina points equal to the roll of one die`, with no throw asked for beforehand."""
    is_one_die = bool(found["die"]) and found["die"][-1].text == "dé"
    amount = "1d6" if is_one_die else amount_of(found["dice"])
    first = _changes(sign_of(found), found["first"]) if found["first"] else []
    is_thrown_already = any(word.text == "des" for word in found.words[-3:-2])  # le total des deux dés
    if not amount or first is None or is_thrown_already or has(found["what"], "BOTH"):
        return None
    return [*first, Change(score_of(found["what"]), sign_of(found), amount)]


@ACTIONS.reads(
    "<verb: LOSE|DEDUCT|GAIN|ADD|RESTORE> (FROM|OF)? <low: N> TO <high: N> (POINTS OF?)? <what: $score> "
    "OPEN ROLL <count: $num> DICE CLOSE"
)
def _within_a_range(found: Found) -> list[Change] | None:
    """`Lose 1-6 Stamina points (roll one die)`."""
    dice = found.number("count")
    fits = (found.number("low"), found.number("high")) == (dice, 6 * dice) and 0 < dice < 5
    return [Change(score_of(found["what"]), sign_of(found), f"{dice}d6")] if fits else None


@ACTIONS.reads("<verb: DEDUCT|ADD> <amount: $num> POINTS? (TO|FROM|OF) $attack_roll")
def _on_the_attack_roll(found: Found) -> list[Change] | None:
    amount = amount_of(found["amount"])
    return [Change("attack", sign_of(found), amount)] if amount and score_of(found["score"]) == "attack" else None


@ACTIONS.reads(
    "<verb: LOSE|DEDUCT|CROSS|GAIN|ADD|RESTORE|WIN|NOTE> <what: $some_of ((COMMA AND?|AND) $some_of)*> $sheet?",
    "<verb: LOSE|DEDUCT|CROSS|GAIN|ADD|RESTORE|WIN|FIND|TAKE|NOTE> <what: ((THAT|THE) (many|much)|EQUAL) MORE? POINTS? "
    "(OF|TO|FROM)? $scores> (OF MORE)? $as_rolled? $sheet?",
    "<verb: LOSE|DEDUCT|GAIN|ADD|RESTORE|TAKE (?=$result FROM)> <what: $result (OF|IN)? POINTS? (OF|TO|FROM|IN) "
    "$scores> $as_rolled? $sheet?",
)
@ACTIONS.reads("<verb: GAIN|ADD> PLUS <what: $some_of (AND PLUS $some_of)*> $sheet?")
@ACTIONS.reads("<verb: get> <what: $num (POINTS OF?)? SCORE POINTS?> (?=$end|FOR)")
@HAPPENINGS.reads("<verb: subtracting|deducting|adding> (?=_{1,3} YOUR) <what: $some_of> (?=$end|FOR|DURING)")
@ACTIONS.reads(
    "<verb: DEDUCT|ADD> (FROM|TO|OF) <what: $score (THE TOTAL OF)? $amount> POINTS? $end",
    "<verb: DEDUCT|ADD> (FROM|TO|OF) <what: $score> THE TOTAL (ainsi? (obtenu|indique)|rolled|thrown) $end",
)
@HAPPENINGS.reads(
    "(IT|THE $w{1,3}) <verb: adds|ADD> PLUS? <what: $num POINTS? TO YOUR $score> (?=WHEN (wielded|used|YOU))"
)
def _counted_change(found: Found) -> list[Change] | None:
    words = found["what"]
    if Words(words).at(0, "$result") and not Words(words).find("(OF|THE) $num DICE"):
        words = [word for word in words if word.tag not in ("A", "N")]
    return _changes(sign_of(found), words)


@ACTIONS.reads("TAKE <what: $num POINTS OF SCORE> (?=$end|FOR|IN (raison|recompense))")
def _points_taken(found: Found) -> list[Change] | None:
    """`Prenez 2 points de CHANCE` is a reward, but one also takes points of damage."""
    return (
        _changes("+", found["what"]) if found.language == "fr" and score_of(found.words) in ("luck", "skill") else None
    )


@ACTIONS.reads(
    "<verb: REDUCE|LESS|RAISE|RESTORE> <what: $scores (BY|OF) $amount POINTS? (AND $scores (BY|OF) $amount POINTS?)*>",
    "<verb: REDUCE|LESS|RAISE> <what: $scores> (BY|OF) $result (OF? POINTS)?",
    "<verb: REDUCE|LESS|RAISE> <what: (BY|OF) $amount POINTS? $scores> <current: COMMA? AND YOUR TOTAL $end>?",
    "<verb: REDUCE|LESS|RAISE> <what: $scores> OF TOTAL ainsi? (obtenu|indique) $end",
    "<verb: REDUCE|LESS|RAISE> OF $result <what: $scores>",
)
def _change_by(found: Found) -> list[Change] | None:
    words = [replace(word, tag="BOTH") if word.tag == "START" and found["current"] else word for word in found["what"]]
    return _changes(sign_of(found), words, amount_first=words[0].tag in ("BY", "OF"))


@HAPPENINGS.reads(
    "(($thrown|THE (nouveau|new|final) TOTAL) (BE|TELLS|indicates|GIVE|shows)|(THE|THAT|IT|c') (BE|GIVE|shows)) "
    "THE TOTAL <what: OF POINTS? OF? $score>? THAT? YOU MUST? "
    "<verb: LOSE|DEDUCT|GAIN|ADD|RESTORE|FIND|WIN> <after: (FROM|TO|OF) $score>?"
)
def _as_many_as_thrown(found: Found) -> list[Change] | None:
    return _changes(sign_of(found), named) if (named := found["what"] or found["after"]) else None


@ACTIONS.reads("(RESTORE|GAIN) THE lost? <what: SCORE <point: POINTS>|<le_point: POINTS> OF SCORE> perdu?")
def _point_back(found: Found) -> list[Change] | None:
    is_one = (found["point"] or found["le_point"])[0].text.lower() == "point"
    return [Change(score_of(found["what"]), "+", "1")] if is_one else None


@HAPPENINGS.reads(
    "(?=both? YOUR) <what: $scores (BE? $w? <verb: reduced|decreased|lowered|drops|falls|decreases|REDUCE|reduit|"
    "reduite|diminuee|"
    "chute|diminuent|baissent|increased|raised|increases|rises|augmente[s]|augmentee|augmentent|eleve|elevent|RAISE|"
    "RESTORE>) (BY|OF) $amount POINTS?>"
)
def _score_moves(found: Found) -> list[Change] | None:
    verb = found["verb"][0].tag
    rises = verb.startswith(("increase", "rais", "rise", "augment", "elev", "RAISE", "RESTORE"))
    return _changes("+" if rises else "-", found["what"], amount_first=False)


@HAPPENINGS.reads(
    "(FOR|AGAINST) (A|THE)? (cost|price|prix)? OF? <what: $some_of> "
    "(?=(OPEN|COLON)? WAY|COLON READ_ON|COMMA (WAY|YOU CAN))"
)
def _at_a_cost(found: Found) -> list[Change] | None:
    is_a_cost = found.has("cost", "price", "prix") or "prix" in found.words[0].text
    return _changes("-", found["what"]) if is_a_cost else None


@ACTIONS.reads(
    "ROLL <dice: $amount> (TO|FOR) (see|determine|savoir|determiner|connaitre|FIND out) (how many|combien OF|THE TOTAL "
    "OF) "
    "POINTS? OF? <what: $score> (THAT? YOU MUST? <verb: LOSE|GAIN|FIND|WIN>|$w? YOU <hurt: COSTS>|<lost: lost|perdus>)"
)
def _thrown_for(found: Found) -> list[Change] | None:
    amount = amount_of(found["dice"])
    sign: Literal["+", "-"] = "-" if found["hurt"] or found["lost"] else sign_of(found)
    return [Change(score_of(found["what"]), sign, amount)] if amount and "d" in amount else None


@HAPPENINGS.reads(
    "(?=THE|IT|A|THAT) _ $safe{0,6} <verb: REDUCE|reduces|lowers|reduit|RAISE|raises|increases> "
    "<what: (?=YOUR) $scores (BY|OF) $amount POINTS?>"
)
def _moves_a_score(found: Found) -> list[Change] | None:
    return _changes(
        "+" if has(found["verb"], "RAISE", "raises", "increases") else "-", found["what"], amount_first=False
    )


@HAPPENINGS.reads(
    "(?=THE|A|he|she|il|elle) $safe{1,6} (YOU (vole|volent|derobent|subtilise|TAKE|prend)|robs YOU OF) <what: $coins>",
    "(?=THE|A|he|she|they) $safe{1,6} (steals|takes|snatches) <what: $coins> FROM (YOU|YOUR BAG)",
    "(?=THE|A|IT|he|she) $safe{1,4} (WOUND|burns|stings|hurts|cuts|grazes|gashes|scorches) YOU FOR <what: $some_of> "
    "(OF DAMAGE)?",
)
def _suffered(found: Found) -> list[Change] | None:
    return _changes("-", found["what"])


@ACTIONS.reads(
    "(FIGHT? WITH|SUFFER|HAVE|GAIN|beneficiez OF|appliquez|apply) A (<size: N> POINTS)? <how: "
    "malus|penalty|penalite|bonus> "
    "(OF (MINUS|PLUS)? <by: $num> POINTS?)? (IN|TO|OF) <what: $score>"
)
@ACTIONS.reads("FIGHT (FOR|WITH) <how: MINUS|PLUS> <by: N> (TO|IN)? <what: $score> (LATER THE FIGHT BE MORE)?")
def _handicapped(found: Found) -> list[Meaning] | None:
    amount, score = found.number("size") or found.number("by"), score_of(found["what"])
    change = Change(score, "+" if has(found["how"], "bonus", "PLUS") else "-", str(amount))
    return (
        [change, *[Qualifier("fight")] * found.has("FIGHT")]
        if amount and (score == "attack" or found.has("FIGHT"))
        else None
    )


@ACTIONS.reads(
    "TO EACH ROUND <verb: REDUCE|RAISE> <what: (OF $num POINTS? YOUR SCORE|YOUR SCORE OF $num POINTS?)>",
)
def _at_each_round(found: Found) -> list[Meaning] | None:
    changes = _changes(sign_of(found), found["what"])
    return [*changes, Qualifier("each round")] if changes else None


@ACTIONS.reads("FIGHT IT? WITH <what: YOUR $score (reduced|lowered|diminuee|reduit[e]) (BY|OF) $num> POINTS?")
def _fights_weakened(found: Found) -> list[Meaning] | None:
    changes = _changes("-", found["what"])
    return [*changes, Qualifier("fight")] if changes else None


@HAPPENINGS.reads("<verb: PLUS|MINUS> <what: $some_of> $end", "<what: $score COLON? <verb: PLUS|MINUS> $amount> $end")
def _shorthand(found: Found) -> list[Change] | None:
    return _changes(sign_of(found), found["what"])


@ACTIONS.reads("(set|RESTORE|REDUCE|fixez) <what: $score TO $amount> POINTS?", "(set|fixez) <what: $score> TO $result")
@HAPPENINGS.reads(
    "(?=YOUR) <what: $score (BE (reduced|RESTORE|reduit[e])|drops|falls|tombe|tombent|SUCCEED|passe) TO N> POINTS?"
)
def _set(found: Found) -> list[Change] | None:
    return _changes("=", found["what"])


@ACTIONS.reads(
    "(RESTORE|GAIN) (all OF?)? <what: $scores> "
    "(back? TO (THE|YOUR|their) (START TOTAL*|TOTAL START?|full) | TO full | IN full)",
    "(RESTORE|GAIN) (all|any|tous|toute|EACH|THE (totalite|integralite)) OF? THE? lost? <what: $scores> "
    "(perdu[s]|THAT? YOU CAN? HAVE (lost|perdus))?",
    "(RESTORE|RAISE|elevez) <what: $score> TO (THE|THAT) (nouveau|new) (TOTAL|chiffre|level) $end",
    "GAIN <what: YOUR TOTAL START OF SCORE ((COMMA|AND) OF SCORE)+>",
    "GAIN <what: YOUR TOTAL (START OF SCORE|OF SCORE START) | YOUR START SCORE TOTAL? | YOUR SCORE START>",
)
@HAPPENINGS.reads(
    "(?=YOUR) <what: $scores> ((BE|se trouvent|se FIND) (fully|entierement)? (restored|RESTORE|retabli[e]|retablis)|"
    "returns|return|revient|reviennent|remontent|retrouvent|RESTORE|GAIN) "
    "(back? TO? (THE|YOUR) (START TOTAL*|TOTAL START?) | $end)"
)
def _restore(found: Found) -> list[Change] | None:
    scores = [score_of(part).removeprefix("start_") for part in listed_apart(found["what"])]
    return [Change(score, "restore") for score in scores] if set(scores) <= set(TOTALS) else None


@ACTIONS.reads(
    "(LOSE|HAVE (lost|perdu)) (all|tout|tous|toutes) OF? <what: YOUR (SCORE|GOLD) AND (all|tout|tous|toutes|any)? OF? "
    "YOUR? remaining? (SCORE|GOLD)> $end"
)
def _lose_both(found: Found) -> list[Change] | None:
    scores = [score_of(part) for part in listed_apart(found["what"])]
    return [Change(score, "=", "0") for score in scores] if set(scores) == {"gold", "meals"} else None


@ACTIONS.reads(
    "(LOSE|CROSS|DEDUCT) (all|tout|tous|toute[s]|EACH|THE totalite) OF? <what: $score> (?!except|sauf) $sheet?"
)
def _lose_all(found: Found) -> list[Change] | None:
    return [Change(score_of(found["what"]), "=", "0")]


@ACTIONS.reads(
    "(LOSE|CROSS) all BUT <left: $num> (OF YOUR)? <what: SCORE> $end",
    "(LOSE|CROSS) (all OF?|EACH|tous|toutes) YOUR <what: SCORE> (BUT|except|sauf) <left: $num> $end",
    f"(check|inspect|examine) YOUR <what: SCORE> AND FIND THAT? all (BUT <left: $num>)? {_SPOILT} $end",
)
@HAPPENINGS.reads(
    "(YOU (FIND|constatez) (WITH $w|TO YOUR $w)? THAT?)? (all|tout|tous|toutes) (BUT <left: $num>)? OF? YOUR "
    f"<what: SCORE|GOLD> (OPEN IF YOU (IN aviez|IN HAVE|(had|HAVE) any left?) CLOSE)? {_SPOILT} "
    "(TO contact OF THE eau|BY THE (water|rain|damp|eau|pluie))? (COMMA? (except|sauf) <spared: $num>)? $end",
    "EACH <what: SCORE> (THAT YOU? (CAN|pouviez|restaient|BE|HAVE|disposer)+)? BE ($w AND)? "
    "(immangeables|inedible) $end",
    "(YOU constatez)? THAT? on YOU TO (vole|TAKE|pris) (tout|tous|toutes) YOUR <what: SCORE|GOLD> $end",
)
def _lose_all_but(found: Found) -> list[Change] | None:
    score, left = score_of(found["what"]), found.number("left") or found.number("spared")
    return [Change(score, "=", str(left), only_lowers=left > 0)] if score in ("meals", "gold") and left < 100 else None


@ACTIONS.reads("(SUFFER|TAKE|GAIN) <amount: $amount> (POINTS OF?|OF)? DAMAGE (TO $score)?")
@ACTIONS.reads("(SUFFER|TAKE) <amount: $amount> SCORE POINTS? OF DAMAGE")
@HAPPENINGS.reads("(causing|COSTS|doing|inflicting) YOU? <amount: $amount> (POINTS OF?|OF)? DAMAGE TO (?=YOUR) $score")
def _damage(found: Found) -> list[Change] | None:
    return [Change(score_of(found.words) or "stamina", "-", amount)] if (amount := amount_of(found["amount"])) else None


@HAPPENINGS.reads(
    "THAT? $safe{0,14} <verb: (COSTS|HEALS) YOU | YOU (COSTS|HEALS|DEDUCT) | (causing|COSTS|making|makes) YOU TO? "
    "LOSE> "
    "<what: $some_of ((COMMA AND?|AND) $some_of)*>",
    "(THAT|IT|THE) $safe{0,6} <verb: HEALS> <what: $some_of>",
    "(c'|IT|THE|THAT) BE PLACE? A $w? (exploit|prouesse|feat|deed|achievement) $w? THAT YOU? <verb: HEALS> YOU? "
    "<what: $some_of>",
)
def _caused(found: Found) -> list[Change] | None:
    changes = _changes("+" if has(found["verb"], "HEALS") else "-", found["what"])
    # A room that costs you 2 gold pieces has not been taken yet.
    return changes if changes and all(each.score not in ("gold", "meals") for each in changes) else None


@ACTIONS.reads(
    "HAVE (lost|perdu) <what: $some_of ((COMMA AND?|AND) $some_of)*> $end",
    "TAKE (?=$amount POINTS? SCORE? POINTS? FROM YOUR) <what: $some_of>",
)
@HAPPENINGS.reads(
    "YOU SUFFER A (loss|perte) OF <what: $some_of ((COMMA AND?|AND) $some_of)*>",
    "il YOU IN COSTS <what: $some_of ((COMMA AND?|AND) $some_of)*>",
    "(causing|COSTS|entrainant|provoquant) (THE|A) (loss|perte) OF <what: $some_of ((COMMA AND?|AND) $some_of)*>",
    "YOU ((?!SPELL|HAVE A|FIND|TAKE|GAIN) $safe){1,9} THAT YOU COSTS <what: $some_of ((COMMA AND?|AND) $some_of)*>",
)
def _loss_told(found: Found) -> list[Change] | None:
    """It may only tell again what an order has just said."""
    changes = _changes("-", found["what"]) or []
    is_of_totals = changes and all(each.score in TOTALS for each in changes)
    return [replace(each, firmness="taken") for each in changes] if is_of_totals else None


@ACTIONS.reads(
    "(lui|THE)? <verb: PAY|GIVE> (IT|THE $w{1,3}|TO THE? $w{1,2})? THE? <what: $coins> POINTS? (TO THE? $w{1,3})?"
)
def _pay(found: Found) -> list[Change] | None:
    changes = _changes("-", found["what"])
    return [replace(each, firmness="taken") for each in changes] if changes and is_handed_over(found) else None


@ACTIONS.reads("HAVE <verb: GAIN|WIN|regained|recovered|gained> <what: $some_of ((COMMA AND?|AND) $some_of)*> $end")
def _gain_told(found: Found) -> list[Change] | None:
    """It may only tell again what an order has just said."""
    changes = _changes("+", found["what"]) or []
    is_of_totals = changes and all(each.score in TOTALS for each in changes)
    return [replace(each, firmness="taken") for each in changes] if is_of_totals else None


@ACTIONS.reads("prelevez <what: $num SCORE> (IN|OF) YOUR SCORE $end")
@HAPPENINGS.reads(f"<what: $num (OF YOUR)? SCORE> {_SPOILT} $end")
def _spoilt(found: Found) -> list[Change] | None:
    return _changes("-", found["what"]) if score_of(found["what"]) == "meals" else None


def is_handed_over(found: Found) -> bool:
    """`vous lui donnez`, and neither `il vous donne` nor `vous lui offrez`, which may be refused."""
    verb = plain(found["verb"][0].text) if has(found["verb"], "GIVE") else ""
    is_only_offered = verb.startswith("offr") and found.words[0] is not found["verb"][0]
    return not (is_only_offered or verb.endswith(("donne", "offre", "tend", "remet", "ent")))
