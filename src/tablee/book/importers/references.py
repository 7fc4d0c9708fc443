"""Cross references as people type them, each with the words that lead up to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tablee.book.compiler.keywords import plain
from tablee.book.importers.manuscript import MAX_LABEL_LENGTH

_SOON = (
    r"(?:(?:alors|donc|ensuite|maintenant|plutot|vite|directement|immediatement|aussitot|sans tarder|a present"
    r"|dans ce cas|pour cela|pour ce faire|egalement|des lors|tout droit)\s+){0,2}"
)
_NOUN = r"(?:(?:paragraphe?|section|chapitre|numero|number|page|para\.?|n[o°]\.?|§)\s*){0,2}"
_VERB = (
    rf"\b(?:(?:rendez[\s-]*vous|r\.?d\.?v\.?)\s*{_SOON}(?:(?:au|a la|a|en)(?![a-z])\s*)?"
    r"|(?:all(?:ez|er|ant)|va|retourn(?:ez|er|ant|e)|reven(?:ez|ir|ant)|pass(?:ez|er|e)|continue[zr]?|poursuivez"
    r"|irez|iras|filez|courez|reviens|file|reporte[\s-]*toi"
    r"|(?:reportez|dirigez)[\s-]*vous|rends[\s-]*toi|(?:vous|se|te) rend(?:re|ant|ez|rez|ras|s))"
    rf"\s+{_SOON}(?:au|en(?=\s*[0-9])|a la section|a la page)(?![a-z])\s*"
    r"|(?:carry|go|move|press|walk|continue|read)\s+on\s+(?:(?:up|down|along)\s+the\s+[a-z]+\s+)?to(?![a-z])\s*"
    r"|(?:turn(?:ing)?|go(?:ing)?|return(?:ing)?|proceed|continue)\s+"
    r"(?:(?:back|immediately|now|instead|straight|directly|on|at once)\s+){0,2}to(?![a-z])\s*|goto\s*)"
    rf"{_NOUN}"
)
_UNIT = (
    r"(?![0-9]|[.,][0-9]|\s?%|[a-z]|[^\S\n]+(?:h|heures?|ans|points?|pieces?|metres?|po|gold|degrees|feet|o'clock"
    r"|stamina|skill|luck|janvier|fevrier|mars|avril|mai|juin|juillet|aout|septembre|octobre|novembre|decembre|rue)\b)"
)
_NUMBER = rf"[*_\[(#]{{0,4}}(?P<number>[0-9]{{1,5}}){_UNIT}(?:[*_]{{0,2}}\]{{1,2}})?[*_]{{0,3}}"
_NOT_READ = r"(?<!\blu )(?<!visite )(?<!been )(?<!passe par )(?<!deja alle )"
_SPOKEN = re.compile(
    rf"(?:{_VERB}|(?:{_NOT_READ}\b(?:au|le|voir|see|to|at)\s+(?:§|paragraphe?|section)|->|→|=>"
    rf"|(?<=\()(?:au|voir|see|§)|(?<=[-:,] )(?:voir|see))\s*){_NUMBER}"
)
# After a first reference, the verb may go unsaid: `turn to 5 if you can, or to 7`.
_ELIDED = re.compile(
    r"(?:(?<=\bor )|(?<=\bou )|(?<=\bsinon )|(?<=\bet )|(?<=\band )|(?<=[,;] ))"
    rf"(?:(?:to|au)\s+|(?<![0-9], )(?<![0-9] or )(?=[0-9]+ (?:if (?:you|not)|sinon)\b)){_NUMBER}"
)
_BRACKETED = re.compile(r"(?:(?<=[^\W\d]\s\()|(?<=[^\W\d]\s\[))[*_]{0,2}(?P<number>[0-9]{1,5})[*_]{0,2}(?=[)\]])")
_BARE = re.compile(
    r"^[^\S\n]*(?:[-*•–>][^\n]{0,700}?(?P<sign>:|=|\bau|\bto)|[^\W\d][^\n]{0,700}?(?P<equals>=|(?<= ):(?= )))"
    rf"[^\S\n]*{_NUMBER}[^\S\n]?\.?[^\S\n]*$",
    re.MULTILINE,
)
_NOT_A_WAY = re.compile(
    r"\b(?:habilete|endurance|chance|pouvoir|skill|stamina|luck|prix|price|cout|cost|age)\W*\d+\W*$"
)
_AWAITS_NUMBER = re.compile(rf"{_VERB}$")
_SENTENCE_END = re.compile(r"(?<=[.!?…])(?:\s?[»”\")*_])*\s+(?=[^\sa-zà-ÿ0-9»])")
_BEFORE_A_REFERENCE = re.compile(rf"(?<=[^.][.!])\s+(?={_VERB}[0-9])")
_AFTER_NUMBER = re.compile(r"[)\]]?\s?[.,;!]?")


@dataclass(frozen=True)
class Reference:
    start: int
    end: int
    target: str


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
    """Those of the lines that end in a number, such as `- I stand up: 19`."""
    return [each.target for each in _bare(plain_lines(text))]


def implied_targets(text: str) -> list[str]:
    """The same, and the numbers that stand alone in brackets."""
    return [*bare_targets(text), *(str(int(found["number"])) for found in _BRACKETED.finditer(plain(text)))]


def plain_lines(text: str) -> str:
    return plain(text.replace("\n", "\0")).replace("\0", "\n")


def _bare(folded: str) -> list[Reference]:
    found = (each for each in _BARE.finditer(folded) if ">" in each[0][:9] or not _NOT_A_WAY.search(each[0][-40:]))
    return [Reference(max(each.start("sign"), each.start("equals")), each.end(), _target(each)) for each in found]


def _target(found: re.Match[str]) -> str:
    return str(int(found["number"]))


def references_of(block: str, *, bare: bool) -> list[Reference]:
    """With `bare`, a line such as `- I stand up: 19` is a reference too, and so is `the river (19)`."""
    folded = plain_lines(block)
    found = list(_SPOKEN.finditer(folded))
    if found:
        taken = {each.end() for each in found}
        found += [each for each in _ELIDED.finditer(folded, found[0].end()) if each.end() not in taken]
    elif bare and (lines := _bare(folded)):
        return lines
    elif bare:
        found = list(_BRACKETED.finditer(folded))
    return [Reference(each.start(), each.end(), _target(each)) for each in sorted(found, key=re.Match.start)]


def is_one_choice(block: str, references: Sequence[Reference]) -> bool:
    return len(references) == 1 and bool(re.match(r"\s*[-*•>]\s|>", block)) and len(block) < MAX_LABEL_LENGTH


def sentence_ends(block: str) -> list[int]:
    """A reference starts a sentence even with no capital."""
    ends = (*_SENTENCE_END.finditer(block), *_BEFORE_A_REFERENCE.finditer(plain_lines(block)))
    return [*sorted({each.end() for each in ends}), len(block)]


def after_number(block: str, end: int) -> int:
    """Past the bracket or the comma that closes a reference."""
    return tail.end() if (tail := _AFTER_NUMBER.match(block, end)) else end


def pieces(line: int, block: str, *, bare: bool) -> list[Piece]:
    found = references_of(block, bare=bare)
    if is_one_choice(block, found):
        return [Piece(line, block, found[0].target)]
    targets = {each.end: each.target for each in found}
    ends = sorted(targets)
    cuts: list[tuple[int, str | None]] = []
    for stop in sentence_ends(block):
        inside = []
        while ends and ends[0] <= stop:
            inside.append(ends.pop(0))
        cuts += [(after_number(block, end), targets[end]) for end in inside[:-1]]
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
