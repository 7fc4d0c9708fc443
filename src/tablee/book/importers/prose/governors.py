"""Conditions. Each pattern starts after the `if`, and one that matches only part of its clause understands nothing."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose import comparisons
from tablee.book.importers.prose.deeds import is_a_deed
from tablee.book.importers.prose.fight_talk import EVENTS
from tablee.book.importers.prose.grammar import Grammar
from tablee.book.importers.prose.meanings import (
    WISH,
    Answer,
    Change,
    Condition,
    Event,
    Governor,
    Holds,
    Joined,
    Name,
    Not,
    Passed,
    Provided,
    Unknown,
    Visited,
    Vital,
)
from tablee.book.importers.prose.things import amount_of, listed_apart, name_of, score_of
from tablee.book.importers.prose.wishes import SUM_NAMED_ABOVE, read_wish
from tablee.book.importers.prose.words import Found, Word, Words, has
from tablee.games.df28.hero import TOTALS

_STATES = Grammar[Governor]()
_NOT_THINGS = {
    "temp", "time", "courag", "peur", "besoin", "idea", "idee", "enough", "assez", "nerv", "choix", "choic", "moyen",
    "mean",
}  # fmt: skip
_NOT_CHOSEN = re.compile(
    r"know|knew|remember|recall|recogni[sz]e|understand|manage|survive|reach|get|got|need|lack|see|saw|hear|came|went|"
    r"took|met|found|had|made|spoke|drank|ate|gave|left|chose|bought|read|solve|guess|miss|fall|\w+[^e]ed|"
    r"fed|slew|fought|stole|swam|told|heard|broke|"
    r"savez|sais|connaissez|connais|souvenez|rappelez|comprenez|parvenez|parviens|arrivez|survivez|venez|viens|voyez|"
    r"manquez|tombez|ignorez|aviez|etiez|appartenez|maitrisez|parlez|souffrez|belong|speak|suffer"
)
_SO_QUALIFIED = re.compile(r"\b(?:that|which|qui) (?:is|are|still|has|est|sont|soit|a|brule)\b")
"""`a lamp that is lit` asks for more than a lamp."""


def _negated(found: Found, condition: Condition) -> Provided:
    return Provided(Not(condition) if found.has("NOT") else condition)


_STATES.means(
    Answer(yes=True), "(THEN|yes|oui|IT BE|IT does) (?=COMMA|COLON|WAY|YOU)", "YOU (DO (THEN|IT|THE)?|HAVE|BE) $ended"
)
_STATES.means(
    Answer(yes=True),
    "(c'|tel|IT|THE|THAT) BE THE (cas|case)",
    "YOU (THE|IN) HAVE A? $ended",
    "YOU HAVE (IT|A|any|some|such A (thing|item|object)|NOTE IT|noted IT) (WITH YOU)? (?!OR MORE) $ended",
    "(IT|they|il|elle|ils|elles) BE IN YOUR possession $ended",
    "YOU THE HAVE (NOTE|fait) $ended",
)
_STATES.means(
    Answer(yes=False),
    "NOT $closed",
    "YOU HAVE NOT such (thing|SHEET|item|object) $ended",
    "YOU (DO NOT (DO|HAVE)? (THEN|IT|THE|A|any)?|HAVE NOT (A|IT)?|BE NOT|NOT CAN?|CAN NOT) $ended",
    "(c'|tel|IT|THE|THAT) NOT? BE NOT THE (cas|case)",
    "YOU NOT (THE|IN) (HAVE|CAN|faites) (NOT|MORE) $ended",
    "YOU HAVE (NOT (left|remaining)|LESS) $ended",
    "$throwing (any other|A autre|tout autre) TOTAL? $ended",
    "(IT BE NOT|IT does NOT) $ended",
    "YOU NOT CAN NOT $ended",
    "YOU (BE NOT (wearing|carrying)|DO NOT HAVE|NOT HAVE NOT|lack) THE (item|object|objet) $ended",
    "YOU NOT HAVE OR THE A OR THE autre $ended",
    "(YOU (lack|BE missing)|il YOU IN? manque) (either|any|THE? A)? (OF (IT|THE)? N?)? (SHEET|things)? $ended",
)
_STATES.means(
    Vital(alive=True),
    "YOU (survive|survivez|survis|live|vivez|vis|(tenez|tiens) debout|YOU IN (sors|sortez|tirez)|BE (alive|"
    "OF THE monde|IN vie|vivant[e]|standing)) $safe{0,6}? $closed",
    "YOU (BE NOT dead|NOT (BE NOT mort[e]|HAVE NOT succombe)) $closed",
    "(IT|THE $w?|THAT) (has NOT WIN YOU|NOT (YOU TO NOT WIN|TO NOT eu raison OF YOU)) $closed",
)
_STATES.means(
    Vital(alive=False), "YOU (die|IN? mourez|BE (dead|mort[e])) $closed", "(IT|THE|THAT) (kills YOU|YOU WIN) $closed"
)
_STATES.means(
    Passed(True, of_luck=True),
    "(elle|(THE|YOUR)? (SCORE|SPELL|fortune|destin|fate)) (YOU sourit|favours YOU|favors YOU|smiles IN YOU|BE (WITH "
    "YOU|IN "
    "YOUR side|OF YOUR cote)|holds)",
)
_STATES.means(
    Passed(False, of_luck=True),
    "(elle|(THE|YOUR)? (SCORE|SPELL|fortune|fate)) (YOU abandonne|YOU BE contraire|BE AGAINST YOU|deserts "
    "YOU|FAIL|fails YOU?)",
)


@_STATES.reads(
    "($you|(THE|YOUR) (TEST|TOTAL|roll) (OF SCORE)?|c'|IT|il) NOT? (HAVE|BE)* NOT? A? "
    "(LUCKY|UNLUCKY|SUCCEED|FAIL|succeeds|fails|parvenez|arrivez|manque|make IT|manage (IT|THE)) "
    "NOT? ((IN|FOR)? (THE|YOUR) SCORE? (TEST|TOTAL|roll|attempt|epreuve) (OF SCORE)?|(IN|TO) ((?!ROLL|"
    "double) $safe){1,7}?|$each_time)? (?=$closed|YOUR|THE|IT|he|she|nothing)"
)
def _passed(found: Found) -> Passed | None:
    failed = found.has("UNLUCKY", "FAIL", "fails", "manque") != found.has("NOT")
    # Several tests are read as one, which any failure fails.
    if Words(found.words).find("both|EACH|N fois" if failed else "WHEN|A fois|either|any|A OF N"):
        return None
    return Passed(not failed, of_luck=found.has("LUCKY", "UNLUCKY"))


_STATES.reads(f"{comparisons.TWO_SCORES} $closed")(comparisons.read_two_scores)
_STATES.reads(*(f"{pattern} $closed" for pattern in comparisons.PATTERNS))(comparisons.read_comparison)


@_STATES.reads("$having OF? (THE|THAT) (TOTAL|much|GOLD|argent) $closed")
def _has_that_sum(found: Found) -> Provided:
    return WISH if found.has("NOT") else replace(WISH, price=(SUM_NAMED_ABOVE,))


@_STATES.reads("$having AT_LEAST? $coins (TO|FOR) (THE|lui)? (PAY|GIVE|spare) $rest*")
def _has_the_price(found: Found) -> Provided | None:
    amount = amount_of(found.words)
    is_gold = amount and score_of(found.words) == "gold" and amount.isdecimal()
    return (
        WISH
        if found.has("NOT")
        else replace(WISH, price=(Change("gold", "-", amount),))
        if amount and is_gold
        else None
    )


@_STATES.reads(
    "$counting <relation: (AT_LEAST|AT_MOST|EQUAL|LESS|MORE|than|OF|THE)*> <number: $num> "
    "(POINTS? (OF|IN)?) <score: $score> <after: OR (MORE|LESS)>? $aside? $closed",
    "$counting <number: N> <after: OR (MORE|LESS)> (POINTS OF)? <score: $score> $aside? $closed",
    "$having A <score: SCORE> TOTAL? <relation: $relation> <number: N> <after: OR (MORE|LESS)>? $closed",
    "$counting (any|some|OF|NOT)* <score: SCORE|GOLD> $aside? $closed",
)
def _has_so_many(found: Found) -> Provided | None:
    is_bound = has([*found["relation"], *found["after"]], "AT_LEAST", "AT_MOST", "EQUAL", "LESS", "MORE")
    sides = comparisons.sides_of_number(found["relation"], found["after"]) if is_bound else frozenset({0, 1})
    score = score_of(found["score"])
    if found["number"] and not is_bound and comparisons.is_capped(found, by_only=True):
        ceiling = comparisons.compared(score, frozenset({-1, 0}), found.number("number"))
        return Provided(ceiling) if ceiling and not found.has("NOT") else None
    if not found["number"] and score.removeprefix("start_") in (*TOTALS, "attack"):
        return None
    condition = comparisons.compared(score, sides, found.number("number") if found["number"] else 1)
    return _negated(found, condition) if condition else None


@_STATES.reads(
    "$having (visited|read|BE TO|visite|lu) THE? PARAGRAPH? <number: N> (PLACE|ALREADY)? $closed",
    "$you (HAVE|BE) NOT? ALREADY? (BE|venu[e]|come|passe[e]) (BY? PLACE) (PLACE|ALREADY)? $closed",
    "$you BE NOT? ALREADY (venu[e]|passe[e]) $closed",
)
def _visited(found: Found) -> Provided | None:
    if not found["number"] and any(word.text.lower() == "there" for word in found.words):
        return None
    return _negated(found, Visited(str(found.number("number")) if found["number"] else "here"))


@_STATES.reads(
    "(THE|IT|c') NOT? BE NOT? (YOUR|THE) (first|premier[e]) (time|visit|visite|fois|passage|SUCCEED) PLACE? $closed"
)
def _first_visit(found: Found) -> Provided:
    return Provided(Visited("here") if found.has("NOT") else Not(Visited("here")))


_STATES.means(
    Provided(Not(Visited(""))),
    "YOU HAVE NOT (ALREADY|ALREADY? (done THEN|done IT|BE PLACE) (ALREADY|PLACE)?) $closed",
    "(YOU NOT THE HAVE|THE NOT BE) NOT? ALREADY? fait $closed",
)


@_STATES.reads(
    "$having (noted|written down?|recorded|NOTE|inscrit|ecrit)? THE? CODE <what: $name> $aside? $closed",
    "(THE CODE|A|THE)? <what: $name> NOT? (BE|figure|appears) NOT? ((written|noted|recorded|listed|inscrit[e]|NOTE)? "
    "$sheet|ticked|noted|NOTE) $closed",
)
def _has_word(found: Found) -> Provided | None:
    name = name_of(found["what"], found.sentence, found.language)
    kind: Literal["word", "item"] = "word" if found.has("CODE") or name.stands_out else "item"
    return _negated(found, Holds(replace(name, kind=kind))) if name.head else None


@_STATES.reads("$having (lost|perdu) <what: YOUR $name> $closed")
def _has_lost(found: Found) -> Provided | None:
    name = name_of(found["what"], found.sentence, found.language)
    return Provided(Holds(name) if found.has("NOT") else Not(Holds(name))) if name.head else None


_STATES.means(WISH, "YOU DO NOT HAVE (enough|THE) (GOLD|SCORE) COMMA? OR (DO NOT WISH|WISH NOT) TO PAY $rest*")


@_STATES.reads("$having OF? <what: (A|THE) $name> THAT YOU WISH $rest*")
def _has_and_would_use(found: Found) -> Provided | None:
    name = name_of(found["what"], found.sentence, found.language)
    return replace(WISH, condition=Holds(name)) if name.head and not found.has("NOT") else None


@_STATES.reads(
    "$you (found|took|bought|obtained|acquired|picked up|kept|brought) <what: (A|THE) $name> $aside? $closed",
    "$having (A|THE) <what: $name ((AND|OR) $name)+> $aside? $closed",
    "$having $sheet? ($gained)? (both|TOGETHER|either|NOT|OR|OF (?=A))? "
    "<what: (A|THE|N|YOUR|OF THE?|some|any|THAT) $name "
    "((COMMA|AND|OR) (A|THE|N|YOUR|OF THE?) $name)*> $aside? $closed",
    "$having A OR (MORE|plusieurs) <what: $name> $aside? $closed",
    "$having ($gained|noted|NOTE)? <bare: $name ((AND|OR) $name)*> $aside? $closed",
)
def _has_things(found: Found) -> Governor | None:
    listed = found["what"] or found["bare"]
    if _SO_QUALIFIED.search(plain(found.sentence[listed[-1].end : found.words[-1].end])):
        return None
    names = [name_of(part, found.sentence, found.language) for part in listed_apart(listed)]
    if any(name.head in _NOT_THINGS for name in names):
        return WISH
    is_bare_noun = bool(found["bare"]) and (found.language == "fr" or not found.has("NOT"))
    is_bare_noun &= not any(word.text == "ni" or word.text.endswith(("wearing", "carrying")) for word in found.words)
    if not all(name.head for name in names) or (is_bare_noun and not all(name.stands_out for name in names)):
        return None
    if found["bare"] and (_NOT_CHOSEN.fullmatch(listed[0].tag) or (has(listed, "AND") and has(listed, "OR"))):
        return None
    parts = tuple(map(Holds, names))
    return _negated(found, parts[0] if len(parts) == 1 else Joined("any" if has(listed, "OR") else "all", parts))


@_STATES.reads("$you BE NOT? <what: (THE|A) $w (OR (THE|A)? $w)*> $closed")
def _is_someone(found: Found) -> Provided | None:
    names = [name_of(part, found.sentence, found.language) for part in listed_apart(found["what"])]
    if not all(name.stands_out for name in names):
        return None
    parts = tuple(Holds(replace(name, kind="role")) for name in names)
    return _negated(found, parts[0] if len(parts) == 1 else Joined("any", parts))


@_STATES.reads(
    "$you (CAN|NOT) NOT? (THE|lui)? (afford|PAY|GIVE (?=_? _? N)) $rest*? "
    "(?=COMMA|COLON|OPEN|QUERY|STOP|THEN|WAY|AND|OR)"
)
def _can_pay(found: Found) -> Provided:
    return WISH if found.has("NOT") else read_wish(_as_sentence(found))


def _as_sentence(found: Found) -> Words:
    return Words([*found.words, replace(found.words[-1], tag="STOP")], found.sentence, found.language)


_STATES.means(
    WISH,
    "$you CAN (?=AND WISH)",
    "YOU NOT WOUND (NOT|TO rien) $end",
    "(rien OF tout IT|NOT OF THE (choix|possibilites|options)) NOT YOU (TEST|convient|plait)",
    "NOT OF THE (options|choices)? (appeals|appeal|tempts YOU) (TO YOU)? $end",
    "(il|IT) YOU (semble|parait) MORE? (judicieux|sage|prudent|preferable|opportun|utile|bon) OF (?!PAY|GIVE|BUY) "
    "$rest*",
    "YOU (NOT|CAN NOT) OR (WILL NOT|DO NOT WISH TO|WISH NOT TO) (PAY|GIVE) $rest*",
    "$you HAVE NOT? (enough|assez|THAT much|THE (means|moyens)) OF? (GOLD|SCORE|argent)? $closed",
)


@_STATES.reads(
    "THAT? YOU? (DO|WILL)? NOT? (THE|IN|YOU|lui)? (WISH|WILL) ((?!AND WIN $end) $rest)*",
    "THAT? YOU (DO? NOT)? YOU? (THE|IN|lui)? <verb: _> ((?!AND WIN $end) $rest)*",
)
def _wish_or_deed(found: Found) -> Provided | None:
    verb = found["verb"][0] if found["verb"] else None
    is_past = verb and (
        verb.tag == "HAVE"
        or _NOT_CHOSEN.fullmatch(plain(verb.text))
        or any(word.text.lower() == "did" for word in found.words[:3])
    )
    if verb and is_past:
        name = _deed(found.words[found.words.index(verb) + (verb.tag in ("HAVE", "DO")) :], found)
        return _negated(found, Holds(name)) if name else None
    is_outcome = (
        "BE",
        "CAN",
        "ROLL",
        "LOSE",
        "WIN",
        "SUCCEED",
        "FAIL",
        "TOTAL",
        "WOUND",
        "REDUCE",
        "MORE",
        "FIND",
        "TELLS",
        "SUFFER",
    )
    if verb and (verb.tag in is_outcome or not verb.tag.isalpha() or verb.tag in ("COMMA", "STOP", "WAY")):
        return None
    return read_wish(_as_sentence(found))


def _deed(words: Sequence[Word], found: Found) -> Name | None:
    kept = [word for word in words if word.tag not in ("NOT", "ALREADY")]
    if len(kept) < 2 or has(kept, "N", "SCORE", "AND", "OR", "SPEECH"):
        return None
    name = name_of(kept, found.sentence, "")
    return replace(name, kind="deed") if name.head else None


def read_condition(words: Words, start: int, *, in_fight: bool) -> tuple[Governor, int]:
    """What governs, and where its words end."""
    parts: list[Governor] = []
    joints, place = set[str](), start
    while read := (in_fight and EVENTS.at(words, place)) or _STATES.at(words, place) or _elided(words, place, parts):
        parts.append(read[0])
        place = read[1].end
        joint = words.at(place, "(AND|OR|BUT|COMMA (OR|AND) (?=IF)) (?!WAY|OPEN) IF?")
        # In `if you have the axe, and if you roll a double`, the event is a case within the first.
        if not joint or (in_fight and words.at(place, "COMMA AND IF") and EVENTS.at(words, joint.end)):
            return _combined(parts, joints), place
        joints.add("any" if joint.has("OR") else "all")
        place = joint.end
    rest = words.at(place, "($rest|COMMA (?=N))*")
    return Unknown(), rest.end if rest else place


def _elided(words: Words, place: int, before: Sequence[Governor]) -> tuple[Governor, Found] | None:
    """In `if you have a key and open the door`, the second verb has no subject of its own."""
    if before and (won := words.at(place, "WIN $end")):
        return Event("won"), won
    found = words.at(place, "<verb: $w|TAKE|PAY|GIVE> $rest*") if before else None
    return (read_wish(_as_sentence(found)), found) if found and is_a_deed(found["verb"][0], words.language) else None


def _combined(parts: list[Governor], joints: set[str]) -> Governor:
    if len(parts) == 1:
        return parts[0]
    if joints == {"any"} and any(isinstance(part, Provided) and part.is_wish for part in parts):
        return WISH if WISH in parts else Unknown()
    if joints == {"all"} and len(parts) == 2 and parts[0] in (WISH, Event("won")) and isinstance(parts[1], Event):
        return parts[1]
    parts = [part for part in parts if part not in (Vital(alive=True), Answer(yes=True))] or [Answer(yes=True)]
    states = [part for part in parts if isinstance(part, Provided)]
    if len(parts) == 1 or len(joints) > 1 or len(states) < len(parts):
        return parts[0] if len(parts) == 1 and joints == {"all"} else Unknown()
    conditions = tuple(part.condition for part in states if part.condition)
    joined = Joined("any" if joints == {"any"} else "all", conditions) if len(conditions) > 1 else None
    wishes = sorted((part for part in states if part.is_wish), key=_how_telling)
    return replace(wishes[-1] if wishes else Provided(), condition=joined or next(iter(conditions), None))


def _how_telling(wish: Provided) -> tuple[bool, bool]:
    return bool(wish.price) and wish.price != (SUM_NAMED_ABOVE,), wish != WISH


def read_question(words: Words, place: int) -> tuple[Governor, int] | None:
    """`Do you have a sling?`, read as `if you have a sling`."""
    if place == 0 and words.at(0, "BE YOUR $score $relation N _* QUERY|YOUR $score BE (il|elle) _* QUERY"):
        return _as_comparison(words)
    found = words.at(
        place, "(DO YOU | (THE|IN)? (HAVE|BE) YOU | BE THE THAT YOU | (connaissez|savez|venez) YOU) (?=_* QUERY)"
    )
    if not found or words.at(found.end, "WISH|going|about"):
        return None
    if not has(words.all[place:], "WAY"):
        return _as_statement(words, found)
    is_offer = plain(found.words[0].text) == "do" and not words.at(found.end, "HAVE")
    return None if is_offer or place else (Unknown(), found.end)


def _as_comparison(words: Words) -> tuple[Governor, int]:
    """`Is your Luck at least 10?`"""
    end = next(place for place, word in enumerate(words.all) if word.tag == "QUERY")
    kept = [word for word in words.all[: end + 1] if word.tag not in ("BE", "il", "elle")]
    return read_condition(Words([*kept, words.all[-1]], words.sentence, words.language), 0, in_fight=False)[0], end


def _as_statement(words: Words, asking: Found) -> tuple[Governor, int]:
    you = next(word for word in asking.words if word.tag == "YOU")
    verb = [word for word in asking.words if word is not you and not asking.has("THAT")]
    statement = Words([you, *verb, *words.all[asking.end :]], words.sentence, words.language)
    governor, end = read_condition(statement, 0, in_fight=False)
    end += asking.end - 1 - len(verb)
    return (governor if words.at(end, "QUERY") else Unknown()), end
