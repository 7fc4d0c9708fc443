"""`If the total is less than your SKILL`, `on a 5 or 6`, `if your STAMINA is below 6`: what is compared with what."""

import re
from collections.abc import Sequence

from tablee.book.compiler.effects import MAX_NUMBER
from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose.meanings import Compare, Provided, Rolled, Vital
from tablee.book.importers.prose.things import score_of
from tablee.book.importers.prose.words import Found, Word, Words, has
from tablee.book.program.state import Relation
from tablee.games.df28.hero import TOTALS

TOTALS_OF_DICE = frozenset(range(-10, 121))
TWO_SCORES = (
    "($thrown|$throwing|IT|il|elle) <relation: $relation> <how: both|either|TOGETHER>? (TO|OF)? <first: $score> "
    "<joint: AND|OR> (TO|OF|than|THAT)? <second: $score>"
)
PATTERNS = (
    "(THE TOTAL OF)? <left: YOUR $score> <relation: $relation> "
    "<right: YOUR $score | THE (START TOTAL|TOTAL START) | $thrown | $numbers>",
    "<left: YOUR $score> <relation: (?=_{0,3} (LESS|MORE|EQUAL|AT_LEAST|AT_MOST)) $relation> (?=COMMA|THEN|WAY)",
    "<left: $thrown | $throwing | YOU (?=MORE) | IT | they | il | ils | elle | THE (ci|(?!LESS|MORE)) | c'> lui? "
    "<relation: $relation> "
    "((THE? TOTAL OF (?=YOUR))? <right: $score (OR (LESS|MORE))? | $numbers | celui ci | IT> | $end)",
    "<right: odd|even>",
)
BARE = (
    "(IN|WITH|FOR|OF) (A (TOTAL|roll) OF)? <relation: $relation> <right: $numbers> (?=COMMA|COLON|WAY|YOU|OPEN)",
    "<left: $thrown>? <relation: $relation> <right: $score | $numbers> (?=COMMA|COLON|WAY|QUERY|OPEN)",
)
"""Without an `if`, which only a throw of dice just before makes clear."""
_UP_TO = re.compile(r"\b(?:up to|a concurrence de)\b")
_ONLY = re.compile(r"\b(?:only|just|seulement)\b|\bn(?:e |')(?:(?!pas|moins)[\w ])*(?:\bque |\bqu')")
_FALLING = ("falls", "drops", "fallen", "dropped", "reduced", "tombe", "tombee", "descend", "reduit", "reduite")
_SIGNS: dict[frozenset[int], Relation] = {
    frozenset({-1}): "<", frozenset({-1, 0}): "<=", frozenset({0}): "=", frozenset({0, 1}): ">=", frozenset({1}): ">",
    frozenset({-1, 1}): "!=",
}  # fmt: skip


def _sides(words: Sequence[Word]) -> frozenset[int]:
    """Of -1, 0 and 1, those that a relation allows."""
    sides = {
        *([-1] if has(words, "LESS", "AT_MOST") else []),
        *([0] if has(words, "EQUAL", "AT_MOST", "AT_LEAST") else []),
        *([1] if has(words, "MORE", "AT_LEAST", "better") else []),
    } or ({0, 1} if has(words, "atteint", "reaches", "reach") else {0})
    return frozenset({-1, 0, 1} - sides if has(words, "NOT") else sides)


def sides_of_number(relation: Sequence[Word], after: Sequence[Word]) -> frozenset[int]:
    """`6 or less` says it after the number."""
    return _sides(after) | {0} if has(after, "LESS", "MORE", "better") else _sides(relation)


def is_capped(found: Found, *, by_only: bool) -> bool:
    """`up to 4` sets a ceiling, and so may `only 4`. The lexicon drops those words, which elsewhere change nothing."""
    text = plain(found.sentence[found.words[0].start : found.words[-1].end])
    return bool(_UP_TO.search(text) or (by_only and _ONLY.search(text)))


def compared(score: str, sides: frozenset[int], other: int | str) -> Compare | None:
    is_within_limits = isinstance(other, str) or other <= MAX_NUMBER
    return Compare(score, _SIGNS[sides], other) if sides in _SIGNS and is_within_limits and score != "attack" else None


def read_comparison(found: Found) -> Provided | Rolled | Vital | None:
    left, relation, right = score_of(found["left"]), found["relation"], found["right"]
    if relation and has(right, "SCORE") and has(right, "OR"):
        relation = [*relation, *right[-1:]]  # equal to your Skill or less
    other = score_of(right) or (f"start_{left}" if has(right, "START") else "")
    numbers = _numbers(right)
    is_parity = has(right, "odd", "impair", "even", "pair")
    if "attack" in (left, other) or (left and is_parity):
        return None
    if len(numbers) > 1 and has(relation, "strictly", "strictement"):
        return None
    relation = _without_no_longer(relation)
    if is_capped(found, by_only=False):
        is_plain = len(numbers) == 1 and not left and _sides(relation) == {0} and not found.has("NOT")
        return Rolled(frozenset(each for each in TOTALS_OF_DICE if each <= numbers[0])) if is_plain else None
    if left and not (other or numbers):
        return Rolled(frozenset(-side for side in _sides(relation)), left)
    if left:
        sides = sides_of_number(relation, right) if numbers else _sides(relation)
        if left == "stamina" and numbers == [0]:
            return Vital(alive=has(relation, "MORE") != has(relation, "NOT"))
        if sides == {0} and has(relation, *_FALLING):
            sides = frozenset({-1, 0})
        condition = compared(left, sides, other or numbers[0]) if len(numbers) <= 1 else None
        return Provided(condition) if condition else None
    if is_parity:
        return Rolled(frozenset(total for total in TOTALS_OF_DICE if total % 2 == has(right, "odd", "impair")))
    if not numbers:
        is_relation = has(relation, "LESS", "MORE", "EQUAL", "AT_MOST", "AT_LEAST")
        return Rolled(_sides(relation), other or "?") if is_relation else None
    return Rolled(_totals(numbers, relation, right))


def read_two_scores(found: Found) -> Rolled | None:
    """To be under both is to be under the lower, and to be over both is to be over the higher."""
    first, second, sides = score_of(found["first"]), score_of(found["second"]), _sides(found["relation"])
    if not {first, second} <= set(TOTALS) or first == second or (-1 in sides) == (1 in sides):
        return None
    if found.has("NOT") and not found["how"]:
        return None
    is_of_both = has(found["joint"], "AND") != found.has("NOT")
    return Rolled(sides, min(first, second), max(first, second), takes_the_lower=is_of_both == (-1 in sides))


def _without_no_longer(relation: Sequence[Word]) -> Sequence[Word]:
    """The `plus` of `n'est plus égale` compares nothing."""
    found = Words(relation).at(0, "NOT BE MORE (?=LESS|MORE|EQUAL)")
    return [*relation[:2], *relation[3:]] if found and relation[2].text == "plus" else relation


def _numbers(words: Sequence[Word]) -> list[int]:
    return [int(word.value) for word in words if word.tag == "N"] or [1] * ([word.tag for word in words] == ["A"])


def _totals(numbers: list[int], relation: Sequence[Word], right: Sequence[Word]) -> frozenset[int]:
    if len(numbers) == 2 and (has(right, "TO") or has(relation, "PLACE")):
        totals = set(range(min(numbers), min(max(numbers), max(TOTALS_OF_DICE)) + 1))
    elif len(numbers) > 1:
        totals = set(numbers)
    else:
        sides = sides_of_number(relation, right)
        return frozenset(total for total in TOTALS_OF_DICE if (total > numbers[0]) - (total < numbers[0]) in sides)
    return TOTALS_OF_DICE - totals if has(relation, "NOT") else TOTALS_OF_DICE & totals
