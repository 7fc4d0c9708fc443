"""What the idioms of one book have found, until it is written."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from tablee.book.compiler.keywords import FIGHT_EVENTS, FIGHT_RULES, RULES, SCORES, SMALL_WORDS, TAGS, plain
from tablee.book.compiler.names import GOLD_MAXIMUM
from tablee.book.importers.manuscript import Manuscript
from tablee.book.importers.prose.belongings import effects_in
from tablee.book.importers.prose.idioms.matching import Wording, meanings_of
from tablee.book.importers.prose.links import links_of
from tablee.book.importers.prose.meanings import Keep, Sentence
from tablee.book.importers.prose.opening import Outset
from tablee.book.importers.prose.plan import Plan, RuleLine
from tablee.book.importers.prose.writing import write_rule

MAX_DECLARATIONS = 20
"""Characters, potions and counters. Past that, the idioms that need one more stay listed."""
MAX_FOLLOWED = 200
"""Sentences of one kind for which the book's links are followed."""


class Idioms:
    def __init__(self, story: Mapping[str, Sequence[Sentence]], outset: Outset, language: str) -> None:
        self.story, self.language = story, language
        self.gear, self._gold = list(outset.gear), outset.counters.get("gold", 0)
        self.links = dict(links_of(story))
        self.texts = {name: plain("".join(each.text for each in sentences)) for name, sentences in story.items()}
        self.pinned: set[str] = set()
        """The paragraphs to which the text leads without writing their number."""
        self.sides: dict[str, tuple[str, str]] = {}
        """By paragraph, the two who fight there while the reader backs one."""
        self.winnings = 0
        """If a reader can bet for ever, how far gold may go past all the sums that the book names."""
        self._amendments: defaultdict[str, list[Callable[[Plan], None]]] = defaultdict(list)
        self._declarations: dict[str, RuleLine] = {}

    def found(self, wording: Wording, *, whole: bool = True) -> Iterator[tuple[str, Sentence, re.Match[str]]]:
        """Each sentence that has these words, with its paragraph."""
        for name in (name for name, text in self.texts.items() if wording.may_be_in(text)):
            for sentence in self.story[name]:
                if found := wording.whole(sentence) if whole else wording.within(sentence):
                    yield name, sentence, found

    def following(self, name: str, sentence: Sentence) -> Sentence | None:
        return next(iter(self.story[name][sentence.place + 1 : sentence.place + 2]), None)

    @cached_property
    def origins(self) -> Mapping[str, Sequence[str]]:
        origins = defaultdict(list)
        for name, targets in self.links.items():
            for target in dict.fromkeys(targets):
                origins[target].append(name)
        return origins

    @cached_property
    def noted_numbers(self) -> list[str]:
        """Those that the import keeps as items. They are known only once the paragraphs are being planned."""
        meanings = (each for sentences in self.story.values() for each in meanings_of(sentences))
        names = (each.name for meaning in meanings for each in effects_in(meaning) if isinstance(each, Keep))
        return list(dict.fromkeys(each.text for each in names if each.kind == "item" and not each.head and each.text))

    @property
    def potions(self) -> set[str]:
        """The items that have been given an effect, in lower case."""
        return {key.removeprefix("potion ") for key in self._declarations if key.startswith("potion ")}

    def either(self, english: str, french: str) -> str:
        return french if self.language == "fr" else english

    def keyword(self, meaning: str) -> str:
        family = next(
            each for each in (FIGHT_RULES, RULES, FIGHT_EVENTS, SMALL_WORDS, SCORES) if meaning in each.spellings
        )
        return family.spelled(meaning, self.language)

    def tag(self, meaning: str, value: object = "") -> str:
        return "{" + TAGS.spelled(meaning, self.language) + (f": {value}" if value != "" else "") + "}"

    def may_declare(self, lines: Mapping[str, str]) -> bool:
        """Whether there is room for these lines, by key, and no other line has one of their keys."""
        known = {key: self._declarations[key].text for key in lines if key in self._declarations}
        has_room = len(self._declarations) + len(lines) - len(known) <= MAX_DECLARATIONS
        return has_room and all(lines[key] == text for key, text in known.items())

    def add_declaration(self, key: str, line: RuleLine) -> None:
        self._declarations.setdefault(key, line)

    def once_planned(self, name: str, amendment: Callable[[Plan], None]) -> None:
        self._amendments[name].append(amendment)

    def amend(self, plan: Plan) -> None:
        for amendment in self._amendments.get(plan.name, ()):
            amendment(plan)

    def declare(self, book: Manuscript) -> None:
        for line in self._declarations.values():
            write_rule(line, book)
        if self.winnings:
            self._cap_gold(book)
        for passage in (each for each in book.passages if each.name in self.pinned):
            passage.tags = list(dict.fromkeys([*passage.tags, self.tag("number", passage.name)]))

    def _cap_gold(self, book: Manuscript) -> None:
        pairs = (pair for sentences in self.story.values() for each in sentences for pair in pairwise(each.words.all))
        sums = (int(number.value) for number, word in pairs if number.tag == "N" and word.value == "gold")
        most = self._gold + self.winnings + sum(sums)
        line, blocks = f"~ {self.keyword('counter')} {self.keyword('gold')}", book.opening.blocks
        if most < GOLD_MAXIMUM:
            place = next((at for at, (_line, text) in enumerate(blocks) if text.startswith(f"{line} {{")), len(blocks))
            number, text = next(iter(blocks[place:]), (1, line))
            blocks[place : place + 1] = [(number, f"{text} {self.tag('maximum', most)}")]
