"""Fights that are counted in hits, and flight that waits for some."""

import re
from collections.abc import Sequence
from functools import partial

from tablee.book.compiler.fights import MAX_HITS
from tablee.book.importers.prose.idioms.amending import flights, foe_lines
from tablee.book.importers.prose.idioms.matching import (
    Wording,
    claim,
    count,
    list_afterthought,
    meanings_of,
    part,
    reword,
)
from tablee.book.importers.prose.idioms.reading import Idioms
from tablee.book.importers.prose.meanings import Event, Foe, Sentence, targets_of
from tablee.book.importers.prose.parts import ORDINALS
from tablee.book.importers.prose.plan import Plan, RuleLine

_CUE = "times|twice|round|hits|blows|fois|assauts|coups|reprises"
_HITS = (
    "(?:(?:hit(?:ting)?|wound(?:ed|ing)?|strike|struck|striking) (?:it|him|her|your (?:foe|opponent)|the $name) "
    "(?:at least )?(?P<times>twice|$n(?= times))(?: times)?"
    "|(?:win|won|winning|land(?:ed|ing)?|scored?) (?:at least )?(?P<n>$n) (?:(?:attack )?rounds|hits|blows)"
    "|(?:win|won|winning) your (?P<nth>second|third|fourth|fifth) (?:attack )?round"
    "|(?:l[ea] |l')?(?:avez |aurez |as |avoir )?(?:touche|blesse)[zsre]?(?: (?:l[ea] |l'|$your )$name)? "
    "(?:au moins |a )?(?P<fois>$n) (?:fois|reprises)"
    "|(?:lui )?(?:avez |aurez |as |avoir )?(?:remporte|gagne|porte)[zsr]? "
    "(?:au moins )?(?P<assauts>$n) (?:assauts|coups))"
)
_ONCE = (
    "(?:if|when|once|as soon as|after|si|quand|lorsque|des que|une fois que|apres) (?:$you )?"
    f"(?:have |manage to |succeed in |parvenez a |reussissez a )?{_HITS}"
)
_STOPS = Wording(_CUE, rf"^ *{_ONCE}(?= *(?:[,:(@]|then\b))")
_MAY_FLEE = (
    "(?:you (?:can|may)(?: only)? (?:escape|flee)|(?:vous (?:ne )?pou(?:v|rr)ez|tu peux) (?:fuir|prendre la fuite))"
    "(?: (?:back )?(?:to|into|vers) (?:the |l[ea] )?[a-z]+)?(?: at any time| a tout moment)?"
)
_FLEES = Wording(
    _CUE, f"{_MAY_FLEE} (?:only |seulement |que |qu')?{_ONCE}(?: (?:by |en )?$way)?", f"{_ONCE} {_MAY_FLEE}(?: $way)?"
)
_TO_WIN = "(?:to (?:win|(?:defeat|destroy|beat) (?:it|him|her))|pour (?:l'emporter|gagner|l[ea] (?:vaincre|detruire)))"
_MUST = "(?:but |mais )?(?:you (?:must|need to|have to)|(?:vous devez|tu dois|il (?:vous|te) faut))"
_NEEDED = Wording(_CUE, f"{_MUST} {_HITS} {_TO_WIN}", f"{_TO_WIN} {_MUST} {_HITS}")
_PARTS = Wording(
    "must|need|have to|dev|dois|faut",
    f"{_MUST} (?:lui )?[a-z]+(?: off| out)? (?:the|its|his|her|all|ses|les) (?P<n>$n) (?P<part>[a-z]+)[sx]"
    "(?: (?:from|out of) (?:its|his|her) [a-z]+)?(?: (?:one at a time|one by one|une? (?:par|a) une?))?"
    f"(?: {_TO_WIN})?",
)
_EACH_ROUND = Wording(
    "round|assaut",
    "(?:each|every) (?:time you win (?:an? )?(?:attack )?round|(?:attack )?round (?:that )?you win) (?:you )?(?:have )?"
    "[a-z]+(?: off| out)? (?:an?|one) (?P<part>[a-z]+)",
    "(?:a )?chaque (?:fois que $you (?:remporte|gagne)[zs] un assaut|assaut (?:remporte|gagne)) (?:$you )?(?:lui )?"
    "[a-z]+ une? (?P<part>[a-z]+)",
)
_HARMLESS = Wording(
    "damage|degat|dommage",
    "(?:[a-z]+ ){0,10}your (?:sword|weapon|blows) (?:will )?(?:hardly do(?:es)? any|do(?:es)? no) damage",
    "(?:[a-z']+ ){0,10}$your (?:epee|arme|coups) ne (?:lui )?(?:fait|font|fera|feront) (?:presque )?aucun "
    "(?:degat|dommage)",
)
_RESTRICTED = Wording(
    "not|n't|ne ", r"^ *\(?(?:but )?you (?:cannot|can't|may not) do (?:this|so)|^ *\(?vous ne pouvez pas le faire"
)


def read_hits(idioms: Idioms) -> None:
    for name, sentences in idioms.story.items():
        if sum(isinstance(each, Foe) for each in meanings_of(sentences)) != 1:
            continue
        for sentence in sentences:
            if (found := _FLEES.whole(sentence)) and (hits := _hits(found)):
                claim(sentence, *([Event("flee")] if targets_of([sentence]) else []))
                idioms.once_planned(name, partial(_delay_flight, idioms, sentence, hits))
                if (following := idioms.following(name, sentence)) and _RESTRICTED.within(following):
                    following.doubt()
            elif (found := _NEEDED.whole(sentence)) and (hits := _hits(found)):
                _count_down(idioms, name, [sentence], hits)
            elif (
                (found := _PARTS.whole(sentence)) and (hits := _hits(found)) and (each := _each_round(sentences, found))
            ):
                _count_down(idioms, name, [sentence, each], hits)
            elif (
                (found := _STOPS.within(sentence))
                and (hits := _hits(found))
                and reword(sentence, found.span(), Event("hit", hits))
            ):
                list_afterthought(idioms.following(name, sentence))
                idioms.once_planned(name, partial(_lead_on_after_a_kill, sentence))


def _hits(found: re.Match[str]) -> int:
    """Zero if they are too many to count."""
    if nth := part(found, "nth"):
        return ORDINALS[nth]
    hits = count(next(filter(None, (part(found, each) for each in ("times", "n", "fois", "assauts")))))
    return hits if hits <= MAX_HITS else 0


def _each_round(sentences: Sequence[Sentence], parts: re.Match[str]) -> Sentence | None:
    """The sentence that takes one of those parts for each round won."""
    return next(
        (each for each in sentences if (found := _EACH_ROUND.whole(each)) and found["part"] == parts["part"]), None
    )


def _count_down(idioms: Idioms, name: str, told: Sequence[Sentence], hits: int) -> None:
    def add_terms(plan: Plan) -> None:
        stop = f"{idioms.keyword('on')} {idioms.keyword('hit')} {hits}: {idioms.keyword('carry_on')}"
        if lines := foe_lines(plan):
            lines[-1].terms += [RuleLine(told[0], stop), RuleLine(told[-1], idioms.keyword("no_damage"))]
        else:
            told[0].doubt()

    for sentence in (*told, *filter(_HARMLESS.whole, idioms.story[name])):
        claim(sentence)
    idioms.once_planned(name, add_terms)


def _delay_flight(idioms: Idioms, sentence: Sentence, hits: int, plan: Plan) -> None:
    if len({each.sentence for each in flights(plan)}) != 1:
        sentence.doubt()
        return
    for flight in flights(plan):
        flight.tags = [*flight.tags, idioms.tag("hits", hits)]


def _lead_on_after_a_kill(sentence: Sentence, plan: Plan) -> None:
    """The foe may fall before the last hit, and the text may not say where that leads."""
    section, ways = plan.sections[0], targets_of([sentence])
    if section.is_open and not section.options and len(ways) == 1 and sentence.guesses is None:
        section.rules.append(RuleLine(sentence, f"{plan.book.spelling.verb('go')} {ways[0]}"))
        section.is_open = False
