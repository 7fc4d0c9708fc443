"""Rules that take several sentences, or several paragraphs, to tell."""

from collections.abc import Mapping, Sequence

from tablee.book.importers.prose.idioms.reading import Idioms
from tablee.book.importers.prose.meanings import Sentence
from tablee.book.importers.prose.opening import Outset


def read_idioms(story: Mapping[str, Sequence[Sentence]], outset: Outset, language: str) -> Idioms:
    return Idioms(story, outset, language)
