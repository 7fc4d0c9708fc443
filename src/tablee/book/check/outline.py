"""What the checker works out from the text alone, before it plays: links, and what still matters where."""

import heapq
import itertools
import math
from collections.abc import Iterable
from functools import lru_cache

from tablee.book.program import (
    ALWAYS,
    MAXIMA,
    RELATIONS,
    Book,
    Change,
    Choice,
    Combat,
    Compare,
    Condition,
    End,
    Go,
    Has,
    Mark,
    Meal,
    Paragraph,
    Prose,
    Row,
    Step,
    Table,
    Test,
    atoms,
    effects_of,
)
from tablee.games.df28.fight import LUCK_ON_FOE, WOUND, FightSpell, Modifier, Stop

MAX_HERO_CASES = 400


def conditions_of(instruction: Step | Choice) -> list[Condition]:
    clauses = instruction.clauses if isinstance(instruction, Combat) else ()
    return [instruction.when, *(clause.when for clause in clauses)]


def successors(book: Book, key: str) -> list[str]:
    return [target for _line, target in book.paragraphs[key].links() if target in book.paragraphs]


def linked_order(book: Book) -> dict[str, int]:
    """The paragraphs that links lead to from the start, each ranked before those that it leads to, loops aside."""
    finished: list[str] = []
    seen, stack = {book.start.key}, [(book.start.key, iter(successors(book, book.start.key)))]
    while stack:
        if (key := next((each for each in stack[-1][1] if each not in seen), None)) is None:
            finished.append(stack.pop()[0])
        else:
            seen.add(key)
            stack.append((key, iter(successors(book, key))))
    return {key: rank for rank, key in enumerate(reversed(finished))}


class Memory:
    """A bit for each flag and counter that steers play, and for each paragraph those that may still be read."""

    def __init__(self, book: Book, ranks: dict[str, int]) -> None:
        self.flag_bits: dict[str, int] = {}
        self.counter_bits: dict[str, int] = {}
        self.live = {key: self._read_in(book.paragraphs[key], book) for key in ranks}
        self.indifferent = {key for key in ranks if not (self.live[key] or self._is_changed_in(book.paragraphs[key]))}
        """The paragraphs that neither read nor change any of these, and so treat every reader alike."""
        origins: dict[str, list[str]] = {key: [] for key in ranks}
        for key in ranks:
            for target in successors(book, key):
                origins[target].append(key)
        # Each sweep goes from the end of the book to its start, so loops cost a few more sweeps and no more.
        waiting, queue = set(ranks), sorted((0, -rank, key) for key, rank in ranks.items())
        while queue:
            sweep, _rank, key = heapq.heappop(queue)
            waiting.remove(key)
            for origin in origins[key]:
                if self.live[key] & ~self.live[origin]:
                    self.live[origin] |= self.live[key]
                    if origin not in waiting:
                        waiting.add(origin)
                        heapq.heappush(queue, (sweep + (ranks[origin] >= ranks[key]), -ranks[origin], origin))

    def _read_in(self, paragraph: Paragraph, book: Book) -> int:
        read = 0
        for instruction in (*paragraph.steps, *paragraph.choices):
            if isinstance(instruction, Prose):
                continue
            for atom in itertools.chain.from_iterable(map(atoms, conditions_of(instruction))):
                if isinstance(atom, Has):
                    read |= self._bit(self.flag_bits, atom.flag)
                for score in scores_of(atom):
                    read |= self._bit(self.counter_bits, score) if score in book.counters else 0
        return read

    def _is_changed_in(self, paragraph: Paragraph) -> bool:
        fights = (step for step in paragraph.steps if isinstance(step, Combat))
        return any(score in self.counter_bits for fight in fights for score in totals_at_stake(fight)) or any(
            effect.flag in self.flag_bits if isinstance(effect, Mark) else effect.score in self.counter_bits
            for instruction in (*paragraph.steps, *paragraph.choices)
            for effect in effects_of(instruction)
        )

    def _bit(self, bits: dict[str, int], name: str) -> int:
        if name not in bits:
            bits[name] = 1 << (len(self.flag_bits) + len(self.counter_bits))
        return bits[name]


def scores_of(atom: Has | Compare) -> list[str]:
    return [score for score in (atom.score, atom.other) if isinstance(score, str)] if isinstance(atom, Compare) else []


def hero_cases(paragraph: Paragraph) -> list[dict[str, int]]:
    """Values of the hero's scores, one for each way that they can steer this paragraph.

    Any hero may come here, so all are tried. A score that can change between two readings is left out, as unknown.
    """
    compares, unsteady = _comparisons(paragraph)
    compares = [each for each in compares if all(s in MAXIMA and s not in unsteady for s in scores_of(each))]
    scores = list(dict.fromkeys(score for compare in compares for score in scores_of(compare)))
    against_scores = {score for each in compares if isinstance(each.other, str) for score in scores_of(each)}
    values = [_telling_values(score, compares, score in against_scores) for score in scores]
    if math.prod(map(len, values)) > MAX_HERO_CASES:
        return [{}]
    cases: dict[tuple[bool, ...], dict[str, int]] = {}
    for case in (dict(zip(scores, each, strict=True)) for each in itertools.product(*values)):
        others = (case[each.other] if isinstance(each.other, str) else each.other for each in compares)
        truths = tuple(RELATIONS[c.relation](case[c.score], other) for c, other in zip(compares, others, strict=True))
        cases.setdefault(truths, case)
    return list(cases.values())


def _telling_values(score: str, compares: list[Compare], against_score: bool) -> list[int]:
    marks = {each.other for each in compares if isinstance(each.other, int) and (against_score or each.score == score)}
    lowest = int(score == "stamina" or score.startswith("start_"))
    near = (mark + step for mark in sorted(marks or {9}) for step in (0, -1, 1))
    return list(dict.fromkeys(max(lowest, min(value, MAXIMA[score])) for value in near))


def _comparisons(paragraph: Paragraph) -> tuple[list[Compare], set[str]]:
    compares: list[Compare] = []
    read: set[str] = set()
    stale: set[str] = set()
    unsteady: set[str] = set()

    def note(conditions: Iterable[Condition]) -> None:
        for atom in itertools.chain.from_iterable(map(atoms, conditions)):
            if isinstance(atom, Compare):
                compares.append(atom)
                read.update(scores_of(atom))
                unsteady.update(stale.intersection(scores_of(atom)))

    for step in paragraph.steps:
        if not isinstance(step, Prose):
            note(conditions_of(step))
        if isinstance(step, Change):
            stale |= read & {step.score, step.score.removeprefix("start_")}
        elif isinstance(step, Meal | Test | Table | Combat):
            stale |= read
    # At the choices, a meal or the potion can change any total but Power.
    stale |= read - {"power"}
    note(choice.when for choice in paragraph.choices)
    return list(dict.fromkeys(compares)), unsteady


def table_values(table: Table) -> range:
    """What its rows are read against. With a score, one value below, one equal and one above stand for all."""
    return range(-1, 2) if table.against else range(table.dice.lowest, table.dice.highest + 1)


@lru_cache(maxsize=1024)
def possible_rows(table: Table) -> tuple[Row, ...]:
    """Those that can come up. A gap leads nowhere: it is reported for itself."""
    rows = (next((row for row in table.rows if row.covers(value)), None) for value in table_values(table))
    return tuple(dict.fromkeys(filter(None, rows)))


def totals_at_stake(combat: Combat) -> list[str]:
    """The counters that it may change, which are its characters'."""
    return [character.score(total) for character in combat.characters for total in ("stamina", "luck")]


def can_be_won(combat: Combat) -> bool:
    """False when nobody is wounded, or one of its stops is sure to come before the last foe falls."""
    if combat.frame.bloodless:
        return False
    terms = [clause.term for clause in combat.clauses]
    spells = [term for term in terms if isinstance(term, FightSpell)]
    modifiers = [term for term in terms if isinstance(term, Modifier)] + [m for each in spells for m in each.modifiers]
    blow = WOUND + sum(max(0, each.amount) for each in modifiers if each.what == "damage")
    blow += LUCK_ON_FOE[True] if combat.frame.allows_luck else 0
    magic = sum(spell.damage * (99 if spell.repeats else 1) for spell in spells)
    may_come_wounded = any(clause.character for clause in combat.clauses)
    life = 0 if may_come_wounded else min(foe.life for foe in combat.foes)
    for clause in combat.clauses:
        if isinstance(stop := clause.term, Stop) and clause.when == ALWAYS:
            blows = {"round": stop.n, "foe_wounded": 1}.get(stop.when)
            if blows and blows * blow + magic < life:
                return False
            if (
                stop.when == "foe_down_to"
                and not may_come_wounded
                and stop.n >= max([blow, *(spell.damage for spell in spells)])
            ):
                return False
    return True


def carries_on(step: Step) -> bool:
    """Whether play can reach the next line once this one has run."""
    match step:
        case Go() | End():
            return False
        case Test():
            return None in (step.passed, step.failed)
        case Table():
            return any(row.target is None for row in possible_rows(step))
        case Combat():
            return can_be_won(step) or any(clause.ends_fight and clause.target is None for clause in step.clauses)
    return True
