"""Manuscripts with numbered paragraphs, in plain text or Markdown, or taken out of a word processor's file."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tablee.book.importers import references
from tablee.book.importers.blocks import Block, Numbered
from tablee.book.importers.endings import mark_endings
from tablee.book.importers.front_matter import read_front_matter
from tablee.book.importers.headings import find_headings
from tablee.book.importers.manuscript import Converted, Manuscript, without_markers
from tablee.book.importers.monsters import (
    MAX_NAME_LENGTH,
    Monster,
    is_header,
    monsters_in,
    scores_on_one_line,
    table_row,
    tidy_name,
)

_OPENS_BLOCK = re.compile(r"\s*(?:[-*•–—]\s|[>#|«]|!\[)")
_CLOSES_BLOCK = re.compile(r"[.!?…:»”\"0-9][*_)\]\s]*$")
_ANCHOR = re.compile(r"\[([^\[\]\n]{1,300})\]\(#[a-z-]*([0-9]{1,5})\)")


def read(
    lines: Sequence[str],
    format_name: str = "text",
    notes: Iterable[object] = (),
    *,
    wrapped: bool = True,
    title: str = "",
) -> Converted | None:
    """None if no paragraph is numbered. `wrapped` lines may break in the middle of a sentence."""
    book = Manuscript("\n".join(line for line in lines[:3000] if line.strip()))
    book.title = title
    lines = read_front_matter([_ANCHOR.sub(_spelt_out, without_markers(line)) for line in lines], book)
    headings, page_numbers = find_headings(lines)
    if not headings:
        return None
    from tablee.book.importers.prose import write_story  # large, and a book in our format does not need it

    for note in notes:
        book.note(1, note)
    numbered = [(place + 1, line.replace("\f", "")) for place, line in enumerate(lines)]
    bodies = [
        [(heading.place + 1, heading.rest)]
        + [numbered[place] for place in range(heading.place + 1, end) if place not in page_numbers]
        for heading, (_start, end) in zip(headings, pairwise([*(h.place for h in headings), len(lines)]), strict=True)
    ]
    introduction = _opening(numbered[: headings[0].place], book, wrapped)
    texts = ["\n".join(text for _line, text in body) for body in bodies]
    spoken, implied = map(references.count_spoken, texts), map(references.implied_targets, texts)
    counts = list(zip(spoken, implied, strict=True))
    names = {heading.name for heading in headings}
    habit = sum(len(targets) - said for said, targets in counts) > 0
    paragraphs = [
        # In a book that says "turn to", a list that ends in numbers is more likely a list of prices.
        Numbered(
            heading.name,
            heading.place + 1,
            heading.title,
            list(blocks_in(body, wrapped)),
            bare=habit or (not said and names.issuperset(targets)),
        )
        for heading, body, (said, targets) in zip(headings, bodies, counts, strict=True)
    ]
    start = _start(introduction, headings[0].name, names)
    write_story(introduction, paragraphs, start, book)
    book.start_at(start)
    mark_endings(book)
    return book.finish(format_name)


def _spelt_out(found: re.Match[str]) -> str:
    """A Markdown link to a number, as a reference in words."""
    before = found.string[max(0, found.start() - 60) : found.start()]
    if references.count_spoken(found[1]) or (references.awaits_number(before) and found[2] in found[1]):
        return found[1]
    return f"→ {found[2]}" if found[1].strip("*_") == found[2] else f"{found[1]} → {found[2]}"


def _opening(lines: list[tuple[int, str]], book: Manuscript, wrapped: bool) -> list[Block]:
    written = [(line, text.strip()) for line, text in lines if text.strip()]
    if written and not book.title and len(written[0][1]) < 100 and not written[0][1].endswith("."):
        book.title = written.pop(0)[1].strip("#*_= ")
        if written and (signed := re.fullmatch(r"[*_]*(?:par|by|de) (.{1,60}?)[*_]*", written[0][1], re.IGNORECASE)):
            book.author = signed[1]
            del written[0]
    first = written[0][0] if written else len(lines) + 1
    return list(_joined([Block(line, text) for line, text in lines if line >= first], wrapped))


def _start(introduction: Sequence[Block], first: str, names: Collection[str]) -> str:
    """Paragraph 1, unless the introduction ends by sending the reader to another."""
    sent = [each.target for block in introduction[-2:] for each in references.references_of(block.text, bare=False)]
    if len(sent) == 1 and sent[0] in names:
        return sent[0]
    return first if first == "0" or "1" not in names else "1"


def blocks_in(body: list[tuple[int, str]], wrapped: bool) -> Iterator[Block]:
    found: list[Block] = []
    in_table = False
    body = scores_on_one_line(body)
    for place, (line, text) in enumerate(body):
        if in_table and (monster := table_row(text)):
            found.append(Block(line, monster=monster))
        elif is_header(text) and any(table_row(row) for _line, row in body[place + 1 : place + 4]):
            in_table = True
        elif not in_table or re.search(r"\w", text):
            in_table = False
            for part in monsters_in(text):
                found.append(Block(line, part) if isinstance(part, str) else Block(line, "", _named(part, found)))
    return _joined(found, wrapped)


def _named(monster: Monster, above: list[Block]) -> Monster:
    """A name may stand on a line of its own, above the scores."""
    last = next((block for block in reversed(above[-3:]) if block.monster or block.text.strip()), None)
    name = last.text.strip() if last else ""
    if (
        last
        and not (monster.name or monster.has_luck)
        and 0 < len(name) < MAX_NAME_LENGTH // 2
        and name[-1] not in ".!?"
    ):
        monster, last.text = replace(monster, name=tidy_name(name), written=f"{name} {monster.written}"), ""
    return monster


def _joined(lines: list[Block], wrapped: bool) -> Iterator[Block]:
    run: list[Block] = []
    for block in [*lines, Block(0)]:
        last = run[-1].text if run else ""
        if not block.text.strip() and not block.monster and block.line and references.awaits_number(last):
            continue
        follows = not _CLOSES_BLOCK.search(last[-30:]) or block.text.lstrip()[:1].islower() or _is_full(last)
        is_way = bool(references.bare_targets(last) or (last and references.bare_targets(block.text)))
        if run and not (
            wrapped and block.text.strip() and follows and not is_way and not _OPENS_BLOCK.match(block.text)
        ):
            yield Block(run[0].line, "\n".join(each.text.strip() for each in run))
            run = []
        if block.monster:
            yield block
        elif block.text.strip():
            run.append(block)


def _is_full(line: str) -> bool:
    """Whether a line may have ended only for lack of room."""
    return 60 < len(line) <= 100 or (
        line[-1:].isdecimal() and len(line) > 40 and not references.count_spoken(line[-40:])
    )
