import json

import pytest


def test_the_reference_answers(cli, cases):
    entries = [entry for entry in json.loads((cases / "odds.json").read_text()) if entry["args"][0] == "troy"]
    assert entries
    for entry in entries:
        answer = cli(*entry["args"], "--json").json
        for key, expected in entry["expect"].items():
            assert answer[key] == pytest.approx(expected, abs=1e-9), entry["args"]


def test_one_die_by_hand(cli):
    answer = cli("troy", "odds", "--dice", 1, "--difficulty", 8, "--json").json
    assert (answer["botch"], answer["at_least"]) == (0.1, {"1": 0.3, "2": 0, "3": 0, "4": 0, "5": 0})


def test_a_single_reroll_stops_at_two_successes_a_die(cli):
    answer = cli("troy", "odds", "--dice", 1, "--specialty", "--once", "--json").json
    assert answer["at_least"] == {"1": 0.5, "2": 0.05, "3": 0, "4": 0, "5": 0}


def test_the_chart_is_in_the_readers_language(cli):
    out = cli("troy", "odds", "--dice", 8, "--against", 6, "--dk", 2, "--lang", "fr").out
    assert "54,7\u00a0%" in out and "Coup critique" in out and "2 dK" in out and "█" in out


def test_advice_for_scripts(cli):
    answer = cli("troy", "odds", "--dice", 1, "--dk", 1, "--json").json
    # Two dice at 6 succeed on hit-hit, hit-blank and blank-hit: 0.25 + 0.4.
    assert answer["with_dk"] == pytest.approx([0.5, 0.5 * 2 / 3 + 0.65 / 3])
    assert answer["best_spending"][1] == {"dice": 1, "easing": 0, "chance": 0.65}


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("--dice 501", "--dice goes from 0 to 500"),
        ("--dice -1", "--dice goes from 0"),
        ("--dice 3 --against 9999", "--against goes from"),
        ("--dice 3 --dk 31", "--dk goes from 0 to 30"),
        ("--dice 3 --against-difficulty 7", "needs --against"),
        ("--dice 3 --once", "needs --specialty"),
    ],
)
def test_bad_input_names_the_flag(cli, arguments, named):
    ran = cli("troy", "odds", *arguments.split())
    assert (ran.code, ran.out) == (2, "") and named in ran.err
