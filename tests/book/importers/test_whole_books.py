"""Kinds of wording met in whole books, in our own words: what each becomes, and the near misses that are listed."""

from pathlib import Path

import pytest

from tablee.book import marks
from tests.book.importers.reading import imported, rules
from tests.book.importers.test_prose import choices
from tests.book.importers.test_silence import book, cases, listed
from tests.book.review.reviewing import answer, rules_in


def written(language, paragraph):
    """The rules, and the choices with tags, that the paragraph adds to the book."""
    usual = _lines(book(language, "{on}"))
    return [each for each in _lines(book(language, paragraph)) if each not in usual]


def _lines(text):
    return [*rules(text), *(each for each in choices(text) if "{" in each)]


def lines(*, are_converted):
    text = (Path(__file__).parent / "whole_books.txt").read_text(encoding="utf-8")
    cases = [line.split(" ", 1) for line in text.split("\n") if line[:3] in ("en ", "fr ")]
    return [(language, case) for language, case in cases if (" =>" in case) == are_converted]


@pytest.mark.parametrize(("language", "case"), lines(are_converted=True))
def test_it_is_converted_with_nothing_listed(language, case):
    paragraph, _, wanted = case.replace("|", "\n").partition(" =>")
    assert "; ".join(written(language, paragraph)) == wanted.strip()
    assert not listed(language, paragraph)


@pytest.mark.parametrize(("language", "case"), lines(are_converted=False))
def test_the_sentence_in_brackets_is_listed(language, case):
    doubtful = case.partition("[")[2].partition("]")[0]
    assert doubtful
    assert doubtful in listed(language, case.replace("[", "").replace("]", "").replace("|", "\n"))


def test_meals_that_are_given_just_after_the_start_are_not_asked_for():
    road = "".join(f"{number}\nYou may eat Provisions. Turn to {number + 1}.\n\n" for number in range(3, 22))
    text = f"1\nTurn to 2.\n\n2\nAdd 5 Provisions to your list. Turn to 3.\n\n{road}22\nCongratulations!\n"
    assert imported(text).book().unconverted == 0


def test_a_loose_number_is_proposed_as_a_way():
    (mark,) = marks.unconverted(imported(book("fr", "Pour monter, rendez-vous au 3. En bas, le 4 vous attend.")).text)
    assert mark.proposals[0][0].endswith("(#4)")


@pytest.mark.parametrize("told", ["You climb 4 steps.", "You reach a 4-way junction.", "It is 4 o'clock."])
def test_a_number_that_counts_something_is_no_way(told):
    assert not listed("en", told + " {on}")


@pytest.mark.parametrize(
    ("compared", "first", "second"),
    [
        ("lower than both your SKILL and LUCK", "below 3, at least 4 {if: luck <= skill}", "{if: luck > skill}"),
        ("higher than both your SKILL and LUCK", "above 3, at most 4 {if: luck >= skill}", "{if: luck < skill}"),
        ("lower than either your SKILL or LUCK", "below 3, at least 4 {if: luck >= skill}", "{if: luck < skill}"),
    ],
)
def test_a_throw_against_two_scores_is_made_against_the_one_that_decides(compared, first, second):
    assert written("en", f"Roll two dice. If the total is {compared}, turn to 3. {{else}}") == [
        f"roll 2d6 against luck: {first}",
        f"roll 2d6 against skill: {first.partition('{')[0]}{second}",
    ]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_line_of_a_list_keeps_its_own_words(language):
    labels = {
        "en": ["Wait until the barge has come all the way back up the river? Turn to 3", "Swim for it? Turn to 4"],
        "fr": ["Attendre que la barge ait fini de remonter la rivière ? Rendez-vous au 3", "Nager ? Rendez-vous au 4"],
    }[language]
    paragraph = imported(book(language, "\n".join(labels))).book().paragraphs["2"]
    assert [each.text for each in paragraph.choices] == labels


def test_a_thing_that_dice_must_win_is_given_where_they_lead():
    text = (
        "1\nIf you want to snatch the key, turn to 2. If you would rather leave, turn to 4.\n\n2\nTest your Luck. If "
        "you are Lucky, turn to 3. If you are Unlucky, turn to 4.\n\n3\nYou take the key. Turn to 4.\n\n4\nIf you have "
        "the key, turn to 5. If not, turn to 6.\n\n5\nCongratulations!\n\n6\nYou die.\n"
    )
    assert [each for each in _lines(text) if "take key" in each] == ["take key"]
    assert imported(text).book().unconverted == 0


@pytest.mark.parametrize("told", ["The helmet pinches. You take it off.", "You take the helmet out of your pack."])
def test_a_thing_that_is_only_handled_is_not_gained(told):
    assert not written("en", told + " {on}")


@pytest.mark.parametrize(
    ("language", "usual", "doubtful"),
    [
        ("en", "The knight has a SKILL of 10.", "The scout has a SKILL of 8."),
        (
            "fr",
            "Soldat : lancez un dé et ajoutez 7 pour votre HABILETÉ.",
            "Mage : lancez un dé et ajoutez 4 pour votre HABILETÉ.",
        ),
        ("en", "A Potion of Skill restores your SKILL.", "A Moss Potion restores your STAMINA to its Initial level."),
        ("fr", "La Potion d’Adresse rétablit votre HABILETÉ.", "Un élixir de mousse rétablit votre ENDURANCE."),
    ],
)
def test_another_hero_or_potion_in_the_introduction_is_listed(language, usual, doubtful):
    source = imported(f"Title\n\n{usual} {doubtful}\n\n{book(language, '{on}')}")
    assert [mark.sentence for mark in marks.unconverted(source.text)] == [doubtful]


def test_the_everyday_word_for_power_brings_no_spells():
    text = imported(book("fr", "Ce miel a un grand pouvoir et vous gagnez 2 points d'ENDURANCE. {on}")).text
    assert "règles: classiques" in text


@pytest.mark.parametrize(
    ("introduction", "told", "proposed"),
    [
        ("", "You may eat Provisions.", ["~ meals +10"]),
        ("", "You must eat a meal.", ["~ meals +10"]),
        ("The cook has baked for 6 meals.", "You may eat a meal.", ["~ meals +6"]),
        ("You start with 6 meals.", "You may eat Provisions.", []),
        ("", "Lose 1 LUCK point.", []),
    ],
)
def test_provisions_that_are_never_counted_are_listed(introduction, told, proposed):
    road = "".join(f"{number}\n{told} Turn to {number + 1}.\n\n" for number in range(1, 22))
    found = marks.unconverted(imported(f"Title\n\n{introduction}\n\n{road}22\nCongratulations!\n").text)
    assert [mark.proposals[0] for mark in found] == [(each,) for each in proposed]


@pytest.mark.parametrize(
    ("language", "term"),
    [("en", "Its blows cost you 3 STAMINA points."), ("fr", "Vous pouvez prendre la Fuite (rendez-vous au 4).")],
)
def test_the_terms_of_a_fight_are_read_before_it_starts(language, term):
    text = imported(book(language, f"{{foe}}{term} {{won}}")).text
    assert text.index(term) < text.index("OGRE 8/9") < text.index("](#3)", text.index("## 2"))


@pytest.mark.parametrize(
    ("language", "introduction", "paragraph", "declared"),
    [
        (
            "en",
            "You start with a moss potion. The moss potion restores 5 STAMINA points and can be drunk at any time.",
            "Lose 2 STAMINA points. {on}",
            "potion moss potion: stamina +5",
        ),
        (
            "fr",
            "Un élixir de mousse rend 5 points d'ENDURANCE.",
            "Vous prenez un élixir de mousse. Vous perdez 2 points d'ENDURANCE. {on}",
            "potion élixir de mousse: endurance +5",
        ),
    ],
)
def test_a_potion_that_the_introduction_defines_can_be_drunk(language, introduction, paragraph, declared):
    text = f"Title\n\n{introduction}\n\n{book(language, paragraph)}"
    assert declared in rules(text)
    assert imported(text).book().unconverted == 0


@pytest.mark.parametrize(
    ("language", "told"),
    cases(
        en="""
        Snatching a dagger from the table, he lunges.
        The guards stop talking, pick up their spears and advance.
        You take the sword by the hilt and pull.
        You keep the lantern between you and the beast.
        The troll holds a club.
        You find a mirror on the wall.
        He hands you the map to look at.
        The guard has a spear. There is a side passage and you take it.
        The ogre swings its club. You take it on the shoulder.
        """,
        fr="""
        Il vous tend une torche pour vous faire peur.
        Vous gardez la dague à la main.
        La pièce contient un miroir.
        Vous reprenez votre épée.
        Vous recevez la lance en plein ventre.
        """,
    ),
)
def test_a_thing_that_is_not_plainly_kept_is_not_gained(language, told):
    assert not written(language, told + " {on}")


@pytest.mark.parametrize(
    ("language", "paragraph"),
    [
        ("en", "If the moon is full, the wolf bites.\n\nLose 2 STAMINA points. {on}"),
        ("en", "If you have no shield, the dart hits you.\n\nLose 2 STAMINA points. {on}"),
        ("fr", "Si la lune est pleine, le loup vous mord.\n\nVous perdez 2 points d'ENDURANCE. {on}"),
    ],
)
def test_a_loss_in_the_block_after_an_idle_condition_is_not_for_everyone(language, paragraph):
    assert not written(language, paragraph)
    assert " 2 " in listed(language, paragraph)


@pytest.mark.parametrize(
    ("language", "given", "asked", "name"),
    [
        ("en", "A vial of acid lies there. You take it.", "If you have the vial of Black Ink", "vial of Black Ink"),
        ("en", "Add a vial to your list.", "If you have the Moon Vial", "Moon Vial"),
        ("fr", "Voici une fiole verte. Vous la prenez.", "Si vous avez la fiole d'Encre Noire", "fiole d'Encre Noire"),
        ("fr", "Ajoutez une fiole à votre liste.", "Si vous avez la fiole d'Encre Noire", "fiole d'Encre Noire"),
    ],
)
def test_a_thing_asked_for_by_its_own_name_is_not_another_of_its_kind(language, given, asked, name):
    way = "turn to 3" if language == "en" else "rendez-vous au 3"
    paragraph = f"{given}\n\n{asked}, {way}. {{else}}"
    assert any(each.startswith("3 {") and each.endswith(f": {name}}}") for each in written(language, paragraph))
    assert asked in listed(language, paragraph)


@pytest.mark.parametrize(
    ("language", "question", "lines", "wanted"),
    [
        ("en", "Which item will you choose to scare it?", "A rope: Turn to 3\nA shield: Turn to 4", "3 {if: rope}"),
        (
            "fr",
            "Quel objet allez-vous choisir pour l'amadouer ?",
            "Une corde : Rendez-vous au 3\nUn bouclier : Rendez-vous au 4",
            "3 {si: corde}",
        ),
    ],
)
def test_an_item_chosen_for_a_use_is_needed_and_the_question_is_listed(language, question, lines, wanted):
    assert wanted in written(language, f"{question}\n{lines}")
    assert listed(language, f"{question}\n{lines}") == question


@pytest.mark.parametrize(
    ("language", "failed", "given_up"),
    [
        ("en", "Test your Luck. If you are Lucky, turn to 3. If not, you may try again.", "To give up, turn to 4."),
        (
            "fr",
            "Tentez votre Chance. Si vous êtes Chanceux, rendez-vous au 3. Sinon, vous pouvez réessayer.",
            "Pour renoncer, rendez-vous au 4.",
        ),
    ],
)
def test_a_failed_throw_may_be_tried_again(language, failed, given_up):
    found = imported(book(language, f"{failed} {given_up}")).book()
    assert sorted(each.target for each in found.paragraphs["2"].choices) == ["2", "4"]
    assert found.unconverted == 1


@pytest.mark.parametrize(
    ("language", "introduction", "settings"),
    [
        ("en", "You are also carrying food for 3 meals.", "meals: 3"),
        ("en", "You have an axe as your weapon, and a backpack for the rest.", "gear: axe, backpack"),
        ("fr", "Vous partez avec une hache comme arme, et une lanterne.", "hache, lanterne"),
    ],
)
def test_what_the_hero_carries_at_the_start(language, introduction, settings):
    loss = {"en": "Lose 1 STAMINA point.", "fr": "Vous perdez 1 point d'ENDURANCE."}[language]
    assert settings in imported(f"Title\n\n{introduction}\n\n{book(language, loss + ' {on}')}").text


@pytest.mark.parametrize(
    ("language", "ending"), [("en", "Here ends your adventure."), ("fr", "C'est ici que prend fin votre quête.")]
)
def test_an_ending_told_verb_first_is_a_defeat(language, ending):
    assert imported(book(language, ending)).book().unconverted == 0
    assert rules(book(language, ending)).count("die" if language == "en" else "mort") == 2


@pytest.mark.parametrize(
    ("language", "paragraph", "wanted"),
    [
        (
            "en",
            "Test your Luck. If you are Lucky, turn to 3. If not, you may try again. Either way, lose 2 STAMINA points "
            "for each attempt. To give up, turn to 4.",
            ["stamina -2", "test luck: 3, continue"],
        ),
        (
            "fr",
            "Tentez votre Chance. Si vous êtes Chanceux, rendez-vous au 3. Sinon, vous pouvez réessayer. Dans tous les "
            "cas, vous perdez 2 points d'ENDURANCE à chaque essai. Pour renoncer, rendez-vous au 4.",
            ["endurance -2", "tester chance: 3, continuer"],
        ),
    ],
)
def test_the_price_of_each_try_is_paid_before_the_throw(language, paragraph, wanted):
    assert written(language, paragraph) == wanted


@pytest.mark.parametrize(("way", "is_listed"), [(3, True), (4, False)])
def test_a_thing_that_is_only_named_is_listed_if_it_may_yet_be_asked_for(way, is_listed):
    text = (
        f"1\nAdd a rope to your list. To rest, turn to 2. To climb, turn to 3.\n\n2\nThe rope creaks. Turn to {way}."
        "\n\n3\nIf you have a rope, turn to 4. If not, turn to 5.\n\n4\nCongratulations!\n\n5\nYou die.\n"
    )
    assert imported(text).book().unconverted == is_listed


@pytest.mark.parametrize(
    ("told", "is_listed"), [("The imp waves his dagger.", False), ("The imp leaves his dagger with you.", True)]
)
def test_anothers_weapon_is_listed_only_if_it_may_change_hands(told, is_listed):
    text = (
        f"1\n{told} To dig, turn to 2. To go on, turn to 3.\n\n2\nAdd a dagger to your list. Turn to 3.\n\n"
        "3\nIf you have a dagger, turn to 4. If not, turn to 5.\n\n4\nCongratulations!\n\n5\nYou die.\n"
    )
    assert imported(text).book().unconverted == is_listed


@pytest.mark.parametrize(
    ("language", "ending", "is_a_defeat"),
    [
        ("en", "You will be its slave for ever.", True),
        ("en", "The imp is killed.", False),
        ("fr", "Vous faites une chute mortelle.", True),
        ("fr", "La meule vous écrase.", True),
        ("fr", "Le gnome est écrasé.", False),
    ],
)
def test_an_ending_in_the_heros_ruin_is_a_defeat_and_anothers_is_listed(language, ending, is_a_defeat):
    assert imported(book(language, ending)).book().unconverted == (not is_a_defeat)


def test_a_lack_that_answers_no_condition_is_of_the_thing_just_named():
    paragraph = "The shaft calls for a rope. If you do not have one, turn to 5. Otherwise, turn to 3."
    assert written("en", paragraph) == ["5 {unless: rope}", "3 {if: rope}"]


@pytest.mark.parametrize(
    ("asked", "proposed"),
    [
        ("If you have fed the heron, turn to 5. If not, turn to 6.", [["5 {if: visited 2}", "6 {unless: visited 2}"]]),
        (
            "If you fed the heron, turn to 5. If you did not feed the bird, turn to 6.",
            [["5 {if: visited 2}"], ["6 {unless: visited 2}"]],
        ),
        ("If you have tamed the otter, turn to 5. If not, turn to 6.", []),
    ],
)
def test_a_deed_that_is_asked_about_is_proposed_as_a_visit_to_where_it_is_told(asked, proposed):
    text = (
        "1\nTo look at the heron, turn to 2. To go on, turn to 4.\n\n"
        "2\nThe heron has fed well on your bread. Turn to 4.\n\n3\nA heron flies by. Turn to 5.\n\n"
        f"4\n{asked}\n\n5\nCongratulations!\n\n6\nYou die. The otter is tamed.\n"
    )
    draft = imported(text).text
    proposals = [each for mark in marks.unconverted(draft) for each in mark.proposals]
    assert [[line.partition("(#")[2].replace(")", "") for line in each] for each in proposals] == proposed
    if proposals:
        assert set(proposals[0]) <= set(rules_in(answer(draft, "fed the heron"), "4"))
