from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablee.engine import Refusal, outcomes, play
from tablee.games.df28.commands.attempts import ChangeSettings, ChoosePotion, RollHero
from tablee.games.df28.commands.reading import (
    ChangeTotal,
    Dream,
    DrinkPotion,
    EatMeal,
    SetStartingTotal,
    SetTotal,
    TryLuck,
    TryTotal,
    TurnTo,
)
from tablee.games.df28.game import GAME
from tablee.games.df28.hero import TOTALS, chance_at_most
from tablee.games.df28.rules.totals import try_luck
from tablee.games.df28.wording import Told
from tests.games.df28.helpers import after, fighting, hero, sheet


@pytest.mark.parametrize(
    ("dice", "expected"),
    [([1] * 6, [7, 14, 7, 8]), ([6] * 6, [12, 24, 12, 18]), ([3, 1, 4, 5, 2, 6], [9, 17, 11, 14])],
)
def test_rolling_the_hero(dice, expected):
    """D-CRE-1"""
    rolled = hero(play(GAME.start, RollHero(), dice=dice).world)
    assert [rolled.current(name) for name in TOTALS] == [rolled.start(name) for name in TOTALS] == expected


def test_the_hero_sets_out_with_three_things_and_no_meal():
    """D-CRE-3"""
    rolled = hero(play(GAME.start, RollHero(), dice=[3] * 6).world)
    assert [str(item) for item in rolled.gear] == ["Telessa, your sword", "Backpack", "Soft leather armour"]
    assert (rolled.meals, rolled.gold) == (0, 0)


@pytest.mark.parametrize(("total", "expected"), [("skill", 9), ("stamina", 20), ("luck", 10), ("power", 16)])
def test_only_power_passes_its_start(total, expected):
    """D-CRE-2"""
    assert hero(after(sheet(), ChangeTotal(total, -1), ChangeTotal(total, 5))).current(total) == expected


def test_a_paragraph_may_lift_the_cap_and_a_later_gain_takes_nothing_back():
    """D-CRE-2"""
    world = after(sheet(), ChangeTotal("skill", 2, beyond=True), ChangeTotal("skill", 1))
    assert (hero(world).skill, hero(world).start_skill) == (11, 9)


def test_changing_a_starting_total():
    assert hero(after(sheet(), SetStartingTotal("stamina", 22), ChangeTotal("stamina", 9))).stamina == 22
    assert hero(after(sheet(), SetStartingTotal("stamina", 15))).stamina == 15
    assert hero(after(sheet(), SetStartingTotal("power", 5))).power == 12


@given(st.lists(st.tuples(st.sampled_from(TOTALS), st.integers(-99, 99)), max_size=12))
def test_totals_stay_between_zero_and_their_cap(changes):
    """D-R-3"""
    changed = hero(after(sheet(), *(ChangeTotal(*change) for change in changes)))
    assert all(0 <= changed.current(name) <= cap for name, cap in zip(TOTALS, (9, 20, 10, 99), strict=True))


@pytest.mark.parametrize("total", TOTALS)
def test_only_stamina_kills(total):
    """D-R-3"""
    for command in (ChangeTotal(total, -50), SetTotal(total, 0)):
        played = play(sheet(), command)
        assert bool(played.told(Told.DIED)) == (total == "stamina") == (not hero(played.world).alive)


@pytest.mark.parametrize(
    ("potion", "expected"), [("skill", [9, 3, 2, 1]), ("strength", [4, 20, 2, 1]), ("fortune", [4, 3, 11, 1])]
)
def test_each_potion_restores_its_own_total(potion, expected):
    """D-CRE-5, D-R-1"""
    drunk = hero(after(_worn(), ChoosePotion(potion), DrinkPotion()))
    assert [drunk.current(name) for name in TOTALS] == expected
    assert drunk.start_luck == (11 if potion == "fortune" else 10)


def _worn():
    return after(sheet(), *map(SetTotal, TOTALS, (4, 3, 2, 1)))


def test_one_dose_of_one_potion_outside_fights():
    """D-CRE-4"""
    world = after(sheet(), ChoosePotion("skill"), ChoosePotion("strength"))
    with pytest.raises(Refusal, match="during a fight"):
        play(fighting(world=world), DrinkPotion())
    world = after(world, Dream(), DrinkPotion())
    with pytest.raises(Refusal, match="no potion left"):
        play(world, DrinkPotion())
    with pytest.raises(Refusal, match="already drunk"):
        play(world, ChoosePotion("fortune"))


@pytest.mark.parametrize("setting_first", [True, False])
def test_an_edition_with_two_doses(setting_first):
    steps = [ChangeSettings(doses=2), ChoosePotion("fortune")]
    world = after(sheet(), *(steps if setting_first else reversed(steps)), DrinkPotion(), DrinkPotion())
    assert (hero(world).luck, hero(world).doses) == (12, 0)


def test_a_meal_restores_four_once_a_paragraph():
    """D-CRE-6, D-R-4"""
    world = after(sheet(meals=2), SetTotal("stamina", 13), EatMeal())
    assert (hero(world).stamina, hero(world).meals) == (17, 1)
    with pytest.raises(Refusal, match="One meal per paragraph"):
        play(world, EatMeal())
    world = after(world, TurnTo(12), EatMeal())
    assert (hero(world).stamina, hero(world).meals) == (20, 0)
    with pytest.raises(Refusal, match="no meal"):
        after(world, TurnTo(13), EatMeal())


def test_no_meal_in_a_fight_a_dream_or_the_grave():
    """D-R-4"""
    fed = sheet(meals=1)
    for world, why in [(fighting(world=fed), "fight"), (after(fed, Dream()), "dream")]:
        with pytest.raises(Refusal, match=why):
            play(world, EatMeal())
    with pytest.raises(Refusal, match="dead"):
        after(fed, SetTotal("stamina", 0), EatMeal())


@pytest.mark.parametrize(("dice", "told"), [([4, 6], Told.LUCKY), ([5, 6], Told.UNLUCKY)])
def test_luck_succeeds_on_a_tie_and_always_drops(dice, told):
    """D-LCK-1"""
    played = play(sheet(), TryLuck(), dice=dice)
    assert played.told(told)
    assert hero(played.world).luck == 9


def test_no_luck_left_fails_without_a_roll():
    """D-R-3"""
    played = play(after(sheet(), SetTotal("luck", 0)), TryLuck())
    assert played.told(Told.NO_LUCK)
    assert hero(played.world).luck == 0


@pytest.mark.parametrize(("modifier", "dice", "passes"), [(0, [4, 5], True), (0, [5, 5], False), (1, [4, 5], False)])
def test_a_skill_test_is_free(modifier, dice, passes):
    """D-R-6"""
    played = play(sheet(), TryTotal("skill", modifier=modifier), dice=dice)
    assert played.told(Told.PASSED if passes else Told.FAILED)
    assert played.world == sheet()


@pytest.mark.parametrize(("luck", "ways"), [(1, 0), (2, 1), (7, 21), (11, 35), (12, 36)])
def test_the_chance_beside_the_button_is_the_rule_s(luck, ways):
    def marked(turn):
        turn.change(hero(turn.world), gold=int(try_luck(turn)))

    chances = outcomes(after(sheet(), SetTotal("luck", luck)), marked, lambda world: hero(world).gold)
    assert chances.get(1, 0) == Fraction(ways, 36)
    assert chance_at_most(luck) == ways / 36
