"""Resting, eating and letting time pass."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval

from tablee.engine import Command, GmCommand, Id, Refusal, Turn
from tablee.engine.clock import DAY, HOUR, MINUTE, WEEK, Clock
from tablee.games.cairn.content import scars
from tablee.games.cairn.content.model import ABILITIES
from tablee.games.cairn.rules.body import change_needs, require_alive, set_condition
from tablee.games.cairn.rules.days import ROUND, pass_time
from tablee.games.cairn.rules.gear import eat
from tablee.games.cairn.rules.inventory import set_gear
from tablee.games.cairn.rules.rounds import require_peace
from tablee.games.cairn.rules.scars import heal_scars
from tablee.games.cairn.rules.secrets import tell
from tablee.games.cairn.rules.sheet import is_deprived, party, suffers
from tablee.games.cairn.state import Character, Food
from tablee.games.cairn.wording import Refused, Told, Working, term

SECONDS = {"round": ROUND, "minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK}
FEW_HOURS = 4 * HOUR
FULL_NIGHT = 8 * HOUR
MORNING = 8 * HOUR
MENDED_BY_A_HEALER = {scars.BROKEN, scars.DISEASED, scars.HAMSTRUNG, scars.MORTAL_WOUND}


def _meal(turn: Turn, food: Food) -> None:
    for character in party(turn.world) if food != "ignored" else ():
        ration = next((each for each in character.gear if each.item.effect == "food" and each.uses), None)
        if food == "provided":
            if character.deprived:
                tell(turn, character, Told.FED(name=character.name), rule="C-HEA-3")
                change_needs(turn, character, deprived=False)
        elif ration:
            eat(turn, character, ration)
        elif not character.deprived and character.role == "pc":
            change_needs(turn, character, deprived=True)
            tell(turn, character, Told.HUNGRY(name=character.name), rule="C-HEA-3", tone="bad")


def _live_through(turn: Turn, days: int, food: Food) -> None:
    if food != "rations":
        _meal(turn, food)
        pass_time(turn, days * DAY)
        return
    for _day in range(days):
        _meal(turn, food)
        pass_time(turn, DAY)


def _recover(turn: Turn, character: Character, *, fatigue: bool = False, abilities: bool = False) -> None:
    """C-HEA-1 to C-HEA-4."""
    character = turn.fresh(character)
    if character.condition in ("critical", "dead"):
        return
    if character.condition == "stable" and not suffers(character, scars.MORTAL_WOUND):
        set_condition(turn, character, "")
        tell(turn, character, Told.GETS_UP(name=character.name), rule="C-CBT-9", tone="good")
    if is_deprived(character):
        tell(turn, character, Told.NO_RECOVERY(name=character.name), rule="C-HEA-3", tone="bad")
        return
    restored = {score: getattr(character, f"{score}_max") for score in ("hp", *(ABILITIES if abilities else ()))}
    changes = tuple(
        Working.CHANGE(score=term(score), before=getattr(character, score), after=after)
        for score, after in (restored | ({"fatigue": 0} if fatigue else {})).items()
        if getattr(character, score) != after
    )
    turn.change(character, **restored)
    if changes:
        rule = "C-HEA-2" if abilities else "C-HEA-4" if fatigue else "C-HEA-1"
        tell(turn, character, Told.RESTED(name=character.name, changes=changes), rule=rule, tone="good")
    if fatigue:
        set_gear(turn, character, character.gear, fatigue=0)


@dataclass(frozen=True)
class ShortRest(Command):
    """A few moments and some water restore one character's HP."""

    character: Id

    def run(self, turn: Turn) -> None:
        character = turn.own(Character, self.character)
        require_peace(turn)
        require_alive(character)
        if character.condition == "critical":
            raise Refusal(Refused.NEEDS_AID(name=character.name))
        if is_deprived(character) and character.condition != "stable":
            raise Refusal(Refused.DEPRIVED(name=character.name))
        tell(turn, character, Told.RESTS(name=character.name), rule="C-HEA-1")
        _recover(turn, character)


@dataclass(frozen=True)
class Rest(GmCommand):
    """The whole party rests. A `safe` night clears Fatigue; a week with a `healer` restores abilities."""

    length: Literal["moment", "hours", "night", "week"]
    safe: bool = True
    healer: bool = True
    food: Food = "ignored"

    def run(self, turn: Turn) -> None:
        require_peace(turn)
        healer = self.length == "week" and self.healer
        turn.record(self._heading()(), tone="heading")
        if self.length != "moment":
            self._wait(turn, healer)
        for key in [each.id for each in party(turn.world)]:
            if character := turn.world.find(Character, key):
                if self.length != "moment":
                    heal_scars(turn, character, {scars.WALLOPED} | (MENDED_BY_A_HEALER if healer else set()))
                _recover(turn, character, fatigue=self.safe and self.length in ("night", "week"), abilities=healer)

    def _heading(self) -> Told:
        if self.length == "night":
            return Told.REST_NIGHT if self.safe else Told.REST_UNSAFE_NIGHT
        if self.length == "week":
            return Told.REST_HEALER if self.healer else Told.REST_WEEK
        return Told.REST_MOMENT if self.length == "moment" else Told.REST_HOURS

    def _wait(self, turn: Turn, healer: bool) -> None:
        if self.length == "hours":
            pass_time(turn, FEW_HOURS)
        elif self.length == "night":
            _meal(turn, self.food)
            clock = turn.world.only(Clock)
            pass_time(turn, max(FULL_NIGHT, clock.next_time_of_day(MORNING) - clock.now))
        else:
            # A healer sees to the dying at once, and what a few hours' rest cures does not last the week.
            for character in party(turn.world):
                if healer and character.condition == "critical":
                    set_condition(turn, character, "stable")
                    tell(turn, character, Told.AIDED(name=character.name), rule="C-CBT-9", tone="good")
            for character in party(turn.world):
                if turn.fresh(character).condition != "critical":
                    heal_scars(turn, character, {scars.WALLOPED} | ({scars.MORTAL_WOUND} if healer else set()))
            _live_through(turn, WEEK // DAY, self.food)


@dataclass(frozen=True)
class PassTime(GmCommand):
    """Move the clock on without resting. `food` counts for days and weeks."""

    unit: Literal["round", "minute", "hour", "day", "week"]
    count: Annotated[int, Interval(ge=1, le=100)] = 1
    food: Food = "ignored"

    def run(self, turn: Turn) -> None:
        if self.unit != "round":
            require_peace(turn)
        turn.record(Told.TIME(span=term(self.unit, count=self.count)), tone="heading")
        seconds = self.count * SECONDS[self.unit]
        if self.unit in ("day", "week"):
            _live_through(turn, seconds // DAY, self.food)
        else:
            pass_time(turn, seconds)


@dataclass(frozen=True)
class SetDeprived(Command):
    """Mark a character as lacking food, water or rest, or no longer. The Warden's word also ends a craving."""

    character: Id
    deprived: bool = True

    def run(self, turn: Turn) -> None:
        character = turn.own(Character, self.character)
        craving = character.craving and (self.deprived or not turn.seat.is_gm)
        change_needs(turn, character, deprived=self.deprived, craving=craving)
        says = Told.DEPRIVED if self.deprived else Told.NOT_DEPRIVED
        tell(turn, character, says(name=character.name), rule="C-HEA-3")
