"""Work that serves again: for other heroes, after an edit, or after time ran out.

A node's key is a digest of its rules, its rows and the keys of all that follows it. So an edit changes the keys of the
nodes that lead to it, and of those whose rows it changes, and no others.
"""

from collections.abc import Hashable, Mapping
from copy import copy
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from tablee.book.program import ALWAYS
from tablee.book.solve.budget import Budget
from tablee.book.solve.columns import AXES, Layout, Rows
from tablee.book.solve.digests import digest, rules_of
from tablee.book.solve.explore import Exploration, Places
from tablee.book.solve.memory import MEMORY
from tablee.book.solve.model import Edge, Model, Node
from tablee.book.solve.sheets import Pool
from tablee.games.df28.odds.graph import Floats
from tablee.games.df28.odds.order import Component

_WORK_FOR_A_SHEET = 12
"""A sheet is kept only if it spares working out this many."""


class Solved(NamedTuple):
    """A node's values, outside any pool: its distinct sheets, and which one each row has."""

    sheets: Floats
    ranks: Places

    @classmethod
    def out_of(cls, pool: Pool, numbers: Places) -> "Solved":
        distinct, ranks = np.unique(numbers, return_inverse=True)
        return cls(pool.get(distinct), ranks.astype(np.int32))

    def into(self, pool: Pool) -> Places:
        return pool.add(self.sheets)[self.ranks]

    @property
    def size(self) -> int:
        return self.sheets.nbytes + self.ranks.nbytes


def explore(model: Model, layout: Layout, rows: Rows, budget: Budget) -> Exploration:
    """From the book's start. It is made once for all books that differ only by what happens to Stamina and Luck."""
    key = "rows", _row_digest(model), layout.digest, rows.tobytes()
    explored: Exploration | None = MEMORY.recall(key)
    if explored is None:
        explored = Exploration(model, layout, [(model.start, rows)], budget)
        MEMORY.keep(key, explored, explored.size)
    explored = copy(explored)
    explored.model = model
    return explored


class Checkpoints:
    """Now and then, keeps the values of the nodes that are still to be read. Solving can start again from them.

    `context` is whatever else the values depend on. The more `passes`, the rarer the checkpoints; None is never.
    """

    def __init__(self, explored: Exploration, pool: Pool, context: Hashable, passes: int | None) -> None:
        self._explored, self._pool = explored, pool
        self._keys = {} if passes is None else _node_keys(explored, context)
        self._work_for_a_sheet = _WORK_FOR_A_SHEET * (passes or 1)
        self._unkept: dict[int, int] = {}
        """Solved nodes that are still to be read, each with its number of sheets."""
        self._work = 0

    def plan(self, every_node: bool) -> tuple[dict[int, Solved], list[Component]]:
        """What is remembered of the nodes that are needed, and what is left to solve, in order."""
        explored, recalled, unsolved = self._explored, dict[int, Solved](), []
        needed = set(explored.places if every_node else explored.starts)
        for nodes, heads in reversed(explored.order):
            found = {number: MEMORY.recall(self._keys.get(number)) for number in needed.intersection(nodes)}
            if all(found.values()):
                recalled |= found
            else:
                unsolved.append(Component([number for number in nodes if number in explored.places], heads))
                needed.update(*map(explored.targets, unsolved[-1].nodes))
        return recalled, unsolved[::-1]

    def note(self, solved: list[int], work: int, sheet_of: Mapping[int, Places], readers: Mapping[int, int]) -> None:
        """After some nodes are solved, with the sheets worked out for them."""
        if not self._keys:
            return
        self._work += work
        self._unkept = {number: size for number, size in self._unkept.items() if readers[number]}
        for number in filter(readers.__getitem__, solved):
            self._unkept[number] = int(np.count_nonzero(np.bincount(sheet_of[number][:-1])))
        if self._work >= self._work_for_a_sheet * sum(self._unkept.values()):
            self.keep(sheet_of)

    def keep(self, sheet_of: Mapping[int, Places]) -> None:
        for number in self._unkept:
            solved = Solved.out_of(self._pool, sheet_of[number][:-1])
            MEMORY.keep(self._keys[number], solved, solved.size)
        self._unkept, self._work = {}, 0

    def give_up(self, sheet_of: Mapping[int, Places]) -> None:
        """Keep what is solved, and nothing from now on."""
        self.keep(sheet_of)
        self._keys = {}


def _node_keys(explored: Exploration, context: Hashable) -> dict[int, bytes]:
    places, rules = explored.places, _node_digests(explored.model)
    salt, keys = digest(context, explored.layout.digest), dict[int, bytes]()
    for component in explored.order:
        members = {number: rank for rank, number in enumerate(component.nodes) if number in places}
        parts = [salt]
        for number in members:
            parts += rules[number], places[number].digest
            targets = explored.targets(number)
            parts += (members[target].to_bytes(32) if target in members else keys[target] for target in targets)
        whole = b"".join(parts) if len(members) == 1 else sha256(b"".join(parts)).digest()
        keys |= {number: sha256(whole + rank.to_bytes(4)).digest() for number, rank in members.items()}
    return keys


@lru_cache(maxsize=2)
def _node_digests(model: Model) -> list[bytes]:
    return [digest(node.kind, [_plain(edge) for edge in node.edges], _terms(node)) for node in model.nodes]


def _terms(node: Node) -> object:
    battle = node.battle
    return battle and (rules_of(battle.combat), battle.settled, battle.outcomes)


def _plain(edge: Edge) -> object:
    """Without its target, and quick to write out."""
    return list(map(tuple, edge.effects)), edge.guard is ALWAYS or edge.guard, edge.chance, edge.secret


@lru_cache(maxsize=2)
def _row_digest(model: Model) -> bytes:
    """All that the rows of a book depend on."""

    def on_rows(edge: Edge) -> object:
        effects = [tuple(each) if each.beyond or each.name not in AXES else each[:2] for each in edge.effects]
        chance = edge.chance and (edge.chance.score, len(edge.chance.by_value))
        return edge.target, effects, edge.guard is ALWAYS or edge.guard, chance

    fights = [node.battle and (node.battle.combat.frame.kind, node.battle.unsettled) for node in model.nodes]
    return digest(fights, [list(map(on_rows, node.edges)) for node in model.nodes])
