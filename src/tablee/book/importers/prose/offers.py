"""Choices that do not say `if you wish`, and the answers to questions."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from tablee.book.importers.prose.meanings import (
    UNDERSTOOD,
    WISH,
    Action,
    Answer,
    Buy,
    Change,
    Clause,
    Effect,
    Governor,
    Narration,
    Not,
    Passed,
    Provided,
    Question,
    Rolled,
    Sentence,
    Term,
    Unknown,
    Visited,
    Way,
    opposite,
    ruling,
    targets_of,
)
from tablee.book.importers.prose.scopes import is_wish
from tablee.book.importers.prose.wishes import read_wish
from tablee.book.importers.prose.words import Words, has

_NOT_DONE = Provided(Not(Visited("")))
_OF_A_FACT = "(HAVE|BE) YOU|DO YOU HAVE|BE (THE|IT|THAT|YOUR|il|elle) (?!THAT YOU) _* QUERY"
_LEAVING = "leave|quitter|sortir|partir|repartir"
_OFFERING = "YOU CAN|WILL YOU|WISH YOU|DO YOU WISH|CAN YOU"


def mark_wishes(sentence: Sentence) -> None:
    """Put a wish, with no words of its own, before `to jump, turn to 5`, `you may pay` and `will you go north?`."""
    marked: list[Clause] = []
    stretch: list[Clause] = []
    for clause in sentence.clauses:
        is_amid_a_choice = isinstance(clause.meaning, Provided | Unknown) and _is_only_offered(stretch)
        if is_amid_a_choice and clause.joint == "OR":
            clause.meaning = UNDERSTOOD  # To leave (or if you have seen it all), turn to 5.
        is_amid_a_choice = is_amid_a_choice and (clause.joint in ("", "COLON", "OPEN") or _is_inset(clause, stretch))
        if isinstance(clause.meaning, Governor) and not is_amid_a_choice:
            marked, stretch = [*marked, *_with_its_wish(stretch), clause], []
        elif isinstance(clause.meaning, Way):
            marked, stretch = [*marked, *_with_its_wish([*stretch, clause])], []
        else:
            stretch.append(clause)
    sentence.clauses[:] = [*marked, *_with_its_wish(stretch)]


def share_what_is_not_done(sentences: Sequence[Sentence]) -> None:
    """`If you have not done so, you may pray (turn to 3) or dig (turn to 4)` asks it of each way."""
    for sentence in sentences:
        said = ruling([sentence])
        ways = [each for each in said if isinstance(each.meaning, Way)]
        if not ways and said and said[-1].meaning == _NOT_DONE and sentence.text.rstrip().endswith(":"):
            _ask_of_each_line(said[-1], sentences[sentence.place + 1 :])
        if len(ways) < 2 or said[0].meaning != _NOT_DONE or said[0] is not sentence.clauses[0]:
            continue
        wishes = said[1::2]
        if said[2::2] != ways or not all(is_wish(each.meaning) and not each.words for each in wishes):
            sentence.doubt()
            continue
        said[0].meaning = UNDERSTOOD
        if not targets_of(sentences[sentence.place + 1 :]):
            # The last way of all must stay open, but only a fresh `or you may` says so.
            last = sentence.clauses[sentence.clauses.index(wishes.pop()) + 1]
            if not Words(last.words).at(0, f"YOU CAN|ELSE|{_LEAVING}"):
                sentence.doubt()
        for clause in wishes:
            assert isinstance(clause.meaning, Provided)
            clause.meaning = replace(clause.meaning, condition=_NOT_DONE.condition)


def _ask_of_each_line(asking: Clause, later: Sequence[Sentence]) -> None:
    """The list under `if you have not done so, you may:` ends at the next condition, which must lead somewhere."""
    lines = list(takewhile(lambda each: not has(each.words.all, "IF", "ELSE", "alternatively"), later))
    choices = [said for each in lines if (said := ruling([each]))]
    are_plain = all(
        isinstance(said[-1].meaning, Way) and all(each.meaning == WISH for each in said[:-1]) for said in choices
    )
    if not (choices and are_plain and targets_of(later[len(lines) :])):
        return
    asking.meaning = UNDERSTOOD
    for *wishes, way in choices:
        others = (each for each in way.sentence.clauses if each not in wishes)
        way.sentence.clauses[:] = [Clause(way.sentence, replace(WISH, condition=_NOT_DONE.condition)), *others]


def _is_inset(condition: Clause, stretch: Sequence[Clause]) -> bool:
    """`To climb, if you have a rope, turn to 5` binds nobody."""
    opening = Words(stretch[0].words).at(0, "(TO|FOR) (?!THE|A|YOUR)|YOU CAN")
    return condition.joint == "COMMA" and (bool(opening) or has(condition.sentence.words.all, "QUERY"))


def _is_only_offered(stretch: Sequence[Clause]) -> bool:
    return bool(stretch) and all(isinstance(each.meaning, Narration) for each in stretch) and _is_offered(stretch)


def _is_offered(stretch: Sequence[Clause]) -> bool:
    first, sentence = stretch[0], stretch[0].sentence
    told = [each for each in stretch if each is first or (each.joint and each.meaning == Narration())]
    if first.joint == "OR" or has(first.words[:1], "CAN") or any(has(each.words[:1], "TO", "FOR") for each in told):
        return True
    if has(sentence.words.all, "QUERY") or Words([word for each in stretch for word in each.words]).find(_OFFERING):
        return True
    pairs = pairwise(sentence.clauses[: len(stretch) + 1])
    is_labelled = any(isinstance(one.meaning, Narration) and other.joint == "COLON" for one, other in pairs)
    return first is sentence.clauses[0] and (sentence.is_bulleted or is_labelled)


def _with_its_wish(stretch: list[Clause]) -> list[Clause]:
    optional = [each for each in stretch if each.mood == "may" and isinstance(each.meaning, Action)]
    if all(isinstance(each.meaning, Buy) or _is_welcome(each) for each in optional):
        optional = []
    is_a_way = len(stretch) > 1 and isinstance(stretch[-1].meaning, Way)
    if not (optional or is_a_way):
        return stretch
    sentence = stretch[0].sentence
    is_the_only_way = sum(isinstance(each.meaning, Way) for each in sentence.clauses) == 1
    has_a_purpose = is_a_way and not stretch[1].joint and has(stretch[1].words[:1], "TO", "FOR")
    is_its_price = has_a_purpose and not is_the_only_way and has(stretch[0].words, "PAY", "GIVE")  # pay 2 gold to cross
    is_on_the_way = is_a_way and isinstance(stretch[-2].meaning, Effect) and stretch[-1].joint == "AND"
    is_its_price |= is_on_the_way and not is_the_only_way and stretch[-2].joint == "OPEN"  # (lose 2 and turn to 5)
    if not (optional or is_its_price or _is_offered(stretch)):
        return stretch
    asking = next((rank for rank, each in enumerate(stretch) if _asks_afresh(each)), 0)
    told = [
        word for each in stretch[asking:] if each.meaning == Narration() for word in each.words if word.tag != "SPEECH"
    ]
    wish = read_wish(Words([*told, sentence.words.all[-1]], sentence.text, sentence.words.language))
    start = 0
    # What is told before the choice's own words holds for everyone.
    is_for_all = isinstance(stretch[0].meaning, Effect) and (optional or not is_the_only_way) and not is_its_price
    if not is_a_way or is_for_all:
        start = next((rank for rank, each in enumerate(stretch) if each.meaning == Narration() or each in optional), 0)
    return [*stretch[:start], Clause(sentence, wish, (), stretch[start].joint), *stretch[start:]]


def _asks_afresh(clause: Clause) -> bool:
    """In `you cannot swim, so will you pay?`, the choice starts at `will`."""
    return clause.joint == "THEN" and bool(Words(clause.words).at(0, "WILL YOU"))


def _is_welcome(clause: Clause) -> bool:
    match clause.meaning:
        case Term("attack" | "fight_skill" | "damage", value):
            return value.startswith("+")
    return isinstance(clause.meaning, Change) and clause.meaning.is_welcome


def answer_questions(sentences: Sequence[Sentence]) -> None:
    asked: Clause | None = None
    for clause in ruling(sentences):
        meaning = clause.meaning
        if isinstance(meaning, Answer) and asked and isinstance(asked.meaning, Question):
            clause.meaning, asked.meaning = _answered(asked.meaning.asks, yes=meaning.yes), UNDERSTOOD
        elif meaning == Answer(yes=True):
            clause.meaning = _agreed(clause, sentences)
        if isinstance(meaning, Question | Governor):
            asked = clause if isinstance(meaning, Question) else None
    for clause in ruling(sentences):
        if isinstance(clause.meaning, Question):
            later = [each.meaning for each in ruling(sentences[clause.sentence.place + 1 :])]
            decides_a_fork = sum(isinstance(each, Way) for each in later) > 1
            if decides_a_fork and not isinstance(later[0], Provided | Rolled | Passed):
                clause.sentence.doubt()
            clause.meaning = Narration()


def _answered(asked: Governor, *, yes: bool) -> Governor:
    if yes or not isinstance(asked, Provided):
        return asked if yes else Unknown()
    return Provided(opposite(asked.condition)) if asked.condition and not asked.is_wish else WISH


def _agreed(answer: Clause, sentences: Sequence[Sentence]) -> Governor:
    """`If you do`, after an offer, takes over that offer."""
    sentence = answer.sentence
    is_apart = sentence.clauses[0] is answer and sentence.place > 0
    offer = sentences[sentence.place - 1] if is_apart else sentence
    wish = next(
        (each for each in reversed(offer.clauses) if isinstance(each.meaning, Provided) and not each.words), None
    )
    has_led_on = is_apart and any(isinstance(each.meaning, Way) for each in offer.clauses)
    if wish and isinstance(agreed := wish.meaning, Provided) and not has_led_on:
        offered = [each for each in offer.clauses if each.mood == "may" and isinstance(each.meaning, Effect)]
        place = sentence.clauses.index(answer) + 1
        sentence.clauses[place:place] = [Clause(sentence, each.meaning, each.words) for each in offered]
        for clause in (wish, *offered):
            clause.meaning = UNDERSTOOD
        return agreed
    if not offer.words.find(f"{_OFFERING}|WISH|QUERY") or offer.words.find(_OF_A_FACT):
        return Unknown()
    return read_wish(offer.words if is_apart else offer.words.part(0, offer.words.all.index(answer.words[0])))
