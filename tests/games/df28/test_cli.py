import pytest


def test_new_heroes_cover_the_ranges_of_the_dice(cli):
    heroes = cli("df28", "new", "--count", 500, "--seed", 1, "--json").json
    ranges = {name: (min(hero[name] for hero in heroes), max(hero[name] for hero in heroes)) for name in heroes[0]}
    assert ranges == {"skill": (7, 12), "stamina": (14, 24), "luck": (7, 12), "power": (8, 18)}


def test_people_read_the_same_hero_in_their_language(cli):
    (hero,) = cli("df28", "new", "--seed", 4, "--json").json
    lines = [line.split() for line in cli("df28", "new", "--seed", 4, "--lang", "fr").out.splitlines()]
    assert ["Habileté", "Endurance", "Chance", "Pouvoir"] in lines
    assert [str(value) for value in hero.values()] in lines


@pytest.mark.parametrize("count", [0, -1, 10**9])
def test_a_bad_count_names_the_limit(cli, count):
    ran = cli("df28", "new", "--count", count)
    assert (ran.code, ran.out) == (2, "")
    assert "from 1 to 100000" in ran.err
