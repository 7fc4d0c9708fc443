"""A book's fight as work on sheets: from the worth of each way out to the worth of going in, and the reverse.

Sheets come and go as arrays with the axes (row, cell), under the number of their edge.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from math import ceil

import numpy as np

from tablee.book.program import Arranged
from tablee.book.solve.budget import Budget, TooLarge
from tablee.book.solve.columns import Layout
from tablee.book.solve.explore import Place, Places
from tablee.book.solve.model import Battle
from tablee.book.solve.outcomes import counted_rounds, is_lasting, outcome_of
from tablee.book.solve.sheets import Grid
from tablee.games.df28.fight import Encounter
from tablee.games.df28.odds.graph import Exit, FightGraph, FightTooLarge, Floats, is_to_the_death
from tablee.games.df28.odds.planes import Bench, Planes
from tablee.games.df28.odds.sweep import Ints, Sweep, pour

_CELLS_AT_ONCE = 4_000_000
_CELLS_ON_A_BENCH = 2_000_000
_LESS_ROUNDING = 1 - 1e-14
_FEW_NODES, _MANY_NODES, _MANY_COLUMNS = 100, 8000, 24
"""Planes are quicker than a sweep for few nodes or for many columns. For very many nodes they need too many calls."""

Spread = Iterator[tuple[int | None, slice, Floats]]
"""An edge, or None for death; some of the rows; and the chance of each of their cells."""


class _Prepared:
    """A fight's graph. `openings` has one edge or, if a foe copies the hero, one for each life up to `mirrored`."""

    def __init__(
        self, encounter: Encounter, skills: tuple[int, ...], power: int, rounds: int, mirrored: int, takes_kills: bool
    ) -> None:
        self.graph = FightGraph(encounter, skills, power, rounds, takes_kills=takes_kills)
        self.openings = [self.graph.opening(life) for life in range(mirrored + 1)]
        self.graph.finish()
        nodes = self.graph.nodes
        self.has_decisions = any(node.kind == "luck" or (node.kind == "best" and node.edges[1:]) for node in nodes)
        self.suits_planes = len(nodes) < _MANY_NODES and not any(node.harmless for node in nodes)
        self.sweep = lru_cache(maxsize=2)(self._sweep)

    @cached_property
    def planes(self) -> Planes:
        return Planes(self.graph, self.openings)

    def _sweep(self, top_life: int, top_luck: int) -> tuple[Sweep, Ints]:
        """Also the slot where the fight opens for each life."""
        try:
            sweep = Sweep(self.graph, top_life, top_luck)
        except FightTooLarge as error:
            raise TooLarge from error
        if len(self.openings) == 1:
            return sweep, sweep.slots(self.openings[0])
        return sweep, np.array([sweep.slots(edge)[life] for life, edge in enumerate(self.openings)])


_prepared = lru_cache(maxsize=256)(_Prepared)


def _prepare(
    arranged: Arranged, skills: Sequence[int], spent: int, top_life: int, takes_kills: bool = False
) -> _Prepared:
    foes = tuple(replace(foe, name="") for foe in arranged.encounter.foes)
    mirrored = top_life * any(foe.copies_hero for foe in foes)
    try:
        return _prepared(
            replace(arranged.encounter, foes=foes),
            tuple(skills),
            spent,
            counted_rounds(arranged),
            mirrored,
            takes_kills,
        )
    except FightTooLarge as error:
        raise TooLarge from error


def _edges_by_exit(battle: Battle, arranged: Arranged, graph: FightGraph, top_life: int) -> dict[Exit, list[int]]:
    """The edge that each way out takes or, after a lasting dream fight, one for each life left. Death has none."""
    lives = range(top_life + 1) if is_lasting(battle.combat) else [0]
    outcomes = {way: [outcome_of(battle, arranged, way, life) for life in lives] for way in graph.exits}
    return {way: [battle.outcomes[each] for each in found if each] for way, found in outcomes.items() if all(found)}


class Lottery:
    """A dream fight with nothing to decide: each edge has a chance that depends only on the Skill and the Power."""

    def __init__(self, battle: Battle, arranged: Arranged, fight: _Prepared, skills: Ints, powers: Ints) -> None:
        """`skills` and `powers` are those of each of the node's settings."""
        graph, top = fight.graph, max(int(powers.max()), 1)
        by_exit = _edges_by_exit(battle, arranged, graph, top)
        edges = sorted({edge for each in by_exit.values() for edge in each})
        # One column for each Skill and edge, in which only that edge is worth anything.
        worth = {way: np.equal.outer(each, edges * len(graph.skills))[None] * 1.0 for way, each in by_exit.items()}
        sweep, openings = fight.sweep(top, 0)
        values = sweep.solve(np.arange(len(graph.skills)).repeat(len(edges)), worth, 0)[0, openings]
        shares = values.reshape(top + 1, len(graph.skills), -1)[powers, np.searchsorted(graph.skills, skills)]
        self._shares = dict(zip(edges, shares.T, strict=True))

    def values(self, settings: Places, after: Mapping[int, Floats]) -> Floats:
        total = np.zeros_like(next(iter(after.values())))
        for edge in self._shares.keys() & after.keys():
            total += after[edge] * self._shares[edge][settings, None]
        return total

    def spread(self, settings: Places, after: Mapping[int, Floats], mass: Floats) -> Spread:
        return ((edge, slice(None), mass * shares[settings, None]) for edge, shares in self._shares.items())


class Bout:
    """A fight for one Skill, with its conditions read. In a dream, where `power` is the hero's life, Stamina plays no
    part, so each Stamina is a column of its own. Here, arrays have the axes (life, Luck, column)."""

    def __init__(
        self, battle: Battle, arranged: Arranged, fight: _Prepared, skill: int, power: int, grid: Grid, budget: Budget
    ) -> None:
        self._fight, self._grid, self._power, self._budget = fight, grid, power, budget
        self._skill = fight.graph.skills.index(skill)
        self._waking = arranged.encounter.kind == "waking"
        self._top_life = grid.top_stamina if self._waking else max(power, 1)
        self._columns_in_a_row = 1 if self._waking else grid.top_stamina + 1
        self._edges = _edges_by_exit(battle, arranged, fight.graph, self._top_life)

    def values(self, settings: Places, after: Mapping[int, Floats]) -> Floats:
        fight, sheets = self._fight, np.empty((len(settings), self._grid.size))
        is_wide = len(settings) * self._columns_in_a_row >= _MANY_COLUMNS
        if fight.suits_planes and (is_wide or len(fight.graph.nodes) < _FEW_NODES):
            self._work_on_a_bench(after, sheets)
        else:
            sweep, entry = self._sweep()
            for part in self._parts(len(sheets), sweep.size):
                sheets[part] = self._as_sheets(self._swept(after, part)[:, entry].swapaxes(0, 1))
        return sheets

    def _work_on_a_bench(self, after: Mapping[int, Floats], sheets: Floats) -> None:
        planes, bench = self._fight.planes, None
        for part in self._parts(len(sheets), planes.count(self._top_life), _CELLS_ON_A_BENCH):
            shape = self._top_life + 1, self._grid.top_luck + 1, len(sheets[part]) * self._columns_in_a_row
            # No part is wider than the first.
            bench = bench or Bench(planes, self._skill, shape)
            if self._waking:
                bench.solve(self._worth(after, part), out=self._as_columns(sheets[part]))
            else:
                bench.solve(self._worth(after, part), out=(opened := np.empty(shape)))
                sheets[part] = self._as_sheets(opened[[self._power]])

    def spread(self, settings: Places, after: Mapping[int, Floats], mass: Floats) -> Spread:
        """Where the best play takes the chance `mass` of each cell."""
        sweep, entry = self._sweep()
        for part in self._parts(len(mass), sweep.size):
            values = self._swept(after, part)
            start = np.zeros_like(values)
            pour(start, entry, self._as_columns(mass[part]).swapaxes(0, 1))
            for way, by_luck in sweep.spread(np.full(values.shape[2], self._skill), values, start).items():
                edges, left = self._edges.get(way), by_luck.swapaxes(0, 1)
                if edges is None or self._waking:
                    yield edges[0] if edges else None, part, self._as_sheets(left)
                elif len(edges) == 1:
                    yield edges[0], part, self._as_sheets(left.sum(axis=0, keepdims=True))
                else:
                    yield from ((edge, part, self._as_sheets(left[[life]])) for life, edge in enumerate(edges))

    def _parts(self, rows: int, slots: int, cells: int = _CELLS_AT_ONCE) -> Iterator[slice]:
        most = max(1, cells // (slots * (self._grid.top_luck + 1) * self._columns_in_a_row))
        most = ceil(rows / ceil(rows / most))
        for start in range(0, rows, most):
            self._budget.check()
            yield slice(start, start + most)

    def _sweep(self) -> tuple[Sweep, Ints]:
        sweep, openings = self._fight.sweep(self._top_life, self._grid.top_luck)
        return sweep, openings if self._waking else openings[[self._power]]

    def _swept(self, after: Mapping[int, Floats], part: slice) -> Floats:
        worth = {way: each.swapaxes(0, 1) for way, each in self._worth(after, part).items()}
        columns = len(next(iter(after.values()))[part]) * self._columns_in_a_row
        return self._sweep()[0].solve(np.full(columns, self._skill), worth, self._grid.top_luck)

    def _worth(self, after: Mapping[int, Floats], part: slice) -> dict[Exit, Floats]:
        nothing = np.zeros(next(iter(after.values()))[part].shape)
        worth = {}
        for way, edges in self._edges.items():
            lives = [self._as_columns(after[edge][part] if edge in after else nothing) for edge in edges]
            worth[way] = lives[0] if len(lives) == 1 else np.concatenate(lives)
        return worth

    def _as_columns(self, sheets: Floats) -> Floats:
        columns = sheets.T.reshape(*self._grid.shape, -1)
        return columns if self._waking else columns.swapaxes(0, 1).reshape(1, self._grid.shape[1], -1)

    def _as_sheets(self, columns: Floats) -> Floats:
        if not self._waking:
            columns = columns.reshape(self._grid.shape[1], self._grid.shape[0], -1).swapaxes(0, 1)
        return columns.reshape(self._grid.size, -1).T


class ShortBout:
    """A fight to the death, which is quicker to work out if a win is never worth less with more Stamina, Luck or Power.

    `bout` makes it with `takes_kills` or without. `wins` are its edges, by the Power spent.
    """

    def __init__(self, bout: Callable[[bool], Bout], wins: list[int], grid: Grid) -> None:
        self._bout, self._wins, self._grid = cache(bout), wins, grid

    def values(self, settings: Places, after: Mapping[int, Floats]) -> Floats:
        return self._bout(self._more_is_better(after)).values(settings, after)

    def spread(self, settings: Places, after: Mapping[int, Floats], mass: Floats) -> Spread:
        return self._bout(self._more_is_better(after)).spread(settings, after, mass)

    def _more_is_better(self, after: Mapping[int, Floats]) -> bool:
        for edge, cheaper in zip(self._wins, (None, *self._wins), strict=False):
            if edge not in after:
                continue
            sheets, lucks = after[edge], self._grid.shape[1]
            lowered = sheets * _LESS_ROUNDING
            if cheaper is not None and (lowered > after.get(cheaper, 0.0)).any():
                return False
            with_more_luck = (lowered[:, :-1] > sheets[:, 1:]).any(axis=0) & (self._grid.luck[1:] > 0)
            if with_more_luck.any() or (lowered[:, :-lucks] > sheets[:, lucks:]).any():
                return False
        return True


Fighting = Bout | ShortBout | Lottery


def bouts_at(battle: Battle, place: Place, layout: Layout, grid: Grid, budget: Budget) -> tuple[list[Fighting], Ints]:
    """The ways in which a node's fight is fought, and which of them each of its settings has."""
    skills, powers = np.array(place.settings)[:, [layout.scores["skill"], layout.scores["power"]]].T
    distinct_skills, waking = sorted(set(skills.tolist())), battle.combat.frame.kind == "waking"
    spent = max(outcome.power for outcome, index in battle.outcomes.items() if index in place.links)

    @cache
    def arrange(*truths: bool) -> Arranged:
        return battle.combat.arranged(
            {**battle.settled, **dict(zip(battle.unsettled, truths, strict=True))}.__getitem__
        )

    @cache
    def lottery(*truths: bool) -> Lottery | None:
        if waking or (arranged := arrange(*truths)).encounter.allows_luck:
            return None
        fight = _prepare(arranged, distinct_skills, 0, max(int(powers.max()), 1))
        return None if fight.has_decisions else Lottery(battle, arranged, fight, skills, powers)

    def make(arranged: Arranged, skill: int, power: int, takes_kills: bool) -> Bout:
        budget.check()
        top_life = grid.top_stamina if waking else max(power, 1)
        fight = _prepare(arranged, distinct_skills, spent * waking, top_life, takes_kills)
        return Bout(battle, arranged, fight, skill, power, grid, budget)

    @cache
    def bout(arranged: Arranged, skill: int, power: int) -> Bout | ShortBout:
        if counted_rounds(arranged) or not is_to_the_death(arranged.encounter):
            return make(arranged, skill, power, False)
        wins = (outcome_of(battle, arranged, Exit("won", spent=each), 0) for each in range(spent + 1))
        return ShortBout(partial(make, arranged, skill, power), [battle.outcomes[each] for each in wins if each], grid)

    numbers: dict[Fighting, int] = {}
    bout_of = []
    for setting, skill, power in zip(place.settings, skills.tolist(), powers.tolist(), strict=True):
        truths = [bool(layout.may_hold(condition, setting)) for condition in battle.unsettled]
        found = lottery(*truths) or bout(arrange(*truths), skill, 0 if waking else power)
        bout_of.append(numbers.setdefault(found, len(numbers)))
    return list(numbers), np.array(bout_of)
