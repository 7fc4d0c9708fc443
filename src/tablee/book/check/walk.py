"""Every way through a book, for any hero and any dice.

Readers who stand at the same place with the same flags and counters are one. A place tells only so many apart, and
joins the rest into one blurred reader, so the cost follows the length of the book and not its number of paths.
"""

import heapq
from collections import Counter, deque
from collections.abc import Iterator, Mapping

from tablee.book.check.arrivals import NOBODY, Arrival, Arrivals, Place
from tablee.book.check.knowledge import Known, Logic, few
from tablee.book.check.outline import Memory, can_be_won, hero_cases, possible_rows, totals_at_stake
from tablee.book.program import (
    AllOf,
    Book,
    Change,
    Combat,
    Condition,
    End,
    Go,
    Mark,
    Meal,
    Paragraph,
    Prose,
    Step,
    Table,
    Target,
    Test,
    WonWithin,
)

MIN_READERS_PER_PLACE = 64
READERS_IN_A_SHORT_BOOK = 20_000


class Walk:
    def __init__(self, book: Book, ranks: dict[str, int], faulty: set[str]) -> None:
        """In a `faulty` paragraph a line was not understood, so nothing is concluded from what it lacks."""
        self.book, self._ranks, self._faulty = book, ranks, faulty
        self.memory = Memory(book, ranks)
        self.arrivals = Arrivals()
        self.first: dict[str, Arrival] = {}
        self.reached: dict[tuple[str, int], Arrival] = {}
        """By paragraph and line, the conditional lines that play comes to, and in `passed` those found true."""
        self.passed: set[tuple[str, int]] = set()
        self.may_hold: dict[tuple[str, int], int] = {}
        self.stranded: dict[str, tuple[Arrival, Mapping[str, int]]] = {}
        self.can_win = False
        self.exhaustive = True
        self._logic = Logic(book, self.memory)
        self._cases = {key: hero_cases(book.paragraphs[key]) for key in ranks}
        self._limit = max(MIN_READERS_PER_PLACE, READERS_IN_A_SHORT_BOOK // len(ranks))
        self._places: dict[tuple[str, bool], Place] = {}
        self._crowd: Counter[str] = Counter()
        self._next_exact: deque[Arrival] = deque()
        self._next_blurred: list[tuple[int, int, bool, Arrival]] = []
        self._waiting: set[Arrival] = set()
        self._sweep = (0, -1)
        self._taken: list[Place] = []
        """Where the reader who is being followed has gone."""
        self._walk()

    def path(self, arrival: Arrival) -> tuple[str, ...]:
        names = []
        while arrival != NOBODY:
            if not (place := self.arrivals.places[arrival]).at_choices:
                names.append(self.book.paragraphs[place.key].name)
            arrival = self.arrivals.first_origins[arrival]
        return tuple(reversed(names))

    def _walk(self) -> None:
        self._go(NOBODY, self.book.start.key, self._logic.at_start())
        while self._next_exact:
            self._visit(self._next_exact.popleft())
        while self._next_blurred:
            sweep, rank, _at_choices, arrival = heapq.heappop(self._next_blurred)
            self._sweep = (sweep, rank)
            self._waiting.remove(arrival)
            self._visit(arrival)

    def _go(self, origin: Arrival, key: str, known: Known, at_choices: bool = False) -> None:
        if key not in self.book.paragraphs:
            self.arrivals.endings.add(origin)
            return
        if (place := self._places.get((key, at_choices))) is None:
            place = self._places[key, at_choices] = Place(key, at_choices)
        self._taken.append(place)
        self._arrive(origin, place, self._logic.on_entering(key, known))

    def _arrive(self, origin: Arrival, place: Place, known: Known) -> None:
        if (arrival := place.exact.get(known)) is not None:
            self.arrivals.link(origin, arrival)
        elif known.blurred or self._crowd[place.key] >= self._limit:
            self._blur(origin, place, known._replace(blurred=True))
        else:
            arrival = place.exact[known] = self.arrivals.add(place, known, origin)
            self.first.setdefault(place.key, arrival)
            self._crowd[place.key] += 1
            self._next_exact.append(arrival)

    def _blur(self, origin: Arrival, place: Place, known: Known) -> None:
        self.exhaustive = False
        if place.blurred == NOBODY:
            place.blurred = self.arrivals.add(place, known, origin)
            self.first.setdefault(place.key, place.blurred)
        else:
            self.arrivals.link(origin, place.blurred)
            before = self.arrivals.known[place.blurred]
            if (joined := before.joined(known)) == before:
                return
            self.arrivals.known[place.blurred] = joined
        if place.blurred not in self._waiting:
            self._waiting.add(place.blurred)
            rank = self._ranks[place.key]
            sweep = self._sweep[0] + (rank <= self._sweep[1])
            heapq.heappush(self._next_blurred, (sweep, rank, place.at_choices, place.blurred))

    def _visit(self, arrival: Arrival) -> None:
        place, known, live = self.arrivals.places[arrival], self.arrivals.known[arrival], self.memory.live
        if place.onward is None:
            self._taken = []
            self._read(arrival, place)
            if place.key in self.memory.indifferent:
                place.onward, place.ends = list(dict.fromkeys(self._taken)), arrival in self.arrivals.endings
            return
        if place.ends:
            self.arrivals.endings.add(arrival)
        for target in place.onward:
            forgets = live[target.key] != live[place.key]
            self._arrive(arrival, target, self._logic.on_entering(target.key, known) if forgets else known)

    def _read(self, arrival: Arrival, place: Place) -> None:
        paragraph = self.book.paragraphs[place.key]
        if paragraph.key in self._faulty:
            self.arrivals.endings.add(arrival)
        for hero in self._cases[paragraph.key]:
            readers, certain = [self.arrivals.known[arrival]], True
            for step in () if place.at_choices else paragraph.steps:
                if isinstance(step, Prose):
                    continue
                going_on: list[Known] = []
                for known in readers:
                    truth = self._tried(arrival, step.line, step.when, known, hero)
                    certain &= truth is not None
                    going_on += [] if truth else [known]
                    going_on += [] if truth is False else self._run(arrival, step, known, hero)
                readers = few(going_on)
            for known in readers:
                self._choose(arrival, paragraph, known, hero, certain)

    def _tried(
        self, arrival: Arrival, line: int, condition: Condition, known: Known, hero: Mapping[str, int]
    ) -> bool | None:
        if isinstance(condition, AllOf) and not condition.parts:
            return True
        place, truth = (self.arrivals.places[arrival].key, line), self._logic.truth(condition, known, hero)
        if truth is not False:
            self.passed.add(place)
        elif place not in self.passed:
            self.reached.setdefault(place, arrival)
            self.may_hold[place] = self.may_hold.get(place, 0) | known.maybe
        return truth

    def _run(self, arrival: Arrival, step: Step, known: Known, hero: Mapping[str, int]) -> list[Known]:
        """Send readers down the step's branches, and return those who carry on."""
        spent = self._logic.marked(known, step.once)
        ways: list[tuple[Target, Known]] = []
        match step:
            case Change() | Mark():
                return self._logic.after([step], spent)
            case Meal():
                return [spent, *self._logic.after(step.hunger, spent)]
            case End():
                self.arrivals.endings.add(arrival)
                self.can_win |= step.won
            case Go():
                ways = [(step.target, spent)]
            case Test() | Table():
                rows = step.rows if isinstance(step, Test) else possible_rows(step)
                ways = [(row.target, after) for row in rows for after in self._logic.after(row.effects, spent)]
            case Combat():
                ways = list(self._fight(arrival, step, known, hero))
        for target, reader in ways:
            if target is not None:
                self._go(arrival, target, reader)
        return [reader for target, reader in ways if target is None]

    def _fight(
        self, arrival: Arrival, combat: Combat, known: Known, hero: Mapping[str, int]
    ) -> Iterator[tuple[Target, Known]]:
        known = self._logic.unknown(known, totals_at_stake(combat))
        won = self._logic.marked(known, combat.once)
        if can_be_won(combat):
            yield None, won
        for clause in combat.clauses:
            # A bonus, written before the first paragraph, need not hold in every fight.
            truth = clause.line < combat.line or self._tried(arrival, clause.line, clause.when, known, hero)
            if truth is not False and clause.ends_fight:
                yield clause.target, won if isinstance(clause.term, WonWithin) else known

    def _choose(
        self, arrival: Arrival, paragraph: Paragraph, known: Known, hero: Mapping[str, int], certain: bool
    ) -> None:
        truths = [self._tried(arrival, choice.line, choice.when, known, hero) for choice in paragraph.choices]
        for choice, truth in zip(paragraph.choices, truths, strict=True):
            if truth is not False:
                for after in self._logic.after(choice.effects, self._logic.marked(known, choice.once)):
                    self._go(arrival, choice.target or paragraph.key, after, choice.target is None)
        if True not in truths:
            self.arrivals.endings.add(arrival)
        if certain and not known.blurred and all(truth is False for truth in truths):
            self.stranded.setdefault(paragraph.key, (arrival, hero))
