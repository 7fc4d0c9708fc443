"""From a way out of a fight's graph to the edge of the book that it takes."""

from tablee.book.program import Arranged, Combat, WonWithin
from tablee.book.solve.model import Battle, Outcome
from tablee.games.df28.fight import Stop
from tablee.games.df28.odds.graph import LOST, Exit


def is_lasting(combat: Combat) -> bool:
    return combat.frame.kind != "waking" and not combat.frame.power_returns


def counted_rounds(arranged: Arranged) -> int:
    return max((clause.term.rounds + 1 for clause in arranged.exits if isinstance(clause.term, WonWithin)), default=0)


def plain_outcome(arranged: Arranged, way: Exit) -> Outcome:
    """For a fight that changes Power only by its spells, and in which a defeat is no death."""
    stop, spell = (way.by, None) if isinstance(way.by, Stop) else (None, way.by)
    return Outcome(arranged.after(way.ending, way.rounds, stop, spell), way.ending == "won", way.spent)


def outcome_of(battle: Battle, arranged: Arranged, way: Exit, life: int) -> Outcome | None:
    """With this life left. None is death."""
    if way == LOST and arranged.encounter.kind == "waking":
        return None
    outcome = plain_outcome(arranged, way)
    return outcome._replace(power=life) if is_lasting(battle.combat) else outcome
