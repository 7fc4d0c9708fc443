"""Conditions as a printed book words them: “if you have at least 3 gold pieces”."""

from collections.abc import Mapping, Sequence

from tablee.base.i18n import Message, catalogue
from tablee.book.program import MAXIMA, STAKE, AllOf, AnyOf, Book, Compare, Condition, Has, Not
from tablee.book.program.state import OPPOSITES, Relation
from tablee.book.publish.blocks import printable
from tablee.book.publish.names import Names, listed

_ = catalogue(__file__)

_BETWEEN_SCORES = {
    "<": _.later("{score} is lower than {other}"),
    "<=": _.later("{score} is no higher than {other}"),
    "=": _.later("{score} is the same as {other}"),
    "!=": _.later("{score} is not the same as {other}"),
    ">=": _.later("{score} is at least as high as {other}"),
    ">": _.later("{score} is higher than {other}"),
}
_OF_A_STARTING_TOTAL = {
    "<": _.later("{score} is below {number}"),
    "<=": _.later("{score} is {number} or less"),
    "=": _.later("{score} is exactly {number}"),
    "!=": _.later("{score} is not {number}"),
    ">=": _.later("{score} is {number} or more"),
}
_HOW_MANY = {
    "<": _.later("fewer than {amount}"),
    "<=": _.later("{amount} or fewer"),
    "=": _.later("exactly {amount}"),
    "!=": _.later("exactly {amount}"),
    ">=": _.later("at least {amount}"),
}
_NONE_LEFT = {
    "meals": _.later("you have no meals left"),
    "doses": _.later("you have no potion left"),
    "gold": _.later("you have no gold"),
}
_ONE_LEFT = {"meals": _.later("you have at least one meal left"), "doses": _.later("you have a dose of potion left")}


def as_said(relation: Relation, number: int) -> tuple[Relation, int]:
    """The same comparison as a person puts it: “more than 0” is “at least 1”, and “fewer than 1” is “none”."""
    if relation == ">" or (relation, number) == ("!=", 0):
        return ">=", number + 1
    if (relation, number) in (("<=", 0), ("<", 1)):
        return "=", 0
    return ("<", 2) if (relation, number) == ("<=", 1) else (relation, number)


def _with_if(words: str) -> str:
    return _("if {words}", words=words).replace("si il ", "s’il ", 1)


class Conditions:
    def __init__(self, book: Book, numbers: Mapping[str, int], names: Names) -> None:
        self._book, self._numbers, self._names = book, numbers, names

    def provided(self, condition: Condition, *others: str) -> str:
        """With its “if”, and with any other words that must hold too. Nothing if it always holds."""
        parts = [_with_if(words) for words in (self._words(condition), *others) if words]
        return _(", and ").join(parts)

    def _words(self, condition: Condition, holds: bool = True, depth: int = 0) -> str:
        match condition:
            case Not(part):
                return self._words(part, not holds, depth)
            case Has(flag):
                return self._flag(flag, holds)
            case Compare(score, relation, other):
                return self._comparison(score, relation if holds else OPPOSITES[relation], other)
        needs_all = isinstance(condition, AllOf) == holds
        parts = list(dict.fromkeys(_parts(condition, holds, needs_all)))
        if len(parts) == 1:
            return self._words(*parts[0], depth)
        groups = [part for part in parts if isinstance(part[0], AllOf | AnyOf)]
        simple = self._simple([part for part in parts if part not in groups], needs_all)
        first, *others = [*filter(None, [simple]), *(self._words(*group, depth + 1) for group in groups)] or [""]
        # Each group has an “if” of its own. Only a group within a group needs brackets.
        joint = _.later("{first}, and {second}") if needs_all else _.later("{first}, or else {second}")
        for other in others:
            first = str(joint(first=first, second=_with_if(other)))
        return f"({first})" if others and depth else first

    def _simple(self, parts: Sequence[tuple[Condition, bool]], needs_all: bool) -> str:
        """Items that share a verb are listed after it, where the first of them stands."""
        items = [(part.flag, held) for part, held in parts if isinstance(part, Has) and self._is_item(part.flag)]
        words: dict[object, str] = {}
        for part, held in parts:
            alike = [self._names.item(flag) for flag, is_held in items if is_held == held]
            if isinstance(part, Has) and self._is_item(part.flag) and len(alike) > 1 and (held or needs_all):
                words[held] = _holding(alike, held=held, needs_all=needs_all)
            else:
                words[part, held] = self._words(part, held)
        return self._joined(list(words.values()), needs_all=needs_all)

    def _joined(self, parts: Sequence[str], *, needs_all: bool) -> str:
        joint = _.later("{first} and {second}") if needs_all else _.later("{first} or {second}")
        first, *others = list(dict.fromkeys(filter(None, parts))) or [""]
        for other in others:
            first = str(joint(first=first, second=other))
        return first

    def _is_item(self, flag: str) -> bool:
        return self._book.flags[flag].kind == "item"

    def _comparison(self, score: str, relation: Relation, other: str | int) -> str:
        names = self._names
        if isinstance(other, str):
            compared = _("its starting total") if other == f"start_{score}" else names.total(other)
            return str(_BETWEEN_SCORES[relation](score=names.total(score), other=compared))
        relation, number = as_said(relation, other)
        if (score.startswith("start_") and score in MAXIMA) or names.owner(score) or score == STAKE:
            return str(_OF_A_STARTING_TOTAL[relation](score=names.score(score), number=number or _("zero")))
        if (relation, number) == ("=", 0):
            return self._none(score)
        if (relation, number) == (">=", 1) and score in _ONE_LEFT:
            return str(_ONE_LEFT[score])
        amount = _HOW_MANY[relation](amount=names.unit(score).counted(number))
        return str(_having(is_noted=names.is_a_tally(score), holds=relation != "!=")(amount=amount))

    def _none(self, score: str) -> str:
        unit = self._names.unit(score)
        if score in _NONE_LEFT:
            return str(_NONE_LEFT[score])
        if self._names.is_a_tally(score):
            return _("you have noted no {things} yet", things=unit.plural)
        if self._names.counts_things(score):
            return _("you have no {things} left", things=unit.plural)
        return _("{score} is zero", score=self._names.total(score))

    def _flag(self, key: str, held: bool) -> str:
        flag = self._book.flags[key]
        name = printable(flag.name)
        if flag.kind == "item":
            return _holding([self._names.item(key)], held=held, needs_all=True)
        if flag.kind == "word":
            noted = _("you have noted the code word “{name}”", name=name)
            return noted if held else _("you have not noted the code word “{name}”", name=name)
        if flag.kind == "once":
            return "" if held else _("you have not done so before")
        if key.startswith("revisited:"):
            return _("you have been here before") if held else _("this is your first time here")
        number = self._numbers[key.removeprefix("visited:")]
        read = _("you have read paragraph {number}", number=number)
        return read if held else _("you have not read paragraph {number}", number=number)


def _parts(condition: Condition, holds: bool, needs_all: bool) -> list[tuple[Condition, bool]]:
    """What one joint links, each with whether it must hold, once negations are moved inwards."""
    if isinstance(condition, Not):
        return _parts(condition.part, not holds, needs_all)
    if isinstance(condition, AllOf | AnyOf) and (isinstance(condition, AllOf) == holds) == needs_all:
        return [each for part in condition.parts for each in _parts(part, holds, needs_all)]
    return [(condition, holds)]


def _holding(items: Sequence[str], *, held: bool, needs_all: bool) -> str:
    if held:
        return _.within("items", "you have {items}", items=listed(items, "and" if needs_all else "or"))
    if len(items) == 1:
        return _("you do not have {item}", item=items[0])
    return _("you have neither {items}", items=f" {_('nor')} ".join(items))


def _having(*, is_noted: bool, holds: bool) -> Message:
    if is_noted:
        return _.later("you have noted {amount}") if holds else _.later("you have not noted {amount}")
    return _.later("you have {amount}") if holds else _.later("you do not have {amount}")
