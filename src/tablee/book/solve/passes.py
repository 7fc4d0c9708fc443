"""One pass solves all the heroes who share a starting Stamina and Luck, which set the size of its sheets."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from tablee.book.solve.budget import Budget
from tablee.book.solve.columns import CEILINGS, Layout, Rows, State
from tablee.book.solve.explore import Exploration
from tablee.book.solve.model import Model
from tablee.book.solve.results import PotionChoice, Totals
from tablee.book.solve.sheets import WON
from tablee.book.solve.values import Play, Values
from tablee.games.df28.hero import MAX_TOTAL, Hero
from tablee.games.df28.odds.graph import Floats

Start = tuple[Totals, PotionChoice]
Progress = Callable[[float], None]
"""Told, now and then, what part of the work is done."""


def silent(done: float) -> None:
    pass


def starting_state(model: Model, start: Start) -> State:
    totals, potion = start
    doses = 0 if potion == "none" else model.book.doses
    return State(Hero.fresh(*totals, potion=None if potion == "none" else potion, doses=doses))


class Passes:
    """Passes share one exploration where they can, made for the `lowest` starting Stamina and Luck of them all."""

    def __init__(self, model: Model, layout: Layout, play: Play, lowest: tuple[int, int]) -> None:
        self._model, self._layout, self._play, self._lowest = model, layout, play, lowest
        self._shared: tuple[list[Start], Exploration, Rows] | None = None

    def run(self, starts: Sequence[Start], budget: Budget, progress: Progress = silent) -> tuple[Floats, Floats]:
        """The lowest and the highest that each start's chance can be."""
        _skill, stamina, luck, _power = starts[0][0]
        explored, rows, shift = self._explored(starts, budget)

        def chances(play: Play) -> tuple[Floats, bool]:
            values = Values(explored, budget, play, shift, progress)
            return values.chances(self._model.start, rows, stamina, luck), values.settled

        low, settled = chances(replace(self._play, hopeful=not self._layout.forgotten))
        if self._play.frugal:
            return low, np.ones_like(low)
        high = low
        if self._layout.forgotten:
            high, settled = chances(self._play)
        if not settled:
            high = chances(replace(self._play, loops_from=WON))[0]
        return low, np.maximum(low, high)

    def _explored(self, starts: Sequence[Start], budget: Budget) -> tuple[Exploration, Rows, tuple[int, int]]:
        stamina, luck = self._lowest
        bases = [(totals._replace(stamina=stamina, luck=luck), potion) for totals, potion in starts]
        shift = starts[0][0].stamina - stamina, starts[0][0].luck - luck
        if self._shared is None or self._shared[0] != bases:
            self._shared = None
            self._shared = bases, *self._explore(bases, budget)
        _bases, explored, rows = self._shared
        peak = max(explored.peaks[name] + more for name, more in zip(CEILINGS, shift, strict=True))
        if any(shift) and not (explored.shiftable and peak < MAX_TOTAL):
            return *self._explore(starts, budget), (0, 0)
        return explored, rows, shift

    def _explore(self, starts: Sequence[Start], budget: Budget) -> tuple[Exploration, Rows]:
        rows = self._layout.rows(starting_state(self._model, start) for start in starts)
        return Exploration(self._model, self._layout, [(self._model.start, rows)], budget), rows
