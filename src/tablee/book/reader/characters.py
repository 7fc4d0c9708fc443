"""A fight in which characters take part: a stand-in takes the hero's place, and all keep their wounds."""

from dataclasses import replace

from tablee.book.program import Arranged
from tablee.book.reader.page import Page
from tablee.book.reader.wording import Told
from tablee.games.df28.fight import Fight
from tablee.games.df28.hero import Hero


def step_in(page: Page, stand_in: Hero) -> None:
    """Any Handicap that the hero has cast is spent on this fight."""
    page.update(waiting_hero=replace(page.now.hero, handicaps=()))
    page.turn.add(stand_in)
    page.turn.record(Told.STANDS_IN(foe=stand_in.name))


def step_out(page: Page, arranged: Arranged, fight: Fight) -> None:
    """Note what the characters have left, and give the hero's place back."""
    now, left = page.now, {}
    if arranged.recurring:
        place, foe = arranged.recurring
        left[foe.score("stamina")] = fight.lives[place]
    if arranged.stand_in and now.reading.waiting_hero:
        left |= {arranged.stand_in.score(total): now.hero.current(total) for total in ("stamina", "luck")}
        page.turn.add(now.reading.waiting_hero)
    if left:
        counters = tuple((key, left.get(key, value)) for key, value in now.reading.counters)
        page.update(counters=counters, waiting_hero=None)
