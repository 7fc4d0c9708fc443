"""Text with links in it, for the formats that name their paragraphs."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tablee.book.importers.manuscript import MAX_LABEL_LENGTH, Manuscript, link, links_in, unlinked

_BULLET = re.compile(r"\s*(?:[-*+•]\s+|[*>](?=\x02[^\x04]*\x04[^*]*$))")


def blocks_of(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Blank lines and bullets set blocks apart."""
    first = 0
    run: list[str] = []
    for line, text in (*lines, (0, "")):
        if run and (not text.strip() or _BULLET.match(text)):
            yield first, "\n".join(run)
            run = []
        if text.strip():
            first = first if run else line
            run.append(text)


def write_block(book: Manuscript, line: int, text: str, tags: Sequence[str] = (), effects: Sequence[str] = ()) -> None:
    """A bulleted line with one link, or a line of nothing but links, gives choices. Other links stay in the prose."""
    found, bullet = links_in(text), _BULLET.match(text)
    if book.here is book.opening:
        found = []
    if len(found) == 1 and bullet and len(text) < MAX_LABEL_LENGTH:
        book.choice(line, unlinked(text[bullet.end() :]), found[0][1], [*tags, *effects])
    elif found and not re.search(r"\w", re.sub("\x02[^\x04]*\x04", "", text)):
        for label, target in found:
            book.choice(line, label, target, [*tags, *effects])
    elif found and effects:
        book.prose(line, unlinked(text), tags)
        book.choice(line, *found[0], [*tags, *effects])
    else:
        book.prose(line, text, tags)


def named_link(name: str) -> str:
    """In print such a link is only a number, so its name stands in for words."""
    return link(name.replace("_", " "), name)
