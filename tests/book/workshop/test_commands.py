import json

import pytest

from tablee.book.workshop.reminders import REMINDERS

MANUSCRIPT = "1\nA wolf.\nWOLF SKILL 5 STAMINA 4\nTurn to 2, or turn to 3.\n2\nYou die.\n3\nYou win.\n"
BOOK = "## hall\n- [Left](#pit)\n- [Right](#garden)\n## pit\n~ die\n## garden\n~ win\n"


@pytest.fixture
def book(tmp_path):
    (path := tmp_path / "book.md").write_text(BOOK)
    return path


@pytest.mark.parametrize(("name", "written"), [("wolf.txt", "wolf.md"), ("wolf.md", "wolf.tablee.md")])
def test_an_import_is_written_beside_its_source_and_can_be_checked(cli, tmp_path, name, written):
    (source := tmp_path / name).write_text(MANUSCRIPT)
    ran = cli("book", "import", source, "--json")
    assert (ran.json["file"], ran.json["paragraphs"], ran.json["links"]) == (str(tmp_path / written), 3, 2)
    assert cli("book", "check", tmp_path / written, "--json").json["problems"] == []
    assert "already exists" in cli("book", "import", source).err
    assert "with 2 links" in cli("book", "import", source, "--force").out


@pytest.mark.parametrize("command", [["import"], ["map"], ["publish", "--to", "html"]])
@pytest.mark.parametrize("alias", ["itself", "symlink_to", "hardlink_to"])
def test_a_source_is_never_overwritten(cli, tmp_path, command, alias):
    (source := tmp_path / "wolf.txt").write_text(MANUSCRIPT)
    output = source if alias == "itself" else tmp_path / "alias"
    if alias != "itself":
        getattr(output, alias)(source)
    ran = cli("book", *command, source, "-o", output, "--force")
    assert (ran.code, source.read_text()) == (2, MANUSCRIPT)
    assert "never overwritten" in ran.err


def test_a_twee_file_beside_the_book_is_not_replaced_unasked(cli, book):
    (twee := book.with_suffix(".twee")).write_text("mine")
    assert cli("book", "publish", book, "--to", "twee").code == 2
    assert twee.read_text() == "mine"


def test_the_map_has_the_best_route(cli, book):
    assert cli("book", "map", book, "--json").json["route"] == ["hall", "garden"]
    assert 'class="win best"' in book.with_suffix(".svg").read_text()


def test_publishing_keeps_the_numbers_of_the_last_edition(cli, book, tmp_path):
    numbers = tmp_path / "numbers.json"
    first = cli("book", "publish", book, "--to", "html,epub", "--numbers", numbers, "--json").json
    assert first["files"] == [str(book.with_suffix(".html")), str(book.with_suffix(".epub"))]
    book.write_text(BOOK + "## well\n~ die\n")
    assert cli("book", "publish", book, "-o", tmp_path / "book.html", "--numbers", numbers).code == 0
    assert json.loads(numbers.read_text())["numbers"] == {"hall": 1, "pit": 2, "garden": 3, "well": 4}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["import"], "already a Tablée book"),
        (["publish", "--to", "docx"], "Choose pdf"),
        (["publish", "-o", "{folder}/missing/book.html"], "Cannot write"),
        (["publish", "--numbers", "{folder}/book.md"], "never overwritten"),
        (["map", "--budget", "-1"], "--budget"),
    ],
)
def test_bad_input_gets_its_cause(cli, book, arguments, cause):
    ran = cli("book", arguments[0], book, *(each.format(folder=book.parent) for each in arguments[1:]))
    assert ran.code == 2
    assert cause in ran.err


def test_a_book_with_mistakes_is_not_published(cli, book):
    book.write_text(BOOK.replace("#pit", "#pot"))
    assert "book.md:2: error" in cli("book", "publish", book, "--to", "html").err
    assert not book.with_suffix(".html").exists()


def test_a_check_recalls_the_notes_that_are_left(cli, book):
    assert "TODO" not in cli("book", "check", book).out
    book.write_text(BOOK + "<!-- TODO: a longer ending -->\n")
    assert "A TODO comment is at line 8." in cli("book", "check", book).out


@pytest.mark.parametrize("tongue", ["fr", "en"])
def test_the_reminders_beside_the_editor_are_valid_lines(cli, book, tongue):
    opening, *others = (getattr(lines, tongue) for _purpose, lines in REMINDERS)
    paragraphs = [f"## p{place}\n{lines}\n- [On](#48)" for place, lines in enumerate(others)]
    book.write_text("\n".join([opening, *paragraphs, "## 48\n~ win\n## 7\n~ die\n"]), encoding="utf-8")
    problems = cli("book", "check", book, "--json").json["problems"]
    assert [each["message"] for each in problems if each["severity"] == "error"] == []
