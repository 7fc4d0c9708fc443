"""A rule's only door to the outside: it reads the world, asks for dice and decisions, and records what happens."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

from tablee.dice.faces import Die, Roll
from tablee.engine.facts import EVERYONE, Audience, Fact, Tone
from tablee.engine.phrases import Phrase, Refusal
from tablee.engine.questions import Answer, Choice, Dice, Number, Option, Question, Writing
from tablee.engine.seats import Seat
from tablee.engine.wording import Refused
from tablee.engine.world import Figure, P, Piece, World

F = TypeVar("F", bound=Figure)

MAX_PIECES = 2000

Answerer = Callable[["Turn", Mapping[str, Question]], Sequence[Answer]]
"""Gives the answers to questions asked together, each under its key, or raises `Paused`."""


class Paused(BaseException):
    """An answer is missing. It is no `Exception`, so that no rule swallows it by accident."""

    def __init__(self, questions: Mapping[str, Question]) -> None:
        self.questions = questions


def short_hash(*parts: object) -> str:
    return hashlib.blake2s("\n".join(map(str, parts)).encode(), digest_size=6).hexdigest()


def _id_of(figure: Figure | None) -> str | None:
    return None if figure is None else figure.id


class Turn:
    def __init__(self, world: World, seat: Seat, answerer: Answerer, key: object, seats: Iterable[Seat] = ()) -> None:
        self.world = world
        self.seat = seat
        self.seats = {other.id: other for other in (*seats, seat)}
        self.facts: list[Fact] = []
        self.files: dict[str, bytes] = {}
        self._answerer = answerer
        self._key = key
        self._ids_made = 0
        self._times_asked: Counter[tuple[str, str | None]] = Counter()
        self._across_pause: tuple[World, World] | None = None

    def own(self, kind: type[F], figure_id: str) -> F:
        """The figure, provided that the acting seat may play it."""
        figure = self.world.get(kind, figure_id)
        if not self.seat.controls(figure.owner):
            # Naming the game master's figure would reveal a hidden one.
            raise Refusal(Refused.NOT_YOURS(name=figure.name) if figure.owner else Refused.GONE())
        return figure

    def require_gm(self) -> None:
        if not self.seat.is_gm:
            raise Refusal(Refused.GM_ONLY())

    def fresh(self, piece: P) -> P:
        """The piece as it is now. Read it again after a change, and after a question: others played meanwhile."""
        return self.world.get(type(piece), piece.id)

    def roll(
        self,
        sides: Sequence[int],
        prompt: Phrase,
        *,
        by: Figure | None = None,
        secret: bool = False,
        by_hand: bool = True,
    ) -> Roll:
        dice = Dice(prompt, _id_of(by), secret, sides=tuple(sides), by_hand=by_hand)
        return self.roll_all([dice])[0] if sides else Roll()

    def roll_all(self, requests: Sequence[Dice]) -> list[Roll]:
        """Several rolls at once, which their players may type in any order."""
        answers = cast(list[tuple[int, ...]], self.ask_all(requests))
        return [Roll(tuple(map(Die, dice.sides, faces))) for dice, faces in zip(requests, answers, strict=True)]

    def choose(self, prompt: Phrase, options: Iterable[Option], *, by: Figure | None, secret: bool = False) -> str:
        """The id of the option picked. A lone option is taken without asking."""
        offered = tuple(options)
        if len(offered) == 1:
            return offered[0].id
        return cast(str, self.ask_all([Choice(prompt, _id_of(by), secret, options=offered)])[0])

    def number(self, prompt: Phrase, low: int, high: int, *, by: Figure | None, secret: bool = False) -> int:
        if low == high:
            return low
        return cast(int, self.ask_all([Number(prompt, _id_of(by), secret, low=low, high=high)])[0])

    def writing(self, prompt: Phrase, *, by: Figure | None, secret: bool = False) -> str:
        return cast(str, self.ask_all([Writing(prompt, _id_of(by), secret)])[0])

    def ask_all(self, questions: Sequence[Question]) -> list[Answer]:
        """Ask several people at once. They answer in any order, and none sees another's answer."""
        keyed = {}
        for question in questions:
            topic = (question.prompt.key, question.by)
            self._times_asked[topic] += 1
            keyed[f"{topic[0]}/{topic[1] or ''}/{self._times_asked[topic]}"] = question
        return list(self._answerer(self, keyed)) if keyed else []

    def record(
        self,
        says: Phrase,
        *,
        dice: Roll | None = None,
        working: Iterable[Phrase] = (),
        rule: str = "",
        tone: Tone = "",
        audience: Audience = EVERYONE,
        cover: Phrase | None = None,
    ) -> None:
        self.facts.append(Fact(says, dice.dice if dice else (), tuple(working), rule, tone, audience, cover))

    def new_id(self) -> str:
        """An id that is the same each time this command runs again, and tells nothing about other pieces."""
        self._ids_made += 1
        return short_hash(self._key, "piece", self._ids_made)

    def add(self, piece: P) -> P:
        """Put a piece in the world, in place of any that has its id."""
        if len(self.world) >= MAX_PIECES and self.world.find(Piece, piece.id) is None:
            raise Refusal(Refused.TOO_MANY_PIECES(limit=MAX_PIECES))
        self.world = self.world.put(piece)
        return piece

    def change(self, piece: P, **fields: Any) -> P:
        """Set some fields of a piece, leave the others as they now are, and return the piece."""
        current = self.fresh(piece)
        if self._overwrites_another_command(piece, current, fields):
            raise Refusal(Refused.SITUATION_CHANGED())
        return self.add(replace(current, **fields))

    def remove(self, piece: Piece) -> None:
        self.world = self.world.without(piece.id)

    def keep_file(self, data: bytes) -> str:
        """Store a picture with the table, outside the world, and return the id that pieces refer to it by."""
        file_id = hashlib.sha256(data).hexdigest()[:32]
        self.files[file_id] = data
        return file_id

    def resume_in(self, world: World) -> None:
        """Carry on in the world as it stands after a pause. The facts so far are already in the journal."""
        self._across_pause = (self.world, world)
        self.world = world
        self.facts = []

    def _overwrites_another_command(self, read: Piece, current: Piece, fields: Iterable[str]) -> bool:
        """Whether the rule works from a value that it read before a pause, and that someone has changed since."""
        if self._across_pause is None or read is current:
            return False
        earlier, resumed = (world.find(Piece, read.id) for world in self._across_pause)
        return any(
            getattr(read, name) == getattr(earlier, name, None) != getattr(resumed, name, None)
            and getattr(read, name) != getattr(current, name)
            for name in fields
        )
