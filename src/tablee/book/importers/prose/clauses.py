"""A sentence cut into clauses. A pattern counts only from the start of a clause, and with the hero as subject."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose import comparisons
from tablee.book.importers.prose.actions import ACTIONS, HAPPENINGS
from tablee.book.importers.prose.fight_talk import DURATIONS, EVENTS, FIGHT_CLAUSES
from tablee.book.importers.prose.governors import read_condition, read_question
from tablee.book.importers.prose.grammar import Grammar
from tablee.book.importers.prose.meanings import (
    UNDERSTOOD,
    Answer,
    Circumstance,
    Clause,
    Event,
    Foe,
    Governor,
    Later,
    Meaning,
    Narration,
    Passed,
    Provided,
    Question,
    Rolled,
    Sentence,
    Throw,
    Unknown,
    Way,
    opposite,
)
from tablee.book.importers.prose.scopes import is_wish
from tablee.book.importers.prose.sentences import MAX_SENTENCE_WORDS
from tablee.book.importers.prose.things import name_of
from tablee.book.importers.prose.words import Found, Word, Words, has

_CONJUNCTIONS = ("AND", "OR", "BUT", "THEN")
_PUNCTUATION = ("COMMA", "COLON", "OPEN", "CLOSE", "QUERY")
_OTHER_SUBJECTS = ("THE", "A", "YOUR", "IT", "N", "THAT", "he", "she", "they", "both", "il", "elle", "ils", "elles")
_MODAL = "<modal: (WILL|MUST|CAN|THEN|first|manage TO|parvenez TO|DO|(use|drink) IT TO|THE (utiliser|boire) FOR)*> YOU?"
_SUBJECTS = (
    f"YOU? {_MODAL}",
    f"<lead: (?=IN|WITH|AT_MOST|LESS|PLACE|FOR|WHEN|FROM|TO|BY|OF|$w) $safe{{1,9}}?> YOU {_MODAL}",
    f"<so_that: $safe{{1,10}} THAT> YOU {_MODAL}",
)
_NOTED = (
    "(turn|go|return|rendez YOU|rends YOU|reportez YOU|retournez|retourne|revenez|WILL|va) back? THEN? (TO|IN) THE? "
    "(PARAGRAPH|TOTAL) $safe{0,3} THAT? $safe{0,6} (noted|jotted|wrote|written|recorded|made A "
    "note|NOTE|note|inscrit|memorise|retenu) "
    "(down|OF)? ALREADY? $sheet?|(WILL|rendez YOU|turn|go) TO (THE|YOUR) (PARAGRAPH OF retour|return PARAGRAPH)"
)
_FOR_LATER = "(THE LATER (time|fois)|WHEN (YOU BE (asked|told|instructed)|on YOU)|EACH (time|fois)? THAT? YOU) _* WAY"
_WITHOUT_IF = (
    "(should|had YOU|BE YOU (?!_* QUERY)|whoever|anyone|quiconque|YOU THAT|THE jour PLACE|faute OF|depending|"
    "IN (cas|case) OF (?!SUCCEED|FAIL|UNLUCKY|SCORE)|LATER OF) $rest*"
)
_OFFER_TO_PAY = "WILL YOU (PAY|GIVE) (IT|THE $w{1,3})? $coins (?!FOR) $in_clause{0,8} OPEN WAY CLOSE _* QUERY"
"""A choice, whose price is read with its other words."""
_SO_THAT = re.compile(r"\b(?:(?:so|si|tellement) \w+|(?:such|tels?|telles?)(?: \w+){0,3}) (?:that|que)$")
_BEFORE_A_VERB = ("TO", "OF", "WISH", "NOT", "AND", "OR", "BUT", "YOU", "THAT", "THE", "WHEN", "PLACE", "whether", "as")
_RULE_VERBS = "LOSE|DEDUCT|ADD|GAIN|REDUCE|CROSS|NOTE|TEST|ROLL|TAKE A SCORE|EAT"
_OUTCOMES = Grammar[Sequence[Meaning]]()


@_OUTCOMES.reads(
    "(IN (cas OF|A|case OF)|FOR A)? <how: LUCKY|UNLUCKY|SUCCEED|FAIL> (means|signifie)? (?=COMMA|COLON|QUERY|WAY|YOU|A)"
)
def _bare_outcome(found: Found) -> list[Passed]:
    return [Passed(has(found["how"], "LUCKY", "SUCCEED"), found.has("LUCKY", "UNLUCKY"))]


_OUTCOMES.means([Passed(True, of_luck=True)], "IN cas OF SCORE (?=COMMA|COLON|WAY|YOU)")


@_OUTCOMES.reads("A <right: N (OR A? N)*> (?=(YOU $w|means|signifie) $safe*)")
@_OUTCOMES.reads(*comparisons.BARE)
def _bare_comparison(found: Found) -> list[Rolled] | None:
    return [rolled] if isinstance(rolled := comparisons.read_comparison(found), Rolled) else None


@dataclass(frozen=True)
class _Read:
    meanings: Sequence[Meaning]
    end: int
    mood: Literal["plain", "may", "will"] = "plain"


def read_clauses(sentences: Sequence[Sentence]) -> None:
    """Fill in the clauses of one paragraph's sentences."""
    in_fight = any(isinstance(clause.meaning, Foe) for each in sentences for clause in each.clauses)
    has_thrown = False
    for sentence in sentences:
        words, place, joint = sentence.words, 0, "START"
        while (tag := words.all[place].tag) != "STOP":
            if tag in (*_CONJUNCTIONS, *_PUNCTUATION):
                joint = joint if joint in _CONJUNCTIONS and tag in (*_PUNCTUATION, "THEN") else tag
                place += 1
                continue
            read = _clause_at(sentence, place, joint, in_fight=in_fight, has_thrown=has_thrown)
            own = tuple(words.all[place : read.end])
            sentence.clauses += [Clause(sentence, meaning, own, joint, read.mood) for meaning in read.meanings]
            has_thrown |= any(isinstance(meaning, Throw) for meaning in read.meanings)
            place, joint = max(read.end, place + 1), ""


def _clause_at(sentence: Sentence, place: int, joint: str, *, in_fight: bool, has_thrown: bool) -> _Read:
    words = sentence.words
    word = words.all[place]
    if word.tag == "WAY":
        return _Read([Way(str(word.value))], place + 1)
    if word.tag == "READ_ON":
        return _Read([Way(kind="read on")], place + 1)
    if word.tag != "SPEECH" and len(words.all) <= MAX_SENTENCE_WORDS:
        grammars = [*([FIGHT_CLAUSES] if in_fight else []), DURATIONS, *([_OUTCOMES] if has_thrown else [])]
        read = (
            _governing(words, place, in_fight=in_fight)
            or _first_of(grammars, words, place)
            or _by_the_hero(sentence, place, joint)
            or _first_of([HAPPENINGS], words, place)
        )
        if read:
            return read
    told = words.at(place, "SPEECH | _ ((?!ANYWAY|ONWARD) $in_clause)*")
    return _Read([Narration()], told.end if told else place + 1)


def _first_of(grammars: Sequence[Grammar[Sequence[Meaning]]], words: Words, place: int) -> _Read | None:
    read = next(filter(None, (grammar.at(words, place) for grammar in grammars)), None)
    is_to_come = read and any(
        word.tag == "COSTS" and re.search("(?:era|eront)$", word.text.split()[0]) for word in read[1].words
    )
    return _Read(read[0], read[1].end, "will" if is_to_come else "plain") if read else None


def _governing(words: Words, place: int, *, in_fight: bool) -> _Read | None:
    if told := words.at(place, "ELSE | WITHOUT (A|IT) (?=COMMA)"):
        return _Read([Answer(yes=False)], told.end)
    if told := words.at(place, "IN (THE|THAT) (cas|case|affirmative) (?=COMMA|COLON|WAY|YOU)"):
        return _Read([Answer(yes=True)], told.end)
    if told := words.at(place, "IF ($throwing|$thrown BE) (?=STOP|COLON)"):
        return _Read([UNDERSTOOD], told.end)  # the outcomes follow as a list
    if words.all[place].tag in ("IF", "UNLESS") and not HAPPENINGS.at(words, place):
        return _condition(words, place, in_fight=in_fight)
    if in_fight and (event := _timed_event(words, place)):
        return event
    if words.at(place, _FOR_LATER) and (told := words.at(place, "$rest+")):
        return _Read([Later()], told.end)
    if place == 0 and (told := words.at(0, "(WITH|WITHOUT) <what: $thing> (?=COMMA|YOU)")):
        name = name_of(told["what"], words.sentence, words.language)
        return _Read([Circumstance(name, is_held=told.has("WITH"))], told.end)
    if place == 0 and (told := words.at(0, _WITHOUT_IF)):
        is_won, is_lost = in_fight and told.has("WIN") and not told.has("NOT"), in_fight and told.has("defaite")
        return _Read([Event("won") if is_won else Event("defeat") if is_lost else Unknown()], told.end)
    if asked := read_question(words, place):
        return _Read([asked[0] if has(words.all[asked[1] :], "WAY") else Question(asked[0])], asked[1])
    return None


def _condition(words: Words, place: int, *, in_fight: bool) -> _Read:
    governor, end = read_condition(words, place + 1, in_fight=in_fight)
    if is_wish(governor) and (cut := _start_of_a_rule(words, place + 3, end)):
        governor, end = read_condition(words.part(0, cut), place + 1, in_fight=in_fight)
    if place and plain(words.all[place].text) == "au cas ou" and governor == Unknown():
        return _Read([Narration()], end)
    # The `ne` of `à moins que vous n'ayez` denies nothing, and has turned the condition round already.
    denials = [plain(word.text) for word in words.all[place:end] if word.tag == "NOT"]
    is_as_read = words.all[place].tag == "IF" or denials in (["ne"], ["n'"])
    # In `you drown unless you have a rope (turn to 3)`, the way is for those who have it.
    is_an_exception = place > 0 and not has(words.all[:place], "WAY") and words.at(end, "(OPEN|COLON) WAY")
    if words.all[place].tag == "UNLESS" and (is_wish(governor) or is_an_exception):
        governor = Unknown()
    return _Read([governor if is_as_read else _turned_round(governor)], end)


def _start_of_a_rule(words: Words, start: int, end: int) -> int | None:
    """`If you want to jump test your Luck` lacks its comma."""
    for place in range(start + 1, end):
        if has(words.all[place - 1 : place], *_BEFORE_A_VERB):
            continue
        is_french = words.language == "fr"
        found = words.at(place, f"YOU? (?={_RULE_VERBS})" if is_french else f"YOU (?={_RULE_VERBS})|(?=TEST YOUR)")
        if found and ACTIONS.at(words, found.end) and (not is_french or words.all[found.end].text.endswith("ez")):
            return place
    return None


def _turned_round(governor: Governor) -> Governor:
    match governor:
        case Passed(passed):
            return replace(governor, passed=not passed)
        case Rolled(totals, against):
            return replace(governor, totals=(frozenset({-1, 0, 1}) if against else comparisons.TOTALS_OF_DICE) - totals)
        case Provided(condition, is_wish=False) if condition:
            return Provided(opposite(condition))
    return Unknown()


def _timed_event(words: Words, place: int) -> _Read | None:
    if told := words.at(place, "(WHEN|having) (THE FIGHT (BE? (MORE|termine|WIN))?|WIN $beaten) (?=COMMA)"):
        return _Read([Event("won")], told.end)
    timed = words.at(place, "WHEN | THE first time | THE premiere fois THAT | TO? EACH (time|fois) THAT? | EACH")
    if timed and (event := EVENTS.at(words, timed.end)) and isinstance(event[0], Event):
        return _Read([replace(event[0], repeats=timed.has("EACH"))], event[1].end)
    return None


def _by_the_hero(sentence: Sentence, place: int, joint: str) -> _Read | None:
    words = sentence.words
    if words.at(place, _OFFER_TO_PAY):
        return None
    for subject in (words.at(place, pattern) for pattern in _SUBJECTS):
        if subject is None:
            continue
        if noted := words.at(subject.end, _NOTED) or words.at(place, _NOTED):
            return _Read([Way(kind="noted")], noted.end)
        if (read := ACTIONS.at(words, subject.end)) and _is_the_heros(subject, read[1], sentence, joint):
            return _Read(read[0], read[1].end, _mood(subject, read[1], sentence, joint))
    return None


def _verb(action: Found) -> str:
    return plain(next((word.text for word in action.words if word.tag not in ("THE", "lui")), "")).partition(" ")[0]


def _is_the_heros(subject: Found, action: Found, sentence: Sentence, joint: str) -> bool:
    is_french = sentence.words.language == "fr"
    if subject["so_that"]:
        return bool(_SO_THAT.search(plain(sentence.text[: subject["so_that"][-1].end])))
    if is_french and (_verb(action).endswith("ez") or subject["modal"]):
        return True
    if is_french and subject.has("YOU"):
        # In `il vous paie`, the hero is the object.
        return any(plain(word.text) in ("tu", "je", "j'") for word in subject.words)
    if subject["lead"]:
        return _is_adverbial(subject["lead"][0])
    if (
        subject.has("YOU")
        or joint in ("START", "OPEN", "COLON", "")
        or (joint == "THEN" and action.has("YOUR"))
        or (joint == "COMMA" and not is_french)
    ):
        return True
    for clause in reversed(sentence.clauses):
        if not isinstance(clause.meaning, Narration) or has(clause.words[:1], "YOU"):
            return True
        first = clause.words[0]
        if first.tag in _OTHER_SUBJECTS or (first.text[0].isupper() and first.tag.islower() and _is_a_subject(clause)):
            return False
    return True


def _is_adverbial(word: Word) -> bool:
    return (
        word.tag.isupper()
        or word.tag in ("as", "despite", "meanwhile", "soon")
        or word.tag.endswith(("ing", "ly", "ed"))
    )


def _is_a_subject(clause: Clause) -> bool:
    """`Zalgros drinks` names who acts; `Drink the water` does not."""
    return len(clause.words) == 1 or clause.words[1].tag not in ("THE", "A", "IT", "YOUR", "OF", "YOU", "FOR", "PLACE")


def _mood(subject: Found, action: Found, sentence: Sentence, joint: str) -> Literal["plain", "may", "will"]:
    if has(subject["modal"], "CAN"):
        return "may"
    is_present = any(word.text.lower().endswith("érez") for word in action.words[:2])  # récupérez
    if has(subject["modal"], "WILL") or (_verb(action).endswith(("erez", "drez", "eras", "dras")) and not is_present):
        return "will"
    if not subject.has("YOU", "MUST") and joint in ("AND", "OR", "THEN") and sentence.clauses:
        before = sentence.clauses[-1]
        if isinstance(before.meaning, Narration) and Words(before.words).at(0, "_? YOU? CAN"):
            return "may"
        return before.mood
    return "plain"
