"""Rules told over several sentences, in both languages, with near misses that must stay listed."""

import random
import re
from pathlib import Path

import pytest

from tablee.book.check import check
from tablee.book.marks import unconverted
from tablee.book.publish import edition_of
from tablee.book.publish.blocks import plain_text
from tests.book.importers.reading import imported

ENDINGS = {
    "en": "8\nCongratulations, you have won.\n9\nYou are dead, and the adventure ends here.\n",
    "fr": "8\nFélicitations, vous avez gagné.\n9\nVous êtes mort, et votre aventure s'achève ici.\n",
}
_TEXT = (Path(__file__).parent / "idioms.txt").read_text(encoding="utf-8")
CASES = dict(case.split("\n", 1) for case in re.split(r"^=== ", _TEXT, flags=re.MULTILINE)[1:])


def manuscript(name):
    paragraphs = re.split(r"^(?=[0-9]+$)", CASES[name].partition("---")[0] + ENDINGS[name[-2:]], flags=re.MULTILINE)
    return "\n".join(sorted(filter(None, paragraphs), key=lambda each: int(each.split()[0]))).replace("\n", "\n\n")


def written(source):
    """Without the sentences that rules quote, and without what a mark only proposes."""
    text = re.sub(r"<!--.*?-->| \{(?:said|dit)\b[^{}]*\}", "", source.text, flags=re.DOTALL)
    return " ".join(text.split())


@pytest.mark.parametrize("name", CASES)
def test_an_idiom_is_converted_and_a_near_miss_is_listed(name):
    source, (kind, *wanted) = imported(manuscript(name)), CASES[name].partition("---")[2].splitlines()
    listed = [mark.sentence for mark in unconverted(source.text)]
    assert [each for each in check(source).problems if each.severity == "error"] == []
    if kind:
        assert any(wanted[0] in each for each in listed), source.text
        assert not any(each.removeprefix("not ") in written(source) for each in wanted[1:]), source.text
    else:
        assert (listed, [each for each in wanted if each not in written(source)]) == ([], []), source.text


@pytest.mark.sweep
@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "--- listed" not in case][::3])
def test_print_adds_no_rule_of_an_idiom_to_the_authors_words(name):
    sections = edition_of(imported(manuscript(name))).sections
    rules = [plain_text(block.spans) for each in sections for block in each.blocks if block.kind == "rule"]
    assert [
        each for each in rules if each not in ("If you win, read on.", "Si vous l’emportez, poursuivez votre lecture.")
    ] == []


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(20))
def test_idioms_in_any_mixture_make_a_book_that_compiles(seed):
    chance = random.Random(seed)
    for _book in range(15):
        tongue = chance.choice(list(ENDINGS))
        names = chance.sample([each for each in CASES if each.endswith(tongue)], 3)
        pieces = [re.split(r"(?<=[.]) |\n+", manuscript(each)) for each in names]
        spare = [each for other in pieces[1:] for each in other if not each.isdecimal()]
        mixed = [each for piece in pieces[0] for each in (piece, *chance.sample(spare, chance.random() < 0.3))]
        source = imported("\n\n".join(mixed))
        assert [each for each in source.draft().errors if each.kind != "broken-link"] == [], source.text
