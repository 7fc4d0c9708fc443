"""A paragraph's blocks of text cut into sentences, with speech told from the narrator's own words."""

import re
from collections.abc import Iterator, Mapping, Sequence

from tablee.book.importers import references
from tablee.book.importers.blocks import Block
from tablee.book.importers.prose.lists import ends_in
from tablee.book.importers.prose.meanings import Clause, Foe, Sentence
from tablee.book.importers.prose.words import Word, tagged

MAX_SENTENCE_WORDS = 400
_QUOTED = re.compile(r"«[^«»]*»|“[^“”]*”|\"[^\"]*\"|(?<!\w)‘(?:[^‘’]|’(?=\w))*’|(?<![\w'])'(?=[A-Z])(?:[^']|'(?=\w))*'")
_INSCRIBED = re.compile(r"(?<=:\s)([*_])(?=[A-ZÀ-Ý])[^*_]{20,}\1")
_STOCK_PHRASE = re.compile(r"(?i)\W+(?:test your (?:luck|skill)|tente[zr] votre chance)\W+")
_DIALOGUE = re.compile(r"\s*[—–]\s")
_NAME = re.compile(r"\W*(?:\w[\w'’-]*\W{0,3}){1,4}(?<![.!?,…])\W")


def sentences_of(
    blocks: Sequence[Block], language: str, own_scores: Mapping[str, str], *, bare: bool
) -> list[Sentence]:
    """End to end, their texts are the whole of the blocks'."""
    sentences: list[Sentence] = []
    ways = [references.references_of(block.text, bare=bare) for block in blocks]
    is_a_fork = sum(map(len, ways)) > 1
    for rank, (block, found) in enumerate(zip(blocks, ways, strict=True)):
        if block.monster:
            sentence = Sentence(len(sentences), rank, block.line, block.monster.written, tagged("", (), language, {}))
            sentence.clauses.append(Clause(sentence, Foe(block.monster)))
            sentences.append(sentence)
            continue
        is_bulleted = references.is_one_choice(block.text, found)
        given = sorted(_given(block.text, found), key=lambda word: word.start, reverse=True)
        start, line = 0, block.line
        for end in ends_in(block.text, found, is_a_fork=is_a_fork):
            text = block.text[start:end]
            words = tagged(text, list(_between(given, start, end, block.text)), language, own_scores)
            sentences.append(Sentence(len(sentences), rank, line, text, words, is_bulleted))
            start, line = end, line + text.count("\n")
    return sentences


def _given(text: str, found: Sequence[references.Reference]) -> Iterator[Word]:
    yield from (Word("WAY", text[each.start : each.end], each.start, each.end, each.target) for each in found)
    if _DIALOGUE.match(text) and not found:
        yield Word("SPEECH", text, 0, len(text))
        return
    starts = {place for each in found for place in range(each.start, each.end)}
    for quoted in list(_QUOTED.finditer(text)) or _INSCRIBED.finditer(text):
        # Speech sends no reader anywhere, so a reference shows that a quotation mark is missing.
        if starts.isdisjoint(range(*quoted.span())) and not _STOCK_PHRASE.fullmatch(quoted[0]):
            is_name = len(quoted[0]) < 60 and _NAME.fullmatch(quoted[0]) and not re.search(r"[0-9] \w", quoted[0])
            yield Word("QUOTED" if is_name else "SPEECH", quoted[0], *quoted.span())


def _between(waiting: list[Word], start: int, end: int, block: str) -> Iterator[Word]:
    """Take from `waiting`, which is last first, what a sentence holds. Speech may run on into the next."""
    while waiting and (word := waiting[-1]).start < end:
        first, last = max(word.start, start), min(word.end, end)
        yield Word(word.tag, block[first:last], first - start, last - start, word.value)
        if word.end > end:
            return
        waiting.pop()
