import pytest

from tablee.cli.rolling import roll_at_once


def test_real_dice_give_the_total_and_every_face(cli):
    found = cli("roll", "4d6kh3", "--dice", "3,5,1,6", "--json").json
    assert (found["total"], found["dice"], found["marks"]) == (14, [3, 5, 1, 6], ["", "", "dropped", ""])


def test_a_seed_repeats_a_roll_however_it_is_spelled(cli):
    first = cli("roll", "20d20", "--seed", 4, "--json").json
    assert first == cli("roll", "--json", "--seed=4", "20d20").json != cli("roll", "20d20", "--seed", 5, "--json").json


def test_an_expression_may_be_several_words_or_start_with_a_minus(cli):
    assert cli("roll", "2D6", "+", "6", "--dice", "1 2", "--json").json["total"] == 9
    assert cli("roll", "-d4", "-", "1", "--dice", "3", "--json").json["total"] == -4


def test_a_comparison_says_that_it_tests_the_total(cli):
    assert cli("roll", "2d6>4", "--dice", "2,3").out.splitlines() == [
        "Success if the total of 2 dice of 6 sides is more than 4.",
        "[2] [3] = Success (5 against 4)",
    ]


def test_a_botch_is_announced(cli):
    assert "[1-] [1-] [7+] = −1: botch!" in cli("roll", "3d10>=6f1", "--dice", "1,1,7").out
    assert "échec critique" in cli("roll", "3d10>=6f1", "--dice", "1,1,7", "--lang", "fr").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["d1!"], "never end"),
        (["1000000d6"], "10,000 dice"),
        (["2d6", "--dice", "1"], "roll 1d6 more"),
        (["d6!", "--dice", "6"], "roll 1d6 more"),
        (["2d6", "--dice", "1,2,3"], "takes 2, not 3"),
        (["2d6", "--dice", "1,7"], "die 2: a d6 cannot show 7"),
        (["2d6", "--dice", "1,x"], "“x” is not one"),
        (["2d6", "--dice", "1," * 10_001], "10,000 faces"),
        (["2d6", "--jsno"], "no option --jsno"),
    ],
)
def test_bad_input_gets_one_message(cli, arguments, cause):
    ran = cli("roll", *arguments)
    assert (ran.code, ran.out) == (2, "") and cause in ran.err and ran.err.count("\n") == 1


@pytest.mark.parametrize(
    "arguments", [[], ["--help"], ["d6", "--seed"], ["d6", "--seed", "x"], ["d6", "--dice", "--json"]]
)
def test_help_and_usage_errors_are_left_to_typer(arguments):
    assert not roll_at_once(arguments)
