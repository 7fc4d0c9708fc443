import json

import pytest

from tests.games.cairn.exchange.sheets import kettlewright


@pytest.fixture
def saved(tmp_path):
    def save(text, name="found.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def test_read_gives_the_fixed_keys(cli, saved):
    nameless, ogre = cli(
        "cairn", "read", saved("3 HP, 12 DEX\n\nOgre\n6 HP, 1 Armor, rock (d8+d8, blast)"), "--json"
    ).json
    expected = {"name": None, "hp": 3, "armor": 0, "str": 10, "dex": 12, "wil": 10, "attacks": []}
    assert {key: nameless[key] for key in expected} == expected
    rock = ogre["attacks"][0]
    assert (ogre["name"], rock["name"], rock["blast"], rock["dice"]) == ("Ogre", "rock", True, [8, 8])


@pytest.mark.parametrize(
    ("damage", "faces", "total"),
    [("d8+d8", "3,5", 5), ("d10+d6+1", "2,6", 7), ("2d6", "3,5", 8), ("d4-1", "3", 2), ("1d6", "4", 4)],
)
def test_the_expression_rolls_as_the_attack_does(cli, saved, damage, faces, total):
    """C-R-2."""
    expression = cli("cairn", "read", saved(f"3 HP, hit ({damage})"), "--json").json[0]["attacks"][0]["expression"]
    assert cli("roll", expression, "--dice", faces, "--json").json["total"] == total


def test_read_points_out_its_doubts_in_french(cli, saved):
    said = " ".join(cli("cairn", "read", saved("Rat, 2 PC, morsure (d4, maladie)"), "--lang", "fr").out.split())
    assert "« maladie » reste en note" in said


def test_stat_lines_become_a_pack_that_checks(cli, saved):
    toml = cli("cairn", "read", saved("Rat, 2 HP, bite (d4)\nRat, 3 HP, 6 STR"), "--to", "pack").out
    assert cli("cairn", "pack", saved(toml, "rats.toml"), "--json").json["monsters"] == ["Rat", "Rat"]
    ran = cli("cairn", "pack", saved(toml.replace("hp = 2", "hpp = 2"), "rats.toml"))
    assert ran.code == 2
    assert "Did you mean “hp”?" in ran.err


def test_a_character_goes_from_one_tool_to_the_other(cli, saved):
    file = saved(json.dumps(kettlewright()))
    converted = saved(cli("cairn", "read", file, "--to", "foundry").out, "actor.json")
    before, after = (cli("cairn", "read", each, "--json").json[0] for each in (file, converted))
    assert before | {"warnings": []} == after
    assert (after["name"], after["armor"], after["attacks"][0]["dice"]) == ("Maëlle", 1, [6, 6])


def test_a_missing_or_senseless_file_exits_with_its_cause(cli, saved, tmp_path):
    for file, cause in ((tmp_path / "none", "There is no file"), (saved("Once upon a time"), "No stat line")):
        ran = cli("cairn", "read", file, "--json")
        assert (ran.code, ran.out, cause in ran.err) == (2, "", True)
