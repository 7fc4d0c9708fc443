"""The best play of a whole fight, for every life and Luck, and for many stakes at once.

A slot is a node of the graph with one life of the hero. An array of values has the axes (Luck, slot, column), where a
column is one Skill and one worth of each way out. Every step of a fight lowers the hero's life or the node's rank, so
all the slots with the same sum of the two are independent, and numpy takes them in one call.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablee.games.df28.hero import MAX_TOTAL, chance_at_most
from tablee.games.df28.odds.graph import LOST, Edge, Exit, FightGraph, FightTooLarge, Floats, Node

Ints = NDArray[np.intp]
MAX_CELLS = 20_000_000
ROUNDING = 1 + 4e-15
"""One option beats another only by more than this factor, which is above the noise of floating point."""

_KINDS = ("exit", "best", "chance", "luck")


@cache
def lucky_chances() -> Floats:
    """The chance to be lucky with each Luck."""
    return np.array([chance_at_most(luck) for luck in range(13)] + [1.0] * (MAX_TOTAL - 12))


@dataclass(frozen=True, slots=True)
class _Batch:
    """Neighbouring slots of one kind. `targets` and `weights` have the axes (edge, slot)."""

    kind: str
    slots: slice
    targets: Ints
    weights: Ints


class Sweep:
    def __init__(self, graph: FightGraph, top_life: int, top_luck: int) -> None:
        graph.finish()
        nodes = graph.nodes
        if len(nodes) * top_life * (top_luck + 1) > MAX_CELLS:
            raise FightTooLarge(MAX_CELLS)
        self.graph = graph
        self._lives = np.arange(top_life + 1)
        # Where Luck can cancel a wound, a slot depends on itself with less Luck, and each Luck needs its own pass.
        self._luck_by_luck = any(node.harmless for node in nodes)
        real = np.array([number for number, node in enumerate(nodes) if number and not _is_alias(node)], np.intp)
        order, bounds = _schedule(nodes, real, top_life)
        node_of, life_of = real[order // top_life], order % top_life + 1
        self.size = len(order) + 1
        self._slots = np.zeros((len(nodes), top_life + 1), np.intp)
        self._slots[node_of, life_of] = np.arange(1, self.size)
        for kind in ("best", "gate"):
            for number, node in enumerate(nodes):
                if node.kind == kind and _is_alias(node):
                    self._slots[number] = self._alias(node)
        self._batches, self._weights = self._batched(node_of, life_of, bounds)

    @property
    def has_decisions(self) -> bool:
        return any(batch.kind != "chance" for batch in self._batches)

    def slots(self, edge: Edge) -> Ints:
        """Where an edge leads, for each life from 0."""
        return np.asarray(self._slots[edge.node].take(self._lives - edge.hurt, mode="clip"))

    def solve(self, skills: Ints, worth: Mapping[Exit, Floats], top_luck: int) -> Floats:
        """The value of every slot. `skills` gives each column's place in the graph's Skills. `worth` has the axes
        (Luck, life, column), or broadcasts to them; an exit that is missing is worth nothing."""
        values = np.empty((top_luck + 1, self.size, len(skills)))
        for way, node in self.graph.exits.items():
            found = worth.get(way, np.zeros((1, 1, 1)))
            if way == LOST:
                values[:, 0] = found[:, 0]
            else:
                values[:, self._slots[node, 1:]] = found[:, 1:] if found.shape[1] > 1 else found
        weights = self._weights[:, skills]
        for low, high in self._passes(top_luck):
            layer, below = values[low:high], values[max(low - 1, 0) : high - 1]
            lucky = lucky_chances()[max(low, 1) : high]
            odds, untested = np.array([lucky, 1 - lucky]).T, int(low == 0)
            for batch in self._batches:
                out = layer[:, batch.slots]
                if batch.kind == "chance":
                    np.einsum("lesc,esc->lsc", layer.take(batch.targets, 1), weights.take(batch.weights, 0), out=out)
                elif batch.kind == "best":
                    layer.take(batch.targets, 1).max(axis=1, out=out)
                else:
                    kept = layer.take(batch.targets[0], 1)
                    tested = np.einsum("lesc,le->lsc", below.take(batch.targets[1:], 1), odds)
                    np.maximum(kept[untested:], tested, out=out[untested:])
                    out[:untested] = kept[:untested]
        return values

    def spread(self, skills: Ints, values: Floats, mass: Floats) -> dict[Exit, Floats]:
        """Follow the best play: from the chance `mass` of starting in each slot, which is used up, to the chance of
        leaving by each exit, with the axes (Luck, life, column)."""
        weights = self._weights[:, skills]
        for low, high in reversed(list(self._passes(len(values) - 1))):
            layer, here = values[low:high], mass[low:high]
            for batch in reversed(self._batches):
                arrived = here[:, batch.slots]
                if not arrived.any():
                    continue
                if batch.kind == "luck":
                    _spread_luck(batch, values, mass, low, high)
                    continue
                if batch.kind == "chance":
                    shares = weights[batch.weights]
                else:
                    shares = first_best(layer.take(batch.targets, 1), axis=1)
                pour(here, batch.targets, arrived[:, None] * shares)
        return {
            way: mass[:, self._slots[node]] * ((self._lives == 0) == (way == LOST))[:, None]
            for way, node in self.graph.exits.items()
        }

    def _passes(self, top_luck: int) -> Iterator[tuple[int, int]]:
        return pairwise(range(top_luck + 2) if self._luck_by_luck else (0, top_luck + 1))

    def _alias(self, node: Node) -> Ints:
        slots: Ints = self._slots[node.edges[-1].node]
        for limit, edge in reversed(list(zip(node.limits, node.edges, strict=False))):
            slots = np.where(self._lives <= limit, self._slots[edge.node], slots)
        return slots

    def _batched(self, node_of: Ints, life_of: Ints, bounds: list[int]) -> tuple[list[_Batch], Floats]:
        nodes = self.graph.nodes
        width = max(3, *(len(node.edges) for node in nodes))
        padded = [[*node.edges, *[(0, 0)] * (width - len(node.edges))] for node in nodes]
        leads_to, hurts = np.array(padded, np.intp).T
        targets = self._slots[leads_to[:, node_of], np.maximum(life_of - hurts[:, node_of], 0)]
        first_weight = np.cumsum([0, *(len(node.weights) for node in nodes)])
        weights = first_weight[node_of] + np.arange(width)[:, None]
        batches = []
        for start, end in pairwise(bounds):
            node = nodes[node_of[start]]
            if node.kind != "exit":
                part = slice(len(node.edges)), slice(start, end)
                slots = slice(start + 1, end + 1)
                batches.append(_Batch(node.kind, slots, targets[part].copy(), weights[part]))
        table = np.array([weight for node in nodes for weight in node.weights])
        return batches, table.reshape(-1, len(self.graph.skills))


def first_best(options: Floats, axis: int = 0) -> Floats:
    """1 for the first option that is as good as any, and 0 for the others."""
    good = options * ROUNDING >= options.max(axis=axis, keepdims=True)
    return np.asarray(good & (good.cumsum(axis=axis) == 1), np.float64)


def pour(mass: Floats, places: Ints, added: Floats) -> None:
    """`mass[:, places] += added`, where places may repeat."""
    index: Any = slice(None), places
    np.add.at(mass, index, added)


def _spread_luck(batch: _Batch, values: Floats, mass: Floats, low: int, high: int) -> None:
    keep, if_lucky, if_unlucky = batch.targets
    arrived = mass[low:high, batch.slots]
    tests = values[low:high, batch.slots] > values[low:high, keep] * ROUNDING
    tested = (arrived * tests)[int(low == 0) :]
    pour(mass[low:high], keep, arrived * ~tests)
    below, lucky = mass[max(low - 1, 0) : high - 1], lucky_chances()[max(low, 1) : high, None, None]
    pour(below, if_lucky, tested * lucky)
    pour(below, if_unlucky, tested * (1 - lucky))


def _is_alias(node: Node) -> bool:
    """Whether the node only stands for another, and needs no slots of its own."""
    return node.kind == "gate" or (node.kind == "best" and len(node.edges) == 1)


def _schedule(nodes: list[Node], real: Ints, top_life: int) -> tuple[Ints, list[int]]:
    """The (node, life) pairs in an order that puts each after those it needs, and where each batch begins."""

    @cache
    def stage(number: int, rank: int) -> int:
        """How many steps may follow before the life or the rank falls."""
        node = nodes[number]
        if node.kind == "exit" or (node.kind != "gate" and node.rank < rank):
            return 0
        edges = [edge for place, edge in enumerate(node.edges) if not edge.hurt and not 0 < place == node.harmless]
        return max((stage(edge.node, rank) for edge in edges), default=0) + (not _is_alias(node))

    shapes = [
        (stage(number, nodes[number].rank), _KINDS.index(nodes[number].kind), len(nodes[number].edges))
        for number in real.tolist()
    ]
    places = {shape: place for place, shape in enumerate(sorted(set(shapes)))}
    waves = np.array([nodes[number].rank for number in real], np.intp)[:, None] + np.arange(top_life)
    keys = (waves * len(places) + np.array([places[shape] for shape in shapes], np.intp)[:, None]).ravel()
    order = np.argsort(keys, kind="stable")
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return order, [*starts.tolist(), len(order)]
