"""Which passages of a Twine story have their rules in words alone, so that no macro applies or governs them."""

import re
from collections.abc import Mapping

from tablee.base.textfiles import fold
from tablee.book.importers import macro_names
from tablee.book.importers import twine_syntax as syntax
from tablee.book.importers.macros import blocks_of_passage
from tablee.book.importers.retelling import Told
from tablee.book.importers.twine_story import Story
from tablee.book.importers.web_text import without_html


def told(passages: Mapping[str, tuple[int, str]], story: Story) -> list[Told]:
    """`passages` has the line and the text of each, by its name in our format."""
    texts = {name: without_html(text) for name, (_line, text) in passages.items()}
    targets = {name: _targets(text, story) for name, text in texts.items()}
    # A macro may change a score on the way to the passage that tells of it.
    counted = {target for name, text in texts.items() if story.changes_a_count(text) for target in targets[name]}
    found = []
    for name, (line, text) in passages.items():
        is_plain = name not in counted and _has_only_links_and_looks(texts[name])
        blocks = blocks_of_passage(text, line + 1, story) if is_plain else []
        words = re.findall(r"\w+", fold(" ".join(re.sub("\x03[^\x04]*", "", block) for _line, block in blocks)))
        found.append(Told(name, line, blocks if story.kept_track_of.isdisjoint(words) else (), targets[name]))
    return found


def _targets(text: str, story: Story) -> list[str]:
    links = (syntax.label_and_target(inside)[1] for inside in re.findall(r"\[\[([^\[\]\n]{1,1000})\]", text))
    quoted = re.findall(r'"([^"\n]{1,200})"', text)
    return [story.names[name] for name in (*links, *quoted) if name in story.names]


def _has_only_links_and_looks(text: str) -> bool:
    for token in syntax.TOKEN.finditer(text):
        name = re.sub("[-_/]", "", (token["sugar"] or token["harlowe"] or "").lower())
        is_harmless = not name or macro_names.LOOKS.fullmatch(name) or macro_names.LINKS_TO.fullmatch(name)
        if token["setter"] or token["hook"] or token["code"] or token[0].endswith("|") or not is_harmless:
            return False
    return "previous()" not in text and "(history:" not in text
