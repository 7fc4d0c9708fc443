"""Each table's journal, its snapshot and its pictures."""

from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import Connection, bindparam, delete, insert, select
from sqlalchemy.exc import IntegrityError

from tablee.engine.game import Game
from tablee.engine.journal import Entry, Table
from tablee.engine.saving import read_entry, read_snapshot, write_entry, write_snapshot
from tablee.i18n import in_both_languages
from tablee.store.database import Database
from tablee.store.schema import entries, files, snapshots
from tablee.textfiles import fold

SNAPSHOT_EVERY = 100
_PAGE = 100

_POSITION_OF = select(entries.c.position).where(
    entries.c.table_id == bindparam("table_id"), entries.c.id == bindparam("id")
)


class Overtaken(Exception):
    """The journal already has an entry at that position or with that id. Catch up, then decide again."""


class Journals:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self, table_id: str, game: Game) -> Table:
        with self._database.reading() as connection:
            body = connection.scalar(select(snapshots.c.body).where(snapshots.c.table_id == table_id))
        try:
            table = Table(game) if body is None else read_snapshot(game, body)
        except ValueError:
            table = Table(game)  # a snapshot is only a cache
        return table.after_all(self.since(table_id, table.length))

    def since(self, table_id: str, position: int) -> list[Entry]:
        query = select(entries.c.body).where(entries.c.table_id == table_id, entries.c.position >= position)
        with self._database.reading() as connection:
            return [read_entry(body) for body in connection.scalars(query.order_by(entries.c.position))]

    def position_of(self, table_id: str, entry_id: str) -> int | None:
        with self._database.reading() as connection:
            position: int | None = connection.scalar(_POSITION_OF, {"table_id": table_id, "id": entry_id})
            return position

    def backwards(self, table_id: str, before: int, words: Sequence[str] = ()) -> Iterator[Entry]:
        """The entries before a position, latest first; with folded `words`, only those that may hold them all."""
        sieve = [entries.c.words.contains(word, autoescape=True) for word in words]
        query = select(entries.c.position, entries.c.body).where(entries.c.table_id == table_id, *sieve)
        while before > 0:
            with self._database.reading() as connection:
                page = query.where(entries.c.position < before).order_by(entries.c.position.desc()).limit(_PAGE)
                rows = connection.execute(page).all()
            yield from (read_entry(row.body) for row in rows)
            before = rows[-1].position if len(rows) == _PAGE else 0

    def append(self, table_id: str, entry: Entry, result: Table, kept: Mapping[str, bytes]) -> None:
        """Store the entry that gave `result`."""
        try:
            with self._database.writing() as connection:
                write(connection, table_id, entry, result, kept)
        except IntegrityError:
            raise Overtaken from None

    def file(self, table_id: str, file_id: str) -> bytes | None:
        with self._database.reading() as connection:
            query = select(files.c.data).where(files.c.table_id == table_id, files.c.id == file_id)
            data: bytes | None = connection.scalar(query)
            return data


def write(connection: Connection, table_id: str, entry: Entry, result: Table, kept: Mapping[str, bytes]) -> None:
    row = {"table_id": table_id, "position": result.length - 1, "id": entry.id, "at": entry.at}
    connection.execute(insert(entries), row | {"body": write_entry(entry), "words": _words(entry)})
    if result.length % SNAPSHOT_EVERY == 0:
        connection.execute(delete(snapshots).where(snapshots.c.table_id == table_id))
        connection.execute(insert(snapshots), {"table_id": table_id, "body": write_snapshot(result)})
    for file_id, data in kept.items():
        connection.execute(delete(files).where(files.c.table_id == table_id, files.c.id == file_id))
        connection.execute(insert(files), {"table_id": table_id, "id": file_id, "data": data})


def _words(entry: Entry) -> str:
    phrases = [phrase for fact in entry.facts for phrase in (fact.says, fact.cover) if phrase]
    text = in_both_languages(lambda: " ".join(map(str, phrases)))
    words = dict.fromkeys(f"{entry.seat.name} {text.fr} {text.en}".replace("\0", " ").split())
    return fold(" ".join(words))
