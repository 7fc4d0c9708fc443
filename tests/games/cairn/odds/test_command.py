import json

import pytest

HERO = "Ysolde, 4 HP, 1 Armor, 12 STR, 10 DEX, 10 WIL, sword (d8)"


def test_the_reference_answers(cli, cases):
    entries = [each for each in json.loads((cases / "odds.json").read_text("utf-8")) if each["args"][0] == "cairn"]
    assert entries
    for entry in entries:
        answer = cli(*entry["args"], "--json").json
        assert answer["exact"] is True
        assert answer["win"] == pytest.approx(entry["expect"]["win"], abs=1e-9)


def test_repeated_flags_make_groups_and_a_seed_repeats(cli):
    options = ("--seed", 4, "--fights", 2000, "--json")
    repeated = cli("cairn", "odds", "--pc", HERO, "--pc", HERO, "--foe", "3 HP", "--foe", "3 HP", *options).json
    assert repeated == cli("cairn", "odds", "--pc", f"2 x {HERO}", "--foe", "2 × 3 HP", *options).json
    assert (repeated["exact"], repeated["fights"], len(repeated["falls"])) == (False, 2000, 2)
    assert repeated["interval"][0] < repeated["win"] < repeated["interval"][1]


def test_it_states_its_tactics_and_names_what_it_ignores(cli):
    ran = cli(
        "cairn", "odds", "--pc", f"{HERO}, lucky", "--foe", "Wood Troll", "--foe", "Viper, 3 HP, bite (d4, poison)"
    )
    said = " ".join(ran.out.split())
    for expected in ("Ysolde falls", "95% interval", "first opponent standing", "regaining its HP", "poison", "lucky"):
        assert expected in said


def test_it_speaks_french(cli):
    assert "Ysolde tombe" in cli("cairn", "odds", "--pc", HERO, "--foe", "troll des bois", "--lang", "fr").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--foe", "a big dog"), "No stat line found in “a big dog”"),
        (("--foe", "201 x 3 HP"), "at most 200"),
        (("--foe", "0 x 3 HP"), "someone standing on each side"),
        (("--foe", "3 HP", "--fights", 0), "--fights goes from 1"),
    ],
)
def test_bad_input_exits_with_its_cause(cli, arguments, cause):
    ran = cli("cairn", "odds", "--pc", HERO, *arguments, "--json")
    assert (ran.code, ran.out) == (2, "")
    assert cause in " ".join(ran.err.split())
