"""What the hero may do, and when. Every command asks here, and so does every page that closes a button."""

from typing import Literal

from tablee.engine import Phrase, Refusal, World
from tablee.games.df28.fight import Fight
from tablee.games.df28.hero import SPELL_COST, TOTALS, Hero, Spell, Total
from tablee.games.df28.sheet import Settings, Sheet
from tablee.games.df28.wording import Declined, Refused

Act = Literal[
    "choose_potion", "turn_page", "test", "eat", "drink", "cast", "dream_or_wake", "begin_fight", "fight",
    "end_attempt", "use_power",
]  # fmt: skip
State = Literal[
    "dead", "won", "in_fight", "no_fight", "in_dream", "no_meal", "has_eaten", "no_potion", "potion_drunk",
    "potion_packed", "no_power", "classic",
]  # fmt: skip

CLOSED_WHEN: dict[Act, tuple[State, ...]] = {
    "choose_potion": ("dead", "won", "in_fight", "potion_drunk", "potion_packed"),
    "turn_page": ("dead", "won", "in_fight"),
    "test": ("dead", "won"),
    "eat": ("dead", "won", "in_fight", "no_meal", "in_dream", "has_eaten"),
    "drink": ("dead", "won", "in_fight", "no_potion"),
    "cast": ("classic", "dead", "won", "in_dream", "no_power"),
    "dream_or_wake": ("classic", "dead", "won", "in_fight"),
    "begin_fight": ("dead", "won", "in_fight"),
    "fight": ("no_fight",),
    "end_attempt": ("dead", "in_fight"),
    "use_power": ("classic",),
}
"""The first state that holds gives the reason. Correcting the sheet by hand is never closed, so it is not here."""


def hero_of(world: World) -> Hero:
    if (hero := world.first(Hero)) is None:
        raise Refusal(Refused.NO_HERO())
    return hero


def fight_under_way(world: World) -> Fight | None:
    fight = world.first(Fight)
    return fight if fight is not None and fight.ending is None else None


def current_fight(world: World) -> Fight:
    if (fight := fight_under_way(world)) is None:
        raise Refusal(Refused.NO_FIGHT())
    return fight


def refuse(reason: Phrase | None) -> None:
    if reason is not None:
        raise Refusal(reason)


def require(world: World, act: Act) -> None:
    refuse(why_not(world, act))


def require_total(world: World, total: Total) -> None:
    if total == "power":
        require(world, "use_power")


def why_not(world: World, act: Act) -> Phrase | None:
    for state in CLOSED_WHEN[act]:
        if reason := _reason(world, state):
            return reason
    return None


def _reason(world: World, state: State) -> Phrase | None:
    """What to tell the reader if the hero is in this state. A book that plays itself has no `Sheet`."""
    fight, sheet = fight_under_way(world), world.first(Sheet)
    if state == "no_fight":
        return Refused.NO_FIGHT() if fight is None else None
    hero = hero_of(world)
    match state:
        case "dead" if not hero.alive:
            return Refused.DEAD()
        case "won" if sheet and sheet.won:
            return Refused.WON()
        case "in_fight" if fight:
            return Refused.IN_FIGHT()
        case "in_dream" if hero.dreaming or (fight and fight.encounter.kind != "waking"):
            return Refused.IN_DREAM()
        case "no_meal" if hero.meals == 0:
            return Refused.NO_MEAL()
        case "has_eaten" if hero.has_eaten:
            return Refused.ALREADY_ATE()
        case "no_potion" if hero.potion is None or hero.doses == 0:
            return Refused.NO_POTION()
        case "potion_drunk" if hero.potion and hero.doses < world.only(Settings).doses:
            return Declined.POTION_DRUNK()
        case "potion_packed" if hero.potion and _has_set_out(world):
            return Refused.POTION_PACKED()
        case "classic" if hero.classic:
            return Refused.CLASSIC()
        case "no_power" if hero.power < SPELL_COST:
            return Refused.NO_POWER()
    return None


def _has_set_out(world: World) -> bool:
    """Not every reader types the paragraphs' numbers, so a fight or a point spent counts too."""
    hero, sheet = hero_of(world), world.only(Sheet)
    has_fought = bool(sheet.boxes) or world.first(Fight) is not None
    has_spent = any(hero.current(total) < hero.start(total) for total in TOTALS)
    return bool(sheet.trail) or has_fought or has_spent or sheet.doses_drunk > 0


def target_of(fight: Fight, target: int | None) -> int:
    if target is not None and target not in fight.engaged:
        raise Refusal(Refused.NOT_ENGAGED())
    return fight.engaged[0] if target is None else target


def why_not_cast(world: World, spell: Spell, target: int | None = None) -> Phrase | None:
    """In a fight, only the spells that the paragraph names: once per foe if they wound, once for another effect."""
    if reason := why_not(world, "cast"):
        return reason
    if (fight := fight_under_way(world)) is None:
        return None
    if (allowed := fight.encounter.spell(spell)) is None:
        return Refused.SPELL_NOT_ALLOWED()
    if allowed.is_left_to_the_reader:
        return None
    if not allowed.damage:
        return Refused.SPELL_SPENT() if (spell, 0) in fight.cast else None
    if (spell, target_of(fight, target)) in fight.cast and not allowed.repeats:
        return Refused.SPELL_SPENT_ON_FOE()
    return None


def why_not_flee(world: World) -> Phrase | None:
    fight = current_fight(world)
    if (escape := fight.encounter.escape) is None:
        return Refused.NO_ESCAPE()
    if fight.hits < escape.hits:
        return Refused.NO_ESCAPE_BEFORE_HITS(count=escape.hits)
    return None if fight.may_flee else Refused.NO_ESCAPE_YET(count=escape.after)


def may_test_luck(world: World) -> bool:
    """On a wound. At Luck 0 the test could only do harm, so it is not offered."""
    return current_fight(world).encounter.allows_luck and hero_of(world).luck > 0
