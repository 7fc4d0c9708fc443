"""One paragraph as it will be written, and what the rest of the book says that bears on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tablee.book.importers.prose.belongings import Belongings
from tablee.book.importers.prose.meanings import Clause, Condition, Eat, Effect, Sentence
from tablee.book.importers.prose.spelling import Spelling


@dataclass(frozen=True)
class Surroundings:
    belongings: Belongings
    spelling: Spelling
    on_arrival: Mapping[str, Sequence[Effect]]
    """By paragraph, what happens to everyone who comes there."""
    granted: Mapping[str, Sequence[Effect]]
    """By paragraph, what may happen there."""
    deaths: frozenset[str]
    """The paragraphs that lead nowhere, and are no victory."""
    noted: Mapping[str, Sequence[str]]
    """For each paragraph that returns to a noted number, the numbers that a reader may have noted."""
    visits: Mapping[Sentence, Sequence[Condition]]
    """For a condition on a deed that no rule notes, the visits that it may mean."""
    meal: Eat
    """What the introduction says of forced meals."""
    has_magic: bool
    bonuses: list["RuleLine"] = field(default_factory=list)


@dataclass(eq=False)
class RuleLine:
    sentence: Sentence
    text: str
    tags: Sequence[str] = ()
    is_said: bool = True
    """The prose states it. A foe's line takes the place of its words instead."""
    terms: list["RuleLine"] = field(default_factory=list)
    """Under the last foe of a fight."""
    after: Sentence | None = None
    """It comes after this sentence, if not after its own."""


@dataclass(eq=False)
class Option:
    clauses: Sequence[Clause]
    """Their sentences are its words. With none, it only says to read on."""
    target: str
    tags: Sequence[str] = ()
    leads_away: bool = True
    """And not to the rest of its own paragraph."""
    is_doubted: bool = False
    label: str = ""
    """Its words, if it has no clauses."""


@dataclass(eq=False)
class Section:
    """A paragraph of our format. Its choices come last, so whatever follows a choice needs another."""

    name: str
    rules: list[RuleLine] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    is_dream: bool = False
    is_open: bool = False
    """Play can reach its end, and find nothing there."""


@dataclass
class Plan:
    name: str
    sentences: Sequence[Sentence]
    book: Surroundings
    sections: list[Section] = field(default_factory=list)
    moved: dict[Sentence, Section] = field(default_factory=dict)
    """The sentences that are not in the first section."""
    _words: int = 0

    def continuation(self, first: int = 0, last: int = -1) -> Section:
        """A new section, which takes the sentences at those places."""
        rank = len(self.sections)
        section = Section(f"{self.name}-{self.book.spelling.own('continued')}" + (f"-{rank}" if rank > 1 else ""))
        self.sections.append(section)
        self.moved |= dict.fromkeys(self.sentences[first : last + 1], section)
        return section

    def word(self, meaning: str) -> str:
        self._words += 1
        return f"{self.book.spelling.own(meaning)} {self.name}" + (f"-{self._words}" if self._words > 1 else "")
