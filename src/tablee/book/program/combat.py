"""A fight in a book: an `Encounter` whose parts may depend on conditions, and where each ending leads."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tablee.book.program.state import ALWAYS, Condition
from tablee.book.program.steps import Instruction, Target
from tablee.games.df28.fight import Encounter, Ending, Escape, FightSpell, Foe, Modifier, Stop


@dataclass(frozen=True, slots=True)
class Defeat:
    """Losing a dream fight. Every dream fight has one that always holds; losing a waking fight is death."""


@dataclass(frozen=True, slots=True)
class WonWithin:
    """Winning with at most this many rounds fought."""

    rounds: int


Term = Foe | Modifier | Stop | FightSpell | Escape | Defeat | WonWithin


@dataclass(frozen=True, slots=True)
class Clause:
    """One term of a fight. `target` is where it leads if it ends the fight."""

    line: int
    term: Term
    when: Condition = ALWAYS
    target: Target = None

    @property
    def ends_fight(self) -> bool:
        return self.term.ends_fight if isinstance(self.term, FightSpell) else not isinstance(self.term, Foe | Modifier)


@dataclass(frozen=True, slots=True)
class Arranged:
    """A fight once its conditions are read."""

    encounter: Encounter
    exits: tuple[Clause, ...]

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
        """Of several escapes, or several clauses for one spell, the first that holds counts."""
        clauses = [clause for clause in self.clauses if is_true(clause.when)]
        terms = [clause.term for clause in clauses]
        # A meal or the potion, at the stop, can turn every foe's condition false: the first foe then stands anyway.
        foes = [term for term in terms if isinstance(term, Foe)] or self.foes[:1]
        spells: dict[str, FightSpell] = {}
        for term in terms:
            if isinstance(term, FightSpell):
                spells.setdefault(term.spell, term)
        encounter = replace(
            self.frame,
            foes=tuple(foes),
            modifiers=tuple(term for term in terms if isinstance(term, Modifier)),
            stops=tuple(term for term in terms if isinstance(term, Stop)),
            spells=tuple(spells.values()),
            escape=next((term for term in terms if isinstance(term, Escape)), None),
        )
        return Arranged(encounter, tuple(clause for clause in clauses if clause.ends_fight))

    @property
    def foes(self) -> list[Foe]:
        return [clause.term for clause in self.clauses if isinstance(clause.term, Foe)]
