"""The chance to win a fight or a series of them, from its start or from any moment in it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from tablee.games.df28.fight import Encounter, Fight, Wound
from tablee.games.df28.hero import Hero
from tablee.games.df28.odds.graph import Edge, Exit, FightGraph, FightTooLarge, Floats, Move, Position
from tablee.games.df28.odds.sweep import ROUNDING, Sweep, lucky_chances
from tablee.games.df28.rules.encounters import opening

Worth = Callable[[Exit], Floats]
"""What a way out is worth with each (Luck, life) up to the hero's own."""


def _winning(way: Exit) -> Floats:
    """The hero wins by beating the foes, or by a spell that ends the fight."""
    return np.full((1, 1), float(way.ending in ("won", "spell")))


class Moment:
    """A fight under way, solved from where it stands: between two rounds, or at a `wound` that waits for Luck."""

    def __init__(self, hero: Hero, fight: Fight, wound: Wound | None = None, counted_rounds: int = 0) -> None:
        self._luck = hero.luck
        self.life = hero.current(fight.encounter.life)
        self.graph = FightGraph(fight.encounter, [hero.skill], hero.power, counted_rounds)
        at = Position(fight.lives, fight.rounds, fight.cast, hits=fight.hits)
        self._start = self.graph.settled(at)
        self._moves = self.graph.moves(at) if any(fight.lives) else {}
        damages = (wound.damage, wound.after_luck(True), wound.after_luck(False)) if wound else ()
        self._after_wound = [self.graph.after_wound(at, wound, damage) for damage in damages if wound]
        self._sweep = Sweep(self.graph, max(self.life, 1), hero.luck)
        self._values = np.zeros(0)

    def solve(self, worth: Worth = _winning) -> "Moment":
        stakes = {way: worth(way)[:, :, None] for way in self.graph.exits}
        self._values = self._sweep.solve(np.zeros(1, np.intp), stakes, self._luck)
        return self

    def chance(self) -> float:
        return self._value(self._start, self._luck)

    def moves(self) -> dict[Move, float]:
        return {move: self._value(edge, self._luck) for move, edge in self._moves.items()}

    def luck_chances(self) -> tuple[float, float]:
        """If Luck is tested, and if it is kept."""
        kept, if_lucky, if_unlucky = self._after_wound
        lucky, left = float(lucky_chances()[self._luck]), max(self._luck - 1, 0)
        tested = lucky * self._value(if_lucky, left) + (1 - lucky) * self._value(if_unlucky, left)
        return tested, self._value(kept, self._luck)

    def _value(self, edge: Edge, luck: int) -> float:
        return min(1.0, float(self._values[luck, self._sweep.slots(edge)[self.life], 0]))


def fight_chance(hero: Hero, encounter: Encounter, *, use_luck: bool = True) -> float:
    """The chance to win under the best play: Luck, spells and targets. Fleeing or being stopped is no win.

    >>> round(fight_chance(Hero.fresh(9, 20, 10, 0), Encounter((Foe("Wyvern", 10, 12),))), 4)
    0.8281

    Raises `FightTooLarge`, an `InputError`, past the stated limits.
    """
    if not use_luck:
        hero, encounter = replace(hero, luck=0), replace(encounter, luck=False)
    return Moment(hero, opening(hero, encounter)).solve().chance()


def win_chance(hero: Hero, fight: Fight) -> float | None:
    """The same for a fight under way, between two rounds. None if it is too large to count."""
    if fight.ending is not None:
        return float(fight.ending in ("won", "spell"))
    moment = _solved(hero, fight)
    return None if moment is None else moment.chance()


def move_chances(hero: Hero, fight: Fight) -> dict[Move, float] | None:
    """The chance to win after each thing that the hero may do now."""
    moment = _solved(hero, fight)
    return None if moment is None else moment.moves()


def best_target(hero: Hero, fight: Fight) -> int | None:
    if len(fight.engaged) == 1:
        return fight.engaged[0]
    attacks = {move.foe: chance for move, chance in (move_chances(hero, fight) or {}).items() if move.kind == "attack"}
    return next((foe for foe, chance in attacks.items() if chance * ROUNDING >= max(attacks.values())), None)


def luck_chances(hero: Hero, fight: Fight, wound: Wound) -> tuple[float, float] | None:
    """The chance to win if Luck is tested on this wound, and if it is kept."""
    moment = _solved(hero, fight, wound)
    return None if moment is None else moment.luck_chances()


def _solved(hero: Hero, fight: Fight, wound: Wound | None = None) -> Moment | None:
    try:
        return Moment(hero, fight, wound).solve()
    except FightTooLarge:
        return None


def chances_by_totals(hero: Hero, encounter: Encounter, top_life: int, top_luck: int) -> Floats:
    """The chance to win by [Luck, life], each from 0, for a hero who is otherwise this one."""
    graph = FightGraph(encounter, [hero.skill], hero.power)
    starts = [graph.opening(life) for life in range(top_life + 1)]
    sweep = Sweep(graph, top_life, top_luck)
    values = sweep.solve(np.zeros(1, np.intp), {way: _winning(way)[:, :, None] for way in graph.exits}, top_luck)
    return values[:, [sweep.slots(start)[life] for life, start in enumerate(starts)], 0]
