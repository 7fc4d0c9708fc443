"""Answers that are not yet exact: their bounds hold, and asking again carries on."""

import json
from contextlib import suppress
from itertools import count, islice

import pytest

from tablee.base.i18n import InputError
from tablee.book.compiler import compile_book
from tablee.book.solve.budget import Budget, OutOfTime, TooLarge
from tablee.book.solve.columns import Layout
from tablee.book.solve.heroes import heroes_of
from tablee.book.solve.lowering import lower
from tablee.book.solve.memory import MEMORY
from tablee.book.solve.narrowing import narrowed
from tablee.book.solve.passes import Passes
from tablee.book.solve.results import AVERAGE_HERO, Totals
from tablee.book.solve.simpler import RESTRICTED, simplifications, without_provisions
from tablee.book.solve.sketch import sketch
from tablee.book.solve.solver import hero_odds, solve_all
from tablee.book.solve.survey import Survey
from tablee.book.solve.tally import Tally
from tablee.book.solve.values import Play
from tests.book.solve.small_books import small_book
from tests.book.solve.test_solver import book, hoard, lucky

TWO_TESTS = "## a\n~ test skill: continue, lost\n~ stamina -12\n~ test stamina: won, lost"


def surveyed(model, heroes, potion, budget):
    tally = Tally(b"", dict.fromkeys(heroes, 1.0), [potion])
    Survey(model, tally).solve(budget)
    return [odds.win for odds in tally.odds().values()]


@pytest.fixture
def allow_checks(monkeypatch):
    """Makes time run out after so many looks at the clock, on a machine of any speed."""

    def allow(checks):
        looks = count()

        def check(_budget, size=0):
            if next(looks) >= checks:
                raise OutOfTime

        monkeypatch.setattr(Budget, "check", check)

    return allow


@pytest.mark.parametrize("seed", range(8))
def test_heroes_solved_together_agree_with_each_alone(seed):
    model = lower(compile_book(small_book(seed)))
    heroes = [Totals(8, stamina, luck, 2) for stamina in (3, 5) for luck in (2, 4)]
    for hero, together in zip(heroes, surveyed(model, heroes, "fortune", Budget.of(60)), strict=True):
        MEMORY.clear()
        assert together.exact
        assert together.low == pytest.approx(hero_odds(model.book, hero, "fortune").win.low, abs=1e-11)


@pytest.mark.parametrize("seed", [pytest.param(n, marks=pytest.mark.sweep if n >= 12 else ()) for n in range(120)])
def test_every_simplification_bounds_the_truth(seed):
    model, start = lower(compile_book(small_book(seed))), (Totals(8, 5, 4, 2), "strength")
    truth, bounds = hero_odds(model.book, *start).win.low, []
    for simpler, layout, play in islice(simplifications(model), 4):
        for turns in (2, play.turns):
            passes = Passes(simpler, layout, Play(restricted=play.restricted, turns=turns), 3)
            # Forgetting that a gain comes only once can make a book larger.
            with suppress(TooLarge):
                bounds.append(passes.run([start], Budget.of(60, megabytes=20)))
    assert bounds
    for low, high in bounds:
        assert low[0] - 1e-11 <= truth <= high[0] + 1e-11


def test_a_book_too_large_gets_bounds_that_hold():
    (bounds,) = surveyed(lower(hoard(16, 16)), [Totals(9, 16, 2, 0)], "none", Budget.of(60, megabytes=0.1))
    assert not bounds.exact
    assert bounds.low <= lucky(9) * (1 - 2**-16) <= bounds.high == pytest.approx(lucky(9))


def test_a_reader_who_never_eats_gives_a_lower_bound():
    model = lower(book("## a\n~ stamina -15\n~ meals +1\n~ test stamina: won, lost"))
    frugal = Passes(without_provisions(model), Layout(model.book), Play(restricted=True), 19)
    low, high = frugal.run([(AVERAGE_HERO, "strength")], Budget.of(60))
    assert (low[0], high[0]) == pytest.approx((lucky(4), 1))


def test_asking_again_in_another_process_tightens_the_bounds_until_they_meet(allow_checks):
    saved, widths = None, []
    while not widths or widths[-1]:
        MEMORY.clear()
        allow_checks(400)
        census = solve_all(book(TWO_TESTS), "none", earlier=saved)
        saved = json.loads(json.dumps(census.saved))
        truths = {hero: lucky(hero.skill) * lucky(hero.stamina - 12) for hero in census.heroes}
        for hero, odds in census.heroes.items():
            assert odds.win.low - 1e-12 <= truths[hero] <= odds.win.high + 1e-12
        widths.append(census.win.high - census.win.low)
        assert len(widths) < 30
        if len(widths) > 1:
            assert widths[-1] < widths[-2]
            assert census.win.value == pytest.approx(sum(truths[h] * census.weights[h] for h in truths), abs=0.01)
    assert len(widths) > 2


def test_asking_again_in_the_same_process_carries_on(allow_checks):
    solved = []
    for _call in range(2):
        allow_checks(400)
        solved.append(solve_all(book(TWO_TESTS), "none").solved)
    assert 0 < solved[0] < solved[1]


def test_saved_work_is_only_for_its_own_book_and_whoever_brought_it():
    saved = solve_all(book("## a\n~ win"), "none").saved
    assert solve_all(book("## a\n~ die"), "none", earlier=saved).win.high == 0
    MEMORY.clear()
    assert solve_all(book("## a\n~ win"), "none", earlier=saved, seconds=0).win.low == 1
    assert solve_all(book("## a\n~ win"), "none", seconds=0).win.low == 0
    for damaged in ("é", "AAAA", saved[:-40]):
        with pytest.raises(InputError, match="damaged"):
            solve_all(book("## a\n~ win"), "none", earlier=damaged)


def baubles(then):
    """Each of 14 baubles costs Stamina and spares less later, so the best play takes none."""
    rooms = [f"## r{n}\n- [Take](#r{n + 1}) {{then: stamina -2, take i{n}}}\n- [Leave](#r{n + 1})" for n in range(14)]
    tolls = "\n".join(f"~ stamina -1 {{unless: i{n}}}" for n in range(14))
    return "\n".join([*rooms, "## r14", tolls, then])


def test_a_book_too_large_for_one_hero_is_estimated_from_its_good_choices():
    model = lower(book(baubles("~ test stamina: won, lost")))
    heroes = [Totals(9, stamina, 2, 0) for stamina in (19, 20, 21)]
    for hero, found in zip(heroes, surveyed(model, heroes, "none", Budget.of(60, megabytes=0.2)), strict=True):
        assert not found.exact
        assert (found.low, found.estimate) == pytest.approx((lucky(hero.stamina - 14),) * 2)
        assert found.high > found.low


def test_the_second_step_on_a_narrowed_book_tries_every_skill_and_is_close():
    model = lower(book("## a\n~ test skill: b, lost\n## b\n~ test luck: won, lost"))
    tally, budget = Tally(b"", heroes := heroes_of(model.book), ["none"]), Budget.of(60)
    list(islice(sketch(model, tally, budget, budget, may_be_quick=False), 2))
    assert {hero.skill for hero, (low,) in zip(heroes, tally.low, strict=True) if low} == set(range(7, 13))
    assert tally.win().estimate == pytest.approx((sum(map(lucky, range(7, 13))) / 6) ** 2, abs=0.02)


def test_an_estimate_keeps_every_door_of_a_crossroads_that_a_winner_needs_once():
    doors = "\n".join(f"- [Door {n}](#hub) {{once}} {{then: take key {n}}}" for n in range(6))
    text = f"## hub\n{doors}\n- [Out](#end) {{if: {' and '.join(f'key {n}' for n in range(6))}}}"
    model = lower(book(text + "\n## end\n~ test stamina 4d6: won, lost"))
    cut = narrowed(model, (Totals(9, 4, 2, 0), "none"), Budget.of(60))
    low, _high = Passes(cut, Layout(model.book), RESTRICTED, 4).run([(Totals(9, 4, 2, 0), "none")], Budget.of(60))
    assert low[0] == pytest.approx(1 / 6**4)


def test_a_book_cut_down_until_it_cannot_be_won_gives_no_estimate():
    """A reader who forgets items skips the detour for the key, without which the real book is lost."""
    detour = "- [Well](#gate) {then: stamina -1, take key}\n- [On](#gate)"
    model = lower(book(baubles(f"{detour}\n## gate\n~ die {{unless: key}}\n~ test stamina: won, lost")))
    (found,) = surveyed(model, [Totals(9, 20, 2, 0)], "none", Budget.of(60, megabytes=0.2))
    assert found.estimate is None or found.estimate == pytest.approx(lucky(5))
    assert found.low <= lucky(5) <= found.high


def test_an_estimate_keeps_the_way_to_gold_that_is_worth_spending():
    rules = "## a\n- [On](#b)\n- [Dig](#b) {then: gold +1}\n## b\n- [Pay](#won) {cost: 1 gold}\n- [Jump](#c)"
    model = lower(book(rules + "\n## c\n~ test skill: won, lost"))
    cut = narrowed(model, start := (AVERAGE_HERO, "none"), Budget.of(60))
    assert Passes(cut, Layout(model.book), RESTRICTED, 19).run([start], Budget.of(60))[0] == pytest.approx([1])


def test_a_reader_who_must_pay_to_win_still_gives_an_estimate():
    model = lower(book("## a\n~ gold +1\n- [Pay](#b) {cost: 1 gold}\n- [No](#lost)\n## b\n~ test skill: won, lost"))
    cut = narrowed(model, start := (AVERAGE_HERO, "none"), Budget.of(60))
    assert Passes(cut, Layout(model.book), RESTRICTED, 19).run([start], Budget.of(60))[0] == pytest.approx([lucky(9)])


@pytest.mark.parametrize("seed", range(12))
def test_loops_left_roughly_settled_give_a_lower_bound(seed):
    model, start = lower(compile_book(small_book(seed))), (Totals(8, 5, 4, 2), "strength")
    low, _high = Passes(model, Layout(model.book), RESTRICTED, 5).run([start], Budget.of(60))
    assert -1e-11 <= hero_odds(model.book, *start).win.low - low[0] <= 0.02
