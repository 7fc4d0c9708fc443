"""What there is to review in a book: passages, endings, converted rules, and the decisions already taken."""

import re
import zlib
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from tablee.base.textfiles import shortened
from tablee.book import marks
from tablee.book.check.findings import is_dead_end
from tablee.book.compiler import Draft, paragraph_key
from tablee.book.review import lines as one
from tablee.book.review.parts import Line, Part, Parts
from tablee.book.review.records import Decision, Kind, decisions_in

_GUESSED_ENDING = re.compile(r"\s*<!--\s*(?:TODO|À FAIRE)\b.*`~ (?:win|die|victoire|mort)`.*-->\s*")
_BOTH_ENDINGS = ([("~ die",), ("~ win",)], [("~ mort",), ("~ victoire",)])
_LONG = 50
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+(?=\w)")


@dataclass(frozen=True)
class Item:
    """One thing to settle, or already settled, at `part.lines[first:end]`."""

    kind: Kind
    part: Part
    first: int
    end: int
    sentence: str
    guesses: tuple[tuple[str, ...], ...] = ()
    line: Line | None = None
    """The rule to correct, or the ending that the import guessed."""
    decision: Decision | None = None
    id: str = ""
    """The same before and after it is decided, and whatever is edited in other paragraphs."""

    @property
    def is_open(self) -> bool:
        return self.decision is None and self.kind != "correction"

    @property
    def asks_ending(self) -> bool:
        """An import lists an ending that it cannot tell as a passage, with both as its guesses."""
        return self.kind == "ending" or sorted(self.guesses) in _BOTH_ENDINGS

    @property
    def is_guessed_defeat(self) -> bool:
        return self.kind == "ending" and self.line is not None and one.keyword_of(self.line.text) == "die"

    @property
    def is_lost(self) -> bool:
        return self.decision is not None and self.decision.lost_from is not None


def dead_ends(drafted: Draft) -> set[str]:
    """The keys of the paragraphs that lead nowhere, unless a line that cannot be read might lead on."""
    faulty = {paragraph_key(error.paragraph) for error in drafted.errors if error.kind == "syntax"}
    return {key for key, paragraph in drafted.book.paragraphs.items() if is_dead_end(paragraph)} - faulty


def items_of(parts: Parts, unended: Collection[str] = ()) -> list[Item]:
    return [item for part in parts.all for item in items_in(part, unended)]


def items_in(part: Part, unended: Collection[str] = ()) -> list[Item]:
    decided = [
        Item(decision.kind, part, first, end, decision.sentence, decision.guesses, decision=decision)
        for first, end, decision in decisions_in(part.lines)
    ]
    passages = [
        Item("passage", part, mark.line - 1, mark.last_line, mark.sentence, mark.proposals)
        for mark in marks.unconverted("\n".join(part.lines))
        # One that is never closed runs on into the prose, which a decision would replace.
        if "-->" in part.lines[mark.last_line - 1]
    ]
    is_asked = any(item.asks_ending for item in passages)
    endings = list(_endings(part, () if is_asked else unended))
    taken = [item.line for item in endings]
    taken += [line for item in decided if not item.is_lost for line in standing(item, [part]).values()]
    lines = [
        Item("correction", part, line.first, line.end, sentence_of(line), line=line)
        for line in part.entries
        if line.kind != "prose" and line not in taken
    ]
    seen: Counter[str] = Counter()
    found = []
    for item in sorted([*decided, *passages, *endings, *lines], key=lambda item: item.first):
        name = f"{item.kind}-{zlib.crc32(f'{part.key} {item.sentence}'.encode(errors='replace')):x}"
        seen[name] += 1
        found.append(replace(item, id=f"{name}-{seen[name]}"))
    return found


def sentence_of(line: Line) -> str:
    return line.said or (one.readable(line.prose) if line.kind == "choice" else "")


def _endings(part: Part, unended: Collection[str]) -> Iterator[Item]:
    for place, text in enumerate(part.lines):
        if "`~ " in text and _GUESSED_ENDING.fullmatch(text[:2000]):
            line = next((line for line in part.entries if line.first > place), None)
            is_next = line and not "".join(part.lines[place + 1 : line.first]).strip()
            if line and is_next and line.kind == "rule" and one.keyword_of(line.text) in ("win", "die"):
                yield Item("ending", part, place, line.end, last_words(part), line=line)
                return
    if part.key in unended:
        yield Item("ending", part, part.end, part.end, last_words(part))


def last_words(part: Part) -> str:
    prose = next((text for line in reversed(part.entries) if (text := one.readable(line.prose))), "")
    return shortened(_SENTENCE_END.split(prose)[-1], 300)


def standing(item: Item, parts: Collection[Part]) -> dict[tuple[Part, int], Line]:
    """The lines that a decision added or whose tags it changed, as they now stand in `parts`.

    The author may have edited one by hand: a rule is then known by its sentence, and a choice by its words.
    """
    assert item.decision
    added, sentence = item.decision.added, one.words_of(item.sentence)
    wanted = [*added, *(now for _was, now in item.decision.swaps if now.startswith(("- ", "~ ")))]
    found: dict[tuple[Part, int], Line] = {}

    def is_its_own(line: Line) -> bool:
        if line.kind == "choice" or item.asks_ending or not sentence:
            return True
        # A long sentence is cut to fit on its line.
        said = one.words_of(line.said or "")
        return said == sentence or (len(said) > _LONG and said[:-1] == sentence[: len(said) - 1])

    for text in wanted:
        alike = [
            (line.text != one.unsaid(text), part is not item.part, abs(line.first - item.end), rank, line.first)
            for rank, part in enumerate(parts)
            for line in part.entries
            if line.kind != "prose" and (part, line.first) not in found and is_its_own(line)
            if _is_same_line(line, text, is_quoted=bool(line.said) and part is item.part)
        ]
        if alike:
            *_order, rank, first = min(alike)
            part = list(parts)[rank]
            found[part, first] = next(line for line in part.entries if line.first == first)
    return found


def _is_same_line(line: Line, text: str, *, is_quoted: bool) -> bool:
    if one.is_choice(text):
        return line.kind == "choice" and one.words_of(line.prose) == one.words_of(one.body_of(text))
    return line.text == one.unsaid(text) or (is_quoted and one.words_of(line.text)[:1] == one.words_of(text)[:1])


def homes(item: Item, parts: Parts) -> list[Part]:
    """Where the lines of a decision can be: counters and bonuses go before the first paragraph, and no rule does."""
    return [item.part, parts.opening] if item.part is not parts.opening else [parts.opening, *parts.paragraphs[:1]]


def rules_of(item: Item, parts: Parts) -> list[str]:
    """The lines that now stand for an item, or that stood for it in an earlier draft."""
    if item.decision is None:
        return [item.line.text] if item.line else []
    if item.is_lost:
        return [*item.decision.added, *(one.unsaid(now) for _was, now in item.decision.swaps if one.is_choice(now))]
    return [line.text for line in standing(item, homes(item, parts)).values()]


def choice_like(part: Part, line: str) -> Line | None:
    """The paragraph's choice with the same words; of several, one that leads to the same place."""
    words = one.words_of(one.body_of(line))
    alike = [choice for choice in part.choices if one.is_choice(line) and one.words_of(choice.prose) == words]
    return min(alike, key=lambda choice: one.targets_of(choice.text) != one.targets_of(line), default=None)


def proposals_of(item: Item) -> list[list[str]]:
    """Its guesses. A guessed choice keeps the tags that other decisions have since given to that choice."""
    others = [decision for first, _end, decision in decisions_in(item.part.lines) if first != item.first]
    swaps = [swap for decision in others for swap in decision.swaps if one.is_choice(swap[1])]

    def merged(line: str) -> str:
        # The choice's own words, since a guess may have lost their emphasis.
        if (choice := choice_like(item.part, line)) and one.targets_of(choice.text) == one.targets_of(line):
            line = one.with_tags(choice.text, one.tags_of(line))
        for was, now in swaps if one.is_choice(line) else ():
            if one.words_of(one.body_of(now)) == one.words_of(one.body_of(line)):
                line = one.retagged(line, was, now)
        return one.unsaid(line)

    return [[merged(one.as_line(line)) for line in lines] for lines in item.guesses]
