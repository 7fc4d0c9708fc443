"""A choice in which the reader also picks a stake or an item. It becomes one choice for each."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tablee.base.i18n import catalogue, language, number
from tablee.book.compiler.keywords import RULES, SMALL_WORDS, TAGS, plain
from tablee.book.compiler.names import MAX_STAKE, Mistake, Names
from tablee.book.compiler.tags import Tags, whole_number
from tablee.book.naming import STOCKS, plain_item
from tablee.book.program import STAKE, Amount, AnyItem, Change, Choice, Compare, Has, Mark, Not, Paragraph, all_of

_ = catalogue(__file__)

MAX_VARIANTS = 20_000

_ANY_ITEM = "(?P<any>{})(?: (?:{}) (?P<spared>.+))?".format(
    *("|".join(SMALL_WORDS.words([meaning])) for meaning in ("any_item", "but"))
)
_PRICE = re.compile(rf"(?:^|, ?){_ANY_ITEM}$")
_LOSS = re.compile(rf"(?:^|, ?)(?:{'|'.join(map(plain, RULES.words(['drop'])))}) {_ANY_ITEM}$")


def read_pick(tags: Tags, names: Names) -> tuple[range | AnyItem | None, str, str]:
    """What the reader picks, then what is left of the {cost} and the {then}."""
    picks: list[range | AnyItem] = [_stakes(tags.text("stake"), names)] if "stake" in tags else []
    texts = []
    for text, pattern in ((tags.text("cost"), _PRICE), (tags.text("then"), _LOSS)):
        # A book may have an item of that very name.
        found = pattern.search(plain(text))
        if found and plain(text)[found.start("any") :].partition(",")[0] not in names.known_flags:
            spared = text[found.start("spared") :].split(",") if found["spared"] else []
            picks.append(AnyItem(pattern is _PRICE, tuple(map(names.flag, spared))))
            text = text[: found.start()]
        texts.append(text)
    if len(picks) > 1:
        raise Mistake(_.later("In one choice the reader picks only one thing: a stake or an item."))
    return picks[0] if picks else None, texts[0], texts[1]


def _stakes(text: str, names: Names) -> range:
    low, dash, high = plain(text).partition("-")
    least = whole_number(low, 0, MAX_STAKE) if dash else 1
    stakes = range(least, whole_number(high if dash else low, least, MAX_STAKE) + 1)
    if own := next((word for word in TAGS.words(["stake"]) if word in names.counters), ""):
        raise Mistake(_.later("Rename the counter `{name}`: it would be taken for the reader's stake.", name=own))
    names.score("gold")
    names.stake()
    names.offers_stakes = True
    return stakes


class Variants:
    """Used once the whole book is read, since any of its items may be picked."""

    def __init__(self, names: Names) -> None:
        self._names, self._left = names, MAX_VARIANTS
        self._items = [key for key, flag in names.flags.items() if flag.kind == "item" and key in names.given]

    def within(self, paragraph: Paragraph) -> Paragraph:
        if not any(choice.pick for choice in paragraph.choices):
            return paragraph
        self._names.here = paragraph.key
        with language(self._names.language):
            return replace(paragraph, choices=tuple(each for choice in paragraph.choices for each in self._of(choice)))

    def _of(self, choice: Choice) -> list[Choice]:
        if (pick := choice.pick) is None:
            return [choice]
        self._left -= len(pick if isinstance(pick, range) else self._items)
        if self._left < 0:
            self._names.line = choice.line
            message = _.later("A book offers at most {limit} stakes and items to pick.", limit=number(MAX_VARIANTS))
            self._names.report("syntax", message)
            return []
        self._names.line = choice.line
        base = replace(choice, pick=None, variant_of=choice)
        return list(_for_each_stake(base, pick) if isinstance(pick, range) else self._for_each_item(base, pick))

    def _for_each_item(self, choice: Choice, pick: AnyItem) -> Iterator[Choice]:
        for key in pick.spared:
            if key not in self._names.given:
                message = _.later("`{name}` is spared, but no line gives it.", name=self._names.flags[key].name)
                self._names.report_ungiven(key, message)
        paid = {each.flag for each in choice.price if isinstance(each, Mark)}
        items = [key for key in self._items if key not in pick.spared and key not in paid]
        for key in items:
            item = plain_item(self._names.flags[key].name, self._names.language)
            yield replace(
                choice,
                text=_detailed(choice, _("give up {item}", item=item)),
                when=all_of(choice.when, Has(key)),
                price=(*choice.price, Mark(line=choice.line, flag=key, held=False)),
                hidden=True,
            )
        if not pick.is_price:
            yield replace(choice, when=all_of(choice.when, *(Not(Has(key)) for key in items)), hidden=True)


def _for_each_stake(choice: Choice, stakes: range) -> Iterator[Choice]:
    """Only the lowest is shown to a hero who cannot afford it."""
    owed = sum(each.amount.plus for each in choice.price if isinstance(each, Change) and each.score == "gold")
    for stake in stakes:
        yield replace(
            choice,
            text=_detailed(choice, _("stake {gold}", gold=STOCKS["gold"].counted(stake)) if stake else _("no stake")),
            when=all_of(choice.when, Compare("gold", ">=", owed + stake)),
            gains=(Change(line=choice.line, score=STAKE, how="set", amount=Amount(stake)), *choice.gains),
            hidden=choice.hidden or stake > stakes[0],
        )


def _detailed(choice: Choice, detail: str) -> str:
    return f"{choice.text.removesuffix('.')} ({detail})"


def could_be_any_item(name: str) -> bool:
    return bool(re.fullmatch(_ANY_ITEM, plain(name)))


def report_misplaced_picks(names: Names) -> None:
    """Once the whole book is read: a stake that no choice offers, and `any item` where it is only a name."""
    if STAKE in names.counters and not names.offers_stakes:
        names.line = names.counters[STAKE].line
        names.report("doubtful", _.later("No choice has a `stake` tag, so the stake is 0."), "warning")
    for key, flag in names.flags.items():
        if key not in names.given and could_be_any_item(key):
            names.line = flag.line
            message = _.later("The reader picks an item only at the end of a choice's `cost` or `then` tag.")
            names.report("doubtful", message, "warning")
