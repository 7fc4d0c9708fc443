"""Never wrong in silence: words that may bear on a rule are listed, and plain narration beside a rule is not."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablee.book import marks
from tests.book.importers.reading import imported, rules

BOOKS = {
    "en": "1\nAdd a rope and a shield to your list. Turn to 2.\n\n2\n{}\n\n3\nIf you have a rope, turn to 5. If not, "
    "turn to 4.\n\n4\nYou die.\n\n5\nCongratulations!\n",
    "fr": "1\nAjoutez une corde et un bouclier à votre liste. Rendez-vous au 2.\n\n2\n{}\n\n3\nSi vous avez une corde, "
    "rendez-vous au 5. Sinon, rendez-vous au 4.\n\n4\nVous êtes mort.\n\n5\nFélicitations, vous avez gagné !\n",
}
PARTS = {
    "en": {
        "on": "Turn to 3.",
        "foe": "\nOGRE SKILL 8 STAMINA 9\n",
        "won": "If you win, turn to 3.",
        "else": "Otherwise turn to 4.",
        "lucky": "If you are Lucky, turn to 3. If you are Unlucky, turn to 4.",
    },
    "fr": {
        "on": "Rendez-vous au 3.",
        "foe": "\nOGRE HABILETÉ : 8 ENDURANCE : 9\n",
        "won": "Si vous êtes vainqueur, rendez-vous au 3.",
        "else": "Sinon, rendez-vous au 4.",
        "lucky": "Si vous êtes Chanceux, rendez-vous au 3. Si vous êtes Malchanceux, rendez-vous au 4.",
    },
}


def book(language, paragraph):
    return BOOKS[language].format(paragraph.format(**PARTS[language]))


def listed(language, paragraph):
    return " ".join(mark.sentence for mark in marks.unconverted(imported(book(language, paragraph)).text))


def cases(**by_language):
    return [(language, line.strip()) for language, lines in by_language.items() for line in lines.strip().split("\n")]


@pytest.mark.parametrize(
    ("language", "paragraph"),
    cases(
        en="""
        Lose 3 STAMINA points, halved for those in armour. {on}
        Lacking a cloak, you lose 3 STAMINA points. {on}
        In your dream, you lose 4 STAMINA points. {on}
        Add 1 to your SKILL underwater. {on}
        Regain 4 STAMINA points (2 for a dwarf). {on}
        You find 10 Gold Pieces and share them with the dwarf. {on}
        You find 10 Gold Pieces. They are fakes. {on}
        """,
        fr="""
        Vous perdez 2 points d'ENDURANCE par heure passée ici. {on}
        Privé de manteau, vous perdez 3 points d'ENDURANCE. {on}
        Le cas échéant, ôtez 2 points d'ENDURANCE. {on}
        Vous gagnez 1 point d'HABILETÉ sous l'eau. {on}
        Il vous offre 5 Pièces d'Or contre votre silence. {on}
        Il vous offre 5 Pièces d'Or. Vous refusez poliment. {on}
        Vous prenez 4 Pièces d'Or dans votre sac. {on}
        """,
    ),
)
def test_a_change_beside_words_that_may_alter_it_is_listed_and_not_applied(language, paragraph):
    assert listed(language, paragraph)
    assert rules(book(language, paragraph)) == rules(book(language, "{on}"))


@pytest.mark.parametrize(
    ("language", "paragraph"),
    cases(
        en="""
        Lose 4 STAMINA points. [A helmet halves this.] {on}
        Lose 4 STAMINA points. [If you have a shield, it takes the blow.] {on}
        Lose 3 STAMINA points. [If you have a shield, lose 1 STAMINA point.] {on}
        You lose 2 STAMINA points in the fall. [Deduct 2 STAMINA points.] {on}
        [You may taste the broth.] Lose 1 LUCK point. {on}
        You hit it squarely. [Deduct 2 STAMINA points.] {foe} {won}
        Test your Luck. [Elves always get through.] {lucky}
        [Roll two dice and keep the higher.] On a 5 or more, turn to 3. {else}
        [Test your Luck twice.] If you are Lucky once, turn to 3. {else}
        Test your Luck. [If you are Unlucky, the blade takes your head off.] {on}
        {foe} [Ties go to the ogre.] {won}
        [There are three of them, all alike.] {foe} {won}
        [If you stink of garlic, turn to 3.] {else}
        [If you wish to swim and are not in armour, turn to 3.] {else}
        [If you want to use the wand that the witch gave you, turn to 3.] {else}
        [If you have a magic shield, turn to 3.] {else}
        [Those who drank the wine turn to 4.] {on}
        [Is it night?] Turn to 3. By day, turn to 4.
        Did you sleep last night? [If not, lose 3 STAMINA points.] {on}
        [The thief empties your purse.] {on}
        [The rope burns to ashes.] {on}
        [Swap the two scores.] {on}
        [Swimming costs you 2 STAMINA points.] To swim, turn to 3. To walk, turn to 4.
        {foe} [If you win the fight with a silver blade, turn to 3.]
        """,
        fr="""
        Vous perdez 4 points d'ENDURANCE. [Les elfes en sont dispensés.] {on}
        [Ce qui suit ne concerne que les magiciens.] Vous perdez 2 points d'HABILETÉ. {on}
        Lancez un dé. [Relancez les six.] Si vous faites 1 ou 2, rendez-vous au 3. {else}
        Tentez votre Chance. {lucky} [Vous avez droit à un second essai.]
        {foe} [Sa peau est dure comme le roc.] {won}
        [Il faut le combattre deux fois.] {foe} {won}
        [Si vous voyagez avec un nain, rendez-vous au 3.] {else}
        [Muni d'un grappin, rendez-vous au 3.] {else}
        [Tirez à pile ou face.] Rendez-vous au 3 ou au 4.
        [Quelle fiole avez-vous bue ?] La rouge (rendez-vous au 3) ou la bleue (rendez-vous au 4) ?
        [Vous voilà entièrement guéri.] {on}
        [Corrigez votre fiche.] {on}
        [Vous pouvez ouvrir la boîte.] Un scorpion en jaillit. Vous perdez 3 points d'ENDURANCE. {on}
        """,
    ),
)
def test_the_sentence_in_brackets_is_listed(language, paragraph):
    doubtful = paragraph.partition("[")[2].partition("]")[0]
    assert doubtful in listed(language, paragraph.replace("[", "").replace("]", ""))


@pytest.mark.parametrize(
    ("language", "paragraph", "rule"),
    [
        ("en", "Without warning, the snake strikes again and you lose 2 STAMINA points. {on}", "stamina -2"),
        ("en", "Lose 2 STAMINA points for marching without a halt. You limp on. {on}", "stamina -2"),
        ("en", "The smoke is so thick that you lose 1 SKILL point. {on}", "skill -1"),
        ("en", "A tile hits you, causing the loss of 3 STAMINA points. {on}", "stamina -3"),
        ("en", "Take 2 points off your LUCK. {on}", "luck -2"),
        ("en", "Restore your STAMINA and LUCK to their Initial levels. {on}", "restore luck"),
        ("en", "Test your Luck to see whether the dog wakes. {lucky}", "test luck: 3, 4"),
        ("en", "It roars. {foe} Fight it as normal. {won}", "fight OGRE 8/9"),
        ("fr", "Le froid est si vif que vous perdez 2 points d'ENDURANCE. {on}", "endurance -2"),
        ("fr", "Il vous en coûte 2 points de CHANCE. {on}", "chance -2"),
        ("fr", "Vous avez perdu 1 point d'HABILETÉ. {on}", "habileté -1"),
        ("fr", "Vous donnez au meunier ses 3 Pièces d'Or. {on}", "or -3"),
        ("fr", "Pendant toute la durée du combat, ôtez 2 points d'HABILETÉ. {foe} {won}", "habileté au combat -2"),
    ],
)
def test_a_rule_amid_plain_narration_is_converted_with_nothing_listed(language, paragraph, rule):
    assert rule in rules(book(language, paragraph))
    assert not listed(language, paragraph)


def test_the_price_of_one_way_is_not_charged_to_the_other():
    text = book("en", "You must pay 5 Gold Pieces to cross (turn to 3), or swim (turn to 4).")
    paid, free = imported(text).book().paragraphs["2"].choices
    assert ([str(each.amount) for each in paid.price], free.price) == (["5"], ())
    assert "gold -5" not in rules(text)


UNKNOWN_WORDS = st.lists(st.from_regex(r"z[aeiou][bklmr][aou]", fullmatch=True), min_size=1, max_size=4).map(" ".join)


@given(
    st.sampled_from(
        cases(
            en="""
            Lose 2 STAMINA points WORDS. {on}
            Test your Luck WORDS. {lucky}
            Test your Luck. The WORDS. {lucky}
            {foe} The WORDS. {won}
            If you WORDS, turn to 3. {else}
            The WORDS, turn to 3. {else}
            """,
            fr="""
            Ajoutez 1 point de CHANCE WORDS. {on}
            Tentez votre Chance, WORDS. {lucky}
            {foe} Le WORDS. {won}
            Si vous WORDS, rendez-vous au 3. {else}
            """,
        )
    ),
    UNKNOWN_WORDS,
)
def test_unknown_words_inside_a_rule_are_always_listed(case, words):
    language, paragraph = case
    assert words in listed(language, paragraph.replace("WORDS", words))


@pytest.mark.parametrize(
    ("language", "rule", "is_usual"),
    [
        ("en", "A meal restores 2 STAMINA points.", False),
        ("en", "A meal restores 4 STAMINA points.", True),
        ("fr", "Chaque blessure vous fait perdre 3 points d'ENDURANCE.", False),
        ("fr", "Chaque blessure vous fait perdre 2 points d'ENDURANCE.", True),
    ],
)
def test_an_introduction_that_changes_a_meal_or_a_wound_is_listed(language, rule, is_usual):
    source = imported(f"Title\n\n{rule}\n\n{book(language, '{on}')}")
    assert [mark.sentence for mark in marks.unconverted(source.text)] == [rule] * (not is_usual)
