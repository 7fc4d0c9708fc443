"""What each seat may know: a world of its own, on which every pure rule function works."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tablee.engine import Piece, Seat, World
from tablee.engine.clock import Clock
from tablee.games.troy.content.model import Mount, Pack, Weapon
from tablee.games.troy.rules import sheet
from tablee.games.troy.rules.access import is_hidden
from tablee.games.troy.settings import Settings
from tablee.games.troy.state import (
    Announcement,
    Arm,
    Call,
    Character,
    Condition,
    Fight,
    Fighter,
    Koudputt,
    LoadedPack,
    Scene,
    Taken,
    Task,
)


@dataclass(frozen=True)
class TableView:
    world: World
    """For the game master, the real one. For a player, one without the secrets."""
    hidden: frozenset[str]
    """The characters whose numbers in `world` are blanks, which must not be shown."""


def view(world: World, seat: Seat) -> TableView:
    if seat.is_gm:
        return TableView(world, frozenset())
    on_stage = [each for each in world.all(Character) if not each.offstage]
    hidden = frozenset(each.id for each in on_stage if is_hidden(world, each))
    mine = {each.id for each in on_stage if each.owner == seat.id}
    characters = [
        _outside_of(each) if each.id in hidden else each if each.id in mine else replace(each, notes="")
        for each in on_stage
    ]
    public = (world.only(Settings), world.only(Clock), world.only(Scene), *world.all(Fight), *world.all(Task))
    rolls = _rolls(world, {each.id for each in on_stage}, mine)
    fighters = (_fighter(each, hidden, mine) for each in world.all(Fighter))
    packs = (LoadedPack(id=each.id, pack=_without_foes(each.pack)) for each in world.all(LoadedPack))
    return TableView(World((*public, *characters, *fighters, *rolls, *packs)), hidden)


def in_sight(world: World, seat: Seat) -> list[Character]:
    return [each for each in world.all(Character) if seat.is_gm or not each.offstage]


def _outside_of(npc: Character) -> Character:
    """What can be seen: whether they stand, their wounds, the weapon in hand, and that a Troll is a Troll."""
    in_hand = [arm.weapon for arm in sheet.ready_arms(npc)[:1]]
    return Character(
        id=npc.id,
        name=npc.name,
        npc=True,
        side=npc.side,
        size=npc.size,
        atouts=tuple(Taken(atout.id) for atout, _taken in sheet.atouts_of(npc) if atout.build.troll),
        weapons=tuple(Arm("in-hand", Weapon(name=weapon.name, natural=weapon.natural)) for weapon in in_hand),
        mount=Mount(name=npc.mount.name) if npc.mount and npc.mounted else None,
        mounted=npc.mounted,
        pv=min(1, npc.pv),
        pe=min(1, npc.pe + npc.last_gasp),
        dead=npc.dead,
        wounds=npc.wounds,
        treated=npc.treated,
        conditions=tuple(Condition(each.kind, source=each.source) for each in npc.conditions),
    )


def _fighter(place: Fighter, hidden: frozenset[str], mine: set[str]) -> Fighter:
    if place.character in hidden:
        return Fighter(id=place.id, character=place.character, defences=place.defences, engaged=place.engaged)
    # The others see that a bid is in, not what it is.
    return place if place.character in mine or place.bid is None else replace(place, bid=0)


def _rolls(world: World, on_stage: set[str], mine: set[str]) -> Iterator[Piece]:
    yield from (each for each in world.all(Announcement) if each.character in on_stage)
    for koudputt in world.all(Koudputt):
        if (koudputt.public or koudputt.author in mine) and {koudputt.author, koudputt.target} <= on_stage:
            yield koudputt
    for call in world.all(Call):
        waiting = tuple(each for each in call.waiting if each in on_stage)
        results = tuple(each for each in call.results if each.character in on_stage)
        if waiting or results:
            yield replace(call, waiting=waiting, results=results)


def _without_foes(pack: Pack) -> Pack:
    return Pack(
        name=pack.name,
        power=pack.power,
        restriction=pack.restriction,
        god=pack.god,
        recipe=pack.recipe,
        mount=pack.mount,
        item=pack.item,
        weapon=pack.weapon,
        poison=pack.poison,
    )
