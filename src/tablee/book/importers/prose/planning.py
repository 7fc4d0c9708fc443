"""A paragraph's tree as rule lines and choices. What cannot be written so that it plays the same is doubted."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from tablee.book.importers.prose.choosing import plan_what_follows_a_choice, plan_wishes
from tablee.book.importers.prose.fights import Fights
from tablee.book.importers.prose.flow import Flow
from tablee.book.importers.prose.meanings import (
    ONE_MEAL,
    WISH,
    Action,
    Buy,
    Change,
    Clause,
    Compare,
    Eat,
    Effect,
    End,
    Event,
    Foe,
    Keep,
    Passed,
    Provided,
    Rolled,
    Term,
    Throw,
    Vital,
    Way,
)
from tablee.book.importers.prose.plan import Option, Plan, Section
from tablee.book.importers.prose.scopes import OTHERWISE, Case, Node, clauses_of, is_wish
from tablee.book.importers.prose.shapes import answers, is_menu
from tablee.book.importers.prose.states import plan_state
from tablee.book.importers.prose.throws import plan_throw
from tablee.book.importers.prose.words import has
from tablee.games.df28.hero import MEAL_STAMINA

_THROWN = ("rolled", "thrown", "roll", "obtenez", "obtenu", "faites")
_ALIVE, _DEAD = Vital(alive=True), Vital(alive=False)


def plan_paragraph(plan: Plan, nodes: Sequence[Node]) -> None:
    def run(body: Sequence[Node], section: Section) -> None:
        Flow(plan, section, fights, _step).run_to_the_end(body)

    plan.sections.append(Section(plan.name))
    fights = Fights(plan, run)
    run(nodes, plan.sections[0])
    fights.finish()


def _step(flow: Flow, node: Node, rest: list[Node]) -> list[Node]:
    meaning, last = node.meaning, flow.last_case
    flow.last_case = node if isinstance(node, Case) else None
    if flow.has_left and not flow.is_nested and not isinstance(meaning, Term | Event | Vital | End):
        _doubt_what_nobody_reads(node)
    if isinstance(node, Clause) and isinstance(meaning, Term):
        flow.fights.add_term(node, meaning, flow.guard, flow.section)
        return rest
    is_another_choice = meaning == OTHERWISE and flow.is_choosing and (last is None or is_wish(last.meaning))
    if isinstance(node, Case) and (is_wish(meaning) or is_another_choice):
        return plan_wishes(flow, node, rest)
    if isinstance(node, Case) and flow.fights.takes(node, last):
        return [*flow.fights.add_event(node, last, flow.guard), *rest]
    if flow.is_choosing and not is_menu([node]) and not answers(node, last):
        plan_what_follows_a_choice(flow, [node, *rest])
        return []
    if isinstance(node, Case):
        return _case(flow, node, last, rest)
    if isinstance(meaning, Throw):
        return plan_throw(flow, node, meaning, rest)
    if isinstance(meaning, Foe):
        foes = clauses_of(list(takewhile(lambda each: isinstance(each.meaning, Foe), [node, *rest])))
        flow.fights.add_foes(foes, flow.guard, flow.section, later=rest[len(foes) - 1 :])
        return rest[len(foes) - 1 :]
    _act(flow, node)
    return rest


def _doubt_what_nobody_reads(node: Node) -> None:
    for clause in clauses_of([node]):
        if isinstance(clause.meaning, Action):
            clause.sentence.doubt()


def _act(flow: Flow, clause: Clause) -> None:
    spelling = flow.spelling
    match clause.meaning:
        case Change(beyond=True) as change:
            flow.rule(clause, spelling.effects([change]), spelling.tag("beyond"))
        case Change(score, "=", left, only_lowers=True) as change:
            flow.effects(clause, [change], (Compare(score, ">", int(left)),))
        case Change() | Keep() as effect:
            flow.effects(clause, [effect])
        case Eat() as meal:
            _eat(flow, clause, meal)
        case Buy(goods, price):
            named = goods.name.text if isinstance(goods, Keep) else spelling.effects([goods])
            flow.rule(clause, f"{spelling.verb('buy')} {named}: {price} {spelling.score('gold')}")
        case End(won):
            flow.rule(clause, spelling.verb("win" if won else "die"))
            flow.has_left = True
        case Way(kind="noted"):
            _return_to_the_noted_number(flow, clause)
        case Way(target, "numbered"):
            flow.choice([clause], WISH, (), target)


def _eat(flow: Flow, clause: Clause, meal: Eat) -> None:
    usual = flow.plan.book.meal
    meal = replace(meal, hunger=meal.hunger or usual.hunger, heals=meal.heals and usual.heals and not meal.gain)
    if meal.gain:
        flow.effects(clause, [Change("stamina", "+", str(meal.gain))], (Compare("meals", ">=", 1),))
    flow.rule(clause, flow.spelling.meal(meal), *([] if meal.heals else [flow.spelling.tag("no_gain")]))
    eaten: list[Effect] = [ONE_MEAL]
    if meal.heals:
        eaten.append(Change("stamina", "+", str(MEAL_STAMINA)))
    # `eat` serves one meal in a paragraph.
    for _further in range(meal.count - 1):
        if meal.hunger:
            flow.effects(clause, meal.hunger, (Compare("meals", "=", 0),))
        flow.effects(clause, eaten, (Compare("meals", ">=", 1),))


def _return_to_the_noted_number(flow: Flow, clause: Clause) -> None:
    numbers = flow.plan.book.noted.get(flow.plan.name, ())
    for number in numbers[:-1]:
        flow.go(clause, number, (Compare(flow.spelling.own("noted"), "=", int(number)),))
    if numbers:
        flow.go(clause, numbers[-1])
        flow.has_left = True
    else:
        clause.sentence.doubt()


def _case(flow: Flow, case: Case, last: Case | None, rest: list[Node]) -> list[Node]:
    meaning, answered = case.meaning, last.meaning if last and case.meaning == OTHERWISE else None
    if meaning == _DEAD or answered == _ALIVE:
        _after_death(flow, case)
        return rest
    if meaning == _ALIVE or answered == _DEAD or (meaning == OTHERWISE and last is None and is_menu(case.body)):
        return [*case.body, *rest]
    if (
        not flow.is_nested
        and (throw := _implied_throw(case))
        and all(each.guesses is None for each in flow.plan.sentences)
    ):
        return plan_throw(flow, case.clause, throw, [case, *rest])
    if isinstance(meaning, Provided) and meaning.condition and (condition := flow.resolved(meaning.condition, case)):
        return plan_state(flow, case, condition, rest)
    flow.doubt(case, is_listed=bool(answered and last and last.clause.sentence.guesses is not None))
    return rest


def _implied_throw(case: Case) -> Throw | None:
    """`If you are Lucky` needs no `test your Luck` before it."""
    match case.meaning:
        case Passed(of_luck=True):
            return Throw(tested="luck")
        case Rolled(against=score) if score not in ("", "?") and has(case.clause.words, "ROLL", "DICE", "D", *_THROWN):
            return Throw()
    return None


def _after_death(flow: Flow, case: Case) -> None:
    """At Stamina 0 the adventure is over. A link to the paragraph that tells it is kept, though nobody takes it."""
    tags = [*flow.spelling.guard([Compare("stamina", "=", 0)]), flow.spelling.tag("hidden")]
    for clause in clauses_of(case.body):
        if isinstance(way := clause.meaning, Way) and way.kind == "numbered":
            flow.section.options.append(Option([case.clause, clause], way.target, tags))
            if way.target not in flow.plan.book.deaths:
                case.clause.sentence.doubt()
