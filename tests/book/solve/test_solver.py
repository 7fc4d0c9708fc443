import pickle

import pytest

from tablee.book.compiler import compile_book
from tablee.book.solve.budget import Budget
from tablee.book.solve.columns import Layout
from tablee.book.solve.explore import Exploration
from tablee.book.solve.guide import Action, hint
from tablee.book.solve.lowering import lower
from tablee.book.solve.passes import starting_rows
from tablee.book.solve.results import AVERAGE_HERO
from tablee.book.solve.solver import compare, hero_odds, solve_all, solve_hero
from tablee.games.df28.fight import Encounter, Foe, Wound
from tablee.games.df28.hero import Hero
from tablee.games.df28.odds.chances import luck_chances
from tablee.games.df28.rules.encounters import opening
from tests.book.solve.reading import book_text

ENDS = "\n## won\n~ win\n## lost\n~ die"


def book(body, front=""):
    return compile_book(book_text(body + ENDS, front))


def lucky(score):
    return sum(first + second <= score for first in range(1, 7) for second in range(1, 7)) / 36


@pytest.mark.parametrize(
    ("rules", "potion", "chance"),
    [
        ("~ test luck: won, continue\n~ test luck: won, lost", "none", lucky(9) + (1 - lucky(9)) * lucky(8)),
        ("~ luck -5\n~ test luck: won, lost", "fortune", lucky(10)),
        ("~ skill -3\n~ test skill: won, lost", "skill", lucky(9)),
        ("~ stamina -19\n~ stamina +5\n~ win", "strength", 0),
        ("~ stamina -15\n~ meals +2\n~ test stamina: won, lost", "none", lucky(8)),
        ("~ stamina -15\n~ meals +1\n~ eat {no gain}\n~ test stamina: won, lost", "none", lucky(4)),
        ("~ eat: stamina -14\n~ test stamina: won, lost", "none", lucky(5)),
        ("~ luck +2\n~ test luck: won, lost", "none", lucky(9)),
        ("~ luck +2 {beyond}\n~ test luck: won, lost", "none", lucky(11)),
        ("~ starting luck -4\n~ restore luck\n~ test luck: won, lost", "none", lucky(5)),
        ("~ gold +2d6\n- [Pay](#won) {cost: 8 gold}", "none", 1 - lucky(7)),
        ("~ power -12\n- [Fly](#won) {spell: levitation}", "none", 1),
        ("~ power -13\n- [Fly](#won) {spell: levitation}", "none", 0),
        ("~ roll 2d6 against skill: below lost, equal won, above lost", "none", 4 / 36),
        ("~ roll 1d6: 1 won, 2-3 lost, 4-6 a", "none", 1 / 3),
        ("~ stamina -5\n~ roll 1d2: 1 won, 2 a", "none", 1 - 1 / 8),
        ("- [Wait](#a)", "none", 0),
        ("~ go a {if: luck > 3}\n~ win", "none", 0),
    ],
)
def test_chances_that_can_be_worked_out_by_hand(rules, potion, chance):
    assert hero_odds(book(f"## a\n{rules}"), AVERAGE_HERO, potion).win[:2] == pytest.approx((chance, chance), abs=1e-10)


def test_a_slow_loop_is_solved_to_the_end():
    slow = book("## a\n~ roll 4d6: 4 won, 24 lost, 5 lost, else a")
    assert hero_odds(slow, potion="none", seconds=20).win[:2] == pytest.approx((1 / 6, 1 / 6), abs=1e-10)


def test_two_doses_of_fortune_can_be_drunk_at_one_stop():
    twice = book("## a\n~ test luck: won, lost", "doses: 2")
    assert hero_odds(twice, potion="fortune").win.low == pytest.approx(lucky(11))


FORK = """
    ## fork
    - [Bridge](#bridge)
    - [Ford](#ford)
    - [Whisper](#ford) {answer: heron}
    ## bridge
    ~ test skill: won, lost
    ## ford
    ~ stamina -3d6
    ~ stamina -2
    ~ win
"""


def test_a_report_gives_the_route_the_deaths_and_the_random_reader():
    report = solve_hero(book(FORK), AVERAGE_HERO, "none")
    assert report.journey.route == ("fork", "ford")
    assert report.journey.deaths == pytest.approx({"ford": 4 / 216})
    assert report.random_reader == pytest.approx((lucky(9) + 212 / 216) / 2)
    assert pickle.loads(pickle.dumps(report)) == report


def test_what_changed_ignores_prose_and_line_numbers():
    old = book(FORK)
    new = book(
        "## fork\nA new line.\n" + FORK.replace("## fork", "").replace("stamina -2", "stamina -9") + "## inn\n~ win"
    )
    changes = compare(old, solve_hero(old, potion="none"), new, solve_hero(new, potion="none"))
    assert (changes.added, changes.removed, changes.edited) == (("inn",), (), ("ford",))
    assert (changes.onto_route, changes.off_route) == (("bridge", "won"), ("ford",))
    assert changes.deaths["lost"] == pytest.approx((0, 1 - lucky(9)))
    assert changes.after.low == pytest.approx(lucky(9))


def test_the_census_weighs_heroes_as_the_dice_make_them():
    census = solve_all(book("## a\n~ go lost {if: power < 9}\n~ test luck: won, lost"))
    fortunes = [lucky(luck + 1) for luck in range(7, 13)]
    assert len(census.heroes) == 4356
    assert census.win.low == pytest.approx(35 / 36 * sum(fortunes) / 6)
    assert census.heat("luck", "power")[7][9].low == pytest.approx(lucky(8))
    assert census.heroes[AVERAGE_HERO].potion == "fortune"
    assert {hero.power for hero in census.hopeless} == {8}


def hoard(items, at_once):
    """Each item is found by a toss, and is missed `at_once` paragraphs later."""
    lines = []
    for place in range(items + at_once):
        lines += [f"## p{place}", f"~ stamina -1 {{unless: i{place - at_once}}}" * (place >= at_once)]
        lines += [f"~ roll 1d2: 1 p{place + 1}, 2 continue\n~ take i{place}" * (place < items), f"~ go p{place + 1}"]
    return book("\n".join([*lines, f"## p{items + at_once}", "~ test skill: won, lost"]))


def test_items_that_can_no_longer_matter_are_forgotten():
    model = lower(hoard(30, 3))
    rows = starting_rows(model, layout := Layout(model.book), [(AVERAGE_HERO, "none")])
    explored = Exploration(model, layout, [(model.start, rows)], Budget.of(60))
    assert max(place.size for place in explored.places.values()) == 2**3


@pytest.mark.parametrize(("rule", "matter"), [("~ luck -1", False), ("~ stamina +1", False), ("~ stamina -1", True)])
def test_meals_are_followed_only_while_stamina_can_still_matter(rule, matter):
    model = lower(book(f"## a\n~ meals +1d6\n- [On](#b)\n## b\n- [On](#c)\n## c\n{rule}\n~ test skill: won, lost"))
    rows = starting_rows(model, layout := Layout(model.book), [(AVERAGE_HERO, "none")])
    explored = Exploration(model, layout, [(model.start, rows)], Budget.of(60))
    assert (max(place.size for place in explored.places.values()) > 1) == matter


def test_luck_advice_counts_the_rest_of_the_book():
    ahead = book("## a\n~ fight Rat 7/4\n~ test luck: continue, lost\n~ test luck: won, lost")
    hero = Hero.fresh(9, 8, 9, 0)
    fight, wound = opening(hero, Encounter((Foe("Rat", 7, 4),))), Wound(on_hero=False, foe=0, damage=2)
    tested, kept = luck_chances(hero, fight, wound)
    assert tested > kept
    assert hint(ahead, "a", 0, hero, fight=fight, wound=wound).best == Action("keep_luck")
    assert hint(book(FORK), "fork", 0, hero, seconds=0) is None


def test_a_report_says_what_each_choice_loses():
    choices = solve_hero(book(FORK), AVERAGE_HERO, "none").journey.choices
    gap = 212 / 216 - lucky(9)
    assert choices["fork", 0] == pytest.approx((1, 0, gap, gap))
    assert choices["fork", 1] == pytest.approx((1, 1, 0, 0))


@pytest.mark.parametrize(
    ("rules", "potion", "chance"),
    [
        ("~ luck -5\n- [On](#b)\n## b {no potion}\n~ test luck: won, lost", "fortune", lucky(10)),
        ("~ stamina -15\n- [On](#b)\n## b\n~ stamina -4\n- [On](#won)", "strength", 1),
        ("~ skill -3\n- [On](#won) {if: skill >= 9}", "skill", 1),
        ("~ luck -5\n- [On](#b) {then: doses -1}\n## b\n~ test luck: won, lost", "fortune", lucky(10)),
        ("- [On](#won) {if: starting luck > 9}", "fortune", 1),
    ],
)
def test_a_potion_is_drunk_at_the_last_stop_where_it_helps(rules, potion, chance):
    assert hero_odds(book(f"## a\n{rules}"), AVERAGE_HERO, potion).win.low == pytest.approx(chance)


def test_the_best_route_makes_no_pointless_detour():
    hall = book("## hall\n- [Look](#closet) {once}\n- [Leave](#won)\n## closet\n- [Back](#hall)")
    assert solve_hero(hall).journey.route == ("hall", "won")
