"""Sentences of an introduction that depart from the usual rules. They would change every chance in the book."""

from tablee.book.importers.prose.words import Words, has
from tablee.games.df28.fight import WOUND
from tablee.games.df28.hero import MEAL_STAMINA

_POINTS_OF_STAMINA = "<amount: N> (?=POINTS|SCORE POINTS|(TO|FROM|OF) (YOUR|THE) SCORE)"
_ANOTHER_START = (
    "(share|divide|distribute|allocate|split|repartissez|repartir|distribuez) _{0,3} N POINTS",
    "YOUR START? SCORE (BE OF?|vaut) N IF YOU BE",
    "YOU (start|begin|commencez|partez) _{0,3} WITH ((D|$num DICE) OF? SCORE|_{0,12} IF YOU BE)",
    "WISH (either|PLACE) A _{1,4} (OR|AND) A",
)
_ANOTHER_RULE = (
    "(ROLL|rolls|faites|obtenez) A double|A double TO DICE",
    "YOU (CAN NOT|NOT CAN NOT) TEST YOUR SCORE (IN|DURING) _? FIGHT",
    "SCORE BE NOT reduced|NOT LOSE NOT OF POINTS OF SCORE WHEN YOU THE TEST",
    "YOUR SCORE (CAN|peut) (MORE|depasser) _{0,2} START",
)


def is_a_house_rule(words: Words) -> bool:
    is_of_potions = has(words.all, "potion", "potions")
    is_unusual = any(map(words.find, (*_ANOTHER_START, *_ANOTHER_RULE))) and not is_of_potions
    return is_unusual or _shifts_attacks(words) or _changes_a_meal_or_a_wound(words)


def speaks_of_meals(words: Words) -> bool:
    return any(word.value == "meals" for word in words.all)


def _shifts_attacks(words: Words) -> bool:
    """The usual rules add only dice and Skill to make an Attack Strength."""
    shifts = words.find_all("(ADD|DEDUCT) N POINTS? _{1,4}? SCORE|(REDUCE|RAISE) _{1,5}? SCORE (BY|OF) N")
    return any(word.value == "attack" for each in shifts for word in each.words)


def _changes_a_meal_or_a_wound(words: Words) -> bool:
    amounts = {each.number("amount") for each in words.find_all(_POINTS_OF_STAMINA)}
    if not amounts or not any(word.value == "stamina" for word in words.all):
        return False
    if (speaks_of_meals(words) or has(words.all, "EAT")) and words.find("GAIN|HEALS|RESTORE|ADD"):
        return MEAL_STAMINA not in amounts
    is_of_luck = has(words.all, "LUCKY", "UNLUCKY") or any(word.value == "luck" for word in words.all)
    is_a_wound = has(words.all, "WOUND") and has(words.all, "LOSE", "DEDUCT", "COSTS", "loses", "perd")
    is_extra = words.find("extra|MORE|INSTEAD|supplementaire[s]")
    return is_a_wound and not is_of_luck and not is_extra and WOUND not in amounts
