"""The real reader, as the reference search and the strategy tests drive it."""

from dataclasses import replace
from functools import cache

from tablee.book.program import Combat
from tablee.book.reader import commands, starting
from tablee.book.reader.state import Chart, Reading, Settings, Situation, Volume, Waypoint, book_of
from tablee.book.solve.guide import Action, hint
from tablee.engine import World, play
from tablee.games.df28.fight import Fight
from tablee.games.df28.hero import Hero
from tests.games.df28.odds.reference import Search


def book_text(body, front=""):
    return f"---\ntitle: Test\nlanguage: en\n{front}\n---\n" + "\n".join(map(str.strip, body.splitlines())) + "\n"


def at_the_gate(text, totals):
    return World([Volume(name="test.md", text=text), Chart(), Settings(odds=False), Hero.fresh(*totals)])


def setting_out(potion):
    return lambda turn: starting.set_out(turn, None if potion == "none" else potion)


def actions(world):
    """Every command that might be open, under the name that a hint gives it."""
    now, fight = Situation.of(world), world.first(Fight)
    if fight:
        found = {Action("flee"): commands.Flee()}
        for foe in fight.engaged:
            found[Action("attack", foe)] = commands.FightRound(foe)
            for each in fight.encounter.spells:
                found[Action("cast", foe if each.damage else 0, each.spell)] = commands.CastSpell(each.spell, foe)
        return found
    found = {Action("eat"): commands.EatMeal(), Action("drink"): commands.DrinkPotion()}
    draughts = range(len(now.paragraph.choices), len(now.paragraph.choices) + len(now.book.rules.draughts))
    found |= {Action("drink", place): commands.Choose(place) for place in draughts}
    if now.step:
        return found | {Action("go_on"): commands.Proceed()}
    for place, choice in enumerate(now.paragraph.choices):
        found[Action("choice", place)] = commands.Guess(choice.answers[0]) if choice.answers else commands.Choose(place)
    return found


def _arranged(world):
    now = Situation.of(world)
    if not isinstance(now.step, Combat) or not world.first(Fight):
        return None
    return replace(now.step, clauses=tuple(now.step.clauses[place] for place in now.reading.clauses)).arranged(
        lambda condition: True
    )


def hint_for(world):
    reading = world.only(Reading)
    return hint(
        book_of(world),
        reading.paragraph,
        reading.step,
        world.only(Hero),
        frozenset(reading.flags),
        dict(reading.counters),
        world.first(Fight),
        reading.wound,
        arranged=_arranged(world),
        seconds=60,
    )


def _bare(world):
    if (reading := world.first(Reading)) is None:
        return world
    pieces = [piece for piece in world if not isinstance(piece, Waypoint | Chart | Reading | Fight)]
    pieces += [
        Chart(),
        replace(reading, page=(), moves=0, visited=(), once_held=(), flags=tuple(sorted(reading.flags))),
    ]
    if fight := world.first(Fight):
        pieces.append(replace(fight, rounds=min(fight.rounds, _arranged(world).horizon)))
    return World(sorted(pieces, key=lambda piece: piece.id))


def _payoff(world):
    reading = world.first(Reading)
    return reading.fate == "won" if reading and reading.fate else None


def search(text, totals, potion, limit=20_000):
    def possible(world):
        return actions(world) if world.first(Reading) else {"set out": setting_out(potion)}

    return Search(at_the_gate(text, totals), possible, _payoff, _bare, "double" in text, limit)


@cache
def _best(world):
    return hint_for(world).best


def play_by_hints(text, totals, potion, dice):
    """The last world of one adventure."""

    def luck(world, question):
        return "test" if _best(_bare(world)) == Action("test_luck") else "keep"

    world = play(at_the_gate(text, totals), setting_out(potion), dice=dice).world
    for _command in range(2000):
        if world.only(Reading).fate:
            return world
        world = play(world, actions(world)[_best(_bare(world))], dice=dice, answers=luck).world
    raise AssertionError("the hints go round in circles")
