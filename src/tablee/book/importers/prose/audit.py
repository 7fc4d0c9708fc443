"""A last look at a planned paragraph: whatever was passed over near a rule is listed."""

import re
from collections import Counter
from collections.abc import Sequence

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose import signs
from tablee.book.importers.prose.dice import list_what_follows
from tablee.book.importers.prose.echoes import audit_the_changes
from tablee.book.importers.prose.meanings import (
    UNDERSTOOD,
    Action,
    Answer,
    Change,
    Clause,
    Eat,
    Event,
    Foe,
    Governor,
    Keep,
    Narration,
    Passed,
    Provided,
    Rolled,
    Sentence,
    Term,
    Throw,
    Unknown,
    Vital,
    Way,
    are_opposite,
    ruling,
)
from tablee.book.importers.prose.scopes import OTHERWISE, Case, Node, clauses_of, is_wish
from tablee.book.importers.prose.shapes import may_leave
from tablee.book.importers.prose.things import stems_of
from tablee.book.importers.prose.words import Words, has

_REACH = 40
"""How many clauses after a throw or a foe are looked at."""
_ORDERS = (
    "adjust|amend|alter|modify|change|halve|double|divide|multiply|ignore|disregard|treat|count|repeat|apply|swap|"
    "exchange|replace|update|circle|underline|resolve|conduct|select|pick|TAKE|CROSS|DEDUCT|ADD|REDUCE|RAISE|RESTORE|"
    "NOTE|ROLL|TEST|LOSE|GAIN|PAY"
)
_ONLY_URGES = re.compile(
    r"(?:chez|assez|nez|rez|choisissez|decidez|reflechissez|continuez|poursuivez|avancez|allez|soyez|lisez|voyez|"
    r"sachez|preparez|defendez|battez|combattez|affrontez|esperez|priez|imaginez|attendez|croyez|livrez|menez|quittez|"
    r"partez|sortez)"
)
_HEARTENS = re.compile(
    r"\W*(?:prenez garde(?! a)|rassemblez (?:tout |toutes )?(?:votre courage|vos forces)|"
    r"ne perdez pas (?:espoir|courage))"
)
_CALL_TO_FIGHT = (
    "(YOU MUST|MUST|YOU)? (THE|YOU)? (FIGHT|WIN|defend YOU|defendre|defendez YOU|resolve (THE|YOUR) FIGHT|"
    "menez THE FIGHT) (IT|THE ($w{1,3}|FOE|FIGHT)|YOU)? (TO (THE death|mort)|FOR YOUR life|"
    "as (normal|usual)|normally|normalement)?|"
    "(livrez|menez) (A|THE) FIGHT (onirique|(TELLS|suivant) THE regles (habituelles|OF reve))?|"
    "defendez cherement YOUR vie|THE FIGHT (begins|commence|s' engage)|good SCORE|bonne SCORE"
)
_FIGHT_OR_LEAVE = "YOU CAN either? THE? FIGHT (IT|THE $w{0,2})? COMMA? OR $safe{1,8} OPEN WAY CLOSE STOP"
"""The other way is named, so the fight below is for those who stay."""
_MORE_OF_IT = "THAT? YOU? DO? NOT? (HAVE|BE)|auquel"
_DENIAL = re.compile(r"(?:\b(?:do|must|may|can) ?not|n['’]t|\bnever|\bnot to) $", re.IGNORECASE)
_EACH = re.compile(r"\b(?:each|both|all|chacune?|chaque|tous|toutes)\b")
_SIDES = ("LESS", "EQUAL", "MORE", "N", "tie", "ties")
_NARROWING = ("WITH", "WITHOUT", "BY", "IN", "OF", "N", "DURING", "AGAINST", "FROM", "PLACE")


def audit(sentences: Sequence[Sentence], tree: Sequence[Node]) -> None:
    clauses = [clause for each in sentences for clause in each.clauses]
    kinds = Counter(type(each.meaning) for each in clauses)
    for sentence in (each for each in sentences if each.guesses is None):
        told = signs.unread(sentence)
        is_to_be_noted = told and sentence.words.find("(NOTE|ADD) SPEECH $sheet")
        if is_to_be_noted or any(_bears_on_the_game(each, is_fighting=bool(kinds[Foe])) for each in told):
            sentence.doubt()
    for place, clause in enumerate(clauses):
        following = [each for each in clauses[place + 1 : place + 3] if each.words][:1]
        if isinstance(clause.meaning, Throw):
            _around_a_throw(clause, clauses[place + 1 : place + _REACH], sentences)
        elif isinstance(clause.meaning, Foe):
            _around_a_foe(clause, clauses[place + 1 : place + _REACH], sentences)
        elif _is_narrowed(clause, following) or _is_no_way(clause, following):
            clause.sentence.doubt()
    if kinds[Foe] == 1:
        signs.OF_SEVERAL_FOES.list_in(sentences)
        _list_more_foes(next(each for each in clauses if isinstance(each.meaning, Foe)), sentences)
    if kinds[Foe]:
        _list_other_victories(clauses, sentences)
        _list_wounds_of_one_foe(clauses)
    if kinds[Way] > 1 and not kinds[Throw]:
        signs.OF_CHANCE.list_in(sentences)
    if any(kinds[each] for each in (Way, Change, Term, Eat, Throw, Foe)):
        _list_loose_conditions(tree)
    if kinds[Way]:
        _list_lasting_states(sentences)
    if kinds[Way] == 1:
        signs.OF_AN_END.list_in([each for each in sentences if has(each.words.all[:1], "IF", "WITHOUT", "UNLESS")])
    _list_what_may_come_first(tree)
    _list_a_throw_with_no_way_round(tree)
    audit_the_changes(sentences, tree, is_fighting=bool(kinds[Foe]))


def _bears_on_the_game(clause: Clause, *, is_fighting: bool) -> bool:
    return signs.OF_RULES.mark(clause) or _is_an_order(clause, is_fighting=is_fighting)


def _list_lasting_states(sentences: Sequence[Sentence]) -> None:
    """What the hero is or knows from now on may be asked later, in any words, unless a rule beside it says it all."""
    for sentence in sentences:
        beside = ruling(sentences[sentence.place : sentence.place + 3])
        if any(isinstance(each.meaning, Keep | Term) for each in beside):
            continue
        is_ruled = any(isinstance(each.meaning, Change | Throw | Foe) for each in beside)
        if has(sentence.words.all, "ONWARD") and signs.unread(sentence) and has(sentence.words.all, "YOU", "YOUR"):
            sentence.doubt()
        elif not is_ruled:
            signs.OF_A_LASTING_STATE.list_in([sentence])


def _is_an_order(clause: Clause, *, is_fighting: bool) -> bool:
    """The story never gives the reader an order, except in the words of a choice."""
    sentence, first = clause.sentence, clause.words[0]
    opens = clause is sentence.clauses[0] or clause.joint in ("COLON", "OPEN")
    before = sentence.clauses[max(0, sentence.clauses.index(clause) - 1)].meaning
    opens |= clause.joint in ("COMMA", "") and isinstance(before, Governor) and not is_wish(before)
    if not opens or sentence.is_bulleted or has(sentence.words.all, "WAY", "QUERY", "SPEECH"):
        return False
    if _HEARTENS.match(signs.text_of(clause)) or (is_fighting and Words(clause.words).are(_CALL_TO_FIGHT)):
        return False
    if sentence.words.language == "fr" and Words(clause.words).at(0, "(THAT|comment|PLACE)? (WILL|WISH|CAN) YOU"):
        return False
    if sentence.words.language == "fr":
        verb = signs.text_of(clause).partition(" ")[0].partition("-")[0].removeprefix("n'")
        return verb.endswith("ez") and not _ONLY_URGES.fullmatch(verb)
    is_bare = not first.text.endswith(("ing", "s"))
    return is_bare and bool(Words(clause.words).at(0, f"({_ORDERS}) (THE|YOUR|A|N|IT|THAT|all|any|EACH)"))


def _is_narrowed(clause: Clause, following: Sequence[Clause]) -> bool:
    """`If you win with a silver blade` is not `if you win`, whether the pattern took those words in or left them."""
    meaning = clause.meaning
    unread = [each for each in following if each in signs.unread(clause.sentence)]
    is_a_state = isinstance(meaning, Answer | Provided | Passed | Rolled) and not is_wish(meaning)
    if is_a_state and any(each.joint in ("AND", "OR") and has(each.words[:4], "WISH") for each in unread):
        return True
    if isinstance(meaning, Answer | Provided) and any(Words(each.words).at(0, _MORE_OF_IT) for each in unread):
        return unread[0].joint in ("AND", "BUT") or has(unread[0].words, "auquel")
    if isinstance(meaning, Rolled) and any(each.joint == "OR" and has(each.words, *_SIDES) for each in unread):
        return True
    if not isinstance(meaning, Event | Vital | Rolled | Passed | Provided | Term) or is_wish(meaning):
        return False
    if isinstance(meaning, Event) and any(each.joint == "BUT" and each.sentence is clause.sentence for each in unread):
        return True
    is_flight = isinstance(meaning, Event) and meaning.kind == "flee" and has(clause.words, "BY")
    is_loose = (isinstance(meaning, Event | Vital) and not is_flight) or meaning == Term("together")
    if is_loose and signs.OF_A_MANNER.mark(clause):
        return True
    tail = next((each for each in following if not each.joint and each in signs.unread(clause.sentence)), None)
    if tail is None or isinstance(meaning, Term) or has(tail.words, "YOU"):
        return False
    return has(tail.words[:1], *_NARROWING) or signs.OF_A_MANNER.mark(tail)


def _is_no_way(clause: Clause, following: Sequence[Clause]) -> bool:
    """`Do not turn to 4`, or `rendez-vous au 4 de la rue Haute`."""
    if not isinstance(clause.meaning, Way) or not clause.words:
        return False
    is_denied = _DENIAL.search(clause.sentence.text[: clause.words[0].start][-20:])
    tails = (each for each in following if each.sentence is clause.sentence and not each.joint)
    return bool(is_denied) or any(has(each.words[:1], "OF") for each in tails)


def _around_a_throw(throw: Clause, later: Sequence[Clause], sentences: Sequence[Sentence]) -> None:
    list_what_follows(throw, later)
    first = next((each for each in later if isinstance(each.meaning, Rolled)), None)
    if first and getattr(first.meaning, "against", "") == "?" and has(first.words, "elle"):
        first.sentence.doubt()  # the sum or the score, which are both feminine
    signs.FOR_SOME_ONLY.list_in([throw.sentence])
    signs.UNREAL.list_in([throw.sentence])
    signs.OF_THE_THROW_TO_COME.list_in(signs.near(throw, sentences, 2, 0)[:-1])
    signs.OF_A_RETRY.list_in(signs.near(throw, sentences, 0, 8))


def _around_a_foe(foe: Clause, later: Sequence[Clause], sentences: Sequence[Sentence]) -> None:
    """Between a foe's totals and the fight's outcome, authors write its terms and nothing else."""
    ends = (at for at, each in enumerate(later) if isinstance(each.meaning, Event | Way | Foe | Passed | Rolled))
    end = next(ends, 0)
    for clause in later[:end] if end and isinstance(later[end].meaning, Event) else ():
        is_told_alone = all(isinstance(each.meaning, Narration) for each in clause.sentence.clauses)
        is_told_alone &= not any(map(_denies_flight, clause.sentence.clauses))
        if is_told_alone and clause in signs.unread(clause.sentence) and not Words(clause.words).are(_CALL_TO_FIGHT):
            clause.sentence.doubt()
    has_an_outcome = any(isinstance(each.meaning, Event | Vital) for each in later)
    if not has_an_outcome and sum(isinstance(each.meaning, Way) for each in later) > 1:
        # With no `if you win`, a choice to fight shows that the totals are only given in advance.
        for clause in (each for each in later if has(each.words, "FIGHT", "SPELL", "CAST")):
            clause.sentence.doubt()
    around = signs.near(foe, sentences, 3, 3)
    signs.OF_THE_FIGHT_TO_COME.list_in(around)
    if not any(map(_is_a_penalty, ruling(signs.near(foe, sentences, 3, 4)))):
        signs.OF_A_HINDRANCE.list_in(around)
    offers = [each for each in around if each.place < foe.sentence.place and each.words.are(_FIGHT_OR_LEAVE)]
    signs.OF_A_FIGHT_BY_CHOICE.list_in([each for each in around if each not in offers])


def _is_a_penalty(clause: Clause) -> bool:
    term = clause.meaning
    return isinstance(term, Term) and term.keyword in ("attack", "fight_skill") and term.value.startswith("-")


def _denies_flight(clause: Clause) -> bool:
    """The rest of its sentence says why."""
    return clause.meaning == UNDERSTOOD and has(clause.words, "FLEE", "fuite", "flight")


def _list_more_foes(foe: Clause, sentences: Sequence[Sentence]) -> None:
    """`Three wolves attack`, above the totals of one wolf."""
    assert isinstance(foe.meaning, Foe)
    name = plain(foe.meaning.monster.name)
    if _EACH.search(name):
        foe.sentence.doubt()
    if name.endswith(("s", "x", "men")) or not (stems := stems_of(name)):
        return
    roots = {stems[0][:3], stems[-1][:3]}
    for sentence in signs.near(foe, sentences, 3, 0):
        counted = sentence.words.find_all("(N|both) <what: $w{1,2}>")
        named = (word.tag for each in counted for word in each["what"])
        is_many = any(each[:3] in roots and each.endswith(("s", "x", "men")) for each in named)
        if is_many:
            sentence.doubt()


def _list_other_victories(clauses: Sequence[Clause], sentences: Sequence[Sentence]) -> None:
    """`If you win` must be over the foes that are written: no fewer, and no more."""
    names = [set(stems_of(each.meaning.monster.name)) for each in clauses if isinstance(each.meaning, Foe)]
    victories = [each for each in clauses if each.meaning == Event("won")]
    if names[1:]:
        signs.OF_ONE_FOE_AMONG.list_in(sentences)
    for victory in victories[-1:]:
        told = set(stems_of(signs.text_of(victory)))
        is_of_the_first = not told.isdisjoint(names[0]) and told.isdisjoint(names[-1])
        is_of_one = names[1:] and signs.OF_ONE_FOE_AMONG.mark(victory)
        is_of_more = not names[1:] and has(victory.words, "N", "both")
        if (is_of_the_first and not victories[1:] and not has(victory.words, "AND")) or is_of_one or is_of_more:
            victory.sentence.doubt()


def _list_wounds_of_one_foe(clauses: Sequence[Clause]) -> None:
    """A term holds for the whole fight, so it cannot say that only the troll's blows cost more."""
    foes: list[set[str]] = []
    is_one_fight = True
    for clause in clauses:
        if isinstance(clause.meaning, Foe):
            foes = [*(foes if is_one_fight else []), set(stems_of(clause.meaning.monster.name))]
            is_one_fight = True
        elif _is_a_wound_taken(clause):
            told = set(stems_of(signs.text_of(clause)))
            if len({told.isdisjoint(name) for name in foes}) > 1:
                clause.sentence.doubt()
        is_one_fight &= clause.meaning != Event("won")


def _is_a_wound_taken(clause: Clause) -> bool:
    match clause.meaning:
        case Term("foe_damage") | Event("wounded"):
            return True
    return False


def _list_a_throw_with_no_way_round(tree: Sequence[Node]) -> None:
    """The reader may decline it, and is not told where to go then."""
    last = clauses_of(tree[-1:])
    if last[1:] and is_wish(last[0].meaning) and isinstance(last[1].meaning, Throw) and not may_leave(tree[:-1]):
        last[0].sentence.doubt()


def _list_what_may_come_first(tree: Sequence[Node]) -> None:
    """A way on a condition, between a foe and `if you win`, may spare the fight. A change there may precede it."""
    for foe, case, victory in zip(tree, tree[1:], tree[2:], strict=False):
        if isinstance(foe.meaning, Foe) and isinstance(case.meaning, Change) and victory.meaning == Event("won"):
            clauses_of([case])[0].sentence.doubt()
        is_a_way = isinstance(case, Case) and isinstance(case.meaning, Provided) and may_leave(case.body)
        is_flight = any(isinstance(each.meaning, Event) for each in clauses_of([case]))
        if isinstance(foe.meaning, Foe) and victory.meaning == Event("won") and is_a_way and not is_flight:
            clauses_of([case])[0].sentence.doubt()


def _list_loose_conditions(nodes: Sequence[Node]) -> None:
    """`If you have a shield, it takes the blow` rules nothing, yet surely bears on the rule beside it."""
    for rank, node in enumerate(nodes):
        if not isinstance(node, Case):
            continue
        _list_loose_conditions(node.body)
        beside = [each for each in nodes[max(0, rank - 1) : rank + 2] if isinstance(each, Case) and each.body]
        is_a_state = isinstance(node.meaning, Provided | Unknown) and not is_wish(node.meaning)
        if is_a_state and not node.body and not any(_is_the_other_half(node.meaning, each.meaning) for each in beside):
            node.clause.sentence.doubt()
        if node.meaning == OTHERWISE and not (node.body or beside) and signs.unread(node.clause.sentence):
            node.clause.sentence.doubt()
        if is_a_state and _may_not_govern_the_foe(node):
            node.clause.sentence.doubt()
        if isinstance(node.meaning, Passed | Rolled) and _may_tell_its_effect(node, beside):
            node.clause.sentence.doubt()
        following = nodes[rank + 1 : rank + 2]
        if isinstance(node.meaning, Passed | Rolled | Answer) and _may_own_the_next_block(node, beside, following):
            node.clause.sentence.doubt()


def _may_not_govern_the_foe(case: Case) -> bool:
    """A condition that gives a fight's term does not also decide whether there is a fight."""
    gives_a_term = any(isinstance(each.meaning, Term) for each in case.clause.sentence.clauses)
    return gives_a_term and any(isinstance(each.meaning, Foe) for each in case.body)


def _may_tell_its_effect(outcome: Case, ruled: Sequence[Case]) -> bool:
    """No outcome of the throw has a rule, or this one speaks of an amount and took its rule from elsewhere."""
    sentence = outcome.clause.sentence
    has_its_rule = any(isinstance(each.meaning, Action) for each in sentence.clauses)
    return not has_its_rule and (not ruled or any(map(signs.OF_A_SHARE.mark, signs.unread(sentence))))


def _may_own_the_next_block(outcome: Case, ruled: Sequence[Case], following: Sequence[Node]) -> bool:
    """It has no rule, a change comes next, and the other outcome's rule was in a block of its own too."""
    is_apart = (clauses_of(each.body)[0].sentence.block != each.clause.sentence.block for each in ruled)
    return not outcome.body and any(is_apart) and any(isinstance(each.meaning, Change) for each in following)


def _is_the_other_half(idle: Governor, other: Governor) -> bool:
    if isinstance(idle, Provided) and isinstance(other, Provided) and idle.condition and other.condition:
        return are_opposite(idle.condition, other.condition)
    return isinstance(other, Answer) or (idle == Unknown() and isinstance(other, Passed | Rolled))
