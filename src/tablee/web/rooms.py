"""A table in the server's memory: its state, who watches it, and the one path by which it changes."""

import asyncio
import time
from collections import OrderedDict, deque
from collections.abc import Iterable
from itertools import islice

from tablee.dice.faces import Draw
from tablee.engine.commands import Command
from tablee.engine.journal import Entry, Table
from tablee.engine.referee import Referee, entry_id
from tablee.engine.seats import Seat
from tablee.engine.views import LogLine, log_line, struck_if_undone
from tablee.store.database import Database
from tablee.store.journals import Journals, Overtaken
from tablee.store.seating import Roster, Seating
from tablee.textfiles import fold
from tablee.web import catalog

LOG_PAGE = 40
MAX_IDLE_ROOMS = 300


class Room:
    def __init__(self, rooms: "Rooms", roster: Roster, table: Table) -> None:
        self.id = roster.info.id
        self.roster = roster
        self.table = table
        self.deleted = False
        self.watchers: set[asyncio.Event] = set()
        self._rooms = rooms
        self._turn = asyncio.Lock()
        self._recent: dict[str, deque[LogLine]] = {}

    async def submit(self, seat: Seat, key: str, command: Command) -> Entry | None:
        """Decide, commit, then tell everyone. None means that this key was already played."""
        # A client that hangs up must not stop this between the commit and the change in memory.
        return await asyncio.shield(self._submit(seat, key, command))

    async def _submit(self, seat: Seat, key: str, command: Command) -> Entry | None:
        async with self._turn:
            while True:
                try:
                    played = await asyncio.to_thread(self._play, seat, key, command)
                except Overtaken:
                    if not await self._catch_up():
                        raise
                    continue
                if played is None:
                    return None
                self._advance(*played)
                return played[0]

    def _play(self, seat: Seat, key: str, command: Command) -> tuple[Entry, Table] | None:
        journals = self._rooms.journals
        if journals.position_of(self.id, entry_id(seat, key)) is not None:
            return None
        referee = Referee(self.table, seat, self.roster.seats, key, self._rooms.draw, time.time())
        entry = referee.decide(command)
        result = self.table.after(entry)
        journals.append(self.id, entry, result, referee.files)
        return entry, result

    async def _catch_up(self) -> bool:
        missed = await asyncio.to_thread(self._rooms.journals.since, self.id, self.table.length)
        for entry in missed:
            self._advance(entry, self.table.after(entry))
        return bool(missed)

    def _advance(self, entry: Entry, table: Table) -> None:
        self.table = table
        for seat_id, lines in self._recent.items():
            if (seat := self.roster.seat(seat_id)) and (line := log_line(entry, seat)):
                lines.append(line)
        self._wake()

    async def reload(self) -> None:
        """Take in what changed in the store: seats, keys, the table's name, another process's entries."""
        async with self._turn:
            roster = await asyncio.to_thread(self._rooms.seating.roster, self.id)
            self.deleted = roster is None
            self.roster = roster or Roster(self.roster.info, (), {})
            await self._catch_up()
            self._wake()

    def _wake(self) -> None:
        for watcher in self.watchers:
            watcher.set()

    async def recent_log(self, seat: Seat) -> list[LogLine]:
        if seat.id not in self._recent:
            async with self._turn:
                lines = await asyncio.to_thread(self.earlier_log, seat)
                self._recent[seat.id] = deque(lines, maxlen=LOG_PAGE)
        return [struck_if_undone(line, self.table) for line in self._recent[seat.id]]

    def earlier_log(self, seat: Seat, before: str = "", search: str = "") -> list[LogLine]:
        """A page of the lines that this seat may read, oldest first. It reads the store: call it in a thread."""
        journals, words = self._rooms.journals, fold(search.replace("\0", " ")).split()
        position = journals.position_of(self.id, before) if before else self.table.length
        lines = (line for entry in journals.backwards(self.id, position or 0, words) if (line := log_line(entry, seat)))
        found = islice((line for line in lines if _holds(line, words)), LOG_PAGE)
        return [struck_if_undone(line, self.table) for line in found][::-1]


def _holds(line: LogLine, words: Iterable[str]) -> bool:
    return all(word in fold(" ".join([line.author, *(str(fact.says) for fact in line.facts)])) for word in words)


class Rooms:
    def __init__(self, database: Database, draw: Draw) -> None:
        self.seating = Seating(database)
        self.journals = Journals(database)
        self.draw = draw
        self._open: OrderedDict[str, Room] = OrderedDict()

    async def get(self, table_id: str) -> Room | None:
        if table_id not in self._open:
            if not table_id.isalnum() or (loaded := await asyncio.to_thread(self._load, table_id)) is None:
                return None
            self._close_idle_rooms()
            self._open.setdefault(table_id, Room(self, *loaded))
        self._open.move_to_end(table_id)
        room = self._open[table_id]
        return None if room.deleted else room

    def _load(self, table_id: str) -> tuple[Roster, Table] | None:
        if (roster := self.seating.roster(table_id)) is None:
            return None
        return roster, self.journals.load(table_id, catalog.game_of(roster.info.game))

    def _close_idle_rooms(self) -> None:
        idle = [room.id for room in self._open.values() if not room.watchers]
        for table_id in idle[:-MAX_IDLE_ROOMS]:
            del self._open[table_id]
