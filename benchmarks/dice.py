"""Exact distributions against icepool and dyce, and rolling against d20.

Our side reads the notation each time. The peers of the distributions have none, and are given their own best form.
"""

import gc
import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from functools import partial

from harness import Figure, Race, Side, close

from tablee.dice.faces import random_draw
from tablee.dice.notation import parse
from tablee.dice.odds import odds
from tablee.dice.rolling import roll

ROLLS = 200
EXPLOSIONS = 14
"""For each die, in the peers: it leaves out a chance of 2e-12, where we leave out under 1e-15."""

warnings.filterwarnings("ignore", message=".*is experimental")


def added(number: int, die):
    """Doubling beats the peers' own `number @ die` on large pools, by up to seven times for icepool."""
    if number < 10:
        return number @ die
    half = added(number // 2, die)
    return half + half + die if number % 2 else half + half


def with_icepool(number: int, sides: int, kept: int = 0, explode: bool = False) -> Side:
    def run():
        import icepool

        die = icepool.d(sides).explode(depth=EXPLOSIONS) if explode else icepool.d(sides)
        return die.highest(number, kept) if kept else added(number, die)

    def reset():
        import icepool

        icepool.math.comb_row_cache.clear()
        for item in gc.get_objects():
            if issubclass(type(item), icepool.evaluator.multiset_evaluator_base.MultisetEvaluatorBase):
                vars(item).pop("_cache", None)

    return Side(run, lambda die: {result: ways / die.denominator() for result, ways in die.items()}, reset)


def with_dyce(number: int, sides: int, kept: int = 0, explode: bool = False) -> Side:
    def run():
        import dyce

        die = dyce.explode_n(dyce.H(sides), n=EXPLOSIONS) if explode else dyce.H(sides)
        return (number @ dyce.P(die)).at(slice(-kept, None)) if kept else added(number, die)

    return Side(run, lambda die: {result: ways / die.total for result, ways in die.items()})


def distribution(text: str, *dice: int, explode: bool = False, **target: float) -> Race:
    peers = {"icepool": with_icepool(*dice, explode=explode), "dyce": with_dyce(*dice, explode=explode)}
    return Race(
        f"Odds of `{text}`", Side(partial(odds, text), lambda found: found.floats()), peers, timeout=30, **target
    )


def our_rolls(cold: bool) -> float:
    draw, total = random_draw(), 0
    for _ in range(ROLLS):
        if cold:
            parse.cache_clear()
        total += roll(parse("4d6kh3"), draw).total
    return total / ROLLS


def d20_rolls(cold: bool) -> float:
    import d20

    roller, total = d20.Roller(), 0
    for _ in range(ROLLS):
        if cold:
            roller._parse_cache.clear()
        total += roller.roll("4d6kh3").total
    return total / ROLLS


def rolling(how: str, cold: bool) -> Race:
    """We draw from the operating system; d20 from the quicker Mersenne Twister."""
    work = f"Rolling `4d6kh3` {ROLLS:,} times, {how}"
    # Two means of 200 rolls differ with a standard deviation of 0.29; the tolerance is six times that.
    agree = partial(close, tolerance=0.14)
    return Race(work, partial(our_rolls, cold), {"d20": partial(d20_rolls, cold)}, times=5, agree=agree)


def start_up_ratio() -> float:
    """Both with compiled modules at hand, as after an installation."""
    commands = (["-m", "tablee", "roll", "4d6kh3", "--lang", "fr"], ["-c", "import typer"])
    best = [float("inf")] * 2
    with tempfile.TemporaryDirectory() as compiled:
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": compiled}
        for _ in range(15):
            for side, command in enumerate(commands):
                start = time.perf_counter()
                subprocess.run([sys.executable, *command], env=environment, capture_output=True, check=True)
                best[side] = min(best[side], time.perf_counter() - start)
    return best[0] / best[1]


def cases() -> Iterator[Race | Figure]:
    yield distribution("100d6", 100, 6, times=15)
    yield distribution("20d10kh10", 20, 10, 10, times=15)
    yield distribution("50d20kh25", 50, 20, 25, times=15)
    yield distribution("10d6!", 10, 6, explode=True, times=15)
    yield distribution("2d6", 2, 6, times=1)
    yield distribution("3d6", 3, 6, times=1)
    yield distribution("2d20kh1", 2, 20, 1, times=1)
    yield distribution("4d6kh3", 4, 6, 3, times=1)
    yield distribution("1000d6", 1000, 6, seconds=1)
    yield distribution("100d100", 100, 100, seconds=1)
    yield distribution("4d1000kh3", 4, 1000, 3, seconds=1)
    yield rolling("parsed each time", cold=True)
    yield rolling("parsed once", cold=False)
    yield Figure("Starting `tablee roll`, against `import typer`", start_up_ratio, "times as long", at_most=2)
