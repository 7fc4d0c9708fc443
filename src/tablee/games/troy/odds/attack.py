"""The exact odds of an Attaque roll against a Défense roll."""

from dataclasses import dataclass
from fractions import Fraction

from tablee.games.troy.odds.pools import PoolOdds

DECISIVE_MARGIN = 5
DECISIVE_AGAINST_BOTCH = 4


@dataclass(frozen=True, slots=True)
class AttackOdds:
    hit: Fraction
    """Criticals included."""
    critical: Fraction
    counter: Fraction
    fumble: Fraction


def attack_odds(attack: PoolOdds, defense: PoolOdds) -> AttackOdds:
    """T-CBT-3 and T-CBT-11 to 13.

    >>> from tablee.games.troy.odds.pools import pool_odds
    >>> round(float(attack_odds(pool_odds(8), pool_odds(6)).hit), 3)
    0.547
    """
    return AttackOdds(attack.beats(defense), _decisive(attack, defense), _decisive(defense, attack), attack.botch)


def _decisive(winner: PoolOdds, loser: PoolOdds) -> Fraction:
    only_thanks_to_botch = winner.at_least(DECISIVE_AGAINST_BOTCH) - winner.at_least(DECISIVE_MARGIN)
    return winner.beats(loser, DECISIVE_MARGIN) + only_thanks_to_botch * loser.botch
