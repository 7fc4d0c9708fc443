"""A wager, a found potion and a stand-in's fight, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.book.helpers import WOUNDS_HERO
from tests.book.pages.test_rulesets import opened
from tests.inspection import flaws

pytestmark = [pytest.mark.browser, pytest.mark.sweep]

BOOK = """---
title: The Pit
rules: classic
potions: none
gear: 3 gold, tonic
---
~ character Mira 9/2
~ potion tonic: stamina +4
## stalls
- [Back Mira](#pit) {stake: 5}
## pit
~ stamina -2
~ fight Ogre 9/8
~ fought by Mira
~ on defeat: continue
~ gold -stake
Mira is carried out.
- [Leave](#street)
## street
~ win
"""


def test_a_bet_on_a_stand_in(people, server):
    page = opened(people, BOOK)
    page.click("[data-command=set_out]")
    expect(page.locator("#choices button")).to_have_count(3)
    page.get_by_role("button", name="Back Mira (stake 2 gold pieces)").click()
    expect(page.locator("#stop")).to_contain_text("Fight as Mira: Skill 9, Stamina 2")
    page.get_by_role("button", name="Drink the tonic").click()
    expect(page.locator("#choices")).to_have_count(0)
    page.click("#stop button")
    expect(page.locator("#fighter-hero")).to_contain_text("Mira")
    expect(page.locator("#sheet")).to_contain_text("Mira")
    expect(page.locator(".entry a[href^='/rule/']").first).to_be_attached()
    expect(page.locator(".entry .rules").first).to_have_css("display", "none")
    expect(page.locator("#hint")).to_have_count(0)
    assert not flaws(page)
    server.script(WOUNDS_HERO)
    page.click("[data-command=fight_round]")
    expect(page.locator(".book-text")).to_contain_text("Mira can fight no more")
    expect(page.locator("#sheet")).not_to_contain_text("Mira")
    expect(page.locator("#choices button")).to_have_text(["Leave"], use_inner_text=True)
