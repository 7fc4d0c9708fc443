"""Characters, stakes, items to pick and potions: their misuse is told, and they capture no name of a book's own."""

import pytest

from tablee.book.compiler import compile_book, draft
from tablee.book.program import Amount

CAST = "~ character Mira 9/4/7\n~ character the Ogre 9/6\n"


@pytest.mark.parametrize(
    ("opening", "lines", "words"),
    [
        ("~ character Bo", "", "two totals"),
        ("~ character mira 1/1", "", "already a character"),
        ("~ potion tonic: stamina +1d6", "", "fixed numbers"),
        ("~ potion tonic: take key", "", "fixed numbers"),
        ("~ counter debts {max: 100}", "~ gold -debts", "at most 99"),
        ("", "~ fight Ogre\n~ fought by Myra", "Did you mean `Mira`"),
        ("", "~ fight Ogre\n~ fought by Mira", "on defeat"),
        ("", "~ fight Ogre\n~ on defeat: a", "is death"),
        ("", "~ fight Ogre\n~ fight Mira", "Only one"),
        ("", "~ fight Ogre\n~ as one", "no part"),
        ("", "~ fight Rat 5/5\n~ no damage", "on hit"),
        ("~ counter stake", "- [Bet](#a) {stake: 2}", "Rename the counter"),
        ("", "- [Bet](#a) {stake: 21}", "1 to 20"),
        ("", "- [Bet](#a) {stake: 2} {cost: any item}", "only one thing"),
    ],
)
def test_mistakes_are_told(opening, lines, words):
    (problem,) = draft(f"{CAST}{opening}\n## a\n{lines}\n~ win").errors
    assert words in str(problem.message)


@pytest.mark.parametrize(
    ("opening", "lines", "line", "words"),
    [
        ("", "~ gold -stake", 6, "the stake is 0"),
        ("", "~ drop any item", 6, "only at the end of a choice's"),
        ("", "- [Pay](#a) {cost: any item, 2 gold}", 6, "only at the end of a choice's"),
        ("", "- [Pay](#a) {cost: any item except red tonik}", 6, "Did you mean `red tonic`"),
        ("~ potion tonic: stamina +2", "", 3, "No line gives the potion `tonic`"),
        ("", "~ fight Ogre 9/6", 6, "is a new foe"),
        ("", "- [Bet](#a) {stake: 2} {then: drop red tonic, gold - stake}", 6, "read as a name"),
    ],
)
def test_a_line_that_would_not_do_what_it_says_gets_a_warning(opening, lines, line, words):
    (problem,) = draft(f"{CAST}{opening}\n## a\n~ take red tonic\n{lines}\n~ win").problems
    assert (problem.severity, problem.line) == ("warning", line)
    assert words in str(problem.message)


def test_a_characters_namesake_is_meant_where_the_reader_may_play_either_side():
    fight = "~ fight Ogre 9/6 {if: x}\n~ fight Rat 4/4 {unless: x}\n~ fought by Ogre {unless: x}\n~ on defeat: a"
    assert draft(f"{CAST}## a\n{fight}\n~ win").problems == ()


@pytest.mark.parametrize("name", ["stake", "potion", "any item", "any item except gems", "luck-fear", "gold + stake"])
def test_an_item_keeps_its_name(name):
    book = compile_book(f"~ counter fear\n## a\n~ take key, {name}\n- [Pay](#a) {{cost: {name}}}")
    assert [step.flag for step in book.start.steps] == ["key", name]
    assert [[part.flag for part in choice.price] for choice in book.start.choices] == [[name]]
    assert list(book.counters) == ["fear"]


def test_dice_stay_dice_beside_a_counter_of_that_name():
    change = compile_book("~ counter d6\n## a\n~ stamina -d6\n~ win").start.steps[0]
    assert (change.amount, change.times) == (Amount(0, 1, 6), "")
