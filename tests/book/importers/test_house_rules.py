"""An introduction's sentence about the rules is listed unless it is one of the usual ones, or is understood."""

import pytest

from tests.book.importers.test_prose import listed, story
from tests.book.importers.test_silence import cases

FIRST = {"en": "You wake up and turn to the door. Turn to 9.", "fr": "Vous vous levez dans le noir. Rendez-vous au 9."}


@pytest.mark.parametrize(
    ("language", "rule"),
    cases(
        en="""
        Each time you kill a foe, regain 1 LUCK point.
        Every night you recover all your STAMINA.
        While your STAMINA is under 6, deduct 1 from your SKILL.
        Deduct 2 SKILL points against a foe that flies.
        In this book, tests are made with three dice.
        Your SKILL is halved in the dark.
        You can carry no more than eight items.
        If your LUCK drops to zero, you are dead.
        In a fight, ties go to the monster.
        Running away costs 3 STAMINA points.
        An arrow does 1d6 damage.
        """,
        fr="""
        Après chaque combat, vous récupérez la moitié de votre ENDURANCE perdue.
        Sans arme, retirez 3 points à votre HABILETÉ.
        Chaque victoire vous rend 1 point de CHANCE.
        Pour tenter votre Chance, lancez trois dés.
        Vous ne pouvez pas porter plus de six objets.
        Si votre CHANCE tombe à zéro, vous êtes mort.
        La nuit, les dégâts sont doublés.
        """,
    ),
)
def test_a_house_rule_is_listed(language, rule):
    assert listed(story(FIRST[language], introduction=f"Title\n\n{rule}")) == [rule]


@pytest.mark.parametrize(
    ("language", "rules"),
    cases(
        en="""
        Get two dice and a pencil. Roll one die. Add 6 to it. That is your SKILL.
        In a round, roll two dice for the foe and add its SKILL. The loser is wounded and loses 2 STAMINA points.
        To test your Luck, roll two dice. Whatever comes of it, subtract 1 point from your LUCK.
        You may use Luck on a wound that you deal. If you are Lucky, subtract 2 extra points from its STAMINA.
        A page will sometimes tell you to restore some STAMINA. When your STAMINA falls to zero, you die.
        """,
        fr="""
        Lancez deux dés. Ajoutez 12. Voilà votre ENDURANCE.
        À chaque assaut, lancez deux dés pour l'adversaire. Qui est blessé perd 2 points d'ENDURANCE.
        Si vous prenez la fuite, ôtez 2 points d'ENDURANCE.
        Vous avez tenté votre Chance sur une blessure. Si vous êtes Malchanceux, ôtez 3 points d'ENDURANCE.
        """,
    ),
)
def test_the_usual_rules_are_not(language, rules):
    assert listed(story(FIRST[language], introduction=f"Title\n\n{rules}")) == []
