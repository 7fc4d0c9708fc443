import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablee.base.i18n import InputError
from tablee.book.compiler import compile_book, draft
from tablee.book.review.answering import Answer, answered
from tablee.book.review.ranking import Place, ranked
from tablee.book.review.records import Decision, decisions_in, written
from tests.book.importers.reading import imported
from tests.book.review.reviewing import MILL, answer, converted, item, items, rules_in, write

CELLAR = "- [If you have a *lantern*, go down to the cellar and turn to 2.](#2)"


def test_an_accepted_rule_takes_the_place_of_its_mark_and_quotes_its_sentence():
    text = answer(MILL, "brass key", guess=1)
    book = draft(text).book
    assert rules_in(text, "1")[:2] == ["~ stamina -1", "~ note brass key"]
    assert book.unconverted == draft(MILL).book.unconverted - 1
    assert "You find a brass key under the mat." in book.said.values()


def test_only_prose_changes_no_rule_and_settles_an_older_comment_too():
    text = answer(MILL, "ghost", "prose")
    assert rules_in(text, "6") == ["~ die"]
    assert draft(text).book.unconverted == draft(MILL).book.unconverted - 1


def test_a_term_lands_under_the_foes_and_another_rule_never_parts_them():
    text = answer(answer(MILL, "gloom"), "stench")
    foes = ["~ fight Grey rat 4/4", "~ fight Black rat 5/4"]
    assert rules_in(text, "2")[:5] == [*foes, "~ together", "~ attack -1", "~ luck -1"]


def test_a_bonus_goes_before_the_first_paragraph_and_starting_gear_into_it():
    text = answer(answer(MILL, "gloom", guess=1), "boots")
    assert rules_in(text, "") == ["~ bonus attack -1"]
    assert rules_in(text, "1")[0] == "~ take boots {once}"


def test_two_decisions_about_one_choice_add_up_and_reopen_apart():
    text = answer(answer(MILL, "lantern"), "coin")
    assert rules_in(text, "1")[1] == f"{CELLAR} {{cost: 1 gold}} {{if: lantern}}"
    assert rules_in(answer(text, "lantern", "reopen"), "1")[1] == f"{CELLAR} {{cost: 1 gold}}"


def test_a_throw_leaves_no_choice_that_gets_round_it_and_the_prose_stays_before_it():
    loft = compile_book(answer(MILL, "Trust")).paragraphs["3"]
    assert not loft.choices
    assert "If fortune smiles, turn to 4.\nIf it frowns, turn to 5." in loft.steps[-2].markdown
    assert (loft.steps[-1].passed, loft.steps[-1].failed) == ("4", "5")


def test_a_link_inside_a_sentence_becomes_a_choice_that_can_be_closed():
    text = "## a\n\n[With a key, go in.](#b) Or wait.\n\n<!-- TO CONVERT: With a key, go in. -->\n\n## b\n~ win\n"
    decided = write(text, "key", "- [With a key, go in.](#b) {if: key}")
    assert [choice.condition.flag for choice in compile_book(decided).start.choices] == ["key"]
    assert answer(decided, "key", "reopen") == text


@pytest.mark.parametrize(("words", "name"), [("Congratulations", "4"), ("water closes", "5")])
@pytest.mark.parametrize("verdict", ["win", "die"])
def test_an_ending_is_settled_in_one_answer(words, name, verdict):
    text = answer(MILL, words, verdict)
    assert rules_in(text, name) == [f"~ {verdict}"]
    assert not item(text, words).is_open
    assert answer(text, words, "reopen") == MILL


def test_guessed_defeats_are_confirmed_together():
    guess = "<!-- TODO: `{0}` is taken for a defeat. If it is a victory, write `~ win`. -->\n\n~ die\n"
    text = MILL + "".join(f"\n## {name}\n\nThe end.\n\n{guess.format(name)}" for name in (7, 8))
    text = answered(Answer(text, "confirm_defeats"))
    assert [each.part.name for each in items(text) if each.kind == "ending" and each.is_open] == ["4", "5"]


def test_a_converted_rule_is_corrected_removed_and_restored():
    corrected = write(MILL, converted(MILL, "stamina -1"), "stamina -3")
    assert rules_in(corrected, "1")[0] == "~ stamina -3"
    assert rules_in(answer(corrected, "nail", "prose"), "1")[0] == CELLAR
    assert answer(corrected, "nail", "reopen") == MILL


def test_a_corrected_foe_stays_in_its_fight():
    text = write(MILL, converted(MILL, "Grey rat"), "fight Grey rat 6/6", "no luck")
    assert rules_in(text, "2")[:4] == ["~ fight Grey rat 6/6", "~ fight Black rat 5/4", "~ together", "~ no luck"]


def test_a_rule_edited_by_hand_still_goes_when_its_decision_is_reopened():
    text = answer(MILL, "stench").replace("~ luck -1 {said", "~ luck -2 {said")
    assert answer(text, "stench", "reopen") == MILL


def test_a_counter_stays_while_another_decision_uses_it():
    text = write(write(MILL, "brass key", "counter keys", "keys +1"), "ghost", "keys -1")
    assert rules_in(answer(text, "brass key", "reopen"), "") == ["~ counter keys"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("stamna -2", "Did you mean `stamina`"),
        ("go 99", "no paragraph `99`"),
        ("attack -1", "no fight"),
        ("## 7", "There is no rule"),
        ("take " + "x" * 3000, "at most 40 lines"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(line, cause):
    with pytest.raises(InputError, match=cause):
        write(MILL, "brass key", line)


def test_a_mistake_elsewhere_does_not_stop_the_review():
    assert "~ take brass key" in rules_in(answer(MILL.replace("(#3)", "(#33)"), "brass key"), "1")


def test_an_answer_about_a_passage_that_is_gone_is_refused():
    with pytest.raises(InputError, match="has changed"):
        answer(MILL.replace("under the mat", "in a boot"), item(MILL, "brass key"))


def test_what_weighs_most_comes_first():
    order = ranked(draft(MILL).book, [each for each in items(MILL) if each.is_open])
    assert [each.item.part.name for each in order] == ["4", "5", "1", "1", "3", "", "1", "2", "2", "6"]
    places = {each.item.part.name: each.place for each in order}
    assert [places[name] for name in "1236"] == [
        Place.UNAVOIDABLE,
        Place.ON_A_WAY,
        Place.UNAVOIDABLE,
        Place.UNREACHABLE,
    ]


@given(st.lists(st.sets(st.integers(0, 6), min_size=1, max_size=3), min_size=6, max_size=6))
@settings(max_examples=60)
def test_a_paragraph_is_unavoidable_when_no_victory_is_left_without_it(links):
    def wins(barred):
        reached = {0} - {barred}
        for _step in links:
            reached |= {target for key in reached - {6} for target in links[key]} - {barred}
        return 6 in reached

    choices = ["".join(f"- [On](#p{target})\n" for target in targets) for targets in links]
    text = "".join(f"## p{key}\n<!-- TO CONVERT: x -->\n{body}" for key, body in enumerate(choices)) + "## p6\n~ win\n"
    order = ranked(draft(text).book, [each for each in items(text) if each.is_open])
    unavoidable = {each.item.part.name for each in order if each.place == Place.UNAVOIDABLE}
    assert unavoidable == {f"p{key}" for key in range(6) if wins(None) and not wins(key)}


SUBJECTS = ["boots", "brass key", "lantern", "coin", "gloom", "stench", "Trust"]


@given(st.permutations(SUBJECTS), st.permutations(SUBJECTS))
@settings(max_examples=8)
def test_reopening_every_decision_in_any_order_gives_the_text_back(taken, reopened):
    text = MILL
    for words in taken:
        text = answer(text, words)
    for words in reopened:
        text = answer(text, words, "reopen")
    assert text == MILL


AWKWARD = st.lists(st.sampled_from(["-", "--", ">", "<", "!", "\\", "é", "## ", ":", "added"]), min_size=1).map(
    lambda pieces: "".join(pieces).strip()
)


@given(AWKWARD, AWKWARD, st.sampled_from(["fr", "en"]))
def test_a_decision_is_one_comment_whatever_its_words(sentence, line, language):
    decision = Decision("passage", sentence, (line,), ((line, sentence),), (line, ""), ((line, line), (sentence,)))
    lines = written(decision, language)
    assert list(decisions_in(lines)) == [(0, len(lines), decision)]
    assert len(compile_book("\n".join(["## a", *lines, "~ win"])).start.steps) == 1


def test_an_ending_with_no_clue_is_asked_once():
    text = imported("1\nTurn to 2 or turn to 3.\n\n2\nThe fog lifts.\n\n3\nCongratulations!\n").text
    assert [each.sentence for each in items(text) if each.is_open and each.part.name == "2"] == ["The fog lifts."]


def test_the_meals_that_a_book_never_counts_are_given_at_the_start():
    road = "".join(f"{number}\nYou may eat Provisions. Turn to {number + 1}.\n\n" for number in range(1, 22))
    text = answer(imported(f"{road}22\nCongratulations!\n").text, "Provisions")
    assert rules_in(text, "1")[0] == "~ meals +10 {once}"
    assert imported(text, "book.md").book().unconverted == 0
