"""Troy: the table of pools against dyce and icepool, and the encounter simulator against the engine."""

import math
import sys
import time
import tracemalloc
from pathlib import Path

from harness import Figure, Race

from tablee.games.troy.odds.pools import QUALITIES, pool_table

POOLS = range(1, 21)
DIFFICULTIES = range(2, 11)
ENGINE_FIGHTS = 200


def our_table():
    return [row for difficulty in DIFFICULTIES for row in pool_table(len(POOLS), difficulty)]


def peer_table(make_die):
    """Each pool is the one before it plus a die, which is quicker in both peers than `n @ die`."""
    table = []
    for difficulty in DIFFICULTIES:
        die = pool = make_die({-1: 1, 0: difficulty - 2, 1: 11 - difficulty})
        for dice in POOLS:
            if dice > 1:
                pool += die
            total, ways = 10**dice, dict(pool.items())
            botches = sum(count for net, count in ways.items() if net < 0)
            row, remaining = [botches / total], total - botches
            for successes in QUALITIES:
                remaining -= ways.get(successes - 1, 0)
                row.append(remaining / total)
            table.append(row)
    return table


def dyce_table():
    from dyce import H

    return peer_table(H)


def icepool_table():
    from icepool import Die

    return peer_table(Die)


def four_against_six():
    from tablee.engine import play
    from tablee.games.troy.game import GAME
    from tablee.games.troy.pages.demonstration import gather
    from tablee.games.troy.state import Character

    world = play(GAME.start, gather).world
    return world, world.all(Character)


def times_the_engine():
    """CPU time for one fight, the simulator's preparation included. The two must agree on the fight's length."""
    sys.path.append(str(Path(__file__).parents[1]))
    from tablee.games.troy.odds.encounter import estimate
    from tests.games.troy.odds.played import play_out

    world, fighters = four_against_six()
    start = time.process_time()
    simulated = estimate(world, fighters)
    middle = time.process_time()
    rounds = [play_out(world, fighters, "spread", seed)[1] for seed in range(ENGINE_FIGHTS)]
    end = time.process_time()
    if not math.isclose(sum(rounds) / ENGINE_FIGHTS, simulated.mean_rounds, rel_tol=0.1):
        raise AssertionError("the simulator and the engine disagree")
    return (end - middle) / ENGINE_FIGHTS / ((middle - start) / simulated.fights)


def peak_megabytes():
    from tablee.games.troy.odds.encounter import estimate

    tracemalloc.start()
    estimate(*four_against_six(), fights=500_000, budget=10**9)
    return tracemalloc.get_traced_memory()[1] / 1e6


def cases():
    yield Race(
        "Troy's table, 1–20 dice × difficulty 2–10", our_table, {"dyce": dyce_table, "icepool": icepool_table}, times=10
    )
    yield Figure("Troy, four against six: the simulator against the engine", times_the_engine, "×", at_least=100)
    yield Figure("Troy, memory allocated for 500,000 such fights", peak_megabytes, "MB", at_most=200)
