from dataclasses import replace

import pytest

from tablee.base.i18n import language
from tablee.book.compiler import compile_book
from tablee.book.review.form import Writer
from tablee.book.review.lines import retargeted
from tablee.book.review.reading import read_rule
from tablee.book.review.words import in_words

LINES = [
    "~ stamina -1d6+1, take rope, lamp {once}",
    "~ meals = 0 {unless: sword and shield}",
    "~ restore luck, forget oath {if: rope or not lamp}",
    "~ skill +1 {beyond} {if: visited 2}",
    "~ starting stamina -2 {if: rope} {unless: lamp}",
    "~ endurance -2 {si: corde et or >= 3}",
    "~ go 2 {if: rope and (lamp or skill < luck)}",
    "~ test luck: continue, 2 (stamina -2, drop rope)",
    "~ test stamina 4d6: 2, 3",
    "~ roll 2d6: at most 4 2 (note seen), 5 3, 6-8 continue, 11+ 3, else 2",
    "~ roll 2d6 against skill: below 2, at least 3",
    "~ eat: stamina -3 {no gain}",
    "~ buy lamp: 3 gold, rope",
    "~ offer sling",
    "~ win {if: gold = 3}",
    "- [Pay](#2) {cost: 2 gold} {then: luck +1} {spell: fire} {hidden}",
    "~ fight Old wolf 7/6 {unless: lamp}",
    "~ attack -2 {rounds: 1-2}",
    "~ foe damage 3",
    "~ damage +1",
    "~ each round: stamina -1",
    "~ together",
    "~ flee: 2 {after: 2} {cost: 0}",
    "~ on foe stamina 4: 3",
    "~ on wounded: continue",
    "~ spell fire: foe stamina -3",
    "~ spell handicap",
    "~ flee: 2 {hits: 2}",
    "~ on hit 3: 2",
    "~ drop rope, gold -stake, luck +2 x stake",
    "- [Bet](#2) {stake: 0-3} {then: or -mise}",
    "- [Pay](#2) {cost: 1 gold, any item except rope, sword and shield}",
    "- [Pay](#2) {then: drop any item except rope, sword and shield}",
]


def compiled(line):
    text = f"## 1\n~ take sword and shield\n~ fight Rat 4/4\n{line}\n## 2\n~ win\n## 3\n~ die\n"
    start = compile_book(text).start
    return start.steps, [replace(choice, text="") for choice in start.choices]


@pytest.mark.parametrize("tongue", ["fr", "en"])
@pytest.mark.parametrize("line", LINES)
def test_a_line_means_the_same_after_going_through_the_form(line, tongue):
    rule = read_rule(line, ["sword and shield"])
    assert rule.kind != "written"
    assert compiled(Writer(tongue).line(rule)) == compiled(line)
    with language(tongue):
        assert "~" not in in_words(rule)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("~ luck +1 {unless: gold < 3}", "If Gold is at least 3: Luck +1"),
        ("~ die {if: skill > 9}", "If Skill is at least 10: the adventure ends in a defeat"),
        ("~ go 2 {unless: a or b}", "If the hero does not have “a” and the hero does not have “b”: go to 2"),
        ("~ test luck: continue, 2 (stamina -2)", "Test of Luck. Success: read on. Failure: Stamina −2, then go to 2"),
        ("~ bonus attack +1", "In every fight, the hero's Attack Strength changes by +1"),
        ("~ character Mira 9/14/7", "Mira is a character, whose wounds last: Skill 9, Stamina 14, Luck 7"),
        ("~ potion tonic: stamina +6", "The potion “tonic” may be drunk once: Stamina +6"),
        ("~ fought by Mira {if: pact}", "If the hero has “pact”: in this fight, Mira fights in the hero's place"),
        ("~ fight Ogre", "Fight with Ogre, whose wounds last"),
        ("~ counter throw {hidden}", "The book counts “throw”, starting at 0 (hidden from the reader)"),
        ("~ no damage", "In this fight, the hero's hits wound nobody"),
        ("~ flee: 2 {hits: 2}", "In this fight, the hero may flee for 2 Stamina: go to 2 (after winning 2 rounds)"),
        ("~ gold +2 x stake", "Gold +2 × stake"),
        ("- [Bet](#2) {stake: 5}", "The choice “Bet” is always open (the reader picks a stake, from 1 to 5 in gold)"),
        (
            "- [Pay](#2) {cost: any item except rope}",
            "The choice “Pay” costs an item that the reader picks (except “rope”)",
        ),
        ("~ duel Shade 8/10", "~ duel Shade 8/10"),
    ],
)
def test_a_rule_is_told_in_plain_words(line, words):
    with language("en"):
        assert in_words(read_rule(line)) == words


@pytest.mark.parametrize(
    ("line", "renamed"),
    [
        ("~ stamina -2 {if: visited 2 and gold > 2}", "~ stamina -2 {if: visited 20 and gold > 2}"),
        ("~ roll 1d6: 1-2 2 (luck -2), 3 3, else continue", "~ roll 1d6: 1-2 20 (luck -2), 3 30, else continue"),
        ("~ tenter chance: 2, [3](#3)", "~ tenter chance: 20, 30"),
        ("~ on round 2: 2", "~ on round 2: 20"),
        ("~ flee: 2 {after: 2}", "~ flee: 20 {after: 2}"),
        ("~ spell screen: foe attack -2, go 2", "~ spell screen: foe attack -2, go 20"),
        ("~ aller au 2", "~ aller au 20"),
        ("- [Pay 2](#2) {cost: 2 gold}", "- [Pay 2](#20) {cost: 2 gold}"),
    ],
)
def test_renumbering_changes_paragraphs_and_no_other_number(line, renamed):
    assert retargeted(line, lambda key: f"{key}0") == renamed


@pytest.mark.parametrize(
    "line", ["~ personnage Mira 9/14", "~ potion tonic: stamina +6", "~ fought by Mira {if: pact}"]
)
def test_a_line_for_which_the_form_has_no_fields_stays_as_written(line):
    assert Writer("fr").line(read_rule(line)) == line
