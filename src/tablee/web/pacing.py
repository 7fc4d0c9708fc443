"""Where a rule runs. In a thread a slow one holds up no other table, but a quick one costs more."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

QUICK_SECONDS = 0.02
PROBATION = 20
"""How many quick runs in a row make up for a slow one."""


class Pacer:
    """Work runs in a thread until its kind has proved quick."""

    def __init__(self) -> None:
        self._to_prove: dict[object, int] = {}

    async def run(self, kind: object, work: Callable[[], T]) -> T:
        def timed() -> T:
            start, left = time.thread_time(), self._to_prove.get(kind, PROBATION)
            try:
                result = work()
                left = max(0, left - 1)  # a refusal is quick whatever the rule, and proves nothing
                return result
            finally:
                self._to_prove[kind] = left if time.thread_time() - start < QUICK_SECONDS else PROBATION

        return await asyncio.to_thread(timed) if self._to_prove.get(kind, PROBATION) else timed()
