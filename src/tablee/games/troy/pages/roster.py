"""Everyone at the table, one line each. A line is hashable, so its HTML is made once for all viewers."""

from dataclasses import dataclass

from tablee.engine import World
from tablee.engine.watching import once_per_piece
from tablee.games.troy.content.model import TRAITS
from tablee.games.troy.names import Label, Name, name_of, wound_name
from tablee.games.troy.pages.common import SHORT
from tablee.games.troy.rules import sheet
from tablee.games.troy.rules.fighters import fighter, in_fight
from tablee.games.troy.settings import Settings
from tablee.games.troy.state import Character, Fight, Fighter

_HARMLESS = ("concentrating", "water_walking", "pebbles", "acting_out", "blissful", "asleep")


@dataclass(frozen=True)
class Numbers:
    pv: int
    max_pv: int
    pe: int
    max_pe: int
    pile: int
    traits: tuple[tuple[str, str, int], ...]
    protection: int


@dataclass(frozen=True)
class Line:
    id: str
    name: Label
    npc: bool
    owner: str | None
    foe: bool
    out: bool
    badges: tuple[tuple[Label, str], ...]
    bleeding: int
    numbers: Numbers | None
    """None where the viewer may not know them."""
    initiative: int | None
    current: bool
    has_acted: bool
    defences: int


def badges(character: Character) -> tuple[tuple[Label, str], ...]:
    """What ails a character, each with its tone."""
    if character.dead:
        return ((Name.DEAD(), "bad"),)
    found: list[tuple[Label, str]] = [
        (each.label or name_of(each.kind), "accent" if each.kind in _HARMLESS else "bad")
        for each in character.conditions
    ]
    if not character.pe and not character.last_gasp:
        found.append((Name.EXHAUSTED(), "bad"))
    return (*found, *((wound_name(wound), "warn") for wound in character.wounds))


def _numbers(world: World, character: Character) -> Numbers:
    return Numbers(
        character.pv,
        sheet.max_pv(character),
        character.pe,
        sheet.max_pe(character),
        character.pile,
        tuple((trait, SHORT[trait], sheet.trait(character, trait)) for trait in TRAITS),
        sheet.protection(character, world.only(Settings)),
    )


def line(world: World, character: Character, known: bool = True) -> Line:
    fight = world.first(Fight) if in_fight(world, character) else None
    place, ordered = fighter(world, character), fight is not None and not fight.bidding
    return Line(
        id=character.id,
        name=character.name,
        npc=character.npc,
        owner=character.owner,
        foe=character.side == "foes",
        out=_is_out(character),
        badges=badges(character),
        bleeding=sheet.bleeding(character),
        numbers=_numbers(world, character) if known else None,
        initiative=place.initiative if known and ordered else None,
        current=fight is not None and fight.current == character.id,
        has_acted=fight is not None and ordered and character.id not in fight.waiting,
        defences=place.defences,
    )


@dataclass(frozen=True)
class Roster:
    fighting: list[Character]
    """In the order of initiative, and the fallen last."""
    party: list[Character]
    foes: list[Character]
    offstage: list[Character]


def roster(world: World) -> Roster:
    fight, fighting = world.first(Fight), {each.character for each in world.all(Fighter)}
    places = {key: place for place, key in enumerate(fight.order if fight else ())}
    found = Roster([], [], [], [])
    for character in world.all(Character):
        apart = found.offstage if character.offstage else found.party if character.side == "party" else found.foes
        (found.fighting if character.id in fighting else apart).append(character)
    found.fighting.sort(key=lambda each: (_is_out(each), places.get(each.id, len(places))))
    return found


@once_per_piece
def _is_out(character: Character) -> bool:
    return not sheet.is_conscious(character)
