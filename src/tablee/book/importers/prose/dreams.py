"""A dream fight that is told in sentences, with its rules, and has no line of totals."""

import re
from collections.abc import Sequence

from tablee.book.importers.monsters import Monster
from tablee.book.importers.prose.meanings import UNDERSTOOD, Clause, Foe, Meaning, Sentence
from tablee.book.importers.prose.words import has, tagged
from tablee.games.df28.hero import MAX_TOTAL

_ITS_POWER = (
    "((IT|he|she|il|elle|THE $w{1,3}) (has|TO|HAVE) (A (TOTAL OF)? SCORE TOTAL? OF <power: N>|<points: N> POINTS OF "
    "SCORE)|THE (TOTAL OF)? SCORE TOTAL? BE OF? <total: N>) STOP"
)
_THROW = "ROLL N DICE STOP"
_UNTIL_IT_ENDS = "(continue|carry IN|continuez|poursuivez) (THE? FIGHT|fighting|ainsi)? LATER _* STOP"
_NAMED = re.compile(r"\b(?:[Tt]he |[Ll][ea] |[Ll]['’])([A-ZÀ-Ý][\w-]+(?: [A-ZÀ-Ý][\w-]+){0,2})")


def read_dream_fight(sentences: Sequence[Sentence]) -> None:
    """Its rounds must not be taken for one throw, so they are listed if the foe's Power is not understood."""
    throw = next((each for each in sentences if each.words.are(_THROW)), None)
    if throw is None or not (rounds := _rounds(sentences[throw.place + 1 : throw.place + 3])):
        return
    rounds += [each for each in sentences[rounds[-1].place + 1 :][:1] if each.words.are(_UNTIL_IT_ENDS)]
    told = sentences[max(0, throw.place - 1)]
    found = told.words.are(_ITS_POWER)
    power = found.number("power") or found.number("points") or found.number("total") if found else 0
    if 0 < power <= MAX_TOTAL and _names_only_power([told]):
        names = _NAMED.findall(" ".join(each.text for each in sentences[: throw.place]))
        name = next((each for each in reversed(names) if each.lower() not in ("power", "pouvoir")), "")
        _means(told, Foe(Monster(name, 0, power, "dream_fight")))
    else:
        rounds[0].doubt()
    for sentence in (throw, *rounds):
        _means(sentence, UNDERSTOOD)


def _rounds(sentences: Sequence[Sentence]) -> list[Sentence]:
    """On 2 to 7 the hero loses 2 points, and on 8 to 12 the foe does."""
    for told in (sentences[:1], sentences):
        words = [word for each in told for word in each.words.all]
        numbers = [word.value for word in words if word.tag == "N"]
        if numbers == [2, 7, 2, 8, 12, 2] and _names_only_power(told) and not has(words, "WAY"):
            return list(told)
    return []


def _names_only_power(sentences: Sequence[Sentence]) -> bool:
    return {word.value for each in sentences for word in each.words.all if word.tag == "SCORE"} == {"power"}


def _means(sentence: Sentence, meaning: Meaning) -> None:
    sentence.words = tagged("", (), sentence.words.language, {})
    sentence.clauses[:] = [Clause(sentence, meaning)]
