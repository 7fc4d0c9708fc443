"""The Workshop's shelf in the pocket edition."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from tests.book.workshop import shelving
from tests.browsing import LAPTOP
from tests.pocket.shelves import Tab

REEF = "/workshop/book/documents/reef-0001"
# The next page takes a moment to show, and any news of the open book makes the Workshop write that book's address.
TAP_AS_THE_ADDRESS_IS_WRITTEN = "link => { link.click(); dispatchEvent(new Event('popstate')); }"


def read(tab, method, address, body=None):
    return json.loads(tab.ask(method, address, body)["body"])


@given(st.lists(st.tuples(st.sampled_from(["laptop-1", "phone-01"]), st.booleans()), min_size=1, max_size=12))
def test_a_text_only_ever_gives_way_to_one_that_follows_it(steps):
    """Each writer adds a word to the text that they have. Some answers are lost."""
    tab, texts, bases = Tab(), {}, {}
    for count, (writer, is_answered) in enumerate(steps, 1):
        texts[writer] = f"{texts.get(writer, '')} {count}"
        saving = {"writer": writer, "count": count, "base": bases.get(writer, ""), "name": "a", "text": texts[writer]}
        stamp = read(tab, "PUT", REEF, saving)["stamp"]
        if is_answered:
            bases[writer] = stamp
    whole = read(tab, "GET", f"{REEF}/whole")
    versions = [tab.ask("GET", f"{REEF}/parts/{each['text_part']}")["body"].decode() for each in whole["versions"]]
    assert set(texts.values()) <= {whole["text"], *versions}
    assert bool(versions) == (len(texts) > 1)


def test_a_book_is_renamed_listed_and_deleted():
    tab = Tab()
    tab.ask("PUT", REEF, {"writer": "writer-1", "count": 1, "name": "reef.md", "text": "# Reef"})
    tab.ask("PATCH", REEF, {"title": "<Récif>"})
    assert "&lt;Récif&gt;" in tab.ask("POST", "/workshop/book/panels/shelf")["body"]
    tab.ask("DELETE", REEF)
    assert read(tab, "GET", REEF)["reasons"][0]["code"] == "shelf.refused.gone"
    assert tab.store.documents == {"records": {}, "parts": {}}


@pytest.mark.sweep
def test_the_shelf_takes_in_released_drafts_and_outlives_the_browser(device, host):
    page = device.open(host.url, size=LAPTOP)
    expect(page.locator(".hero")).to_be_visible()
    shelving.plant(page)
    page.goto(f"{host.url}?/workshop")
    expect(shelving.editor_of(page)).to_have_value(re.compile("Le vent tombe"))
    shelving.assert_released_drafts_are_whole(page)
    shelving.row_of(page, "notes.md").get_by_role("button", name="Supprimer").click()
    expect(page.locator("#workshop-books > li")).to_have_count(2)
    page.get_by_role("link", name="Le Phare").evaluate(TAP_AS_THE_ADDRESS_IS_WRITTEN)
    expect(page.locator("#workshop-book-title")).to_have_text("Le Phare")
    shelving.write(page, shelving.book("Le Phare"))
    address = page.url
    device.quit()

    page = device.open(f"{address}&line=4", size=LAPTOP)
    expect(shelving.editor_of(page)).to_have_value(shelving.book("Le Phare"))
    expect(page.locator("#workshop-text")).to_be_focused()
    assert set(shelving.on_shelf(page)) == {"La Dune", "Le Phare"}
