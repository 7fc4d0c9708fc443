"""The pieces of a Twine passage: links, macros, hooks and strings."""

import re

from tablee.book.importers.web_text import BREAK

STRING = r"""(?:"[^"]{0,2000}"|'[^'\n]{0,300}')"""
_SNOWMAN = r"<%(?:(?!<%)[\s\S]){0,5000}?%>"
_CHAPBOOK = r"(?m:^\[(?:if|unless) [^\[\]\n]{1,300}\]$)|\A\s*(?:[\w.]+(?: \([^\n:]*\))?:[^\n]*\n){1,200}--(?!.)"
TOKEN = re.compile(
    rf"(?P<code>{_SNOWMAN}|{_CHAPBOOK})|"
    r"\[\[(?!\[)(?P<link>[^\[\]\n]{1,1000})\](?:\[(?P<setter>[^\[\]\n]{0,300})\])?\]"
    r"|<<(?P<sugar>/?(?:[\w-]+|=))(?P<arguments>(?:[^<>]|[<>](?![<>])){0,2000})>>"
    r"|\((?P<harlowe>[a-zA-Z][\w-]{0,30}):|(?P<hook>\|\w{1,50}[>)]\[(?!\[(?!\[)))"
    rf"|(?P<bracket>\[|\](?:[<(]\w{{1,50}}\|)?)|(?P<end>[\n{BREAK}])"
)
_INSIDE = re.compile(r'"[^"]{0,2000}"|[()]')
_OPENING = re.compile(r"\([a-zA-Z][\w-]{0,30}:")
ASIDE = re.compile(r"""\s*[^\W\d_]+,? [^$"()_<>=]*\)""")
"""What follows the colon in prose such as `(note: he lies)`."""
HOOK = re.compile(r"[^\S\n]*(?:\|\w{1,50}[>)])?\[(?!\[(?!\[))")
JOINED = re.compile(r"\s*\+\s*(?=\([a-zA-Z][\w-]{0,30}:)")
NAMED_HOOK = re.compile(r"\|(\w{1,50})[>)]\[([^\[\]]{1,300})\]|\[([^\[\]]{1,300})\][<(](\w{1,50})\|")
LINK_ARGUMENT = re.compile(r"\[\[([^\[\]]+)\](?:\[([^\[\]]*)\])?\]")


def closings(text: str) -> dict[int, int]:
    """Where each round bracket of a macro closes. Between macros, quotation marks are only prose."""
    ends: dict[int, int] = {}
    opened: list[int] = []
    place = 0
    while found := (_INSIDE if opened else _OPENING).search(text, place):
        if found[0] == ")":
            ends[opened.pop()] = found.end()
        elif found[0][0] == "(":
            opened.append(found.start())
        place = found.end()
    return ends


def strings(arguments: str) -> list[str]:
    return [each[1:-1] for each in re.findall(STRING, arguments[:2500])]


def literal(argument: str) -> str:
    """The text of an argument that is one string, or nothing."""
    return argument.strip()[1:-1] if re.fullmatch(STRING, argument.strip()) else ""


def label_and_target(inside: str) -> tuple[str, str]:
    if "->" in inside or "<-" not in inside:
        label, _arrow, target = inside.rpartition("->" if "->" in inside else "|")
    else:
        target, _arrow, label = inside.partition("<-")
    return (target if label.strip() in ("", "#", "turnto") else label).strip(), target.strip()
