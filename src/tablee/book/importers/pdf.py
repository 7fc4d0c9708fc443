"""A PDF as a book. pdfium gives the letters and where they are; `columns` puts them in reading order."""

import ctypes
import re
import threading
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from statistics import median
from typing import Any

from tablee.base.browser import IN_BROWSER
from tablee.base.i18n import InputError, catalogue, number
from tablee.base.textfiles import tidy, without_controls
from tablee.book.compiler.assembly import MAX_TEXT_LENGTH
from tablee.book.importers import looks, pages
from tablee.book.importers.columns import Piece, in_reading_order, text_of
from tablee.book.importers.headings import is_heading
from tablee.book.importers.limits import check_length, no_numbers, too_long
from tablee.book.importers.pdf_pictures import Pictures, distance
from tablee.book.importers.places import Imported, Place, with_notes
from tablee.book.problems import Problem

_ = catalogue(__file__)

MAX_PAGES = 3000
MAX_PAGE_LENGTH = 50_000
_MAX_TITLE_WORDS = 8
_ONE_AT_A_TIME = threading.Lock()
"""pdfium may not be called from two threads at once."""
# pdfium gives U+0002 or U+FFFE for a hyphen that ends a line.
_HYPHENS = "\x02\xad\ufffe"
_LIGATURE = re.compile("[ﬀ-ﬆ]")
_WORD = re.compile(f"[^\\s{_HYPHENS}-]+[{_HYPHENS}-]?|[{_HYPHENS}-]")
_BOLD = re.compile(rb"bold", re.IGNORECASE)
_ITALIC = re.compile(rb"italic|oblique|-(?:bold)?it\b", re.IGNORECASE)
_ITALIC_FLAG = 1 << 6

_Rows = list[tuple[int, list[Piece]]]
"""Each comes after the number of its line in the whole text."""


def read(name: str, data: bytes) -> Imported:
    lines: list[str] = []
    places: list[Place] = []
    rows_of: dict[int, _Rows] = defaultdict(list)
    pictures = Pictures()
    for page, rows in enumerate(in_reading_order(_pages(name, data, pictures)), 1):
        line = 0
        for place, row in enumerate(rows or [[]]):
            line += bool(row)
            lines.append("\f" * (page > 1 and not place) + _cleaned(text_of(row)))
            places.append(Place(max(line, 1), _.later("page {page}, line {line}", page=page, line=max(line, 1))))
            rows_of[page].append((len(lines), row))
    if not any(line.strip() for line in lines):
        message = _.later("{name} holds no text, only pictures of it. Run it through text recognition (OCR) first.")
        raise InputError(message(name=name))
    check_length(lines)
    if (converted := pages.read(lines, "PDF", _title(rows_of))) is None:
        raise no_numbers(name)
    converted = looks.with_emphasis(converted, _phrases([row for rows in rows_of.values() for row in rows]))
    placed, files = [], {}
    for rank, picture in enumerate(pictures.illustrations, 1):
        files[path := f"pictures/page-{picture.page}-{rank}.jpg"] = pictures.files[picture.digest]
        placed.append((_line_beside(picture.frame, rows_of[picture.page]), path))
    message = _.later("A picture of this page is left out: it is damaged, or past a limit.")
    notes = [Problem("picture", "warning", rows_of[page][0][0], "", message) for page in set(pictures.left_out)]
    return Imported(with_notes(looks.with_pictures(converted, placed), notes), tuple(places), files)


def _title(rows_of: dict[int, _Rows]) -> str:
    """The first page's largest words, if they stand under others, such as a series' name. Else the first line is it."""
    heights = [row[0].height for rows in rows_of.values() for _line, row in rows if row]
    rows = [row for _line, row in rows_of[1] if row]
    tallest = max((row[0].height for row in rows), default=0)
    large = [row for row in rows if row[0].height > 0.9 * tallest]
    title = _cleaned(" ".join(map(text_of, large)))
    stands_out = tallest > 1.5 * median(heights) and large[0] is not rows[0]
    is_short = len(title.split()) <= _MAX_TITLE_WORDS  # a line of prose is tall too if it opens with a large initial
    return title if stands_out and is_short and not any(is_heading(text_of(row)) for row in large) else ""


def _line_beside(frame: Piece, rows: _Rows) -> int:
    """A picture alone on its page goes with the text before it."""
    distances = ((distance(frame, piece), line) for line, row in rows for piece in row)
    return min(distances, default=((), rows[0][0]))[1]


def _phrases(rows: _Rows) -> dict[int, list[looks.Phrase]]:
    """By line, the words whose font stands out from the book's usual one. Numbers and scores stay plain."""
    styles = Counter(stars for _line, row in rows for piece in row for _word, stars in piece.words)
    plain = ("", styles.most_common(1)[0][0])
    phrases = defaultdict(list)
    for line, row in rows:
        for stars, run in groupby((each for piece in row for each in piece.words), lambda each: each[1]):
            text = "" if stars in plain else _cleaned(" ".join(word for word, _stars in run))
            if (words := re.search(r"\w(?:.*\w)?", text.replace("- ", "-"))) and not re.search("[0-9]", text):
                phrases[line].append((words[0], stars))
    return phrases


def _cleaned(text: str) -> str:
    text = re.sub(f"[{_HYPHENS}]$", "-", text).replace("\x02", "-").replace("\ufffe", "-")
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    # pdfium gives a letter beyond U+FFFF as its two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return tidy(without_controls(text))


def _pages(name: str, data: bytes, pictures: Pictures) -> list[list[Piece]]:
    if IN_BROWSER:
        raise InputError(_.later("Reading a PDF takes an installed Tablée. Here, open the book as DOCX, ODT or text."))
    try:
        import pypdfium2
    except ImportError:
        missing = _.later('Reading a PDF needs the "pdf" extra. Add it with: pip install "tablee[pdf]"')
        raise InputError(missing) from None
    try:
        with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise InputError(_.later("{name} has more than {limit} pages.", name=name, limit=number(MAX_PAGES)))
            found, room = [], MAX_TEXT_LENGTH
            for page in document:
                with closing(page), closing(page.get_textpage()) as text:
                    if (length := text.count_chars()) > MAX_PAGE_LENGTH:
                        message = _.later("A page of {name} has more than {limit} characters.")
                        raise InputError(message(name=name, limit=number(MAX_PAGE_LENGTH)))
                    if (room := room - length) < 0:
                        raise too_long()
                    codes = (pypdfium2.raw.FPDFText_GetUnicode(text.raw, index) for index in range(length))
                    letters = "".join(chr(code) if 0 < code < 0x110000 else " " for code in codes)
                    found.append(list(_pieces(letters, text, page.get_rotation())))
                    for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
                        pictures.add(len(found), image, _frame(image, page.get_rotation()), found[-1])
            return found
    except pypdfium2.PdfiumError:
        raise InputError(_.later("Cannot open the PDF {name}. It is damaged, or has a password.", name=name)) from None


def _pieces(letters: str, text: Any, rotation: int) -> Iterator[Piece]:
    """Words that follow each other closely on one line."""
    piece, end = None, 0
    for word in _WORD.finditer(letters):
        first, last = (_upright(text.get_charbox(at, loose=True), rotation) for at in (word.start(), word.end() - 1))
        following = Piece(word[0], first[0], max(first[2], last[2]), first[1], first[3])
        following.words.append((word[0], _stars(text, (word.start() + word.end() - 1) // 2)))
        if piece and piece.runs_into(following):
            piece.text += " " * (word.start() > end) + word[0]
            piece.words += following.words
            piece.right = following.right
        else:
            yield from [piece] if piece else []
            piece = following
        end = word.end()
    yield from [piece] if piece else []


def _stars(text: Any, index: int) -> str:
    """The emphasis of one letter, from the name and the flags of its font."""
    from pypdfium2.raw import FPDFText_GetFontInfo

    name, flags = ctypes.create_string_buffer(256), ctypes.c_int()
    FPDFText_GetFontInfo(text.raw, index, name, len(name), flags)
    return "**" * bool(_BOLD.search(name.value)) + "*" * bool(flags.value & _ITALIC_FLAG or _ITALIC.search(name.value))


def _frame(image: Any, rotation: int) -> Piece:
    bounds, container = image.get_bounds(), image.container
    while container:  # a picture in a group is placed from that group's corner
        bounds, container = container.get_matrix().on_rect(*bounds), container.container
    left, top, right, bottom = _upright(bounds, rotation)
    return Piece("", left, right, top, bottom)


def _upright(box: tuple[float, float, float, float], rotation: int) -> tuple[float, float, float, float]:
    """Left, top, right and bottom as the page is shown, counting downwards."""
    left, bottom, right, top = box
    turned = {90: (bottom, left, top, right), 180: (-right, bottom, -left, top), 270: (-top, -right, -bottom, -left)}
    return turned.get(rotation, (left, -top, right, -bottom))
