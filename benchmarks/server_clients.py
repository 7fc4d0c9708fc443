"""Clients for server.py, light enough to leave the processor to the server."""

import asyncio
import json
import secrets
import time
from dataclasses import dataclass, field

from websockets.asyncio.client import connect

from tablee.engine.referee import entry_id
from tablee.engine.seats import Seat as EngineSeat


@dataclass
class Seat:
    port: int
    key: str = ""
    id: str = ""
    character: str = ""
    streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def request(self, method: str, path: str, body: object = None) -> bytes:
        if self.streams is None or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        (reader, writer), data = self.streams, json.dumps(body).encode()
        head = f"{method} {path} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer {self.key}\r\n"
        writer.write(f"{head}content-type: application/json\r\ncontent-length: {len(data)}\r\n\r\n".encode() + data)
        answer = await reader.readuntil(b"\r\n\r\n")
        content = await reader.readexactly(int(answer.lower().partition(b"content-length:")[2].split()[0]))
        if not answer.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(content.decode())
        return content

    async def send(self, table: str, command: dict, key: str = "") -> None:
        body = {"key": key or secrets.token_hex(8), "command": command}
        await self.request("POST", f"/api/v1/tables/{table}/commands", body)


@dataclass
class Table:
    id: str
    seats: list[Seat]
    played: int = 0
    awaited: dict[bytes, tuple[set[str], asyncio.Event]] = field(default_factory=dict)
    watchers: list[asyncio.Task] = field(default_factory=list)

    def on_port(self, port: int) -> "Table":
        return Table(self.id, [Seat(port, seat.key, seat.id, seat.character) for seat in self.seats])

    def next_command(self, seat: Seat) -> dict:
        self.played += 1
        if self.played % 2:
            return {"type": "save", "creature": seat.character, "ability": "dexterity"}
        return {"type": "set_value", "target": seat.character, "field": "hp", "value": 1 + self.played // 2 % 97}

    async def open(self) -> float:
        start = time.perf_counter()
        await self.seats[0].request("GET", f"/t/{self.id}/")
        return time.perf_counter() - start

    async def watch(self) -> None:
        for seat in self.seats:
            address, headers = f"ws://127.0.0.1:{seat.port}/t/{self.id}/live", {"authorization": f"Bearer {seat.key}"}
            socket = await connect(address, additional_headers=headers, proxy=None, ping_interval=None)
            await socket.recv()
            self.watchers.append(asyncio.create_task(self._read(seat, socket)))

    async def _read(self, seat: Seat, socket) -> None:
        while True:
            message = await socket.recv(decode=False)
            for entry, (screens, everywhere) in self.awaited.items():
                if entry in message:
                    screens.add(seat.id)
                    if len(screens) == len(self.seats):
                        everywhere.set()

    async def act(self, seat: Seat) -> float:
        """Seconds from sending a command until its line has reached every screen."""
        key, everywhere = secrets.token_hex(8), asyncio.Event()
        entry = entry_id(EngineSeat(seat.id, ""), key)
        self.awaited[entry.encode()] = (set(), everywhere)
        start = time.perf_counter()
        await seat.send(self.id, self.next_command(seat), key)
        await everywhere.wait()
        del self.awaited[entry.encode()]
        return time.perf_counter() - start


async def seat_table(port: int) -> Table:
    async def seated(path: str, body: dict) -> tuple[Seat, str]:
        seat = Seat(port)
        given = json.loads(await seat.request("POST", path, body))
        seat.key, seat.id = given["key"], given["seat"]
        return seat, given["table"]

    async def state() -> dict:
        return json.loads(await gm.request("GET", f"/api/v1/tables/{table}"))

    gm, table = await seated("/api/v1/tables", {"game": "cairn"})
    invitation = (await state())["invitation"]
    players = [(await seated("/api/v1/seats", {"invitation": invitation, "name": name}))[0] for name in "ABCDE"]
    for player in players:
        await player.send(table, {"type": "create_character"})
    await gm.send(table, {"type": "add_foes", "monster": "root-goblin", "count": 4})
    characters = {figure["owner"]: figure["id"] for figure in (await state())["figures"]}
    for player in players:
        player.character = characters[player.id]
    gm.character = players[0].character
    return Table(table, [gm, *players])
