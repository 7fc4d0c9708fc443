from fractions import Fraction

import pytest

from tablee.engine import World, d, outcomes, play
from tablee.engine.clock import DAY, HOUR, Clock, advance
from tablee.engine.scripted import ScriptError
from tests.toy.game import Pawn, Strike, Toy

WORLD = World([Pawn(id="a", name="A"), Pawn(id="b", name="B")])


@pytest.mark.parametrize(("dice", "answers"), [([], ["no"]), ([3], []), ([3, 3], ["no"]), ([3], ["no", "no"])])
def test_a_script_must_fit_exactly(dice, answers):
    with pytest.raises(ScriptError):
        play(WORLD, Strike("a", "b"), dice=dice, answers=answers)


def test_every_way_the_dice_can_fall_is_counted():
    chances = outcomes(WORLD, Strike("a", "b"), lambda world: world.get(Pawn, "b").life, decide=lambda *_: "yes")
    assert chances == {20: Fraction(1, 6), 19: Fraction(1, 3), 18: Fraction(1, 3), 17: Fraction(1, 6)}


def test_only_the_highest_die_counts_when_kept():
    def rule(turn):
        roll = turn.roll(d(8) + d(6, 2), Toy.DAMAGE()).keep_highest()
        assert (roll.total, [die.mark for die in roll.dice]) == (5, ["dropped", "", "dropped"])

    assert len(play(WORLD, rule, dice=[2, 5, 5]).asked) == 1


def test_the_clock_stops_at_each_deadline_in_order():
    stops = []

    def settle(turn):
        stops.append(turn.world.only(Clock).now)

    def rule(turn):
        advance(turn, DAY, lambda world: [20 * HOUR, 9 * HOUR, 2 * HOUR, 9 * DAY], settle)

    clock = play(World([Clock()]), rule).world.only(Clock)
    assert stops == [9 * HOUR, 20 * HOUR, DAY + 8 * HOUR]
    assert (clock.day, clock.hour, clock.next_time_of_day(8 * HOUR)) == (2, 8, 2 * DAY + 8 * HOUR)
