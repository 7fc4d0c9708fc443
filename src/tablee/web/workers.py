"""Heavy work in a process of its own, within a time limit, so that no table waits for it."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from tablee.i18n import InputError, current_language, language
from tablee.web.errors import Denied, HttpRefusal

T = TypeVar("T")

MAX_SECONDS = 120
WORKERS = 2


class Workers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._free = asyncio.Semaphore(WORKERS)

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        async with self._free:
            if self._pool is None:
                self._pool = ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _start_worker)
            pool = self._pool
            running = asyncio.wrap_future(pool.submit(_in_language, current_language(), work, arguments))
            try:
                return await asyncio.wait_for(running, MAX_SECONDS)
            except (TimeoutError, BrokenProcessPool):
                if pool is self._pool:
                    self.close()
                raise HttpRefusal(503, Denied.TOO_LONG(limit=MAX_SECONDS)) from None

    def close(self) -> None:
        if self._pool is not None:
            # The executor has no public way to stop a busy worker before Python 3.14.
            for process in list(self._pool._processes.values()):
                process.terminate()
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _in_language(code: str, work: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    with language(code):
        try:
            return work(*arguments)
        except InputError as error:
            # Subclasses with their own arguments do not survive pickling.
            raise InputError(str(error)) from None


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
