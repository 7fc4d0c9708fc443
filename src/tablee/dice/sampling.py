"""How far to trust a chance that was measured by trials."""

import math

_Z = 1.959964
"""Standard deviations in a 95% interval."""


def wilson_interval(share: float, trials: int) -> tuple[float, float]:
    """The 95% interval around the share of trials that succeeded. Wilson's stays honest near 0 and 1."""
    spread = _Z * _Z / trials
    middle = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)
    return max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half))
