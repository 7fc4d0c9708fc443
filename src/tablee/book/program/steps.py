"""The instructions of a paragraph. `tablee.book.program` says how they run."""

from dataclasses import dataclass
from typing import Literal

from tablee.book.program.state import ALWAYS, Amount, Condition
from tablee.games.df28.hero import SPELL_COST, Spell

Target = str | None
"""The key of a paragraph to enter, or None to carry on in this one."""

_NOTHING = Amount()
_TWO_DICE = Amount(count=2)


@dataclass(frozen=True, kw_only=True, slots=True)
class Instruction:
    line: int
    """Its line in the author's file, from 1."""
    when: Condition = ALWAYS
    """Read when play reaches it, before any stop. If false, it is skipped, and play does not stop for it."""
    once: str = ""
    """A flag to set when it has run: for a fight, when it is won; for a choice, when it is taken.

    `when` already includes "that flag is not held". It is set before play moves to any target.
    """


@dataclass(frozen=True, kw_only=True, slots=True)
class Prose(Instruction):
    """Text and pictures. It changes nothing but its `once` flag, which only it reads."""

    markdown: str


@dataclass(frozen=True, kw_only=True, slots=True)
class Change(Instruction):
    """Add `shift` to a score. If Stamina is then 0, the reader has lost at once. Play does not stop.

    Caps and floors are `Hero.changed`'s for a total, `Hero.start_changed`'s for a starting total, and otherwise 0 and
    the score's maximum. Only a total can be restored, which raises it to its starting total.
    """

    score: str
    how: Literal["add", "subtract", "set", "restore"]
    amount: Amount = _NOTHING
    beyond: bool = False
    """Skill, Stamina or Luck may pass the starting total."""
    times: str = ""
    """A counter by which the amount, which then has no dice, is multiplied."""

    def shift(self, amount: int, value: int, starting: int = 0) -> int:
        """What to add to a score that is at `value`, before caps and floors, once the `amount` is rolled."""
        if self.how == "restore":
            return max(0, starting - value)
        return {"add": amount, "subtract": -amount, "set": amount - value}[self.how]


@dataclass(frozen=True, kw_only=True, slots=True)
class Mark(Instruction):
    """Take or drop an item, note or forget a code word. Doing it twice is doing it once."""

    flag: str
    held: bool


@dataclass(frozen=True, kw_only=True, slots=True)
class Meal(Instruction):
    """A forced meal. Play does not stop, and it is allowed anywhere.

    If the hero has already eaten in this visit, nothing happens. Otherwise, with a meal left, it is eaten: it is this
    visit's one meal, and gives 4 Stamina within the cap if it `heals`. With none, `hunger` runs.
    """

    heals: bool = True
    hunger: tuple[Change | Mark, ...] = ()


@dataclass(frozen=True, kw_only=True, slots=True)
class Go(Instruction):
    """Enter another paragraph without stopping."""

    target: str


@dataclass(frozen=True, kw_only=True, slots=True)
class Test(Instruction):
    """A stop, then `dice` against a score: equal or lower passes. A test of Luck then costs 1 Luck.

    At Luck 0 a test of Luck fails, whatever the dice, and costs nothing. Last come the effects of the branch taken,
    before its target.
    """

    __test__ = False

    score: str
    passed: Target
    failed: Target
    dice: Amount = _TWO_DICE
    on_pass: tuple[Change | Mark, ...] = ()
    on_fail: tuple[Change | Mark, ...] = ()

    @property
    def rows(self) -> "tuple[Row, Row]":
        """Its two branches, read against the total minus the score."""
        return Row(None, 0, self.passed, self.on_pass), Row(1, None, self.failed, self.on_fail)


@dataclass(frozen=True, slots=True)
class Row:
    """From `low` to `high`, both included; None is no bound. `effects` run before `target`."""

    low: int | None
    high: int | None
    target: Target
    effects: tuple[Change | Mark, ...] = ()

    def covers(self, value: int) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)


@dataclass(frozen=True, kw_only=True, slots=True)
class Table(Instruction):
    """A stop, then `dice`: follow the first row that covers the total, or carry on if none does. It costs nothing.

    With `against`, rows apply to the total minus that score: "below" is (None, -1) and "equal" is (0, 0).
    """

    dice: Amount
    rows: tuple[Row, ...]
    against: str = ""


@dataclass(frozen=True, kw_only=True, slots=True)
class End(Instruction):
    won: bool


@dataclass(frozen=True, slots=True)
class AnyItem:
    """One item that the reader picks, and gives up. A hero with none cannot pay a price, but is spared a loss."""

    is_price: bool
    spared: tuple[str, ...] = ()
    """The items that will not do."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Choice(Instruction):
    """Open while `when` holds, read again after each meal or potion. Taking it runs `effects`, then enters `target`.

    `when` and `effects` are complete: they include the price, the spell's Power and its ban in dreams and places
    without magic. The other fields are for showing and printing. With no target (a purchase or an offer), play stays
    at these choices, in the same visit.
    """

    text: str
    """Inline Markdown."""
    target: Target
    condition: Condition = ALWAYS
    """The part of `when` that the author wrote as {if} and {unless}."""
    price: tuple[Change | Mark, ...] = ()
    """What {cost} takes. It rolls no dice."""
    gains: tuple[Change | Mark, ...] = ()
    spell: Spell | Literal[""] = ""
    hidden: bool = False
    """Not shown while it is closed."""
    answers: tuple[str, ...] = ()
    """If any, it is a secret: never shown, and taken by typing one of these. Best play knows them; chance does not."""
    offset: int | None = None
    """In print, the target's number is this paragraph's plus this."""
    switch: bool = False
    """It passes between waking and dream, by the book's fixed `offset`."""
    pick: range | AnyItem | None = None
    """The stakes or the items among which the reader picks. The compiler replaces such a choice with its variants."""
    variant_of: "Choice | None" = None
    """The choice as it was written, if this is one of its stakes or items."""

    @property
    def effects(self) -> tuple[Change | Mark, ...]:
        if not self.spell:
            return self.price + self.gains
        casting = Change(line=self.line, score="power", how="subtract", amount=Amount(SPELL_COST))
        return (*self.price, casting, *self.gains)
