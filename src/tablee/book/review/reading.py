"""From a line of our format to the fields of the form. What the form has no fields for stays a written line.

A written character, potion or stand-in still has its `term` and its other fields, to be told in words.
"""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import cast

from tablee.base.textfiles import fold
from tablee.book.compiler.declarations import declare_character
from tablee.book.compiler.effects import could_be_a_name, split_change, split_multiple
from tablee.book.compiler.keywords import (
    CONNECTIVES,
    FIGHT_EVENTS,
    FIGHT_RULES,
    RULES,
    SCORES,
    SMALL_WORDS,
    SPELLS,
    TAGS,
    plain,
)
from tablee.book.compiler.names import Mistake, Names
from tablee.book.compiler.variants import could_be_any_item
from tablee.book.review import lines as one
from tablee.book.review.form import MODIFIERS, SETTINGS, Branch, Check, Effect, Kind, Rule, Test, Totals, Verb

_VERBS: dict[str, Verb] = {"-": "subtract", "+": "add", "=": "set"}
_OPPOSITES: dict[Test, Test] = {"has": "lacks", "lacks": "has", "visited": "unvisited", "unvisited": "visited"}
# In French, "or" before a comparison is gold.
_JOINT = re.compile(r"(,| (?:and|et|ou|or(?! ?[<>=!])) )", re.IGNORECASE)
_COMPARISON = re.compile(r"([^<>=!]+?) ?(<=|>=|<|>|=) ?([0-9]{1,6})")
_COUNTED = re.compile(r"([0-9]+) (.+)")


class _Unusual(Exception):
    """The form cannot hold this line."""


def _matched(pattern: str, text: str) -> re.Match[str]:
    if not (found := re.fullmatch(pattern, text, re.IGNORECASE)):
        raise _Unusual
    return found


def read_rule(line: str, belongings: Collection[str] = ()) -> Rule:
    """`belongings` are the keys of the book's items and code words, which may hold an "and"."""
    try:
        return _tagged(_body(line), one.tags_of(line), belongings)
    except _Unusual:
        return Rule("written", text=line)


def _body(line: str) -> Rule:
    body = one.body_of(line)
    if one.is_choice(line):
        return Rule("choice", choice=body)
    keyword, rest = RULES.opening(body)
    head, _colon, tail = (part.strip() for part in rest.partition(":"))
    if one.is_term(line):
        term, name = FIGHT_RULES.opening(body)
        return Rule("written", text=line, term=term, name=name.lstrip(": ")) if term == "fought_by" else _term(body)
    match keyword:
        case "fight":
            return _foe(rest, line)
        case "test":
            score, dice = _matched(r"(.+?)(?: ([0-9]*d[0-9][0-9+-]*))?", head).groups()
            if len(branches := _branches(tail, in_table=False)) != 2:
                raise _Unusual
            return Rule("test", score=_score(score), dice=dice or "2d6", branches=branches)
        case "roll":
            dice, against = _matched(r"(\S+)(?: (?:against|contre) (.+))?", head).groups()
            return Rule("roll", dice=dice, against=_score(against or ""), branches=_branches(tail, in_table=True))
        case "bonus":
            return replace(_term(rest), everywhere=True)
        case "buy" | "offer":
            return Rule("buy", effects=_effects(head, "take"), price=_price(tail))
        case "eat":
            return Rule("eat", effects=_effects(tail or head))
        case "go":
            return Rule("go", target=_matched(r"[\w -]+", rest)[0])
        case "counter":
            return Rule("counter", name=rest)
        case "character" | "potion":
            return replace(_character(rest) if keyword == "character" else _potion(head, tail), text=line)
        case "win" | "die" if not rest:
            return Rule(cast(Kind, keyword))
    return Rule("effects", effects=_effects(_matched(".+", body)[0]))


def _foe(text: str, line: str) -> Rule:
    if not re.search("[0-9]", text) and not any(TAGS.meaning(tag) == "mirror" for tag in one.tags_of(line)):
        return Rule("written", text=line, term="fight", name=text)
    name, skill, stamina = _matched(r"(.+?) ([0-9]+)/([0-9]+)", text).groups()
    return Rule("foe", name=name, skill=skill, stamina=stamina)


def _character(text: str) -> Rule:
    try:
        declare_character(text.lstrip(": "), names := Names("en"))
    except Mistake as mistake:
        raise _Unusual from mistake
    (who,) = names.characters.values()
    skill, stamina, luck = str(who.skill), str(who.stamina), str(who.luck or "")
    return Rule("written", term="character", name=who.name, skill=skill, stamina=stamina, amount=luck)


def _potion(name: str, effects: str) -> Rule:
    return Rule("written", term="potion", name=name, effects=_effects(effects))


def _score(text: str) -> str:
    return SCORES.meaning(text) or text.strip()


def _parts(text: str) -> list[str]:
    """What stands between commas. The items that `any item` spares stay with it."""
    parts = [part for part in map(str.strip, text.split(",")) if part]
    for place, part in enumerate(parts):
        name = RULES.opening(part)[1]
        if could_be_any_item(name) and not SMALL_WORDS.meaning(name):
            return [*parts[:place], ", ".join(parts[place:])]
    return parts


def _effects(text: str, verb: Verb | None = None) -> tuple[Effect, ...]:
    effects = []
    for part in _parts(text):
        keyword, rest = RULES.opening(part)
        if keyword in ("take", "drop", "note", "forget", "restore"):
            verb, part = cast(Verb, keyword), rest
        elif change := split_change(part):
            effects.append(Effect(_VERBS[change[1]], _score(change[0]), change[2]))
            continue
        elif (multiple := split_multiple(part)) and not (verb and could_be_a_name(part)):
            score, sign, number, counter = multiple
            effects.append(Effect(_VERBS[sign], _score(score), counter if number == "1" else f"{number} × {counter}"))
            continue
        if verb is None:
            raise _Unusual
        if (counted := _COUNTED.fullmatch(part)) and SCORES.meaning(counted[2]):
            effects.append(Effect("add" if verb in ("take", "note") else "subtract", _score(counted[2]), counted[1]))
        else:
            effects.append(Effect(verb, _score(part)) if verb == "restore" else Effect(verb, name=part))
    return tuple(effects)


def _price(text: str) -> tuple[Effect, ...]:
    price = []
    for part in _parts(text):
        counted = _COUNTED.fullmatch(f"{part} gold" if part.isdecimal() else part)
        price.append(Effect("subtract", _score(counted[2]), counted[1]) if counted else Effect("drop", name=part))
    return tuple(price)


def _target(name: str) -> str:
    return "" if SMALL_WORDS.meaning(name) == "carry_on" else _matched(r"[\w -]+", name.strip())[0]


def _branches(text: str, *, in_table: bool) -> tuple[Branch, ...]:
    branches = []
    for totals, name, effects in one.branches_in(text, in_table=in_table):
        branch = Branch(target=_target(name), effects=_effects(effects))
        word, number = SMALL_WORDS.opening(totals)
        if word in ("at_most", "at_least") and number:
            branch = replace(branch, high=number) if word == "at_most" else replace(branch, low=number)
        elif word in ("otherwise", "below", "equal", "above", "at_most", "at_least"):
            branch = replace(branch, totals=cast(Totals, word))
        elif in_table:
            low, high, is_open = _matched(r"([0-9]+)(?: ?- ?([0-9]+)|(\+))?", plain(totals)).groups()
            branch = replace(branch, low=low, high="" if is_open else high or low)
        branches.append(branch)
    return tuple(branches)


def _term(text: str) -> Rule:
    keyword, rest = FIGHT_RULES.opening(text)
    head, _colon, tail = (part.strip() for part in rest.partition(":"))
    rule, amount = Rule("term", term=keyword or ""), plain(tail or head).replace(" ", "")
    if keyword in ("damage", "foe_damage") and amount.isdecimal():
        return replace(rule, term="wounds_dealt" if keyword == "damage" else "wounds_taken", amount=amount)
    if keyword in MODIFIERS:
        return replace(rule, amount=_matched("[+-][0-9]+", amount)[0])
    if keyword == "each_round":
        return replace(rule, amount=_matched("(?:stamina|endurance)-([0-9]+)", amount)[1])
    if keyword == "flee":
        return replace(rule, target=_target(tail or head))
    if keyword == "on" and (event := FIGHT_EVENTS.opening(head))[0]:
        return replace(rule, term=event[0], amount=_matched("[0-9]*", event[1])[0], target=_target(tail))
    if keyword == "spell" and SPELLS.meaning(rest) == "handicap":
        return replace(rule, term="handicap")
    if keyword == "spell" and (spell := SPELLS.meaning(head)):
        return replace(rule, spell=spell, amount=_matched("(?:foestamina|enduranceadverse)-([0-9]+)", amount)[1])
    if keyword in SETTINGS and not rest:
        return rule
    raise _Unusual


def _tagged(rule: Rule, tags: list[str], belongings: Collection[str]) -> Rule:
    others, conditions = [], []
    for tag in tags:
        word, _colon, value = (part.strip() for part in tag.partition(":"))
        match TAGS.meaning(word), rule.kind:
            case "when" | "unless" as meaning, _:
                conditions.append((value, meaning == "when"))
            case "once", kind if kind not in ("term", "win", "die", "counter"):
                rule = replace(rule, once=True)
            case "cost", "choice":
                rule = replace(rule, price=(*rule.price, *_price(value)))
            case "then", "choice":
                rule = replace(rule, effects=(*rule.effects, *_effects(value)))
            case "spell", "choice":
                rule = replace(rule, spell=SPELLS.meaning(value) or value)
            case "rounds", "term" if rule.term != "spell":
                rule = replace(rule, rounds=value)
            case "after", "term":
                rule = replace(rule, after=value)
            case "cost", "term":
                rule = replace(rule, cost=_matched("([0-9]+).*", value)[1])
            case "start", "counter":
                rule = replace(rule, start=value)
            case "maximum", "counter":
                rule = replace(rule, maximum=value)
            case _:
                others.append(f"{{{tag}}}")
    checks: list[Check] = []
    either = False
    for text, holds in conditions:
        found, either = _checks(text, holds, belongings, is_alone=len(conditions) == 1)
        checks += found
    return replace(rule, checks=tuple(checks), either=either, tags=" ".join(others))


def _checks(text: str, holds: bool, belongings: Collection[str], *, is_alone: bool) -> tuple[list[Check], bool]:
    """The checks of one tag, and whether one of them is enough."""
    if fold(text) in belongings:
        return [Check("has" if holds else "lacks", text)], False
    pieces = _JOINT.split(text)
    joints = {CONNECTIVES.meaning(joint) == "any" for joint in pieces[1::2]}
    either = joints == {holds}
    hides_a_name = any(name in fold(text) for name in belongings if _JOINT.search(name))
    if len(joints) < 2 and (is_alone or not either) and not hides_a_name:
        try:
            return [_check(piece.strip(), holds) for piece in pieces[::2]], either
        except _Unusual:
            pass
    return [Check("written", text=text if holds else f"not ({text})")], False


def _check(text: str, holds: bool) -> Check:
    word, rest = CONNECTIVES.opening(text)
    if word == "negation" and text[: -len(rest) or None].endswith(" "):
        return _check(rest, not holds)
    if compared := _COMPARISON.fullmatch(f"{text} >= 1" if SCORES.meaning(text) else text):
        score, relation, amount = _score(compared[1]), compared[2], int(compared[3])
        if relation == "=":
            if not holds:
                raise _Unusual
            return Check("exactly", score=score, amount=str(amount))
        # "Less than 3" is "at most 2", and its opposite is "at least 3".
        least = amount + (relation in (">", "<="))
        if relation.startswith(">") == holds:
            return Check("at_least", score=score, amount=str(least))
        return Check("at_most", score=score, amount=_matched("[0-9]+", str(least - 1))[0])
    name = _matched(r"[^<>=!≤≥≠()]+", rest if word == "visited" else text)[0]
    check = Check("visited", target=name) if word == "visited" else Check("has", name)
    return check if holds else replace(check, test=_OPPOSITES[check.test])
