"""What players may be told about a creature."""

from collections.abc import Iterable

from tablee.engine import EVERYONE, GM_ONLY, Phrase, Refusal, Roll, Turn
from tablee.engine.facts import Audience, Tone
from tablee.engine.wording import Refused as TableRefused
from tablee.games.cairn.state import Character, Creature, Foe


def is_unseen(creature: Creature) -> bool:
    return creature.hidden if isinstance(creature, Foe) else isinstance(creature, Character) and creature.spare


def has_secret_numbers(creature: Creature) -> bool:
    return is_unseen(creature) or (isinstance(creature, Foe) and not creature.numbers_shown)


def witnesses(creature: Creature) -> Audience:
    return GM_ONLY if is_unseen(creature) else EVERYONE


def seen(turn: Turn, creature_id: str) -> Creature:
    """A creature that the acting seat knows of. To a player, a hidden one does not exist."""
    creature = turn.world.get(Creature, creature_id)
    if is_unseen(creature) and not turn.seat.is_gm:
        raise Refusal(TableRefused.GONE())
    return creature


def tell(turn: Turn, about: Creature, says: Phrase, *, rule: str = "", tone: Tone = "") -> None:
    """Record what anyone who sees the creature would notice."""
    turn.record(says, rule=rule, tone=tone, audience=witnesses(about))


def tell_numbers(
    turn: Turn,
    about: Creature,
    says: Phrase,
    *,
    dice: Roll | None = None,
    working: Iterable[Phrase] = (),
    rule: str = "",
    tone: Tone = "",
) -> None:
    """Record what gives the creature's numbers away."""
    audience = GM_ONLY if has_secret_numbers(about) else EVERYONE
    turn.record(says, dice=dice, working=working, rule=rule, tone=tone, audience=audience)
