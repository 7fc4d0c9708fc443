"""Characters, hits, stakes, items to pick and the book's own potions, against a search of the real reader."""

import random

import pytest

from tablee.book.compiler import compile_book
from tablee.book.solve.budget import Budget
from tablee.book.solve.columns import Layout
from tablee.book.solve.lowering import lower
from tablee.book.solve.passes import Passes
from tablee.book.solve.results import Totals
from tablee.book.solve.simpler import without_provisions
from tablee.book.solve.solver import solve_hero
from tablee.book.solve.standing_in import ending_anyhow
from tablee.book.solve.values import Play
from tests.book.solve.reading import book_text, search

ENDS = "\n## won\n~ win\n## lost\n~ die\n## toss\n~ roll 1d6: 1-3 won, else lost"
BOOKS = {
    "a stand-in softens a foe": """
        ~ character Mira 8/3/2
        ~ character Ogre 8/4
        ## a
        ~ fight Ogre
        ~ fought by Mira
        ~ flee: b {hits: 1} {cost: 1}
        ~ on defeat: b
        ~ go won
        ## b
        ~ Ogre skill -1
        ~ go toss {if: Mira stamina >= 2}
        ~ fight Ogre
        ~ go won
    """,
    "a foe comes back with its wounds": """
        ~ character Wolf 8/5
        ## a
        ~ fight Wolf
        ~ spell fire: foe stamina -1
        ~ on round 1: b
        ~ go won
        ## b
        ~ stamina +1
        ~ fight Rat 5/1
        ~ fight Wolf
        ~ on stamina 1: toss
        ~ go won
    """,
    "two others fight": """
        ~ character Ann 7/3
        ## a
        ~ fight Bo 8/2
        ~ fight Cy 6/1
        ~ together
        ~ fought by Ann
        ~ on stamina 1: toss
        ~ on defeat: lost
        ~ go won
    """,
    "hits": """
        ## a
        ~ fight Golem 8/1
        ~ no damage
        ~ on hit 2: continue
        ~ fight Imp 9/4
        ~ damage 1
        ~ flee: toss {hits: 1} {cost: 0}
        ~ on hit 3: won
        ~ go won
    """,
    "a wager": """
        ~ counter gold {start: 3} {max: 9}
        ## a
        - [Bet](#b) {stake: 4}
        ## b
        ~ roll 1d6: 1-2 continue (gold +2 x stake), else continue (gold -stake)
        - [Again](#a) {once}
        - [Pay](#won) {cost: 7 gold}
    """,
    "an item and a potion": """
        ~ potion tonic: stamina +2, restore luck
        ## a
        ~ take tonic, key
        ~ stamina -2
        - [Give](#b) {cost: any item}
        ## b
        ~ test luck: continue, continue (stamina -1)
        - [Open](#won) {if: key}
        - [Climb](#toss)
    """,
}
QUICK = ("a wager", "an item and a potion", "two others fight")
TERMS = (
    "fought by Mira\n~ on defeat: b", "fought by Mira {if: friend}\n~ on defeat: continue", "on hit 2: b", "together",
    "flee: b {hits: 1}", "on foe stamina 1: b", "each round: stamina -1", "on won within 1: won", "no luck",
    "attack +2 {rounds: 1}", "on wounded: b", "spell handicap", "damage -1",
)  # fmt: skip


def agree(text, hero=(8, 3, 3, 1), potion="none"):
    reference = search(text, hero, potion, 60_000)
    reference.solve()
    report = solve_hero(compile_book(text), hero, potion)
    assert report.win.exact
    assert report.win.low == pytest.approx(reference.win, abs=1e-9)
    assert sum(report.journey.deaths.values()) == pytest.approx(1 - reference.win, abs=1e-9)
    return reference.win


@pytest.mark.parametrize(
    "name", [pytest.param(each, marks=[pytest.mark.sweep] * (each not in QUICK)) for each in BOOKS]
)
def test_the_solver_equals_a_search_of_the_real_reader(name):
    assert 0 < agree(book_text(BOOKS[name] + ENDS)) < 1


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(12))
def test_random_terms_with_characters(seed):
    chance = random.Random(seed)
    terms = "".join(f"~ {each}\n" for each in chance.sample(TERMS, 4))
    opening = "~ character Mira 7/3/1\n~ character Ogre 8/3\n~ bonus attack +1\n"
    first = f"## a\n~ roll 1d2: 1 continue (note friend), 2 continue\n~ fight Ogre\n~ fight Rat 6/1\n{terms}~ go toss\n"
    agree(book_text(f"{opening}{first}## b\n~ fight Ogre\n~ go won{ENDS}"), (8, 3, 2, 1), ("none", "skill")[seed % 2])


def test_the_short_cuts_through_a_stand_ins_fight_bound_the_chance():
    book, hero = compile_book(book_text(BOOKS["a stand-in softens a foe"] + ENDS)), Totals(8, 3, 3, 1)
    exact, model = solve_hero(book, hero, "none").win.low, lower(book)
    for simpler, layout, play in (
        (*ending_anyhow(model), Play()),
        (without_provisions(model), Layout(book), Play(restricted=True)),
    ):
        low, high = Passes(simpler, layout, play, hero.stamina).run([(hero, "none")], Budget.of(60))
        assert 0 < low[0] <= exact + 1e-9 < high[0]


def test_two_equal_fighters_have_even_chances():
    text = "~ character Ann 7/6\n## a\n~ fight Bo 7/6\n~ fought by Ann\n~ on defeat: lost\n~ go won"
    assert solve_hero(compile_book(book_text(text + ENDS)), (12, 24, 12, 1), "none").win.low == pytest.approx(0.5)
