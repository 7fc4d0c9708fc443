"""Changes to scores and flags, wherever they are written: on a rule line, in a tag, after a colon."""

import re
from dataclasses import replace

from tablee.base.i18n import catalogue
from tablee.base.textfiles import fold
from tablee.book.compiler.keywords import RULES, SCORES, TAGS, plain
from tablee.book.compiler.names import Mistake, Names
from tablee.book.program import Amount, Change, Compare, Condition, Has, Mark, all_of
from tablee.games.df28.hero import TOTALS

_ = catalogue(__file__)

MAX_DICE = 10
MAX_SIDES = 100
MAX_NUMBER = 9999
MAX_FACTOR = 99

Effect = Change | Mark

_AMOUNT = re.compile(r"(?:([0-9]{0,4})d([0-9]{1,4})([+-][0-9]{1,6})?|([0-9]{1,6}))")
_CHANGE = re.compile(r"(.+?) ?:? ?([+=-]) ?([0-9]\S*(?: ?[+-] ?\S+)?|d[0-9].*)")
_SIGN_FIRST = re.compile(r"([+-]) ?([0-9d+]+) (.+)")
_MULTIPLE = re.compile(r"(.+?) ?:? ?([+-]) ?(?:([0-9]{1,4}) ?[x×*] ?)?([^\W\d].*)")
_COUNTED = re.compile(r"([0-9]{1,6}(?:d[0-9]+)?) (.+)")
_MARKS = {"take": ("item", True), "drop": ("item", False), "note": ("word", True), "forget": ("word", False)}


def read_amount(text: str) -> Amount:
    if not (found := _AMOUNT.fullmatch(plain(text).replace(" ", ""))):
        raise Mistake(_.later("Cannot read `{text}`. Write a number, or dice such as `2d6` or `1d6+2`.", text=text))
    count, sides, plus, constant = found.groups()
    amount = Amount(int(constant)) if constant else Amount(int(plus or 0), int(count or 1), int(sides))
    if abs(amount.plus) > MAX_NUMBER:
        raise Mistake(_.later("`{text}` is past the limit of {limit}.", text=text, limit=MAX_NUMBER))
    if not constant and not (1 <= amount.count <= MAX_DICE and 2 <= amount.sides <= MAX_SIDES):
        raise Mistake(_.later("Roll 1 to {dice} dice, of 2 to {sides} sides.", dice=MAX_DICE, sides=MAX_SIDES))
    return amount


def split_change(text: str) -> tuple[str, str, str] | None:
    """The name, sign and amount of `stamina -2` or `-2 stamina`."""
    if found := _SIGN_FIRST.fullmatch(plain(text)):
        return text[found.start(3) :], found[1], found[2]
    if found := _CHANGE.fullmatch(plain(text)):
        return text[: found.end(1)], found[2], found[3]
    return None


def _change(names: Names, score: str, sign: str, amount: str, beyond: bool = False) -> Change:
    return Change(
        line=names.line,
        score=score,
        how="add" if sign == "+" else "subtract" if sign == "-" else "set",
        amount=read_amount(amount),
        beyond=beyond,
    )


def split_multiple(text: str) -> tuple[str, str, str, str] | None:
    """The name, sign, number and counter of `gold +2 x stake` or `stamina -bites`."""
    if not (found := _MULTIPLE.fullmatch(plain(text))) or _AMOUNT.fullmatch(found[4].replace(" ", "")):
        return None
    return text[: found.end(1)], found[2], found[3] or "1", text[found.start(4) :]


def could_be_a_name(multiple: str) -> bool:
    """In `take key, luck-charm` it is one. Only a sign that opens a word, as in `luck -charm`, rules that out."""
    return not re.search(r" [+-]\w", plain(multiple))


def _is_multiple(text: str, names: Names) -> bool:
    if not (parts := split_multiple(text)):
        return False
    return (fold(parts[3]) in names.counters or TAGS.meaning(parts[3]) == "stake") and names.is_score(parts[0])


def _multiple(parts: tuple[str, str, str, str], names: Names, beyond: bool) -> Change:
    score, sign, number, counter = parts
    times = fold(counter) if fold(counter) in names.counters else names.stake()
    if names.counters[times].maximum > MAX_FACTOR:
        raise Mistake(_.later("A counter that gives an amount needs a `max` of at most {limit}.", limit=MAX_FACTOR))
    return replace(_change(names, names.score(score), sign, number, beyond), times=times)


def is_effect(text: str, names: Names) -> bool:
    if _is_multiple(first := text.split(",")[0].strip(), names):
        return True
    parts = split_change(first)
    return RULES.opening(text)[0] in (*_MARKS, "restore") or bool(parts and names.find_score(parts[0]))


def read_effects(text: str, names: Names, *, beyond: bool = False, verb: str | None = None) -> list[Effect]:
    """Effects between commas. A bare name takes the verb before it: `take key, rope`."""
    effects: list[Effect] = []
    for part in (part.strip() for part in text.split(",")):
        if _is_multiple(part, names) and (multiple := split_multiple(part)):
            if verb in (None, "restore") or not could_be_a_name(part):
                effects.append(_multiple(multiple, names, beyond))
                continue
            doubt = _.later("`{text}` is read as a name here. For an amount, write it like `gold -stake`.", text=part)
            names.report("doubtful", doubt, "warning")
        parts = split_change(part)
        if parts and (score := names.find_score(parts[0])):
            effects.append(_change(names, score, parts[1], parts[2], beyond))
            continue
        keyword, rest = RULES.opening(part)
        if keyword in (*_MARKS, "restore") and not rest.startswith(("-", "'", "’")):
            verb, part = keyword, rest.removeprefix(":").strip()
        if verb is None:
            names.score(parts[0] if parts else part.rstrip("0123456789 "))
            raise Mistake(_.later("Cannot read `{text}`. Write it like `stamina -2` or `take key`.", text=part))
        effects.append(_restore(part, names) if verb == "restore" else _mark(verb, part, names))
    return effects


def _restore(text: str, names: Names) -> Change:
    score = names.score(text)
    if (counter := names.counters.get(score)) and counter.owner:
        return Change(line=names.line, score=score, how="set", amount=Amount(counter.start))
    if score not in TOTALS:
        raise Mistake(_.later("Only Skill, Stamina, Luck and Power can be restored."))
    return Change(line=names.line, score=score, how="restore")


def _mark(verb: str, text: str, names: Names) -> Effect:
    kind, held = _MARKS[verb]
    if (counted := _COUNTED.fullmatch(text)) and (score := names.find_score(counted[2])):
        return _change(names, score, "+" if held else "-", counted[1])
    return Mark(line=names.line, flag=names.flag(text, "item" if kind == "item" else "word", given=held), held=held)


def read_price(text: str, names: Names) -> list[Effect]:
    """`3 gold, ring`."""
    price: list[Effect] = []
    for part in (part.strip() for part in text.split(",")):
        if counted := _COUNTED.fullmatch(part) or re.fullmatch(r"([0-9]+)()", part):
            if not counted[1].isdecimal():
                raise Mistake(_.later("A price cannot be rolled."))
            price.append(_change(names, names.score(counted[2] or "gold"), "-", counted[1]))
        elif (last := part.rpartition(" "))[2].lstrip("-").isdecimal() and SCORES.meaning(last[0]):
            price.append(_change(names, names.score(last[0]), "-", last[2].lstrip("-")))
        else:
            price.append(Mark(line=names.line, flag=names.flag(part), held=False))
    return price


def affordable(price: list[Effect]) -> Condition:
    """A price must be paid in full, and one in Stamina must leave the hero alive."""
    owed: dict[str, int] = {}
    for effect in price:
        if isinstance(effect, Change):
            owed[effect.score] = owed.get(effect.score, 0) + effect.amount.plus
    if "stamina" in owed:
        owed["stamina"] += 1
    scores = [Compare(score, ">=", amount) for score, amount in owed.items()]
    return all_of(*(Has(effect.flag) for effect in price if isinstance(effect, Mark)), *scores)
