"""What can still matter at each node, so that states which differ only by the rest become one.

A need has a number for each column. For flags it is the mask of those that may yet be read. For a score it is the
value from which all higher ones act alike: 0 forgets the score, and with two spells ahead, Power 2 is as good as 18.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tablee.book.program import ALWAYS, Condition, Has, atoms
from tablee.book.solve.budget import Budget
from tablee.book.solve.columns import AXES, CEILINGS, FULL, Layout, Rows, names
from tablee.book.solve.keys import Keys, keys_of, multipliers
from tablee.book.solve.model import EXTRA, POTION, Edge, Effect, Node
from tablee.games.df28.hero import POTIONS
from tablee.games.df28.odds.order import Component
from tablee.games.df28.odds.sweep import Ints

Need = list[int]
_PATIENCE = 3
"""After this many turns of a loop, a score whose need still grows is taken to matter whole."""
_FOR_A_POTION = 1
"""The need for a starting Stamina or Luck that matters only to those who hold the potion which restores it."""
_POTION_FOR = {"start_stamina": POTIONS.index("strength") + 1, "start_luck": POTIONS.index("fortune") + 1}


class _Filter(NamedTuple):
    """A need, ready to be applied to rows."""

    ceilings: list[tuple[int, np.int16]]
    bits: Rows
    for_potions: list[tuple[int, int]]
    """Columns that are kept only with a certain potion."""
    read: Ints


class Needs:
    def __init__(self, layout: Layout, nodes: Sequence[Node], order: Sequence[Component], budget: Budget) -> None:
        self._layout = layout
        self._scores = len(layout.scores)
        self._of: dict[int, Need] = {}
        self._filters: dict[tuple[int, ...], _Filter] = {}
        for component in order:
            self._of.update(dict.fromkeys(component.nodes, self._nothing()))
            turns, growing = 0, True
            while growing:
                growing, turns = False, turns + 1
                for number in component.nodes:
                    budget.check()
                    old, new = self._of[number], self._before(nodes[number])
                    if component.heads:
                        new = self._joined(old, new)
                        if turns > _PATIENCE:
                            new[: self._scores] = (
                                FULL if now > was else now for was, now in zip(old, new[: self._scores], strict=False)
                            )
                        growing |= new != old
                    self._of[number] = new

    def at(self, number: int) -> Need:
        return self._of[number]

    def kept(self, rows: Rows, need: Need) -> Rows:
        """The rows without what a need leaves out."""
        ceilings, bits, for_potions, _read = self._filter(need)
        kept = rows & bits
        for column, ceiling in ceilings:
            np.minimum(kept[column], ceiling, out=kept[column])
        for column, potion in for_potions:
            kept[column] *= rows[self._layout.scores[POTION]] == potion
        return kept

    def keys(self, kept: Rows, need: Need) -> Keys:
        read = self._filter(need).read
        return keys_of(kept.take(read, axis=0), multipliers(len(need)).take(read))

    def covers(self, need: Need, other: Need) -> bool:
        return self._joined(need, other) == need

    def varies(self, rows: Rows, need: Need) -> bool:
        """Whether the rows may still differ once they are `kept`."""
        _ceilings, _bits, for_potions, read = self._filter(need)
        columns = rows.take([*read, self._layout.scores[POTION]] if for_potions else read, axis=0)
        return bool((columns != columns[:, :1]).any())

    def _filter(self, need: Need) -> _Filter:
        if (key := tuple(need)) not in self._filters:
            scores, columns = need[: self._scores], self._layout.scores
            for_potions = [
                (columns[name], n) for name, n in _POTION_FOR.items() if need[columns[name]] == _FOR_A_POTION
            ]
            for column, _potion in for_potions:
                scores[column] = FULL
            bits = np.array([FULL if each else 0 for each in scores] + need[self._scores :], np.int16)[:, None]
            ceilings = [(column, np.int16(each)) for column, each in enumerate(scores) if 0 < each < FULL]
            self._filters[key] = _Filter(ceilings, bits, for_potions, np.flatnonzero(need))
        return self._filters[key]

    def on_sheets(self, node: Node, taken: Iterable[Edge]) -> Need:
        """The columns that say what a node does to its sheets, on the edges that are ever taken."""
        need = self._nothing()
        for edge in taken:
            own = self._through(edge, self._nothing())
            if self._layout.is_late(edge.guard):
                self._read(edge.guard, own)
            need = self._joined(need, own)
        return self._for_battle(node, need)

    def _before(self, node: Node) -> Need:
        need = self._nothing()
        for place, edge in enumerate(node.edges):
            own = self._through(edge, list(self._of[edge.target]))
            self._read(edge.guard, own)
            need = self._joined(need, own) if place else own
        return self._for_battle(node, need)

    def _through(self, edge: Edge, need: Need) -> Need:
        unneeded = [c for c in map(self._layout.scores.__getitem__, CEILINGS) if need[c] != FULL] if edge.potion else ()
        for effect in reversed(edge.effects):
            self._undo(effect, need)
        for column in unneeded:
            need[column] = min(need[column], _FOR_A_POTION)
        if edge.chance and edge.chance.score:
            self._raise(need, edge.chance.score, len(edge.chance.by_value) - 1)
        return need

    def _for_battle(self, node: Node, need: Need) -> Need:
        if node.battle:
            kind = node.battle.combat.frame.kind
            self._raise(need, "skill", 0 if kind == "plain" else FULL)
            self._raise(need, "power", 0 if kind == "waking" else FULL)
            for condition in node.battle.unsettled:
                self._read(condition, need)
        return need

    def _read(self, condition: Condition, need: Need) -> None:
        for atom in () if condition is ALWAYS else atoms(condition):
            if self._layout.is_forgotten(atom):
                continue
            if isinstance(atom, Has):
                column, bit = self._layout.flags.get(atom.flag, (0, 0))
                need[column] |= bit
                continue
            limit = FULL if isinstance(atom.other, str) else atom.other + (atom.relation not in ("<", ">="))
            for name in names(atom):
                self._raise(need, name, limit)

    def _undo(self, effect: Effect, need: Need) -> None:
        """Turn the need after an effect into the need before it."""
        name, how, amount, beyond = effect
        if how in ("take", "drop"):
            column, bit = self._layout.flags[name]
            need[column] &= ~bit
            return
        if name in AXES:
            if how != "subtract":
                self._raise(need, EXTRA[name] if beyond and how != "restore" else f"start_{name}", FULL)
            return
        column = self._layout.scores[name]
        after = need[column]
        if name in CEILINGS or name == "start_skill":
            drags = how != "add" and (name in CEILINGS or need[self._layout.scores["skill"]])
            self._raise(need, name, FULL if after or drags else 0)
            if drags and name == "start_skill":
                self._raise(need, "skill", FULL)
        elif after and name in ("skill", "start_power"):
            self._raise(need, name, FULL)
            self._raise(need, "start_skill", FULL if name == "skill" and how != "subtract" else 0)
        elif after and how == "restore":
            self._raise(need, f"start_{name}", after)
        elif after:
            moved = after + amount if how == "subtract" else after if after == FULL else after - amount
            need[column] = 0 if how == "set" else max(0, min(moved, FULL))

    def _raise(self, need: Need, name: str, limit: int) -> None:
        if name not in AXES and limit > 0:
            column = self._layout.scores[name]
            whole = name in CEILINGS or limit >= self._layout.maxima[name]
            need[column] = FULL if whole else max(need[column], limit)

    def _joined(self, first: Need, second: Need) -> Need:
        if first == second:
            return first
        cut = self._scores
        return [*map(max, first[:cut], second[:cut]), *map(int.__or__, first[cut:], second[cut:])]

    def _nothing(self) -> Need:
        return [0] * self._layout.width
