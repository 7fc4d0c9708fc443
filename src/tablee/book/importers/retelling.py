"""Rules in words, in a format that names its passages and has links of its own.

The reader of manuscripts knows only numbers. So each passage gets one that the story never uses, each link is retold as
a reference to it, and the names are put back in what that reader writes.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tablee.book import marks
from tablee.book.compiler import paragraph_key
from tablee.book.compiler.keywords import SMALL_WORDS, SYSTEMS
from tablee.book.importers import references
from tablee.book.importers.blocks import Block, Numbered
from tablee.book.importers.hypertext import LINK, cut_before_links, doubts_of, mere_words
from tablee.book.importers.manuscript import Manuscript, Passage, links_in, unlinked
from tablee.book.importers.numbered import blocks_in
from tablee.book.importers.sentences import explains_the_rules, is_only_links, states_a_rule

MAX_LENGTH, MAX_LINKS = 20_000, 50
"""Of a passage whose rules are read."""
_SPARE_NUMBERS = range(50_000, 100_000)
_LAST_SIGNS = re.compile(r"(?<![\s.!?…,;:])[\s.!?…,;:]*$")
_STAND_IN = re.compile(r"(?P<arrow> ?→ ?)?\b(?P<number>[0-9]{5})\b| →(?: [0-9]{0,4})?(?=…\})")
_SAID = re.compile(r"(\{(?:said|dit):[^{}]*\})")


@dataclass(frozen=True)
class Told:
    """A passage as its author wrote it."""

    name: str
    line: int
    blocks: Sequence[tuple[int, str]]
    """Its text with `link`s, by line. There is none if markup may apply or govern what it says."""
    targets: Sequence[str] = ()
    """Without blocks, the passages to which it leads."""


class Retelling:
    def __init__(self, story: Sequence[Told], start: str, book: Manuscript, *, wrapped: bool = False) -> None:
        self._book, self._wrapped = book, wrapped
        self._numbers: dict[str, str] = {}
        self._keys: dict[str, str] = {}
        self._shown: dict[str, str] = {}
        """For a stand-in, the number that the words of its links give."""
        self._in_passing: dict[str, set[str]] = {}
        self._sections: dict[str, list[Passage]] = {}
        self._read = Manuscript("")
        self._read.language = book.language
        keys = {paragraph_key(each.name) for each in story}
        # A passage called `Continue` would be taken for the keyword.
        self._carry_on = next((word for word in _carry_on_words(book.language) if word not in keys), "")
        texts = [text for each in story for _line, text in each.blocks]
        used = set(re.findall("[0-9]{5}", "\n".join([*texts, *keys])))
        self._spare = (str(number) for number in _SPARE_NUMBERS if str(number) not in used)
        if self._carry_on and len(keys) == len(story) and any(map(states_a_rule, texts)):
            self._read_story(story, start)

    def write(self, name: str) -> bool:
        """Into the passage that is open. False if it states no rule, or is for its own format to write."""
        book = self._book
        for rank, section in enumerate(sections := self._sections.get(paragraph_key(name), [])):
            if rank:
                book.open(self._named(section.name), section.line)
            book.here.tags += [tag for tag in section.tags if tag != book.tag("number", section.name)]
            book.here.leads_on = section.leads_on
            self._copy([*section.blocks, *doubts_of(section, self._in_passing[paragraph_key(name)], book)])
        return bool(sections)

    def declare(self) -> None:
        """The hero's start, and what the rules need before the first paragraph."""
        if not self._sections:
            return
        book, settings = self._book, self._read.settings
        book.here = book.opening
        self._copy([block for block in self._read.opening.blocks if block[1].startswith(("~ ", "<!--"))])
        # A passage that was not read may still need a hero, which the whole book tells.
        if settings.get("rules") != SYSTEMS.spelled("none", book.language) or len(settings) > 1:
            book.settings |= settings

    def _read_story(self, story: Sequence[Told], start: str) -> None:
        from tablee.book.importers.prose import write_story  # large, and most stories state no rule

        introduction: list[Block] = []
        paragraphs, readable = [], set()
        for told in story:
            number, blocks = self._number(told.name), self._retold(told)
            if blocks and explains_the_rules(told.name):
                introduction += blocks_in([(line, unlinked(text)) for line, text in told.blocks], wrapped=False)
                blocks = []
            if blocks:
                readable.add(number)
            else:
                linked = [target for _line, text in told.blocks for _label, target in links_in(text)]
                targets = list(dict.fromkeys([*told.targets, *linked]))[:MAX_LINKS]
                blocks = [Block(told.line, f"- → {self._number(target)}") for target in targets]
            paragraphs.append(Numbered(number, told.line, "", blocks, bare=False))
        if "" in self._keys:  # No number was left.
            return
        write_story(introduction, paragraphs, self._number(start), self._read)
        sections: dict[str, list[Passage]] = {}
        for section in self._read.passages:
            sections.setdefault(section.name.partition("-")[0], []).append(section)
        for paragraph in paragraphs:
            if paragraph.name in readable and _has_rules(own := sections[paragraph.name], paragraph):
                self._sections[self._keys[paragraph.name]] = own

    def _number(self, name: str) -> str:
        if (key := paragraph_key(name) or "0-0") not in self._numbers:
            self._numbers[key] = next(self._spare, "")
            self._keys[self._numbers[key]] = key
        return self._numbers[key]

    def _retold(self, told: Told) -> list[Block]:
        """Nothing unless the references that will be found are exactly its links."""
        text = "\n".join(text for _line, text in told.blocks)
        targets = [self._number(target) for _label, target in links_in(text)]
        if len(text) > MAX_LENGTH or len(targets) > MAX_LINKS:
            return []
        self._in_passing[paragraph_key(told.name)] = {self._number(target) for target in mere_words(text)}
        parts = [part for line, text in told.blocks for part in cut_before_links(line, text)]
        lines = [each for line, text in parts for each in self._lines(line, text)]
        blocks = list(blocks_in(lines, self._wrapped))
        found = [each.target for block in blocks for each in references.references_of(block.text, bare=False)]
        return blocks if found == targets and sum(bool(each.monster) for each in blocks) <= MAX_LINKS else []

    def _lines(self, line: int, text: str) -> Iterator[tuple[int, str]]:
        if is_only_links(text):
            yield from ((line, LINK.sub(self._reference, f"- {found[0]}")) for found in LINK.finditer(text))
        else:
            yield from enumerate(LINK.sub(self._reference, text).split("\n"), line)
        if self._wrapped:
            yield line, ""

    def _reference(self, found: re.Match[str]) -> str:
        label, number = " ".join(found[1].split()), self._number(found[2])
        before = unlinked(found.string[max(found.start() - 80, 0) : found.start()])
        said = re.fullmatch(r"(.*?)([0-9]{1,5})(\W*)", label)
        if said and references.count_spoken(before + label) > references.count_spoken(before + said[1]):
            # Links that give one passage two numbers leave a reference that is no link.
            return f"{said[1]}{number}{said[3]}" if self._shown.setdefault(number, said[2]) == said[2] else label
        return _LAST_SIGNS.sub(rf" → {number}\g<0>", label, count=1)

    def _copy(self, blocks: Sequence[tuple[int, str]]) -> None:
        for line, text in blocks:
            if listed := marks.unconverted(text):
                proposals = [[self._restored(each) for each in lines] for lines in listed[0].proposals]
                self._book.unconverted(line, self._worded(listed[0].sentence).removeprefix("- "), proposals)
            else:
                self._book.here.blocks.append((line, self._restored(text)))

    def _restored(self, text: str) -> str:
        if text.startswith("~ "):
            parts = _SAID.split(text)
            parts[::2] = [self._named(self._carried_on(each)) for each in parts[::2]]
            parts[1::2] = map(self._worded, parts[1::2])
            return "".join(parts)
        parts = re.split(r"(\]\(#[^()]*\)|\{[^{}]*\})", text)
        parts[::2], parts[1::2] = map(self._worded, parts[::2]), map(self._named, parts[1::2])
        return "".join(parts)

    def _carried_on(self, rule: str) -> str:
        return re.sub(rf"\b{_carry_on_words(self._book.language)[0]}\b", self._carry_on, rule)

    def _named(self, text: str) -> str:
        return re.sub(r"\b[0-9]{5}\b", lambda found: self._keys.get(found[0], found[0]), text)

    def _worded(self, text: str) -> str:
        """The author's own words again."""

        def own_words(found: re.Match[str]) -> str:
            if found["number"] and found["number"] not in self._keys:
                return found[0]
            return "" if found["arrow"] else self._shown.get(found["number"], "")

        return _STAND_IN.sub(own_words, text)


def _carry_on_words(language: str) -> list[str]:
    return [SMALL_WORDS.spelled("carry_on", language), *SMALL_WORDS.words(["carry_on"])]


def _has_rules(sections: Sequence[Passage], paragraph: Numbered) -> bool:
    """A link to start again is a rule too: it makes an ending."""
    has_links = any(references.count_spoken(block.text) for block in paragraph.blocks)
    texts = [text for section in sections for _line, text in section.blocks]
    is_bare = not any(text.startswith(("~ ", "<!--")) or text.endswith("}") for text in texts)
    return not is_bare or len(sections) > 1 or bool(sections[0].tags) or sections[0].leads_on != has_links
