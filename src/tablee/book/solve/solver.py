"""The questions that an author asks of a book."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace

from tablee.book.program import Book, Prose
from tablee.book.solve.budget import Budget, TooLarge
from tablee.book.solve.columns import Layout
from tablee.book.solve.explore import Exploration
from tablee.book.solve.journey import journey
from tablee.book.solve.lowering import lower
from tablee.book.solve.passes import Progress, silent, starting_state
from tablee.book.solve.results import (
    AVERAGE_HERO,
    Bounds,
    Census,
    Changes,
    HeroOdds,
    HeroReport,
    PotionChoice,
    Totals,
    all_heroes,
    tidy,
)
from tablee.book.solve.survey import Survey
from tablee.book.solve.values import Play, Values

POTIONS_BY_PREFERENCE: tuple[PotionChoice, ...] = ("strength", "fortune", "skill")
"""Of several that are equally good, the first is called the best."""
_NOTICEABLE = 0.0005
_SHOWN_ONLY = {"line", "text", "name", "title", "number", "hidden", "offset", "switch", "condition", "price", "gains"}


def hero_odds(
    book: Book,
    hero: Totals = AVERAGE_HERO,
    potion: PotionChoice | None = None,
    *,
    seconds: float = 60,
    progress: Progress = silent,
) -> HeroOdds:
    """One hero's chance under the best play, with this potion or with each of the three."""
    return _odds(book, [Totals(*hero)], potion, Budget.of(seconds), progress)[Totals(*hero)]


def solve_all(
    book: Book,
    potion: PotionChoice | None = None,
    *,
    seconds: float = 600,
    progress: Progress = silent,
    workers: int = 1,
) -> Census:
    """The same for all 4,356 heroes. Several `workers` are processes, started only for long work."""
    return Census(_odds(book, list(all_heroes()), potion, Budget.of(seconds), progress, workers))


def solve_hero(
    book: Book,
    hero: Totals = AVERAGE_HERO,
    potion: PotionChoice | None = None,
    *,
    seconds: float = 60,
    progress: Progress = silent,
) -> HeroReport:
    """`hero_odds`, then with the best potion: the route, where heroes die, and the chance of a random reader."""
    budget = Budget.of(seconds)
    odds = hero_odds(book, hero, potion, seconds=seconds, progress=lambda done: progress(done / 2))
    report = HeroReport(Totals(*hero), odds)
    with suppress(TooLarge):
        model, layout = lower(book), Layout(book)
        rows = layout.rows([starting_state(model, (report.hero, odds.potion))])
        explored = Exploration(model, layout, [(model.start, rows)], budget)
        stamina, luck = report.hero.stamina, report.hero.luck
        with suppress(TooLarge):
            values = Values(explored, budget, Play(keep=True), progress=lambda done: progress((2 + done) / 4))
            report = replace(report, journey=journey(values, 0, values.grid.cell(stamina, luck), budget))
        values = Values(explored, budget, Play("random"), progress=lambda done: progress((3 + done) / 4))
        report = replace(report, random_reader=tidy(values.chances(model.start, rows, stamina, luck).item()))
    return report


def _odds(
    book: Book,
    heroes: Sequence[Totals],
    potion: PotionChoice | None,
    budget: Budget,
    progress: Progress,
    workers: int = 1,
) -> dict[Totals, HeroOdds]:
    potions = POTIONS_BY_PREFERENCE if potion is None else (potion,)
    starts = [(hero, each) for hero in heroes for each in potions]
    try:
        found = iter(Survey(lower(book), starts, progress, workers).solve(budget))
    except TooLarge:
        found = iter([Bounds(0.0, 1.0)] * len(starts))
    return {hero: HeroOdds({each: next(found) for each in potions}) for hero in heroes}


def compare(old_book: Book, old: HeroReport, new_book: Book, new: HeroReport) -> Changes:
    """What changed for one hero, from the report on one version to the report on the next."""
    before, after = old_book.paragraphs, new_book.paragraphs
    onto_route: tuple[str, ...] = ()
    off_route: tuple[str, ...] = ()
    deaths = {}
    if old.journey and new.journey:
        onto_route = tuple(key for key in dict.fromkeys(new.journey.route) if key not in old.journey.route)
        off_route = tuple(key for key in dict.fromkeys(old.journey.route) if key not in new.journey.route)
        for key in {**old.journey.deaths, **new.journey.deaths}:
            was, now = old.journey.deaths.get(key, 0.0), new.journey.deaths.get(key, 0.0)
            if abs(now - was) >= _NOTICEABLE:
                deaths[key] = was, now
    return Changes(
        before=old.win,
        after=new.win,
        added=tuple(key for key in after if key not in before),
        removed=tuple(key for key in before if key not in after),
        edited=tuple(key for key in after if key in before and _rules(before[key]) != _rules(after[key])),
        potion=(old.odds.potion, new.odds.potion),
        onto_route=onto_route,
        off_route=off_route,
        deaths=dict(sorted(deaths.items(), key=lambda item: -abs(item[1][1] - item[1][0]))),
    )


def _rules(part: object) -> object:
    """A paragraph without its prose, its line numbers and whatever else is only shown."""
    if isinstance(part, tuple):
        return [_rules(each) for each in part if not isinstance(each, Prose)]
    if is_dataclass(part):
        return type(part), [_rules(getattr(part, each.name)) for each in fields(part) if each.name not in _SHOWN_ONLY]
    return part
