"""Which rows play can bring to each node, whatever the Stamina and the Luck, and where each edge takes them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from tablee.book.program import ALWAYS
from tablee.book.solve.budget import Budget
from tablee.book.solve.columns import AXES, CEILINGS, Layout, Rows, moves_cells
from tablee.book.solve.keys import Keys, distinct
from tablee.book.solve.model import ATE, EXTRA, Edge, Effect, Model
from tablee.book.solve.needs import Need, Needs
from tablee.games.df28.odds.order import Component, components

Places = NDArray[np.int32]
CLOSED = -1
_BYTES_FOR_A_KEY = 12
_BYTES_FOR_A_NODE = 3000
_NO_KEYS, _NO_NUMBERS = np.zeros(0, np.int64), np.zeros(0, np.int32)


@dataclass
class Place:
    """The rows of one node, numbered in the order in which they were found."""

    size: int = 0
    keys: Keys = field(default_factory=lambda: _NO_KEYS)
    numbers: Places = field(default_factory=lambda: _NO_NUMBERS)
    """The sorted keys, and the number of the row that has each."""
    links: dict[int, Places] = field(default_factory=dict)
    """For each edge that any row can take, the row that each reaches, or `CLOSED`."""
    targets: list[int] = field(default_factory=list)
    acts: list[bool] = field(default_factory=list)
    """For each link, its node, and whether its effects or its guard do anything to a sheet."""
    settings: list[list[int]] = field(default_factory=list)
    setting_of: Places | None = None
    """The distinct values of the columns that the node's sheets depend on and, if several, which one each row has."""

    @cached_property
    def digest(self) -> bytes:
        """Of all that the node's values need to know of its rows."""
        found = sha256(repr((self.size, list(self.links), self.settings)).encode())
        for numbers in (*self.links.values(), *([] if self.setting_of is None else [self.setting_of])):
            found.update(numbers.data)
        return found.digest()

    def inputs(self, found: Mapping[int, Places], rows: NDArray[np.intp] | slice = slice(None)) -> Places:
        """For some rows: what is `found` after each link, and last the row's setting."""
        links = [each[rows] for each in self.links.values()]
        inputs = np.zeros((len(links) + 1, len(links[0])), np.int32)
        for target, reached, out in zip(self.targets, links, inputs, strict=False):
            found[target].take(reached, out=out, mode="wrap")
        if self.setting_of is not None:
            inputs[-1] = self.setting_of[rows]
        return inputs

    def find(self, keys: Keys) -> Places:
        if not self.size:
            return np.full(len(keys), CLOSED, np.int32)
        at = np.minimum(self.keys.searchsorted(keys), self.size - 1)
        return np.where(self.keys[at] == keys, self.numbers[at], np.int32(CLOSED))


@dataclass(slots=True)
class _Arrival:
    """Rows on their way to a node, which writes their numbers into `links` at `sources`."""

    rows: Rows
    links: Places
    sources: NDArray[np.intp] | slice
    as_needed: bool = False
    """Whether they are distinct, and hold nothing that the node does not need."""


class Exploration:
    """Rows can later be found at the starts or, if it is `searchable`, which takes three times the memory, anywhere."""

    def __init__(
        self, model: Model, layout: Layout, starts: Sequence[tuple[int, Rows]], budget: Budget, searchable: bool = False
    ) -> None:
        self.model, self.layout = model, layout
        self.starts = [number for number, _rows in starts]
        self.order = components(lambda at: [edge.target for edge in model.nodes[at].edges], [model.start, *self.starts])
        self.needs = Needs(layout, model.nodes, self.order, budget)
        self.places: dict[int, Place] = {}
        self.peaks = dict.fromkeys((*CEILINGS, *EXTRA.values()), 0)
        self.shiftable = True
        """Whether a hero with a higher starting Stamina would have the same rows, but for that difference."""
        self._budget, self._bytes, self._searchable = budget, 0, searchable
        self._waiting: defaultdict[int, list[_Arrival]] = defaultdict(list)
        self._links: defaultdict[int, list[tuple[int, dict[int, Places]]]] = defaultdict(list)
        self._rows: defaultdict[int, list[Rows]] = defaultdict(list)
        self._met_again: set[int] = set()
        for number, rows in starts:
            self._note_peaks(rows, self.peaks)
            self._send(number, _Arrival(rows, np.empty(rows.shape[1], np.int32), slice(None)))
        for component in reversed(self.order):
            self._met_again = self._crossroads(component)
            while any(number in self._waiting for number in component.nodes):
                for number in reversed(component.nodes):
                    if number in self._waiting:
                        self._admit(number)
            for number in component.nodes:
                if number in self.places:
                    self._close(number)
        for number, place in self.places.items():
            place.links = _joined(self._links.pop(number))

    @property
    def size(self) -> int:
        """In bytes."""
        return self._bytes + _BYTES_FOR_A_NODE * len(self.model.nodes)

    def targets(self, number: int) -> list[int]:
        """Where each link of a node leads."""
        return self.places[number].targets

    def find(self, number: int, rows: Rows) -> Places:
        """The number of each row at a node, or `CLOSED` for one that play does not bring there."""
        if number not in self.places:
            return np.full(rows.shape[1], CLOSED, np.int32)
        return self.places[number].find(self.needs.keys(self.needs.kept(rows, need := self.needs.at(number)), need))

    def _crossroads(self, component: Component) -> set[int]:
        """The nodes of a loop to which a row may come by two ways, and so at two times."""
        if not component.heads:
            return set()
        nodes, ways_in = self.model.nodes, Counter[int]()
        for number in component.nodes:
            ways_in[number] += number in self._waiting
            for edge in nodes[number].edges:
                ways_in[edge.target] += 1
        return {number for number in component.nodes if ways_in[number] > 1}

    def _send(self, target: int, arrival: _Arrival) -> None:
        self._waiting[target].append(arrival)
        self._bytes += arrival.rows.nbytes

    def _admit(self, number: int) -> None:
        arrivals, place = self._waiting.pop(number), self.places.get(number) or Place()
        self.places[number], size = place, sum(arrival.rows.nbytes for arrival in arrivals)
        self._budget.check(self._bytes + 3 * size)
        self._bytes -= size
        if arrivals[1:] or not arrivals[0].as_needed or number in self._met_again or self._is_searched(number):
            rows, numbers = self._numbered(number, [arrival.rows for arrival in arrivals])
        else:
            rows = arrivals[0].rows
            numbers = np.arange(place.size, place.size + rows.shape[1], dtype=np.int32)
        place.size += rows.shape[1]
        start = 0
        for arrival in arrivals:
            arrival.links[arrival.sources] = numbers[start : (start := start + arrival.rows.shape[1])]
        if rows.shape[1]:
            self._leave(number, rows)

    def _is_searched(self, number: int) -> bool:
        return self._searchable or number in self.starts

    def _numbered(self, number: int, parts: list[Rows]) -> tuple[Rows, Places]:
        """The rows that are new to a node, and the number of each of those given."""
        place, need = self.places[number], self.needs.at(number)
        rows = self.needs.kept(np.concatenate(parts, axis=1) if parts[1:] else parts[0], need)
        keys = self.needs.keys(rows, need)
        firsts, ranks = distinct(keys)
        keys = keys.take(firsts)
        if place.size:
            numbers = place.find(keys)
            new = np.flatnonzero(numbers == CLOSED)
            numbers[new] = place.size + np.arange(len(new))
            firsts, at = firsts[new], place.keys.searchsorted(keys[new])
            place.keys, place.numbers = np.insert(place.keys, at, keys[new]), np.insert(place.numbers, at, numbers[new])
        else:
            place.keys, place.numbers = keys, (numbers := np.arange(len(keys), dtype=np.int32))
        return rows.take(firsts, axis=1), numbers.take(ranks)

    def _leave(self, number: int, rows: Rows) -> None:
        node, need, links = self.model.nodes[number], self.needs.at(number), {}
        for index, edge in enumerate(node.edges):
            is_open = True if edge.guard is ALWAYS else self.layout.may_hold(edge.guard, rows)
            count = np.count_nonzero(is_open) if isinstance(is_open, np.ndarray) else rows.shape[1] * bool(is_open)
            if count:
                links[index] = np.empty(rows.shape[1], np.int32)
                sources: NDArray[np.intp] | slice = slice(None)
                if count < rows.shape[1]:
                    sources, links[index][:] = np.flatnonzero(is_open), CLOSED
                taken = rows if isinstance(sources, slice) else rows.take(sources, axis=1)
                effects = self._on_rows(edge, need, need_after := self.needs.at(edge.target))
                moved = self._moved(effects, taken.copy() if effects and taken is rows else taken)
                as_needed = not effects and self.needs.covers(need_after, need)
                self._send(edge.target, _Arrival(moved, links[index], sources, as_needed))
        self._budget.check(self._bytes)
        self._links[number].append((rows.shape[1], links))
        self._rows[number].append(rows)
        self._bytes += rows.shape[1] * (_BYTES_FOR_A_KEY + 4 * len(links)) + rows.nbytes

    def _on_rows(self, edge: Edge, before: Need, after: Need) -> list[Effect]:
        """The effects that can change a row, given the needs before and after the edge."""
        ate = self.layout.scores[ATE]
        eats = any(effect.name == ATE and effect.amount for effect in edge.effects)
        idle = AXES if after[ate] and (before[ate] or eats) else (*AXES, ATE)
        return [each for each in edge.effects if each.name not in idle or each.beyond or each.how in ("take", "drop")]

    def _moved(self, effects: list[Effect], rows: Rows) -> Rows:
        """In place."""
        for effect in effects:
            if effect.name == "start_stamina" and effect.how != "add":
                before = rows[self.layout.scores[effect.name]]
                self.shiftable &= effect.how == "subtract" and int(before.min()) > effect.amount
            self.layout.apply(effect, rows)
            if effect.name in CEILINGS or (effect.beyond and effect.name in AXES):
                self._note_peaks(rows, [EXTRA.get(effect.name, effect.name)])
        return rows

    def _note_peaks(self, rows: Rows, columns: Iterable[str]) -> None:
        for name in columns:
            self.peaks[name] = max(self.peaks[name], int(rows[self.layout.scores[name]].max()))

    def _close(self, number: int) -> None:
        """Keep what the node's sheets depend on, and let go of the rows themselves."""
        place, node, parts = self.places[number], self.model.nodes[number], self._rows.pop(number)
        self._bytes -= sum(part.nbytes for part in parts)
        if not self._is_searched(number):
            place.keys, place.numbers = _NO_KEYS, _NO_NUMBERS
            self._bytes -= place.size * _BYTES_FOR_A_KEY
        edges = [
            node.edges[index] for index in sorted({index for _size, links in self._links[number] for index in links})
        ]
        place.targets = [edge.target for edge in edges]
        place.acts = [moves_cells(edge) or self.layout.is_late(edge.guard) for edge in edges]
        place.settings = [need := self.needs.on_sheets(node, edges)]
        if any(need):
            rows = np.concatenate(parts, axis=1) if parts[1:] else parts[0]
            rows = self.needs.kept(rows if self.needs.varies(rows, need) else rows[:, :1], need)
            if (keys := self.needs.keys(rows, need)).min() == keys.max():
                place.settings = [rows[:, 0].tolist()]
            else:
                firsts, ranks = distinct(keys)
                place.settings, place.setting_of = rows[:, firsts].T.tolist(), ranks.astype(np.int32)
                self._bytes += place.setting_of.nbytes


def _joined(turns: list[tuple[int, dict[int, Places]]]) -> dict[int, Places]:
    """The links of a node, from the size and the links of what each turn of a loop found there."""
    if len(turns) == 1:
        return turns[0][1]
    return {
        index: np.concatenate([links.get(index, np.full(size, CLOSED, np.int32)) for size, links in turns])
        for index in sorted({index for _size, links in turns for index in links})
    }
