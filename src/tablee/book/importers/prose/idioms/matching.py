"""Finding an idiom's words in a sentence, and giving them a meaning."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose.clauses import read_clauses
from tablee.book.importers.prose.lexicon import NUMBERS
from tablee.book.importers.prose.meanings import (
    UNDERSTOOD,
    Clause,
    Governor,
    Meaning,
    Narration,
    Sentence,
    Way,
    targets_of,
)
from tablee.book.importers.prose.words import Word, Words, tagged
from tablee.games.df28.hero import CLASSIC_TOTALS

_COUNTS = {word: value for word, value in NUMBERS.items() if 1 < value <= 20}
_COUNTS |= {"a": 1, "one": 1, "un": 1, "une": 1, "once": 1, "twice": 2, "thrice": 3}
_PARTS = {
    "n": rf"(?:[0-9]{{1,2}}|{'|'.join(_COUNTS)})\b",
    "way": r"(?:then |alors |puis )?\(?@+\)?",
    "name": r"[a-z][a-z'-]*(?: [a-z][a-z'-]*){0,3}?",
    "you": "(?:you|vous|tu)",
    "your": "(?:your|votre|vos|ton|ta|tes)",
    "sheet": "(?:your|votre|ton|ta) (?:adventure sheet|character sheet|sheet|list|feuille(?: d'aventure)?|fiche|liste)",
    "gold": "(?:gold(?: pieces?| coins?)?|coins?|pieces?(?: d'or)?)",
    "fight": "(?:fight|battle|combat|duel|affrontement)",
    "total": "(?:skill|stamina|luck|habilete|endurance|chance)",
}
_MASKS = {"WAY": "@", "SPEECH": "#", "IDIOM": "="}
_PLAIN_WORDS = {
    True: {"en": "if you roll 2,", "fr": "si vous obtenez 2,"},
    False: {"en": ", add 1 gold piece,", "fr": ", ajoutez 1 pièce d'or,"},
}
_CLAIMED = (Word("IDIOM", "…", 0, 0), Word("IDIOM", "…", 0, 1))
"""Two words, since a sentence of one is taken to be too short for a choice."""
_AFTERTHOUGHT = re.compile(
    r" *(?:\(|(?:it|this|that|there|but|however|only|note|you (?:may|can|cannot)|il|elle|ce|cela|cet|cette|mais"
    r"|seule?s?|toutefois|attention|vous (?:ne )?pouvez)\b)|.*\b(?:doses?|measures?|gorgees?|except|sauf)\b"
)
_STORY_GOES_ON = re.compile(
    r" *(?:(?:you|vous|tu)\b(?!.*\b(?:back|again|another|instead|plutot|rend\w+|autre)\b)|#|(?:an?|une?) )"
)
_DENIAL = re.compile(r"\b(?:not|no|never|cannot|unless|ne|pas|jamais|sauf)\b|n't\b|\bn'")


class Wording:
    """Patterns for lower-case text without accents. A space also stands for commas, `$name` for one of `_PARTS`, a run
    of `@` is a reference, of `#` speech and of `=` an idiom. They are tried only where the `cue` is found."""

    def __init__(self, cue: str, *patterns: str) -> None:
        self._cue, self._written = cue, patterns

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        filled = (re.sub(r"\$([a-z]+)", lambda part: f"(?:{_PARTS[part[1]]})", each) for each in self._written)
        return [re.compile(each.replace(" ", "(?:[ ,:;]++|(?<='))")) for each in filled]

    def _text(self, sentence: Sentence) -> str:
        return text_of(sentence) if self.may_be_in(plain(sentence.text)) else ""

    def may_be_in(self, text: str) -> bool:
        return bool(re.search(self._cue, text))

    def whole(self, sentence: Sentence) -> re.Match[str] | None:
        if not (text := self._text(sentence)):
            return None
        start, end = len(text) - len(text.lstrip(" (-")), len(text.rstrip(" .!)"))
        return next(filter(None, (each.fullmatch(text, start, end) for each in self._patterns)), None)

    def within(self, sentence: Sentence) -> re.Match[str] | None:
        text = self._text(sentence)
        return next(filter(None, (each.search(text) for each in self._patterns)), None) if text else None

    def all_of(self, text: str) -> re.Match[str] | None:
        return next(filter(None, (each.fullmatch(text) for each in self._patterns)), None)


def text_of(sentence: Sentence) -> str:
    """As long as the sentence. Nothing for a foe's line, a sentence that is claimed, or one too long to be a rule."""
    words = sentence.words
    if len(sentence.text) > 600 or not words.sentence:
        return ""
    text = plain(sentence.text).translate(str.maketrans("\n\t*_@#", "      "))
    for word in (each for each in words.all if each.tag in _MASKS):
        text = text[: word.start] + _MASKS[word.tag] * (word.end - word.start) + text[word.end :]
    return text


def part(found: re.Match[str], name: str) -> str:
    """Nothing if the pattern that matched has no such group."""
    return found.groupdict().get(name) or ""


def count(word: str) -> int:
    return int(word) if word.isdecimal() else _COUNTS[word]


def is_denied(text: str) -> bool:
    return bool(_DENIAL.search(text))


def list_afterthought(sentence: Sentence | None) -> None:
    """The sentence after an idiom may narrow it, as `it cannot be your sword` does."""
    if sentence is None or targets_of([sentence]):
        return
    is_narration = all(each.meaning == Narration() for each in sentence.clauses)
    text = text_of(sentence)
    if _AFTERTHOUGHT.match(text) or (text and is_narration and not _STORY_GOES_ON.match(text)):
        sentence.doubt()


def meanings_of(sentences: Sequence[Sentence]) -> list[Meaning]:
    return [clause.meaning for each in sentences for clause in each.clauses]


def is_for_everyone(sentence: Sentence, sentences: Sequence[Sentence]) -> bool:
    """Whether nothing before it in its paragraph can govern it or lead past it."""
    return not any(isinstance(each, Governor | Way) for each in meanings_of(sentences[: sentence.place]))


def claim(sentence: Sentence, *meanings: Meaning) -> None:
    """The whole sentence means this, and then leads where it says. No later step sees its other words."""
    ways, stop = [each for each in sentence.words.all if each.tag == "WAY"], sentence.words.all[-1]
    # The import tells from them whether the book has a hero.
    totals = [each for each in sentence.words.all if each.tag == "SCORE" and each.value in CLASSIC_TOTALS]
    totals = [replace(each, text=each.text.upper()) for each in totals]
    sentence.words, sentence.guesses = (
        Words([*_CLAIMED, *sorted([*totals, *ways], key=lambda each: each.start), stop], "", sentence.words.language),
        None,
    )
    sentence.clauses[:] = [Clause(sentence, each, _CLAIMED[:1], "START") for each in meanings or [UNDERSTOOD]]
    sentence.clauses += [Clause(sentence, Way(str(word.value)), (word,)) for word in ways]


def reword(sentence: Sentence, span: tuple[int, int], *meanings: Meaning) -> bool:
    """That stretch of it is one condition, or effects, and the rest is read again around it.

    Plain words of the same kind take its place for that reading. False, with nothing changed, if they are not then one
    clause.
    """
    language, (start, end), is_condition = sentence.words.language, span, isinstance(meanings[0], Governor)
    # What an idiom has already read, and all before it, stays as it is.
    done = max(
        (each.end for each in sentence.words.all if each.tag == _CLAIMED[0].tag and each.end <= start), default=0
    )
    before = [each for each in sentence.words.all[:-1] if each.end <= start]
    after = [each for each in sentence.words.all if each.start >= end]
    plain_words = tagged(_PLAIN_WORDS[is_condition][language], (), language, {}).all[:-1]
    spliced = [replace(each, start=start, end=end) for each in plain_words]
    unread = [*(each for each in before if each.end > done), *spliced, *after]
    again = replace(sentence, words=Words(unread, sentence.text, language), clauses=[])
    read_clauses([again])
    own = [each for each in again.clauses if any(word in spliced for word in each.words)]
    if len(own) != 1 or isinstance(own[0].meaning, Governor) != is_condition or own[0].mood != "plain":
        return False
    neutral = replace(_CLAIMED[0], start=start, end=end)
    sentence.words = Words([*before, neutral, spliced[-1], *after], sentence.text, language)
    sentence.clauses[:] = [each for each in sentence.clauses if not each.words or each.words[-1].end <= done]
    for clause in again.clauses:
        if clause is own[0]:
            sentence.clauses += [Clause(sentence, each, (neutral,), clause.joint) for each in meanings]
        else:
            sentence.clauses.append(replace(clause, sentence=sentence))
    return True
