"""The pieces of a book being read. The hero and the fight are those of the Adventure Sheet."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar, Literal

from tablee.book.compiler import compile_book
from tablee.book.program import MAXIMA, Arranged, Book, Combat, Condition, Paragraph, Step, Table, Test, holds
from tablee.book.reader.wording import Refused
from tablee.engine import Fact, Piece, Refusal, World
from tablee.engine.caching import once_per_piece
from tablee.games.df28.fight import Encounter, Wound
from tablee.games.df28.hero import CLASSIC_TOTALS, Hero
from tablee.games.df28.rules.encounters import with_handicaps

Fate = Literal["", "won", "dead", "stuck", "endless"]


@dataclass(frozen=True, kw_only=True)
class Volume(Piece):
    """The book's own text, so that a save needs no file."""

    id: str = "volume"
    name: str
    text: str
    pictures: tuple[tuple[str, str], ...] = ()
    """Each picture's path, and the id of the stored file."""
    ours: bool = False


@dataclass(frozen=True, slots=True)
class Passage:
    """One block of the page: where a paragraph begins, some of its text, or something that happened."""

    paragraph: str
    markdown: str = ""
    fact: Fact | None = None


@dataclass(frozen=True, kw_only=True)
class Reading(Piece):
    """Where the reader stands. It exists from the moment that the hero sets out."""

    id: str = "reading"
    paragraph: str
    step: int = 0
    """The next of the paragraph's steps to run. Past the last, the reader is at the choices."""
    flags: tuple[str, ...] = ()
    counters: tuple[tuple[str, int], ...] = ()
    once_held: tuple[str, ...] = ()
    """The items that the hero has had, which a closed choice may therefore name."""
    visited: tuple[str, ...] = ()
    returns: tuple[tuple[str, str], ...] = ()
    """Each return to a paragraph: the last of `visited` at the time, then that paragraph. The two make the trail."""
    page: tuple[Passage, ...] = ()
    moves: int = 0
    """How many times the page has been turned."""
    clauses: tuple[int, ...] = ()
    """Which clauses of the fight under way held when it began."""
    wound: Wound | None = None
    """The wound that waits for the decision on Luck."""
    fate: Fate = ""
    waiting_hero: Hero | None = None
    """The hero, while the world's `Hero` is a stand-in who fights."""


@dataclass(frozen=True, kw_only=True)
class Waypoint(Piece):
    """The moment before a choice, to go back to."""

    hero: Hero
    reading: Reading


@dataclass(frozen=True, kw_only=True)
class Chart(Piece):
    """What the reader has seen, in every attempt."""

    id: str = "chart"
    ways: tuple[tuple[str, str], ...] = ()
    """Each passage from a paragraph to another, in the order first made. A start comes from ""."""
    attempts: int = 0
    bookmarks: tuple[str, ...] = ()
    """One whose paragraph Undo has made unseen again stays here, and is not shown."""
    prose_noted: bool = False
    """False until `ProseSeen` is kept, as in a game saved by Tablée 0.1."""
    # So marking a paragraph is no move: Undo passes over it, and a waiting question does not forbid it.
    typed_text: ClassVar[tuple[str, ...]] = ("bookmarks",)


@dataclass(frozen=True, kw_only=True)
class ProseSeen(Piece):
    """One share of the record of what was shown, in every attempt. A turn stores only the share that it changes."""

    ranks: tuple[tuple[str, tuple[int, ...]], ...] = ()
    """A paragraph, and which of its passages of prose were shown, from 0."""


@dataclass(frozen=True, kw_only=True)
class Settings(Piece):
    id: str = "settings"
    going_back: bool = True
    odds: bool = True
    book_advice: bool = False
    """Luck advice counts the rest of the book, which gives a little of it away."""


@lru_cache(maxsize=8)
def compiled(text: str, name: str) -> Book:
    return compile_book(text, name)


@once_per_piece
def book_in(volume: Volume) -> Book:
    """Kept for as long as its table is open, however many other books are."""
    return compiled(volume.text, volume.name)


def title_of(world: World) -> str:
    return book_of(world).title if world.first(Volume) else ""


def book_of(world: World) -> Book:
    if (volume := world.first(Volume)) is None:
        raise Refusal(Refused.NO_BOOK())
    return book_in(volume)


class Holdings:
    """A reading's flags as sets, since a book may ask after thousands of them thousands of times."""

    def __init__(self, reading: Reading) -> None:
        self.now, self.ever = set(reading.flags), set(reading.once_held)


@dataclass(frozen=True, slots=True)
class Situation:
    """All that a condition can read."""

    book: Book
    hero: Hero
    reading: Reading
    held: Holdings

    @classmethod
    def at(cls, book: Book, hero: Hero, reading: Reading) -> "Situation":
        return cls(book, hero, reading, Holdings(reading))

    @classmethod
    def of(cls, world: World) -> "Situation":
        book, hero, reading = book_of(world), world.first(Hero), world.first(Reading)
        if hero is None or reading is None:
            raise Refusal(Refused.NOT_SET_OUT())
        return cls.at(book, hero, reading)

    @property
    def paragraph(self) -> Paragraph:
        return self.book.paragraphs[self.reading.paragraph]

    @property
    def step(self) -> Step | None:
        """None at the choices."""
        steps = self.paragraph.steps
        return steps[self.reading.step] if self.reading.step < len(steps) else None

    @property
    def at_stop(self) -> bool:
        """False only while a rule line waits for real dice."""
        return self.step is None or isinstance(self.step, Test | Table | Combat)

    @property
    def arranged(self) -> Arranged:
        """The fight under way, as its conditions stood when it began."""
        combat = self.step
        assert isinstance(combat, Combat)
        held = replace(combat, clauses=tuple(combat.clauses[place] for place in self.reading.clauses))
        return held.arranged(lambda condition: True)

    def open_choices(self) -> list[bool]:
        """For each choice of the paragraph. The links of one sentence share a condition, which is read once."""
        choices = self.paragraph.choices
        conditions = {id(choice.when): choice.when for choice in choices}
        truths = {key: self.is_true(condition) for key, condition in conditions.items()}
        return [truths[id(choice.when)] for choice in choices]

    def encounter_of(self, combat: Combat) -> Encounter:
        """The fight that would begin now."""
        arranged = combat.arranged(self.is_true)
        foes = list(arranged.encounter.foes)
        if arranged.recurring:
            place, who = arranged.recurring
            foes[place] = replace(
                foes[place], skill=self.score(who.score("skill")), life=self.score(who.score("stamina"))
            )
        return with_handicaps(self.hero, replace(arranged.encounter, foes=tuple(foes)))

    def fighter_in(self, combat: Combat) -> Hero:
        """The hero, or a stand-in with their present totals."""
        if (who := combat.arranged(self.is_true).stand_in) is None:
            return self.hero
        skill, stamina, luck = (self.score(who.score(total)) for total in CLASSIC_TOTALS)
        fresh = Hero.fresh(who.skill, who.stamina, who.luck, 0, name=who.name, classic=True)
        return replace(fresh, skill=skill, stamina=stamina, luck=luck)

    def score(self, name: str) -> int:
        if name in MAXIMA:
            return int(getattr(self.hero, name))
        return next(value for key, value in self.reading.counters if key == name)

    def is_true(self, condition: Condition) -> bool:
        return holds(condition, self.held.now.__contains__, self.score)


def heading(paragraph: Paragraph) -> str:
    """A paragraph's name is the author's own note, and its number may be needed for a secret."""
    number = "" if paragraph.number is None else str(paragraph.number)
    return " · ".join(filter(None, (number, paragraph.title)))


def label(paragraph: Paragraph) -> str:
    """What the reader may call a paragraph that they have seen."""
    name = paragraph.name.replace("_", " ").replace("-", " ")
    return paragraph.title or (f"§ {name}" if name.isdecimal() else name[:1].upper() + name[1:])
