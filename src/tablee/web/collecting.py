"""When the server looks for cyclic garbage.

Python's own schedule walks every open table several times a minute, which stops a busy club for half a second each time
and finds next to nothing. So only new objects are walked as they come, and the rest as often as that is cheap.
"""

import asyncio
import gc
import time

SHARE_OF_TIME = 1 / 2000
SOONEST_SECONDS, LATEST_SECONDS = 10, 1800
_NEVER = 2**30


async def collect_now_and_then() -> None:
    gc.freeze()  # the libraries' objects would lengthen every full collection
    gc.set_threshold(gc.get_threshold()[0], _NEVER, _NEVER)
    took = 0.0
    while True:
        await asyncio.sleep(min(max(took / SHARE_OF_TIME, SOONEST_SECONDS), LATEST_SECONDS))
        start = time.perf_counter()
        gc.collect()
        took = time.perf_counter() - start
