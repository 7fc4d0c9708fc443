"""Finding equal rows."""

import numpy as np
import pytest

from tablee.book.solve.keys import alike, batches, distinct, keys_of


def matrix(seed):
    """From a few rows to enough for a table, with many or few equal ones."""
    draw = np.random.default_rng(seed)
    return draw.integers(-1, draw.choice([1, 5, 40]), (3, draw.choice([1, 50, 6000])), np.int32)


@pytest.mark.parametrize("seed", range(20))
def test_each_row_is_given_one_that_equals_it_and_no_two_of_those_are_equal(seed):
    rows = matrix(seed)
    for firsts, ranks in (alike(rows), distinct(keys_of(rows))):
        assert (rows[:, firsts][:, ranks] == rows).all()
        assert len(firsts) == len(set(map(tuple, rows.T.tolist())))


@pytest.mark.parametrize("seed", range(10))
def test_keys_come_in_one_order_whether_or_not_they_arrive_in_runs(seed):
    keys = keys_of(matrix(seed))
    in_runs = np.concatenate([np.sort(keys[::2]), np.sort(keys[1::2])])
    for given in (keys, in_runs):
        assert given[distinct(given)[0]].tolist() == sorted(set(keys.tolist()))


def test_batches_hold_every_place_once_and_one_kind_each():
    kinds = np.array([2, 0, 2, 2, 2, 0, 2])
    assert [(kind, places.tolist()) for kind, places in batches(kinds, 3)] == [(0, [1, 5]), (2, [0, 2, 3]), (2, [4, 6])]
