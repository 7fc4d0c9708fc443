"""Meals and the potion."""

from tablee.engine import Phrase, Turn, World
from tablee.games.df28.hero import RESTORES
from tablee.games.df28.rules.totals import hero_of, refuse, why_not_act
from tablee.games.df28.wording import Refused, Told, potion_name, term


def why_not_eat(world: World) -> Phrase | None:
    hero = hero_of(world)
    if reason := why_not_act(world):
        return reason
    if hero.meals == 0:
        return Refused.NO_MEAL()
    if hero.dreaming:
        return Refused.IN_DREAM()
    return Refused.ALREADY_ATE() if hero.has_eaten else None


def eat(turn: Turn) -> None:
    refuse(why_not_eat(turn.world))
    before = hero_of(turn.world)
    after = turn.add(before.after_meal())
    turn.record(Told.ATE(before=before.stamina, after=after.stamina), rule="D-CRE-6", tone="good")


def why_not_drink(world: World) -> Phrase | None:
    """A dream is no obstacle: the chapter says "at any time outside a fight"."""
    hero = hero_of(world)
    return why_not_act(world) or (Refused.NO_POTION() if hero.potion is None or hero.doses == 0 else None)


def drink(turn: Turn) -> None:
    refuse(why_not_drink(turn.world))
    before = hero_of(turn.world)
    assert before.potion is not None
    after, total = turn.add(before.after_potion()), RESTORES[before.potion]
    says = Told.DRANK(
        potion=potion_name(before.potion), total=term(total), before=before.current(total), after=after.current(total)
    )
    turn.record(says, rule="D-R-1" if before.potion == "fortune" else "D-CRE-5", tone="good")
