"""Rules that the prose states with no {said} tag, as in every book that an earlier Tablée imported.

Printed a second time, a loss or a throw would be taken twice. So this knows the plainest ways to say them.
"""

import re
from collections.abc import Mapping, Sequence

from tablee.book.compiler.keywords import SCORES, plain
from tablee.book.importers.references import pieces
from tablee.book.program import ALWAYS, Change, End, Step, Table, Test
from tablee.book.publish.blocks import Block, links_of, plain_text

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
_THROW = re.compile(
    rf"\b(?:(?:lancez|jetez|lancer|roll|throw) {_COUNT} ?(?:des?|dice|die|d6)\b|tentez votre chance|test your luck)"
)
_DEATH = re.compile(
    r"\b(?:your (?:adventure|quest) (?:ends|is over)"
    r"|votre (?:aventure|quete) (?:s'acheve|s'arrete|se termine|est terminee))"
)
_VICTORY = re.compile(
    r"\b(?:if you (?:manage to )?(?:win|defeat|kill|slay|beat|are (?:victorious|triumphant))"
    r"|si vous (?:gagnez|l'emportez|etes (?:vainqueur|victorieu)|(?:le |la |les )?(?:tuez|battez|vainquez)))"
)
_IN_TURN = re.compile(r"\b(?:one at a time|one after (?:the other|another)|l'une? apres l'autre|une? par une?)\b")


def _sentences(blocks: Sequence[Block]) -> list[str]:
    parts = (piece.text for block in blocks for piece in pieces(1, plain_text(block.spans), bare=False))
    return [" ".join(plain(part).split()) for part in parts]


def changes_told(blocks: Sequence[Block]) -> list[tuple[str, int]]:
    told = []
    for words in _sentences(blocks):
        sign = 0
        for change in () if _HEDGED.search(words) else _CHANGE.finditer(words):
            loses, gains, count, score = change.groups()
            # In `lose 2 Stamina and 1 Skill`, the verb carries over.
            sign = -1 if loses else 1 if gains else sign
            if sign:
                told.append((SCORES.meaning(score) or score, sign * (_COUNTS.get(count) or int(count))))
    return told


def take_told(step: Step, told: list[tuple[str, int]]) -> bool:
    """Whether the step is among the changes told. Each of them stands for one step only."""
    if not isinstance(step, Change) or step.when != ALWAYS or step.beyond or step.amount.count or step.times:
        return False
    if step.how not in ("add", "subtract") or (change := (step.score, step.shift(step.amount.plus, 0))) not in told:
        return False
    told.remove(change)
    return True


def is_throw_told(blocks: Sequence[Block], step: Step, numbers: Mapping[str, int]) -> bool:
    """Whether the prose already tells this throw and every way on from it."""
    if not isinstance(step, Test | Table) or step.when != ALWAYS or not any(map(_THROW.search, _sentences(blocks))):
        return False
    return all(row.target and not row.effects and numbers[row.target] in links_of(blocks) for row in step.rows)


def is_death_told(blocks: Sequence[Block], step: Step) -> bool:
    is_death = isinstance(step, End) and not step.won and step.when == ALWAYS
    return is_death and any(_DEATH.search(last) and not _HEDGED.search(last) for last in _sentences(blocks)[-1:])


def is_victory_told(words: str) -> bool:
    """Whether a paragraph says where winning its fight leads."""
    return bool(_VICTORY.search(" ".join(plain(words).split())))


def is_order_told(words: str) -> bool:
    """Whether a paragraph says that its foes come one after another."""
    return bool(_IN_TURN.search(" ".join(plain(words).split())))
