"""A short cut for slow loops, such as trying again until a double six, which would take thousands of turns.

Some turns of a loop are a convex, increasing function of the values at its heads. So if each value's second rise is at
least `ratio` times its first, less a `slack`, the same holds of every later rise. Their least sum is safe to leap by.
The slack lets one ratio serve, although some values have settled sooner than others.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from tablee.book.solve.explore import Places
from tablee.book.solve.keys import alike
from tablee.book.solve.sheets import Pool
from tablee.games.df28.odds.graph import Floats

NOISE = 1e-15
"""A chance may be off by this part of itself after a turn."""
_SHEETS_AT_ONCE = 256
_CAUTIONS = np.array([1, 1.0001, 1.001, 1.01, 1.03, 1.1, 1.3, 2, 4])
"""The ratios that are tried are this many times further from 1 than that of the value which rises most."""
_LEAST_GAIN = 0.3
"""In rises. A smaller leap does not pay for unsettling the values that follow."""


def leap(pool: Pool, turns: Sequence[Mapping[int, Places]]) -> dict[int, Places]:
    """From the sheets of each head at three even steps, better ones; or none, if there is little to gain."""
    heads = list(turns[0])
    history = np.array([np.concatenate([turn[head] for head in heads]) for turn in turns])
    moved = np.flatnonzero(history[0] != history[2])
    firsts, ranks = alike(history[:, moved])
    histories = history[:, moved[firsts]]
    if (found := _best_ratio(pool, histories)) is None:
        return {}
    leapt = [pool.add(last + _rises_to_come(rise, *found)) for _before, rise, last in _rises(pool, histories)]
    history[2, moved] = np.concatenate(leapt)[ranks]
    return dict(zip(heads, np.split(history[2], np.cumsum([len(turns[0][head]) for head in heads[:-1]])), strict=True))


def _best_ratio(pool: Pool, histories: Places) -> tuple[float, float] | None:
    """With its slack: those that give most to the value which rises most."""
    steepest, before_it, highest = 0.0, 0.0, 0.0
    for before, rise, last in _rises(pool, histories):
        highest = max(highest, last.max())
        if rise.max() > steepest:
            steepest, before_it = rise.max(), before.flat[rise.argmax()]
    if not 0 < steepest < before_it:
        return None
    ratios = 1 - (1 - steepest / before_it) * _CAUTIONS
    ratios = ratios[ratios > 0]
    slacks = np.zeros(len(ratios))
    for before, rise, _last in _rises(pool, histories):
        slacks = np.maximum(slacks, [(ratio * before - rise).max() for ratio in ratios])
    slacks += 4 * NOISE * highest
    gains = _rises_to_come(np.array(steepest), ratios, slacks)
    if gains.max(initial=0) < _LEAST_GAIN * steepest:
        return None
    return float(ratios[gains.argmax()]), float(slacks[gains.argmax()])


def _rises_to_come(rise: Floats, ratio: Floats | float, slack: Floats | float) -> Floats:
    """The least sum of the rises after this one, for as long as they are sure to be above 0."""
    floor = slack / (1 - ratio)
    height = np.maximum(rise, 0) + floor
    steps = np.floor(np.log(floor / height) / np.log(ratio))
    return np.asarray(height * ratio * (1 - ratio**steps) / (1 - ratio) - floor * steps)


def _rises(pool: Pool, histories: Places) -> Iterator[tuple[Floats, Floats, Floats]]:
    """The first rise, the second, and the last sheets."""
    for start in range(0, histories.shape[1], _SHEETS_AT_ONCE):
        first, second, third = pool.get(histories[:, start : start + _SHEETS_AT_ONCE])
        yield second - first, third - second, third
