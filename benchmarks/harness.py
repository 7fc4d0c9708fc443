"""What a benchmark is, and how it is measured.

A benchmark is a module of this folder with a `cases()` that yields `Race`s and `Figure`s:

    def cases():
        yield Race("100d6", ours=lambda: odds("100d6"), peers={"icepool": with_icepool}, times=15)
        yield Race("1000d6", ours=lambda: odds("1000d6"), seconds=1)
        yield Figure("Memory of a simulation", measure=peak_megabytes, unit="MB", at_most=200)

Every side runs in a process of its own, which calls `cases()` again, so `cases()` itself must be quick.
"""

import functools
import gc
import math
import multiprocessing
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from numbers import Real
from typing import Any

ENOUGH_SECONDS = 1.0
SHORT_RUN_SECONDS = 0.001
LONG_RUN_SECONDS = 5.0
"""A first run as long as this is not repeated: imports are a small part of it."""

_CACHE = type(functools.cache(print))


def close(ours: Any, theirs: Any, tolerance: float = 1e-9) -> bool:
    """Whether two numbers, or nested lists or dicts of them, agree. A missing key stands for 0."""
    if isinstance(ours, Mapping):
        return all(close(ours.get(key, 0), theirs.get(key, 0), tolerance) for key in {*ours, *theirs})
    if isinstance(ours, Real):
        return math.isclose(ours, theirs, rel_tol=tolerance, abs_tol=tolerance)
    if isinstance(ours, str) or not hasattr(ours, "__len__"):
        return ours == theirs
    return len(ours) == len(theirs) and all(close(a, b, tolerance) for a, b in zip(ours, theirs, strict=True))


@dataclass(frozen=True)
class Side:
    """One way to do the work. A bare function stands for `Side(function)`."""

    run: Callable[[], Any]
    answer: Callable[[Any], Any] = lambda result: result
    """Turns the result into plain data to compare. It is not timed."""
    reset: Callable[[], None] = lambda: None
    """Empties caches before each run. Those of `functools` are emptied anyway."""


@dataclass(frozen=True)
class Race:
    """Work that is timed, against the fastest of the peers if there are any."""

    work: str
    ours: Side | Callable[[], Any]
    peers: Mapping[str, Side | Callable[[], Any]] = field(default_factory=dict)
    times: float | None = None
    """The target: this many times faster than the fastest peer."""
    seconds: float | None = None
    """The target: at most this long."""
    agree: Callable[[Any, Any], bool] = close
    clock: Callable[[], float] = time.process_time
    """CPU time. Work that waits, or that starts processes, needs `time.perf_counter`."""
    timeout: float = 120


@dataclass(frozen=True)
class Figure:
    """A number that the benchmark measures by itself, such as memory or latency."""

    work: str
    measure: Callable[[], float]
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    timeout: float = 600


@dataclass(frozen=True)
class Measured:
    value: float | None = None
    answer: Any = None
    failure: str = ""


def measure(module: str, position: int, peer: str | None, timeout: float) -> Measured:
    """Run one side of one case in a fresh process, which is ended if it outlasts `timeout`."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(module, position, peer, sender))
    process.start()
    sender.close()
    try:
        return receiver.recv() if receiver.poll(timeout) else Measured(failure=f"no answer in {timeout:g} s")
    except EOFError:
        return Measured(failure="crashed")
    finally:
        process.kill()
        process.join()


def _work(module: str, position: int, peer: str | None, sender: Any) -> None:
    try:
        case = list(import_module(module).cases())[position]
        if isinstance(case, Figure):
            sender.send(Measured(case.measure()))
        else:
            side = case.ours if peer is None else case.peers[peer]
            sender.send(_timed(side if isinstance(side, Side) else Side(side), case.clock))
    except Exception as error:
        sender.send(Measured(failure=f"{type(error).__name__}: {error}".splitlines()[0][:80]))


def _timed(side: Side, clock: Callable[[], float]) -> Measured:
    """The best of several runs, each with empty caches. The first one also pays for imports."""
    best, result = _once(side, clock)
    answer = side.answer(result)
    if best >= LONG_RUN_SECONDS:
        return Measured(best, answer)
    caches = [item for item in gc.get_objects() if type(item) is _CACHE]
    runs, deadline = 0, time.perf_counter() + ENOUGH_SECONDS
    while runs < 3 or time.perf_counter() < deadline:
        for cache in caches:
            cache.cache_clear()
        side.reset()
        # CPU clocks are too coarse for short work, whose best run was not interrupted anyway.
        best = min(best, _once(side, time.perf_counter if best < SHORT_RUN_SECONDS else clock)[0])
        runs += 1
    return Measured(best, answer)


def _once(side: Side, clock: Callable[[], float]) -> tuple[float, Any]:
    start, wall_start = clock(), time.perf_counter()
    result = side.run()
    return clock() - start or time.perf_counter() - wall_start, result
