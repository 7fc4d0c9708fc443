import pytest

from tablee.book.files import Source
from tablee.book.publish import edition_of
from tablee.book.publish.blocks import plain_text
from tests.book.publish.test_sentences import texts

OPENING = "~ character Mira 9/14/7\n~ character Ogre 8/12\n~ potion élixir: stamina +6\n"


def edition(lines, tongue):
    text = f"---\nlanguage: {tongue}\n---\n{OPENING}## 1\n{lines}\n## 2\n~ take corde, lamp\n~ win\n"
    return edition_of(Source("book.md", text))


@pytest.mark.parametrize(
    ("lines", "english", "french"),
    [
        ("~ Ogre skill -1\n~ win", "Deduct 1 point from the Skill score of the Ogre.", "du total d’Habileté de l’Ogre"),
        ("~ go 2 {if: Mira stamina <= 4}\n~ win", "the Stamina score of Mira is 4 or less", "d’Endurance de Mira"),
        ("~ gold +2 x stake\n~ win", "Add twice your stake to your purse.", "le double de votre mise"),
        ("- [Bet](#2) {stake: 5}", "Bet: note a stake of 1 to 5 gold pieces", "une mise de 1 à 5"),
        ("- [Give](#2) {cost: any item}", "Give: give up one item of your choice and", "un objet de votre choix"),
        ("- [Run](#2) {cost: 1 Mira stamina}", "1 point from the Stamina score of Mira", "d’Endurance de Mira"),
        ("~ go 2 {if: stake >= 3}\n~ win", "If your stake is 3 or more", "Si votre mise est de 3 ou plus"),
        ("~ test Mira skill: 2, 2", "equal to the Skill score of Mira", "égal au total d’Habileté de Mira"),
        ("~ fight Ogre\n~ win", "Use the totals that the Ogre has now", "les totaux actuels de l’Ogre"),
        ("~ fight Rat 5/4\n~ fought by Mira\n~ on defeat: 2\n~ win", "Mira fights in your place.", "Mira se bat"),
        ("~ fight Rat 5/4\n~ flee: 2 {hits: 2}\n~ win", "Once you have won 2 rounds, you may flee", "remporté 2"),
        ("~ fight Rat 5/4\n~ no damage\n~ on hit 3: 2", "no damage. Once you have won 3 rounds, stop", "aucun dégât"),
    ],
)
def test_each_rule_is_printed_once_in_either_language(lines, english, french):
    for tongue, words in (("en", english), ("fr", french)):
        assert " ".join(texts(edition(lines, tongue).sections[0]).split()).count(words) == 1


def test_a_fight_that_nobody_can_win_prints_no_victory():
    assert "If you win" not in texts(edition("~ fight Rat 5/4\n~ no damage\n~ on hit 3: 2", "en").sections[0])


def test_the_sheet_has_a_box_for_each_character():
    assert edition("~ win", "fr").sheet.counters[-2:] == ["Mira", "Ogre"]


def test_the_rules_chapter_gives_characters_and_potions_and_no_counter_for_them():
    rules = " ".join(plain_text(block.spans) for block in edition("- [Bet](#2) {stake: 5}", "en").rules)
    assert "Mira: Skill 9, Stamina 14, Luck 7. The Ogre: Skill 8, Stamina 12." in rules
    assert "outside a fight: regain 6 Stamina points." in rules
    assert "Keep track" not in rules
