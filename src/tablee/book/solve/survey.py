"""Chances for many heroes within a budget: first an estimate, then exact answers or, failing those, bounds."""

import signal
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice

import numpy as np

from tablee.book.solve.budget import Budget, OutOfTime, TooLarge
from tablee.book.solve.columns import Layout
from tablee.book.solve.estimates import sample
from tablee.book.solve.model import Model
from tablee.book.solve.passes import Passes, Progress, Start, silent
from tablee.book.solve.simpler import simplifications
from tablee.book.solve.sketch import narrowed_book, sketch
from tablee.book.solve.tally import Tally
from tablee.book.solve.values import Play
from tablee.games.df28.odds.graph import Floats
from tablee.games.df28.odds.sweep import Ints

_SHARED_TOTALS = (2, 3, 4, 4)
"""The heroes of a pass share their first totals: Skill and Stamina or, to fit in less memory, Luck and Power too.
At the last split, each potion has a pass of its own."""
_BY_POTION = len(_SHARED_TOTALS) - 1
_FIRST_SECONDS = 8.5
_SECONDS_FOR_MORE_HEROES = 15
_SECONDS_FOR_AN_ESTIMATE = 5
_QUICK_SHARE = 0.45
_ENOUGH_HEROES = 12
_MOST_SKETCHES = 6
_EXACT_SHARE = 0.75
_RESTRICTED_SHARE = 0.4
_SECONDS_WORTH_SHARING = 8


class Survey:
    """Improves a tally for as long as it is given. `improved` is called after each gain."""

    def __init__(
        self,
        model: Model,
        tally: Tally,
        progress: Progress = silent,
        improved: Callable[[], None] = lambda: None,
        workers: int = 1,
    ) -> None:
        self._model, self._tally, self._progress, self._improved = model, tally, progress, improved
        self._workers = workers
        self._in_order = cache(self._ordered)

    def solve(self, budget: Budget) -> None:
        tally = self._tally
        if len(tally.heroes) > 1:
            later = budget.at_most(max(_SECONDS_FOR_MORE_HEROES, budget.left * _QUICK_SHARE))
            self._answer_quickly(budget.at_most(_FIRST_SECONDS), later)
        elif self._model.stand_ins:
            # Such a book is seldom solved exactly, so its estimate comes first, whatever that takes.
            self._answer_quickly(budget, budget)
        if narrowed_book(tally):
            # The book is long to solve, so quick bounds on every hero tell more than a few exact chances.
            with suppress(TooLarge):
                self._bound(budget.share(_QUICK_SHARE), steps=1 + bool(self._model.stand_ins))
        self._solve_exactly(budget)
        if not tally.has_estimate:
            most = budget.share(0.9)
            list(self._sketch(most, most, may_be_quick=False))
        if not tally.solved.all():
            with suppress(TooLarge):
                self._bound(budget)

    def _answer_quickly(self, soon: Budget, later: Budget) -> None:
        """One hero first. If a whole pass is quick too, the next passes make the best estimate; if not, more heroes."""
        tally, first = self._tally, self._in_order(_SHARED_TOTALS[0])[0]
        if tally.solved[first].all() or self._has_enough_heroes():
            return
        for step, _heroes in enumerate(self._sketch(soon, later)):
            if step == 0 and not (narrowed_book(tally) or tally.splits):
                with suppress(TooLarge):
                    self._run(self._exact_passes(), first, soon.share(_QUICK_SHARE))
                    return
            if not soon.left and self._has_enough_heroes():
                return

    def _has_enough_heroes(self) -> bool:
        return bool(np.isfinite(self._tally.sketched[:, 0]).sum() >= _ENOUGH_HEROES)

    def _sketch(self, soon: Budget, later: Budget, may_be_quick: bool = True) -> Iterator[None]:
        if self._tally.sketches < _MOST_SKETCHES and soon.left:
            self._tally.sketches += 1
            with suppress(TooLarge):
                for _step in sketch(self._model, self._tally, soon, later, may_be_quick):
                    self._improved()
                    yield

    def _exact_passes(self, may_hurry: bool = False) -> Passes:
        play = Play(passes=len(self._in_order(_SHARED_TOTALS[self._tally.splits])), may_hurry=may_hurry)
        return Passes(self._model, Layout(self._model.book), play, self._tally.lowest_stamina)

    def _solve_exactly(self, budget: Budget) -> None:
        """Time is kept back for bounds until a pass has been seen to end, and for good once passes are split."""
        tally, trial = self._tally, budget.share(_EXACT_SHARE)
        if not tally.has_estimate and budget.left > 2 * _SECONDS_FOR_AN_ESTIMATE:
            trial = trial.at_most(budget.left - _SECONDS_FOR_AN_ESTIMATE)
        while tally.splits < len(_SHARED_TOTALS) and (groups := self._unsolved(_SHARED_TOTALS[tally.splits])):
            passes = self._exact_passes(may_hurry=len(tally.heroes) == 1)
            try:
                self._run(passes, groups[0], trial)
                if not tally.solved[groups[0]].all():
                    tally.sketched[groups[0]] = tally.low[groups[0]]
                    return
                self._run_all(passes, groups[1:], trial.share(0.5) if tally.splits else budget)
            except OutOfTime:
                return
            except TooLarge:
                tally.splits = max(tally.splits + 1, _BY_POTION if len(groups[0]) == 1 else 0)
                if tally.splits == _BY_POTION and len(tally.potions) == 1:
                    tally.splits += 1

    def _run_all(self, passes: Passes, groups: Sequence[Ints], budget: Budget) -> None:
        for number, heroes in enumerate(groups, 1):
            began = time.monotonic()
            self._run(passes, heroes, budget)
            seconds_needed = (time.monotonic() - began) * (len(groups) - number)
            if self._workers > 1 and not self._tally.splits and seconds_needed > _SECONDS_WORTH_SHARING:
                return self._share(passes, groups[number:], budget)
        return None

    def _share(self, passes: Passes, groups: Sequence[Ints], budget: Budget) -> None:
        import multiprocessing  # a browser has none

        with multiprocessing.get_context("spawn").Pool(self._workers, _employ, (passes, budget.left)) as pool:
            for heroes, found in zip(groups, pool.imap(_work, map(self._tally.starts, groups)), strict=True):
                self._note(heroes, slice(None), *found)

    def _bound(self, budget: Budget, steps: int | None = None) -> None:
        """A restricted reader gives only lower bounds, so one who cannot end a single pass in time is passed over."""
        tally, groups = self._tally, self._in_order(_SHARED_TOTALS[0])
        for model, layout, play in islice(simplifications(self._model, narrowed_book(tally)), tally.cursor[0], steps):
            budget.check()
            passes = Passes(model, layout, replace(play, passes=len(groups)), tally.lowest_stamina)
            step, first = tally.cursor
            for number in range(first, len(groups)):
                on_trial = play.restricted and number == 0
                try:
                    if not tally.solved[groups[number]].all():
                        self._run(passes, groups[number], budget.share(_RESTRICTED_SHARE) if on_trial else budget)
                except TooLarge as error:
                    if not play.restricted or (isinstance(error, OutOfTime) and (steps or not on_trial)):
                        raise
                    break
                tally.cursor = step, number + 1
            tally.cursor = step + 1, 0

    def _run(self, passes: Passes, heroes: Ints, budget: Budget) -> None:
        budget.check()
        tally = self._tally
        apart = [slice(place, place + 1) for place in range(len(tally.potions))]
        for potions in apart if tally.splits == _BY_POTION else [slice(None)]:
            if (tally.low != tally.high)[heroes, potions].any():
                starts = tally.starts(heroes, potions)
                self._note(heroes, potions, *passes.run(starts, budget, self._progress_of(len(starts))))

    def _progress_of(self, starts: int) -> Progress:
        """Reports one pass as a part of the whole."""
        done, size = self._tally.part_solved, starts / self._tally.low.size
        return lambda part: self._progress(done + part * size)

    def _note(self, heroes: Ints, potions: slice, low: Floats, high: Floats) -> None:
        self._tally.narrow((heroes, potions), low.reshape(len(heroes), -1), high.reshape(len(heroes), -1))
        self._progress(self._tally.part_solved)
        self._improved()

    def _unsolved(self, shared: int) -> list[Ints]:
        solved = self._tally.solved
        return [heroes for heroes in self._in_order(shared) if not solved[heroes].all()]

    def _ordered(self, shared: int) -> list[Ints]:
        """The heroes of each pass: first those who tell most about the others, then the likeliest."""
        tally = self._tally
        groups: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
        for place, hero in enumerate(tally.heroes):
            groups[hero[:shared]].append(place)
        telling = [tally.heroes[hero][:shared] for hero in sample(tally.totals, tally.weights)]

        def urgency(key: tuple[int, ...]) -> tuple[int, float]:
            return telling.index(key) if key in telling else len(telling), -float(tally.weights[groups[key]].sum())

        return [np.array(groups[key]) for key in sorted(groups, key=urgency)]


_job: list[tuple[Passes, Budget]] = []


def _employ(passes: Passes, seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _job.append((passes, Budget.of(seconds)))


def _work(starts: list[Start]) -> tuple[Floats, Floats]:
    passes, budget = _job[0]
    return passes.run(starts, budget)
