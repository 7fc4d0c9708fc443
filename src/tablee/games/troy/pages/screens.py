"""The screens of a table: a player's, the game master's and the shared one."""

from tablee.engine.clock import Clock
from tablee.games.troy.content.library import library
from tablee.games.troy.creation.chance import archetypes
from tablee.games.troy.pages.common import basics, on_stage, roll_choices
from tablee.games.troy.pages.roster import roster
from tablee.games.troy.pages.sheets import moment, names_by_id, sheet_of
from tablee.games.troy.rules import sheet
from tablee.games.troy.rules.cast import from_creature
from tablee.games.troy.rules.fighters import combatants, fighter
from tablee.games.troy.rules.fights import awaited_bids
from tablee.games.troy.rules.sessions import price_of_travers
from tablee.games.troy.state import Announcement, Call, Character, Fight, Koudputt, LoadedPack, Scene, Task
from tablee.pagekit import Context, Visit


def shared_screen(visit: Visit) -> Context:
    world = visit.view.world
    return {
        **basics(visit),
        "roster": roster(visit.view),
        "named_by_id": names_by_id(world),
        "scene": world.only(Scene),
        "clock": world.only(Clock),
        "fight": world.first(Fight),
        "awaited": awaited_bids(world),
        "calls": world.all(Call),
        "tasks": world.all(Task),
        "announcements": world.all(Announcement),
    }


def screen(visit: Visit) -> Context:
    world, shared = visit.view.world, shared_screen(visit)
    if not visit.seat.is_gm:
        mine = sorted(
            (each for each in world.all(Character) if each.owner == visit.seat.id), key=lambda each: each.dead
        )
        return {**shared, "pages": [sheet_of(visit.view, each) for each in mine]}
    fight, fighting = shared["fight"], combatants(world)
    current = world.find(Character, fight.current) if fight else None
    living = [each for each in world.all(Character) if not each.dead]
    owners = {each.owner for each in living}
    return {
        **shared,
        "players": {seat.id: seat.name for seat in visit.seats},
        "empty_handed": [seat for seat in visit.seats if not seat.is_gm and seat.id not in owners],
        "unplayed": [each for each in living if not each.npc and each.owner is None],
        "now": moment(visit.view, current) if current else None,
        "bidders": [(each, fighter(world, each).bid) for each in fighting if sheet.takes_turns(each)],
        "decided": len({each.side for each in fighting if sheet.is_conscious(each)}) < 2,
        "koudputts": world.all(Koudputt),
    }


def company(visit: Visit) -> Context:
    """For the panels in which one picks among everyone."""
    world = visit.view.world
    living = [each for each in world.all(Character) if not each.dead]
    present = [each for each in on_stage(world) if not each.dead]
    return {
        **basics(visit),
        "living": living,
        "present": present,
        "sample": lambda creature: from_creature(creature, library(world)),
        "models": archetypes().values(),
        "rolls": roll_choices(library(world), present),
        "price_of_travers": price_of_travers,
        "scene": world.only(Scene),
        "tasks": world.all(Task),
        "packs": world.all(LoadedPack),
    }
