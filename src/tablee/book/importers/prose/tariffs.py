"""Prices that are told before the choices: `a bed costs 2 gold pieces`, and later `if you take the bed`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose.meanings import (
    UNDERSTOOD,
    WISH,
    Change,
    Clause,
    Compare,
    Condition,
    Eat,
    Joined,
    Narration,
    Not,
    Provided,
    Sentence,
    Unknown,
    Visited,
    Way,
    ruling,
)
from tablee.book.importers.prose.things import MAX_PRICE, name_of, score_of, stems_of
from tablee.book.importers.prose.words import Words, has

_SUM = "<price: N> <unit: SCORE|GOLD>? (OF? MORE)?"
_ASKS = (
    "(COSTS|asks|wants|charges|demands|demande|reclame|exige|veut|BE|CAN BE (hired|had|bought)|se loue|s' engage) "
    "(YOU|THE (most|least) expensive|THE (cheapest|dearest)|THE (MORE|LESS) (cher|chere)|FOR|TO|OF|NOT|THAT)*"
)
_TARIFFS = (
    f"<what: (THE|A) $w{{1,2}}?> NOT? YOU? IN? {_ASKS} {_SUM}",
    f"(IT BE|c' BE|MUST compter|comptez) {_SUM} FOR <what: (THE|A)? ($w{{1,2}}|SCORE)>",
)
_PAYS = "BUY|PAY|TAKE|hired|services|engager|engagez|louer|louez|recruter"
_SETTLES_UP = (
    "DEDUCT THE (appropriate|right|relevant|corresponding)? (TOTAL|price|cost|fee|prix|montant) "
    "(correspondant[e]|voulu[e]|demande[e])? (OF (GOLD|SCORE))? $sheet? (?=STOP|AND|COMMA)"
)
_TOO_POOR = (
    "IF YOU (CAN? NOT afford (anyone|anybody|anything|any OF IT)|CAN afford (NOT OF IT|nobody|NOT A|nothing)|"
    "NOT CAN MORE? (PAY|YOU GIVE) (personne|NOT OF (eux|PLACE eux))|NOT CAN MORE? rien (PAY|YOU GIVE))"
    "<spent: OR IF (PLACE BE (NOT A|nobody|NOT) left (TO $w)?|il NOT BE MORE? personne)>? COMMA? WAY"
)
AS_WELL = re.compile(r"\b(?:as well|also|too|aussi|egalement|en plus)\b")
_ONLY_A_PART = re.compile(r"\b(?:not|n't|no|without|instead|share|pas|sans|plutot|haggle|marchand(?:er|ez))\b")


@dataclass(frozen=True)
class _Tariff:
    clause: Clause
    noun: str
    price: int
    is_gold: bool


def price_the_choices(sentences: Sequence[Sentence]) -> None:
    """Only if each of several prices belongs to some choice, and each choice's price is clear."""
    if not any(word.value == "gold" for each in sentences for word in each.words.all):
        return
    tariffs = [tariff for each in sentences for clause in each.clauses if (tariff := _tariff(clause))]
    if len(tariffs) < 2 or not tariffs[0].is_gold or len({each.noun for each in tariffs}) < len(tariffs):
        return
    later = sentences[tariffs[-1].clause.sentence.place + 1 :]
    prices = _prices(later, tariffs)
    if not prices or not any(each.words.find(_PAYS) for each in sentences):
        return
    for tariff in tariffs:
        tariff.clause.meaning = UNDERSTOOD
    for choice, price in prices.items():
        _charge(choice, price)
    for sentence in later:
        if sentence.words.find(_SETTLES_UP):
            for clause in (each for each in sentence.clauses if not isinstance(each.meaning, Way)):
                clause.meaning = UNDERSTOOD
        elif poor := sentence.words.at(0, _TOO_POOR):
            _keep_for_the_poor(sentence, prices, is_once=bool(poor["spent"]))


def _tariff(clause: Clause) -> _Tariff | None:
    if not has(clause.words, "N") or not (clause.meaning == Narration() or getattr(clause.meaning, "is_listed", False)):
        return None
    words = Words(clause.words)
    found = next(filter(None, map(words.are, _TARIFFS)), None)
    if not found or score_of(found["unit"]) not in ("gold", "") or not 0 < found.number("price") <= MAX_PRICE:
        return None
    noun = name_of(found["what"], clause.sentence.text, clause.sentence.words.language).head
    return _Tariff(clause, noun, found.number("price"), bool(found["unit"])) if noun else None


def _prices(sentences: Sequence[Sentence], tariffs: Sequence[_Tariff]) -> dict[Clause, int]:
    """By the wish, or the way, whose words name what is priced."""
    prices: dict[Clause, int] = {}
    unused, total = set(tariffs), 0
    for choice, label in _labelled(sentences):
        named = [each for each in tariffs if each.noun in stems_of(label)]
        if not named:
            continue
        if _ONLY_A_PART.search(label) or re.search(r"[0-9]", label) or (named[1:] and re.search(r"\bo[ru]\b", label)):
            return {}
        is_added = len(named) == 1 and bool(AS_WELL.search(label))
        total = prices[choice] = sum(each.price for each in named) + total * is_added
        unused -= set(named)
    return {} if unused else prices


def _labelled(sentences: Sequence[Sentence]) -> list[tuple[Clause, str]]:
    """Each choice with its words, which for a bare `turn to 5` are the sentence before."""
    labelled = []
    for rank, sentence in enumerate(sentences):
        start, wish = 0, None
        for clause in (each for each in sentence.clauses if each.words):
            if isinstance(clause.meaning, Provided | Unknown):
                wish = clause
                if isinstance(clause.meaning, Provided) and clause.meaning.is_wish:
                    labelled.append((clause, sentence.text[clause.words[0].start : clause.words[-1].end]))
            elif isinstance(clause.meaning, Way):
                is_bare = len(sentence.clauses) == 1 and rank and sentences[rank - 1].block == sentence.block
                is_bare = is_bare and not ruling([sentences[rank - 1]])
                label = sentences[rank - 1].text if is_bare else sentence.text[start : clause.words[0].start]
                labelled += [] if wish else [(clause, label)]
                start, wish = clause.words[-1].end, None
    return [(choice, plain(label)) for choice, label in labelled]


def _charge(choice: Clause, price: int) -> None:
    paid, said = (Change("gold", "-", str(price)),), choice.sentence.clauses
    if isinstance(choice.meaning, Way):
        for label in takewhile(lambda each: each.meaning == Narration(), reversed(said[: said.index(choice)])):
            label.meaning = UNDERSTOOD if has(label.words, "BUY", "PAY") else label.meaning
        said.insert(said.index(choice), Clause(choice.sentence, replace(WISH, price=paid)))
        return
    assert isinstance(choice.meaning, Provided)
    choice.meaning = replace(choice.meaning, price=paid)
    if any(isinstance(each.meaning, Change) and each.meaning.score == "stamina" for each in said):
        # The sentence says what the night gives back, so its meal is only a part of the price.
        for clause in (each for each in said if isinstance(each.meaning, Eat)):
            clause.meaning = Change("meals", "-", str(getattr(clause.meaning, "count", 1)))


def _keep_for_the_poor(sentence: Sentence, prices: dict[Clause, int], *, is_once: bool) -> None:
    """`If you can afford none of them`. With `is_once`, those who were hired before do not count."""
    within_reach: list[Condition] = []
    for choice, price in prices.items():
        said = ruling([choice.sentence])
        way = next((each.meaning for each in said[said.index(choice) :] if isinstance(each.meaning, Way)), None)
        if way is None:
            return
        affordable = Compare("gold", ">=", price)
        within_reach.append(Joined("all", (affordable, Not(Visited(way.target)))) if is_once else affordable)
    cheapest = Compare("gold", ">=", min(prices.values()))
    first, *others = sentence.clauses
    first.meaning = replace(WISH, condition=Not(Joined("any", tuple(within_reach)) if is_once else cheapest))
    for clause in (each for each in others if not isinstance(each.meaning, Way)):
        clause.meaning = UNDERSTOOD
