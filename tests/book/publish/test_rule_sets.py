"""An edition has the rules and the boxes of its own book, and no others."""

import html
import io
import re
import zipfile

import pytest
from pypdf import PdfReader

from tablee.book.files import Source
from tablee.book.publish import FORMATS, edition_of, publish
from tablee.book.publish.blocks import plain_text

STORY = "## dock\nThe hatch is shut.\n- [Open it](#bridge)\n## bridge\n~ win\n"
FIGHT = STORY.replace("~ win", "~ fight Rat 5/2\n~ win")


def source(settings, text=STORY):
    return Source("book.md", f"---\nlanguage: en\n{settings}\n---\n{text}")


def words(book, extension):
    data = publish(book, extension)
    if extension == "pdf":
        return " ".join(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages).split()).lower()
    if extension == "epub":
        archive = zipfile.ZipFile(io.BytesIO(data))
        data = b"".join(archive.read(name) for name in archive.namelist() if name.endswith("html"))
    return re.sub(r"(?s)<style.*?</style>|:: Style \(Book\).*", "", html.unescape(data.decode())).lower()


def chapter(book):
    return " ".join(plain_text(block.spans) for block in edition_of(book).rules)


@pytest.mark.parametrize("extension", FORMATS)
def test_a_story_of_choices_has_no_rules_and_no_sheet(extension):
    text = words(source("rules: none"), extension)
    assert "the hatch is shut" in text
    assert not re.findall("the rules|adventure sheet|sword|spell|stamina|dice|potion|meal", text)


@pytest.mark.parametrize("extension", FORMATS)
def test_a_story_has_the_boxes_that_it_uses(extension):
    text = words(source("rules: none\ngear: keycard", f"~ counter oxygen {{start: 5}}\n{STORY}"), extension)
    assert all(each in text for each in ("adventure sheet", "items", "the keycard", "oxygen score, which starts at 5"))
    assert not re.findall("code words|gold|foes|stamina|potion|meal", text)


@pytest.mark.parametrize("extension", FORMATS)
def test_the_classic_rules_have_no_power(extension):
    text = words(source("rules: classic\npotions: none\nskill: 1d3+4", FIGHT), extension)
    assert all(each in text for each in ("1d3 + 4", "you start with 10 meals", "attack strength", "foes"))
    assert not re.findall("power|spell|dream|potion|drink|sword", text)


def test_the_rules_give_the_books_own_dice_gear_and_potions():
    text = chapter(source("skill: 1d6+4\nluck: 9\nmeals: 2\ngear: bow, lantern\npotions: fortune\ndoses: 2"))
    assert (
        "For your Skill, roll one die and add 4. For your Stamina, roll two dice and add 12. Your Luck is 9. "
        "For your Power, roll two dice and add 6."
    ) in text
    assert "You start with this equipment: the bow and the lantern. You start with 2 meals." in text
    assert "You carry one potion. You have 2 doses of it" in text
    assert not re.findall("sword|Potion of Skill|Potion of Strength", text)


@pytest.mark.parametrize(
    ("introduction", "ours"),
    [
        ("For SKILL and LUCK, roll one die and add 6. For *STAMINA*, roll two dice and add 12.", "For your Skill"),
        ("HABILETÉ : 1d6+6. ENDURANCE : 2d6+12. CHANCE : 1d6+6.", "For your Skill"),
        ("Roll two dice: at most your LUCK, you are Lucky; above it, you are Unlucky.", "Testing your Luck"),
        ("Each side rolls two dice and adds its SKILL, which gives its Attack Strength.", "A fight goes in rounds"),
        ("Each of your Provisions restores 4 STAMINA points.", "A meal gives back"),
        ("You have 10 Provisions.", "You start with 10 meals"),
    ],
)
def test_what_the_introduction_explains_is_not_explained_again(introduction, ours):
    whole, shorter = (chapter(source("rules: classic", f"{text}\n{FIGHT}")) for text in ("", introduction))
    assert ours in whole
    assert ours not in shorter
    assert "Choose one of these potions" in shorter


@pytest.mark.parametrize(
    ("introduction", "tags", "is_told"),
    [("You have 5 Gold Pieces.", "", False), ("You have 15 Gold Pieces.", "", True), ("5 gold.", " {max: 20}", True)],
)
def test_the_starting_gold_is_printed_once(introduction, tags, is_told):
    book = source("rules: classic", f"{introduction}\n~ counter gold {{start: 5}}{tags}\n{FIGHT}")
    assert ("You start with 5 gold" in chapter(book)) == is_told


@pytest.mark.parametrize(
    "introduction",
    [
        "Roll dice for your SKILL, STAMINA and LUCK as usual. You will be lucky to see your provisions last.",
        "For SKILL and LUCK, roll one die and add 3. For STAMINA, roll two dice and add 12. You have 2 meals.",
    ],
)
def test_an_introduction_that_only_mentions_the_rules_or_gives_other_values_takes_none_away(introduction):
    assert chapter(source("rules: classic", f"{introduction}\n{FIGHT}")) == chapter(source("rules: classic", FIGHT))


@pytest.mark.parametrize("rules", ["df28", "classic"])
def test_a_stand_in_is_denied_spells_only_where_there_are_any(rules):
    text = "~ character Mira 9/14\n## a\n~ fight Rat 5/4\n~ fought by Mira\n~ on defeat: b\n~ win\n## b\n~ die"
    printed = chapter(source(f"rules: {rules}", text))
    assert "fights in your place" in printed
    assert ("spell" in printed) == (rules == "df28")
