"""Spells, and passing between waking and dream."""

from dataclasses import replace

from tablee.engine import Phrase, Turn, World
from tablee.games.df28.fight import Ending, Fight, FightSpell
from tablee.games.df28.hero import SPELL_COST, Spell
from tablee.games.df28.rules.fighting import end_fight, hurt_foe, settle, target_of
from tablee.games.df28.rules.totals import fight_under_way, hero_of, refuse
from tablee.games.df28.wording import Refused, Told, term


def set_dreaming(turn: Turn, dreaming: bool) -> None:
    hero = hero_of(turn.world)
    if hero.dreaming != dreaming:
        turn.change(hero, dreaming=dreaming)
        turn.record(Told.DREAMS() if dreaming else Told.WAKES(), rule="D-POW-2")


def why_not_cast(world: World, spell: Spell, target: int | None = None) -> Phrase | None:
    hero, fight = hero_of(world), fight_under_way(world)
    if not hero.alive:
        return Refused.DEAD()
    if hero.dreaming or (fight and fight.encounter.kind != "waking"):
        return Refused.IN_DREAM()
    if hero.power < SPELL_COST:
        return Refused.NO_POWER()
    if fight is None:
        return None
    if (allowed := fight.encounter.spell(spell)) is None:
        return Refused.SPELL_NOT_ALLOWED()
    if _casting(fight, allowed, target) in fight.cast and not (allowed.damage and allowed.repeats):
        return Refused.SPELL_SPENT_ON_FOE() if allowed.damage else Refused.SPELL_SPENT()
    return None


def cast(turn: Turn, spell: Spell, target: int | None = None) -> Ending | None:
    """Pay for a spell. In a fight, apply what the encounter says of it, and report the ending if it brings one."""
    refuse(why_not_cast(turn.world, spell, target))
    hero = turn.add(hero_of(turn.world).changed("power", -SPELL_COST))
    turn.record(Told.CAST(spell=term(spell), left=hero.power), working=[Told.LASTS()], rule="D-POW-1")
    if (fight := fight_under_way(turn.world)) is None:
        return None
    allowed = fight.encounter.spell(spell)
    assert allowed is not None
    casting = _casting(fight, allowed, target)
    fight = turn.add(replace(fight, cast=tuple(sorted({*fight.cast, casting}))))
    if allowed.damage:
        fight = hurt_foe(turn, casting[1], allowed.damage, rule="D-POW-5")
    if allowed.ends_fight and fight.standing:
        turn.change(fight, ended_by_spell=spell)
        return end_fight(turn, "spell")
    return settle(turn)


def _casting(fight: Fight, allowed: FightSpell, target: int | None) -> tuple[Spell, int]:
    return allowed.spell, target_of(fight, target) if allowed.damage else 0
