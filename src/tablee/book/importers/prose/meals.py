"""A meal read beside its neighbours: what it gives back, what hunger costs, and the reminder to cross it off."""

from collections.abc import Sequence
from dataclasses import replace

from tablee.book.importers.prose.hedges import set_aside
from tablee.book.importers.prose.meanings import (
    ONE_MEAL,
    UNDERSTOOD,
    WISH,
    Answer,
    Change,
    Clause,
    Compare,
    Eat,
    Effect,
    End,
    Narration,
    Not,
    Provided,
    Qualifier,
    Sentence,
    Way,
    ruling,
)
from tablee.book.importers.prose.words import Words, has
from tablee.games.df28.hero import MEAL_STAMINA

_WITH_A_MEAL = Provided(Compare("meals", ">=", 1))
_WITHOUT_A_MEAL = (Answer(yes=False), Provided(Not(Compare("meals", ">=", 1))))
_REMINDER = "MUST (THE (CROSS|DEDUCT)|(CROSS|DEDUCT) IT) FROM? ((FROM|OF)? YOUR (TOTAL|SHEET))?"
_OFFERS_A_MEAL = "YOU ((lui|THE) GIVE|GIVE IT) <count: $num> (OF YOUR)? SCORE"


def read_reminders(sentence: Sentence) -> None:
    """`(Remember to cross it off)` repeats the loss or the meal just told, and confirms a meal that is only offered."""
    for place, reminder in enumerate(sentence.clauses):
        if reminder.joint != "OPEN" or not place or not Words(reminder.words).are(_REMINDER):
            continue
        before = sentence.clauses[place - 1]
        rule = sentence.clauses[max(0, place - 2)] if before.meaning == Narration() and not before.joint else before
        loss = before.meaning
        is_lost = isinstance(loss, Change) and (loss.sign, loss.firmness) == ("-", "told")
        is_lost &= has(reminder.words, "TOTAL")  # what is crossed off the sheet may be a thing
        offered = before.meaning == Narration() and Words(before.words).are(_OFFERS_A_MEAL)
        if offered and before.words[-1].value == "meals" and offered.number("count") < 10:
            before.meaning, reminder.meaning = Change("meals", "-", str(offered.number("count"))), UNDERSTOOD
        elif rule.mood == "plain" and (is_lost or isinstance(rule.meaning, Eat)):
            reminder.meaning = UNDERSTOOD


def serve(sentences: Sequence[Sentence]) -> None:
    clauses = ruling(sentences)
    for place, clause in enumerate(clauses):
        near = sentences[clause.sentence.place : clause.sentence.place + 3]
        following = [each for each in clauses[place + 1 : place + 7] if each.sentence in near]
        if not _is_told_as_a_story(clause):
            following = [each for each in following if each.sentence.block == clause.sentence.block]
        if clause.meaning == ONE_MEAL and following and following[0].meaning in _WITHOUT_A_MEAL:
            clause.meaning = Eat(heals=False)
        if isinstance(clause.meaning, Eat):
            meal = _with_its_effects(clause.meaning, clause, following)
            if meal.hunger and place and clauses[place - 1].meaning == _WITH_A_MEAL:
                clauses[place - 1].meaning = UNDERSTOOD  # hunger is for those whom this condition leaves out
            if clause.mood == "may" and meal.gain:
                _offer_a_meal(clause, meal)
                continue
            if has(clause.sentence.words.all, "QUERY") and has(clause.sentence.words.all, "WAY"):
                set_aside(clause)  # only the words of a choice, whose paragraph may serve the meal
                continue
            # The rules already let the hero eat at any stop.
            clause.meaning, clause.mood = UNDERSTOOD if clause.mood == "may" and not meal.hunger else meal, "plain"


def _is_told_as_a_story(meal: Clause) -> bool:
    """`You sit down and eat a meal` is often followed, in blocks of their own, by what that does to the sheet."""
    return isinstance(meal.meaning, Eat) and meal.mood == "plain" and meal.joint == "AND"


def _offer_a_meal(clause: Clause, meal: Eat) -> None:
    """One of another worth than the usual is a choice, paid for with a meal."""
    said = clause.sentence.clauses
    clause.meaning, clause.mood = Change("stamina", "+", str(meal.gain)), "plain"
    said.insert(said.index(clause), Clause(clause.sentence, replace(WISH, price=(ONE_MEAL,)), (), clause.joint))


def _with_its_effects(meal: Eat, told: Clause, following: Sequence[Clause]) -> Eat:
    """What a meal gives back, and what hunger costs, belong to the meal."""
    as_usual = (Change("stamina", "+", str(MEAL_STAMINA)), Change("meals", "-", str(meal.count)), Answer(yes=True))
    hungry: Sentence | None = None
    for clause in following:
        meaning, sentence = clause.meaning, clause.sentence
        leaves = any(isinstance(each.meaning, Way | End) for each in sentence.clauses)
        if meaning in _WITHOUT_A_MEAL and not meal.hunger and not leaves:
            hungry = sentence
        elif isinstance(meaning, Effect) and (clause.joint == "OR" or sentence is hungry):
            meal, hungry = replace(meal, hunger=(*meal.hunger, meaning)), sentence
        elif meaning == Qualifier("no gain"):
            meal = replace(meal, heals=False)
        elif meaning not in as_usual:
            is_a_gain = isinstance(meaning, Change) and meaning.is_welcome
            may_be_the_meals = sentence is told.sentence or (meal.heals and getattr(meaning, "score", "") == "stamina")
            if is_a_gain and may_be_the_meals:
                set_aside(clause)
            break
        clause.meaning = UNDERSTOOD
    return meal
