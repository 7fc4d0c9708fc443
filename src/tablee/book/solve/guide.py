"""Hints: from any state of a reader, the chance of finishing the book after each thing that they may do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from tablee.book.program import Arranged, Book, Condition, all_of
from tablee.book.solve.budget import Budget, TooLarge
from tablee.book.solve.columns import Layout, State
from tablee.book.solve.explore import CLOSED, Exploration
from tablee.book.solve.lowering import lower
from tablee.book.solve.model import Edge, Halt
from tablee.book.solve.outcomes import counted_rounds, is_lasting, outcome_of
from tablee.book.solve.results import tidy
from tablee.book.solve.values import Play, Values
from tablee.games.df28.fight import Fight, Wound
from tablee.games.df28.hero import Hero, Spell
from tablee.games.df28.odds.chances import Moment
from tablee.games.df28.odds.graph import Exit, FightTooLarge, Floats
from tablee.games.df28.odds.sweep import ROUNDING


@dataclass(frozen=True, slots=True)
class Action:
    """`index` is the place of a `choice` among the paragraph's, or of the foe for `attack` and `cast`.

    `go_on` is throwing the dice or beginning the fight before which play has stopped.
    """

    kind: Literal["choice", "go_on", "eat", "drink", "attack", "cast", "flee", "keep_luck", "test_luck"]
    index: int = 0
    spell: Spell | None = None


@dataclass(frozen=True)
class Hint:
    chances: Mapping[Action, float]
    """The chance of winning the book after each open action, if all that follows is played at best."""
    best: Action | None
    """Use this rather than the highest chance: among equals, it is one that spends nothing and gets somewhere."""


def hint(
    book: Book,
    paragraph: str,
    step: int,
    hero: Hero,
    flags: frozenset[str] = frozenset(),
    counters: Mapping[str, int] | None = None,
    fight: Fight | None = None,
    wound: Wound | None = None,
    *,
    arranged: Arranged | None = None,
    seconds: float = 5,
) -> Hint | None:
    """The hint where play has stopped, before `step` or at the choices (the step after the last).

    With a `fight` under way it is about its next round, or about Luck for a `wound`; `arranged` is that fight as it
    began. None means that the rest of the book is too large to solve in `seconds`, or that the fight under way is one
    with characters. Later hints reuse the work.
    """
    try:
        guide, state = _guide(book, hero.doses > 1 and book.doses <= 1), State(hero, flags, counters or {})
        if fight is None or fight.ending is not None:
            chances = guide.at_halt(paragraph, step, state, Budget.of(seconds))
        elif not guide.follows_rounds(paragraph, step):
            return None
        else:
            chances = guide.in_fight(paragraph, step, state, fight, wound, arranged, Budget.of(seconds))
    except (TooLarge, FightTooLarge):
        return None
    best = next((action for action, chance in chances.items() if chance * ROUNDING >= max(chances.values())), None)
    return Hint({action: tidy(chance) for action, chance in chances.items()}, best)


class _Landing(NamedTuple):
    node: int
    row: list[int]
    stamina: int
    luck: int


class _Guide:
    def __init__(self, book: Book, spare_doses: bool) -> None:
        self._model, self._layout = lower(book, 1 + spare_doses), Layout(book)
        self._values: Values | None = None

    def at_halt(self, paragraph: str, step: int, state: State, budget: Budget) -> dict[Action, float]:
        halt = self._model.halts.get((paragraph, step))
        if state.hero.handicaps:
            halt = self._model.handicap_halts.get((paragraph, step), halt)
        options = [(action, self._take(edge, state)) for action, edge in (self._options(halt) if halt else ())]
        landings = [(action, landing) for action, landing in options if landing]
        chances: dict[Action, float] = {}
        sheets = self._sheets([landing for _action, landing in landings], budget)
        for (action, landing), sheet in zip(landings, sheets, strict=True):
            chances[action] = max(chances.get(action, 0.0), float(sheet[landing.luck, landing.stamina]))
        return chances

    def follows_rounds(self, paragraph: str, step: int) -> bool:
        return (paragraph, step) in self._model.battles

    def in_fight(
        self,
        paragraph: str,
        step: int,
        state: State,
        fight: Fight,
        wound: Wound | None,
        arranged: Arranged | None,
        budget: Budget,
    ) -> dict[Action, float]:
        node, hero = self._model.nodes[self._model.battles[paragraph, step]], state.hero
        assert node.battle is not None
        battle, waking = node.battle, fight.encounter.kind == "waking"
        if not waking and fight.encounter.power_returns:
            state = replace(state, hero=replace(hero, power=fight.power_before))
        terms = arranged or battle.combat.arranged(lambda condition: self._holds(condition, state))
        moment = Moment(hero, fight, wound, counted_rounds(terms))
        lives = range(max(moment.life, 1) + 1) if is_lasting(battle.combat) else [0]
        outcomes = {way: [outcome_of(battle, terms, way, life) for life in lives] for way in moment.graph.exits}
        landings = {
            outcome: landing
            for outcome in {outcome for each in outcomes.values() for outcome in each}
            if outcome and (landing := self._take(node.edges[battle.outcomes[outcome]], state))
        }
        sheets = dict(zip(landings, self._sheets(list(landings.values()), budget), strict=True))
        cells = slice(hero.luck + 1), slice(0 if waking else hero.stamina, hero.stamina + 1)
        nothing = np.zeros((hero.luck + 1, 1))

        def worth(way: Exit) -> Floats:
            return np.hstack([sheets[each][cells] if each and each in sheets else nothing for each in outcomes[way]])

        moment.solve(worth)
        if wound is None:
            return {Action(*move): chance for move, chance in moment.moves().items()}
        tested, kept = moment.luck_chances()
        return {Action("keep_luck"): kept, Action("test_luck"): tested}

    def _options(self, halt: Halt) -> list[tuple[Action, Edge]]:
        node = self._model.nodes[halt.action]
        options = [(Action("go_on"), Edge(halt.action))]
        if node.kind == "choice":
            options = [(Action("choice", index), edge) for index, edge in enumerate(node.edges)]
        drinks = list(halt.drinks)
        if meal := halt.meal:
            options.append((Action("eat"), meal))
            drinks += [each.after(*meal.effects)._replace(guard=all_of(meal.guard, each.guard)) for each in halt.drinks]
        return options + [(Action("drink"), edge) for edge in drinks]

    def _row(self, state: State) -> tuple[list[int], dict[str, int]]:
        hero = state.hero
        if not hero.doses and not self._model.refills:
            state = replace(state, hero=replace(hero, potion=None))
        return self._layout.row(state), {"stamina": hero.stamina, "luck": hero.luck}

    def _holds(self, condition: Condition, state: State) -> bool:
        return bool(self._layout.may_hold(condition, *self._row(state)))

    def _take(self, edge: Edge, state: State) -> _Landing | None:
        row, axes = self._row(state)
        if not self._layout.may_hold(edge.guard, row, axes):
            return None
        for effect in edge.effects:
            self._layout.apply(effect, row, axes)
        return _Landing(edge.target, row, int(axes["stamina"]), int(axes["luck"]))

    def _sheets(self, landings: Sequence[_Landing], budget: Budget) -> list[Floats]:
        """The sheet where each lands, by (Luck, Stamina). What is not yet solved is solved from there."""
        starts = [(landing.node, np.array(landing.row, np.int16)[:, None]) for landing in landings]
        values = self._values
        rows = [values.explored.find(*start)[0] for start in starts] if values else [CLOSED]
        if (
            values is None
            or CLOSED in rows
            or any(each.stamina > values.grid.top_stamina or each.luck > values.grid.top_luck for each in landings)
        ):
            self._values = None
            explored = Exploration(self._model, self._layout, starts, budget, searchable=True)
            self._values = values = Values(explored, budget, Play(keep=True))
            rows = [explored.find(*start)[0] for start in starts]
        numbers = [values.sheet_of[node][row] for (node, _rows), row in zip(starts, rows, strict=True)]
        return [values.pool.sheets[number].reshape(values.grid.shape).T for number in numbers]


_guide = lru_cache(maxsize=2)(_Guide)
