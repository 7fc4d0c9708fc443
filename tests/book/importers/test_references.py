import pytest

from tablee.book.importers.references import references_of


@pytest.mark.parametrize(
    ("words", "targets"),
    [
        ("Rendez-vous dans ce cas au 61.", ["61"]),
        ("Rendez-vous pour cela tout droit au 19.", ["19"]),
        ("Vous irez alors au 53.", ["53"]),
        ("Vous vous rendrez au 5.", ["5"]),
        ("Carry on down the lane to 91.", ["91"]),
        ("Press on to 7.", ["7"]),
        ("Vous irez au 12 rue des Lilas.", []),
        ("The cliffs go on to 300 feet.", []),
    ],
)
def test_words_between_the_verb_and_its_number(words, targets):
    assert [each.target for each in references_of(words, bare=False)] == targets
