"""A lone hero's fight in a few sentences."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tablee.base.i18n import catalogue
from tablee.engine import Phrase
from tablee.games.df28.foe_names import called
from tablee.games.df28.wording import Noted, Told
from tablee.kit.story.beats import number_in, text_in
from tablee.kit.story.chronicle import Episode, Passage
from tablee.kit.story.words import counted, listed, spelled

_ = catalogue(__file__)

CLOSE_CALL = 4
"""With this much life left, two wounds would have been the end."""

CASTS = _.later("You cast {names}.")

_STOPS = {
    Told.STOP_ROUND.key: _.later("You hold out to the end."),
    Told.STOP_FOE_WOUNDED.key: _.later("You draw blood, and that settles it."),
    Told.STOP_HERO_WOUNDED.key: _.later("That settles it."),
    Told.STOP_FOE_DOWN_TO.key: _.later("Your foe has had enough."),
    Told.STOP_HERO_DOWN_TO.key: _.later("You can take no more, and the fight stops there."),
}
_ENDINGS = {each.key for each in Told if each.name.startswith("STOP_")} | {
    each.key
    for each in (
        Told.WON, Told.WON_AT_ONCE, Told.LOST_DREAM, Told.DIED, Told.FLED, Told.SPELL_ENDS, Told.STAND_IN_FALLS,
        Noted.BROKEN_OFF,
    )
}  # fmt: skip


@dataclass
class Duel(Episode):
    foes: list[str]
    in_a_dream: bool = False
    resumed: bool = False
    wounds: list[bool] = field(default_factory=list)
    """In order: true for one that the hero dealt."""
    spells: list[str] = field(default_factory=list)
    luck: list[bool] = field(default_factory=list)
    fallen: list[str] = field(default_factory=list)
    lost: int = 0
    left: int | None = None
    rounds: int = 0
    ending: Phrase | None = None

    def note(self, says: Phrase) -> None:
        self.rounds = max(self.rounds, number_in(says, "round"))
        match says.key:
            case Told.HIT.key | Told.DREAM_HIT.key | Told.BLOODLESS_HIT.key:
                self.wounds.append(True)
            case Told.WAS_HIT.key | Told.DREAM_WAS_HIT.key:
                self.wounds.append(False)
            case Told.HERO_LOSES.key | Told.ROUND_LOSS.key | Told.FLIGHT_LOSS.key:
                self.lost, self.left = self.lost + number_in(says, "amount"), number_in(says, "left")
            case Told.CAST.key:
                self.spells.append(text_in(says, "spell"))
            case Told.LUCKY.key | Told.UNLUCKY.key:
                self.luck.append(says.key == Told.LUCKY.key)
            case Told.FOE_FALLS.key:
                self.fallen.append(text_in(says, "foe"))
            case key if key in _ENDINGS:
                self.ending = says

    def passage(self) -> Passage:
        foes = counted(self.foes, lambda foe: called(foe).words)
        if self.resumed:
            lead = _("The fight against {foes} goes on.", foes=foes)
        elif self.in_a_dream:
            lead = _("Dream fight against {foes}.", foes=foes)
        else:
            lead = _("Fight against {foes}.", foes=foes)
        return Passage("fight", " ".join([*self._course(), *self._end()]), lead)

    @property
    def _is_won(self) -> bool:
        return self.ending is not None and self.ending.key == Told.WON.key

    def _course(self) -> Iterator[str]:
        if self.spells:
            yield str(CASTS(names=listed(self.spells)))
        if swing := self._swing():
            yield swing
        if self.luck and all(self.luck):
            yield _("Luck is on your side.")
        elif self.luck:
            yield _("Luck comes and goes.") if any(self.luck) else _("Luck lets you down.")
        if self.fallen and not self._is_won and len(self.fallen) < len(self.foes):
            count = len(self.fallen)
            yield _.plural("You bring down one foe.", "You bring down {number} foes.", count, number=spelled(count))

    def _swing(self) -> str:
        dealt, taken = self.wounds.count(True), self.wounds.count(False)
        if not taken:
            return _("You have the upper hand from start to finish.") if dealt > 1 else ""
        if not dealt:
            return _("Not one of your blows lands.") if taken > 1 else _("The first blow goes against you.")
        if self._is_won and not self.wounds[0]:
            return _("It starts badly, but you turn the tide.")
        if self.ending and not self._is_won and self.wounds[0] and not self.wounds[-1]:
            return _("You draw first blood, then the tide turns.")
        if dealt > 2 * taken:
            number = spelled(taken)
            return _.plural(
                "You lead, and are hit only once.", "You lead, and are hit only {number} times.", taken, number=number
            )
        return _("You give blow for blow.") if 2 * dealt > taken else _("You take more than you give.")

    def _end(self) -> Iterator[str]:
        length = _.plural("in the first round", "in {number} rounds", self.rounds, number=spelled(self.rounds))
        match self.ending.key if self.ending else "":
            case Told.WON.key if self.left is not None and self.left <= CLOSE_CALL:
                yield _("You win {length}, by a hair.", length=length)
            case Told.WON.key if self.lost and not self.in_a_dream:
                yield _.plural(
                    "You win {length}, at the cost of {count} Stamina point.",
                    "You win {length}, at the cost of {count} Stamina points.",
                    self.lost,
                    length=length,
                )
            case Told.WON.key if not (self.lost or self.resumed):
                yield _("You win {length}, without a scratch.", length=length)
            case Told.WON.key:
                yield _("You win {length}.", length=length)
            case Told.DIED.key:
                yield _("You fall, and your adventure ends here.")
            case Told.FLED.key:
                yield _("You take to your heels.")
            case Told.WON_AT_ONCE.key | Told.LOST_DREAM.key | Told.SPELL_ENDS.key | Told.STAND_IN_FALLS.key:
                yield str(self.ending)
            case "":
                yield _("The fight is left undecided.")
            case key if key in _STOPS:
                yield str(_STOPS[key])
            case _:
                yield _("The fight stops before either side falls.")
