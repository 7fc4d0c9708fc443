"""Questions about a part of a paragraph's tree."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablee.book.importers.prose.meanings import (
    Change,
    Clause,
    Compare,
    Condition,
    Eat,
    Effect,
    End,
    Event,
    Foe,
    Holds,
    Keep,
    Passed,
    Provided,
    Throw,
    Vital,
    Way,
    are_opposite,
    leaves,
)
from tablee.book.importers.prose.scopes import OTHERWISE, Case, Node, clauses_of, is_exit, is_wish


@dataclass(frozen=True)
class Simple:
    """What fits in a choice or in a row of a table: some changes, then perhaps one way."""

    effects: tuple[Effect, ...] = ()
    way: Clause | None = None

    @property
    def target(self) -> str:
        return self.way.meaning.target if self.way and isinstance(self.way.meaning, Way) else ""


def as_simple(nodes: Sequence[Node]) -> Simple | None:
    effects: list[Effect] = []
    ways: list[Clause] = []
    for node in unwrapped(nodes):
        meaning = node.meaning
        if isinstance(meaning, Keep) or (isinstance(meaning, Change) and not (meaning.beyond or meaning.only_lowers)):
            effects.append(meaning)
            if ways and isinstance(node, Clause) and node.sentence is not ways[0].sentence:
                return None
        elif isinstance(meaning, Way) and isinstance(node, Clause) and meaning.kind == "numbered":
            ways.append(node)
        elif meaning != Way(kind="read on"):
            return None
    return Simple(tuple(effects), next(iter(ways), None)) if len(ways) < 2 and len(effects) < 20 else None


def unwrapped(nodes: Sequence[Node]) -> list[Node]:
    """A last wish that asks nothing and leaves is no choice at all."""
    last = nodes[-1] if nodes else None
    is_only_way = sum(is_exit(each.meaning) for each in clauses_of(nodes)) == 1
    if isinstance(last, Case) and last.meaning == Provided(is_wish=True) and is_only_way and always_leaves(last.body):
        return [*nodes[:-1], *unwrapped(last.body)]
    return list(nodes)


def may_leave(nodes: Sequence[Node]) -> bool:
    return any(is_exit(each.meaning) for each in clauses_of(nodes))


def always_leaves(nodes: Sequence[Node]) -> bool:
    """Whether nobody comes out at the other end. A wish that leaves counts, since staying would need a choice too."""
    earlier: list[Case] = []
    for node in nodes:
        if isinstance(node, Clause):
            if is_exit(node.meaning):
                return True
            earlier = []
        elif always_leaves(node.body):
            meaning = node.meaning
            is_free = isinstance(meaning, Provided) and meaning.is_wish and not (meaning.condition or meaning.price)
            if (
                is_free
                or meaning in (Event("won"), Vital(alive=True))
                or any(_complete(each, node) for each in earlier)
            ):
                return True
            earlier.append(node)
        else:
            earlier = []
    return False


def answers(node: Node, case: Case | None) -> bool:
    """Whether it is for all those whom a condition on the hero leaves out."""
    return isinstance(node, Case) and case is not None and not is_wish(case.meaning) and _complete(case, node)


def _complete(one: Case, other: Case) -> bool:
    """Whether the two cover every case."""
    first, second = one.meaning, other.meaning
    if isinstance(first, Provided) and isinstance(second, Provided) and first.condition:
        return second.condition is not None and are_opposite(first.condition, second.condition)
    return second == OTHERWISE or (
        isinstance(first, Passed) and isinstance(second, Passed) and first.passed != second.passed
    )


def is_menu(nodes: Sequence[Node]) -> bool:
    """Whether they can all be choices, with nothing to run first."""
    for node in nodes:
        meaning = node.meaning
        if isinstance(node, Clause):
            if isinstance(meaning, Effect | Eat | Throw | Foe | End) or meaning == Way(kind="noted"):
                return False
        elif not (isinstance(meaning, Provided) and meaning.is_wish) and meaning not in (
            Event("defeat"),
            Vital(alive=False),
        ):
            simple = as_simple(node.body)
            if node.body and not ((simple and (simple.way or not simple.effects)) or is_menu(node.body)):
                return False
    return True


def disturbs(nodes: Sequence[Node], condition: Condition) -> bool:
    """Whether running them may change what the condition reads."""
    read = leaves(condition)
    scores = {name for leaf in read if isinstance(leaf, Compare) for name in (leaf.score, leaf.other)}
    heads = {leaf.name.head for leaf in read if isinstance(leaf, Holds)}
    for clause in clauses_of(nodes):
        meaning = clause.meaning
        if (isinstance(meaning, Change) and meaning.score in scores) or (
            isinstance(meaning, Keep) and meaning.name.head in heads
        ):
            return True
        if isinstance(meaning, Foe | Throw | Eat) and scores - {"gold"}:
            return True
    return False
