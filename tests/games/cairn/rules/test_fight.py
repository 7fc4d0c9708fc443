from dataclasses import replace

import pytest

from tablee.engine import requests
from tablee.engine.wording import Refused as TableRefused
from tablee.games.cairn.content.model import Item
from tablee.games.cairn.game import GAME
from tablee.games.cairn.rules.encounters import SetFoe
from tablee.games.cairn.rules.fight import Attack, EndFight, EndTurn, FoesAttack, OtherAction, Retreat, StartFight
from tablee.games.cairn.rules.overrides import SetCondition
from tablee.games.cairn.rules.rest import Rest
from tablee.games.cairn.state import Carried, Fight, Foe
from tablee.games.cairn.wording import Refused
from tests import sitting
from tests.games.cairn.tabletop import ANA, BO, Table, brute, foe, goblins, hero

KILL = 12
"""On an enhanced attack, it takes a goblin's 4 HP and 8 STR with no save."""


def duo(*foes):
    return Table(hero("sword", hp=20), hero("dagger", id="cal", owner="bo", hp=20), *(foes or [brute(hp=30)]))


def slay(target):
    return Attack("bea", (target,), edge="enhanced")


def test_the_order_of_play():
    """C-CBT-2, C-R-4, C-CBT-1: one action each, and ten seconds a round."""
    table = duo().do(StartFight(), 10, 11)
    began = table.now
    assert (table["fight"].phase, table["fight"].quick) == ("quick", ("bea",))
    table.refuses(Attack("cal", ("foe",)), Refused.NOT_YOUR_TURN, BO)
    assert table.do(Attack("bea", ("foe",)), 3, seat=ANA)["fight"].phase == "foes"
    table.refuses(Attack("bea", ("foe",)), Refused.NOT_YOUR_TURN, ANA)
    table.do(Attack("foe", ("bea",)), 2)
    assert (table["fight"].phase, table["fight"].round, table.now - began) == ("party", 2, 10)
    table.do(OtherAction("bea"), seat=ANA).refuses(Attack("bea", ("foe",)), Refused.ALREADY_ACTED, ANA)
    assert table.do(OtherAction("cal"), seat=BO)["fight"].phase == "foes"
    table.refuses(Rest("moment"), Refused.FIGHT_UNDER_WAY)
    assert table.do(EndFight())["fight"] is None


def test_foes_go_first_when_every_save_fails():
    assert duo().do(StartFight(), 20, 20)["fight"].phase == "foes"


def test_several_attackers_keep_only_the_highest_die():
    """C-CBT-4, C-R-18: nothing is rolled until the whole side has declared."""
    table = duo().do(StartFight(), 1, 1).do(Attack("bea", ("foe",)), seat=ANA)
    assert table["foe"].hp == 30
    assert table.do(Attack("cal", ("foe",)), 3, 5, seat=BO)["foe"].hp == 25
    assert [die.mark for fact in table.last.facts for die in fact.dice] == ["dropped", ""]


def test_a_player_may_change_target_and_the_warden_may_resolve_sooner():
    """C-R-18."""
    table = duo(brute(hp=30), brute(id="other", hp=30)).do(StartFight(), 1, 1)
    table.do(Attack("bea", ("foe",)), seat=ANA).do(Attack("bea", ("other",)), seat=ANA).do(EndTurn(), 4)
    assert (table["foe"].hp, table["other"].hp, table["fight"].phase) == (30, 26, "foes")


def test_all_the_foes_attack_in_one_tap():
    table = duo(*goblins(3), foe("wood-troll")).do(StartFight(), 20, 20).do(FoesAttack(), 1, 2, 3, 4, 5, 1, 1)
    assert table.sides == [(6,), (6,), (8, 8), (6,), (8, 8)]
    assert (table["bea"].hp, table["cal"].hp) == (16, 15)


def test_retreat():
    """C-CBT-15."""
    table = duo().do(StartFight(), 1, 1).do(Retreat("bea"), 10, seat=ANA).do(Retreat("cal"), 11, seat=BO)
    assert (table["bea"].condition, table["cal"].condition) == ("fled", "")
    table.refuses(Attack("foe", ("bea",)), Refused.NOT_A_TARGET)
    table.do(EndTurn()).do(Retreat("cal"), 1, seat=BO)
    assert (table["fight"], table["bea"].condition, table["cal"].condition) == (None, "", "")


def test_a_group_saves_at_its_first_casualty_and_at_half():
    """C-CBT-12, C-R-14: of five, half is reached at three."""
    table = duo(*goblins(5)).do(slay("g1"), KILL, 8).do(slay("g2"), KILL).do(slay("g3"), KILL, 9)
    assert [table[f"g{number}"].condition for number in (4, 5)] == ["fled", "fled"]


def test_both_triggers_on_one_blow_make_one_save():
    """C-R-14."""
    assert duo(*goblins(2)).do(slay("g1"), KILL, 1).do(slay("g2"), KILL)["g2"].condition == "dead"
    bomb = Carried(id="bomb", item=Item(name="Bomb", damage="d12", blast=True))
    table = Table(hero(bomb), *goblins(4)).do(StartFight(), 1).do(Attack("bea", ("g1", "g2")), KILL, KILL, 8)
    assert table.sides == [(12,), (12,), (20,)]


def test_a_group_may_use_its_leaders_will():
    """C-CBT-12."""
    table = duo(*goblins(3), foe("hooded-men")).do(SetFoe("g1", leader="foe")).do(slay("g1"), KILL, 14)
    assert table["g2"].condition == ""


def test_a_lone_foe_saves_once_at_zero_hp_after_its_strength_save():
    """C-R-14: a troll among goblins is lone."""
    table = duo(foe("wood-troll", hp=2), *goblins(2)).do(slay("foe"), 3, 14, 7)
    assert [question.prompt.key for question in table.last.asked[1:]] == ["cairn.asked.critical", "cairn.asked.morale"]
    assert table.do(slay("foe"), 1, 1)["foe"].condition == ""
    assert duo(foe("wood-troll")).do(slay("foe"), 12, 8)["foe"].condition == "fled"


def test_a_goblin_guarding_its_loot_never_flees():
    """C-MON-1."""
    assert duo(*goblins(2, fearless=True)).do(slay("g1"), KILL)["g2"].condition == ""


def test_the_fight_ends_when_a_side_is_beaten():
    table = duo(foe()).do(StartFight(), 1, 20).do(slay("foe"), KILL)
    assert (table["fight"], table.log()[-1]) == (None, "The fight is over.")
    assert duo(foe()).do(StartFight(), 1, 1).do(SetCondition("foe", "fled"))["fight"] is None


def test_a_hidden_foe_cannot_be_attacked_and_shows_itself_by_attacking():
    table = duo(replace(brute(), hidden=True))
    table.refuses(Attack("bea", ("foe",)), TableRefused.GONE, ANA)
    table.refuses(StartFight(), Refused.NO_FOES)
    assert not table.do(Attack("foe", ("bea",)), 1)["foe"].hidden


def test_a_player_acts_only_for_their_own():
    duo().refuses(Attack("cal", ("foe",)), TableRefused.NOT_YOURS, ANA)


@pytest.fixture
def waiting_for_bo():
    """Both have attacked one foe, and Bo has yet to type his die."""
    table = sitting.Sitting(GAME, lambda turn: [turn.add(piece) for piece in duo().world])
    table.send(sitting.GM, StartFight(), [1])
    table.answer(sitting.BO, (1,))
    table.send(sitting.BO, Attack("cal", ("foe",)))
    table.send(sitting.ANA, Attack("bea", ("foe",)), [2])
    return table


def test_resolving_twice_hits_once(waiting_for_bo):
    table = waiting_for_bo
    table.send(sitting.GM, EndTurn(), [2])
    table.answer(sitting.BO, (5,))
    table.answer(sitting.BO, (6,))
    assert (table.world.get(Foe, "foe").hp, table.world.only(Fight).phase) == (25, "foes")


def test_the_warden_moves_on_after_cancelling_a_roll(waiting_for_bo):
    table = waiting_for_bo
    table.send(sitting.GM, requests.Cancel(table.questions(sitting.BO)[0].id))
    table.send(sitting.GM, EndTurn(), [2])
    table.answer(sitting.BO, (4,))
    assert (table.world.get(Foe, "foe").hp, table.world.only(Fight).phase) == (26, "foes")


def test_a_fight_ended_during_a_roll_stays_ended(waiting_for_bo):
    table = waiting_for_bo
    table.send(sitting.GM, EndFight())
    table.answer(sitting.BO, (4,))
    assert (table.world.first(Fight), table.world.get(Foe, "foe").hp) == (None, 30)
