"""The reader's page follows the book's rules."""

import pytest
from playwright.sync_api import expect

from tests.browsing import PHONE
from tests.inspection import flaws

pytestmark = pytest.mark.browser

CLASSIC = """---
title: The Toll Bridge
rules: classic
skill: 1d3+7
gear: lantern
potions: strength
---
## bridge
The planks are rotten.
~ test luck: continue, continue (stamina -2)
<!-- TO CONVERT: In the dark you stumble. -->
~ offer sling
- [Cross](#town)
## town
~ win
"""
STORY = """---
title: Orbit
rules: none
---
## airlock
The door hisses.
~ offer key card
- [Go in](#deck) {if: key card}
## deck
~ win
"""


def opened(people, text):
    page = people.start("book", "file", size=PHONE, language="en")
    page.set_input_files("[name=file]", {"name": "b.md", "mimeType": "text/markdown", "buffer": text.encode()})
    return page


def test_a_classic_book_with_a_passage_to_convert(people, server):
    page = opened(people, CLASSIC)
    expect(page.locator("#cover [data-total]")).to_have_count(3)
    page.click("#potions button")
    expect(page.locator("#stop")).to_contain_text("Provisional chances: 1 passage")
    server.script([1, 1])
    page.click("#stop button")
    page.get_by_role("button", name="Take the sling").click()
    expect(page.locator(".book-text")).to_contain_text("You now have the sling")
    page.click("#sheet")
    expect(page.locator("#items li")).to_have_text(["sling", "lantern"])
    expect(page.locator("#spells")).to_have_count(0)
    assert not flaws(page)


def test_a_story_of_choices(people):
    page = opened(people, STORY)
    page.get_by_role("button", name="Begin the story").click()
    page.get_by_role("button", name="Take the key card").click()
    expect(page.locator("#choice-1 button")).to_be_enabled()
    expect(page.locator("[data-total]")).to_have_count(0)
    assert not flaws(page)
    page.click("#choice-1 button")
    expect(page.locator("#fate")).to_contain_text("Start again")


@pytest.mark.parametrize(("text", "words"), [(CLASSIC, "A meal gives back 4"), (STORY, "no hero to roll")])
def test_the_menu_gives_the_rules_of_this_book(people, text, words):
    page = opened(people, text)
    expect(page.locator("#cover, #choices").first).to_be_visible()
    page.click("#menu")
    page.get_by_role("button", name="Rules", exact=True).click()
    expect(page.locator("#panel")).to_contain_text(words)
    assert "Power" not in page.inner_text("#panel") and not flaws(page)
