import pytest

from tablee.dice.limits import DiceError, LimitError
from tablee.dice.notation import parse
from tablee.dice.rolling import roll

MARKS = {"": ".", "dropped": "x", "success": "+", "botch": "-"}


def scripted(text, *waves):
    """Each wave answers one request for dice, and must be of the size asked for."""
    left = list(waves)

    def draw(sides):
        assert len(left[0]) == len(sides)
        return left.pop(0)

    rolled = roll(parse(text), draw)
    assert not left and [die.face for die in rolled.dice] == [face for wave in waves for face in wave]
    return rolled


@pytest.mark.parametrize(
    ("text", "waves", "total", "marks"),
    [
        ("2d6+d8-3", [[2, 5], [8]], 12, "..."),
        ("4d6kh3", [[3, 1, 6, 4]], 13, ".x.."),
        ("5d6dl1dh1", [[6, 2, 1, 4, 3]], 9, "x.x.."),
        ("2d20kl", [[17, 4]], 4, "x."),
        ("2d6kh5", [[1, 2]], 3, ".."),
        ("3d6!", [[6, 2, 6], [6, 1], [3]], 24, "......"),
        ("2d6!kh2", [[6, 2], [5]], 11, ".x."),
        ("2d6ro1", [[1, 4], [1]], 5, "x.."),
        ("2d6rr1", [[1, 4], [1], [2]], 6, "x.x."),
        ("d6ro1!", [[6], [1], [3]], 9, ".x."),
        ("5d10>=6f1", [[6, 1, 10, 5, 7]], 2, "+-+.+"),
        ("3d10 t6 f2", [[1, 2, 6]], -1, "--+"),
        ("3d10kh2cs>=6", [[6, 7, 8]], 2, "x++"),
        ("(d8,2d6)kh1", [[7], [2, 4]], 7, ".xx"),
        ("d6/2", [[5]], 2, "."),
        ("-d6/2", [[5]], -3, "."),
        ("2+3*d4", [[4]], 14, "."),
        ("(d6>3)*10", [[4]], 10, "."),
        ("0d6+1", [], 1, ""),
    ],
)
def test_totals_and_marks(text, waves, total, marks):
    rolled = scripted(text, *waves)
    assert (rolled.total, "".join(MARKS[die.mark] for die in rolled.dice), rolled.verdict) == (total, marks, None)


def test_a_bare_comparison_tests_the_total_strictly():
    passed, failed = scripted("2d6>4", [2, 3]), scripted("2d6>4", [1, 3])
    assert (passed.total, passed.verdict, passed.compared) == (1, True, (5, 4))
    assert (failed.total, failed.verdict) == (0, False)


def test_more_ones_than_successes_is_a_botch():
    assert scripted("3d10>=6f1", [1, 1, 9]).botch
    assert not scripted("3d10>=6f1", [1, 5, 9]).botch
    assert not scripted("d4-3", [1]).botch


def test_a_botch_that_is_dropped_does_not_count():
    assert not scripted("(d10>=6f1,d10>=6f1)kh1", [1], [7]).botch
    assert scripted("(d10>=6f1,d10>=6f1)kl1", [1], [7]).botch


@pytest.mark.parametrize("text", ["100d6!", "100d6rr6"])
def test_an_endless_run_of_luck_stops_at_the_limit(text):
    with pytest.raises(LimitError, match="10,000 dice"):
        roll(parse(text), lambda sides: sides)


def test_arithmetic_that_fails_names_its_place():
    with pytest.raises(DiceError, match="character 2: Division by zero"):
        scripted("6/(d6-1)", [1])
    with pytest.raises(LimitError, match="character 20"):
        scripted("999999999999999*d1 *2", [1])
