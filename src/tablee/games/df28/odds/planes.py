"""The best play of a fight for many stakes at once, several times quicker than `sweep` when they are many.

A plane holds one node's values, with the axes (life, Luck, column). A wound or a test of Luck only shifts where a plane
is read, so nothing is gathered. Nodes that lead back to themselves, with less life, are worked one life at a time.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, islice, repeat
from typing import Any

import numpy as np

from tablee.games.df28.odds.graph import LOST, Edge, Exit, FightGraph, Floats, Node
from tablee.games.df28.odds.order import components
from tablee.games.df28.odds.sweep import lucky_chances

_Step = tuple[np.ufunc, Any, Any, Any]
"""An operation, its two operands and where its result goes."""


class Planes:
    """Not for a graph in which Luck can cancel a wound. `openings` has one edge, or one for each life from 0."""

    def __init__(self, graph: FightGraph, openings: Sequence[Edge]) -> None:
        graph.finish()
        self._graph = graph
        self._openings = [self._past_aliases(edge) for edge in openings]
        self._edges = [[self._past_aliases(edge) for edge in node.edges] for node in graph.nodes]
        self._weights = [list(node.weights) for node in graph.nodes]
        self._fold_lone_chances()
        self._deepest_wound = max((edge.hurt for edges in self._edges for edge in edges), default=0)
        self._groups = list(self._in_order())
        self._plane_of = self._shared_planes()
        self.count = max(self._plane_of.values()) + 2
        """How many planes are held at once. The last is for working."""

    def solve(self, skill: int, worth: Mapping[Exit, Floats], shape: tuple[int, int, int]) -> Floats:
        """The value of the opening, with this `shape` (life, Luck, column), to which each `worth` broadcasts. `skill`
        is a place in the graph's Skills. An exit that is missing is worth nothing."""
        store = _Store(self.count, shape, self._deepest_wound, worth.get(LOST))
        for way, number in self._graph.exits.items():
            store.plane(self._plane_of[number])[1:] = np.broadcast_to(worth.get(way, 0.0), shape)[1:]
        for numbers, life_by_life in self._groups:
            steps = [step for number in numbers for step in self._steps(number, skill, store, life_by_life)]
            for operation, first, second, out in _life_by_life(steps, shape[0] - 1) if life_by_life else steps:
                operation(first, second, out=out)
        opened = [store.plane(self._plane_of[edge.node]) for edge in self._openings]
        return opened[0] if len(opened) == 1 else np.array([plane[life] for life, plane in enumerate(opened)])

    def _steps(self, number: int, skill: int, store: "_Store", life_by_life: bool) -> Iterator[_Step]:
        node, edges = self._graph.nodes[number], self._edges[number]

        starts = [store.start(self._plane_of[edge.node], edge.hurt) for edge in edges]
        out = store.lives(store.start(self._plane_of[number]))
        spare = store.spare[:1] if life_by_life else store.spare
        if node.kind == "luck":
            yield store.tested(starts[1], starts[2], out)
            yield np.maximum, out, store.lives(starts[0]), out
        elif node.kind == "chance":
            terms = sorted(zip(starts, (weight[skill] for weight in self._weights[number]), strict=True))
            yield store.weighed(terms[:2], out)
            for place in range(2, len(terms), 2):
                yield store.weighed(terms[place : place + 2], spare)
                yield np.add, out, spare, out
        elif node.kind == "best":
            yield np.maximum, store.lives(starts[0]), store.lives(starts[1]), out
            yield from ((np.maximum, out, store.lives(start), out) for start in starts[2:])
        else:
            taken = np.searchsorted(node.limits, np.arange(1, len(out) + 1))
            yield np.add, [store.lives(starts[place])[row] for row, place in enumerate(taken)], np.zeros(1), out

    def _past_aliases(self, edge: Edge) -> Edge:
        while _is_alias(node := self._graph.nodes[edge.node]):
            edge = Edge(node.edges[0].node, edge.hurt + node.edges[0].hurt)
        return edge

    def _fold_lone_chances(self) -> None:
        """A throw with one outcome left only scales it, which the throw before can do at no cost."""
        for edges, weights in zip(self._edges, self._weights, strict=True):
            for place in range(len(weights)):
                if len(self._weights[(edge := edges[place]).node]) == 1:
                    (onward,), (weight,) = self._edges[edge.node], self._weights[edge.node]
                    edges[place], weights[place] = Edge(onward.node, edge.hurt + onward.hurt), weights[place] * weight

    def _in_order(self) -> Iterator[tuple[list[int], bool]]:
        """Groups of nodes, each after those that it reads, and whether it is worked one life at a time."""
        edges, starts = self._edges, [edge.node for edge in self._openings]
        for numbers, heads in components(lambda number: [edge.node for edge in edges[number]], starts):
            kind = self._graph.nodes[numbers[0]].kind
            if heads:
                unhurt = {
                    n: [edge.node for edge in edges[n] if not edge.hurt and edge.node in numbers] for n in numbers
                }
                yield [each.nodes[0] for each in components(unhurt.__getitem__, numbers)], True
            elif kind != "exit":
                yield numbers, kind == "gate"

    def _shared_planes(self) -> dict[int, int]:
        """A plane serves again once its last reader is done, which keeps the work in the processor's cache."""
        plane_of = {number: plane for plane, number in enumerate(self._graph.exits.values())}
        read = [{edge.node for number in numbers for edge in self._edges[number]} for numbers, _by_life in self._groups]
        last_reader = {number: place for place, numbers in enumerate(read) for number in numbers}
        last_reader |= {edge.node: len(read) for edge in self._openings}
        kinds = [node.kind == "luck" for node in self._graph.nodes]
        free: dict[bool, list[int]] = {False: [], True: []}
        # The planes of tests are kept apart from those that weigh them, or numpy would fear an overlap and copy.
        unused = {False: count(len(plane_of)), True: count(-1, -1)}
        for place, (numbers, _by_life) in enumerate(self._groups):
            for number in numbers:
                plane_of[number] = free[kinds[number]].pop() if free[kinds[number]] else next(unused[kinds[number]])
            for number in read[place]:
                if last_reader[number] == place:
                    free[kinds[number]].append(plane_of[number])
        lowest = min(plane_of.values())
        return {number: plane - lowest for number, plane in plane_of.items()}


class _Store:
    """The planes, end to end. Each begins with a margin of lives at or below 0, which are worth the defeat."""

    def __init__(self, planes: int, shape: tuple[int, int, int], deepest_wound: int, lost: Floats | None) -> None:
        lives, self._lucks, self._columns = shape
        self._top, self._width = lives - 1, self._lucks * self._columns
        self._margin = min(deepest_wound, self._top) + 1
        self._planes = np.empty((planes, self._margin + self._top, self._lucks, self._columns))
        self._planes[:, : self._margin] = 0 if lost is None else lost[0]
        self.spare = self.lives(self.start(planes - 1))
        lucky = lucky_chances()[: self._lucks]
        # At Luck 0 there is no test, so both of its outcomes weigh nothing.
        odds = np.array([lucky, (1 - lucky) * (np.arange(self._lucks) > 0)]).T.reshape(1, -1, 1, 2)
        self._odds = {True: odds.copy(), False: odds[..., ::-1].copy()}

    def plane(self, number: int) -> Floats:
        """From life 0."""
        return self._planes[number, self._margin - 1 :]

    def start(self, number: int, hurt: int = 0) -> int:
        """Where a plane's values begin for one who comes to it with life 1, less `hurt`."""
        return (number * (self._margin + self._top) + self._margin - min(hurt, self._top)) * self._width

    def lives(self, start: int) -> Floats:
        """One flat row for each life from 1."""
        return self._view(start, (self._top, self._width), (self._width, 1))

    def weighed(self, terms: list[tuple[int, float]], out: Floats) -> _Step:
        """The sum of one or two planes, each given by its start and its weight. One product does it in one pass."""
        (first, weight), (second, other_weight) = terms[0], terms[-1]
        if first == second:
            return np.multiply, self.lives(first), np.array([sum(weight for _start, weight in terms)]), out
        pair = self._view(first, (self._top, 2, self._width), (self._width, second - first, 1))
        return np.matmul, np.array([[[weight, other_weight]]]), pair, out[:, None]

    def tested(self, if_lucky: int, if_unlucky: int, out: Floats) -> _Step:
        """The worth of a test of Luck: both outcomes are read with one point less."""
        first, gap = min(if_lucky, if_unlucky) - self._columns, abs(if_lucky - if_unlucky)
        shape, strides = (self._top, self._lucks, 2, self._columns), (self._width, self._columns, gap, 1)
        by_luck = out.reshape(-1, self._lucks, 1, self._columns)
        if not gap:
            return np.multiply, self._view(first, shape, strides)[:, :, :1], self._odds[True].sum(3)[..., None], by_luck
        return np.matmul, self._odds[if_lucky < if_unlucky], self._view(first, shape, strides), by_luck

    def _view(self, start: int, shape: tuple[int, ...], strides: tuple[int, ...]) -> Floats:
        return np.ndarray(shape, np.float64, self._planes, 8 * start, [8 * stride for stride in strides])


def _life_by_life(steps: Iterable[_Step], lives: int) -> Iterator[_Step]:
    """All the steps for life 1, then all for life 2, and so on. An operand with a single row serves for each."""

    def rows(operand: Any) -> Iterable[Any]:
        return repeat(operand[0]) if len(operand) == 1 else operand

    each_life = [zip(repeat(operation), *map(rows, operands)) for operation, *operands in steps]
    return chain.from_iterable(islice(zip(*each_life, strict=False), lives))


def _is_alias(node: Node) -> bool:
    return node.kind in ("best", "gate") and len(node.edges) == 1
