"""Fights, round by round. `tablee.games.df28.fight` states the order of a round."""

from dataclasses import dataclass
from typing import Literal

from tablee.engine import Dice, Refusal, Roll, Turn, World
from tablee.games.df28.fight import HANDICAP, PLAIN_DREAM_WINS_FROM, Encounter, Ending, Fight, Trigger, Wound
from tablee.games.df28.hero import SPELL_COST
from tablee.games.df28.rules import lasting
from tablee.games.df28.rules.allowed import (
    current_fight,
    hero_of,
    may_test_luck,
    refuse,
    require,
    target_of,
    why_not_flee,
)
from tablee.games.df28.rules.encounters import face_to_face, handicapped_foes
from tablee.games.df28.rules.luck_on_wounds import LuckPolicy, ask_luck
from tablee.games.df28.rules.totals import TWO_D6, try_luck
from tablee.games.df28.wording import Asked, Refused, Told, describe, term


@dataclass(frozen=True)
class Exchange:
    """How one throw against one foe went."""

    winner: Literal["hero", "foe", "nobody"]
    doubles: tuple[Trigger, ...]


def begin_fight(turn: Turn, encounter: Encounter) -> Ending | None:
    """It may be over at once: a Handicap can kill, a dreamer with no Power has lost, and a stop may already hold."""
    require(turn.world, "begin_fight")
    if not encounter.foes:
        raise Refusal(Refused.NO_FOE())
    fight = turn.add(face_to_face(hero_of(turn.world), encounter))
    told, rule = (Told.FIGHT, "D-CBT-1") if encounter.kind == "waking" else (Told.DREAM_FIGHT, "D-R-5")
    names = tuple(foe.name for foe in fight.encounter.foes)
    turn.record(told(foes=names), working=map(describe, encounter.modifiers), rule=rule, tone="heading")
    _strike_with_handicaps(turn, fight)
    lasting.at_start_of_fight(turn)
    return settle(turn)


def _strike_with_handicaps(turn: Turn, fight: Fight) -> None:
    struck = handicapped_foes(fight)
    for foe in struck:
        turn.record(Told.HANDICAP_STRIKES(foe=fight.encounter.foes[foe].name), rule="D-POW-5")
        turn.add(current_fight(turn.world).after_casting("handicap", foe))
        hurt_foe(turn, foe, HANDICAP, rule="D-POW-5")
    # A second Handicap on one foe would have been refused, had the foes been known.
    if too_many := fight.encounter.handicaps - len(struck):
        hero = turn.add(hero_of(turn.world).changed("power", too_many * SPELL_COST))
        turn.record(Told.HANDICAP_SPARED(left=hero.power), rule="D-R-7")


def fight_round(turn: Turn, target: int | None = None, wants_luck: LuckPolicy = ask_luck) -> Ending | None:
    """Fight one round against `target`, by default the first foe standing. None means that the fight goes on.

    The dice come in the chapter's order: the foe's two, then the hero's two, then any Luck test."""
    require(turn.world, "fight")
    fight = current_fight(turn.world)
    target = target_of(fight, target)
    opponents = (target, *(foe for foe in fight.engaged if foe != target))
    seen: tuple[Trigger, ...] = ()
    for number, foe in enumerate(opponents, 1):
        if _decided(turn.world):
            break
        is_target, still_to_come = foe == target, opponents[number:]
        if fight.encounter.kind == "plain":
            exchange = _dream_exchange(turn, fight, foe, is_target=is_target)
        else:
            exchange = _exchange(turn, fight, foe, is_target=is_target)
        if is_target:
            seen += exchange.doubles
        if exchange.winner == "foe":
            seen += ("hero_wounded",)
            wound = Wound(on_hero=True, foe=foe, damage=fight.damage_taken(foe), waiting=still_to_come, seen=seen)
            _wound(turn, wound, wants_luck)
        elif exchange.winner == "hero" and is_target:
            seen += ("foe_wounded",)
            wound = Wound(on_hero=False, foe=foe, damage=fight.damage_dealt(), waiting=still_to_come, seen=seen)
            if wound.damage:
                _wound(turn, wound, wants_luck)
            if fight.hits < fight.encounter.counted_hits:
                turn.change(current_fight(turn.world), hits=fight.hits + 1)
                turn.record(Told.HITS(count=fight.hits + 1), rule="D-R-6", tone="good")
    if fight.loss() and not _decided(turn.world):
        _hurt_hero(turn, fight.loss(), Told.ROUND_LOSS, "D-R-6")
    turn.change(current_fight(turn.world), rounds=fight.rounds + 1)
    return settle(turn, seen)


def _exchange(turn: Turn, fight: Fight, place: int, *, is_target: bool) -> Exchange:
    """Each side rolls two dice and adds its Skill. The higher Attack Strength wins."""
    hero, foe = hero_of(turn.world), fight.encounter.foes[place]
    prompts = Asked.FOE_ATTACK(foe=foe.name), Asked.HERO_ATTACK(foe=foe.name)
    foe_roll, hero_roll = turn.roll_all([Dice(prompt, hero.id, sides=TWO_D6) for prompt in prompts])
    foe_strength = foe_roll.total + foe.skill + fight.bonus("foe_attack")
    hero_strength = hero_roll.total + hero.skill + fight.bonus("skill", "attack")
    doubles = _doubles(hero_roll, foe_roll)
    if hero_strength > foe_strength:
        hit = Told.BLOODLESS_HIT if fight.encounter.bloodless else Told.HIT
        exchange, told = Exchange("hero", doubles), hit if is_target else Told.PARRIED
    elif foe_strength > hero_strength:
        exchange, told = Exchange("foe", doubles), Told.WAS_HIT
    else:
        exchange, told = Exchange("nobody", doubles), Told.TIE
    working = [
        Told.FOE_STRENGTH(foe=foe.name, roll=foe_roll.total, skill=foe.skill),
        Told.HERO_STRENGTH(roll=hero_roll.total, skill=hero.skill),
        *map(describe, fight.modifiers),
    ]
    says = told(round=fight.rounds + 1, hero=hero_strength, other=foe_strength, foe=foe.name)
    turn.record(says, dice=foe_roll + hero_roll, working=working, rule="D-CBT-1")
    return exchange


def _dream_exchange(turn: Turn, fight: Fight, place: int, *, is_target: bool) -> Exchange:
    """One roll of two dice: up to 7 the creature wins, and from 8 the hero."""
    hero, foe = hero_of(turn.world), fight.encounter.foes[place]
    roll = turn.roll(TWO_D6, Asked.DREAM(foe=foe.name), by=hero)
    result = roll.total + fight.edge(hero.skill, place)
    if result >= PLAIN_DREAM_WINS_FROM:
        exchange, told = Exchange("hero", _doubles(roll)), Told.DREAM_HIT if is_target else Told.DREAM_PARRIED
    else:
        exchange, told = Exchange("foe", _doubles(roll)), Told.DREAM_WAS_HIT
    working = [Told.DREAM_SCALE(), *map(describe, fight.modifiers)]
    turn.record(told(round=fight.rounds + 1, roll=result, foe=foe.name), dice=roll, working=working, rule="D-R-5")
    return exchange


def _doubles(hero_roll: Roll, foe_roll: Roll | None = None) -> tuple[Trigger, ...]:
    doubles: list[Trigger] = []
    if hero_roll.faces[0] == hero_roll.faces[1]:
        doubles.append("double")
    if foe_roll is not None and foe_roll.faces[0] == foe_roll.faces[1]:
        doubles.append("foe_double")
    return tuple(doubles)


def _wound(turn: Turn, wound: Wound, wants_luck: LuckPolicy) -> None:
    """The wound is final only after the test, so Luck can turn a killing blow (D-R-2)."""
    damage, rule = wound.damage, "D-CBT-1"
    if may_test_luck(turn.world) and wants_luck(turn, wound):
        damage = wound.after_luck(try_luck(turn))
        rule = "D-CBT-4" if wound.on_hero else "D-CBT-3"
    if wound.on_hero:
        _hurt_hero(turn, damage, Told.HERO_LOSES, rule)
    else:
        hurt_foe(turn, wound.foe, damage, rule=rule)


def _hurt_hero(turn: Turn, amount: int, told: Told, rule: str) -> None:
    life = current_fight(turn.world).encounter.life
    hero = turn.add(hero_of(turn.world).changed(life, -amount))
    turn.record(told(amount=amount, total=term(life), left=hero.current(life)), rule=rule, tone="bad")


def hurt_foe(turn: Turn, place: int, amount: int, *, rule: str) -> Fight:
    fight = turn.add(current_fight(turn.world).after_wounding(place, amount))
    name, left = fight.encounter.foes[place].name, fight.lives[place]
    says = Told.FOE_LOSES(foe=name, amount=amount, total=term(fight.encounter.life), left=left)
    turn.record(says, rule=rule, tone="good")
    if left == 0:
        turn.record(Told.FOE_FALLS(foe=name), rule="D-CBT-2", tone="good")
    return fight


def flee(turn: Turn) -> Ending:
    """`fled`, or `lost` if the price takes the last of the hero's life."""
    refuse(why_not_flee(turn.world))
    escape = current_fight(turn.world).encounter.escape
    if escape and escape.price:
        _hurt_hero(turn, escape.price, Told.FLIGHT_LOSS, "D-R-6")
    return end_fight(turn, _decided(turn.world) or "fled")


def _decided(world: World) -> Ending | None:
    hero, fight = hero_of(world), current_fight(world)
    if not hero.alive or hero.current(fight.encounter.life) == 0:
        return "lost"
    return None if fight.standing else "won"


def settle(turn: Turn, seen: tuple[Trigger, ...] = ()) -> Ending | None:
    """End the fight if one side is beaten or a stop holds."""
    if ending := _decided(turn.world):
        return end_fight(turn, ending)
    fight = current_fight(turn.world)
    if stop := fight.stop_reached(hero_of(turn.world).current(fight.encounter.life), seen):
        turn.change(fight, stopped_by=stop)
        return end_fight(turn, "stopped")
    return None


def end_fight(turn: Turn, ending: Ending) -> Ending:
    """Losing a waking fight is death. Losing a dream fight is not: the paragraph says what follows."""
    fight = turn.change(current_fight(turn.world), ending=ending)
    match ending:
        case "won":
            says = Told.WON(count=fight.rounds) if fight.rounds else Told.WON_AT_ONCE()
            turn.record(says, rule="D-CBT-2", tone="good")
        case "lost" if fight.encounter.stand_in:
            turn.record(Told.STAND_IN_FALLS(foe=fight.encounter.stand_in), rule="D-CBT-2", tone="bad")
        case "lost" if hero_of(turn.world).alive:
            turn.record(Told.LOST_DREAM(), rule="D-POW-7", tone="bad")
        case "lost":
            turn.record(Told.DIED(), rule="D-CBT-2", tone="grave")
        case "stopped" if stop := fight.stopped_by:
            turn.record(Told[f"STOP_{stop.when.upper()}"](n=stop.n), rule="D-R-6")
        case "fled":
            turn.record(Told.FLED(), rule="D-R-6")
        case "spell":
            turn.record(Told.SPELL_ENDS(), rule="D-R-6")
    lasting.at_end_of_fight(turn, fight)
    return ending
