"""What the rules and the Adventure Sheet say: names, the log, questions and refusals."""

from tablee.base.i18n import catalogue
from tablee.engine import Phrase, Wording
from tablee.engine.phrases import when, when_equal
from tablee.games.df28 import units
from tablee.games.df28.fight import Modifier
from tablee.games.df28.telling import (
    about_foe,
    about_foes,
    counting,
    in_points,
    meal_eaten,
    stock_changed,
    total_changed,
)

_ = catalogue(__file__)


class Term(Wording, prefix="df28.term"):
    SKILL = _.later("Skill")
    STAMINA = _.later("Stamina")
    LUCK = _.later("Luck")
    POWER = _.later("Power")
    POTION_SKILL = _.later("Potion of Skill")
    POTION_STRENGTH = _.later("Potion of Strength")
    POTION_FORTUNE = _.later("Potion of Fortune")
    SCREEN = _.later("Protective Screen")
    ILLUSION = _.later("Illusion")
    HANDICAP = _.later("Handicap")
    LEVITATION = _.later("Levitation")
    DETECTION = _.later("Detection")
    FIRE = _.later("Fire")


SPELL_EFFECTS = {
    "screen": _.later("Hides everything near you. A foe who stands inside it still sees you."),
    "illusion": _.later("Makes a thing or a creature look like another, within reason."),
    "handicap": _.later("A foe loses 4 Stamina points."),
    "levitation": _.later("Lifts you about four metres, or softens a fall."),
    "detection": _.later("Senses treasure, danger or a hidden way, close by."),
    "fire": _.later("Flames from your fingers, to throw, to raise as a wall or to keep warm."),
}


def term(name: str) -> Phrase:
    """The name of a total or a spell."""
    return Term[name.upper()]()


def potion_name(potion: str) -> Phrase:
    return term(f"potion_{potion}")


_TAKEN_FROM_FOE = _.later("You take {points} from {foe}, which leaves {left}.")


class Asked(Wording, prefix="df28.asked"):
    TOTAL = _.later("Your starting {total}")
    TEST = (
        _.later("Test your {total}: roll {score} or less"),
        when(_.later("Test your Luck: roll {score} or less"), total=term("luck")),
    )
    FOE_ATTACK = about_foe(_.later("Attack roll for {foe}"))
    HERO_ATTACK = about_foe(_.later("Your attack roll against {foe}"))
    DREAM = about_foe(_.later("Dream roll against {foe}"))
    LUCK_ON_FOE = about_foe(_.later("You wound {foe}. Test your Luck?"))
    LUCK_ON_HERO = about_foe(
        _.later_plural("{foe:cap} wounds you. Test your Luck?", "{foe:cap} wound you. Test your Luck?")
    )
    TEST_LUCK = _.later("Test my Luck")
    KEEP_LUCK = _.later("Keep my Luck")
    STARRED = _.later("★ {label}")
    TEST_HINT = (
        _.later("{chance}% chance that the wound costs {lucky:point|points}, otherwise {unlucky}"),
        when(_.later("{chance}% chance that the wound costs nothing, otherwise {unlucky:point|points}"), lucky=0),
        when(_.later("{chance}% chance that the wound costs {lucky:point|points}, otherwise nothing"), unlucky=0),
    )
    KEEP_HINT = _.later("The wound costs {damage:point|points}")
    ADVISED = _.later("{hint} · you win {whole}.{tenth}% of the time · the better choice")
    NOT_ADVISED = _.later("{hint} · you win {whole}.{tenth}% of the time")


class Told(Wording, prefix="df28.told"):
    ROLLED_TOTAL = counting(_.later("You start with {points}."), "value")
    POTION_CHOSEN = (
        _.later_plural("You take one dose of the {potion}.", "You take {count} doses of the {potion}."),
        when(_.later("You choose the {potion}, but your flask is still empty."), count=0),
    )
    CHANGED = _.later("Your {total} goes from {before} to {after}."), total_changed
    UNCHANGED = _.later("Your {total} stays at {value}.")
    START_CHANGED = (
        _.later("Your starting {total} goes from {before} to {after}."),
        when_equal(_.later("Your starting {total} stays at {after}."), "before", "after"),
    )
    MEALS = _.later("You count your meals."), stock_changed(units.MEALS)
    LUCKY = (
        _.later("You are lucky, with {roll} against {score}, and your Luck falls to {left}."),
        when(_.later("You are lucky, with {roll} against {score}, and that was the last of your Luck."), left=0),
    )
    UNLUCKY = (
        _.later("You are unlucky, with {roll} against {score}, and your Luck falls to {left}."),
        when(_.later("You are unlucky, with {roll} against {score}, and that was the last of your Luck."), left=0),
    )
    NO_LUCK = _.later("With no Luck left, you can only be unlucky.")
    PASSED = _.later("You pass the {total} test, with {roll} against {score}.")
    FAILED = _.later("You fail the {total} test, with {roll} against {score}.")
    ATE = _.later("You eat a meal."), meal_eaten
    DRANK = (
        _.later("You drink the {potion}, and your {total} rises from {before} to {after}."),
        when_equal(_.later("You drink the {potion}, but your {total} can go no higher."), "before", "after"),
    )
    CAST = (
        _.later("You cast the {spell} spell, and have {left:Power point|Power points} left."),
        when(_.later("You cast the {spell} spell with your last Power point."), left=0),
    )
    LASTS = _.later("A spell costs 1 Power point and lasts a quarter of an hour.")
    HANDICAP_WAITS = _.later("It will take 4 Stamina points from your foe as the fight begins.")
    HANDICAP_STRIKES = about_foe(_.later("The Handicap that you cast strikes {foe}."))
    HANDICAP_SPARED = _.later(
        "A foe suffers only one Handicap, so the others cost you nothing: your Power is back to {left}."
    )
    HANDICAP_ENDS = _.later("Your Handicap wears off.")
    DREAMS = _.later("You enter the World of Dreams.")
    WAKES = _.later("You wake.")
    DIED = _.later("Your Stamina is spent, and your adventure ends here.")
    FIGHT = about_foes(_.later("You face {foes:and}."))
    DREAM_FIGHT = about_foes(_.later("In the dream, you face {foes:and}."))
    HIT = about_foe(_.later("{when:cap}, you wound {foe}, by {hero} to {other}."))
    WAS_HIT = about_foe(
        _.later_plural(
            "{when:cap}, {foe} wounds you, by {other} to {hero}.", "{when:cap}, {foe} wound you, by {other} to {hero}."
        )
    )
    TIE = about_foe(_.later("{when:cap}, you and {foe} both dodge, at {hero} all."))
    PARRIED = about_foe(_.later("{when:cap}, you fend off {foe}, by {hero} to {other}."))
    DREAM_HIT = about_foe(_.later("{when:cap}, you roll {roll} and the dream turns against {foe}."))
    DREAM_WAS_HIT = about_foe(
        _.later_plural(
            "{when:cap}, you roll {roll} and {foe} turns the dream against you.",
            "{when:cap}, you roll {roll} and {foe} turn the dream against you.",
        )
    )
    DREAM_PARRIED = about_foe(_.later("{when:cap}, you roll {roll} and fend off {foe}."))
    FOE_STRENGTH = about_foe(_.later("For {foe}: {roll} on the dice, plus {skill} for Skill"))
    HERO_STRENGTH = _.later("For you: {roll} on the dice, plus {skill} for Skill")
    DREAM_SCALE = _.later("Up to 7 you lose Power; from 8 the creature does.")
    BONUS_SKILL = _.later("{amount} to your Skill")
    BONUS_ATTACK = _.later("{amount} to your Attack Strength")
    BONUS_FOE_ATTACK = _.later("{amount} to the foe's Attack Strength")
    BONUS_DAMAGE = _.later("{amount} to the damage you deal")
    BONUS_FOE_DAMAGE = _.later("{amount} to the damage you take")
    BONUS_LOSS = _.later("{amount} points lost each round"), when(_.later("1 point lost each round"), amount="1")
    FOE_LOSES = about_foe(
        _TAKEN_FROM_FOE,
        when(_.later("Your blow does no harm to {foe}."), amount=0),
        when(_.later("Your blow leaves {foe} with no {total}."), left=0),
        in_points(_TAKEN_FROM_FOE, "amount"),
    )
    HERO_LOSES = counting(
        _.later("You lose {points}, and have {left} left."),
        "amount",
        when(_.later("You come away without a scratch."), amount=0),
        when(_.later("You lose the last of your {total}."), left=0),
    )
    ROUND_LOSS = counting(
        _.later("The round costs you {points}, and you have {left} left."),
        "amount",
        when(_.later("The round costs you the last of your {total}."), left=0),
    )
    FLIGHT_LOSS = counting(
        _.later("Fleeing costs you {points}, and you have {left} left."),
        "amount",
        when(_.later("Fleeing costs you the last of your {total}."), left=0),
    )
    FOE_FALLS = about_foe(_.later_plural("{foe:cap} falls.", "{foe:cap} fall."))
    WON = _.later_plural("You win the fight in a single round.", "You win the fight in {count} rounds.")
    WON_AT_ONCE = _.later("You win without striking a blow.")
    LOST_DREAM = _.later("You lose the dream fight.")
    FLED = _.later("You flee.")
    SPELL_ENDS = _.later("The spell ends the fight.")
    STOP_ROUND = (
        _.later("The fight stops after {n} rounds."),
        when(_.later("The fight stops after the first round."), n=1),
    )
    STOP_HITS = _.later("The fight stops: you have landed enough hits.")
    HITS_SO_FAR = _.later("Hits landed: {hits} of {needed}")
    HITS = _.later_plural("That is your first hit.", "That makes {count} hits.")
    BLOODLESS_HIT = about_foe(_.later("{when:cap}, you hit {foe}, by {hero} to {other}."))
    STAND_IN_FALLS = about_foe(_.later("{foe:cap} can fight no more."))
    STOP_HERO_WOUNDED = _.later("The fight stops: you have been wounded.")
    STOP_FOE_WOUNDED = _.later("The fight stops: you have drawn blood.")
    STOP_DOUBLE = _.later("The fight stops: you rolled a double.")
    STOP_FOE_DOUBLE = _.later("The fight stops: your foe rolled a double.")
    STOP_HERO_DOWN_TO = (
        _.later("The fight stops: you have no more than {n} points left."),
        when(_.later("The fight stops: you are down to your last point."), n=1),
    )
    STOP_FOE_DOWN_TO = (
        _.later("The fight stops: your foe has no more than {n} points left."),
        when(_.later("The fight stops: your foe has a single point left."), n=1),
    )
    POWER_RETURNS = _.later("The Power lost in the dream comes back, and you have {after:point|points} again.")


class Refused(Wording, prefix="df28.refused"):
    NO_HERO = _.later("Roll your hero first.")
    DEAD = _.later("Your hero is dead.")
    WON = _.later("You have finished the book. Begin a new attempt, or go back to a bookmark.")
    IN_FIGHT = _.later("Not during a fight.")
    IN_DREAM = _.later("Not in a dream.")
    NO_FIGHT = _.later("No fight is under way.")
    NO_FOE = _.later("A fight needs at least one foe.")
    NO_MEAL = _.later("You have no meal left.")
    ALREADY_ATE = _.later("One meal per paragraph: you have eaten here.")
    NO_POTION = _.later("You have no potion left.")
    POTION_PACKED = _.later("You chose your potion before setting out. To mend a mistake, correct it in the settings.")
    CLASSIC = _.later("The classic rules have no Power, spells or dreams.")
    NO_POWER = _.later("You have no Power left.")
    SPELL_NOT_ALLOWED = _.later("The paragraph does not allow this spell in this fight.")
    SPELL_SPENT = _.later("Already cast in this fight.")
    SPELL_SPENT_ON_FOE = _.later("Already cast on this foe.")
    NOT_ENGAGED = _.later("You are not facing that foe.")
    NO_ESCAPE = _.later("There is no fleeing this fight.")
    NO_ESCAPE_YET = _.later_plural("You can flee after the first round.", "You can flee after {count} rounds.")
    NO_ESCAPE_BEFORE_HITS = _.later_plural("You can flee after your first hit.", "You can flee after {count} hits.")


class Noted(Wording, prefix="df28.noted"):
    ATTEMPT = _.later("Attempt {number}")
    WRITTEN = _.later("You start with Skill {skill}, Stamina {stamina}, Luck {luck} and Power {power}.")
    WRITTEN_CLASSIC = _.later("You start with Skill {skill}, Stamina {stamina} and Luck {luck}.")
    CLASSIC = (
        _.later_plural(
            "You play by the classic rules, and carry one meal.",
            "You play by the classic rules, and carry {count} meals.",
        ),
        when(_.later("You play by the classic rules, and carry no meals."), count=0),
    )
    NAMED = _.later("Your hero is called {name}.")
    PARAGRAPH = _.later("Paragraph {number}")
    SET = (
        _.later("You correct your {total} from {before} to {after}."),
        when_equal(_.later("Your {total} stays at {after}."), "before", "after"),
    )
    GOLD = _.later("You count your gold."), stock_changed(units.GOLD)
    DOSES = _.later("You count your doses of potion."), stock_changed(units.DOSES)
    POTION_SET = (
        _.later_plural(
            "You correct your sheet: you have one dose of the {potion}.",
            "You correct your sheet: you have {count} doses of the {potion}.",
        ),
        when(_.later("You correct your sheet: you have none of the {potion} left."), count=0),
    )
    FOUND = _.later("You add “{item}” to your gear.")
    DROPPED = _.later("You cross “{item}” off your gear.")
    NOTES = _.later("You update your notes.")  # in stored logs
    SETTINGS = _.later("You change the settings.")
    BOOKMARKED = _.later("You place the bookmark “{name}”.")
    RETURNED = _.later("You go back to the bookmark “{name}”.")
    UNMARKED = _.later("You remove the bookmark “{name}”.")
    RESUMED = _.later("You take up attempt {number} again.")
    VICTORY = _.later("You have finished the book, and victory is yours!")
    KILLED = _.later("Your adventure ends here.")
    FIGHT_CHANGED = _.later("The rules of this fight change.")
    FOE_SET = about_foe(
        _.later("You correct the {total} of {foe} from {before} to {after}."),
        when_equal(_.later("The {total} of {foe} stays at {after}."), "before", "after"),
    )
    BROKEN_OFF = _.later("You break off the fight, as the paragraph says.")
    STILL_FIGHTING = _.later("The fight is still undecided after {count} more rounds.")


class Declined(Wording, prefix="df28.declined"):
    POTION_DRUNK = _.later("You have already drunk from your potion.")
    TOO_MUCH_GEAR = _.later("The backpack holds at most {limit} things.")
    NO_SUCH_GEAR = _.later("That is not in your backpack.")
    TOO_MANY_BOOKMARKS = _.later("A sheet holds at most {limit} bookmarks. Remove one first.")
    BLANK = _.later("Write a name.")
    NO_POWER_GIVEN = _.later("Give your hero's Power, or choose the classic rules.")
    NO_SKILL = about_foe(_.later("Give the Skill of {foe}."))
    NO_LIFE = about_foe(_.later("Give the {total} of {foe}."))
    BACKWARD_ROUNDS = _.later("A modifier cannot end in round {last} if it begins in round {first}.")
    NOT_ENOUGH_GOLD = (
        _.later("You have only {gold} gold pieces."),
        when(_.later("You have no gold."), gold=0),
        when(_.later("You have only one gold piece."), gold=1),
    )
    TOO_LARGE = _.later("This fight is too large to work out the best use of Luck. Fight it without, or by rounds.")


def describe(modifier: Modifier) -> Phrase:
    amount = str(modifier.amount) if modifier.what == "loss" else f"{modifier.amount:+}".replace("-", "−")
    return Told[f"BONUS_{modifier.what.upper()}"](amount=amount)
