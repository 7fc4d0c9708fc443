"""Planes against the sweep, which `test_chances` holds to a search of the real rules."""

import numpy as np
import pytest

from tablee.games.df28.fight import HANDICAP_SPELL, Encounter, Escape, Foe, Modifier, Stop
from tablee.games.df28.odds.graph import LOST, FightGraph
from tablee.games.df28.odds.planes import Bench, Planes
from tablee.games.df28.odds.sweep import Sweep

PAIR = (Foe("", 8, 3), Foe("", 7, 4, damage=3))
ENCOUNTERS = [
    Encounter(PAIR),
    Encounter(PAIR, order="together", spells=(HANDICAP_SPELL,)),
    Encounter(PAIR, luck=False, escape=Escape(after=1, price=30), modifiers=(Modifier("loss", 1, first=2),)),
    Encounter(PAIR, stops=(Stop("hero_down_to", 2), Stop("double"), Stop("round", 3))),
    Encounter(PAIR, kind="duel", stops=(Stop("hero_down_to", 1),)),
    Encounter((Foe("", 30, 2),)),
    Encounter((Foe("", copies_hero=True),)),
]


@pytest.mark.parametrize("encounter", ENCOUNTERS)
@pytest.mark.parametrize(("top_life", "top_luck", "columns"), [(7, 4, 3), (1, 0, 1), (2, 13, 2)])
def test_planes_equal_the_sweep_for_any_stakes(encounter, top_life, top_luck, columns):
    graph = FightGraph(encounter, [6, 9], power=1, counted_rounds=3)
    openings = [graph.opening(life) for life in range(top_life + 1)]
    planes, sweep, shape = Planes(graph, openings), Sweep(graph, top_life, top_luck), (top_life + 1, top_luck + 1)
    rng = np.random.default_rng(28)
    worth = {way: rng.random((*shape, columns)) for way in graph.exits if way != LOST or encounter.kind != "waking"}
    swept = sweep.solve(np.ones(columns, int), {way: each.swapaxes(0, 1) for way, each in worth.items()}, top_luck)
    expected = [swept[:, sweep.slots(edge)[life]] for life, edge in enumerate(openings)]
    bench = Bench(planes, 1, (*shape, 3))
    for _again in range(2):
        bench.solve(worth, found := np.empty((*shape, columns)))
        assert found == pytest.approx(np.array(expected), abs=1e-13)
