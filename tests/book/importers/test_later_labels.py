"""The passages whose labels have `later`, played with scripted dice. Expected values are from the books' text."""

from functools import cache

import pytest

from tablee.book.files import load
from tablee.book.reader import commands as do
from tablee.book.reader.state import Situation
from tablee.engine import Refusal
from tests.book.helpers import WOUNDS_FOE, WOUNDS_HERO, Reader
from tests.book.importers.facts import BOOKS

pytestmark = pytest.mark.sweep


@pytest.fixture
def read(cases):
    return lambda name, paragraph, **hero: Reader(_text(cases, name), paragraph=paragraph, **hero)


@cache
def _text(cases, name):
    return load(cases / "books" / "amateur" / BOOKS[name]).text


def open_ways(played):
    choices, paragraph = played.view.choices, Situation.of(played.world).paragraph
    return {each.place: paragraph.choices[each.place].target for each in choices if not (each.closed or each.stays)}


def go(played, target):
    (place,) = (place for place, way in open_ways(played).items() if way == target)
    return played.do(do.Choose(place))


def pick(played, *words):
    (text,) = (each for each in played.choices if all(word in each for word in words))
    return played.choose(text)


def rounds(played, dice, count):
    for _round in range(count):
        played.round(dice, ["keep"] * (played.hero.luck > 0))
    return played


def totals(hero):
    return hero.skill, hero.stamina, hero.luck


@pytest.mark.parametrize(("paragraph", "hired"), [("12", (12, 15, 7)), ("26", (10, 18, 8)), ("33", (9, 12, 10))])
def test_beast_a_hired_hero_fights_and_their_death_leads_on(read, paragraph, hired):
    played = go(go(read("beast", "9", belongings="gold=30"), paragraph), "20").proceed()
    assert totals(played.hero) == hired
    rounds(played, WOUNDS_HERO, (hired[1] + 1) // 2)
    assert (played.at, totals(played.hero)) == ("38", (9, 20, 10))
    assert paragraph not in open_ways(go(played, "9")).values()


def test_beast_the_warrior_flees_after_two_hits_is_healed_and_fights_to_the_death(read):
    played = rounds(go(read("beast", "12", belongings="gold=10"), "20").proceed(), WOUNDS_HERO, 3)
    with pytest.raises(Refusal):
        played.round(WOUNDS_FOE).do(do.Flee())
    assert played.round(WOUNDS_FOE).do(do.Flee()).at == "10"
    go(played, "20").proceed()
    # Three wounds, the usual price of flight, then the potion.
    assert (played.hero.stamina, played.fight.lives, played.fight.encounter.escape) == (15 - 6 - 2 + 4, (13,), None)
    assert list(open_ways(rounds(played, WOUNDS_FOE, 13)).values()) == ["3"]


def test_beast_the_knight_never_flees_and_meets_the_wounds_that_others_left(read):
    played = rounds(go(read("beast", "12", belongings="gold=10"), "20").proceed(), WOUNDS_FOE, 4)
    go(go(go(rounds(played, WOUNDS_HERO, 8), "9"), "26"), "20").proceed()
    assert (played.fight.lives, played.fight.encounter.escape) == ((11,), None)


def test_beast_the_torch_weakens_it(read):
    played = read("beast", "28")
    assert (played.score("beast:skill"), played.score("beast:stamina")) == (11, 14)
    fight = go(read("beast", "12", belongings="beast skill=11, beast stamina=14"), "20").proceed().fight
    assert (fight.encounter.foes[0].skill, fight.lives) == (11, (14,))


def test_beast_only_the_blacksmith_finds_a_potion_that_restores_all_stamina(read):
    assert read("beast", "18", belongings="farmer").view.items == ()
    assert read("beast", "18", belongings="blacksmith").view.items == ("Potion of Strength",)
    played = pick(read("beast", "28", belongings="potion of strength"), "Drink")
    assert (played.hero.stamina, played.view.items) == (20, ())


def test_dragon_the_sum_needs_all_four_numbers(read):
    numbers = [f"number {each}" for each in (18, 7, 15, 1)]
    assert str(18 + 7 + 15 + 1 + 26) in open_ways(read("dragon", "4", belongings=", ".join(numbers))).values()
    assert "67" not in open_ways(read("dragon", "4", belongings=", ".join(numbers[1:]))).values()


@pytest.mark.parametrize(("second", "target"), [([3, 3], "82"), ([3, 4], "82"), ([4, 4], "64")])
def test_dragon_the_second_throw_must_not_exceed_the_first(read, second, target):
    assert read("dragon", "12", dice=[2, 5]).proceed(second).at == target


def test_dragon_the_tree_takes_an_item_or_four_points_of_luck(read):
    given = pick(read("dragon", "84", belongings="ebony key"), "Take one item")
    assert (given.view.items, given.hero.luck, set(open_ways(given).values())) == ((), 10, {"53", "68", "51"})
    assert pick(read("dragon", "84", belongings="ebony key"), "do not").hero.luck == 6
    assert len(read("dragon", "84").choices) == 1


def test_dragon_the_guardian_falls_at_the_sixth_hit(read):
    played = read("dragon", "97", skill=12).proceed().round(WOUNDS_HERO)
    for _hit in range(5):
        played.round(WOUNDS_FOE, ())
    assert (played.hero.stamina, played.fight.lives) == (12, (14,))
    assert list(open_ways(played.round(WOUNDS_FOE, ())).values()) == ["59"]


def test_feathers_the_monks_puzzle_wins_or_loses_the_stake(read):
    def staked():
        return pick(read("feathers", "2", belongings="gold=10"), "willing", "(stake 3 gold")

    assert len(read("feathers", "2", belongings="gold=10").choices) == 1 + 5
    assert go(staked(), "44").score("gold") == 7
    # Yellow, blue, yellow, red.
    assert go(staked().do(do.Guess(str(2 * (2 * 1 + 3 * 2 + 2 * 3 + 1 * 4)))), "44").score("gold") == 13


@pytest.mark.parametrize(
    ("side", "dice", "count", "gold"),
    [("ORC", WOUNDS_FOE, 7, 14), ("ORC", WOUNDS_HERO, 4, 6), ("THUG", WOUNDS_FOE, 4, 14), ("THUG", WOUNDS_HERO, 7, 6)],
)
def test_feathers_a_bet_on_the_brawl(read, side, dice, count, gold):
    played = rounds(pick(read("feathers", "26", belongings="gold=10"), side, "(stake 4 gold").proceed(), dice, count)
    assert (played.score("gold"), totals(played.hero), list(open_ways(played).values())) == (gold, (9, 20, 10), ["32"])
