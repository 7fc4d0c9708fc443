"""When the server looks for cyclic garbage.

Python's own schedule walks every open table several times a minute, which stops a busy club for a second each time and
finds next to nothing. So only new objects are walked as they come, and the rest when nobody waits or when it must be.
"""

import asyncio
import gc
import sys
import time

CHECK_EVERY_SECONDS = 10
QUIET_LOAD = 0.05
_NEVER = 2**30


def is_due(growth: float, load: float) -> bool:
    """`growth` is the memory in use over that after the last collection; `load`, the share of a core in use."""
    return growth > (1.1 if load < QUIET_LOAD else 2)


async def collect_when_due() -> None:
    gc.freeze()  # the libraries' objects would lengthen every full collection
    gc.set_threshold(gc.get_threshold()[0], _NEVER, _NEVER)
    in_use = sys.getallocatedblocks() or 1
    while True:
        busy = time.process_time()
        await asyncio.sleep(CHECK_EVERY_SECONDS)
        if is_due(sys.getallocatedblocks() / in_use, (time.process_time() - busy) / CHECK_EVERY_SECONDS):
            gc.collect()
            in_use = sys.getallocatedblocks() or 1
