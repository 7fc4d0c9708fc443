"""A first answer for a book that is long to solve: a few heroes, spread over all, from whom the rest are estimated."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from tablee.book.solve.budget import Budget, TooLarge
from tablee.book.solve.columns import Layout
from tablee.book.solve.estimates import SKILLS, groups, sample
from tablee.book.solve.memory import MEMORY
from tablee.book.solve.model import Model
from tablee.book.solve.narrowing import narrowed
from tablee.book.solve.passes import Passes, Progress, silent
from tablee.book.solve.simpler import RESTRICTED
from tablee.book.solve.tally import Tally
from tablee.book.solve.values import Play

_SHARE_FOR_A_HERO = 0.13
_SHARE_FOR_NARROWING = 0.85
_MOST_NODES_TO_BE_QUICK = 6000
_BYTES_FOR_A_NODE = 1000
_FEW_ROWS = 100_000
_FIRST_POTION, _EVERY_POTION = slice(1), slice(None)

_Step = tuple[list[int], slice]
"""The heroes and the potions of one pass."""


def sketch(model: Model, tally: Tally, soon: Budget, later: Budget, may_be_quick: bool) -> Iterator[None]:
    """Yields after each step. Heroes are solved exactly if that is quick, and otherwise on a narrowed book, which must
    be found `soon` and may be worked on until `later`."""
    heroes, layout = sample(tally.totals, tally.weights), Layout(model.book)
    passes = Passes(model, layout, Play(passes=len(heroes)), tally.lowest_stamina)
    may_be_quick &= len(model.nodes) <= _MOST_NODES_TO_BE_QUICK
    if (book := narrowed_book(tally)) is None and not (may_be_quick and _is_quick(passes, tally, heroes[0], soon)):
        book = narrowed(model, (tally.heroes[heroes[0]], tally.potions[0]), soon.share(_SHARE_FOR_NARROWING))
        if book:
            MEMORY.keep(("narrowed", tally.question), book, _BYTES_FOR_A_NODE * len(book.nodes))
    if book:
        passes = Passes(book, layout, RESTRICTED, tally.lowest_stamina)
    budget, unsketched = later if book else soon, np.isnan(tally.sketched)
    if not tally.has_estimate:
        _solve(passes, tally, heroes[:1], _FIRST_POTION, budget)
    yield
    is_small = book and passes.count_rows(tally.starts(np.array(heroes[:1]), _FIRST_POTION), budget) < _FEW_ROWS
    for some, potions in _by_groups(tally) if is_small else _one_by_one(heroes, len(tally.potions)):
        if unsketched[some].any():
            _solve(passes, tally, some, potions, budget)
            yield


def _is_quick(passes: Passes, tally: Tally, hero: int, budget: Budget) -> bool:
    """Whether the hero could be solved. Work that is half done has a second turn, which starts from its checkpoints."""
    done = [0.0]
    for _turn in range(2):
        with suppress(TooLarge):
            _solve(passes, tally, [hero], _EVERY_POTION, budget.share(_SHARE_FOR_A_HERO), done.append)
            return True
        if done[-1] < 0.5:
            break
    return False


def _one_by_one(heroes: list[int], potions: int) -> list[_Step]:
    """Skill weighs more than the potion, so every Skill is tried before a second potion is."""
    first_turn = [([hero], _FIRST_POTION) for hero in heroes[1:SKILLS] if potions > 1]
    return first_turn + [([hero], _EVERY_POTION) for hero in heroes]


def _by_groups(tally: Tally) -> list[_Step]:
    """With few rows, a pass for a dozen heroes costs about as much as two for one."""
    return [(group, _EVERY_POTION) for group in groups(tally.totals, tally.weights)]


def _solve(
    passes: Passes, tally: Tally, heroes: list[int], potions: slice, budget: Budget, progress: Progress = silent
) -> None:
    """One potion stands for all, until there is time for more."""
    starts = tally.starts(places := np.array(heroes), potions)
    low, high = (each.reshape(len(heroes), -1) for each in passes.run(starts, budget, progress))
    tally.narrow((places, potions), low, high)
    tally.sketched[places] = low


def narrowed_book(tally: Tally) -> Model | None:
    """The one that a sketch has used, if it is still remembered."""
    book: Model | None = MEMORY.recall(("narrowed", tally.question))
    return book
