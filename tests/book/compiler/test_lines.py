"""What each kind of line compiles to."""

from dataclasses import replace

import pytest

from tablee.book.compiler import compile_book
from tablee.book.compiler.keywords import FAMILIES, plain
from tablee.book.program import AllOf, Amount, AnyOf, Change, Compare, Has, Not, Prose, Row
from tablee.games.df28.fight import Escape, FightSpell, Foe, Modifier, Stop

ELSEWHERE = "\n## a\n~ win\n## b\n~ die\n"


def paragraph(body, opening=""):
    return compile_book(f"{opening}\n## start\n{body}{ELSEWHERE}").start


@pytest.mark.parametrize(
    ("english", "french"),
    [
        ("~ stamina -1d6+1", "~ ENDURANCE − 1D6 + 1"),
        ("~ skill +1 {beyond}", "~ habilete +1 {au-delà}"),
        ("~ starting luck -1", "~ Chance de départ -1"),
        ("~ restore power", "~ rétablir POUVOIR"),
        ("~ gold +3", "~ prendre 3 pièces d’or"),
        ("~ take cle", "~ prendre CLÉ"),
        ("~ test luck: a, b", "~ Tentez votre Chance\u00a0: [ici](#a), #B"),
        ("~ roll 1d6: 1-2 a, else continue", "~ lancer d6 : 1 à 2 a, sinon continuer"),
        ("~ roll 2d6 against skill: below a, at least b", "~ lancer 2d6 contre habileté: inférieur a, au moins b"),
        ("~ eat: stamina -3 {no gain}", "~ manger: endurance -3 {sans gain}"),
        ("~ go a {if: gold >= 2 and not key}", "~ aller au a {si: or ≥ 2 et pas de key}"),
        ("~ fight X 5/6\n~ foe damage 3 {rounds: 2+}", "~ combat X (5 / 6)\n~ dégâts adverses +1 {assauts: 2+}"),
        ("~ duel X 5/6\n~ lasting\n~ on defeat: a", "~ duel X 5/6\n~ durable\n~ quand défaite: a"),
        ("- [x](#a) {spell: fire} {cost: 2 gold}", "* [x](#A){Sort : feu}{coût: 2 or}"),
    ],
)
def test_both_languages_mean_the_same_whatever_the_case_and_accents(english, french):
    assert paragraph(english) == paragraph(french)
    assert paragraph(english).steps or paragraph(english).choices


def test_no_spelling_has_two_meanings():
    for family in FAMILIES.values():
        for meaning, spellings in family.spellings.items():
            assert {family.meaning(word.upper()) for word in spellings} == {meaning}
    assert len(plain("Œuf ﬁn ß")) == len("Œuf ﬁn ß")


GOLD = Compare("gold", ">=", 3)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("key or rope and not lamp", AnyOf((Has("key"), AllOf((Has("rope"), Not(Has("lamp"))))))),
        ("(key or rope) and lamp", AllOf((AnyOf((Has("key"), Has("rope"))), Has("lamp")))),
        ("skill >= 10 or silver key", AnyOf((Compare("skill", ">=", 10), Has("silver key")))),
        ("stamina < starting stamina", Compare("stamina", "<", "start_stamina")),
        ("3 <= gold", GOLD),
        ("3 or", GOLD),
        ("clé ou or >= 3", AnyOf((Has("cle"), GOLD))),
        ("key or or >= 3", AnyOf((Has("key"), GOLD))),
        ("clé en or et corde", AllOf((Has("cle en or"), Has("corde")))),
        ("bague en or massif", Has("bague en or massif")),
        ("sword and shield and rope", AllOf((Has("sword and shield"), Has("rope")))),
        ("pas de loup", Has("pas de loup")),
        ("visited A", Has("visited:a")),
    ],
)
def test_conditions(written, meant):
    body = f"~ take bague en or massif, sword and shield, pas de loup\n- [x](#a) {{if: {written}}}"
    assert paragraph(body).choices[0].when == meant


def test_an_item_may_be_called_like_a_score():
    assert paragraph("~ take gold\n- [x](#a) {if: gold}").choices[0].when == Has("gold")
    assert paragraph("- [x](#a) {if: gold}").choices[0].when == Compare("gold", ">=", 1)


def test_a_change_keeps_its_line_and_dice():
    assert paragraph("\n~ power +2d6+1").steps == (Change(line=4, score="power", how="add", amount=Amount(1, 2)),)


def test_table_rows():
    (table,) = paragraph("~ roll 2d6: at most 4 a, 5 b, 6-8 continue, 9+ a").steps
    assert table.rows == (Row(None, 4, "a"), Row(5, 5, "b"), Row(6, 8, None), Row(9, None, "a"))


def test_consecutive_foes_are_one_fight_and_terms_end_it():
    first, second = paragraph("~ fight Guard 2 5/6\n\n~ fight B 7/8\n~ attack -1\n~ fight C 1/2").steps
    assert [clause.term for clause in first.clauses] == [Foe("Guard 2", 5, 6), Foe("B", 7, 8), Modifier("attack", -1)]
    assert [clause.term for clause in second.clauses] == [Foe("C", 1, 2)]


def test_fight_terms():
    terms = """~ fight skill -2 {rounds: 1-3}
        ~ each round: stamina -1 {rounds: 4}
        ~ spell handicap {repeat}
        ~ spell fire: foe stamina -3, foe attack -1, go a
        ~ flee: b {after: 2} {cost: 3 stamina}
        ~ on foe stamina 4: continue"""
    (fight,) = paragraph(f"~ fight X 5/6\n{terms}").steps
    assert [(clause.term, clause.target) for clause in fight.clauses[1:]] == [
        (Modifier("skill", -2, 1, 3), None),
        (Modifier("loss", 1, 4, 4), None),
        (FightSpell("handicap", 4, repeats=True), None),
        (FightSpell("fire", 3, (Modifier("foe_attack", -1),), ends_fight=True), "a"),
        (Escape(2, 3), "b"),
        (Stop("foe_down_to", 4), None),
    ]


def test_prose_is_kept_whole():
    blocks = ["— Halte ! dit-il {enfin}", "- un\n- deux", "~~barré~~", "```\n~ win\n```", "<b>gras</b>"]
    steps = paragraph("\n\n".join(blocks) + "\n\n<!-- une note\n\n~ die -->").steps
    assert steps == tuple(replace(step, markdown=text) for step, text in zip(steps, blocks, strict=True))
    assert all(isinstance(step, Prose) for step in steps)


def test_links_as_people_write_them():
    body = (
        "- If you dare, [turn to a](#a).\n- [A long\n  choice](#b)\n  {unless: key}\n[Bare](#a)\n\nOr [run](#b) away."
    )
    found = paragraph(body)
    assert [(each.text, each.target) for each in found.choices] == [
        ("If you dare, turn to a.", "a"),
        ("A long choice", "b"),
        ("Bare", "a"),
        ("run", "b"),
    ]
    assert found.choices[1].when == Not(Has("key"))
    assert found.steps[0].markdown == "Or run away."


def test_links_match_the_anchors_that_editors_make():
    links = "- [1](#l%C3%A9t%C3%A9-fou)\n- [2](#lété-fou-dream)\n- [3](#7)\n~ go to-sea"
    book = compile_book(f"## s\n{links}\n## L'été fou {{dream}}\n~ win\n## 007.\n~ die\n## to sea\n~ die")
    assert [target for _line, target in book.start.links()] == ["to-sea", "lete-fou", "lete-fou", "7"]


def test_computed_links_and_switches_find_their_targets():
    book = compile_book(
        "---\ndécalage: 100\nlangue: fr\n---\n## 10 {bascule}\n- [x](#+20)\n"
        "## trente {numéro: 30}\n~ win\n## 110 {rêve, bascule}\n"
    )
    secret, switch = book.start.choices
    assert (secret.target, secret.offset, secret.answers) == ("trente", 20, ("20", "30"))
    assert (switch.target, switch.offset, switch.answers, switch.text) == ("110", 100, (), "Glisser dans le rêve")
    assert book.paragraphs["110"].choices[0].target == "10"


def test_front_matter_is_optional():
    book = compile_book("# Le Gué\n\nVous et la rivière.\n\n## a\n~ win", "gue.md")
    assert (book.title, book.language, book.introduction) == ("Le Gué", "fr", "Vous et la rivière.")
    book = compile_book('\n---\nTitle : "A: B"\nlanguage: en-GB\ntags: [x]\n---\n## a\n~ win')
    assert (book.title, book.language, book.introduction) == ("A: B", "en", "")
