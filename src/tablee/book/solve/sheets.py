"""Sheets: one number for each (Stamina, Luck), stored flat. Equal sheets are stored, and so worked on, only once."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.book.program import ALWAYS
from tablee.book.solve.budget import Budget, TooLarge
from tablee.book.solve.columns import AXES, Layout, moves_cells
from tablee.book.solve.explore import CLOSED, Places
from tablee.book.solve.keys import multipliers
from tablee.book.solve.model import Edge
from tablee.games.df28.odds.graph import Floats
from tablee.games.df28.odds.sweep import Ints

LOST, WON = 0, 1
"""The numbers of the two sheets that every pool starts with."""
_FIRST_TIDYING = 4096


class Passage(NamedTuple):
    """What an edge does to a sheet. None is no change."""

    staminas: Ints | None
    lucks: Ints | None
    """The Stamina to which each Stamina leads, and the same for Luck."""
    weight: Floats | float | None
    """The chance of the edge in each cell or, for a guard, 1 where it holds."""


class Grid:
    """The shape of the sheets. `shift` is how far the starting Stamina is above that in the rows."""

    def __init__(self, layout: Layout, top_stamina: int, top_luck: int, shift: int = 0) -> None:
        self.layout, self.top_stamina, self.top_luck = layout, top_stamina, top_luck
        self.shape = top_stamina + 1, top_luck + 1
        self.size = self.shape[0] * self.shape[1]
        self.stamina, self.luck = np.divmod(np.arange(self.size), self.shape[1])
        self._shift = shift
        self._passages: dict[Hashable, Passage] = {}

    def cell(self, stamina: Any, luck: Any) -> Any:
        return np.minimum(stamina, self.top_stamina) * self.shape[1] + np.minimum(luck, self.top_luck)

    def passage(self, edge: Edge, setting: list[int], doubt: bool = True) -> Passage:
        key = edge[1:], tuple(setting), doubt
        if key not in self._passages:
            self._passages[key] = self._passage(edge, list(setting), doubt)
        return self._passages[key]

    def _passage(self, edge: Edge, row: list[int], doubt: bool) -> Passage:
        layout, axes = self.layout, {"stamina": self.stamina, "luck": self.luck}
        row[layout.scores["start_stamina"]] += self._shift
        weight = None
        if edge.chance:
            value = layout.score(edge.chance.score, row, axes) if edge.chance.score else 0
            weight = np.array(edge.chance.by_value).take(value, mode="clip")
        elif edge.guard != ALWAYS and layout.is_late(edge.guard):
            weight = np.ones(self.size) * layout.may_hold(edge.guard, row, axes, doubt)
        if not moves_cells(edge):
            return Passage(None, None, weight)
        before = {"stamina": np.arange(self.shape[0]), "luck": np.arange(self.shape[1])}
        after = dict(before)
        for effect in edge.effects:
            layout.apply(effect, row, after)
        staminas, lucks = (
            None if after[axis] is before[axis] else np.minimum(after[axis], before[axis][-1]) for axis in AXES
        )
        return Passage(staminas, lucks, weight)

    def cells_after(self, passage: Passage) -> Ints:
        stamina = self.stamina if passage.staminas is None else passage.staminas[self.stamina]
        return np.asarray(self.cell(stamina, self.luck if passage.lucks is None else passage.lucks[self.luck]))


class Pool:
    def __init__(self, grid: Grid, budget: Budget) -> None:
        self.grid, self._budget = grid, budget
        # Untouched pages cost nothing, so the whole allowance is reserved at once and never copied.
        self.sheets = np.empty((int(budget.megabytes * 500_000) // (8 * grid.size) + 2, grid.size))
        self._lines = self.sheets.reshape(-1, grid.shape[1])
        self._marks = np.empty(len(self.sheets))
        self._probe = multipliers(grid.size) / 2.0**64 + 1.5
        self._numbers: dict[float, int] = {}
        self._free = np.zeros(0, np.int32)
        self._top = 0
        self._tidy_at = _FIRST_TIDYING
        self.add(np.array([np.zeros(grid.size), grid.stamina > 0]))

    def get(self, numbers: NDArray[Any]) -> Floats:
        """Copies of sheets. A closed edge leads to the lost sheet."""
        return self.sheets.take(numbers, axis=0, mode="clip")

    def pull(self, passage: Passage, numbers: NDArray[Any]) -> Floats:
        """The values before an edge, from the sheets after it."""
        if passage.staminas is None:
            sheets = self.get(numbers)
        else:
            sheets = self._lines.take((numbers * self.grid.shape[0])[:, None] + passage.staminas, axis=0, mode="clip")
        if passage.lucks is not None:
            sheets = sheets.reshape(-1, self.grid.shape[1]).take(passage.lucks, axis=1, mode="clip")
        sheets = sheets.reshape(len(numbers), self.grid.size)
        if passage.weight is not None:
            sheets *= passage.weight
        return sheets

    def add(self, sheets: Floats, *, may_be_known: bool = True) -> Places:
        """Their numbers. Looking for equal sheets is worth its cost only where they are likely."""
        fresh = self._reserve(len(sheets))
        self.sheets[fresh] = sheets
        self._marks[fresh] = -1
        return self._first_equals(fresh, sheets) if may_be_known else fresh

    def merged(self, numbers: Places) -> Places:
        """The same sheets, with one number for all that are equal."""
        unmarked = np.bincount(numbers[self._marks.take(numbers, mode="clip") < 0]).nonzero()[0].astype(np.int32)
        if not len(unmarked):
            return numbers
        renumbered = np.append(np.arange(self._top, dtype=np.int32), np.int32(CLOSED))
        for part in np.array_split(unmarked, 1 + len(unmarked) // 256):
            renumbered[part] = self._first_equals(part, self.get(part))
        return renumbered[numbers]

    def _first_equals(self, fresh: Places, sheets: Floats) -> Places:
        marks = np.einsum("sc,c->s", sheets, self._probe)
        found = np.fromiter(map(self._numbers.setdefault, marks.tolist(), fresh.tolist()), np.int32, len(fresh))
        if len(old := (found != fresh).nonzero()[0]):
            # Sheets that differ only in their last digits can share a mark.
            unequal = old[(self.get(found[old]) != sheets[old]).any(axis=1)]
            found[unequal] = fresh[unequal]
        self._marks[found] = marks
        return found

    @property
    def untidy(self) -> bool:
        return self._top - len(self._free) > self._tidy_at

    @property
    def crowded(self) -> bool:
        return self._top - len(self._free) > len(self.sheets) // 8

    def keep_only(self, wanted: Iterable[NDArray[Any]]) -> None:
        used = np.zeros(self._top + 1, bool)
        used[[LOST, WON]] = True
        for numbers in wanted:
            used[numbers] = True
        live = np.flatnonzero(used[:-1])[::-1]
        marked = live[self._marks[live] >= 0]
        self._numbers = dict(zip(self._marks[marked].tolist(), marked.tolist(), strict=True))
        self._free = np.flatnonzero(~used[:-1]).astype(np.int32)
        self._tidy_at = min(max(_FIRST_TIDYING, 2 * len(live)), (len(self.sheets) + len(live)) // 2)

    def _reserve(self, count: int) -> Places:
        numbers, self._free = self._free[:count], self._free[count:]
        if missing := count - len(numbers):
            if self._top + missing > len(self.sheets):
                raise TooLarge
            numbers = np.concatenate([numbers, np.arange(self._top, self._top + missing, dtype=np.int32)])
            self._top += missing
        return numbers
