"""pangamebook: Pandoc Markdown in which `# name` opens a section and `[name]` links to it."""

import re

from tablee.base.i18n import catalogue
from tablee.book.importers.endings import mark_endings
from tablee.book.importers.front_matter import read_front_matter
from tablee.book.importers.manuscript import Converted, Manuscript, link, without_markers
from tablee.book.importers.retelling import Retelling, Told
from tablee.book.importers.sentences import blocks_of, list_stated_rules, named_link, write_block

_ = catalogue(__file__)

_SECTION = re.compile(r"^[^\S\n]*#+[^\S\n]+([a-z0-9_]{1,100})[^\S\n]*(?:\{[^{}\n]*\})?[^\S\n]*$", re.MULTILINE)
_LINK = re.compile(r"(?<![!\\\]])(?:\[([^\[\]]{1,300})\](?=\[))?\[([a-z0-9_]{1,100})\](?![(:\[])")


def recognises(text: str) -> bool:
    names = set(_SECTION.findall(text))
    if names and re.search(r"^[^\S\n]*gamebook-[\w-]+\s*:", text[:3000], re.MULTILINE | re.IGNORECASE):
        return True
    return any(name in names and not name.isdecimal() for _label, name in _LINK.findall(text))


def read(text: str) -> Converted:
    book = Manuscript(text)
    setting = re.search(r"^gamebook-header-level\s*:\s*([1-6])", text[:3000], re.MULTILINE)
    heading = re.compile(rf"\s*#{{{setting[1] if setting else 1}}}\s+(.*)")
    sections: list[tuple[int, str, list[tuple[int, str]]]] = [(1, "", [])]
    for line, content in enumerate(read_front_matter(without_markers(text).split("\n"), book), 1):
        if found := heading.match(content):
            named = _SECTION.match(content)
            sections.append((line, named[1] if named else "", [] if named else [(line, f"### {found[1]}"), (line, "")]))
        else:
            sections[-1][2].append((line, content))
    linked = [
        [(first, _linked(block, book)) for first, block in blocks_of(body)] if name else []
        for _line, name, body in sections
    ]
    story = [Told(name, line, blocks) for (line, name, _body), blocks in zip(sections, linked, strict=True) if name]
    start = "1" if any(each.name == "1" for each in story) else next((each.name for each in story), "")
    retelling = Retelling(story, start, book, wrapped=True)
    for (line, name, body), blocks in zip(sections, linked, strict=True):
        if name:
            book.open(name, line)
            if retelling.write(name):
                continue
        else:
            book.here = book.opening
            if book.passages:
                book.note(line, _.later("This chapter is outside the story, so it joins the introduction."))
        for first, block in blocks or blocks_of(body):
            write_block(book, first, block)
            list_stated_rules(book, first, block)
    retelling.declare()
    book.start_at(start)
    mark_endings(book)
    return book.finish("pangamebook")


def _linked(block: str, book: Manuscript) -> str:
    def linked(found: re.Match[str]) -> str:
        # Pandoc prints a misspelt link as it stands. Here it stays a link, which the checker finds broken.
        book.links += 1
        return link(found[1], found[2]) if found[1] else named_link(found[2])

    return _LINK.sub(linked, block)
