"""The rules by which a book is played, and what its hero starts with."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tablee.book.program.state import MAXIMA, Amount
from tablee.book.program.steps import Choice
from tablee.games.df28.hero import CLASSIC_MEALS, CLASSIC_TOTALS, CREATION, POTIONS, TOTALS, Hero, Potion, Total

System = Literal["df28", "classic", "none"]

_UNUSED = {"skill": 1, "stamina": 1, "luck": 1, "power": 0}


@dataclass(frozen=True, kw_only=True)
class Rules:
    system: System
    totals: Mapping[str, Amount]
    """The starting dice, or the fixed number, of only the totals that this book has. Each gives 1 to 99."""
    meals: int = 0
    gear: tuple[str, ...] = ()
    """The keys of the flags that are held from the start."""
    usual_gear: bool = False
    """The hero carries DF28's own gear, which is only shown: the book follows DF28, and has no `gear` setting."""
    potions: tuple[Potion, ...] = ()
    """Those among which the hero chooses one."""
    draughts: tuple[Choice, ...] = ()
    """The book's own potions: items that may be drunk wherever a dose may. In any order they give the same hero."""

    @property
    def has_hero(self) -> bool:
        """False in a story of choices: no totals, meals, potions or fights."""
        return self.system != "none"

    @property
    def has_magic(self) -> bool:
        """Power, spells and dreams."""
        return self.system == "df28"

    def lacks(self, score: str) -> bool:
        """Whether this is a score of `Hero` that the book does without. None of its lines reads or changes it."""
        if score == "meals":
            return not self.has_hero
        if score == "doses":
            return not self.potions
        return score in MAXIMA and score.removeprefix("start_") not in self.totals

    def hero(self, totals: Mapping[str, int]) -> Hero:
        """A new hero with the book's meals and no potion yet. A total that the book lacks is 1, or 0 for Power."""
        skill, stamina, luck, power = (totals[name] if name in self.totals else _UNUSED[name] for name in TOTALS)
        return Hero.fresh(skill, stamina, luck, power, meals=self.meals, classic=not self.has_magic)


def _usual_dice(totals: tuple[Total, ...]) -> dict[str, Amount]:
    return {name: Amount(plus=CREATION[name][1], count=CREATION[name][0]) for name in totals}


USUAL_RULES: Mapping[System, Rules] = {
    "df28": Rules(system="df28", totals=_usual_dice(TOTALS), usual_gear=True, potions=POTIONS),
    "classic": Rules(system="classic", totals=_usual_dice(CLASSIC_TOTALS), meals=CLASSIC_MEALS, potions=POTIONS),
    "none": Rules(system="none", totals={}),
}
"""Each system, as it is when the front matter changes nothing else."""
