def test_new_as_json(cli):
    made = cli("cairn", "new", "--count", 20, "--seed", 4, "--json").json
    assert made == cli("cairn", "new", "--count", 20, "--seed", 4, "--json").json
    assert len({each["name"] for each in made}) > 15
    for each in made:
        assert all(3 <= each[key] <= 18 for key in ("str", "dex", "wil", "gold"))
        assert 1 <= each["hp"] <= 6 and 0 <= each["armor"] <= 3 and 12 <= each["age"] <= 50 and each["slots_used"] < 10


def test_new_for_people(cli):
    shown = cli("cairn", "new", "--package", "Rôdeur", "--name", "[b]Inès\x1b", "--lang", "fr").out
    assert all(words in shown for words in ("[b]Inès\ufffd", "FOR", "Arc long", "Limier", "Emplacements 8/10"))


def test_bad_input(cli):
    for arguments, cause in ((("--count", 0), "--count"), (("--package", "bard"), "Knight")):
        ran = cli("cairn", "new", *arguments)
        assert (ran.code, ran.out, cause in ran.err) == (2, "", True)
