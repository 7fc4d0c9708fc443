"""What the browser tests share. They read the pages in French."""

from playwright.sync_api import expect

PERSON = [1, 1, 1, 1, *[1] * 10, 10, 10, 5, 5, 5, 4, 4, 4, 3, 3, 4, 6]
"""15 STR, 12 DEX, 10 WIL and 6 HP. The second face picks the given name."""
KIT = [6, 6, 6, 15, 1, 6, 2, 4, 1, 6, 17]
"""18 gold, chainmail, a sword and four small things: six slots."""


def person(given_name):
    return [PERSON[0], given_name, *PERSON[2:]]


def tap(page, *labels):
    """Tap these buttons in turn, the open panel's before the screen's. Each label is one tap."""
    for label in labels:
        button = page.get_by_role("button", name=label).filter(visible=True).last
        button.click()
        expect(page.locator("button[aria-busy]")).to_have_count(0)


def roll_up(page, server, given_name):
    server.script([*person(given_name), *KIT])
    tap(page, "Tirer un personnage")
    expect(page.locator(".cairn-sheet")).to_be_visible()


def row(warden, name):
    return warden.locator(".cairn-row", has=warden.locator(".cairn-name b", has_text=name))


def field(page, label):
    return page.get_by_label(label, exact=True).filter(visible=True).first


def logged(page, words):
    expect(page.locator("#log")).to_contain_text(words)
