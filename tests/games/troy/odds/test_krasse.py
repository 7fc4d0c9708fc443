from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from tablee.games.troy.odds.krasse import Market, dk_ladder, ladder_of, reaching, spendings
from tablee.games.troy.odds.pools import pool_odds

markets = st.builds(Market, st.integers(-1, 6), st.integers(2, 12), st.integers(0, 5), st.integers(0, 2))


@given(markets, st.integers(0, 7), st.integers(1, 4))
def test_no_legal_spending_beats_the_advice(market, successes, need):
    """T-DK-4, T-DK-5."""
    legal = [
        (dice, easing)
        for dice, easing in product(range(market.most_dice + 1), range(market.most_easing + 1))
        if dice + 2 * easing <= successes
    ]
    best = spendings(market, successes, reaching(need))[0]
    assert (best.dice, best.easing) in legal
    assert best.chance == max(pool_odds(market.dice + d, market.difficulty - e).at_least(need) for d, e in legal)


def test_an_impossible_roll_is_eased_before_dice_are_bought():
    best = spendings(Market(4, 11, 4, 1), 2, reaching(1))[0]
    assert (best.dice, best.easing) == (0, 1)


def test_the_ladder_averages_every_throw_of_the_dk():
    market, goal = Market(3, 7, 3, 1), reaching(2)
    throws = list(product(range(1, 7), repeat=3))
    average = sum(spendings(market, sum(face >= 5 for face in throw), goal)[0].chance for throw in throws) / len(throws)
    assert dk_ladder(market, goal, 3)[3] == average


def test_a_free_dk_needs_one_that_is_paid():
    """T-ATO-26, T-R-29."""
    market, goal = Market(3, 6, 3), reaching(1)
    plain = dk_ladder(market, goal, 3)
    assert ladder_of(lambda n: spendings(market, n, goal)[0].chance, 2, free=1) == [plain[0], plain[2], plain[3]]


def test_a_lucky_dk_succeeds_five_times_in_nine():
    """T-ATO-66."""
    assert ladder_of(Fraction, 1, lucky=True) == [0, Fraction(5, 9)]


def test_at_difficulty_two_a_second_die_is_bad_advice():
    """One die succeeds 9 times in 10; two must both avoid a 1."""
    assert spendings(Market(1, 2, 1), 1, reaching(1))[0].dice == 0
