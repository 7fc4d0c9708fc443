"""What a compiled paragraph does, in the words of the files in `labels/`."""

import re
import tomllib
from pathlib import Path

from tablee.book.marks import unconverted
from tablee.book.program import (
    ALWAYS,
    AnyOf,
    Change,
    Combat,
    Compare,
    Defeat,
    End,
    Go,
    Has,
    Mark,
    Meal,
    Not,
    StandIn,
    Table,
    Test,
    WonWithin,
)
from tablee.games.df28.fight import WOUND, Escape, Foe, Modifier, Stop

BOOKS = {"beast": "BEAST.txt", "dragon": "DRAGON.DOCX", "feathers": "feathersofthephoenix.txt"}
NOTED = "noted number"
_COMPARED = {(None, 0): "at most", (1, None): "above"}
_BOTH_STAND = "man-orc:stamina >= 1 and street thug:stamina >= 1"
_CAN_HIRE = "gold >= 20 and not visited 12 or gold >= 15 and not visited 33 or gold >= 5 and not visited 26"
# Rules that play as the text says, in another shape than their label's: a sum added on the way in, numbers noted just
# where the label looks, a penalty that a code word carries to later fights, and conditions that the label cut short.
EITHER = {
    ("beast", "4", "unless knife: attack -1"): ("4", "unless knife or daggers: take penalty 4"),
    ("beast", "7", "unless knife or blacksmith: attack -1"): ("7", "if blacksmith and not knife: drop penalty 4"),
    ("beast", "9", "choice 34 unless gold >= 5"): ("9", f"choice 34 unless {_CAN_HIRE}"),
    ("dragon", "1", "meals = 1"): ("1", "if meals > 1: meals = 1"),
    ("feathers", "7", "if the backed one wins: gold +2 x stake"): ("7", f"if {_BOTH_STAND}: gold +2 x stake"),
    ("dragon", "3", "gold +30"): ("88", "choice 3 gives gold +30"),
    ("dragon", "22", "take ebony key"): ("22", "choice 7 gives take ebony key"),
    ("dragon", "22", "note number 11"): ("22", "choice 7 gives note number 11"),
    ("dragon", "48", "choice 34 if visited 81"): ("48", "choice 34 if number 34"),
    ("dragon", "71", "choice 11 if ebony key"): ("71", "choice 11 if number 11"),
}


def labelled(name):
    """Passages that ask for no rule, such as an optional meal, are left out."""
    passages = tomllib.loads((Path(__file__).parent / "labels" / f"{name}.toml").read_text(encoding="utf-8"))["passage"]
    return [each for each in passages if each["facts"] or "beyond" in each]


def scored(name, source):
    """The passages that became right rules, those that did not and whose paragraph is listed, and the others."""
    book, right, listed, missed = source.book(), [], [], []
    starts = sorted((each.line, key.partition("-")[0]) for key, each in book.paragraphs.items())
    marked = {
        max((each for each in starts if each[0] < mark.line), default=(0, ""))[1] for mark in unconverted(source.text)
    }
    for passage in labelled(name):
        wanted = [_placed(name, passage["paragraph"], fact) for fact in passage["facts"]]
        is_right = wanted and all(any(_says(found, fact) for found in facts_of(book, key)) for key, fact in wanted)
        (right if is_right else listed if passage["paragraph"] in marked else missed).append(passage)
    return right, listed, missed


def _placed(name, paragraph, fact):
    elsewhere = re.fullmatch(r"in ([0-9]+): (.+)", fact)
    return elsewhere.groups() if elsewhere else EITHER.get((name, paragraph, fact), (paragraph, fact))


def _says(found, wanted):
    """A name may be longer than its label: `pulled the lever in the maze` for `lever`."""
    pattern = r"(?:[\w']+ )*{}s?(?: [\w']+)*?"
    names = re.split(r"(?<=take )|(?<=drop )|(?<=if )|(?<=unless )", wanted, maxsplit=1)
    if len(names) == 2 and re.fullmatch("[a-z ]+", names[1]) and not re.search(r"\b(and|or|visited)\b", names[1]):
        return bool(re.fullmatch(re.escape(names[0]) + pattern.format(names[1]), found))
    return found == wanted


def facts_of(book, key):
    sections = [each for name, each in book.paragraphs.items() if name.partition("-")[0] == key]
    facts = {fact for section in sections for fact in (*_of_steps(section), *_of_choices(section))}
    fights = (step for section in sections for step in section.steps if isinstance(step, Combat))
    facts |= {fact for fight in fights for fact in _of_characters(fight)}
    return facts | {f"{each.when.flag}: {_effect(gain)}" for each in book.rules.draughts for gain in each.gains}


def _condition(condition):
    match condition:
        case Has(flag):
            return flag.replace(":", " ")
        case Compare(score, relation, other):
            return f"{score} {relation} {other}"
        case Not(part):
            return f"not {_condition(part)}"
    return (" or " if isinstance(condition, AnyOf) else " and ").join(map(_condition, condition.parts))


def _guard(condition):
    return f"unless {_condition(condition.part)}" if isinstance(condition, Not) else f"if {_condition(condition)}"


def _effect(effect):
    if isinstance(effect, Mark):
        fact = f"{'take' if effect.held else 'drop'} {effect.flag}"
        return re.sub(r"^take (?=number \d)", "note ", fact)
    if effect.score == NOTED:
        return f"note number {effect.amount}"
    sign = {"add": "+", "subtract": "-", "set": "= "}.get(effect.how)
    score = effect.score.replace("start_", "starting ").replace(":", " ")
    times = f" x {effect.times.rpartition(':')[2]}" if effect.times else ""
    return f"{score} {sign}{effect.amount}{times}" if sign else f"restore {score}"


def _of_steps(section):
    """What follows a test that the lucky leave is for the unlucky."""
    remaining = ""
    for step in section.steps:
        for fact in _of_step(step):
            yield remaining + (fact if step.when == ALWAYS or isinstance(step, Go) else f"{_guard(step.when)}: {fact}")
        if isinstance(step, Test) and (step.passed is None) != (step.failed is None):
            remaining = "on fail: " if step.failed is None else "on pass: "
        elif isinstance(step, Go) and isinstance(step.when, Has):
            remaining = f"unless {step.when.flag}: "
    if any(isinstance(step, Change) and step.when != ALWAYS and step.score == "meals" for step in section.steps):
        yield from ["eat x2"] * any(isinstance(step, Meal) for step in section.steps)


def _of_step(step):
    match step:
        case Change() | Mark():
            yield _effect(step)
        case Meal():
            yield "eat"
        case End():
            yield "win" if step.won else "die"
        case Go() if step.when != ALWAYS:
            yield "go to noted number" if NOTED in _guard(step.when) else f"choice {step.target} {_guard(step.when)}"
        case Test():
            yield f"test {step.score} pass {step.passed or 'continue'} fail {step.failed or 'continue'}"
            yield from (f"on pass: {_effect(each)}" for each in step.on_pass)
            yield from (f"on fail: {_effect(each)}" for each in step.on_fail)
        case Table():
            yield from (f"roll {step.dice} {row.low}-{row.high} to {row.target}" for row in step.rows)
            for row in step.rows if step.against else ():
                yield f"roll {step.dice} against {step.against} {_COMPARED.get((row.low, row.high))} to {row.target}"
        case Combat():
            yield from ["together"] * (step.frame.order == "together")
            yield from (_of_term(clause) for clause in step.clauses)


def _of_characters(combat):
    yield from ["no damage"] * combat.frame.bloodless
    for clause in combat.clauses:
        match clause.term:
            case Foe() if clause.character:
                yield f"{clause.character.key} keeps its wounds"
            case StandIn(who):
                yield f"{_guard(clause.when)}: fought by {who.skill}/{who.stamina}/{who.luck}"
                foes = (each.term for each in combat.clauses if isinstance(each.term, Foe) and each.when == clause.when)
                yield from (f"{who.skill}/{who.stamina} fights {foe.skill}/{foe.life}" for foe in foes)
            case Defeat():
                yield f"on defeat to {clause.target or 'continue'}"
            case Escape():
                yield from (f"flight {_guard(part)}" for part in getattr(clause.when, "parts", [clause.when]))


def _of_term(clause):
    target = NOTED if clause.when != ALWAYS and NOTED in _guard(clause.when) else clause.target or "continue"
    match clause.term:
        case Foe() as foe:
            return f"fight {foe.skill}/{foe.life}"
        case Modifier("foe_damage", amount):
            return f"foe damage {WOUND + amount}"
        case Modifier(what, amount):
            return f"{what} {amount:+}"
        case Escape(after, _price, hits):
            return f"flee to {target}" + (f" after {after}" if after else "") + (f" after {hits} hits" if hits else "")
        case Stop(when, number):
            return f"on {when.replace('foe_down_to', 'foe stamina')} {number} to {target}"
        case WonWithin(rounds):
            return f"on won within {rounds} to {target}"
    return ""


def _of_picks(choice):
    pick = (choice.variant_of or choice).pick
    if isinstance(pick, range):
        yield f"stake {pick[0]}-{pick[-1]}"
    elif pick and pick.is_price:
        yield "a choice costs any item"
    yield from (f"answer {answer} leads to {choice.target}" for answer in choice.answers)
    yield from (f"a choice gives {_effect(each)}" for each in choice.gains)


def _of_choices(section):
    for choice in section.choices:
        yield from _of_picks(choice)
        prices = [each.amount for each in choice.price if isinstance(each, Change)]
        gains = [_effect(each) for each in choice.gains]
        if choice.target is None and prices:
            yield f"buy {gains[0].removeprefix('take ').removesuffix(' +1')} for {prices[0]}"
        if choice.target is None or "-" in choice.target:
            yield from gains
        yield from (f"choice {choice.target} costs {price} gold" for price in prices)
        yield from (f"choice {choice.target} gives {gain}" for gain in gains)
        if choice.condition != ALWAYS:
            yield f"choice {choice.target} {_guard(choice.condition)}"
