"""How a state is held. Stamina and Luck are the two axes of a *sheet*; all the rest is a *row* of small integers.

Rows are stored side by side, in a matrix with the axes (column, row). Flags are packed 15 to a column.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablee.book.program import ALWAYS, MAXIMA, RELATIONS, AllOf, Book, Compare, Condition, Has, Not, atoms
from tablee.book.solve.digests import digest
from tablee.book.solve.model import ATE, EXTRA, LEAD, POTION, Edge, Effect
from tablee.games.df28.hero import MAX_TOTAL, POTIONS, TOTALS, Hero, Total

Rows = NDArray[np.int16]

AXES: tuple[Total, ...] = ("stamina", "luck")
CAPPED = ("skill", *AXES)
CEILINGS = ("start_stamina", "start_luck")
"""Columns that no guard on rows reads, so that heroes who differ only by Stamina can share one exploration."""
ON_SHEET = frozenset((*AXES, *CEILINGS))
FLAGS_PER_COLUMN = 15
FULL = 2**FLAGS_PER_COLUMN - 1


@dataclass(frozen=True)
class State:
    hero: Hero
    flags: frozenset[str] = frozenset()
    counters: Mapping[str, int] = field(default_factory=dict)


def names(atom: Has | Compare) -> list[str]:
    """The scores that an atom reads."""
    return [] if isinstance(atom, Has) else [name for name in (atom.score, atom.other) if isinstance(name, str)]


def reads_sheet(condition: Condition) -> bool:
    if isinstance(condition, Compare):
        return condition.score in ON_SHEET or condition.other in ON_SHEET
    return condition is not ALWAYS and any(isinstance(atom, Compare) and reads_sheet(atom) for atom in atoms(condition))


def moves_cells(edge: Edge) -> bool:
    return any(effect.name in ON_SHEET and effect.how not in ("take", "drop") for effect in edge.effects)


class Layout:
    """`forgotten` holds the flags and counters that are not followed, in order to bound a book that is too large."""

    def __init__(self, book: Book, forgotten: Iterable[Has | str] = ()) -> None:
        self.forgotten = frozenset(forgotten)
        self.maxima = {name: top for name, top in MAXIMA.items() if name not in AXES}
        self.maxima |= {POTION: len(POTIONS), ATE: 1} | dict.fromkeys(EXTRA.values(), MAX_TOTAL)
        self.maxima |= {key: counter.maximum for key, counter in book.counters.items()}
        if any(counter.owner for counter in book.counters.values()):
            self.maxima[LEAD] = 2 * MAX_TOTAL
        self.scores = {name: column for column, name in enumerate(self.maxima)}
        self.flags = {
            key: (len(self.scores) + place // FLAGS_PER_COLUMN, 1 << place % FLAGS_PER_COLUMN)
            for place, key in enumerate(book.flags)
        }
        self.width = len(self.scores) + -(-len(book.flags) // FLAGS_PER_COLUMN)
        self.digest = digest(self.maxima, list(self.flags), sorted(map(repr, self.forgotten)))
        self._counters = book.counters

    def row(self, state: State) -> list[int]:
        hero = state.hero
        values = {f"start_{total}": hero.start(total) for total in TOTALS}
        values |= {"skill": hero.skill, "power": hero.power, "meals": hero.meals, "doses": hero.doses}
        values |= {POTION: POTIONS.index(hero.potion) + 1 if hero.potion else 0, ATE: hero.has_eaten, LEAD: 0}
        values |= {EXTRA[total]: max(0, hero.current(total) - hero.start(total)) for total in AXES}
        values |= {key: state.counters.get(key, counter.start) for key, counter in self._counters.items()}
        row = [int(values[name]) for name in self.scores] + [0] * (self.width - len(self.scores))
        for flag in state.flags & self.flags.keys():
            row[self.flags[flag][0]] |= self.flags[flag][1]
        return row

    def is_forgotten(self, atom: Has | Compare) -> bool:
        return bool(self.forgotten) and (atom in self.forgotten or not self.forgotten.isdisjoint(names(atom)))

    def is_late(self, condition: Condition) -> bool:
        """Whether a row alone cannot decide it."""
        return reads_sheet(condition) or (bool(self.forgotten) and any(map(self.is_forgotten, atoms(condition))))

    def may_hold(
        self, condition: Condition, row: Any, axes: Mapping[str, Any] | None = None, doubt: bool = True
    ) -> Any:
        """Where a condition may hold or, without `doubt`, where it surely does. `row` may be a matrix of rows."""
        match condition:
            case Has() | Compare() if self.is_forgotten(condition):
                return doubt
            case Compare() if axes is None and reads_sheet(condition):
                return doubt
            case Has(flag):
                return flag in self.flags and row[self.flags[flag][0]] & self.flags[flag][1] != 0
            case Compare(score, relation, other):
                limit = self.score(other, row, axes) if isinstance(other, str) else max(-1, min(other, FULL))
                return RELATIONS[relation](self.score(score, row, axes), limit)
            case Not(part):
                return np.logical_not(self.may_hold(part, row, axes, not doubt))
        join: Callable[[Any, Any], Any] = np.logical_and if isinstance(condition, AllOf) else np.logical_or
        parts = [self.may_hold(part, row, axes, doubt) for part in condition.parts]
        return reduce(join, parts) if parts else isinstance(condition, AllOf)

    def score(self, name: str, row: Any, axes: Mapping[str, Any] | None) -> Any:
        return axes[name] if axes and name in axes else row[self.scores[name]]

    def apply(self, effect: Effect, row: Any, axes: dict[str, Any] | None = None) -> None:
        """Change one row or a matrix of them in place, and Stamina and Luck too if they are given as `axes`."""
        name, how, amount, beyond = effect
        if how in ("take", "drop"):
            column, bit = self.flags[name]
            row[column] = row[column] | bit if how == "take" else row[column] & ~bit
            return
        amount = min(amount, FULL // 2)
        if name in AXES and beyond and how in ("add", "set"):
            self.apply(Effect(EXTRA[name], "add", amount), row)
        if name in AXES and axes is None:
            return
        now = self.score(name, row, axes)
        start = row[self.scores[f"start_{name}"]] if name in TOTALS else 0
        if how == "restore":
            new = np.maximum(now, start)
        elif how == "subtract":
            new = np.maximum(now - amount, 0)
        else:
            ceiling = np.maximum(now, start) if name in CAPPED and not beyond else self.maxima.get(name, MAX_TOTAL)
            new = np.minimum(now + amount if how == "add" else amount, ceiling)
        if (total := name.removeprefix("start_")) != name and total in TOTALS:
            new = np.maximum(new, 1)
            lowered = amount > 0 if how == "subtract" else amount < now if how == "set" else False
            if total == "skill" or (total in AXES and axes is not None):
                current = self.score(total, row, axes)
                self._put(total, np.where(lowered, np.minimum(current, new), current), row, axes)
        self._put(name, new, row, axes)

    def _put(self, name: str, value: Any, row: Any, axes: dict[str, Any] | None) -> None:
        if axes is not None and name in axes:
            # Nothing brings back a hero who has reached Stamina 0.
            axes[name] = np.where(axes[name] > 0, value, 0) if name == "stamina" else value
        else:
            row[self.scores[name]] = value
