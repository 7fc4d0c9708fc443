"""A fight as plain data: what a paragraph says of it (`Encounter`), and where it stands (`Fight`).

A round goes like this. "Life" is Stamina, or Power in a dream fight.

1. Before it, the hero may cast allowed spells, which take no time, or flee.
2. One exchange with the target. When foes attack `together`, one more with each other foe standing, in order, both
   sides rolling afresh; winning those only parries. Each wound is settled, Luck test included, before the next
   exchange. At life 0 the hero has `lost` at once; when no foe stands the hero has `won` at once.
3. The hero suffers the round's `loss`, with no Luck test, and may have `lost`.
4. The first `Stop` that holds ends the fight as `stopped`.

Stops on a life total are also checked when the fight begins and after each spell.
"""

from dataclasses import dataclass, replace
from typing import Literal

from tablee.base.i18n import Words
from tablee.engine import Piece
from tablee.games.df28.hero import Spell, Total

WOUND = 2
HANDICAP = 4
LUCK_ON_FOE = {True: +2, False: -1}
LUCK_ON_HERO = {True: -1, False: +1}
"""What being lucky, or not, adds to the damage of a wound."""
PLAIN_DREAM_WINS_FROM = 8

Kind = Literal["waking", "duel", "plain"]
"""`duel` is an ordinary fight on Power. In `plain`, an exchange is one 2d6 plus the hero's `edge`: from 8 up the foe
is wounded, otherwise the hero; Skill plays no part."""
Order = Literal["in_turn", "together", "as_one"]
"""`as_one` merges the foes, when the fight begins, into one with the best Skill and damage and the sum of the lives."""
Ending = Literal["won", "lost", "fled", "stopped", "spell"]
Modified = Literal["skill", "attack", "foe_attack", "damage", "foe_damage", "loss"]
Trigger = Literal["round", "hero_wounded", "foe_wounded", "double", "foe_double", "hero_down_to", "foe_down_to", "hits"]


@dataclass(frozen=True, slots=True)
class Foe:
    name: Words
    skill: int = 0
    life: int = 0
    """Stamina, or Power for a dream creature."""
    damage: int = WOUND
    copies_hero: bool = False
    """It takes the hero's current Skill and life when the fight begins."""
    luck: int | None = None
    """Some dream creatures have it. It is written in their box, and only a paragraph gives it a use."""


@dataclass(frozen=True, slots=True)
class Modifier:
    """`skill` and `attack` both add to the hero's Attack Strength, and `foe_attack` to every foe's. `damage` adds to
    the wounds that the hero deals and `foe_damage` to those taken; before Luck a wound is at least 1. `loss` is life
    that the hero loses at the end of a round."""

    what: Modified
    amount: int
    first: int = 1
    last: int | None = None
    """The rounds that it covers, counted from 1 over the whole fight, however many foes it has."""


@dataclass(frozen=True, slots=True)
class Stop:
    """`round`: after round `n`. `hero_wounded`, `foe_wounded`: after the first round in which that side was hit,
    whatever Luck made of it. `double`, `foe_double`: that side's dice matched in the exchange with the target (in a
    plain dream fight the one roll is the hero's). `hero_down_to`, `foe_down_to`: the hero's life, or that of a foe
    still standing, is `n` or less. `hits`: the hero has won `n` exchanges with a target."""

    when: Trigger
    n: int = 0


@dataclass(frozen=True, slots=True)
class FightSpell:
    """A spell that the paragraph allows, for 1 Power. One with `damage` is cast once per foe, or at will with
    `repeats`; one with another effect once per fight. Its `modifiers` join the fight's, once, from the first
    casting on."""

    spell: Spell
    damage: int = 0
    modifiers: tuple[Modifier, ...] = ()
    ends_fight: bool = False
    """The fight ends as `spell`, unless the damage has just won it."""
    repeats: bool = False

    @property
    def is_left_to_the_reader(self) -> bool:
        """Only the printed paragraph knows what it does, and how often it may be cast."""
        return not (self.damage or self.modifiers or self.ends_fight)


HANDICAP_SPELL = FightSpell("handicap", damage=HANDICAP)


@dataclass(frozen=True, slots=True)
class Escape:
    """The hero may flee once `after` rounds have been fought and `hits` of them won, losing `price` life with no Luck
    test. It can kill."""

    after: int = 0
    price: int = WOUND
    hits: int = 0


@dataclass(frozen=True, slots=True)
class Encounter:
    foes: tuple[Foe, ...]
    kind: Kind = "waking"
    order: Order = "in_turn"
    modifiers: tuple[Modifier, ...] = ()
    stops: tuple[Stop, ...] = ()
    spells: tuple[FightSpell, ...] = ()
    """At most one entry for each spell. None is cast in a dream."""
    escape: Escape | None = None
    luck: bool | None = None
    """Whether Luck may be tested on wounds. By default it may, except in a plain dream fight."""
    power_returns: bool = True
    """After a dream fight, however it ends, Power is back to what it was when the fight began."""
    handicaps: int = 0
    """How many were cast just before the fight. They strike as it begins, whether or not `spells` has Handicap."""
    handicap_target: int = 0
    """The foe whom the first of them strikes."""
    bloodless: bool = False
    """The hero's hits wound nobody. A stop on `hits` ends such a fight."""
    stand_in: str = ""
    """The name of whoever fights in the hero's place. For as long as the fight lasts, the `Hero` has their totals."""

    @property
    def life(self) -> Total:
        return "stamina" if self.kind == "waking" else "power"

    @property
    def allows_luck(self) -> bool:
        return self.kind != "plain" if self.luck is None else self.luck

    @property
    def horizon(self) -> int:
        """Once this many rounds have been fought, the round's number no longer matters."""
        modifiers = self.modifiers + tuple(each for spell in self.spells for each in spell.modifiers)
        return max(
            0,
            *(max(each.first - 1, each.last or 0) for each in modifiers),
            *(stop.n for stop in self.stops if stop.when == "round"),
            self.escape.after if self.escape else 0,
        )

    @property
    def counted_hits(self) -> int:
        """Past this many, hits no longer matter."""
        return max([self.escape.hits if self.escape else 0, *(stop.n for stop in self.stops if stop.when == "hits")])

    def spell(self, spell: Spell) -> FightSpell | None:
        return next((allowed for allowed in self.spells if allowed.spell == spell), None)


@dataclass(frozen=True, slots=True)
class Wound:
    """A wound that waits for the decision on Luck. Nothing of it is applied yet, and `Fight.rounds` does not count
    the round under way."""

    on_hero: bool
    foe: int
    damage: int
    waiting: tuple[int, ...] = ()
    """The foes whose exchange is still to come in this round."""
    seen: tuple[Trigger, ...] = ()
    """The hits and doubles of this round so far, this hit included."""

    def after_luck(self, lucky: bool) -> int:
        if self.on_hero:
            return self.damage + LUCK_ON_HERO[lucky]
        return self.damage + LUCK_ON_FOE[lucky]


@dataclass(frozen=True, kw_only=True)
class Fight(Piece):
    """The fight under way or, once it has an `ending`, the last one. The next fight replaces it whole."""

    id: str = "fight"
    encounter: Encounter
    """With copies made and `as_one` foes merged."""
    lives: tuple[int, ...]
    rounds: int = 0
    """How many have been fought."""
    cast: tuple[tuple[Spell, int], ...] = ()
    """Each spell cast, with its foe if it does damage and otherwise 0; sorted, without repeats."""
    power_before: int = 0
    ending: Ending | None = None
    stopped_by: Stop | None = None
    ended_by_spell: Spell | None = None
    hits: int = 0
    """The exchanges won against a target, up to the encounter's `counted_hits`."""

    @property
    def standing(self) -> tuple[int, ...]:
        return tuple(place for place, life in enumerate(self.lives) if life > 0)

    @property
    def engaged(self) -> tuple[int, ...]:
        """The foes who attack in the next round, any of whom may be the target of a blow or a spell."""
        return self.standing if self.encounter.order == "together" else self.standing[:1]

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        """Those that cover the next round."""
        cast = {spell for spell, _foe in self.cast}
        by_spells = tuple(each for spell in self.encounter.spells if spell.spell in cast for each in spell.modifiers)
        number = self.rounds + 1
        return tuple(
            each
            for each in self.encounter.modifiers + by_spells
            if each.first <= number and (each.last is None or number <= each.last)
        )

    def after_casting(self, spell: Spell, foe: int) -> "Fight":
        return replace(self, cast=tuple(sorted({*self.cast, (spell, foe)})))

    def after_wounding(self, foe: int, damage: int) -> "Fight":
        return replace(self, lives=(*self.lives[:foe], max(0, self.lives[foe] - damage), *self.lives[foe + 1 :]))

    def bonus(self, *what: Modified) -> int:
        return sum(each.amount for each in self.modifiers if each.what in what)

    def edge(self, hero_skill: int, foe: int) -> int:
        """By how much the hero's Attack Strength leads in the next round, before the dice."""
        skills = 0 if self.encounter.kind == "plain" else hero_skill - self.encounter.foes[foe].skill
        return skills + self.bonus("skill", "attack") - self.bonus("foe_attack")

    def damage_dealt(self) -> int:
        return 0 if self.encounter.bloodless else max(1, WOUND + self.bonus("damage"))

    def damage_taken(self, foe: int) -> int:
        return max(1, self.encounter.foes[foe].damage + self.bonus("foe_damage"))

    def loss(self) -> int:
        return max(0, self.bonus("loss"))

    @property
    def may_flee(self) -> bool:
        escape = self.encounter.escape
        return self.ending is None and escape is not None and self.rounds >= escape.after and self.hits >= escape.hits

    def stop_reached(self, hero_life: int, seen: tuple[Trigger, ...] = ()) -> Stop | None:
        def holds(stop: Stop) -> bool:
            if stop.when == "round":
                return self.rounds >= stop.n
            if stop.when == "hits":
                return self.hits >= stop.n
            if stop.when == "hero_down_to":
                return hero_life <= stop.n
            if stop.when == "foe_down_to":
                return any(0 < life <= stop.n for life in self.lives)
            return stop.when in seen

        return next(filter(holds, self.encounter.stops), None)
