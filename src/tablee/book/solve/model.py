"""A book as the solver sees it: a graph of decisions, throws and fights, with guards and effects on its edges."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tablee.book.program import ALWAYS, Book, Combat, Condition, Target
from tablee.games.df28.hero import Potion

POTION = "@potion"
"""A score of the solver's own: 0 for none, then the place in `POTIONS` from 1."""
ATE = "@ate"
LEAD = "@lead"
"""In a fight with characters, the fighter's Skill plus the Skill that the foe has lost."""
EXTRA = {"stamina": "@extra_stamina", "luck": "@extra_luck"}
"""The most by which these totals may have passed their starting totals, which says how large a sheet must be."""


class Effect(NamedTuple):
    """A `Change` whose amount is rolled, or a `Mark`."""

    name: str
    how: Literal["add", "subtract", "set", "restore", "take", "drop"]
    amount: int = 0
    beyond: bool = False


TURNING_THE_PAGE = Effect(ATE, "set", 0)
"""In a new paragraph, the hero may eat again."""


class Chance(NamedTuple):
    """The chance of an edge for each value of a score. The last one holds for all higher values."""

    by_value: tuple[float, ...]
    score: str = ""


class Edge(NamedTuple):
    target: int
    effects: tuple[Effect, ...] = ()
    guard: Condition = ALWAYS
    chance: Chance | None = None
    secret: bool = False
    potion: Potion | None = None
    """The potion that is drunk on it."""

    def after(self, *effects: Effect) -> "Edge":
        return self._replace(effects=effects + self.effects)


class Outcome(NamedTuple):
    """An edge of a fight. `power` is what its spells cost or, after a lasting dream fight, what is left."""

    target: Target
    won: bool
    power: int


@dataclass(frozen=True)
class Battle:
    combat: Combat
    settled: Mapping[Condition, bool]
    """The conditions on Stamina and Luck, which branches before the node have decided."""
    unsettled: tuple[Condition, ...]
    outcomes: Mapping[Outcome, int]


@dataclass(slots=True)
class Node:
    """The reader picks an edge of `best` and `choice`, the guards pick that of `branch`, and the dice that of `chance`.

    A node with no edge is a loss, unless it is `won`.
    """

    kind: Literal["best", "choice", "branch", "chance", "fight", "won"]
    paragraph: str
    edges: list[Edge] = field(default_factory=list)
    battle: Battle | None = None


class Halt(NamedTuple):
    """Where play stops: the node of the choices, throw or fight, and what the reader may take before it."""

    action: int
    meal: Edge | None
    drinks: tuple[Edge, ...]


@dataclass(frozen=True, eq=False)
class Model:
    book: Book
    nodes: list[Node]
    start: int
    halts: Mapping[tuple[str, int], Halt]
    """By paragraph and step. The choices are the step after the last."""
    battles: Mapping[tuple[str, int], int]
    """One node of each fight, for its edges. A fight with characters has none: its rounds are nodes."""
    refills: bool
    """Whether a hero can have more than one dose."""
    handicap_halts: Mapping[tuple[str, int], Halt]
    """What stands for `halts` while a Handicap waits for its foe."""
    stand_ins: Mapping[int, tuple[Edge, ...]] = field(default_factory=dict)
    """The node at which each stand-in's fight begins, with the ways out of that fight."""
