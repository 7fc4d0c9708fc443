"""The Odds tab in a browser."""

import pytest
from playwright.sync_api import expect

from tests.book.advice.test_odds_panels import BODY, MARK, book
from tests.browsing import LAPTOP
from tests.inspection import flaws

ODDS_TAB, PROBLEMS_TAB = "#workshop-tabs-tab-odds", "#workshop-tabs-tab-problems"


def workshop_with(people, text, **options):
    page = people.arrive("/workshop", language="en", **options)
    expect(page.locator("#workshop-summary")).to_contain_text("paragraphs")
    page.fill("#workshop-text", text)
    return page


@pytest.mark.sweep
def test_advice_leads_to_its_line_and_a_provisional_chance_to_the_review(people):
    page = workshop_with(people, book() + MARK)
    expect(page.locator("#workshop-summary")).to_contain_text("58.3% (provisional, 1 passage to convert)")
    page.click(ODDS_TAB)
    expect(page.locator("#workshop-heroes")).to_contain_text("65.3%")
    editor, jump = page.locator("#workshop-text"), page.get_by_role("button", name="“Jump”")
    expect(jump).to_contain_text("line 11")
    expect(page.locator("#workshop-tabs-odds [aria-busy]")).to_have_count(0)
    assert not flaws(page)

    editor.fill(book(body=BODY.replace("## fork", "## fork\nTwo ways.\n")) + MARK)
    expect(jump).to_contain_text("line 13")
    jump.click()
    assert editor.evaluate("area => area.value.slice(area.selectionStart)").startswith("- [Jump]")
    page.locator("#workshop-route").get_by_role("button", name="Review that passage").click()
    expect(page.locator("#workshop-tabs-review")).to_be_visible()


@pytest.mark.sweep
def test_the_hero_form_follows_the_books_rules(people):
    page = workshop_with(people, book("rules: classic\nskill: 1d3+4\nstamina: 4\nluck: 7"), size=LAPTOP)
    page.click(ODDS_TAB)
    summary, form = page.locator("#workshop-summary"), page.locator("#workshop-hero")
    expect(summary).to_contain_text("Hero 6/4/7: 41.7%")
    expect(form.get_by_label("Skill")).to_have_value("6")
    expect(form.get_by_label("Power")).to_be_hidden()
    page.get_by_role("button", name="7/4/7").click()
    expect(summary).to_contain_text("Hero 7/4/7: 58.3%")

    page.fill("#workshop-text", book("rules: classic", "## end\n~ wim"))
    expect(form).to_be_hidden()
    page.fill("#workshop-text", book("rules: none", "## end\n~ win"))
    expect(summary).to_contain_text("Best choices: 100")
    expect(form).to_be_hidden()
    page.fill("#workshop-text", book("skill: 9\nstamina: 5\nluck: 7\npower: 3"))
    expect(summary).to_contain_text("Hero 7/5/7/3: 58.3%")
    expect(form.get_by_label("Power")).to_have_value("3")


def test_turns_follow_each_other_only_while_the_tab_shows_and_the_text_stands(people):
    """The test answers for the server about all heroes, so that each turn lasts as long as the test likes."""
    page, held = workshop_with(people, book(), size=LAPTOP), []
    summary, heroes = page.locator("#workshop-summary"), page.locator("[data-shows=heroes]")
    expect(summary).to_contain_text("58.3%")
    page.route("**/panels/heroes", lambda route: held.append(route))

    def turn():
        while not held:
            page.wait_for_timeout(20)
        return held.pop(0)

    def answer(route, words, rules="first"):
        notes = f'<template data-notes="{words}" data-rules="{rules}" data-next="8"></template>'
        route.fulfill(body=f"{notes}<p>{words}</p>", content_type="text/html")

    def sent(route):
        return [route.request.post_data_json.get(name) for name in ("seconds", "carry_on", "heroes_notes")]

    page.click(ODDS_TAB)
    first = turn()
    assert sent(first) == [4, False, None]
    answer(first, "rough")
    second = turn()
    assert sent(second) == [8, True, "rough"]
    page.click(PROBLEMS_TAB)
    answer(second, "closer")
    expect(heroes).to_have_text("closer")
    page.locator("#workshop-hero [name=skill]").evaluate(
        "field => { field.value = 8; field.dispatchEvent(new Event('input', { bubbles: true })); }"
    )
    expect(summary).to_contain_text("72.2%")
    assert not held

    page.click(ODDS_TAB)
    long = turn()
    assert sent(long) == [8, True, "closer"]
    page.fill("#workshop-text", book(body=BODY.replace("1 won, 2-6", "1-5 won, 6")))
    expect(summary).to_contain_text("83.3%")
    answer(turn(), "new rules", rules="second")
    expect(heroes).to_have_text("new rules")
    answer(long, "old rules")
    last = turn()
    assert sent(last) == [8, True, "new rules"]
    expect(heroes).to_have_text("new rules")
    last.abort()
