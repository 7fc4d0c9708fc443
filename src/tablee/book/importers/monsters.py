"""Monster lines as people type them, and as scanners damage them."""

import re
from dataclasses import dataclass
from typing import Literal

from tablee.book.compiler.keywords import plain

_SKILL = r"(?:hab[il1]{2}[il1]?ete(?: au combat)?|hab\.?|(?:combat )?sk[il1]{3}|h(?= ?[:=]))"
_POWER = r"(?:pouvoir|power)"
_STAMINA = rf"(?:endurance|end\.?|stam[il1]na|e(?= ?[:=])|{_POWER})"
_GAP = r"[\s:=*_.|]{0,12}"
_NEXT = r"[\s,;/*_|-]{0,40}"
_ITS_SKILL, _ITS_STAMINA = rf"{_SKILL}{_GAP}(?P<skill>[0-9]{{1,2}})", rf"{_STAMINA}{_GAP}(?P<stamina>[0-9]{{1,2}})"
_ITS_LUCK = rf"\b(?P<luck>{_NEXT}(?:luck|chance){_GAP}[0-9]{{1,2}}\b)?[*_).]*"
_SCORES = re.compile(rf"(?<![a-z']){_ITS_SKILL}{_NEXT}{_ITS_STAMINA}{_ITS_LUCK}")
_STAMINA_FIRST = re.compile(rf"(?<![a-z']){_ITS_STAMINA}{_NEXT}{_ITS_SKILL}{_ITS_LUCK}")
_DREAMT = re.compile(rf"(?P<name>[^.!?:0-9]{{1,80}}?)[\s:,(|*_-]+{_POWER}{_GAP}(?P<power>[1-9][0-9]?)[\s*_).|]*")
_ENDS_WITH_SCORE = re.compile(rf"(?:{_SKILL}|{_STAMINA}){_GAP}[0-9]{{1,2}}\W*$")
_OPENS_WITH_SCORE = re.compile(rf"\W*(?:{_STAMINA}|luck|chance){_GAP}[0-9]")
_HEADER = re.compile(rf"[\W_]*(?:[a-z]+[\W_]+)?{_SKILL}[\W_]+{_STAMINA}[\W_]*")
_ROW = re.compile(r"(.{0,100}?[^\W\d].{0,20}?)[\s|]+([0-9]{1,2})[\s|]+([0-9]{1,2})[\s|.]*")
_SENTENCE_END = re.compile(r".*[.!?…:]\s+(?=\W*\w)")
MAX_NAME_LENGTH = 80


@dataclass(frozen=True)
class Monster:
    name: str
    skill: int
    stamina: int
    """Or Power, in a dream."""
    kind: Literal["fight", "duel", "dream_fight"] = "fight"
    written: str = ""
    is_an_aside: bool = False
    """Its totals stand in brackets, inside a sentence."""
    has_luck: bool = False
    """Foes have none: these are a friend's totals."""


def monsters_in(line: str) -> list[str | Monster]:
    """A line as its monsters and the prose around them. A monster's name may be missing."""
    if (
        len(line) < 200
        and (dreamt := _DREAMT.fullmatch(plain(line)))
        and _is_a_name(name := line[: dreamt.end("name")])
    ):
        return [Monster(tidy_name(name), 0, int(dreamt["power"]), "dream_fight", line.strip())]
    parts: list[str | Monster] = []
    start = 0
    for found in list(_SCORES.finditer(plain(line))) or _STAMINA_FIRST.finditer(plain(line)):
        if not int(found["stamina"]):
            continue
        before = line[start : found.start()]
        lead = sentence.end() if (sentence := _SENTENCE_END.match(before)) else 0
        if len(" ".join(before[lead:].split())) > MAX_NAME_LENGTH:
            lead = len(before)
        monster = Monster(
            tidy_name(before[lead:]),
            int(found["skill"]),
            int(found["stamina"]),
            kind="duel" if re.search(_POWER, found[0]) else "fight",
            written=line[start + lead : found.end()].strip(),
            is_an_aside=before.rstrip().endswith("("),
            has_luck=bool(found["luck"]),
        )
        parts += [before[:lead], monster]
        start = found.end()
    return [part for part in (*parts, line[start:]) if not isinstance(part, str) or not parts or re.search(r"\w", part)]


def _is_a_name(text: str) -> bool:
    words = re.findall(r"\w+", plain(text))
    return 0 < len(words) <= 6 and not {"vous", "votre", "you", "your", "ton", "tu", "points", "point"} & set(words)


def scores_on_one_line(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A score written under another joins it."""
    joined: list[tuple[int, str]] = []
    for line, text in lines:
        if joined and _OPENS_WITH_SCORE.match(plain(text[:60])) and _ENDS_WITH_SCORE.search(plain(joined[-1][1][-60:])):
            joined[-1] = (joined[-1][0], f"{joined[-1][1].rstrip()} {text.strip()}")
        else:
            joined.append((line, text))
    return joined


def is_header(line: str) -> bool:
    return len(line) < 200 and bool(_HEADER.fullmatch(plain(line)))


def table_row(line: str) -> Monster | None:
    found = _ROW.fullmatch(" ".join(line.split())) if len(line) < 300 else None
    return (
        Monster(tidy_name(found[1]), int(found[2]), int(found[3]), written=found[0])
        if found and int(found[3])
        else None
    )


def tidy_name(text: str) -> str:
    return " ".join(re.sub(r"[*_{}|#]|<!--", " ", text).split()).strip(" :-–—,;(>•")
