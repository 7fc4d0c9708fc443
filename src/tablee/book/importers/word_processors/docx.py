"""The paragraphs of a DOCX file."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from xml.etree.ElementTree import Element

from tablee.book.importers.word_processors.content import MAX_STYLE_DEPTH, Paragraph, Run, row
from tablee.kit.office import WORD, without_namespaces
from tablee.kit.office_numbers import BULLET, Numbers, value

_OTHER_PARTS = ("styles.xml", "numbering.xml", "footnotes.xml", "endnotes.xml", "_rels/document.xml.rels")
PARTS = (WORD, *(f"word/{part}" for part in _OTHER_PARTS))
_SKIPPED = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"}
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SYMBOLS = {"F0E0": "→", "F0E8": "→", "F0AE": "→", "F0B7": "•"}
_LEADING_FIELD = re.compile(r'\s*(?:(REF|PAGEREF)\s+|HYPERLINK\s+(?:""\s+)?\\l\s+)"?([^\s"]+)', re.IGNORECASE)
_MAX_FIELD_DEPTH = 20


@dataclass
class _Field:
    instruction: str = ""
    shows: bool = False
    """Its instruction is over, and its result has begun."""


@dataclass
class _Writing:
    """A paragraph being read."""

    paragraph: Paragraph = field(default_factory=Paragraph)
    style: str = ""
    boxes: list[Paragraph] = field(default_factory=list)


def paragraphs(files: Mapping[str, bytes]) -> list[Paragraph]:
    document, *others = (without_namespaces(files.get(part, b"<none/>")) for part in PARTS)
    return list(_Reader(*others).blocks(document))


def _is_on(setting: Element | None) -> bool:
    return setting is not None and setting.get("val") not in ("0", "false", "off")


class _Reader:
    def __init__(
        self, styles: Element, numbering: Element, footnotes: Element, endnotes: Element, links: Element
    ) -> None:
        self._styles = {each.get("styleId", ""): each for each in styles.findall("style")}
        self._numbers, self._autonumbers = Numbers(numbering), count(1)
        self._notes = {(f"{each.tag}Reference", each.get("id")): each for each in (*footnotes, *endnotes)}
        self._targets = {each.get("Id"): each.get("Target", "") for each in links if each.get("Id")}
        self._fields: list[_Field] = []
        self._bookmarks: list[str] = []
        self._unfinished: _Writing | None = None
        self._inherited: dict[tuple[str, str], Element | None] = {}

    def blocks(self, parent: Element) -> Iterator[Paragraph]:
        for element in parent:
            if element.tag == "p":
                yield from self._paragraph(element)
            elif element.tag == "tr" and element.find("trPr/del") is None:
                yield from row([list(self.blocks(cell)) for cell in element if cell.tag in ("tc", "sdt")])
            elif element.tag == "bookmarkStart":
                self._bookmarks.append(element.get("name", ""))
            elif element.tag != "tr" and element.tag not in _SKIPPED:
                yield from self.blocks(element)

    def _of_style(self, style_id: str, path: str) -> Element | None:
        """A setting of a style, or of those on which it is based."""
        if (style_id, path) not in self._inherited:
            found, style = None, self._styles.get(style_id)
            for _depth in range(MAX_STYLE_DEPTH):
                if style is None or (found := style.find(path)) is not None:
                    break
                style = self._styles.get(value(style, "basedOn"))
            self._inherited[style_id, path] = found
        return self._inherited[style_id, path]

    def _paragraph(self, element: Element) -> Iterator[Paragraph]:
        writing, self._unfinished = self._unfinished or _Writing(), None
        paragraph = writing.paragraph
        writing.style = style = value(element, "pPr", "pStyle")
        paragraph.bookmarks += self._bookmarks
        self._bookmarks = []
        self._inline(element, writing, Run(""))
        mark = element.find("pPr/rPr")
        # With its mark deleted, a paragraph runs on into the next one and takes no number.
        if mark is not None and any(mark.find(tag) is not None for tag in ("del", "moveFrom")):
            self._unfinished = writing
            return
        name = (value(self._of_style(style, "name")) or style).lower()
        is_hidden = _is_on(element.find("pPr/rPr/vanish")) or _is_on(self._of_style(style, "rPr/vanish"))
        if re.fullmatch(r"toc ?[1-9]|contents [1-9]", name) or (is_hidden and not paragraph.text):
            return

        def setting(*path: str) -> str:
            return value(element, "pPr", *path) or value(self._of_style(style, "/".join(("pPr", *path))))

        heading = re.fullmatch(r"(?:heading|titre) ?([1-9])", name)
        paragraph.level = int(heading[1]) if heading else (int(setting("outlineLvl") or 9) + 1) % 10
        if list_id := setting("numPr", "numId"):
            depth = int(setting("numPr", "ilvl") or self._numbers.depth_of_style(list_id, style))
            paragraph.label, paragraph.series = self._numbers.next_label(list_id, depth), f"{list_id}/{depth}"
        elif name.startswith("list") and not paragraph.label:
            paragraph.label = BULLET
        yield paragraph
        yield from writing.boxes

    def _inline(self, parent: Element, writing: _Writing, look: Run) -> None:
        for element in parent:
            if element.tag == "r":
                self._run(element, writing, look)
            elif element.tag == "hyperlink":
                address = self._targets.get(element.get("id")) or f"#{element.get('anchor', '')}"
                self._inline(element, writing, look._replace(bookmark=address[1:] if address[0] == "#" else ""))
            elif element.tag == "fldSimple":
                self._inline(element, writing, _in_field(element.get("instr", ""), look))
                self._close_field(_Field(element.get("instr", ""), shows=len(element) > 0), writing)
            elif element.tag not in _SKIPPED:
                self._content(element, writing, look)

    def _run(self, run: Element, writing: _Writing, look: Run) -> None:
        own, style = run.find("rPr"), value(run, "rPr", "rStyle")

        def is_set(name: str) -> bool:
            settings = (
                None if own is None else own.find(name),
                self._of_style(style, f"rPr/{name}"),
                self._of_style(writing.style, f"rPr/{name}"),
            )
            return _is_on(next((each for each in settings if each is not None), None))

        if is_set("vanish"):
            for mark in run.findall("fldChar"):
                self._field_mark(mark.get("fldCharType", ""), writing)
        else:
            self._inline(run, writing, look._replace(bold=is_set("b"), italic=is_set("i")))

    def _content(self, element: Element, writing: _Writing, look: Run) -> None:
        tag, paragraph = element.tag, writing.paragraph
        if tag in ("t", "sym") or tag in _SIGNS:
            if all(each.shows for each in self._fields):
                for each in self._fields:
                    look = _in_field(each.instruction, look)
                text = _SIGNS.get(tag) or _SYMBOLS.get(element.get("char", "")) or element.text or ""
                paragraph.runs.append(look._replace(text=text))
        elif tag == "fldChar":
            self._field_mark(element.get("fldCharType", ""), writing)
        elif tag == "instrText" and self._fields:
            self._fields[-1].instruction = (self._fields[-1].instruction + (element.text or ""))[:300]
        elif tag == "bookmarkStart":
            paragraph.bookmarks.append(element.get("name", ""))
        elif tag == "txbxContent":
            writing.boxes += self.blocks(element)
        elif (note := self._notes.pop((tag, element.get("id")), None)) is not None:
            paragraph.add_footnote(self.blocks(note))
        elif tag in ("blip", "imagedata"):
            target = self._targets.get(element.get("embed") or element.get("link") or element.get("id"), "")
            paragraph.pictures.append(posixpath.normpath(posixpath.join("/word", target)).lstrip("/"))
        else:
            self._inline(element, writing, look)

    def _field_mark(self, kind: str, writing: _Writing) -> None:
        if kind == "begin":
            self._fields = [*self._fields[-_MAX_FIELD_DEPTH:], _Field()]
        elif kind == "separate" and self._fields:
            self._fields[-1].shows = True
        elif kind == "end" and self._fields:
            self._close_field(self._fields.pop(), writing)

    def _close_field(self, closed: _Field, writing: _Writing) -> None:
        # Word saves the result of every field but this one.
        if not closed.shows and closed.instruction.strip().upper().startswith("AUTONUM"):
            writing.paragraph.label, writing.paragraph.series = str(next(self._autonumbers)), "AUTONUM"


def _in_field(instruction: str, look: Run) -> Run:
    found = _LEADING_FIELD.match(instruction)
    return look._replace(bookmark=found[2], is_field=bool(found[1])) if found else look
