from dataclasses import dataclass
from typing import Literal

from tablee.dice.faces import Die
from tablee.engine.phrases import Phrase
from tablee.engine.seats import Seat

Audience = tuple[str, ...] | None
"""The seats that may read something, besides the game master; None is everyone."""

EVERYONE: Audience = None
GM_ONLY: Audience = ()

Tone = Literal["", "good", "bad", "grave", "heading", "speech", "detail"]
"""How the log shows a fact. A `detail` appears only when its entry is opened."""


@dataclass(frozen=True, slots=True)
class Fact:
    """One line of the story, with its dice, its working and the rule behind it."""

    says: Phrase
    dice: tuple[Die, ...] = ()
    working: tuple[Phrase, ...] = ()
    rule: str = ""
    tone: Tone = ""
    audience: Audience = EVERYONE
    cover: Phrase | None = None
    """What those outside the audience read instead, with no dice and no working. None tells them nothing."""

    def seen_by(self, seat: Seat) -> "Fact | None":
        if seat.is_gm:
            return self
        if self.audience is None or seat.id in self.audience:
            return Fact(self.says, self.dice, self.working, self.rule, self.tone)
        return None if self.cover is None else Fact(self.cover, rule=self.rule)
