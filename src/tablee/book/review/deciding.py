"""Taking a decision, and reopening one: each line goes where it counts, and a comment records what was done."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from tablee.base.i18n import InputError, catalogue
from tablee.base.textfiles import shortened
from tablee.book import marks
from tablee.book.compiler import Draft, paragraph_key
from tablee.book.compiler.keywords import RULES, TAGS
from tablee.book.compiler.layout import LINK, MAX_RULE_LENGTH
from tablee.book.compiler.opening import DECLARATIONS
from tablee.book.problems import Problem
from tablee.book.review import lines as one
from tablee.book.review.items import Item, choice_like, homes, standing
from tablee.book.review.parts import Line, Part, Parts
from tablee.book.review.records import Decision, written

_ = catalogue(__file__)

MAX_LINES = 40
NO_FIGHT = _.later("This paragraph has no fight. Add its foe too, or make this hold in every fight.")
_ANCHOR = "<!-- \0 -->"


def decide(parts: Parts, item: Item, lines: Sequence[str]) -> None:
    """Settle an item that has no decision with these rule lines and choices; with none, as only prose."""
    part, lines = item.part, _checked(lines)
    decision = Decision(item.kind, item.sentence, guesses=item.guesses)
    if item.line and item.line.kind == "choice":
        # Without its rule, a choice is still a choice.
        if not any(choice_like(part, line) == item.line for line in lines):
            lines.insert(0, one.with_tags(item.line.text, ()))
        part.splice(item.first, item.first, _ANCHOR)
    elif item.line or item.kind == "ending":
        decision = replace(decision, removed=tuple(part.lines[item.first : item.end]))
        part.splice(item.first, item.end, _ANCHOR)
    else:
        _replace_comment(item, _ANCHOR)
    writing = _Writing(parts, item)
    writing.write(lines)
    decision = replace(decision, added=tuple(writing.added), swaps=tuple(writing.swaps))
    anchor = part.lines.index(_ANCHOR)
    part.splice(anchor, anchor + 1, *written(decision, parts.language))


def _checked(lines: Sequence[str]) -> list[str]:
    """As rule lines and choices, with a fight's terms after the foes that come with them."""
    if len(lines) > MAX_LINES or any(len(line) > MAX_RULE_LENGTH for line in lines):
        too_much = _.later("A decision has at most {lines} lines, of {size} characters each.")
        raise InputError(too_much(lines=MAX_LINES, size=MAX_RULE_LENGTH))
    found = [one.unsaid(one.as_line(line)) for line in lines if line.strip()]
    first_foe = next((place for place, line in enumerate(found) if one.is_foe(line)), 0)
    early = [line for line in found[:first_foe] if one.is_term(line)]
    return [*(line for line in found[:first_foe] if line not in early), *found[first_foe:], *early]


def _replace_comment(item: Item, *lines: str) -> None:
    after = item.part.lines[item.end - 1].partition("-->")[2].strip()
    item.part.splice(item.first, item.end, *lines, *([after] if after else []))


def taken_over(part: Part, sentence: str, line: str) -> list[Line]:
    """The choices that a throw, a jump or a fight now makes for the reader. Left open, they would get round it."""
    if one.is_choice(line):
        return []
    targets, said = one.targets_of(line), " ".join(one.words_of(sentence))
    is_certain = not one.is_term(line) and not one.is_conditional(line)

    def is_stated(choice: Line) -> bool:
        words = " ".join(one.words_of(choice.prose))
        return bool(said) and (f" {words} " in f" {said} " or f" {said} " in f" {words} ")

    return [
        choice
        for choice in part.choices
        if one.targets_of(choice.text)[:1] in ([target] for target in targets) and not one.tags_of(choice.text)
        if is_certain or is_stated(choice)
    ]


class _Writing:
    """The lines of one decision, each put where it counts."""

    def __init__(self, parts: Parts, item: Item) -> None:
        self.parts, self.item, self.part = parts, item, item.part
        self.is_moved = item.part is parts.opening and bool(parts.paragraphs)
        self.cursor = item.part.lines.index(_ANCHOR) + 1
        if self.is_moved:
            self.part, self.cursor = parts.paragraphs[0], 1
        self.added: list[str] = []
        self.swaps: list[tuple[str, str]] = []

    def write(self, lines: Sequence[str]) -> None:
        for line in lines:
            if one.is_choice(line):
                self._choice(line)
            elif one.keyword_of(line) in DECLARATIONS:
                self._declaration(line)
            else:
                self._rule(line)

    def _said(self, line: str) -> str:
        is_stated = not self.item.asks_ending or one.keyword_of(line) not in ("win", "die")
        return one.with_said(line, self.item.sentence, self.parts.language) if is_stated else line

    def _splice(self, part: Part, first: int, end: int, line: str) -> None:
        part.splice(first, end, line)
        if part is self.part and end <= self.cursor:
            self.cursor += 1 - (end - first)

    def _add(self, part: Part, place: int, line: str) -> None:
        self.added.append(line)
        self._splice(part, place, place, self._said(line))

    def _swap(self, part: Part, old: Line, line: str) -> None:
        self.swaps.append((part.written(old), line))
        self._splice(part, old.first, old.end, self._said(line) if one.tags_of(line) else line)

    def _choice(self, line: str) -> None:
        if old := choice_like(self.part, line):
            is_redirected = one.targets_of(old.text) != one.targets_of(line)
            self._swap(self.part, old, line if is_redirected else one.with_tags(old.text, one.tags_of(line)))
            return
        self._unlink(one.targets_of(line), one.words_of(one.body_of(line)))
        self._add(self.part, self.part.end, line)

    def _unlink(self, targets: list[str], words: tuple[str, ...] | None = None) -> None:
        """A link inside a sentence is a choice too, and can have no tag."""

        def unlinked(link: re.Match[str]) -> str:
            is_meant = paragraph_key(link[2]) in targets and words in (None, one.words_of(link[1]))
            return _as_prose(link[1]) if is_meant else link[0]

        for entry in self.part.entries:
            for place in range(entry.first, entry.end) if entry.kind == "prose" else ():
                text = self.part.lines[place].strip()
                if (bare := LINK.sub(unlinked, text)) != text:
                    self.swaps.append((text, bare))
                    self.part.splice(place, place + 1, bare)

    def _declaration(self, line: str) -> None:
        opening, counter = self.parts.opening, _counter_of(line)
        old = next((old for old in opening.rules if old.text == line or _counter_of(old.text) == counter != ""), None)
        if old is None:
            self._add(opening, opening.end, line)
        elif old.text != line:
            self._swap(opening, old, line)

    def _rule(self, line: str) -> None:
        part = self.part
        while choices := taken_over(part, self.item.sentence, line):
            old = choices[0]
            self.swaps.append((part.written(old), prose := _as_prose(LINK.sub(lambda link: link[1], old.prose))))
            self._splice(part, old.first, old.end, prose)
            if not one.is_term(line):
                self.cursor = max(self.cursor, old.first + 1)
        if not one.is_term(line) and not one.is_conditional(line):
            self._unlink(one.targets_of(line))
        if one.is_term(line):
            self._add(part, self._end_of_fight(), line)
            return
        if not one.is_foe(line):
            # Any other rule would part the foes from each other, or from their terms.
            self.cursor = next((fight.stop for fight in part.fights if self.cursor in fight[1:]), self.cursor)
        if self.is_moved and not one.is_conditional(line) and not one.targets_of(line):
            line = one.with_tags(line, [*one.tags_of(line), TAGS.spelled("once", self.parts.language)])
        self._add(part, self.cursor, line)

    def _end_of_fight(self) -> int:
        """Of the fight that touches the cursor; failing one, of the last before it, then of the first after it."""

        def distance(fight: range) -> tuple[bool, bool, int]:
            is_after = fight.start >= self.cursor
            between = range(self.cursor, fight.start) if is_after else range(fight.stop, self.cursor)
            return any(entry.first in between for entry in self.part.entries), is_after, len(between)

        if not (fights := self.part.fights):
            raise InputError(NO_FIGHT)
        return min(fights, key=distance).stop


def _counter_of(line: str) -> str:
    """The name of the counter that a line declares, if it does."""
    keyword, name = RULES.opening(one.body_of(line))
    return " ".join(one.words_of(name)) if keyword == "counter" else ""


def _as_prose(text: str) -> str:
    """It can be read neither as a rule, a heading or a comment, nor as having tags."""
    text = text.strip()
    text = f"&#{ord(text[0])};{text[1:]}" if text[:1] in tuple("~˜∼～#<`-+") else text
    return f"{text[:-1]}&#125;" if text.endswith("}") else text or "…"


def reopen(parts: Parts, item: Item) -> None:
    """Put the text back as it was before this decision, keeping what others have since done to its lines."""
    assert item.decision
    decision, part = item.decision, item.part
    if item.is_lost:
        _replace_comment(item)
        return
    _replace_comment(item, _ANCHOR, *[_ANCHOR] * (item.end - item.first - 1))
    places = homes(item, parts)
    mine = standing(replace(item, decision=replace(decision, swaps=())), places)
    for (home, _first), line in sorted(mine.items(), key=lambda pair: -pair[1].first):
        if not _is_needed(line, parts, mine.values()):
            home.splice(line.first, line.end)
    for was, now in reversed(decision.swaps):
        _swap_back(places, was, now)
    restored = list(decision.removed)
    if decision.kind == "passage":
        restored = marks.written(decision.sentence, decision.guesses, parts.language).split("\n")
    anchor = part.lines.index(_ANCHOR)
    part.splice(anchor, anchor + item.end - item.first, *restored)


def _is_needed(line: Line, parts: Parts, leaving: Collection[Line]) -> bool:
    """A counter stays while another line uses it."""
    if (name := _counter_of(line.text)) in ("", "gold", "or"):
        return False
    others = (each for part in parts.all for each in part.entries if each.kind != "prose" and each not in leaving)
    rules = (each.text if each.kind == "rule" else " ".join(one.tags_of(each.text)) for each in others)
    return any(f" {name} " in f" {' '.join(one.words_of(text))} " for text in rules)


def _swap_back(places: Sequence[Part], was: str, now: str) -> None:
    for part in places:
        is_tagged = now.startswith(("- ", "~ "))
        line = choice_like(part, now) or next((rule for rule in part.rules if rule.text == now), None)
        if is_tagged and line:
            tags = one.tags_of(one.retagged(line.text, now, was))
            said = [f"said: {line.said}".rstrip(": ")] if tags and line.said is not None else []
            part.splice(line.first, line.end, was if line.text == now else one.with_tags(was, [*tags, *said]))
            return
        if not is_tagged and now in part.lines:
            place = len(part.lines) - 1 - part.lines[::-1].index(now)
            part.splice(place, place + 1, was)
            return
    # The sentence has been edited since, and its ways out must not be lost.
    for link in LINK.finditer(was):
        if link[0] not in now and not one.is_choice(now):
            places[0].splice(places[0].end, places[0].end, f"- {link[0]}")


def new_errors(before: Draft, after: Draft) -> list[Problem]:
    """The mistakes that an edit brought. A book's other mistakes must not stop its review."""
    spare = Counter((error.kind, error.paragraph) for error in before.errors)
    known = {(error.paragraph, str(error.message)) for error in before.errors}
    found = []
    for error in sorted(after.errors, key=lambda error: (error.paragraph, str(error.message)) not in known):
        spare[error.kind, error.paragraph] -= 1
        if spare[error.kind, error.paragraph] < 0:
            found.append(error)
    return found


def refuse_mistakes(before: Draft, after: Draft, text: str) -> None:
    lines = text.split("\n")
    if errors := new_errors(before, after):
        quoted = [f"`{shortened(one.unsaid(lines[error.line - 1]), 120)}` — {error.message}" for error in errors[:5]]
        raise InputError("\n".join(quoted))
