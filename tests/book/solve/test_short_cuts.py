"""What the solver leaves out because the best play loses nothing by it, against a search of the real reader."""

import random

import pytest

from tablee.book.compiler import compile_book
from tablee.book.solve.folding import folded
from tablee.book.solve.lowering import lower
from tablee.book.solve.solver import hero_odds
from tests.book.solve.reading import book_text
from tests.book.solve.test_against_the_reader import check_against_the_reader

ENDS = "## won\n~ win\n## lost\n~ die"
ON_THE_ROAD = (
    "", "", "", "", "", "stamina +1", "stamina -5", "meals +1 {once}", "meals -1", "eat: stamina -2", "luck -1",
    "starting stamina +2 {once}", "stamina +2 {beyond} {once}", "test luck 1d2: continue, gate", "fight Rat 9/1",
    "roll 1d2: 1 gate, 2 continue", "go gate {if: stamina > 6}", "go gate {if: meals = 0}",
)  # fmt: skip


def road(seed):
    """A wounded hero with meals, some paragraphs in which to eat them, then a test that needs all the Stamina."""
    rng = random.Random(seed)
    text = ["## start {no meal}", "~ stamina -11", f"~ meals +{rng.randint(1, 3)}", "- [On](#p0)"]
    for number, following in enumerate(["p1", "p2", "p3", "gate"]):
        text.append(f"## p{number} " + rng.choice(["", "", "", "{no meal}"]))
        text += [f"~ {rule}" for rule in rng.choices(ON_THE_ROAD, k=2) if rule]
        text += ["", f"- [On](#{following})", *[f"- [Aside](#{rng.choice(['p1', 'p3', 'gate'])})"] * rng.randrange(2)]
    text += ["## gate " + rng.choice(["", "{no meal}"]), "~ test stamina 1d20: won, lost", ENDS]
    return book_text("\n".join(text))


@pytest.mark.parametrize("seed", [pytest.param(n, marks=pytest.mark.sweep if n > 3 else ()) for n in range(40)])
def test_putting_off_a_meal_costs_nothing(seed):
    check_against_the_reader(road(seed), (8, 12, 1, 0), "strength" if seed % 4 == 0 else "none", hints=3)


@pytest.mark.parametrize(("meals", "stamina"), [(1, 5), (2, 9), (3, 13), (4, 13)])
def test_three_paragraphs_give_time_for_three_meals(meals, stamina):
    text = f"## a\n~ stamina -19\n- [On](#b)\n## b\n- [On](#c)\n## c\n~ test stamina 1d20: won, lost\n{ENDS}"
    odds = hero_odds(compile_book(book_text(text, f"meals: {meals}")), (8, 20, 1, 0), "none")
    assert odds.win.low == pytest.approx(stamina / 20)


def test_a_meal_is_eaten_early_when_the_next_paragraph_gives_another():
    text = f"""
        ## a
        ~ stamina -19
        - [On](#b)
        ## b
        ~ test stamina 1d2: continue, lost
        ~ meals +1
        ~ test stamina 1d20: won, lost
        {ENDS}
    """
    assert hero_odds(compile_book(book_text(text, "meals: 1")), (8, 20, 1, 0), "none").win.low == pytest.approx(9 / 20)


@pytest.mark.parametrize(
    "afterwards",
    [
        "~ test stamina 1d6: continue, lost\n~ test luck 1d4: continue, lost\n~ test power 1d4: won, lost",
        "~ go won {if: stamina <= 2}\n~ roll 1d6: 1 won, else lost",
        "~ go won {if: luck = 0}\n~ roll 1d6: 1 won, else lost",
        "~ go won {if: power = 0}\n~ roll 1d6: 1 won, else lost",
    ],
    ids=["more is better", "low Stamina", "low Luck", "low Power"],
)
@pytest.mark.parametrize(
    "fight",
    [
        "~ fight Rat 7/2",
        "~ fight Rat 7/3\n~ spell fire: foe stamina -1 {repeat}",
        pytest.param("~ fight Rat 7/2\n~ fight Bat 6/2\n~ together", marks=pytest.mark.sweep),
        pytest.param("~ fight Rat 7/4\n~ damage +1\n~ spell illusion: foe attack -2", marks=pytest.mark.sweep),
    ],
)
def test_luck_is_tested_on_a_killing_blow_only_where_a_book_rewards_a_low_score(fight, afterwards):
    check_against_the_reader(book_text(f"## den\n{fight}\n{afterwards}\n{ENDS}"), (8, 4, 3, 2), "none", hints=2)


def test_a_long_corridor_is_folded_into_few_nodes():
    corridor = "".join(f"## p{n} {{no meal}} {{no potion}}\n~ stamina -1\n- [On](#p{n + 1})\n" for n in range(15))
    book = compile_book(book_text(f"{corridor}## p15\n~ test stamina 1d20: won, lost\n{ENDS}"))
    assert len(folded(lower(book)).nodes) < 10
    assert hero_odds(book, (8, 20, 1, 0), "none").win.low == pytest.approx(5 / 20)
    assert hero_odds(book, (8, 15, 1, 0), "strength").win.low == 0


def labyrinth(seed, side):
    """Rooms on a grid, most of them empty, with ways to and fro."""
    rng = random.Random(seed)
    rules = ["stamina -2", "take key", "fight Rat 8/2 {once}", "luck +1 {once}", "meals +1 {once}", "eat: stamina -1"]
    text = ["## start {no meal}", "~ stamina -4", "~ meals +2", "- [In](#r0)"]
    for room in range(side * side):
        text.append(f"## r{room} " + rng.choice(["", "", "{no meal}", "{no potion}"]))
        text += [f"~ {rng.choice(rules)}"] * (rng.random() < 0.3)
        ways = [room - side, room + side, room - 1 if room % side else -1, room + 1 if (room + 1) % side else -1]
        text += ["", *(f"- [Way](#r{way})" for way in ways if 0 <= way < side * side)]
    text += ["- [Out](#door)", "## door {no meal}", "~ stamina -3 {unless: key}", "~ test luck 1d4: continue, lost"]
    return book_text("\n".join([*text, "~ test stamina 1d20: won, lost", "## won\n~ take key\n~ win\n## lost\n~ die"]))


@pytest.mark.parametrize("seed", [pytest.param(n, marks=pytest.mark.sweep if n else ()) for n in (0, *range(5, 17))])
def test_wandering_for_nothing_is_one_decision(seed):
    check_against_the_reader(labyrinth(seed, 2), (8, 9, 1, 0), ("none", "strength", "fortune")[seed % 3], hints=2)


def test_a_maze_of_empty_rooms_leaves_time_for_every_meal():
    rooms = "".join(f"## r{n}\n- [Left](#r{(n + 1) % 30})\n- [Right](#r{(n + 7) % 30})\n" for n in range(30))
    text = f"## a\n~ stamina -19\n- [In](#r0)\n{rooms}- [Out](#door)\n## door\n~ test stamina 1d20: won, lost\n{ENDS}"
    book = compile_book(book_text(text, "meals: 4"))
    assert len(folded(lower(book)).nodes) < 12
    assert hero_odds(book, (8, 20, 1, 0), "none").win.low == pytest.approx(17 / 20)
