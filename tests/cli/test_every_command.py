"""What holds for the whole command tree, the commands yet to come included."""

import os
import re
import shlex
import signal
import subprocess
import sys

import pytest
import typer

from tablee.cli import root
from tests.released.surfaces import command_tree
from tests.serving import ROOT

TREE = command_tree()
LEAVES = {words: command for words, command in TREE.items() if not isinstance(command, typer.core.TyperGroup)}
TABLEE = [sys.executable, "-m", "tablee"]
ESCAPE = "\x1b]0;title\x07\x1b[2J"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "XDG_DATA_HOME", "TABLEE_DATA"):
        monkeypatch.setenv(name, str(tmp_path))


def test_every_help_has_examples_that_the_commands_accept(cli):
    for words, command in TREE.items():
        assert command.help and all(each.help or each.hidden for each in command.params), words
        ran = cli(*words, "--help")
        examples = re.findall(r"^  (tablee\b.*)", ran.out, re.MULTILINE)
        assert ran.code == 0 and examples, words
        for example in examples:
            typed = shlex.split(re.sub(r" --lang \w+| [>|] .*", "", example))[1:]
            name = max((each for each in TREE if tuple(typed[: len(each)]) == each), key=len)
            TREE[name].make_context("tablee", typed[len(name) :])


def test_every_help_is_french_on_request():
    code = "import sys\nfrom tablee.cli import main\nfor line in sys.argv[1:]: main([*line.split(), '-h', '--lang=fr'])"
    command = [sys.executable, "-X", "utf8", "-c", code, *map(" ".join, TREE)]
    pages = subprocess.check_output(command, encoding="utf-8")
    assert pages.count("Utilisation") == pages.count("Exemples") == len(TREE)
    prose = [line for line in pages.splitlines() if not line.startswith("  tablee")]
    assert [line for line in prose if re.search(r"\b(Usage|Show|Default|Required|[Tt]he|this)\b", line)] == []


def bad_lines():
    for words in TREE.keys() - LEAVES.keys():
        yield [*words, f"nothing{ESCAPE}"], "La commande"
    for words, command in LEAVES.items():
        needed = [each for each in command.params if each.required]
        given = [word for each in needed for word in [*(flag for flag in each.opts[:1] if flag[0] == "-"), "1"]]
        yield [*words, *given, f"--nothing{ESCAPE}"], "option"
        if needed:
            yield [*words], "Il manque"
        for each in command.params:
            if each.param_type_name == "option" and not each.is_flag:
                yield [*words, *given, each.opts[0]], "attend une valeur"
                if re.search(r"\b(int|float)\b", str(each.type_descriptor.annotation)):
                    yield [*words, *given, each.opts[0], "many"], "attend un nombre"


def test_a_mistake_is_one_french_line_and_exit_2(cli, monkeypatch):
    top = TREE[()]
    monkeypatch.setattr(root.typer.main, "get_command", lambda app: top)  # built once, for speed
    for line, expected in bad_lines():
        ran = cli("--lang", "fr", *line)
        assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1), line
        assert expected in ran.err and "\x1b" not in ran.err, line


def test_a_slip_gets_a_suggestion(cli):
    assert "Did you mean cairn?" in cli("carin").err
    assert "Did you mean --count?" in cli("df28", "new", "--cuont", "2").err


@pytest.mark.parametrize("name", [f"absent{ESCAPE}.md", "x" * 5000, "."])
def test_a_file_that_cannot_be_read_is_bad_input(cli, name):
    readers = [("cairn", "read"), ("cairn", "pack"), ("restore",)]
    for words in readers + [("book", each) for each in ("play", "check", "solve", "import", "map", "publish")]:
        ran = cli(*words, name)
        assert (ran.code, "\x1b" in ran.err, ran.err.count("\n")) == (2, False, 1), words


def test_escape_codes_in_users_text_stay_harmless(cli, tmp_path):
    line = f"Wolf{ESCAPE}: 6 HP, 12 STR, 14 DEX, 8 WIL, bite{ESCAPE} (d8), odd{ESCAPE}"
    (tmp_path / "wolf.txt").write_text(line)
    (tmp_path / "book.md").write_text(f"# T{ESCAPE}\n\n## a{ESCAPE}\n{ESCAPE}\n\n- [Go{ESCAPE}](#b{ESCAPE})\n")
    for words in (
        ("roll", f"d6{ESCAPE}"),
        ("odds", f"d6{ESCAPE}"),
        ("cairn", "new", "--name", f"Ana{ESCAPE}"),
        ("cairn", "read", "wolf.txt"),
        ("cairn", "read", "wolf.txt", "--to", "pack"),
        ("cairn", "odds", "--pc", line, "--foe", line),
        ("troy", "new", "--archetype", ESCAPE),
        ("book", "check", "book.md"),
        ("book", "solve", "book.md"),
        ("book", "new", f"new{ESCAPE}.md"),
    ):
        ran = cli(*words)
        assert ran.out + ran.err and not re.search("[\x1b\x07]", ran.out + ran.err), words


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("line", ["roll 5d10>=6f1 --dice 7,1,9,3,6", "df28 odds --hero 9/20/10 --foe 8/8"])
def test_no_color(line):
    def coloured(no_color):
        ours, theirs = os.openpty()
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
        subprocess.run([*TABLEE, *line.split()], stdout=theirs, env=environment, check=True)
        shown = os.read(ours, 100_000)
        os.close(ours)
        os.close(theirs)
        return bool(re.search(rb"\x1b\[(\d+;)*[39]\d[;m]", shown))

    assert (coloured(""), coloured("1")) == (True, False)


@pytest.mark.parametrize("line", ["roll 3d6", "--help", "df28 new --count 500"])
def test_a_closed_pipe_is_quiet(line):
    reading, writing = os.pipe()
    os.close(reading)
    ran = subprocess.run([*TABLEE, *line.split()], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (1, b"")


@pytest.mark.parametrize(
    ("where", "line"),
    [("tablee.cli.rolling.parse", "roll d6"), ("tablee.cli.root._find", "cairn"), ("tablee.cli.odds.parse", "odds d6")],
)
def test_ctrl_c_is_quiet(cli, monkeypatch, where, line):
    monkeypatch.setattr(where, lambda *_: signal.default_int_handler(signal.SIGINT, None))
    ran = cli(*line.split())
    assert (ran.code, ran.err) == (130, "")


def test_completion(cli, cli_process, tmp_path):
    assert "_TABLEE_COMPLETE=complete_bash" in cli("--show-completion", "bash").out
    assert cli("--show-completion", "clam").code == 2
    assert cli("--install-completion", "fish").code == 0
    assert list(tmp_path.rglob("tablee.fish"))
    for typed, offered in (("tablee ca", ["cairn"]), ("tablee cairn new --co", ["--count"])):
        asking = {"_TABLEE_COMPLETE": "complete_bash", "COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
        assert cli_process(**asking).out.split() == offered


def test_the_first_help_loads_nothing_heavy(cli_process):
    loaded = set(re.findall(r"\| +(\S+)$", cli_process("--help", PYTHONPROFILEIMPORTTIME="1").err, re.MULTILINE))
    assert "typer" in loaded
    assert not loaded & {"numpy", "fastapi", "sqlalchemy", "rich", "jinja2"}


def test_the_reference_names_every_command():
    reference = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [words for words in LEAVES if f"`tablee {' '.join(words)}" not in reference] == []
