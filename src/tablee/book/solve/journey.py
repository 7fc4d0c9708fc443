"""Following the best play forwards: where heroes go, where they die, and the way that winners take."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from tablee.book.solve.budget import Budget
from tablee.book.solve.explore import CLOSED
from tablee.book.solve.results import ChoiceOdds, Journey
from tablee.book.solve.values import Values
from tablee.games.df28.odds.graph import Floats
from tablee.games.df28.odds.sweep import Ints, first_best, pour

_TIE = 1e-11
_WANDERING_TURNS = 50
"""After this many turns of a loop, a hero who can no longer win is counted as lost there."""
_LONGEST_ROUTE = 20_000

_Move = tuple[int | None, Ints, Floats]
"""The node reached, or None for a loss; the rows reached; and the chance of each of their cells."""


def choices_met(values: Values, cell: int, budget: Budget) -> dict[tuple[str, int], ChoiceOdds]:
    """Only the choices of `journey`, and roughly."""
    follower = _Follower(values, budget, negligible=3e-3)
    follower.spread(0, _certainly_in(values, cell))
    return follower.choices()


def _certainly_in(values: Values, cell: int) -> Floats:
    return np.eye(1, values.grid.size, cell)


def journey(values: Values, row: int, cell: int, budget: Budget) -> Journey:
    """For the hero in this row and cell of the start. `values` must have kept every node."""
    mass, follower = _certainly_in(values, cell), _Follower(values, budget, negligible=1e-13)
    route = follower.route(row, mass)
    follower.spread(row, mass)
    deaths, wins = (dict((+found).most_common()) for found in (follower.deaths, follower.wins))
    return Journey(route, deaths, wins, dict(follower.traffic), follower.choices())


class _Follower:
    """Heroes still going round a loop are dropped once their chance is `negligible`."""

    def __init__(self, values: Values, budget: Budget, negligible: float) -> None:
        self._values, self._budget, self._negligible = values, budget, negligible
        self._model, self._places = values.explored.model, values.explored.places
        self._alive = values.grid.stamina > 0
        self.deaths: Counter[str] = Counter()
        self.wins: Counter[str] = Counter()
        self.traffic: defaultdict[tuple[str, str], float] = defaultdict(float)
        self._offers: defaultdict[tuple[str, int], list[tuple[float, float, float, float]]] = defaultdict(list)
        """For each choice and each batch of heroes: offered, taken, the sum of the losses, and the least."""

    def choices(self) -> dict[tuple[str, int], ChoiceOdds]:
        found = {}
        for choice, batches in self._offers.items():
            offered, taken, losses, least = zip(*batches, strict=True)
            found[choice] = ChoiceOdds(sum(offered), sum(taken), sum(losses) / sum(offered), min(least))
        return found

    def spread(self, row: int, mass: Floats) -> None:
        self._offers.clear()
        waiting = defaultdict(list, {self._model.start: [(np.array([row]), mass)]})
        for component in reversed(self._values.explored.order):
            turns = 0
            while any(number in waiting for number in component.nodes):
                turns += 1
                for number in reversed(component.nodes):
                    if number in waiting:
                        rows, mass = _merged(waiting.pop(number))
                        for target, reached, part in self._counted(number, rows, mass, turns):
                            waiting[target].append((reached, part))

    def _counted(self, number: int, rows: Ints, mass: Floats, turns: int) -> Iterator[tuple[int, Ints, Floats]]:
        nodes = self._model.nodes
        here = nodes[number].paragraph
        if nodes[number].kind == "won":
            self.wins[here] += mass.sum().item()
            return
        if turns > _WANDERING_TURNS:
            hopeful = self._worth(number, rows) > 0
            self.deaths[here] += mass[~hopeful].sum().item()
            mass = mass * hopeful
        if turns > 1 and mass.sum() < self._negligible:
            return
        for target, reached, part in self._step(number, rows, mass):
            if target is None:
                self.deaths[here] += part.sum().item()
                continue
            if nodes[target].paragraph != here:
                self.traffic[here, nodes[target].paragraph] += float(part.sum())
            yield target, reached, part

    def route(self, row: int, mass: Floats) -> tuple[str, ...]:
        nodes, number = self._model.nodes, self._model.start
        route, seen = [nodes[number].paragraph], set()
        for _step in range(_LONGEST_ROUTE):
            if nodes[number].kind == "won":
                return tuple(route)
            seen.add((number, row))
            ways = [
                ((target, int(reached[0])) not in seen, gain, target, int(reached[0]), part)
                for target, reached, part in self._step(number, np.array([row]), mass)
                if target is not None and (gain := float((part * self._worth(target, reached)).sum())) > 0
            ]
            if not ways:
                break
            _fresh, _gain, number, row, mass = max(ways, key=lambda way: way[:2])
            mass = mass / mass.sum()
            if nodes[number].paragraph != route[-1]:
                route.append(nodes[number].paragraph)
        return ()

    def _worth(self, number: int, rows: Ints) -> Floats:
        return self._values.pool.get(self._values.sheet_of[number][rows])

    def _step(self, number: int, rows: Ints, mass: Floats) -> Iterator[_Move]:
        self._budget.check()
        node, links = self._model.nodes[number], self._places[number].links
        if not links:
            yield None, rows, mass
            return
        for index, part, moved in (self._fight if node.battle else self._fork)(number, rows, mass):
            if index is None or index not in links:
                yield None, part, moved
                continue
            yield None, part, moved[:, ~self._alive]
            moved = moved * self._alive
            if (some := moved.any(axis=1)).any():
                yield node.edges[index].target, links[index][rows[part[some]]].astype(np.intp), moved[some]

    def _fight(self, number: int, rows: Ints, mass: Floats) -> Iterator[_Move]:
        for bout, part, settings, after in self._values.bouts(number, self._values.inputs(number, rows)):
            for index, some, moved in bout.spread(settings, after, mass[part]):
                yield index, part[some], moved

    def _fork(self, number: int, rows: Ints, mass: Floats) -> Iterator[_Move]:
        values, node, place = self._values, self._model.nodes[number], self._places[number]
        inputs = values.inputs(number, rows)
        for setting in np.unique(inputs[-1]):
            part = np.flatnonzero(inputs[-1] == setting)
            after = inputs[:-1, part]
            passages = [values.grid.passage(node.edges[index], place.settings[setting]) for index in place.links]
            shares = (after != CLOSED)[:, :, None] * np.array(
                [np.broadcast_to(1.0 if each.weight is None else each.weight, values.grid.size) for each in passages]
            )[:, None]
            if node.kind != "chance":
                worth = np.array([values.pool.pull(each, ids) for each, ids in zip(passages, after, strict=True)])
                is_open = shares > 0
                best = first_best(np.where(is_open, worth, -1)) * shares
                # A hero who cannot win any more has no reason to prefer a choice, and must not be held in a loop.
                aimless = (worth.max(axis=0) == 0) & (node.kind == "choice")
                shares = np.where(aimless, shares / np.maximum(shares.sum(axis=0), 1), best)
                yield None, part, mass[part] * ~shares.any(axis=0)
                if node.kind == "choice":
                    self._weigh_choices(number, mass[part] * is_open * ~aimless, best, worth)
            for index, passage, share in zip(place.links, passages, shares, strict=True):
                moved = taken = mass[part] * share
                if (passage.staminas is not None or passage.lucks is not None) and taken.any():
                    moved = np.zeros_like(taken)
                    pour(moved, values.grid.cells_after(passage), taken)
                yield index, part, moved

    def _weigh_choices(self, number: int, offered: Floats, best: Floats, worth: Floats) -> None:
        """The arrays have the axes (choice, row, cell)."""
        losses = worth.max(axis=0) - worth
        for index, mass, taken, loss in zip(self._places[number].links, offered, best, losses, strict=True):
            if mass.any():
                least = float(loss[mass > 0].min())
                self._offers[self._model.nodes[number].paragraph, index].append(
                    (float(mass.sum()), float((mass * taken).sum()), float((mass * loss).sum()), least * (least > _TIE))
                )


def _merged(arrivals: list[tuple[Ints, Floats]]) -> tuple[Ints, Floats]:
    rows, ranks = np.unique(np.concatenate([rows for rows, _mass in arrivals]), return_inverse=True)
    mass = np.zeros((len(rows), arrivals[0][1].shape[1]))
    np.add.at(mass, ranks, np.concatenate([part for _rows, part in arrivals]))
    return rows, mass
