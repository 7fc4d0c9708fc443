"""The two halves of the Workshop show the same book, at the same place."""

import pytest
from playwright.sync_api import expect

from tests.book.review.test_page import MANUSCRIPT, SLOW, open_file, start, workshop
from tests.browsing import LAPTOP

pytestmark = [pytest.mark.browser, pytest.mark.sweep]


def test_the_editor_shows_the_paragraph_under_review_and_leaves_it_the_focus(people):
    page = workshop(people, size=LAPTOP)
    open_file(page, "ferry.txt", MANUSCRIPT.encode())
    start(page)
    line = page.get_attribute("#review-card [data-goes-to]", "data-goes-to")
    expect(page.locator(f".editor-mirror .sought[data-line='{line}']")).to_be_in_viewport()
    expect(page.locator("#review-card")).to_be_focused()


def test_another_book_never_shows_the_chance_of_the_last_one(people):
    page = workshop(people, size=LAPTOP)
    chance = page.locator("#workshop-summary [data-from=odds]")
    expect(chance).to_contain_text("%", timeout=SLOW)
    page.route("**/panels/odds", lambda route: None)
    open_file(page, "ferry.txt", MANUSCRIPT.encode())
    expect(page.locator("#workshop-book-title")).to_have_text("The Ferry")
    expect(chance).to_be_empty()
