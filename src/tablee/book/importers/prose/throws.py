"""A throw and its outcomes, as one test or one dice table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from tablee.book.compiler.effects import read_amount
from tablee.book.compiler.throws import MAX_ROWS
from tablee.book.importers.prose.flow import Flow
from tablee.book.importers.prose.meanings import (
    Clause,
    Compare,
    Condition,
    Effect,
    Holds,
    Keep,
    Not,
    Passed,
    Provided,
    Rolled,
    Throw,
    leaves,
    opposite,
)
from tablee.book.importers.prose.scopes import OTHERWISE, Case, Node
from tablee.book.importers.prose.shapes import as_simple, disturbs
from tablee.book.importers.prose.spelling import Guard, Spelling, own_word

_SIDES = frozenset({-1, 0, 1})
_COMPARED = {(-1,): "below", (-1, 0): "at_most", (0,): "equal", (0, 1): "at_least", (1,): "above"}


@dataclass(frozen=True)
class Branch:
    target: str = ""
    """Nothing to carry on."""
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class Table:
    throw: Throw
    against: str
    results: tuple[frozenset[int], ...]
    """For each outcome: totals of the dice or, against a score, -1, 0 and 1."""
    left_over: frozenset[int]
    is_closed: bool = False
    """Nothing follows it, so the results left over get no row, and the checker reports the gap."""

    other: str = ""
    takes_the_lower: bool = True
    """Of two scores, as in `Rolled`."""
    for_some: tuple[Condition, "Table"] | None = None

    def lines(self, branches: Sequence[Branch], spelling: Spelling) -> list[tuple[str, Guard]]:
        """With two scores, or other dice for some, there are two tables, of which only one is thrown."""
        if self.for_some:
            condition, shifted = self.for_some
            tables = (shifted, condition), (self, opposite(condition))
            return [(table.written(branches, spelling), (guard,)) for table, guard in tables]
        if not self.other:
            return [(self.written(branches, spelling), ())]
        decides = Compare(self.against, "<=" if self.takes_the_lower else ">=", self.other)
        second = replace(self, against=self.other)
        return [(self.written(branches, spelling), (decides,)), (second.written(branches, spelling), (Not(decides),))]

    def written(self, branches: Sequence[Branch], spelling: Spelling) -> str:
        said = [
            (each.target or spelling.small("carry_on"))
            + (f" ({spelling.effects(each.effects)})" if each.effects else "")
            for each in branches
        ]
        rows = list(zip(self.results, said, strict=True))
        if not self.is_closed:
            rows.append((self.left_over, spelling.small("carry_on")))
        if self.throw.tested:
            dice = "" if self.throw.dice == "2d6" else f" {self.throw.dice}"
            passed, failed = (next(text for results, text in rows if side in results) for side in (0, 1))
            return f"{spelling.verb('test')} {spelling.score(self.against)}{dice}: {passed}, {failed}"
        against = f" {spelling.small('against')} {spelling.score(self.against)}" if self.against else ""
        listed = (f"{self._span(run, spelling)} {text}" for results, text in rows for run in _runs(results))
        return f"{spelling.verb('roll')} {self.throw.dice}{against}: {', '.join(listed)}"

    def _span(self, run: tuple[int, ...], spelling: Spelling) -> str:
        if self.against:
            return spelling.small(_COMPARED.get(run, "otherwise"))
        if run[0] < 0:
            return f"{spelling.small('at_most')} {max(0, run[-1])}"
        return f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0])


def _runs(results: frozenset[int]) -> list[tuple[int, ...]]:
    by_offset = groupby(enumerate(sorted(results)), key=lambda pair: pair[1] - pair[0])
    return [tuple(total for _place, total in run) for _offset, run in by_offset]


def _table_of(throw: Throw, cases: Sequence[Case]) -> Table | None:
    """None unless the outcomes fit the throw, and no result has two of them."""
    meanings = [case.meaning for case in cases]
    scores = {each.against for each in meanings if isinstance(each, Rolled)} | ({throw.tested} - {""})
    if any(isinstance(each, Passed) and each.of_luck for each in meanings) and scores <= {"luck"}:
        throw, scores = replace(throw, tested="luck"), {"luck"}
    scores |= {throw.against} if "?" in scores and throw.against else set()
    if len(scores := scores - {"?"} or scores) != 1 or scores == {"?"}:
        return None
    against, dice = scores.pop(), read_amount(throw.dice)
    if not against and dice.count * dice.sides + dice.plus > 120:
        return None
    left = _SIDES if against else frozenset(range(dice.count + dice.plus, dice.count * dice.sides + dice.plus + 1))
    every, results = left, list[frozenset[int]]()
    for meaning in meanings:
        if meaning == OTHERWISE:
            covered = left
        elif isinstance(meaning, Passed) and against:
            covered = frozenset({-1, 0} if meaning.passed else {1})
        elif isinstance(meaning, Rolled) and (against or not meaning.against):
            covered = meaning.totals & every
            if meaning.against == "?" and not covered <= left:
                covered = frozenset(-side for side in covered)  # `it` was the score, and not the dice
        else:
            return None
        if not covered or not covered <= left or (throw.tested and (-1 in covered) != (0 in covered)):
            return None
        results.append(covered)
        left -= covered
    is_too_long = sum(len(_runs(each)) for each in (*results, left)) > MAX_ROWS // 2
    pairs = {
        (each.other, each.takes_the_lower) for each in meanings if isinstance(each, Rolled) and each.against != "?"
    }
    other, takes_the_lower = next(iter(pairs), ("", True))
    if is_too_long or len(pairs) > 1 or (other and (throw.tested or not _keeps_the_scores(cases))):
        return None
    return Table(throw, against, tuple(results), left, other=other, takes_the_lower=takes_the_lower)


def _keeps_the_scores(cases: Sequence[Case]) -> bool:
    """A row that changed a score and carried on might open the second table too."""
    return all(not simple.effects or simple.way for case in cases if (simple := as_simple(case.body)))


def plan_throw(flow: Flow, clause: Clause, throw: Throw, rest: list[Node]) -> list[Node]:
    following = takewhile(lambda each: isinstance(each.meaning, Passed | Rolled) or each.meaning == OTHERWISE, rest)
    cases = [each for each in following if isinstance(each, Case)]
    rest, flow.last_case = rest[len(cases) :], None
    table = _table_of(throw, cases) if cases and throw.dice else None
    if not table or (throw.times > 1 and not _plan_earlier_tests(flow, clause, table, cases)):
        clause.sentence.doubt()
        for case in cases:
            flow.doubt(case, is_listed=True)
        return rest
    if table.left_over and not rest and not flow.is_nested:
        clause.sentence.doubt()
        table = replace(table, is_closed=not table.throw.tested)
    return [*_plan_table(flow, clause, _with_other_dice(flow, clause, table, cases), cases), *rest]


def _with_other_dice(flow: Flow, clause: Clause, table: Table, cases: Sequence[Case]) -> Table:
    """The second table must have the same rows, and the first must not change which is thrown."""
    if not table.throw.for_some:
        return table
    condition, dice = table.throw.for_some
    shifted = _table_of(replace(table.throw, dice=dice), cases)
    staying = [case for case in cases if (simple := as_simple(case.body)) and not simple.way]
    may_change = disturbs(staying, condition) or any(isinstance(each, Compare) for each in leaves(condition))
    is_alike = shifted and bool(shifted.left_over) == bool(table.left_over) and not table.other
    if shifted and is_alike and not may_change and flow.resolved(condition, Case(clause, [])) == condition:
        return replace(table, for_some=(condition, shifted))
    clause.sentence.doubt()
    return table


def _plan_earlier_tests(flow: Flow, clause: Clause, table: Table, cases: Sequence[Case]) -> bool:
    """All but the last of several tests, which can be written only if any failure leaves."""
    failures = (as_simple(case.body) for case, results in zip(cases, table.results, strict=True) if 1 in results)
    if not ((failure := next(failures, None)) and failure.way):
        return False
    branches = [Branch(failure.target, failure.effects) if 1 in results else Branch() for results in table.results]
    for _earlier in range(table.throw.times - 1):
        flow.rule(clause, table.written(branches, flow.spelling))
    return True


def _plan_table(flow: Flow, clause: Clause, table: Table, cases: Sequence[Case]) -> list[Node]:
    """It gives back the outcomes that do not fit in a row. If several stay, a code word tells which came up."""
    simples = {case: simple for case in cases if (simple := as_simple(case.body))}
    staying = [case for case in cases if case not in simples or not simples[case].way]
    flow.has_left |= not staying and not table.left_over
    branches = {case: Branch(simple.target, simple.effects) for case, simple in simples.items()}
    if len(staying) == 1 and not table.left_over:
        branches[staying[0]] = Branch()
        remaining: list[Node] = staying[0].body
    else:
        words = {case: own_word(flow.plan.word("throw")) for case in cases if case not in simples}
        if words:
            flow.effects(clause, [Keep(word, held=False) for word in words.values()])
        branches |= {case: Branch("", (Keep(word),)) for case, word in words.items()}
        remaining = [
            Case(replace(case.clause, meaning=Provided(Holds(word))), case.body) for case, word in words.items()
        ]
        if len(words) == len(staying) == 2 and not table.left_over:
            remaining[1] = Case(replace(staying[1].clause, meaning=OTHERWISE), staying[1].body)
    for text, guard in table.lines([branches[case] for case in cases], flow.spelling):
        flow.rule(clause, text, guard=guard)
        flow.section.rules[-1].after = None if remaining else cases[-1].clause.sentence
    return remaining
