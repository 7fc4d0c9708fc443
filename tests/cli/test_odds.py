import pytest


def test_json_holds_the_mean_and_the_distribution(cli):
    found = cli("odds", "2d2", "--json", "--at-least", 3, "--at-most", 2).json
    assert (found["mean"], found["distribution"]) == (3, {"2": 0.25, "3": 0.5, "4": 0.25})
    assert (found["at_least"], found["at_most"], found["cut"]) == (0.75, 0.25, 0)


@pytest.mark.parametrize("words", [["2D6 + 12"], ["2D6", "+", "12"], ["2d6", "+12"], ["26", "-", "2d6"], ["-2d6+26"]])
def test_words_that_the_shell_split_are_one_expression(cli, words):
    found = cli("odds", *words, "--json").json
    assert found["mean"] == 19 and "second" not in found


def test_the_chart_gives_exactly_at_least_and_at_most(cli):
    lines = cli("odds", "2d6").out.splitlines()
    assert lines[0] == "2d6  2 dice of 6 sides."
    (seven,) = (line.split() for line in lines if line.split()[:1] == ["7"])
    assert "█" in seven[1] and seven[2:] == ["16.7%", "58.3%", "58.3%"]


def test_two_rolls_side_by_side(cli):
    found = cli("odds", "d4", "d6", "--json").json
    assert (found["mean"], found["second"]["mean"]) == (2.5, 3.5)
    assert found["higher"] == pytest.approx({"first": 6 / 24, "tie": 4 / 24, "second": 14 / 24})
    assert "Higher roll: d4 25.00%, d6 58.33%, a tie 16.67%." in cli("odds", "d4", "d6").out


def test_a_test_a_botch_and_a_cut_tail_are_named(cli):
    assert "Success 83.33%" in cli("odds", "2d6<=9").out
    assert "Botch 6.29%" in " ".join(cli("odds", "4d10>=6f1").out.split())
    assert "are cut" in cli("odds", "d6!").out
    assert "Moyenne 12,24" in cli("odds", "4d6kh3", "--lang", "fr").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["d6", "d8+"], "In “d8+”: At character 4"), (["d4", "d6", "d8"], "or two"), (["9999d9999"], "limited to")],
)
def test_bad_input_gets_one_message(cli, words, cause):
    ran = cli("odds", *words)
    assert (ran.code, ran.out) == (2, "") and cause in ran.err
