"""Places between which a reader can wander for nothing, as in most mazes, have one chance. They become one node."""

from dataclasses import replace

from tablee.book.program import ALWAYS
from tablee.book.solve.model import TURNING_THE_PAGE, Edge, Model, Node
from tablee.games.df28.odds.order import components


def with_crossroads(model: Model) -> Model:
    """For the best play only. Each set of such nodes keeps one, which offers all that any of them does."""
    nodes = model.nodes
    free = [[edge for edge in node.edges if _is_free(node, edge)] for node in nodes]
    groups = components(lambda number: [edge.target for edge in free[number]], range(len(nodes)))
    crossroads = {group.nodes[0]: group.nodes for group in groups if _turns_a_page(group.nodes, free)}
    if not crossroads:
        return model
    kept_for = {member: kept for kept, members in crossroads.items() for member in members}

    def redirected(edge: Edge) -> Edge:
        if edge.target not in kept_for:
            return edge
        # Wandering gives as many paragraphs to eat in as one likes.
        effects = (*(each for each in edge.effects if each != TURNING_THE_PAGE), TURNING_THE_PAGE)
        return edge._replace(target=kept_for[edge.target], effects=effects)

    merged = [replace(node, edges=list(map(redirected, node.edges))) for node in nodes]
    for kept, members in crossroads.items():
        ways = (
            redirected(edge)
            for member in members
            for edge in nodes[member].edges
            if kept_for.get(edge.target) != kept or not _is_free(nodes[member], edge)
        )
        merged[kept] = Node("choice", nodes[kept].paragraph, list(dict.fromkeys(ways)))
    return replace(model, nodes=merged, start=kept_for.get(model.start, model.start))


def _is_free(node: Node, edge: Edge) -> bool:
    is_plain = edge.guard == ALWAYS and all(each == TURNING_THE_PAGE for each in edge.effects)
    return is_plain and (node.kind in ("choice", "best") or (node.kind == "branch" and len(node.edges) == 1))


def _turns_a_page(members: list[int], free: list[list[Edge]]) -> bool:
    inside = set(members)
    return any(edge.effects and edge.target in inside for member in members for edge in free[member])
