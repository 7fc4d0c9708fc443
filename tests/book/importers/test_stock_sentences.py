"""The turns of phrase that printed gamebooks use again and again, each beside a near miss that must be listed."""

import pytest

from tests.book.importers.reading import rules
from tests.book.importers.test_prose import choices, listed, story

HAG = "HAG SKILL 6 STAMINA 7\n\n{} If you win, turn to 9."
PACK = "JACKAL SKILL 5 STAMINA 4\n\nHYENA SKILL 6 STAMINA 5\n\n{} If you win, turn to 9."
GOULE = "GOULE HABILETÉ : 6 ENDURANCE : 7\n\n{} Si vous êtes vainqueur, rendez-vous au 9."
MEUTE = f"CHACAL HABILETÉ : 5 ENDURANCE : 4\n\n{GOULE}"
AFTER, APRES = "{} Turn to 9.", "{} Vous reprenez la route. Rendez-vous au 9."
BEFORE_HAG = "{}\n\nHAG SKILL 6 STAMINA 7\n\nIf you win, turn to 9."

# A frame, a wording, its rules but for the foes, and the words whose change must have it listed.
KINDS = [
    (AFTER, "Lose STAMINA points equal to the roll of two dice.", ["stamina -2d6"], ("Lose", "The imp loses")),
    (
        APRES,
        "Vous perdez 1 point de CHANCE et un nombre de points d'ENDURANCE égal au résultat d'un dé.",
        ["chance -1", "endurance -1d6"],
        ("d'un dé", "d'un dé par heure"),
    ),
    (HAG, "Deduct 1 from your dice roll when calculating your Attack Strength.", ["attack -1"], ("your A", "her A")),
    (
        GOULE,
        "Ôtez 3 points au résultat des dés lorsque vous calculez votre Force d'Attaque.",
        ["attaque -3"],
        ("Attaque.", "Attaque un assaut sur deux."),
    ),
    (HAG, "Her slowness adds 2 to your Attack Strength.", ["attack +2"], ("Her slowness", "Her amulet")),
    (
        HAG,
        "If you wish to escape, you may do so after two Attack Rounds (turn to 8).",
        ["flee: 8 {after: 2}"],
        ("two Attack", "several Attack"),
    ),
    (
        GOULE,
        "Si vous voulez fuir, vous ne pourrez le faire qu'après avoir livré quatre Assauts (rendez-vous au 8).",
        ["fuir: 8 {après: 4}"],
        ("livré", "perdu"),
    ),
    (HAG, "There is no time to escape.", [], ("no time", "little time")),
    (
        HAG,
        "Each time you suffer a wound from the ladle, you lose 3 STAMINA points.",
        ["foe damage 3"],
        ("STAMINA", "LUCK"),
    ),
    (
        PACK,
        "Each time you suffer a wound from the beasts, you lose 3 STAMINA points.",
        ["foe damage 3"],
        ("beasts", "Hyena"),
    ),
    (
        PACK,
        "Both beasts make a separate attack against you each round. You must choose which one to fight. Fight your "
        "chosen foe as usual. Against the other, roll for your Attack Strength as usual, but you will not wound it if "
        "your Attack Strength is higher.",
        ["together"],
        ("will not wound it", "will wound it too"),
    ),
    (
        MEUTE,
        "À chaque Assaut, les deux bêtes vous attaquent séparément, et vous devez choisir celle que vous allez "
        "combattre.",
        ["ensemble"],
        (", et vous devez choisir celle que vous allez combattre", ""),
    ),
    (BEFORE_HAG, "She charges at you, unarmed.", [], ("charges at", "catches")),
    (BEFORE_HAG, "You may fight her or hide (turn to 8).", [], ("her or", "her (turn to 9) or")),
    (AFTER, "All your gold has been stolen.", ["gold = 0"], ("All", "You dream that all")),
    (APRES, "On vous a pris tout votre or.", ["or = 0"], ("or.", "or, croyez-vous.")),
    (AFTER, "The miller leaves, after giving you 3 Gold Pieces.", ["gold +3"], ("leaves", "will leave")),
    (APRES, "Le meunier part, après vous avoir remis 3 Pièces d'Or.", ["or +3"], ("part,", "partira,")),
    (AFTER, "You find a canvas pouch: 7 Gold Pieces.", ["gold +7"], ("canvas pouch:", "ruby worth")),
    (AFTER, "The brooch is worth 9 Gold Pieces.", [], ("Pieces.", "Pieces. Add it to your Adventure Sheet.")),
    (APRES, "C'est une prouesse qui vous rapporte 2 points de CHANCE.", ["chance +2"], ("prouesse", "potion")),
    (
        APRES,
        "Vous récupérez vos totaux de départ d'ENDURANCE et de CHANCE.",
        ["rétablir endurance", "rétablir chance"],
        ("Vous récupérez", "Demain, vous récupérerez"),
    ),
    (APRES, "Vous pouvez prendre un Repas, ce qui vous rendra 4 points d'ENDURANCE.", [], ("4", "1d6")),
    (
        AFTER,
        "A lamp costs 3 Gold Pieces. If you want to buy the lamp, pay for it and note it on your Adventure Sheet.",
        ["buy lamp: 3 gold"],
        ("the lamp", "the mule"),
    ),
]


@pytest.mark.parametrize(("frame", "wording", "expected", "miss"), KINDS)
def test_a_stock_sentence_is_converted_and_its_near_miss_is_listed(frame, wording, expected, miss):
    text = story(frame.format(wording))
    terms = [each for each in rules(text)[:-2] if not each.startswith(("fight ", "combat "))]
    assert (terms, listed(text)) == (expected, [])
    assert listed(story(frame.format(wording.replace(*miss))))


@pytest.mark.parametrize(
    "text",
    [
        "You cannot swim, so will you give the boatman 4 Gold Pieces (turn to 9), or go home (turn to 8)?",
        "He asks for 4 Gold Pieces. If you pay, take the money off your Adventure Sheet and turn to 9. If not, turn to "
        "8.",
    ],
)
def test_a_price_is_found_in_a_roundabout_choice(text):
    assert (choices(story(text)), listed(story(text))) == (["9 {cost: 4 gold}", "8"], [])


def test_to_lose_no_stamina_is_to_win_unhurt():
    told = "HAG SKILL 6 STAMINA 7\n\nIf you are wounded, turn to 8. If you win without {}, turn to 9."
    text = story(told.format("losing any STAMINA"))
    assert (rules(text), listed(text)) == (rules(story(told.format("being wounded"))), [])
    assert listed(story(told.format("losing any LUCK")))


def test_what_a_thing_is_worth_is_not_gold():
    for told in ("You find a ruby worth 9 Gold Pieces.", "The ruby is worth 9 Gold Pieces. You pocket it."):
        assert set(rules(story(AFTER.format(told)))) <= {"take ruby", "die", "win"}
