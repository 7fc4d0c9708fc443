"""DF28 fights, beside the Storm model checker."""

import storm_models
from harness import Race, Side

from tablee.games.df28.fight import HANDICAP_SPELL, Encounter, Foe, Wound
from tablee.games.df28.hero import Hero
from tablee.games.df28.odds.chances import best_luck_table, luck_chances
from tablee.games.df28.rules.fighting import opening

HERO = Hero.fresh(9, 20, 10, 12)


def advice(encounter):
    return lambda: luck_chances(HERO, opening(HERO, encounter), Wound(on_hero=True, foe=0, damage=2))


def cases():
    yield Race(
        "Best-Luck table: Skill gap −6 to 6, both Staminas to 24, Luck to 12",
        ours=Side(lambda: best_luck_table(range(-6, 7), 24, 12), lambda table: table[:, 1:, 1:].ravel().tolist()),
        peers={"Storm": Side(lambda: storm_models.luck_table(6, 24, 12), storm_models.luck_table_rows)},
        times=100,
    )
    yield Race("Luck advice against one foe", ours=advice(Encounter((Foe("", 10, 12),))), seconds=0.02)
    pair = Encounter((Foe("", 7, 8),) * 2, order="together", spells=(HANDICAP_SPELL,))
    yield Race("Luck advice against two foes at once, with a spell", ours=advice(pair), seconds=0.2)
