"""Authors' files in the browser alone, which has neither lxml nor pdfium."""

import re

import pytest
from playwright.sync_api import expect

from tests.book.importers.test_documents import COUNTED, NUMBERED, PNG, item, open_file, p, word_file

pytestmark = pytest.mark.sweep


def test_the_workshop_opens_documents_and_says_why_not_a_pdf(device, host):
    page = device.open(f"{host.url}?/workshop")
    editor = page.locator("#workshop-text")
    expect(editor).to_be_editable()

    def choose(name, data):
        page.set_input_files(
            "#workshop-open input", {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        )

    picture = {"word/_rels/document.xml.rels": '<r><l Id="a" Target="a.png"/></r>', "word/a.png": PNG}
    body = [p("Turn to 2.", of_list=1), p('<r><blip embed="a"/></r>'), p("Home.", of_list=1)]
    choose("well.docx", word_file(*body, numbering=COUNTED, files=picture))
    expect(editor).to_have_value(re.compile(r"\(#2\)"))
    choose("mill.odt", open_file(item("Turn to 6."), item("Home.", 'continue-numbering="true"'), styles=NUMBERED))
    expect(editor).to_have_value(re.compile(r"\(#6\)"))
    choose("ford.pdf", b"%PDF-1.7")
    expect(page.locator("#toast")).to_contain_text("installer Tablée")


def test_a_manuscript_opened_before_the_importers_have_come_waits_for_them(device, host):
    host.sends_numpy.clear()
    page = device.open(f"{host.url}?/workshop")
    expect(page.locator("#workshop-text")).to_be_editable()
    manuscript = b"1\nA thorn. Lose 2 Stamina points. Turn to 2.\n\n2\nCongratulations, you have won.\n"
    page.set_input_files("#workshop-open input", {"name": "thorn.txt", "mimeType": "text/plain", "buffer": manuscript})
    host.sends_numpy.set()
    expect(page.locator("#workshop-text")).to_have_value(re.compile("~ stamina -2"))
