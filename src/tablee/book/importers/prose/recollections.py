"""`If you have met the hermit`, where no rule notes it: the paragraphs that may tell of it, for the author to pick."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import log

from tablee.book.importers.prose.belongings import Belongings
from tablee.book.importers.prose.links import Links, Story, links_of, reached
from tablee.book.importers.prose.meanings import (
    Answer,
    Condition,
    Holds,
    Name,
    Not,
    Provided,
    Sentence,
    Visited,
    ruling,
)
from tablee.book.importers.prose.things import stems_of
from tablee.book.importers.prose.words import has

_MAX_FOLLOWED = 100
_MAX_GUESSES = 3
_NEARLY_AS_LIKELY = 0.75
_RARE = 0.02
"""A word that is in a greater part of the paragraphs tells nothing."""


def guess_visits(story: Story, belongings: Belongings) -> dict[Sentence, list[Condition]]:
    """By the sentence that asks, the likeliest first."""
    asking = list(islice(_deeds_asked(story, belongings), _MAX_FOLLOWED))
    if not asking:
        return {}
    telling, origins = _paragraphs_by_stem(story), _reversed(links_of(story))
    guesses: dict[Sentence, list[Condition]] = {}
    for paragraph, sentence, deed, is_done in asking:
        visits = map(Visited, _likeliest(deed, telling, reached(paragraph, origins) - {paragraph}, len(story)))
        guesses[sentence] = [each if is_done else Not(each) for each in visits]
    return guesses


def _deeds_asked(story: Story, belongings: Belongings) -> Iterator[tuple[str, Sentence, Name, bool]]:
    """`If you have not` speaks of the deed just asked, whatever its own words."""
    for paragraph, sentences in story.items():
        done: Name | None = None
        for clause in ruling(sentences):
            match clause.meaning:
                case Provided(Holds(name)) if name.kind == "deed" and not belongings.flags(name):
                    yield paragraph, clause.sentence, (done := name), True
                case Provided(Not(Holds(name))) if name.kind == "deed" and not belongings.flags(name):
                    yield paragraph, clause.sentence, done or name, False
                case Answer(yes=False) if done:
                    yield paragraph, clause.sentence, done, False
                case Provided(condition) if condition:
                    done = None


def _paragraphs_by_stem(story: Story) -> Mapping[str, set[str]]:
    """Only what is told counts, and not what is asked or offered."""
    paragraphs = defaultdict[str, set[str]](set)
    for name, sentences in story.items():
        for sentence in (each for each in sentences if not has(each.words.all, "IF", "QUERY")):
            for stem in stems_of(sentence.text):
                paragraphs[stem].add(name)
    return paragraphs


def _reversed(links: Links) -> Links:
    origins: dict[str, list[str]] = {name: [] for name in links}
    for name, targets in links.items():
        for target in (each for each in targets if each in origins):
            origins[target].append(name)
    return origins


def _likeliest(deed: Name, telling: Mapping[str, set[str]], earlier: set[str], paragraphs: int) -> Sequence[str]:
    """The rarer a word of the deed is in the book, the more it tells."""
    scores = Counter[str]()
    for found in filter(None, map(telling.get, deed.stems)):
        if len(found) <= max(_MAX_GUESSES, _RARE * paragraphs):
            scores.update(dict.fromkeys(found & earlier, round(100 * log(paragraphs / len(found)))))
    ranked = sorted(+scores, key=lambda name: (-scores[name], name))[:_MAX_GUESSES]
    return [name for name in ranked if scores[name] >= _NEARLY_AS_LIKELY * scores[ranked[0]]]
