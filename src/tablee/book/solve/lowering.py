"""From a book's instructions to the solver's graph. Steps that need no decision are folded into the edges."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache

from tablee.book.program import (
    ALWAYS,
    Amount,
    Arranged,
    Book,
    Change,
    Choice,
    Combat,
    Compare,
    Condition,
    End,
    Go,
    Mark,
    Meal,
    Not,
    Prose,
    Step,
    Table,
    Target,
    Test,
    WonWithin,
    all_of,
)
from tablee.book.solve.budget import TooLarge
from tablee.book.solve.columns import reads_sheet
from tablee.book.solve.model import (
    ATE,
    POTION,
    TURNING_THE_PAGE,
    Battle,
    Chance,
    Edge,
    Effect,
    Halt,
    Model,
    Node,
    Outcome,
)
from tablee.book.solve.outcomes import is_lasting
from tablee.book.solve.rounds import Rounds
from tablee.book.solve.waiting import drop_early_drinks, drop_useless_meals, put_off_meals
from tablee.games.df28.fight import FightSpell
from tablee.games.df28.hero import MAX_TOTAL, MEAL_STAMINA, POTIONS, RESTORES, SPELL_COST

MAX_SHEET_CONDITIONS = 8
"""In one fight, where with characters every condition counts. Each doubles its nodes."""
MAX_NODES_WITH_ROUNDS = 300_000

_EAT = (Effect("meals", "subtract", 1), Effect(ATE, "set", 1))
_HEAL = Effect("stamina", "add", MEAL_STAMINA)
_HUNGRY = Compare(ATE, "=", 0)
_HAS_MEAL = Compare("meals", ">=", 1)
_HAS_DOSE = Compare("doses", ">=", 1)


@lru_cache(maxsize=2)
def lower(book: Book, doses: int = 1) -> Model:
    """`doses` is for a hero who holds more than the book gives."""
    return _Lowering(book, max(doses, book.doses)).model()


class _Lowering:
    def __init__(self, book: Book, doses: int) -> None:
        self.book = book
        self.entries = {key: place for place, key in enumerate(book.paragraphs)}
        self.nodes = [Node("branch", key) for key in book.paragraphs]
        self.halts: dict[tuple[str, int], Halt] = {}
        self.battles: dict[tuple[str, int], int] = {}
        self.stand_ins: dict[int, tuple[Edge, ...]] = {}
        self.drinking: list[int] = []
        self.stops: set[int] = set()
        self.refills = doses > 1 or book.refills_potion
        self.here = book.start
        choices = (choice for paragraph in book.paragraphs.values() for choice in paragraph.choices)
        struck = dict.fromkeys(choice.target or "" for choice in choices if book.handicaps_foe(choice))
        self.handicap_entries = {key: self._add(Node("branch", key)).target for key in struck}
        self.handicap_halts: dict[tuple[str, int], Halt] = {}

    def model(self) -> Model:
        for key, paragraph in self.book.paragraphs.items():
            self.here = paragraph
            rest = handicapping = self._choices(len(self.here.steps))
            for place, step in reversed(list(enumerate(self.here.steps))):
                if isinstance(step, Prose):
                    continue
                if key in self.handicap_entries:
                    handicapping = self._with_handicap(place, step, handicapping, rest)
                rest = self._if(step.when, self._step(place, step, rest), rest)
            self.nodes[self.entries[key]].edges = [rest]
            if key in self.handicap_entries:
                self.nodes[self.handicap_entries[key]].edges = [handicapping]
        drop_early_drinks(self.nodes, self.drinking, self.stops)
        drop_useless_meals(self.nodes)
        put_off_meals(self.nodes)
        past = [self._past_idle(number) for number in range(len(self.nodes))]
        for node in self.nodes:
            node.edges = [Edge(past[edge.target], *edge[1:]) for edge in node.edges]
        return Model(
            self.book, self.nodes, 0, self.halts, self.battles, self.refills, self.handicap_halts, self.stand_ins
        )

    def _with_handicap(self, place: int, step: Step, still_waiting: Edge, spent: Edge) -> Edge:
        """The same step again, for a hero whose Handicap waits for the paragraph's first fight."""
        if not isinstance(step, Combat):
            edge = self._step(place, step, still_waiting)
        elif step.frame.kind == "waking":
            edge = self._step(place, replace(step, frame=replace(step.frame, handicaps=1)), spent)
        else:
            edge = self._step(place, step, spent)
        if halt := self.halts.pop((self.here.key, place), None):
            self.handicap_halts[self.here.key, place] = halt
        return self._if(step.when, edge, still_waiting)

    def _past_idle(self, number: int) -> int:
        """Most paragraphs do nothing before they stop, and many stops offer nothing: neither need be a node."""
        node = self.nodes[number]
        if node.kind not in ("branch", "best") or len(node.edges) != 1 or node.edges[0].effects:
            return number
        target = node.edges[0].target
        return self._past_idle(target) if self.nodes[target].paragraph == node.paragraph else number

    def _add(self, node: Node) -> Edge:
        self.nodes.append(node)
        return Edge(len(self.nodes) - 1)

    def _go(self, target: Target, rest: Edge) -> Edge:
        if target is None:
            return rest
        if target not in self.entries:
            return self._add(Node("branch", self.here.key))
        return Edge(self.entries[target], (TURNING_THE_PAGE,))

    def _if(self, condition: Condition, then: Edge, otherwise: Edge) -> Edge:
        if condition == ALWAYS:
            return then
        edges = [then._replace(guard=condition), otherwise._replace(guard=Not(condition))]
        return self._add(Node("branch", self.here.key, edges))

    def _step(self, place: int, step: Step, rest: Edge) -> Edge:
        once = (Effect(step.once, "take"),) if step.once else ()
        match step:
            case Change() | Mark():
                return self._effects([step], rest).after(*once)
            case Meal():
                fed = rest.after(*_EAT, _HEAL) if step.heals else rest.after(*_EAT)
                meal = self._if(_HAS_MEAL, fed, self._effects(step.hunger, rest))
                return self._if(_HUNGRY, meal, rest).after(*once)
            case Go():
                return self._go(step.target, rest).after(*once)
            case End():
                return self._add(Node("won" if step.won else "branch", self.here.key))
            case Test() | Table():
                edges = [edge.after(*once) for edge in self._throw(step, rest)]
                return self._halt(place, self._add(Node("chance", self.here.key, edges)))
            case Combat():
                return self._halt(place, self._fight(place, step, rest))
        return rest

    def _effects(self, effects: Sequence[Change | Mark], rest: Edge) -> Edge:
        for each in reversed(effects):
            if isinstance(each, Mark):
                rest = rest.after(Effect(each.flag, "take" if each.held else "drop"))
                continue
            if each.times:
                rest = self._multiple(each, rest)
                continue
            edges = [
                rest.after(Effect(each.score, each.how, amount, each.beyond))._replace(chance=Chance((chance,)))
                for amount, chance in _chances(each.amount).items()
            ]
            single = len(edges) == 1
            rest = edges[0]._replace(chance=None) if single else self._add(Node("chance", self.here.key, edges))
        return rest

    def _multiple(self, change: Change, rest: Edge) -> Edge:
        edges = [
            rest.after(Effect(change.score, change.how, change.amount.plus * factor, change.beyond))._replace(
                guard=Compare(change.times, "=", factor)
            )
            for factor in range(self.book.maximum(change.times) + 1)
        ]
        return self._add(Node("branch", self.here.key, edges))

    def _throw(self, step: Test | Table, rest: Edge) -> list[Edge]:
        score, rows = step.score if isinstance(step, Test) else step.against, step.rows
        costs_luck = isinstance(step, Test) and score == "luck"
        bounds = [bound for row in rows for bound in (row.low, row.high) if bound is not None]
        # From this value of the score up, every throw falls below every bound.
        top = max(0, min(step.dice.highest - min(bounds, default=0) + 1, self.book.maximum(score))) if score else 0
        tables: defaultdict[tuple[Target, tuple[Change | Mark, ...]], list[float]] = defaultdict(
            lambda: [0.0] * (top + 1)
        )
        branch_of = cache(lambda total: next(((r.target, r.effects) for r in rows if r.covers(total)), (None, ())))
        for value in range(top + 1):
            for total, chance in _chances(step.dice).items():
                tables[branch_of(1 if costs_luck and not value else total - value)][value] += chance
        price = (Effect("luck", "subtract", 1),) if costs_luck else ()
        return [
            self._effects(effects, self._go(target, rest)).after(*price)._replace(chance=Chance(tuple(table), score))
            for (target, effects), table in tables.items()
        ]

    def _choices(self, place: int) -> Edge:
        node = Node("choice", self.here.key)
        arrival = self._halt(place, self._add(node))
        node.edges = [self._choice(choice, arrival) for choice in self.here.choices]
        return arrival

    def _choice(self, choice: Choice, stay: Edge) -> Edge:
        onward = self._go(choice.target, stay)
        if self.book.handicaps_foe(choice):
            onward = onward._replace(target=self.handicap_entries[choice.target or ""])
        edge = self._effects(choice.effects, onward)
        edge = edge.after(Effect(choice.once, "take")) if choice.once else edge
        return edge._replace(guard=choice.when, secret=bool(choice.answers))

    def _halt(self, place: int, action: Edge) -> Edge:
        """A meal and a potion give the same hero in either order, so one order is enough."""
        rest, meal, drinks, draughts = action, None, [], []
        if not self.here.no_potion:
            for draught in self.book.rules.draughts:
                draughts.append(self._effects(draught.effects, rest)._replace(guard=draught.when))
                rest = self._add(Node("best", self.here.key, [rest, draughts[-1]]))
            node = Node("best", self.here.key, [onward := rest])
            rest = self._add(node)
            # Once the only dose is drunk, which potion it was no longer matters.
            drinks = _drinks(rest if self.refills else onward.after(Effect(POTION, "set", 0)))
            node.edges += drinks
            self.drinking.append(rest.target)
        if self.here.allows_meal:
            meal = rest.after(*_EAT, _HEAL)._replace(guard=all_of(_HUNGRY, _HAS_MEAL))
            rest = self._add(Node("best", self.here.key, [rest, meal]))
        if drinks:
            self.stops.add(rest.target)
        self.halts[self.here.key, place] = Halt(action.target, meal, (*drinks, *draughts))
        return rest

    def _fight(self, place: int, combat: Combat, rest: Edge) -> Edge:
        if combat.characters:
            return self._rounds(combat, rest)
        if rest.effects:
            # The edges of a fight change rows only, and leave the sheets as they are.
            rest = self._add(Node("branch", self.here.key, [rest]))
        edges = {outcome: self._outcome(combat, outcome, rest) for outcome in _outcomes(combat)}
        places = {outcome: place for place, outcome in enumerate(edges)}
        conditions = dict.fromkeys(clause.when for clause in combat.clauses if clause.when != ALWAYS)
        on_sheet = [condition for condition in conditions if reads_sheet(condition)]
        unsettled = tuple(condition for condition in conditions if condition not in on_sheet)
        if len(on_sheet) > MAX_SHEET_CONDITIONS:
            raise TooLarge

        def variant(*truths: bool) -> Edge:
            if len(truths) < len(on_sheet):
                return self._if(on_sheet[len(truths)], variant(*truths, True), variant(*truths, False))
            battle = Battle(combat, {ALWAYS: True, **dict(zip(on_sheet, truths, strict=True))}, unsettled, places)
            self.battles[self.here.key, place] = len(self.nodes)
            return self._add(Node("fight", self.here.key, list(edges.values()), battle))

        return variant()

    def _rounds(self, combat: Combat, rest: Edge) -> Edge:
        conditions = list(dict.fromkeys(clause.when for clause in combat.clauses if clause.when != ALWAYS))
        if len(conditions) > MAX_SHEET_CONDITIONS:
            raise TooLarge

        def add(node: Node) -> Edge:
            if len(self.nodes) > MAX_NODES_WITH_ROUNDS:
                raise TooLarge
            node.paragraph = self.here.key
            return self._add(node)

        @cache
        def leave(outcome: Outcome) -> Edge:
            return add(Node("branch", "", [self._outcome(combat, outcome, rest)]))

        @cache
        def entry(arranged: Arranged) -> Edge:
            edge = Rounds(self.book, arranged, self._changed, add, leave).entry(_most_spent(combat))
            if arranged.stand_in:
                self.stand_ins[edge.target] = tuple(leave(each) for each in _outcomes(combat) if not each.power)
            return edge

        def variant(*truths: bool) -> Edge:
            if len(truths) < len(conditions):
                held, failed = variant(*truths, True), variant(*truths, False)
                return held if held == failed else self._if(conditions[len(truths)], held, failed)
            return entry(combat.arranged({ALWAYS: True, **dict(zip(conditions, truths, strict=True))}.__getitem__))

        return add(Node("branch", "", [variant()]))

    @cached_property
    def _changed(self) -> set[str]:
        return {change.score for paragraph in self.book.paragraphs.values() for change in paragraph.changes()}

    def _outcome(self, combat: Combat, outcome: Outcome, rest: Edge) -> Edge:
        edge = self._go(outcome.target, rest)
        if outcome.won and combat.once:
            edge = edge.after(Effect(combat.once, "take"))
        if is_lasting(combat):
            edge = edge.after(Effect("power", "set", outcome.power))
        elif outcome.power:
            edge = edge.after(Effect("power", "subtract", outcome.power))
        return edge._replace(guard=Compare("power", ">=", outcome.power)) if outcome.power else edge


def _outcomes(combat: Combat) -> Iterable[Outcome]:
    ends = [(None, True)] + [
        (clause.target, isinstance(clause.term, WonWithin)) for clause in combat.clauses if clause.ends_fight
    ]
    most = MAX_TOTAL if is_lasting(combat) else _most_spent(combat)
    return dict.fromkeys(Outcome(target, won, power) for target, won in ends for power in range(most + 1))


def _most_spent(combat: Combat) -> int:
    if combat.frame.kind != "waking":
        return 0
    lives = [MAX_TOTAL if foe.copies_hero else foe.life for foe in combat.foes]
    casts = sum(
        1 if not spell.damage else sum(-(-life // spell.damage) if spell.repeats else 1 for life in lives)
        for spell in (clause.term for clause in combat.clauses)
        if isinstance(spell, FightSpell)
    )
    return min(casts * SPELL_COST, MAX_TOTAL)


def _drinks(then: Edge) -> list[Edge]:
    edges = []
    for number, potion in enumerate(POTIONS, 1):
        effects = [Effect("doses", "subtract", 1)]
        if potion == "fortune":
            effects.append(Effect("start_luck", "add", 1))
        effects.append(Effect(RESTORES[potion], "restore"))
        edges.append(
            then.after(*effects)._replace(guard=all_of(Compare(POTION, "=", number), _HAS_DOSE), potion=potion)
        )
    return edges


@cache
def _chances(amount: Amount) -> dict[int, float]:
    return {total: ways / amount.sides**amount.count for total, ways in amount.ways().items()}
