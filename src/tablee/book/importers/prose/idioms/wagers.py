"""A wager: the reader picks a stake, and the next paragraphs take it or pay a multiple of it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tablee.book.compiler.keywords import TAGS, plain
from tablee.book.compiler.names import MAX_STAKE
from tablee.book.importers.prose.idioms.amending import option_in, section_of, split_after
from tablee.book.importers.prose.idioms.matching import (
    Wording,
    claim,
    count,
    is_denied,
    is_for_everyone,
    meanings_of,
    part,
    reword,
)
from tablee.book.importers.prose.idioms.reading import MAX_FOLLOWED, Idioms
from tablee.book.importers.prose.idioms.watched import backed_word
from tablee.book.importers.prose.links import reached
from tablee.book.importers.prose.meanings import (
    UNDERSTOOD,
    WISH,
    Change,
    Governor,
    Keep,
    Meaning,
    Narration,
    Sentence,
    Way,
    targets_of,
)
from tablee.book.importers.prose.plan import Option, Plan

_CUE = r"\b(?:bets?|stake[sd]?|wager(?:s|ed)?|gambl\w+|mise[zrs]?|paris?|parie[zrs]?|enjeu)\b"
_BET = "(?:bet|stake|wager|gamble|mise[zr]?|parie[zr]?)"
_RANGE = (
    "(?:(?:between|from|entre|de) (?P<low>$n) (?:and|to|et|a)|up to|at most|no more than|a maximum of|jusqu'a|au plus"
    "|au maximum) (?P<high>$n) $gold"
)
_LIMIT = Wording("", f".*?\\b(?P<range>{_RANGE}).*")
_WILLING = (
    "(?P<wish>(?:if you (?:(?:wish|want|would like|agree|decide|are willing) to (?:bet|play|gamble|join in)|accept)"
    "|si $you (?:(?:voulez|souhaitez|acceptez de|decidez de|veux) (?:jouer|parier|miser)|acceptez)) )?"
)
_HOW_MUCH = (
    "(?:(?:decide|choose) (?:how (?:much(?: money| gold)?|many $gold) (?:you (?:wish|want) to|you will|to) "
    f"{_BET}|(?:on )?your (?:stake|bet|wager))|(?:decidez|choisissez|fixez|choisis) (?:combien(?: de $gold)? $you "
    f"(?:voulez |souhaitez |veux )?{_BET}s?|(?:de |le montant de )?$your mise))"
)
_SIDE = (
    "(?P<side> (?:and|et) (?:whether (?:you (?:want|wish) )?to (?:back|bet on) $name or $name"
    "|(?:which (?:of the two|fighter)|whom?) (?:you (?:want|wish) )?to (?:back|bet on)|sur "
    "(?:qui|lequel des deux)(?: vous misez)?))?"
)
_ONWARD = (
    "(?: (?:and |et )?(?:note it(?: down)?|make a note of it|notez-la))?"
    "(?: (?:and |et |puis )?(?:$way|(?:then )?(?:read on|poursuivez votre lecture|lisez la suite)))?"
)
_PICK = Wording(
    _CUE,
    rf"{_WILLING}{_HOW_MUCH}(?: \(?{_RANGE}\)?)?{_SIDE}{_ONWARD}",
    f"{_WILLING}(?:(?P<may>you (?:may|can) |vous pouvez |tu peux )|you must |vous devez )?{_BET} {_RANGE}{_ONWARD}",
)
_STAKE = (
    "(?:(?:the (?:amount|value) of |le montant de )?$your (?:stake|bet|wager|mise)"
    "|(?:the (?:amount|sum|gold)|however (?:much|many $gold)|as many $gold as) you (?:staked|wagered|bet)"
    "|la somme (?:misee|pariee|que vous avez (?:misee|pariee)))"
)
_TIMES = "(?:(?P<twice>twice|double|le double de)|(?P<triple>le triple de)|(?P<n>$n) (?:times|fois)) "
_PURSE = "(?: (?:to|from|a|de) (?:$sheet|$your (?:(?:amount|total) of )?(?:gold|treasure|purse|or|bourse)))?"
_OPENS = (
    r"(?:^ *|(?<=[,;:]\s)|(?<=\band\s)|(?<=\bet\s)|(?=\b(?:$you|then) ))(?:then )?(?:$you "
    r"(?:must |will have to |devez )?)?"
)
_CLOSES = r"(?: (?:from|to) (?:the [a-z]+|him|her))?(?= *(?:[,.;:!(@]|$|and\b|et\b|puis\b))"
_PAID = Wording(_CUE, f"{_OPENS}(?:deduct|subtract|cross off|pay|(?:deduis|retir|ray|pay)ez) {_STAKE}{_PURSE}{_CLOSES}")
_LOST = Wording(
    _CUE, f"{_OPENS}(?:lose|forfeit|hand over|leave without|perd(?:ez|s)|abandonnez|repartez sans) {_STAKE}{_CLOSES}"
)
_WON = Wording(
    _CUE,
    f"{_OPENS}(?:add|ajoutez?) (?:{_TIMES})?{_STAKE}{_PURSE}{_CLOSES}",
    f"{_OPENS}(?P<in_all>collect|receive|win|recevez|empochez|gagnez|recuperez) {_TIMES}{_STAKE}{_CLOSES}",
)
_MENTIONED = Wording(_CUE, _STAKE)
_GAMBLING = re.compile(r"\b(?:bets?|wager\w*|gambl\w+|mise[zr]|pari|parie[zr])\b")
_IF = Wording("", r"\b(?:if|si|unless|otherwise|sinon)\b")
_MOST_WINNINGS = 50
"""A wager that can be made again and again would have the solver follow every sum up to 999."""
_ANOTHER_RULE = re.compile(
    r"[0-9]|\b(?:two|three|four|five|deux|trois|quatre|cinq|gold|coins?|pieces?"
    r"|skill|stamina|luck|habilete|endurance)\b"
)
_STEPS = 2
"""How many links after a wager it is still settled."""


def read_wagers(idioms: Idioms) -> None:
    picks = list(idioms.found(_PICK))
    offering = {name for name, _sentence, _found in picks}
    converted: set[str] = set()
    for name, pick, found in picks:
        sentences, ways = idioms.story[name], targets_of([pick])
        limits = [(each, limit) for each in sentences if (limit := _limit_in(each))]
        stakes = _stakes(found, {each for _sentence, each in limits}, is_a_choice=bool(ways or part(found, "wish")))
        sides = idioms.sides.get(ways[0]) if ways else None
        is_asked = bool(ways or part(found, "wish") or is_for_everyone(pick, sentences))
        if not (stakes and is_asked and bool(sides) == bool(part(found, "side"))) or ways[1:]:
            continue
        for sentence, _limit in limits:
            if not targets_of([sentence]):
                claim(sentence)
        claim(pick, *([WISH] if ways else [WISH, Way(kind="read on")] if part(found, "wish") else []))
        converted.add(name)
        if sides:
            del idioms.sides[ways[0]]
        idioms.once_planned(name, partial(_offer, idioms, pick, stakes, sides))
        first = idioms.story.get(ways[0], ()) if ways else sentences[pick.place + 1 :]
        origin = ways[0] if ways and ways[0] in idioms.story else name
        later = [
            each for each in sorted(reached(origin, idioms.links, _STEPS)) if each not in offering and each != origin
        ]
        if not _settle(idioms, first, [sentence for each in later for sentence in idioms.story[each]]):
            pick.doubt()
    _list_what_is_left(idioms)
    if any(name in reached(name, idioms.links) for name in sorted(converted)[:MAX_FOLLOWED]):
        idioms.winnings = _MOST_WINNINGS


def _list_what_is_left(idioms: Idioms) -> None:
    """In a book with a bet, a stake is no item."""
    left = [sentence for _name, sentence, _found in idioms.found(_MENTIONED, whole=False)]
    for sentence in left if left and any(map(_GAMBLING.search, idioms.texts.values())) else ():
        sentence.doubt()
        for clause in (each for each in sentence.clauses if isinstance(each.meaning, Keep)):
            clause.meaning = Narration()


def _limit_in(sentence: Sentence) -> tuple[int, int] | None:
    """It may be spoken. The sentence names no other number, and no other rule hides in it."""
    text = " ".join(plain(sentence.text).split())
    if not (re.search(_CUE, text) and len(text) < 300 and (found := _LIMIT.all_of(text))):
        return None
    others = f"{text[: found.start('range')]} {text[found.end('range') :]}"
    is_alone = not _ANOTHER_RULE.search(others) or _PICK.whole(sentence)
    return (count(found["low"] or "1"), count(found["high"])) if is_alone else None


def _stakes(pick: re.Match[str], limits: set[tuple[int, int]], *, is_a_choice: bool) -> range:
    """Empty unless the paragraph gives one limit. `You may bet` lets a reader stake nothing."""
    if len(limits) != 1:
        return range(0)
    ((low, high),) = limits
    if part(pick, "may") and not is_a_choice:
        return range(high + 1 if low == 1 and high <= MAX_STAKE else 0)
    return range(low, high + 1 if high <= MAX_STAKE else 0)


def _settle(idioms: Idioms, first: Sequence[Sentence], later: Sequence[Sentence]) -> bool:
    """`first` are the sentences that every reader who bets comes to. True if the stake can be both won and lost."""
    payment = next((each for each in first if _PAID.within(each)), None)
    before = meanings_of(first[: first.index(payment)]) if payment else []
    is_paid = bool(payment and not any(isinstance(each, Governor | Way) for each in before) and not _IF.within(payment))
    stake = TAGS.spelled("stake", idioms.language)
    for sentence in (*first, *later):
        meaning: Meaning = Change("gold", "-", stake)
        if found := _WON.within(sentence):
            times = 2 if found["twice"] else 3 if found["triple"] else count(found["n"] or "1")
            meaning = Change("gold", "+", f"{times} x {stake}" if times > 1 else stake)
            # Unless the stake was paid, `you win twice your stake` may or may not count the stake itself.
            is_clear = is_paid or not part(found, "in_all")
        elif found := _PAID.within(sentence):
            is_clear = not is_paid or sentence is payment
        elif found := _LOST.within(sentence):
            is_clear, meaning = True, UNDERSTOOD if is_paid else meaning
        else:
            continue
        if is_clear and not is_denied(re.split("[,;:]", found.string[: found.start()])[-1].replace("if not", "")):
            reword(sentence, found.span(), meaning)
    changes = (each for each in meanings_of([*first, *later]) if isinstance(each, Change))
    return {each.sign for each in changes if each.amount.endswith(stake)} == {"+", "-"}


def _offer(idioms: Idioms, pick: Sentence, stakes: range, sides: tuple[str, str] | None, plan: Plan) -> None:
    tag = idioms.tag("stake", stakes[-1] if stakes[0] == 1 else f"{stakes[0]}-{stakes[-1]}")
    if WISH not in meanings_of([pick]):
        own, rest = split_after(plan, pick)
        own.options.append(Option(pick.clauses, rest.name, [tag], leads_away=False))
        if stakes[0]:
            # A hero who is too poor to bet must still get on.
            poor = [idioms.tag("when", f"{idioms.keyword('gold')} < {stakes[0]}"), idioms.tag("hidden")]
            own.options.append(Option([], rest.name, [*poor, idioms.tag("stake", "0-0")], leads_away=False))
    elif (option := option_in(plan, pick)) is None:
        pick.doubt()
    elif sides is None:
        option.tags = [*option.tags, tag]
    else:
        word, options = backed_word(idioms, sides[0]), section_of(plan, option).options
        backing = [idioms.tag("then", f"{idioms.keyword(verb)} {word}") for verb in ("note", "forget")]
        options[options.index(option) : options.index(option) + 1] = [
            replace(option, clauses=[], tags=[*option.tags, tag, then], label=side)
            for side, then in zip(sides, backing, strict=True)
        ]
