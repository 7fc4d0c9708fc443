"""The arithmetic of an attack, which the rules and the odds beside the buttons share."""

from dataclasses import dataclass

from tablee.games.cairn.content.damage import ENHANCED, IMPAIRED, Damage
from tablee.games.cairn.content.model import Attack
from tablee.games.cairn.rules.sheet import armor_of, hp_of, is_detachment
from tablee.games.cairn.state import Character, Creature, Edge


@dataclass(frozen=True)
class Defence:
    """All that matters about a target."""

    hp: int
    armor: int
    strength: int
    scars: bool = False
    detachment: bool = False
    shielded: bool = False
    swarm: bool = False

    def wound(self, rolled: int, ignores_armor: bool = False) -> tuple[int, int]:
        """What comes off HP, and the rest, which comes off STR (C-CBT-3, C-CBT-8)."""
        damage = max(0, rolled - (0 if ignores_armor else self.armor))
        return min(damage, self.hp), max(0, damage - self.hp)

    def is_scarred_by(self, hp_lost: int, beyond: int) -> bool:
        """C-CBT-11, C-R-1."""
        return self.scars and hp_lost == self.hp > 0 == beyond


def defence_of(creature: Creature) -> Defence:
    return Defence(
        hp_of(creature),
        armor_of(creature),
        creature.strength,
        scars=isinstance(creature, Character) and creature.role == "pc",
        detachment=is_detachment(creature),
        shielded=creature.shielded_until is not None,
        swarm=creature.swarm,
    )


@dataclass(frozen=True)
class Blow:
    """One attacker's part in an attack: one weapon, or one in each hand."""

    attacker: Creature
    attacks: tuple[Attack, ...]
    edge: Edge = ""
    magical: bool = False

    def is_blast(self, on_detachment: bool = False) -> bool:
        return all(attack.blast for attack in self.attacks) or (is_detachment(self.attacker) and not on_detachment)

    def edges(self, target: Defence) -> tuple[bool, bool]:
        """Whether it is enhanced, and whether it is impaired (C-CBT-5, C-CBT-14)."""
        by_detachment = is_detachment(self.attacker)
        outnumbered = target.detachment and not by_detachment and not self.is_blast()
        return (
            self.edge == "enhanced" or (by_detachment and not target.detachment),
            self.edge == "impaired" or outnumbered,
        )

    def dice(self, target: Defence) -> list[tuple[Attack, Damage]]:
        """What is rolled for each weapon. One die replaces them all, unless the two edges cancel (C-R-11)."""
        enhanced, impaired = self.edges(target)
        if enhanced != impaired:
            return [(self.attacks[0], ENHANCED if enhanced else IMPAIRED)]
        return [(attack, attack.dice) for attack in self.attacks]

    def can_hurt(self, target: Defence) -> bool:
        """Shield stops only ordinary attacks, and only blast hurts a swarm (C-MAG-7)."""
        return (self.magical or not target.shielded) and (not target.swarm or self.is_blast(target.detachment))
