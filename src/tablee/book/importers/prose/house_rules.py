"""Sentences of an introduction that depart from the usual rules. They would change every chance in the book."""

import re
from collections.abc import Collection, Sequence

from tablee.book.compiler.keywords import POTIONS
from tablee.book.importers.prose.meanings import Name, Sentence
from tablee.book.importers.prose.own_scores import declares_a_score
from tablee.book.importers.prose.portables import is_a_drink, things_in
from tablee.book.importers.prose.sentences import MAX_SENTENCE_WORDS
from tablee.book.importers.prose.usual_rules import is_unusual
from tablee.book.importers.prose.words import Words, has
from tablee.games.df28.fight import WOUND
from tablee.games.df28.hero import MEAL_STAMINA, TOTALS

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
    "(AT_MOST|START OF|NOT _{0,4} MORE (than|OF)|CAN (HAVE|TAKE|porter|transporter) THAT?) "
    "N (SHEET|objects|weapons|armes)",
    "(tie[s]|draw|egalite) ((?!NOT|nobody|personne) _){0,6} "
    "(WIN|wins|go|goes|WOUND|LOSE|THE emporte|favour[s]|avantage)",
    "YOU (always)? (WOUND|FIGHT|frappez) (first|THE premier|IN premier)",
)


def list_house_rules(sentences: Sequence[Sentence], understood: Collection[Sentence]) -> None:
    """`understood` are those that have given the hero's start."""
    for sentence in sentences:
        before = sentences[max(0, sentence.place - 2) : sentence.place]
        is_read = (
            sentence in understood or declares_a_score(sentence.text) or len(sentence.words.all) > MAX_SENTENCE_WORDS
        )
        if _tells_of_another_potion(sentence, before):
            sentence.doubt()
        if _is_a_house_rule(sentence.words) or (not is_read and is_unusual(sentence, before)):
            sentence.doubt()


def _tells_of_another_potion(sentence: Sentence, before: Sequence[Sentence]) -> bool:
    """Only the three usual potions do something without being declared."""
    is_an_effect = sentence.words.find("(GAIN|HEALS|RESTORE|RAISE|ADD|adds|raises|ramene|retablit) _{0,8} SCORE")
    if not is_an_effect:
        return False
    named = next((each for each in (sentence, *reversed(before)) if any(map(is_a_drink, _names_in(each)))), None)
    if named is None or (named is not sentence and not has(sentence.words.all[:2], "IT", "il", "elle", "THE")):
        return False
    return any(
        is_a_drink(name)
        and len(name.stems) > 1
        and not any(map(POTIONS.meaning, re.findall(r"\w+", name.text)))
        and name.stems.isdisjoint(("magic", "magiqu", "following", "suivant", "chosen", "choisi"))
        for name in _names_in(named)
    )


def _names_in(sentence: Sentence) -> list[Name]:
    return [name for name, _found in things_in(sentence.words)]


def _is_a_house_rule(words: Words) -> bool:
    is_of_potions = has(words.all, "potion", "potions")
    is_known = any(map(words.find, (*_ANOTHER_START, *_ANOTHER_RULE))) and not is_of_potions
    return is_known or _kills_otherwise(words) or _shifts_attacks(words) or _changes_a_meal_or_a_wound(words)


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


def _kills_otherwise(words: Words) -> bool:
    """Only Stamina ends the adventure by running out, and nothing does by filling up."""
    found = words.find(
        "(IF|WHEN|should) _{0,5} <score: SCORE> _{0,4} (reaches|falls|drops|atteint|tombe|descend|reduced)"
    )
    if not found or found["score"][0].value in ("stamina", "attack"):
        return False
    return found["score"][0].value not in TOTALS or bool(words.find("die|dead|mort[e]|mourez|ends|LOSE|perdu|acheve"))
