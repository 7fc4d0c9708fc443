"""Finding `4 HP` and `STR 12` in a line."""

import re
from dataclasses import dataclass

_SPELLINGS = {
    "hp": r"hit protection|hit points?|protection des coups|points? de vie|hps?|pdc|pdv|pc|pv",
    "armor": r"armou?rs?|(?:d['’])?armures?|arm",
    "strength": r"strength|str|force|for",
    "dexterity": r"dexterity|dext[ée]rit[ée]|dex",
    "willpower": r"willpower|will?|volont[ée]|vol",
    # Neighbouring games call WIL by these names.
    "other_will": r"charisma|charisme|cha|wis|sag",
}
ABILITY = "|".join(_SPELLINGS[name] for name in ("strength", "dexterity", "willpower"))
LABEL = "|".join(_SPELLINGS.values())

_VALUE = r"[+-]?[0-9]+(?: ?[/–] ?[0-9]+(?! ?[a-z]{2,3}\b ?/)|[-.][0-9]+)?|[0-9]*d[0-9]+(?:[+-][0-9]+)?"
_REMARK = r"(?P<remark> ?\((?!1?d[0-9]+\))[^()]*\))?"
_VALUE_FIRST = re.compile(
    rf"(?<![\w+./])(?P<value>{_VALUE}|[x?]+(?= )) ?(?P<label>{LABEL})(?![^\W\d]){_REMARK}", re.IGNORECASE
)
_LABEL_FIRST = re.compile(rf"(?<!\w)(?P<label>{LABEL})\.? ?[:=]? ?(?P<value>{_VALUE})(?!\w){_REMARK}", re.IGNORECASE)
_GAP = re.compile(r"[ ,;.|/·•–—]*(?:- )?(?:(?:and|et) )?", re.IGNORECASE)
_BOUNDARY = re.compile(r" ?(?:[,;.|)\]]|$)")


@dataclass(frozen=True, slots=True)
class Score:
    label: str
    value: str
    has_remark: bool
    text: str
    start: int
    end: int


def label_of(word: str) -> str | None:
    return next((name for name, spelled in _SPELLINGS.items() if re.fullmatch(spelled, word, re.IGNORECASE)), None)


def _score(match: re.Match[str]) -> Score:
    return Score(label_of(match["label"]) or "", match["value"], bool(match["remark"]), match[0], *match.span())


def run_at(text: str, start: int) -> list[Score]:
    """The different scores that follow one another from `start`."""
    run: list[Score] = []
    while match := _VALUE_FIRST.match(text, start) or _LABEL_FIRST.match(text, start):
        score = _score(match)
        if any(earlier.label == score.label for earlier in run):
            break
        run.append(score)
        gap = _GAP.match(text, score.end)
        start = gap.end() if gap else score.end
    return run


def first_run(text: str) -> list[Score]:
    """The scores that open a stat line: HP, or any two together. What stands before them is the name."""
    starts = sorted(match.start() for form in (_VALUE_FIRST, _LABEL_FIRST) for match in form.finditer(text))
    for place, start in enumerate(starts):
        run = run_at(text, start)
        if not run or (len(run) < 2 and run[0].label != "hp"):
            continue
        # A name may end with a label or a number: "Animated Armor 8 HP 16 STR", "Guard 2 HP 4, STR 8".
        rivals = [run_at(text, other) for other in starts[place + 1 : place + 2] if other < run[0].end]
        return max([run, *filter(None, rivals)], key=lambda each: (len(each), ends_clause(text, each[-1])))
    return []


def ends_clause(text: str, score: Score) -> bool:
    return _BOUNDARY.match(text, score.end) is not None
