"""Rules that a manuscript states in plain sentences. Whatever is conditional or unclear is left to the author."""

import re
from collections.abc import Sequence

from tablee.book.compiler.keywords import SCORES, SMALL_WORDS, plain
from tablee.book.importers.manuscript import Manuscript
from tablee.book.importers.references import Piece

_TOTAL = r"(habilete|endurance|chance|pouvoir|skill|stamina|luck|power)"
_COUNTS = {"un": 1, "une": 1, "one": 1, "a": 1, "deux": 2, "two": 2, "trois": 3, "three": 3, "quatre": 4, "four": 4}
_COUNT = rf"([0-9]{{1,2}}|{'|'.join(_COUNTS)})"
_LOSE = r"perdez|retirez|otez|enlevez|deduisez|retranchez|lose|deduct|subtract"
_GAIN = r"gagnez|regagnez|recuperez|ajoutez|reprenez|gain|regain|add|restore|recover"
_AMOUNT = rf"{_COUNT} (?:points? )?(?:d'|de |of |(?:a|de) votre (?:total d'|total de )?|(?:from|to) your )?{_TOTAL}\b"
_CHANGE = re.compile(rf"\b(?:({_LOSE})|({_GAIN})|et|and) {_AMOUNT}")
_HEDGED = re.compile(
    r"\b(?:si|s'il|sinon|chaque|pouvez|lorsque|quand|sauf|ne|pendant|durant|depart|initial\w*|if|each|every|may|can"
    r"|when|whenever|unless|otherwise|not|during|duration)\b"
)
_SOUNDS_LIKE_A_RULE = re.compile(
    rf"\bpoints? (?:d'|de |of ){_TOTAL}|\b{_TOTAL} (?:points?|score)|[0-9] {_TOTAL}\b|\b(?:votre|your) {_TOTAL}\b"
    r"|\b(?:lancez|jetez|roll|throw) \w+ (?:des?|dice|die)\b|\b[0-9]d6\b|feuille d'aventure|adventure sheet"
    r"|\b(?:[0-9]+|une?|deux|trois) pieces? d'or|gold pieces?|\b(?:ajoutez|add) [0-9]+ (?:au numero|to the)"
)
_CONDITION = re.compile(
    r"\b(?:si vous (?:n'|ne |l'|en )*(?:avez|possedez|portez)|if you (?:do not |don't )?(?:have|possess))\b"
)
_UNLUCKY = re.compile(r"\b(?:malchanceu|unlucky|pas chanceu|not lucky)")
_LUCKY = re.compile(r"\b(?:chanceu|lucky)")
_OTHERWISE = re.compile(r"\b(?:sinon|otherwise|dans le cas contraire|if not)\b")
_DICE = re.compile(rf"\b(?:lancez|jetez|lancer|roll|throw) {_COUNT} ?(?:des?|dice|die|d6)\b")
_BELOW, _ABOVE = (
    r"\b(?:inferieur|less|lower|under|below|moins)",
    r"\b(?:superieur|greater|higher|more|over|above|exceed|plus)",
)
_EQUAL = r"\b(?:egal|equal|same)"
_FLIGHT = re.compile(r"\b(?:fuir|fuite|fuyez|enfuir|escape|flee)\b")
_DEFEAT = re.compile(r"\b(?:si vous (?:perdez|etes vaincu)|if you (?:lose|are defeated)|assauts?|rounds?)\b")
_RESTART = re.compile(
    r"\W*(?:recommence[rz]|rejouer|restart|start again|try again|play again)\W*(?:au |at )?[0-9]+\W*$"
)


def _words(text: str) -> str:
    return " ".join(plain(text).replace("*", "").replace("_", "").split())


def _count(word: str) -> int:
    return _COUNTS.get(word) or int(word)


def _score(word: str, book: Manuscript) -> str:
    return book.score(SCORES.meaning(word) or word)


def changes(sentence: str, book: Manuscript) -> list[str]:
    """`You lose 2 STAMINA points.` as rule lines."""
    return [f"{book.score(score)} {amount:+}" for score, amount in stated_changes(sentence)]


def stated_changes(sentence: str) -> list[tuple[str, int]]:
    words, sign, found = _words(sentence), "", []
    if not _HEDGED.search(words):
        for change in _CHANGE.finditer(words):
            if sign := "-" if change[1] else "+" if change[2] else sign:
                found.append((SCORES.meaning(change[4]) or change[4], int(f"{sign}{_count(change[3])}")))
    return found


def is_hedged(sentence: str) -> bool:
    return bool(re.match(r"\W*(?:si|s'il|sinon|if|otherwise|should)\b", _words(sentence)))


def sounds_like_a_rule(sentence: str) -> bool:
    return bool(_SOUNDS_LIKE_A_RULE.search(_words(sentence)))


def has_condition(sentence: str, *, after_fight: bool) -> bool:
    words = _words(sentence)
    if re.search(r"\b(?:vaincu|gagne|tue|won|defeated|killed)\b", words) and not _DEFEAT.search(words):
        return False
    return bool(_CONDITION.search(words) or _LUCKY.search(words) or (after_fight and _DEFEAT.search(words)))


def is_flight(sentence: str) -> bool:
    return bool(_FLIGHT.search(_words(sentence)))


def flight_delay(sentence: str) -> int:
    found = re.search(rf"\b(?:apres|after) {_COUNT} (?:assauts?|(?:attack )?rounds?)", _words(sentence))
    return _count(found[1]) if found else 0


def is_restart(sentence: str) -> bool:
    return bool(_RESTART.match(_words(sentence)))


def calls_for_dice(sentence: str) -> bool:
    words = _words(sentence)
    return bool(_DICE.search(words) or re.search(r"\b(?:tentez votre chance|test your luck)", words))


def throw(text: str, ways: Sequence[Piece], book: Manuscript) -> str | None:
    """The test or the dice table that decides between all of a paragraph's references, if there is one."""
    if not 2 <= len(ways) <= 20:
        return None
    branches = [_without_target(way) for way in ways]
    if len(ways) == 2:
        for lucky, unlucky in ((0, 1), (1, 0)):
            is_lucky = _LUCKY.search(branches[lucky]) and not _UNLUCKY.search(branches[lucky])
            if is_lucky and (_UNLUCKY.search(branches[unlucky]) or _OTHERWISE.search(branches[unlucky])):
                return f"{book.verb('test')} {book.score('luck')}: {ways[lucky].target}, {ways[unlucky].target}"
    thrown = _DICE.search(_words(text))
    against = re.search(rf"\b(?:votre|your) (?:total d'|total de |current )?{_TOTAL}", " ".join(branches))
    if not (thrown or against) or (thrown and not 1 <= _count(thrown[1]) <= 10):
        return None
    rows = []
    for branch, way in zip(branches, ways, strict=True):
        if not (results := _compared(branch, book) if against else _results(branch, book)):
            return None
        rows += [f"{result} {way.target}" for result in results]
    versus = f" {SMALL_WORDS.spelled('against', book.language)} {_score(against[1], book)}" if against else ""
    return f"{book.verb('roll')} {_count(thrown[1]) if thrown else 2}d6{versus}: {', '.join(rows)}"


def _without_target(way: Piece) -> str:
    words = _DICE.sub("", _words(way.text))
    return re.sub(rf"\b0*{way.target}\b(?!.*\b{way.target}\b)", "", words)


def _compared(branch: str, book: Manuscript) -> list[str]:
    below, equal, above = (bool(re.search(pattern, branch)) for pattern in (_BELOW, _EQUAL, _ABOVE))
    if (below and above) or re.search("[0-9]", branch):
        return []
    meaning = ("at_most" if equal else "below") if below else ("at_least" if equal else "above") if above else ""
    meaning = meaning or ("equal" if equal else "otherwise" if _OTHERWISE.search(branch) else "")
    return [SMALL_WORDS.spelled(meaning, book.language)] if meaning else []


def _results(branch: str, book: Manuscript) -> list[str]:
    numbers = [int(each) for each in re.findall(r"\b[0-9]{1,2}\b", branch)]
    if not numbers:
        return [SMALL_WORDS.spelled("otherwise", book.language)] if _OTHERWISE.search(branch) else []
    if len(numbers) == 2 and re.search(r"[0-9] ?(?:-|a|to) ?[0-9]|\b(?:entre|between) ", branch):
        return [f"{min(numbers)}-{max(numbers)}"]
    included = bool(re.search(rf"{_EQUAL}|[0-9] (?:ou|or|et|and) ", branch))
    for pattern, meaning, step in (
        (r"\b(?:au moins|at least)", "at_least", 0),
        (r"\b(?:au plus|at most)", "at_most", 0),
        (_BELOW, "at_most", 0 if included else -1),
        (_ABOVE, "at_least", 0 if included else 1),
    ):
        if re.search(pattern, branch):
            bound = f"{SMALL_WORDS.spelled(meaning, book.language)} {max(0, numbers[0] + step)}"
            return [bound] if len(numbers) == 1 else []
    return [str(each) for each in numbers]
