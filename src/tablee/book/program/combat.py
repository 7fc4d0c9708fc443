"""A fight in a book: an `Encounter` whose parts may depend on conditions, and where each ending leads."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tablee.book.program.state import ALWAYS, Character, Condition
from tablee.book.program.steps import Instruction, Target
from tablee.games.df28.fight import Encounter, Ending, Escape, FightSpell, Foe, Modifier, Stop


@dataclass(frozen=True, slots=True)
class Defeat:
    """Losing a dream fight, or a stand-in's. Each has one that always holds. The hero's waking defeat is death."""


@dataclass(frozen=True, slots=True)
class StandIn:
    """A character fights in the hero's place, with no spell and no bonus. One with no Stamina left has lost at once."""

    character: Character


@dataclass(frozen=True, slots=True)
class WonWithin:
    """Winning with at most this many rounds fought."""

    rounds: int


Term = Foe | Modifier | Stop | FightSpell | Escape | Defeat | WonWithin | StandIn


@dataclass(frozen=True, slots=True)
class Clause:
    """One term of a fight. `target` is where it leads if it ends the fight."""

    line: int
    term: Term
    when: Condition = ALWAYS
    target: Target = None
    character: Character | None = None
    """A foe who is this character comes with its present Skill and Stamina, and keeps its wounds."""

    @property
    def ends_fight(self) -> bool:
        if isinstance(self.term, FightSpell):
            return self.term.ends_fight
        return not isinstance(self.term, Foe | Modifier | StandIn)


@dataclass(frozen=True, slots=True)
class Arranged:
    """A fight once its conditions are read."""

    encounter: Encounter
    exits: tuple[Clause, ...]
    stand_in: Character | None = None
    recurring: tuple[int, Character] | None = None
    """The foe who is a character, after its place among the foes. In `encounter` it has its starting totals."""

    def after(self, ending: Ending, rounds: int = 0, stop: Stop | None = None, spell: str | None = None) -> Target:
        """Where a living hero goes, given the ended `Fight`'s fields. None carries on after the fight."""

        def fits(term: Term) -> bool:
            match term:
                case WonWithin():
                    return ending == "won" and rounds <= term.rounds
                case Stop():
                    return ending == "stopped" and term == stop
                case FightSpell():
                    return ending == "spell" and term.spell == spell
            return ending == ("fled" if isinstance(term, Escape) else "lost")

        return next((clause.target for clause in self.exits if fits(clause.term)), None)

    @property
    def horizon(self) -> int:
        """Once this many rounds have been fought, the round's number matters neither in the fight nor after it."""
        quick = (clause.term.rounds + 1 for clause in self.exits if isinstance(clause.term, WonWithin))
        return max([self.encounter.horizon, *quick])


@dataclass(frozen=True, kw_only=True, slots=True)
class Combat(Instruction):
    """A stop, then the fight that `arranged` gives as the reader leaves that stop, then `Arranged.after`.

    It has at least one foe whenever `when` holds. `once` is set only if it ends as `won`.
    """

    frame: Encounter
    """Its kind, order and settings. Foes, modifiers, stops, spells and escape are all in `clauses`."""
    clauses: tuple[Clause, ...]

    def arranged(self, is_true: Callable[[Condition], bool]) -> Arranged:
        """Of several escapes or stand-ins, or several clauses for one spell, the first that holds counts."""
        clauses = [clause for clause in self.clauses if is_true(clause.when)]
        stand_in = next((each.term.character for each in clauses if isinstance(each.term, StandIn)), None)
        if stand_in:
            clauses = [each for each in clauses if not (self.is_bonus(each) or isinstance(each.term, FightSpell))]
        terms = [clause.term for clause in clauses]
        # A meal or the potion, at the stop, can turn every foe's condition false: the first foe then stands anyway.
        foes = [clause for clause in clauses if isinstance(clause.term, Foe)] or self.clauses[:1]
        spells: dict[str, FightSpell] = {}
        for term in terms:
            if isinstance(term, FightSpell):
                spells.setdefault(term.spell, term)
        encounter = replace(
            self.frame,
            foes=tuple(each.term for each in foes if isinstance(each.term, Foe)),
            modifiers=tuple(term for term in terms if isinstance(term, Modifier)),
            stops=tuple(term for term in terms if isinstance(term, Stop)),
            spells=tuple(spells.values()),
            escape=next((term for term in terms if isinstance(term, Escape)), None),
            stand_in=stand_in.name if stand_in else "",
        )
        recurring = next(((place, each.character) for place, each in enumerate(foes) if each.character), None)
        return Arranged(encounter, tuple(clause for clause in clauses if clause.ends_fight), stand_in, recurring)

    def is_bonus(self, clause: Clause) -> bool:
        """A bonus is written before the first paragraph."""
        return clause.line < self.line

    @property
    def characters(self) -> list[Character]:
        """Those who may take part, on either side."""
        named = (each.term.character if isinstance(each.term, StandIn) else each.character for each in self.clauses)
        return [each for each in named if each]

    @property
    def foes(self) -> list[Foe]:
        return [clause.term for clause in self.clauses if isinstance(clause.term, Foe)]
