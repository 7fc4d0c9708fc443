"""The boxes of a book's Adventure Sheet, in every format."""

from collections.abc import Mapping
from dataclasses import dataclass

from tablee.base.i18n import catalogue
from tablee.book.program import Amount, Book
from tablee.book.publish.blocks import printable
from tablee.book.publish.said import characters_to_tell, counters_to_keep
from tablee.games.df28.wording import potion_name, term

_ = catalogue(__file__)

MAX_COUNTERS = 12


@dataclass(frozen=True)
class Total:
    name: str
    dice: str


@dataclass(frozen=True)
class Sheet:
    """A part that is empty is not drawn."""

    title: str
    starting: str
    potion: str
    foes: str
    totals: list[Total]
    potions: list[str]
    counters: list[str]
    notes: Mapping[str, str]
    """The labels of `items` and of `words`."""
    foe_totals: list[str]


def sheet_of(book: Book) -> Sheet | None:
    """In the current language. A story of choices has only the boxes that it uses, and perhaps no sheet."""
    rules, kinds = book.rules, {flag.kind for flag in book.flags.values()}
    own = [printable(counter.name) for counter in counters_to_keep(book) if counter.key != "gold"]
    own += [printable(each.name) for each in characters_to_tell(book)]
    counters = [_("Meals")] if rules.has_hero else []
    counters += [_("Gold")] if rules.has_hero or "gold" in book.counters else []
    counters += [name[:1].upper() + name[1:] for name in own]
    notes = {"items": _("Items")} if rules.has_hero or "item" in kinds else {}
    notes |= {"words": _("Code words and notes")} if rules.has_hero or kinds - {"item"} else {}
    if not counters and not notes:
        return None
    life = f"{term('stamina')} / {term('power')}" if rules.has_magic else str(term("stamina"))
    return Sheet(
        title=_("Adventure Sheet"),
        starting=_("Starting total"),
        potion=_("Potion"),
        foes=_("Foes"),
        totals=[Total(str(term(name)), _formula(dice)) for name, dice in rules.totals.items()],
        potions=[str(potion_name(potion)) for potion in rules.potions if book.has_potion],
        counters=counters[:MAX_COUNTERS],
        notes=notes,
        foe_totals=[str(term("skill")), life] if rules.has_hero else [],
    )


def _formula(dice: Amount) -> str:
    return str(dice).replace("+", " + ").replace("-", " − ")
