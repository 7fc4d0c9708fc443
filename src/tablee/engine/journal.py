"""The journal's entries, and the table that folding them gives. Folding runs no rule."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import Field

from tablee.engine.changes import Change, applied
from tablee.engine.facts import Fact
from tablee.engine.game import Game
from tablee.engine.handouts import Handout
from tablee.engine.questions import Answer, Question
from tablee.engine.seats import Seat
from tablee.engine.world import World

MAX_UNDO_STEPS = 200

Questions = dict[str, Annotated[Question, Field(discriminator="kind")]]


@dataclass(frozen=True, kw_only=True)
class Entry:
    """What one request did. An action that pauses spans several entries."""

    id: str
    action: str
    """The id of the action's first entry."""
    seat: Seat
    at: float
    command: dict[str, Any] = field(default_factory=dict)
    answers: dict[str, Answer] = field(default_factory=dict)
    facts: tuple[Fact, ...] = ()
    changes: tuple[Change, ...] = ()
    undoable: bool = False
    waiting: Questions = field(default_factory=dict)
    """The questions that the action now waits on. With none, it is over."""
    paused_at: str = ""
    """Set when the rules ran up to a new pause: the key of the first question asked there."""
    undoes: tuple[str, ...] = ()
    drops: tuple[str, ...] = ()
    """Other waiting actions that end here."""


@dataclass(frozen=True)
class Stage:
    """A committed part of a paused action: the world that it ran in, and the question that it stopped at."""

    world: World
    paused_at: str


@dataclass(frozen=True, kw_only=True)
class Pause:
    action: str
    seat: Seat
    command: dict[str, Any]
    answers: dict[str, Answer] = field(default_factory=dict)
    waiting: Questions = field(default_factory=dict)
    stages: tuple[Stage, ...] = ()
    since: float = 0
    public: bool = False
    """Whether the players know that this action exists."""


@dataclass(frozen=True)
class Step:
    """What undo needs of one entry."""

    action: str
    changes: tuple[Change, ...]
    public: bool


@dataclass(frozen=True)
class Table:
    game: Game
    world: World = field(default_factory=World)
    length: int = 0
    pauses: Mapping[str, Pause] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()
    undone: frozenset[str] = frozenset()
    latest: str = ""
    """The id of the last entry."""

    @property
    def can_undo(self) -> bool:
        return bool(self.steps) and self.game.may_undo(self.world)

    def after(self, entry: Entry) -> "Table":
        return Table(
            self.game,
            applied(self.game, self.world, entry.changes),
            self.length + 1,
            self._pauses_after(entry),
            self._steps_after(entry),
            self.undone.union(entry.undoes) if entry.undoes else self.undone,
            entry.id,
        )

    def after_all(self, entries: Iterable[Entry]) -> "Table":
        table = self
        for entry in entries:
            table = table.after(entry)
        return table

    def _pauses_after(self, entry: Entry) -> dict[str, Pause]:
        pauses = {action: pause for action, pause in self.pauses.items() if action not in (*entry.undoes, *entry.drops)}
        if not entry.waiting:
            pauses.pop(entry.action, None)
            return pauses
        pause = pauses.get(entry.action) or Pause(action=entry.action, seat=entry.seat, command=entry.command)
        committed = (Stage(self.world, entry.paused_at),) if entry.facts or entry.changes else ()
        pauses[entry.action] = replace(
            pause,
            answers=pause.answers | entry.answers,
            waiting=entry.waiting,
            stages=pause.stages + committed,
            since=entry.at if entry.paused_at else pause.since,
            public=pause.public or not pause.seat.is_gm or _is_public(entry),
        )
        return pauses

    def _steps_after(self, entry: Entry) -> tuple[Step, ...]:
        if entry.undoes:
            return tuple(step for step in self.steps if step.action not in entry.undoes)
        if not entry.undoable:
            # Undo restores old values, which would wipe out a change that it cannot take back.
            return () if any(change.kind != Handout.kind for change in entry.changes) else self.steps
        if not (entry.facts or entry.changes):
            return self.steps
        pause = self.pauses.get(entry.action)
        if pause and pause.stages and all(step.action != entry.action for step in self.steps):
            return ()  # it waited so long that its beginning is forgotten
        steps = (*self.steps, Step(entry.action, entry.changes, _is_public(entry)))
        return steps if len(steps) <= MAX_UNDO_STEPS else _without_oldest(steps)


def _without_oldest(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """Actions are forgotten whole, with those played during their pauses, so that undo never takes back half of one."""
    ends = {step.action: place for place, step in enumerate(steps)}
    place = last = 0
    while place <= last:
        last = max(last, ends[steps[place].action])
        place += 1
    return steps[place:]


def _is_public(entry: Entry) -> bool:
    return any(fact.audience is None or fact.cover is not None for fact in entry.facts)
