"""Who plays whom."""

from dataclasses import dataclass

from tablee.engine import Command, GmCommand, Id, Refusal, Turn
from tablee.games.cairn.rules.body import require_alive
from tablee.games.cairn.rules.rounds import carry_on
from tablee.games.cairn.rules.secrets import seen, tell
from tablee.games.cairn.state import Character, Creature
from tablee.games.cairn.wording import Refused, Term, Told


def _followers(turn: Turn, leader: Character) -> list[Character]:
    return [each for each in turn.world.all(Character) if each.employer == leader.id]


@dataclass(frozen=True)
class HandOver(GmCommand):
    """Give a character, with its followers, to the player in a seat, or to the Warden if none is named."""

    character: Id
    seat: Id = ""

    def run(self, turn: Turn) -> None:
        character = turn.world.get(Character, self.character)
        if self.seat and self.seat not in turn.seats:
            raise Refusal(Refused.NO_SUCH_SEAT())
        seat = turn.seats.get(self.seat, turn.seat)
        for each in (character, *_followers(turn, character)):
            turn.change(each, owner=None if seat.is_gm else seat.id, spare=False)
        turn.record(Told.HANDED(player=Term.WARDEN() if seat.is_gm else seat.name, name=character.name), tone="good")


@dataclass(frozen=True)
class TakeOver(Command):
    """After a character's death, carry on at once with a hireling (C-CRE-10)."""

    hireling: Id

    def run(self, turn: Turn) -> None:
        hireling = seen(turn, self.hireling)
        if not isinstance(hireling, Character) or hireling.role != "hireling":
            raise Refusal(Refused.NOT_A_HIRELING(name=hireling.name))
        require_alive(hireling)
        owner = hireling.owner if turn.seat.is_gm else turn.seat.id
        former = [each for each in turn.world.all(Character) if each.owner == owner and each.role == "pc"]
        fallen = [each for each in former if each.condition == "dead"]
        if not turn.seat.is_gm and (not fallen or fallen != former):
            raise Refusal(Refused.STILL_ALIVE())
        hireling = turn.change(hireling, owner=owner, role="pc", employer=None, wage=0, owed=0)
        for follower in [each for leader in fallen for each in _followers(turn, leader)]:
            turn.change(follower, employer=hireling.id)
        player = turn.seats[owner].name if owner in turn.seats else Term.WARDEN()
        turn.record(Told.HANDED(player=player, name=hireling.name), rule="C-CRE-10", tone="good")


@dataclass(frozen=True)
class Dismiss(Command):
    """Remove a character or a foe from the table, with all that it carries."""

    creature: Id

    def run(self, turn: Turn) -> None:
        creature = turn.own(Creature, self.creature)
        turn.remove(creature)
        tell(turn, creature, Told.LEFT(name=creature.name))
        carry_on(turn)
