import pytest

import tablee
from tablee import cairn, df28, gamebook, troy

HERO = df28.Hero(9, 20, 10, 12)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: tablee.roll("2d6", dice=[1]), "1d6 more"),
        (lambda: tablee.roll("2d6", dice=[]), "2d6 more"),
        (lambda: tablee.roll("2d6", dice=[1, 2, 3]), "1 left over"),
        (lambda: tablee.Table("chess"), "cairn, troy"),
        (lambda: tablee.Table("cairn").send("dance"), "dance"),
        (lambda: tablee.Table("cairn").pieces("Dragon"), "Character"),
        (lambda: cairn.new_character(package="astronaut"), "astronaut"),
        (lambda: cairn.fight_odds(["Root Goblin"], ["Root Goblin"], first="me"), "first"),
        (lambda: troy.roll_odds(-1), "dice"),
        (lambda: troy.attack_odds(4, 2.5), "whole number"),
        (lambda: df28.Hero(9, 0, 9), "stamina"),
        (lambda: df28.fight_odds(HERO, []), "foes"),
        (lambda: gamebook.load("nowhere.md"), "nowhere.md"),
    ],
)
def test_bad_input_names_its_cause(call, named):
    with pytest.raises(tablee.InputError, match=named):
        call()


def test_a_seed_repeats_everything():
    def made(seed):
        table = tablee.Table("troy", seed=seed)
        table.send("random_character")
        characters = cairn.new_character(seed=seed), troy.new_character(seed=seed), df28.new_hero(seed=seed)
        return (
            *characters,
            tablee.roll("20d6", seed=seed),
            table.pieces("Character"),
            table.send("roll", expression="9d6"),
        )

    assert made(1) == made(1)
    assert all(one != other for one, other in zip(made(1), made(2), strict=True))


def test_a_failed_command_uses_up_no_scripted_die():
    table = tablee.Table("cairn")
    table.script(3, 8)
    with pytest.raises(tablee.InputError, match="d6 cannot show 8"):
        table.send("roll", expression="2d6")
    assert [die.face for die in table.send("roll", expression="2d8")[0].dice] == [3, 8]


def test_a_table_undoes():
    table = tablee.Table("cairn")
    table.send("add_foes", monster="Root Goblin", count=2)
    assert len(table.pieces("Foe")) == 2
    table.send("undo")
    assert table.pieces("Foe") == []


def test_a_broken_book_is_checked_but_not_solved(tmp_path):
    (path := tmp_path / "book.md").write_text("# Title\n\n## start\n\n- [Leave](#nowhere)\n")
    book = gamebook.load(path)
    assert ("broken-link", "error", 5) in [(each.kind, each.severity, each.line) for each in book.check()]
    with pytest.raises(tablee.InputError, match="nowhere"):
        book.solve(HERO)
