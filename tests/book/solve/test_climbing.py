"""Loops in which every turn costs Stamina."""

import random

import pytest

from tablee.book.compiler import compile_book
from tablee.book.solve import climbing, values
from tablee.book.solve.memory import MEMORY
from tablee.book.solve.sheets import Pool
from tablee.book.solve.solver import hero_odds
from tests.book.solve.reading import book_text
from tests.book.solve.small_books import small_book
from tests.book.solve.test_against_the_reader import POTIONS, check_against_the_reader


@pytest.fixture
def climbs(monkeypatch):
    """The climbs that are made, even for a single row, and a few slots at a time."""
    made, climb = [], climbing._climb
    monkeypatch.setattr(values, "_ROWS_WORTH_A_CLIMB", 1)
    monkeypatch.setattr(climbing, "_SLOTS_AT_ONCE", 10)
    monkeypatch.setattr(climbing, "_climb", lambda *given: made.append(climb(*given)) or made[-1])
    return made


def maze(seed):
    pick = random.Random(seed).choice
    return book_text(f"""
        ## gate
        ~ gold +{pick([1, 2, 3])}
        ~ meals +{pick([1, 2])}
        - [Rope](#hall) {{then: take rope}} {{then: stamina -1}}
        - [On](#hall)
        ## hall
        {pick(["", "~ eat", "~ luck +1", "~ luck -1"])}
        - [Fly](#out) {{spell: levitation}} {{if: stamina > 3}}
        - [Pay](#bend) {{cost: 1 gold}} {{then: stamina +2}}
        - [Walk](#bend)
        ## bend
        {pick(["~ roll 1d6: 1-4 lost, else out", "~ test skill: out, lost", "~ test luck: out, lost"])}
        ## lost
        ~ stamina -{pick(["1", "2", "1d3"])}
        - [Back](#hall)
        - [Climb](#bend) {{if: rope}}
        ## out
        ~ test stamina 1d6: won, continue
        ~ die
        ## won
        ~ win
    """)


def test_a_lock_tried_until_it_gives(climbs):
    text = book_text("## lock\n~ roll 1d6: 1 open, else continue\n~ stamina -2\n- [Again](#lock)\n## open\n~ win")
    # Stamina 7 allows a try at 7, 5, 3 and 1.
    assert hero_odds(compile_book(text), (8, 7, 7, 0), "none").win.low == pytest.approx(1 - (5 / 6) ** 4, abs=1e-12)
    assert climbs


def test_a_climb_may_begin_where_no_open_way_leads_back(climbs):
    text = book_text("""
        ## gate
        ~ drop key
        ~ stamina -1
        - [On](#lock)
        - [Wait](#lock) {then: stamina -1}
        ## lock
        ~ roll 1d6: 1 open, else continue
        ~ stamina -2
        - [Again](#lock)
        - [Back](#gate) {if: key}
        ## open
        ~ take key
        ~ win
    """)
    assert hero_odds(compile_book(text), (8, 8, 7, 0), "none").win.low == pytest.approx(1 - (5 / 6) ** 4, abs=1e-12)
    assert climbs


@pytest.mark.parametrize("seed", [1, 3, *(pytest.param(seed, marks=pytest.mark.sweep) for seed in (0, 2, 4))])
def test_a_maze_equals_a_search_of_the_real_reader(climbs, seed):
    check_against_the_reader(maze(seed), (6, 4, 4, 1), POTIONS[seed % 4], hints=3)
    assert climbs


def by_turns_alone(book, hero, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(values, "_ROWS_WORTH_A_CLIMB", 10**9)
        chance = hero_odds(book, hero).win.low
    MEMORY.clear()
    return chance


@pytest.mark.parametrize("seed", range(8))
def test_a_climb_solves_a_maze_with_no_turn_of_the_loop(climbs, monkeypatch, seed):
    book = compile_book(maze(seed))
    expected = by_turns_alone(book, (7, 14, 8, 2), monkeypatch)
    monkeypatch.delattr(values.Values, "_loop")
    assert hero_odds(book, (7, 14, 8, 2)).win.low == pytest.approx(expected, abs=1e-11)


def test_a_maze_that_heals_without_end_is_finished_by_turns(climbs):
    text = book_text("""
        ## lock
        ~ stamina -1
        ~ roll 1d20: 1 open, 2-11 continue, else rest
        - [Again](#lock)
        ## rest
        ~ stamina +2
        - [Again](#lock)
        ## open
        ~ win
    """)
    # From Stamina 2, a try leaves 1: it opens (1/20), or a rest (9/20) gives 2 again; otherwise the next try kills.
    assert hero_odds(compile_book(text), (8, 2, 7, 0), "none").win.low == pytest.approx(1 / 11, abs=1e-11)
    assert not all(climbs)


def test_a_maze_whose_rows_cannot_be_told_apart_in_time_is_climbed_row_by_row(climbs, monkeypatch):
    book = compile_book(maze(3))
    expected = by_turns_alone(book, (7, 14, 8, 2), monkeypatch)
    monkeypatch.setattr(climbing, "_MOST_PARTINGS", 1)
    monkeypatch.delattr(values.Values, "_loop")
    assert hero_odds(book, (7, 14, 8, 2)).win.low == pytest.approx(expected, abs=1e-11)


def test_a_tangle_too_large_to_climb_is_solved_by_turns(climbs, monkeypatch):
    book = compile_book(maze(1))
    expected = by_turns_alone(book, (7, 14, 8, 2), monkeypatch)
    monkeypatch.setattr(climbing, "_MOST_SLOTS_AT_ONCE", 12)
    assert hero_odds(book, (7, 14, 8, 2)).win.low == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize("seed", [pytest.param(n, marks=pytest.mark.sweep if n >= 10 else ()) for n in range(150)])
def test_letting_go_of_a_loops_sheets_changes_no_chance(climbs, monkeypatch, seed):
    book = compile_book(maze(seed) if seed % 5 == 0 else small_book(seed))
    expected = by_turns_alone(book, (8, 6, 4, 2), monkeypatch)
    monkeypatch.setattr(Pool, "crowded", True)
    monkeypatch.setattr(Pool, "untidy", True)
    assert hero_odds(book, (8, 6, 4, 2)).win.low == pytest.approx(expected, abs=1e-10)
