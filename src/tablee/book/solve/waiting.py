"""Meals and potions that need not be offered, since the best play loses nothing without them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from tablee.book.program import atoms
from tablee.book.solve.columns import names
from tablee.book.solve.model import ATE, Edge, Node
from tablee.games.df28.hero import RESTORES


def drop_early_drinks(nodes: Sequence[Node], drinking: Collection[int], stops: Collection[int]) -> None:
    """A potion can wait: if nothing before the next stop touches what it restores, drinking there is as good as here.

    `drinking` are the nodes that offer the potion, and `stops` those by which play comes to one of them.
    """
    for number in drinking:
        onward, *drinks = nodes[number].edges
        touched = {name.removeprefix("start_") for name in _touched(nodes, onward.target, stops)}
        needed = [edge for edge in drinks if edge.potion and touched & {RESTORES[edge.potion], "doses"}]
        nodes[number].edges = [onward, *needed]


def drop_useless_meals(nodes: Sequence[Node]) -> None:
    """Those after which nothing can cost Stamina, or ask about it or about meals."""
    origins: defaultdict[int, list[int]] = defaultdict(list)
    for number, node in enumerate(nodes):
        for edge in node.edges:
            origins[edge.target].append(number)
    unread = [number for number, node in enumerate(nodes) if not _offers_meal(node) and _minds_meals(node)]
    mattering = set(unread)
    while unread:
        fresh = set(origins[unread.pop()]) - mattering
        mattering |= fresh
        unread += fresh
    for number, node in enumerate(nodes):
        if number not in mattering and _offers_meal(node):
            node.edges = node.edges[:1]


def _offers_meal(node: Node) -> bool:
    return node.kind == "best" and any(effect.name == ATE and effect.amount for effect in node.edges[-1].effects)


def _minds_meals(node: Node) -> bool:
    for edge in node.edges:
        read = {name for atom in atoms(edge.guard) for name in names(atom)} | {edge.chance and edge.chance.score}
        costs = (each.name in ("stamina", "start_stamina") and each.how in ("subtract", "set") for each in edge.effects)
        if not read.isdisjoint(("stamina", "meals", ATE)) or any(costs):
            return True
    return node.battle is not None


def _touched(nodes: Sequence[Node], start: int, stops: Collection[int]) -> Iterator[str]:
    """The scores that may be read or changed from a node until the next stop."""
    seen, unread = {start}, [start]
    while unread:
        node = nodes[unread.pop()]
        if node.battle:
            yield from RESTORES.values()
            return
        for edge in node.edges:
            yield from _scores(edge)
            if edge.target not in seen and edge.target not in stops:
                seen.add(edge.target)
                unread.append(edge.target)


def _scores(edge: Edge) -> Iterator[str]:
    yield from (effect.name for effect in edge.effects)
    yield from (name for atom in atoms(edge.guard) for name in names(atom))
    if edge.chance:
        yield edge.chance.score
