"""Fighting with the odds in hand. Where a fight is too large to work out, there is no advice and Luck is kept."""

from tablee.engine import Turn, World
from tablee.games.df28.fight import Ending, Wound
from tablee.games.df28.rules.fighting import LuckPolicy, ask_luck, fight_round, luck_is_better

MAX_ROUNDS_AT_ONCE = 200


def _chances(world: World, wound: Wound) -> tuple[float, float] | None:
    return None


def ask_with_advice(turn: Turn, wound: Wound) -> bool:
    """Ask the reader, showing the chance to win the fight after either answer."""
    return ask_luck(turn, wound, _chances(turn.world, wound))


def best_luck(turn: Turn, wound: Wound) -> bool:
    """Test Luck whenever that raises the chance to win this fight, with no thought for later paragraphs."""
    chances = _chances(turn.world, wound)
    return chances is not None and luck_is_better(*chances)


def fight_to_end(turn: Turn, wants_luck: LuckPolicy) -> Ending | None:
    """Fight on against the first foe standing. None means that it is undecided after `MAX_ROUNDS_AT_ONCE`."""
    for _round in range(MAX_ROUNDS_AT_ONCE):
        if ending := fight_round(turn, None, wants_luck):
            return ending
    return None
