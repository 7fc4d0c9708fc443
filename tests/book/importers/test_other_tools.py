import pytest

from tablee.book.files import load
from tablee.book.marks import unconverted
from tests.book.importers.reading import imported, links, problems, rules, words


@pytest.mark.parametrize(
    ("file", "paragraphs", "written_links", "unreachable"),
    [
        ("la_mort_bleue.t2t", 56, 92, []),
        ("chaperon.twee", 22, 29, []),
        ("pangamebook_example.md", 7, 6, ["unreached"]),
        ("items.gamebook", 12, 23, []),
        ("codewords.gamebook", 9, 18, []),
        ("unreachable.gamebook", 5, 1, ["nothere"]),
    ],
)
def test_other_peoples_books_give_their_known_counts(cli, cases, file, paragraphs, written_links, unreachable):
    ran = cli("book", "check", cases / "books" / file, "--json")
    assert (ran.code, ran.json["paragraphs"]) == (0, paragraphs)
    assert [each["paragraph"] for each in ran.json["problems"] if each["kind"] == "unreachable"] == unreachable
    assert load(cases / "books" / file).conversion.links == written_links


def test_la_mort_bleue_has_five_endings(cases):
    book = load(cases / "books/la_mort_bleue.t2t").book()
    assert [key for key, each in book.paragraphs.items() if not any(each.links())] == ["7", "14", "29", "48", "55"]


@pytest.mark.parametrize(
    "link",
    ["[[Old mill]]", "[[text|Old mill]]", "[[text | Old mill ]]", "[[text->Old mill]]", "[[Old mill<-text]]",
     '(link-goto: "text", "Old mill")', '(link: "text")[(go-to: "Old mill")]', '<<link "text" "Old mill">><</link>>',
     '<<goto "Old mill">>', "<<button [[text|Old mill]]>><</button>>", "(if: $a is 3)[[[Old mill]]]"],
)  # fmt: skip
def test_twee_links(link):
    assert links(f":: Start\n{link}\n\n:: Old mill\nFlour.") == {"Start": ["old-mill"], "Old mill": []}


def test_twee_story_data_code_and_special_passages():
    text = (
        ':: StoryData\n{"start": "A [door]"}\n:: Code [script]\n[[nowhere]]\n:: StoryInit\n<<set $hp to 3>>\n'
        ":: Grave [death 13]\nCold.\n:: A \\[door\\] {broken\n[[Grave]] [[grave?]]\n:: grave? [end]\nWarm.\n"
    )
    book = imported(text).book()
    assert [(each.name, each.number) for each in book.paragraphs.values()][::2] == [("A [door]", None), ("Grave", 13)]
    assert links(text)["A [door]"] == ["grave", "grave-p2"]
    assert rules(text) == ["die", "die", "win"]
    assert problems(text) == [("not-converted", "warning", 6, "StoryInit"), ("setting", "warning", 9, "A [door]")]


def test_a_duplicate_passage_is_reported_and_the_rest_is_read():
    text = ":: Start\n[[A]]\n:: A [end]\nOne.\n:: A [end]\nTwo."
    assert problems(text) == [("duplicate", "error", 5, "A")]


@pytest.mark.parametrize(
    "passage",
    [
        "(set: $key to true)(if: $key)[Open. [[A]]](else:)[Shut. [[B]]]",
        "<<set $key to true>><<if $key>>Open. [[A]]<<else>>Shut. [[B]]<</if>>",
    ],
)
def test_a_variable_that_is_on_or_off_becomes_a_code_word(passage):
    text = imported(f":: Start\n{passage}\n:: A\n:: B\n").text
    assert "~ note key\n\nOpen. [A](#a) {if: key}\n\nShut. [B](#b) {unless: key}\n" in text


def test_computed_links_reach_what_they_could():
    text = ":: Start\n[[$colour door]]\n:: red door [end]\n:: blue door\n<<return>>"
    assert links(text) == {"Start": ["red-door", "blue-door"], "red door": [], "blue door": ["start"]}
    assert problems(text) == [("computed-link", "warning", 2, "Start")]


def test_html_in_a_passage_leaves_its_text():
    text = ":: Start\n<h2>Hall</h2><p>A <i>cold</i> hall, 1 < 2 (note: it echoes).</p><script>alert(1)</script>"
    assert words(text) == "Hall A cold hall, 1 < 2 (note: it echoes)."


def test_gamebookformat_rules():
    text = (
        "title = Toll\n* 1 gate\nYou have [init gold]3[/init] coins and a [add item]sword[/add].\n"
        "Pay [cost gold]2[/gold] at [[town]]. With a [has item]sword[/has], see [[xor town]], or else [[ditch]].\n"
        "* town\nYou win. [random]Roll[/random]\n* ditch :fake:\nMud.\n* 7 spare :dummy:\n"
    )
    book = imported(text).book()
    assert (book.title, list(book.paragraphs), book.start.number) == ("Toll", ["gate", "town", "ditch"], 1)
    assert rules(text) == ["gold = 3 {once}", "take sword", "win", "die"]
    tags = [line.partition(") ")[2] for line in imported(text).text.split("\n") if line.startswith("- [")]
    assert tags == ["{cost: 2 gold}", "{if: sword}", "{unless: sword}"]
    assert ("not-converted", "warning", 6, "town") in problems(text)


def test_pangamebook_finds_a_misspelt_link():
    text = "# Preface\nSee [the site](https://example.org).\n\n# hall\nGo to [cellar] or [atic].\n\n# cellar\n# attic\n"
    assert links(text) == {"hall": ["cellar", "atic"], "cellar": [], "attic": []}
    assert ("broken-link", "error", 5, "hall") in problems(text)


def story(passage):
    return f":: Start\n{passage}\n\n:: A [end]\n\n:: B [death]\n"


@pytest.mark.parametrize(
    "passage",
    [
        'A rope. (click-goto: "rope", "A")',
        'A |r>[rope]. (click: ?r)[(go-to: "A")]',
        'A [rope]<r|. (mouseover-goto: ?r, "A")',
        'A rope. (click-replace: "rope")[\n(goto: "A")\n]',
        'A rope. (link-reveal-goto: "rope", "A")[]',
        'A rope. (color: red) + (link: "rope")[(goto: "A")]',
        'A rope. <<click "rope">><<goto [[A]]>><</click>>',
    ],
)
def test_a_click_that_leads_on(passage):
    text = story(passage)
    assert (links(text)["Start"], imported(text).book().unconverted) == (["a"], 0)
    assert words(text) == "A rope. rope"


@pytest.mark.parametrize(
    ("passage", "shown"),
    [
        ('A <<linkappend "lamp" t8n>> of tin<</linkappend>>, lit.', "A lamp of tin, lit."),
        ('A <<linkprepend "lamp">>tin <</linkprepend>>, lit.', "A tin lamp, lit."),
        ('<<linkreplace "Look.">>A lamp.<</linkreplace>>', "Look. A lamp."),
        ('A (link-reveal: "lamp")[ of tin], lit.', "A lamp of tin, lit."),
        ('A lamp.(click-append: "lamp")[ It is lit.]', "A lamp. It is lit."),
        ("\\:: Not a passage\n  :: Nor this", ":: Not a passage :: Nor this"),
        ("/* A note. */See http://a.example or https://b.example.", "See http://a.example or https://b.example."),
    ],
)
def test_the_words_of_a_passage(passage, shown):
    assert words(story(passage)) == shown


def test_twine_emphasis_becomes_markdown():
    assert "A *cold*, **dark** hall, *__* ____." in imported(story("A //cold//, ''dark'' __hall__, *__* ____.")).text


def test_an_indented_passage_that_a_link_needs_is_one():
    assert links(":: Start\n[[A]]\n  :: A [end]\nHome.") == {"Start": ["a"], "A": []}


@pytest.mark.parametrize(
    "passage",
    ["[[Up|A][$key to true]] [[Down|B]]", '<<link "Up">>\n<<set $key to true>>\n<<goto "A">>\n<</link>>\n[[Down|B]]'],
)
def test_what_a_click_sets_goes_with_that_choice_alone(passage):
    assert "- [Up](#a) {then: note key}\n- [Down](#b)\n" in imported(story(passage)).text


def test_the_code_words_of_the_opening_passage_are_noted_at_the_start():
    text = ":: StoryInit\n<<set $key to true>>\n" + story("<<if $key>>[[A]]<</if>>")
    assert rules(text)[0] == "note key {once}"


def test_a_jump_drawn_by_lot_is_a_roll():
    assert imported(story('(goto: (either: "A", "B", "A"))')).book().unconverted == 0
    assert rules(story('<<goto either("A", "B")>>'))[0] == "roll 1d2: 1 #a, 2 #b"


@pytest.mark.parametrize(
    ("passage", "count"),
    [
        ("<<set $hp -= 2>>", 1), ("<<set $hp++>>", 1), ("(set: $gold to it + 5)", 1), ("<<fight 'rat'>>", 1),
        ('<<run $bag.push("rope")>>', 1), ('(set: $weapon to "axe")', 1), ("(if: $hp > 3)[[[B]]]", 1),
        ("(print: (random: 1, 6))", 1), ("(if: visits > 1)[[[B]]]", 1), ("<<script>>x = [[1]]<</script>>", 1),
        ("(set: $a to true)(set: $a to it + 1)", 2), ('(link: "Take")[(set: $key to true)]', 1),
        ("Tentez votre Chance.", 1),
        ('(text-colour: "red")[Hot.]', 0), ("<<audio 'rain' play>>", 0), ("<<timed 2s>>Later.<</timed>>", 0),
        ('(set: $name to "Ada")(print: $name)(if: $name is "Ada")[Hello.]', 0), ("(if: visits > 1)[Again.]", 0),
        ('(either: "Rain.", "Sun.")', 0), ("By luck, 3 crows pass.", 0),
    ],
)  # fmt: skip
def test_what_touches_the_game_is_counted_and_what_only_shows_is_not(passage, count):
    assert imported(story(f"{passage}\n[[A]]")).book().unconverted == count


def test_gamebookformat_counts_its_dice_and_not_its_emphasis():
    text = "* 1 gate\n[b]Halt![/b] [random]Roll[/random] and see [[town]].\n* town\nYou lose 2 STAMINA. You win.\n"
    assert imported(text).book().unconverted == 2


@pytest.mark.parametrize(
    ("passage", "proposals"),
    [
        ("A thorn. Lose 2 Stamina points.", (("~ stamina -2",),)),
        ("Une épine. Vous perdez 2 points d'Endurance.", (("~ stamina -2",),)),
        ("Rat SKILL 5 STAMINA 4", (("~ fight Rat 5/4",),)),
        ("(set: $cut to true)(if: $cut)[Lose 2 Stamina points.]", (("~ stamina -2 {if: cut}",),)),
        ("[[Pay 2 gold pieces->End]]", ()),
        ("The ogre loses 2 Stamina points.", ()),
    ],
)
def test_a_rule_beside_a_macro_is_proposed_and_not_applied(passage, proposals):
    text = f":: Start\n(set: $seen to true){passage}\n\n[[End]]\n:: End [end]\nYou are at home, and that is the end."
    (mark,) = unconverted(imported(text).text)
    assert mark.proposals == proposals
    assert not {"stamina", "fight", "gold"} & {rule.split()[0] for rule in rules(text)}
