import pytest

from tablee.dice.bars import bars, cut_notice, versus
from tablee.dice.odds import odds


def test_a_small_roll_lists_every_result():
    rows = bars([odds("2d6")], 40)
    assert [row.label for row in rows] == [str(result) for result in range(2, 13)]
    assert rows[2].chances[0] == pytest.approx((3 / 36, 33 / 36, 6 / 36))


@pytest.mark.parametrize(
    "texts", ["100d6", "d1000", "d6!", "d6*100", "3d6 d100", "d4 d4+1000", "7", "-50d10", "d20*d20"]
)
def test_rows_hold_every_roll_once(texts):
    rows = bars([odds(text) for text in texts.split()], 30)
    assert len(rows) <= 31
    for column in zip(*(row.chances for row in rows), strict=True):
        assert sum(chances.exactly for chances in column) == pytest.approx(1)
        assert all(one.at_least + one.at_most - one.exactly == pytest.approx(1) for one in column)


def test_groups_fit_the_faces():
    assert [row.label for row in bars([odds("d100")], 12)][::9] == ["1 to 10", "91 to 100"]


def test_which_roll_is_higher():
    assert versus(odds("d4"), odds("d6")) == pytest.approx((6 / 24, 4 / 24, 14 / 24))


def test_only_a_cut_tail_is_announced():
    assert cut_notice(odds("3d6")) == ""
    assert "one roll in 10¹⁵" in cut_notice(odds("d6!"))
