"""A change that is of another amount for some heroes: `lose 4 Stamina points (only 2 if you have a shield)`."""

from collections.abc import Sequence
from dataclasses import replace

from tablee.book.importers.prose.meanings import (
    ANYWAY,
    Change,
    Clause,
    Narration,
    Provided,
    Sentence,
    opposite,
)
from tablee.book.importers.prose.signs import IN_ITS_PLACE
from tablee.book.importers.prose.words import Words
from tablee.games.df28.hero import MAX_TOTAL, TOTALS

_AMOUNT = "(YOU? NOT? IN? (LOSE|DEDUCT|GAIN))? THAT? <amount: $num> (POINTS OF?)? <score: SCORE>? POINTS? instead?"


def read_other_amounts(sentences: Sequence[Sentence]) -> None:
    clauses = [each for sentence in sentences for each in sentence.clauses]
    for told, *pair in zip(clauses, clauses[1:], clauses[2:], strict=False):
        other, asking = sorted(pair, key=lambda each: isinstance(each.meaning, Provided))
        match told.meaning, asking.meaning:
            case Change(sign="+" | "-") as change, Provided(condition, is_wish=False) if condition:
                if _takes_its_place(told, other, pair) and (amount := _amount(other, change)):
                    _rewrite(told, asking, other, Provided(opposite(condition)), replace(change, amount=amount))


def _takes_its_place(told: Clause, other: Clause, pair: list[Clause]) -> bool:
    """The pair must end its sentence, and not be a further change."""
    if other.sentence.clauses[-2:] != pair or told.sentence.clauses[0] is not told or told.mood != "plain":
        return False
    if other.sentence is told.sentence and other.meaning == Narration():
        return pair[0].joint in ("OPEN", "OR")
    return other.sentence.block == told.sentence.block and IN_ITS_PLACE.mark(other)


def _amount(other: Clause, change: Change) -> str | None:
    found = Words(other.words).are(_AMOUNT)
    if not found or change.score not in TOTALS or not change.amount or change.is_per_point:
        return None
    is_alike = all(word.value == change.score for word in found["score"])
    is_alike &= not found.has("GAIN") if change.sign == "-" else not found.has("LOSE", "DEDUCT")
    return str(found.number("amount")) if is_alike and 0 < found.number("amount") <= MAX_TOTAL else None


def _rewrite(told: Clause, asking: Clause, other: Clause, unless: Provided, change: Change) -> None:
    """Each amount under its own condition, and what follows for everyone."""
    said = other.sentence.clauses
    other.meaning, other.joint, asking.joint = change, "", ""
    said[-2:] = [asking, other, Clause(other.sentence, ANYWAY)]
    told.sentence.clauses.insert(0, Clause(told.sentence, unless))
