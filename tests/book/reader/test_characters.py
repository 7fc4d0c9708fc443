"""Characters, hits, stakes, items to pick and the book's own potions, played with scripted dice."""

import random

import pytest

from tablee.book.cli.saves import read_save, write_save
from tablee.book.reader import commands as do
from tablee.book.reader.state import Reading
from tablee.dice.faces import random_draw
from tablee.engine import File, Refusal, play
from tablee.games.df28.fight import Fight
from tablee.games.df28.hero import Hero
from tests.book.helpers import WOUNDS_FOE, WOUNDS_HERO, Reader, opened, random_command

CAST = "~ character Mira 9/4/7\n~ character the Ogre 9/6\n~ bonus attack +5\n"
BOOK = f"""{CAST}
## bridge
~ fight Ogre
~ fought by Mira {{unless: alone}}
~ spell handicap
~ flee: camp {{hits: 1}} {{cost: 1}}
~ on defeat: camp
~ win
## camp
- [Heal](#bridge) {{then: stamina of Mira +9}}
- [Again](#bridge)
- [Alone](#bridge) {{then: note alone, Ogre's skill -2}}
"""


def totals(hero):
    return hero.skill, hero.stamina, hero.luck


def test_a_stand_in_fights_with_their_own_totals_and_none_of_the_heros_help():
    played = Reader(BOOK)
    assert str(played.view.stop.label) == "Fight as Mira: Skill 9, Stamina 4, Luck 7"
    encounter = played.proceed().fight.encounter
    assert (totals(played.hero), encounter.modifiers, encounter.spells) == ((9, 4, 7), (), ())
    played.round([*WOUNDS_FOE, 6, 6], ["test"]).round(WOUNDS_HERO).round(WOUNDS_HERO)
    assert (played.at, played.view.fate, totals(played.hero)) == ("camp", "", (9, 20, 10))
    assert [played.score(each) for each in ("mira:stamina", "mira:luck", "ogre:stamina")] == [0, 6, 5]


def test_while_a_stand_in_fights_the_sheet_keeps_the_heros_totals_and_belongings():
    during = Reader(BOOK, belongings="meals=3").proceed().view
    assert (during.hero.hero.stamina, during.hero.hero.meals) == (4, 3)
    assert ("Your hero's Stamina", 20) in [(str(name), value) for name, value in during.counters]


def test_a_beaten_stand_in_loses_at_once_and_a_healed_one_stops_at_the_start():
    played = Reader(BOOK).proceed().round(WOUNDS_HERO).round(WOUNDS_HERO)
    assert played.choose("Again").proceed().at == "camp"
    assert played.choose("Heal").proceed().hero.stamina == 4


def test_flight_waits_for_a_hit_and_the_foe_keeps_its_wounds():
    played = Reader(BOOK).proceed().round(WOUNDS_HERO)
    with pytest.raises(Refusal, match="first hit"):
        played.do(do.Flee())
    played.round(WOUNDS_FOE).do(do.Flee())
    assert (played.score("mira:stamina"), played.hero.stamina) == (1, 20)
    fight = played.choose("Alone").proceed().fight
    assert (fight.lives, fight.encounter.foes[0].skill, played.hero.stamina) == ((4,), 7, 20)


def test_the_heros_own_defeat_is_still_death():
    played = Reader(BOOK, skill=1, stamina=2, belongings="alone").proceed()
    assert played.round(WOUNDS_HERO).view.fate == "dead"


def test_a_save_or_a_new_version_in_the_middle_of_a_stand_ins_fight_keeps_the_hero(tmp_path):
    played = Reader(BOOK).proceed().round(WOUNDS_HERO)
    write_save(tmp_path / "save.json", played.world)
    played.world = read_save(tmp_path / "save.json")
    played.do(do.ReviseBook(File("book.md", f"A preface.\n\n{BOOK}".encode())))
    assert totals(played.hero) == (9, 2, 7)
    played.do(do.ReviseBook(File("book.md", BOOK.replace("hits: 1", "hits: 2").encode())))
    assert (totals(played.hero), played.fight) == ((9, 20, 10), None)


def test_a_fight_counted_in_hits():
    played = Reader("## a\n~ fight Golem 9/2\n~ no damage\n~ on hit 3: continue\n~ win").proceed()
    played.round(WOUNDS_FOE, ()).round(WOUNDS_HERO).round(WOUNDS_FOE, ())
    assert (played.fight.lives, played.view.fate) == ((2,), "")
    assert list(map(str, played.view.fight.modifiers)) == ["Hits landed: 2 of 3"]
    assert played.round(WOUNDS_FOE, ()).view.fate == "won"


def test_a_stake_is_picked_within_the_purse_and_is_then_an_amount():
    text = "~ counter gold {start: 3}\n## a\n- [Bet.](#b) {stake: 2-5}\n## b\n~ gold -stake, gold +3 x stake\n~ win"
    played = Reader(text)
    assert list(played.choices) == ["Bet (stake 2 gold pieces)", "Bet (stake 3 gold pieces)"]
    assert played.choose("Bet (stake 3 gold pieces)").score("gold") == 9


def test_an_item_called_stake_or_any_item_is_still_an_item():
    played = Reader("## a\n~ take stake, any item\n- [Go](#b) {if: stake} {cost: any item}\n## b\n~ win")
    assert played.choose("Go").view.items == ("stake",)


@pytest.mark.parametrize(
    ("tag", "held", "offered"),
    [
        ("cost: any item", "rope, key", ["Pay (give up the rope)", "Pay (give up the key)"]),
        ("cost: any item except rope, lamp", "rope, key", ["Pay (give up the key)"]),
        ("cost: any item", "", []),
        ("then: luck -1, drop any item", "key", ["Pay (give up the key)"]),
        ("then: drop any item", "", ["Pay"]),
    ],
)
def test_the_reader_picks_an_item_among_those_held(tag, held, offered):
    text = f"## a\n- [Pay](#b) {{{tag}}}\n- [No](#c)\n## b\n~ win\n## c\n~ take rope, key, lamp\n~ note seen\n~ win"
    played = Reader(text, belongings=f"seen, {held}".strip(", "))
    assert list(played.choices) == [*offered, "No"]
    if offered:
        assert "key" not in played.choose(offered[-1]).view.items


def test_a_found_potion_is_drunk_once_at_any_stop_but_not_in_a_fight():
    text = "~ potion tonic: stamina +6\n## a\n~ take tonic\n- [On](#b)\n## b\n~ stamina -8\n~ fight Rat 1/9\n~ win"
    assert list(Reader(text).choices) == ["On"]
    with pytest.raises(Refusal, match="during a fight"):
        Reader(text).choose("On").proceed().do(do.Choose(0))
    played = Reader(text).choose("On").choose("Drink the tonic")
    assert (played.hero.stamina, played.view.items, played.choices, bool(played.view.stop)) == (18, (), {}, True)


def test_a_potion_says_what_it_does():
    text = "~ potion of dew: starting luck +1, restore luck\n## a\n~ take potion of dew\n- [On](#b)\n## b\n~ win"
    notes = Reader(text).view.choices[-1].notes
    assert list(map(str, notes)) == ["starting Luck +1", "Luck back to its starting total"]


def test_a_picked_item_is_named_once():
    (choice,) = Reader("## a\n~ take rope\n- [Pay](#b) {cost: 1 luck, any item}\n## b\n~ win").view.choices
    assert (choice.text, list(map(str, choice.notes))) == ("Pay (give up the rope)", ["costs 1 Luck point"])


def test_a_characters_total_is_told_when_it_changes_and_then_stays_on_the_sheet():
    played = Reader(f"{CAST}## a\n~ Mira stamina -3\n- [Rest](#b)\n## b\n~ restore Mira's stamina\n- [On](#a)")
    assert "Stamina of Mira: 1, instead of 4." in [str(each.fact.says) for each in played.view.blocks if each.fact]
    assert played.view.counters == (("Stamina of Mira", 1),)
    assert played.choose("Rest").view.counters == ()


def test_testing_a_characters_luck_costs_that_character_a_point():
    played = Reader(f"{CAST}## a\n~ test Mira luck: b, b\n## b\n~ win", belongings="luck of Mira=5")
    assert str(played.view.stop.label) == "Roll 2d6: you need 5 or less (Luck of Mira)"
    assert (played.proceed([1, 1]).score("mira:luck"), played.hero.luck) == (4, 10)


def test_a_condition_reads_the_stake():
    text = "~ counter gold {start: 3}\n## a\n- [Bet](#b) {stake: 3}\n## b\n~ die {if: stake < 2}\n~ win"
    fates = [Reader(text).do(do.Choose(place)).view.fate for place in range(3)]
    assert fates == ["dead", "won", "won"]


@pytest.mark.parametrize("seed", range(3))
def test_in_random_play_the_hero_waits_only_while_a_stand_in_fights(seed):
    chance, world = random.Random(seed), opened(BOOK)
    for _command in range(60):
        world = play(world, random_command(world, chance), dice=random_draw(seed + _command), answers=_keep).world
        reading, fight = world.first(Reading), world.first(Fight)
        is_standing_in = bool(fight and fight.encounter.stand_in)
        assert bool(reading and reading.waiting_hero) == is_standing_in == (world.only(Hero).name == "Mira")


def _keep(_world, _question):
    return "keep"
