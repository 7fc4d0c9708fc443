"""Tests and dice tables."""

import re

from tablee.base.i18n import catalogue
from tablee.book.compiler.effects import Effect, read_amount, read_effects
from tablee.book.compiler.keywords import SMALL_WORDS, plain
from tablee.book.compiler.layout import LINK
from tablee.book.compiler.names import Mistake, Names, paragraph_key
from tablee.book.program import Amount, Change, Row, Table, Target, Test

_ = catalogue(__file__)

MAX_ROWS = 100
_MAX_BRACKETS = 4

_TESTED = re.compile(r"(?:your |votre |sa |la )?(.*?)(?: \(?([0-9]*d[0-9][0-9 +-]*)\)?)?")
_RANGE = re.compile(r"([0-9]{1,5})(?: ?(?:-|\.\.| a | to ) ?([0-9]{1,5})|(\+))?:? (.+)")
_AGAINST = re.compile(rf"(.*?) (?:{'|'.join(SMALL_WORDS.words(['against']))}) (.+)")
_COMPARED = {"below": (None, -1), "equal": (0, 0), "above": (1, None), "at_most": (None, 0), "at_least": (0, None)}


def _branches(text: str) -> list[str]:
    """What stands between commas, but for those of a branch's effects, which are in brackets."""
    branches, depth = [""], 0
    for piece in re.split("([,;()])", LINK.sub(lambda link: "#" + link[2], text)):
        depth = max(0, depth + (piece == "(") - (piece == ")"))
        if piece in (",", ";") and not depth:
            branches.append("")
        else:
            branches[-1] += piece
    if depth:
        raise Mistake(_.later("A bracket is not closed. Write a branch like `fall (stamina -2, drop rope)`."))
    return [branch.strip() for branch in branches]


def _outcome(text: str, names: Names) -> tuple[Target, tuple[Effect, ...]]:
    """`fall (stamina -2)`. A paragraph's own name may have brackets too, so the longest name that exists wins."""
    brackets = [found.start() for found in re.finditer(r"\(", text)][:_MAX_BRACKETS]
    if not brackets or names.knows_paragraph(text) or paragraph_key(text) in names.aliases:
        return names.target(text), ()
    start = next((place for place in reversed(brackets) if names.knows_paragraph(text[:place])), brackets[0])
    name, effects = text[:start].strip(), text[start + 1 : -1].strip()
    if not (name and effects and text.endswith(")")):
        raise Mistake(_.later("Write a branch like `fall (stamina -2)` or `continue (stamina -2)`."))
    return names.target(name), tuple(read_effects(effects.replace(";", ","), names))


def read_test(text: str, names: Names) -> Test:
    tested, colon, rest = text.partition(":")
    found, targets = _TESTED.fullmatch(plain(tested.strip())), _branches(rest)
    if not (colon and found and found[1] and len(targets) == 2):
        raise Mistake(_.later("Write a test like `~ test luck: lucky, unlucky`, with two paragraphs."))
    (passed, on_pass), (failed, on_fail) = (_outcome(target, names) for target in targets)
    dice = _thrown(found[2] or "2d6")
    score = names.score(found[1])
    if (counter := names.counters.get(score)) and counter.owner and counter.total == "luck":
        spent = Change(line=names.line, score=score, how="subtract", amount=Amount(1))
        on_pass, on_fail = (spent, *on_pass), (spent, *on_fail)
    return Test(
        line=names.line,
        score=score,
        passed=passed,
        failed=failed,
        dice=dice,
        on_pass=on_pass,
        on_fail=on_fail,
    )


def _thrown(text: str) -> Amount:
    if not (dice := read_amount(text)).count:
        raise Mistake(_.later("`{text}` rolls no dice. Write it like `2d6`.", text=text))
    return dice


def read_table(text: str, names: Names) -> Table:
    head, colon, rest = (part.strip() for part in text.partition(":"))
    if not (head and colon and rest):
        raise Mistake(_.later("Write a dice table like `~ roll 1d6: 1-3 left, 4-6 right`."))
    if len(_branches(rest)) > MAX_ROWS:
        raise Mistake(_.later("A dice table has at most {limit} rows.", limit=MAX_ROWS))
    compared = _AGAINST.fullmatch(plain(head))
    rows = tuple(_row(part, names, compared is not None) for part in _branches(rest))
    against = names.score(compared[2]) if compared else ""
    return Table(line=names.line, dice=_thrown(compared[1] if compared else head), rows=rows, against=against)


def _row(text: str, names: Names, compared: bool) -> Row:
    word, rest = SMALL_WORDS.opening(text)
    rest = rest.removeprefix(":").strip()
    if word == "otherwise":
        return Row(None, None, *_outcome(rest, names))
    if compared:
        if word not in _COMPARED:
            message = _.later("Cannot read `{text}`. Start with `below`, `equal` or `above`.", text=text)
            raise Mistake(message)
        return Row(*_COMPARED[word], *_outcome(rest, names))
    bounded = word in ("at_most", "at_least")
    if not (found := _RANGE.fullmatch(plain(rest if bounded else text))) or int(found[1]) > int(found[2] or found[1]):
        raise Mistake(_.later("Cannot read `{text}`. Write a row like `1-3 left`.", text=text))
    low = None if word == "at_most" else int(found[1])
    high = None if word == "at_least" or found[3] else int(found[2] or found[1])
    return Row(low, high, *_outcome(text[-len(found[4]) :], names))
