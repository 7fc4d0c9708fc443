"""Which lines of a manuscript open a numbered paragraph."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tablee.book.importers.references import awaits_number

_N = r"(?P<number>[0-9]{1,5})"
_WORD = r"(?:§|paragraphe?|section|n°)"
_MARKED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"=+ ?{_N} ?=+ ?(?:\[[^\]]*\])?(?P<title>)",
        rf"#+ ?[*_]*(?:{_WORD} ?)?{_N}\b[*_]* ?[#.:–—-]* ?(?P<title>.*?)[ #]*",
        rf"[*_]*{_WORD} ?{_N}\.?[*_]*(?: ?[:–—-] (?P<title>.*))?",
    )
]
_ALONE = re.compile(rf"[-–—*_\[(~ ]{{0,6}}{_N}[-–—*_\])~.: ]{{0,6}}(?P<title>)")
_RUN_IN = re.compile(rf"\s*[*_]*(?:§ ?{_N}\b\.?|(?P<plain>[0-9]{{1,5}}) ?[.):–—-])[*_]*\s+(?P<rest>\S.*)")


@dataclass(frozen=True)
class Heading:
    place: int
    """Its index among the lines."""
    name: str
    title: str = ""
    rest: str = ""
    """The paragraph's first words, if they follow on the same line."""


def find_headings(lines: Sequence[str]) -> tuple[list[Heading], set[int]]:
    """The headings, and the places of the lines that are only a page's number."""
    marked, alone, previous = [], [], ""
    for place, line in enumerate(lines):
        text = " ".join(line.split())
        if 0 < len(text) < 200:
            if found := next(filter(None, (pattern.fullmatch(text) for pattern in _MARKED)), None):
                if text[0] in "=#" or not awaits_number(previous):
                    marked.append(Heading(place, str(int(found["number"])), found["title"] or ""))
            elif (found := _ALONE.fullmatch(text)) and not awaits_number(previous):
                alone.append(Heading(place, str(int(found["number"]))))
        previous = text or previous
    if len(marked) > 2 * len(alone):
        taken = {heading.name for heading in marked}
        highest = max(map(int, taken))
        alone = [heading for heading in alone if heading.name not in taken and int(heading.name) <= highest + 1]
    uses = Counter(heading.name for heading in (*marked, *alone))
    pages = set()
    for heading in alone:
        if uses[heading.name] > 1 and _ends_a_page(lines, heading.place):
            uses[heading.name] -= 1
            pages.add(heading.place)
    headings = sorted((each for each in (*marked, *alone) if each.place not in pages), key=lambda each: each.place)
    if len(headings) > 1 and int(headings[0].name) > 1500 > int(headings[1].name):
        del headings[0]  # The year, on the title page.
    return (headings, pages) if len(headings) > 1 else (max(headings, _run_in(lines), key=len), set())


def _ends_a_page(lines: Sequence[str], place: int) -> bool:
    following = "\n".join(lines[place + 1 : place + 5])
    return "\f" in following[: len(following) - len(following.lstrip())]


def _run_in(lines: Sequence[str]) -> list[Heading]:
    """Numbers followed by text look like any numbered list, so they count only while they rise."""
    headings: list[Heading] = []
    for place, line in enumerate(lines):
        if found := _RUN_IN.match(line):
            value = int(found["number"] or found["plain"])
            if not headings or found["number"] or value > int(headings[-1].name):
                headings.append(Heading(place, str(value), rest=found["rest"]))
    return headings if len(headings) > 1 else []
