"""Rules whose parts stand in several sentences or paragraphs: prices, rounds of visits, things spent, penalties."""

import pytest

from tests.book.importers.reading import rules
from tests.book.importers.test_prose import choices, listed, story


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The archer asks for 6 Gold Pieces. The scout wants 2. To hire the archer, turn to 9. To hire the scout, "
            "turn to 8. If you cannot afford anyone, turn to 8.",
            ["9 {cost: 6 gold}", "8 {cost: 2 gold}", "8 {if: gold < 2}"],
        ),
        (
            "La barque coûte 6 Pièces d'Or. Le mulet en coûte 2. Si vous voulez louer la barque, rendez-vous au 9. Si "
            "vous préférez le mulet, rendez-vous au 8.",
            ["9 {coût: 6 or}", "8 {coût: 2 or}"],
        ),
        (
            "A bunk costs 1 Gold Piece and a bath costs 3. If you take the bunk, regain 1 STAMINA point. If you pay "
            "for a bath as well, regain 3 STAMINA points. Turn to 9.",
            ["9 {cost: 1 gold} {then: stamina +1}", "9 {cost: 4 gold} {then: stamina +3}", "9 {if: gold < 1}"],
        ),
    ],
)
def test_prices_told_first_go_to_the_choices_that_name_them(text, expected):
    assert (choices(story(text)), listed(story(text))) == (expected, [])


def test_prices_are_listed_if_one_of_them_belongs_to_no_choice():
    text = story("The mule costs 6 Gold Pieces. The cart costs 2 Gold Pieces. To buy the mule, turn to 9, or go to 8.")
    assert "The cart costs 2 Gold Pieces." in listed(text)


@pytest.mark.parametrize(
    ("hub", "back", "expected"),
    [
        ("Attic: turn to 2. Cellar: turn to 3. If you have tried everything, turn to 9.", "Turn to 1.", "if"),
        ("Attic: turn to 2. Cellar: turn to 3. If you have searched both rooms, turn to 9.", "Turn to 1.", "if"),
        (
            "Pour monter, allez au 2. Pour descendre, allez au 3. Si vous avez tout exploré, rendez-vous au 9.",
            "Vous revenez sur vos pas. Rendez-vous au 1.",
            "si",
        ),
    ],
)
def test_to_have_done_everything_is_to_have_taken_each_other_way(hub, back, expected):
    tag = {"if": "{if: visited 2 and visited 3}", "si": "{si: visité 2 et visité 3}"}[expected]
    assert choices(story(hub, back, back))[2] == f"9 {tag}"


@pytest.mark.parametrize(("done", "cellar"), [("all three rooms", "Turn to 1."), ("everything", "Turn to 8.")])
def test_it_is_listed_if_the_count_is_wrong_or_a_way_never_comes_back(done, cellar):
    last = f"If you have searched {done}, turn to 9."
    assert listed(story(f"Attic: turn to 2. Cellar: turn to 3. {last}", "Turn to 1.", cellar)) == [last]


ASKED = ("Add a ruby to your list. Turn to 2.", "If you have a ruby, turn to 3. If not, turn to 8.")


def test_a_thing_placed_where_it_was_asked_for_is_spent():
    text = story(*ASKED, "You set the ruby in the socket. Turn to 9.")
    assert ("drop ruby" in rules(text), listed(text)) == (True, [])


def test_a_thing_placed_is_listed_if_it_is_asked_for_again():
    placed = "You set the ruby in the socket."
    text = story(*ASKED, f"{placed} Turn to 4.", "If you have a ruby, turn to 9. If not, turn to 8.")
    assert ("drop ruby" in rules(text), listed(text)) == (False, [placed])


@pytest.mark.parametrize(
    ("told", "rule"),
    [
        ("All but two of your Provisions are ruined. Turn to 9.", "meals = 2 {if: meals > 2}"),
        ("All your Provisions are spoiled. Turn to 9.", "meals = 0"),
        ("Vous perdez tous vos Repas sauf un. Rendez-vous au 9.", "repas = 1 {si: repas > 1}"),
    ],
)
def test_to_lose_all_but_a_few_gives_none_to_a_hero_who_has_fewer(told, rule):
    assert rules(story(told))[0] == rule


def test_what_may_be_taken_is_loot_though_nothing_asks_for_it():
    assert rules(story("You find two candles, which you may take. Turn to 9."))[0] == "take candles"


def test_a_penalty_lasts_until_the_hero_has_a_weapon_or_is_excused():
    text = story(
        "Add an axe to your list. Turn to 2.",
        "Your axe breaks. Deduct 2 from your Attack Strength until you find a new weapon. Turn to 3.",
        "Add a spear to your list. Turn to 4.",
        "You may ignore the penalty to your Attack Strength. Turn to 9.",
    )
    assert rules(text)[:-2] == [
        "bonus attack -2 {if: penalty 2} {unless: axe or spear}",
        "take axe",
        "drop axe",
        "note penalty 2",
        "take spear",
        "forget penalty 2",
    ]


def test_a_weapon_is_not_asked_for_if_the_hero_has_one_that_no_rule_gives():
    asked = "If you have a weapon, turn to 9."
    assert listed(
        story("You draw your sword. Add a spear to your list. Turn to 2.", f"{asked} If not, turn to 8.")
    ) == [asked]
