"""All the checks, gathered in the order of the file."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from tablee.base.i18n import catalogue
from tablee.base.textfiles import shortened, tidy
from tablee.book.check.arrivals import NOBODY, Arrival
from tablee.book.check.findings import Finding, in_flags, in_paragraph, is_dead_end
from tablee.book.check.outline import linked_order
from tablee.book.check.walk import Walk
from tablee.book.compiler import draft, paragraph_key
from tablee.book.files import Source
from tablee.book.marks import unconverted
from tablee.book.problems import Problem
from tablee.book.program import AllOf, Book, Combat, Condition, End, Has, Paragraph, atoms
from tablee.book.reader.wording import score_name

_ = catalogue(__file__)

MAX_PATHS = 200
MAX_QUOTED = 160
_LEAVING_A_LINE_OUT = ("syntax", "not-in-rules", "endless-loop")

Placed = Iterator[tuple[Finding, Arrival]]


@dataclass(frozen=True)
class Report:
    book: Book
    problems: tuple[Problem, ...]
    exhaustive: bool
    """False if too many items mattered at once to tell every reader apart. What is reported is still true."""

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]


def check(source: Source) -> Report:
    drafted = draft(source.text, source.name)
    book, ranks = drafted.book, linked_order(drafted.book)
    faulty = {paragraph_key(each.paragraph) for each in drafted.errors if each.kind in _LEAVING_A_LINE_OUT}
    walk = Walk(book, ranks, faulty)
    in_text = [finding for paragraph in book.paragraphs.values() for finding in in_paragraph(paragraph, book)]
    in_names, never_given = in_flags(book)
    found = [
        *((finding, walk.first.get(finding.paragraph.key, NOBODY)) for finding in (*in_text, *in_names)),
        *_ways_in_and_out(walk, ranks, faulty, source.imported),
        *_never_true(walk, never_given, {finding.line for finding in in_text}),
        *_traps(walk),
        *_no_win(walk, source.imported or bool(drafted.errors)),
    ]
    placed = [(problem, walk.first.get(paragraph_key(problem.paragraph), NOBODY)) for problem in drafted.problems]
    for finding, arrival in found:
        problem = Problem(finding.kind, "warning", finding.line, finding.paragraph.name, finding.message)
        placed.append((replace(problem, severity="error") if finding.kind == "dead-end" else problem, arrival))
    if source.conversion is None:  # an import's own notes already list them
        placed += [(problem, NOBODY) for problem in _not_converted(source.text, book)]
    problems = tuple(
        replace(problem, path=walk.path(arrival)) if place < MAX_PATHS else problem
        for place, (problem, arrival) in enumerate(sorted(placed, key=lambda pair: pair[0].line))
    )
    return Report(book, source.placed(problems), walk.exhaustive)


def _not_converted(text: str, book: Book) -> Iterator[Problem]:
    paragraphs = list(book.paragraphs.values())
    for mark in unconverted(tidy(text)):
        before = bisect_right(paragraphs, mark.line, key=lambda paragraph: paragraph.line)
        message = _.later("Not yet converted into a rule: “{text}”", text=shortened(mark.sentence, MAX_QUOTED))
        yield Problem("not-converted", "warning", mark.line, paragraphs[before - 1].name if before else "", message)


@dataclass(frozen=True)
class _Scores:
    book: Book
    values: Mapping[str, int]

    def __str__(self) -> str:
        return ", ".join(f"{score_name(self.book, score)} = {value}" for score, value in self.values.items())


def _ways_in_and_out(walk: Walk, ranks: Mapping[str, int], faulty: set[str], imported: bool) -> Placed:
    for key, paragraph in walk.book.paragraphs.items():
        name, line = paragraph.name, paragraph.line
        if key not in ranks:
            message = _.later("No way leads to `{name}` from the start.", name=name)
            yield Finding("unreachable", paragraph, line, message), NOBODY
        if key in faulty or not (is_dead_end(paragraph) or key in walk.stranded):
            continue
        arrival, hero = walk.stranded.get(key, (walk.first.get(key, NOBODY), {}))
        if paragraph.choices:
            kind, message = "no-choice", _.later("A reader can be left in `{name}` with no open choice, and lose.")
        elif imported:
            kind, message = "unmarked-ending", _.later("Nothing leads on from `{name}`. Is it an ending?")
        else:
            kind, message = "dead-end", _.later("`{name}` leads nowhere. Add a choice, `~ win` or `~ die`.")
        message = message(name=name)
        if hero and not is_dead_end(paragraph):
            message = _.later("{message} It happens with {scores}.", message=message, scores=_Scores(walk.book, hero))
        yield Finding(kind, paragraph, line, message), arrival


def _guards(paragraph: Paragraph) -> dict[int, Condition]:
    clauses = [clause for step in paragraph.steps if isinstance(step, Combat) for clause in step.clauses]
    return {each.line: each.when for each in (*clauses, *reversed(paragraph.steps), *paragraph.choices)}


def _never_true(walk: Walk, never_given: set[str], explained: set[int]) -> Placed:
    guards: dict[str, dict[int, Condition]] = {}
    for (key, line), arrival in walk.reached.items():
        paragraph = walk.book.paragraphs[key]
        if (key, line) in walk.passed or line in explained or line == paragraph.line:
            continue
        condition = (guards.get(key) or guards.setdefault(key, _guards(paragraph)))[line]
        if any(isinstance(atom, Has) and atom.flag in never_given for atom in atoms(condition)):
            continue
        parts = condition.parts if isinstance(condition, AllOf) else (condition,)
        needed = [walk.book.flags[part.flag] for part in parts if isinstance(part, Has)]
        lacking = [flag for flag in needed if not walk.may_hold[key, line] & walk.memory.flag_bits[flag.key]]
        if lacking and lacking[0].kind in ("item", "word"):
            message = _.later("`{name}` is needed here, but no reader can have it on the way here.")
            yield Finding("unobtainable", paragraph, line, message(name=lacking[0].name)), arrival
        else:
            message = _.later("No reader who comes here can meet this line's condition or price.")
            yield Finding("never-open", paragraph, line, message), arrival


def _traps(walk: Walk) -> Placed:
    arrivals = walk.arrivals
    settled = _spread(arrivals.endings, arrivals.origins, set())
    unsettled = [arrival for arrival in range(len(arrivals.places)) if arrival not in settled]
    onward: defaultdict[Arrival, list[Arrival]] = defaultdict(list)
    for arrival in unsettled:
        for origin in arrivals.origins(arrival):
            onward[origin].append(arrival)
    reported: set[str] = set()
    for arrival in unsettled:
        if arrival not in settled:
            trapped = _spread({arrival}, onward.__getitem__, settled)
            settled |= trapped
            if (key := arrivals.places[arrival].key) not in reported:
                paragraph = walk.book.paragraphs[key]
                message = _.later("From `{name}`, a reader can be left going round for ever, with no ending in reach.")
                yield Finding("trap", paragraph, paragraph.line, message(name=paragraph.name)), arrival
            reported |= {arrivals.places[each].key for each in trapped}


def _spread(seeds: set[Arrival], links: Callable[[Arrival], Iterable[Arrival]], barred: set[Arrival]) -> set[Arrival]:
    found, stack = set(seeds), list(seeds)
    while stack:
        for each in links(stack.pop()):
            if each not in found and each not in barred:
                found.add(each)
                stack.append(each)
    return found


def _no_win(walk: Walk, unfinished: bool) -> Placed:
    steps = (step for paragraph in walk.book.paragraphs.values() for step in paragraph.steps)
    has_win = any(isinstance(step, End) and step.won for step in steps)
    if not walk.can_win and not unfinished:
        message = _.later("No reader can reach a `~ win`.") if has_win else _.later("The book has no `~ win`.")
        yield Finding("no-win", walk.book.start, walk.book.start.line, message), NOBODY
