"""What dice notation means, as a tree. Chains are flat, so that its depth is only that of the brackets."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}

NO_FACES = range(0)


class Selection(NamedTuple):
    """Keep, or drop, the highest or the lowest few."""

    keep: bool
    highest: bool
    amount: int


class Dice(NamedTuple):
    """Like dice. In this order, they are rerolled, explode, are kept or dropped, and are added or counted."""

    number: int
    sides: int
    place: int
    rerolled: range = NO_FACES
    reroll_once: bool = False
    exploding: range = NO_FACES
    selections: tuple[Selection, ...] = ()
    successes: range | None = None
    failures: range = NO_FACES

    @property
    def is_fair(self) -> bool:
        """Whether each die is thrown once and gives its face."""
        return not (self.rerolled or self.exploding) and self.successes is None

    def worth(self, face: int) -> int:
        """What a kept die adds to the result."""
        return face if self.successes is None else (face in self.successes) - (face in self.failures)


class Group(NamedTuple):
    """Several results, of which the kept ones are added."""

    members: "tuple[Node, ...]"
    selections: tuple[Selection, ...]


class Sum(NamedTuple):
    """Terms, each with its sign: 1 or -1."""

    terms: "tuple[tuple[int, Node], ...]"


class Factor(NamedTuple):
    divides: bool
    node: "Node"
    place: int


class Product(NamedTuple):
    first: "Node"
    factors: tuple[Factor, ...]


class Comparison(NamedTuple):
    left: "Node"
    sign: str
    right: "Node"


Node = int | Dice | Group | Sum | Product | Comparison


@dataclass(frozen=True, slots=True)
class Expression:
    """Dice notation that has been read. It prints as it was typed, with plain spaces."""

    text: str
    root: Node

    def __str__(self) -> str:
        return self.text

    @property
    def is_test(self) -> bool:
        """Whether the result is a success (1) or a failure (0)."""
        return isinstance(self.root, Comparison)

    @property
    def can_botch(self) -> bool:
        """Whether the result is a count of successes, in which a number below zero is a botch."""
        return isinstance(self.root, Dice) and bool(self.root.failures)


def kept_ranks(selections: Sequence[Selection], size: int) -> range:
    """Which of `size` results are kept, the lowest being 0. Any chain of selections leaves one unbroken run."""
    start, stop = 0, size
    for keep, highest, amount in selections:
        dropped = max(stop - start - amount, 0) if keep else min(amount, stop - start)
        if keep == highest:
            start += dropped
        else:
            stop -= dropped
    return range(start, stop)
