"""Meanings as the lines and tags of our format, in the book's language."""

from collections.abc import Iterable, Sequence

from tablee.book.compiler.keywords import (
    CONNECTIVES,
    FIGHT_EVENTS,
    FIGHT_RULES,
    RULES,
    SCORES,
    SMALL_WORDS,
    SPELLS,
    TAGS,
)
from tablee.book.importers.prose.belongings import Belongings
from tablee.book.importers.prose.meanings import (
    Change,
    Compare,
    Condition,
    Eat,
    Effect,
    Holds,
    Joined,
    Keep,
    Name,
    Not,
    Term,
    Visited,
)
from tablee.book.program.state import OPPOSITES

Guard = tuple[Condition, ...]
"""All of these must hold."""

_OWN_WORDS = {
    "noted": ("noted number", "numéro noté"),
    "number": ("number", "numéro"),
    "throw": ("throw", "jet"),
    "since": ("since", "depuis"),
    "penalty": ("penalty", "malus"),
    "case": ("case", "cas"),
    "continued": ("continued", "suite"),
    "worked out": ("Turn to the paragraph that you worked out", "Aller au paragraphe trouvé"),
    "read on": ("Read on", "Poursuivre"),
}


def own_word(text: str) -> Name:
    """A code word that the import makes up, to remember what happened."""
    return Name(text, "", frozenset(), "word")


class Spelling:
    def __init__(self, language: str, belongings: Belongings) -> None:
        self.language, self._belongings = language, belongings

    def own(self, meaning: str) -> str:
        return _OWN_WORDS[meaning][self.language == "fr"]

    def verb(self, meaning: str) -> str:
        return RULES.spelled(meaning, self.language)

    def small(self, meaning: str) -> str:
        return SMALL_WORDS.spelled(meaning, self.language)

    def of_fight(self, meaning: str) -> str:
        return FIGHT_RULES.spelled(meaning, self.language)

    def score(self, key: str) -> str:
        return SCORES.spelled(key, self.language) if key in SCORES.spellings else key

    def tag(self, meaning: str, value: object = "") -> str:
        return "{" + TAGS.spelled(meaning, self.language) + (f": {value}" if value != "" else "") + "}"

    def effects(self, effects: Iterable[Effect]) -> str:
        return ", ".join(map(self._effect, effects))

    def _effect(self, effect: Effect) -> str:
        if isinstance(effect, Keep):
            verbs = ("take", "drop") if effect.name.kind == "item" else ("note", "forget")
            return f"{self.verb(verbs[not effect.held])} {effect.name.text}"
        if effect.sign == "restore":
            return f"{self.verb('restore')} {self.score(effect.score)}"
        return f"{self.score(effect.score)} {'= ' if effect.sign == '=' else effect.sign}{effect.amount}"

    def price(self, price: Iterable[Effect]) -> str:
        return ", ".join(
            f"{each.amount} {self.score(each.score)}" if isinstance(each, Change) else each.name.text for each in price
        )

    def meal(self, meal: Eat) -> str:
        return self.verb("eat") + (f": {self.effects(meal.hunger)}" if meal.hunger else "")

    def term(self, term: Term) -> tuple[str, list[str]]:
        """Its line, and its tags."""
        text = f"{self.of_fight(term.keyword)} {term.value}".strip()
        if term.keyword == "each_round":
            text = f"{self.of_fight(term.keyword)}: {self.score('stamina')} -{term.value}"
        elif term.keyword == "spell":
            wound = f": {FIGHT_EVENTS.spelled('foe_stamina', self.language)} -{term.wounds}" if term.wounds else ""
            text = f"{self.of_fight('spell')} {SPELLS.spelled(term.value, self.language)}{wound}"
        return text, [self.tag("rounds", term.rounds)] if term.rounds else []

    def guard(self, guard: Sequence[Condition]) -> list[str]:
        return list(dict.fromkeys(map(self._as_tag, guard)))

    def _as_tag(self, condition: Condition) -> str:
        if isinstance(condition, Not) and not isinstance(condition.part, Compare):
            return self.tag("unless", self._condition(condition.part))
        return self.tag("when", self._condition(condition))

    def _condition(self, condition: Condition, *, is_inner: bool = False) -> str:
        match condition:
            case Not(Compare(score, relation, other)):
                return self._condition(Compare(score, OPPOSITES[relation], other))
            case Compare(score, relation, other):
                return f"{self.score(score)} {relation} {self.score(other) if isinstance(other, str) else other}"
            case Not(part):
                return f"{CONNECTIVES.spelled('negation', self.language)} {self._condition(part, is_inner=True)}"
            case Visited(paragraph):
                return f"{CONNECTIVES.spelled('visited', self.language)} {paragraph}"
            case Holds(name):
                joint, parts = "any", [each.text for each in self._belongings.flags(name)[:8] or [name]]
            case Joined():
                joint, parts = condition.joint, [self._condition(part, is_inner=True) for part in condition.parts]
        joined = f" {CONNECTIVES.spelled(joint, self.language)} ".join(parts)
        return f"({joined})" if is_inner and len(parts) > 1 else joined
