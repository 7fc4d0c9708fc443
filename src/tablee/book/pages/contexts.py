"""What the reader's templates need besides the view."""

from collections.abc import Callable

from markupsafe import Markup

from tablee.book.markup import as_html, as_inline_html
from tablee.book.reader.hints import advise
from tablee.book.reader.sketch import sketch
from tablee.book.reader.view import ReaderView
from tablee.games.df28.advice import FightOdds, fight_odds
from tablee.games.df28.fight import Fight
from tablee.games.df28.rules.fighting import describe
from tablee.games.df28.wording import term
from tablee.pagekit import Context, Visit


def screen(visit: Visit) -> Context:
    view: ReaderView = visit.view
    language, files = (view.cover.language, dict(view.cover.pictures)) if view.cover else ("en", {})

    def prose(markdown: str, file_url: Callable[[str], str]) -> Markup:
        return Markup(as_html(markdown, language, lambda path: file_url(files[path]) if path in files else None))

    return {
        "prose": prose,
        "inline": lambda markdown: Markup(as_inline_html(markdown, language)),
        "odds": _odds(view) if view.settings.odds else None,
        "term": term,
        "describe": describe,
    }


def _odds(view: ReaderView) -> FightOdds | None:
    if view.fight:
        return fight_odds(view.fight.hero, view.fight.fight)
    if view.hero and view.stop and (encounter := view.stop.encounter):
        hero, lives = view.hero.hero, tuple(foe.life for foe in encounter.foes)
        # Where a stop can end the fight, the chance of killing says little about how it will go.
        return None if encounter.stops else fight_odds(hero, Fight(encounter=encounter, lives=lives))
    return None


def map_so_far(visit: Visit) -> Context:
    return {"spots": sketch(visit.view.behind) if visit.view.behind else []}


def hint(visit: Visit) -> Context:
    return {"advice": advise(visit.view)}
