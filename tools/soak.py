"""Kill a server at random moments under load, then check that every acknowledged command is there exactly once.

python -m tools.soak [KILLS] [POSTGRESQL_URL]
"""

import gzip
import json
import random
import secrets
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path

import httpx

from tests.bots import Bot
from tests.serving import Server

TABLES = 3
MAX_COMMANDS_PER_SEAT = 50_000


def play(bot: Bot, acknowledged: list[str], stop: threading.Event, answered: threading.Event) -> None:
    """Send chat and edits as a page does: after a lost answer, again with the same key."""
    for count in range(MAX_COMMANDS_PER_SEAT):
        key = secrets.token_hex(8)
        command, fields = ("join", {"name": key}) if count % 40 == 0 else ("say", {"text": key})
        while not stop.is_set():
            try:
                acknowledged.append(bot.send(command, key=key, **fields)["entry"])
                answered.set()
                break
            except httpx.TransportError:
                time.sleep(0.05)
        if stop.is_set():
            return


def faults_of(gm: Bot, acknowledged: list[str]) -> list[str]:
    exported = gzip.decompress(gm.call("GET", f"{gm.api}/export").raise_for_status().content)
    journal = [json.loads(line) for line in exported.splitlines()[2:]]
    stored = {entry["id"] for entry in journal}
    commands = Counter(json.dumps(entry["command"]) for entry in journal)
    joined = sorted(entry["command"]["name"] for entry in journal if entry["command"]["type"] == "join")
    faults = [f"lost: {entry}" for entry in acknowledged if entry not in stored]
    faults += [f"twice: {command}" for command, times in commands.items() if times > 1]
    if sorted(figure["name"] for figure in gm.state()["figures"]) != joined:
        faults.append(f"table {gm.table} does not match its journal")
    return faults


def soak(folder: Path, kills: int, database: str = "", seed: int = 0) -> tuple[int, list[str]]:
    """How many commands were acknowledged, and what went wrong."""
    server, chance = Server(folder, with_toy=True, database=database), random.Random(seed)
    stop, answered = threading.Event(), threading.Event()
    try:
        tables = {Bot.create(server.url): list[str]() for _table in range(TABLES)}
        seats = [(bot, done) for gm, done in tables.items() for bot in (gm, gm.invite("Ana"))]
        players = [threading.Thread(target=play, args=(*seat, stop, answered), daemon=True) for seat in seats]
        for player in players:
            player.start()
        for _kill in range(kills):
            answered.wait(60)
            time.sleep(chance.uniform(0, 0.4))
            server.kill()
            answered.clear()
            server.start()
        faults = [] if all(player.is_alive() for player in players) else ["a command was refused"]
        stop.set()
        for player in players:
            player.join()
        faults += [fault for gm, done in tables.items() for fault in faults_of(gm, done)]
        return sum(map(len, tables.values())), faults
    finally:
        stop.set()
        server.kill()


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as scratch:
        count, found = soak(Path(scratch), kills, *sys.argv[2:3])
    print(*found, f"{kills} kills, {count} commands acknowledged, {len(found)} faults", sep="\n")
    sys.exit(bool(found))
