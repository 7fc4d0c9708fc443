"""A plain search over the real rules: every state, every action, every throw. The fast solvers must agree with it."""

from collections import defaultdict
from functools import cache
from itertools import product
from math import prod

from tablee.engine import Dice, Refusal, Turn
from tablee.engine.scripted import run_rule
from tablee.engine.seats import GM
from tablee.engine.turn import Paused


@cache
def throws(sides, doubles):
    """One throw for each thing that the rules can read in these rolls, with its chance. Two rolls are an exchange."""
    kinds = defaultdict(list)
    for rolls in product(*(product(*(range(1, each + 1) for each in dice)) for dice in sides)):
        total = sum(rolls[-1]) - sum(map(sum, rolls[:-1]))
        kinds[total, tuple(doubles and len(set(roll)) == 1 for roll in rolls)].append(rolls)
    return [(same[0], len(same) / prod(map(prod, sides))) for _kind, same in sorted(kinds.items())]


class Search:
    """`actions(world)` gives rules by name, `payoff(world)` a number once play is over, and `bare(world)` the world
    without what only tells the story. A pending wound must be in the world."""

    def __init__(self, start, actions, payoff, bare=lambda world: world, doubles=False, limit=20_000):
        self.bare, self.doubles = bare, doubles
        self.payoffs, self.options, self.waiting = {}, {}, []
        self.start = self.reach(start)
        while self.waiting:
            world = self.waiting.pop()
            if len(self.options) > limit:
                raise OverflowError
            if (won := payoff(world)) is not None:
                self.payoffs[world] = float(won)
                continue
            for name, rule in actions(world).items():
                try:
                    self.options[world][name] = self.follow(world, rule, ())
                except Refusal:
                    continue

    def reach(self, world):
        if (world := self.bare(world)) not in self.options:
            self.options[world] = {}
            self.waiting.append(world)
        return world

    def follow(self, world, rule, answers):
        """The chance of each state or decision that comes next, after these answers."""
        if len(answers) > 10:
            raise OverflowError("dice in a loop with no stop")
        script = iter(answers)

        def answer(turn, questions):
            if (given := next(script, None)) is None:
                raise Paused(questions)
            return given

        turn = Turn(world, GM, answer, "search")
        try:
            run_rule(rule, turn)
        except Paused as pause:
            questions = list(pause.questions.values())
        else:
            return {self.reach(turn.world): 1.0}
        if not isinstance(questions[0], Dice):
            if (decision := (self.bare(turn.world), "decision")) not in self.options:
                self.options[decision] = choices = {}
                choices.update(
                    {each.id: self.follow(world, rule, (*answers, [each.id])) for each in questions[0].options}
                )
            return {decision: 1.0}
        sides = tuple(dice.sides for dice in questions)
        kinds, chances = throws(sides, self.doubles), defaultdict(float)
        after = cache(lambda place: self.follow(world, rule, (*answers, kinds[place][0])))

        def count(low, high):
            # An exchange or a test of 2d6 is a threshold: two totals with one result give it to all between them.
            if low == high or (sides[0] == (6, 6) and not self.doubles and after(low) == after(high)):
                for state, part in after(low).items():
                    chances[state] += part * sum(chance for _rolls, chance in kinds[low : high + 1])
            else:
                count(low, (low + high) // 2)
                count((low + high) // 2 + 1, high)

        count(0, len(kinds) - 1)
        return chances

    def solve(self, pick=lambda state, chances: max(chances.values())):
        """By state, the chance after each option. Values rise from 0 until none moves."""
        numbers = {state: number for number, state in enumerate(self.options)}
        values = [self.payoffs.get(state, 0.0) for state in numbers]
        table = [
            (
                numbers[state],
                state,
                {name: [(numbers[s], p) for s, p in then.items()] for name, then in options.items()},
            )
            for state, options in reversed(self.options.items())
            if options
        ]
        found, moved = {}, 1
        while moved > 1e-14:
            moved = 0
            for number, state, options in table:
                found[number] = {name: sum(values[s] * p for s, p in then) for name, then in options.items()}
                new = pick(state, found[number])
                moved, values[number] = max(moved, new - values[number]), new
        self.win = values[numbers[self.start]]
        return {state: found[number] for number, state, _options in table}
