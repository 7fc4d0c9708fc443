"""The named totals of a paragraph, and the characters that they may become."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tablee.book.compiler.keywords import SCORES, plain
from tablee.book.compiler.names import character_key
from tablee.book.importers.monsters import Monster, monsters_in
from tablee.book.importers.prose.idioms.reading import Idioms
from tablee.book.importers.prose.meanings import Change, Clause, Foe, Sentence
from tablee.book.importers.prose.plan import RuleLine

_LUCK = re.compile(r"(?:luck|chance)\W*([0-9]+)\W*$")
_NAME = re.compile(r"[^\W\d][\w '’-]{0,60}")
_JOINS_CONDITIONS = re.compile(r"\b(?:and|or|not|et|ou|non|pas|sans)\b")
_BEFORE_A_NAME = ("your", "votre", "ton", "ta", "du")
"""Beside the articles, which are no part of a character's key."""


@dataclass(frozen=True)
class Figure:
    """A line of totals, whether or not it was taken for a foe's."""

    sentence: Sentence
    monster: Monster
    name: str

    @property
    def luck(self) -> int:
        return int(found[1]) if (found := _LUCK.search(plain(self.sentence.text))) else 0

    @property
    def key(self) -> str:
        return f"character {character_key(self.name)}"

    @property
    def can_be_declared(self) -> bool:
        is_named = _NAME.fullmatch(self.name) and not _JOINS_CONDITIONS.search(plain(self.name))
        return bool(is_named) and self.monster.kind == "fight"

    def is_called(self, words: str) -> bool:
        """By its whole name, or by the first or last word of it."""
        own, called = _words_of(self.name), _words_of(words)
        return bool(called) and called in (own, own[:1], own[-1:])

    def as_a_foe(self) -> None:
        self.sentence.clauses[:] = [Clause(self.sentence, Foe(self.monster))]
        self.sentence.guesses = None

    def score(self, total: str, language: str) -> str:
        return f"{SCORES.spelled(total, language)} {'de' if language == 'fr' else 'of'} {self.name}"

    def afresh(self, language: str) -> list[Change]:
        totals = {"stamina": self.monster.stamina, "luck": self.luck}
        return [Change(self.score(total, language), "=", str(value)) for total, value in totals.items() if value]


def _words_of(name: str) -> list[str]:
    words = character_key(name).replace("-", " ").split()
    return words[1:] if words[1:] and words[0] in _BEFORE_A_NAME else words


def figures_in(sentences: Sequence[Sentence]) -> list[Figure]:
    figures = []
    for sentence in (each for each in sentences if not each.words.sentence):
        foes = [each.meaning.monster for each in sentence.clauses if isinstance(each.meaning, Foe)]
        read = foes or [each for each in monsters_in(sentence.text) if isinstance(each, Monster)]
        figures += [Figure(sentence, monster, monster.name) for monster in read[:1]]
    return figures


def declare(idioms: Idioms, figures: Sequence[Figure]) -> bool:
    """All of them as characters, or none."""
    lines = {each.key: _declaration(idioms, each) for each in figures}
    if not (len(lines) == len(figures) and all(each.can_be_declared for each in figures) and idioms.may_declare(lines)):
        return False
    for each in figures:
        idioms.add_declaration(each.key, RuleLine(each.sentence, lines[each.key]))
    return True


def _declaration(idioms: Idioms, figure: Figure) -> str:
    totals = [figure.monster.skill, figure.monster.stamina, *filter(None, [figure.luck])]
    return f"{idioms.keyword('character')} {figure.name} {'/'.join(map(str, totals))}"
