"""Why a choice is closed, said without giving away what the reader has not found."""

from tablee.book.program import MAXIMA, NEVER, AllOf, AnyOf, Choice, Compare, Condition, Has, Mark, Not
from tablee.book.program.state import OPPOSITES
from tablee.book.reader.state import Situation
from tablee.book.reader.wording import Closed, score_name
from tablee.engine import Phrase
from tablee.games.df28.wording import Refused

_WANTED = {
    "<": (Closed.AT_MOST, -1),
    "<=": (Closed.AT_MOST, 0),
    "=": (Closed.EXACTLY, 0),
    "!=": (Closed.ANYTHING_BUT, 0),
    ">=": (Closed.AT_LEAST, 0),
    ">": (Closed.AT_LEAST, 1),
}


def why_closed(now: Situation, choice: Choice) -> Phrase | None:
    """The reason to show beside a closed choice, or None if it must not be shown at all."""
    if choice.target is None and any(
        isinstance(gain, Mark) and gain.flag in now.reading.flags for gain in choice.gains
    ):
        return None  # already bought
    reason = None if choice.hidden or choice.answers else _unmet(now, choice.when, True)
    if reason is None or not choice.spell or not now.is_true(choice.condition):
        return reason
    if now.paragraph.dream:
        return Refused.IN_DREAM()
    if now.paragraph.no_magic:
        return Closed.NO_MAGIC()
    return Refused.NO_POWER() if now.hero.power == 0 else reason


def _unmet(now: Situation, condition: Condition, wanted: bool) -> Phrase | None:
    """Why a condition is not `wanted`; None if that is a secret."""
    match condition:
        case Has(flag):
            item = now.book.flags[flag]
            if item.kind != "item":
                return None
            if not wanted:
                return Closed.NOT_WITH(item=item.name)
            return Closed.NEEDS_ITEM(item=item.name) if flag in now.reading.once_held else Closed.NEEDS_SOMETHING()
        case Compare():
            return _short_of(now, condition, wanted)
        case Not(part):
            return _unmet(now, part, not wanted)
        case AllOf(parts) | AnyOf(parts):
            if condition == NEVER:
                return Closed.NO_MAGIC()
            reasons = [_unmet(now, part, wanted) for part in parts if now.is_true(part) != wanted]
            told = list(dict.fromkeys(reason for reason in reasons if reason))
            if isinstance(condition, AllOf) == wanted:
                return told[0] if told and None not in reasons else None
            # Any one part would do, so the secret ones can go unmentioned.
            return Closed.EITHER(first=told[0], second=told[1]) if len(told) > 1 else next(iter(told), None)


def _short_of(now: Situation, compare: Compare, wanted: bool) -> Phrase | None:
    scores = [score for score in (compare.score, compare.other) if isinstance(score, str)]
    if any(score not in MAXIMA and now.book.counters[score].hidden for score in scores):
        return None
    says, shift = _WANTED[compare.relation if wanted else OPPOSITES[compare.relation]]
    other = now.score(compare.other) if isinstance(compare.other, str) else compare.other
    return says(score=score_name(now.book, compare.score), wanted=other + shift, value=now.score(compare.score))
