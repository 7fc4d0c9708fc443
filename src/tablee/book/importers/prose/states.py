"""A condition on the hero, with the `otherwise` that answers it."""

import re

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose.deeds import WEIGHED
from tablee.book.importers.prose.flow import Flow
from tablee.book.importers.prose.meanings import (
    Clause,
    Condition,
    Holds,
    Keep,
    Provided,
    Visited,
    Way,
    leaves,
    opposite,
)
from tablee.book.importers.prose.scopes import Case, Node, as_wish, clauses_of, is_wish
from tablee.book.importers.prose.shapes import (
    always_leaves,
    answers,
    as_simple,
    disturbs,
    is_menu,
    may_leave,
    unwrapped,
)
from tablee.book.importers.prose.spelling import own_word
from tablee.book.importers.prose.words import has

_OFFERED_TO_SOME = "(WILL YOU|WISH YOU|DO YOU WISH) _* IF _* QUERY|YOU CAN _* IF _* WAY CLOSE COMMA? OR"
_ANOTHER_WAY = "CLOSE COMMA? OR|OR YOU CAN|OR _{0,5} WISH"
_AS_WELL = re.compile(
    r"\W*(?:or\b(?! else| if)|alternatively|you (?:can|may|could) (?:also|always|instead)|ou\b(?! si| alors| bien si)|"
    r"(?:vous pouvez|tu peux) (?:aussi|egalement|toujours))"
)


def plan_state(flow: Flow, case: Case, condition: Condition, rest: list[Node]) -> list[Node]:
    other = rest[0] if rest and isinstance(rest[0], Case) and answers(rest[0], case) else None
    otherwise, rest = (other.body, rest[1:]) if other else ([], rest)
    is_binding = always_leaves(case.body) and not _is_an_offer(case) and not flow.is_choosing
    is_binding &= not _is_one_way_among(case, rest)
    has_other_ways = may_leave([*otherwise, *rest]) or bool(flow.section.options)
    if not (has_other_ways or flow.is_nested) and sum(may_leave([each]) for each in case.body) > 1:
        case.clause.sentence.doubt()  # it may govern only the first of its ways, or else it strands the others
    is_all_choices = flow.is_choosing or (has_other_ways and is_menu([case, *filter(None, [other]), *rest]))
    was_choosing, options, simple = flow.is_choosing, len(flow.section.options), as_simple(case.body)
    flow.last_case = None
    if simple and simple.way and is_all_choices:
        flow.choice([case.clause, simple.way], Provided(condition), simple.effects, simple.target)
    elif simple and simple.way and is_binding and not simple.effects:
        flow.go(case.clause, simple.target, (condition,))
    elif simple and simple.effects and not simple.way and not other:
        flow.effects(case.clause, simple.effects, (condition,))
    else:
        has_ways = any(isinstance(each.meaning, Way) for each in clauses_of(case.body))
        guarded_too = [*otherwise, *rest] if has_ways else [] if is_binding else otherwise
        if not is_all_choices and disturbs([*case.body, *guarded_too], condition):
            condition = _remembered(flow, case.clause, condition)
        flow.run_under(condition, case.body)
    has_offered = flow.is_choosing
    otherwise = _as_a_choice(other) if other and is_all_choices else otherwise
    if is_binding:
        flow.is_choosing = False
        if len(flow.section.options) > options:
            flow.guard = (*flow.guard, opposite(condition))
        return [*otherwise, *rest]
    if other and _is_an_offer(case) and may_leave(case.body):
        # Whoever could and would rather not must have somewhere to go.
        return [as_wish(other.clause, other.body), *rest]
    if other:
        flow.is_choosing = was_choosing
        flow.run_under(opposite(condition), otherwise)
        flow.has_left |= always_leaves(case.body) and always_leaves(other.body)
        flow.is_choosing |= has_offered
    return rest


def _is_an_offer(case: Case) -> bool:
    """`If you have a rope, you may climb` binds nobody, nor does `if you have not been there yet`."""
    asked = case.meaning.condition if isinstance(case.meaning, Provided) else None
    is_asked = bool(case.clause.sentence.words.find(_OFFERED_TO_SOME))
    return is_asked or any(is_wish(each.meaning) for each in clauses_of(case.body)) or Visited("") in leaves(asked)


def _is_one_way_among(case: Case, rest: list[Node]) -> bool:
    """`If you would rather`, or `or swim (turn to 4)`, next, is also for the reader who has the item."""
    if not rest or not (is_wish(rest[0].meaning) or isinstance(rest[0].meaning, Way)):
        return False
    sentence = clauses_of(rest[:1])[0].sentence
    if sentence is not case.clause.sentence and _AS_WELL.match(plain(sentence.text)):
        return as_simple(case.body) is not None
    has_an_item = isinstance(case.meaning, Provided) and isinstance(case.meaning.condition, Holds)
    has_an_item &= is_wish(rest[0].meaning)
    is_weighed = bool(WEIGHED.search(plain(sentence.text)) or sentence.words.find(_ANOTHER_WAY))
    is_lone = isinstance(rest[0], Case) and not rest[1:] and sum(may_leave([each]) for each in rest[0].body) == 1
    is_weighed |= is_lone and not has(sentence.words.all, "NOT", "ELSE", "WITHOUT", "MUST")
    return has_an_item and is_weighed and as_simple(case.body) is not None


def _as_a_choice(case: Case) -> list[Node]:
    """So that its changes happen on its way, and its words begin with the `otherwise`."""
    return [as_wish(case.clause, unwrapped(case.body))] if as_simple(case.body) and may_leave(case.body) else case.body


def _remembered(flow: Flow, clause: Clause, condition: Condition) -> Condition:
    """A code word keeps the answer, since what follows may change it."""
    word = own_word(flow.plan.word("case"))
    flow.effects(clause, [Keep(word, held=False)])
    flow.effects(clause, [Keep(word)], (condition,))
    return Holds(word)
