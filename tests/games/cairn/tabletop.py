"""Pieces and a small table for Cairn's tests."""

from dataclasses import replace

import pytest

from tablee.engine import GM, Refusal, Seat, World, play
from tablee.engine.clock import Clock
from tablee.games.cairn.content.library import core
from tablee.games.cairn.content.model import Attack, Item, Monster
from tablee.games.cairn.game import GAME
from tablee.games.cairn.rules.foes import make_foe
from tablee.games.cairn.rules.inventory import fresh_copy, spell_item
from tablee.games.cairn.state import Carried, Character, full_scores

ANA, BO = Seat("ana", "Ana"), Seat("bo", "Bo")


def item(key, id=None, **fields):
    return replace(fresh_copy(core().items[key], id or key, core()), **fields)


def book(spell, kind="spellbook"):
    return Carried(id=spell, item=spell_item(core().spells[spell], kind), spell=core().spells[spell])


def stones(count):
    return [Carried(id=f"stone{place}", item=Item(name=f"Stone {place}")) for place in range(count)]


def hero(*gear, id="bea", hp=5, scores=(10, 10, 10), owner="ana", **fields):
    gear = tuple(item(each) if isinstance(each, str) else each for each in gear)
    return replace(Character(id=id, name=id.title(), owner=owner, gear=gear, **full_scores(hp, *scores)), **fields)


def foe(monster="root-goblin", id="foe", **fields):
    return replace(make_foe(core().monsters[monster] if isinstance(monster, str) else monster, id), **fields)


def brute(damage="d12", id="foe", blast=False, **monster):
    attacks = (Attack(name="Club", damage=damage, blast=blast),)
    return foe(Monster(name="Brute", attacks=attacks, **monster), id)


def goblins(count, **fields):
    return [foe(id=f"g{number}", group="goblins", **fields) for number in range(1, count + 1)]


class Table:
    """Runs commands one after another, with scripted dice and answers."""

    def __init__(self, *pieces):
        self.world = World([*GAME.start, *pieces])

    def __getitem__(self, piece_id):
        return next((piece for piece in self.world if piece.id == piece_id), None)

    def do(self, command, *dice, answers=(), seat=GM):
        self.last = play(self.world, command, dice=dice, answers=answers, seat=seat, seats=(GM, ANA, BO))
        self.world = self.last.world
        return self

    def refuses(self, command, reason, seat=GM):
        with pytest.raises(Refusal) as refusal:
            play(self.world, command, seat=seat, seats=(GM, ANA, BO))
        assert refusal.value.reasons[0].key == reason.key

    def log(self, seat=GM):
        return [str(seen.says) for fact in self.last.facts if (seen := fact.seen_by(seat))]

    def gear(self, holder="bea"):
        return [str(carried.item.name) for carried in self[holder].gear]

    @property
    def sides(self):
        return [question.sides for question in self.last.asked if question.kind == "dice"]

    @property
    def now(self):
        return self.world.only(Clock).now
