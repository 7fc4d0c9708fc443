"""The chances beside the buttons equal an enumeration of the rules themselves."""

import pytest

from tablee.engine import outcomes
from tablee.games.cairn.content.model import Attack
from tablee.games.cairn.rules.blows import Blow, defence_of
from tablee.games.cairn.rules.chances import attack_chances, save_chance
from tablee.games.cairn.rules.harm import strike
from tablee.games.cairn.rules.saves import passes
from tablee.games.cairn.state import Character
from tests.games.cairn.tabletop import Table, brute, hero, stones


def test_the_chance_of_a_save():
    for score in range(25):
        assert save_chance(score) == sum(passes(face, score) for face in range(1, 21)) / 20


@pytest.mark.parametrize(
    ("target", "attacks", "edge"),
    [
        (hero("brigandine", hp=3), ["d8"], ""),
        (hero(hp=5, strength=2), ["d6", "d8"], ""),
        (hero("chainmail", hp=3), ["d6", "d4!"], ""),
        (hero(hp=5), ["2d4+1"], ""),
        (hero(hp=7), ["d4"], "enhanced"),
        (hero(*stones(10)), ["d12"], "impaired"),
        (hero(role="hireling", hp=2), ["d6"], ""),
        (hero(swarm=True), ["d6"], ""),
    ],
)
def test_the_chances_of_an_attack(target, attacks, edge):
    """C-MON-5: risks are shown openly before the choice. A `!` marks an attack that ignores armour."""
    weapons = tuple(Attack(name="Blow", damage=each.rstrip("!"), ignores_armor="!" in each) for each in attacks)
    blow = Blow(brute(), weapons, edge)
    ends = outcomes(
        Table(target, blow.attacker).world,
        lambda turn: strike(turn, [blow], target),
        lambda world: "scar" if (bea := world.get(Character, "bea")).scars else "down" if bea.condition else "",
    )
    chances = attack_chances(blow, defence_of(target))
    assert (chances.scar, chances.critical) == pytest.approx((ends.get("scar", 0), ends.get("down", 0)))
