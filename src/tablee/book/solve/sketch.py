"""A first answer for a book that is long to solve: a few heroes, spread over all, from whom the rest are estimated."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from tablee.book.solve.budget import Budget, TooLarge
from tablee.book.solve.columns import Layout
from tablee.book.solve.estimates import sample
from tablee.book.solve.memory import MEMORY
from tablee.book.solve.model import Model
from tablee.book.solve.narrowing import narrowed
from tablee.book.solve.passes import Passes
from tablee.book.solve.simpler import RESTRICTED
from tablee.book.solve.tally import Tally
from tablee.book.solve.values import Play

_SHARE_FOR_A_HERO = 0.13
_SHARE_FOR_NARROWING = 0.85
_MOST_NODES_TO_BE_QUICK = 6000
_BYTES_FOR_A_NODE = 1000


def sketch(model: Model, tally: Tally, budget: Budget, may_be_quick: bool) -> Iterator[None]:
    """Yields after each step. Heroes are solved exactly if that is quick, and otherwise on a narrowed book."""
    heroes, layout = sample(tally.totals, tally.weights), Layout(model.book)

    def solve(book: Model, hero: int, potions: slice, budget: Budget) -> None:
        play = Play(passes=len(heroes)) if book is model else RESTRICTED
        passes = Passes(book, layout, play, tally.lowest_stamina)
        low, high = passes.run(tally.starts(np.array([hero]), potions), budget)
        tally.narrow((np.array([hero]), potions), low[None], high[None])
        tally.sketched[hero] = low

    def is_quick() -> bool:
        with suppress(TooLarge):
            if may_be_quick and len(model.nodes) <= _MOST_NODES_TO_BE_QUICK:
                solve(model, heroes[0], slice(None), budget.share(_SHARE_FOR_A_HERO))
                return True
        return False

    if (book := narrowed_book(tally)) is None and not is_quick():
        book = narrowed(model, (tally.heroes[heroes[0]], tally.potions[0]), budget.share(_SHARE_FOR_NARROWING))
        if book:
            MEMORY.keep(("narrowed", tally.question), book, _BYTES_FOR_A_NODE * len(book.nodes))
    book = book or model
    unsketched = [hero for hero in heroes if np.isnan(tally.sketched[hero]).any()]
    if not tally.has_estimate:
        # One potion stands for all until there is time for more.
        solve(book, heroes[0], slice(1), budget)
    yield
    for hero in unsketched:
        solve(book, hero, slice(None), budget)
        yield


def narrowed_book(tally: Tally) -> Model | None:
    """The one that a sketch has used, if it is still remembered."""
    book: Model | None = MEMORY.recall(("narrowed", tally.question))
    return book
