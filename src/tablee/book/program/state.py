"""What a book can know about its reader: scores, which are bounded whole numbers, and flags, which are held or not."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from tablee.games.df28.hero import MAX_DOSES, MAX_MEALS, MAX_TOTAL, TOTALS

MAXIMA: dict[str, int] = {
    **{name: MAX_TOTAL for total in TOTALS for name in (total, f"start_{total}")},
    "meals": MAX_MEALS,
    "doses": MAX_DOSES,
}
"""The scores that are fields of `Hero`, and the most each can be. Any other score is a `Counter` of the book."""


@dataclass(frozen=True, slots=True)
class Counter:
    """A score of the book's own, from 0 to `maximum`. `gold` is one, in every book that mentions it."""

    key: str
    name: str
    maximum: int
    start: int = 0
    hidden: bool = False
    line: int = 0
    owner: "Character | None" = None
    """The character of whom it is a total."""

    @property
    def total(self) -> str:
        """Which of its owner's totals it is."""
        return self.key.rpartition(":")[2]


STAKE = "wager:stake"
"""The counter that holds the last stake that the reader picked."""


@dataclass(frozen=True, slots=True)
class Character:
    """Someone whose totals last from fight to fight. Each is a hidden counter, which starts at its maximum."""

    key: str
    name: str
    skill: int
    stamina: int
    luck: int = 0

    def score(self, total: str) -> str:
        """The key of that total's counter."""
        return f"{self.key}:{total}"


@dataclass(frozen=True, slots=True)
class Flag:
    """Something held or not; only `Rules.gear` is held at the start. Only an `item` is shown to the reader.

    A `word` is a code word. The compiler makes the others: `once` is held when a line marked {once} is spent, and
    `visit` when the paragraph `name` has been read before. Keys stay the same when the book is edited elsewhere.
    """

    key: str
    name: str
    kind: Literal["item", "word", "once", "visit"]
    line: int = 0


@dataclass(frozen=True, slots=True)
class Has:
    flag: str


Relation = Literal["<", "<=", "=", "!=", ">=", ">"]
OPPOSITES: dict[Relation, Relation] = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}
RELATIONS: dict[Relation, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


@dataclass(frozen=True, slots=True)
class Compare:
    """A score against a number, or against another score."""

    score: str
    relation: Relation
    other: int | str


@dataclass(frozen=True, slots=True)
class Not:
    part: "Condition"


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: "tuple[Condition, ...]"


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: "tuple[Condition, ...]"


Condition = Has | Compare | Not | AllOf | AnyOf
ALWAYS: Condition = AllOf(())
NEVER: Condition = AnyOf(())


def all_of(*conditions: Condition) -> Condition:
    parts = tuple(part for each in conditions for part in (each.parts if isinstance(each, AllOf) else (each,)))
    return parts[0] if len(parts) == 1 else AllOf(parts)


def holds(condition: Condition, has: Callable[[str], bool], score: Callable[[str], int]) -> bool:
    match condition:
        case Has(flag):
            return has(flag)
        case Compare(name, relation, other):
            return RELATIONS[relation](score(name), score(other) if isinstance(other, str) else other)
        case Not(part):
            return not holds(part, has, score)
        case AllOf(parts):
            return all(holds(part, has, score) for part in parts)
        case AnyOf(parts):
            return any(holds(part, has, score) for part in parts)


def atoms(condition: Condition) -> Iterator[Has | Compare]:
    """Every flag and comparison that a condition reads."""
    match condition:
        case Has() | Compare():
            yield condition
        case Not(part):
            yield from atoms(part)
        case AllOf(parts) | AnyOf(parts):
            for part in parts:
                yield from atoms(part)


@dataclass(frozen=True, slots=True)
class Amount:
    """`count` dice of `sides` sides, `plus` a number. A total below 0 counts as 0."""

    plus: int = 0
    count: int = 0
    sides: int = 6

    @property
    def dice(self) -> tuple[int, ...]:
        return (self.sides,) * self.count

    @property
    def lowest(self) -> int:
        return max(0, self.count + self.plus)

    @property
    def highest(self) -> int:
        return max(0, self.count * self.sides + self.plus)

    def ways(self) -> dict[int, int]:
        """For each total, how many of the `sides ** count` throws give it."""
        from_lowest = [1]
        for _die in range(self.count):
            # One more die: each total gathers the ways of the `sides` totals that can lead to it.
            running = [0] * self.sides + list(accumulate(from_lowest + [0] * (self.sides - 1)))
            from_lowest = [high - low for low, high in zip(running, running[self.sides :], strict=False)]
        floored: dict[int, int] = {}
        for total, ways in enumerate(from_lowest, self.count + self.plus):
            floored[max(0, total)] = floored.get(max(0, total), 0) + ways
        return floored

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")
