"""A condition that is told after what it governs is moved before it."""

from collections.abc import Sequence

from tablee.book.importers.prose.meanings import (
    Action,
    Answer,
    Clause,
    Effect,
    Governor,
    Narration,
    Passed,
    Provided,
    Rolled,
    Sentence,
    Throw,
    Unknown,
    Way,
    ruling,
)
from tablee.book.importers.prose.words import has


def put_conditions_first(sentence: Sentence) -> None:
    """`Turn to 5 if you are lucky` becomes `if you are lucky, turn to 5`."""
    clauses = sentence.clauses
    if _lead_with_the_asides(sentence) or _tie_conditions_to_their_ways(sentence):
        return
    governors = [place for place, each in enumerate(clauses) if isinstance(each.meaning, Governor)]
    if not governors or any(isinstance(each.meaning, Action) for each in clauses[governors[-1] :]):
        return
    last, after = clauses[governors[-1]], clauses[governors[-1] + 1 :]
    has_its_own_clause = after and (last.joint not in ("", "OPEN") or after[0].joint == "")
    ends_it = not after and last.joint in ("", "OPEN") and not sentence.text.rstrip().endswith(":")
    if has_its_own_clause or (last.meaning == Answer(yes=False) and len(governors) == 1 and not ends_it):
        return
    if last.meaning == Unknown() and governors[-1] and not any(isinstance(each.meaning, Action) for each in clauses):
        last.meaning = Narration()
    start = 0
    for place in governors:
        acts = [rank for rank in range(start, place) if isinstance(clauses[rank].meaning, Action)]
        is_an_outcome = isinstance(clauses[place].meaning, Passed | Rolled)
        if acts and not (is_an_outcome and isinstance(clauses[acts[-1]].meaning, Throw)):
            closing = Way | Throw if is_an_outcome else Way
            earlier = [rank for rank in acts[:-1] if isinstance(clauses[rank].meaning, closing)]
            if _may_govern_only_the_last(clauses[earlier[-1] + 1 if earlier else start : place]):
                sentence.doubt()
            clauses.insert(earlier[-1] + 1 if earlier else start, clauses.pop(place))
        start = place + 1


def _lead_with_the_asides(sentence: Sentence) -> bool:
    """In `you may give him the ring, if you have it (turn to 5)`, the condition is on the whole choice."""
    clauses, start, is_moved = sentence.clauses, 0, False
    is_asked = has(sentence.words.all, "QUERY")
    for place in [rank for rank, each in enumerate(clauses) if isinstance(each.meaning, Way)]:
        told, start = clauses[start:place], place + 1
        if len(told) < 2 or not isinstance((condition := told[-1]).meaning, Provided | Unknown):
            continue
        said = [each for each in told[:-1] if not isinstance(each.meaning, Narration)]
        is_offered = is_asked or all(each.mood == "may" for each in said)
        is_aside = condition.joint in ("", "COMMA", "OPEN")
        if said and is_offered and is_aside and all(isinstance(each.meaning, Effect) for each in said):
            condition.joint, is_moved = "", True
            clauses.insert(place - len(told), clauses.pop(place - 1))
    return is_moved


def _may_govern_only_the_last(before: Sequence[Clause]) -> bool:
    """`Lose 1 Luck point, and 2 Stamina points if you have no shield`."""
    effects = [each for each in before if isinstance(each.meaning, Effect) and each.words]
    if len(effects) < 2:
        return False
    start, end = effects[0].words[0].start, effects[-1].words[-1].end
    return has([word for word in effects[0].sentence.words.all if start <= word.start < end], "COMMA", "THEN")


def _tie_conditions_to_their_ways(sentence: Sentence) -> bool:
    """In `climb (turn to 5, if you have a rope) or swim (turn to 6)`, the rope is not for swimming."""
    clauses, start, is_tied = sentence.clauses, 0, False
    rules = ruling([sentence])
    if not (rules and isinstance(rules[-1].meaning, Way)):
        return False
    for place in range(1, len(clauses) - 1):
        way, clause, following = clauses[place - 1 : place + 2]
        if not isinstance(way.meaning, Way):
            continue
        is_free = not any(isinstance(each.meaning, Governor) for each in clauses[start:place])
        if isinstance(clause.meaning, Governor) and _looks_back(way, clause, following):
            if is_free and not any(isinstance(each.meaning, Throw) for each in clauses[start:place]):
                clause.joint, is_tied = "", True
                clauses.insert(start, clauses.pop(place))
            else:
                sentence.doubt()
        start = place + (clauses[place] is way)
    return is_tied


def _looks_back(way: Clause, condition: Clause, following: Clause) -> bool:
    words = condition.sentence.words.all
    between = [word for word in words if way.words[-1].end <= word.start < condition.words[0].start]
    closes = next(word for word in words if word.start >= condition.words[-1].end).tag == "CLOSE"
    is_in_its_brackets = closes and not has(between, "OPEN", "CLOSE")
    return not between or is_in_its_brackets or (following.joint == "OR" and not has(between, "OR", "AND"))
