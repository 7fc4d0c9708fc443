"""`tablee serve`."""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import platformdirs
import typer

from tablee.i18n import InputError, catalogue
from tablee.terminal import examples

if TYPE_CHECKING:
    import socket

_ = catalogue(__file__)

DEFAULT_PORT = 8421
_PORTS_TO_TRY = 10

DataFolder = Annotated[
    Path | None, typer.Option("--data", metavar="DIR", envvar="TABLEE_DATA", help=_("Where the tables are kept."))
]

app = typer.Typer(add_completion=False)


def data_folder(chosen: Path | None) -> Path:
    return chosen or platformdirs.user_data_path("tablee", appauthor=False)


@app.command(
    help=_("Start the server and open the page."),
    epilog=examples("tablee serve --lan", "tablee serve --port 9000 --data ./tables --no-browser"),
)
def serve(
    port: Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help=_("The port to listen on."))] = None,
    data: DataFolder = None,
    lan: Annotated[bool, typer.Option("--lan", help=_("Let phones on the home network join."))] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help=_("Do not open the page."))] = False,
) -> None:
    from tablee.dice.faces import random_draw
    from tablee.store.database import Database
    from tablee.web import server
    from tablee.web.rooms import Rooms
    from tablee.web.services import Services

    listener, folder = _listen(port), data_folder(data)
    services = Services(Rooms(Database.in_folder(folder), random_draw()))

    def announce() -> None:
        address = f"http://127.0.0.1:{services.network.port}"
        print(_("Tablée is ready: {address}", address=address))
        for origin in services.network.origins:
            print(_("On the home network: {address}", address=origin))
        if lan and not services.network.origins:
            print(_("No home network was found, so only this computer can join."))
        print(_("Tables are kept in {folder}. Press Ctrl+C to stop.", folder=folder), flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    with suppress(KeyboardInterrupt):
        server.serve(services, listener, lan=lan, on_ready=announce)


def _listen(port: int | None) -> "socket.socket":
    from tablee.web.network import LOOPBACK, bind

    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY) if port is None else (port,):
        with suppress(OSError):
            return bind(LOOPBACK, candidate)
    raise InputError(_("Port {port} is taken or not allowed. Pick another with --port.", port=port or DEFAULT_PORT))
