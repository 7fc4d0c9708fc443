"""A book's fight as work on sheets: from the worth of each way out to the worth of going in, and the reverse."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from tablee.book.program import Arranged, WonWithin
from tablee.book.solve.budget import TooLarge
from tablee.book.solve.lowering import is_lasting
from tablee.book.solve.model import Battle, Outcome
from tablee.book.solve.sheets import Grid
from tablee.games.df28.fight import Encounter, Stop
from tablee.games.df28.odds.graph import LOST, Exit, FightGraph, FightTooLarge, Floats
from tablee.games.df28.odds.sweep import Ints, Sweep, pour

_CELLS_AT_ONCE = 2_000_000
_COLUMNS_AT_ONCE = 192
_USUAL_LUCK = 15
"""A sweep serves any lower Luck too, so heroes can share it."""


def counted_rounds(arranged: Arranged) -> int:
    return max((clause.term.rounds + 1 for clause in arranged.exits if isinstance(clause.term, WonWithin)), default=0)


def outcome_of(battle: Battle, arranged: Arranged, way: Exit, life: int) -> Outcome | None:
    """The edge that a way out takes, with this life left. None is death."""
    if way == LOST and arranged.encounter.kind == "waking":
        return None
    stop, spell = (way.by, None) if isinstance(way.by, Stop) else (None, way.by)
    target = arranged.after(way.ending, way.rounds, stop, spell)
    return Outcome(target, way.ending == "won", life if is_lasting(battle.combat) else way.spent)


@lru_cache(maxsize=256)
def prepared(
    encounter: Encounter, skills: tuple[int, ...], power: int, rounds: int, life: int, luck: int
) -> tuple[Sweep, Ints]:
    """The sweep, and the slot where the fight opens for each life."""
    graph = FightGraph(encounter, skills, power, rounds)
    mirrored = any(foe.copies_hero for foe in encounter.foes)
    lives = range(life + 1) if mirrored and encounter.kind == "waking" else [life]
    openings = [graph.opening(each) for each in lives]
    sweep = Sweep(graph, max(life, 1), luck)
    if len(openings) == 1:
        return sweep, sweep.slots(openings[0])
    return sweep, np.array([sweep.slots(edge)[each] for each, edge in enumerate(openings)])


class Bout:
    """A fight whose conditions are read. `power` is the most that spells can cost or, in a dream, the hero's life.

    Sheets come and go as arrays with the axes (row, cell), under the number of their edge. In a dream, Stamina plays
    no part, so each Stamina is a column of its own.
    """

    def __init__(self, battle: Battle, arranged: Arranged, skills: Sequence[int], power: int, grid: Grid) -> None:
        self._grid, self._power, self._skills = grid, power, np.array(skills)
        self._waking = arranged.encounter.kind == "waking"
        nameless = replace(arranged.encounter, foes=tuple(replace(foe, name="") for foe in arranged.encounter.foes))
        life = grid.top_stamina if self._waking else power
        try:
            self._sweep, self._openings = prepared(
                nameless, tuple(skills), power, counted_rounds(arranged), life, max(grid.top_luck, _USUAL_LUCK)
            )
        except FightTooLarge as error:
            raise TooLarge from error
        lives = range(max(power, 1) + 1) if is_lasting(battle.combat) else [0]
        self._edges: dict[Exit, list[int]] = {}
        for way in self._sweep.graph.exits:
            if all(outcomes := [outcome_of(battle, arranged, way, each) for each in lives]):
                self._edges[way] = [battle.outcomes[outcome] for outcome in outcomes if outcome]
        columns = max(1, min(_COLUMNS_AT_ONCE, _CELLS_AT_ONCE // (self._sweep.size * grid.shape[0])))
        self.rows_at_once = columns if self._waking else max(1, columns // grid.shape[1])
        self._shares = None if self._waking or self._sweep.has_decisions else self._fixed_shares()
        if self._shares is not None:
            self.rows_at_once = _COLUMNS_AT_ONCE

    def values(self, skills: Ints, after: Mapping[int, Floats]) -> Floats:
        places = self._skills.searchsorted(skills)
        if self._shares is not None:
            parts = (after[edge] * shares[places, None] for edge, shares in self._shares.items() if edge in after)
            return sum(parts, np.zeros((len(skills), self._grid.size)))
        return self._as_sheets(self._solve(places, after).take(self._entry, axis=1))

    def spread(self, skills: Ints, after: Mapping[int, Floats], mass: Floats) -> Iterator[tuple[int | None, Floats]]:
        """Where the best play takes the chance `mass` of each cell. The edge None is death."""
        places = self._skills.searchsorted(skills)
        if self._shares is not None:
            yield from ((edge, mass * shares[places, None]) for edge, shares in self._shares.items())
            return
        values = self._solve(places, after)
        start = np.zeros_like(values)
        pour(start, self._entry, self._as_columns(mass))
        for way, left in self._sweep.spread(self._per_column(places), values, start).items():
            edges = self._edges.get(way)
            if edges is None or self._waking:
                yield edges[0] if edges else None, self._as_sheets(left)
            elif len(edges) == 1:
                yield edges[0], self._as_sheets(left.sum(axis=1, keepdims=True))
            else:
                yield from ((edge, self._as_sheets(left[:, [life]])) for life, edge in enumerate(edges))

    @property
    def _entry(self) -> Ints:
        return self._openings if self._waking else self._openings[[self._power]]

    def _solve(self, places: Ints, after: Mapping[int, Floats]) -> Floats:
        nothing = np.zeros((len(places), self._grid.size))
        worth = {}
        for way, edges in self._edges.items():
            parts = [self._as_columns(after.get(edge, nothing)) for edge in edges]
            worth[way] = parts[0] if len(parts) == 1 else np.concatenate(parts, axis=1)
        return self._sweep.solve(self._per_column(places), worth, self._grid.top_luck)

    def _fixed_shares(self) -> dict[int, Floats]:
        """With nothing to decide, each edge has a chance that depends only on the Skill."""
        places = np.arange(len(self._skills))
        start = np.zeros((1, self._sweep.size, len(places)))
        start[0, self._entry] = 1
        shares: dict[int, Floats] = {}
        for way, left in self._sweep.spread(places, start, start).items():
            edges = self._edges[way]
            for life, chances in enumerate(left[0]):
                if chances.any():
                    edge = edges[min(life, len(edges) - 1)]
                    shares[edge] = shares.get(edge, 0) + chances
        return shares

    def _per_column(self, places: Ints) -> Ints:
        return places if self._waking else np.tile(places, self._grid.shape[1])

    def _as_columns(self, sheets: Floats) -> Floats:
        """From (row, cell) to (Luck, life, column)."""
        columns = sheets.T.reshape(*self._grid.shape, -1)
        return columns if self._waking else columns.reshape(self._grid.shape[0], 1, -1)

    def _as_sheets(self, columns: Floats) -> Floats:
        return np.ascontiguousarray(columns.reshape(self._grid.size, -1).T)
