"""Automatic numbers. A document holds only their definitions, so Word's are counted here as Word counts them."""

import re
from xml.etree.ElementTree import Element

BULLET = "-"
_MAX_COUNT = 999_999
_ROMAN = (("c", 100), ("xc", 90), ("l", 50), ("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))
_EXAMPLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I", "none": ""}


def spelled(count: int, example: str) -> str:
    """A number in the style of `example`, which is `1`, `a`, `A`, `i` or `I`. With no example, nothing is shown."""
    count = min(max(count, 0), _MAX_COUNT)
    if example in ("a", "A"):
        return chr(ord(example) + (count - 1) % 26)
    if example in ("i", "I") and count < 400:
        text = ""
        for letters, worth in _ROMAN:
            times, count = divmod(count, worth)
            text += letters * times
        return text.upper() if example == "I" else text
    return str(count) if example else ""


def value(parent: Element | None, *path: str) -> str:
    """The value of a setting, such as `pPr`, `pStyle`."""
    for tag in path:
        parent = None if parent is None else parent.find(tag)
    return "" if parent is None else parent.get("val", "")


class Numbers:
    def __init__(self, root: Element) -> None:
        """From `numbering.xml`, without its namespaces."""
        abstract = {each.get("abstractNumId", ""): each for each in root.findall("abstractNum")}
        of_style = {value(each, "styleLink"): key for key, each in abstract.items() if value(each, "styleLink")}
        self._counter: dict[str, str] = {}
        self._levels: dict[str, dict[int, Element]] = {}
        self._restarts: dict[tuple[str, int], str] = {}
        self._counts: dict[str, dict[int, int]] = {}
        defined = {key: _by_depth(each.findall("lvl")) for key, each in abstract.items()}
        for each in root.findall("num"):
            list_id, shared = each.get("numId", ""), value(each, "abstractNumId")
            # Lists with one definition share their count, unless one says that it starts again.
            self._counter[list_id] = shared = of_style.get(value(abstract.get(shared), "numStyleLink"), shared)
            self._levels[list_id] = defined.get(shared, {}) | _by_depth(each.findall("lvlOverride/lvl"))
            for depth, override in _by_depth(each.findall("lvlOverride")).items():
                self._restarts[list_id, depth] = value(override, "startOverride")

    def depth_of_style(self, list_id: str, style_id: str) -> int:
        levels = self._levels.get(list_id, {})
        return next((depth for depth, level in levels.items() if value(level, "pStyle") == style_id), 0)

    def next_label(self, list_id: str, depth: int) -> str:
        levels = self._levels.get(list_id, {})
        if depth not in levels:
            return ""
        counts = self._counts.setdefault(self._counter[list_id], {})
        for above in range(depth):
            counts.setdefault(above, _start(levels.get(above)))
        for below in [each for each in counts if each > depth]:
            if depth < int(value(levels.get(below), "lvlRestart") or below):
                del counts[below]
        following = counts[depth] + 1 if depth in counts else _start(levels[depth])
        counts[depth] = int(self._restarts.pop((list_id, depth), "") or following)
        if value(levels[depth], "numFmt") == "bullet":
            return BULLET

        def shown(found: re.Match[str]) -> str:
            level = int(found[1]) - 1
            return spelled(counts.get(level, 1), _EXAMPLES.get(value(levels.get(level), "numFmt"), "1"))

        return re.sub(r"%([1-9])", shown, value(levels[depth], "lvlText")[:100]).strip()


def _by_depth(elements: list[Element]) -> dict[int, Element]:
    return {depth: each for each in elements if 0 <= (depth := int(each.get("ilvl", "0"))) < 9}


def _start(level: Element | None) -> int:
    return int(value(level, "start") or 0)
