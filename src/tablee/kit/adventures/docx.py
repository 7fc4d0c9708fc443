"""A DOCX document as Markdown, with the numbers that the word processor shows, since those are the places' keys."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from urllib.parse import quote
from xml.etree.ElementTree import Element

from tablee.base.i18n import InputError, catalogue
from tablee.base.textfiles import tidy
from tablee.kit.adventures.words import slug
from tablee.kit.office import MAX_ELEMENTS, WORD, attribute, intact, parsed, tag_of, without_namespaces
from tablee.kit.office_numbers import Numbers

_ = catalogue(__file__)

_PARTS = ("document.xml", "styles.xml", "footnotes.xml", "_rels/document.xml.rels", "numbering.xml")
_SKIPPED = {"del", "moveFrom", "instrText", "Fallback", "pPr", "rPr", "txbxContent"}
_SIGNS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_MARKUP = re.compile(r"[\\*_`]|(?<=\])\(")
_MAX_STYLE_DEPTH = 10


def markdown_of(name: str, files: Mapping[str, bytes]) -> str:
    parts = [files.get(f"word/{part}", b"<none/>") for part in _PARTS]
    if sum(part.count(b"<") for part in parts) > MAX_ELEMENTS or WORD not in files:
        raise InputError(_.later("{name} holds too much text to be an adventure.", name=name))
    with intact(name):
        document, styles, notes, links = map(parsed, parts[:-1])
        blocks = _Writer(document, styles, notes, links, Numbers(without_namespaces(parts[-1]))).blocks(document)
        # The items of one list stay on adjacent lines.
        groups = groupby(filter(str.strip, blocks), key=lambda block: bool(re.match(r" *(?:- |[0-9]+[.)] )", block)))
        return tidy("\n\n".join(("\n" if is_list else "\n\n").join(group) for is_list, group in groups)) + "\n"


def _value(parent: Element | None, path: str) -> str:
    return attribute(None if parent is None else parent.find("{*}" + path.replace("/", "/{*}")), "val")


class _Writer:
    def __init__(self, document: Element, styles: Element, notes: Element, links: Element, numbers: Numbers) -> None:
        self._styles = {attribute(each, "styleId"): each for each in styles.iterfind("{*}style")}
        self._numbers = numbers
        self._notes = {attribute(each, "id"): each for each in notes}
        self._targets = {each.get("Id"): each.get("Target", "").removeprefix("/word/") for each in links}
        self._bookmarks = {
            attribute(bookmark, "name"): paragraph
            for paragraph in document.iterfind(".//{*}p")
            for bookmark in paragraph.iterfind("{*}bookmarkStart")
        }
        titles = {key for key, style in self._styles.items() if _value(style, "name").lower() == "title"}
        self._has_title = any(attribute(each, "val") in titles for each in document.iterfind(".//{*}pStyle"))

    def blocks(self, parent: Element) -> Iterator[str]:
        for element in parent:
            if (tag := tag_of(element)) == "p":
                yield self._paragraph(element)
                yield from self._asides(element)
            elif tag == "tbl":
                yield from self._table(element)
            elif tag not in _SKIPPED:
                yield from self.blocks(element)

    def _asides(self, parent: Element) -> Iterator[str]:
        """Text boxes and footnotes come after their paragraph."""
        for element in parent:
            if (tag := tag_of(element)) == "txbxContent":
                yield from self.blocks(element)
            elif tag == "footnoteReference":
                yield from self.blocks(self._notes.pop(attribute(element, "id"), element))
            elif tag not in _SKIPPED:
                yield from self._asides(element)

    def _table(self, table: Element) -> Iterator[str]:
        rows = [
            [list(filter(str.strip, self.blocks(cell))) for cell in row.iterfind("{*}tc")]
            for row in table.iterfind("{*}tr")
        ]
        inside = [block for row in rows for cell in row for block in cell]
        width = max(map(len, rows), default=0)
        # A table may only be there to lay out the page, or to frame a text.
        if width < 2 or len(rows) < 2 or any(block.startswith(("#", "|")) for block in inside if block != "#"):
            yield from inside
            return
        cells = [["<br>".join(cell).replace("\n", "<br>").replace("|", "\\|") for cell in row] for row in rows]
        yield "\n".join(f"| {' | '.join(row)} |" for row in [cells[0], ["---"] * width, *cells[1:]])

    def _lineage(self, style_id: str) -> list[Element]:
        styles: list[Element] = []
        while (style := self._styles.get(style_id)) is not None and len(styles) < _MAX_STYLE_DEPTH:
            styles.append(style)
            style_id = _value(style, "basedOn")
        return styles

    def _paragraph(self, element: Element) -> str:
        styles = self._lineage(_value(element, "pPr/pStyle"))
        names = " ".join(_value(style, "name").lower() for style in styles)

        def setting(path: str) -> str:
            return next(filter(None, (_value(each, f"pPr/{path}") for each in (element, *styles))), "")

        numbered = re.search(r"heading ([1-9])", names)
        level = int(numbered[1]) if numbered else (int(setting("outlineLvl") or 9) + 1) % 10
        level = 1 if names.startswith("title") else level and level + self._has_title
        depth = min(int(setting("numPr/ilvl") or 0), 8)
        label = self._numbers.next_label(setting("numPr/numId"), depth)
        text = self._inline(element, [] if level else styles).strip()
        if level and (text or label):
            return f"{'#' * min(level, 6)} {label.strip('-')} {' '.join(text.split())}".replace("  ", " ")
        if label:
            return f"{'    ' * depth}{label} {text}"
        return "> " + text.replace("\n", "\n> ") if text and re.search("quot|citation", names) else text

    def _inline(self, element: Element, styles: list[Element]) -> str:
        written = []
        for stars, runs in groupby(self._runs(element, styles, ""), key=lambda run: run[1]):
            text = "".join(words for words, _stars in runs)
            written.append(re.sub(r"\S(?:[^\n]*\S)?", rf"{stars}\g<0>{stars}", text))
        return "".join(written)

    def _is_set(self, run: Element, styles: list[Element], name: str) -> bool:
        holders = (run, *self._lineage(_value(run, "rPr/rStyle")), *styles)
        found = next((each for holder in holders for each in holder.iterfind(f"{{*}}rPr/{{*}}{name}")), None)
        return found is not None and attribute(found, "val") not in ("0", "false")

    def _runs(self, parent: Element, styles: list[Element], stars: str) -> Iterator[tuple[str, str]]:
        for element in parent:
            tag = tag_of(element)
            if tag == "r" and not self._is_set(element, styles, "vanish"):
                own = "**" * self._is_set(element, styles, "b") + "*" * self._is_set(element, styles, "i")
                yield from self._runs(element, styles, own)
            elif tag == "t" or tag in _SIGNS:
                yield _SIGNS.get(tag) or _MARKUP.sub(r"\\\g<0>", element.text or ""), stars
            elif tag in ("blip", "imagedata"):
                target = self._targets.get(
                    attribute(element, "embed") or attribute(element, "link") or attribute(element, "id")
                )
                yield f"![]({quote(target)})" if target else "", ""
            elif tag == "hyperlink" and (goal := self._bookmarks.get(attribute(element, "anchor"))) is not None:
                anchor = slug("".join(each.text or "" for each in goal.iterfind(".//{*}t")))
                words = self._inline(element, styles)
                yield f"[{words}](#{anchor})" if anchor else words, ""
            elif tag != "r" and tag not in _SKIPPED:
                yield from self._runs(element, styles, stars)
