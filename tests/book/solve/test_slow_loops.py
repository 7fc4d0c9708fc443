"""Loops that take hundreds of turns to settle, and the leaps that shorten them."""

import numpy as np
import pytest

from tablee.book.compiler import compile_book
from tablee.book.solve import reuse, values
from tablee.book.solve.budget import Budget
from tablee.book.solve.extrapolation import leap
from tablee.book.solve.sheets import Grid, Pool
from tablee.book.solve.solver import hero_odds
from tablee.book.solve.survey import Survey
from tests.book.solve.reading import book_text


@pytest.fixture
def turns(monkeypatch):
    made, turn = [], values.Values._turn
    monkeypatch.setattr(values.Values, "_turn", lambda *given: made.append(None) or turn(*given))
    return made


def chance(rules):
    return hero_odds(compile_book(book_text(rules)), (8, 6, 7, 0), "none").win.low


def test_a_quick_loop_does_not_hold_back_the_leaps_of_a_slow_one(turns):
    # The gate wins 1 time in 4 and leads to the lock 1 in 4; the lock opens 1 time in 216, and sends back 1 in 216.
    # So gate = 1/4 + lock/4 + gate/4 and lock = 1/2 + gate/2, which gives 3/5.
    assert chance("""
        ## gate
        ~ roll 1d4: 1 won, 2 lock, 3 gate, 4 lost
        ## lock
        ~ roll 3d6: 3 won, 18 gate, else lock
        ## won
        ~ win
        ## lost
        ~ die
    """) == pytest.approx(3 / 5, abs=1e-10)
    # Turns alone would take about 4,000.
    assert len(turns) < 400


def test_a_gambler_with_a_fair_coin_reaches_a_sum_as_often_as_his_purse_is_a_part_of_it():
    assert chance("""
        ~ counter gold {start: 3} {max: 12}
        ## table
        ~ win {if: gold >= 12}
        ~ die {if: gold = 0}
        ~ roll 1d2: 1 table (gold +1), 2 table (gold -1)
    """) == pytest.approx(3 / 12, abs=1e-10)


def test_a_loop_that_runs_out_of_time_gives_an_estimate_and_leaves_nothing_false_behind(monkeypatch):
    slow = compile_book(book_text("## a\n~ roll 1d6: 1 won, 2 lost, else a\n## won\n~ win\n## lost\n~ die"))
    with monkeypatch.context() as patch:
        patch.setattr(values, "_TIME_LEFT_TO_HURRY", 2)
        patch.setattr(reuse, "_WORK_FOR_A_SHEET", 0)
        patch.setattr(Survey, "_bound", lambda *_given: None)
        hurried = hero_odds(slow, potion="none").win
    assert 0.48 < hurried.low == hurried.estimate < 1 / 2 < hurried.high
    assert hero_odds(slow, potion="none").win[:2] == pytest.approx((1 / 2, 1 / 2), abs=1e-11)


@pytest.mark.parametrize("seed", range(30))
def test_a_leap_never_passes_the_truth(seed):
    """On a made-up loop: in each cell, the best of three actions that lead to other cells, to a win or to a loss."""
    draw, grid = np.random.default_rng(seed), Grid(None, 2, 1)
    moves = draw.random((3, grid.size, grid.size)) ** draw.choice([1, 20])
    leaving = 10 ** draw.uniform(-2.5, -0.5, (3, grid.size))
    moves *= ((1 - leaving) / moves.sum(axis=2))[..., None]
    wins = leaving * draw.random(leaving.shape)

    def after(chances, turns):
        for _turn in range(turns):
            chances = (moves @ chances + wins).max(axis=0)
        return chances

    pool, chances = Pool(grid, Budget.of(60, megabytes=1)), np.zeros(grid.size)
    truth, leaps = after(np.ones(grid.size), 12_000), 0
    for _round in range(20):
        steps = [chances := after(chances, 2) for _step in range(3)]
        if leapt := leap(pool, [{0: pool.add(each[None])} for each in steps]):
            chances, leaps = pool.get(leapt[0])[0], leaps + 1
            assert (steps[2] <= chances + 1e-15).all() and (chances <= truth + 1e-13).all()
    assert leaps
