"""Opening a book, and putting a hero at its first paragraph or at any other."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tablee.base.i18n import InputError, catalogue
from tablee.base.textfiles import fold
from tablee.book import adventure
from tablee.book.compiler import paragraph_key
from tablee.book.compiler.keywords import SCORES
from tablee.book.compiler.names import Speller, character_score, own_key
from tablee.book.files import Source, load
from tablee.book.program import MAXIMA, Book
from tablee.book.reader import heroes, seen
from tablee.book.reader.page import Page
from tablee.book.reader.pictures import fitted
from tablee.book.reader.running import advance, enter
from tablee.book.reader.state import Chart, ProseSeen, Reading, Volume, Waypoint, book_of, compiled, label
from tablee.book.reader.wording import Refused, Told
from tablee.engine import Turn
from tablee.games.df28.fight import Fight
from tablee.games.df28.hero import Hero, Potion
from tablee.games.df28.rules.allowed import hero_of, refuse
from tablee.games.df28.rules.totals import take_potion

_ = catalogue(__file__)


def our_adventure(language: str) -> Source:
    return replace(load(adventure.path(language)), name=f"{language}.md")


def volume_of(turn: Turn, source: Source, *, ours: bool = False) -> Volume:
    """It raises `BookError`, with the lines of the user's own file, if the book has mistakes."""
    if source.imported:
        source.book()
    compiled(source.text, source.name)
    pictures = tuple((path, turn.keep_file(data)) for path, data in fitted(source.pictures))
    return Volume(name=source.name, text=source.text, pictures=pictures, ours=ours)


def open_book(turn: Turn, source: Source, *, ours: bool = False) -> None:
    """Put a book in place of any other, with no hero yet."""
    turn.add(volume_of(turn, source, ours=ours))
    for share in turn.world.all(ProseSeen):
        turn.remove(share)
    turn.add(Chart(prose_noted=True))
    _clear(turn)
    turn.record(Told.OPENED(title=book_of(turn.world).title), tone="heading")


def _clear(turn: Turn) -> None:
    seen.begin_record(turn)
    for piece in turn.world:
        if isinstance(piece, Hero | Fight | Reading | Waypoint):
            turn.remove(piece)


def new_hero(turn: Turn) -> None:
    rules = book_of(turn.world).rules
    rolls = heroes.roll_totals(turn, rules)
    _clear(turn)
    turn.record(Told.ATTEMPT(number=turn.world.only(Chart).attempts + 1), tone="heading")
    turn.add(heroes.make_hero(turn, rules, rolls))


def set_out(turn: Turn, potion: Potion | None, paragraph: str = "", belongings: Iterable[str] = ()) -> None:
    """`belongings` are items, code words and scores such as `gold=5`, for an author who is trying the book."""
    book, chart = book_of(turn.world), turn.world.only(Chart)
    key = known_paragraph(book, paragraph) if paragraph.strip() else book.start.key
    if potion:
        refuse(None if potion in book.rules.potions else Refused.NO_SUCH_POTION())
        take_potion(turn, potion, book.doses)
    if not book.rules.has_hero:
        turn.record(Told.BEGUN(), tone="heading")
    flags, scores = _belongings(book, belongings)
    counters = tuple((name, scores.pop(name, counter.start)) for name, counter in book.counters.items())
    turn.add(replace(hero_of(turn.world), **scores))
    turn.change(chart, attempts=chart.attempts + 1)
    turn.add(Reading(paragraph=key, flags=flags, once_held=flags, counters=counters))
    page = Page(turn)
    enter(page, key, origin="")
    advance(page)


def try_from(turn: Turn, hero: Hero, potion: Potion | None, paragraph: str, belongings: Iterable[str]) -> None:
    book = book_of(turn.world)
    start = book.paragraphs[known_paragraph(book, paragraph)] if paragraph.strip() else book.start
    _clear(turn)
    turn.add(hero)
    turn.record(heroes.trial_of(hero, book.rules, label(start)), tone="heading")
    set_out(turn, potion, start.key, belongings)


def known_paragraph(book: Book, name: str) -> str:
    if (key := paragraph_key(name)) not in book.paragraphs:
        names = {key: paragraph.name for key, paragraph in book.paragraphs.items()}
        raise InputError(Speller().suggesting(_.later("There is no paragraph `{name}`.", name=name), key, names))
    return key


def _belongings(book: Book, written: Iterable[str]) -> tuple[tuple[str, ...], dict[str, Any]]:
    flags = dict.fromkeys(book.rules.gear)
    scores: dict[str, int] = {}
    for each in filter(None, (part.strip() for text in written for part in text.split(","))):
        name, equals, value = (part.strip() for part in each.partition("="))
        score = SCORES.meaning(name) or fold(name)
        if book.rules.lacks(score):
            score = own_key(score)
        score = character_score(name, book.counters) or score
        if fold(each) in book.flags:
            flags[fold(each)] = None
        elif score in MAXIMA or score in book.counters:
            lowest = int(score.startswith("start_") or score == "stamina")
            if not (equals and value.isdecimal() and len(value) < 6 and lowest <= int(value) <= book.maximum(score)):
                message = _.later("Give `{name}` a value from {low} to {high}, as in `{name}=1`.")
                raise InputError(message(name=name, low=lowest, high=book.maximum(score)))
            scores[score] = int(value)
        else:
            known = [flag.name for flag in book.flags.values() if flag.kind in ("item", "word")]
            unknown = _.later("The book has no item, code word or counter `{name}`.", name=name)
            raise InputError(Speller().suggesting(unknown, name, [*known, *(c.name for c in book.counters.values())]))
    return tuple(flags), scores
