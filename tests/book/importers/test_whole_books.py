"""Kinds of wording met in whole books, in our own words: what each becomes, and the near misses that are listed."""

from pathlib import Path

import pytest

from tablee.book import marks
from tests.book.importers.reading import imported, rules
from tests.book.importers.test_prose import choices
from tests.book.importers.test_silence import book, listed


def written(language, paragraph):
    """The rules, and the choices with tags, that the paragraph adds to the book."""
    usual = _lines(book(language, "{on}"))
    return [each for each in _lines(book(language, paragraph)) if each not in usual]


def _lines(text):
    return [*rules(text), *(each for each in choices(text) if "{" in each)]


def lines(*, are_converted):
    text = (Path(__file__).parent / "whole_books.txt").read_text(encoding="utf-8")
    cases = [line.split(" ", 1) for line in text.split("\n") if line[:3] in ("en ", "fr ")]
    return [(language, case) for language, case in cases if (" =>" in case) == are_converted]


@pytest.mark.parametrize(("language", "case"), lines(are_converted=True))
def test_it_is_converted_with_nothing_listed(language, case):
    paragraph, _, wanted = case.replace("|", "\n").partition(" =>")
    assert "; ".join(written(language, paragraph)) == wanted.strip()
    assert not listed(language, paragraph)


@pytest.mark.parametrize(("language", "case"), lines(are_converted=False))
def test_the_sentence_in_brackets_is_listed(language, case):
    doubtful = case.partition("[")[2].partition("]")[0]
    assert doubtful
    assert doubtful in listed(language, case.replace("[", "").replace("]", "").replace("|", "\n"))


def test_a_loose_number_is_proposed_as_a_way():
    (mark,) = marks.unconverted(imported(book("fr", "Pour monter, rendez-vous au 3. En bas, le 4 vous attend.")).text)
    assert mark.proposals[0][0].endswith("(#4)")


@pytest.mark.parametrize("told", ["You climb 4 steps.", "You reach a 4-way junction.", "It is 4 o'clock."])
def test_a_number_that_counts_something_is_no_way(told):
    assert not listed("en", told + " {on}")


@pytest.mark.parametrize(
    ("compared", "first", "second"),
    [
        ("lower than both your SKILL and LUCK", "below 3, at least 4 {if: luck <= skill}", "{if: luck > skill}"),
        ("higher than both your SKILL and LUCK", "above 3, at most 4 {if: luck >= skill}", "{if: luck < skill}"),
        ("lower than either your SKILL or LUCK", "below 3, at least 4 {if: luck >= skill}", "{if: luck < skill}"),
    ],
)
def test_a_throw_against_two_scores_is_made_against_the_one_that_decides(compared, first, second):
    assert written("en", f"Roll two dice. If the total is {compared}, turn to 3. {{else}}") == [
        f"roll 2d6 against luck: {first}",
        f"roll 2d6 against skill: {first.partition('{')[0]}{second}",
    ]
