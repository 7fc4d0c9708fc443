"""What a word processor shows, whatever its format."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_STYLE_DEPTH = 10


class Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    bookmark: str = ""
    """Where it leads, if it is a link."""
    is_field: bool = False
    """The word processor wrote its text, which may be out of date."""


@dataclass
class Paragraph:
    """A word processor's paragraph, or a row of a table."""

    runs: list[Run] = field(default_factory=list)
    label: str = ""
    """Its automatic number as shown, or `BULLET`."""
    series: str = ""
    """Which list and level gave the label."""
    level: int = 0
    """That of its heading, or 0."""
    bookmarks: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    """By their paths in the document's archive."""
    footnotes: list[list["Paragraph"]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs).strip()

    def add_footnote(self, note: Iterable["Paragraph"]) -> None:
        self.footnotes.append(list(note))
        self.runs.append(Run(footnote_sign(len(self.footnotes))))


def footnote_sign(rank: int) -> str:
    """A digit would join the number of a reference."""
    return "†" * min(rank, 5)


def row(cells: list[list[Paragraph]]) -> Iterator[Paragraph]:
    """One line with tabs between the cells, unless the table is only there to lay out the page."""
    inside = [paragraph for cell in cells for paragraph in cell]
    written = [[each for each in cell if each.text or each.label] for cell in cells]
    is_layout = len(cells) == 1 or any(len(cell) > 1 for cell in written)
    if is_layout or any(each.label or each.level for each in inside):
        yield from inside
    else:
        joined = Paragraph()
        for place, cell in enumerate(cells):
            joined.runs += [Run("\t")] * bool(place)
            for paragraph in cell:
                joined.runs += paragraph.runs
                joined.bookmarks += paragraph.bookmarks
                joined.pictures += paragraph.pictures
                joined.footnotes += paragraph.footnotes
        yield joined
