"""Clauses read beside their neighbours: a throw and its use, a meal and its hunger, a change and its duration."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tablee.book.importers.prose import goods, offers
from tablee.book.importers.prose.belongings import Belongings
from tablee.book.importers.prose.comparisons import TOTALS_OF_DICE, compared
from tablee.book.importers.prose.hedges import is_hedged, set_aside
from tablee.book.importers.prose.margins import is_unsure
from tablee.book.importers.prose.meanings import (
    NUMBER_ABOVE,
    ONE_MEAL,
    PRONOUN,
    UNDERSTOOD,
    WISH,
    Answer,
    Change,
    Clause,
    Compare,
    Eat,
    Effect,
    End,
    Event,
    Foe,
    Governor,
    Joined,
    Keep,
    Later,
    Meaning,
    Narration,
    Not,
    NoteNumber,
    Passed,
    Provided,
    Qualifier,
    Question,
    Rolled,
    Sentence,
    Term,
    Throw,
    Unknown,
    Way,
    ruling,
)
from tablee.book.importers.prose.melee import read_melee
from tablee.book.importers.prose.tariffs import price_the_choices
from tablee.book.importers.prose.weapons import read_weapon_bonuses
from tablee.book.importers.prose.word_order import put_conditions_first
from tablee.book.importers.prose.words import Words, has
from tablee.games.df28.hero import MAX_TOTAL, MEAL_STAMINA

_WITH_A_MEAL = Provided(Compare("meals", ">=", 1))
_WITHOUT_A_MEAL = (Answer(yes=False), Provided(Not(Compare("meals", ">=", 1))))
_REMINDER = "MUST (THE (CROSS|DEDUCT)|(CROSS|DEDUCT) IT) FROM? ((FROM|OF)? YOUR (TOTAL|SHEET))?"
_ONLY_FOR_THE_FIGHT = (
    "OPEN? ((attention|NOTE) COLON)? THE (handicap|penalty|malus|penalite|reduction) BE (momentane[e]|temporaire|"
    "temporary) ((COMMA|COLON) THEN? (DO NOT (change|alter)|NOT modifiez NOT) $score $sheet?)? COLON? CLOSE? STOP"
)
_OFFERS_A_MEAL = "YOU ((lui|THE) GIVE|GIVE IT) <count: $num> (OF YOUR)? SCORE"


def settle(sentences: Sequence[Sentence], belongings: Belongings) -> None:
    read_melee(sentences)
    _name_numbers(sentences)
    _name_what_else_is_lost(sentences)
    for sentence in sentences:
        _read_reminders(sentence)
    price_the_choices(sentences)
    goods.tie_sums_to_pronouns(sentences)
    goods.keep_what_counts(sentences, belongings)
    read_weapon_bonuses(sentences, belongings)
    for sentence in sentences:
        _open_to_the_unwilling(sentence)
        put_conditions_first(sentence)
        _qualify(sentence)
        _drop_warnings(sentence)
    _drop_reminders_of_a_term(sentences)
    _raise_starting_totals_first(sentences)
    _use_throws(sentences)
    _succeed_in_fights(sentences)
    _drop_afterthoughts(sentences)
    _mark_ways_for_later(sentences)
    _serve_meals(sentences)
    rules = (each for each in ruling(sentences) if isinstance(each.meaning, Effect | Eat | Throw | End | NoteNumber))
    for clause in [each for each in rules if is_hedged(each, sentences)]:
        set_aside(clause)
    rules = (each for each in ruling(sentences) if isinstance(each.meaning, Effect | Eat | Term))
    for clause in [each for each in rules if is_unsure(each, sentences)]:
        set_aside(clause)
    for sentence in sentences:
        offers.mark_wishes(sentence)
    offers.share_what_is_not_done(sentences)
    offers.answer_questions(sentences)
    _compare_again(sentences)
    goods.count_once(sentences)
    goods.name_prices(sentences, belongings)
    goods.count_names_once(sentences)


def _name_numbers(sentences: Sequence[Sentence]) -> None:
    for clause in ruling(sentences):
        if clause.meaning == NoteNumber(NUMBER_ABOVE):
            near = sentences[max(0, clause.sentence.place - 1) : clause.sentence.place + 1]
            named = {found.number("number") for each in near for found in each.words.find_all("$a_number")}
            clause.meaning = NoteNumber(str(named.pop())) if len(named) == 1 else Keep(PRONOUN)


def _name_what_else_is_lost(sentences: Sequence[Sentence]) -> None:
    """In `if so, lose 1 Stamina point; if not, lose 3`, the second loss is of the same score."""
    clauses = [each for sentence in sentences for each in sentence.clauses]
    for place, (governor, told) in enumerate(pairwise(clauses)):
        is_unread = isinstance(governor.meaning, Governor) and told.meaning == Narration()
        if not (found := is_unread and Words(told.words).are("YOU? IN? LOSE N POINTS?")):
            continue
        near = (each for each in clauses[max(0, place - 6) : place] if each.sentence.place >= told.sentence.place - 1)
        changes = [each.meaning for each in near if isinstance(each.meaning, Change)]
        amount = next(int(word.value) for word in found.words if word.tag == "N")
        if len(changes) == 1 and changes[0].sign == "-" and 0 < amount <= MAX_TOTAL:
            told.meaning = Change(changes[0].score, "-", str(amount))


def _read_reminders(sentence: Sentence) -> None:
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


def _open_to_the_unwilling(sentence: Sentence) -> None:
    """`If you have no rope, or do not wish to use it` is for anyone."""
    for asked, tail in pairwise(sentence.clauses):
        is_a_lack = isinstance(asked.meaning, Provided) and isinstance(asked.meaning.condition, Not)
        if is_a_lack and tail.joint == "OR" and tail.meaning == Narration() and has(tail.words[:4], "WISH"):
            asked.meaning, tail.meaning = WISH, UNDERSTOOD


def _qualify(sentence: Sentence) -> None:
    """A change that lasts as long as a fight is one of its terms."""
    said = {each.meaning.kind: each.meaning for each in sentence.clauses if isinstance(each.meaning, Qualifier)}
    rounds, lasts = said["fight"].rounds if "fight" in said else "", "onward" in said or "unarmed" in said
    is_for_a_fight = "fight" in said or "each round" in said or "unarmed" in said
    for clause in sentence.clauses:
        match clause.meaning:
            case Term(keyword, value) as term if value and keyword not in ("spell", "limit"):
                clause.meaning = replace(term, rounds=rounds, lasts=lasts, while_unarmed="unarmed" in said)
            case Change(score) as change if is_for_a_fight or score == "attack":
                term_made = _as_term(change, is_each_round="each round" in said)
                if term_made:
                    clause.meaning = replace(term_made, rounds=rounds, lasts=lasts, while_unarmed="unarmed" in said)
                else:
                    clause.meaning = UNDERSTOOD
                    sentence.doubt()
            case Change() as change if "beyond" in said:
                clause.meaning = replace(change, beyond=True)
            case Throw() | Eat() | End() if "each round" in said:
                set_aside(clause)
            case Qualifier("beyond") if not any(isinstance(each.meaning, Change) for each in sentence.clauses):
                clause.meaning = UNDERSTOOD
                sentence.doubt()
            case Qualifier("fight" | "onward" | "each round" | "beyond" | "unarmed"):
                clause.meaning = UNDERSTOOD


def _drop_reminders_of_a_term(sentences: Sequence[Sentence]) -> None:
    """`This penalty is temporary` adds nothing to one that is said to last for this fight."""
    for before, sentence in pairwise(sentences):
        terms = [each.meaning for each in ruling([before])]
        is_for_the_fight = terms and all(isinstance(each, Term) and not each.lasts for each in terms)
        if is_for_the_fight and has(before.words.all, "FIGHT") and sentence.words.are(_ONLY_FOR_THE_FIGHT):
            sentence.clauses[:] = [Clause(sentence, UNDERSTOOD)]


def _as_term(change: Change, *, is_each_round: bool) -> Term | None:
    if change.sign not in ("+", "-") or not change.amount.isdecimal() or not 1 <= int(change.amount) <= MAX_TOTAL:
        return None
    if change.score == "stamina":
        return Term("each_round", change.amount) if is_each_round and change.sign == "-" else None
    keyword = {"attack": "attack", "skill": "" if is_each_round else "fight_skill"}.get(change.score)
    return Term(keyword, change.sign + change.amount) if keyword else None


def _raise_starting_totals_first(sentences: Sequence[Sentence]) -> None:
    """A starting total caps its score, whichever of the two the author raises first."""
    for one, other in pairwise(ruling(sentences)):
        match one.meaning, other.meaning:
            case Change(score, "+"), Change(start, "+") if start == f"start_{score}":
                if one.sentence is other.sentence:
                    one.meaning, other.meaning = other.meaning, one.meaning
                else:
                    other.sentence.doubt()


def _drop_warnings(sentence: Sentence) -> None:
    """`If you stay here you will be crushed` governs nothing."""
    is_idle = not any(isinstance(each.meaning, Effect | Way | Throw | Term | Eat) for each in sentence.clauses)
    if is_idle and sentence.words.find("IF _+ (WILL|LATER|mourrez|serez|seriez|risquez)"):
        for clause in sentence.clauses:
            if isinstance(clause.meaning, Unknown | End) or (clause.meaning == WISH and not has(clause.words, "WISH")):
                clause.meaning = Narration()


def _use_throws(sentences: Sequence[Sentence]) -> None:
    """A throw may be the amount of a change, or say again how the test just named is thrown."""
    before: Clause | None = None
    for clause in ruling(sentences):
        thrown = before.meaning if before and isinstance(before.meaning, Throw) else None
        match clause.meaning:
            case Change(is_per_point=True) as change:
                if before and thrown and not thrown.tested and thrown.dice in ("1d6", "2d6"):
                    _multiply(change, clause, before, thrown)
                else:
                    set_aside(clause)
            case Change(amount="", sign="+" | "-" | "=") as change:
                is_compared = any(
                    isinstance(each.meaning, Rolled) for each in ruling(sentences[clause.sentence.place :][:2])
                )
                is_an_amount = thrown and thrown.dice and not thrown.tested and not is_compared
                if before and thrown and is_an_amount and not is_hedged(before, sentences):
                    clause.meaning, before.meaning = replace(change, amount=thrown.dice), UNDERSTOOD
                else:
                    clause.meaning = UNDERSTOOD
                    clause.sentence.doubt()
            case Throw(dice, "", against) if before and thrown and (thrown.tested or not dice):
                if clause.sentence.place <= before.sentence.place + 1:
                    before.meaning = replace(thrown, dice=dice or thrown.dice, against=against)
                    clause.meaning = UNDERSTOOD
                    continue
        before = clause


def _multiply(change: Change, clause: Clause, throwing: Clause, thrown: Throw) -> None:
    """Our format has no product, so each total of the dice gets its own row."""
    each, dice = replace(change, is_per_point=False), int(thrown.dice[0])
    if change.amount == "1":
        clause.meaning, throwing.meaning = replace(each, amount=thrown.dice), UNDERSTOOD
        return
    rows: list[Meaning] = []
    for total in range(dice, 6 * dice + 1):
        rows += [Rolled(frozenset({total})), replace(each, amount=str(min(total * int(change.amount), MAX_TOTAL)))]
    said = clause.sentence.clauses
    place = said.index(clause)
    said[place : place + 1] = [replace(clause, meaning=meaning) for meaning in (*rows, Qualifier("anyway"))]


def _succeed_in_fights(sentences: Sequence[Sentence]) -> None:
    """After foes, and with no throw, to succeed is to win, and `otherwise` is to lose."""
    is_fighting, last = False, None
    for clause in ruling(sentences):
        match clause.meaning:
            case Foe() | Throw():
                is_fighting, last = isinstance(clause.meaning, Foe), None
            case Passed(passed, of_luck=False) if is_fighting and not has(clause.words, "WOUND", "FLEE"):
                clause.meaning = Event("won" if passed else "defeat")
            case Answer(yes=False) if last == Event("won"):
                clause.meaning = Event("defeat")
        if isinstance(clause.meaning, Governor | Question):
            last = clause.meaning


def _drop_afterthoughts(sentences: Sequence[Sentence]) -> None:
    """`This applies only if you have the feather` speaks of the sentence before, and never of the next."""
    for before, sentence in pairwise(sentences):
        last, rules = sentence.clauses[-1:], ruling([sentence])
        if len(sentence.clauses) < 2 or rules != last or not isinstance(last[0].meaning, Governor):
            continue
        if isinstance(last[0].meaning, Event) or sentence.text.rstrip().endswith(":"):
            continue
        last[0].meaning = Narration()
        if sentence.words.at(0, "(IT|THE|THAT) _{0,4} (applies|counts|HEALS|applique)|ignore|ignorez|disregard"):
            for clause in ruling([before]):
                set_aside(clause)


def _compare_again(sentences: Sequence[Sentence]) -> None:
    """With no throw, `if it is less than 12` speaks of the score that was just compared."""
    score = ""
    bound: int | str = 0
    for clause in ruling(sentences):
        match clause.meaning:
            case Provided(condition=Compare(asked, _, other)):
                score, bound = asked, other
            case Rolled(sides, "?") if score and (condition := compared(score, sides, bound)):
                clause.meaning = Provided(condition)
            case Provided() | Throw():
                score = ""
            case Rolled(totals, "") if score and totals and len(totals) == max(totals) - min(totals) + 1:
                bounds = [Compare(score, ">=", min(totals))] if min(totals) > 0 else []
                if 0 <= max(totals) < max(TOTALS_OF_DICE):
                    bounds.append(Compare(score, "<=", max(totals)))
                if bounds:
                    clause.meaning = Provided(Joined("all", tuple(bounds)) if bounds[1:] else bounds[0])


def _mark_ways_for_later(sentences: Sequence[Sentence]) -> None:
    """`When you reach the door, turn to 4` is no choice here, if the paragraph goes on."""
    ways = [each for each in ruling(sentences) if isinstance(each.meaning, Way)]
    for way in ways[:-1]:
        first = way.sentence.clauses[0]
        is_timed = first.meaning == Narration() and Words(first.words).at(
            0, "(WHEN|LATER|EACH) $w? THAT? YOU (?!WISH|BE|HAVE)"
        )
        if is_timed and way.sentence is not ways[-1].sentence:
            first.meaning = Later()


def _serve_meals(sentences: Sequence[Sentence]) -> None:
    clauses = ruling(sentences)
    for place, clause in enumerate(clauses):
        near = sentences[clause.sentence.place : clause.sentence.place + 3]
        following = [each for each in clauses[place + 1 : place + 7] if each.sentence in near]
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
            if isinstance(meaning, Change) and meaning.is_welcome and sentence is told.sentence:
                set_aside(clause)
            break
        clause.meaning = UNDERSTOOD
    return meal
