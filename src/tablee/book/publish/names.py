"""What print calls a book's items, scores and dice."""

from collections.abc import Sequence
from functools import cached_property

from tablee.base import grammar
from tablee.base.i18n import catalogue, current_language
from tablee.book.importers.prose.things import reads_as_a_name
from tablee.book.naming import STOCKS, counts_things, unit_of, with_article, without_article
from tablee.book.program import MAXIMA, STAKE, Amount, Book, Character
from tablee.book.publish.blocks import printable
from tablee.games.df28.foe_names import called
from tablee.games.df28.hero import TOTALS
from tablee.games.df28.units import Unit, points_of
from tablee.games.df28.wording import term

_ = catalogue(__file__)

_NUMBERS = (
    _.later("one"), _.later("two"), _.later("three"), _.later("four"), _.later("five"),
    _.later("six"), _.later("seven"), _.later("eight"), _.later("nine"), _.later("ten"),
)  # fmt: skip


def listed(parts: Sequence[str], conjunction: str = "and") -> str:
    return grammar.listed(parts, current_language(), conjunction)


def quoted(name: str) -> str:
    return _("“{name}”", name=printable(name))


def who(character: Character) -> str:
    return called(printable(character.name)).words


def full_sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def points(total: str, count: int) -> str:
    return points_of(term(total)).counted(count)


def throwing(amount: Amount) -> list[str]:
    """The steps of a throw, as in “two dice” and “add 6”."""
    number = _NUMBERS[amount.count - 1]
    if amount.sides == 6:
        thrown = _.plural("{number} die", "{number} dice", amount.count, number=number)
    else:
        sided = _.later_plural("{number} {sides}-sided die", "{number} {sides}-sided dice")
        thrown = str(sided(count=amount.count, number=number, sides=amount.sides))
    if not amount.plus:
        return [thrown]
    bonus = _.later("add {amount}") if amount.plus > 0 else _.later("subtract {amount}")
    return [thrown, str(bonus(amount=abs(amount.plus)))]


def dice(amount: Amount) -> str:
    return listed(throwing(amount))


class Names:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._items: dict[str, str] = {}

    def item(self, key: str) -> str:
        """“The rope”. A name that could be taken for part of the rule keeps its quotation marks."""
        if key not in self._items:
            name = self._book.flags[key].name
            words = printable(with_article(self._book, name))
            if not (words and reads_as_a_name(words, self._book.language)):
                words = _.within("item", "“{name}”", name=printable(name)) if name[:1].islower() else quoted(name)
            self._items[key] = words
        return self._items[key]

    def unit(self, score: str) -> Unit:
        unit = unit_of(score, self._book.counters, self._book.language)
        singular, one = printable(unit.singular), unit.one
        if score not in STOCKS and self.counts_things(score):
            article = with_article(self._book, singular).partition(" ")[0]
            one = {"the": "one", "le": "un", "la": "une"}.get(article, one)
        return Unit(singular, printable(unit.plural), one, unit.in_figures)

    def counts_things(self, score: str) -> bool:
        """Meals, gold and arrows are things that one has, where Skill and Fear are points."""
        is_own = score not in MAXIMA and score not in STOCKS and not self.owner(score)
        return score in STOCKS or (is_own and counts_things(self._book.counters[score].name))

    def owner(self, score: str) -> Character | None:
        return None if score in MAXIMA else self._book.counters[score].owner

    def is_a_tally(self, score: str) -> bool:
        """Things that only ever add up from none, such as visits, are noted rather than carried."""
        return score in self._tallies and self.counts_things(score)

    @cached_property
    def _tallies(self) -> set[str]:
        changes = (change for paragraph in self._book.paragraphs.values() for change in paragraph.changes())
        lowered = {change.score for change in changes if change.how != "add"}
        return {key for key, counter in self._book.counters.items() if not counter.start} - lowered - STOCKS.keys()

    def score(self, score: str) -> str:
        """“Your Skill”."""
        if score.startswith("start_") and score in MAXIMA:
            return _("your starting {total}", total=term(score.removeprefix("start_")))
        return _("your {total}", total=term(score)) if score in TOTALS else self.total(score)

    def total(self, score: str) -> str:
        """“Your Skill score”, which in French is masculine whatever the score."""
        if score.startswith("start_") and score in MAXIMA:
            return _("your starting {total} score", total=term(score.removeprefix("start_")))
        if score == STAKE:
            return _("your stake")
        if owner := self.owner(score):
            return _("the {total} score of {name}", total=term(self._book.counters[score].total), name=who(owner))
        if self.counts_things(score):
            return _("your number of {things}", things=self.unit(score).plural)
        name = str(term(score)) if score in TOTALS else printable(without_article(self._book.counters[score].name))
        return _("your {total} score", total=name[:1].upper() + name[1:])
