"""Where a link on a screen does not mean what a reference means in print."""

import re
from collections.abc import Collection, Iterator

from tablee.base.textfiles import fold
from tablee.book import marks
from tablee.book.importers import references
from tablee.book.importers.manuscript import Manuscript, Passage, unlinked

LINK = re.compile("\x02([^\x03]*)\x03([^\x04]*)\x04")
_OPENS_A_CLAUSE = re.compile(
    r"(?:^|[^\w\s'’*_]|\n|\b(?:or|and|then|now|may|can|must|also|will you|ou|et|puis|alors|aussi|pouvez|peux|devez|dois"
    r"|allez-vous|vas-tu))[\s*_]*$"
)
_CLOSES_A_CLAUSE = re.compile(
    r"[^\S\n]*[*_]*[^\S\n]*(?:$|[^\w\s*_]|\n|(?:or|and|if|unless|to|ou|et|si|sinon|pour)\b)", re.IGNORECASE
)
_ROW_OF_LINKS = r"[^\x04]*\x04(?:[^\w\x02]*\x02[^\x04]*\x04)+\W*$"
_BEFORE_A_LINK = re.compile(rf"(?<=[.!?…»”])(?=\s*\x02(?:[^A-ZÀ-Ý]|{_ROW_OF_LINKS}))")
_RETOLD_CHOICE = re.compile(r"(?P<link>- \[(?P<words>.*→ (?P<number>[0-9]{5}).*)\]\(#[^()]*\))(?P<tags>.*)")
_ANSWERS = re.compile(
    r"\b(?:if|yes|not?|otherwise|else|without|si|s'ils?|oui|sinon|non|pas|autrement|sans)\b|n't", re.IGNORECASE
)


def mere_words(text: str) -> Iterator[str]:
    """The targets of links that are only words of their clause, as in `the [[troll]] bites you`."""
    for found in LINK.finditer(text):
        before = text[max(found.start() - 80, 0) : found.start()]
        is_spoken = references.awaits_number(unlinked(before)) or references.count_spoken(found[1])
        if not (is_spoken or (_OPENS_A_CLAUSE.search(before.lower()) and _CLOSES_A_CLAUSE.match(text, found.end()))):
            yield found[2]


def cut_before_links(line: int, text: str) -> Iterator[tuple[int, str]]:
    """A link may open a sentence without a capital, and those that end a line may be a row of buttons."""
    for part in _BEFORE_A_LINK.split(text):
        yield line, part
        line += part.count("\n")


def doubts_of(section: Passage, in_passing: Collection[str], book: Manuscript) -> Iterator[tuple[int, str]]:
    """Marks for the links that print would read otherwise. `in_passing` has the numbers of the `mere_words`."""
    offers: list[tuple[int, str]] = []
    condition = "|".join(book.tag(meaning)[1:-1] for meaning in ("when", "unless"))
    for line, text in section.blocks:
        if not (found := _RETOLD_CHOICE.fullmatch(text)):
            continue
        sure = tags = found["tags"]
        if not _ANSWERS.search(fold(found["words"])):
            offers.append((line, found["words"]))
            # In print, `If you have the key, turn to 5` closes the other way. On a screen, that may be open to all.
            sure = re.sub(rf" \{{(?:{condition}): [^{{}}]*\}}", "", tags)
        if found["number"] in in_passing:
            sure = ""  # What its sentence says may hold whoever clicks.
        if sure != tags:
            yield line, marks.written(found["words"], [[found["link"] + sure]], book.language)
    # Links under a foe may be the fight's outcomes, or ways to avoid it.
    fights = any(text.startswith(f"~ {book.verb('fight')} ") for _line, text in section.blocks)
    if fights and len(offers) > 1 and not any(marks.unconverted(text) for _line, text in section.blocks):
        yield offers[0][0], marks.written(" / ".join(words for _line, words in offers), [], book.language)
