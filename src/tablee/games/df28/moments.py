"""The rolls of the Adventure Sheet as moments. A reader is alone, so it is nobody's turn."""

from collections.abc import Sequence
from dataclasses import replace

from tablee.engine.facts import Fact
from tablee.engine.phrases import Wording
from tablee.games.df28.wording import Noted, Told
from tablee.kit.moments import Beat, Hand, Mark, Outcomes, keys, split

_MARKS: dict[Wording, Mark] = {
    Told.LUCKY: "success",
    Told.UNLUCKY: "failure",
    Told.PASSED: "success",
    Told.FAILED: "failure",
    Told.FOE_LOSES: "",
    Told.HERO_LOSES: "",
    Told.FOE_FALLS: "slain",
    Told.LOST_DREAM: "down",
    Told.STAND_IN_FALLS: "down",
    Told.WON: "victory",
    Told.WON_AT_ONCE: "victory",
    Noted.VICTORY: "victory",
    Noted.KILLED: "death",
    Told.DIED: "death",
}
_OUTCOMES = Outcomes(_MARKS)
_EXCHANGES = keys(Told.HIT, Told.BLOODLESS_HIT, Told.WAS_HIT, Told.TIE, Told.PARRIED)
_LUCK = keys(Told.LUCKY, Told.UNLUCKY)


def beats(facts: Sequence[Fact], view: object) -> list[Beat]:
    return [_face_to_face(_OUTCOMES.beat(run)) for run in split(_from_last_round(facts), _opens)]


def _from_last_round(facts: Sequence[Fact]) -> Sequence[Fact]:
    """Of a fight that is finished in one tap, the last round is the one to watch."""
    rounds = [fact.says.values.get("round") if fact.dice else None for fact in facts]
    last = next((number for number in reversed(rounds) if number), None)
    return facts[rounds.index(last) :] if last else facts


def _opens(fact: Fact, so_far: Sequence[Fact]) -> bool:
    is_luck_on_a_wound = fact.says.key in _LUCK and "round" in so_far[-1].says.values
    return bool(fact.dice) and not is_luck_on_a_wound


def _face_to_face(beat: Beat) -> Beat:
    """An exchange holds the foe's two dice, then the hero's."""
    first = beat.facts[0]
    if first.says.key not in _EXCHANGES:
        return beat
    return replace(beat, hands=(Hand(first.dice[2:]), Hand(first.dice[:2], str(first.says.values["foe"]))))
