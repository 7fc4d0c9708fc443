"""A graph with fewer nodes and the same chances, for when nobody asks which way the hero went."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

from tablee.book.program import ALWAYS
from tablee.book.solve.columns import moves_cells
from tablee.book.solve.model import Edge, Model, Node
from tablee.book.solve.wandering import with_crossroads
from tablee.games.df28.odds.order import components

_MOST_EFFECTS = 16
"""On one edge. A longer run of steps keeps a node, so that no edge is slow to take."""


@lru_cache(maxsize=4)
def folded(model: Model) -> Model:
    """A node with one way on becomes part of the edges that lead to it. It has no halts, so it cannot give hints."""
    model = with_crossroads(model)
    order = components(lambda number: [edge.target for edge in model.nodes[number].edges], [model.start])
    edges = {number: list(model.nodes[number].edges) for component in order for number in component.nodes}
    ways_in: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for number, ways_out in edges.items():
        for place, edge in enumerate(ways_out):
            ways_in[edge.target].append((number, place))
    for component in order:
        for number in component.nodes:
            if number == model.start or number in component.heads or not _has_one_way_on(model.nodes[number]):
                continue
            (onward,), arrivals = edges[number], [each for each in ways_in[number] if each[0] in edges]
            in_loop = bool(component.heads)
            if all(_can_carry(model.nodes[at], edges[at][place], onward, in_loop) for at, place in arrivals):
                for at, place in arrivals:
                    edge = edges[at][place]
                    edges[at][place] = Edge(onward.target, edge.effects + onward.effects, *edge[2:])
                ways_in[onward.target] += arrivals
                del edges[number]
    places = {number: place for place, number in enumerate(sorted(edges))}
    nodes = [
        Node(node.kind, node.paragraph, [Edge(places[edge.target], *edge[1:]) for edge in edges[number]], node.battle)
        for number, node in zip(places, map(model.nodes.__getitem__, places), strict=True)
    ]
    return replace(model, nodes=nodes, start=places[model.start], halts={}, battles={}, handicap_halts={}, stand_ins={})


def _has_one_way_on(node: Node) -> bool:
    if node.kind not in ("branch", "best", "choice") or len(node.edges) != 1:
        return False
    return node.edges[0].guard == ALWAYS and not node.edges[0].secret


def _can_carry(source: Node, edge: Edge, onward: Edge, in_loop: bool) -> bool:
    """The edges of a fight leave sheets alone, and a potion's say which starting total it needs. In a loop, `climbing`
    must tell a loss of Stamina from a gain."""
    if len(edge.effects) + len(onward.effects) > _MOST_EFFECTS:
        return False
    return not moves_cells(onward) or not (source.battle or edge.potion or (in_loop and moves_cells(edge)))
