"""Cairn: a duel against icepool, and the encounter simulator against the same fights through the engine."""

import math
import sys
from pathlib import Path

from harness import Figure, Race, Side

from tablee.games.cairn.odds.estimate import fight_odds, from_monsters, read_side
from tablee.games.cairn.odds.simulation import simulate

HERO = "4 HP, 1 Armor, 12 STR, 10 DEX, 10 WIL, sword (d8)"
TROLL = "12 HP, 15 STR, 12 DEX, 7 WIL, claws (d8+d8)"
PARTY = [HERO, "6 HP, 2 Armor, 14 STR, 8 DEX, halberd (d10)", "3 HP, 9 STR, 15 DEX, bow (d6)", "5 HP, dagger (d6)"]
GOBLINS = ["6 x 4 HP, 8 STR, 14 DEX, 8 WIL, spear (d6)"]
FIGHTS = 2_000

OUT = (0, 0)


def our_duel():
    return fight_odds([HERO], [TROLL], first="pc", morale=False).win


def icepool_blows():
    """What one blow does to the hero and to the troll, each an (HP, STR) pair. The peer parses nothing."""
    from functools import cache

    from icepool import Die, d, highest

    def blow(damage):
        def wounded(hp, strength, lost):
            if lost <= hp:
                return hp - lost, strength
            left = strength + hp - lost
            passes = min(left, 19)
            return Die([(0, left), OUT], times=[passes, 20 - passes]) if left > 0 else OUT

        @cache
        def struck(hp, strength):
            return damage.map(lambda lost: wounded(hp, strength, lost)) if strength else OUT

        return struck

    return blow((highest(d(8), d(8)) - 1).clip(0)), blow(d(8))


def icepool_duel():
    """With our own shortcut, each fighter's chain apart: the chain of pairs is a thousand times slower in icepool."""
    from icepool import Die

    on_hero, on_troll = icepool_blows()
    hero, troll, win, beaten = Die([(4, 12)]), Die([(12, 15)]), 0, 0
    while beaten < 1:
        troll = troll.map(on_troll, star=True)
        win += (troll.probability(OUT) - beaten) * (1 - hero.probability(OUT))
        hero, beaten = hero.map(on_hero, star=True), troll.probability(OUT)
    return float(win)


def four_against_six():
    return from_monsters(read_side(PARTY)[0], read_side(GOBLINS)[0])


def engine_fights():
    sys.path.append(str(Path(__file__).parents[1]))
    from tests.games.cairn.odds.fighting import through_the_engine

    fight = four_against_six()
    return through_the_engine([each.creature for each in (*fight.party, *fight.foes)], FIGHTS)


def within_sampling_error(ours, theirs):
    return abs(ours - theirs) < 4 * math.sqrt(2 * ours * (1 - ours) / FIGHTS)


def peak_megabytes():
    import resource

    simulate(four_against_six(), 3_000_000, seed=1)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def cases():
    yield Race("A Cairn duel", our_duel, {"icepool": icepool_duel}, times=30)
    yield Race(
        f"Cairn, four against six, {FIGHTS:,} fights",
        lambda: simulate(four_against_six(), FIGHTS, seed=1).win,
        {"the engine": Side(engine_fights, lambda results: sum(won for won, *_rest in results) / FIGHTS)},
        times=100,
        agree=within_sampling_error,
        timeout=600,
    )
    yield Figure("Cairn, memory of 3 million fights", peak_megabytes, "MB", at_most=200)
