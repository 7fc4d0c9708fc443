import json
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tablee.dice.limits import DiceError, LimitError
from tablee.dice.notation import parse
from tablee.dice.odds import odds, plan
from tablee.dice.rolling import roll


class OutOfFaces(Exception):
    pass


def enumerated(text, most_dice=7):
    """Every way for the real roller to roll, and the chance of those that need more than `most_dice`."""
    expression, chances, unfinished = parse(text), Counter(), Fraction(0)
    waiting = [((), 1)]
    while waiting:
        faces, ways = waiting.pop()
        left = list(faces)

        def draw(sides, left=left):
            if len(left) < len(sides):
                raise OutOfFaces(sides[len(left)])
            return [left.pop(0) for _ in sides]

        try:
            chances[roll(expression, draw).total] += Fraction(1, ways)
        except OutOfFaces as stop:
            if len(faces) == most_dice:
                unfinished += Fraction(1, ways)
            else:
                waiting += [((*faces, face + 1), ways * stop.args[0]) for face in range(stop.args[0])]
    return chances, unfinished


def assert_matches_the_roller(text, most_dice=7):
    chances, unfinished = enumerated(text, most_dice)
    found, planned = odds(text), plan(parse(text).root)
    assert list(found) == sorted(found) and all(found.values())
    assert planned.low <= found.lowest and found.highest <= planned.high and len(found) <= planned.results
    if unfinished:
        assert 0 <= found.cut < 1e-14
        assert all(found.chance(result) >= chance - found.cut for result, chance in chances.items())
    else:
        assert dict(found) == chances


SELECTIONS = st.lists(st.sampled_from(["kh1", "kh2", "kl1", "kl2", "kh3", "dl1", "dh1", "kh0"]), max_size=2).map(
    "".join
)
COUNTS = st.sampled_from(["", "", "cs>=3", "cs>=3f1", "cs2", "cs<=1df3", "cs>9"])


def pools(number, modifiers):
    return st.builds("{}d{}{}{}{}".format, number, st.integers(3, 4), st.sampled_from(modifiers), SELECTIONS, COUNTS)


def valid(text):
    try:
        return bool(odds(text))
    except LimitError:
        raise
    except DiceError:
        return False


@given(pools(st.integers(1, 4), [""]) | pools(st.integers(1, 3), ["ro1", "ro<=2", "ro2"]))
def test_pools_equal_an_enumeration_of_the_roller(text):
    assume(valid(text))
    assert_matches_the_roller(text)


@settings(max_examples=40)
@given(pools(st.integers(1, 2), ["!", "e1", "e2", "e>=3", "rr1", "rr2!", "ro1!"]))
def test_endless_pools_hold_every_roll_that_the_roller_finishes(text):
    assume(valid(text))
    assert_matches_the_roller(text, most_dice=6)


TERMS = st.sampled_from(["d2", "d3", "d4", "2d2", "2d3kl1", "3", "-2", "-d3", "d3cs3f1", "0d6", "d1", "100"])
FORMULAS = st.recursive(
    TERMS,
    lambda inner: (
        st.builds("({}{}{})".format, inner, st.sampled_from([*"++--*/<>=", "<=", ">=", " != "]), inner)
        | st.builds("({}){}".format, st.lists(inner, min_size=2, max_size=4).map(",".join), SELECTIONS)
    ),
    max_leaves=4,
)


@settings(max_examples=150)
@given(FORMULAS)
def test_formulas_equal_an_enumeration_of_the_roller(text):
    assume(valid(text))
    assert_matches_the_roller(text, most_dice=10)


@pytest.mark.parametrize("text", ["3d6kh2+3d4kl2-1", "(d4,d6,d3,d2)dl1dh1", "5d4dl1dh2", "(d4,d6,2d2)kl2", "2d4-d6+d3"])
def test_larger_formulas_equal_an_enumeration_of_the_roller(text):
    assert_matches_the_roller(text)


@pytest.mark.parametrize(
    ("fast", "general"), [("30d12kh11", "30d12ro>=1kh11"), ("9d7kl4", "9d7ro>=1kl4"), ("40d9", "40d9ro>=1")]
)
def test_the_special_cases_equal_the_general_ones(fast, general):
    """Rerolling every face once changes nothing, but takes the other algorithm."""
    assert odds(fast) == odds(general)


@pytest.mark.parametrize("text", ["3d6!", "2d6e1", "2d8ro1e>=7", "4d10!cs>=8f1"])
def test_both_ways_of_exploding_agree(text):
    by_recurrence, by_rank = odds(text), odds(text + "kh999")
    assert all(abs(by_recurrence.chance(result) - chance) < 1e-14 for result, chance in by_rank.items())
    assert float(by_recurrence.mean) == pytest.approx(float(by_rank.mean), abs=1e-11)


def test_the_mean_of_the_best_three_of_four():
    assert odds("4d6kh3").mean == Fraction(15869, 1296)
    assert round(float(odds("4d6kh3").mean), 4) == 12.2446


def test_chances_are_fractions():
    two = odds("2d6")
    assert (two[7], two.chance(13), two.at_least(8), two.at_most(4)) == (
        Fraction(1, 6),
        0,
        Fraction(5, 12),
        Fraction(1, 6),
    )
    assert (two.at_least(-5), two.at_least(13), two.at_most(1), two.cut) == (1, 0, 0, 0)
    assert (two.lowest, two.median, two.highest, two.quantile(0.9)) == (2, 7, 12, 10)
    assert two.deviation == pytest.approx((35 / 6) ** 0.5)


def test_an_endless_tail_is_cut_and_the_rest_stays_exact():
    die = odds("d6!")
    assert 0 < die.cut <= 1e-15 and sum(die.values()) + die.cut == 1
    assert (die[5], die.chance(6), die[13], die.at_least(7)) == (Fraction(1, 6), 0, Fraction(1, 216), Fraction(1, 6))
    assert (die.mean, odds("10-2*d6!+d4").mean) == (Fraction(21, 5), Fraction(41, 10))


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("1000d6", 3500),
        ("100d100", 5050),
        ("1000d6!", 4200),
        ("+".join("1" * 500), 500),
        ("+".join(["d6"] * 333), Fraction(2331, 2)),
        ("*".join("1" * 500), 1),
        ("2d6" + "kh" * 400, Fraction(161, 36)),
        ("d6*1000000000+d6", Fraction(7_000_000_007, 2)),
        ("4d1000kh3", 2002 - sum(Fraction(face, 1000) ** 4 for face in range(1, 1001))),
        ("(" * 32 + "d6" + ")" * 32, Fraction(7, 2)),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_hangs_other_tools_is_answered(text, mean):
    assert odds(text).mean == mean


def test_the_best_and_the_worst_halves_make_the_whole():
    assert odds("100d100kh50").mean + odds("100d100kl50").mean == 5050


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("10000d1000000", "1,000,000 different results"),
        ("d1000000!", "1,000,000 different results"),
        ("d1000000e>=2kh1", "limited to"),
        ("500d1000", "200 MB"),
        ("1000d1000kh500", "3,000,000,000 steps"),
        ("d100000/d100000", "3,000,000,000 steps"),
        ("(" + ",".join(["d999999"] * 100) + ")kh50", "limited to"),
        ("d9*999999999*999999999", "1,000,000,000,000,000"),
    ],
    ids=lambda value: value[:16],
)
def test_past_the_budget_the_limit_is_named(text, limit):
    with pytest.raises(LimitError, match=limit):
        odds(text)


def test_a_divisor_that_can_be_zero_is_refused():
    with pytest.raises(DiceError, match="character 3: This can be a division by zero"):
        odds("12/(d6-1)")
    assert list(odds("12/(2*d2-3)")) == [-12, 12]


def test_the_reference_answers(cases, cli):
    entries = [entry for entry in json.loads((cases / "odds.json").read_text("utf-8")) if entry["args"][0] == "odds"]
    assert entries
    for entry in entries:
        assert cli(*entry["args"], "--json").json["mean"] == pytest.approx(entry["expect"]["mean"], abs=1e-9)
