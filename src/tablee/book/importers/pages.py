"""Text that was laid out on pages, without its page numbers, running heads and hyphens.

A form feed opens each page. Text copied from a PDF has none, and its page numbers are told by their order alone.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tablee.base.i18n import catalogue
from tablee.book.importers import numbered
from tablee.book.importers.columns import one_column
from tablee.book.importers.headings import is_heading, references_in, referred_to
from tablee.book.importers.hyphens import without_hyphens
from tablee.book.importers.limits import check_numbers
from tablee.book.importers.manuscript import MAX_LABEL_LENGTH, Converted
from tablee.book.importers.places import moved, with_notes
from tablee.book.importers.references import awaits_number
from tablee.book.problems import Problem

_ = catalogue(__file__)

_EDGE_LINES = 3
_MAX_HEAD_LENGTH = 120
_BARE = re.compile(r"[-–—\[( ]*([0-9]{1,4})[-–—\]) ]*")
_NAMED_PAGE = re.compile(r"[-–— ]*(?:Page|PAGE|page|[Pp]\.) ?[0-9]+(?: ?(?:/|of|sur|de) ?[0-9]+)?[-–— ]*")
_OPENING_NUMBER = re.compile(r"§? ?([0-9]{1,5})[.):]? ?[A-ZÀ-Ý«“\"]")
_CUT_SCORES = re.compile(
    r"\b(?:skill|habilet[eé])(?: ?[:=]?\n[0-9]+,? ?|\W{0,3}[0-9]+,?\n)(?:stamina|endurance)"
    r"|\b(?:skill|habilet[eé])\W{0,3}[0-9]+,? (?:stamina|endurance) ?[:=]?\n[0-9]",
    re.IGNORECASE,
)
_BULLET = re.compile("^\\s*[▸▶►‣▪■●◦➢➤\uf0b7\uf0a7\uf0d8] ?")
_RANGE = re.compile(r"([0-9]{1,5}) ?[-–—] ?([0-9]{1,5})")
_SENTENCE_END = re.compile(r"[.!?…:»”\")][*_\s]*$")


@dataclass(frozen=True)
class _Line:
    place: int
    page: int
    text: str


def read_text(lines: Sequence[str]) -> Converted | None:
    """A numbered manuscript, which may have been saved or copied from a PDF."""
    check_numbers(lines)
    if not (in_order := one_column(lines)):
        return read(lines, "text")
    converted = read([text for _line, text in in_order], "text")
    return converted and moved(converted, [line for line, _text in in_order])


def read(lines: Sequence[str], format_name: str, title: str = "") -> Converted | None:
    written = list(_written(lines))
    is_paged = any(line.page for line in written)
    notes = []
    if is_paged:
        dropped = _furniture(written)
    elif dropped := _pages_by_order(written):
        message = _.later(
            "{count} lines are taken for page numbers and left out. This is the first.", count=len(dropped)
        )
        notes.append(Problem("page-numbers", "warning", min(dropped) + 1, "", message))
    else:
        return numbered.read(lines, format_name, title=title)
    kept = _closed_up(lines, [line for line in written if line.place not in dropped], dropped)
    converted = numbered.read([text for _line, text in kept], format_name, title=title)
    return converted and with_notes(moved(converted, [line for line, _text in kept]), notes)


def _written(lines: Sequence[str]) -> Iterator[_Line]:
    page = 0
    for place, line in enumerate(lines):
        text = " ".join(line.split())
        opening = line.count("\f", 0, len(line) - len(line.lstrip()))
        if text:
            yield _Line(place, page + opening, text)
        page += line.count("\f")


def _closed_up(lines: Sequence[str], kept: list[_Line], dropped: set[int]) -> list[tuple[int, str]]:
    """Each line with its number. A sentence that a page cuts in two is whole again."""
    closed: list[tuple[int, str]] = []
    whole = without_hyphens([lines[line.place].replace("\f", "") for line in kept])
    for before, line, text in zip([None, *kept], kept, whole, strict=False):
        if not text.strip():
            continue
        if closed and _must_join(closed[-1][1], text.strip()):
            closed[-1] = closed[-1][0], closed[-1][1].rstrip() + " " + text.strip()
            continue
        if before and line.place > before.place + 1:
            is_cut = line.page > before.page or not dropped.isdisjoint(range(before.place, line.place))
            if not line.text[0].islower() and (not is_cut or _SENTENCE_END.search(before.text[-20:])):
                closed.append((before.place + 2, ""))
        closed.append((line.place + 1, _BULLET.sub("- ", text)))
    return closed


def _must_join(line: str, following: str) -> bool:
    """A foe's scores and a bulleted choice are each read from one line."""
    end = line.rstrip()[-40:]
    if _CUT_SCORES.search(f"{end}\n{following[:20]}"):
        return True
    if not line.lstrip().startswith("- ") or len(line) > MAX_LABEL_LENGTH:
        return False
    if is_heading(following):
        return end.endswith(":")
    return not _BULLET.match(following) and following[0] != "-" and not re.search(r"[0-9.!?…»”]$", end)


def _furniture(written: list[_Line]) -> set[int]:
    """The places of the page numbers and running heads. Each that is found may uncover another."""
    pages: dict[int, list[_Line]] = defaultdict(list)
    for line in written:
        pages[line.page].append(line)
    referred = referred_to([line.text for line in written])
    uses = Counter(_number(line) for line in written)
    referred -= {opening[1] for line in written if (opening := _OPENING_NUMBER.match(line.text))}
    awaited = {line.place for before, line in pairwise(written) if awaits_number(before.text)}
    dropped: set[int] = set()
    numbered_edges: set[int] = set()
    for _round in range(_EDGE_LINES):
        for edge in (-1, 0):
            outermost = [lines[edge] for lines in pages.values() if lines and len(lines[edge].text) < _MAX_HEAD_LENGTH]
            found = _repeated(outermost, len(pages), is_foot=bool(edge))
            if edge not in numbered_edges:
                numbers = _page_numbers(outermost, uses, referred) or _lone_page_numbers(outermost, uses, awaited, edge)
                numbers += [] if edge else _paragraphs_of_the_page(outermost, pages, uses)
                numbered_edges |= {edge} if numbers else set()
                found += numbers
            for line in set(found):
                dropped.add(line.place)
                uses[_number(line)] -= 1
                pages[line.page].pop(edge)
    return dropped | _strays([line for line in written if line.place not in dropped])


def _number(line: _Line) -> str:
    found = _BARE.fullmatch(line.text) if len(line.text) < 20 else None
    return str(int(found[1])) if found else ""


def _page_numbers(outermost: list[_Line], uses: Counter[str], referred: set[str]) -> list[_Line]:
    """Bare numbers that rise with the pages, unless they are the only paragraphs of those numbers."""
    runs: dict[int, list[_Line]] = defaultdict(list)
    for line in outermost:
        if number := _number(line):
            runs[int(number) - line.page].append(line)
    found = []
    for run in runs.values():
        needed = sum(uses[_number(line)] == 1 and _number(line) in referred for line in run)
        is_regular = 2 * len(run) > run[-1].page - run[0].page
        if is_regular and len(run) > (1 if 2 * len(run) >= len(outermost) else 3) and 3 * needed <= len(run):
            found += run
    return found


def _lone_page_numbers(outermost: list[_Line], uses: Counter[str], awaited: set[int], edge: int) -> list[_Line]:
    """With too few pages to show a series, a number at the foot is the page's if a paragraph has it too."""
    feet = outermost[:-1] if edge and len(outermost) < 4 else []
    return [line for line in feet if _number(line) and uses[_number(line)] > 1 and line.place not in awaited]


def _paragraphs_of_the_page(tops: list[_Line], pages: dict[int, list[_Line]], uses: Counter[str]) -> list[_Line]:
    """Heads such as `12–15`, or `12` over a page with one paragraph."""
    ranges = [line for line in tops if (found := _RANGE.fullmatch(line.text)) and uses[str(int(found[2]))]]
    alone = [line for line in tops if _number(line) and uses[_number(line)] > 1]
    repeated = {line for line in alone if _number(line) in map(_number, pages[line.page][1:])}
    if not ranges:
        return list(repeated)
    first_places: dict[str, int] = {}
    for line in (line for lines in pages.values() for line in lines):
        first_places.setdefault(_number(line), line.place)
    return ranges + [line for line in alone if line in repeated or first_places[_number(line)] < line.place]


def _repeated(outermost: list[_Line], page_count: int, *, is_foot: bool) -> list[_Line]:
    """Words that come back page after page, with or without the page's number."""
    alike: dict[tuple[str, int | None], list[_Line]] = defaultdict(list)
    found = [line for line in outermost if _NAMED_PAGE.fullmatch(line.text) and not line.text.islower()]
    for line in outermost:
        if is_heading(line.text) or _RANGE.fullmatch(line.text) or any(references_in(line.text)):
            continue
        alike[line.text, None].append(line)
        for digits in re.finditer("[0-9]{1,4}", line.text):
            words = line.text[: digits.start()] + line.text[digits.end() :]
            alike[words, int(digits[0]) - line.page].append(line)
    for (words, offset), lines in alike.items():
        is_everywhere = len(lines) > 1 and len(lines) >= 0.8 * page_count - (page_count > 2)
        is_close = any(later.page - line.page <= 4 for line, later in zip(lines, lines[2:], strict=False))
        # The last words of several endings may well fall at the foot of their pages.
        may_be_prose = offset is None and (_SENTENCE_END.search(words) or (is_foot and len(lines) < 0.4 * page_count))
        if (is_everywhere and (len(lines) > 2 or not may_be_prose)) or (is_close and not may_be_prose):
            # At the top of the first page, it is the title.
            found += [line for line in lines if line.page or is_foot or offset is not None]
    return found


def _strays(written: list[_Line]) -> set[int]:
    """Heads that an earlier layout left in the text: they come back, and always stand alone above a number."""
    between: dict[str, list[int]] = defaultdict(list)
    for before, line, after in zip(written, written[1:], written[2:], strict=False):
        is_apart = _number(after) and line.place > before.place + 1 and after.place == line.place + 1
        if is_apart and len(line.text) < 60 and line.text[-1] not in ".!?…" and not any(references_in(line.text)):
            between[line.text] += [line.place] if any(references_in(before.text)) else []
    uses = Counter(line.text for line in written)
    return {place for text, places in between.items() if len(places) == uses[text] > 1 for place in places}


def _pages_by_order(written: list[_Line]) -> set[int]:
    """With no form feed, page numbers are a second series that runs through the first and repeats its numbers."""
    named = [place for place, line in enumerate(written) if len(line.text) < 30 and _NAMED_PAGE.fullmatch(line.text)]
    if len(named := [place for place in named if not written[place].text.islower()]) > 2:
        return {written[place].place for place in named} | _heads_beside(written, named)
    bare = [place for place, line in enumerate(written) if _number(line)]
    bare = [place for place in bare if not (place and _is_awaited(written, place))]
    values = {place: int(_number(written[place])) for place in bare}
    if len(set(values.values())) > len(bare) - 3:
        return set()
    paragraphs = _best_rising({place: (value, _weight(written, place)) for place, value in values.items()})
    pages = [place for place in bare if place not in paragraphs]
    steps = [values[later] - values[place] for place, later in pairwise(pages)]
    cuts_sentences = sum(_weight(written, place) < _HEADING_WEIGHT for place in pages)
    if len(pages) < 3 or sum(0 < step < 4 for step in steps) < 0.8 * len(steps) or 4 * cuts_sentences < len(pages):
        return set()
    return {written[place].place for place in pages} | _heads_beside(written, pages)


def _is_awaited(written: list[_Line], place: int) -> bool:
    """Whether a number ends a reference. If another number follows, this one is the page's."""
    following = written[place + 1].text if place + 1 < len(written) else ""
    return awaits_number(written[place - 1].text) and not re.match(r"[0-9]+[.,)]", following)


_HEADING_WEIGHT = 3


def _weight(written: list[_Line], place: int) -> int:
    """How much a number looks like a paragraph's: after the end of one, and before the start of a sentence."""
    before = written[place - 1].text[-80:] if place else "."
    after = written[place + 1].text if place + 1 < len(written) else "0"
    if after[0].islower() or after[0].isdecimal():
        return 1
    if any(references_in(before)):
        return _HEADING_WEIGHT + 1
    return _HEADING_WEIGHT if _SENTENCE_END.search(before) or before.isupper() or before.isdecimal() else 2


def _best_rising(candidates: dict[int, tuple[int, int]]) -> set[int]:
    """The places of the rising series of greatest weight, given each place's value and weight."""
    values: list[int] = []
    best: list[tuple[int, int]] = []  # For each of `values`, the weight and last place of the best series up to it.
    previous: dict[int, int] = {}
    for place, (value, weight) in candidates.items():
        rank = end = bisect_left(values, value)
        total, previous[place] = best[rank - 1] if rank else (0, -1)
        total += weight
        if rank < len(values) and values[rank] == value and best[rank][0] > total:
            continue
        while end < len(values) and best[end][0] <= total:
            end += 1
        values[rank:end], best[rank:end] = [value], [(total, place)]
    series, place = set(), best[-1][1]
    while place >= 0:
        series.add(place)
        place = previous[place]
    return series


def _heads_beside(written: list[_Line], pages: list[int]) -> set[int]:
    """The lines that come back next to most page numbers."""
    beside = [written[near] for place in pages for near in (place - 1, place + 1) if 0 < near < len(written)]
    uses = Counter(line.text for line in beside)
    return {line.place for line in beside if uses[line.text] > max(2, 0.4 * len(pages))}
