"""A planned paragraph, written into the book: all of its words, with each rule after the sentence that states it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, takewhile

from tablee.base.textfiles import shortened
from tablee.book.importers import references
from tablee.book.importers.manuscript import MAX_LABEL_LENGTH, Manuscript, link
from tablee.book.importers.prose.meanings import Event, Foe, Sentence, Way
from tablee.book.importers.prose.plan import Option, Plan, RuleLine, Section, Surroundings
from tablee.book.importers.prose.proposing import Choice, Proposer

_BULLET = re.compile(r"^\s*(?:[-*•]\s+|>\s*)")
_COMFORTABLE_LABEL = 300
_SAID = {"en": "said", "fr": "dit"}


@dataclass(frozen=True)
class _Label:
    """A stretch of a section's text that is a choice."""

    option: Option
    start: int
    end: int
    line: int


def said_tag(sentence: Sentence | None, language: str) -> str:
    if sentence is None:
        return f"{{{_SAID[language]}}}"
    words = " ".join(re.sub(r"[{}*_]|<!--|-->|!\[", " ", sentence.text[:1000]).split())
    return f"{{{_SAID[language]}: {shortened(words, 200)}}}"


def write_plan(plan: Plan, book: Manuscript) -> None:
    first = book.here
    for section in plan.sections:
        sentences = [each for each in plan.sentences if plan.moved.get(each, plan.sections[0]) is section]
        if section is not plan.sections[0]:
            book.open(section.name, sentences[0].line if sentences else first.line).tags.append(book.tag("continued"))
        if section.is_dream:
            book.here.tags.append(book.tag("dream"))
        _Writer(section, sentences, book, plan.book).write()
        book.here.leads_on = not section.is_open or any(each.is_doubted for each in section.options)


class _Writer:
    def __init__(self, section: Section, sentences: Sequence[Sentence], book: Manuscript, around: Surroundings) -> None:
        self._section, self._sentences, self._book = section, sentences, book
        self._spelling = around.spelling
        self._text = "".join(each.text for each in sentences)
        self._starts = dict(zip(sentences, accumulate((len(each.text) for each in sentences), initial=0), strict=False))
        self._rules = list(section.rules)
        self._doubted = [each for each in sentences if each.guesses is not None]
        self._labels: list[_Label] = []
        self._unlabelled: list[Option] = []
        for option in sorted(section.options, key=self._place_of):
            if label := self._label(option):
                self._labels.append(label)
            else:
                self._unlabelled.append(option)
        choices = [Choice(each.option, self._words(each)) for each in self._labels]
        self._proposer = Proposer(section.name, sentences, choices, around)

    def _place_of(self, option: Option) -> tuple[int, int]:
        last = option.clauses[-1] if option.clauses else None
        return (last.sentence.place, last.words[0].start if last.words else 0) if last else (10**6, 0)

    def _label(self, option: Option) -> _Label | None:
        if not option.clauses or any(each.sentence not in self._starts for each in option.clauses):
            return None
        last = next(
            (each for each in option.clauses if isinstance(each.meaning, Way) and each.words), option.clauses[-1]
        )
        sentence, taken = last.sentence, self._labels[-1].end if self._labels else 0
        start, end = self._starts[sentence], self._starts[sentence] + len(sentence.text)
        line = sentence.line + sentence.text.count("\n", 0, last.words[-1].end if last.words else 0)
        ways = [word for word in sentence.words.all if word.tag == "WAY"]
        if last.words and last.words[0] in ways:
            rank = ways.index(last.words[0])
            if rank + 1 < len(ways):
                end = start + references.after_number(sentence.text, ways[rank].end)
            start += references.after_number(sentence.text, ways[rank - 1].end) if rank else 0
        elif ways and last.words:
            earlier = [way for way in ways if way.end <= last.words[0].start]
            start += references.after_number(sentence.text, earlier[-1].end) if earlier else 0
        if start == self._starts[sentence]:
            start = self._starts[self._opening_of(option, sentence)]
        start = max(start, taken)
        if end - start > MAX_LABEL_LENGTH:
            start = self._text.rfind(" ", start + 1, end - MAX_LABEL_LENGTH // 2) + 1 or end - MAX_LABEL_LENGTH // 2
        return _Label(option, start, end, line) if self._text[start:end].strip() else None

    def _opening_of(self, option: Option, sentence: Sentence) -> Sentence:
        """`Turn to 5.` alone says too little to choose by."""
        block = [each for each in self._sentences if each.block == sentence.block and each.place <= sentence.place]
        first = option.clauses[0].sentence
        if sentence.is_bulleted:
            return block[0]
        if first is sentence and len(sentence.words.all) == 2 and len(self._section.options) > 1:
            first = block[-2:][0]
        is_close = first in block and self._starts[sentence] - self._starts[first] < _COMFORTABLE_LABEL
        has_way = any(word.tag == "WAY" for each in block[:-1] if each.place >= first.place for word in each.words.all)
        return first if is_close and not has_way else sentence

    def write(self) -> None:
        cuts = self._tell_terms_first()
        for _part, run in groupby(self._sentences, key=lambda each: (each.block, bisect_left(cuts, each.place))):
            block = list(run)
            start, end = self._starts[block[0]], self._starts[block[-1]] + len(block[-1].text)
            labels = [each for each in self._labels if start <= each.start < end]
            is_foe = any(isinstance(each.meaning, Foe) and each.meaning.monster.written for each in block[0].clauses)
            choices = [] if is_foe else self._prose(block[0].line, start, end, labels)
            self._rules_up_to(block[-1].place)
            for label in choices:
                self._choice(label.line, self._words(label), label.option)
        self._rules_up_to(10**6)
        for option in self._unlabelled:
            line = option.clauses[-1].sentence.line if option.clauses else self._book.here.line
            self._choice(line, option.label or self._spelling.own("read on"), option)

    def _tell_terms_first(self) -> list[int]:
        """Play stops at the foes, so their lines wait for the sentences that give the fight's terms.

        It gives the places of the sentences after which a block must be cut for that.
        """
        cuts = []
        for rank, line in enumerate(self._rules):
            if not line.terms:
                continue
            during = self._during(line, self._rules[rank + 1 :])
            if told := [each for each in during if any(term.sentence is each for term in line.terms)]:
                for foe in takewhile(lambda each: not each.is_said and not each.terms, reversed(self._rules[:rank])):
                    foe.after = told[-1]
                line.after = told[-1]
                cuts.append(told[-1].place)
        return cuts

    def _during(self, foe: RuleLine, later_rules: Sequence[RuleLine]) -> list[Sentence]:
        """The sentences after a foe, as far as the victory, a choice or another rule."""
        ruled = {clause.sentence for option in self._section.options for clause in option.clauses}
        ruled |= {each.sentence for each in later_rules} - {each.sentence for each in foe.terms}
        later = (each for each in self._sentences if each.place > foe.sentence.place)
        return list(takewhile(lambda each: each not in ruled and not _ends_the_fight(each), later))

    def _words(self, label: _Label) -> str:
        return _BULLET.sub("", self._text[label.start : label.end])

    def _prose(self, line: int, start: int, end: int, labels: Sequence[_Label]) -> list[_Label]:
        """The references that end a block become choices. Earlier ones stay in their sentence, if they have no tag."""
        trailing, place = [], end
        for label in reversed(labels):
            if self._text[label.end : place].strip():
                break
            trailing.append(label)
            place = label.start
        choices = [
            each
            for each in labels
            if each in trailing or each.option.tags or each.option.is_doubted or not each.option.leads_away
        ]
        parts, place = [], start
        for label in labels:
            parts.append(self._text[place : label.start])
            if label not in choices:
                parts.append(link(self._text[label.start : label.end].strip(), label.option.target) + " ")
            elif not self._text[label.start - 1 : label.start].isspace():
                parts.append(" ")
            place = label.end
        self._book.prose(line, re.sub("(?<=[^ ]\x04) (?= )", "", "".join([*parts, self._text[place:end]])))
        return choices

    def _choice(self, line: int, words: str, option: Option) -> None:
        said = [said_tag(None, self._book.language)] if option.tags or not option.leads_away else []
        self._book.choice(line, words, option.target, [*option.tags, *said])

    def _rules_up_to(self, place: int) -> None:
        while self._rules and (self._rules[0].after or self._rules[0].sentence).place <= place:
            rule = self._rules.pop(0)
            self._marks_up_to(rule.sentence.place - (not rule.is_said))
            for each in (rule, *rule.terms):
                write_rule(each, self._book)
        self._marks_up_to(place)

    def _marks_up_to(self, place: int) -> None:
        while self._doubted and self._doubted[0].place <= place:
            sentence = self._doubted.pop(0)
            self._book.unconverted(sentence.line, sentence.text, self._proposer.proposals(sentence))


def _ends_the_fight(sentence: Sentence) -> bool:
    return any(isinstance(each.meaning, Foe) or each.meaning == Event("won") for each in sentence.clauses)


def write_rule(rule: RuleLine, book: Manuscript) -> None:
    book.rule(
        rule.sentence.line, rule.text, [*rule.tags, *([said_tag(rule.sentence, book.language)] if rule.is_said else [])]
    )
