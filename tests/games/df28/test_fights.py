import pytest

from tablee.engine import Choice, Refusal, play
from tablee.games.df28.commands.fights import FightRound, Flee
from tablee.games.df28.commands.reading import SetTotal
from tablee.games.df28.fight import Escape, Foe, Modifier, Stop
from tablee.games.df28.rules.fighting import fight_round
from tests.games.df28.helpers import GOBLIN, HIT, LUCKY, MISS, TIE, UNLUCKY, after, fight, fighting, hero, rounds, sheet

WOLF = Foe("Wolf", 9, 4)


def lives(world):
    return hero(world).stamina, *fight(world).lives


def with_stamina(stamina):
    return after(sheet(), SetTotal("stamina", stamina))


@pytest.mark.parametrize(
    ("dice", "expected"), [([4, 4, 3, 4], (20, 4)), ([4, 4, 3, 3], (20, 6)), ([4, 4, 2, 3], (18, 6))]
)
def test_the_lower_attack_strength_loses_two(dice, expected):
    """D-CBT-1: the creature rolls first, and makes 15 here."""
    assert lives(rounds(fighting(Foe("Orc", 7, 6)), dice)) == expected


def test_rounds_go_on_until_one_side_is_at_zero():
    """D-CBT-2"""
    world = rounds(fighting(), HIT, MISS, HIT)
    assert fight(world).ending is None
    world = rounds(world, HIT)
    assert (fight(world).ending, fight(world).rounds) == ("won", 4)
    with pytest.raises(Refusal, match="No fight"):
        play(world, FightRound())
    lost = rounds(fighting(world=with_stamina(3)), MISS, MISS)
    assert (fight(lost).ending, hero(lost).stamina) == ("lost", 0)


@pytest.mark.parametrize(
    ("dice", "expected"),
    [(HIT + LUCKY, (20, 2)), (HIT + UNLUCKY, (20, 5)), (MISS + LUCKY, (19, 6)), (MISS + UNLUCKY, (17, 6))],
)
def test_luck_on_a_wound(dice, expected):
    """D-CBT-3, D-CBT-4"""
    world = play(fighting(), fight_round, dice=dice, answers=["test"]).world
    assert (lives(world), hero(world).luck) == (expected, 9)


def test_luck_is_offered_after_every_wound_and_never_after_a_tie():
    world = fighting()
    for dice in (HIT, MISS, MISS, TIE, HIT, HIT):
        played = play(world, FightRound(), dice=dice, answers=lambda world, question: "keep")
        assert sum(isinstance(question, Choice) for question in played.asked) == (dice is not TIE)
        world = played.world
    assert hero(world).luck == 10


def test_luck_comes_before_a_killing_blow_on_either_side():
    """D-R-2"""
    saved = play(fighting(world=with_stamina(2)), fight_round, dice=MISS + LUCKY, answers=["test"]).world
    assert (lives(saved), fight(saved).ending) == ((1, 6), None)
    spared = play(fighting(Foe("Rat", 9, 2)), fight_round, dice=HIT + UNLUCKY, answers=["test"]).world
    assert (lives(spared), fight(spared).ending) == ((20, 1), None)


def test_foes_one_after_another():
    """D-CBT-5"""
    world = rounds(fighting(WOLF, GOBLIN), HIT, HIT, HIT)
    assert lives(world) == (20, 0, 4)
    with pytest.raises(Refusal, match="not facing"):
        play(fighting(WOLF, GOBLIN), FightRound(target=1))


def test_foes_as_one():
    """D-CBT-5"""
    world = rounds(fighting(Foe("Rat", 5, 3), GOBLIN, order="as_one"), TIE, HIT)
    assert fight(world).encounter.foes == (Foe("Rat + Goblin", 9, 9),)
    assert lives(world) == (20, 7)


def test_foes_all_at_once_wound_but_only_the_target_is_wounded():
    """D-R-6"""
    world = fighting(WOLF, GOBLIN, order="together")
    assert lives(rounds(world, HIT + HIT, target=1)) == (20, 4, 4)
    assert lives(rounds(world, MISS + MISS)) == (16, 4, 6)
    assert lives(rounds(world, HIT + MISS, HIT + MISS, HIT)) == (16, 0, 4)


def test_a_dead_hero_is_not_attacked_again():
    world = rounds(fighting(WOLF, GOBLIN, order="together", world=with_stamina(2)), MISS)
    assert fight(world).ending == "lost"


def test_a_foe_copies_the_current_totals():
    world = fighting(Foe("Reflection", copies_hero=True), world=after(with_stamina(13), SetTotal("skill", 7)))
    assert fight(world).encounter.foes == (Foe("Reflection", 7, 13),)


@pytest.mark.parametrize(
    ("modifier", "dice", "expected"),
    [
        (Modifier("attack", 1), TIE, (20, 4)),
        (Modifier("skill", -1), TIE, (18, 6)),
        (Modifier("foe_attack", 1), TIE, (18, 6)),
        (Modifier("damage", 1), HIT, (20, 3)),
        (Modifier("damage", -5), HIT, (20, 5)),
        (Modifier("foe_damage", 2), MISS, (16, 6)),
        (Modifier("loss", 1), TIE, (19, 6)),
    ],
)
def test_modifiers(modifier, dice, expected):
    """D-R-6"""
    assert lives(rounds(fighting(modifiers=(modifier,)), dice)) == expected


def test_a_modifier_covers_only_its_rounds():
    world = fighting(modifiers=(Modifier("attack", -1, first=2, last=3),))
    assert [hero(rounds(world, *[TIE] * count)).stamina for count in range(1, 5)] == [20, 18, 16, 16]


def test_a_special_rule_does_not_reach_the_next_fight():
    world = rounds(fighting(WOLF, modifiers=(Modifier("skill", 2), Modifier("damage", 2))), TIE)
    assert lives(rounds(fighting(world=world), TIE, HIT)) == (20, 4)
    assert hero(world).skill == 9


def test_luck_shifts_other_damage_by_the_same_amounts():
    world = fighting(Foe("Ogre", 9, 10, damage=4))
    assert lives(play(world, fight_round, dice=MISS + LUCKY, answers=["test"]).world) == (17, 10)


def test_the_loss_of_a_round_can_kill_but_not_after_the_winning_blow():
    rules = {"modifiers": (Modifier("loss", 1),), "world": with_stamina(1)}
    assert fight(rounds(fighting(**rules), TIE)).ending == "lost"
    assert fight(rounds(fighting(Foe("Rat", 9, 2), **rules), HIT)).ending == "won"


def test_fleeing_after_some_rounds_at_a_price():
    """D-R-6"""
    with pytest.raises(Refusal, match="no fleeing"):
        play(fighting(), Flee())
    world = fighting(escape=Escape(after=2, price=3))
    with pytest.raises(Refusal, match="after 2 rounds"):
        play(rounds(world, TIE), Flee())
    fled = after(rounds(world, TIE, TIE), Flee())
    assert (fight(fled).ending, hero(fled).stamina) == ("fled", 17)
    assert fight(after(fighting(escape=Escape(), world=with_stamina(2)), Flee())).ending == "lost"


@pytest.mark.parametrize(
    ("stop", "throws"),
    [
        (Stop("round", 3), [HIT, MISS, TIE]),
        (Stop("hero_wounded"), [HIT, TIE, MISS]),
        (Stop("foe_wounded"), [MISS, TIE, HIT]),
        (Stop("double"), [[3, 3, 2, 4], [2, 4, 3, 3]]),
        (Stop("foe_double"), [[2, 4, 3, 3], [3, 3, 2, 4]]),
        (Stop("hero_down_to", 16), [MISS, HIT, MISS]),
        (Stop("foe_down_to", 2), [HIT, MISS, HIT]),
    ],
)
def test_a_stop_ends_the_fight_on_its_round_and_no_sooner(stop, throws):
    """D-R-6"""
    stopped = fight(rounds(fighting(stops=(stop,)), *throws))
    assert (stopped.ending, stopped.stopped_by) == ("stopped", stop)


def test_a_death_comes_before_a_stop_and_a_threshold_may_hold_from_the_start():
    assert fight(rounds(fighting(Foe("Rat", 9, 2), stops=(Stop("round", 1),)), HIT)).ending == "won"
    assert fight(fighting(stops=(Stop("hero_down_to", 4),), world=with_stamina(3))).ending == "stopped"
