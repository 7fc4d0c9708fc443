"""Choices that were left open to every reader. Those whose words are not plainly a decision are listed."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise, takewhile

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose import signs
from tablee.book.importers.prose.belongings import Belongings, are_alike, asked_for, effects_in
from tablee.book.importers.prose.deeds import WEIGHED, is_a_deed
from tablee.book.importers.prose.meanings import (
    WISH,
    Change,
    Clause,
    Effect,
    Governor,
    Keep,
    Name,
    Narration,
    Provided,
    Sentence,
    Way,
    ruling,
)
from tablee.book.importers.prose.portables import is_portable, is_the_usual_weapon, things_in
from tablee.book.importers.prose.scopes import OTHERWISE, Case, Node, clauses_of, is_wish
from tablee.book.importers.prose.shapes import may_leave
from tablee.book.importers.prose.things import name_of, stems_of
from tablee.book.importers.prose.words import Words, has

_VERB = "IF THAT? YOU (DO|NOT|YOU|THE|IN|lui|MUST)* <verb: _>"
_SECOND_CONDITION = (
    "AND YOU? (DO? NOT)? (BE|HAVE|know|savez|connaissez)|DURING YOU (BE|HAVE)|CAST|(ROLL|use|utiliser) A $w? SPELL|"
    "(think|believe|pensez|croyez) THAT? YOU? (know|HAVE|CAN|connaitre|savoir|avoir)"
)
_OF_WHAT_IS_SO = re.compile(
    r"(?:^\W*(?:is|are|was|were|has|have)\b(?! you (?:going|ready|willing|prepared|still keen))|\b(?:did|have) you\b|"
    r"\bis your\b(?! (?:choice|next|decision))|\b(?:avez|etiez|aviez)-vous\b|\bas-tu\b|\b(?:est|fait)-(?:il|elle)\b|"
    r"\best votre\b(?! (?:choix|decision)))[^?]*\?"
)
"""A question that the reader answers, and does not decide."""
_USES = (
    "((OR COMMA)? WITH (?=A)|aide|GIVE IT?|proposer|use|using|try|show IT?|drink|wear|wield|brandish|ROLL (?=YOUR|THE|"
    "A "
    "(?!DICE|double|N))|"
    "utiliser|utilisez|essayer|essayez|servir|usage|montrer|montrez|boire|buvez|brandir) OF? <what: (A|THE|"
    "YOUR) $name> <got: THAT (YOU|THE $w (gave|YOU))|YOU (found|bought|took)>?"
)
_BIDS = "(PAY|GIVE) (IT|lui)? (N|MORE|LESS) $end"
_SAID_TO_HAVE = "YOU (DO NOT HAVE|NOT HAVE NOT|HAVE) (?!TO|NOT (choice|option)|OF autre|THE choix)"
_BEARING = re.compile(r"north|south|east|west|left|right|up|down|again|nord|sud|est|ouest|gauche|droite")
_IN_SIGHT = 30
"""A thing named within so many sentences before a choice is there in the room."""
_THERE = re.compile(r"\b(?:vous y per|tu y per|(?:points?|stamina) (?:there|that way)\b)")
_SHOWN = ("letter", "lettr", "pass", "permit", "invitation", "sceau", "seal")
_IDIOMATIC = re.compile("try|essay|give|donn|with|avec|aide")
"""One may try a door, give someone a lesson, or leave with a smile."""


def audit_the_fork(sentences: Sequence[Sentence], tree: Sequence[Node], belongings: Belongings) -> None:
    leading = [each for each in sentences if _leads_on(each)]
    is_weighed = any(WEIGHED.search(plain(each.text)) for each in leading)
    for wish in (each for each in tree if isinstance(each, Case) and each.body and is_wish(each.meaning)):
        if wish.clause.words and not _is_a_decision(wish.clause, is_weighed=is_weighed):
            wish.clause.sentence.doubt()
    if sum(isinstance(clause.meaning, Way) for each in leading for clause in each.clauses) < 2:
        return
    for sentence in sentences[max(0, leading[0].place - 2) :]:
        if _is_an_open_question(sentence, sentences) or _may_be_one_ways_cost(sentence, tree):
            sentence.doubt()
        earlier = sentences[max(0, sentence.place - _IN_SIGHT) : sentence.place]
        if (
            _may_be_closed(sentence)
            or _has_a_proviso(sentence)
            or (_leads_on(sentence) and _needs_an_item(sentence, earlier, belongings))
        ):
            sentence.doubt()
    for node, following in pairwise(tree):
        # `Otherwise` shows that the way before it had a condition, which was not seen.
        if isinstance(node, Clause) and isinstance(node.meaning, Way) and following.meaning == OTHERWISE:
            node.sentence.doubt()
        if isinstance(node, Case) and following.meaning == OTHERWISE and _hides_a_lack(node.clause):
            node.clause.sentence.doubt()
    for case in (each for each in tree if isinstance(each, Case) and _may_govern_one_way(each)):
        case.clause.sentence.doubt()
    _list_what_may_be_for_one_way(tree)
    _list_unpriced_bids(tree)
    signs.OF_A_CHOICE_OF_THINGS.list_in([each for each in sentences if _asks_for_bare_names(each, sentences)])


def _list_unpriced_bids(tree: Sequence[Node]) -> None:
    """`To offer 10` or `if you give more`, beside a choice that has its price."""
    wishes = [each.clause for each in tree if isinstance(each, Case) and is_wish(each.meaning)]
    unpriced = [each for each in wishes if not getattr(each.meaning, "price", ())]
    for wish in unpriced if len(unpriced) < len(wishes) else ():
        if wish.sentence.words.find(_BIDS):
            wish.sentence.doubt()


def _hides_a_lack(wish: Clause) -> bool:
    """After `if you have no rope or will not use it`, `otherwise` is only for those who have one."""
    return wish.meaning == WISH and bool(wish.sentence.words.at(0, "IF YOU DO? (NOT HAVE|HAVE NOT) _* OR _* WAY"))


def _may_govern_one_way(case: Case) -> bool:
    """`…, or, if you have a rope, climb (turn to 4) or swim (turn to 5)`."""
    ways = [each for each in clauses_of(case.body) if isinstance(each.meaning, Way)]
    is_a_state = isinstance(case.meaning, Provided) and case.meaning.condition is not None
    return is_a_state and case.clause.joint == "OR" and sum(each.sentence is case.clause.sentence for each in ways) > 1


def _list_what_may_be_for_one_way(tree: Sequence[Node]) -> None:
    """A change in a sentence of its own, just after a choice or just before a bare `turn to` that is one of several."""
    for rank, node in enumerate(tree):
        if not (isinstance(node, Clause) and isinstance(node.meaning, Effect)) or _leads_on(node.sentence):
            continue
        before, after, place = tree[max(0, rank - 1)], tree[rank + 1 : rank + 3], node.sentence.place
        follows_a_choice = is_wish(before.meaning) and may_leave([before])
        way = after[0] if len(after) == 2 and isinstance(after[0].meaning, Way) else None
        leads_to_one = isinstance(way, Clause) and way.sentence.place == place + 1 and len(way.sentence.clauses) == 1
        is_elsewhere = _THERE.search(plain(node.sentence.text)) and isinstance(node.meaning, Change)
        if follows_a_choice or leads_to_one or is_elsewhere or _may_be_declined(node, tree[rank + 1 : rank + 4]):
            node.sentence.doubt()


def _may_be_declined(gain: Clause, later: Sequence[Node]) -> bool:
    """Gold that is only seen or held out, before a choice to take it."""
    if not isinstance(change := gain.meaning, Change) or change.sign != "+" or change.firmness == "told":
        return False
    told = {gain.sentence, *(each.sentence for each in clauses_of(later))}
    is_pocketed = has(gain.words, "TAKE", "PUT")
    return not is_pocketed and any(
        signs.OF_TAKING_OR_NOT.are_in(plain(each.text), each.words.language) for each in told
    )


def _asks_for_bare_names(question: Sentence, sentences: Sequence[Sentence]) -> bool:
    is_asked = has(question.words.all, "QUERY") or question.text.rstrip().endswith(":")
    is_asked &= not question.words.find("(CAST|ROLL) A SPELL QUERY? OPEN? WAY")  # the spells are named further on
    later = ruling(sentences[question.place + 1 : question.place + 20]) if is_asked else []
    return bool(later) and not any(isinstance(each.meaning, Provided) and each.meaning != WISH for each in later)


def _leads_on(sentence: Sentence) -> bool:
    return any(isinstance(clause.meaning, Way) for clause in sentence.clauses)


def _is_a_decision(wish: Clause, *, is_weighed: bool) -> bool:
    """`If you knock` is one, and `if you limp` is not. An unknown verb is one only beside `if you would rather`."""
    words = Words(wish.words)
    if wish.meaning == WISH and words.find(_SECOND_CONDITION):
        return False
    if not (found := words.at(0, _VERB)):
        return True
    return is_weighed or is_a_deed(found["verb"][0], wish.sentence.words.language)


def _is_an_open_question(sentence: Sentence, sentences: Sequence[Sentence]) -> bool:
    if not (
        has(sentence.words.all, "QUERY") and signs.unread(sentence) and _OF_WHAT_IS_SO.search(plain(sentence.text))
    ):
        return False
    answers = (each.meaning for each in ruling(sentences[sentence.place : sentence.place + 4]))
    return not any(isinstance(each, Governor) and not is_wish(each) for each in answers)


def _may_be_one_ways_cost(sentence: Sentence, tree: Sequence[Node]) -> bool:
    """A change for every reader, in the sentence that offers two ways."""
    if sum(isinstance(each.meaning, Way) for each in sentence.clauses) < 2:
        return False
    changes = [each for each in sentence.clauses if isinstance(each.meaning, Effect) and each in tree]
    after = sentence.clauses[sentence.clauses.index(changes[-1]) + 1 :] if changes else []
    before_any_way = takewhile(lambda each: not isinstance(each.meaning, Way), after)
    return bool(changes) and not any(each.joint in ("THEN", "COLON") for each in before_any_way)


def _may_be_closed(sentence: Sentence) -> bool:
    """Words before the first condition may say whom the way is for. Those after it tell what happens."""
    unread, is_leading = set(signs.unread(sentence)), _leads_on(sentence)
    for clause in sentence.clauses:
        if clause in unread:
            if signs.OF_A_REQUIREMENT.mark(clause) or (is_leading and _names_some_readers(clause)):
                return True
        elif clause.words and not is_wish(clause.meaning) and not isinstance(clause.meaning, Way):
            break
    return False


def _has_a_proviso(sentence: Sentence) -> bool:
    """A few words in brackets, before the way: `pick the lock (Thief)`."""
    unread = {word for clause in signs.unread(sentence) for word in clause.words}
    for found in sentence.words.find_all("OPEN <aside: ((?!WAY|CLOSE) _){1,3}> CLOSE (?=_{0,6} WAY)"):
        aside = found["aside"]
        is_telling = has(aside, "N", "SCORE") or aside[0].text[0].isupper() or len(aside) == 1
        if is_telling and unread.issuperset(aside) and not _BEARING.fullmatch(plain(aside[-1].text)):
            return True
    return False


def _names_some_readers(clause: Clause) -> bool:
    is_for_some = signs.FOR_SOME_ONLY.mark(clause) and not has(clause.words[1:], "WITHOUT")
    is_a_state = Words(clause.words).at(0, _SAID_TO_HAVE) and clause.sentence.words.are("$rest+ OPEN WAY CLOSE STOP")
    return is_for_some or bool(is_a_state) or signs.OF_A_CIRCUMSTANCE.mark(clause)


def _needs_an_item(sentence: Sentence, earlier: Sequence[Sentence], belongings: Belongings) -> bool:
    """A choice to use something which no condition asks for, and which is not there in the room."""
    for found in islice(sentence.words.find_all(_USES), 10):
        name = name_of(found["what"], sentence.text, sentence.words.language)
        is_asked = any(are_alike(name, each) for each in _asked_in(sentence))
        if not name.head or is_asked or found.has("SPELL") or (found.has("YOUR") and is_the_usual_weapon(name)):
            continue
        is_in_sight = any(name.head in plain(each.text) for each in earlier)
        is_carried = bool(found["got"]) or name.stands_out or belongings.is_of_a_known_kind(name)
        is_carried |= is_portable(name) or name.head in _SHOWN
        is_to_be_had = has(found["what"][:1], "A") and not _IDIOMATIC.match(plain(found.words[0].text))
        is_carried |= has(found["what"][:1], "YOUR") and found.words[0].tag == "ROLL"
        if (is_carried or is_to_be_had) and not is_in_sight:
            return True
    return _names_an_item_of_the_book(sentence, earlier, belongings)


def _names_an_item_of_the_book(sentence: Sentence, earlier: Sequence[Sentence], belongings: Belongings) -> bool:
    """Whatever its verb, a choice that names what only some heroes have may be only for them."""
    asked = [
        name for each in (*earlier, sentence) for name in _asked_in(each) if each is sentence or not _leads_on(each)
    ]
    for clause in (each for each in sentence.clauses if each.meaning == Narration() or is_wish(each.meaning)):
        for name, found in things_in(Words(clause.words, sentence.text, sentence.words.language)):
            is_brought = found.has("YOUR") or found.goes_on_with("THAT? YOU")
            is_brought |= has(clause.words[found.start - 1 : found.start], "WITH")
            may_be_lacked = belongings.flags(name) or (is_portable(name) and is_brought)
            if not may_be_lacked or is_the_usual_weapon(name) or any(are_alike(name, each) for each in asked):
                continue
            is_in_sight = any(name.head in stems_of(each.text) for each in earlier) and not found.has("YOUR")
            is_picked_up = has(clause.words[found.start - 1 : found.start], "TAKE")
            if not (is_in_sight or is_picked_up or belongings.is_gear(name)):
                return True
    return False


def _asked_in(sentence: Sentence) -> list[Name]:
    names = []
    for meaning in (clause.meaning for clause in sentence.clauses):
        names += [*asked_for(meaning), *(each.name for each in effects_in(meaning) if isinstance(each, Keep))]
        names += meaning.uses if isinstance(meaning, Provided) else ()
    return names
