"""What the reader may decide. A choice that does more than lead on is given a section of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose.flow import Flow
from tablee.book.importers.prose.meanings import (
    WISH,
    Buy,
    Change,
    Clause,
    Compare,
    Event,
    Foe,
    Joined,
    Keep,
    Passed,
    Provided,
    Term,
    Throw,
    Way,
)
from tablee.book.importers.prose.options import is_only_good
from tablee.book.importers.prose.plan import RuleLine
from tablee.book.importers.prose.scopes import OTHERWISE, Case, Node, as_wish, clauses_of, is_wish
from tablee.book.importers.prose.shapes import always_leaves, as_simple, is_menu, may_leave
from tablee.book.importers.prose.tariffs import AS_WELL
from tablee.book.importers.prose.words import Words, has


@dataclass(frozen=True)
class _Wish:
    case: Case
    wish: Provided
    """With the conditions that were nested in it."""
    body: list[Node]

    def is_of(self, *kinds: type) -> bool:
        return any(isinstance(each.meaning, kinds) for each in self.body)


def _flattened(flow: Flow, case: Case) -> _Wish | None:
    """`To open it, if you have the key, turn to 5` is one choice. None if a condition in it is not understood."""
    wish, body = case.meaning if isinstance(case.meaning, Provided) else WISH, case.body
    conditions = [wish.condition]
    while len(body) == 1 and isinstance(inner := body[0], Case) and isinstance(more := inner.meaning, Provided):
        conditions.append(more.condition)
        price, spell, gains = wish.price or more.price, wish.spell or more.spell, wish.gains or more.gains
        wish, body = replace(WISH, price=price, spell=spell, gains=gains, uses=wish.uses + more.uses), inner.body
    resolved = [flow.resolved(each, case) for each in conditions if each]
    is_left_governed = len(body) == 1 and isinstance(body[0], Case) and not isinstance(body[0].meaning, Passed | Event)
    if not all(resolved) or is_left_governed:
        return None
    parts = tuple(filter(None, resolved))
    return _Wish(case, replace(wish, condition=Joined("all", parts) if parts[1:] else next(iter(parts), None)), body)


def plan_wishes(flow: Flow, case: Case, rest: list[Node]) -> list[Node]:
    if not (flat := _flattened(flow, case)):
        flow.doubt(case.body[0] if len(case.body) == 1 and isinstance(case.body[0], Case) else case)
        return rest
    flow.fights.note_choice(case)
    wish, body, simple = flat.wish, flat.body, as_simple(flat.body)
    if simple and simple.way:
        flow.choice([case.clause, simple.way], wish, simple.effects, simple.target)
    elif always_leaves(body) or (may_leave(body) and not rest):
        _detour(flow, flat)
    elif flat.is_of(Term) and not flat.is_of(Foe):
        flow.doubt(case)
    elif body and all(isinstance(each.meaning, Buy) for each in body):
        return [*body, *rest]
    elif not simple or simple.effects or wish.gains or wish.price:
        if wish.price and not (body or wish.gains) and has(case.clause.words, "BUY"):
            case.clause.sentence.doubt()  # it would buy nothing
        return _stay_or_not(flow, flat, rest)
    elif flow.is_choosing and Way(kind="read on") in (each.meaning for each in body):
        plan_what_follows_a_choice(flow, rest, [case.clause, *clauses_of(body)])
        return []
    return rest


def _detour(flow: Flow, flat: _Wish, then: str = "") -> None:
    """A choice that leads to more rules, and `then` somewhere if they lead nowhere."""
    if is_menu(flat.body) and flat.wish == WISH and not then:
        flow.run(flat.body)
        return
    last = max((each.sentence for each in clauses_of([flat.case])), key=lambda each: each.place)
    section = flow.plan.continuation(flat.case.clause.sentence.place + 1, last.place)
    flow.choice([flat.case.clause], flat.wish, (), section.name)
    flow.run_in(section, flat.body)
    if then and section.is_open:
        section.rules.append(RuleLine(last, f"{flow.spelling.verb('go')} {then}"))
        section.is_open = False


def plan_what_follows_a_choice(flow: Flow, nodes: list[Node], words: Sequence[Clause] = ()) -> None:
    """It is for those who did not take the choice."""
    if not (clauses := clauses_of(nodes)):
        return
    if isinstance(first := nodes[0], Case) and first.meaning == OTHERWISE:
        nodes, words = [*first.body, *nodes[1:]], [first.clause]
    has_a_stop = any(isinstance(each.meaning, Foe | Throw) for each in clauses)
    if (simple := as_simple(nodes)) and simple.way:
        flow.choice([*words, *clauses_of(nodes)], WISH, simple.effects, simple.target)
    elif may_leave(nodes) or (has_a_stop and not flow.is_nested):
        spoken = [each.sentence.place for option in flow.section.options for each in option.clauses]
        start = 1 + max([*spoken, *(each.sentence.place for each in words)], default=clauses[0].sentence.place - 1)
        end = clauses[-1].sentence if flow.is_nested else flow.plan.sentences[-1]
        section = flow.plan.continuation(start, end.place)
        flow.choice(words, WISH, (), section.name)
        flow.run_in(section, nodes)
        if section.is_open and flow.is_nested:
            clauses[0].sentence.doubt()
    else:
        for node in nodes:
            flow.doubt(node if isinstance(node, Case) else as_wish(node, [node]))


def _stay_or_not(flow: Flow, first: _Wish, rest: list[Node]) -> list[Node]:
    """Wishes that change something and lead nowhere: each is a choice that leads to the rest of the paragraph."""
    staying = takewhile(lambda each: _is_an_alternative(each) and not may_leave([each]), rest)
    others = [each for each in staying if isinstance(each, Case) and (each.body or _gives_a_role(each))]
    if not others and _needs_no_choice(flow, first, rest):
        return rest
    group = [first.case, *others]
    is_exclusive = all(map(_gives_a_role, group)) or len(others) == 0 or (len(others) == 1 and _declines(others[0]))
    is_exclusive |= _are_grades(group)
    rest = rest[rest.index(others[-1]) + 1 :] if others else rest
    flats = list(filter(None, [first, *(_flattened(flow, each) for each in others)]))
    is_clear = len(flats) == len(group) and all(each.sentence.guesses is None for each in clauses_of(group))
    if is_exclusive and is_clear and may_leave(rest) and not flow.is_nested:
        return _lead_to_the_rest(flow, flats, rest)
    for case in group:
        flow.doubt(case)
        case.clause.sentence.doubt()
    return rest


def _is_an_alternative(node: Node) -> bool:
    return is_wish(node.meaning) or node.meaning == OTHERWISE


def _gives_a_role(case: Case) -> bool:
    gains = case.meaning.gains if isinstance(case.meaning, Provided) else ()
    return any(isinstance(gain, Keep) and gain.name.kind == "role" for gain in gains)


def _are_grades(cases: Sequence[Case]) -> bool:
    """`If you take the bed only`, then `if you pay for supper as well`: one or the other, each at its price."""
    is_priced = all(isinstance(each.meaning, Provided) and _gold_paid(each.meaning) for each in cases)
    return is_priced and all(AS_WELL.search(plain(each.clause.sentence.text.partition(",")[0])) for each in cases[1:])


def _gold_paid(wish: Provided) -> int:
    sums = (each.amount for each in wish.price if isinstance(each, Change) and each.score == "gold")
    return sum(int(amount) for amount in sums if amount.isdecimal())


def _declines(case: Case) -> bool:
    return case.meaning == OTHERWISE or has(case.clause.words, "NOT", "refuse", "refusez")


def _needs_no_choice(flow: Flow, flat: _Wish, rest: list[Node]) -> bool:
    """Plan it as a gift if nobody would refuse, or as an offer if it is one item among the choices."""
    simple, wish, clause = as_simple(flat.body), flat.wish, flat.case.clause
    if not simple or wish.price or wish.spell or flow.is_choosing:
        return False
    effects, guard = list(dict.fromkeys((*wish.gains, *simple.effects))), tuple(filter(None, [wish.condition]))
    if not (wish.condition or wish.uses) and Words(clause.words).find("IF YOU (?!WISH) _ YOUR $w"):
        clause.sentence.doubt()  # `if you leave your shield` may be its price
    if all(is_only_good(each, flow.plan.book) for each in effects):
        flow.effects(clause, effects, guard)
        return True
    trinkets = [each for each in effects if isinstance(each, Keep) and each.name.head]
    trinkets = [each for each in trinkets if is_only_good(each, flow.plan.book)]
    match [each for each in effects if each not in trinkets]:
        case [Keep(name, held=True)] if name.kind == "item" and is_menu(rest) and may_leave(rest):
            if trinkets:
                flow.effects(clause, trinkets, guard)
            flow.rule(clause, f"{flow.spelling.verb('offer')} {name.text}", guard=guard)
            return True
    return False


def _lead_to_the_rest(flow: Flow, flats: Sequence[_Wish], rest: list[Node]) -> list[Node]:
    """A lone wish may also be passed over."""
    direct, section = as_simple(rest), None
    if direct and direct.way and not direct.effects and not flow.is_choosing:
        target = direct.target
    else:
        after = clauses_of([flats[-1].case])[-1].sentence.place
        section = flow.plan.continuation(after + 1, len(flow.plan.sentences) - 1)
        target = section.name
    for flat in flats:
        if simple := as_simple(flat.body):
            flow.choice(clauses_of([flat.case]), flat.wish, simple.effects, target)
        else:
            _detour(flow, flat, then=target)
    if flats[1:] and (cheapest := min(_gold_paid(each.wish) for each in flats)):
        flow.choice([] if section else clauses_of(rest), Provided(Compare("gold", "<", cheapest)), (), target)
    if section is None:
        return [] if flats[1:] else rest
    if not flats[1:]:
        flow.choice([], WISH, (), target)
    flow.run_in(section, rest)
    return []
