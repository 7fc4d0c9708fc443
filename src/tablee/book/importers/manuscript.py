"""A book being written in our format, in which each line remembers the line of the user's file that it came from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tablee.base.i18n import InputError, catalogue, language, number
from tablee.base.textfiles import shortened
from tablee.book import marks
from tablee.book.compiler import paragraph_key
from tablee.book.compiler.assembly import MAX_PARAGRAPHS
from tablee.book.compiler.keywords import FRONT_MATTER, RULES, SCORES, SYSTEMS, TAGS, plain
from tablee.book.compiler.opening import guess_language
from tablee.book.problems import Problem

_ = catalogue(__file__)

MAX_LABEL_LENGTH = 800
TO_DO = re.compile(r"<!--\s*(?:TODO|À FAIRE)\s*:?(.*?)-->", re.IGNORECASE)
"""How a converted book keeps its notes, so that they stay beside their line."""

_OPENS_SYNTAX = re.compile(r"^((?:[-*+]\s+)?\\?)([~˜∼～](?!~(?!~))|#(?=#(?!#))|<(?=!--)|`(?=``))", re.MULTILINE)
_SAFE_LINK = re.compile("\x02([^\x02\x03\x04]*)\x03([^\x02\x03\x04]*)\x04")
_BULLET = re.compile(r"^(?:[-*+•](?=\s)|[-+•–—](?=\s*\[)|\d(?=\d{0,2}[.)][\s\[]))", re.MULTILINE)
_OF_A_HERO = re.compile(
    r"\b(?:skill|stamina|luck|power|meals?|provisions|doses?|fight|habilete|endurance|chance|pouvoir|repas|combat)\b"
)
_MARKERS = str.maketrans("", "", "\x02\x03\x04")


def to_do(book: str) -> list[tuple[int, str]]:
    """The notes that an import or the author left in comments, each with its line."""
    lines = ((line, text) for line, text in enumerate(book.split("\n"), 1) if "<!--" in text)
    return [(line, found[1].strip()) for line, text in lines if (found := TO_DO.search(text[:2000]))]


@dataclass(frozen=True)
class Converted:
    format: str
    text: str
    origins: tuple[int, ...]
    """For each line of `text`, the line of the user's file."""
    notes: tuple[Problem, ...]
    links: int
    """How many the author wrote."""
    aside: frozenset[str]
    """The names of paragraphs that are outside the story on purpose."""

    def original_line(self, line: int) -> int:
        return self.origins[min(max(line, 1), len(self.origins)) - 1]

    def excuses(self, problem: Problem) -> bool:
        return problem.paragraph in self.aside and problem.kind in ("unreachable", "unmarked-ending")


@dataclass
class Passage:
    name: str
    line: int
    tags: list[str] = field(default_factory=list)
    blocks: list[tuple[int, str]] = field(default_factory=list)
    leads_on: bool = False
    aside: bool = False


def without_markers(text: str) -> str:
    return text.translate(_MARKERS)


def link(label: str, target: str) -> str:
    """A link to put in what `Manuscript.prose` is given, where everything else is only text."""
    return f"\x02{label}\x03{target}\x04"


def links_in(text: str) -> list[tuple[str, str]]:
    return _SAFE_LINK.findall(text)


def unlinked(text: str) -> str:
    return _SAFE_LINK.sub(lambda found: found[1], text)


def flag_name(text: str) -> str:
    return " ".join(re.sub(r"[^\w'’ -]", " ", text).split())[:100] or "x"


def _written_link(label: str, target: str) -> str:
    label = re.sub(r"(?<!\\)([\[\]])|\\$", r"\\\g<0>", " ".join(label.split())[:MAX_LABEL_LENGTH])
    return f"[{label}](#{paragraph_key(target) or '0-0'})"


def written_choice(label: str, target: str, tags: Iterable[str] = ()) -> str:
    return " ".join(["-", _written_link(without_markers(label), target), *tags])


def _inert(text: str) -> str:
    text = "\n".join(line.strip() for line in text.strip().split("\n") if line.strip())
    text = _OPENS_SYNTAX.sub(lambda found: f"{found[1]}&#{ord(found[2])};", text)
    text = re.sub(r"\}$", "&#125;", text, flags=re.MULTILINE)
    # A bulleted line that opens with a link would be read as a choice.
    text = re.sub(r"^([-*+•–—]|\d{1,3}[.)])\s*\[", r"\1 &#91;", text, flags=re.MULTILINE)
    return re.sub(r"\]( ?)\(( ?<?)#", r"]\1(\2&#35;", text)


class Manuscript:
    def __init__(self, sample: str) -> None:
        self.language = guess_language(sample)
        self.title = self.author = ""
        self.links = self.listed = 0
        self.settings: dict[str, str] = {}
        """More front matter, by its meaning in `FRONT_MATTER`."""
        self.opening = self.here = Passage("", 1)
        self.passages: list[Passage] = []
        self._notes: list[Problem] = []

    def open(self, name: str, line: int, *, title: str = "", pinned: int | None = None) -> Passage:
        if len(self.passages) >= MAX_PARAGRAPHS:
            raise InputError(_.later("A book has at most {limit} paragraphs.", limit=number(MAX_PARAGRAPHS)))
        self.here = Passage(name, line)
        if title := " ".join(re.sub("[{}]", "", title).split())[:200]:
            self.here.tags.append(self.tag("title", title))
        if pinned is not None and str(pinned) != name:
            self.here.tags.append(self.tag("number", str(pinned)))
        self.passages.append(self.here)
        return self.here

    def start_at(self, name: str) -> None:
        first = next((passage for passage in self.passages if passage.name == name), None)
        self.passages.sort(key=lambda passage: passage is not first)

    def tag(self, meaning: str, value: str = "") -> str:
        return "{" + TAGS.spelled(meaning, self.language) + (f": {value}" if value else "") + "}"

    def verb(self, meaning: str) -> str:
        return RULES.spelled(meaning, self.language)

    def score(self, meaning: str) -> str:
        return SCORES.spelled(meaning, self.language)

    def prose(self, line: int, text: str, tags: Iterable[str] = ()) -> None:
        """Markdown in which nothing is a rule, a heading or a tag, and only what `link` made is a link."""
        if self.here is self.opening:
            text = unlinked(text)
        if not text.strip():
            return
        self.here.leads_on |= "\x02" in text
        text = _SAFE_LINK.sub(lambda found: _written_link(found[1], found[2]), _inert(text))
        if "](#" in text:
            # Under a bullet, words with a link would be read as one choice.
            text = _BULLET.sub(lambda found: f"&#{ord(found[0])};", text)
        self.here.blocks.append((line, " ".join([without_markers(text), *tags])))

    def choice(self, line: int, label: str, target: str, tags: Iterable[str] = ()) -> None:
        self.here.leads_on = True
        self.here.blocks.append((line, written_choice(label, target, tags)))

    def rule(self, line: int, text: str, tags: Iterable[str] = (), *, leads_on: bool = False) -> None:
        self.here.leads_on |= leads_on
        self.here.blocks.append((line, " ".join(["~", text, *tags])))

    def comment(self, line: int, text: str) -> None:
        self.here.blocks.append((line, f"<!-- {marks.inside_comment(text)} -->"))

    def unconverted(self, line: int, text: str, proposals: Sequence[Sequence[str]] = ()) -> None:
        """List words that state a rule which is not applied."""
        self.listed += 1
        message = _.later("Not turned into a rule: “{text}”", text=excerpt(text))
        self._notes.append(Problem("not-converted", "warning", line, self.here.name, message))
        self.here.blocks.append((line, marks.written(without_markers(unlinked(text)), proposals, self.language)))

    def note(self, line: int, message: object, kind: str = "not-converted") -> None:
        self._notes.append(Problem(kind, "warning", line, self.here.name, message))
        with language(self.language):
            self.comment(line, _("TODO: {message}", message=message))

    def _needs_a_hero(self) -> bool:
        """Whether a rule, converted or only listed, names a total or a fight."""
        blocks = (text for passage in (self.opening, *self.passages) for _line, text in passage.blocks)
        rules = (
            text if text.startswith(("~", "<!--")) else "".join(re.findall(r"\{[^{}]*\}", text)) for text in blocks
        )
        return any(_OF_A_HERO.search(plain(text)) for text in rules)

    def finish(self, format_name: str) -> Converted:
        settings = {"title": self.title, "author": self.author, "language": self.language}
        if not self.settings and not self._needs_a_hero():
            settings["rules"] = SYSTEMS.spelled("none", self.language)
        settings |= {**self.settings, "format": "1"}
        front = [
            f"{FRONT_MATTER.spelled(key, self.language)}: {' '.join(value.split())}"
            for key, value in settings.items()
            if value.strip()
        ]
        lines = [(1, text) for text in ("---", *front, "---")]
        for passage in (self.opening, *self.passages):
            heading = [(passage.line, " ".join(["##", passage.name, *passage.tags]))] if passage.name else []
            previous = ""
            for line, block in (*heading, *passage.blocks):
                if not (block[:3] == previous[:3] == "- [" or block[:2] == previous[:2] == "~ "):
                    lines.append((line, ""))
                lines += [(line + below, text) for below, text in enumerate(block.split("\n"))]
                previous = block
        return Converted(
            format=format_name,
            text="".join(f"{text}\n" for _line, text in lines),
            origins=tuple(line for line, _text in lines),
            notes=tuple(sorted(self._notes, key=lambda note: note.line)),
            links=self.links,
            aside=frozenset(passage.name for passage in self.passages if passage.aside),
        )


def excerpt(text: str) -> str:
    words = " ".join(unlinked(text[:1000]).split())
    return shortened(words, 90)
