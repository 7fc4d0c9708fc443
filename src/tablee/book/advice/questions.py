"""What there is to ask of a book, and which variants answer each question."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tablee.book.advice import variants
from tablee.book.advice.findings import Belonging, Finding, FoeSkill, Obstacle, Topic, WrongChoice
from tablee.book.advice.trials import Trials, Unanswered
from tablee.book.check.outline import conditions_of, linked_order, table_values
from tablee.book.markup import as_text
from tablee.book.program import (
    Book,
    Combat,
    End,
    Flag,
    Has,
    Mark,
    Paragraph,
    Prose,
    Step,
    Table,
    Test,
    atoms,
    effects_of,
)
from tablee.book.solve.results import HeroReport, Journey
from tablee.games.df28.fight import Foe

_SELDOM = 0.01
_NO_JOURNEY = Journey((), {}, {}, {})


class Question(NamedTuple):
    promise: float
    """Higher for one that is likelier to tell something. It only orders the work."""
    answer: Callable[[], Finding | None]
    """It may raise `Unanswered`."""


class Questions:
    def __init__(self, book: Book, report: HeroReport, trials: Trials) -> None:
        self._book, self._report, self._trials = book, report, trials
        self._journey = report.journey or _NO_JOURNEY
        self._linked = [book.paragraphs[key] for key in linked_order(book)]
        self._hopeful = _linked_to_a_win(book)
        self._visits: defaultdict[str, float] = defaultdict(float, {book.start.key: 1.0})
        for (_origin, target), times in self._journey.traffic.items():
            self._visits[target] += times

    def by_topic(self) -> dict[Topic, list[Question]]:
        """The most promising first."""
        topics: dict[Topic, Iterator[Question]] = {
            "obstacles": self._obstacles(),
            "belongings": self._belongings(),
            "choices": self._choices(),
            "foes": self._foes(),
        }
        return {topic: sorted(asked, key=lambda each: -each.promise) for topic, asked in topics.items()}

    @property
    def _win(self) -> float:
        """Nothing can be compared with a chance that is not known exactly."""
        if not self._report.win.exact:
            raise Unanswered
        return self._report.win.low

    def _steps(self) -> Iterator[tuple[Paragraph, int, Step]]:
        return ((each, place, step) for each in self._linked for place, step in enumerate(each.steps))

    def _danger(self, paragraph: Paragraph) -> float:
        return 10 * self._journey.deaths.get(paragraph.key, 0) + min(1, self._visits[paragraph.key])

    def _chance_with(self, paragraph: Paragraph, place: int, change: str, step: Step) -> float:
        if not self._report.win.exact:
            raise Unanswered
        rank = sum(not isinstance(each, Prose) for each in paragraph.steps[:place])
        variant = partial(variants.with_step, self._book, paragraph.key, place, step)
        return self._trials.chance(f"{change}, step {rank} of {paragraph.key}", variant)

    def _obstacles(self) -> Iterator[Question]:
        for paragraph, place, step in self._steps():
            if isinstance(step, Combat | Test | Table):
                yield Question(self._danger(paragraph), partial(self._obstacle, paragraph, place, step))

    def _obstacle(self, paragraph: Paragraph, place: int, step: Combat | Test | Table) -> Obstacle:
        avoided = self._report.journey is not None and self._visits[paragraph.key] < _SELDOM
        found = partial(Obstacle, line=step.line, paragraph=paragraph.name, avoided=avoided)
        chance_with = partial(self._chance_with, paragraph, place)
        match step:
            case Combat():
                foes = ", ".join(str(foe.name) for foe in step.foes)
                return found(kind="fight", name=foes, win=chance_with("unharmed", variants.unharmed(step)))
            case Test():
                return found(kind="test", name=step.score, win=chance_with("passed", variants.always_passed(step)))
            case Table():
                rows = [row for row in step.rows if any(map(row.covers, table_values(step)))]
                wins = [chance_with(f"row {n}", variants.always_giving(step, row)) for n, row in enumerate(rows)]
                return found(kind="table", name=str(step.dice), win=max(wins, default=self._win))

    def _foes(self) -> Iterator[Question]:
        for paragraph, place, step in self._steps():
            if isinstance(step, Combat) and step.frame.kind != "plain":
                for rank, clause in enumerate(step.clauses):
                    if isinstance(foe := clause.term, Foe) and not (foe.copies_hero or clause.character):
                        yield Question(self._danger(paragraph), partial(self._foe, paragraph, place, step, rank, foe))

    def _foe(self, paragraph: Paragraph, place: int, combat: Combat, rank: int, foe: Foe) -> FoeSkill:
        def chance_at(skill: int) -> float:
            changed = variants.with_foe(combat, rank, replace(foe, skill=skill))
            return self._chance_with(paragraph, place, f"foe {rank} at {skill}", changed)

        return FoeSkill(
            line=combat.clauses[rank].line,
            paragraph=paragraph.name,
            name=str(foe.name),
            skill=foe.skill,
            weaker=chance_at(foe.skill - 1) if foe.skill else None,
            stronger=chance_at(foe.skill + 1),
        )

    def _belongings(self) -> Iterator[Question]:
        """Those that are given, and that a rule reads. Each leads to the first line that gives it."""
        reads: Counter[str] = Counter()
        given = {key: (self._book.flags[key].line, "") for key in self._book.rules.gear}
        for paragraph in sorted(self._linked, key=lambda each: each.line):
            for instruction in (*paragraph.steps, *paragraph.choices):
                conditions = () if isinstance(instruction, Prose) else conditions_of(instruction)
                reads.update(atom.flag for each in conditions for atom in atoms(each) if isinstance(atom, Has))
                for effect in effects_of(instruction):
                    if isinstance(effect, Mark) and effect.held:
                        given.setdefault(effect.flag, (instruction.line, paragraph.name))
        for key, (line, paragraph_name) in given.items():
            if reads[key] and (flag := self._book.flags[key]).kind in ("item", "word"):
                yield Question(reads[key], partial(self._belonging, flag, line, paragraph_name))

    def _belonging(self, flag: Flag, line: int, paragraph: str) -> Belonging | None:
        if not self._trials.may_be_won("as it is", lambda: self._book):
            return None
        name, variant = f"without {flag.key}", partial(variants.without_flag, self._book, flag.key)
        needed_by_all = not self._trials.may_be_won(name, variant)
        if not needed_by_all and self._win == 0:
            return None
        return Belonging(
            line=line,
            paragraph=paragraph,
            name=flag.name,
            kind="item" if flag.kind == "item" else "word",
            win=0.0 if needed_by_all else self._trials.chance(name, variant),
            needed_by_all=needed_by_all,
        )

    def _choices(self) -> Iterator[Question]:
        """Solving the book has already weighed them all."""
        for paragraph in self._linked:
            if paragraph.key in self._hopeful and len(paragraph.choices) > 1:
                for place in range(len(paragraph.choices)):
                    yield Question(0, partial(self._choice, paragraph, place))

    def _choice(self, paragraph: Paragraph, place: int) -> WrongChoice | None:
        choice = paragraph.choices[place]
        found = partial(WrongChoice, line=choice.line, paragraph=paragraph.name)
        if choice.target is not None and choice.target not in self._hopeful:
            return found(name=as_text(choice.text), loss=None, offered=None)
        if self._report.journey is None:
            raise Unanswered
        odds = self._journey.choices.get((paragraph.key, place))
        if odds is None or odds.least_loss == 0:
            return None
        return found(name=as_text(choice.text), loss=odds.loss, offered=odds.offered)


def _linked_to_a_win(book: Book) -> set[str]:
    """The paragraphs from which links lead to a victory, whether or not play can take them."""
    origins = defaultdict(list)
    for key, paragraph in book.paragraphs.items():
        for _line, target in paragraph.links():
            origins[target].append(key)
    waiting = [
        key for key, each in book.paragraphs.items() if any(isinstance(step, End) and step.won for step in each.steps)
    ]
    found = set(waiting)
    while waiting:
        fresh = set(origins[waiting.pop()]) - found
        found |= fresh
        waiting += fresh
    return found
