"""The pieces of a table."""

from tablee.games.troy.state.character import (
    Arm,
    Carried,
    Character,
    Condition,
    Rank,
    Ritual,
    Side,
    Taken,
    Wound,
)
from tablee.games.troy.state.play import (
    Announcement,
    Call,
    Fight,
    Fighter,
    Koudputt,
    LoadedPack,
    Result,
    Scene,
    Task,
)

__all__ = [
    "Announcement",
    "Arm",
    "Call",
    "Carried",
    "Character",
    "Condition",
    "Fight",
    "Fighter",
    "Koudputt",
    "LoadedPack",
    "Rank",
    "Result",
    "Ritual",
    "Scene",
    "Side",
    "Taken",
    "Task",
    "Wound",
]
