"""Foes, and the terms written under them."""

import re
from dataclasses import replace
from typing import Any

from tablee.base.i18n import Message, catalogue
from tablee.book.compiler.choices import read_spell
from tablee.book.compiler.effects import split_change
from tablee.book.compiler.keywords import FIGHT_EVENTS, FIGHT_RULES, RULES, SCORES, plain
from tablee.book.compiler.names import MAX_NAME_LENGTH, Mistake, Names
from tablee.book.compiler.tags import CONDITIONS, GUARDS, Tags, whole_number
from tablee.book.program import (
    ALWAYS,
    NEVER,
    AnyOf,
    Clause,
    Combat,
    Defeat,
    Has,
    Not,
    Paragraph,
    StandIn,
    WonWithin,
    all_of,
)
from tablee.book.program.combat import Term
from tablee.games.df28.fight import (
    HANDICAP,
    WOUND,
    Encounter,
    Escape,
    FightSpell,
    Foe,
    Kind,
    Modified,
    Modifier,
    Stop,
    Trigger,
)
from tablee.games.df28.hero import MAX_TOTAL
from tablee.games.df28.sheet import MAX_FOES

_ = catalogue(__file__)

MAX_TERMS = 60
MAX_ROUND = 99
MAX_HITS = 20
KINDS: dict[str, Kind] = {"fight": "waking", "dream_fight": "plain", "duel": "duel"}

_TWO_TOTALS = re.compile(r"(.*?)[ :,]*\(?(?<![0-9])([0-9]+) ?/ ?([0-9]+)\)?\.?")
_ONE_TOTAL = re.compile(r"(.*?)[ :,]+\(?([0-9]+)\)?\.?")
_MODIFIED: dict[str, Modified] = {
    "attack": "attack", "foe_attack": "foe_attack", "fight_skill": "skill", "damage": "damage",
    "foe_damage": "foe_damage", "each_round": "loss",
}  # fmt: skip
_TRIGGERS: dict[str, Trigger] = {
    "wounded": "hero_wounded", "foe_wounded": "foe_wounded", "round": "round", "double": "double",
    "foe_double": "foe_double", "stamina": "hero_down_to", "foe_stamina": "foe_down_to", "hit": "hits",
}  # fmt: skip
_SETTINGS: dict[str, dict[str, Any]] = {
    "together": {"order": "together"},
    "as_one": {"order": "as_one"},
    "no_luck": {"luck": False},
    "with_luck": {"luck": True},
    "lasting": {"power_returns": False},
    "no_bonus": {},
    "no_damage": {"bloodless": True},
}
_TAGS_OF_TERMS = {"spell": ("repeat", "rounds"), "flee": ("after", "hits", "cost"), "on": (), "fought_by": ()}


def names_a_foe(text: str) -> bool:
    return RULES.opening(text)[0] in KINDS and (FIGHT_RULES.opening(text)[0] is None or "/" in text)


def read_modifier(text: str, tags: Tags | None = None) -> Modifier:
    keyword, rest = FIGHT_RULES.opening(text)
    if keyword not in _MODIFIED:
        raise Mistake(_.later("Cannot read `{text}`. Write it like `attack +1` or `foe damage -1`.", text=text))
    what, rest = _MODIFIED[keyword], rest.removeprefix(":").strip()
    signed = plain(rest).startswith(("+", "-"))
    if what == "loss":
        parts = split_change(rest)
        if not parts or SCORES.meaning(parts[0]) not in ("stamina", "power") or parts[1] != "-":
            raise Mistake(_.later("Write a loss like `~ each round: stamina -1`."))
        amount = whole_number(parts[2], 1, MAX_TOTAL)
    elif what in ("damage", "foe_damage") and not signed:
        amount = whole_number(rest.removeprefix("="), 1, MAX_TOTAL) - WOUND
    else:
        amount = whole_number(rest, -MAX_TOTAL, MAX_TOTAL)
    return Modifier(what, amount, *_rounds(tags.text("rounds") if tags else ""))


def _rounds(text: str) -> tuple[int, int | None]:
    if not text:
        return 1, None
    first, dash, last = plain(text).partition("-")
    low = whole_number(first.removesuffix("+"), 1, MAX_ROUND)
    return low, None if first.endswith("+") else whole_number(last, low, MAX_ROUND) if dash else low


class FightBuilder:
    """One fight, line after line."""

    def __init__(self, kind: Kind, paragraph: Paragraph, names: Names) -> None:
        self._paragraph, self._names, self._line = paragraph, names, names.line
        self._frame = Encounter((), kind)
        self._foes: list[Clause] = []
        self._terms: list[Clause] = []
        self._once = False
        self._takes_bonuses = kind == "waking"
        self.takes_foes = True

    @property
    def kind(self) -> Kind:
        return self._frame.kind

    def add_foe(self, text: str, written: list[str]) -> None:
        tags = Tags(written, (*GUARDS, "mirror", "damage"), self._names)
        if len(self._foes) == MAX_FOES:
            raise Mistake(_.later("A fight has at most {limit} foes.", limit=MAX_FOES))
        character = None if "mirror" in tags else self._names.find_character(text)
        if character:
            foe = Foe(character.name, character.skill, character.stamina)
        else:
            foe = Foe(text, copies_hero=True) if "mirror" in tags else self._foe(text)
        if not 0 < len(str(foe.name)) <= MAX_NAME_LENGTH:
            raise Mistake(_.later("A foe needs a name, of at most {limit} characters.", limit=MAX_NAME_LENGTH))
        foe = replace(foe, damage=tags.number("damage", 1, MAX_TOTAL, WOUND))
        self._once |= "once" in tags
        self._foes.append(Clause(self._names.line, foe, tags.condition(), character=character))

    def _foe(self, text: str) -> Foe:
        if self.kind == "plain":
            if "/" in text or not (found := _ONE_TOTAL.fullmatch(text)):
                raise Mistake(_.later("Write a dream foe with its Power, like `~ dream fight Shadow 8`."))
            return Foe(found[1], 0, whole_number(found[2], 1, MAX_TOTAL))
        if not (found := _TWO_TOTALS.fullmatch(text)):
            raise Mistake(_.later("Write a foe with its two totals, like `~ fight Goblin 5/6`."))
        return Foe(found[1], whole_number(found[2], 0, MAX_TOTAL), whole_number(found[3], 1, MAX_TOTAL))

    def add_term(self, text: str, written: list[str]) -> None:
        self.takes_foes = False
        keyword, rest = FIGHT_RULES.opening(text)
        if len(self._terms) >= MAX_TERMS:
            raise Mistake(_.later("A fight has at most {limit} terms.", limit=MAX_TERMS))
        if keyword in _SETTINGS:
            Tags(written, (), self._names)
            if rest:
                raise Mistake(_.later("`{text}` is not expected here.", text=rest))
            self._frame = replace(self._frame, **_SETTINGS[keyword])
            self._takes_bonuses &= keyword != "no_bonus"
            return
        tags = Tags(written, (*CONDITIONS, *_TAGS_OF_TERMS.get(keyword or "", ("rounds",))), self._names)
        if keyword == "spell":
            clause = self._spell(rest.removeprefix(":").strip(), tags)
        elif keyword == "flee":
            clause = self._clause(self._escape(tags), rest.removeprefix(":"))
        elif keyword == "fought_by":
            clause = Clause(self._names.line, self._stand_in(rest.removeprefix(":").strip()))
        elif keyword == "on":
            event, colon, target = rest.partition(":")
            if not colon:
                raise Mistake(_.later("Write it like `~ on round 3: name`."))
            clause = self._clause(self._event(event.strip()), target)
        else:
            clause = Clause(self._names.line, read_modifier(text, tags))
        self._terms.append(replace(clause, when=all_of(tags.condition(), clause.when)))

    def _clause(self, term: Term, target: str) -> Clause:
        return Clause(self._names.line, term, target=self._names.target(target))

    def _stand_in(self, name: str) -> StandIn:
        if character := self._names.find_character(name):
            return StandIn(character)
        unknown = _.later("Declare `{name}` before the first paragraph, like `~ character Mira 9/14/7`.", name=name)
        known = [each.name for each in self._names.characters.values()]
        raise Mistake(self._names.speller.suggesting(unknown, name, known))

    def _escape(self, tags: Tags) -> Escape:
        price = tags.text("cost") or str(WOUND)
        amount = " ".join(word for word in price.split() if SCORES.meaning(word) not in ("stamina", "power"))
        after, hits = tags.number("after", 0, MAX_ROUND, 0), tags.number("hits", 0, MAX_HITS, 0)
        return Escape(after, abs(whole_number(amount, -MAX_TOTAL, MAX_TOTAL)), hits)

    def _event(self, text: str) -> Term:
        event, rest = FIGHT_EVENTS.opening(text)
        if event is None:
            unknown = _.later("A fight cannot branch on `{text}`.", text=text)
            raise Mistake(self._names.speller.suggesting(unknown, text.rstrip("0123456789 "), FIGHT_EVENTS.words()))
        if event == "hit":
            return Stop("hits", whole_number(rest, 1, MAX_HITS))
        if event in ("round", "stamina", "foe_stamina", "won_within"):
            number = whole_number(re.sub(r"^<= ?| (?:rounds?|assauts?)$", "", plain(rest)), 1, MAX_ROUND)
            return WonWithin(number) if event == "won_within" else Stop(_TRIGGERS[event], number)
        if rest:
            raise Mistake(_.later("`{text}` is not expected here.", text=rest))
        return Defeat() if event == "defeat" else Stop(_TRIGGERS[event])

    def _spell(self, text: str, tags: Tags) -> Clause:
        name, _colon, effects = (part.strip() for part in text.partition(":"))
        spell = FightSpell(read_spell(name, self._names), repeats="repeat" in tags)
        target = None
        if not effects and spell.spell != "handicap":
            raise Mistake(_.later("Say what the spell does, like `~ spell fire: foe stamina -3`."))
        for part in filter(None, (part.strip() for part in effects.split(","))):
            if (wound := FIGHT_EVENTS.opening(part))[0] == "foe_stamina":
                spell = replace(spell, damage=-whole_number(wound[1], -MAX_TOTAL, -1))
            elif RULES.opening(part)[0] == "go":
                spell, target = replace(spell, ends_fight=True), self._names.target(destination(part, self._names))
            else:
                spell = replace(spell, modifiers=(*spell.modifiers, read_modifier(part, tags)))
        if spell.spell == "handicap" and not spell.damage:
            spell = replace(spell, damage=HANDICAP)
        banned = self.kind != "waking" or not self._paragraph.allows_magic
        return Clause(self._names.line, spell, NEVER if banned else ALWAYS, target)

    def finish(self, bonuses: list[Clause]) -> Combat | None:
        if not self._foes:
            return None
        self._check_defeats()
        self._check_namesakes()
        self._names.line = self._line
        if misfit := self._misfit():
            self._names.report("syntax", misfit)
            self._frame = replace(self._frame, bloodless=False)
        conditions = tuple(dict.fromkeys(clause.when for clause in self._foes))
        when = ALWAYS if ALWAYS in conditions else conditions[0] if len(conditions) == 1 else AnyOf(conditions)
        once = self._names.once("fight") if self._once else ""
        clauses = (*self._foes, *self._terms, *(bonuses if self._takes_bonuses else ()))
        when = all_of(when, Not(Has(once))) if once else when
        return Combat(line=self._line, when=when, once=once, frame=self._frame, clauses=clauses)

    def _check_defeats(self) -> None:
        """Only a dreamer and a stand-in can lose and play on."""
        defeats = [clause for clause in self._terms if isinstance(clause.term, Defeat)]
        if self.kind == "waking" and not any(isinstance(clause.term, StandIn) for clause in self._terms):
            for clause in defeats:
                self._terms.remove(clause)
                self._names.line = clause.line
                message = _.later("Losing a waking fight is death. To spare the hero, write `~ on stamina 3: name`.")
                self._names.report("syntax", message)
        elif all(clause.when != ALWAYS for clause in defeats):
            self._names.line = self._line
            of_a_dream = _.later("A dream fight needs a line `~ on defeat: name` under its foes.")
            of_a_stand_in = _.later("A fight that a character fights needs a line `~ on defeat: name` under its foes.")
            self._names.report("syntax", of_a_stand_in if self.kind == "waking" else of_a_dream)

    def _check_namesakes(self) -> None:
        """A character who may also be this fight's stand-in has to be written with totals."""
        stand_ins = [each.term.character for each in self._terms if isinstance(each.term, StandIn)]
        message = _.later("With totals, `{name}` is a new foe. Leave them out to meet the character.")
        for clause in self._foes:
            if isinstance(foe := clause.term, Foe) and not (clause.character or foe.copies_hero):
                namesake = self._names.find_character(str(foe.name))
                if namesake and namesake not in stand_ins:
                    self._names.line = clause.line
                    self._names.report("doubtful", message(name=foe.name), "warning")

    def _misfit(self) -> Message | None:
        """Why the lines cannot go together."""
        stops = [each.term.when for each in self._terms if isinstance(each.term, Stop) and each.when == ALWAYS]
        if self._frame.bloodless and "hits" not in stops:
            return _.later("With `no damage`, a fight needs a line such as `~ on hit 3: name`.")
        foes = [each.character for each in self._foes if each.character]
        stand_ins = [each.term.character for each in self._terms if isinstance(each.term, StandIn)]
        has_mirror = any(isinstance(each.term, Foe) and each.term.copies_hero for each in self._foes)
        if (foes or stand_ins) and (self.kind != "waking" or self._frame.order == "as_one" or has_mirror):
            return _.later("A character takes no part in a dream fight, nor in one with `as one` or `mirror`.")
        if len(foes) > 1 or set(foes) & set(stand_ins):
            return _.later("Only one of a fight's foes may be a character, and not one who also fights for the hero.")
        return None


def destination(text: str, names: Names) -> str:
    """What follows `go`. In `go to-the-sea`, the "to" is part of the name."""
    after_verb = re.sub(r"^\w+ ?:? ?", "", text)
    return after_verb if names.knows_paragraph(after_verb) else RULES.opening(text)[1].removeprefix(":")
