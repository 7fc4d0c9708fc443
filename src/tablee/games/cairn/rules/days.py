"""What follows from the passing of time: the dying hour, Fatigue, spells that end, wages and daily uses."""

from collections.abc import Iterator

from tablee.engine import Turn, World
from tablee.engine.clock import DAY, Clock, advance
from tablee.games.cairn.rules.body import change_needs, die, now
from tablee.games.cairn.rules.inventory import add_fatigue, update_item
from tablee.games.cairn.rules.money import pay_wages
from tablee.games.cairn.rules.secrets import tell
from tablee.games.cairn.rules.sheet import party
from tablee.games.cairn.state import Character, Creature
from tablee.games.cairn.wording import Told

ROUND = 10


def pass_time(turn: Turn, seconds: int) -> None:
    for character in party(turn.world):
        change_needs(turn, character)  # an imported character may arrive deprived, with no date
    clock = turn.world.only(Clock)
    midnights = (clock.now + seconds) // DAY - clock.now // DAY
    advance(turn, seconds, _deadlines, _settle)
    if midnights:
        pay_wages(turn, midnights)
        for character in party(turn.world):
            _renew_daily_uses(turn, character)


def _deadlines(world: World) -> Iterator[int]:
    moment = world.only(Clock).now
    for character in party(world):
        if character.dies_at is not None:
            yield character.dies_at
        if (since := character.deprived_since) is not None and character.fatigue < character.slots:
            yield moment + DAY - (moment - since) % DAY


def _settle(turn: Turn) -> None:
    moment = now(turn)
    for creature in turn.world.all(Creature):
        if creature.shielded_until is not None and creature.shielded_until <= moment:
            turn.change(creature, shielded_until=None)
            tell(turn, creature, Told.SHIELD_DOWN(name=creature.name), rule="C-MAG-7")
    for character in party(turn.world):
        if character.dies_at is not None and character.dies_at <= moment:
            die(turn, character, "C-CBT-9")
    for key in [each.id for each in party(turn.world) if _tires_at(each, moment)]:
        if tired := turn.world.find(Character, key):
            add_fatigue(turn, tired, "C-HEA-3")


def _tires_at(character: Character, moment: int) -> bool:
    """At the end of each day of deprivation but the first."""
    since = character.deprived_since
    return (
        since is not None
        and moment - since > DAY
        and (moment - since) % DAY == 0
        and character.fatigue < character.slots
    )


def _renew_daily_uses(turn: Turn, character: Character) -> None:
    for carried in character.gear:
        if carried.item.daily and carried.uses != carried.item.uses:
            update_item(turn, character, carried, uses=carried.item.uses)
            tell(turn, character, Told.RENEWED(name=character.name, item=carried.item.name), rule="C-MAG-5")
