"""One section while it is being planned: who is still reading, and what has been written for them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tablee.book.importers.prose.fights import Fights
from tablee.book.importers.prose.meanings import (
    Action,
    Clause,
    Condition,
    Eat,
    Effect,
    End,
    Foe,
    Holds,
    Joined,
    Not,
    Provided,
    Term,
    Throw,
    Visited,
    Way,
)
from tablee.book.importers.prose.options import option_tags
from tablee.book.importers.prose.plan import Option, Plan, RuleLine, Section
from tablee.book.importers.prose.scopes import Case, Node, clauses_of
from tablee.book.importers.prose.spelling import Guard, Spelling

Step = Callable[["Flow", Node, list[Node]], list[Node]]
"""Plans a node, given those after it, and gives back the ones that remain."""


@dataclass
class Flow:
    plan: Plan
    section: Section
    fights: Fights
    step: Step
    guard: Guard = ()
    is_nested: bool = False
    """Something follows the nodes that are being planned."""
    is_choosing: bool = False
    """A reader who is here has been offered a choice, so nothing more can run."""
    has_left: bool = False
    last_case: Case | None = None

    @property
    def spelling(self) -> Spelling:
        return self.plan.book.spelling

    def run(self, nodes: Sequence[Node]) -> None:
        rest = list(nodes)
        while rest:
            rest = self.step(self, rest[0], rest[1:])

    def run_to_the_end(self, nodes: Sequence[Node]) -> None:
        self.run(nodes)
        has_choices = self.is_choosing or bool(self.guard and self.section.options)
        self.section.is_open = not (self.has_left or has_choices)

    def run_in(self, section: Section, nodes: Sequence[Node]) -> None:
        Flow(self.plan, section, self.fights, self.step).run_to_the_end(nodes)

    def run_under(self, condition: Condition, nodes: Sequence[Node]) -> None:
        before = self.guard, self.is_nested, self.has_left
        self.guard, self.is_nested = (*self.guard, condition), True
        self.run(nodes)
        self.guard, self.is_nested, self.has_left = before

    def rule(self, clause: Clause, text: str, *tags: str, guard: Guard = ()) -> None:
        self.section.rules.append(RuleLine(clause.sentence, text, [*tags, *self.spelling.guard((*self.guard, *guard))]))

    def effects(self, clause: Clause, effects: Sequence[Effect], guard: Guard = ()) -> None:
        self.rule(clause, self.spelling.effects(effects), guard=guard)

    def go(self, clause: Clause, target: str, guard: Guard = ()) -> None:
        self.rule(clause, f"{self.spelling.verb('go')} {target}", guard=guard)

    def choice(self, words: Sequence[Clause], wish: Provided, effects: Sequence[Effect], target: str) -> None:
        tags = option_tags(wish, effects, self.guard, target, self.plan.book)
        self.section.options.append(Option(words, target, tags, leads_away=target in self.plan.book.on_arrival))
        self.is_choosing = True

    def doubt(self, case: Case, *, is_listed: bool = False) -> None:
        """Its ways stay open to all, and nothing else of it applies. It may be listed already, with its sibling."""
        acts = [each for each in clauses_of(case.body) if isinstance(each.meaning, Action)]
        acts = [each for each in acts if each.meaning != Way(kind="read on")]
        guess = [each.meaning for each in acts if isinstance(each.meaning, Effect | Eat | Term | Foe | End)]
        if guess or (acts and not is_listed):
            case.clause.sentence.doubt(*guess[:8])
        for clause in acts:
            if isinstance(way := clause.meaning, Way) and way.kind == "numbered":
                tags = self.spelling.guard(self.guard)
                self.section.options.append(Option([clause], way.target, tags, is_doubted=True))
            elif isinstance(clause.meaning, Foe):
                self.fights.keep_as_prose(clause)
            elif isinstance(clause.meaning, Throw):
                clause.sentence.doubt()

    def resolved(self, condition: Condition, case: Case) -> Condition | None:
        """With the paragraphs that it names. None if it asks about something that the book never records."""
        match condition:
            case Visited(paragraph):
                ways = [each.meaning.target for each in clauses_of(case.body) if isinstance(each.meaning, Way)]
                name = self.plan.name if paragraph == "here" else paragraph or (ways[0] if len(ways) == 1 else "")
                return Visited(name) if name in self.plan.book.on_arrival else None
            case Holds(name) if name.head and not self.plan.book.belongings.is_certain(name):
                case.clause.sentence.doubt()
                return condition if name.kind in ("item", "word") else None
            case Not(part):
                return Not(inner) if (inner := self.resolved(part, case)) else None
            case Joined(joint, parts):
                resolved = tuple(filter(None, (self.resolved(part, case) for part in parts)))
                return Joined(joint, resolved) if len(resolved) == len(parts) else None
        return condition
