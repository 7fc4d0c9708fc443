"""Narration that names a thing which the book asks for. If no rule says what becomes of it, it may change hands."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from tablee.book.importers.prose.belongings import WEAPONS, Belongings, are_alike, asked_for, effects_in, families
from tablee.book.importers.prose.links import Story, links_of
from tablee.book.importers.prose.meanings import Keep, Name, Narration, Provided, Sentence, Way, ruling
from tablee.book.importers.prose.words import Word, Words, has
from tablee.games.df28.odds.order import components

_ONLY_HELD = (
    "(WITH|draw|grip|hold|raise|brandish|clutch|swing|sheathe|tirez|degainez|brandissez|serrez|levez|rengainez|"
    "drawing|degainant|brandissant) YOUR $name|YOUR (sword|epee)|THE (epee|arme) TO (poing|THE main)"
)
"""The loss of the hero's own sword is told by its verb, which `partings` knows."""
_THEIRS = ("his", "her", "its", "their", "son", "sa", "ses", "leur", "leurs")
_WEAPON = "|".join(f"{each}[s]" for each in WEAPONS)
_CHANGING_HANDS = "TAKE|GIVE|FIND|GAIN|PUT|BUY|CAN|WISH|yours|own|propre|drops|lache|leaves|laisse|BAG|belt|ceinture"
_PARTED_WITH = (
    "(leave|drop|GIVE|LOSE|abandon|ROLL|drink) IT|IT (breaks|snaps|shatters|crumbles|vanishes|BE (lost|destroyed|"
    "used))|THE (LOSE|GIVE|abandonnez|buvez|ROLL)|(il|elle) (se (brise|casse|rompt)|disparait|cede)"
)


def list_mentions(story: Story, start: str, belongings: Belongings) -> None:
    needs = _NeedsAhead(story, start)
    for paragraph, sentences in story.items():
        ruled = [each.name for told in ruling(sentences) for each in effects_in(told.meaning) if isinstance(each, Keep)]
        for sentence in sentences:
            for name in _passed_over(sentence, belongings):
                asked = [each for each in belongings.asked_like(name) if each.kind != "role"]
                if asked and needs.has(paragraph, name) and not any(are_alike(name, each) for each in ruled):
                    flag = next(iter(belongings.flags(asked[0])), asked[0])
                    sentence.doubt(Keep(flag))
                    sentence.doubt(Keep(flag, held=False))


class _NeedsAhead:
    """The kinds of thing that a reader may yet need, from each paragraph on. Each kind is one bit."""

    def __init__(self, story: Story, start: str) -> None:
        self._bits: dict[str, int] = {}
        self._places = {name: place for place, name in enumerate(story)}
        links = [[self._places[each] for each in targets if each in story] for targets in links_of(story).values()]
        self._ahead = [self._needed_in(sentences) for sentences in story.values()]
        for loop, _heads in components(links.__getitem__, range(len(story))):
            needed = reduce(or_, (self._ahead[each] for place in loop for each in (place, *links[place])))
            for place in loop:
                self._ahead[place] = needed
        # A number that the reader works out may lead from anywhere to a paragraph that no link reaches.
        hidden = set(range(len(story))).difference(*links, [self._places[start]])
        self._anywhere = reduce(or_, map(self._ahead.__getitem__, hidden), 0)

    def has(self, paragraph: str, name: Name) -> bool:
        return bool((self._ahead[self._places[paragraph]] | self._anywhere) & self._kinds([name]))

    def _needed_in(self, sentences: Sequence[Sentence]) -> int:
        names: list[Name] = []
        for meaning in (each.meaning for each in ruling(sentences)):
            if meaning == Way(kind="noted"):
                return -1  # any paragraph may follow
            names += asked_for(meaning)
            if isinstance(meaning, Provided):
                names += (*meaning.uses, *(each.name for each in meaning.price if isinstance(each, Keep)))
        return self._kinds(names)

    def _kinds(self, names: Sequence[Name]) -> int:
        kinds = (kind for name in names for kind in families(name))
        return reduce(or_, (1 << self._bits.setdefault(kind, len(self._bits)) for kind in kinds), 0)


def _passed_over(sentence: Sentence, belongings: Belongings) -> list[Name]:
    """The things that its narration names, unless someone only holds them."""
    words = sentence.words
    told = [clause for clause in sentence.clauses if clause.meaning == Narration()]
    if told and (asked := [name for each in sentence.clauses for name in asked_for(each.meaning)]):
        return asked if any(Words(each.words).find(_PARTED_WITH) for each in told) else []
    if not told or not (belongings.may_be_named_in(words) or has(words.all, "QUOTED")):
        return []
    held = _only_held(words)
    others = Words([each for each in words.all if each not in held], words.sentence, words.language)
    return list(belongings.mentions(others))


def _only_held(words: Words) -> set[Word]:
    held = {word for found in words.find_all(_ONLY_HELD) for word in found.words[:3]}
    wielded = () if words.find(_CHANGING_HANDS) else words.find_all(f"THE $w? ({_WEAPON})")
    return held.union(*(found.words for found in wielded if found.words[0].text.lower() in _THEIRS))
