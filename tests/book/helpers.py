"""A reader with scripted dice, and random play."""

import random

from tablee.book.files import Source
from tablee.book.game import GAME
from tablee.book.reader import commands as do
from tablee.book.reader import starting
from tablee.book.reader.state import Reading, Situation
from tablee.engine import GM, play
from tablee.games.df28.fight import Fight
from tablee.games.df28.hero import POTIONS, Hero

WOUNDS_FOE = [1, 2, 6, 5]
WOUNDS_HERO = [6, 5, 1, 2]


def opened(text):
    return play(GAME.start, lambda turn: starting.open_book(turn, Source("book.md", text))).world


class Reader:
    """The hero is 9/20/10/12 unless `hero` says otherwise."""

    def __init__(self, text, *, dice=(), **hero):
        self.world = opened(text)
        self.do(do.TryFrom(**{"skill": 9, "stamina": 20, "luck": 10, "power": 12, **hero}), dice)

    def do(self, command, dice=(), answers=()):
        self.played = play(self.world, command, dice=dice, answers=answers)
        self.world = self.played.world
        return self

    def choose(self, text, dice=()):
        return self.do(do.Choose(next(choice.place for choice in self.view.choices if choice.text == text)), dice)

    def proceed(self, dice=()):
        return self.do(do.Proceed(), dice)

    def round(self, dice, answers=("keep",), target=None):
        return self.do(do.FightRound(target), dice, answers)

    @property
    def view(self):
        return GAME.view(self.world, GM)

    @property
    def hero(self):
        return self.world.only(Hero)

    @property
    def fight(self):
        return self.world.first(Fight)

    @property
    def at(self):
        return self.world.only(Reading).paragraph

    @property
    def text(self):
        return [block.markdown for block in self.view.blocks if block.markdown]

    @property
    def choices(self):
        """Each choice shown, with why it is closed."""
        return {choice.text: choice.closed and str(choice.closed) for choice in self.view.choices}

    def score(self, name):
        return Situation.of(self.world).score(name)


def random_command(world, chance: random.Random):
    """Something that the page offers, or a secret."""
    view = GAME.view(world, GM)
    if view.hero is None or view.fate:
        return do.RollHero()
    if not view.page:
        return do.SetOut(chance.choice(POTIONS))
    if fight := view.fight:
        offers = [do.FightRound(foe.place) for foe in fight.foes if foe.engaged] + [do.FinishFight()]
        offers += [do.CastSpell(s.id, foe.place) for foe in fight.foes for s in foe.spells if not s.closed]
        offers += [do.CastSpell(spell.id) for spell in fight.spells if not spell.closed]
        return chance.choice(offers + [do.Flee()] * (not fight.cannot_flee))
    rests = [do.EatMeal()] * (not view.hero.cannot_eat) + [do.DrinkPotion()] * (not view.hero.cannot_drink)
    now = Situation.of(world)
    offers = [do.Proceed()] if view.stop else [do.Choose(each.place) for each in view.choices if not each.closed]
    if view.at_choices:
        offers += [
            do.Guess(each.answers[0]) for each in now.paragraph.choices if each.answers and now.is_true(each.when)
        ]
    return chance.choice(rests if rests and (not offers or chance.random() < 0.1) else offers)
