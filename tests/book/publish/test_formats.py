import base64
import io
import os
import re
import shutil
import subprocess
import warnings
import zipfile
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from tablee.book.files import read_source
from tablee.book.markup import as_text
from tablee.book.program import Prose
from tablee.book.publish import publish

PICTURE = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
MARKUP = "<script>x</script> #panic() $a (set: 1) [[z]] <<run>> @b //c"
BOOK = f"""---
title: A <b>&</b> "B" #x
author: Zoé <i>
cover: img/front.png
language: en
---
Before *you* start.

## hall {{title: <u>Hall}}
{MARKUP}\x01

![A "heron"](img/heron.png) and ![lost](lost.png)

> A **bold** quote

1. One

| a | b |
|---|---|
| 1 | |

~ take <key>
~ fight <Rat> 4/4

- [Go <on>](#garden)
- [Fall](#pit)

## garden
~ win

## pit
~ die
"""


@pytest.fixture(scope="module")
def source():
    return read_source("book.md", BOOK.encode(), {"img/heron.png": PICTURE, "img/front.png": PICTURE}.get)


def test_the_pdf_has_the_rules_a_sheet_links_and_text_as_typed(source):
    pages = PdfReader(io.BytesIO(publish(source, "pdf"))).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    for expected in ('A <b>&</b> "B" #x', "The rules", "Adventure Sheet", MARKUP, "<Rat>", "Go <on>: turn to 3."):
        assert expected in text
    assert len(pages[-1].images) == 1
    assert len(pages[-1]["/Annots"]) == 2


def test_the_web_page_stands_alone_and_its_links_hold(source):
    page = publish(source, "html").decode()
    assert set(re.findall('(?:href="#|aria-controls=")([^"]*)"', page)) == set(
        re.findall('<section[^>]* id="([^"]*)"', page)
    )
    assert not re.search('<(script|b|u|i|key|on|Rat)>|(src|href)="(?!#|data:)|url\\(|@import', page)
    assert "&lt;script&gt;x&lt;/script&gt;" in page


def test_the_epub_keeps_text_as_typed(source):
    with zipfile.ZipFile(io.BytesIO(publish(source, "epub"))) as archive:
        assert archive.namelist()[0] == "mimetype"
        assert MARKUP in "".join(ElementTree.fromstring(archive.read("book/p1.xhtml")).itertext())


@pytest.mark.sweep
def test_the_epub_passes_epubcheck(source, tmp_path):
    if (tool := shutil.which("epubcheck")) is None:
        message = "THE EPUB WAS NOT VALIDATED: install epubcheck"
        if os.environ.get("CI"):
            pytest.fail(message)
        warnings.warn(message, stacklevel=1)
        pytest.skip(message)
    (book := tmp_path / "book.epub").write_bytes(publish(source, "epub"))
    # Debian installs the jar itself under that name.
    command = (
        ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", tool] if zipfile.is_zipfile(tool) else [tool]
    )
    done = subprocess.run([*command, "--failonwarnings", book], capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr


def test_twee_comes_back_with_its_links_numbers_endings_and_text(source):
    twee = publish(source, "twee")
    assert re.search(rb'"ifid": "[0-9A-F]{8}-[0-9A-F]{4}-4[0-9A-F]{3}-[89AB][0-9A-F]{3}-[0-9A-F]{12}"', twee)
    assert not re.search(rb"<script|<<|\(set:|\[\[z|\$a", twee)
    book = read_source("book.twee", twee).book()
    hall = book.paragraphs["hall"]
    assert [(target, book.paragraphs[target].number) for _line, target in hall.links()] == [("garden", 3), ("pit", 2)]
    assert (book.paragraphs["garden"].steps[-1].won, book.paragraphs["pit"].steps[-1].won) == (True, False)
    assert MARKUP in [as_text(step.markdown) for step in hall.steps if isinstance(step, Prose)]
