import random

import pytest
from playwright.sync_api import expect

from tablee.book import adventure
from tablee.book.compiler.layout import lay_out
from tests.book.editor.writing import BOOK, at_caret, workshop, write
from tests.inspection import flaws

# The checker's answer can strip the rows at any time before a frame. A resize observer is told after all of a frame's
# callbacks, so it sees what is drawn.
AFTER_AN_EDIT = """async (area, [start, length, text, scroll]) => {
  area.setRangeText(text, start * area.value.length, start * area.value.length + length);
  area.dispatchEvent(new Event("input"));
  area.scrollTop = scroll * area.scrollHeight;
  const watcher = await new Promise(done => new ResizeObserver((_sizes, self) => done(self)).observe(area));
  watcher.disconnect();
  const [mirror, lines] = [area.previousElementSibling, area.value.split("\\n")];
  const rows = [...mirror.querySelectorAll("[data-line]")];
  return {
    text: mirror.textContent === area.value + "\\n",
    numbers: rows.length > 0 && rows.every(row => row.textContent === lines[row.dataset.line - 1] + "\\n"),
    height: mirror.scrollHeight === area.scrollHeight,
    scroll: mirror.scrollTop === area.scrollTop,
  };
}"""
LOWEST_CONTRAST = """(mirror, theme) => {
  document.documentElement.dataset.theme = theme;
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(part => part / 255)
    .map(part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
    .reduce((sum, part, place) => sum + part * [0.2126, 0.7152, 0.0722][place], 0.05);
  const ground = node => {
    const colour = getComputedStyle(node).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? ground(node.parentElement) : colour;
  };
  const ratios = ["", "warning", "error"].flatMap(mark => {
    for (const row of mirror.querySelectorAll("[data-line]")) row.dataset.mark = mark;
    return [...mirror.querySelectorAll("[data-line], span")]
      .map(node => light(getComputedStyle(node).color) / light(ground(node)));
  });
  return Math.min(...ratios.map(ratio => Math.max(ratio, 1 / ratio)));
}"""


def settled(page):
    expect(page.locator("#workshop-title")).to_have_text("4 paragraphs")
    expect(page.locator("[data-shows=problems]")).not_to_have_attribute("aria-busy", "true")


@pytest.mark.sweep
def test_each_part_of_a_line_has_a_colour_that_can_be_read_in_both_themes(people):
    page = workshop(people)
    settled(page)
    mirror = page.locator(".editor-mirror")
    expect(mirror.locator("[data-kind=unconverted]")).to_have_count(3)
    expect(mirror.locator("[data-kind=rule] .is-keyword")).to_have_text(
        ["~ counter", "~ take", "~ note", "~ test", "~ win"]
    )
    expect(mirror.locator(".is-aside")).to_have_text("{said: Test your Luck.}")
    expect(mirror.locator("[data-kind=choice] .is-target")).to_have_text(["(#old-mill)", "(#garden)"])
    assert all(mirror.evaluate(LOWEST_CONTRAST, theme) >= 4.5 for theme in ("light", "dark"))


def test_the_editor_sorts_the_lines_of_a_whole_book_as_the_compiler_does(people):
    text = (
        adventure.path("fr").read_text("utf-8") + "\n## more\n```\n~ die\n```\n<!--\n## no\n-->\n* ~ win\n[On](#more)"
    )
    sort = "async text => (await import('/static/book/editor-syntax.js')).kindsOf(text.split('\\n'))"
    kinds, layout = people.arrive("/workshop").evaluate(sort, text), lay_out(text)
    entries = [entry for section in (layout.opening, *layout.sections) for entry in section.entries]
    expected = {entry.line: entry.kind for entry in entries if entry.kind != "prose"}
    expected |= {section.line: "heading" for section in layout.sections}
    assert {line: kind for line, kind in enumerate(kinds, 1) if kind in ("heading", "rule", "choice")} == expected


@pytest.mark.sweep
def test_the_mirror_never_drifts_whatever_the_edit_and_the_width(people):
    page, rng = workshop(people, adventure.path("fr").read_text("utf-8")), random.Random(19)
    insertions = ["", "\n", "\n" * 70, "\t🐝 蜜蜂 <b>é</b>  ", "x" * 300, "\n## new {dream}\n<!-- ", " " * 90, "-->"]
    for _edit in range(40):
        page.set_viewport_size({"width": rng.randint(340, 1500), "height": 800})
        edit = [rng.choice([0, 1, rng.random()]), rng.choice([0, 1, 40, 4000]), rng.choice(insertions), rng.random()]
        held = page.locator("#workshop-text").evaluate(AFTER_AN_EDIT, edit)
        assert all(held.values()), (edit, held)


@pytest.mark.sweep
def test_the_outline_shows_the_caret_and_the_problems_and_leads_to_a_paragraph(people):
    page = workshop(people, BOOK.replace("(#old-mill)", "(#old-mill)\n- [Leave](#nowhere)"))
    settled(page)
    expect(page.locator("#outline-here")).to_have_text("§ garden")
    page.click("#outline-button")
    rows = page.locator("#outline [role=option]")
    expect(rows).to_have_text(
        ["yard The stable yard Error", "Old mill The wheel is still.", "gate To convert", "garden"]
    )
    expect(page.locator("#outline [aria-current]")).to_have_text("garden")
    assert not flaws(page)
    page.get_by_role("switch", name="With a problem").check()
    expect(rows.locator("b")).to_have_text(["yard", "gate"])
    rows.last.click()
    assert at_caret(page) == "## gate"

    page.keyboard.press("Control+g")
    page.get_by_role("switch", name="With a problem").uncheck()
    page.fill("#outline-filter", "WHÉEL")
    page.press("#outline-filter", "Enter")
    expect(page.locator("#workshop-text")).to_be_focused()
    assert at_caret(page) == "## Old mill"
    page.keyboard.press("ArrowUp")
    expect(page.locator("#outline-here")).to_have_text("§ yard")


@pytest.mark.sweep
def test_the_outline_of_a_long_book_finds_a_number_among_those_that_hold_it(people):
    page = workshop(people, "".join(f"## {n}\nAfter 12 steps.\n- [On](#{n + 1})\n" for n in range(600, 0, -1)))
    page.click("#outline-button")
    expect(page.locator("#outline [aria-selected=true] b")).to_have_text("1")
    page.fill("#outline-filter", "12")
    page.press("#outline-filter", "Enter")
    assert at_caret(page) == "## 12"
    expect(page.locator(".editor-mirror .sought")).to_be_in_viewport()


SUGGESTED = {
    "- [Go](#ga": ["gate", "garden"],
    "- [Go](#OL": ["Old-mill"],
    "~ go o": ["Old mill"],
    "~ ta": ["take"],
    "~ arr": ["arrows"],
    "~ drop rope, silver k": ["silver key"],
    "~ test lu": ["luck"],
    "~ test luck: co": ["continue"],
    "~ test luck: gate (stamina -2, drop r": ["rope"],
    "~ roll 1d6: 1-2 gate, at least 3 y": ["yard"],
    "~ roll 2d6 against sk": ["skill"],
    "~ roll 1d6: 1": [],
    "~ on round 3: y": ["yard"],
    "~ spell fire: go y": ["yard"],
    "~ buy lamp: 3 go": ["gold"],
    "~ fight G": [],
    "~ win": [],
    "- [Go](#gate) {if: rope and spared the w": ["spared the wolf"],
    "- [Go](#gate) {unless: visited y": ["yard"],
    "- [Go](#gate) {spell: lev": ["levitation"],
    "- [Go](#gate) {co": ["cost"],
    "## cave {no m": ["no magic", "no meal"],
    "Some prose. {i": ["if"],
    "Some prose about the ga": [],
    "- [Take the ro": [],
    "~ win {said: take the ro": [],
    "<!-- ~ go y": [],
}


@pytest.mark.sweep
def test_each_place_is_offered_its_own_names_and_prose_none(people):
    page = workshop(people)
    expect(page.locator("#workshop-play [value='silver key']")).to_be_attached()
    for line, names in SUGGESTED.items():
        write(page, BOOK + line[:-1])
        page.keyboard.type(line[-1])
        assert page.locator("#completion [role=option] b").all_text_contents() == names, line
    write(page, BOOK.replace("language: en", "langue: fr") + "~ pr")
    page.keyboard.type("e")
    expect(page.locator("#completion [role=option]")).to_have_text(["prendre"])


SUGGESTED_WITH_A_CAST = {
    "~ fight M": ["Mira"],
    "~ fought by m": ["Mira"],
    "~ stamina of": ["Stamina of Mira"],
    "~ potion tonic: sta": [
        "stamina",
        "starting skill",
        "starting stamina",
        "starting luck",
        "starting power",
        "Stamina of Mira",
    ],
    "~ on h": ["hit"],
    "~ flee: gate {hi": ["hits", "hidden"],
    "~ gold +2 x stak": ["stake"],
    "~ stamina -ar": ["arrows"],
    "~ gold +2d": [],
    "~ drop an": [],
    "- [Go](#gate) {sta": ["stake"],
    "- [Go](#gate) {cost: an": ["any item"],
    "- [Go](#gate) {cost: any item e": ["except"],
    "- [Go](#gate) {then: drop an": ["any item"],
    "- [Go](#gate) {then: drop any item except rope, si": ["silver key"],
}


@pytest.mark.sweep
def test_characters_stakes_and_picked_items_are_offered(people):
    book = BOOK.replace("~ counter", "~ character Mira 9/14\n~ counter")
    page = workshop(people, book)
    expect(page.locator("#workshop-play [data-character]")).to_be_attached()
    for line, names in SUGGESTED_WITH_A_CAST.items():
        write(page, book + line[:-1])
        page.keyboard.type(line[-1])
        offered = page.locator("#completion [role=option] b").all_text_contents()
        assert offered == names, line


@pytest.mark.sweep
def test_a_name_is_taken_by_key_or_by_finger_and_never_by_a_new_line(people):
    page = workshop(people, size={"width": 390, "height": 780}, touch=True)
    area, suggestions = page.locator("#workshop-text"), page.locator("#completion")
    page.keyboard.type("~ go ga")
    expect(page.locator("#completion-status")).to_contain_text("Tab takes the first")
    page.keyboard.type("\n- [A](#ga")
    page.keyboard.press("Tab")
    page.keyboard.type("\n- [B](#ga")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(page.locator(f"#{area.get_attribute('aria-activedescendant')}")).to_have_text("garden")
    settled(page)
    assert not flaws(page)
    page.press("#workshop-text", "Enter")
    page.keyboard.type("\n- [C](#")
    suggestions.get_by_role("option", name="yard").tap()
    expect(area).to_have_value(BOOK + "~ go ga\n- [A](#gate)\n- [B](#garden)\n- [C](#yard)")
    expect(area).to_be_focused()
    page.keyboard.press("Control+z")
    assert not area.input_value().endswith("yard)")

    page.keyboard.type("\n~ ta")
    page.keyboard.press("Escape")
    expect(suggestions).to_be_hidden()
    page.keyboard.press("Tab")
    expect(area).not_to_be_focused()
