"""Fighting with the odds in hand. They are worked out while the table waits, so only for fights of a usual size."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from types import ModuleType

from tablee.base.browser import has
from tablee.engine import Turn
from tablee.engine.turn import short_hash
from tablee.games.df28.fight import Ending, Fight, Wound
from tablee.games.df28.hero import TOTALS, Hero
from tablee.games.df28.rules.allowed import current_fight, hero_of
from tablee.games.df28.rules.fighting import fight_round
from tablee.games.df28.rules.luck_on_wounds import Caveat, LuckPolicy, ask_luck, luck_is_better
from tablee.games.df28.wording import Noted

MAX_ROUNDS_AT_ONCE = 200
QUICK_SITUATIONS = 15_000
MAX_SITUATIONS = 120_000
MAX_FOES_LIFE = 80
"""Fighting to the end counts again at each wound, so a long fight costs more than its situations say."""


@dataclass(frozen=True)
class FightOdds:
    """Chances to win, with no further spell. Fleeing or being stopped is no win."""

    with_luck: float
    without_luck: float


def _calculator() -> ModuleType:
    from tablee.games.df28.odds import chances  # numpy is slow to load

    return chances


def countable(hero: Hero, fight: Fight) -> bool:
    return _situations(hero, fight) <= MAX_SITUATIONS and sum(fight.lives) <= MAX_FOES_LIFE


def _situations(hero: Hero, fight: Fight) -> int:
    lives = [fight.lives[place] for place in fight.standing]
    foes = math.prod(life + 1 for life in lives) * len(lives) if fight.encounter.order == "together" else sum(lives)
    rounds = 1 + max(0, fight.encounter.horizon - fight.rounds)
    rounds *= 1 + fight.encounter.counted_hits - fight.hits
    return foes * rounds * max(24, hero.current(fight.encounter.life)) * max(12, hero.luck)


def quick_odds(hero: Hero, fight: Fight) -> FightOdds | None:
    """The odds, if a screen can work them out without holding up other tables, or waiting for numpy in a browser."""
    return fight_odds(hero, fight) if has("numpy") and _situations(hero, fight) <= QUICK_SITUATIONS else None


def slow_odds_key(hero: Hero, fight: Fight) -> str:
    """Empty unless the fight has odds that `quick_odds` does not give. It changes whenever they could."""
    is_slow = fight.ending is None and _situations(hero, fight) > QUICK_SITUATIONS and countable(hero, fight)
    return short_hash(*map(hero.current, TOTALS), fight) if is_slow and has("numpy") else ""


def _steel_only(fight: Fight) -> Fight:
    """The fight with the spells cast so far and no other: what Power is worth later, only the reader can judge."""
    cast = {spell for spell, _foe in fight.cast}
    lasting = tuple(each for spell in fight.encounter.spells if spell.spell in cast for each in spell.modifiers)
    encounter = replace(fight.encounter, spells=(), modifiers=fight.encounter.modifiers + lasting)
    return replace(fight, encounter=encounter, cast=())


@lru_cache(maxsize=256)
def fight_odds(hero: Hero, fight: Fight) -> FightOdds | None:
    """None for a fight that is over, or too large to count."""
    if fight.ending is not None or not countable(hero, fight):
        return None
    chances = [_calculator().win_chance(each, _steel_only(fight)) for each in (hero, replace(hero, luck=0))]
    return None if None in chances else FightOdds(*chances)


# A paused command runs again from its start at each answer, and would count the same wounds each time.
@lru_cache(maxsize=1024)
def _luck_chances(hero: Hero, fight: Fight, wound: Wound) -> tuple[float, float] | None:
    return _calculator().luck_chances(hero, _steel_only(fight), wound) if countable(hero, fight) else None


def ask_with_advice(turn: Turn, wound: Wound, caveat: Caveat | None = None) -> bool:
    """Ask the reader, showing the chance to win the fight after either answer."""
    chances = _luck_chances(hero_of(turn.world), current_fight(turn.world), wound) if has("numpy") else None
    return ask_luck(turn, wound, chances, caveat)


def best_luck(turn: Turn, wound: Wound) -> bool:
    """Test Luck whenever that raises the chance to win this fight, with no thought for later paragraphs."""
    chances = _luck_chances(hero_of(turn.world), current_fight(turn.world), wound)
    return chances is not None and luck_is_better(*chances)


def fight_to_end(turn: Turn, wants_luck: LuckPolicy) -> Ending | None:
    """Fight on, always against the best target. None means that it is undecided after `MAX_ROUNDS_AT_ONCE`."""
    for _round in range(MAX_ROUNDS_AT_ONCE):
        hero, fight = hero_of(turn.world), current_fight(turn.world)
        target = _best_target(hero if wants_luck is best_luck else replace(hero, luck=0), fight)
        if ending := fight_round(turn, target, wants_luck):
            return ending
    turn.record(Noted.STILL_FIGHTING(count=MAX_ROUNDS_AT_ONCE))
    return None


@lru_cache(maxsize=256)
def _best_target(hero: Hero, fight: Fight) -> int | None:
    worth_counting = len(fight.engaged) > 1 and countable(hero, fight)
    return _calculator().best_target(hero, _steel_only(fight)) if worth_counting else None
