"""A short cut for loops in which every turn costs Stamina, such as "lose 1 Stamina and try again".

There, the chances at one Stamina follow from those below it. Climbing from Stamina 1 finds them all for the work of one
turn, where going round takes a turn for each point. A meal or a potion on the way reads a higher Stamina, so the rows
that it leads to are climbed first. Where gains come round without end, the result may be too low, never too high.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import accumulate, groupby, pairwise, starmap
from typing import NamedTuple

import numpy as np

from tablee.book.solve.budget import Budget
from tablee.book.solve.explore import Exploration, Place, Places
from tablee.book.solve.keys import alike
from tablee.book.solve.model import Edge
from tablee.book.solve.sheets import LOST, Passage, Pool
from tablee.games.df28.odds.graph import Floats
from tablee.games.df28.odds.order import components
from tablee.games.df28.odds.sweep import Ints

_MOST_CLIMBS = 12
_MOST_LEVELS = 30
_MOST_PARTINGS = 16
_SLOTS_AT_ONCE = 12_000
_MOST_SLOTS_AT_ONCE = 40_000


class Rule(NamedTuple):
    """How a node, with one of its settings, is worked out: what each link does, how they join, and a factor."""

    passages: list[Passage]
    join: np.ufunc
    toll: float


def climbing_order(explored: Exploration, numbers: list[int]) -> list[int] | None:
    """Each node after those that it reads at the same Stamina. None if a turn can be made without losing any."""

    def unhurt(number: int) -> list[int]:
        edges = map(explored.model.nodes[number].edges.__getitem__, explored.places[number].links)
        return [edge.target for edge in edges if edge.target in numbers and not _costs_stamina(edge)]

    found = components(unhurt, numbers)
    return None if any(each.heads for each in found) else [each.nodes[0] for each in found]


def _costs_stamina(edge: Edge) -> bool:
    changes = [effect for effect in edge.effects if effect.name == "stamina"]
    return bool(changes) and all(effect.how == "subtract" and effect.amount > 0 for effect in changes)


class Climb:
    """`unsolved` has the rows of each node, in climbing order. Rows that must come out equal share a *slot*."""

    def __init__(
        self,
        explored: Exploration,
        pool: Pool,
        sheet_of: Mapping[int, Places],
        unsolved: Mapping[int, Ints],
        rule_of: Callable[[int, int], Rule],
    ) -> None:
        """`rule_of` takes a node and the number of a setting."""
        self._pool, self._sheet_of, self._unsolved, places = pool, sheet_of, unsolved, explored.places
        # What a link leads to is a slot or, written -1 - number, a solved sheet.
        targets = {target for number in unsolved for target in (number, *explored.targets(number))}
        self._leads_to = {target: -1 - np.maximum(sheet_of[target], LOST) for target in targets}
        inputs = self._slots(places)
        self._rules: list[Rule] = []
        self._reads = np.full((max(map(len, inputs)) - 1, sum(each.shape[1] for each in inputs)), -1 - LOST, np.int32)
        self._kind_of = np.empty(self._reads.shape[1], np.int32)
        self._nodes = list(starmap(slice, pairwise(accumulate((each.shape[1] for each in inputs), initial=0))))
        for number, each, slots in zip(unsolved, inputs, self._nodes, strict=True):
            self._reads[: len(each) - 1, slots], self._kind_of[slots] = each[:-1], len(self._rules) + each[-1]
            self._rules += (rule_of(number, setting) for setting in range(len(places[number].settings)))

    def _slots(self, places: Mapping[int, Place]) -> list[Places]:
        """For each node's slots, what its links lead to, then its setting. Rows start together, and are parted for as
        long as their links tell them apart."""
        leads_to, unsolved = self._leads_to, self._unsolved
        firsts = {number: rows[:1] for number, rows in unsolved.items()}
        for number, rows in unsolved.items():
            leads_to[number][rows] = 0
        parted = set(unsolved)
        for _each in range(_MOST_PARTINGS):
            for number, rows in unsolved.items():
                if number in parted:
                    parted.remove(number)
                    some, leads_to[number][rows] = alike(places[number].inputs(leads_to, rows))
                    if len(some) > len(firsts[number]):
                        parted.update(reader for reader in unsolved if number in places[reader].targets)
                    firsts[number] = rows[some]
        if parted:
            # A counter that changes at each turn parts its values one at a time, so each row has its own slot.
            firsts = dict(unsolved)
            for number, rows in unsolved.items():
                leads_to[number][rows] = np.arange(len(rows))
        start = 0
        for number, rows in unsolved.items():
            leads_to[number][rows] += start
            start += len(firsts[number])
        return [places[number].inputs(leads_to, rows) for number, rows in firsts.items()]

    def improve(self, wanted: Collection[int], budget: Budget) -> bool:
        """Give the rows of the `wanted` nodes their better sheets. Returns whether those are exact."""
        slots_of = {number: self._leads_to[number][rows] for number, rows in self._unsolved.items() if number in wanted}
        is_wanted, sheet_of = np.zeros(len(self._kind_of), bool), np.full(len(self._kind_of), LOST, np.int32)
        for slots in slots_of.values():
            is_wanted[slots] = True
        levels, exact = self._levels(), True
        for slots in self._batches(levels):
            if len(slots) > _MOST_SLOTS_AT_ONCE:
                exact = False
                continue
            values, reads = self._laid_out(slots)
            for runs in self._by_level(slots, levels[slots]):
                exact &= _climb(values, [(run, rule, reads[:, run]) for run, rule in runs], budget)
            kept = is_wanted[slots].nonzero()[0]
            sheet_of[slots[kept]] = self._pool.add(values[:, kept].swapaxes(0, 1).reshape(-1, self._pool.grid.size))
        for number, slots in slots_of.items():
            self._sheet_of[number][self._unsolved[number]] = sheet_of[slots]
        return exact

    def _by_level(self, slots: Ints, levels: Places) -> Iterator[list[tuple[slice, Rule]]]:
        """For each level, the stretches of a batch that share a rule."""
        kinds = self._kind_of[slots]
        for _level, runs in groupby(_runs(kinds + len(self._rules) * levels), lambda run: levels[run.start]):
            yield [(run, self._rules[kinds[run.start]]) for run in runs]

    def _levels(self) -> Places:
        """For each slot, the most gains of Stamina that can follow in the loop. All are 0 if they have no end."""
        gains = np.zeros((len(self._reads), len(self._rules)), bool)
        for kind, rule in enumerate(self._rules):
            gains[: len(rule.passages), kind] = list(map(_gains_stamina, rule.passages))
        # One more at the end stands for every solved sheet, and is below all slots even after a gain.
        levels = np.append(np.zeros(len(self._kind_of), np.int32), np.int32(-1))
        reads, steps = np.maximum(self._reads, -1), gains[:, self._kind_of]
        while levels.max() <= _MOST_LEVELS:
            before = levels.sum()
            for slots in self._nodes:
                levels[slots] = (levels.take(reads[:, slots]) + steps[:, slots]).max(axis=0, initial=0)
            if levels.sum() == before:
                return levels[:-1]
        return np.zeros_like(levels[:-1])

    def _batches(self, levels: Places) -> Iterator[Ints]:
        """Slots that read no slot outside their batch, sorted by level and kind."""
        group = _connected(self._reads)
        batch = (np.cumsum(np.bincount(group)) // _SLOTS_AT_ONCE)[group]
        order = np.lexsort((self._kind_of, levels, batch))
        return (order[run] for run in _runs(batch[order]))

    def _laid_out(self, slots: Ints) -> tuple[Floats, Ints]:
        """Values with the axes (Stamina, place, Luck), the slots before the solved sheets; and each link's place."""
        reads, (staminas, lucks) = self._reads[:, slots], self._pool.grid.shape
        place_of = np.empty(len(self._kind_of), np.intp)
        place_of[slots] = np.arange(len(slots))
        places, is_solved = place_of.take(reads, mode="clip"), reads < 0
        solved, ranks = np.unique(-1 - reads[is_solved], return_inverse=True)
        places[is_solved] = len(slots) + ranks
        values = np.zeros((staminas, len(slots) + len(solved), lucks))
        values[:, len(slots) :] = self._pool.get(solved).reshape(-1, staminas, lucks).swapaxes(0, 1)
        return values, places


def _runs(numbers: Places | Ints) -> Iterator[slice]:
    """The stretches in which the number stays the same."""
    return starmap(slice, pairwise([0, *(np.flatnonzero(np.diff(numbers)) + 1).tolist(), len(numbers)]))


def _gains_stamina(passage: Passage) -> bool:
    return passage.staminas is not None and bool((passage.staminas > np.arange(len(passage.staminas))).any())


def _connected(reads: Places) -> Ints:
    """For each slot, the lowest of those to which links join it, in either direction."""
    readers, read = np.nonzero(reads >= 0)[1], reads[reads >= 0]
    lowest = np.arange(reads.shape[1])
    while (lowest[readers] != lowest[read]).any():
        np.minimum.at(lowest, readers, lowest[read])
        np.minimum.at(lowest, read, lowest[readers])
        lowest = lowest[lowest]
    return lowest


def _climb(values: Floats, runs: list[tuple[slice, Rule, Ints]], budget: Budget) -> bool:
    """Again, for as long as that changes something that was read from a higher Stamina, before it was worked out.
    Returns whether it came to an end."""
    read_early = np.zeros(values.shape[1], bool)
    for _run, rule, reads in runs:
        for link, passage in enumerate(rule.passages):
            if _gains_stamina(passage):
                read_early[reads[link]] = True
    read_early[: runs[0][0].start] = read_early[runs[-1][0].stop :] = False
    before = values[:, read_early]
    for _each in range(_MOST_CLIMBS):
        budget.check()
        for stamina in range(1, len(values)):
            for run, rule, reads in runs:
                _work_out(values, stamina, run, rule, reads)
        if np.array_equal(after := values[:, read_early], before):
            return True
        before = after
    return False


def _work_out(values: Floats, stamina: int, run: slice, rule: Rule, reads: Ints) -> None:
    out, lucks = values[stamina, run], values.shape[2]
    for link, (staminas, after_luck, weight) in enumerate(rule.passages):
        worth = values[stamina if staminas is None else staminas[stamina]].take(reads[link], axis=0, mode="clip")
        if after_luck is not None:
            worth = worth.take(after_luck, axis=1, mode="clip")
        if weight is not None:
            worth *= weight.reshape(-1, lucks)[stamina] if isinstance(weight, np.ndarray) else weight
        if link:
            rule.join(out, worth, out=out)
        else:
            out[:] = worth
    if rule.toll != 1:
        out *= rule.toll
