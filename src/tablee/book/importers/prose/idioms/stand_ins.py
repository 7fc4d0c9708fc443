"""A fight that someone else fights for the hero, with totals of their own, and whose loss is not the end."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from tablee.book.compiler.keywords import SCORES, plain
from tablee.book.importers.prose.idioms.amending import flights, foe_lines, option_in, options_of, put_first, section_of
from tablee.book.importers.prose.idioms.cast import Figure, declare, figures_in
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
from tablee.book.importers.prose.idioms.recurring import RESUMED
from tablee.book.importers.prose.links import reached
from tablee.book.importers.prose.meanings import Change, Eat, Event, Keep, Sentence, Throw, Vital, targets_of
from tablee.book.importers.prose.plan import Plan, RuleLine
from tablee.book.importers.prose.spelling import own_word
from tablee.games.df28.hero import TOTALS

_FOR_NOW = (
    "(?:(?:for|in) (?:the next|the following|this) (?:paragraph|section|$fight)(?: only)?"
    "|(?:pour|dans|pendant) (?:le prochain|ce) (?:paragraphe|$fight)(?: seulement)?)"
)
_THE = "(?:the |your |l[ea] |l'|du |de l[a'] ?|de |d'|votre |ton )?"
_HANDED_OVER = Wording(
    "control|play|place|instead|incarn|joue",
    f"{_FOR_NOW} (?:you (?:must |will )?)?(?:take control of|control|play the part of|play as|play) "
    f"{_THE}(?P<who>$name)",
    f"{_FOR_NOW} (?:$you (?:devez )?)?(?:incarne[zrs]|joue[zrs]|(?:prenez|prendre) le controle) {_THE}(?P<who>$name)",
    f"{_THE}(?P<who>$name) (?:will fight|fights)(?: (?:it|him|her|the [a-z]+))? (?:in your place|instead of you)",
    f"{_THE}(?P<who>$name) (?:combat(?:tra)?|se bat(?:tra)?|l'affronte(?:ra)?) a $your place",
)
_ITS_TOTALS = Wording(
    "scores|totaux|attributes|caracteristiques",
    "(?:use|fight with) (?:his|her) (?:scores|attributes)(?: instead of (?:yours|your own))?",
    "utilisez ses (?:totaux|caracteristiques)(?: (?:a la place|au lieu) des votres)?",
)
_WHO = "(?:if |si |s')(?P<who>$name)"
_FALLS = Wording(
    "slain|kill|defeat|beat|lose|die|tue|vaincu|battu|perd|meur|mour|succomb",
    f"{_WHO} (?:(?:is|are) (?:slain|killed|defeated|beaten)(?: by $name)?|loses?(?: the $fight)?|dies?) $way",
    f"{_WHO} (?:(?:est|etes) (?:tue|vaincu|battu)e?(?: par $name)?|perd(?:ez)?|meurt|mourez|succombez?) $way",
)
_PREVAILS = Wording(
    "win|kill|defeat|gagne|emporte|vainq",
    rf"^ *{_WHO} (?:wins|(?:kills|defeats) (?:it|him|her|the $name)|gagne|l'emporte|est vainqueur)(?= *[,:(@])",
)
_BARRED = Wording(
    "cannot|can't|may not|never|ne ",
    "you (?:cannot|can't|may not) (?P<this>do (?:this|so)|escape|flee) if you are (?:playing )?(?P<who>$name)",
    "vous ne pouvez pas (?P<this>le faire|fuir) si vous (?:etes|incarnez|jouez) (?P<who>$name)",
)
_HEALED = Wording(
    "recovers|regains|recupere|regagne",
    "(?:(?:as|while|pendant que) you[a-z]*(?: [a-z]+){1,4}?, ?|pendant ce temps )?(?P<who>$name)(?: [a-z]+ "
    "(?:a|une?) [a-z]+ (?:and|et))? "
    "(?:recovers|regains|recupere|regagne) (?P<n>$n) (?:points? )?(?:of |de |d')?(?P<total>stamina|endurance)(?: "
    "points?)?",
)
_ANOTHER = Wording(
    "else|another|autre",
    "@ (?:and|to|et|pour) (?:choose|hire|pick|choisi[rs]\\w*|engage[zr]) "
    "(?:someone else|another|quelqu'un d'autre|un autre)",
)
_POSSESSIVE = re.compile("['’]s? actions$")
_HELPER = re.compile(
    r"you|vous|he|she|il|elle|(?:your|votre|ton) (?:aid|ally|allie|champion|companion|compagnon|helper|hireling"
    r"|mercenaire)"
)


@dataclass(frozen=True)
class _Handover:
    paragraph: str
    sentence: Sentence
    figure: Figure


def read_stand_ins(idioms: Idioms) -> None:
    fights: defaultdict[str, list[_Handover]] = defaultdict(list)
    for name, sentence, found in islice(idioms.found(_HANDED_OVER), MAX_FOLLOWED):
        sentences, figures = idioms.story[name], figures_in(idioms.story[name])
        called = _POSSESSIVE.sub("", " ".join(sentence.text[found.start("who") : found.end("who")].split()))
        if len(figures) == 1 and not figures[0].name and not _HELPER.fullmatch(plain(called)):
            figures = [replace(figures[0], name=called)]
        named = [each for each in figures if each.is_called(called)]
        places = [name] if figures[1:] else list(dict.fromkeys(idioms.links[name]))
        if len(named) == len(places) == 1 and places[0] in idioms.story and is_for_everyone(sentence, sentences):
            fights[places[0]].append(_Handover(name, sentence, named[0]))
    for name, handovers in fights.items():
        if not _convert(idioms, name, handovers):
            for handover in handovers:
                handover.figure.sentence.clauses.clear()  # no foe, at any rate
                handover.figure.sentence.doubt()
                handover.sentence.doubt()


def _is_one_of(words: str, figures: Sequence[Figure]) -> bool:
    return bool(_HELPER.fullmatch(" ".join(words.split()))) or _names_one_of(words, figures)


def _names_one_of(words: str, figures: Sequence[Figure]) -> bool:
    return any(each.is_called(words) for each in figures)


def _word(idioms: Idioms, figure: Figure) -> str:
    return idioms.either(f"playing {figure.name}", f"rôle de {figure.name}")


def _convert(idioms: Idioms, name: str, handovers: Sequence[_Handover]) -> bool:
    sentences, figures = idioms.story[name], [each.figure for each in handovers]
    foes = [each for each in figures_in(sentences) if each not in figures]
    falls = [each for each in sentences if (found := _FALLS.whole(each)) and _is_one_of(found["who"], figures)]
    # Beside `if the ogre wins`, `if he is killed` is about the ogre.
    if any((found := _PREVAILS.within(each)) and _names_one_of(found["who"], foes) for each in sentences):
        return False
    is_one_fight = bool(foes) and foes[-1].sentence.place - foes[0].sentence.place < len(foes) + len(figures[:1])
    if not (
        is_one_fight
        and len(falls) == 1
        and all(each.monster.kind == "fight" for each in foes)
        and declare(idioms, figures)
    ):
        return False
    for foe in foes:
        foe.as_a_foe()
    _read_the_fight(idioms, name, figures, falls[0])
    is_here = handovers[0].paragraph == name
    resumed = [] if is_here else _read_the_returns(idioms, name, handovers)
    for handover in handovers:
        _hand_over(idioms, handover, figures, resumed)
    idioms.once_planned(name, partial(_set_the_fight, idioms, handovers, falls[0]))
    return True


def _hand_over(idioms: Idioms, handover: _Handover, figures: Sequence[Figure], resumed: Sequence[str]) -> None:
    """Each is given afresh when their turn comes, so doing it for all spares the solver what became of the others."""
    afresh = [change for each in figures for change in each.afresh(idioms.language)]
    words = [Keep(own_word(_word(idioms, each)), held=each is handover.figure) for each in figures]
    words += [Keep(own_word(each), held=False) for each in resumed]

    def add_rules(plan: Plan) -> None:
        for sentence, effects in ((handover.figure.sentence, afresh), (handover.sentence, words)):
            # Where the fight is in this paragraph, the text may name its stand-in after the foes.
            before = min([sentence, *(each.sentence for each in foe_lines(plan))], key=lambda each: each.place)
            put_first(plan, RuleLine(sentence, plan.book.spelling.effects(effects), after=before))

    for sentence in (
        handover.figure.sentence,
        handover.sentence,
        *filter(_ITS_TOTALS.whole, idioms.story[handover.paragraph]),
    ):
        claim(sentence)
    idioms.once_planned(handover.paragraph, add_rules)


def _read_the_fight(idioms: Idioms, name: str, figures: Sequence[Figure], fall: Sentence) -> None:
    claim(fall, Vital(alive=False))
    for sentence in idioms.story[name]:
        if (found := _PREVAILS.within(sentence)) and _is_one_of(found["who"], figures):
            reword(sentence, found.span(), Event("won"))
        elif (found := _BARRED.whole(sentence)) and (
            barred := [each for each in figures if each.is_called(found["who"])]
        ):
            # `You cannot do this` is about flight only after a sentence that is.
            before = plain(idioms.story[name][sentence.place - 1].text)
            if re.search("escape|flee|fuir|fuite", f"{found['this']} {before}"):
                claim(sentence)
                idioms.once_planned(name, partial(_bar_flight, idioms, sentence, _word(idioms, barred[0])))
        elif any(_is_about_the_hero(each) for each in meanings_of([sentence])):
            sentence.doubt()


def _is_about_the_hero(meaning: object) -> bool:
    """Beside such a fight, `you` may be either."""
    return isinstance(meaning, Throw | Eat) or (isinstance(meaning, Change) and meaning.score in TOTALS)


def _read_the_returns(idioms: Idioms, name: str, handovers: Sequence[_Handover]) -> list[str]:
    """What the paragraphs after the fight say of it. It gives back the code word of a fight to the death, if any."""
    figures, last_fight, words = [each.figure for each in handovers], idioms.either("to the death", "à mort"), []
    after, hired = reached(name, idioms.links), {each.paragraph for each in handovers}
    for origin in (each for each in idioms.origins.get(name, ()) if each in after and each not in hired):
        sentences = idioms.story[origin]
        resumed = [
            (each, found) for each in sentences if name in targets_of([each]) and (found := RESUMED.within(each))
        ]
        if len(resumed) != targets_of(sentences).count(name):
            # The hero may come back alone.
            idioms.once_planned(handovers[0].paragraph, lambda _plan: handovers[0].sentence.doubt())
        for sentence in (each for each, found in resumed if part(found, "death")):
            words = [last_fight]
            idioms.once_planned(origin, partial(_note_on_the_way, idioms, sentence, last_fight))
            idioms.once_planned(name, partial(_bar_flight, idioms, sentence, last_fight))
        for sentence in sentences if resumed else ():
            if (found := _HEALED.whole(sentence)) and _is_helper(found["who"], figures):
                total, amount = SCORES.meaning(found["total"]) or "", str(count(found["n"]))
                claim(sentence, *(Change(each.score(total, idioms.language), "+", amount) for each in figures))
    for each in reached(name, idioms.links, 1):
        for hub in (
            hub for sentence in idioms.story[each] if _ANOTHER.within(sentence) for hub in targets_of([sentence])
        ):
            idioms.once_planned(hub, partial(_hire_once, idioms, hired))
    return words


def _is_helper(words: str, figures: Sequence[Figure]) -> bool:
    return _is_one_of(words, figures[:1] if len(figures) == 1 else ()) and not is_denied(words)


def _note_on_the_way(idioms: Idioms, sentence: Sentence, word: str, plan: Plan) -> None:
    if option := option_in(plan, sentence):
        option.tags = [*option.tags, idioms.tag("then", f"{idioms.keyword('note')} {word}")]
    else:
        sentence.doubt()


def _hire_once(idioms: Idioms, hired: set[str], plan: Plan) -> None:
    for option in (each for each in options_of(plan) if each.target in hired):
        tag = idioms.tag("unless", f"{idioms.either('visited', 'visité')} {option.target}")
        option.tags = list(dict.fromkeys([*option.tags, tag]))


def _bar_flight(idioms: Idioms, sentence: Sentence, word: str, plan: Plan) -> None:
    for flight in flights(plan):
        flight.tags = list(dict.fromkeys([*flight.tags, idioms.tag("unless", word)]))


def _set_the_fight(idioms: Idioms, handovers: Sequence[_Handover], fall: Sentence, plan: Plan) -> None:
    lines, option = foe_lines(plan), option_in(plan, fall)
    if not (lines and option):
        fall.doubt()
        return
    section_of(plan, option).options.remove(option)
    fall.guesses = None
    for each in handovers:
        guard = [idioms.tag("when", _word(idioms, each.figure))]
        lines[-1].terms.append(RuleLine(each.sentence, f"{idioms.keyword('fought_by')} {each.figure.name}", guard))
    lines[-1].terms.append(RuleLine(fall, f"{idioms.keyword('on')} {idioms.keyword('defeat')}: {option.target}"))
