"""Where a book's paragraphs lead."""

from collections.abc import Collection, Mapping, Sequence

from tablee.book.importers.prose.meanings import Sentence, targets_of

Story = Mapping[str, Sequence[Sentence]]
"""By paragraph."""
Links = Mapping[str, Sequence[str]]


def links_of(story: Story) -> Links:
    return {name: targets_of(sentences) for name, sentences in story.items()}


def reached(start: str, links: Links, steps: int = 10**6, *, avoiding: Collection[str] = ()) -> set[str]:
    """The paragraphs that so many links lead to. `start` is one of them only if a way leads back to it."""
    seen: set[str] = set()
    last = {start}
    while last and steps:
        last = {target for each in last for target in links[each] if target in links and target not in avoiding} - seen
        seen, steps = seen | last, steps - 1
    return seen
