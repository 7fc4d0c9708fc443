"""What the reader's templates need besides the view."""

from collections.abc import Callable
from functools import cache

from markupsafe import Markup

from tablee.book.markup import as_html, as_inline_html
from tablee.book.pages import allowance
from tablee.book.reader.commands import is_to_the_death
from tablee.book.reader.hints import advise
from tablee.book.reader.sketch import sketch
from tablee.book.reader.view import ReaderView
from tablee.games.df28 import advice
from tablee.games.df28.fight import Fight
from tablee.games.df28.hero import Hero
from tablee.games.df28.wording import SPELL_EFFECTS, describe, term
from tablee.kit.pages import Context, Visit


def screen(visit: Visit) -> Context:
    view: ReaderView = visit.view
    typeset = text(visit)
    late_text = [block.markdown for block in view.blocks[: typeset["blocks_for_later"]] if block.markdown]
    if not view.page and view.cover:
        late_text = [view.cover.introduction]
    weighed = _fight_with_odds(view)
    return {
        **typeset,
        "long_introduction": not view.page and allowance.is_introduction_long(view),
        "first_words": late_text[0] if late_text else "",
        "late_text_key": f"{typeset['blocks_for_later']}/{hash(tuple(late_text))}",
        "odds": advice.quick_odds(*weighed) if weighed else None,
        "late_odds": advice.slow_odds_key(*weighed) if weighed else "",
        "to_the_death": view.fight and is_to_the_death(view.fight.fight.encounter),
        "term": term,
        "describe": describe,
    }


def text(visit: Visit) -> Context:
    view: ReaderView = visit.view
    language, files = (view.cover.language, dict(view.cover.pictures)) if view.cover else ("en", {})

    @cache  # a circle of `go` shows one text many times
    def prose(markdown: str, file_url: Callable[[str], str]) -> Markup:
        return Markup(as_html(markdown, language, lambda path: file_url(files[path]) if path in files else None))

    return {
        "prose": prose,
        "inline": lambda markdown: Markup(as_inline_html(markdown, language)),
        "blocks_for_later": allowance.blocks_for_later(view),
        "choices_at_once": allowance.choices_at_once(view),
    }


def odds(visit: Visit) -> Context:
    weighed = _fight_with_odds(visit.view)
    return {"odds": advice.fight_odds(*weighed) if weighed else None}


def _fight_with_odds(view: ReaderView) -> tuple[Hero, Fight] | None:
    """The fight under way or about to begin, if its odds are to be shown."""
    fight = view.stop.fight if view.stop else None
    if view.fight:
        fight = view.fight.fight
    if view.hero and fight and view.settings.odds and is_to_the_death(fight.encounter):
        return (view.stop and view.stop.stand_in) or view.hero.hero, fight
    return None


def sheet(visit: Visit) -> Context:
    return {"term": term, "effects": SPELL_EFFECTS}


def map_so_far(visit: Visit) -> Context:
    return {"spots": sketch(visit.view.behind) if visit.view.behind else []}


def hint(visit: Visit) -> Context:
    return {"advice": advise(visit.view, about_luck=bool(visit.params.get("luck")))}
