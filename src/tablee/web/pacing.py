"""Where a rule runs. A thread keeps a slow one from holding up the other tables, but doubles the cost of a quick one."""

import asyncio
import time
from collections.abc import Callable, Hashable
from typing import TypeVar

T = TypeVar("T")

QUICK_SECONDS = 0.02
PROBATION = 20
"""How many quick runs in a row make up for a slow one."""


class Pacer:
    """Work runs in a thread until its kind has proved quick."""

    def __init__(self) -> None:
        self._to_prove: dict[Hashable, int] = {}

    async def run(self, kind: Hashable, work: Callable[[], T]) -> T:
        def timed() -> T:
            start = time.thread_time()
            try:
                return work()
            finally:
                quick = time.thread_time() - start < QUICK_SECONDS
                self._to_prove[kind] = max(0, self._to_prove.get(kind, PROBATION) - 1) if quick else PROBATION

        return await asyncio.to_thread(timed) if self._to_prove.get(kind, PROBATION) else timed()
