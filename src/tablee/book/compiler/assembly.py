"""The whole book: headings first, so that every link can be checked, then each paragraph."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath

from tablee.base.i18n import InputError, catalogue, number
from tablee.base.textfiles import tidy
from tablee.book.compiler.choices import implied_switch
from tablee.book.compiler.conditions import could_be_misread
from tablee.book.compiler.declarations import report_ungiven_draughts
from tablee.book.compiler.layout import MAX_RULE_LENGTH, Layout, Section, lay_out, split_tags
from tablee.book.compiler.names import MAX_NAME_LENGTH, Mistake, Names, paragraph_key
from tablee.book.compiler.opening import guess_language, read_opening
from tablee.book.compiler.paragraphs import ParagraphBuilder, reading
from tablee.book.compiler.rulesets import read_rules
from tablee.book.compiler.tags import Tags
from tablee.book.compiler.variants import Variants, could_be_any_item, report_misplaced_picks
from tablee.book.marks import unconverted
from tablee.book.problems import BookError, Problem
from tablee.book.program import ALWAYS, Book, Change, Go, Has, Mark, Meal, Paragraph, Prose

_ = catalogue(__file__)

MAX_TEXT_LENGTH = 5_000_000
MAX_LINES = 300_000
MAX_PARAGRAPHS = 20_000
MAX_SECTION_LENGTH = 100_000
MAX_ENTRIES = 2000
MAX_PARAGRAPH_NUMBER = 99_999
_HEADING_TAGS = ("dream", "continued", "no_magic", "no_meal", "no_potion", "number", "title", "switch")


@dataclass(frozen=True)
class Draft:
    """A book with its faulty lines left out, and what is wrong with them."""

    book: Book
    problems: tuple[Problem, ...]

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]


def compile_book(text: str, file: str = "") -> Book:
    """The book, or a `BookError` that lists all its mistakes."""
    drafted = draft(text, file)
    if drafted.errors:
        raise BookError(file or "book.md", drafted.errors)
    return drafted.book


def draft(text: str, file: str = "") -> Draft:
    """It raises `InputError` only for a text that is no book at all, or is past a limit."""
    if len(text) > MAX_TEXT_LENGTH or (text := tidy(text)).count("\n") > MAX_LINES:
        size, lines = number(MAX_TEXT_LENGTH), number(MAX_LINES)
        raise InputError(_.later("A book has at most {size} characters and {lines} lines.", size=size, lines=lines))
    layout = lay_out(text)
    if len(layout.sections) > MAX_PARAGRAPHS:
        raise InputError(_.later("A book has at most {limit} paragraphs.", limit=number(MAX_PARAGRAPHS)))
    if oversized := [problem for section in (layout.opening, *layout.sections) for problem in _too_long(section)]:
        raise BookError(file or "book.md", oversized)
    language = guess_language(text)
    drafted, given = _assemble(layout, file, language, ())
    if awkward := {
        key for key in given if could_be_misread(key) or could_be_any_item(key) or key in drafted.book.counters
    }:
        drafted, given = _assemble(layout, file, language, awkward)
    return Draft(replace(drafted.book, said=layout.said, unconverted=len(unconverted(text))), drafted.problems)


def _too_long(section: Section) -> list[Problem]:
    if len(section.entries) <= MAX_ENTRIES and sum(len(entry.text) for entry in section.entries) <= MAX_SECTION_LENGTH:
        return []
    message = _.later("A paragraph has at most {size} characters and {lines} lines.")
    message = message(size=number(MAX_SECTION_LENGTH), lines=number(MAX_ENTRIES))
    return [Problem("syntax", "error", section.line, section.heading[:MAX_NAME_LENGTH], message)]


def _assemble(layout: Layout, file: str, language: str, known_flags: Collection[str]) -> tuple[Draft, set[str]]:
    names = Names(language, known_flags)
    read_rules(layout.settings, names)
    headed = _headings(layout.sections, names)
    if not headed:
        empty = _.later("This file has no paragraph. Open each one with a line such as `## start`.")
        raise BookError(file or "book.md", [Problem("syntax", "error", 1, "", empty)])
    names.here = ""
    opening = read_opening(layout, names)
    paragraphs: dict[str, Paragraph] = {}
    for section, paragraph, switches in headed:
        names.here = paragraph.key
        builder = ParagraphBuilder(paragraph, names, opening.bonuses, opening.offset)
        for entry in section.entries:
            builder.add(entry)
        paragraph = builder.finish()
        if switches:
            with reading(names, section.line):
                paragraph = replace(
                    paragraph, choices=(*paragraph.choices, implied_switch(paragraph, names, opening.offset))
                )
        paragraphs.setdefault(paragraph.key, paragraph)
    names.here = ""
    report_misplaced_picks(names)
    report_ungiven_draughts(names)
    variants = Variants(names)
    book = Book(
        title=opening.title or PurePath(file).stem or next(iter(paragraphs.values())).name,
        language=names.language,
        author=opening.author,
        cover=opening.cover,
        introduction="\n\n".join(opening.introduction),
        paragraphs={key: _remembering_visits(variants.within(each), names) for key, each in paragraphs.items()},
        flags=names.flags,
        counters=names.counters,
        rules=names.rules,
        doses=opening.doses,
        offset=opening.offset,
    )
    problems = [*layout.problems, *names.problems, *_endless_loops(book.paragraphs)]
    return Draft(book, tuple(sorted(problems, key=lambda problem: problem.line))), names.given


def _headings(sections: list[Section], names: Names) -> list[tuple[Section, Paragraph, bool]]:
    headed: list[tuple[Section, Paragraph, bool]] = []
    first_lines: dict[str, int] = {}
    for section in sections:
        names.here = ""
        with reading(names, section.line):
            name, written = split_tags(section.heading[:MAX_RULE_LENGTH])
            if not (key := paragraph_key(name)) or len(name) > MAX_NAME_LENGTH or "{" in name:
                limit = MAX_NAME_LENGTH
                raise Mistake(
                    _.later("Name a paragraph with a word or a number, up to {limit} characters.", limit=limit)
                )
            names.here = key
            names.paragraphs.setdefault(key, name)
            # Editors put a heading's tags in its anchor, and complete links with it.
            names.aliases.setdefault(paragraph_key(section.heading), key)
            if first_lines.setdefault(key, section.line) != section.line:
                message = _.later("There is already a paragraph `{name}`, at line {line}.")
                names.report("duplicate", message(name=name, line=first_lines[key]))
            tags = Tags(written, _HEADING_TAGS, names)
            if "dream" in tags or "switch" in tags:
                with reading(names, section.line):
                    names.require_magic()
            paragraph = Paragraph(
                key=key,
                name=name,
                line=section.line,
                title=tags.text("title"),
                number=_number(key, tags, names),
                dream="dream" in tags and names.rules.has_magic,
                continued="continued" in tags and bool(headed),
                no_magic="no_magic" in tags,
                no_meal="no_meal" in tags,
                no_potion="no_potion" in tags,
            )
            headed.append((section, paragraph, "switch" in tags and names.rules.has_magic))
    return headed


def _number(key: str, tags: Tags, names: Names) -> int | None:
    pinned = int(key) if key.isdecimal() and len(key) < 6 else None
    with reading(names, names.line):
        if "number" in tags:
            pinned = tags.number("number", 0, MAX_PARAGRAPH_NUMBER, 0)
    if pinned is not None and (owner := names.numbered.setdefault(pinned, key)) != key:
        message = _.later("The number {number} already belongs to `{name}`.")
        names.report("duplicate", message(number=pinned, name=names.paragraphs[owner]))
        return None
    return pinned


def _remembering_visits(paragraph: Paragraph, names: Names) -> Paragraph:
    visited, revisited, line = f"visited:{paragraph.key}", f"revisited:{paragraph.key}", paragraph.line
    if visited not in names.flags:
        return paragraph
    again = [Mark(line=line, when=Has(visited), flag=revisited, held=True)] if revisited in names.flags else []
    return replace(paragraph, steps=(*again, Mark(line=line, flag=visited, held=True), *paragraph.steps))


def _endless_loops(paragraphs: Mapping[str, Paragraph]) -> list[Problem]:
    """Circles of `go` with no condition and no stop. The checker finds those that depend on play."""
    onward = {key: go for key, paragraph in paragraphs.items() if (go := _certain_go(paragraph))}
    walk_of: dict[str, str] = {}
    problems = []
    for first in onward:
        key = first
        while key in onward and key not in walk_of:
            walk_of[key], key = first, onward[key].target
        if walk_of.get(key) == first and key in onward:
            name = paragraphs[key].name
            message = _.later("From `{name}`, rule lines lead back to it for ever, with no stop.", name=name)
            problems.append(Problem("endless-loop", "error", onward[key].line, name, message))
    return problems


def _certain_go(paragraph: Paragraph) -> Go | None:
    step = next((step for step in paragraph.steps if not isinstance(step, Prose | Change | Mark | Meal)), None)
    return step if isinstance(step, Go) and step.when == ALWAYS else None
