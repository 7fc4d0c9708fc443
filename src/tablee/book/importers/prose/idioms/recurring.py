"""A foe who is met again with its wounds, or is weakened before it is met."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice

from tablee.book.compiler.keywords import SCORES
from tablee.book.importers.prose.idioms.amending import foe_lines
from tablee.book.importers.prose.idioms.cast import Figure, declare, figures_in
from tablee.book.importers.prose.idioms.matching import Wording, claim, count, part
from tablee.book.importers.prose.idioms.reading import MAX_FOLLOWED, Idioms
from tablee.book.importers.prose.links import reached
from tablee.book.importers.prose.meanings import Change, Foe, Sentence, targets_of
from tablee.book.importers.prose.plan import Plan

_ITS = "(?:its|his|her|son|sa|ses)"
_LEFT = "(?:scores?|stamina(?: score)?|totaux|(?:total d')?endurance)"
_MET = (
    "(?:(?:if (?:(?:it|he|she|the $name) has (?:already )?(?:fought|been (?:wounded|hurt))"
    "|you (?:have )?(?:already )?(?:fought|wounded) (?:it|him|her|the $name))(?: earlier| before| already)?"
    "|si $you l'(?:avez|as) deja (?:combattu|affronte|blesse)e?|(?:s'il|si elle|si l[ea] $name) a deja "
    "(?:combattu|ete blessee?)) )?"
)
_CARRIED = Wording(
    "wounds|accordingly|had|left|blessures|restait|consequence",
    f"{_MET}(?:(?:amend|adjust|reduce) {_ITS} {_LEFT} accordingly|(?:it|he|she|the $name) (?:keeps|still has) "
    f"(?:{_ITS}|the|any) wounds(?: (?:that )?you (?:inflicted|dealt|gave (?:it|him|her))(?: earlier)?)?"
    f"|use the {_LEFT} (?:that )?(?:it|he|she) had (?:left|when you fled)"
    "|(?:deduct|subtract) (?:the|any) wounds (?:that )?you (?:have )?(?:already )?(?:inflicted|dealt)(?: earlier)?)",
    f"{_MET}(?:(?:modifiez|ajustez) {_ITS} {_LEFT} en consequence|(?:il|elle|l[ea] $name) (?:conserve|garde) "
    "(?:ses|les) "
    "blessures(?: que vous lui avez infligees)?|reprenez l'endurance qu'?i(?:l)? lui restait"
    "|(?:deduisez|retranchez) les blessures que vous lui avez(?: deja)? infligees)",
)
_NOTED = Wording(
    "note",
    f"(?:if not |otherwise |sinon )?(?:make a note of|note(?: down)?|notez) {_ITS} (?:remaining |current )?{_LEFT}"
    "(?: restante| actuelle)?(?: (?:and |et )?$way)?",
    "notez l'endurance qu'?i(?:l)? lui reste(?: (?:et )?$way)?",
)
RESUMED = Wording(
    "finish|resume|continue|fini|termine|repren|poursui",
    r"@\)? (?:and|to|et|pour) (?:finish|resume|continue|fini(?:r|ssez)|termine[zr]|repren(?:ez|dre)|poursuiv(?:ez|re)) "
    r"(?:the|le) $fight(?P<death>(?: -)? (?:this time |cette fois )?(?:to the death|a mort|jusqu'a la mort))?\W*$",
)
_NOTE_THAT = "(?:(?:make a note|note|remember) that |notez que )?"
_LATER = (
    "(?:(?:if|when|should) (?:you (?:later |ever )?(?:fight|face) (?P<who>$name)|(?P<it>$name) "
    "(?:engages in combat|fights))"
    "(?: later(?: on)?)?|(?:si|quand|lorsque) $you (?:affront|combatt)(?:e?r?ez|e?s) (?P<qui>$name)(?: plus tard)?)"
)
_TOTALS = f"(?P<first>$total)(?: (?:and|et) (?:de )?(?:{_ITS} )?(?P<second>$total))?"
_POINTS = "(?P<n>$n)(?: points?)?"
_WEAKENED = Wording(
    "fight|face|combat|affront",
    f"{_NOTE_THAT}{_LATER} {_ITS} {_TOTALS} (?:(?:will be|is|are) reduced by|(?:sera|seront|est|sont) reduite?s? "
    f"de) {_POINTS}",
    f"{_NOTE_THAT}{_LATER} (?:deduct|subtract|retirez|deduisez|otez) {_POINTS} (?:from|a|de) {_ITS} {_TOTALS}",
    f"{_NOTE_THAT}{_LATER} (?:reduce|reduisez) {_ITS} {_TOTALS} (?:by|de) {_POINTS}",
)

Met = Mapping[str, Figure]
"""By paragraph, its only foe."""


def read_recurring_foes(idioms: Idioms) -> None:
    alone = {name: foes[0] for name, sentences in idioms.story.items() if len(foes := _foes(sentences)) == 1}
    namesakes: defaultdict[str, dict[str, Figure]] = defaultdict(dict)
    for name, sentences in idioms.story.items():
        for figure in _foes(sentences):
            namesakes[figure.key][name] = figure
    lasting: dict[str, Met] = {}
    for name, sentence in _carrying(idioms)[:MAX_FOLLOWED]:
        if (
            name in alone
            and (met := _meetings(idioms, name, namesakes[alone[name].key], alone))
            and declare(idioms, [alone[name]])
        ):
            lasting[alone[name].key] = {**lasting.get(alone[name].key, {}), **met}
            if sentence:
                claim(sentence)
        elif sentence:
            sentence.doubt()
    for met in lasting.values():
        for name in {each for place in met for each in (place, *reached(place, idioms.links, 1))}:
            for sentence in filter(_NOTED.whole, idioms.story[name]):
                _claim_the_note(sentence)
    for _name, sentence, found in islice(idioms.found(_WEAKENED), MAX_FOLLOWED):
        called = part(found, "who") or part(found, "it") or part(found, "qui")
        named = [met for met in namesakes.values() if next(iter(met.values())).is_called(called)]
        if len(named) == 1:
            _weaken(idioms, sentence, found, named[0], lasting)
    for met in lasting.values():
        for name, figure in met.items():
            idioms.once_planned(name, partial(_name_the_character, idioms, figure))


def _foes(sentences: Sequence[Sentence]) -> list[Figure]:
    return [
        each for each in figures_in(sentences) if any(isinstance(one.meaning, Foe) for one in each.sentence.clauses)
    ]


def _carrying(idioms: Idioms) -> list[tuple[str, Sentence | None]]:
    """The fights whose foe comes wounded, each with the sentence of its own that says so, if any."""
    told: list[tuple[str, Sentence | None]] = [(name, sentence) for name, sentence, _found in idioms.found(_CARRIED)]
    resumed = (targets_of([sentence])[-1] for _name, sentence, _found in idioms.found(RESUMED, whole=False))
    return told + [(name, None) for name in resumed if name in idioms.story and name in reached(name, idioms.links, 3)]


def _meetings(idioms: Idioms, name: str, namesakes: Met, alone: Met) -> Met:
    """Where it is fought. Nothing if it is unclear which of its namesakes are the same creature."""
    totals = {(each.monster.skill, each.monster.stamina) for each in namesakes.values()}
    unmarked = [
        place
        for place in namesakes
        if place != name and not any(_NOTED.whole(each) or _CARRIED.whole(each) for each in idioms.story[place])
    ]
    is_met_twice = len(namesakes) > 1 or name in reached(name, idioms.links, 3)
    is_clear = len(totals) == 1 and (not unmarked or len(namesakes) == 2) and namesakes.keys() <= alone.keys()
    return namesakes if is_met_twice and is_clear else {}


def _claim_the_note(sentence: Sentence) -> None:
    """With a way on, only a plain order: `if not` would be that way's condition."""
    if not (targets_of([sentence]) and sentence.words.at(0, "IF|ELSE")):
        claim(sentence)


def _weaken(idioms: Idioms, sentence: Sentence, found: re.Match[str], met: Met, lasting: dict[str, Met]) -> None:
    """A foe who can be met only once may as well be a character."""
    name, figure = next(iter(met.items()))
    totals = [SCORES.meaning(each) or "" for each in (found["first"], found["second"]) if each]
    is_met_once = len(met) == 1 and len(_foes(idioms.story[name])) == 1 and name not in reached(name, idioms.links)
    if "luck" not in totals and (figure.key in lasting or (is_met_once and declare(idioms, [figure]))):
        lasting.setdefault(figure.key, met)
        claim(sentence, *(Change(figure.score(each, idioms.language), "-", str(count(found["n"]))) for each in totals))


def _name_the_character(idioms: Idioms, figure: Figure, plan: Plan) -> None:
    for line in (each for each in foe_lines(plan) if each.sentence is figure.sentence):
        line.text = f"{idioms.keyword('fight')} {figure.name}"
