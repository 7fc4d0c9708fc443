"""The server on loopback: from a command to six screens, a long campaign, and a whole club on one process.

The table is Cairn's, with five characters and four goblins. The commands alternate between a save, which adds to every
log, and a change of HP, which also redraws every screen.
"""

import asyncio
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import Figure
from server_clients import Table, seat_table

SHORT, LONG = 500, 50_000
CLUB_TABLES, CLUB_SECONDS, EVERY = 200, 30, 5
SAMPLES = 300


@contextmanager
def running(*command: object) -> Iterator[tuple[int, int]]:
    """A server's port and process id."""
    process = subprocess.Popen([sys.executable, *map(str, command)], stdout=subprocess.PIPE, text=True)
    try:
        yield int(process.stdout.readline().rpartition(":")[2]), process.pid
    finally:
        process.kill()
        process.wait()


def tablee(folder: str):
    return running("-m", "tablee", "serve", "--port", 0, "--data", folder, "--no-browser")


async def medians(*tables: Table) -> list[float]:
    """The tables take turns, so that a busy moment of the machine falls on all of them alike."""
    for table in tables:
        await table.watch()
    rounds = [[await table.act(table.seats[1 + step % 5]) for table in tables] for step in range(SAMPLES)]
    return [statistics.median(delays) for delays in zip(*rounds[20:], strict=True)]


def to_six_screens() -> tuple[float, float]:
    async def race(port: int, bare_port: int) -> list[float]:
        ours = await seat_table(port)
        return await medians(ours, ours.on_port(bare_port))

    bare = Path(__file__).with_name("server_bare.py")
    with tempfile.TemporaryDirectory() as folder, tablee(folder) as (port, _), running(bare, folder) as (bare_port, _):
        return tuple(asyncio.run(race(port, bare_port)))


def lengthen(folder: str, table: Table, length: int) -> None:
    """Play straight against the store, which is quicker than over HTTP."""
    from tablee import registry
    from tablee.dice.faces import random_draw
    from tablee.engine.referee import Referee
    from tablee.engine.requests import read_command
    from tablee.store.database import Database
    from tablee.store.journals import Journals
    from tablee.store.seating import Seating

    database, game = Database.in_folder(Path(folder)), registry.game("cairn")
    journals, seats = Journals(database), Seating(database).roster(table.id).seats
    state = journals.load(table.id, game)
    while state.length < length:
        command = read_command(game, table.next_command(table.seats[1 + state.length % 5]))
        entry = Referee(state, seats[0], seats, str(state.length), random_draw(), time.time()).decide(command)
        before, state = state, state.after(entry)
        journals.append(table.id, before, entry, state, {})
    database.close()


def long_against_short() -> tuple[float, float]:
    """The long table's time over the short one's: for a command, then for opening on a server just started."""
    with tempfile.TemporaryDirectory() as folder:
        with tablee(folder) as (port, _):
            tables = [asyncio.run(seat_table(port)) for _table in range(3)]
        for table, length in zip(tables, (SHORT, SHORT, LONG), strict=True):
            lengthen(folder, table, length)
        openings = []
        for _start in range(7):
            with tablee(folder) as (port, _):
                # The first table only warms the templates up.
                openings.append([asyncio.run(table.on_port(port).open()) for table in tables][1:])
        with tablee(folder) as (port, _):
            short, long = asyncio.run(medians(*(table.on_port(port) for table in tables[1:])))
    opening_short, opening_long = map(statistics.median, zip(*openings, strict=True))
    return long / short, opening_long / opening_short


def club() -> tuple[float, int, float]:
    """The 99th percentile in ms, the errors, and the server's peak memory in MB."""

    async def play(table: Table, seat, start: float, delays: list[float]) -> None:
        for moment in range(CLUB_SECONDS // EVERY):
            due = start + moment * EVERY
            await asyncio.sleep(due - time.perf_counter())
            # Counted from when it was due, so that a server that falls behind cannot hide it.
            await asyncio.wait_for(table.act(seat), 60)
            delays.append(time.perf_counter() - due)

    async def evening(port: int) -> tuple[float, int]:
        tables, delays, chance = [await seat_table(port) for _table in range(CLUB_TABLES)], [], random.Random(0)
        for table in tables:
            await table.watch()
        now = time.perf_counter() + 1
        plays = [play(table, seat, now + chance.uniform(0, EVERY), delays) for table in tables for seat in table.seats]
        errors = [result for result in await asyncio.gather(*plays, return_exceptions=True) if result]
        return statistics.quantiles(delays, n=100)[98] * 1000, len(errors)

    with tempfile.TemporaryDirectory() as folder, tablee(folder) as (port, process):
        slowest, errors = asyncio.run(evening(port))
        peak = Path(f"/proc/{process}/status").read_text().partition("VmHWM:")[2].split()[0]
    return slowest, errors, int(peak) / 1000


def once(measure) -> list[float]:
    """Each row runs in its own process; the rows of one measurement share its result through a file."""
    kept = Path(tempfile.gettempdir()) / f"tablee-benchmark-{os.getppid()}-{measure.__name__}.json"
    if not kept.exists():
        kept.write_text(json.dumps(measure()))
    return json.loads(kept.read_text())


def cases():
    yield Figure("A command to six screens, median", lambda: once(to_six_screens)[0] * 1000, "ms")
    yield Figure("A bare commit and push to six screens, median", lambda: once(to_six_screens)[1] * 1000, "ms")
    yield Figure("Ours over bare", lambda: once(to_six_screens)[0] / once(to_six_screens)[1], "×", at_most=5)
    # "No slower" allows for the noise between two runs.
    yield Figure("A command at 50,000 entries over 500", lambda: once(long_against_short)[0], "×", at_most=1.1)
    yield Figure("Opening at 50,000 entries over 500", lambda: once(long_against_short)[1], "×", at_most=1.1)
    if sys.platform == "linux":
        yield Figure("200 tables of six: 99th percentile", lambda: once(club)[0], "ms", at_most=100)
        yield Figure("200 tables of six: errors", lambda: once(club)[1], "", at_most=0)
        yield Figure("200 tables of six: peak memory", lambda: once(club)[2], "MB", at_most=500)
