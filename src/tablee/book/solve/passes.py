"""One pass solves heroes who share a starting Stamina, which sets the size of its sheets."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from tablee.book.solve.budget import Budget
from tablee.book.solve.columns import AXES, Layout, Rows, State
from tablee.book.solve.explore import Exploration
from tablee.book.solve.folding import folded
from tablee.book.solve.model import Model
from tablee.book.solve.results import PotionChoice, Totals
from tablee.book.solve.reuse import explore
from tablee.book.solve.sheets import WON
from tablee.book.solve.values import Play, Values
from tablee.games.df28.hero import MAX_TOTAL, TOTALS
from tablee.games.df28.odds.graph import Floats

Start = tuple[Totals, PotionChoice]
Progress = Callable[[float], None]
"""Told, now and then, what part of the work is done."""


def silent(done: float) -> None:
    pass


def starting_rows(model: Model, layout: Layout, starts: Sequence[Start]) -> Rows:
    book, (heroes, potions) = model.book, zip(*starts, strict=True)
    hero, gear = book.rules.hero(heroes[0]._asdict()), frozenset(book.rules.gear)
    by_potion = {
        potion: layout.row(State(hero if potion == "none" else replace(hero, potion=potion, doses=book.doses), gear))
        for potion in set(potions)
    }
    rows = np.array([by_potion[potion] for potion in potions], np.int16).T.copy()
    for total, values in zip(TOTALS, zip(*heroes, strict=True), strict=True):
        rows[[layout.scores[name] for name in (total, f"start_{total}") if name not in AXES]] = values
    return rows


class Passes:
    """Passes share their explorations where they can, made for the `lowest` starting Stamina of them all."""

    def __init__(self, model: Model, layout: Layout, play: Play, lowest: int) -> None:
        self._model, self._layout, self._play, self._lowest = folded(model), layout, play, lowest

    def run(self, starts: Sequence[Start], budget: Budget, progress: Progress = silent) -> tuple[Floats, Floats]:
        """The lowest and the highest that each start's chance can be."""
        stamina, lucks = starts[0][0].stamina, np.array([hero.luck for hero, _potion in starts])
        explored, rows, shift = self._explored(starts, budget)

        def chances(play: Play) -> tuple[Floats, bool]:
            values = Values(explored, budget, play, shift, progress)
            return np.minimum(values.chances(self._model.start, rows, stamina, lucks), 1), values.settled

        low, settled = chances(replace(self._play, hopeful=not self._layout.forgotten))
        if self._play.restricted or (self._play.may_hurry and not settled):
            return low, np.ones_like(low)
        high = low
        if self._layout.forgotten:
            high, settled = chances(self._play)
        if not settled:
            high = chances(replace(self._play, loops_from=WON))[0]
        return low, np.maximum(low, high)

    def count_rows(self, starts: Sequence[Start], budget: Budget) -> int:
        return sum(place.size for place in self._explored(starts, budget)[0].places.values())

    def _explored(self, starts: Sequence[Start], budget: Budget) -> tuple[Exploration, Rows, int]:
        """Also how far the starting Stamina is above that in the rows."""
        rows = starting_rows(self._model, self._layout, starts)
        shift, lowered = starts[0][0].stamina - self._lowest, rows.copy()
        lowered[self._layout.scores["start_stamina"]] = self._lowest
        shared = explore(self._model, self._layout, lowered, budget)
        if not shift or (shared.shiftable and shared.peaks["start_stamina"] + shift < MAX_TOTAL):
            return shared, lowered, shift
        return explore(self._model, self._layout, rows, budget), rows, 0
