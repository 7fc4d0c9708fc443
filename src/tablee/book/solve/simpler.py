"""Simpler books, for one that is too large. Their chances bound its own."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from tablee.book.program import Has, atoms
from tablee.book.solve.columns import Layout, names
from tablee.book.solve.model import Model, Node
from tablee.book.solve.standing_in import ending_anyhow
from tablee.book.solve.values import Play

RESTRICTED = Play(restricted=True, roughly=1e-3)
_FIRST_TURNS = 32
_MOST_STEPS = 24


def simplifications(model: Model, narrowed: Model | None = None) -> Iterator[tuple[Model, Layout, Play]]:
    """From the quickest to the closest. `narrowed` is the book with only its good choices, if they are known."""
    frugal = without_provisions(model)
    whole, steps = Layout(model.book), islice(less_and_less(model), _MOST_STEPS)
    forgetful = Layout(model.book, next(steps))
    yield (narrowed, whole, RESTRICTED) if narrowed else (frugal, forgetful, RESTRICTED)
    if model.stand_ins:
        yield *ending_anyhow(model), Play(turns=_FIRST_TURNS)
        yield frugal, whole, RESTRICTED
        yield model, forgetful, Play(turns=_FIRST_TURNS)
    else:
        yield model, forgetful, Play(turns=_FIRST_TURNS)
        yield frugal, whole, RESTRICTED
    for step, forgotten in enumerate(steps, 1):
        yield model, Layout(model.book, forgotten), Play(turns=_FIRST_TURNS << step)


def without_provisions(model: Model) -> Model:
    """A reader who never eats or drinks by choice has far fewer states, and does no better than the best."""
    return _first_ways(model, lambda node: node.kind == "best")


def without_tactics(model: Model) -> Model:
    """With characters, a reader who fights on in one set way. Meals and potions, which have effects, stay."""
    return _first_ways(model, lambda node: node.kind == "best" and not any(edge.effects for edge in node.edges[1:]))


def _first_ways(model: Model, is_cut: Callable[[Node], bool]) -> Model:
    """Some nodes keep only their first edge. Those that can then no longer be reached are emptied, to cost nothing."""
    nodes, unread, seen = [Node("branch", "")] * len(model.nodes), [model.start], {model.start}
    while unread:
        node = model.nodes[number := unread.pop()]
        nodes[number] = replace(node, edges=node.edges[:1]) if is_cut(node) else node
        fresh = {edge.target for edge in nodes[number].edges} - seen
        seen |= fresh
        unread += fresh
    return replace(model, nodes=nodes)


def less_and_less(model: Model) -> Iterator[list[Has | str]]:
    """What to forget at each try: at first all that can be, then all but the most often read, and at last nothing."""
    reads: Counter[Has | str] = Counter()
    needed: set[Has | str] = set()
    for node in model.nodes:
        for condition in node.battle.unsettled if node.battle else ():
            for atom in atoms(condition):
                needed.update([atom] if isinstance(atom, Has) else names(atom))
        for edge in node.edges:
            needed.add(edge.chance.score if edge.chance else "")
            for atom in atoms(edge.guard):
                reads.update([atom] if isinstance(atom, Has) else model.book.counters.keys() & names(atom))
    forgettable = [each for each, _count in reads.most_common() if each not in needed]
    kept = 0
    while True:
        yield forgettable[kept:]
        kept += max(2, kept // 3)
