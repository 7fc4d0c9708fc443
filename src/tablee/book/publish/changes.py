"""Changes and prices as a printed book words them. Each is an order in lower case, to fit in a sentence."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from tablee.base.i18n import Message, catalogue
from tablee.book.program import MAXIMA, Amount, Book, Change, Mark
from tablee.book.publish.names import Names, listed, quoted, throwing
from tablee.games.df28.hero import TOTALS

_ = catalogue(__file__)

Effect = Change | Mark

_LOSE, _GAIN, _REGAIN = _.later("lose {what}"), _.later("gain {what}"), _.later("regain {what}")
_WRITE = _.later("add {what} to your Adventure Sheet")
_CROSS = _.later("cross {what} off your Adventure Sheet")
_ALL = {
    "meals": _.later("all your meals"),
    "doses": _.later("all your doses of potion"),
    "gold": _.later("all your gold"),
}


def is_idle(effect: Effect) -> bool:
    return isinstance(effect, Change) and effect.how in ("add", "subtract") and effect.amount == Amount()


class Changes:
    def __init__(self, book: Book, names: Names) -> None:
        self._book, self._names = book, names

    def told(self, effects: Iterable[Effect]) -> str:
        """On a line of their own, points won and lost are told rather than ordered: “you lose 2 Stamina points”."""
        effects = [each for each in effects if not is_idle(each)]
        words = listed(self.orders(effects))
        is_told = words and all(self._shared_verb(each) in (_LOSE, _GAIN, _REGAIN) for each in effects)
        return _("you {actions}", actions=words) if is_told else words

    def orders(self, effects: Iterable[Effect]) -> list[str]:
        """Neighbours share their verb, as in “lose 2 Stamina points and 1 Luck point”."""
        orders: list[str] = []
        for verb, run in groupby((each for each in effects if not is_idle(each)), key=self._shared_verb):
            if verb:
                orders.append(str(verb(what=listed([self._noun(each) for each in run]))))
            else:
                orders += [order for each in run for order in self._order(each)]
        return orders

    def price(self, price: Iterable[Effect]) -> list[str]:
        return [self._paying(each) for each in price if not is_idle(each)]

    def _paying(self, part: Effect) -> str:
        if isinstance(part, Change) and self._names.owner(part.score):
            return self._change(part)
        return str(_payment(part)(what=self._noun(part)))

    def goods(self, parts: Sequence[Effect], *, gained: bool) -> str:
        """What changes hands, as nouns. Nothing if any part is not an item, or a fixed number of things."""
        parts = [part for part in parts if not is_idle(part)]
        are_goods = all(self._shared_verb(part) == (_WRITE if gained else _CROSS) for part in parts)
        return listed([self._noun(part) for part in parts]) if are_goods else ""

    def _shared_verb(self, effect: Effect) -> Message | None:
        if isinstance(effect, Mark):
            return (_WRITE if effect.held else _CROSS) if self._book.flags[effect.flag].kind == "item" else None
        return None if effect.amount.count or effect.beyond or effect.times else self._verb(effect)

    def _verb(self, change: Change) -> Message | None:
        if change.how not in ("add", "subtract") or self._names.is_a_tally(change.score):
            return None
        if change.score in TOTALS:
            return _LOSE if change.how == "subtract" else _REGAIN if change.score == "stamina" else _GAIN
        if self._names.counts_things(change.score):
            return _WRITE if change.how == "add" else _CROSS
        return None

    def _noun(self, effect: Effect) -> str:
        if isinstance(effect, Mark):
            return self._names.item(effect.flag)
        if effect.score.startswith("start_") and effect.score in MAXIMA:
            return _(
                "{amount:point|points} of {score}", amount=effect.amount.plus, score=self._names.score(effect.score)
            )
        return self._names.unit(effect.score).counted(effect.amount.plus)

    def _order(self, effect: Effect) -> list[str]:
        if isinstance(effect, Mark):
            flag = self._book.flags[effect.flag]
            order = _.later("note the code word {name}") if effect.held else _.later("cross out the code word {name}")
            return [str(order(name=quoted(flag.name)))] if flag.kind == "word" else []
        words = self._change(effect)
        words = _("{change} (even beyond your starting total)", change=words) if effect.beyond else words
        if not effect.amount.count:
            return [words]
        thrown, *bonus = throwing(effect.amount)
        return [_("roll {dice}", dice=thrown), *bonus, words]

    def _change(self, change: Change) -> str:
        names, score, count = self._names, change.score, change.amount.plus
        if change.how == "restore":
            return _("restore {score} to its starting total", score=names.score(score))
        if change.how == "set":
            return self._setting(change)
        order = _.later("add {amount} to {score}") if change.how == "add" else _.later("deduct {amount} from {score}")
        if change.times:
            changed = _("your purse") if score == "gold" else names.score(score)
            return str(order(amount=_multiple(count, names.total(change.times)), score=changed))
        if verb := self._verb(change):
            rolled = _("that many {things}", things=names.unit(score).plural)
            return str(verb(what=rolled if change.amount.count else self._noun(change)))
        if names.is_a_tally(score):
            unit = names.unit(score)
            if change.amount.count:
                return _("note that many more {things}", things=unit.plural)
            return _("note {number} more {things}", number=unit.number(count), things=unit.noun(count))
        amount = _("the result") if change.amount.count else _("{amount:point|points}", amount=count)
        return str(order(amount=amount, score=names.score(score)))

    def _setting(self, change: Change) -> str:
        names, score, count = self._names, change.score, change.amount.plus
        if change.amount.count:
            return _("set {score} to the result", score=names.score(score))
        if not names.counts_things(score):
            return _("set {score} to {amount}", score=names.score(score), amount=count or _("zero"))
        if count:
            return _("note that you now have exactly {amount}", amount=names.unit(score).counted(count))
        return str(_CROSS(what=_ALL.get(score) or _("all your {things}", things=names.unit(score).plural)))


def _multiple(count: int, score: str) -> str:
    return {1: score, 2: _("twice {score}", score=score)}.get(count) or _(
        "{count} times {score}", count=count, score=score
    )


def _payment(part: Effect) -> Message:
    if isinstance(part, Mark):
        return _.later("give up {what}")
    return _.later("pay {what}") if part.score == "gold" else _.later("spend {what}")
