"""The YAML block that opens a Markdown file, of which only the title, author and language matter here."""

import re
from collections.abc import Sequence

from tablee.book.compiler.keywords import FRONT_MATTER
from tablee.book.importers.manuscript import Manuscript


def read_front_matter(lines: Sequence[str], book: Manuscript) -> list[str]:
    """The same lines with that block blanked, so that the others keep their numbers."""
    first = next((place for place, line in enumerate(lines) if line.strip()), 0)
    fences = [place for place, line in enumerate(lines[: first + 100]) if line.strip() in ("---", "...")][:2]
    if len(fences) < 2 or fences[0] != first or not re.match(r"\s*[\w-]+\s*:", "".join(lines[first + 1 : fences[1]])):
        return list(lines)
    for line in lines[first + 1 : fences[1]]:
        key, _colon, value = line.partition(":")
        apply_setting(key, value, book)
    return [""] * (fences[1] + 1) + list(lines[fences[1] + 1 :])


def apply_setting(key: str, value: str, book: Manuscript) -> None:
    value = value.strip().strip("\"'")
    match FRONT_MATTER.meaning(key):
        case "title":
            book.title = value
        case "author":
            book.author = value
        case "language" if value.lower()[:2] in ("fr", "en"):
            book.language = value.lower()[:2]
