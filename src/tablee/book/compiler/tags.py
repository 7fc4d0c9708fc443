"""The {tags} that end a line."""

import re
from collections.abc import Iterable

from tablee.base.i18n import catalogue
from tablee.book.compiler.conditions import read_condition
from tablee.book.compiler.keywords import TAGS, plain
from tablee.book.compiler.names import Mistake, Names
from tablee.book.program import Condition, Has, Not, all_of

_ = catalogue(__file__)

CONDITIONS = ("when", "unless")
GUARDS = (*CONDITIONS, "once")
_REPEATABLE = (*CONDITIONS, "cost", "then", "answer")
_WITH_VALUE = (
    *_REPEATABLE, "spell", "add", "rounds", "after", "damage", "number", "title", "maximum", "start", "hits", "stake",
)  # fmt: skip


def whole_number(text: str, low: int, high: int) -> int:
    digits = plain(text).replace(" ", "")
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", digits) or not low <= int(digits) <= high:
        message = _.later("`{text}` must be a whole number from {low} to {high}.", text=text, low=low, high=high)
        raise Mistake(message)
    return int(digits)


def is_tag(text: str) -> bool:
    """Whether braces at the end of prose are meant as a tag, even a misspelt one."""
    return TAGS.meaning(text) == "once" or TAGS.opening(text)[0] in CONDITIONS or bool(re.match(r"\w+ ?:", text))


class Tags:
    """A wrong tag is reported and left out, so that the rest of its line is still read."""

    def __init__(self, written: Iterable[str], allowed: Iterable[str], names: Names) -> None:
        self._names, self._allowed = names, tuple(allowed)
        self._values: dict[str, list[str]] = {}
        for tag in written:
            for part in [tag] if ":" in tag else tag.split(","):
                try:
                    self._read(part)
                except Mistake as mistake:
                    names.report(mistake.kind, mistake.message)

    def _read(self, tag: str) -> None:
        word, colon, value = (part.strip() for part in tag.partition(":"))
        meaning = TAGS.meaning(word)
        if meaning is None and not colon and TAGS.opening(word)[0] in _WITH_VALUE:
            meaning, value = TAGS.opening(word)
        if meaning is None:
            unknown = _.later("There is no tag `{name}`.", name=word)
            raise Mistake(self._names.speller.suggesting(unknown, word, TAGS.words(self._allowed)))
        if meaning not in self._allowed:
            raise Mistake(_.later("The tag `{name}` has no meaning on this line.", name=word))
        if meaning in _WITH_VALUE and not value:
            raise Mistake(_.later("The tag `{name}` needs a value after a colon.", name=word))
        if meaning not in _WITH_VALUE and value:
            raise Mistake(_.later("The tag `{name}` takes no value.", name=word))
        if meaning in self._values and meaning not in _REPEATABLE:
            raise Mistake(_.later("The tag `{name}` is given twice.", name=word))
        self._values.setdefault(meaning, []).append(value)

    def __contains__(self, meaning: str) -> bool:
        return meaning in self._values

    def imply(self, meaning: str) -> None:
        self._values.setdefault(meaning, [""])

    def text(self, meaning: str, separator: str = ",") -> str:
        return separator.join(self._values.get(meaning, ()))

    def number(self, meaning: str, low: int, high: int, default: int) -> int:
        return whole_number(self.text(meaning), low, high) if meaning in self else default

    def condition(self) -> Condition:
        wanted = [read_condition(text, self._names) for text in self._values.get("when", ())]
        unwanted = [Not(read_condition(text, self._names)) for text in self._values.get("unless", ())]
        return all_of(*wanted, *unwanted)

    def guard(self, what: str, *conditions: Condition) -> tuple[Condition, str]:
        """An instruction's `when` and `once`. `conditions` stand in for the tags' own, if they are already read."""
        when = all_of(*conditions) if conditions else self.condition()
        if "once" not in self:
            return when, ""
        once = self._names.once(what)
        return all_of(when, Not(Has(once))), once
