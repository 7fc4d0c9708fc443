"""A rule as the review's form holds it, and the line of our format that it stands for."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import MaxLen

from tablee.book.compiler.keywords import (
    CONNECTIVES,
    FIGHT_EVENTS,
    FIGHT_RULES,
    RULES,
    SCORES,
    SMALL_WORDS,
    SPELLS,
    TAGS,
    Keywords,
)
from tablee.book.compiler.layout import MAX_RULE_LENGTH

Text = Annotated[str, MaxLen(MAX_RULE_LENGTH)]
Kind = Literal[
    "effects", "choice", "test", "roll", "term", "foe", "win", "die", "go", "eat", "buy", "counter", "written"
]  # fmt: skip
Verb = Literal["subtract", "add", "set", "restore", "take", "drop", "note", "forget"]
Test = Literal["has", "lacks", "at_least", "at_most", "exactly", "visited", "unvisited", "written"]
Totals = Literal["between", "otherwise", "below", "equal", "above", "at_most", "at_least"]

SIGNS = {"subtract": "-", "add": "+", "set": "= "}
RELATIONS = {"at_least": ">=", "at_most": "<=", "exactly": "="}
MODIFIERS = ("attack", "fight_skill", "foe_attack", "damage", "foe_damage")
SETTINGS = ("together", "as_one", "no_luck", "no_damage")
COUNTED_EVENTS = ("round", "won_within", "stamina", "foe_stamina", "hit")
EVENTS = ("wounded", "foe_wounded", "double", "foe_double", "defeat")


@dataclass(frozen=True)
class Effect:
    """A score is named by its meaning, such as `stamina`, and a counter as the book spells it."""

    verb: Verb
    score: Text = ""
    amount: Text = ""
    name: Text = ""


Effects = Annotated[tuple[Effect, ...], MaxLen(30)]


@dataclass(frozen=True)
class Check:
    test: Test
    name: Text = ""
    score: Text = ""
    amount: Text = ""
    target: Text = ""
    text: Text = ""


@dataclass(frozen=True)
class Branch:
    """With no `target`, play carries on in the paragraph."""

    totals: Totals = "between"
    low: Text = ""
    high: Text = ""
    target: Text = ""
    effects: Effects = ()


@dataclass(frozen=True)
class Rule:
    """Each kind reads only some of the fields."""

    kind: Kind
    effects: Effects = ()
    price: Effects = ()
    """Its verbs are `subtract` and `drop`."""
    choice: Text = ""
    """A choice's words with their link. Empty for a new one, which has a `name` and a `target`."""
    spell: Text = ""
    name: Text = ""
    target: Text = ""
    score: Text = ""
    against: Text = ""
    dice: Text = ""
    branches: Annotated[tuple[Branch, ...], MaxLen(100)] = ()
    """For a test, its success and then its failure."""
    term: Text = ""
    amount: Text = ""
    rounds: Text = ""
    after: Text = ""
    cost: Text = ""
    everywhere: bool = False
    skill: Text = ""
    stamina: Text = ""
    start: Text = ""
    maximum: Text = ""
    text: Text = ""
    checks: Annotated[tuple[Check, ...], MaxLen(30)] = ()
    either: bool = False
    """One of the checks is enough."""
    once: bool = False
    tags: Text = ""
    """The tags for which the form has no field, as they are written."""


class Writer:
    def __init__(self, language: str) -> None:
        self.language = language

    def line(self, rule: Rule) -> str:
        if rule.kind == "written":
            return rule.text
        tags = [*self._conditions(rule), *(self._tag(*tag) for tag in self._values(rule) if tag[1].strip())]
        tags += [self._tag("once")] if rule.once else []
        body = (
            f"- {rule.choice or f'[{rule.name}](#{rule.target})'}" if rule.kind == "choice" else f"~ {self._body(rule)}"
        )
        return " ".join(" ".join([body, *tags, rule.tags]).split())

    def _word(self, family: Keywords, meaning: str) -> str:
        return family.spelled(meaning, self.language) if meaning in family.spellings else meaning

    def _tag(self, meaning: str, value: str = "") -> str:
        return f"{{{self._word(TAGS, meaning)}{f': {value}' if value else ''}}}"

    def _values(self, rule: Rule) -> list[tuple[str, str]]:
        match rule.kind:
            case "choice":
                price, spell = self._price(rule.price), self._word(SPELLS, rule.spell)
                return [("cost", price), ("spell", spell), ("then", self._effects(rule.effects))]
            case "term":
                return [("rounds", rule.rounds), ("after", rule.after), ("cost", rule.cost)]
            case "counter":
                return [("start", rule.start), ("maximum", rule.maximum)]
        return []

    def _body(self, rule: Rule) -> str:
        verb, effects = self._word(RULES, rule.kind), self._effects(rule.effects)
        match rule.kind:
            case "effects":
                return effects
            case "test":
                dice = "" if rule.dice in ("", "2d6") else f" {rule.dice}"
                return f"{verb} {self._word(SCORES, rule.score)}{dice}: {', '.join(map(self._way, rule.branches))}"
            case "roll":
                against = f" {self._word(SMALL_WORDS, 'against')} {self._word(SCORES, rule.against)}"
                rows = ", ".join(f"{self._totals(branch)} {self._way(branch)}" for branch in rule.branches)
                return f"{verb} {rule.dice}{against if rule.against else ''}: {rows}"
            case "term":
                return f"{self._word(RULES, 'bonus') if rule.everywhere else ''} {self._term(rule)}"
            case "foe":
                return f"{self._word(RULES, 'fight')} {rule.name} {rule.skill}/{rule.stamina}"
            case "eat":
                return f"{verb}: {effects}" if effects else verb
            case "buy":
                goods = effects.removeprefix(f"{self._word(RULES, 'take')} ")
                price = self._price(rule.price)
                return f"{verb} {goods}: {price}" if price else f"{self._word(RULES, 'offer')} {goods}"
        return f"{verb} {rule.target or rule.name}"

    def _term(self, rule: Rule) -> str:
        word, amount = self._word(FIGHT_RULES, rule.term), rule.amount.strip()
        size, target = amount.lstrip("+-−"), self._way(Branch(target=rule.target))
        if rule.term in MODIFIERS:
            return f"{word} {'+' if amount == size else ''}{amount}"
        if rule.term in (*COUNTED_EVENTS, *EVENTS):
            event = f"{self._word(FIGHT_EVENTS, rule.term)} {amount}".strip()
            return f"{self._word(FIGHT_RULES, 'on')} {event}: {target}"
        spell = self._word(FIGHT_RULES, "spell")
        return {
            "wounds_dealt": f"{self._word(FIGHT_RULES, 'damage')} {size}",
            "wounds_taken": f"{self._word(FIGHT_RULES, 'foe_damage')} {size}",
            "each_round": f"{word}: {self._word(SCORES, 'stamina')} -{size}",
            "flee": f"{word}: {target}",
            "handicap": f"{spell} handicap",
            "spell": f"{spell} {self._word(SPELLS, rule.spell)}: {self._word(FIGHT_EVENTS, 'foe_stamina')} -{size}",
        }.get(rule.term, word)

    def _totals(self, branch: Branch) -> str:
        low, high = branch.low.strip(), branch.high.strip()
        if branch.totals != "between":
            return self._word(SMALL_WORDS, branch.totals)
        if not low:
            return f"{self._word(SMALL_WORDS, 'at_most')} {high}"
        return low if low == high else f"{low}-{high}" if high else f"{low}+"

    def _way(self, branch: Branch) -> str:
        target = branch.target.strip() or self._word(SMALL_WORDS, "carry_on")
        return f"{target} ({self._effects(branch.effects)})" if branch.effects else target

    def _effects(self, effects: tuple[Effect, ...]) -> str:
        return ", ".join(
            f"{self._word(SCORES, each.score)} {SIGNS[each.verb]}{each.amount.strip().lstrip('+-−')}"
            if each.verb in SIGNS
            else f"{self._word(RULES, each.verb)} {each.name or self._word(SCORES, each.score)}"
            for each in effects
        )

    def _price(self, price: tuple[Effect, ...]) -> str:
        return ", ".join(each.name or f"{each.amount} {self._word(SCORES, each.score)}" for each in price)

    def _conditions(self, rule: Rule) -> list[str]:
        """A tag for each check, so that decisions about one choice can be reopened one by one."""
        if rule.either and len(rule.checks) > 1:
            parts = (f"({each.text})" if each.test == "written" else self._check(each) for each in rule.checks)
            return [self._tag("when", f" {self._word(CONNECTIVES, 'any')} ".join(parts))]
        return [
            self._tag("unless", each.name) if each.test == "lacks" else self._tag("when", self._check(each))
            for each in rule.checks
        ]

    def _check(self, check: Check) -> str:
        if check.test in RELATIONS:
            return f"{self._word(SCORES, check.score)} {RELATIONS[check.test]} {check.amount}"
        visited = f"{self._word(CONNECTIVES, 'visited')} {check.target}"
        subject = visited if check.target else check.name or check.text
        return f"{self._word(CONNECTIVES, 'negation')} {subject}" if check.test in ("lacks", "unvisited") else subject
