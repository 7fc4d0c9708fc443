"""What the reader of manuscripts makes of one sentence alone, as a guess for the author to accept."""

import re

from tablee.book import marks
from tablee.book.importers.blocks import Numbered
from tablee.book.importers.manuscript import Manuscript
from tablee.book.importers.numbered import blocks_in
from tablee.book.importers.references import count_spoken

_SAID = re.compile(r" \{(?:said|dit)\b[^{}]*\}")


def rules_in(sentence: str, language: str) -> list[str]:
    """None unless it is understood in full, and needs nothing from elsewhere in the book."""
    from tablee.book.importers.prose import write_story  # large, and most stories state no rule

    if len(sentence) > marks.MAX_SENTENCE_LENGTH or count_spoken(sentence):
        return []
    book = Manuscript("")
    book.language = language
    write_story([], [Numbered("1", 1, "", list(blocks_in([(1, sentence)], wrapped=True)), bare=False)], "1", book)
    written = [text for _line, text in book.passages[0].blocks]
    if book.opening.blocks or book.passages[1:] or any(map(marks.unconverted, written)):
        return []
    return [_SAID.sub("", text) for text in written if text.startswith("~ ")]
