"""Textallion's txt2tags sources: a numbered manuscript, once their markup is Markdown."""

import re

from tablee.book.importers import numbered
from tablee.book.importers.headings import find_headings
from tablee.book.importers.manuscript import Converted

_DIRECTIVE = re.compile(r"^[^\S\n]*%(?:!\w|%date)", re.MULTILINE | re.IGNORECASE)
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^\s*%.*", ""),
        (r"\{(?:->--|-<--|~~~~| ?/{2,3} ?|/? ?\^\^ ?)\}", ""),
        (r"\[(\[[^\[\]]{1,200}\]) [^\[\]]{1,200}\]", r"\1"),
        (r"\[([^\[\]\s]{1,200}\.(?:jpe?g|png|gif))\]", r"![](\1)"),
        (r"(?<=\w)@@FIN@@(?=\w)", " fin "),
        ("@@FIN@@", "FIN"),
        (r"(?<!:)//(\S.{0,2000}?)//", r"*\1*"),
        ("¯", "\u00a0"),
    )
]


def recognises(text: str) -> bool:
    return bool(_DIRECTIVE.search(text)) and bool(find_headings(_as_markdown(text))[0])


def read(text: str) -> Converted:
    converted = numbered.read(_as_markdown(text), "txt2tags")
    assert converted is not None
    return converted


def _as_markdown(text: str) -> list[str]:
    lines = text.split("\n")
    for pattern, replacement in _REWRITES:
        lines = [pattern.sub(replacement, line) for line in lines]
    return lines
