"""Pieces of text placed on pages, as lines in reading order: down each column, with an empty line at each gap."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

_PROSE_LENGTH = 20
_LETTER = 6
"""The width of a letter of plain text, in points."""
_WORDS = re.compile(r"\S+(?: \S+)*")
_MAX_SPLITS = 3
_MAX_GUTTERS = 12


@dataclass
class Piece:
    text: str
    left: float
    right: float
    top: float
    bottom: float
    words: list[tuple[str, str]] = field(default_factory=list)
    """In a PDF, each word with the stars of its emphasis."""

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def is_level_with(self, other: "Piece") -> bool:
        return abs(self.middle - other.middle) <= 0.4 * max(self.height, other.height)

    def runs_into(self, other: "Piece") -> bool:
        return self.is_level_with(other) and -self.height < other.left - self.right < 0.8 * self.height


def in_reading_order(pages: list[list[Piece]]) -> list[list[list[Piece]]]:
    """The rows of each page."""
    prose = [piece for page in pages for piece in page if len(piece.text) >= _PROSE_LENGTH]
    uses = Counter(re.sub("[0-9]+", "", piece.text) for piece in prose)
    body = [piece for piece in prose if uses[re.sub("[0-9]+", "", piece.text)] < 3] or prose
    top, bottom = min((each.top for each in body), default=0), max((each.bottom for each in body), default=0)
    return [list(_page(page, top, bottom)) for page in pages]


def text_of(row: list[Piece]) -> str:
    text = " ".join(piece.text for piece in row)
    # As after an automatic number, or in a table whose first column has the numbers.
    return text.replace(" ", "\t", 1) if row[1:] and row[0].text.isdecimal() else text


def one_column(lines: Sequence[str]) -> list[tuple[int, str]]:
    """Paged text that keeps columns side by side with spaces, as numbered lines in reading order. Or nothing."""
    if not any("\f" in text for text in lines):
        return []
    pages: list[list[Piece]] = [[]]
    for line, text in enumerate(lines, 1):
        pages += [[]] if "\f" in text else []
        for words in _WORDS.finditer(text.replace("\f", "")):
            pages[-1].append(Piece(words[0], words.start() * _LETTER, words.end() * _LETTER, line, line + 1))
    if 4 * sum(_gutter(page) is not None for page in pages) < len(pages):
        return []
    ordered: list[tuple[int, str]] = []
    for page in filter(None, pages):
        rows = _rows(page)
        # The first and last rows are a head and a foot, if they are short and stand apart.
        top = rows[0][0].bottom + (1 if _is_margin(rows[0], rows[1:2]) else 0)
        bottom = rows[-1][0].top - (1 if _is_margin(rows[-1], rows[-2:-1]) else 0)
        opening = "\f" * bool(ordered)
        for row in _page(page, top, bottom):
            ordered.append((int(row[0].top) if row else ordered[-1][0], opening + text_of(row)))
            opening = ""
    return ordered


def _is_margin(row: list[Piece], neighbours: list[list[Piece]]) -> bool:
    is_apart = all(abs(each[0].top - row[0].top) > 1 for each in neighbours)
    return is_apart and all(len(piece.text) < _PROSE_LENGTH for piece in row)


def _page(pieces: list[Piece], top: float, bottom: float) -> Iterator[list[Piece]]:
    """What is above or below the prose of all the pages is in a margin, and in no column."""
    rows = _rows(pieces)
    has_head = bool(rows) and rows[0][0].bottom < top and sum(each.text.isdecimal() for each in rows[0]) < 2
    head = rows.pop(0) if has_head else []
    foot = rows.pop() if rows and rows[-1][0].top > bottom else []
    yield from ([piece] for piece in head)
    for column in _columns([piece for row in rows for piece in row], _MAX_SPLITS):
        yield from _with_gaps(_rows(column))
    yield from ([piece] for piece in foot)


def _rows(pieces: list[Piece]) -> list[list[Piece]]:
    rows: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda each: each.middle):
        if rows and rows[-1][0].is_level_with(piece):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda each: each.left) for row in rows]


def _with_gaps(rows: list[list[Piece]]) -> Iterator[list[Piece]]:
    steps = [below[0].middle - above[0].middle for above, below in pairwise(rows)]
    usual = sorted(steps)[len(steps) // 4] if steps else 0
    for row, step in zip(rows, [0.0, *steps], strict=False):
        if step > min(1.2 * usual, 2.2 * row[0].height):
            yield []
        yield row


def _columns(pieces: list[Piece], splits: int) -> Iterator[list[Piece]]:
    """A line across the gutter, such as a title, ends the columns above it."""
    if not splits or (gutter := _gutter(pieces)) is None:
        yield pieces
        return
    band: list[Piece] = []
    for row in [*_rows(pieces), []]:
        if row and not any(each.left < gutter < each.right for each in row):
            band += row
            continue
        yield from _columns([each for each in band if each.left < gutter], splits - 1)
        yield from _columns([each for each in band if each.left >= gutter], splits - 1)
        yield row
        band = []


def _gutter(pieces: list[Piece]) -> float | None:
    """Just left of where lines of prose start that have other lines of prose beside them."""
    prose = [piece for piece in pieces if len(piece.text) >= _PROSE_LENGTH]
    starts = Counter(int(piece.left // 2) * 2 - 1 for piece in prose)
    for gutter in sorted(start for start, _count in starts.most_common(_MAX_GUTTERS)):
        left = [piece for piece in prose if piece.right <= gutter]
        right = [piece for piece in prose if piece.left >= gutter]
        if len(left) < 3 or not right:
            continue
        top, bottom = min(each.top for each in right), max(each.bottom for each in right)
        across = sum(each.left < gutter < each.right and top < each.middle < bottom for each in pieces)
        is_beside = any(top - each.height < each.middle < bottom + each.height for each in left)
        # The cells of a table leave more room between them than columns do.
        usual_width = sorted(each.right - each.left for each in left)[len(left) // 2]
        if is_beside and across <= len(right) / 10 and 2 * usual_width > gutter - min(each.left for each in left):
            return gutter
    return None
