"""One suite that every game passes: random legal play, save and reload, undo, and no secret in a player's view."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tablee.engine.commands import Command
from tablee.engine.game import Game
from tablee.engine.seats import Seat
from tablee.engine.world import World


@dataclass(frozen=True)
class Trial:
    """What a game tells the suite."""

    game: Game
    propose: Callable[[World, Seat, random.Random], Command | None]
    """A plausible command for this seat now. Refusals are fine as long as a fair share is accepted."""
    vary_secrets: Callable[[World, Seat, random.Random], World] = lambda world, seat, chance: world
    """The same world with everything that this player must not know changed."""
    invariants: Callable[[World], None] = lambda world: None
    """Asserts what holds after every command."""
    opening: Iterable[Command] = ()
    """What the game master does before the random play."""
