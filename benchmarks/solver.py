"""The book solver beside its released version, on our adventure and on a book as rich as real ones.

Each figure is taken in a new process, in CPU time, with the book already compiled. The release comes from Git.
The amateur books are solved too if `TABLEE_CASES` names their folder.
"""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

from harness import Figure
from rich_books import rich_book

from tablee.book.files import load

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "3699901"
TIMED = """
import json, resource, sys, time
from tablee.book.compiler import compile_book
from tablee.book.solve.solver import hero_odds, solve_all, solve_hero
for text in json.load(sys.stdin):
    book, start = compile_book(text), time.process_time()
    win = eval(sys.argv[1]).win
    seconds = time.process_time() - start
megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps({"seconds": seconds, "win": win.value, "exact": win.exact, "megabytes": megabytes}))
"""
ONE, REPORT, ALL = (f"{name}(book, seconds=3000)" for name in ("hero_odds", "solve_hero", "solve_all"))
FIRST_ESTIMATE = "solve_all(book, seconds=10)"
OVER_ALL_HEROES = 0.7476634911536147
"""The release's answer on its adventure."""
OVER_ALL_OF_FEATHERS = 0.5533149163988856
"""Our exact answer on that book as imported, which takes minutes."""


@contextmanager
def release():
    """Its source folder, and the text of its adventure."""
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder) / "release.tar"
        subprocess.run(["git", "archive", "--output", archive, RELEASE, "src"], cwd=ROOT, check=True)
        with tarfile.open(archive) as files:
            files.extractall(folder, filter="data")
        source = Path(folder) / "src"
        yield source, (source / "tablee/book/adventure/en.md").read_text("utf-8")


def timed(call, *texts, source=ROOT / "src", runs=1):
    """The best of some runs, each on the last of `texts` after the others."""
    command, environment = [sys.executable, "-c", TIMED, call], os.environ | {"PYTHONPATH": str(source)}
    outputs = (subprocess.check_output(command, input=json.dumps(texts).encode(), env=environment) for _ in range(runs))
    return min(map(json.loads, outputs), key=lambda run: run["seconds"])


def times_quicker(call, runs):
    with release() as (source, adventure):
        theirs, ours = timed(call, adventure, source=source, runs=runs), timed(call, adventure, runs=runs)
    assert ours["exact"] and abs(ours["win"] - theirs["win"]) < 1e-9
    return theirs["seconds"] / ours["seconds"]


def on_the_adventure(call, key):
    with release() as (_source, adventure):
        return timed(call, adventure)[key]


def cost_after(old, new):
    """In 100 of the cost of solving from nothing."""
    with release() as (_source, adventure):
        edited = adventure.replace(old, new, 1)
    assert edited != adventure
    return 100 * timed(ONE, adventure, edited, runs=3)["seconds"] / timed(ONE, edited, runs=3)["seconds"]


def cost_of(text):
    """For one hero, against the release on our adventure."""
    with release() as (source, adventure):
        unit = timed(ONE, adventure, source=source, runs=3)["seconds"]
    ours = timed(ONE, text)
    assert ours["exact"]
    return ours["seconds"] / unit


def cases():
    yield Figure("Our adventure, one hero: against the release", lambda: times_quicker(ONE, 3), "×", at_least=4)
    yield Figure("The same with the route and the random reader", lambda: times_quicker(REPORT, 3), "×")
    yield Figure("All heroes: against the release", lambda: times_quicker(ALL, 1), "×", at_least=10, timeout=3000)
    yield Figure("All heroes: memory", lambda: on_the_adventure(ALL, "megabytes"), "MB", at_most=1000)
    yield Figure(
        "All heroes: error of the estimate after 10 s",
        lambda: 100 * abs(on_the_adventure(FIRST_ESTIMATE, "win") - OVER_ALL_HEROES),
        "points",
        at_most=1,
    )
    edits = {
        "prose": ("Twenty-one nights", "Three weeks"),
        "an early foe": ("Sleepless bear 9/10", "Sleepless bear 10/10"),
        "the last foe": ("Twentieth draft 9/13", "Twentieth draft 10/13"),
    }
    for what, edit in edits.items():
        yield Figure(f"One hero after an edit of {what}: cost", lambda edit=edit: cost_after(*edit), "%")
    yield Figure(
        "A rich book, one hero: cost against the release on our adventure",
        lambda: cost_of(rich_book()),
        "×",
        at_most=10,
        timeout=3000,
    )
    for name in ("feathersofthephoenix.txt", "DRAGON.DOCX") if "TABLEE_CASES" in os.environ else ():
        path = Path(os.environ["TABLEE_CASES"], "books/amateur", name)
        yield Figure(f"{name}, as imported: the same", lambda path=path: cost_of(load(path).text), "×", at_most=10)
        if name.startswith("feathers"):
            yield Figure(
                "All its heroes: error of the estimate after 10 s",
                lambda path=path: 100 * abs(timed(FIRST_ESTIMATE, load(path).text)["win"] - OVER_ALL_OF_FEATHERS),
                "points",
                at_most=1,
            )
