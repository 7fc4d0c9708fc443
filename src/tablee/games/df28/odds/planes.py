"""The best play of a fight for many stakes at once, several times quicker than `sweep` when they are many.

A plane holds the values of one node at one life, with the axes (Luck, column). The whole graph is worked for life 1,
then for life 2, and so on. Only the last few lives are kept, and only where a wound leads, so the work stays in the
processor's cache. A test of Luck only shifts where a plane is read, so nothing is gathered.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from tablee.games.df28.odds.graph import LOST, Edge, Exit, FightGraph, Floats, Node
from tablee.games.df28.odds.order import components
from tablee.games.df28.odds.sweep import lucky_chances

_Step = tuple[Callable[..., Any], Any, Any, Floats]
"""An operation, its two operands and where its result goes."""


class Planes:
    """Not for a graph in which Luck can cancel a wound. `openings` has one edge, or one for each life from 0."""

    def __init__(self, graph: FightGraph, openings: Sequence[Edge]) -> None:
        graph.finish()
        self.graph = graph
        self.openings = [self._past_aliases(edge) for edge in openings]
        self.edges = [[self._past_aliases(edge) for edge in node.edges] for node in graph.nodes]
        self.weights = [list(node.weights) for node in graph.nodes]
        self._fold_lone_chances()
        self.order = self._in_order()
        """The nodes to work out, each after those that it reads at the same life."""
        wounds = [edge for number in self.order for edge in self.edges[number] if edge.hurt]
        self.lives_kept = 1 + max((edge.hurt for edge in wounds), default=0)
        self.remembered = {node: place for place, node in enumerate({edge.node: None for edge in wounds})}
        """The nodes that are read at a higher life. Each has a plane for each life kept."""
        self.passing = self._shared_planes()
        """The plane of each other node."""

    def count(self, top_life: int) -> int:
        """How many planes are held at once."""
        return len(self.remembered) * min(self.lives_kept, top_life + 1) + len(set(self.passing.values()))

    def _past_aliases(self, edge: Edge) -> Edge:
        while _is_alias(node := self.graph.nodes[edge.node]):
            edge = Edge(node.edges[0].node, edge.hurt + node.edges[0].hurt)
        return edge

    def _fold_lone_chances(self) -> None:
        """A throw with one outcome left only scales it, which the throw before can do at no cost."""
        for edges, weights in zip(self.edges, self.weights, strict=True):
            for place in range(len(weights)):
                if len(self.weights[(edge := edges[place]).node]) == 1:
                    (onward,), (weight,) = self.edges[edge.node], self.weights[edge.node]
                    edges[place], weights[place] = Edge(onward.node, edge.hurt + onward.hurt), weights[place] * weight

    def _in_order(self) -> list[int]:
        edges, starts = self.edges, [edge.node for edge in self.openings]
        groups = components(lambda number: [edge.node for edge in edges[number]], starts)
        reached = [number for group in groups for number in group.nodes]
        unhurt = components(lambda number: [edge.node for edge in edges[number] if not edge.hurt], reached)
        return [each.nodes[0] for each in unhurt if edges[each.nodes[0]]]

    def _shared_planes(self) -> dict[int, int]:
        """A plane serves again once its last reader is done."""
        exits = (number for number in self.graph.exits.values() if number not in self.remembered)
        plane_of = {number: plane for plane, number in enumerate(exits)}
        last_reader = {edge.node: number for number in self.order for edge in self.edges[number]}
        for number in (*plane_of, *self.remembered, *(edge.node for edge in self.openings)):
            last_reader.pop(number, None)
        free: dict[bool, list[int]] = {False: [], True: []}
        # The planes of tests are kept apart from those that weigh them, or numpy would fear an overlap and copy.
        unused = {False: len(plane_of), True: -1}
        is_test = [node.kind == "luck" for node in self.graph.nodes]
        for number in self.order:
            if number not in self.remembered:
                if not free[kind := is_test[number]]:
                    free[kind].append(unused[kind])
                    unused[kind] += -1 if kind else 1
                plane_of[number] = free[kind].pop()
            for read in {edge.node for edge in self.edges[number] if last_reader.get(edge.node) == number}:
                free[is_test[read]].append(plane_of[read])
        return {number: plane - unused[True] - 1 for number, plane in plane_of.items()}


class Bench:
    """Room to work a fight out, again and again, for one Skill and one `shape` (life, Luck, column). `skill` is a place
    in the graph's Skills."""

    def __init__(self, planes: Planes, skill: int, shape: tuple[int, int, int]) -> None:
        self._planes = planes
        lives, lucks, columns = shape
        self._kept = min(planes.lives_kept, lives)
        self._store = np.zeros((planes.count(lives - 1), lucks, columns))
        self._first_remembered = len(self._store) - len(planes.remembered) * self._kept
        self._flat = list(self._store.reshape(len(self._store), -1))
        # At Luck 0 there is no test, so that layer of `_tested` stays worth nothing.
        self._tested, self._spare = np.zeros((2, lucks * columns))
        self._tested_by_luck = self._tested.reshape(lucks, 1, columns)[1:]
        lucky = lucky_chances()[1:lucks]
        odds = np.array([lucky, 1 - lucky]).T[:, None]
        self._odds = {True: odds.copy(), False: odds[..., ::-1].copy()}
        self._chances = {n: [float(weight[skill]) for weight in planes.weights[n]] for n in planes.order}
        gates = (node for node in map(planes.graph.nodes.__getitem__, planes.order) if node.kind == "gate")
        self._limits = sorted({limit for gate in gates for limit in gate.limits})
        self._known_steps: dict[tuple[int, int], list[_Step]] = {}

    def solve(self, worth: Mapping[Exit, Floats], out: Floats) -> None:
        """Write the value of the opening into `out`, to which each `worth` broadcasts. It may have fewer columns than
        the bench. An exit that is missing is worth nothing."""
        planes, store = self._planes, self._store[:, :, : out.shape[2]]
        out[0] = defeat = worth[LOST][0] if LOST in worth else 0
        store[self._first_remembered :] = store[self._plane(Edge(planes.graph.exits[LOST]), 0)] = defeat
        exits = [
            (Edge(number), np.broadcast_to(worth.get(way, 0.0), out.shape))
            for way, number in planes.graph.exits.items()
            if way != LOST
        ]
        for life in range(1, len(out)):
            for edge, values in exits:
                store[self._plane(edge, life)] = values[life]
            for operation, first, second, result in self._steps_at(life):
                operation(first, second, out=result)
            out[life] = store[self._plane(planes.openings[life if planes.openings[1:] else 0], life)]

    def _plane(self, edge: Edge, life: int) -> int:
        """Until they are written, planes are worth the defeat, as lives at or below 0 are."""
        if (place := self._planes.remembered.get(edge.node)) is None:
            return self._planes.passing[edge.node]
        return self._first_remembered + place * self._kept + (life - min(edge.hurt, self._kept - 1)) % self._kept

    def _steps_at(self, life: int) -> list[_Step]:
        if (key := (life % self._kept, bisect_left(self._limits, life))) not in self._known_steps:
            self._known_steps[key] = [step for number in self._planes.order for step in self._steps(number, life)]
        return self._known_steps[key]

    def _steps(self, number: int, life: int) -> Iterator[_Step]:
        node, flat = self._planes.graph.nodes[number], self._flat
        read = [self._plane(edge, life) for edge in self._planes.edges[number]]
        out = flat[self._plane(Edge(number), life)]
        if node.kind == "luck":
            yield self._test(read[1], read[2])
            yield np.maximum, self._tested, flat[read[0]], out
        elif node.kind == "chance":
            terms = sorted(zip(read, self._chances[number], strict=True))
            yield self._weighed(terms[:2], out)
            for place in range(2, len(terms), 2):
                yield self._weighed(terms[place : place + 2], self._spare)
                yield np.add, out, self._spare, out
        elif node.kind == "best":
            yield np.maximum, flat[read[0]], flat[read[1]], out
            yield from ((np.maximum, out, flat[plane], out) for plane in read[2:])
        else:
            yield np.add, flat[read[bisect_left(node.limits, life)]], 0.0, out

    def _weighed(self, terms: list[tuple[int, float]], out: Floats) -> _Step:
        """The sum of one or two planes, each with its weight. One product does it in one pass."""
        (first, weight), (second, other_weight) = terms[0], terms[-1]
        if first == second:
            return np.multiply, self._flat[first], sum(weight for _plane, weight in terms), out
        pair = self._store[first : second + 1 : second - first].reshape(2, -1)
        return np.matmul, np.array([weight, other_weight]), pair, out

    def _test(self, if_lucky: int, if_unlucky: int) -> _Step:
        """Both outcomes of a test of Luck are read with one point less."""
        first, second = sorted((if_lucky, if_unlucky))
        if first == second:
            return np.add, self._store[first, :-1, None], 0.0, self._tested_by_luck
        pair = self._store[first : second + 1 : second - first, :-1].swapaxes(0, 1)
        return np.matmul, self._odds[if_lucky < if_unlucky], pair, self._tested_by_luck


def _is_alias(node: Node) -> bool:
    return node.kind in ("best", "gate") and len(node.edges) == 1
