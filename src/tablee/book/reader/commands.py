"""What a reader can do. The commands of a fight are spelt as on the Adventure Sheet."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from annotated_types import Interval

from tablee.base.textfiles import fold
from tablee.book.compiler import paragraph_key
from tablee.book.files import read_source
from tablee.book.program import Choice
from tablee.book.reader import effects, heroes, running, seen, starting
from tablee.book.reader.allowed import Act, require
from tablee.book.reader.closed import why_closed
from tablee.book.reader.page import Page
from tablee.book.reader.revising import revise
from tablee.book.reader.state import Chart, Reading, Settings, Situation, Volume, Waypoint, book_of, label
from tablee.book.reader.wording import Asked, Refused, Told
from tablee.engine import File, GmCommand, Id, Line, Paragraphs, Refusal, Turn
from tablee.games.df28 import advice
from tablee.games.df28.fields import Positive
from tablee.games.df28.fight import Encounter, Fight, Wound
from tablee.games.df28.hero import Hero, Potion, Spell
from tablee.games.df28.rules import fighting, power, provisions
from tablee.games.df28.rules.allowed import refuse
from tablee.games.df28.rules.luck_on_wounds import ask_luck, never_luck

MAX_WAYPOINTS = 30
MAX_BOOKMARKS = 100

Place = Annotated[int, Interval(ge=0, le=1_000_000)]


def _page(turn: Turn, act: Act) -> Page:
    require(turn.world, act)
    return Page(turn)


@dataclass(frozen=True)
class OpenBook(GmCommand):
    """Open a Markdown file or a zip archive in place of the present book, and roll a hero."""

    file: File

    def run(self, turn: Turn) -> None:
        starting.open_book(turn, read_source(self.file.name, self.file.data))
        starting.new_hero(turn)


@dataclass(frozen=True)
class OpenAdventure(GmCommand):
    """Open Tablée's own adventure. If it is already open, read on in its latest version, in this language."""

    language: Literal["fr", "en"]

    def run(self, turn: Turn) -> None:
        source, volume = starting.our_adventure(self.language), turn.world.first(Volume)
        if volume and volume.ours:
            revise(turn, starting.volume_of(turn, source, ours=True), translated=volume.name != source.name)
        else:
            starting.open_book(turn, source, ours=True)
            starting.new_hero(turn)


@dataclass(frozen=True)
class ReviseBook(GmCommand):
    """Read on in a new version of the book. With `fall_back`, a place that is gone gives way to an earlier choice."""

    file: File
    fall_back: bool = False

    def run(self, turn: Turn) -> None:
        revise(turn, starting.volume_of(turn, read_source(self.file.name, self.file.data)), fall_back=self.fall_back)


@dataclass(frozen=True)
class RollHero(GmCommand):
    """Begin a new attempt. The map stays."""

    def run(self, turn: Turn) -> None:
        starting.new_hero(turn)


@dataclass(frozen=True)
class SetOut(GmCommand):
    potion: Potion | None = None

    def run(self, turn: Turn) -> None:
        if turn.world.first(Hero) is None and not book_of(turn.world).rules.has_hero:
            starting.new_hero(turn)
        require(turn.world, "set_out")
        starting.set_out(turn, self.potion)


@dataclass(frozen=True)
class TryFrom(GmCommand):
    """Begin anywhere with a chosen hero. `belongings` reads like `key, rope, gold=5`.

    A total that the book's rules lack is ignored, and so is the potion in a book that has none.
    """

    paragraph: Id = ""
    skill: Positive = 9
    stamina: Positive = 19
    luck: Positive = 9
    power: Positive = 13
    potion: Potion | None = None
    belongings: Paragraphs = ""

    def run(self, turn: Turn) -> None:
        rules = book_of(turn.world).rules
        hero = heroes.hero_with(rules, {name: getattr(self, name) for name in rules.totals})
        starting.try_from(turn, hero, self.potion if rules.potions else None, self.paragraph, [self.belongings])


def _take(page: Page, choice: Choice) -> None:
    now, turn = page.now, page.turn
    if choice.target is not None:
        for oldest in turn.world.all(Waypoint)[: 1 - MAX_WAYPOINTS]:
            turn.remove(oldest)
        turn.add(Waypoint(id=f"waypoint-{now.reading.moves}", hero=now.hero, reading=now.reading))
    running.take(page, choice)


@dataclass(frozen=True)
class Choose(GmCommand):
    """`choice` is its place among the paragraph's, from 0, which the book's own potions follow.

    With the view's `page`, a double tap counts once.
    """

    choice: Place
    page: Place | None = None

    def run(self, turn: Turn) -> None:
        now = Situation.of(turn.world)
        choices = (*now.paragraph.choices, *now.book.rules.draughts)
        is_draught = len(now.paragraph.choices) <= self.choice < len(choices)
        page = _page(turn, "take_draught" if is_draught else "choose")
        refuse(None if self.page in (None, now.reading.moves) else Refused.PAGE_TURNED())
        if self.choice >= len(choices) or (choice := choices[self.choice]).answers:
            raise Refusal(Refused.NO_SUCH_CHOICE())
        if not now.is_true(choice.when):
            raise Refusal(why_closed(now, choice) or Refused.NO_SUCH_CHOICE())
        if is_draught:
            effects.apply(page, effects.roll_for(page, choice.effects))
            _after_rest(page)
        else:
            _take(page, choice)


def _gist(answer: str) -> str:
    """An answer without its punctuation, spacing or article."""
    words = re.sub(r"^(?:(?:the|an?|une?|l[ea]s?|des) |l')(?=\w)", "", fold(answer).replace("−", "-"))
    return re.sub(r"(?!^-\d)[\W_]", "", words) or words


@dataclass(frozen=True)
class Guess(GmCommand):
    """Try a word or a number. A wrong one is answered in the same way whether or not there is a secret here."""

    text: Line

    def run(self, turn: Turn) -> None:
        page = _page(turn, "choose")
        for choice in page.now.paragraph.choices:
            if _gist(self.text) in map(_gist, choice.answers) and page.now.is_true(choice.when):
                return _take(page, choice)
        raise Refusal(Refused.NOTHING_HAPPENS())


@dataclass(frozen=True)
class Proceed(GmCommand):
    """Roll for the test or the table at which play has stopped, or begin the fight."""

    def run(self, turn: Turn) -> None:
        running.proceed(_page(turn, "proceed"))


def _after_rest(page: Page) -> None:
    if page.now.step is None:
        running.advance(page)
    page.catch_up()


@dataclass(frozen=True)
class EatMeal(GmCommand):
    def run(self, turn: Turn) -> None:
        page = _page(turn, "eat")
        provisions.eat(turn)
        _after_rest(page)


@dataclass(frozen=True)
class DrinkPotion(GmCommand):
    def run(self, turn: Turn) -> None:
        page = _page(turn, "drink")
        provisions.drink(turn)
        _after_rest(page)


def is_to_the_death(encounter: Encounter) -> bool:
    """Whether killing the foes is plainly the aim. Otherwise the chance of doing so would mislead."""
    return all(stop.when in ("hero_down_to", "hero_wounded") for stop in encounter.stops)


def _ask_luck(turn: Turn, wound: Wound) -> bool:
    # The wound goes in the world while the question waits, so that the page can work out whole-book advice for it.
    turn.add(replace(turn.world.only(Reading), wound=wound))
    settings = turn.world.only(Settings)
    advised = settings.odds and not settings.book_advice and is_to_the_death(turn.world.only(Fight).encounter)
    count = book_of(turn.world).unconverted
    caveat = (lambda hint: Asked.PROVISIONAL(hint=hint, count=count)) if count else None
    tests = advice.ask_with_advice(turn, wound, caveat) if advised else ask_luck(turn, wound, caveat=caveat)
    turn.add(replace(turn.world.only(Reading), wound=None))
    return tests


@dataclass(frozen=True)
class FightRound(GmCommand):
    target: Place | None = None

    def run(self, turn: Turn) -> None:
        running.after_blows(_page(turn, "fight"), fighting.fight_round(turn, self.target, _ask_luck))


@dataclass(frozen=True)
class FinishFight(GmCommand):
    """Every remaining round, testing Luck never, or whenever that raises the chance to win this fight."""

    luck: Literal["never", "best"] = "never"

    def run(self, turn: Turn) -> None:
        policy = advice.best_luck if self.luck == "best" else never_luck
        running.after_blows(_page(turn, "fight"), advice.fight_to_end(turn, policy))


@dataclass(frozen=True)
class CastSpell(GmCommand):
    """In a fight. Elsewhere, a spell is one of the paragraph's choices."""

    spell: Spell
    target: Place | None = None

    def run(self, turn: Turn) -> None:
        running.after_blows(_page(turn, "fight"), power.cast(turn, self.spell, self.target))


@dataclass(frozen=True)
class Flee(GmCommand):
    def run(self, turn: Turn) -> None:
        running.after_blows(_page(turn, "fight"), fighting.flee(turn))


@dataclass(frozen=True)
class GoBack(GmCommand):
    """Return to the moment before the last choice. The map keeps what was seen."""

    def run(self, turn: Turn) -> None:
        require(turn.world, "go_back")
        seen.begin_record(turn)
        waypoint, moves = turn.world.all(Waypoint)[-1], turn.world.only(Reading).moves
        for piece in (waypoint, *turn.world.all(Fight)):
            turn.remove(piece)
        turn.add(waypoint.hero)
        turn.add(replace(waypoint.reading, moves=moves + 1))
        turn.record(Told.WENT_BACK(paragraph=label(Situation.of(turn.world).paragraph)), tone="heading")


@dataclass(frozen=True)
class ChangeSettings(GmCommand):
    going_back: bool | None = None
    odds: bool | None = None
    book_advice: bool | None = None

    def run(self, turn: Turn) -> None:
        turn.change(turn.world.only(Settings), **{name: on for name, on in vars(self).items() if on is not None})
        turn.record(Told.SETTINGS())


@dataclass(frozen=True)
class MarkParagraph(GmCommand):
    """Put a bookmark at a paragraph that has been seen, or take it away. By default, at the present one."""

    paragraph: Id = ""
    marked: bool = True

    def run(self, turn: Turn) -> None:
        book_of(turn.world)
        key = paragraph_key(self.paragraph) if self.paragraph else Situation.of(turn.world).paragraph.key
        chart, known = turn.world.only(Chart), seen.ranks_in(seen.record_of(turn.world))
        refuse(None if key in known else Refused.NOT_SEEN())
        if not self.marked:
            turn.change(chart, bookmarks=tuple(other for other in chart.bookmarks if other != key))
        elif key not in chart.bookmarks:
            if sum(other in known for other in chart.bookmarks) >= MAX_BOOKMARKS:
                raise Refusal(Refused.TOO_MANY_BOOKMARKS(limit=MAX_BOOKMARKS))
            turn.change(chart, bookmarks=(*chart.bookmarks, key))


COMMANDS = (
    OpenBook, OpenAdventure, ReviseBook, RollHero, SetOut, TryFrom, Choose, Guess, Proceed, EatMeal, DrinkPotion,
    FightRound, FinishFight, CastSpell, Flee, GoBack, ChangeSettings,
)  # fmt: skip
"""Those that play, one at a time. A bookmark waits for none of them."""
