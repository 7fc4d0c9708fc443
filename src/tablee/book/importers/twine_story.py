"""What a whole Twine story says of its names and variables, which one passage cannot tell."""

import re
from collections.abc import Mapping
from itertools import islice

from tablee.base.textfiles import fold
from tablee.book.compiler import paragraph_key
from tablee.book.compiler.keywords import CONNECTIVES
from tablee.book.importers.manuscript import Passage
from tablee.book.importers.twine_syntax import STRING

MAX_WAYS = 50
SWITCHED = {"true": True, "1": True, "false": False, "0": False}
SET = re.compile(r"\$(\w+)\s*(?:to\b|=(?!=))\s*([^,;)>\]]*)")
RANDOM = re.compile(r"\((?:random|either|shuffled):|\b(?:random|randomFloat|either|pluck)\(", re.IGNORECASE)
_VARIABLE = re.compile(r"(?:\$|\b_)(\w+)")
_CHANGED_OTHERWISE = re.compile(r"\$(\w+)\s*[+*/%-][=+-]|(?:\+\+|--|\binto\s+|\bbind\s+|[\"'])\$(\w+)")
_LEADS_ON = re.compile(
    r"(?:\(|<<)(?:go-?to|redirect|link[\w-]*|click[\w-]*|button|display|include)\b"
    r"[^\[\n]{0,300}?(?:\[|>>|$)|\[\[[^\[\]\n]{0,300}\]",
    re.MULTILINE | re.IGNORECASE,
)
_GIVES_WORDS = r"\(?(?:prompt|either|datamap|dm|(?:text-?)?(?:colou?r|style)|font|css|align)[:(]"
_OPENS_WORDS = re.compile(rf"[\"']|{_GIVES_WORDS}")
_WORDING = re.compile(rf"{STRING}|{_GIVES_WORDS}|[\s,+)]")
_GEAR = re.compile("inv|item|weapon|armou?r|gear|equip|bag|pack|objet|arme|sac|foe|enem|ennemi|monst", re.IGNORECASE)
_PART_OF_A_NAME = re.compile(r"[^\W\d_][a-zà-ÿ]{2,}|[A-Z]{2,}(?![a-z])|\b[a-z]{2}\b")
_NO_THING = {"has", "have", "had", "got", "the", "was", "did", "not", "est", "les", "une", "des", "pas"}
_TESTED = re.compile(r"(not\s+|!)?\$(\w+)(?:\s*(is not|isnot|is|neq|eq|gt|===?|!==?|>)\s*(true|false|0|1))?")
_VISITED = re.compile(rf"(?:\(history:\s*\)\s*contains|\(visited:|(?:visited|hasVisited)\()\s*({STRING})\s*\)?")


class Story:
    def __init__(self, names: Mapping[str, str], text: str) -> None:
        self.names = names
        """Each passage's name in our format."""
        self.returns: list[tuple[Passage, int, str]] = []
        """Each link back to wherever the reader came from, with its line and its words."""
        assigned = SET.findall(text)
        others = {name for name, value in assigned if value.strip() not in SWITCHED}
        others.update(name for names in _CHANGED_OTHERWISE.findall(text) for name in names)
        self.switches = {name for name, _value in assigned} - others
        """The variables that are only ever on or off."""
        in_links = {name for found in _LEADS_ON.findall(text) for name in _VARIABLE.findall(found)}
        self._wording = {name for name, value in assigned if _OPENS_WORDS.match(value)}
        """The variables that only ever hold words to show, such as the hero's name."""
        self._wording -= {name for name, value in assigned if not _OPENS_WORDS.match(value) or _GEAR.search(name)}
        self._wording -= in_links
        self._counts = others - self._wording
        parts = (part for name in self.switches | self._counts for part in _PART_OF_A_NAME.findall(name))
        self.kept_track_of = {fold(part) for part in parts} - _NO_THING
        """The words in the names of the other variables, such as `key` for `$hasKey`."""

    def target(self, name: str) -> str:
        return self.names.get(name := " ".join(name.split()), name)

    def fitting(self, target: str) -> list[str]:
        """The passages that a name such as `$colour door` or `(print: $colour) door` could stand for."""
        before, *others = re.split(r"\([\w-]+:.*\)|<<.*>>|\$\w+", target)
        if not others or not (before + others[-1]).strip():
            return []
        fits = (name for name in self.names if name.startswith(before) and name.endswith(others[-1]))
        return [self.names[name] for name in islice(fits, MAX_WAYS)]

    def sets_only_words(self, arguments: str) -> bool:
        """Whether a `set` gives a name or a look, which changes no score, item or link."""
        found = re.fullmatch(r"\$(\w+)\s*(?:to\b|=)(.*)", arguments, re.DOTALL)
        return bool(found and found[1] in self._wording and not _WORDING.sub("", found[2]))

    def changes_a_count(self, text: str) -> bool:
        return bool(_CHANGED_OTHERWISE.search(text)) or any(name in self._counts for name, _value in SET.findall(text))

    def is_about_the_game(self, condition: str) -> bool:
        return bool(RANDOM.search(condition) or set(_VARIABLE.findall(condition)) - self._wording)

    def condition(self, text: str, language: str) -> str:
        """The same in our format, or nothing."""

        def word(meaning: str) -> str:
            return CONNECTIVES.spelled(meaning, language)

        parts = []
        for place, part in enumerate(re.split(r"\s(and|or|&&|\|\|)\s", " ".join(text.split()))):
            if place % 2:
                parts.append(word("all" if part in ("and", "&&") else "any"))
            elif (visited := _VISITED.fullmatch(part)) and visited[1][1:-1] in self.names:
                parts.append(f"{word('visited')} {paragraph_key(self.target(visited[1][1:-1]))}")
            elif (tested := _TESTED.fullmatch(part)) and tested[2] in self.switches:
                differs = tested[3] in ("is not", "isnot", "neq", "!=", "!==", ">", "gt")
                if tested[3] in (">", "gt") and tested[4] != "0":
                    return ""
                holds = SWITCHED[tested[4] or "true"] ^ differs ^ bool(tested[1])
                parts.append(tested[2] if holds else f"{word('negation')} {tested[2]}")
            else:
                return ""
        return " ".join(parts)
