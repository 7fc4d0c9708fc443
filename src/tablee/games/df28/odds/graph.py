"""Every way that a fight can go, as a graph. The hero's life and Luck are left out of it: `sweep` adds them as axes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from math import prod
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablee.base.i18n import InputError, catalogue
from tablee.games.df28.fight import LUCK_ON_FOE, PLAIN_DREAM_WINS_FROM, Encounter, Ending, Fight, Stop, Trigger, Wound
from tablee.games.df28.hero import SPELL_COST, Hero, Spell
from tablee.games.df28.rules.encounters import opening

_ = catalogue(__file__)

Floats = NDArray[np.float64]
MAX_NODES = 60_000


class FightTooLarge(InputError):
    def __init__(self, limit: int) -> None:
        super().__init__(
            _.later(
                "This fight has more than {limit} situations, too many to count. Try fewer or weaker foes at once.",
                limit=limit,
            )
        )


class Position(NamedTuple):
    lives: tuple[int, ...]
    rounds: int = 0
    cast: tuple[tuple[Spell, int], ...] = ()
    spent: int = 0
    """The Power paid for spells since the graph's start."""
    hits: int = 0


class Exit(NamedTuple):
    """How a fight ends. `rounds` is counted only for a win, and only up to the graph's `counted_rounds`."""

    ending: Ending
    by: Stop | Spell | None = None
    rounds: int = 0
    spent: int = 0
    lives: tuple[int, ...] = ()
    """What the foes have left, if the graph `keeps_lives`."""


class Move(NamedTuple):
    """What the hero may do before a round."""

    kind: Literal["attack", "cast", "flee"]
    foe: int = 0
    spell: Spell | None = None


class Edge(NamedTuple):
    node: int
    hurt: int = 0
    """The life that the hero loses on the way. At life 0, every node is the defeat."""


@dataclass(slots=True)
class Node:
    """`luck` has three edges: kept, lucky, unlucky. `gate` takes the first edge whose limit the hero's life is within.

    `rank` never rises along an edge, and falls whenever the position changes.
    """

    kind: Literal["exit", "gate", "best", "chance", "luck"]
    rank: int = 0
    edges: Sequence[Edge] = ()
    weights: Sequence[Floats] = ()
    limits: Sequence[int] = ()
    harmless: int = 0
    """The edge, if any, on which Luck cancels the wound, so that only Luck changes."""
    lives: tuple[int, ...] = ()
    """The foes', at a node to which a wound of the hero's can lead."""


LOST = Exit("lost")
_PAIRS = [(first + second, first == second) for first, second in product(range(1, 7), repeat=2)]
_WIDEST_EDGE = 12


@cache
def _throws(plain: bool, doubles: frozenset[Trigger]) -> dict[tuple[Trigger, ...], list[int]]:
    """For each set of doubles that a stop looks for, how many throws give each lead from -12 to 12, before any edge."""
    ways: dict[tuple[Trigger, ...], list[int]] = defaultdict(lambda: [0] * (2 * _WIDEST_EDGE + 1))
    against = [(PLAIN_DREAM_WINS_FROM, False)] if plain else _PAIRS
    for (ours, our_double), (theirs, their_double) in product(_PAIRS, against):
        shown: dict[Trigger, bool] = {"double": our_double, "foe_double": their_double}
        ways[tuple(each for each in sorted(doubles) if shown[each])][ours - theirs + _WIDEST_EDGE] += 1
    return dict(ways)


def _exchange_odds(
    plain: bool, doubles: frozenset[Trigger], edges: Sequence[int]
) -> dict[tuple[int, tuple[Trigger, ...]], Floats]:
    """The chance, for each edge, of losing (-1), tying (0) or winning (1) an exchange, with each set of doubles."""
    leads = np.arange(-_WIDEST_EDGE, _WIDEST_EDGE + 1) + np.array(edges)[:, None]
    signs = np.where(leads >= 0, 1, -1) if plain else np.sign(leads)
    throws = len(_PAIRS) ** (1 if plain else 2)
    odds = {
        (sign, seen): (signs == sign) @ ways / throws
        for seen, ways in _throws(plain, doubles).items()
        for sign in (-1, 0, 1)
    }
    return {outcome: chances for outcome, chances in odds.items() if chances.any()}


def is_to_the_death(encounter: Encounter) -> bool:
    """Whether only a death ends it, and all its rounds are alike, so that a weaker foe is never worse for the hero."""
    odd_spells = (
        spell.ends_fight or any(spell.damage or each.what == "damage" for each in spell.modifiers)
        for spell in encounter.spells
    )
    other_ends = encounter.stops or encounter.escape or encounter.bloodless
    return encounter.kind == "waking" and not (other_ends or encounter.horizon or any(odd_spells))


class FightGraph:
    """One encounter for several Skills at once. Ask for the nodes to start from, then `finish` it.

    A hero who `takes_kills` tests no Luck on a blow that kills, so foes whom any blow kills are all alike. That is the
    best play of a fight that `is_to_the_death`, if a win is never worth less with more Stamina, Luck or Power left.
    """

    def __init__(
        self,
        encounter: Encounter,
        skills: Sequence[int],
        power: int = 0,
        counted_rounds: int = 0,
        *,
        keeps_lives: bool = False,
        takes_kills: bool = False,
    ) -> None:
        self.encounter = encounter
        self.skills = tuple(skills)
        self.power = power if encounter.kind == "waking" else 0
        self.counted_rounds = counted_rounds
        self.nodes = [Node("exit")]
        self.exits = {LOST: 0}
        self._horizon = max(encounter.horizon, counted_rounds)
        self._counted_hits, self._keeps_lives = encounter.counted_hits, keeps_lives
        self._fights = [opening(Hero.fresh(skill, 1, 1, 1), encounter) for skill in skills]
        blows = self._fights[0].damage_dealt(), *(spell.damage for spell in encounter.spells if spell.damage)
        self._takes_kills, self._last_lives = takes_kills, min(blows) if takes_kills else 1
        self._triggers = frozenset(stop.when for stop in encounter.stops)
        self._known: dict[Hashable, int] = {}
        self._unexplored: list[tuple[Node, Position]] = []
        self._terms = cache(self._fight_after)
        self._rest_of_round = cache(self._what_follows)
        self._odds = cache(self._odds_against)

    def opening(self, life: int) -> Edge:
        """The start of the fight for a hero with this life, which a foe may copy."""
        fight = opening(Hero.fresh(1, life, 1, life), self.encounter)
        return self.settled(Position(fight.lives, cast=fight.cast))

    def finish(self) -> None:
        while self._unexplored:
            node, position = self._unexplored.pop()
            node.edges = list(self.moves(position, persist=True).values())

    def moves(self, at: Position, *, persist: bool = False) -> dict[Move, Edge]:
        """Everything that the hero may do before a round, the cheapest first. With `persist`, an attack is repeated
        until something happens, as the best move would be."""
        fight = self._terms(at.rounds, at.cast)
        standing = [foe for foe, life in enumerate(at.lives) if life]
        engaged = standing if self.encounter.order == "together" else standing[:1]
        quiet = persist and at.rounds >= self._horizon and not fight.loss()
        moves = {
            Move("attack", foe): self._exchange(
                at, (foe, *(other for other in engaged if other != foe)), (), True, quiet
            )
            for foe in engaged
        }
        for allowed in self.encounter.spells if at.spent + SPELL_COST <= self.power else ():
            for foe in engaged if allowed.damage else (0,):
                if (allowed.spell, foe) in at.cast and not (allowed.damage and allowed.repeats):
                    continue
                after = _wounded(at, foe, allowed.damage)._replace(spent=at.spent + SPELL_COST)
                after = after._replace(cast=tuple(sorted({*at.cast, (allowed.spell, foe)})))
                ends = allowed.ends_fight and any(after.lives)
                edge = self._exit(Exit("spell", allowed.spell), after) if ends else self.settled(after)
                moves[Move("cast", foe, allowed.spell)] = edge
        if self.encounter.escape and replace(fight, hits=at.hits).may_flee:
            moves[Move("flee")] = Edge(self._exit(Exit("fled"), at).node, self.encounter.escape.price)
        return moves

    def settled(self, at: Position, seen: tuple[Trigger, ...] = ()) -> Edge:
        """The fight between two rounds, where it may be over."""
        if not any(at.lives):
            return self._exit(Exit("won", rounds=min(at.rounds, self.counted_rounds)), at)
        # Forgetting what no longer matters lets many histories share a position.
        cast = at.cast and tuple(each for each in at.cast if at.lives[each[1]] or self._lasts(each[0]))
        rounds = self._horizon if self._too_late_to_count(at) else min(at.rounds, self._horizon)
        at = Position(self._alike(at.lives), rounds, cast, at.spent, at.hits)
        if not self.encounter.stops:
            return self._before_round(at)
        return self._node(("gate", at, seen), lambda: self._gate(at, seen))

    def after_wound(self, at: Position, wound: Wound, damage: int) -> Edge:
        seen = tuple(sorted(self._triggers.intersection(wound.seen)))
        if not wound.on_hero:
            hit = _wounded(at, wound.foe, damage, hit=at.hits < self._counted_hits)
            hit = Position(self._alike(hit.lives), *hit[1:]) if self._takes_kills else hit
            return self._rest_of_round(hit, wound.waiting, seen)
        rest = self._rest_of_round(at, wound.waiting, seen)
        return Edge(rest.node, rest.hurt + damage)

    def _alike(self, lives: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(1 if 0 < life <= self._last_lives else life for life in lives) if self._takes_kills else lives

    def _too_late_to_count(self, at: Position) -> bool:
        """Whether rounds are only counted for a quick win, and even the hardest blows can no longer give one."""
        if not self.counted_rounds or self.encounter.spells or at.rounds < self.encounter.horizon:
            return False
        if self.encounter.bloodless:
            return True
        blow = self._terms(at.rounds, at.cast).damage_dealt() + LUCK_ON_FOE[True] * self.encounter.allows_luck
        return at.rounds + sum(-(-life // blow) for life in at.lives) >= self.counted_rounds

    def _lasts(self, spell: Spell) -> bool:
        allowed = self.encounter.spell(spell)
        return allowed is not None and (bool(allowed.modifiers) or not allowed.damage)

    def _gate(self, at: Position, seen: tuple[Trigger, ...]) -> Node:
        fight = replace(self._terms(at.rounds, at.cast), lives=at.lives, hits=at.hits)
        limits = [*sorted({stop.n for stop in self.encounter.stops if stop.when == "hero_down_to"}), 10**6]
        stops = [fight.stop_reached(life, seen) for life in limits]
        edges = [self._exit(Exit("stopped", stop), at) if stop else self._before_round(at) for stop in stops]
        return Node("gate", edges=edges, limits=limits, lives=at.lives)

    def _before_round(self, at: Position) -> Edge:
        def make() -> Node:
            node = Node("best", self._rank(at), lives=at.lives)
            self._unexplored.append((node, at))
            return node

        if self.encounter.order == "together" and at not in self._known and self._surely_too_large(at):
            raise FightTooLarge(MAX_NODES)
        return self._node(at, make)

    def _surely_too_large(self, at: Position) -> bool:
        """Spares counting up to the limit. A stop can cut a fight short, so with one nothing is sure."""
        if len(self.nodes) > 1 or self.encounter.stops:
            return False
        step = 1 if self.encounter.allows_luck else self._terms(self._horizon, at.cast).damage_dealt()
        lives = [-(-life // step) for life in at.lives if life]
        return prod(lives) * len(lives) ** 2 * (1 + self.encounter.allows_luck) > MAX_NODES

    def _exchange(
        self, at: Position, foes: tuple[int, ...], seen: tuple[Trigger, ...], on_target: bool, quiet: bool
    ) -> Edge:
        """The exchange with the first of `foes`. A round that stays `quiet` to its end is as if it had not been
        fought, so it is left out, and its chance is shared among the other rounds."""

        def make() -> Node:
            fight, foe, waiting = self._terms(at.rounds, at.cast), foes[0], foes[1:]
            chances: dict[Edge, Floats] = {}
            for (sign, doubles), chance in self._odds(at.rounds, at.cast, foe, on_target).items():
                if sign:
                    damage = fight.damage_taken(foe) if sign < 0 else fight.damage_dealt()
                    hit: Trigger = "hero_wounded" if sign < 0 else "foe_wounded"
                    edge = self._wound(at, Wound(sign < 0, foe, damage, waiting, (*seen, *doubles, hit)))
                elif waiting or doubles or not quiet:
                    edge = self._rest_of_round(at, waiting, seen + doubles, quiet and not doubles)
                else:
                    continue
                chances[edge] = chances[edge] + chance if edge in chances else chance
            weights = list(chances.values())
            if quiet and on_target:
                eventful = 1 - self._chance_of_nothing(at, foes)
                weights = [weight / eventful for weight in weights]
            return Node("chance", self._rank(at), list(chances), weights, lives=at.lives)

        return self._node((at, foes, seen, on_target, quiet), make)

    def _chance_of_nothing(self, at: Position, foes: Sequence[int]) -> Floats | float:
        chance: Floats | float = 1.0
        for foe in foes:
            chance = chance * self._odds(at.rounds, at.cast, foe, foe == foes[0]).get((0, ()), 0.0)
        return chance

    def _wound(self, at: Position, wound: Wound) -> Edge:
        kills = self._takes_kills and not wound.on_hero and wound.damage >= at.lives[wound.foe]
        if kills or not (self.encounter.allows_luck and wound.damage):
            return self.after_wound(at, wound, wound.damage)
        damages = (wound.damage, wound.after_luck(True), wound.after_luck(False))
        edges = tuple(self.after_wound(at, wound, damage) for damage in damages)
        rank, harmless = self._rank(at), damages.index(0) if 0 in damages else 0
        return self._node((edges, rank, harmless), lambda: Node("luck", rank, edges, harmless=harmless))

    def _what_follows(
        self, at: Position, waiting: tuple[int, ...], seen: tuple[Trigger, ...], quiet: bool = False
    ) -> Edge:
        if waiting:
            return self._exchange(at, waiting, seen, False, quiet)
        loss = self._terms(at.rounds, at.cast).loss() if any(at.lives) else 0
        return Edge(self.settled(Position(at.lives, at.rounds + 1, at.cast, at.spent, at.hits), seen).node, loss)

    def _fight_after(self, rounds: int, cast: tuple[tuple[Spell, int], ...]) -> Fight:
        return replace(self._fights[0], rounds=rounds, cast=cast)

    def _odds_against(
        self, rounds: int, cast: tuple[tuple[Spell, int], ...], foe: int, on_target: bool
    ) -> dict[tuple[int, tuple[Trigger, ...]], Floats]:
        fights = [replace(fight, rounds=rounds, cast=cast) for fight in self._fights]
        edges = [fight.edge(skill, foe) for fight, skill in zip(fights, self.skills, strict=True)]
        doubles = self._triggers & {"double", "foe_double"} if on_target else frozenset()
        odds = _exchange_odds(self.encounter.kind == "plain", doubles, edges)
        if not on_target and (1, ()) in odds:
            # Beating a foe who is not the target only parries.
            odds[0, ()] = odds.pop((1, ())) + odds.get((0, ()), 0.0)
        return odds

    def _rank(self, at: Position) -> int:
        to_count = max(0, self._horizon - at.rounds) + self._counted_hits - at.hits
        return sum(at.lives) + to_count + self.power - at.spent

    def _exit(self, way: Exit, at: Position) -> Edge:
        way = way._replace(spent=at.spent, lives=at.lives if self._keeps_lives else ())
        if way not in self.exits:
            self.exits[way] = self._node(way, lambda: Node("exit", lives=way.lives)).node
        return Edge(self.exits[way])

    def _node(self, key: Hashable, make: Callable[[], Node]) -> Edge:
        if (number := self._known.get(key)) is None:
            node = make()
            number = self._known[key] = len(self.nodes)
            if number > MAX_NODES:
                raise FightTooLarge(MAX_NODES)
            self.nodes.append(node)
        return Edge(number)


def _wounded(at: Position, foe: int, damage: int, *, hit: bool = False) -> Position:
    lives = (*at.lives[:foe], max(0, at.lives[foe] - damage), *at.lives[foe + 1 :])
    return Position(lives, at.rounds, at.cast, at.spent, at.hits + hit)
