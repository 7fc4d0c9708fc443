"""Monster lines as people type them, and as scanners damage them."""

import re
from dataclasses import dataclass

from tablee.book.compiler.keywords import plain

_SKILL = r"(?:hab[il1]{2}[il1]?ete|hab\.?|sk[il1]{3}|h(?= ?[:=]))"
_STAMINA = r"(?:endurance|end\.?|stam[il1]na|e(?= ?[:=]))"
_GAP = r"[\s:=*_.|]{0,12}"
_SCORES = re.compile(
    rf"(?<![a-z']){_SKILL}{_GAP}([0-9]{{1,2}})[\s,;/*_|-]{{0,40}}{_STAMINA}{_GAP}([0-9]{{1,2}})\b[*_).]*"
)
_ENDS_WITH_SKILL = re.compile(rf"{_SKILL}{_GAP}[0-9]{{1,2}}\W*$")
_OPENS_WITH_STAMINA = re.compile(rf"\W*{_STAMINA}{_GAP}[0-9]")
_HEADER = re.compile(rf"[\W_]*(?:[a-z]+[\W_]+)?{_SKILL}[\W_]+{_STAMINA}[\W_]*")
_ROW = re.compile(r"(.{0,100}?[^\W\d].{0,20}?)[\s|]+([0-9]{1,2})[\s|]+([0-9]{1,2})[\s|.]*")
_SENTENCE_END = re.compile(r".*[.!?…:]\s+(?=\W*\w)")
MAX_NAME_LENGTH = 80


@dataclass(frozen=True)
class Monster:
    name: str
    skill: int
    stamina: int


def monsters_in(line: str) -> list[str | Monster]:
    """A line as its monsters and the prose around them. A monster's name may be missing."""
    parts: list[str | Monster] = []
    start = 0
    for found in _SCORES.finditer(plain(line)):
        if not int(found[2]):
            continue
        before = line[start : found.start()]
        lead = sentence.end() if (sentence := _SENTENCE_END.match(before)) else 0
        if len(" ".join(before[lead:].split())) > MAX_NAME_LENGTH:
            lead = len(before)
        parts += [before[:lead], Monster(tidy_name(before[lead:]), int(found[1]), int(found[2]))]
        start = found.end()
    return [part for part in (*parts, line[start:]) if not isinstance(part, str) or not parts or re.search(r"\w", part)]


def scores_on_one_line(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Stamina written under Skill joins it."""
    joined: list[tuple[int, str]] = []
    for line, text in lines:
        if (
            joined
            and _OPENS_WITH_STAMINA.match(plain(text[:60]))
            and _ENDS_WITH_SKILL.search(plain(joined[-1][1][-60:]))
        ):
            joined[-1] = (joined[-1][0], f"{joined[-1][1].rstrip()} {text.strip()}")
        else:
            joined.append((line, text))
    return joined


def is_header(line: str) -> bool:
    return len(line) < 200 and bool(_HEADER.fullmatch(plain(line)))


def table_row(line: str) -> Monster | None:
    found = _ROW.fullmatch(" ".join(line.split())) if len(line) < 300 else None
    return Monster(tidy_name(found[1]), int(found[2]), int(found[3])) if found and int(found[3]) else None


def tidy_name(text: str) -> str:
    return " ".join(re.sub(r"[*_{}|#]|<!--", " ", text).split()).strip(" :-–—,;(>•")
