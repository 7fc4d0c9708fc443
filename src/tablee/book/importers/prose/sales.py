"""Sales that take more than one sentence to tell."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tablee.book.importers.prose.meanings import UNDERSTOOD, WISH, Buy, Change, Clause, Effect, Keep, Sentence
from tablee.book.importers.prose.things import MAX_PRICE, name_of, score_of
from tablee.book.importers.prose.words import Found

_MAX_MEALS = 99
_SUM = "<price: N> <unit: SCORE>"
_ASKED = (
    "((he|she|il|elle|THE $w) WILL? YOU? IN? (charge[s]|asks|wants|demande|reclame) YOU?|THE (price|prix) BE OF?) "
    f"{_SUM} (FOR (IT|<what: THE $name>))? STOP"
)
_LEFT_TO_THE_READER = "(YOU CAN)? (THE BUY|BUY (IT|<what: THE $name>|THE)?) COMMA? IF YOU THE? (WISH|WILL|like) STOP"
_ON_SALE = "YOU CAN BUY|WILL YOU BUY|WISH YOU BUY|FOR sale|TO vendre"
_SOLD_BY_THE_HERO = "(OR|AND) (IT|lui)? (sell|trade|vendre|revendre|echanger)"
_PRICED_WAY = f"(<what: A $name>|(SCORE FOR)? <meals: $num SCORE>) COLON {_SUM} (OPEN WAY CLOSE|COLON? WAY) STOP"


def read_sales(sentences: Sequence[Sentence]) -> None:
    for asking, inviting in pairwise(sentences):
        if (invited := inviting.words.are(_LEFT_TO_THE_READER)) and (asked := asking.words.are(_ASKED)):
            _sell(asking, asked, inviting, invited)
    shop = next((each for each in sentences if _opens_a_list_of_wares(each)), None)
    for line in sentences[shop.place + 1 :] if shop else ():
        if (found := line.words.are(_PRICED_WAY)) and _is_a_price(found):
            _price_the_way(line, found)


def _opens_a_list_of_wares(sentence: Sentence) -> bool:
    words = sentence.words
    return sentence.text.rstrip().endswith(":") and bool(words.find(_ON_SALE)) and not words.find(_SOLD_BY_THE_HERO)


def _is_a_price(found: Found) -> bool:
    return score_of(found["unit"]) == "gold" and 0 < found.number("price") <= MAX_PRICE


def _sell(asking: Sentence, asked: Found, inviting: Sentence, invited: Found) -> None:
    """`She asks 3 gold pieces for the lamp. Buy it if you wish.`"""
    names = [name_of(each["what"], each.sentence, each.language) for each in (asked, invited) if each["what"]]
    if _is_a_price(asked) and len({name.head for name in names}) == 1 and names[0].head:
        asking.clauses[:] = [Clause(asking, UNDERSTOOD)]
        sale = Buy(Keep(names[0]), asked.number("price"))
        inviting.clauses[:] = [Clause(inviting, sale, tuple(invited.words[:-1]), "START")]


def _price_the_way(line: Sentence, found: Found) -> None:
    """`A lamp: 3 gold pieces (turn to 5)`, in a list of what may be bought."""
    goods: Effect
    # A single meal is more often eaten where the choice leads than carried off.
    if score_of(found["meals"]) == "meals" and 1 < found.number("meals") <= _MAX_MEALS:
        goods = Change("meals", "+", str(found.number("meals")), firmness="taken")
    elif (name := name_of(found["what"], line.text, line.words.language)).head:
        goods = Keep(name, firmness="taken")
    else:
        return
    price = Change("gold", "-", str(found.number("price")))
    words = tuple(word for word in found.words if word.end <= found["unit"][-1].end)
    line.clauses[:-1] = [Clause(line, replace(WISH, price=(price,), gains=(goods,)), words, "START")]
