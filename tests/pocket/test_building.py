"""What the two editions are made of. Python's bundles are replaced, so that no runtime is needed."""

import io
import json
import re
import zipfile
from graphlib import TopologicalSorter
from posixpath import dirname, join, normpath

import pytest

from tablee.pocket.building import playable, site
from tablee.pocket.building.bundles import INSTEAD_OF_SOURCE, shared_out
from tests.book.pages.test_browser import PIXEL

BOOK = "---\ntitle: A </script> & B\ncover: front.png\n---\nOnce.\n\n## start\nA secret end.\n\n~ win\n"


@pytest.fixture(autouse=True)
def bundles(monkeypatch):
    made = {"first": b"python", "later": b"numpy"}
    for module in (site, playable):
        monkeypatch.setattr(module, "python_bundles", lambda: made)
    return made


def built_in(files):
    (script,) = [data for name, data in files.items() if name.startswith("tablee-")]
    return json.loads(script.decode().partition("\n")[0].removeprefix("window.tableeBuilt = ").removesuffix(";"))


def test_the_service_worker_keeps_every_file_of_the_site():
    files = site.site_files()
    kept = json.loads(re.match(rb"self.tableeKept = (.*);", files.pop("service-worker.js"))[1])
    assert sorted(kept["files"]) == sorted(["./", *files.keys() - {"index.html"}])
    assert kept["build"] in files["index.html"].decode()


def test_every_import_of_a_script_can_be_linked():
    files = built_in(site.site_files())["files"]
    imports = {}
    for path, source in ((path, source) for path, source in files.items() if path.endswith(".js")):
        names = re.findall(r'^import (?:[^";]* from )?"([^"]+)"', source, re.MULTILINE)
        assert len(names) == len(re.findall(r"^import |^export .* from ", source, re.MULTILINE)), path
        imports[path] = {normpath(join(dirname(path), name)) for name in names}
    assert set(TopologicalSorter(imports).static_order()) == imports.keys()


def test_a_second_build_replaces_the_first_and_spares_other_files(cli, tmp_path, bundles):
    (tmp_path / "CNAME").write_text("example.org")
    assert cli("pocket", tmp_path).code == 0
    before = {path.name for path in tmp_path.iterdir()}
    bundles["first"] = b"a newer python"
    assert cli("pocket", tmp_path).code == 0
    after = {path.name for path in tmp_path.iterdir()}
    assert sorted(name.split("-")[0] for name in before - after) == ["first", "tablee"]
    assert len(after) == len(before)


def test_another_site_or_a_file_is_not_written_over(cli, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "is not Tablée's" in cli("pocket", tmp_path).err
    assert "is a file" in cli("pocket", tmp_path / "index.html").err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.fixture
def book(tmp_path):
    (tmp_path / "front.png").write_bytes(PIXEL)
    (path := tmp_path / "book.md").write_text(BOOK)
    return path


def test_a_playable_book_has_its_title_and_cover_and_no_later_paragraph_in_its_first_page(cli, book):
    (file,) = cli("book", "publish", book, "--to", "playable", "--json").json["files"]
    assert file == str(book.with_name("book.playable.zip"))
    with zipfile.ZipFile(file) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert "<title>A &lt;/script&gt; &amp; B</title>" in files["index.html"].decode()
    built = built_in(files)
    ((picture_id, picture),) = built["pictures"].items()
    assert files[picture] == PIXEL
    first_page = built["languages"]["fr"]["pages"]["/t/book/"]
    assert f"files/{picture_id}" in first_page and "Once." in first_page and "secret end" not in first_page


def test_only_an_earlier_playable_book_is_replaced(cli, book):
    target = book.with_name("game.zip")
    assert [cli("book", "publish", book, "-o", target).code for _ in range(2)] == [0, 0]
    with zipfile.ZipFile(mine := io.BytesIO(), "w") as archive:
        archive.writestr("draft.md", "months of work")
    target.write_bytes(mine.getvalue())
    assert "already exists" in cli("book", "publish", book, "-o", target).err
    assert target.read_bytes() == mine.getvalue()


def test_a_book_with_a_mistake_is_not_made_playable(cli, book):
    book.write_text("## start\n\n- [On](#nowhere)\n")
    ran = cli("book", "publish", book, "--to", "playable")
    assert ran.code == 2 and "nowhere" in ran.err
    assert not list(book.parent.glob("*.zip"))


def test_only_what_authors_alone_import_waits_for_the_later_bundle():
    book = "/site-packages/tablee/book"
    read = [f"{book}/{path}" for path in ("reader/view.py", "publish/__init__.py", "publish/book.css")]
    compiled, unused = f"{book}/solve/results.py", f"{book}/importers/prose/story.py"
    sources = {"first": dict.fromkeys([*read, compiled, unused], b""), "later": {"/later/numpy.py": b""}}
    made = shared_out(sources, {"first": {f"{INSTEAD_OF_SOURCE}{compiled}c": b""}, "later": {}})
    assert set(made["first"]) == {*read, f"{compiled}c"}
    assert set(made["later"]) == {"/later/numpy.py", unused}
