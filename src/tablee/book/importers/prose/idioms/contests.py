"""A throw against another throw. The first is kept in a counter, and the second is compared with it."""

import re
from collections.abc import Sequence

from tablee.book.importers.prose.idioms.matching import Wording, claim, count, meanings_of, part, reword, text_of
from tablee.book.importers.prose.idioms.reading import Idioms
from tablee.book.importers.prose.meanings import Action, Change, Clause, Meaning, Rolled, Sentence, Throw, Way
from tablee.book.importers.prose.plan import RuleLine

_CUE = "roll|throw|lance|jette|jetez"
_ROLL = "(?:now |first |then )?(?:roll|throw|lancez|lance|jetez|jette)(?: d'abord| ensuite| maintenant)?"
_DICE = "(?:dice|die|des?)"
_MINE = "(?:for (?:yourself|you)|pour (?:vous(?:-meme)?|toi))"
_THEIRS = "(?:for|pour) (?!you\\b|yourself|vous|toi|each|every|chaque)(?P<other>$name)"
_AGAIN = f"(?:and |et )?(?:then |puis )?(?:{_ROLL} )?(?:another )?(?P=n)(?: more| autres?)?(?: {_DICE})?"
_BOTH = Wording(
    _CUE,
    f"{_ROLL} (?P<n>$n) {_DICE} {_MINE} {_AGAIN} {_THEIRS}",
    f"{_ROLL} (?P<n>$n) {_DICE} {_THEIRS} {_AGAIN} {_MINE}",
)
_FIRST = Wording(
    _CUE,
    f"{_ROLL} (?P<n>$n) {_DICE} {_THEIRS}",
    f"{_ROLL} (?P<n>$n) {_DICE} (?P<mine>{_MINE})",
    f"{_ROLL} (?P<n>$n) {_DICE} (?P<mark>to (?:determine|get|set) your score|and (?:note|remember) the (?:total|result)"
    "|pour (?:determiner|obtenir) (?:votre|ton) score|et (?:notez|note|retenez) le (?:total|resultat))",
)
_SECOND = Wording(
    _CUE,
    f"{_ROLL} (?P<n>$n) {_DICE} {_THEIRS}",
    f"{_ROLL} (?P<n>$n) {_DICE} (?P<mine>{_MINE})",
    f"(?P<mark>{_ROLL} (?:them|it|the {_DICE}) (?:again|a second time))(?: and compare(?: it| the \\w+)? (?:to|with) "
    "(?:your score|the first(?: \\w+)?))?",
    f"(?P<mark>(?:puis )?(?:relance[z]?(?:-les?| les? des?)|{_ROLL}(?:-les?| les? des?) (?:de|a) nouveau))"
    "(?: et comparez?(?: le \\w+)? (?:au premier|a (?:votre|ton) score))?",
)
_TOTAL = "(?:total|score|roll|result|throw|resultat|jet)"
_RELATIONS = {
    "(?:equal to or (?:lower|less)(?: than)?|(?:lower|less) than or equal to|inferieur ou egal|egal ou "
    "inferieur)": {-1, 0},
    "(?:equal to or (?:higher|greater)(?: than)?|(?:higher|greater) than or equal to|superieur ou egal|egal ou "
    "superieur)": {0, 1},
    "(?:(?:the )?(?:higher|greater|more)(?: than)?|exceed(?:s|ed)|beats?|superieur|(?:le )?plus "
    "(?:eleve|haut|grand)|depasse)": {1},
    "(?:(?:the )?(?:lower|less)(?: than)?|inferieur|(?:le )?plus (?:bas|faible|petit))": {-1},
    "(?:equal(?: to)?|the same(?: as)?|egal)": {0},
}  # fmt: skip
_IS = "(?:(?:is|was|est) )?"
_CLOSED = r"(?= *(?:[,:(@]|you\b|then\b|vous\b|tu\b))"
_OWN = f"(?:$your {_TOTAL}|yours|le (?:votre|tien)|au (?:votre|tien))"
_OTHERS = f"(?:(?:his|her|its|their|son|leur|(?:the )?$name's) {_TOTAL}|his|hers|theirs|(?:le|au) sien)"
_LATEST = f"(?:the|this|le|ce) (?:second |new |nouveau )?{_TOTAL}"
_MARK = f"(?:(?:a )?$your score|the first(?: {_TOTAL})?|(?:au|le) premier)"
_TIE = Wording(
    "tie|draw|equal|same|egal",
    "(?:if (?:it is a|you) (?:tie|draw)|on a (?:tie|draw)|if (?:the|both) (?:totals|scores|rolls) are "
    "(?:equal|the same)"
    f"|en cas d'egalite|si les (?:deux )?(?:totaux|resultats|scores) sont egaux){_CLOSED}",
)
_ONCE_MORE = re.compile(r"[ ,:]*(?:(?:roll|throw) again|(?:relance|recommence)z?(?: les des)?)[ .!]*")


def _comparisons(left: str, right: str, sign: int) -> list[tuple[Wording, frozenset[int]]]:
    return [
        (
            Wording(r"\b(?:if|si)\b", f"(?:if|si) {left} {_IS}{words}(?: (?:que )?{right})?{_CLOSED}"),
            frozenset(sign * each for each in totals),
        )
        for words, totals in _RELATIONS.items()
    ]


_AGAINST_ANOTHER = [*_comparisons(_OWN, _OTHERS, 1), *_comparisons(_OTHERS, _OWN, -1), (_TIE, frozenset({0}))]
_AGAINST_A_MARK = [*_comparisons(_LATEST, _MARK, 1), (_TIE, frozenset({0}))]


def read_contests(idioms: Idioms) -> None:
    for name, sentence, found in idioms.found(_BOTH):
        _convert(idioms, name, [sentence], count(found["n"]), _AGAINST_ANOTHER)
    for name, sentence, first in idioms.found(_FIRST):
        following = idioms.following(name, sentence)
        if not (following and (second := _SECOND.whole(following))):
            continue
        sides = {next(side for side in ("other", "mine", "mark") if part(each, side)) for each in (first, second)}
        dice = count(first["n"])
        if sides in ({"mark"}, {"other", "mine"}) and count(part(second, "n") or first["n"]) == dice:
            _convert(
                idioms, name, [sentence, following], dice, _AGAINST_A_MARK if "mark" in sides else _AGAINST_ANOTHER
            )


def _convert(
    idioms: Idioms, name: str, throws: list[Sentence], dice: int, readings: Sequence[tuple[Wording, frozenset[int]]]
) -> None:
    """Both sides throw alike, so it does not matter whose throw is made first."""
    sentences, counter = idioms.story[name], idioms.either("first throw", "premier jet")
    declaration = f"{idioms.keyword('counter')} {counter}"
    outcomes = []
    for sentence in sentences[throws[-1].place + 1 :]:
        matches = ((wording.within(sentence), totals) for wording, totals in readings)
        outcomes += [(sentence, found, totals) for found, totals in matches if found][:1]
    if not (outcomes and dice <= 10 and idioms.may_declare({counter: declaration})):
        return
    idioms.add_declaration(counter, RuleLine(throws[0], declaration, [idioms.tag("hidden")]))
    may_start_over = not any(isinstance(each, Action) for each in meanings_of(sentences[: throws[0].place]))
    told: list[Meaning] = [Change(counter, "=", f"{dice}d6"), Throw(f"{dice}d6")]
    for sentence, meanings in zip(throws, [told[:1], told[1:]] if throws[1:] else [told], strict=True):
        claim(sentence, *meanings)
    for sentence, found, totals in outcomes:
        if may_start_over and _ONCE_MORE.fullmatch(text_of(sentence), found.end()):
            claim(sentence, Rolled(totals, counter))
            sentence.clauses.append(Clause(sentence, Way(name)))
            idioms.pinned.add(name)
        elif not reword(sentence, found.span(), Rolled(totals, counter)):
            sentence.doubt()
