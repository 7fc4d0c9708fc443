"""Clauses read beside their neighbours: a change and its duration, a condition and its rule."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tablee.book.importers.prose import dice, goods, lessening, meals, offers
from tablee.book.importers.prose.belongings import Belongings
from tablee.book.importers.prose.comparisons import TOTALS_OF_DICE, compared
from tablee.book.importers.prose.hedges import is_hedged, set_aside
from tablee.book.importers.prose.margins import is_unsure
from tablee.book.importers.prose.meanings import (
    NUMBER_ABOVE,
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
from tablee.games.df28.hero import MAX_TOTAL

_ONLY_FOR_THE_FIGHT = (
    "OPEN? ((attention|NOTE) COLON)? THE (handicap|penalty|malus|penalite|reduction) BE (momentane[e]|temporaire|"
    "temporary) ((COMMA|COLON) THEN? (DO NOT (change|alter)|NOT modifiez NOT) $score $sheet?)? COLON? CLOSE? STOP"
)


def settle(sentences: Sequence[Sentence], belongings: Belongings) -> None:
    read_melee(sentences)
    _name_numbers(sentences)
    _name_what_else_is_lost(sentences)
    for sentence in sentences:
        meals.read_reminders(sentence)
    price_the_choices(sentences)
    goods.tie_sums_to_pronouns(sentences)
    goods.keep_what_counts(sentences, belongings)
    read_weapon_bonuses(sentences, belongings)
    dice.shift_for_some(sentences)
    lessening.read_other_amounts(sentences)
    for sentence in sentences:
        _open_to_the_unwilling(sentence)
        put_conditions_first(sentence)
        _qualify(sentence)
        _drop_warnings(sentence)
    _drop_reminders_of_a_term(sentences)
    _raise_starting_totals_first(sentences)
    dice.use_throws(sentences)
    _succeed_in_fights(sentences)
    _drop_afterthoughts(sentences)
    _mark_ways_for_later(sentences)
    meals.serve(sentences)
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


def _open_to_the_unwilling(sentence: Sentence) -> None:
    """`If you have no rope, or do not wish to use it` is for anyone."""
    for asked, tail in pairwise(sentence.clauses):
        is_a_lack = isinstance(asked.meaning, Provided) and isinstance(asked.meaning.condition, Not)
        is_a_lack |= asked.meaning == Answer(yes=False) and has(asked.words, "HAVE")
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
