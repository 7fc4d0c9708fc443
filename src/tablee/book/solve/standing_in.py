"""Short cuts through a stand-in's fight, whose rounds would otherwise multiply the solver's rows.

One who is at full strength and fights on to the end does so in one throw. With no Luck, flight or choice of target,
that is the only way to fight. Otherwise it is one good way, which gives a lower bound.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np

from tablee.book.program import Character
from tablee.book.solve.columns import Layout
from tablee.book.solve.model import Model
from tablee.games.df28.hero import chance_at_most
from tablee.games.df28.odds.graph import Edge, Exit, FightGraph, Floats

_LIKELY_LUCK = 7
"""With this much, Luck is tested on each wound dealt."""
_MOST_STATES = 40_000


class Ending(NamedTuple):
    way: Exit
    stamina: int
    luck: int


class _State(NamedTuple):
    node: int
    stamina: int
    luck: int


def ending_anyhow(model: Model) -> tuple[Model, Layout]:
    """The characters are forgotten, and a stand-in's fight ends in the best way or the worst: both are bounds."""
    nodes = list(model.nodes)
    for number, ways in model.stand_ins.items():
        nodes[number] = replace(nodes[number], edges=list(ways))
    totals = [key for key, counter in model.book.counters.items() if counter.owner]
    return replace(model, nodes=nodes), Layout(model.book, totals)


def has_decisions(graph: FightGraph, who: Character) -> bool:
    return any((node.kind == "luck" and who.luck) or (node.kind == "best" and node.edges[1:]) for node in graph.nodes)


def endings(graph: FightGraph, who: Character, starts: Sequence[Edge]) -> dict[Ending, Floats]:
    """The chance of each, by start and by the graph's Skill. Nothing if the fight is too long to follow."""
    first = [_State(start.node, who.stamina, who.luck) for start in starts]
    onward: dict[_State, list[tuple[_State, Floats | float]]] = {}
    unread = list(first)
    while unread:
        if len(onward) > _MOST_STATES:
            return {}
        if (state := unread.pop()) not in onward:
            onward[state] = list(_after(graph, state))
            unread += [each for each, _chance in onward[state]]
    mass = defaultdict[_State, Floats](lambda: np.zeros((len(starts), len(graph.skills))))
    for place, state in enumerate(first):
        mass[state][place] = 1
    ways = {number: way for way, number in graph.exits.items()}
    found: dict[Ending, Floats] = {}
    order = TopologicalSorter({state: [each for each, _chance in after] for state, after in onward.items()})
    for state in reversed(list(order.static_order())):
        here = mass.pop(state)
        for each, chance in onward[state]:
            mass[each] += here * chance
        if not onward[state]:
            way = ways[state.node] if state.stamina else Exit("lost", lives=graph.nodes[state.node].lives)
            ending = Ending(way, state.stamina, state.luck)
            found[ending] = found.get(ending, 0) + here
    return found


def _after(graph: FightGraph, state: _State) -> Iterator[tuple[_State, Floats | float]]:
    node = graph.nodes[state.node]

    def along(edge: Edge, spent: int = 0) -> _State:
        return _State(edge.node, max(0, state.stamina - edge.hurt), state.luck - spent)

    if not state.stamina or node.kind == "exit":
        return
    if node.kind == "chance":
        yield from zip(map(along, node.edges), node.weights, strict=True)
    elif node.kind == "gate":
        yield (
            along(next(edge for edge, most in zip(node.edges, node.limits, strict=True) if state.stamina <= most)),
            1.0,
        )
    elif node.kind == "luck" and state.luck >= _LIKELY_LUCK and node.edges[1].hurt >= node.edges[2].hurt:
        lucky = chance_at_most(state.luck)
        yield from ((along(node.edges[1], 1), lucky), (along(node.edges[2], 1), 1 - lucky))
    else:
        yield along(node.edges[0]), 1.0
