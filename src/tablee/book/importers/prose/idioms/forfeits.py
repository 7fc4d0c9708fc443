"""Giving up one item, whichever the reader likes."""

import re
from collections.abc import Sequence
from functools import partial

from tablee.book.importers.prose.idioms.amending import option_in, split_after
from tablee.book.importers.prose.idioms.matching import (
    Wording,
    claim,
    is_for_everyone,
    list_afterthought,
    part,
    text_of,
)
from tablee.book.importers.prose.idioms.reading import Idioms
from tablee.book.importers.prose.meanings import WISH, Change, Governor, Sentence
from tablee.book.importers.prose.plan import Option, Plan

_CUE = "item|objet|possession"
_PACK = "(?:(?:out of|from|de|dans) $your (?P<pack>(?:back)?pack|rucksack|bag|sac(?: a dos)?))"
_FROM = f"(?: (?:{_PACK}|(?:off|from|de) (?:$sheet|$your (?:equipment|equipement|inventory|inventaire))))"
_ITEM = (
    "(?:(?:any )?one item|any item|an item(?= of your)|one of your (?:items|possessions)|un objet(?= (?:de|au) )"
    "|n'importe quel objet|(?:l')?un de [vt][oe]s objets)(?: "
    f"(?:of your (?:choice|choosing)|de $your choix|au choix))?{_FROM}?"
    r"(?: \(?(?:of your choice|de $your choix|your choice)\)?)?"
)
_LEFT = "(?: (?:and|et) (?:leave it|put it|deposez-le|laissez-le)(?: (?!and\\b|et\\b)[a-z']+){0,5})"
_STRUCK = "(?: (?:and|et|puis) (?:(?:mark|cross|strike) it off|rayez-le|raye-le)(?: (?:de )?$sheet)?)"
_LOST = Wording(
    _CUE,
    "(?:you (?:must )?|vous devez |tu dois |vous )?(?:cross off|cross out|lose|remove|discard|give up|erase"
    f"|raye[zr]?|perd(?:ez|re|s)|retire[zr]?|abandonne[zr]?|efface[zr]?) {_ITEM}{_LEFT}?{_STRUCK}?",
    f"(?:take|prenez|sortez) {_ITEM}(?:{_LEFT}{_STRUCK}?|{_STRUCK})",
)
_REFUSED = Wording(
    r"\b(?:if|si)\b",
    "(?:if you (?:do not|don't)(?: do (?:this|so)| (?:wish|want) to)?|if you refuse|si $you refuse[zs]"
    "|si $you ne le fai(?:te)?s pas) (?:you (?:will |must )?|vous |tu )?(?:lose|deduct|perd(?:r?ez|s)|retirez) "
    "$n (?:points? )?(?:of |de |d')?$total(?: points?)?",
)
_OFFERED = Wording(
    _CUE,
    "(?:if you (?:(?:wish|want|agree|choose|are willing) to )?|to )(?:give|offer|hand|leave)(?: "
    "(?:him|her|it|them|up|over))? "
    f"{_ITEM}{_STRUCK}? (?:cross it off(?: $sheet)? and )?$way",
    "(?:si $you (?:(?:voulez|acceptez de|souhaitez|veux) )?|pour )(?:lui |leur )?(?:donne[zrs]|offr(?:ez|ir|es)"
    "|laisse[zrs]) "
    f"{_ITEM} (?:rayez-le(?: de $sheet)? et )?$way",
)
_CONDITIONAL = re.compile(r" *\(?(?:if|si|s'il|otherwise|sinon|unless|but|mais|it must|il doit|not|this|cet?)\b")
_WORN = re.compile(r"\b(?:sword|armou?r|shield|(?:back)?pack|rucksack|[ée]p[ée]e|armure|bouclier|sac)\b", re.IGNORECASE)


def read_forfeits(idioms: Idioms) -> None:
    for name, sentence, found in idioms.found(_OFFERED):
        claim(sentence, WISH)
        list_afterthought(idioms.following(name, sentence))
        idioms.once_planned(name, partial(_price_the_choice, idioms, sentence, found))
    for name, sentence, found in idioms.found(_LOST):
        following = idioms.following(name, sentence)
        refusal = following if following and _REFUSED.whole(following) else None
        told = [each.meaning for each in refusal.clauses if not isinstance(each.meaning, Governor)] if refusal else []
        losses = [each for each in told if isinstance(each, Change)]
        is_qualified = bool(following and _CONDITIONAL.match(text_of(following)) and not following.words.find("WAY"))
        if is_for_everyone(sentence, idioms.story[name]) and (losses == told != [] or not is_qualified):
            for each in filter(None, (sentence, refusal)):
                claim(each)
            list_afterthought(idioms.following(name, refusal or sentence))
            idioms.once_planned(name, partial(_ask, idioms, sentence, found, refusal, losses))


def _any_item(idioms: Idioms, found: re.Match[str]) -> str:
    """A noted number is no gift, and what the hero wears from the start is not in the pack."""
    worn = [each.text for each in idioms.gear if _WORN.search(each.text)] if part(found, "pack") else []
    spared = ", ".join([*worn, *idioms.noted_numbers])
    return idioms.keyword("any_item") + (f" {idioms.keyword('but')} {spared}" if spared else "")


def _price_the_choice(idioms: Idioms, sentence: Sentence, found: re.Match[str], plan: Plan) -> None:
    if option := option_in(plan, sentence):
        option.tags = [*option.tags, idioms.tag("cost", _any_item(idioms, found))]
    else:
        sentence.doubt()


def _ask(
    idioms: Idioms,
    sentence: Sentence,
    found: re.Match[str],
    refusal: Sentence | None,
    losses: Sequence[Change],
    plan: Plan,
) -> None:
    (own, rest), item = split_after(plan, refusal or sentence), _any_item(idioms, found)
    choices = [(sentence, idioms.tag("then", f"{idioms.keyword('drop')} {item}"))]
    if refusal:
        choices = [
            (sentence, idioms.tag("cost", item)),
            (refusal, idioms.tag("then", plan.book.spelling.effects(losses))),
        ]
    own.options = [Option(each.clauses, rest.name, [tag], leads_away=False) for each, tag in choices]
