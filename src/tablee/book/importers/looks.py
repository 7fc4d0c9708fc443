"""Emphasis and pictures, added to a book once it is converted, so that they can hide no reference and no rule."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tablee.book.importers.manuscript import Converted

Phrase = tuple[str, str]
"""Words, and the stars that go round them."""

_NOT_PROSE = re.compile(r"## |~ |- \[|<!--|-->")
_MARKUP = re.compile(r"[*_`\\\[{]|&#")
_LINES_ASTRAY = 2
"""Lines that were joined, or cut at a rule, no longer have exactly their own origin."""
_MAX_PHRASES_IN_A_LINE = 20


def with_emphasis(converted: Converted, phrases: Mapping[int, Sequence[Phrase]]) -> Converted:
    """`phrases` is by line of the user's file. One that is not found in exactly one place near it stays plain."""
    lines, prose = converted.text.split("\n"), defaultdict[int, list[int]](list)
    in_comment = False
    for place in range(lines.index("---", 1) + 1, len(converted.origins)):
        if not (in_comment or _NOT_PROSE.match(lines[place]) or _MARKUP.search(lines[place])):
            prose[converted.origins[place]].append(place)
        in_comment = (in_comment or lines[place].startswith("<!--")) and "-->" not in lines[place]
    for origin, its_phrases in phrases.items():
        near = [place for each in range(origin - _LINES_ASTRAY, origin + _LINES_ASTRAY + 1) for place in prose[each]]
        for words, stars in its_phrases[:_MAX_PHRASES_IN_A_LINE]:
            pattern = re.compile(rf"(?<![\w*]){re.escape(words)}(?![\w*])")
            found = [(place, each) for place in near for each in pattern.finditer(lines[place])]
            if len(found) == 1:
                ((place, each),) = found
                lines[place] = f"{each.string[: each.start()]}{stars}{words}{stars}{each.string[each.end() :]}"
    return replace(converted, text="\n".join(lines))


def with_pictures(converted: Converted, pictures: Sequence[tuple[int, str]]) -> Converted:
    """Each is a user's line and a path. It opens its paragraph, or follows its block of the introduction."""
    lines = converted.text.split("\n")[:-1]
    headings = [place for place, text in enumerate(lines) if text.startswith("## ")]
    introduction = [place for place in range(headings[0]) if not lines[place + 1]]
    starts = sorted((converted.origins[place], place) for place in (*introduction, *headings))
    added = defaultdict[int, list[tuple[int, str]]](list)
    for line, path in pictures:
        _origin, place = starts[bisect_right(starts, line, key=lambda start: start[0]) - 1]
        added[place] += [(line, ""), (line, f"![]({path})")]
    written = zip(converted.origins, lines, strict=True)
    placed = [each for place, own in enumerate(written) for each in (own, *added.get(place, ()))]
    text = "".join(f"{text}\n" for _line, text in placed)
    return replace(converted, text=text, origins=tuple(line for line, _text in placed))
