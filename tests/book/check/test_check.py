import random

import pytest

from tablee.book.check import check, walk
from tablee.book.check.outline import Memory
from tablee.book.files import Source, load
from tablee.book.reader import commands as do
from tablee.book.reader.replay import follow
from tablee.book.reader.state import Reading, Situation
from tablee.dice.faces import random_draw
from tests.book.helpers import Reader, random_command

END = "\n## end\n~ win\n"


def problems(text):
    return [(each.kind, each.line, each.paragraph) for each in check(Source("b.md", text + END)).problems]


def only(text):
    (problem,) = check(Source("b.md", text + END)).problems
    return problem


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        ("## A\n- [x](#end)\n- [y](#nowhere)", "broken-link", 3),
        ("## A {number: 1}\n- [x](#end)\n- [y](#+5)", "broken-link", 3),
        ("## A\n- [x](#end)\n## a\n~ die", "duplicate", 3),
        ("## s\n- [x](#end)\n## A\n~ die", "unreachable", 3),
        ("## s\n- [x](#end)\n- [y](#a)\n## A\nAnd then?", "dead-end", 4),
        ("## A\n~ fight X 5/6\n~ flee: end", "dead-end", 1),
        ("## A\n~ test luck: end, continue", "dead-end", 1),
        ("## A\n~ go end {if: skill > 9}\n~ go end {if: skill < 9}", "dead-end", 1),
        ("## A\n- [x](#end) {if: skill > 9}\n- [y](#end) {if: skill < 9}", "no-choice", 1),
        ("## s\n- [x](#end)\n- [y](#a)\n## A\n- [x](#b)\n## b\n~ stamina -1\n- [x](#a)", "trap", 4),
        ("## A\n- [x](#end)\n- [y](#end) {if: key}", "unobtainable", 3),
        ("## A\n- [x](#b)\n- [y](#end) {if: key}\n## b\n~ take key\n~ win", "unobtainable", 3),
        ("## A\n~ gold +1d6\n- [x](#end)\n- [y](#end) {cost: 7 gold}", "never-open", 4),
        ("## A\n~ note oath\n- [x](#end)", "unused-word", 2),
        ("## A\n~ roll 2d6: 2-6 end, 8-12 end", "gap", 2),
        ("## A\n~ roll 2d6 against skill: below end, above end", "gap", 2),
        ("## A\n~ roll 1d6: 1-4 end, 4-6 end", "overlap", 2),
        ("## A {dream}\n- [x](#end)\n- [y](#end) {spell: fire}", "spell-in-dream", 3),
        ("## A\n~ duel X 5/6\n~ spell handicap\n~ on defeat: end\n- [x](#end)", "spell-in-dream", 3),
        ("## A {dream}\n~ fight X 5/6\n- [x](#end)", "fight-in-dream", 2),
        ("## A {dream}\n~ eat\n- [x](#end)", "meal-in-dream", 2),
        ("## A\n~ go end\n~ luck +1", "never-read", 3),
        ("## A\n- [Rendez-vous au 17](#7)\n## 7\n~ go end", "wrong-number", 2),
        ("## A\n- [x](#end) {switch}", "offset", 2),
        ("## A {number: 1}\n- [x](#9) {add: 5}\n## 9\n~ go end", "offset", 2),
    ],
)
def test_each_problem_has_its_kind_line_and_paragraph(text, kind, line):
    assert problems(text) == [(kind, line, "A")]
    assert only(text).severity == ("error" if kind in ("broken-link", "duplicate", "dead-end") else "warning")


@pytest.mark.parametrize(
    "text",
    [
        "## a\n~ go end {if: skill >= 9}\n~ go end {if: skill < 9}",
        "## a\n~ go end {if: stamina > 9}\n~ stamina +5\n~ go end {if: stamina > 9}\n~ die",
        "## a\n- [x](#end) {answer: echo}",
        "## 1\n- [x](#+20)\n## 21\n~ go end",
        "## a\n~ gold +1\n- [x](#a)\n- [y](#end) {cost: 30 gold}",
        "## a\n~ gold +3\n~ buy rope: 3 gold\n- [x](#end) {if: rope}",
        "## a\n~ fight X 5/20\n~ on round 2: end",
        "## a\n~ roll 1d6: 1 end, else continue\n~ take trinket\n~ die\nThe end.",
    ],
)
def test_no_false_alarm(text):
    assert problems(text) == []


def test_a_gap_says_what_is_missing():
    assert "for: 2, 5-7." in str(only("## a\n~ roll 2d6: 3-4 end, 8+ end").message)
    assert "for: equal." in str(only("## a\n~ roll 2d6 against skill: below end, above end").message)
    assert "Skill = 9" in str(only("## a\n- [x](#end) {if: skill > 9}\n- [y](#end) {if: skill < 9}").message)


def test_two_items_that_are_never_held_together():
    forks = "## a\n- [x](#b) {then: take key}\n- [y](#b) {then: take rope}\n"
    assert problems(forks + "## b\n- [x](#end) {if: key and rope}\n- [y](#end)") == [("never-open", 5, "b")]


def test_a_misspelt_code_word_gets_a_suggestion_on_both_sides():
    found = check(Source("b.md", "## a\n~ note serment\n- [x](#end)\n- [y](#end) {if: sermant}" + END)).problems
    assert [str(problem.message)[-10:] for problem in found] == ["`sermant`?", "`serment`?"]


def test_a_trap_that_depends_on_an_item_has_a_path():
    text = "## a\n- [x](#b)\n- [y](#cell)\n## b\n~ take key\n- [x](#cell)\n## cell\n- [x](#cell)\n- [y](#end) {if: key}"
    assert (only(text).kind, only(text).path) == ("trap", ("a", "cell"))


def test_an_imported_book_may_leave_its_endings_unmarked():
    source = Source("b.txt", "## 1\n- [x](#2)\n## 2\nFin.", imported=True, original_line=lambda line: line + 100)
    (problem,) = check(source).problems
    assert (problem.kind, problem.severity, problem.line, problem.paragraph) == ("unmarked-ending", "warning", 103, "2")


def forks(count, read_at_the_end):
    """Each fork may give an item, so there are 2**count paths."""
    text = "".join(
        f"## f{n}\n- [take](#g{n})\n- [pass](#f{n + 1})\n## g{n}\n~ take i{n}\n~ test luck: f{n + 1}, f{n + 1}\n"
        for n in range(count)
    )
    return text + f"## f{count}\n" + "".join(f"~ luck +1 {{if: i{n}}}\n" for n in read_at_the_end)


def test_a_book_too_large_for_every_path_still_gives_one_to_replay():
    text = forks(60, [7, 41]) + "- [x](#end) {unless: i7 and i41}"
    problem = only(text)
    assert problem.kind == "no-choice"
    stranded = follow(Reader(text + END).world, problem.path).only(Reading)
    assert (stranded.paragraph, stranded.fate) == ("f60", "stuck")
    assert {"i7", "i41"} <= set(stranded.flags)


def test_with_too_many_items_at_once_it_says_so_and_stays_right():
    report = check(
        Source(
            "b.md",
            forks(14, range(14)) + "- [x](#end) {if: i1}\n- [y](#end) {if: late}" + END + "## z\n~ take late\n~ die",
        )
    )
    assert not report.exhaustive
    assert {problem.kind for problem in report.problems} == {"no-choice", "unobtainable", "unreachable"}


def test_a_path_is_replayed_through_fights_tables_and_shops():
    text = """## a\n~ gold +3\n~ buy rope: 3 gold\n- [x](#b) {if: rope}\n- [y](#end)
    ## b\n~ fight Ogre 11/12\n~ on round 2: c\n~ win\n## c\n~ roll 2d6: 2-9 end, else d\n## d\n~ go e\n## e\nHm."""
    assert only(text).path == ("a", "b", "c", "d", "e")
    assert follow(Reader(text + END).world, only(text).path).only(Reading).paragraph == "e"
    with pytest.raises(ValueError, match="as far as `c`"):
        follow(Reader(text + END).world, ["a", "c"])


def random_book(chance):
    def tag():
        return chance.choice(["", "", " {if: k}", " {unless: r}", " {if: gold >= 2}", " {if: k and r}", " {once}"])

    def link():
        return f"p{chance.randrange(6)}"

    def rule():
        return chance.choice(["take k", "take r", "drop k", "gold +1", "gold -1d2", f"test skill: {link()}, continue"])

    paragraphs = [
        [f"## p{n}", *(f"~ {rule()}{tag()}" for _ in range(2)), *(f"- [x](#{link()}){tag()}" for _ in range(2))]
        for n in range(5)
    ]
    return "\n".join(["~ counter gold {max: 3}", *(line for lines in paragraphs for line in lines), "## p5", "~ win"])


@pytest.mark.parametrize("seed", range(25))
def test_random_play_never_contradicts_the_checker(seed):
    chance = random.Random(seed)
    text = random_book(chance)
    found = check(Source("b.md", text)).problems
    closed = {problem.line for problem in found if problem.kind in ("unobtainable", "never-open")}
    closed = {line for line in closed if "unless" not in text.split("\n")[line - 1]}
    stranding = {problem.paragraph for problem in found if problem.kind == "no-choice"}
    played, draw = Reader(text, dice=random_draw(seed)), random_draw(seed)
    for _move in range(60):
        now = Situation.of(played.world)
        if now.step is None:
            assert not any(now.is_true(choice.when) for choice in now.paragraph.choices if choice.line in closed)
        assert now.reading.fate != "stuck" or now.paragraph.name in stranding
        assert now.reading.fate != "won" or "no-win" not in {problem.kind for problem in found}
        played.do(do.TryFrom() if now.reading.fate else random_command(played.world, chance), draw)


def test_the_reference_book_has_no_problem(cases):
    report = check(load(cases / "books/ford.md"))
    assert (len(report.book.paragraphs), report.problems) == (8, ())


def sparse_book(chance):
    """Most of its paragraphs neither ask for nor give anything."""

    def link():
        return f"p{chance.randrange(13)}"

    def rule():
        asking = ["take k", "take r", "drop k", "gold +1d2", f"go {link()} {{if: k}}", "die {if: gold > 1 and not r}"]
        plain = [
            "stamina -1",
            f"test luck: {link()}, continue",
            f"go {link()} {{if: skill > 9}}",
            "buy luck +1: 1 gold",
        ]
        return chance.choice(asking if chance.random() < 0.4 else plain)

    def choices():
        tags = ["", "", "", "", "", " {if: luck < 5}", " {if: r}", " {once}"]
        return [f"- [x](#{link()}){chance.choice(tags)}" for _ in range(chance.randint(1, 2))]

    lines = [line for n in range(12) for line in (f"## p{n}", f"~ {rule()}", *choices())]
    return "\n".join(["~ counter gold {max: 3}", *lines, "## p12", "~ win"])


@pytest.mark.parametrize("readers", [2, 64])
def test_passing_readers_straight_through_a_paragraph_changes_no_finding(monkeypatch, readers):
    def reports():
        made = (check(Source("b.md", sparse_book(random.Random(seed)))) for seed in range(40))
        return [(each.exhaustive, [(p.kind, p.line, p.path) for p in each.problems]) for each in made]

    monkeypatch.setattr(walk, "READERS_IN_A_SHORT_BOOK", 0)
    monkeypatch.setattr(walk, "MIN_READERS_PER_PLACE", readers)
    quick = reports()
    assert {"trap", "no-choice", "unobtainable"} <= {kind for _whole, found in quick for kind, *_place in found}
    monkeypatch.setattr(Memory, "_is_changed_in", lambda memory, paragraph: True)
    assert reports() == quick
