"""What uses an action, what ends a fight, and when foes test their nerve."""

import pytest

from tablee.engine.wording import Refused as TableRefused
from tablee.games.cairn.content.model import Attack as Weapon
from tablee.games.cairn.content.model import Item
from tablee.games.cairn.rules.blows import Blow
from tablee.games.cairn.rules.company import Dismiss
from tablee.games.cairn.rules.encounters import ClearFoes, DiscardEncounter, PlayEncounter, SetFoe
from tablee.games.cairn.rules.fight import (
    Aid,
    Attack,
    CountBlast,
    EndFight,
    EndTurn,
    FoesAttack,
    OtherAction,
    Regenerate,
    Retreat,
    StartFight,
)
from tablee.games.cairn.rules.magic import FoeCasts
from tablee.games.cairn.rules.overrides import Harm, SetCondition, SetValue
from tablee.games.cairn.rules.rest import PassTime, ShortRest
from tablee.games.cairn.state import Band, Encounter, Fight, Foe
from tablee.games.cairn.wording import Refused
from tests.games.cairn.tabletop import ANA, Table, book, brute, foe, goblins, hero, item


def phase(table):
    return (fight := table.world.first(Fight)) and fight.phase


@pytest.mark.parametrize(
    ("command", "dice"), [(Retreat("bea"), [20]), (Aid("cy", "bea"), []), (OtherAction("bea"), [])]
)
def test_a_character_s_one_action(command, dice):
    """C-CBT-1, C-CBT-9, C-CBT-15."""
    table = Table(hero(), hero(id="cy", condition="critical"), hero(id="hand", role="hireling"), foe())
    assert phase(table.do(StartFight(), 1).do(command, *dice, seat=ANA)) == "foes"


@pytest.mark.parametrize("command", [Regenerate("foe"), FoeCasts("foe")])
def test_a_foe_s_one_action(command):
    """C-CBT-1, C-MON-1."""
    table = Table(hero(), foe("wood-troll", spell=book("sleep").spell)).do(StartFight(), 20)
    assert phase(table.do(command)) == "party"


@pytest.mark.parametrize(
    "command",
    [Dismiss("foe"), SetFoe("foe", hidden=True), ClearFoes(True), SetValue("foe", "strength", 0), Harm("foe", "99")],
)
def test_a_fight_ends_with_its_last_foe(command):
    assert phase(Table(hero(), foe()).do(StartFight(), 1).do(command)) is None


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (StartFight(), Refused.FIGHT_UNDER_WAY),
        (ShortRest("bea"), Refused.FIGHT_UNDER_WAY),
        (PassTime("hour"), Refused.FIGHT_UNDER_WAY),
        (FoesAttack(), Refused.NOT_THE_FOES_TURN),
        (Attack("bea", ("foe",), ("unarmed", "axe")), Refused.NO_SUCH_ATTACK),
        (CountBlast("bea"), Refused.NOT_BLAST),
        (Aid("bea"), Refused.NOT_DYING),
    ],
)
def test_what_a_fight_refuses(command, reason):
    Table(hero(), foe()).do(StartFight(), 1).do(PassTime("round")).refuses(command, reason)


@pytest.mark.parametrize("command", [Retreat("bea"), OtherAction("bea"), EndTurn()])
def test_what_needs_a_fight(command):
    Table(hero()).refuses(command, Refused.NO_FIGHT)


def test_a_player_cannot_give_aid_without_a_helper():
    """C-CBT-9."""
    Table(hero(condition="critical")).refuses(Aid("bea"), TableRefused.GM_ONLY, ANA)


def test_an_attack_out_of_turn_resolves_at_once():
    table = Table(hero(), foe()).do(StartFight(), 1).do(Attack("foe", ("bea",)), 1)
    assert (table["bea"].hp, phase(table)) == (4, "quick")


def test_nothing_comes_of_an_attack_whose_maker_or_target_is_out():
    """C-R-18."""
    for out in (SetCondition("bea", "stable"), SetCondition("foe", "fled")):
        table = Table(hero(), hero(id="cy"), foe(), brute(id="other")).do(StartFight(), 1, 1)
        assert table.do(Attack("bea", ("foe",))).do(out).do(EndTurn())["foe"].hp == 4


def test_a_blast_needs_every_weapon_and_every_target():
    """C-CBT-7, C-CBT-14."""
    assert not Blow(hero(), (Weapon(name="Bomb", blast=True), Weapon(name="Knife"))).is_blast()
    table = Table(hero(), brute(detachment=True), brute(id="band", detachment=True))
    table.refuses(Attack("foe", ("bea", "band")), Refused.ONE_TARGET)


@pytest.mark.parametrize(("size", "saves"), [(4, [1, 1, 0]), (5, [1, 0, 1]), (6, [1, 0, 1])])
@pytest.mark.parametrize("felled", [lambda key: Harm(key, "99"), lambda key: SetCondition(key, "dead")])
def test_morale_at_the_first_loss_and_at_half(size, saves, felled):
    """C-CBT-12, C-R-14."""
    table = Table(hero(), *goblins(size)).do(Attack("bea", ("g1",)), 1).do(Harm("g1", "1"))
    for number, count in enumerate(saves, 1):
        assert len(table.do(felled(f"g{number}"), *[1] * count).sides) == count


def test_a_fallen_leader_steadies_nobody():
    """C-CBT-12: the goblins have 8 WIL."""
    table = Table(*goblins(3, leader="boss"), brute(id="boss", willpower=18)).do(SetCondition("boss", "dead"))
    assert table.do(SetCondition("g1", "dead"), 9)["g2"].condition == "fled"


def test_a_lone_foe_saves_once_in_each_fight_and_only_when_hurt():
    """C-R-14."""
    table = Table(hero(), brute(hp=1, armor=1)).do(StartFight(), 1).do(Attack("bea", ("foe",)), 2, 1)
    table.do(EndFight()).do(Attack("bea", ("foe",)), 1)
    assert table.do(Attack("bea", ("foe",)), 2, 1, 20)["foe"].condition == "fled"


def test_a_blast_in_a_fight_brings_one_morale_save_when_it_is_over():
    """C-R-14."""
    bomb = item("sword", item=Item(name="Bomb", damage="d12", blast=True))
    table = Table(hero(bomb), *goblins(4)).do(StartFight(), 1)
    assert table.do(Attack("bea", ("g1", "g2")), 12, 12, 20)["g4"].condition == "fled"


def test_one_point_of_strength_is_still_a_save():
    """C-CBT-8."""
    table = Table(hero(hp=1), brute()).do(Attack("foe", ("bea",)), 2, 9)
    assert (table["bea"].strength, table["bea"].condition) == (9, "")


def test_a_new_fight_clears_the_beaten_and_a_caster_shows_itself():
    table = Table(hero(), foe(), foe(id="old", condition="dead"), foe(id="spy", hidden=True, spell=book("sleep").spell))
    assert table.do(StartFight(), 1)["old"] is None
    assert not table.do(FoeCasts("spy"))["spy"].hidden


def test_a_prepared_encounter():
    bands = tuple(Band(monster=brute().monster, count=count) for count in (1, 2, 3))
    table = Table(hero(), Encounter(id="den", name="Den", bands=bands))
    table.refuses(DiscardEncounter("den", 3), TableRefused.GONE)
    table.do(DiscardEncounter("den", 1)).do(PlayEncounter("den"))
    assert (len(table.world.all(Foe)), phase(table)) == (4, None)
    assert table.do(DiscardEncounter("den"))["den"] is None
