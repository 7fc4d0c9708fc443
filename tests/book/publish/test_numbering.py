import pytest

from tablee.book.compiler import compile_book
from tablee.book.problems import BookError
from tablee.book.publish.numbering import numbers_of
from tests.book.map.long_book import long_book

TIED = """---
offset: 10
---
## shore
- [Sleep](#dream) {switch}
- [Press the wall](#vault) {add: 20}
- [Go](#tower)
## dream {dream}
- [Wake](#shore) {switch}
## vault
- [Go](#7)
## 7
~ die
## tower {number: 400}
- [Sleep](#clouds) {switch}
## clouds {dream}
~ win
"""


@pytest.fixture(scope="module")
def long():
    book = compile_book(long_book())
    return book, numbers_of(book)


def test_numbers_run_from_the_start_to_the_victory(long):
    book, numbers = long
    assert sorted(numbers.values()) == list(range(1, 401))
    assert (numbers["p1"], numbers["p400"]) == (1, 400)
    gaps = [abs(numbers[key] - numbers[to]) for key, each in book.paragraphs.items() for _line, to in each.links()]
    assert sum(gap <= 2 for gap in gaps) < len(gaps) / 100


def test_only_the_seed_reshuffles(long):
    book, numbers = long
    assert numbers_of(compile_book(long_book().replace("Words", "Other words"))) == numbers
    assert sum(numbers_of(book, seed=1)[key] == numbers[key] for key in ("p2", "p3", "p4", "p5")) <= 1


def test_a_new_paragraph_moves_few_others_and_none_of_an_earlier_edition(long):
    _book, numbers = long
    grown = compile_book(long_book() + "\n## added\n~ die\n")
    assert len(numbers.items() - numbers_of(grown).items()) < 20
    assert numbers_of(grown, earlier=numbers) == numbers | {"added": 401}


@pytest.mark.parametrize("seed", range(3))
def test_pins_and_offsets_are_kept(seed):
    assert numbers_of(compile_book(TIED), seed) == {
        "shore": 1, "dream": 11, "vault": 21, "7": 7, "tower": 400, "clouds": 410,
    }  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        TIED.replace("add: 20", "add: 10"),
        TIED.replace("## 7", "## 410").replace("#7", "#410"),
        TIED.replace("## clouds {dream}", "## clouds {dream} {number: 9}"),
        "## 1\n- [x](#a) {add: -5}\n## a\n~ win",
    ],
)
def test_offsets_that_cannot_hold_are_refused(text):
    with pytest.raises(BookError, match="No numbering fits"):
        numbers_of(compile_book(text))
