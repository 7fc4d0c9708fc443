"""Fights and books as PRISM models for the Storm model checker. They share no code with the solver."""

import tempfile
from collections import defaultdict
from fractions import Fraction
from itertools import product
from pathlib import Path

from tablee.book.program import AllOf, Change, Combat, Compare, End, Has, Mark, Not, Prose, Test

_TWO_D6 = [first + second for first, second in product(range(1, 7), repeat=2)]


def lookup(variable, table):
    """A table as a balanced tree of conditions, which Storm evaluates far faster than a list."""
    keys = sorted(table)
    if len(set(table.values())) == 1:
        return str(table[keys[0]])
    low, high = keys[: len(keys) // 2], keys[len(keys) // 2 :]
    halves = [lookup(variable, {key: table[key] for key in half}) for half in (low, high)]
    return f"({variable}<{high[0]} ? {halves[0]} : {halves[1]})"


def _at_most(variable):
    return lookup(variable, {score: sum(total <= score for total in _TWO_D6) / 36 for score in range(1, 13)})


def _wins_exchange(gap):
    """Ties are left out, since they change nothing."""
    leads = [ours - theirs + gap for ours, theirs in product(_TWO_D6, repeat=2)]
    return sum(lead > 0 for lead in leads) / sum(lead != 0 for lead in leads)


def _fight(forgets_gap):
    """`hit` is 1 when the foe has just been wounded, and 2 when the hero has. Forgetting saves Storm many states."""
    wins = lookup("gap", {gap: _wins_exchange(gap) for gap in range(-10, 11)})

    def luck(hit, life, lucky, unlucky):
        def wound(damage):
            forget = f" & (gap'=(foe<={damage} ? 0 : gap))" * (forgets_gap and life == "foe")
            return f"(hit'=0) & ({life}'=max({life}-{damage},0)){forget}"

        return f"""
        [] hit={hit} -> {wound(2)};
        [] hit={hit} & luck>0 -> lucky : (luck'=luck-1) & {wound(lucky)}
                             + 1-lucky : (luck'=luck-1) & {wound(unlucky)};"""

    exchange = f"[] hit=0 & foe>0 & stamina>0 -> {wins} : (hit'=1) + 1-{wins} : (hit'=2);"
    return exchange + luck(1, "foe", 4, 1) + luck(2, "stamina", 1, 3)


def _checked(text, goal, valuations=False):
    import stormpy

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.nm"
        path.write_text(f'{text}\nlabel "goal" = {goal};')
        program = stormpy.parse_prism_program(str(path))
    options = stormpy.BuilderOptions()
    options.set_build_all_labels(True)
    options.set_build_state_valuations(valuations)
    model = stormpy.build_model(program, options=options)
    settings = stormpy.Environment()
    settings.solver().min_max().precision = stormpy.Rational("1/1000000000000")
    return (
        program,
        model,
        stormpy.model_checking(model, stormpy.parse_property('Pmax=? [F "goal"]'), environment=settings),
    )


def luck_table(widest_gap, top_stamina, top_luck):
    """One model for the whole table. Four opening moves pick a cell, which is far quicker than `init … endinit`."""
    ranges = {
        "gap": (-widest_gap, widest_gap),
        "foe": (1, top_stamina),
        "stamina": (1, top_stamina),
        "luck": (0, top_luck),
    }
    picks = [
        f"[] hit={6 - step} -> ({name}'={value}) & (hit'={5 - step if step < 3 else 0});"
        for step, (name, (low, high)) in enumerate(ranges.items())
        for value in range(low, high + 1)
    ]
    text = f"""mdp
    formula lucky = {_at_most("luck")};
    module fight
        gap : [-{widest_gap}..{widest_gap}]; foe : [0..{top_stamina}]; stamina : [0..{top_stamina}];
        luck : [0..{top_luck}]; hit : [0..6] init 6;
        {" ".join(picks)}
        {_fight(forgets_gap=False)}
    endmodule"""
    return _checked(text, "foe=0 & hit=0", valuations=True)


def luck_table_rows(checked):
    """The chances in the order of (gap, foe's Stamina, hero's Stamina, Luck). Reading them back is not timed."""
    program, model, result = checked
    names = "gap", "foe", "stamina", "luck", "hit"
    columns = [model.state_valuations.get_int64_values(program.expression_manager.get_variable(name)) for name in names]
    states = sorted(zip(*columns, result.get_finite_value_vector(), strict=True))
    return [chance for _gap, foe, stamina, _luck, hit, chance in states if foe and stamina and not hit]


class _BookModel:
    """Covers what `made_book` writes. Places with the same commands share them, and look their targets up."""

    def __init__(self, book, hero):
        self.book, self.hero = book, hero
        self.flags = {key: f"item{number}" for number, key in enumerate(book.flags)}
        self.steps = {
            key: [step for step in paragraph.steps if not isinstance(step, Prose)]
            for key, paragraph in book.paragraphs.items()
        }
        places = [(key, step) for key, steps in self.steps.items() for step in range(len(steps) + 1)]
        self.numbers = {place: number for number, place in enumerate(places)}

    def holds(self, condition):
        match condition:
            case Has(flag):
                return self.flags[flag]
            case Compare(score, relation, other):
                return f"{score}{relation}{other}"
            case Not(part):
                return f"!({self.holds(part)})"
            case AllOf(parts):
                return " & ".join(map(self.holds, parts)) or "true"
        raise NotImplementedError(condition)

    def update(self, effect, amount=None):
        if isinstance(effect, Mark):
            return f"({self.flags[effect.flag]}'={str(effect.held).lower()})"
        name, amount = effect.score, effect.amount.plus if amount is None else amount
        if effect.how == "subtract":
            return f"({name}'=max({name}-{amount},0))"
        return f"({name}'=min({name}+{amount},{getattr(self.hero, name, 9)}))"

    def commands(self, key, place):
        """Each is a guard and its outcomes: a chance, the updates, and the place that follows."""
        steps, rest = self.steps[key], (key, place + 1)

        def going(target, *updates):
            return (updates, rest) if target is None else ((*updates, "(ate'=false)"), (target, 0))

        if place == len(steps):
            return [
                (self.holds(choice.when), [(1, *going(choice.target, *map(self.update, choice.effects)))])
                for choice in self.book.paragraphs[key].choices
            ]
        match step := steps[place]:
            case Change():
                throws = step.amount.sides**step.amount.count
                ways = step.amount.ways().items()
                outcomes = [(Fraction(count, throws), (self.update(step, total),), rest) for total, count in ways]
                return [(self.holds(step.when), outcomes), (self.holds(Not(step.when)), [(1, (), rest)])]
            case Test():
                chance = "lucky" if step.score == "luck" else sum(total <= self.hero.skill for total in _TWO_D6) / 36
                price = ["(luck'=max(luck-1,0))"] * (step.score == "luck")
                return [("true", [(chance, *going(step.passed, *price)), (f"1-{chance}", *going(step.failed, *price))])]
            case Combat(foes=[foe]):
                return [("true", [(1, (f"(foe'={foe.life})", f"(gap'={self.hero.skill - foe.skill})"), rest)])]
            case End():
                return [("true", [(1, ("(won'=true)",), (key, place))])] * step.won
        raise NotImplementedError(step)

    def text(self):
        shapes, shape_of = defaultdict(dict), {}
        for (key, place), number in self.numbers.items():
            commands = self.commands(key, place)
            stops = place == len(self.steps[key]) or isinstance(self.steps[key][place], Test | Combat)
            shape = stops, tuple((guard, tuple(each[:2] for each in outcomes)) for guard, outcomes in commands)
            shapes[shape][number] = [[self.numbers[each[2]] for each in outcomes] for _guard, outcomes in commands]
            shape_of[number] = shape
        order = sorted(shapes, key=lambda shape: not shape[0])
        kinds = {number: order.index(shape) for number, shape in shape_of.items()}
        lines = []
        for kind, shape in enumerate(order):
            for command, (guard, outcomes) in enumerate(shape[1]):
                branches = []
                for outcome, (chance, updates) in enumerate(outcomes):
                    targets = {number: each[command][outcome] for number, each in shapes[shape].items()}
                    then = lookup("at", {number: kinds[target] for number, target in targets.items()})
                    moves = [*updates, f"(at'={lookup('at', targets)})", f"(kind'={then})"]
                    branches.append(f"{chance} : {' & '.join(moves)}")
                lines.append(f"[] kind={kind} & foe=0 & stamina>0 & {guard} -> {' + '.join(branches)};")
        stopped = f"kind<{sum(stops for stops, _commands in order)} & foe=0 & stamina>0"
        _skill, stamina, luck, power = self.hero
        return f"""mdp
        formula lucky = {_at_most("luck")};
        module book
            at : [0..{len(kinds)}]; kind : [0..{len(order)}] init {kinds[0]}; won : bool; ate : bool;
            stamina : [0..{stamina}] init {stamina}; luck : [0..{luck}] init {luck}; power : [0..{power}] init {power};
            meals : [0..9]; potion : bool init true; foe : [0..24]; gap : [-10..10]; hit : [0..2];
            {" ".join(f"{name} : bool;" for name in self.flags.values())}
            {chr(10).join(lines)}
            [] {stopped} & meals>0 & !ate -> (meals'=meals-1) & (ate'=true) & (stamina'=min(stamina+4,{stamina}));
            [] {stopped} & potion -> (potion'=false) & (stamina'={stamina});
            {_fight(forgets_gap=True)}
        endmodule"""


def book_chance(book, hero):
    """With the Potion of Strength."""
    _program, model, result = _checked(_BookModel(book, hero).text(), "won")
    return result.get_value(model.initial_states[0])
