from collections.abc import Callable
from dataclasses import dataclass

from tablee.engine.commands import Command
from tablee.engine.seats import Seat
from tablee.engine.world import Piece, World


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """Everything that the engine needs to know about a game."""

    id: str
    pieces: tuple[type[Piece], ...]
    commands: tuple[type[Command], ...]
    start: World
    """The pieces of a new table. It is stored with the table, so changing it rewrites no campaign."""
    view: Callable[[World, Seat], object]
    """All that one seat may know, built from an allow-list out of frozen dataclasses. Pages see nothing else."""
    solo: bool = False
    """Played alone: nobody is invited."""
