"""Manuscripts against the same books in our format. A model wrote the files of `wordings/`."""

import json
import re
from pathlib import Path

import pytest

from tablee.book.files import load
from tablee.book.program import ALWAYS, atoms
from tablee.book.solve.results import Totals
from tablee.book.solve.solver import solve_hero
from tests.book.importers import facts
from tests.book.importers.printing import generated, printed
from tests.book.importers.reading import imported

ONLY_LISTED = {
    "first-trap-foe-loses-fr", "second-h12-fr", "second-h42-en", "third-trap-no-if-fr-a32",
    "third-dice-loss-en-a52", "fourth-skill-effect-en-b39", "fourth-meal-en-b45", "fourth-trap-after-en-b62",
    "sixth-heal-fr", "sixth-link-fr", "sixth-spell-en", "sixth-trap-foe-loss-en",
    "seventh-stamina-test-fr", "seventh-spell-fr", "seventh-together-en",
    "eighth-item-en", "eighth-toll-en", "eighth-loot-en", "eighth-restore-en", "eighth-trap-squire-en",
    "eighth-trap-refund-en", "eighth-trap-swimmer-en", "eighth-trap-promise-en", "eighth-trap-wounded-foe-en",
    "eighth-peage-fr", "eighth-butin-fr", "eighth-trap-dragon-fr", "eighth-trap-mirage-fr", "eighth-trap-noble-fr",
    "eighth-trap-vitrine-fr", "eighth-trap-renfort-fr", "eighth-trap-fiole-fr",
}  # fmt: skip


def wordings():
    for file in sorted((Path(__file__).parent / "wordings").glob("*.txt")):
        for rank, case in enumerate(re.split(r"^=== ", file.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]):
            name, _, texts = case.partition("\n")
            marks = [pytest.mark.sweep] * bool(rank % 8)
            yield pytest.param(name := f"{file.stem}-{name}", *texts.split("--- ours\n"), id=name, marks=marks)


def chance(book):
    win = solve_hero(book, Totals(9, 19, 9, 13), "none").win
    assert win.exact
    return win.low


@pytest.mark.parametrize(("name", "manuscript", "ours"), list(wordings()))
def test_a_manuscript_has_the_chance_of_its_book_or_says_that_it_may_not(name, manuscript, ours):
    book = imported(manuscript).book()
    if name in ONLY_LISTED:
        assert book.unconverted
    else:
        assert chance(book) == pytest.approx(chance(imported(ours).book()), abs=1e-9)


def test_the_small_cases_give_their_chance(cases):
    expected = json.loads((cases / "manuscripts" / "expected.json").read_text(encoding="utf-8"))
    assert {name: chance(load(cases / "manuscripts" / name).book()) for name in expected} == pytest.approx(expected)


def test_combat_skill_is_no_part_of_a_foes_name(cases):
    fight = load(cases / "manuscripts" / "17-combat-skill-name-en.txt").book().start.steps[1]
    assert [(foe.name, foe.skill, foe.life) for foe in fight.foes] == [("Marsh Hag", 8, 9)]


@pytest.mark.parametrize(
    "seed", [*range(12), *(pytest.param(seed, marks=pytest.mark.sweep) for seed in range(12, 200))]
)
def test_a_printed_book_is_imported_with_the_same_chance(seed):
    book = generated(seed, "en" if seed % 2 else "fr", size=3)
    again = imported(printed(book)).book()
    assert again.unconverted == 0
    assert chance(again) == pytest.approx(chance(imported(book).book()), abs=1e-9)


@pytest.mark.parametrize(
    ("name", "paragraphs", "at_least"), [("beast", 40, 66), ("dragon", 100, 74), ("feathers", 50, 41)]
)
def test_each_labelled_passage_of_an_amateur_book_is_a_right_rule_or_is_listed(cases, name, paragraphs, at_least):
    source = load(cases / "books" / "amateur" / facts.BOOKS[name])
    right, _listed, missed = facts.scored(name, source)
    assert source.book().length == paragraphs
    assert len(right) >= at_least
    assert missed == []


def test_a_sum_of_numbers_noted_elsewhere_leads_where_it_adds_up_to(cases):
    book = load(cases / "books" / "amateur" / facts.BOOKS["dragon"]).book()
    (choice,) = (each for each in book.paragraphs["4"].choices if each.when != ALWAYS)
    assert choice.target == str(18 + 7 + 15 + 1 + 26)
    assert {atom.flag for atom in atoms(choice.when)} == {f"number {each}" for each in (18, 7, 15, 1)}
