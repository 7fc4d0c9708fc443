import pytest

from tablee.engine.conformance import check
from tests.games.cairn.random_play import TRIAL


@pytest.mark.parametrize("seed", range(3))
def test_random_play(seed):
    assert check(TRIAL, seed, steps=250).accepted["attack"]
