"""A short cut for slow loops, such as rolling until four sixes, which would take thousands of turns.

One turn of a loop is a convex, increasing function of the values at its heads. So if no value's second rise is less
than r times its first, the rises to come add up to at least a geometric series, whose sum is safe to leap to.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from tablee.book.solve.explore import Places
from tablee.book.solve.keys import alike
from tablee.book.solve.sheets import Pool
from tablee.games.df28.odds.graph import Floats

_NOISE = 1e-15
_SHEETS_AT_ONCE = 256


def leap(pool: Pool, turns: Sequence[Mapping[int, Places]]) -> dict[int, Places]:
    """From the sheets of each head after three turns in a row, better ones; or none, if there is little to gain."""
    histories = {}
    for head in turns[0]:
        history = np.array([turn[head] for turn in turns])
        firsts, ranks = alike(history)
        histories[head] = history[:, firsts], ranks
    ratio = 1.0
    for history, _ranks in histories.values():
        for first, second, third in _sheets(pool, history):
            noise = _NOISE * third
            rising = second - first > 4 * noise
            ratio = np.min((third - second - noise)[rising] / (second - first + noise)[rising], initial=ratio)
    if not 0.5 < ratio < 1:
        return {}
    found = {}
    for head, (history, ranks) in histories.items():
        parts = [
            pool.add(third + np.maximum(third - second - _NOISE * third, 0) * (second > first) * ratio / (1 - ratio))
            for first, second, third in _sheets(pool, history)
        ]
        found[head] = np.concatenate(parts)[ranks]
    return found


def _sheets(pool: Pool, history: Places) -> Iterator[Floats]:
    for start in range(0, history.shape[1], _SHEETS_AT_ONCE):
        yield pool.get(history[:, start : start + _SHEETS_AT_ONCE])
