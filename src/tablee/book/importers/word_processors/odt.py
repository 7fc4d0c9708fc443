"""The paragraphs of an ODT file, with the numbers of its lists and of its outline."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from tablee.book.importers.word_processors.content import MAX_STYLE_DEPTH, Paragraph, Run, row
from tablee.kit.office import OPEN_DOCUMENT, without_namespaces
from tablee.kit.office_numbers import BULLET, spelled

PARTS = (OPEN_DOCUMENT, "styles.xml")
_SKIPPED = {"tracked-changes", "annotation", "table-of-content", "number", "hidden-text", "ruby-text", "script"}
_SIGNS = {"tab": "\t", "line-break": "\n", "s": " "}
_BOOKMARKS = {"bookmark", "bookmark-start", "reference-mark", "reference-mark-start"}
_FIELDS = {"bookmark-ref", "reference-ref", "sequence-ref"}
_SHAPES = {"frame", "custom-shape", "rect", "g"}


@dataclass
class _List:
    """One count, which later lists may continue."""

    name: str
    counts: dict[int, int] = field(default_factory=dict)

    def next_label(self, style: Mapping[int, Element], depth: int, start: str | None) -> str:
        def first(level: int) -> int:
            return int(style[level].get("start-value", "1")) if level in style else 1

        following = self.counts[depth] + 1 if depth in self.counts else first(depth)
        self.counts = {level: self.counts.get(level, first(level)) for level in range(1, depth)}
        self.counts[depth] = int(start or following)
        if depth not in style or not style[depth].tag.endswith(("number", "outline-level-style")):
            return BULLET
        own = style[depth]
        shown = range(max(depth - int(own.get("display-levels", "1")), 0) + 1, depth + 1)
        parts = [spelled(self.counts[level], style[level].get("num-format", "")) for level in shown if level in style]
        number = ".".join(filter(None, parts))
        return f"{own.get('num-prefix', '')[:50]}{number}{own.get('num-suffix', '')[:50]}".strip()


def paragraphs(files: Mapping[str, bytes]) -> list[Paragraph]:
    content, styles = (without_namespaces(files.get(part, b"<none/>")) for part in PARTS)
    reader = _Reader([*styles.findall("styles/*"), *content.findall("automatic-styles/*")])
    return [paragraph for body in content.findall("body") for paragraph in reader.blocks(body)]


def _by_level(style: Element) -> dict[int, Element]:
    return {int(each.get("level", "1")): each for each in style}


class _Reader:
    def __init__(self, styles: list[Element]) -> None:
        self._styles = {(each.get("family"), each.get("name")): each for each in styles if each.tag == "style"}
        self._list_styles = {
            each.get("name", ""): _by_level(each) for each in styles if each.tag in ("list-style", "outline-style")
        }
        self._outline_name = next((each.get("name", "") for each in styles if each.tag == "outline-style"), "")
        self._outline, self._names = _List("outline"), count()
        self._by_id: dict[str, _List] = {}
        self._latest = {self._outline_name: self._outline}

    def blocks(self, parent: Element) -> Iterator[Paragraph]:
        for element in parent:
            yield from self._block(element)

    def _block(self, element: Element, *, listed: bool = False) -> Iterator[Paragraph]:
        if element.tag in ("p", "h"):
            yield from self._paragraph(element, listed)
        elif element.tag == "list":
            first = next((each for each in element.iter() if each.tag in ("p", "h")), element)
            style = element.get("style-name") or self._inherited("paragraph", first, ".", "list-style-name") or ""
            yield from self._list(element, self._counted_in(element, style), style, 1)
        elif element.tag == "table-row":
            yield from row([list(self.blocks(cell)) for cell in element.findall("table-cell")])
        elif element.tag in _SHAPES:
            yield from self._shape(element, holder := Paragraph())
            yield holder
        elif element.tag not in _SKIPPED and element.get("display") != "none":
            yield from self.blocks(element)

    def _inherited(self, family: str, element: Element, holder: str, name: str) -> str | None:
        """A setting of an element's style, or of those on which it is based."""
        style = self._styles.get((family, element.get("style-name")))
        for _depth in range(MAX_STYLE_DEPTH):
            if style is None:
                break
            if (settings := style.find(holder)) is not None and name in settings.attrib:
                return settings.get(name)
            style = self._styles.get((family, style.get("parent-style-name")))
        return None

    def _counted_in(self, element: Element, style: str) -> _List:
        earlier = self._latest.get(style) if element.get("continue-numbering") == "true" else None
        counted = self._by_id.get(element.get("continue-list", "")) or earlier or _List(str(next(self._names)))
        self._latest[style] = counted
        if list_id := element.get("id"):
            self._by_id[list_id] = counted
        return counted

    def _list(self, element: Element, counted: _List, style: str, depth: int) -> Iterator[Paragraph]:
        for item in element:
            children = [child for child in item if child.tag not in ("soft-page-break", "number")]
            for child in children:
                if child.tag == "list":
                    yield from self._list(child, counted, child.get("style-name", style), min(depth + 1, 10))
                    continue
                found = list(self._block(child, listed=True))
                if found and child is children[0] and item.tag == "list-item":
                    levels = self._list_styles.get(item.get("style-override", style), {})
                    found[0].label = counted.next_label(levels, depth, item.get("start-value"))
                    found[0].series = f"{counted.name}/{depth}"
                yield from found

    def _paragraph(self, element: Element, listed: bool) -> Iterator[Paragraph]:
        paragraph, boxes = Paragraph(), list[Paragraph]()
        self._inline(element, paragraph, boxes, Run(""))
        if self._is_hidden("paragraph", element) and not paragraph.text:
            return
        if element.tag == "h":
            paragraph.level = depth = min(max(int(element.get("outline-level") or 1), 1), 10)
            style = self._inherited("paragraph", element, ".", "list-style-name")
            outline = self._list_styles.get(self._outline_name, {})
            is_counted = style in (None, self._outline_name) and element.get("is-list-header") != "true"
            if is_counted and not listed and depth in outline:
                start = element.get("start-value") if element.get("restart-numbering") == "true" else None
                paragraph.label, paragraph.series = self._outline.next_label(outline, depth, start), f"outline/{depth}"
            # A link to a heading names it by its words, after any number.
            paragraph.bookmarks += [
                f"{paragraph.text}|outline",
                f"{paragraph.label.rstrip('.')}.{paragraph.text}|outline",
            ]
        yield paragraph
        yield from boxes

    def _is_hidden(self, family: str, element: Element) -> bool:
        return self._inherited(family, element, "text-properties", "display") == "none"

    def _inline(self, element: Element, paragraph: Paragraph, boxes: list[Paragraph], look: Run) -> None:
        family = "paragraph" if element.tag in ("p", "h") else "text"
        if self._is_hidden(family, element):
            return
        if weight := self._inherited(family, element, "text-properties", "font-weight"):
            look = look._replace(bold=weight in ("bold", "600", "700", "800", "900"))
        if slant := self._inherited(family, element, "text-properties", "font-style"):
            look = look._replace(italic=slant != "normal")

        def write(text: str | None) -> None:
            if text:
                paragraph.runs.append(look._replace(text=re.sub(r"[ \t\r\n]+", " ", text)))

        write(element.text)
        for child in element:
            self._content(child, paragraph, boxes, look)
            write(child.tail)

    def _content(self, element: Element, paragraph: Paragraph, boxes: list[Paragraph], look: Run) -> None:
        tag = element.tag
        if tag in _SIGNS:
            paragraph.runs.append(look._replace(text=_SIGNS[tag]))
        elif tag in _BOOKMARKS:
            paragraph.bookmarks.append(element.get("name", ""))
        elif tag == "note":
            paragraph.add_footnote(each for body in element.findall("note-body") for each in self.blocks(body))
        elif tag in _SHAPES:
            boxes += self._shape(element, paragraph)
        elif tag not in _SKIPPED:
            if tag in _FIELDS:
                look = look._replace(bookmark=element.get("ref-name", ""), is_field=True)
            elif tag == "sequence":
                paragraph.bookmarks.append(element.get("ref-name", ""))
            elif element.get("href", "").startswith("#"):
                look = look._replace(bookmark=unquote(element.get("href", "")[1:]))
            self._inline(element, paragraph, boxes, look)

    def _shape(self, element: Element, holder: Paragraph) -> list[Paragraph]:
        """The paragraphs inside a shape. Its picture goes to `holder`."""
        # Several pictures in one frame are one drawing in several formats, of which the last is the commonest.
        holder.pictures += [each.get("href", "") for each in element.findall("image")[-1:]]
        return [each for child in element if child.tag != "image" for each in self._block(child)]
