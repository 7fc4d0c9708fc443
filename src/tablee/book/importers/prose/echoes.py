"""The sentences around a change. Those that may limit it, undo it or give it to someone else are listed."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose import signs
from tablee.book.importers.prose.meanings import Change, Clause, Eat, Governor, Keep, Sentence, Term, Throw, ruling
from tablee.book.importers.prose.portables import is_portable, things_in
from tablee.book.importers.prose.scopes import Case, Node, clauses_of, is_wish
from tablee.book.importers.prose.signs import near, unread
from tablee.book.importers.prose.words import Words, has
from tablee.games.df28.hero import TOTALS

_TAKES_A_MEAL = re.compile(r"\b(?:take a meal|pren\w+ un repas)\b")
"""To eat it, more often than to carry it off."""
_FOR_GOOD = re.compile(r"\b(?:permanent\w*|definitivement)\b")
_OF_MORE_SUMS = "EACH|apiece|N (IN|FROM|MORE|OF MORE|(?!_))|(A|BY) (night|day|head|nuit|jour|personne|tete)"
_ALAS = re.compile(r"\W*(?:but|alas|sadly|unfortunately|however|mais|helas|malheureusement)\b")


def audit_the_changes(sentences: Sequence[Sentence], tree: Sequence[Node], *, is_fighting: bool) -> None:
    for clause in ruling(sentences):
        if isinstance(clause.meaning, Change | Term | Eat):
            _list_what_may_undo(clause, sentences)
        if isinstance(clause.meaning, Change | Keep) and _goes_on_with_a_thing(clause):
            clause.sentence.doubt()
        if _may_lower_its_start(clause) or _may_be_a_rate(clause):
            clause.sentence.doubt()
        match clause.meaning:
            case Eat():
                _list_another_meal(clause, sentences)
            case Keep(held=True, firmness="found") if _is_only_seen(clause):
                clause.sentence.doubt()
            case Change("meals", "+", firmness="taken") if _TAKES_A_MEAL.search(signs.text_of(clause)):
                clause.sentence.doubt(Eat())
            case Change("gold", "+") | Change(sign="+", firmness="found" | "taken"):
                _list_what_becomes_of_the_sum(near(clause, sentences, 0, 2)[1:])
    for node in tree:
        if isinstance(node, Clause) and isinstance(node.meaning, Change):
            _list_what_may_govern(node, node.meaning, sentences)
            _list_other_victims(node, node.meaning, sentences, is_fighting=is_fighting)
    _list_second_thoughts(tree)


def _list_another_meal(meal: Clause, sentences: Sequence[Sentence]) -> None:
    """One that is bought or given is not one of the hero's Provisions."""
    signs.OF_A_FREE_MEAL.list_in(near(meal, sentences, 1, 1))
    changes = (each.meaning for each in meal.sentence.clauses if isinstance(each.meaning, Change))
    if any(each.score == "gold" or each.is_welcome for each in changes):
        meal.sentence.doubt()


def _may_be_a_rate(rule: Clause) -> bool:
    """A sum that the story tells may be for each of several, or be followed by another that names no coin."""
    if not isinstance(change := rule.meaning, Change) or change.score != "gold" or change.firmness == "told":
        return False
    return any(Words(each.words).find(_OF_MORE_SUMS) for each in unread(rule.sentence))


def _may_lower_its_start(rule: Clause) -> bool:
    """A loss that is said to be for good may be one from the starting total too."""
    if not (isinstance(loss := rule.meaning, Change) and loss.sign == "-" and loss.score in TOTALS):
        return False
    changed = (each.meaning.score for each in rule.sentence.clauses if isinstance(each.meaning, Change))
    return bool(_FOR_GOOD.search(signs.text_of(rule))) and f"start_{loss.score}" not in changed


def _goes_on_with_a_thing(rule: Clause) -> bool:
    """`You lose 2 points and your shield`: its verb has one more object, which was not read."""
    sentence = rule.sentence
    for told in unread(sentence) if rule.words else ():
        words = Words(told.words, sentence.text, sentence.words.language)
        is_one_more = told.joint in ("AND", "BUT") and told.words[0].start > rule.words[0].start
        if is_one_more and words.are("(IN MORE)? OF? (YOUR|A|N) $name (as well)?"):
            is_next = sentence.clauses[sentence.clauses.index(told) - 1] is rule
            if any(is_portable(name) or (is_next and len(found.words) == 2) for name, found in things_in(words)):
                return True
    return False


def _has_a_condition(sentence: Sentence) -> bool:
    return any(isinstance(each.meaning, Governor) for each in sentence.clauses)


def _list_what_may_undo(change: Clause, sentences: Sequence[Sentence]) -> None:
    after = near(change, sentences, 0, 2)[1:]
    signs.OF_THE_RULE_BEFORE.list_in(after)
    if _has_a_condition(change.sentence):
        return
    told = list(takewhile(lambda each: not _has_a_condition(each), after))
    signs.OF_AN_UNDOING.list_in(told)
    if told and isinstance(change.meaning, Change) and change.meaning.is_welcome and _is_a_letdown(told[0]):
        told[0].doubt()


def _is_a_letdown(sentence: Sentence) -> bool:
    """`But the flask is empty`, where `but you must hurry` takes nothing back."""
    is_opposed = _ALAS.match(plain(sentence.text)) and unread(sentence)
    return bool(is_opposed) and not has(sentence.words.all, "YOU", "WAY")


def _is_only_seen(find: Clause) -> bool:
    """To find a thing is to have it only if the sentence adds nothing but where it lay, or that it is kept."""
    added = [each for each in unread(find.sentence) if each.words[0].start > find.words[0].start][:2]
    return any(each.joint in ("COMMA", "BUT") and not has(each.words, "TAKE", "PUT", "NOTE", "ADD") for each in added)


def _list_what_becomes_of_the_sum(after: Sequence[Sentence]) -> None:
    for clause in (each for sentence in after for each in unread(sentence)):
        if signs.OF_THE_MONEY.mark(clause) and not has(clause.words[:3], "TAKE", "PUT", "pocketing", "taking"):
            clause.sentence.doubt()


def _list_what_may_govern(clause: Clause, change: Change, sentences: Sequence[Sentence]) -> None:
    """A change for every reader may really follow from an offer, a dream, or one of the ways below."""
    if change.is_welcome:
        signs.OF_KEEPING.list_in(near(clause, sentences, 1, 1))
    else:
        earlier = near(clause, sentences, 3, 0)[:-1]
        signs.OF_AN_OFFER.list_in([each for each in earlier if not has(each.words.all, "WAY")])
    if change.score == "stamina":
        signs.OF_A_DREAM.list_in(near(clause, sentences, 4, 0))
    signs.OF_A_PROVISO.list_in(near(clause, sentences, 3, 0))
    for before in near(clause, sentences, 1, 0)[:-1]:
        if unread(before) and _may_introduce(before, clause):
            before.doubt()
    later = near(clause, sentences, 0, 6)[1:]
    is_a_risk = has(clause.words[:1], "A") and any(isinstance(each.meaning, Throw) for each in ruling(later[:1]))
    if has(clause.words, "COSTS", "causing", "makes") and (is_a_risk or _names_a_way(clause, later)):
        clause.sentence.doubt()


def _may_introduce(before: Sentence, change: Clause) -> bool:
    """A question may be the change's condition, and a notice may have the change for its text."""
    if has(before.words.all, "QUERY") and before.block == change.sentence.block:
        return True
    is_bare = change is change.sentence.clauses[0] and not has(before.words.all, "SPEECH", "QUOTED", "YOU", "YOUR")
    return is_bare and any(map(signs.OF_A_TEXT.mark, unread(before)))


def _names_a_way(cost: Clause, later: Sequence[Sentence]) -> bool:
    """`Swimming costs you 2 points`, and then `to swim, turn to 5`."""
    subject = takewhile(lambda word: word.tag not in ("COSTS", "ROLL"), cost.words)
    roots = {plain(word.text)[:4] for word in subject if len(word.text) > 3 and word.tag not in ("YOU", "THE", "YOUR")}
    offered = [word for each in later if has(each.words.all, "WAY") for word in each.words.all]
    return sum(word.tag == "WAY" for word in offered) > 1 and any(plain(word.text)[:4] in roots for word in offered)


def _list_other_victims(clause: Clause, change: Change, sentences: Sequence[Sentence], *, is_fighting: bool) -> None:
    """`Deduct 2 points` does not say whose, which matters beside a companion or a foe."""
    if has(clause.words, "YOU", "YOUR") or not has(clause.words, "DEDUCT", "REDUCE", "ADD", "RESTORE"):
        return
    told = near(clause, sentences, 1, 0)
    if change.score in ("stamina", "skill"):
        signs.OF_A_COMPANION.list_in(told)
        signs.OF_ANOTHERS_HEALTH.list_in([each for each in told if not has(each.words.all, "YOU", "YOUR")])
    is_the_hero_hit = any(has(each.words.all[1:], "YOU", "YOUR") for each in list(filter(unread, told))[-1:])
    if is_fighting and not change.is_welcome and not is_the_hero_hit:
        clause.sentence.doubt()


def _list_second_thoughts(nodes: Sequence[Node]) -> None:
    """A second change to a score, just after the first, may repeat it or replace it rather than add to it."""
    for first, node in pairwise(nodes):
        if not (isinstance(first, Clause) and isinstance(change := first.meaning, Change)) or is_wish(node.meaning):
            continue
        is_healing = isinstance(node.meaning, Change) and (node.meaning.score, node.meaning.sign) == ("stamina", "+")
        if change == Change("meals", "+", "1", firmness="taken") and is_healing:
            first.sentence.doubt()  # it may be eaten there and then
        for second in clauses_of([node])[:2]:
            again, sentence = second.meaning, second.sentence
            if isinstance(node, Case) and isinstance(again, Change) and signs.IN_ITS_PLACE.mark(second):
                sentence.doubt()
            if not isinstance(again, Change) or (again.score, again.sign) != (change.score, change.sign):
                continue
            is_near = sentence.block == first.sentence.block and sentence.place <= first.sentence.place + 2
            is_added = signs.OF_A_FURTHER_ONE.are_in(plain(sentence.text), sentence.words.language)
            if is_near and not is_added and (isinstance(node, Case) or again.amount == change.amount):
                sentence.doubt()
