"""Wordings that are easily read the wrong way round, or for the wrong reader. Each is read rightly, or is listed."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablee.base.i18n import InputError
from tablee.book.importers.prose.story import MAX_LENGTH, MAX_WAYS_AND_FOES
from tests.book.importers.reading import imported, links, rules
from tests.book.importers.test_silence import book, cases, listed

PAIRS = {
    "en": "\nHOUND SKILL 5 STAMINA 6\nOGRE SKILL 8 STAMINA 9\n",
    "fr": "\nMOLOSSE HABILETÉ : 5 ENDURANCE : 6\nOGRE HABILETÉ : 8 ENDURANCE : 9\n",
}


def reading(language, paragraph):
    """The rule lines of the paragraph, then each choice as its target and tags."""
    text = imported(book(language, paragraph)).text.partition("## 2")[2].partition("## 3")[0]
    lines = re.sub(r" \{(?:said|dit)[^{}]*\}", "", text).split("\n")
    choices = [re.sub(r"- \[.*\]\(#(\w+)\)", r"\1", line) for line in lines if line.startswith("- [")]
    return " | ".join([*(line[2:] for line in lines if line.startswith("~ ")), *choices])


@pytest.mark.parametrize(
    ("language", "case"),
    cases(
        en="""
        If you have only 2 Gold Pieces, turn to 3. {else} => 3 {if: gold <= 2} | 4 {if: gold > 2}
        Roll one die. If you roll up to 4, turn to 3. {else} => roll 1d6: 1-4 3, 5-6 4
        Roll 2d6. If it equals your LUCK or less, turn to 3. {else} => roll 2d6 against luck: at most 3, above 4
        If your STAMINA has fallen to 4, turn to 3. {else} => 3 {if: stamina <= 4} | 4 {if: stamina > 4}
        You can climb (turn to 3, but only if you have a rope) or swim (turn to 4). => 3 {if: rope} | 4
        If you have a rope, turn to 3. If you would rather swim, turn to 4. => 3 {if: rope} | 4
        If you have a shield, it holds. Lose 3 STAMINA points otherwise. {on} => stamina -3 {unless: shield} | 3
        If you would rather fight than pay 5 Gold Pieces, turn to 3. If you pay, turn to 4. => 3 | 4 {cost: 5 gold}
        You lose 3 STAMINA points for the burns, and 1 LUCK point for your haste. {on} => stamina -3 | luck -1 | 3
        Fight it, deducting 1 point from your Attack Strength. {foe} {won} => fight OGRE 8/9 | attack -1 | 3
        Turn to 3 if you have a rope, 4 if you do not. => 3 {if: rope} | 4 {unless: rope}
        Try the inn (if you have not been there before) by turning to 3, or go to 4. => 3 {unless: visited 3} | 4
        Test your Luck. Turn to 3 if you are Lucky; otherwise turn to 4. => test luck: 3, 4
        If you drink it you lose 2 STAMINA points and turn to 3. {else} => 3 {then: stamina -2} | 4
        You get 1 LUCK point for this. {on} => luck +1 | 3
        {on} But first, add 2 LUCK points. => luck +2
        """,
        fr="""
        Si vous n'avez que 2 Pièces d'Or, rendez-vous au 3. {else} => 3 {si: or <= 2} | 4 {si: or > 2}
        Si votre CHANCE n'est plus inférieure à 9, rendez-vous au 3. {else} => 3 {si: chance >= 9} | 4 {si: chance < 9}
        Grimpez (rendez-vous au 3, si vous avez une corde) ou nagez (rendez-vous au 4). => 3 {si: corde} | 4
        Si vous y êtes déjà passé, rendez-vous au 3. {else} => 3 {si: visité 2} | 4 {sauf: visité 2}
        Diminuez votre CHANCE d'1 point. {on} => chance -1 | 3
        Vous lui donnez 2 Pièces d'Or. {on} => or -2 | 3
        Vous lui donnez la corde. {on} => perdre corde | 3
        Elles vous offrent trois Repas. {on} => repas +3 | 3
        Si vous prenez la barque rayez la corde et allez au 3. {else} => 3 {coût: corde} | 4
        Prenez 1 point de CHANCE pour votre flair. {on} => chance +1 | 3
        Lancez un dé. Si vous faites : de 1 à 2 : allez au 3. De 3 à 6 : allez au 4. => lancer 1d6: 1-2 3, 3-6 4
        Lancez un dé. Un 1 vous fait glisser : rendez-vous au 3. {else} => lancer 1d6: 1 3, 2-6 4
        {foe} Il faut à chaque assaut baisser votre Force d'Attaque de 1. {won} => combat OGRE 8/9 | attaque -1 | 3
        """,
    ),
)
def test_it_is_read_rightly_with_nothing_listed(language, case):
    paragraph, expected = case.split(" => ")
    assert (reading(language, paragraph), listed(language, paragraph)) == (expected, "")


@pytest.mark.parametrize(
    ("language", "paragraph"),
    cases(
        en="""
        [If your STAMINA is odd, turn to 3.] {else}
        If you have a rope, turn to 3. [If not, but you have a shield, turn to 4.] Otherwise turn to 5.
        [Lose 1 LUCK point, and 2 STAMINA points if you have no shield.] {on}
        If you want to swim, turn to 3. [The cold costs you 2 STAMINA points.] If you prefer the bridge, turn to 4.
        There is a ferry. [Deduct 3 Gold Pieces.] {on} Or you could walk: turn to 4.
        [If you want to work for 3 Gold Pieces, turn to 3.] {else}
        [If you want him to pay you 5 Gold Pieces, turn to 3.] {else}
        [If you try to take the 20 Gold Pieces, turn to 3.] {else}
        [The urn contains 50 Gold Pieces.] Will you help yourself (turn to 3) or walk on (turn to 4)?
        [You find a miser counting 20 Gold Pieces.] {on}
        You gain 10 Gold Pieces. [By dawn they have turned to leaves.] {on}
        The banker gives you 10 Gold Pieces. [You will have to pay him back.] {on}
        Lose 3 STAMINA points. [No, wait: the blade has gone wide.] {on}
        [The next part is only for wizards.] Lose 3 STAMINA points. {on}
        [A board hangs on the gate.] LOSE 3 STAMINA POINTS. {on}
        [The mule stumbles.] Deduct 2 STAMINA points. {on}
        Test your Luck. If you are Unlucky, you fall. If you are Lucky, you hold on. [Lose 1 STAMINA point.] {on}
        [You need not fight him.] {foe} {won}
        {foe} [If you defeat all three, turn to 3.]
        [Choose your opponent.] {pair} {won}
        {pair} [If you kill the hound, turn to 3.]
        The hound leaps at the ogre. {pair} {won} [HOUND]
        [What will you offer her?] A pearl? Turn to 3. A comb? Turn to 4.
        [Will you throw your dagger (turn to 3) or run (turn to 4)?]
        [Cross off the rope or the shield.] {on}
        Lose one item of your choice. [Your sword is exempt.] {on}
        [The thief makes off with an item of your choice.] {on}
        {foe} If you win two rounds, turn to 3. [They must follow each other.]
        Roll one die for yourself and one for the imp. [If your total is higher, or the same, turn to 3.] {else}
        [If you keep the mace you must subtract 1 from your Attack Strength with it.] {on}
        'Ten Gold Pieces, please.' [If you decide to buy a fan, pay for it and add it to your list.] {on}
        It is worth 8 Gold Pieces. [If you wish to buy anything with it, you get no change.] {on}
        [You see that you have lost an item on the way.] {on}
        [If you open it roll one die and lose that much STAMINA.] {on}
        [If you take the boat cross off the shield and turn to 3.] {else}
        [If you want to go on and your STAMINA is over 10, turn to 3.] {else}
        [If you want to climb with a rope, turn to 3.] {else}
        [You give him 3 Gold Pieces, but he declines.] {on}
        Regain 4 STAMINA points. [This may take you above your Initial score.] {on}
        [If you have no rope, the troll eats you.] {on}
        {foe} [If you have a rope, turn to 4 at once.] {won}
        {foe} [Whether you win or lose, turn to 3.]
        [You buy a rope for 5 Gold Pieces.] {on}
        [You take 2 points of STAMINA for the fall.] {on}
        [The potion heals him, adding 4 STAMINA points.] {on}
        [Do not turn to 4 yet.] {on}
        [Hurry off down the lane to 4.] {on}
        """,
        fr="""
        Lancez deux dés et comparez le total à votre CHANCE. [Si elle est plus élevée, rendez-vous au 3.] {else}
        Lancez un dé. [Si le chiffre est strictement compris entre 2 et 5, rendez-vous au 3.] {else}
        {foe} [Si vous réduisez son ENDURANCE de 4 points, rendez-vous au 4.] {won}
        [Rendez-vous au 3, sauf si vous avez une corde, auquel cas rendez-vous au 4.]
        [Vous prenez une chambre à 3 Pièces d'Or.] {on}
        [Il vous tend 20 Pièces d'Or.] Si vous acceptez, rendez-vous au 3. {else}
        [Si vous faites semblant de lui donner 5 Pièces d'Or, rendez-vous au 3.] {else}
        [Pas de casque ?] Perdez 3 points d'ENDURANCE. {on}
        Vous perdez 3 points d'ENDURANCE. [Du moins le croyez-vous.] {on}
        Vous perdez 3 points d'ENDURANCE. [Cela ne vaut que pour les nains.] {on}
        [Mira boit la potion.] Ajoutez 4 points d'ENDURANCE. {on}
        [Une chute vous coûte 3 points d'ENDURANCE.] Tentez votre Chance. {lucky}
        [Lui montrer la bague (à supposer qu'on vous l'ait laissée) ?] Rendez-vous au 3. Fuir ? Rendez-vous au 4.
        Rayez un objet de votre choix. [On vous le rendra à la sortie.] {on}
        [Elle vous quitte après vous avoir offert un Repas.] {on}
        [Vous lui offrez 5 Pièces d'Or.] Il secoue la tête. {on}
        Vous perdez 2 points d'ENDURANCE. [Cette blessure ne peut pas vous tuer.] {on}
        Vous pouvez acheter une corde (2 Pièces d'Or) ou un arc (3 Pièces d'Or). [Un seul achat est permis.] {on}
        {foe} [Quelle que soit l'issue, rendez-vous au 3.]
        [Vos bijoux enchantés ont disparu.] {on}
        [Rien ne vous oblige à l'affronter.] {foe} {won}
        Le molosse que vous avez libéré gronde. {pair} {won} [MOLOSSE]
        {pair} [Si vous tuez l'un d'eux, rendez-vous au 3.]
        [La bague coule avec un « glouglou » et vous la rayez de votre liste.] {on}
        """,
    ),
)
def test_the_words_in_brackets_are_listed(language, paragraph):
    doubtful = paragraph.partition("[")[2].partition("]")[0]
    told = re.sub(r" \[[A-Z]+\]$|[][]", "", paragraph).replace("{pair}", PAIRS[language])
    assert doubtful in listed(language, told)


@given(st.permutations(["climb (turn to 3{})", "swim (turn to 4{})", "wait (turn to 5{})"]), st.integers(0, 2))
def test_a_condition_in_a_choices_brackets_closes_that_choice_alone(ways, rank):
    told = [way.format(" if you have a rope" * (place == rank)) for place, way in enumerate(ways)]
    choices = reading("en", "Will you {}, {} or {}?".format(*told)).split(" | ")
    assert ["{if: rope}" in each for each in choices] == [place == rank for place in range(3)]


def test_outcomes_may_each_have_their_loss_in_the_next_block():
    blocks = ["Roll one die. If it is odd, you slip.", "Lose 3 SKILL points.", "If it is even, you sway."]
    (table,) = (
        each for each in rules(book("en", "\n\n".join([*blocks, "Lose 1 SKILL point. {on}"]))) if "skill" in each
    )
    assert "1 continue (skill -3)" in table
    assert "2 continue (skill -1)" in table


@pytest.mark.parametrize(
    ("language", "introduction"),
    cases(
        en="""
        Roll one die. On a 1-3, your initial SKILL is 7; on a 4-6, it is 9.
        Share 14 points between SKILL and LUCK.
        Your LUCK is 10 if you are a gnome.
        You start with 2d6 Gold Pieces.
        Your buckler lets you reduce each foe's Attack Strength by 1.
        If you roll a double in a fight, your foe falls at once.
        """,
        fr="""
        Répartissez 18 points entre HABILETÉ et CHANCE.
        Un double aux dés tue votre adversaire.
        """,
    ),
)
def test_a_house_rule_is_listed_and_sets_no_total(language, introduction):
    source = imported(f"Title\n\n{introduction}\n\n{book(language, '{foe} {won}')}")
    assert source.book().unconverted == 1
    assert not re.search(r"^(?:skill|luck|habileté|chance) ?:", source.text, re.MULTILINE)


def test_the_whole_of_a_find_is_no_item():
    text = book("fr", "Vous trouvez 4 Pièces d'Or. Vous rangez le tout dans votre sac. {on}")
    assert [rule for rule in rules(text) if rule not in rules(book("fr", "{on}"))] == ["or +4"]


@pytest.mark.parametrize(
    "words", ["rendez-vous dans ce cas au 4", "rendez-vous pour cela au 4", "vous irez alors au 4"]
)
def test_words_inside_a_reference_do_not_hide_it(words):
    assert links(book("fr", f"Montez (rendez-vous au 3) ou descendez ({words})."))["2"] == ["3", "4"]


@pytest.mark.parametrize(
    "paragraph",
    [
        "To wait, turn to 3. " * (MAX_WAYS_AND_FOES + 1),
        "".join(f"\nRAT SKILL {rank % 9 + 1} STAMINA {rank // 9 + 1}\n" for rank in range(MAX_WAYS_AND_FOES + 1)),
        "Rain falls. " * (MAX_LENGTH // 10),
    ],
    ids=["references", "foes", "length"],
)
def test_a_paragraph_past_its_limits_is_refused_with_its_line(paragraph):
    with pytest.raises(InputError, match="Line 4: a paragraph has at most"):
        imported(book("en", paragraph))
