"""The chance to win from every state: backwards through the graph, and round each loop until nothing changes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count
from typing import Literal

import numpy as np

from tablee.book.solve import combining
from tablee.book.solve.budget import Budget, OutOfTime
from tablee.book.solve.climbing import Climb, Rule, climbing_order
from tablee.book.solve.columns import Rows
from tablee.book.solve.explore import CLOSED, Exploration, Places
from tablee.book.solve.extrapolation import NOISE, leap
from tablee.book.solve.fights import Fighting, bouts_at
from tablee.book.solve.keys import alike, batches
from tablee.book.solve.model import EXTRA, Node
from tablee.book.solve.reuse import Checkpoints
from tablee.book.solve.sheets import LOST, WON, Grid, Passage, Pool
from tablee.book.solve.staleness import Staleness
from tablee.book.solve.unwinding import Unwinding
from tablee.games.df28.hero import MAX_TOTAL
from tablee.games.df28.odds.graph import Floats
from tablee.games.df28.odds.order import Component
from tablee.games.df28.odds.sweep import Ints

TOLL = 1 - 2.0**-45
"""Each turn of a loop costs this little, so that going round for nothing is never as good as getting on."""
SETTLED = 1e-13
"""A loop is solved once no chance moves by more than this part of itself."""
_IN_A_HURRY = 0.01
_TIME_LEFT_TO_HURRY = 0.15
_ROWS_AT_ONCE = 256
_FIGHTERS_AT_ONCE = 1500
_CELLS_AFTER_A_FIGHT = 4_000_000
_COST_OF_A_FIGHT = 20
"""Against any other node, for one sheet."""
_TURNS_BETWEEN_FIGHTS = 3
_FIGHTS_IN_A_STRIDE = 2
"""Leaps are judged from strides of several turns, which even out a loop that takes two or three to come round."""
_ROWS_WORTH_A_CLIMB = 8


@dataclass(frozen=True)
class Play:
    reader: Literal["best", "random"] = "best"
    hopeful: bool = True
    """Whether a condition on something forgotten goes the reader's way."""
    restricted: bool = False
    """Whether the model leaves out some of what the reader may do, so that its chances are only lower bounds."""
    turns: int | None = None
    """The most turns of each loop. From `LOST` the result is then too low, and from `WON` too high."""
    roughly: float = 0
    """If not 0, loops stop, a little too low, once no sheet moves by this part of its highest chance."""
    may_hurry: bool = False
    """Whether loops are left roughly settled once time is nearly out, so that there is at least a lower bound."""
    loops_from: int = LOST
    keep: bool = False
    """Whether the values of every node are kept, rather than only those of the starts."""
    passes: int = 1
    """Among how many passes the memory for checkpoints is shared."""


class Values:
    def __init__(
        self,
        explored: Exploration,
        budget: Budget,
        play: Play = Play(),
        shift: int = 0,
        progress: Callable[[float], None] = lambda done: None,
    ) -> None:
        self.explored, self.play, self._budget = explored, play, budget
        self._nodes = explored.model.nodes
        peaks = explored.peaks
        top_stamina = min(MAX_TOTAL, peaks["start_stamina"] + shift + peaks[EXTRA["stamina"]])
        top_luck = min(MAX_TOTAL, peaks["start_luck"] + peaks[EXTRA["luck"]])
        self.grid = Grid(explored.layout, top_stamina, top_luck, shift)
        self.pool = Pool(self.grid, budget)
        self.settled = True
        self._roughly, self._time_to_hurry = play.roughly, play.may_hurry * _TIME_LEFT_TO_HURRY * budget.left
        self.sheet_of: dict[int, Places] = {}
        """By node, the sheet of each row. One more at the end is `CLOSED`, so that a closed link stays closed."""
        self._watched: list[dict[int, Places]] = []
        self._bouts: dict[int, tuple[list[Fighting], Ints]] = {}
        self._known_passages: dict[tuple[int, int], list[Passage]] = {}
        self._worked = 0
        """How many sheets have been worked out, those of fights counting for more."""
        context = self.grid.shape, shift, play.reader, play.hopeful, play.keep
        is_exact = play.turns is None and not play.roughly
        self._checkpoints = Checkpoints(explored, self.pool, context, play.passes if is_exact else None)
        try:
            self._solve(progress)
        except OutOfTime:
            self._checkpoints.keep(self.sheet_of)
            raise

    def chances(self, number: int, rows: Rows, stamina: Ints | int, luck: Ints | int) -> Floats:
        sheets = self.sheet_of[number][self.explored.find(number, rows)]
        chances: Floats = self.pool.sheets[sheets, self.grid.cell(stamina, luck)]
        return chances

    def inputs(self, number: int, rows: Ints | slice = slice(None)) -> Places:
        """For some rows of a node: the sheet after each of its links, and last the row's setting."""
        return self.explored.places[number].inputs(self.sheet_of, rows)

    def bouts(self, number: int, inputs: Places) -> Iterator[tuple[Fighting, Ints, Places, dict[int, Floats]]]:
        """A fight's inputs in batches: the bout, their places in `inputs`, their settings and the sheets after it."""
        battle, place = self._nodes[number].battle, self.explored.places[number]
        assert battle is not None
        if number not in self._bouts:
            self._bouts[number] = bouts_at(battle, place, self.explored.layout, self.grid, self._budget)
        bouts, bout_of = self._bouts[number]
        most = min(_FIGHTERS_AT_ONCE, 1 + _CELLS_AFTER_A_FIGHT // (len(place.links) * self.grid.size))
        for kind, part in batches(bout_of[inputs[-1]], most):
            self._budget.check()
            after = dict(zip(place.links, map(self.pool.get, inputs[:-1, part]), strict=True))
            yield bouts[kind], part, inputs[-1, part], after

    def _solve(self, progress: Callable[[float], None]) -> None:
        places = self.explored.places
        recalled, unsolved = self._checkpoints.plan(every_node=self.play.keep)
        for number, solved in recalled.items():
            self.sheet_of[number] = np.append(solved.into(self.pool), np.int32(CLOSED))
        numbers = [number for component in unsolved for number in component.nodes]
        readers = Counter(chain(self.explored.starts, *map(self.explored.targets, numbers)))
        work = {n: places[n].size * (_COST_OF_A_FIGHT if self._nodes[n].battle else 1) for n in numbers}
        done, total = 0, sum(work.values())
        for component in unsolved:
            self._worked = 0
            self._solve_component(component, readers)
            for target in chain(*map(self.explored.targets, component.nodes)):
                readers[target] -= 1
                if not readers[target] and not self.play.keep:
                    del self.sheet_of[target]
            self._checkpoints.note(component.nodes, self._worked, self.sheet_of, readers)
            done += sum(map(work.__getitem__, component.nodes))
            progress(done / total)

    def _solve_component(self, component: Component, readers: Counter[int]) -> None:
        places = self.explored.places
        for number in component.nodes:
            first = WON if self._nodes[number].kind == "won" else self.play.loops_from if places[number].links else LOST
            self.sheet_of[number] = np.full(places[number].size + 1, first, np.int32)
            self.sheet_of[number][-1] = CLOSED
        linked = [number for number in component.nodes if places[number].links]
        if component.heads:
            inside = Counter(chain(*map(self.explored.targets, linked)))
            wanted = {number for number in linked if self.play.keep or readers[number] > inside[number]}
            circling = self._unwind(Component(linked, component.heads), wanted)
            if circling and not self._climb(circling, component.heads, wanted):
                self._loop(circling, component.heads.intersection(circling))
        elif linked:
            self.sheet_of[linked[0]][:-1] = self._evaluate(linked[0], self.inputs(linked[0]))

    def _unwind(self, loop: Component, wanted: set[int]) -> dict[int, Ints]:
        """Returns the rows that `unwinding` leaves. Only the sheets of the `wanted` nodes need outlast the loop."""
        unwinding = Unwinding(self.explored.places, loop.nodes)
        for number, rows in unwinding.steps():
            sheets = self._evaluate(number, self.inputs(number, rows))
            # Only a route or a hint needs to tell a pointless detour from the straight way.
            self.sheet_of[number][rows] = self._tolled(sheets) if self.play.keep and number in loop.heads else sheets
            if self.pool.crowded:
                for target in set(self.explored.targets(number)).intersection(loop.nodes) - wanted:
                    self.sheet_of[target][:-1][unwinding.spent(target)] = LOST
        return unwinding.circling()

    def _climb(self, circling: dict[int, Ints], heads: frozenset[int], wanted: set[int]) -> bool:
        """Take the short cut of `climbing`, where it applies and pays. Returns whether it has solved the loop."""
        nodes = [self._nodes[number] for number in circling]
        if self.play.turns is not None or not all(node.kind == "chance" or self._takes_best(node) for node in nodes):
            return False
        rows = max(map(len, circling.values()))
        if rows < _ROWS_WORTH_A_CLIMB or not (order := climbing_order(self.explored, list(circling))):
            return False

        def rule_of(number: int, setting: int) -> Rule:
            join = np.add if self._nodes[number].kind == "chance" else np.maximum
            return Rule(self._passages(number, setting), join, TOLL if number in heads else 1)

        unsolved = {number: circling[number] for number in order}
        climb = Climb(self.explored, self.pool, self.sheet_of, unsolved, rule_of)
        # A route or a hint needs every node, to the last digit of what a turn of the loop gives.
        return climb.improve(heads if self.play.keep else heads | wanted, self._budget) and not self.play.keep

    def _tolled(self, sheets: Places) -> Places:
        numbers, ranks = np.unique(sheets, return_inverse=True)
        return self.pool.add(self.pool.get(numbers) * TOLL)[ranks]

    def _loop(self, circling: dict[int, Ints], heads: frozenset[int]) -> None:
        """Only rows whose inputs have changed are worked again, and fights, which cost most, less often."""
        stale = Staleness(self.explored.places, circling)
        others = [number for number in circling if not self._nodes[number].battle]
        for turn in count(1) if self.play.turns is None else range(self.play.turns):
            if self._budget.left < self._time_to_hurry:
                self._roughly, self.settled = _IN_A_HURRY, False
                self._checkpoints.give_up(self.sheet_of)
            if not self._turn(circling, heads, stale):
                break
            if self.play.turns is None:
                for _each in range(_TURNS_BETWEEN_FIGHTS - 1):
                    self._turn(others, heads, stale)
                # Leaping needs a reader who is not being played against.
                if self.play.hopeful and not self._roughly and turn % _FIGHTS_IN_A_STRIDE == 0:
                    self._watch(heads, stale)
        else:
            self.settled = False
        self._watched.clear()

    def _turn(self, numbers: Iterable[int], heads: frozenset[int], stale: Staleness) -> bool:
        """Returns whether any chance has moved."""
        moving = False
        for number in numbers:
            if len(rows := stale.take(number)):
                new, old = self._evaluate(number, self.inputs(number, rows)), self.sheet_of[number][rows]
                if number in heads:
                    new, moved = self._round_the_loop(old, new)
                    moving |= moved
                self.sheet_of[number][rows] = new
                stale.spoil_readers(number, rows[new != old])
        return moving

    def _watch(self, heads: frozenset[int], stale: Staleness) -> None:
        self._watched.append({head: self.sheet_of[head][:-1].copy() for head in heads})
        if len(self._watched) == 3:
            leapt = leap(self.pool, self._watched)
            for head, sheets in leapt.items():
                rows = np.flatnonzero(sheets != self.sheet_of[head][:-1])
                stale.spoil(head, rows)
                stale.spoil_readers(head, rows)
                self.sheet_of[head][:-1] = sheets
            del self._watched[: 3 if leapt else 1]

    def _round_the_loop(self, old: Places, new: Places) -> tuple[Places, bool]:
        """A head's new sheets with their toll, or the old where only rounding differs; and whether any has moved."""
        pairs = np.array([old, new])
        firsts, ranks = alike(pairs)
        before, after = pairs[:, firsts]
        kept, moving = before.copy(), False
        for start in range(0, len(kept), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            tolled = self.pool.get(after[part]) * TOLL
            change = abs(tolled - self.pool.get(before[part]))
            if self._roughly:
                changed = change.max(axis=1) > self._roughly * tolled.max(axis=1)
                moving |= bool(changed.any())
            else:
                changed = (change > NOISE * tolled).any(axis=1)
                moving = moving or bool((change > SETTLED * tolled).any())
            kept[part][changed] = self.pool.add(tolled[changed], may_be_known=False)
        return kept[ranks], moving

    def _evaluate(self, number: int, inputs: Places) -> Places:
        self._budget.check()
        if self.pool.untidy:
            self.pool.keep_only(sheets for turn in (self.sheet_of, *self._watched) for sheets in turn.values())
        node, place = self._nodes[number], self.explored.places[number]
        edges = [node.edges[index] for index in place.links]
        acts = place.acts
        if len(edges) == 1 and not (acts[0] or edges[0].chance or edges[0].secret or node.battle):
            return np.asarray(np.maximum(inputs[0], LOST))
        if node.battle:
            inputs = np.vstack([self.pool.merged(inputs[:-1]), inputs[-1:]])
        firsts, ranks = alike(inputs)
        inputs = inputs.take(firsts, axis=1)
        sheets = np.maximum(inputs[:-1].max(axis=0), LOST)
        todo = sheets != LOST
        if self._takes_best(node):
            # The best of one sheet and of lost ones is that sheet.
            idle = (inputs[:-1] == sheets) & ~np.array(acts)[:, None]
            todo = ~(idle | (inputs[:-1] <= LOST)).all(axis=0)
        places = np.flatnonzero(todo)
        inputs = inputs.take(places, axis=1)
        self._worked += len(places) * (_COST_OF_A_FIGHT if node.battle else 1)
        # Equal sheets mostly arise where a choice makes an item or a point of Power useless.
        may_be_known = node.kind == "choice"
        if node.battle:
            for bout, part, settings, after in self.bouts(number, inputs):
                sheets[places[part]] = self.pool.add(bout.values(settings, after), may_be_known=False)
        else:
            for setting, part in batches(inputs[-1], _ROWS_AT_ONCE):
                self._budget.check()
                combined = self._combined(number, setting, inputs[:-1, part])
                sheets[places[part]] = self.pool.add(combined, may_be_known=may_be_known)
        found: Places = sheets[ranks]
        return found

    def _takes_best(self, node: Node) -> bool:
        if node.kind == "choice":
            return self.play.reader == "best"
        return node.kind == "best" or (node.kind == "branch" and self.play.hopeful)

    def _passages(self, number: int, setting: int) -> list[Passage]:
        """What each link of a node does to a sheet."""
        if (number, setting) not in self._known_passages:
            node, place = self._nodes[number], self.explored.places[number]
            doubt = self.play.hopeful or node.kind == "branch"
            found = [self.grid.passage(node.edges[index], place.settings[setting], doubt) for index in place.links]
            self._known_passages[number, setting] = found
        return self._known_passages[number, setting]

    def _combined(self, number: int, setting: int, after: Places) -> Floats:
        node, links = self._nodes[number], self.explored.places[number].links
        best = self._takes_best(node)
        options = [
            (passage, sheets)
            for index, passage, sheets in zip(links, self._passages(number, setting), after, strict=True)
            if best or not node.edges[index].secret
        ]
        if best or node.kind == "chance":
            return combining.joined(self.pool, options, np.maximum if best else np.add)
        if not options:
            return np.zeros((after.shape[1], self.grid.size))
        return combining.worst(self.pool, options) if node.kind == "branch" else combining.mean(self.pool, options)
