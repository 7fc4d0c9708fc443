"""The names that a book uses: paragraphs, flags and counters, and what to suggest when one is misspelt."""

import re
from collections.abc import Collection, Mapping
from typing import Literal
from urllib.parse import unquote

from tablee.base.i18n import Message, catalogue
from tablee.base.spelling import closest
from tablee.base.textfiles import fold
from tablee.book.compiler.keywords import SCORES, SMALL_WORDS, TAGS
from tablee.book.compiler.layout import LINK
from tablee.book.problems import Problem, Severity
from tablee.book.program import STAKE, USUAL_RULES, Character, Counter, Flag, Target

_ = catalogue(__file__)

GOLD_MAXIMUM = 999
MAX_NAME_LENGTH = 120
MAX_STAKE = 20
_COMPARISONS = 300_000
_TOTAL = "|".join(map(fold, SCORES.words(["skill", "stamina", "luck"])))
_OF_A_CHARACTER = (
    re.compile(rf"(?P<total>{_TOTAL}) (?:of |de |du |des |d')(?P<name>.+)"),
    re.compile(rf"(?P<name>.+?)(?:'s?)? (?P<total>{_TOTAL})"),
)


class Mistake(Exception):
    """One line cannot be understood. The compiler notes it and goes on to the next."""

    def __init__(self, message: object, kind: str = "syntax") -> None:
        self.message, self.kind = message, kind


def paragraph_key(name: str) -> str:
    """A paragraph's name as links are compared, which is close to the anchor that Markdown editors give it."""
    key = "-".join(re.sub(r"[^\w\s-]", "", fold(unquote(name))).replace("-", " ").split())
    return (key.lstrip("0") or "0") if key.isdecimal() else key


def own_key(score: str) -> str:
    """The key of a counter named after a score that the book's rules lack, such as `power` in a story of choices."""
    return f"own {score}"


def character_key(name: str) -> str:
    return re.sub(r"^(?:(?:the|les?|la) |l')", "", fold(name))


def character_score(text: str, counters: Collection[str]) -> str | None:
    """The key of the counter that `Mira stamina` or `stamina of Mira` names."""
    for pattern in _OF_A_CHARACTER:
        if found := pattern.fullmatch(fold(text)):
            key = f"{character_key(found['name'])}:{SCORES.meaning(found['total'])}"
            if key in counters:
                return key
    return None


class Speller:
    """Finds the nearest name, within a budget, so that a long book full of mistakes is still quick to read."""

    def __init__(self) -> None:
        self._budget = _COMPARISONS

    def suggesting(self, message: Message, word: str, known: Collection[str] | Mapping[str, str]) -> Message:
        """`known` may map each folded name to the way it is written."""
        self._budget -= len(known)
        if self._budget < 0 or word.isdecimal():
            return message
        if (nearest := closest(word, known)) is None:
            return message
        return _.later("{message} Did you mean `{name}`?", message=message, name=nearest)


class Names:
    """What the compiler knows of the whole book, and where in it the compiler is."""

    def __init__(self, language: str, known_flags: Collection[str] = ()) -> None:
        self.language = language
        self.known_flags = known_flags
        """From an earlier pass: the flags whose names a condition could misread, such as `sword and shield`."""
        self.rules = USUAL_RULES["df28"]
        self.paragraphs: dict[str, str] = {}
        self.aliases: dict[str, str] = {}
        self.numbered: dict[int, str] = {}
        self.flags: dict[str, Flag] = {}
        self.given: set[str] = set()
        self.counters: dict[str, Counter] = {}
        self.characters: dict[str, Character] = {}
        self.offers_stakes = False
        self.problems: list[Problem] = []
        self.speller = Speller()
        self._repeats: dict[str, int] = {}
        self.here = ""
        self.line = 0

    def report(self, kind: str, message: object, severity: Severity = "error") -> None:
        self.problems.append(Problem(kind, severity, self.line, self.paragraphs.get(self.here, ""), message))

    def report_ungiven(self, flag: str, message: Message) -> None:
        """A warning, with the nearest name that the book does give."""
        given = {key: self.flags[key].name for key in self.flags if key in self.given}
        self.report("unobtainable", self.speller.suggesting(message, flag, given), "warning")

    def require_hero(self) -> None:
        if not self.rules.has_hero:
            message = _.later(
                "With `rules: none` there are no totals, meals, potions or fights. Write `rules: classic`."
            )
            raise Mistake(message, "not-in-rules")

    def require_magic(self) -> None:
        if not self.rules.has_magic:
            raise Mistake(_.later("Power, spells and dreams exist only with `rules: df28`."), "not-in-rules")

    def require_score(self, score: str) -> None:
        if not self.rules.lacks(score):
            return
        if score.endswith("power"):
            self.require_magic()
        self.require_hero()
        raise Mistake(_.later("With `potions: none` there are no doses."), "not-in-rules")

    def knows_paragraph(self, text: str) -> bool:
        return paragraph_key(text) in self.paragraphs

    def paragraph(self, text: str) -> str:
        name = (link[2] if (link := LINK.fullmatch(text.strip())) else text).strip().removeprefix("#")
        if not (key := paragraph_key(name)):
            raise Mistake(_.later("The name of a paragraph is missing."))
        if key not in self.paragraphs and (key := self.aliases.get(key, key)) not in self.paragraphs:
            missing = _.later("There is no paragraph `{name}`.", name=unquote(name))
            self.report("broken-link", self.speller.suggesting(missing, key, self.paragraphs))
        return key

    def target(self, text: str) -> Target:
        if SMALL_WORDS.meaning(text) == "carry_on" and not self.knows_paragraph(text):
            return None
        return self.paragraph(text)

    def find_score(self, text: str) -> str | None:
        score = SCORES.meaning(text) or (fold(text) if fold(text) in self.counters else None)
        if score and self.rules.lacks(score):
            if own_key(score) in self.counters:
                return own_key(score)
            self.require_score(score)
        if score == "gold" and score not in self.counters:
            self.counters[score] = Counter(score, SCORES.spelled(score, self.language), GOLD_MAXIMUM, line=self.line)
        return score or (character_score(text, self.counters) if self.characters else None)

    def is_score(self, text: str) -> bool:
        """Unlike `find_score`, this neither declares gold nor objects to a score that the rules lack."""
        return bool(SCORES.meaning(text) or fold(text) in self.counters or character_score(text, self.counters))

    def find_character(self, text: str) -> Character | None:
        return self.characters.get(character_key(text))

    def stake(self) -> str:
        self.counters.setdefault(
            STAKE, Counter(STAKE, TAGS.spelled("stake", self.language), MAX_STAKE, hidden=True, line=self.line)
        )
        return STAKE

    def score(self, text: str) -> str:
        if (score := self.find_score(text)) is None:
            if TAGS.meaning(text) == "stake":
                return self.stake()
            unknown = _.later("`{name}` is neither a score nor a declared counter.", name=text.strip())
            known = [*SCORES.words(), *(counter.name for counter in self.counters.values())]
            raise Mistake(self.speller.suggesting(unknown, text, known))
        return score

    def flag(self, text: str, kind: Literal["item", "word"] = "item", *, given: bool = False) -> str:
        """The first line that gives a flag decides its kind and spelling."""
        name = text.strip()
        if not (key := fold(name)):
            raise Mistake(_.later("The name of an item or a code word is missing."))
        if len(name) > MAX_NAME_LENGTH or ":" in name:
            raise Mistake(_.later("A name has no colon and at most {limit} characters.", limit=MAX_NAME_LENGTH))
        if key not in self.flags or (given and key not in self.given):
            self.flags[key] = Flag(key, name, kind, self.line)
        if given:
            self.given.add(key)
        return key

    def visit(self, text: str) -> str:
        """The flag that says that a paragraph was read before this moment's visit."""
        key = self.paragraph(text)
        flags = [f"visited:{key}", *([f"revisited:{key}"] if key == self.here else [])]
        for flag in flags:
            self.flags.setdefault(flag, Flag(flag, self.paragraphs.get(key, key), "visit", self.line))
        return flags[-1]

    def once(self, what: str) -> str:
        """A new flag. It is named after what it guards, not its line, so that saves outlive edits."""
        stem = f"once:{self.here}:{what}"
        key = stem if stem not in self.flags else f"{stem}:{self._repeat(stem)}"
        self.flags[key] = Flag(key, self.paragraphs.get(self.here, ""), "once", self.line)
        return key

    def _repeat(self, stem: str) -> int:
        self._repeats[stem] = self._repeats.get(stem, 1) + 1
        return self._repeats[stem]
