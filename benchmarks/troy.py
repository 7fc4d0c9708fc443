"""Troy: the table of pools against dyce and icepool, and the encounter simulator against the engine."""

from harness import Race

from tablee.games.troy.odds.pools import QUALITIES, pool_table

POOLS = range(1, 21)
DIFFICULTIES = range(2, 11)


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


def cases():
    yield Race(
        "Troy's table, 1–20 dice × difficulty 2–10", our_table, {"dyce": dyce_table, "icepool": icepool_table}, times=10
    )
