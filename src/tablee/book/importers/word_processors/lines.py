"""A document's paragraphs as the lines of a numbered manuscript."""

import hashlib
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from tablee.base.i18n import catalogue
from tablee.base.pictures import picture_type
from tablee.base.textfiles import shortened, tidy
from tablee.book.importers.headings import references_in
from tablee.book.importers.places import Place
from tablee.book.importers.word_processors.content import Paragraph, Run, footnote_sign
from tablee.book.importers.word_processors.markdown import markdown
from tablee.book.importers.word_processors.numbers import is_typed, paragraph_numbers
from tablee.book.problems import Problem
from tablee.kit.office_numbers import BULLET

_ = catalogue(__file__)

_MAX_TITLE_LENGTH = 80
_LONE_NUMBER = re.compile(r"(\W*)([0-9]{1,5})(\W*)")


class Lines:
    def __init__(self, paragraphs: Sequence[Paragraph], files: Mapping[str, bytes]) -> None:
        self.texts: list[str] = []
        self.places: list[Place] = []
        self.notes: list[Problem] = []
        self.pictures: dict[str, bytes] = {}
        self._files, self._numbers = files, paragraph_numbers(paragraphs)
        self._targets, self._on_numbers = _bookmarks(paragraphs, self._numbers)
        self._addresses: dict[str, str] = {}
        self._number = ""
        pictures: list[str] = []
        written = 0
        for place, paragraph in enumerate(paragraphs):
            number = self._numbers.get(place, "")
            self._number = number or self._number
            words = shortened(" ".join(f"{paragraph.label.strip(BULLET)} {paragraph.text[:200]}".split()), 40)
            where = Place(
                place + 1, _.later("at “{words}”", words=words) if words else _.later("at a line without text")
            )
            if number and written < 2:
                self._add(pictures, where)
                pictures, written = [], 2
            self._add(list(self._paragraph(paragraph, number, is_title=written < 2 and not number)), where)
            self._add(list(self._footnotes(paragraph)), where)
            pictures += self._pictures(paragraph)
            # The first two lines may be the title and the author, so a picture above them waits.
            if (written := written + bool(paragraph.text)) >= 2:
                self._add(pictures, where)
                pictures = []

    def _add(self, texts: list[str], where: Place) -> None:
        lines = [line for text in texts for line in tidy(text).split("\n")]
        self.texts += lines
        self.places += [where] * len(lines)

    def _note(self, kind: str, message: object) -> None:
        self.notes.append(Problem(kind, "warning", len(self.texts) + (kind != "picture"), self._number, message))

    def _paragraph(self, paragraph: Paragraph, number: str, *, is_title: bool) -> Iterator[str]:
        plain, label = paragraph.text, paragraph.label
        runs = (
            list(self._linked(paragraph.runs))
            if self._number
            else [run._replace(bookmark="") for run in paragraph.runs]
        )
        if paragraph.level or (is_title and len(plain) < 100 and not plain.endswith(".")):
            runs = [run._replace(bold=False, italic=False) for run in runs]
        text = markdown(runs).rstrip()
        if number and is_typed(paragraph, number):
            text = re.sub(r"(?<=[0-9])†+$", "", text)
            yield f"# {text.strip()}" if paragraph.level and plain[0].isdecimal() else text
        elif number:
            is_short = len(plain) < _MAX_TITLE_LENGTH and "\n" not in plain
            is_named = is_short and (paragraph.level or plain[-1:].isalpha())
            if is_named and "](#" not in text and not any(references_in(plain)):
                yield f"# {number}: {plain}"
            else:
                yield from (f"# {number}", text)
        elif label and plain:
            is_choice = label == BULLET or plain.rstrip(". ")[-1:].isdecimal() or "](#" in text
            yield f"- {text.strip()}" if is_choice and not paragraph.level else f"{label.strip(BULLET)} {text}".strip()
        else:
            yield text

    def _linked(self, runs: list[Run]) -> Iterator[Run]:
        """The same runs, leading to numbers instead of bookmarks."""
        for (bookmark, is_field), group in groupby(runs, lambda run: (run.bookmark, run.is_field)):
            same = list(group)
            words, target = "".join(run.text for run in same), self._targets.get(bookmark, "")
            if is_field and bookmark not in self._on_numbers:
                target = ""  # It repeats a caption or a name, and leads nowhere.
            alone = _LONE_NUMBER.fullmatch(words) if target else None
            said = alone[2] if alone else next((found[0] for _start, found in references_in(words * bool(target))), "")
            if alone and is_field:
                yield from (Run(alone[1]), Run(target, bookmark=target), Run(alone[3]))
                continue
            if said and str(int(said)) != target:
                message = _.later(
                    "These words say {said}, but their hyperlink leads to {target}. The words are followed."
                )
                self._note("wrong-number", message(said=said, target=target))
                target = ""
            elif bookmark and bookmark not in self._targets and words.strip():
                message = _.later(
                    "“{words}” links to a bookmark that no longer exists.", words=shortened(words.strip())
                )
                self._note("broken-bookmark", message)
            yield from (run._replace(bookmark=target) for run in same)

    def _footnotes(self, paragraph: Paragraph) -> Iterator[str]:
        for rank, note in enumerate(paragraph.footnotes, 1):
            texts = (markdown(list(self._linked(each.runs))) for each in note)
            yield " ".join([footnote_sign(rank), *" ".join(texts).split()])

    def _pictures(self, paragraph: Paragraph) -> Iterator[str]:
        for path in paragraph.pictures:
            data = self._files.get(path, b"")
            if not (kind := picture_type(data)):
                message = _.later("The picture `{name}` is left out. Insert it in the document as a PNG or JPEG file.")
                self._note("picture", message(name=shortened(posixpath.basename(path))))
                continue
            if path not in self._addresses:
                # Named after its content, so that two books imported into one folder keep their own pictures.
                name = f"{hashlib.sha256(data).hexdigest()[:12]}.{kind.removeprefix('image/')}"
                self._addresses[path] = f"pictures/{name}"
                self.pictures[self._addresses[path]] = data
            yield f"![]({self._addresses[path]})"


def _bookmarks(paragraphs: Sequence[Paragraph], numbers: Mapping[int, str]) -> tuple[dict[str, str], set[str]]:
    """The paragraph in which each bookmark is, or nothing in the introduction; and those that are on its number."""
    targets: dict[str, str] = {"_top": ""}
    on_numbers: set[str] = set()
    waiting: list[str] = []
    number = ""
    for place, paragraph in enumerate(paragraphs):
        number = numbers.get(place, number)
        waiting += paragraph.bookmarks
        # One on an empty line belongs to what follows.
        if paragraph.text or place in numbers:
            targets |= dict.fromkeys(filter(None, waiting), number)
            on_numbers.update(waiting if place in numbers else ())
            waiting = []
    return targets, on_numbers
