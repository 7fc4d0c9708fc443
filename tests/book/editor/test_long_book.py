"""A long book is edited a part at a time, and stays one text."""

import pytest
from playwright.sync_api import expect

from tests.book.editor.writing import at_caret, workshop

pytestmark = [pytest.mark.browser, pytest.mark.sweep]

PROSE = "The corridor runs on between damp walls. " * 50
MARK = "<!-- TO CONVERT: A draught chills you. -->\n"
LONG = "".join(f"## p{n}\n{PROSE}\n- [On](#p{n + 1})\n\n" for n in range(250)) + f"## p250\n{MARK}~ win\n"


def opened(people):
    page = workshop(people)
    page.set_input_files("#workshop-open input", {"name": "l.md", "mimeType": "text/plain", "buffer": LONG.encode()})
    expect(page.locator("#editor-part")).to_be_visible()
    expect(page.locator("#workshop-text")).to_be_editable()
    return page


def whole_text(page):
    page.select_option("#editor-part", "whole")
    return page.input_value("#workshop-text")


def test_what_is_typed_in_two_parts_is_kept_through_a_reload(people):
    page = opened(people)
    assert len(page.input_value("#workshop-text")) < len(LONG) / 4
    page.locator("#workshop-text").press("Control+Home")
    page.keyboard.type("First.\n")
    page.keyboard.press("Control+g")
    page.keyboard.type("p200\n")
    assert at_caret(page) == "## p200"
    expect(page.locator(".editor-mirror .sought")).to_have_attribute("data-line", "802")
    page.keyboard.type("Second.\n")
    page.reload()
    expect(page.locator("#workshop-text")).to_be_editable()
    assert whole_text(page) == "First.\n" + LONG.replace("## p200", "Second.\n## p200")


def test_the_parts_put_end_to_end_are_the_book(people):
    page, parts = opened(people), []
    for place in range(page.locator("#editor-part option").count() - 1):
        page.select_option("#editor-part", index=place)
        parts.append(page.input_value("#workshop-text"))
    assert len(parts) > 4 and "\n".join(parts) == LONG


def test_the_review_decides_a_passage_outside_the_part_on_show(people):
    page = opened(people)
    page.click("#workshop-tabs-tab-review")
    page.get_by_role("button", name="Only prose").click()
    expect(page.locator("#review-done")).to_be_visible()
    text = whole_text(page)
    assert "DECIDED" in text and text.startswith(LONG.partition(MARK)[0])
