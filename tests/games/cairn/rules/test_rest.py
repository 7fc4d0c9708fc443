from hypothesis import given
from hypothesis import strategies as st

from tablee.engine.clock import DAY, HOUR
from tablee.games.cairn.rules.rest import PassTime, Rest, SetDeprived, ShortRest
from tablee.games.cairn.rules.sheet import can_act, slots_used
from tablee.games.cairn.wording import Refused
from tests.games.cairn.tabletop import ANA, Table, hero, stones


def worn_out(*gear, **fields):
    return Table(hero(*gear, hp_max=6, strength=4, dexterity=0, fatigue=2, **fields))


def test_a_short_rest_restores_hp_only():
    """C-HEA-1."""
    for command in (ShortRest("bea"), Rest("moment")):
        bea = worn_out().do(command)["bea"]
        assert (bea.hp, bea.strength, bea.fatigue) == (6, 4, 2)


def test_a_week_restores_abilities_only_with_a_healer():
    """C-HEA-2, C-HEA-5."""
    bea = worn_out().do(Rest("week"))["bea"]
    assert (bea.strength, bea.dexterity, can_act(bea)) == (10, 10, True)
    assert worn_out().do(Rest("week", healer=False))["bea"].strength == 4


def test_a_safe_night_clears_all_fatigue():
    """C-HEA-4, C-R-13."""
    assert slots_used(worn_out()["bea"]) == 2
    table = worn_out().do(Rest("night"))
    assert (table["bea"].fatigue, table["bea"].strength, table.now) == (0, 4, DAY + 8 * HOUR)
    assert worn_out().do(Rest("night", safe=False))["bea"].fatigue == 2


def test_the_deprived_recover_nothing():
    """C-HEA-3, C-R-13."""
    table = worn_out().do(SetDeprived("bea"), seat=ANA)
    table.refuses(ShortRest("bea"), Refused.DEPRIVED)
    bea = table.do(Rest("night"))["bea"]
    assert (bea.hp, bea.fatigue) == (5, 2)
    assert table.do(Rest("week"))["bea"].strength == 4


def test_each_day_deprived_past_the_first_adds_one_fatigue():
    """C-HEA-3."""
    table = Table(hero()).do(SetDeprived("bea"))
    assert [table.do(PassTime("day"))["bea"].fatigue for _day in range(4)] == [0, 1, 2, 3]
    assert table.do(SetDeprived("bea", False)).do(PassTime("week"))["bea"].fatigue == 3


@given(st.lists(st.integers(1, 40), min_size=1, max_size=5))
def test_time_gives_the_same_result_however_it_is_cut(hours):
    def after(steps):
        table = Table(hero(deprived=True, coins=450), hero(id="cal", role="hireling", employer="bea", wage=1))
        for step in steps:
            table.do(PassTime("hour", step))
        return table.world

    assert after(hours) == after([sum(hours)])


def test_rations_last_three_days_and_then_comes_hunger():
    """C-CRE-5, C-HEA-3."""
    table = Table(hero("rations")).do(PassTime("day", 3, "rations"))
    assert (table.gear(), table["bea"].deprived) == ([], False)
    assert table.do(PassTime("day", 3, "rations"))["bea"].fatigue == 2
    bea = table.do(Rest("night", food="provided"))["bea"]
    assert (bea.deprived, bea.fatigue) == (False, 0)


def test_hunger_makes_the_overloaded_drop_things():
    """C-R-6."""
    table = Table(hero(*stones(10), deprived=True)).do(PassTime("day", 2), answers=["stone3"])
    assert (table.gear("stash"), table["bea"].fatigue) == (["Stone 3"], 1)


def test_wages_are_paid_each_day_and_owed_when_the_purse_is_empty():
    """C-CRE-9."""
    table = Table(hero(coins=500), hero(id="cal", role="hireling", employer="bea", wage=2)).do(PassTime("day", 2))
    assert (table["bea"].coins, table["cal"].coins) == (100, 400)
    assert (table.do(PassTime("day"))["cal"].owed, table["bea"].coins) == (100, 0)
