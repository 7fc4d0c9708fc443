import pytest

from tablee.book.files import read_source


def ending(words):
    text = f"1\nTo stay, turn to 2. To leave, turn to 3.\n\n2\n{words}\n\n3\nCongratulations, you have won."
    return read_source("book.txt", text.encode()).text.partition("## 2")[2].partition("## 3")[0]


@pytest.mark.parametrize(
    "words",
    [
        "The ferry sails, taking your last hope along.",
        "The gate shuts. All hope is lost.",
        "The well is dry. Your long march was in vain.",
        "La herse retombe. Tout espoir est perdu.",
        "Le bac s'éloigne, emportant tous vos espoirs.",
    ],
)
def test_lost_hope_is_taken_for_a_defeat(words):
    assert "\n~ die" in ending(words) and "TO CONVERT" not in ending(words)


@pytest.mark.parametrize(
    "words", ["Your march has not been in vain.", "All hope is lost. Then a sail appears. You wave. They see you."]
)
def test_hope_that_is_not_lost_for_good_is_left_to_the_author(words):
    assert "TO CONVERT" in ending(words)
