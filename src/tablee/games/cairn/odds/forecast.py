"""What the duel and the simulator answer."""

from dataclasses import dataclass
from itertools import accumulate

from tablee.dice.sampling import wilson_interval


@dataclass(frozen=True, slots=True)
class Forecast:
    win: float
    lose: float
    falls: tuple[float, ...]
    """For each character, the chance of being out of the fight by its end."""
    dies: tuple[float, ...]
    """The part of `falls` that is death on the spot."""
    anyone_falls: float
    rounds: tuple[float, ...]
    """The chance that the fight ends in round 1, in round 2, and so on."""
    fights: int = 0
    """How many were simulated; 0 for an exact answer."""

    @property
    def exact(self) -> bool:
        return not self.fights

    @property
    def undecided(self) -> float:
        left = 1 - self.win - self.lose
        return left if left > 1e-9 else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval for `win`."""
        return (self.win, self.win) if self.exact else wilson_interval(self.win, self.fights)

    def length(self, share: float = 0.5) -> int | None:
        """The round by which that share of fights is over."""
        return next((place for place, ended in enumerate(accumulate(self.rounds), 1) if ended >= share - 1e-12), None)
