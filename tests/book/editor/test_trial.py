import base64

import pytest
from playwright.sync_api import expect

from tests.book.editor.writing import BOOK, at_caret, workshop, write
from tests.browsing import connected, send
from tests.inspection import flaws

pytestmark = pytest.mark.sweep


def test_a_trial_leads_back_to_its_line_and_an_ordinary_table_does_not(people):
    page = workshop(people)
    expect(page.locator("[name=paragraph] option")).to_have_count(4)
    page.get_by_role("tab", name="Try").click()
    page.select_option("[name=paragraph]", "yard")
    page.get_by_role("button", name="Play from here").click()
    connected(page).get_by_role("button", name="Go in").click()
    expect(page.locator("#screen")).to_contain_text("The wheel is still.")
    assert not flaws(page)
    page.get_by_role("link", name="Edit this paragraph").click()
    expect(page.locator("#outline-here")).to_have_text("§ Old mill")
    assert at_caret(page) == "## Old mill"

    table = page.request.post("/api/v1/tables", data={"game": "book", "starter": "file"}).json()["table"]
    page.goto(f"/t/{table}/")
    send(connected(page), "open_book", file={"name": "book.md", "data": base64.b64encode(BOOK.encode()).decode()})
    send(page, "set_out")
    expect(page.locator("#screen")).to_contain_text("A rope hangs here.")
    expect(page.get_by_role("link", name="Edit this paragraph")).to_have_count(0)


def test_the_try_tab_asks_only_for_what_the_rules_have(people):
    page = workshop(people, "---\nrules: none\n---\n## door\nA door.\n~ win\n")
    page.get_by_role("tab", name="Try").click()
    expect(page.locator("[name=paragraph] option")).to_have_text(["door"])
    expect(page.locator("#workshop-play label:visible")).to_have_count(1)

    write(page, "---\nrègles: classiques\nskill: 1d3+4\npotions: fortune\n---\n## hall\nA hall.\n- [Wait](#hall)\n")
    expect(page.locator("[name=paragraph] option")).to_have_text(["hall"])
    expect(page.locator("#workshop-play [name=power]")).to_be_hidden()
    expect(page.locator("#workshop-play [name=skill]")).to_have_value("6")
    expect(page.locator("#workshop-play [name=potion]")).to_have_value("fortune")
    page.get_by_role("button", name="Play from here").click()
    expect(connected(page).locator("[data-total=skill] b")).to_have_text("6")
    expect(page.locator("[data-total=power]")).to_have_count(0)


def test_the_try_tab_shows_that_the_starting_gear_is_held(people):
    page = workshop(people, "---\ngear: lamp\n---\n## door\n~ take key\n~ win\n")
    page.get_by_role("tab", name="Try").click()
    expect(page.get_by_role("checkbox", name="lamp")).to_be_checked()
    expect(page.get_by_role("checkbox", name="key")).not_to_be_checked()


@pytest.mark.parametrize(("tab", "button"), [("Try", "#workshop-play button"), ("Publish", "[data-format=html]")])
def test_a_book_with_an_error_leads_to_its_problems(people, tab, button):
    page = workshop(people, "## door\n- [Go](#nowhere)\n")
    expect(page.locator("[data-severity=error]").first).to_be_visible()
    page.get_by_role("tab", name=tab).click()
    page.click(button)
    expect(page.locator("#toast.refusal")).to_contain_text("This book still has errors")
    expect(page.locator("[data-severity=error]").first).to_be_visible()


def test_the_findings_come_back_by_themselves_after_a_cut(people):
    page = workshop(people)
    expect(page.locator("#workshop-title")).to_have_text("4 paragraphs")
    page.context.set_offline(True)
    write(page, BOOK + "## cellar\n~ die\n")
    expect(page.locator("[data-shows=problems] .failure")).to_be_visible(timeout=40_000)
    page.context.set_offline(False)
    expect(page.locator("#workshop-title")).to_have_text("5 paragraphs", timeout=20_000)
