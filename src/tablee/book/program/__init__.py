"""What a book compiles to: the one set of instructions that the reader, checker, solver and printer share.

The state of play is a paragraph, a place in its steps, a `Hero`, the flags held and the counters. All are bounded.

1. Entering a paragraph starts a visit: the hero has not eaten in it, and is dreaming if it is a dream.
2. Its `steps` run in order, each only if its `when` holds. A step that names a target enters it at once.
3. Play stops before a `Test`, a `Table` and a `Combat`, and at the `choices`, which follow the last step. At a stop the
   reader may drink a dose or a draught, unless `no_potion`, and eat, if `allows_meal` and not yet in this visit, in any
   order.
4. The reader wins only at an `End` that is `won`. Everything else is a loss: Stamina 0, choices of which none is or can
   be made open, play that never ends, and, in a book compiled despite its mistakes, a target that does not exist.
"""

from tablee.book.program.book import Book, Paragraph, Step, effects_of, exits
from tablee.book.program.combat import Arranged, Clause, Combat, Defeat, StandIn, WonWithin
from tablee.book.program.rules import USUAL_RULES, Rules, System
from tablee.book.program.state import (
    ALWAYS,
    MAXIMA,
    NEVER,
    RELATIONS,
    STAKE,
    AllOf,
    Amount,
    AnyOf,
    Character,
    Compare,
    Condition,
    Counter,
    Flag,
    Has,
    Not,
    all_of,
    atoms,
    holds,
)
from tablee.book.program.steps import (
    AnyItem,
    Change,
    Choice,
    End,
    Go,
    Instruction,
    Mark,
    Meal,
    Prose,
    Row,
    Table,
    Target,
    Test,
)

__all__ = [
    "ALWAYS", "MAXIMA", "NEVER", "RELATIONS", "STAKE", "USUAL_RULES", "AllOf", "Amount", "AnyItem", "AnyOf", "Arranged",
    "Book", "Change", "Character", "Choice", "Clause", "Combat", "Compare", "Condition", "Counter", "Defeat", "End",
    "Flag", "Go", "Has", "Instruction", "Mark", "Meal", "Not", "Paragraph", "Prose", "Row", "Rules", "StandIn", "Step",
    "System", "Table", "Target", "Test", "WonWithin", "all_of", "atoms", "effects_of", "exits", "holds",
]  # fmt: skip
