"""What an import proposes before the first paragraph: the rules, the hero's start, the counters and the bonuses."""

from collections.abc import Iterable, Iterator
from itertools import chain

from tablee.base.i18n import catalogue, language
from tablee.book.compiler.keywords import POTIONS, SYSTEMS
from tablee.book.importers.manuscript import Manuscript
from tablee.book.importers.prose.belongings import effects_in
from tablee.book.importers.prose.links import Story
from tablee.book.importers.prose.meanings import (
    Change,
    Compare,
    Eat,
    Foe,
    Narration,
    Passed,
    Provided,
    Rolled,
    Sentence,
    Term,
    Throw,
    Vital,
    Way,
    leaves,
    ruling,
    targets_of,
)
from tablee.book.importers.prose.opening import Outset
from tablee.book.importers.prose.own_scores import OwnScores
from tablee.book.importers.prose.plan import Surroundings
from tablee.book.importers.prose.things import score_of
from tablee.book.importers.prose.words import has
from tablee.book.importers.prose.writing import write_rule
from tablee.book.program.rules import USUAL_RULES, System
from tablee.games.df28.hero import TOTALS

_ = catalogue(__file__)

_MAX_GEAR = 30
_USUAL_MEALS = (10, 5, 2)
"""The classic rules give the first."""
_WHOLE_BOOK = 20
"""Paragraphs. Fewer are an excerpt, which is not expected to give the hero's start."""


def scores_used(sentences: Iterable[Sentence], outset: Outset) -> set[str]:
    """Those that the book's rules name, whether or not the rules were understood."""
    scores = {*outset.dice, *outset.counters}
    for sentence in sentences:
        scores.update(_scores_in(sentence, knows_its_totals=bool(outset.dice)))
    return scores


def _scores_in(sentence: Sentence, *, knows_its_totals: bool) -> Iterator[str]:
    words, meanings = sentence.words.all, [clause.meaning for clause in sentence.clauses]
    is_a_rule = sentence.guesses is not None or any(not isinstance(each, Way | Narration) for each in meanings)
    counted = {word for each in sentence.words.find_all("N POINTS OF SCORE|N SCORE POINTS") for word in each.words}
    for word in (word for word in words if word.tag == "SCORE"):
        stands_out = word.text.isupper() or (is_a_rule and word.text[0].isupper())
        if word.value == "power" and not (stands_out or word in counted):
            continue  # an everyday word, which would bring six spells with it
        if stands_out or has(words, "N", "POINTS", "TEST", "TOTAL") or word.value in ("meals", "attack", "stamina"):
            yield str(word.value)
    if is_a_rule and has(words, "LUCKY", "UNLUCKY"):
        yield "luck"
    for meaning in meanings:
        yield from (each.score.removeprefix("start_") for each in effects_in(meaning) if isinstance(each, Change))
        asked = leaves(meaning.condition) if isinstance(meaning, Provided) else ()
        yield from (each.score.removeprefix("start_") for each in asked if isinstance(each, Compare))
        match meaning:
            case Foe(monster):
                yield "stamina" if monster.kind == "fight" else "power"
            case Term("spell"):
                yield "power"
            case Term() | Eat() | Vital(alive=False) | Passed(of_luck=True):
                yield "stamina"
            case Throw(tested=score, against=other) if score or other:
                yield score or other
            case Rolled(against=score):
                yield score
            case Provided(spell=spell) if spell and not knows_its_totals:
                yield "power"


def write_declarations(outset: Outset, own_scores: OwnScores, surroundings: Surroundings, book: Manuscript) -> None:
    spelling = surroundings.spelling
    starts = {score: outset.counters.get(score, 0) for score in own_scores.names}
    if outset.counters.get("gold"):
        starts["gold"] = outset.counters["gold"]
    for score, start in starts.items():
        most = [spelling.tag("maximum", max(start, own_scores.maxima[score]))] if score in own_scores.maxima else []
        book.rule(1, f"{spelling.verb('counter')} {spelling.score(score)}", [spelling.tag("start", start), *most])
    if noted := [int(number) for numbers in surroundings.noted.values() for number in numbers]:
        tags = [spelling.tag("maximum", max(1, *noted)), spelling.tag("hidden")]
        book.rule(1, f"{spelling.verb('counter')} {spelling.own('noted')}", tags)
    for bonus in surroundings.bonuses:
        write_rule(bonus, book)


def list_missing_meals(story: Story, start: str, outset: Outset, book: Manuscript) -> None:
    """A book that leaves its rules to another may speak of Provisions and never say how many there are."""
    is_told = "meals" in outset.counters or _gives_meals_at_the_start(story, start)
    is_listed = any(score == "meals" and each.guesses is not None for each, score in outset.unsure)
    if is_told or is_listed or len(story) < _WHOLE_BOOK:
        return
    if presuming := next((each for each in chain(*story.values()) if _presumes_meals(each)), None):
        with language(book.language):
            question = _("The book speaks of Provisions, and does not say how many meals the hero starts with.")
        book.unconverted(presuming.line, question, [[f"~ {book.score('meals')} +{each}"] for each in _USUAL_MEALS])


def _gives_meals_at_the_start(story: Story, start: str) -> bool:
    """In the first paragraph, or in the one to which all its ways lead, as after the choice of a character."""
    ways = set(targets_of(story[start]))
    clauses = ruling([*story[start], *(story.get(ways.pop(), ()) if len(ways) == 1 else ())])
    given = (each for clause in clauses for each in effects_in(clause.meaning) if isinstance(each, Change))
    return any((each.score, each.sign) == ("meals", "+") for each in given)


def list_the_introduction(preface: Iterable[Sentence], outset: Outset, book: Manuscript) -> None:
    """Its doubted sentences. A sum that may be the hero's is proposed."""
    unsure = set(outset.unsure)
    for sentence in (each for each in preface if each.guesses is not None):
        sums = ((score_of(each.words), each.number("count")) for each in sentence.words.find_all("<count: N> SCORE"))
        guess = [
            f"~ {book.score(score)} +{count}"
            for score, count in sums
            if score in ("meals", "gold") and (sentence, score) in unsure and 0 < count < 100
        ]
        book.unconverted(sentence.line, sentence.text, [guess[:2]] if guess else [])


def _presumes_meals(sentence: Sentence) -> bool:
    """It names them as the hero's, or has a rule that needs one."""
    for found in sentence.words.find_all("(YOUR N?|EAT (some|OF|any)* THE?|CAN _{0,4} (EAT|TAKE) A) SCORE"):
        if found.words[-1].value == "meals" and (found.words[-1].text.endswith("s") or found.has("CAN")):
            return True
    meanings = [clause.meaning for clause in sentence.clauses]
    effects = (each for meaning in meanings for each in effects_in(meaning) if isinstance(each, Change))
    is_spent = any((each.score, each.sign) == ("meals", "-") for each in effects)
    return is_spent or any(isinstance(each, Eat) for each in meanings)


def settings_of(outset: Outset, scores: set[str], language: str) -> dict[str, str]:
    """The front matter, by meaning: only what differs from the usual rules."""
    has_a_hero = bool(scores & {*TOTALS, "meals", "attack", "doses"})
    system: System = "df28" if "power" in scores else "classic" if has_a_hero else "none"
    usual, settings = USUAL_RULES[system], {"rules": SYSTEMS.spelled(system, language)}
    settings |= {score: dice for score, dice in outset.dice.items() if dice != str(usual.totals.get(score))}
    if outset.gear:
        settings["gear"] = ", ".join(dict.fromkeys(name.text for name in outset.gear[:_MAX_GEAR]))
    if not has_a_hero:
        return settings
    if (meals := outset.counters.get("meals", 0)) != usual.meals:
        settings["meals"] = str(meals)
    if outset.potions and set(outset.potions) != set(usual.potions):
        settings["potions"] = ", ".join(POTIONS.spelled(kind, language) for kind in outset.potions)
    elif outset.dice and not outset.potions and "doses" not in scores:
        settings["potions"] = SYSTEMS.spelled("none", language)
    if outset.potions and outset.doses != 1:
        settings["doses"] = str(outset.doses)
    return settings
