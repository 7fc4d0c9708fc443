"""Tables, who sits at them, and the keys that open their seats. A key is stored only as its hash."""

import hashlib
import secrets
import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, insert, select, update

from tablee.engine.journal import Entry, Table
from tablee.engine.seats import SPECTATOR, Seat
from tablee.store import journals
from tablee.store.database import Database
from tablee.store.schema import entries, keys, seats, tables


@dataclass(frozen=True)
class TableInfo:
    id: str
    game: str
    name: str
    invitation: str
    archived: bool = False
    created: float = 0


@dataclass(frozen=True)
class Roster:
    """A table, its seats in the order they joined, and the seat id that each key's hash opens."""

    info: TableInfo
    seats: tuple[Seat, ...]
    keys: Mapping[str, str]

    def seat(self, seat_id: str | None) -> Seat | None:
        return next((seat for seat in (*self.seats, SPECTATOR) if seat.id == seat_id), None)

    def opened_by(self, key: str) -> Seat | None:
        return self.seat(self.keys.get(hashed(key)))


@dataclass(frozen=True)
class Membership:
    info: TableInfo
    seat: Seat
    last_played: float


def new_key() -> str:
    return secrets.token_urlsafe(24)


def new_id() -> str:
    return secrets.token_hex(6)


def hashed(key: str) -> str:
    # Keys are 192 random bits, so a slow hash would add nothing.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


_SEAT = (seats.c.id, seats.c.name, seats.c.is_gm, seats.c.real_dice)


class Seating:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(
        self, info: TableInfo, gm: Seat, key: str, first: Entry, table: Table, kept: Mapping[str, bytes]
    ) -> None:
        with self._database.writing() as connection:
            connection.execute(insert(tables), asdict(info))
            _seat(connection, info.id, gm, key)
            journals.write(connection, info.id, first, table, kept)

    def roster(self, table_id: str) -> Roster | None:
        with self._database.reading() as connection:
            row = connection.execute(select(tables).where(tables.c.id == table_id)).first()
            if row is None:
                return None
            seated = connection.execute(select(*_SEAT).where(seats.c.table_id == table_id).order_by(seats.c.joined))
            people = tuple(Seat(*seat) for seat in seated)
            opened = connection.execute(select(keys.c.hash, keys.c.seat_id).where(keys.c.table_id == table_id))
            return Roster(TableInfo(*row), people, {key.hash: key.seat_id for key in opened})

    def invited_to(self, invitation: str) -> str | None:
        with self._database.reading() as connection:
            table_id: str | None = connection.scalar(select(tables.c.id).where(tables.c.invitation == invitation))
            return table_id

    def memberships(self, key: str) -> list[Membership]:
        """The tables that a key opens, the latest played first."""
        query = (
            select(tables, *_SEAT)
            .join(keys, keys.c.table_id == tables.c.id)
            .join(seats, (seats.c.table_id == tables.c.id) & (seats.c.id == keys.c.seat_id))
            .where(keys.c.hash == hashed(key))
        )
        found = []
        with self._database.reading() as connection:
            for row in connection.execute(query).all():
                info, seat = TableInfo(*row[: -len(_SEAT)]), Seat(*row[-len(_SEAT) :])
                latest = select(entries.c.at).where(entries.c.table_id == info.id).order_by(entries.c.position.desc())
                # When the game master last acted, perhaps in secret, is not for players to know.
                played = connection.scalar(latest.limit(1)) if seat.is_gm else None
                found.append(Membership(info, seat, played or info.created))
        return sorted(found, key=lambda membership: -membership.last_played)

    def change_table(self, table_id: str, **values: str | bool) -> None:
        with self._database.writing() as connection:
            connection.execute(update(tables).where(tables.c.id == table_id).values(values))

    def delete_table(self, table_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(tables).where(tables.c.id == table_id))

    def add_seat(self, table_id: str, seat: Seat, key: str) -> None:
        with self._database.writing() as connection:
            _seat(connection, table_id, seat, key)

    def change_seat(self, table_id: str, seat_id: str, **values: str | bool) -> None:
        with self._database.writing() as connection:
            connection.execute(update(seats).where(seats.c.table_id == table_id, seats.c.id == seat_id).values(values))

    def remove_seat(self, table_id: str, seat_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(keys).where(keys.c.table_id == table_id, keys.c.seat_id == seat_id))
            connection.execute(delete(seats).where(seats.c.table_id == table_id, seats.c.id == seat_id))

    def add_key(self, table_id: str, seat_id: str, key: str) -> None:
        with self._database.writing() as connection:
            _give_key(connection, table_id, seat_id, key)

    def revoke_keys(self, table_id: str, seat_id: str, *, except_key: str = "") -> None:
        of_seat = (keys.c.table_id == table_id, keys.c.seat_id == seat_id)
        with self._database.writing() as connection:
            connection.execute(delete(keys).where(*of_seat, keys.c.hash != hashed(except_key)))


def _seat(connection: Connection, table_id: str, seat: Seat, key: str) -> None:
    connection.execute(insert(seats), asdict(seat) | {"table_id": table_id, "joined": time.time()})
    _give_key(connection, table_id, seat.id, key)


def _give_key(connection: Connection, table_id: str, seat_id: str, key: str) -> None:
    connection.execute(delete(keys).where(keys.c.table_id == table_id, keys.c.hash == hashed(key)))
    connection.execute(insert(keys), {"hash": hashed(key), "table_id": table_id, "seat_id": seat_id})
