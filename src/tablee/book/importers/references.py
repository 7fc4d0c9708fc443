"""Cross references as people type them, each with the words that lead up to it."""

import re
from dataclasses import dataclass

from tablee.book.compiler.keywords import plain
from tablee.book.importers.manuscript import MAX_LABEL_LENGTH

_SOON = (
    r"(?:(?:alors|donc|ensuite|maintenant|plutot|vite|directement|immediatement|aussitot|sans tarder|a present)\s+)?"
)
_NOUN = r"(?:(?:paragraphe?|section|chapitre|numero|number|page|para\.?|n[o°]\.?|§)\s*){0,2}"
_VERB = (
    rf"\b(?:(?:rendez[\s-]*vous|r\.?d\.?v\.?)\s*{_SOON}(?:(?:au|a la|a|en)\b\s*)?"
    r"|(?:all(?:ez|er|ant)|va|retourn(?:ez|er|ant|e)|reven(?:ez|ir|ant)|pass(?:ez|er)|continue[zr]|poursuivez|filez"
    r"|(?:reportez|dirigez)[\s-]*vous|rends[\s-]*toi|(?:vous|se|te) rend(?:re|ant|ez))"
    rf"\s+{_SOON}(?:au|a la section|a la page)\b\s*"
    r"|(?:turn(?:ing)?|go(?:ing)?|return(?:ing)?|proceed|continue)\s+"
    r"(?:(?:back|immediately|now|instead|straight|directly|on|at once)\s+){0,2}to\b\s*|goto\s*)"
    rf"{_NOUN}"
)
_UNIT = (
    r"(?![0-9]|[.,][0-9]|\s?%|[a-z]|[^\S\n]+(?:h|heures?|ans|points?|pieces?|metres?|po|gold|degrees|feet|o'clock"
    r"|stamina|skill|luck|janvier|fevrier|mars|avril|mai|juin|juillet|aout|septembre|octobre|novembre|decembre|rue)\b)"
)
_NUMBER = rf"[*_\[(#]{{0,4}}([0-9]{{1,5}}){_UNIT}(?:[*_]{{0,2}}\]{{1,2}})?[*_]{{0,3}}"
_SPOKEN = re.compile(rf"(?:{_VERB}|(?:\b(?:au|le|voir|see|to|at)\s+(?:§|paragraphe?)|->|→|=>)\s*){_NUMBER}")
_BARE = re.compile(
    r"^[^\S\n]*(?:[-*•–>][^\n]{0,700}?(?::|=|\bau)|[^\W\d][^\n]{0,700}?=)"
    rf"[^\S\n]*{_NUMBER}[^\S\n]?\.?[^\S\n]*$",
    re.MULTILINE,
)
_NOT_A_WAY = re.compile(
    r"\b(?:habilete|endurance|chance|pouvoir|skill|stamina|luck|prix|price|cout|cost|age)\W*\d+\W*$"
)
_AWAITS_NUMBER = re.compile(rf"{_VERB}$")
_SENTENCE_END = re.compile(r"(?<=[.!?…])(?:\s?[»”\")*_])*\s+(?=[^\sa-zà-ÿ0-9»])")
_AFTER_NUMBER = re.compile(r"\)?\s?[.,;!]?")


@dataclass(frozen=True)
class Piece:
    """A sentence or a part of one. The pieces of a block, end to end, are its whole text."""

    line: int
    """Where it starts or, for a reference, where it ends."""
    text: str
    target: str | None = None


def awaits_number(line: str) -> bool:
    """Whether a line breaks off in the middle of a reference."""
    return bool(_AWAITS_NUMBER.search(plain(line[-80:].rstrip() + " ")))


def count_spoken(text: str) -> int:
    return len(_SPOKEN.findall(plain(text)))


def bare_targets(text: str) -> list[str]:
    return [str(int(found[1])) for found in _bare(plain(text))]


def _bare(folded: str) -> list[re.Match[str]]:
    return [found for found in _BARE.finditer(folded) if not _NOT_A_WAY.search(found[0][-40:])]


def pieces(line: int, block: str, *, bare: bool) -> list[Piece]:
    """With `bare`, a line such as `- I stand up: 19` is a reference too."""
    folded = plain(block.replace("\n", "\0")).replace("\0", "\n")
    found = list(_SPOKEN.finditer(folded)) or (_bare(folded) if bare else [])
    if len(found) == 1 and re.match(r"\s*[-*•>]\s|>", block) and len(block) < MAX_LABEL_LENGTH:
        return [Piece(line, block, str(int(found[0][1])))]
    targets = {each.end(): str(int(each[1])) for each in found}
    ends = sorted(targets)
    cuts: list[tuple[int, str | None]] = []
    for stop in (*(each.end() for each in _SENTENCE_END.finditer(block)), len(block)):
        inside = []
        while ends and ends[0] <= stop:
            inside.append(ends.pop(0))
        for end in inside[:-1]:
            tail = _AFTER_NUMBER.match(block, end)
            cuts.append((tail.end() if tail else end, targets[end]))
        cuts.append((stop, targets[inside[-1]] if inside else None))
    parts, start = [], 0
    for stop, target in cuts:
        if target and stop - start > MAX_LABEL_LENGTH:
            middle = block.rfind(" ", start + 1, stop - MAX_LABEL_LENGTH // 2) + 1 or stop - MAX_LABEL_LENGTH // 2
            parts.append(Piece(line, block[start:middle]))
            line, start = line + block.count("\n", start, middle), middle
        text = block[start:stop]
        parts.append(Piece(line + (text.rstrip().count("\n") if target else 0), text, target))
        line, start = line + block.count("\n", start, stop), stop
    return [part for part in parts if part.text]
