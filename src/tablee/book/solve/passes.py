"""Chances for many heroes within a budget: exactly if it can be done, and otherwise between bounds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from tablee.book.program import Has, atoms
from tablee.book.solve.budget import Budget, TooLarge
from tablee.book.solve.columns import CEILINGS, Layout, State, names
from tablee.book.solve.explore import Exploration
from tablee.book.solve.model import Model
from tablee.book.solve.results import SURE, Bounds, PotionChoice, Totals, all_heroes
from tablee.book.solve.sheets import WON
from tablee.book.solve.values import Play, Values
from tablee.games.df28.hero import MAX_TOTAL, Hero
from tablee.games.df28.odds.graph import Floats

Start = tuple[Totals, PotionChoice]
Progress = Callable[[float], None]
"""Told, now and then, what part of the work is done."""

_EXACT_SHARE = 0.75
_FIRST_TURNS = 32


def starting_state(model: Model, start: Start) -> State:
    totals, potion = start
    return State(Hero.fresh(*totals) if potion == "none" else Hero.fresh(*totals, potion=potion, doses=model.book.doses))


def tidy(chance: float) -> float:
    return 1.0 if chance > SURE else chance


class Passes:
    """One pass solves all the heroes who share a starting Stamina and Luck, which set the size of its sheets."""

    def __init__(self, model: Model, starts: Sequence[Start], progress: Progress) -> None:
        self._model, self._starts, self._progress = model, starts, progress
        self._low, self._high = np.zeros(len(starts)), np.ones(len(starts))
        self._solved = np.zeros(len(starts), bool)

    def solve(self, budget: Budget) -> list[Bounds]:
        exact = budget.share(_EXACT_SHARE)
        for by_skill in (False, True) if len({totals.skill for totals, _potion in self._starts}) > 1 else (False,):
            with suppress(TooLarge):
                self._run(Layout(self._model.book), Play(), exact, by_skill)
        with suppress(TooLarge):
            for step, forgotten in enumerate(_less_and_less(self._model)):
                if self._solved.all():
                    break
                self._run(Layout(self._model.book, forgotten), Play(turns=_FIRST_TURNS << step), budget)
        return [Bounds(tidy(low), tidy(high)) for low, high in zip(self._low.tolist(), self._high.tolist(), strict=True)]

    def _run(self, layout: Layout, play: Play, budget: Budget, by_skill: bool = False) -> None:
        groups = self._groups(by_skill)
        lowest = [min(totals[axis] for totals, _potion in self._starts) for axis in (1, 2)]
        shared: tuple[list[Start], Exploration] | None = None
        for (_skill, stamina, luck), places in groups.items():
            # One pass that eats the whole budget would leave nothing for the bounds.
            allowed = budget.share(0.5) if len(groups) > 1 and not self._solved.any() else budget
            starts = [self._starts[place] for place in places]
            bases = [(totals._replace(stamina=lowest[0], luck=lowest[1]), potion) for totals, potion in starts]
            shift = stamina - lowest[0], luck - lowest[1]
            if shared is None or shared[0] != bases:
                shared = bases, self._explore(layout, bases, allowed)
            explored = shared[1]
            peaks = [explored.peaks[name] + more for name, more in zip(CEILINGS, shift, strict=True)]
            if any(shift) and not (explored.shiftable and max(peaks) < MAX_TOTAL):
                bases, shift, explored = starts, (0, 0), self._explore(layout, starts, allowed)
            self._pass(explored, places, bases, shift, play, allowed)

    def _pass(
        self,
        explored: Exploration,
        places: list[int],
        bases: list[Start],
        shift: tuple[int, int],
        play: Play,
        budget: Budget,
    ) -> None:
        rows = explored.layout.rows(starting_state(self._model, base) for base in bases)
        totals, done = self._starts[places[0]][0], int(self._solved.sum())

        def chances(play: Play) -> tuple[Floats, bool]:
            def report(part: float) -> None:
                self._progress((done + part * len(places) * (play.turns is None)) / len(self._starts))

            values = Values(explored, budget, play, shift, report)
            return values.chances(self._model.start, rows, totals.stamina, totals.luck), values.settled

        low, settled = chances(replace(play, hopeful=not explored.layout.forgotten))
        if settled and not explored.layout.forgotten:
            self._low[places], self._high[places], self._solved[places] = low, low, True
            return
        self._low[places] = np.maximum(self._low[places], low)
        high, settled = chances(play) if explored.layout.forgotten else (low, False)
        if not settled:
            high = chances(replace(play, loops_from=WON))[0]
        self._high[places] = np.maximum(np.minimum(self._high[places], high), self._low[places])
        self._solved[places] = self._low[places] == self._high[places]

    def _explore(self, layout: Layout, starts: Sequence[Start], budget: Budget) -> Exploration:
        rows = layout.rows(starting_state(self._model, start) for start in starts)
        return Exploration(self._model, layout, [(self._model.start, rows)], budget)

    def _groups(self, by_skill: bool) -> dict[tuple[int, int, int], list[int]]:
        """The heroes not yet solved, the likeliest first."""
        groups: defaultdict[tuple[int, int, int], list[int]] = defaultdict(list)
        for place in np.flatnonzero(~self._solved).tolist():
            totals = self._starts[place][0]
            groups[totals.skill * by_skill, totals.stamina, totals.luck].append(place)
        if len(groups) == 1:
            return groups
        return dict(sorted(groups.items(), key=lambda item: (item[0][0], -all_heroes()[self._starts[item[1][0]][0]])))


def _less_and_less(model: Model) -> Iterator[list[Has | str]]:
    """What to forget at each try: at first all that can be, then all but the most often read, and at last nothing."""
    reads: Counter[Has | str] = Counter()
    needed: set[Has | str] = set()
    for node in model.nodes:
        for condition in node.battle.unsettled if node.battle else ():
            for atom in atoms(condition):
                needed.update([atom] if isinstance(atom, Has) else names(atom))
        for edge in node.edges:
            needed.add(edge.chance.score if edge.chance else "")
            for atom in atoms(edge.guard):
                reads.update([atom] if isinstance(atom, Has) else model.book.counters.keys() & names(atom))
    forgettable = [each for each, _count in reads.most_common() if each not in needed]
    kept = 0
    while True:
        yield forgettable[kept:]
        kept += max(2, kept // 3)
