"""A find that is told as a list, one thing to a line, and then `add these to your sheet`."""

from collections.abc import Sequence
from itertools import pairwise

from tablee.book.importers.prose.handling import thing_or_sum
from tablee.book.importers.prose.meanings import UNDERSTOOD, Clause, Effect, Narration, Sentence
from tablee.book.importers.prose.words import Words

_HEADING = "(?!_* (NOT|IF|BUY|sale|vendre|WISH|A OF|following|suivants)) _* (FIND|$reveals|revealing) _*"
_ALL_ARE_TAKEN = (
    "(YOU CAN)? (ADD|NOTE) (all|tous|tout)? (THE|IT|all) (SHEET|things|treasures|tresors|trouvailles)? $sheet STOP"
)


def read_loot(sentences: Sequence[Sentence]) -> None:
    """What a line says after the thing's name stays narration, and is listed if it bears on the game."""
    heading = next((each for each in sentences if each.text.rstrip().endswith(":") and each.words.are(_HEADING)), None)
    later = sentences[heading.place + 1 :] if heading else ()
    closing = next((each for each in later if each.words.are(_ALL_ARE_TAKEN)), None)
    if heading is None or closing is None:
        return
    pairs = pairwise(sentences[heading.place : closing.place])
    lines = [each for before, each in pairs if before.block != each.block or before.text[-1] == "\n"]
    effects = list(filter(None, map(_named_by, lines)))
    if not lines or len(effects) < len(lines):
        return
    for line, effect in zip(lines, effects, strict=True):
        line.clauses[0].meaning = effect
    closing.clauses[:] = [Clause(closing, UNDERSTOOD)]


def _named_by(line: Sentence) -> Effect | None:
    if not line.clauses or line.clauses[0].meaning != Narration():
        return None
    found = Words(line.clauses[0].words, line.text, line.words.language).are("(?=A|N|$w) $goods")
    return thing_or_sum(found.words, line.text, line.words.language) if found else None
