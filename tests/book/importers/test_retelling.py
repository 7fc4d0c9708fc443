"""Rules in words inside Twee and pangamebook stories."""

import re

import pytest

from tablee.book.importers import references
from tablee.book.marks import unconverted
from tests.book.importers.reading import imported, links, problems, rules
from tests.book.importers.test_wordings import chance, wordings


def story(passage, before="You take the rope. You find 9 gold pieces.\n[[Go in->P]]"):
    return f":: Start\n{before}\n:: P\n{passage}\n:: A [end]\nHome.\n:: B [death]\nDark.\n"


def reading(text):
    """The rule lines of `P`, then each choice as its target and tags."""
    passage = re.sub(r"(?s)<!--.*?-->| \{(?:said|dit)[^{}]*\}", "", imported(text).text).partition("## P")[2]
    lines = passage.partition("## A")[0].split("\n")
    choices = [re.sub(r"- \[.*\]\(#(\w+)\)", r"\1", line) for line in lines if line.startswith("- [")]
    return " | ".join([*(line[2:] for line in lines if line.startswith("~ ")), *choices])


def listed(text):
    return [each.sentence for each in unconverted(imported(text).text)]


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        ("A thorn. Lose 2 STAMINA points. [[left->A]] [[right->B]]", "stamina -2 | a | b"),
        ("Lose 2 STAMINA points, then [[go left->A]] or [[go right->B]].", "stamina -2 | a | b"),
        ('(text-colour: "red")[Lose 2 STAMINA points.]\n[[A]]', "stamina -2 | a"),
        ("Test your Luck.\n[[Lucky->A]]\n[[Unlucky->B]]", "test luck: a, b"),
        ("Make a SKILL roll. If you pass, [[turn to 7->A]]. If not, turn to [[9->B]].", "test skill: a, b"),
        ("[[Pay 5 gold pieces->A]]\n[[Leave->B]]", "a {cost: 5 gold} | b"),
        ("[[Climb (lose 2 STAMINA)->A]] [[Swim->B]]", "a {then: stamina -2} | b"),
        ("If you have the rope, [[climb->A]]. If not, [[swim->B]].", "a {if: rope} | b {unless: rope}"),
        ("RAT SKILL 5 STAMINA 4\n[[Continue->A]]", "fight RAT 5/4 | a"),
        ("Lose&nbsp;&#50; STAMINA points.\n[[A]]", "stamina -2 | a"),
        ("You die.\n[[Restart->Start]]", "die"),
    ],
)
def test_a_passage_without_logic_has_its_rules_converted(passage, expected):
    assert (reading(story(passage)), listed(story(passage))) == (expected, [])


def test_a_french_story():
    passage = "Tentez votre Chance. Si vous êtes Chanceux, [[sautez->A]]. Sinon, [[vous tombez dans le puits->B]]."
    text = story(passage, before="Une épine. Vous perdez 2 points d'Endurance. [[avancer->P]]")
    assert (rules(text)[:2], listed(text)) == (["endurance -2", "tester chance: a, b"], [])


@pytest.mark.parametrize(
    ("passage", "doubt"),
    [
        ("The [[troll->A]] bites and you lose 2 STAMINA points. You may [[run->B]].", "The troll bites"),
        ("If you have the [[rope->A]], you feel safe. If not, [[swim->B]].", "If you have the rope"),
        ("[[If you have the rope, climb->A]]\n[[Swim->B]]\n[[Wade->B]]", "Swim"),
        ("[[If you have 12 gold pieces, enter->A]]\n[[Leave->B]]", "Leave"),
        ("RAT SKILL 5 STAMINA 4\n[[Victory->A]]\n[[Defeat->B]]", "Victory / Defeat"),
        ("Lose 8 STAMINA points. No, wait: the blade has gone wide. [[onward->A]]", "No, wait"),
    ],
)
def test_a_link_that_print_would_read_otherwise_is_listed(passage, doubt):
    assert any(each.startswith(doubt) for each in listed(story(passage)))


@pytest.mark.parametrize(
    ("before", "passage", "proposal"),
    [
        ("[[P]]", "(set: $cut to true)(if: $cut)[Lose 2 STAMINA points.]", "~ stamina -2 {if: cut}"),
        ("[[P]]", "<% if (s.cut) { %>\nLose 2 STAMINA points.\n<% } %>", "~ stamina -2"),
        ("[[P]]", "cut: true\n--\n[if cut]\nLose 2 STAMINA points.", "~ stamina -2"),
        ("<<set $life -= 2>>[[P]]", "Lose 2 STAMINA points.", "~ stamina -2"),
        ("(set: $gold to 3)[[Q]]\n:: Q\n[[P]]", "You find 9 gold pieces.", "~ gold +9"),
    ],
)
def test_a_rule_that_code_may_apply_or_govern_is_only_proposed(before, passage, proposal):
    text = story(f"{passage}\n[[A]]", before)
    assert unconverted(imported(text).text)[-1].proposals == ((proposal,),)
    assert not {"stamina", "gold"} & {rule.split()[0] for rule in rules(text)}


@pytest.mark.parametrize(
    "sentence", ["Make a SKILL roll.", "Faites un test d'Habileté.", "Brigand (HAB 10, END 9)", "You are paid 9 gp."]
)
def test_a_rule_beside_a_macro_is_listed(sentence):
    assert listed(story(f"(set: $seen to true){sentence}\n[[A]]", "[[P]]")) == [sentence]


def test_a_reference_that_is_no_link_is_listed():
    assert listed(story("The road goes on. Turn to 28.", "[[P]]")) == ["Turn to 28."]
    assert listed(story("Turn to [[28->A]], or [[turn to 9->B]].", "[[P]]")) == []


@pytest.mark.parametrize("code", ["<% s.life -= 2 %>", "life: life - 2\n--", "[unless rope]"])
def test_the_code_of_snowman_and_chapbook_is_listed_and_not_shown(code):
    text = story(f"{code}\nA thorn.\n[[A]]", "[[P]]")
    assert listed(text) == [" ".join(code.split())]
    assert code not in re.sub(r"<!--.*?-->", "", imported(text).text)


def test_a_story_of_choices_keeps_its_links_in_its_prose():
    text = story("You take the basket. A [[door->A]] and a [[well->B]].", "[[P]]")
    assert "You take the basket. A [door](#a) and a [well](#b).\n" in imported(text).text
    assert rules(text) == ["win", "die"]


def test_the_author_s_words_and_lines_come_back():
    text = story("Some 50000 bees.\nLose 2 STAMINA points.\nTurn to [[12->A]], or [[go home->Nowhere]].")
    assert "[Turn to 12,](#a)" in imported(text).text
    assert re.findall(r"[0-9]{5}|→", imported(text).text) == ["50000"]
    assert ("broken-link", "error", 7, "P") in problems(text)


def test_a_passage_of_rules_gives_the_hero():
    text = story("Lose 1 SKILL point.\n[[A]]", "[[Rules]] [[P]]\n:: Rules\nYou start with 7 Gold Pieces.\n[[P]]")
    assert rules(text)[0] == "counter gold {start: 7}"
    assert links(text)["Rules"] == ["p"]


def retold(manuscript, heading, link):
    """The same book, with names for its numbers."""

    def name(number):
        return "room_" + "".join("abcdefghij"[int(digit)] for digit in number)

    lines = []
    for line in manuscript.split("\n"):
        for each in reversed(references.references_of(line, bare=False)):
            words = line[each.start : each.end]
            written = link.format(words=words, verb=words.rstrip("0123456789"), name=name(each.target))
            line = line[: each.start] + written + line[each.end :]
        lines.append(heading + name(line) if line.isdecimal() else line)
    return "\n".join(lines)


def those_with_spoken_links():
    for rank, case in enumerate(wordings()):
        _name, manuscript, ours = case.values
        if manuscript.startswith("1\n") and "link" not in case.id and references.count_spoken(manuscript):
            yield pytest.param(manuscript, ours, id=case.id, marks=[pytest.mark.sweep] * bool(rank % 40))


@pytest.mark.parametrize(("manuscript", "ours"), list(those_with_spoken_links()))
def test_a_story_has_the_chance_of_its_book_or_says_that_it_may_not(manuscript, ours):
    expected = pytest.approx(chance(imported(ours).book()), abs=1e-9)
    for heading, link in ((":: ", "[[{words}->{name}]]"), (":: ", "[[continue->{name}]]"), ("# ", "{verb}[{name}]")):
        book = imported(retold(manuscript, heading, link)).book()
        assert book.unconverted or chance(book) == expected


def test_a_pangamebook_story():
    text = "# hall\nTest your Luck. If you are Lucky, go\nto [roof]. Otherwise go to [pit].\n\n"
    text += "# roof\nYou have won.\n\n# pit\nYou are dead.\n"
    assert (rules(text), listed(text)) == (["test luck: roof, pit", "win", "die"], [])
