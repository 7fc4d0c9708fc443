"""The page that the reader sees: the book's text, with what happened in its place."""

from dataclasses import replace
from typing import Any

from tablee.book.reader.state import Passage, Reading, Situation
from tablee.engine import Phrase, Roll, Turn

MAX_PASSAGES = 300


class Page:
    """One command's pen. The first paragraph that the command enters starts a new page."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self._facts, self._copied = turn.facts, len(turn.facts)
        self._written = 0
        self._turned = False

    @property
    def now(self) -> Situation:
        return Situation.of(self.turn.world)

    def update(self, **fields: Any) -> Reading:
        return self.turn.add(replace(self.turn.world.only(Reading), **fields))

    def roll(self, sides: tuple[int, ...], prompt: Phrase) -> Roll:
        self.catch_up()
        return self.turn.roll(sides, prompt, by=self.now.hero)

    def write(self, markdown: str = "") -> None:
        """Add text of the current paragraph; with none, mark where it begins."""
        self.catch_up()
        self._add([Passage(self.now.reading.paragraph, markdown)])

    def catch_up(self, keep: int = MAX_PASSAGES) -> None:
        """Copy the last `keep` of the facts recorded since the last time."""
        if self._facts is not self.turn.facts:
            # The turn was resumed after a pause, and has a new list.
            self._facts, self._copied = self.turn.facts, 0
        fresh, self._copied = self._facts[self._copied :], len(self._facts)
        if fresh and keep:
            here = self.turn.world.only(Reading).paragraph
            self._add([Passage(here, fact=fact) for fact in fresh[-keep:]])

    def turn_over(self) -> None:
        """Keep only what this command has written."""
        self.catch_up()
        if not self._turned:
            reading, self._turned = self.turn.world.only(Reading), True
            self.update(page=reading.page[-self._written :] if self._written else (), moves=reading.moves + 1)

    def _add(self, passages: list[Passage]) -> None:
        self._written += len(passages)
        self.update(page=(*self.turn.world.only(Reading).page, *passages)[-MAX_PASSAGES:])
