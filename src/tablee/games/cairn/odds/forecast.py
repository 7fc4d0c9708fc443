"""What the duel and the simulator answer."""

import math
from dataclasses import dataclass
from itertools import accumulate

_Z = 1.959964
"""Standard deviations in a 95% interval."""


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
        """Wilson's 95% interval for `win`, which stays honest near 0 and 1."""
        if self.exact:
            return self.win, self.win
        spread = _Z * _Z / self.fights
        middle = (self.win + spread / 2) / (1 + spread)
        half = math.sqrt(spread * (self.win * (1 - self.win) + spread / 4)) / (1 + spread)
        return max(0.0, min(self.win, middle - half)), min(1.0, max(self.win, middle + half))

    def length(self, share: float = 0.5) -> int | None:
        """The round by which that share of fights is over."""
        return next((place for place, ended in enumerate(accumulate(self.rounds), 1) if ended >= share - 1e-12), None)
