"""What stands before the first paragraph: the front matter, the introduction and the declarations."""

import re
from dataclasses import dataclass, field

from tablee.base.i18n import catalogue
from tablee.base.textfiles import fold, tidy
from tablee.book.compiler.declarations import declare_character, declare_draught
from tablee.book.compiler.effects import MAX_NUMBER
from tablee.book.compiler.fights import read_modifier
from tablee.book.compiler.keywords import FRONT_MATTER, RULES, SCORES
from tablee.book.compiler.layout import MAX_RULE_LENGTH, Entry, Layout, front_matter
from tablee.book.compiler.names import GOLD_MAXIMUM, MAX_NAME_LENGTH, Mistake, Names, own_key
from tablee.book.compiler.paragraphs import reading, rule_parts
from tablee.book.compiler.rulesets import read_gear
from tablee.book.compiler.tags import CONDITIONS, Tags, whole_number
from tablee.book.markup import picture_path, pictures_in
from tablee.book.program import MAXIMA, Clause, Counter

_ = catalogue(__file__)

FORMAT = 1
COUNTER_MAXIMUM = 99
DECLARATIONS = ("counter", "bonus", "character", "potion")
MAX_DECLARATIONS = 200
MAX_TITLE_LENGTH = 200
# These are too like other editors' settings: `coverage`, `year`, `options`, `lock`.
_NOT_SUGGESTED = ("cover", "gear", "potions", "luck")
_SUGGESTED = FRONT_MATTER.words(meaning for meaning in FRONT_MATTER.spellings if meaning not in _NOT_SUGGESTED)
_FRENCH = re.compile(r"\b(?:vous|le|la|les|une|et)\b", re.IGNORECASE)
_ENGLISH = re.compile(r"\b(?:you|the|and|of)\b", re.IGNORECASE)


@dataclass
class Opening:
    title: str = ""
    author: str = ""
    cover: str = ""
    doses: int = 1
    offset: int | None = None
    introduction: list[str] = field(default_factory=list)
    bonuses: list[Clause] = field(default_factory=list)


def guess_language(text: str) -> str:
    sample = text[:20_000]
    return "fr" if len(_FRENCH.findall(sample)) > len(_ENGLISH.findall(sample)) else "en"


def read_opening(layout: Layout, names: Names) -> Opening:
    named = _cover_among(layout.settings)
    opening = Opening(cover=(named and picture_path(named[1])) or "", doses=int(bool(names.rules.potions)))
    for line, key, value in layout.settings:
        with reading(names, line):
            _setting(opening, key, value, names)
    for entry in sorted(layout.opening.entries, key=lambda entry: not _declares_a_score(entry)):
        with reading(names, entry.line):
            if entry.kind != "prose":
                _declaration(opening, entry, names)
            elif entry.text.startswith("# ") and "\n" not in entry.text and not opening.introduction:
                opening.title = opening.title or entry.text[2:].strip()[:MAX_TITLE_LENGTH]
            else:
                opening.introduction.append(entry.text)
    read_gear(layout.settings, names)
    return opening


def _declares_a_score(entry: Entry) -> bool:
    """Those are read first, since a bonus may depend on one."""
    return entry.kind == "rule" and RULES.opening(entry.text)[0] in ("counter", "character")


def cover_in(text: str) -> tuple[int, str] | None:
    """The line and address of a book's cover, without compiling it."""
    return _cover_among(front_matter(tidy(text).split("\n"))[0])


def _cover_among(settings: list[tuple[int, str, str]]) -> tuple[int, str] | None:
    covers = [(line, value) for line, key, value in settings if value and FRONT_MATTER.meaning(key) == "cover"]
    if not covers:
        return None
    line, value = covers[-1][0], covers[-1][1][:MAX_RULE_LENGTH]
    # Authors also write it as they write their other pictures.
    return line, next((address for _line, address in pictures_in(value)), value)


def _setting(opening: Opening, key: str, value: str, names: Names) -> None:
    match FRONT_MATTER.meaning(key):
        case "title":
            opening.title = " ".join(value.split())[:MAX_TITLE_LENGTH]
        case "author":
            opening.author = " ".join(value.split())[:MAX_TITLE_LENGTH]
        case "language" if fold(value).startswith(("fr", "en", "anglais")):
            names.language = "fr" if fold(value).startswith("fr") else "en"
        case "language":
            names.report("setting", _.later("`language` is `fr` or `en`."), "warning")
        case "doses":
            if doses := whole_number(value, 0, MAXIMA["doses"]):
                names.require_score("doses")
            opening.doses = doses
        case "offset":
            opening.offset = whole_number(value, -MAX_NUMBER, MAX_NUMBER)
        case "format" if value.isdecimal() and value != str(FORMAT):
            raise Mistake(_.later("This book is written for a later version of Tablée."))
        case None:
            # Editors add settings of their own, so only a near miss is worth a word.
            ignored = _.later("The setting `{name}` is ignored.", name=key)
            if (message := names.speller.suggesting(ignored, key, _SUGGESTED)) is not ignored:
                names.report("setting", message, "warning")


def _declaration(opening: Opening, entry: Entry, names: Names) -> None:
    text, written = rule_parts(entry)
    keyword, rest = RULES.opening(text)
    if entry.kind == "choice" or keyword not in DECLARATIONS:
        raise Mistake(_.later("This line belongs in a paragraph. Open one above it with `## name`."))
    if len(opening.bonuses) + len(names.counters) + len(names.rules.draughts) >= MAX_DECLARATIONS:
        raise Mistake(_.later("A book has at most {limit} counters and bonuses.", limit=MAX_DECLARATIONS))
    rest = rest.removeprefix(":").strip()
    if keyword in ("character", "potion"):
        names.require_hero()
        Tags(written, (), names)
        (declare_character if keyword == "character" else declare_draught)(rest, names)
        return
    if keyword == "bonus":
        names.require_hero()
        tags = Tags(written, (*CONDITIONS, "rounds"), names)
        opening.bonuses.append(Clause(entry.line, read_modifier(rest, tags), tags.condition()))
        return
    tags, key = Tags(written, ("maximum", "start", "hidden"), names), SCORES.meaning(rest) or fold(rest)
    if not re.fullmatch(r"[^\W\d][\w '’-]*", rest) or len(rest) > MAX_NAME_LENGTH:
        raise Mistake(_.later("A counter needs a name that starts with a letter, like `~ counter arrows`."))
    if names.rules.lacks(key):
        key = own_key(key)
    if key in MAXIMA or key in names.counters:
        raise Mistake(_.later("There is already a score called `{name}`.", name=rest))
    maximum = tags.number("maximum", 1, MAX_NUMBER, GOLD_MAXIMUM if key == "gold" else COUNTER_MAXIMUM)
    names.counters[key] = Counter(key, rest, maximum, tags.number("start", 0, maximum, 0), "hidden" in tags, entry.line)
