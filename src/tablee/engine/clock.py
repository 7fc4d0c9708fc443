"""Time in the story, in seconds, since each game has its own length of round."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tablee.engine.turn import Turn
from tablee.engine.world import Piece, World

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY


@dataclass(frozen=True, kw_only=True)
class Clock(Piece):
    id: str = "clock"
    now: int = 8 * HOUR
    """Seconds since the midnight before the first day."""

    @property
    def day(self) -> int:
        return self.now // DAY + 1

    @property
    def hour(self) -> int:
        return self.now % DAY // HOUR

    @property
    def minute(self) -> int:
        return self.now % HOUR // MINUTE

    def next_time_of_day(self, seconds_after_midnight: int) -> int:
        return self.now + (seconds_after_midnight - self.now - 1) % DAY + 1


def advance(
    turn: Turn, seconds: int, deadlines: Callable[[World], Iterable[int]], settle: Callable[[Turn], None]
) -> None:
    """Move the clock, stopping at each deadline so that things happen in their order, and once more at the end.

    `settle` applies whatever is due at the clock's time.
    """
    remaining = seconds
    while remaining > 0:
        clock = turn.world.only(Clock)
        step = min([remaining, *(moment - clock.now for moment in deadlines(turn.world) if moment > clock.now)])
        turn.change(clock, now=clock.now + step)
        remaining -= step
        settle(turn)
