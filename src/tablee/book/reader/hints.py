"""What the solver would do in the reader's place. It takes seconds, so it never runs while a table waits."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tablee.base.i18n import catalogue
from tablee.book.markup import as_text
from tablee.book.reader.state import Situation, book_in
from tablee.book.reader.view import ReaderView
from tablee.games.df28.fight import Fight
from tablee.games.df28.foe_names import called
from tablee.games.df28.wording import Asked, term

if TYPE_CHECKING:
    from tablee.book.solve.guide import Action

_ = catalogue(__file__)

SECONDS = 10


@dataclass(frozen=True)
class Advice:
    action: str
    chance: float
    """Of finishing the book, if all that follows is played at best."""
    best: bool


def advise(view: ReaderView, *, about_luck: bool = False) -> list[Advice] | None:
    """The best first. None if the rest of the book is too large to solve in time."""
    from tablee.book.solve.guide import hint

    if (behind := view.behind) is None or view.fate or view.waits_for_dice:
        return []
    if not view.has_hint:
        return None
    now = Situation.at(book_in(behind.volume), behind.hero, behind.reading)
    reading, fight = now.reading, behind.fight
    found = hint(
        now.book,
        reading.paragraph,
        reading.step,
        now.hero,
        frozenset(reading.flags),
        dict(reading.counters),
        fight,
        reading.wound if fight and about_luck else None,
        arranged=now.arranged if fight else None,
        seconds=SECONDS,
    )
    if found is None:
        return None
    advice = [
        Advice(_named(action, now, fight), chance, action == found.best)
        for action, chance in found.chances.items()
        if action == found.best or not _is_secret(action, now)
    ]
    return sorted(advice, key=lambda each: (not each.best, -each.chance))


def _is_secret(action: "Action", now: Situation) -> bool:
    return action.kind == "choice" and bool(now.paragraph.choices[action.index].answers)


def _named(action: "Action", now: Situation, fight: Fight | None) -> str:
    if _is_secret(action, now):
        return _("Try a word or a number: there is a secret here.")
    if action.kind == "choice":
        return as_text(now.paragraph.choices[action.index].text)
    if fight and action.kind in ("attack", "cast"):
        foe = called(fight.encounter.foes[action.index].name).words
        if action.spell is None:
            return _("Attack {foe}", foe=foe)
        aimed = len(fight.engaged) > 1 and (allowed := fight.encounter.spell(action.spell)) and allowed.damage
        spell = term(action.spell)
        return _("Cast {spell} on {foe}", spell=spell, foe=foe) if aimed else _("Cast {spell}", spell=spell)
    return {
        "go_on": _("Go on as you are"),
        "eat": _("Eat a meal"),
        "drink": _("Drink the potion"),
        "flee": _("Flee"),
        "keep_luck": str(Asked.KEEP_LUCK()),
        "test_luck": str(Asked.TEST_LUCK()),
    }[action.kind]
