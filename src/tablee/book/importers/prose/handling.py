"""Clauses in which items, code words and loot change hands."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose.changes import is_handed_over, sign_of
from tablee.book.importers.prose.grammar import Grammar
from tablee.book.importers.prose.meanings import (
    PRONOUN,
    Buy,
    Change,
    Effect,
    Firmness,
    Keep,
    Meaning,
)
from tablee.book.importers.prose.portables import is_portable
from tablee.book.importers.prose.things import MAX_PRICE, amount_of, listed_apart, name_of, score_of, stems_of
from tablee.book.importers.prose.words import Found, Word, Words, has

ACTIONS = Grammar[Sequence[Meaning]]()
HAPPENINGS = Grammar[Sequence[Meaning]]()
_CONTAINER = "BAG|chest|box|casket|sack|pot|jar|coffre[t]|boite|cassette|tiroir|drawer"
_TO_COME = re.compile(
    r"\b(?:will|would|may|might|to|not|only|ne|promet|propose|veut|va|\w+r(?:a|ont|ait|aient))\b|\b[nd]'|'ll|n't"
)
_NOW = re.compile(r"\b(?:now|desormais|maintenant|a present)\b")
_SEIZED = re.compile(r"\bempare[zs] d(?:u|es) $")
"""Its article is inside `du`."""
_NOT_GOODS = stems_of(
    "knowledge information intelligence fact reduction bonus penalty loss change "
    "renseignement connaissance malus penalite perte"
)
_ORDERS_TO_NOTE = ("notez", "inscrivez", "note down", "write down")
_HOLDING = ("containing", "holding", "totalling", "shining", "gleaming", "remaining")


_ON_THE_BODY = (
    "(IN TO?|TO|ROUND|MORE|PLACE OF?) YOUR propre? (neck|finger|wrist|arm|head|back|waist|shoulders|belt|cou|doigt|"
    "poignet|"
    "bras|tete|dos|taille|epaules|ceinture)"
)
_FIXED = re.compile(r"\b(?:wall|ceiling|door|bracket|counter|mur|paroi|plafond|porte|comptoir)\b")
_WHERE_IT_LAY = "((IN|PLACE|LESS) (THE|A|IT) ($w|BAG){0,2})? STOP"


def _as_loot(keep: Keep) -> Keep:
    return replace(keep, name=replace(keep.name, stands_out=True))


def _is_anothers_sum(found: Found) -> bool:
    """`You find a room for 3 gold`, `a ruby worth 9` or `a man counting 20`, where `a purse with 5` is a find."""
    start = found["what"][0].start if score_of(found["what"]) == "gold" else 0
    lead = [word for word in found.words if word.end <= start][1:]
    if not lead or not has(found.words[:1], "FIND", "TAKE", "GAIN", "WIN"):
        return False
    last, is_a_container = lead[-1], bool(Words(lead).find(_CONTAINER))
    is_a_verb = last.tag.endswith("ing" if found.language == "en" else "er") and last.tag not in _HOLDING
    is_a_value = last.tag in ("worth", "valant") and not has(lead, "GOLD")
    return last.tag in ("TO", "FOR", "out") or is_a_value or (not is_a_container and (last.tag == "WITH" or is_a_verb))


def thing_or_sum(words: Sequence[Word], sentence: str, language: str) -> Effect | None:
    """The gain of what a noun phrase names, unless that cannot be carried."""
    if not Words(words).are("THE? $coins"):
        name = name_of(words, sentence, language)
        return None if name.head in _NOT_GOODS and not name.stands_out else Keep(name)
    amount, score = amount_of(words), score_of(words)
    return Change(score, "+", amount) if amount and score in ("gold", "meals", "doses") else None


def _goods(found: Found, firmness: Firmness, *, held: bool = True) -> list[Effect] | None:
    if _is_anothers_sum(found) or found.has("xp", "px", "exp", "experience"):
        return None
    effects: list[Effect] = []
    for part in listed_apart(found["what"]):
        match thing_or_sum(part, found.sentence, found.language):
            case Keep(name):
                # `take control` and `prenez garde` name no thing.
                first = part[0]
                is_a_thing = firmness == "told" or first.tag.isupper() or first.tag == "some" or first.text.isupper()
                is_a_thing |= bool(_SEIZED.search(found.sentence[: first.start][-20:]))
                effects += [Keep(name, held, firmness)] * is_a_thing
            case Change(score, _, amount):
                effects.append(Change(score, "+" if held else "-", amount, firmness=firmness))
            case _:
                return None
    if any(isinstance(each, Change) for each in effects):
        # What is counted out beside gold is loot too.
        effects = [_as_loot(each) if isinstance(each, Keep) and each.name.count > 1 else each for each in effects]
    return effects or (None if found["what"] else [Keep(PRONOUN, held, firmness)])


@ACTIONS.reads(
    "<verb: NOTE|ADD|GAIN|CROSS|DEDUCT|LOSE> $sheet? THE? CODE COLON? <what: $name> $sheet?",
    "<verb: NOTE> <what: QUOTED> $end",
)
def _code_word(found: Found) -> list[Keep] | None:
    name = name_of(found["what"], found.sentence, found.language)
    if not name.head or not (name.stands_out or found.has("SHEET") or len(name.stems) == 1):
        return None
    return [
        Keep(
            replace(name, kind="word", text=name.text.upper() if found["what"][0].text.isupper() else name.text),
            sign_of(found) == "+",
        )
    ]


@ACTIONS.reads(
    "NOTE $sheet? THAT YOU (HAVE|BE)? <what: (?!N|SCORE|$hedge) $in_clause ((?!N|SCORE|$hedge) $in_clause){0,10}> $end"
)
def _deed(found: Found) -> list[Keep] | None:
    words = found["what"][: sheet.start] if (sheet := Words(found["what"]).find("$sheet")) else found["what"]
    name = name_of(words, found.sentence, "") if words else PRONOUN
    is_thing = bool(words) and words[0].tag in ("A", "THE", "HAVE", "QUOTED")
    if is_thing:
        name = name_of([word for word in words if word.tag != "HAVE"], found.sentence, found.language)
    return [Keep(name if is_thing else replace(name, kind="deed"))] if name.head else None


ACTIONS.means([Keep(PRONOUN, held=False)], "TAKE (THE GOLD|IT) FROM (YOUR|THE) SHEET")


@ACTIONS.reads(
    "<verb: NOTE|ADD|CROSS|DEDUCT> (IT|THE) (FROM|both|down)? $sheet",
    "<verb: NOTE|ADD|CROSS|DEDUCT> <what: THE? $all_goods> FROM? $sheet",
    "<verb: NOTE|ADD|CROSS|DEDUCT> $sheet COLON? <what: $all_goods>",
    "<verb: NOTE|CROSS> (IT (FROM|down)?|THE) $end",
    "THE <verb: NOTE|ADD|CROSS|DEDUCT> $sheet",
)
@HAPPENINGS.reads("YOUR START? SHEET START? (COLON|consists OF|se compose OF|comprend) COLON? <what: $some_goods>")
@ACTIONS.reads("TAKE (any OR all|all) OF THE following? (SHEET|things)? COLON <what: $some_goods> (?=STOP)")
@ACTIONS.reads(
    "(start|begin|set (out|FROM)|commencez|commences|partez|pars) ((THE|YOUR) (adventure|aventure|quest|quete))? "
    "(equipped|armed)? WITH <what: (?=A|N) $some_goods>"
)
def _written_down(found: Found) -> list[Effect] | None:
    return _goods(found, "told", held=sign_of(found) == "+" and not found.has("FROM"))


@ACTIONS.reads(
    "(WISH (TO|OF))? PUT (IT|<what: THE? $some_goods>) $in_clause{0,2} IN YOUR (BAG|pocket|belt|ceinture)",
    "THE PUT IN YOUR (BAG|ceinture)",
)
@HAPPENINGS.reads("THAT YOU (WISH (TO|OF))? PUT IN YOUR (BAG|pocket|belt|ceinture)")
def _packed(found: Found) -> list[Effect] | None:
    return _goods(found, "told")


@ACTIONS.reads(
    "BE (paid|given|rewarded WITH|handed) <what: $some_goods>",
    "(TAKE|GAIN) $safe{0,5} <what: $coins ((COMMA AND?|AND) (?=A|N) $goods)*> (?!FROM YOUR|OF YOUR)",
    "(WISH (TO|OF))? (TAKE|GAIN|acquire|obtain|obtenez|HAVE acquired) OF? (IT|THE $end|<what: THE? $some_goods>) "
    "(up|WITH YOU)?",
    "THE TAKE $end",
    f"(PUT|strap|buckle|fasten|hang|clasp) (IT|<what: (THE|A) $name>) (IN YOU? $end|{_ON_THE_BODY})",
    "(PUT IN|don|enfilez|revetez|coiffez) <what: (THE|A) $name>",
    f"(passez|PUT|attachez|accrochez|bouclez) <what: (THE|A) $name> {_ON_THE_BODY}",
    f"THE (passez|PUT|attachez|accrochez) {_ON_THE_BODY}",
)
@HAPPENINGS.reads(
    "$safe{0,10} (GIVE YOU WITH?|YOU GIVE) (A BAG (OF|containing|contenant|WITH))? <what: THE? $some_goods>",
    "THAT YOU (TAKE|WISH (TO|OF) TAKE) (up|WITH YOU)? ($end|(?=PLACE))",
    "$safe{0,4} (GIVE IT TO YOU|YOU THE GIVE) $end",
    "(taking|snatching|grabbing|pocketing|picking up|seizing) <what: THE? $some_goods>",
)
def _taken(found: Found) -> list[Effect] | None:
    is_offer = any(plain(word.text) in ("offer", "offers") for word in found.words)
    is_the_heros_gift = any(word.tag == "GIVE" and plain(word.text) in ("give", "hand") for word in found.words[1:2])
    is_paid = any(word.tag == "GIVE" and word.text.endswith(("ez", "es", "er")) for word in found.words)
    if (
        is_offer
        or (found.has("YOU") and found.words[0].tag == "YOU" and is_the_heros_gift)
        or (is_paid and found.language == "fr")
    ):
        return None
    return _goods(found, "taken")


@ACTIONS.reads("(HAVE|BE wearing) <what: (A|THE) $name> $end")
def _held_from_now(found: Found) -> list[Effect] | None:
    lead = found.sentence[: found["what"][0].start]
    return _goods(found, "taken") if _NOW.search(plain(lead[-40:])) else None


@HAPPENINGS.reads("YOU (voila|voici) (IN possession|muni[e]|arme[e]|equipe[e]) OF <what: A $name> $end")
def _in_possession(found: Found) -> list[Effect] | None:
    return _goods(found, "taken")


@ACTIONS.reads("NOTE <what: (A|THE|OF THE?) $name> (?=STOP)")
def _noted_nowhere(found: Found) -> list[Effect] | None:
    """With no sheet named, `notez la clé` counts only if it is a thing to carry, or one that the book asks for."""
    is_an_order = found.words[0].text.lower() in _ORDERS_TO_NOTE and not found.sentence[: found.words[0].start]
    is_named = name_of(found["what"], found.sentence, found.language).head
    return _goods(found, "taken") if is_an_order and is_named else None


@HAPPENINGS.reads("WHEN (YOU avoir (offert|remis|GIVE)|giving YOU|handing YOU) <what: $coins> $end")
def _given_earlier(found: Found) -> list[Effect] | None:
    """`He leaves, after giving you 3 gold pieces`, where he really leaves."""
    return None if _TO_COME.search(plain(found.sentence[: found.words[0].start])) else _goods(found, "taken")


@ACTIONS.reads("FIND (PLACE|IN IT)? <what: $some_goods> $on_offer")
@HAPPENINGS.reads("THAT? $safe{0,12} $reveals <what: $some_goods> $on_offer")
def _on_offer(found: Found) -> list[Effect] | None:
    """What the reader is told may be taken is loot, whether or not the book asks for it."""
    return [_as_loot(each) if isinstance(each, Keep) else each for each in _goods(found, "found") or ()] or None


@ACTIONS.reads(
    "FIND A $w{0,2} BAG (OF $w{1,2})? COLON <what: $coins> $end",
    "(FIND|WIN) (PLACE|FROM)? $safe{0,5} <what: $coins ((COMMA AND?|AND) (?=A|N) $goods)*>",
    "FIND (PLACE|IN IT)? <what: $some_goods>",
)
@HAPPENINGS.reads("THAT? $safe{0,12} $reveals <what: $some_goods>")
def _found(found: Found) -> list[Effect] | None:
    goods = _goods(found, "found")
    is_lying_there = found.has("FIND") and found.goes_on_with(_WHERE_IT_LAY) and not _FIXED.search(found.sentence)
    if not goods or not is_lying_there or not has(found["what"][:1], "A", "N"):
        return goods
    return [_as_loot(each) if isinstance(each, Keep) and is_portable(each.name) else each for each in goods]


@ACTIONS.reads(
    "(LOSE|CROSS|drop|abandon|abandonnez|lachez) <what: (?=YOUR|THE|QUOTED) $things>",
    "lui? <verb: GIVE> IT? <what: (?=YOUR|THE) $thing> (TO THE? $w{1,3})?",
)
@HAPPENINGS.reads(
    "<what: YOUR $name> (breaks|shatters|snaps|BE (lost|broken|destroyed|stolen|perdu[e])|se (brise|casse))"
)
def _lost(found: Found) -> list[Effect] | None:
    return _goods(found, "taken", held=False) if is_handed_over(found) else None


@ACTIONS.reads("BUY COLON? PLACE? <what: ((?!STOP) _){2,60}?> (?=STOP|IF|WAY|BUT)")
def _for_sale(found: Found) -> list[Buy] | None:
    return _offers(found)


@HAPPENINGS.reads("<what: (?!N|THE|YOUR) $thing> <price: N> <unit: SCORE|GOLD> (?=STOP)")
def _price_line(found: Found) -> list[Buy] | None:
    name, price = name_of(found["what"], found.sentence, found.language), found.number("price")
    is_a_line = not found.sentence[: found.words[0].start].strip() and found.sentence.rstrip()[-1].isalpha()
    is_a_price = is_a_line and name.head and score_of(found["unit"]) == "gold" and 0 < price <= MAX_PRICE
    return [Buy(Keep(name), price, is_listed=True)] if is_a_price else None


def _offers(found: Found) -> list[Buy] | None:
    offers, place = Words([*found["what"], replace(found["what"][-1], tag="STOP")]), 0
    sold: list[Buy] = []
    while offer := offers.at(place, "(COMMA|AND|OR|COLON)* OF? <offer: $offer> (?=COMMA|AND|OR|COLON|STOP)"):
        named = Words(offer["offer"]).at(0, "$thing")
        goods: Effect = Change("meals", "+", "1")
        if not offer["meals"] and named:
            goods = Keep(name_of(named.words, found.sentence, found.language))
        is_clear = goods.name.head if isinstance(goods, Keep) else score_of(offer["meals"]) == "meals"
        if not is_clear or offer.number("price") > MAX_PRICE:
            return None
        sold.append(Buy(goods, offer.number("price")))
        place = offer.end
    return sold if place == len(found["what"]) else None


@HAPPENINGS.reads(
    "$safe{1,6} (sells YOU?|(WILL|CAN) sell YOU|has|GIVE TO sell YOU|YOU? (propose|vend)) <what: $offer> "
    "(?=STOP|COMMA|AND|COLON)"
)
@HAPPENINGS.reads("<what: $offer> (?=STOP|COMMA|AND|COLON)")
def _price_tag(found: Found) -> list[Buy] | None:
    """A line of a price list, which counts only where something is said to be for sale."""
    sold = None if has(found["what"], "BE", "WITH") else _offers(found)
    return [replace(each, is_listed=True) for each in sold] if sold else None
