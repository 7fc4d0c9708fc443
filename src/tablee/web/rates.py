"""A limit on how fast one address may ask."""

import time
from collections.abc import Callable

PER_SECOND = 100
BURST = 1000
"""A whole club may sit behind one address, and a page asks for some twenty files."""

_MAX_ADDRESSES = 10_000


class Rates:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._paid_until: dict[str, float] = {}

    def allows(self, address: str) -> bool:
        now = self._now()
        if len(self._paid_until) > _MAX_ADDRESSES:
            self._paid_until = {known: until for known, until in self._paid_until.items() if until > now}
        until = max(self._paid_until.get(address, now), now) + 1 / PER_SECOND
        if until - now > (BURST + 0.5) / PER_SECOND:
            return False
        self._paid_until[address] = until
        return True
