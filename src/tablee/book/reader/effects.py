"""Changes, marks and forced meals, applied to the hero and the reading."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from tablee.book.program import MAXIMA, Change, Mark, Meal
from tablee.book.reader.page import Page
from tablee.book.reader.wording import Asked, Told, about_item, about_score, is_a_characters, score_name
from tablee.engine import Roll
from tablee.games.df28.hero import MEAL_STAMINA, TOTALS, Total
from tablee.games.df28.rules.totals import change_start, change_total

Rolled = list[tuple[Change | Mark, Roll]]


def roll_for(page: Page, effects: Sequence[Change | Mark]) -> Rolled:
    """Every die comes before any change, so that a roll left unanswered leaves nothing half done."""
    return [(effect, _roll(page, effect)) for effect in effects]


def _roll(page: Page, effect: Change | Mark) -> Roll:
    if isinstance(effect, Mark) or not effect.amount.count:
        return Roll()
    dice, name = str(effect.amount), score_name(page.now.book, effect.score)
    prompt = Asked.HIDDEN_AMOUNT(dice=dice) if _is_hidden(page, effect.score) else Asked.AMOUNT(dice=dice, score=name)
    return page.roll(effect.amount.dice, prompt)


def _is_hidden(page: Page, score: str) -> bool:
    return score not in MAXIMA and page.now.book.counters[score].hidden


def apply(page: Page, rolled: Rolled) -> None:
    for effect, roll in rolled:
        if not page.now.hero.alive:
            return
        if isinstance(effect, Mark):
            mark(page, effect.flag, effect.held)
        else:
            _change(page, effect, roll)


def mark(page: Page, flag: str, held: bool = True) -> None:
    now = page.now
    if not flag or (flag in now.held.now) == held:
        return
    if held:
        page.hold(flag)
    else:
        page.release(flag)
    if (item := now.book.flags[flag]).kind == "item":
        says = (Told.TOOK if held else Told.DROPPED)(**about_item(now.book, item.name))
        page.turn.record(says, tone="good" if held else "")


def _change(page: Page, change: Change, roll: Roll) -> None:
    now, score, turn = page.now, change.score, page.turn
    amount, before = max(0, roll.total + change.amount.plus), now.score(score)
    amount *= now.score(change.times) if change.times else 1
    if roll.dice and not _is_hidden(page, score):
        turn.record(Told.ROLLED(dice=str(change.amount), total=amount), dice=roll)
    if score in TOTALS:
        change_total(turn, score, change.shift(amount, before, now.hero.start(score)), beyond=change.beyond)
        return
    if score.removeprefix("start_") in TOTALS and score in MAXIMA:
        change_start(turn, cast(Total, score.removeprefix("start_")), change.shift(amount, before))
        return
    after = max(0, min(before + change.shift(amount, before), now.book.maximum(score)))
    if score in MAXIMA:
        fields: dict[str, Any] = {score: after}
        turn.add(replace(now.hero, **fields))
    else:
        page.update(counters=tuple((key, after if key == score else value) for key, value in now.reading.counters))
    if after != before and is_a_characters(now.book, score):
        turn.record(Told.CHARACTER_CHANGED(score=score_name(now.book, score), before=before, after=after))
    elif after != before and not _is_hidden(page, score):
        says = Told.CHANGED(**about_score(now.book, score), before=before, after=after)
        turn.record(says, tone="good" if after > before else "")


def forced_meal(page: Page, meal: Meal) -> None:
    hero = page.now.hero
    if hero.has_eaten:
        page.turn.record(Told.EXCUSED(), rule="D-R-4")
    elif hero.meals:
        page.turn.add(replace(hero, meals=hero.meals - 1, has_eaten=True))
        page.turn.record(Told.ATE(count=hero.meals - 1), rule="D-CRE-6")
        if meal.heals:
            change_total(page.turn, "stamina", MEAL_STAMINA)
    else:
        rolled = roll_for(page, meal.hunger)
        page.turn.record(Told.HUNGRY(), tone="bad")
        apply(page, rolled)
