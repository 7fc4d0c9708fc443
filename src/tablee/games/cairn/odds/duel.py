"""One against one, exactly.

Attacks always hit and wounds do not weaken blows, so how long each fighter lasts is independent of the other.
Two small chains, one for each, replace the chain of all pairs of states.
"""

from collections.abc import Iterator
from itertools import chain, repeat

from tablee.games.cairn.content.damage import read_damage
from tablee.games.cairn.content.model import ABILITIES
from tablee.games.cairn.content.scars import DOOMED, HEAD_WOUND, MORTAL_WOUND
from tablee.games.cairn.odds.forecast import Forecast
from tablee.games.cairn.odds.matchup import Fighter, Matchup
from tablee.games.cairn.rules.chances import totals
from tablee.games.cairn.rules.chances import save_chance
from tablee.games.cairn.state import Foe
from tablee.i18n import InputError, catalogue

_ = catalogue(__file__)

MAX_STEPS = 3_000_000
NEGLIGIBLE = 1e-15
"""The chance of fights still going when the sum stops: the last digit of a float."""

State = tuple[int, int, bool, bool]
"""HP, STR, whether it is doomed, and whether its morale save is still to come."""
Moves = tuple[list[tuple[State, float]], float, float]
"""Where one blow may leave it standing, then the chances that it is out, and that it is dead."""


def is_duel(fight: Matchup) -> bool:
    if len(fight.party) != 1 or len(fight.foes) != 1:
        return False
    foe = fight.foes[0].creature
    # The last of a group may still owe a save for its losses, which only the simulator counts.
    return isinstance(foe, Foe) and (not fight.fallen or not fight.morale or "half" in foe.morale_tested)


def duel(fight: Matchup) -> Forecast:
    (hero,), (foe,) = fight.party, fight.foes
    assert isinstance(foe.creature, Foe)
    shaky = fight.morale and not (fight.fallen or foe.creature.fearless or foe.creature.morale_tested)
    on_foe, on_hero = _Beating(hero, foe, shaky), _Beating(foe, hero, False)
    blows = zip(on_foe.blows(), on_hero.blows() if foe.opens else chain([(0.0, 0.0)], on_hero.blows()), strict=False)
    win = lose = dies = 0.0
    hero_stands = foe_stands = 1.0
    earlier = 0.0
    rounds = []
    for (beaten, _killed), (falls, killed) in blows if on_foe.hurts or on_hero.hurts else ():
        # A hero who lost the opening lands each blow one round later.
        now = hero.opens * beaten + (1 - hero.opens) * earlier
        foe_stands -= now
        rounds.append(now * hero_stands + falls * foe_stands)
        win, lose, dies = win + now * hero_stands, lose + falls * foe_stands, dies + killed * foe_stands
        hero_stands, earlier = hero_stands - falls, beaten
        if on_hero.standing * (on_foe.standing + beaten) < NEGLIGIBLE:
            break
    win, lose, dies = (min(1.0, max(0.0, chance)) for chance in (win, lose, dies))
    return Forecast(win, lose, (lose,), (dies,), lose, tuple(rounds))


class _Beating:
    """One fighter under the other's blows."""

    def __init__(self, attacker: Fighter, target: Fighter, shaky: bool) -> None:
        defence, armor = target.defence, attacker.armor_met(target.defence)
        rolls = totals(attacker.damage(defence)).items()
        self.hurts = [(rolled - armor, chance) for rolled, chance in rolls if rolled > armor]
        self.standing = 1.0
        self._absorbed = sum(chance for rolled, chance in rolls if rolled <= armor)
        self._start: State = (defence.hp, defence.strength, target.doomed, shaky)
        self._scars = defence.scars
        self._nerve = save_chance(target.creature.willpower)

    def blows(self) -> Iterator[tuple[float, float]]:
        """For each blow in turn, the chance that it is the one that puts the target out, and that kills it."""
        if not self.hurts:
            yield from repeat((0.0, 0.0))
        known: dict[State, Moves] = {}
        states, steps = {self._start: 1.0}, 0
        while (steps := steps + 1 + len(states) * len(self.hurts)) < MAX_STEPS:
            after: dict[State, float] = {}
            out = dead = 0.0
            for state, chance in states.items():
                moves, falls, dies = known.get(state) or known.setdefault(state, self._moves(*state))
                out += chance * falls
                dead += chance * dies
                for reached, move in moves:
                    after[reached] = after.get(reached, 0.0) + chance * move
            states, self.standing = after, sum(after.values())
            yield out, dead
        raise InputError(
            _.later("This duel is too long to work out within the limit of {limit} steps.", limit=MAX_STEPS)
        )

    def _moves(self, hp: int, strength: int, doomed: bool, shaky: bool) -> Moves:
        moves = [((hp, strength, doomed, shaky), self._absorbed)] if self._absorbed else []
        out = dead = 0.0
        stays = self._nerve if shaky else 1.0
        for damage, chance in self.hurts:
            if damage < hp:
                moves.append(((hp - damage, strength, doomed, shaky), chance))
            elif damage > hp:
                left = strength + hp - damage
                holds = save_chance(left) if left > 0 else 0.0
                out += chance * (1 - holds * stays)
                dead += chance * (1 - holds) if doomed or left <= 0 else 0.0
                if holds:
                    moves.append(((0, left, False, False), chance * holds * stays))
            elif self._scars and hp == MORTAL_WOUND:
                out += chance
            elif self._scars and hp == HEAD_WOUND:
                moves += [((0, raised, doomed, False), chance * share) for raised, share in _head_wound(strength)]
            else:
                out += chance * (1 - stays)
                moves.append(((0, strength, doomed or (self._scars and hp >= DOOMED), False), chance * stays))
        return moves, out, dead


def _head_wound(strength: int) -> list[tuple[int, float]]:
    """One time in three the scar picks STR, which becomes 3d6 if that is higher (C-SCR-6)."""
    rolls = totals(read_damage("3d6")).items()
    raised = [(rolled, chance / len(ABILITIES)) for rolled, chance in rolls if rolled > strength]
    return [*raised, (strength, 1 - sum(chance for _rolled, chance in raised))]
