"""What the words of a choice say that it takes: a price, a spell, an item."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tablee.book.compiler.keywords import SPELLS
from tablee.book.importers.prose.meanings import WISH, Change, Effect, Keep, Provided
from tablee.book.importers.prose.things import amount_of, name_of, score_of
from tablee.book.importers.prose.words import Word, Words, has

SUM_NAMED_ABOVE = Change("gold", "-")
"""A price that the choice does not repeat."""
_PAYING = "PAY|GIVE|BUY|afford|bribe|bribing|soudoyer|corrompre|louer|FOR|COSTS|OPEN|sacrifice|sacrifier|ceder|laisser"
_NOT_PAYING = (
    "(than|INSTEAD|plutot THAT|pretend|semblant|mine|promise|promettre|promettez|ask|demandez|demander|WISH IT TO) "
    "_{0,4} (PAY|GIVE|FOR)|PAY YOU|GIVE YOU|(OF|il|elle) YOU (PAY|GIVE)"
)
_WORTH_A_PRICE = (
    "BUY|PAY|GIVE|TAKE|HAVE|EAT|COSTS|bribe|cross|CROSS|stay|sleep|rest|rent|ride|enter|drink|travel|board|room|bed|"
    "ferry|passage|soudoyer|louer|louez|traverser|traversez|passer|dormir|dormez|entrer|entrez|boire|voyager|embarquer|"
    "chambre|lit|nuit|night"
)
"""With no such word, `for 3 gold pieces` may be a wage."""


_USING = "use|using|show|wear|utiliser|utilisez|servir|montrer|WITH"
_WIELDING = (
    "use|show IT?|hurl|ROLL|brandish|wield|HAVE up|blow|GIVE IT?|utiliser|utilisez|servir OF|montrer|montrez|employer|"
    "brandir|brandissez"
)


def spell_in(words: Words) -> str:
    """The spell that the hero is said to cast."""
    if not (casting := words.find("CAST | SPELL")):
        return ""
    around = words.all[max(0, casting.start - 3) : casting.end + 5]
    is_plain = has(around, "SPELL") and has(around, "CAST", "ROLL", "use", "utiliser", "utilisez")
    named = (word.text for word in around if is_plain or not word.text.islower())
    return next(filter(None, (SPELLS.meaning(re.sub(r"\W", "", text)) for text in named)), "")


def read_wish(words: Words) -> Provided:
    if words.at(0, "_{0,4} (NOT|refuse|refusez|refuser|refuses|decline|WITHOUT)"):
        return WISH
    gains: list[Effect] = []
    if bought := words.find("(BUY|TAKE) (IT|THE $end|<what: THE? $coins|$thing>) | THE (BUY|TAKE)"):
        if score_of(bought["what"]) and (amount := amount_of(bought["what"])):
            gains.append(Change(score_of(bought["what"]), "+", amount, firmness="taken"))
        else:
            gains.append(Keep(name_of(bought["what"], words.sentence, words.language), firmness="taken"))
    if words.find("(try|attempt|TEST|essayer|essayez) (TO|OF) THE? TAKE"):
        gains.clear()
    price = [] if words.find(_NOT_PAYING) else _price(words, bought["what"] if bought else ())
    uses = words.find_all(f"({_USING}) OF? <what: (?=THE|YOUR) $thing>|({_WIELDING}) <wielded: (?=A|THE|YOUR) $thing>")
    used = tuple(name_of(each["what"] or each["wielded"], words.sentence, words.language) for each in uses)
    return replace(WISH, price=tuple(price), spell=spell_in(words), gains=tuple(gains), uses=used)


def _price(words: Words, bought: Sequence[Word]) -> list[Effect]:
    for paid in words.find_all(f"({_PAYING}) _{{0,6}}? <sum: $num (POINTS OF?)? (SCORE|GOLD (?!$w))> POINTS?"):
        score, amount = score_of(paid["sum"]), amount_of(paid["sum"])
        is_received = paid["sum"][0] in bought or words.find("sell|selling|vendre|vendez|bet|wager|parier|miser")
        may_be_a_wage = paid.has("FOR") and not words.find(_WORTH_A_PRICE)
        is_payable = score == "gold" or paid.words[0].tag in ("PAY", "GIVE", "sacrifice")
        if amount and is_payable and not (is_received or may_be_a_wage):
            return [Change(score, "-", amount)] if score != "attack" else []
    if given := words.find("GIVE (IT|THE $w)? <what: (?=THE|YOUR) $thing> (?!THE|YOUR)"):
        return [Keep(name_of(given["what"], words.sentence, words.language), held=False, firmness="taken")]
    return [SUM_NAMED_ABOVE] if has(words.all, "PAY", "BUY", "afford") and not words.find("PAY $w|spend") else []
