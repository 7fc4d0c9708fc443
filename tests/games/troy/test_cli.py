from tablee.games.troy.creation.files import read_character


def test_new_as_json(cli):
    made = cli("troy", "new", "--count", 30, "--seed", 1, "--json").json
    assert made == cli("troy", "new", "--count", 30, "--seed", 1, "--json", "--lang", "fr").json
    assert len(made) == 30
    for each in made:
        scores = each["characteristics"]
        assert list(scores) == ["for", "dex", "con", "int", "sag", "cha"]
        assert each["attack"] + each["defense"] + each["save"] == sum(scores.values()) + 2
        assert each["pv"] == scores["con"] + 10 + 10 * ("Troll" in each["atouts"]) + 5 * (
            "Robustesse" in each["atouts"]
        )
        assert (len(each["atouts"]), len(each["travers"])) in ((3, 1), (4, 2))


def test_new_for_people(cli):
    assert "Sage d’Eckmül" in cli("troy", "new", "--archetype", "Sage d'Eckmul", "--lang", "fr").out


def test_saving_never_overwrites(cli, tmp_path):
    path = tmp_path / "troll.json"
    assert cli("troy", "new", "--archetype", "troll", "--save", path).code == 0
    assert read_character(path.read_bytes()).size == "large"
    assert "already exists" in cli("troy", "new", "--save", path).err


def test_bad_input(cli):
    for arguments, message in ((("--count", 0), "from 1 to"), (("--archetype", "elf"), "Try: warrior")):
        ran = cli("troy", "new", *arguments)
        assert (ran.code, message in ran.err) == (2, True)
