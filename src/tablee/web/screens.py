"""One viewer's screen, as named regions of HTML. It is made only from what the engine lets that seat see."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from markupsafe import Markup

from tablee.engine.handouts import handouts_for
from tablee.engine.journal import Table
from tablee.engine.seats import SPECTATOR, Seat
from tablee.engine.views import LogLine, OpenQuestion, waiting
from tablee.pagekit import Visit
from tablee.web import catalog
from tablee.web.deltas import Delta, delta
from tablee.web.errors import Denied
from tablee.web.parts import Parts, cached
from tablee.web.rooms import Room
from tablee.web.templating import macro, render, render_panel

T = TypeVar("T")

Region = tuple[object, Callable[[], str | list[str] | None]]
"""What a region depends on, and how to make it."""

_log = logging.getLogger("tablee")


def visit_of(room: Room, seat: Seat, params: Mapping[str, Any] | None = None) -> Visit:
    return _visit(room.table, seat, room.roster.seats, params)


def rehearse(table: Table, seats: Sequence[Seat]) -> None:
    """Raise whatever would keep the game master's screen from showing."""
    render_panel(catalog.pages_of(table.game.id).screen, _visit(table, seats[0], seats))


def _visit(table: Table, seat: Seat, seats: Sequence[Seat], params: Mapping[str, Any] | None = None) -> Visit:
    questions = tuple(asked.question for asked in waiting(table, seat, seats).questions)
    return Visit(params or {}, table.game.view(table.world, seat), seat, tuple(seats), questions)


class Screen:
    """Remembers what a viewer was last sent, so that only what changed for them is made and sent again."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._pages = catalog.pages_of(room.roster.info.game)
        self._parts = Parts()
        self._seen: tuple[object, ...] = ()
        self._inputs: dict[str, object] = {}
        self._chunks: dict[str, list[str]] = {}
        self._lines: dict[tuple[str, bool], str] = {}

    @property
    def regions(self) -> dict[str, Markup]:
        return {name: Markup("".join(chunks)) for name, chunks in self._chunks.items()}

    async def changes(self, seat: Seat) -> dict[str, Delta] | None:
        """None when nothing changed for this seat. Empty when only its open panels may have."""
        lines = await self._room.recent_log(seat)
        table, regions = self._room.table, {}
        # Most entries of a roll or a chat change the log alone.
        seen = (seat, self._room.roster, table.pauses, table.can_undo, table.world)
        if seen != self._seen:
            self._seen, regions = seen, self._table_regions(seat)
        regions["log"] = (lines, lambda: self._log(lines))
        stale = {name: region for name, region in regions.items() if self._inputs.get(name) != region[0]}
        if not stale:
            return None
        deltas = {}
        for name, (inputs, make) in stale.items():
            if (made := self._unless_it_fails(make)) is None:
                made = Markup('<p class="notice bad" role="alert">{}</p>').format(Denied.SCREEN_FAILED())
            chunks = made.splitlines(keepends=True) if isinstance(made, str) else made
            if chunks != self._chunks.get(name):
                deltas[name] = delta(self._chunks.get(name, ()), chunks)
            self._inputs[name], self._chunks[name] = inputs, chunks
        return deltas

    def _table_regions(self, seat: Seat) -> dict[str, Region]:
        table, info, seats, pages = self._room.table, self._room.roster.info, self._room.roster.seats, self._pages
        awaited = waiting(table, seat, seats)
        visit = self._unless_it_fails(lambda: _visit(table, seat, seats))
        can_undo = seat.is_gm and table.can_undo
        handouts = handouts_for(table.world, seat)
        panel = (pages.shared_screen if seat == SPECTATOR else None) or pages.screen

        def help_for(asked: OpenQuestion) -> Markup:
            if visit is None or (helping := pages.question_help) is None:
                return Markup()
            one = replace(visit, questions=(asked.question,))
            return Markup(self._unless_it_fails(lambda: render_panel(helping, one)) or "")

        def bar() -> str:
            shown = {"name": info.name, "archived": info.archived, "solo": table.game.solo}
            return render("table/bar.html", seat=seat, pages=pages, can_undo=can_undo, handouts=len(handouts), **shown)

        return {
            "bar": ((info.name, info.archived, seat, can_undo, handouts), bar),
            "screen": ((visit,), lambda: self._parts.lines(lambda: render_panel(panel, visit)) if visit else None),
            "questions": (
                (awaited, awaited.questions and visit),
                lambda: render("table/questions.html", awaited=awaited, help_for=help_for, seat=seat),
            ),
        }

    def _unless_it_fails(self, make: Callable[[], T]) -> T | None:
        """A fault in one part must leave the others: undo, the questions and the export are the ways out."""
        try:
            return make()
        except Exception:
            _log.exception("Part of the screen of table %s failed.", self._room.id)
            return None

    def _log(self, lines: list[LogLine]) -> list[str]:
        known, entry = self._lines, macro("table/lines.html", "entry")
        self._lines = {
            (line.id, line.undone): known.get((line.id, line.undone)) or cached(entry, line, "line") for line in lines
        }
        return ['<ol class="entries">', *(self._lines.values() or [macro("table/lines.html", "no_line")()]), "</ol>"]
