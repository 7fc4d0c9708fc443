"""The socket that pushes a viewer's screen. Each viewer has a task of their own, so a stalled one slows nobody."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from tablee.engine.seats import SPECTATOR, Seat
from tablee.store.failures import StoreFailure
from tablee.web.access import Sitting, watching
from tablee.web.errors import HttpRefusal
from tablee.web.screens import Screen
from tablee.web.services import Server

router = APIRouter()

SEAT_LOST = 4403
TRY_LATER = 1013
MAX_SOCKETS_PER_SEAT = 30

Update = Callable[[Seat], Awaitable[object | None]]


@router.websocket("/t/{table_id}/live")
async def screen_updates(socket: WebSocket, table_id: str, server: Server, shared: bool = False) -> None:
    def updates(sitting: Sitting) -> Update:
        screen = Screen(sitting.room)
        return lambda seat: screen.changes(SPECTATOR if shared else seat)

    await follow(socket, table_id, server, updates)


async def follow(socket: WebSocket, table_id: str, server: Server, updates: Callable[[Sitting], Update]) -> None:
    await socket.accept()
    try:
        sitting = await watching(table_id, socket, server)
    except HttpRefusal:
        await socket.close(SEAT_LOST)
        return
    except StoreFailure:
        await socket.close(TRY_LATER)
        return
    if list(sitting.room.watchers.values()).count(sitting.seat.id) >= MAX_SOCKETS_PER_SEAT:
        await socket.close(TRY_LATER)
        return
    changed = asyncio.Event()
    sitting.room.watchers[changed] = sitting.seat.id
    tasks = [asyncio.create_task(work) for work in (_push(socket, sitting, changed, updates(sitting)), _echo(socket))]
    try:
        done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        with suppress(WebSocketDisconnect, StoreFailure):
            done.pop().result()
    finally:
        sitting.room.watchers.pop(changed)
        for task in tasks:
            task.cancel()


async def _push(socket: WebSocket, sitting: Sitting, changed: asyncio.Event, update: Update) -> None:
    # The key is checked before every push, so a revoked one gets nothing more.
    while seat := sitting.room.roster.opened_by(sitting.key):
        changed.clear()
        if (message := await update(seat)) is not None:
            await socket.send_json(message)
        await changed.wait()
    await socket.close(SEAT_LOST)


async def _echo(socket: WebSocket) -> None:
    """A page cannot see protocol pings, so it sends its own to learn that the connection is still there."""
    while (await socket.receive())["type"] == "websocket.receive":
        await socket.send_text("null")
        await asyncio.sleep(1)
