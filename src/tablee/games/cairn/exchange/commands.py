"""Bringing monsters and characters to the table."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from annotated_types import Interval

from tablee.engine import GM_ONLY, Command, File, GmCommand, Id, Refusal, Turn
from tablee.engine.clock import Clock
from tablee.engine.wording import Refused as TableRefused
from tablee.games.cairn.exchange import entry_commands as entries
from tablee.games.cairn.exchange import pack_commands as packs
from tablee.games.cairn.exchange.files import read_file
from tablee.games.cairn.exchange.sheets.arrival import Arrival, shifted
from tablee.games.cairn.exchange.statlines import Reading
from tablee.games.cairn.exchange.statlines.page import MAX_MONSTERS
from tablee.games.cairn.exchange.wording import Refused, Told
from tablee.games.cairn.rules.creation import MAX_CHARACTERS
from tablee.games.cairn.rules.encounters import place
from tablee.games.cairn.rules.foes import Count
from tablee.games.cairn.state import Band, Character
from tablee.games.cairn.wording import Refused as CairnRefused

MAX_REMARKS_LOGGED = 30


def monsters_in(text: str, file: File | None) -> list[Reading]:
    sources: list[str | bytes] = [file.data, *([text] if text.strip() else [])] if file else [text]
    brought = [read_file(source) for source in sources]
    if any(each.characters for each in brought):
        raise Refusal(Refused.NO_MONSTER())
    return [reading for each in brought for reading in each.monsters]


def characters_in(file: File) -> tuple[Arrival, ...]:
    brought = read_file(file.data)
    if brought.monsters:
        raise Refusal(Refused.NO_CHARACTER())
    return brought.characters


@dataclass(frozen=True)
class PasteMonsters(GmCommand):
    """Read stat lines, monster Markdown or Foundry NPCs; with `only`, just that one, counted from 0.

    They are kept in a pack, or `count` of each go to the table or to a prepared `encounter`.
    """

    text: packs.LongText = ""
    file: File | None = None
    to: Literal["pack", "table"] = "pack"
    only: Annotated[int, Interval(ge=0, le=2 * MAX_MONSTERS)] | None = None
    pack: Id = ""
    count: Count = 1
    hidden: bool = False
    encounter: Id = ""

    def run(self, turn: Turn) -> None:
        readings = monsters_in(self.text, self.file)
        if self.only is not None and not (readings := readings[self.only : self.only + 1]):
            raise Refusal(TableRefused.GONE())
        if self.to == "table":
            for reading in readings:
                place(turn, Band(monster=reading.monster, count=self.count), self.encounter, hidden=self.hidden)
        else:
            installed = packs.pack_to_fill(turn, self.pack)
            kept = {replace(monster, id="") for monster in installed.pack.monster}
            if not (new := [each for each in dict.fromkeys(r.monster for r in readings) if each not in kept]):
                raise Refusal(Refused.ALREADY_KEPT(pack=installed.pack.name))
            entries.append(turn, installed, "monster", new)
            turn.record(Told.MONSTERS_KEPT(count=len(new), pack=installed.pack.name), audience=GM_ONLY)
        remarks = [Told.REMARK(name=each.monster.name, remark=doubt) for each in readings for doubt in each.doubts]
        for remark in remarks[:MAX_REMARKS_LOGGED]:
            turn.record(remark, audience=GM_ONLY, tone="detail")


@dataclass(frozen=True)
class ImportCharacters(Command):
    """Bring the characters of a Tablée, Kettlewright or Foundry file. The Warden may give them to a `seat`."""

    file: File
    seat: Id = ""

    def run(self, turn: Turn) -> None:
        if self.seat and self.seat != turn.seat.id:
            turn.require_gm()
        if (seat := turn.seats.get(self.seat or turn.seat.id)) is None:
            raise Refusal(CairnRefused.NO_SUCH_SEAT())
        arrivals, owner = characters_in(self.file), None if seat.is_gm else seat.id
        if owner and sum(each.owner == owner for each in turn.world.all(Character)) + len(arrivals) > MAX_CHARACTERS:
            raise Refusal(Refused.TOO_MANY_CHARACTERS(limit=MAX_CHARACTERS))
        clock, ids = turn.world.only(Clock), [turn.new_id() for _arrival in arrivals]
        renamed = {arrival.character.id: new for arrival, new in zip(arrivals, ids, strict=True)}
        for arrival, new_id in zip(arrivals, ids, strict=True):
            character = shifted(arrival.character, clock.now, clock.day)
            # Items move between sheets, so their ids must be new at this table too.
            items = {each.id: turn.new_id() for each in character.gear}
            character = replace(
                character,
                id=new_id,
                owner=owner,
                spare=character.spare and owner is None,
                employer=renamed.get(character.employer) if character.employer else None,
                gear=tuple(
                    replace(each, id=items[each.id], inside=None if each.inside is None else items[each.inside])
                    for each in character.gear
                ),
            )
            turn.add(character)
            turn.record(Told.ARRIVES(name=character.name), tone="good", audience=GM_ONLY if character.spare else None)
            for remark in arrival.remarks[:MAX_REMARKS_LOGGED]:
                turn.record(Told.REMARK(name=character.name, remark=remark), audience=(seat.id,))


COMMANDS: tuple[type[Command], ...] = (
    PasteMonsters,
    ImportCharacters,
    packs.InstallPack,
    packs.CreatePack,
    packs.RemovePack,
    entries.RemovePackEntry,
    entries.SavePackItem,
    entries.SavePackSpell,
    entries.SavePackTable,
    entries.SavePackMonster,
)
