"""Finding equal rows, by a hash of each."""

import random
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablee.games.df28.odds.sweep import Ints

Keys = NDArray[np.int64]

_WORTH_A_TABLE = 1500
_KEYS_IN_A_RUN = 16


@cache
def multipliers(count: int) -> Keys:
    """Odd, and the same first ones whatever the count."""
    draw = random.Random(28).randrange
    return np.array([draw(-(2**63), 2**63) | 1 for _each in range(count)], np.int64)


def keys_of(matrix: NDArray[Any], factors: Keys | None = None) -> Keys:
    """One 64-bit hash for each row. Two given rows share one less than once in 10¹⁴, which is taken as never."""
    keys: Keys = np.einsum("c,cr->r", multipliers(len(matrix)) if factors is None else factors, matrix)
    return keys


def distinct(keys: Keys) -> tuple[Ints, Ints]:
    """One place for each distinct key, in the keys' order, and for each place the rank of its key."""
    # An effect mostly adds one number to the keys of rows that were in order, and such runs merge in linear time.
    in_runs = _KEYS_IN_A_RUN * np.count_nonzero(keys[1:] < keys[:-1]) < len(keys)
    order = keys.argsort(kind="stable" if in_runs else None)
    ordered = keys.take(order)
    fresh = np.empty(len(keys), bool)
    fresh[:1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=fresh[1:])
    ranks = np.empty(len(keys), np.intp)
    ranks[order] = fresh.cumsum() - 1
    return order.compress(fresh), ranks


def alike(matrix: NDArray[Any]) -> tuple[Ints, Ints]:
    """As `distinct`, for the rows of a matrix, in no set order, which spares sorting them."""
    keys = keys_of(matrix)
    if len(keys) < _WORTH_A_TABLE:
        return distinct(keys)
    bits, places = len(keys).bit_length() + 1, np.arange(len(keys))
    buckets, table = keys.view(np.uint64) >> np.uint64(64 - bits), np.empty(2**bits, np.intp)
    table[buckets.view(np.int64)] = places
    stand_ins = table.take(buckets.view(np.int64))
    if len(ousted := (keys.take(stand_ins) != keys).nonzero()[0]):
        firsts, ranks = distinct(keys.take(ousted))
        stand_ins[ousted] = ousted.take(firsts).take(ranks)
    is_first = stand_ins == places
    return is_first.nonzero()[0], (is_first.cumsum() - 1).take(stand_ins)


def batches(kinds: NDArray[Any], most: int) -> Iterator[tuple[int, Ints]]:
    """The places of each kind, a few at a time."""
    for kind in np.bincount(kinds).nonzero()[0].tolist():
        places = (kinds == kind).nonzero()[0]
        step = -(-len(places) // -(-len(places) // most))
        for start in range(0, len(places), step):
            yield kind, places[start : start + step]
