import json

import pytest


def test_the_reference_answers(cli, cases):
    entries = [entry for entry in json.loads((cases / "odds.json").read_text("utf-8")) if entry["args"][0] == "df28"]
    assert entries
    for entry in entries:
        assert cli(*entry["args"], "--json").json["win"] == pytest.approx(entry["expect"]["win"], abs=1e-9)


@pytest.mark.parametrize(
    ("flags", "chance"),
    [
        ("--hero 8/2/12 --foe 8/2", 0.75),
        ("--hero 8/2/12 --foe 8/2 --luck never", 0.5),
        ("--hero 7/2/0 --foe 8/1 --foe 3/1 --as-one --attack 1", 0.5),
        ("--hero 8/2/0/1 --foe 12/4 --handicap", 1),
        ("--hero 8/9/0 --foe 8/2 --rounds 1", 575 / 1296),
        ("--hero 8/9/9/2 --foe 2 --dream plain", 15 / 36),
        ("--hero 8/9/0/4 --foe 8/4 --dream duel --damage 2 --foe-damage 2", 0.5),
    ],
)
def test_each_option(cli, flags, chance):
    assert cli("df28", "odds", *flags.split(), "--json").json["win"] == pytest.approx(chance)


def test_people_get_both_chances_and_advice(cli):
    out = cli("df28", "odds", "--hero", "8/2/12", "--foe", "8/2").out
    assert "75.00%" in out and "50.00%" in out
    assert "If you wound first: keep your Luck" in out
    assert "If you are wounded first: test your Luck (50.0%, against 0.0%)" in out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--hero 9/20 --foe 7/6", "--hero: write Skill/Stamina/Luck"),
        ("--hero 9/20/10 --foe 7/600", "Stamina must be from 1 to 99"),
        ("--hero 9/20/10 --foe 7/6 --luck always", "best or never"),
        ("--hero 9/20/10 --foe 7/6 --handicap", "Skill/Stamina/Luck/Power"),
        ("--hero 9/20/10 --foe 7/6 --rounds -1", "from 0 to 99"),
        ("--hero 9/20/10" + " --foe 7/6" * 13, "from 1 to 12 foes"),
        ("--hero 9/20/10 --together" + " --foe 7/20" * 5, "too many to count"),
    ],
)
def test_bad_input_names_its_cause(cli, flags, cause):
    ran = cli("df28", "odds", *flags.split())
    assert (ran.code, ran.out) == (2, "")
    assert cause in " ".join(ran.err.split())
