"""The markup of a Twine passage as Markdown: pictures, emphasis and headings stay; other tags leave only their text."""

import html
import re
from functools import partial

_TAG = re.compile(r"<(?<!<<)(/?)([a-zA-Z][\w-]{0,30})((?:\s[^<>]{0,2000})?)/?>")
_HIDDEN = re.compile(
    r"<!--(?:(?!<!--).)*?-->|(?<!/)/\*(?:(?!/\*).)*?\*/|/%(?:(?!/%).)*?%/"
    r"|<(?<!<<)(script|style|audio|video)\b(?:(?!<\1).)*?</\1>",
    re.DOTALL | re.IGNORECASE,
)
_EMPHASIS = re.compile(r"<(i|em|b|strong)>([^\S\n]*)([^<>\n]{1,3000}?)([^\S\n]*)</\1>", re.IGNORECASE)
_EMBEDDED = re.compile(r"""(?<=\bsrc=["']data:)[\w/+;,=-]+""")
_BLOCKS = {"p", "div", "br", "figure", "figcaption", "small", "blockquote", "li", "ul", "ol", "tr", "center", "hr"}
_SCRIPT = re.compile(r"(?<=<<script>>)(?:(?!<<script>>).)*?(?=<</script>>)", re.DOTALL)
_PICTURE = re.compile(r"\[[<>]?img\[(?:([^\[\]|\n]{0,300})\|)?([^\[\]|\n]{1,300})\](?:\[([^\[\]\n]{1,300})\])?\]")
_NOT_AN_ADDRESS = "(?<!http:)(?<!https:)"
_TWINE_EMPHASIS = [
    (re.compile(rf"{_NOT_AN_ADDRESS}{sign}((?:(?!{sign}).){{1,3000}}){_NOT_AN_ADDRESS}{sign}"), stars)
    for sign, stars in (("//", "*"), ("''", "**"), ("__", ""), (r"\^\^", ""))
]
_HEADING = re.compile(r"^(?:!{1,6}(?![!\[])|#{1,6}(?= ))\s*(?=\w)")
BREAK = "\x05"
"""Ends a block without ending a line of the user's file."""


def without_html(text: str) -> str:
    """The result has as many lines as `text`."""
    text = _HIDDEN.sub(lambda found: "\n" * found[0].count("\n"), text.replace(BREAK, ""))
    text = _PICTURE.sub(_as_html, _SCRIPT.sub(lambda found: "\n" * found[0].count("\n"), text))
    # An embedded picture is left out, and its bytes would make its tag too long to be seen as one.
    text = _EMPHASIS.sub(_emphasised, _EMBEDDED.sub("", text))
    return _TAG.sub(lambda found: _replacement(found) + "\n" * found[0].count("\n"), text)


def with_markdown_emphasis(block: str) -> str:
    """Twine writes `//italics//`, `''bold''` and `!A heading`. Underlined and raised words become plain ones."""
    for pattern, stars in _TWINE_EMPHASIS:
        block = pattern.sub(partial(_between, stars), block)
    return _HEADING.sub("### ", block)


def with_plain_letters(block: str) -> str:
    """Entities would hide a word or a number from the reader of rules. Those for signs of markup stay."""

    def letter(found: re.Match[str]) -> str:
        return plain if re.fullmatch(r"[^\W_]|[ \xa0\u202f:;,.'’«»]", plain := html.unescape(found[0])) else found[0]

    return re.sub(r"&#?\w{1,10};", letter, block)


def _between(stars: str, found: re.Match[str]) -> str:
    # Signs in the names of two links are no pair, and a row of underscores is a blank to fill in.
    words = found[1].strip()
    is_pair = not re.match("[^\x02\x04]*\x04", words) and re.search(r"[^\W_]", words)
    return found[1].replace(words, f"{stars}{words}{stars}") if is_pair else found[0]


def _as_html(picture: re.Match[str]) -> str:
    caption, address = (html.escape(part or "") for part in (picture[1], picture[2]))
    return f'<img src="{address}" alt="{caption}">' + (f"[[{picture[3]}]]" if picture[3] else "")


def _emphasised(found: re.Match[str]) -> str:
    stars = "*" if found[1].lower() in ("i", "em") else "**"
    return f"{found[2]}{stars}{found[3]}{stars}{found[4]}"


def _replacement(found: re.Match[str]) -> str:
    closes, name = bool(found[1]), found[2].lower()
    if name == "img":
        address, caption = (_attribute(found[3], key) for key in ("src", "alt"))
        caption = re.sub(r"[\[\]]", "", caption)
        shown = not address.startswith("data:") and address
        return f"{BREAK}![{caption}]({re.sub('[ ()]', _quoted, address)}){BREAK}" if shown else caption
    if re.fullmatch("h[1-6]", name):
        return BREAK if closes else f"{BREAK}### "
    return BREAK if name in _BLOCKS else ""


def _quoted(found: re.Match[str]) -> str:
    return f"%{ord(found[0]):02X}"


def _attribute(attributes: str, name: str) -> str:
    found = re.search(rf"""\b{name}\s*=\s*(?:"([^"]*)"|'([^']*)')""", attributes, re.IGNORECASE)
    return " ".join(html.unescape(found[1] or found[2] or "").split()) if found else ""
