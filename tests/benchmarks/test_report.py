from importlib import import_module
from pathlib import Path

import pytest


@pytest.fixture
def verdict(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    harness, report = import_module("harness"), import_module("report")

    def of(ours, *peers, **target):
        measured = {f"peer{at}": harness.Measured(*peer) for at, peer in enumerate(peers)}
        return report.race_row(harness.Race("work", print, **target), harness.Measured(*ours), measured)[-1]

    return of


def test_the_fastest_peer_sets_the_ratio(verdict):
    assert verdict((1, 7), (20, 7), (99, 7), times=15) == "met"
    assert verdict((1, 7), (10, 7), (99, 7), times=15) == "missed"


def test_speed_does_not_excuse_another_answer(verdict):
    assert verdict((1, {1: 0.5}), (99, {1: 0.5, 2: 0.5}), times=15) == "answer differs from peer0"


def test_a_peer_that_hangs_wins_no_ratio_for_us(verdict):
    assert verdict((1, 7), (None, None, "crashed"), times=15) == "no peer answered"
    assert verdict((0.5, 7), (None, None, "crashed"), seconds=1) == "met"
