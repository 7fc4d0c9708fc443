"""Sheets: one number for each (Luck, Stamina), stored flat. Equal sheets are stored, and so worked on, only once."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.book.program import ALWAYS
from tablee.book.solve.budget import Budget
from tablee.book.solve.columns import CEILINGS, Layout, moves_cells
from tablee.book.solve.explore import Places
from tablee.book.solve.model import Edge
from tablee.games.df28.odds.graph import Floats

LOST, WON = 0, 1
"""The numbers of the two sheets that every pool starts with."""


class Passage(NamedTuple):
    """What an edge does to a sheet. None is no change."""

    cells: NDArray[np.intp] | None
    """The cell that each cell leads to."""
    weight: Floats | float | None
    """The chance of the edge in each cell or, for a guard, 1 where it holds."""

    def pull(self, sheets: Floats) -> Floats:
        """From the values after the edge, which may be overwritten, to those before it."""
        if self.cells is not None:
            sheets = sheets.take(self.cells, axis=1)
        if self.weight is not None:
            sheets *= self.weight
        return sheets


class Grid:
    """The shape of the sheets. `shift` is how far the starting Stamina and Luck are above those in the rows."""

    def __init__(self, layout: Layout, top_stamina: int, top_luck: int, shift: tuple[int, int] = (0, 0)) -> None:
        self.layout, self.top_stamina, self.top_luck = layout, top_stamina, top_luck
        self.shape = top_luck + 1, top_stamina + 1
        self.size = self.shape[0] * self.shape[1]
        self.luck, self.stamina = np.divmod(np.arange(self.size), self.shape[1])
        self._shift = shift
        self._passages: dict[Hashable, Passage] = {}

    def cell(self, stamina: Any, luck: Any) -> Any:
        return np.minimum(luck, self.top_luck) * self.shape[1] + np.minimum(stamina, self.top_stamina)

    def passage(self, edge: Edge, setting: list[int], doubt: bool = True) -> Passage:
        key = edge[1:], tuple(setting), doubt
        if key not in self._passages:
            self._passages[key] = self._passage(edge, list(setting), doubt)
        return self._passages[key]

    def _passage(self, edge: Edge, row: list[int], doubt: bool) -> Passage:
        layout, axes = self.layout, {"stamina": self.stamina, "luck": self.luck}
        for name, shift in zip(CEILINGS, self._shift, strict=True):
            row[layout.scores[name]] += shift
        weight = None
        if edge.chance:
            value = layout.score(edge.chance.score, row, axes) if edge.chance.score else 0
            weight = np.array(edge.chance.by_value).take(value, mode="clip")
        elif edge.guard != ALWAYS and layout.is_late(edge.guard):
            weight = np.ones(self.size) * layout.may_hold(edge.guard, row, axes, doubt)
        if not moves_cells(edge):
            return Passage(None, weight)
        for effect in edge.effects:
            layout.apply(effect, row, axes)
        return Passage(self.cell(axes["stamina"], axes["luck"]), weight)


class Pool:
    def __init__(self, grid: Grid, budget: Budget) -> None:
        self._budget = budget
        # Untouched pages cost nothing, so the whole allowance is reserved at once and never copied.
        self.sheets = np.empty((int(budget.megabytes * 500_000) // (8 * grid.size) + 2, grid.size))
        self._probe = np.random.default_rng(28).random(grid.size) + 1
        self._numbers: dict[float, int] = {}
        self._free: list[int] = []
        self._top = 0
        self._tidy_at = 4096
        self.add(np.array([np.zeros(grid.size), grid.stamina > 0]))

    def get(self, numbers: NDArray[Any]) -> Floats:
        """Copies of sheets. A closed edge leads to the lost sheet."""
        return self.sheets.take(numbers, axis=0, mode="clip")

    def add(self, sheets: Floats) -> Places:
        marks = np.einsum("sc,c->s", sheets, self._probe).tolist()
        known, numbers, new, old = self._numbers, [], [], []
        for place, mark in enumerate(marks):
            if (number := known.get(mark)) is None:
                number = known[mark] = self._next()
                new.append(place)
            else:
                old.append(place)
            numbers.append(number)
        found = np.array(numbers, np.int32)
        self.sheets[found[new]] = sheets[new] if old else sheets
        if old:
            # Sheets that differ only in their last digits can share a mark.
            for place in np.array(old)[(self.get(found[old]) != sheets[old]).any(axis=1)]:
                found[place] = known[marks[place]] = self._next()
                self.sheets[found[place]] = sheets[place]
        return found

    @property
    def untidy(self) -> bool:
        return self._top - len(self._free) > self._tidy_at

    def keep_only(self, wanted: Iterable[NDArray[Any]]) -> None:
        used = np.zeros(self._top + 1, bool)
        used[[LOST, WON]] = True
        for numbers in wanted:
            used[numbers] = True
        is_used = used.tolist()
        self._numbers = {mark: number for mark, number in self._numbers.items() if is_used[number]}
        self._free = np.flatnonzero(~used[:-1])[::-1].tolist()
        live = self._top - len(self._free)
        self._tidy_at = min(max(4096, 2 * live), (len(self.sheets) + live) // 2)

    def _next(self) -> int:
        if self._free:
            return self._free.pop()
        if self._top == len(self.sheets):
            self._budget.check(self.sheets.nbytes)
        self._top += 1
        return self._top - 1
