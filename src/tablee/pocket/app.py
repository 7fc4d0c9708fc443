"""What answers a page in the pocket edition, at the server's own addresses. Synchronous, with no I/O."""

import logging
import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from tablee.base.browser import has
from tablee.base.i18n import InputError, language
from tablee.dice.faces import Draw, random_draw
from tablee.engine.phrases import Refusal
from tablee.pocket import documents, managing, showing
from tablee.pocket.kept_documents import NeedsDocuments
from tablee.pocket.messages import Needs, Reply, Request, as_json
from tablee.pocket.shelf import Shelf
from tablee.pocket.templating import render
from tablee.pocket.wording import Refused
from tablee.screens.pages import NotFound
from tablee.screens.wording import Unshown

if TYPE_CHECKING:
    from tablee.pocket.own_book import OwnBook

_TABLE = r"/api/v1/tables/(\w+)"
_TOOL = r"/([\w-]+)/([\w-]+)"
_DOCUMENTS = f"{_TOOL}/documents(/.*|)"
_ROUTES: tuple[tuple[str, Callable[..., Reply]], ...] = (
    (rf"POST {_TABLE}/commands", managing.send_command),
    (r"WATCH /t/(\w+)/live", showing.changed_regions),
    (r"POST /t/(\w+)/panels/(.+)", showing.table_panel),
    (r"POST /t/(\w+)/downloads/(.+)", showing.table_download),
    (r"GET /t/(\w+)/(shared|)", showing.table_page),
    ("POST /api/v1/tables", managing.create_table),
    ("POST /api/v1/imports/file", managing.import_table),
    (f"GET {_TABLE}", managing.open_questions),
    (f"GET {_TABLE}/export", managing.export_table),
    (f"PATCH {_TABLE}", managing.change_table),
    (f"DELETE {_TABLE}", managing.delete_table),
    (rf"PATCH {_TABLE}/seats/\w+", managing.change_own_seat),
    ("GET /rule/(.+)", showing.rule),
    (r"GET /([\w-]+)", showing.first_tool),
    (f"GET {_TOOL}", showing.tool_page),
    (f"POST {_TOOL}/panels/(.+)", showing.tool_panel),
    (f"POST {_TOOL}/downloads/(.+)", showing.tool_download),
    (f"[A-Z]+ {_DOCUMENTS}", documents.answer),
)

_log = logging.getLogger("tablee")


class Pocket:
    def __init__(self, book: "OwnBook | None" = None, draw: Draw | None = None) -> None:
        """With a `book`, it is that book's playable edition."""
        self._book = book
        self._shelf = Shelf(draw or random_draw())

    def answer(self, message: Mapping[str, Any]) -> dict[str, Any]:
        """A reply and the `writes` to commit before showing it, or else what it `needs` first."""
        body = message.get("body", "")
        data = body.encode(errors="replace") if isinstance(body, str) else bytes(body)
        request = Request(message["method"], message["address"], data, message.get("toHelper", False))
        self._shelf.begin(message["records"], message.get("tables", {}))
        self._shelf.documents = message.get("documents")
        with language(message["language"]):
            try:
                return {**vars(self._routed(request)), "writes": self._shelf.writes}
            except Needs as needs:
                return {"needs": needs.what, "table": needs.table_id}
            except NeedsDocuments as needs:
                return {"needs": "documents", "part": needs.part}
            except Exception as error:
                # What authors need comes in the same bundle as numpy.
                if isinstance(error, ImportError) and not has("numpy"):
                    return {"needs": "numpy"}
                return {**vars(_refusal(request, error)), "writes": []}

    def _routed(self, request: Request) -> Reply:
        asked = f"{request.method} {request.path}"
        if asked == "GET /":
            if self._book:
                return showing.home(self._shelf, "pocket/book_home.html", book=self._book.source.book())
            return showing.home(self._shelf, "pocket/home.html")
        if self._book and self._book.is_opened_by(request):
            self._book.set_on(self._shelf)
        for pattern, route in _ROUTES:
            if found := re.fullmatch(pattern, asked):
                return route(self._shelf, request, *found.groups())
        raise NotFound


def _refusal(request: Request, error: Exception) -> Reply:
    status = 422
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        error = Refusal(Unshown.BAD_REQUEST(problem=f"{'.'.join(map(str, first['loc']))}: {first['msg']}"))
    elif not isinstance(error, InputError):
        _log.error("Fault in %s %s", request.method, request.path, exc_info=error)
        status, error = 500, Refusal(Refused.FAULT())
    is_for_a_script = request.path.startswith("/api/") or re.fullmatch(_DOCUMENTS, request.path)
    if request.method == "GET" and not is_for_a_script:
        return Reply(render("refused.html", message=str(error)), status)
    reasons = [{"code": "bad_input", "message": str(error)}]
    if isinstance(error, Refusal):
        reasons = [{"code": reason.key, "message": str(reason)} for reason in error.reasons]
    return as_json({"reasons": reasons}, status)
