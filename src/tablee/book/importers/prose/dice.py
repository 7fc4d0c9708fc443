"""A throw read beside its neighbours: what is added to it, for whom, and the change of which it is the amount."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from tablee.book.importers.prose.hedges import is_hedged, set_aside
from tablee.book.importers.prose.meanings import (
    ANYWAY,
    UNDERSTOOD,
    Change,
    Clause,
    Meaning,
    Narration,
    Provided,
    Rolled,
    Sentence,
    Throw,
    ruling,
)
from tablee.book.importers.prose.signs import OF_AN_AMOUNT, unread
from tablee.book.importers.prose.things import with_bonus
from tablee.book.importers.prose.words import Words
from tablee.games.df28.hero import MAX_TOTAL

_BARE_DICE = re.compile("[0-9]+d[0-9]+")
_WHY_THROWN = "as|TO|FOR|IN|BY|WHEN|DURING|PLACE|because|car|again|OF nouveau"


def shift_for_some(sentences: Sequence[Sentence]) -> None:
    """`Test your Skill, adding 2 if you are in armour`, or `if you are in armour, add 2 to the roll`."""
    clauses = ruling(sentences)
    for throwing, *pair in zip(clauses, clauses[1:], clauses[2:], strict=False):
        adding, asking = sorted(pair, key=lambda each: isinstance(each.meaning, Provided))
        match throwing.meaning, adding.meaning, asking.meaning:
            case Throw(times=1) as throw, Throw(plus=plus), Provided(condition, is_wish=False) if plus and condition:
                is_all_it_says = ruling([adding.sentence])[-2:] == pair
                is_near = adding.sentence.place <= throwing.sentence.place + 1
                if is_all_it_says and is_near and (dice := _shifted(throw, plus)):
                    throwing.meaning = replace(throw, for_some=(condition, dice))
                    adding.meaning = asking.meaning = UNDERSTOOD


def use_throws(sentences: Sequence[Sentence]) -> None:
    """A throw may be the amount of a change, or say again how the test just named is thrown."""
    before: Clause | None = None
    for clause in ruling(sentences):
        thrown = before.meaning if before and isinstance(before.meaning, Throw) else None
        match clause.meaning:
            case Change(is_per_point=True) as change:
                if before and thrown and not (thrown.tested or thrown.for_some) and thrown.dice in ("1d6", "2d6"):
                    _list_what_is_between(before, clause, sentences)
                    _multiply(change, clause, before, thrown)
                else:
                    set_aside(clause)
            case Change(amount="", sign="+" | "-" | "=") as change:
                is_compared = any(
                    isinstance(each.meaning, Rolled) for each in ruling(sentences[clause.sentence.place :][:2])
                )
                is_an_amount = thrown and thrown.dice and not (thrown.tested or thrown.for_some or is_compared)
                if before and thrown and is_an_amount and not is_hedged(before, sentences):
                    clause.meaning, before.meaning = replace(change, amount=thrown.dice), UNDERSTOOD
                    _list_what_is_between(before, clause, sentences)
                else:
                    clause.meaning = UNDERSTOOD
                    clause.sentence.doubt()
            case Throw(plus=plus) if plus:
                _add_to_the_throw(plus, clause, before)
                continue
            case Throw(dice, "", against) if before and thrown and (thrown.tested or not dice):
                if clause.sentence.place <= before.sentence.place + 1:
                    before.meaning = replace(thrown, dice=dice or thrown.dice, against=against)
                    clause.meaning = UNDERSTOOD
                    continue
        before = clause


def _add_to_the_throw(plus: int, clause: Clause, before: Clause | None) -> None:
    clause.meaning = UNDERSTOOD
    is_near = before and clause.sentence.place <= before.sentence.place + 1
    if before and is_near and isinstance(thrown := before.meaning, Throw) and (dice := _shifted(thrown, plus)):
        before.meaning = replace(thrown, dice=dice)
    else:
        clause.sentence.doubt()


def _shifted(throw: Throw, plus: int) -> str | None:
    return with_bonus(throw.dice, plus) if _BARE_DICE.fullmatch(throw.dice) and not throw.for_some else None


def _list_what_is_between(throw: Clause, use: Clause, sentences: Sequence[Sentence]) -> None:
    said = [each for sentence in sentences[throw.sentence.place : use.sentence.place + 1] for each in sentence.clauses]
    list_what_follows(throw, said[said.index(throw) + 1 : said.index(use)])


def list_what_follows(throw: Clause, later: Sequence[Clause]) -> None:
    """Between a throw and its use, there is room only for why it is made. Other words may halve it or double it."""
    for clause in takewhile(lambda each: isinstance(each.meaning, Narration), later):
        says_why = clause.sentence is throw.sentence and Words(clause.words).at(0, _WHY_THROWN)
        if clause in unread(clause.sentence) and not (says_why and not OF_AN_AMOUNT.mark(clause)):
            clause.sentence.doubt()


def _multiply(change: Change, clause: Clause, throwing: Clause, thrown: Throw) -> None:
    """Our format has no product, so each total of the dice gets its own row."""
    each, dice = replace(change, is_per_point=False), int(thrown.dice[0])
    if change.amount == "1":
        clause.meaning, throwing.meaning = replace(each, amount=thrown.dice), UNDERSTOOD
        return
    rows: list[Meaning] = []
    for total in range(dice, 6 * dice + 1):
        rows += [Rolled(frozenset({total})), replace(each, amount=str(min(total * int(change.amount), MAX_TOTAL)))]
    said = clause.sentence.clauses
    place = said.index(clause)
    said[place : place + 1] = [replace(clause, meaning=meaning) for meaning in (*rows, ANYWAY)]
