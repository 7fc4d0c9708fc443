"""The rules that a book's own introduction explains, as an imported one often does, and that print need not repeat."""

import re

from tablee.book.compiler.keywords import SCORES, plain
from tablee.book.compiler.names import GOLD_MAXIMUM
from tablee.book.program import Amount, Book

_NEAR = 160
"""In characters: about two sentences."""
_DICE = r"\b(?:dice|die|[0-9]?d[0-9]+|(?:un|deux|trois|[1-3]) des?)\b"
_MEALS = r"\b(?:meals?|provisions?|repas)\b"
_LUCKY, _UNLUCKY = r"\b(?:lucky|chanceu)", r"\b(?:unlucky|malchanceu)"
# A topic is explained where all its terms stand near the first one.
_TOPICS = {
    "limits": (r"\b(?:never|not|jamais|pas) (?:exceed|depasser|exceder)\b", r"\b(?:initial|starting|depart)"),
    "luck": (_LUCKY, _UNLUCKY, _DICE),
    "fights": (r"\b(?:attack strength|force d'attaque)", _DICE, r"\b(?:skill|habilete)\b"),
    "luck on wounds": (r"\b(?:wound|bless)", _LUCKY, r"\b(?:stamina|endurance|points?)\b"),
    "eating": (_MEALS, r"\b(?:4|four|quatre) (?:\w+ )?(?:points?|stamina)\b"),
    "potions": (r"\bpotion (?:of |de |d')", r"\b(?:restores?|retablit|rend|ramene)", r"\b(?:initial|starting|depart)"),
}


def explained_topics(book: Book) -> set[str]:
    """Those of `_TOPICS`, and `totals`, `meals`, `gold` and `gear` where it gives the very values that the book has."""
    text, rules = " ".join(re.sub(r"[*_\\]", "", plain(book.introduction)).split()), book.rules
    topics = {topic for topic, terms in _TOPICS.items() if _has(text, *terms)}
    gold = book.counters.get("gold")
    settings = {
        "gold": gold and gold.maximum == GOLD_MAXIMUM and _has(text, rf"\b{gold.start} (?:gold|pieces? d'or)\b"),
        "totals": all(_gives_total(text, total, dice) for total, dice in rules.totals.items()),
        "meals": _has(text, rf"\b{rules.meals} {_MEALS}"),
        "gear": rules.gear and all(_has(text, rf"\b{re.escape(plain(book.flags[key].name))}\b") for key in rules.gear),
    }
    return topics | {setting for setting, is_given in settings.items() if is_given}


def _gives_total(text: str, total: str, dice: Amount) -> bool:
    name = rf"\b{plain(SCORES.spelled(total, 'en'))}\b|\b{plain(SCORES.spelled(total, 'fr'))}\b"
    if not dice.count:
        return _has(text, rf"(?:{name})[^.0-9]{{0,30}}{dice.plus}\b")
    return _has(text, name, _DICE, rf"(?:\b(?:add|adding|plus|ajout\w+(?:-y|-lui)?) |\+ ?){dice.plus}\b")


def _has(text: str, first: str, *others: str) -> bool:
    around = (text[max(0, found.start() - _NEAR) : found.end() + _NEAR] for found in re.finditer(first, text))
    return any(all(re.search(term, passage) for term in others) for passage in around)
