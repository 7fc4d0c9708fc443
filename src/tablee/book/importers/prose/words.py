"""A sentence as tagged words, and patterns over those tags."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose.lexicon import DROPPED, VERBS, Entry, lexicon
from tablee.book.importers.prose.parts import PARTS

_PIECE = re.compile(
    r"(?P<dice>[0-9]{0,2}d[0-9]{1,3}\b)|(?P<number>[0-9]{1,6})"
    r"|(?P<word>\b(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu)'(?=\s?\w|[*_\"“«])|[^\W\d_]+?(?=n't\b)|n't\b"
    r"|(?<=\w)'(?:s|ve|re|ll|d)\b|[^\W\d_]+)"
    r"|(?P<range>(?<=[0-9])\s?-\s?(?=[0-9]))|"
    r"(?P<minus>(?!^-\s)(?<!\w)-(?=\s?[0-9]))|(?P<sign>[,;:=()\[\]?!.…+/]|(?<!\w)-|"
    r"-(?!\w))"
)
_SIGNS = {",": "COMMA", "(": "OPEN", "[": "OPEN", ")": "CLOSE", "]": "CLOSE", "?": "QUERY", "+": "PLUS", "/": "OR"}
_AFTER_IF = ("oui", "tel", "elle", "elles", "on", "c'", "besoin", "personne", "quelqu'", "rien", "tout", "tous", "je")
_AMBIGUOUS = {"de", "des", "die", "s'", "should", "if", "else", "si", "end", "hab", "ou"}
_WONDERING = (
    ["comme"], ["meme"], ["voir"], ["demande"], ["demandez"], ["demander"], ["savoir"], ["verifier"],
)  # fmt: skip
_BEFORE_ELSE = (
    "nothing", "something", "someone", "somewhere", "anywhere", "everywhere", "nobody", "nowhere", "what", "little",
    "much",
)  # fmt: skip
_SPELT_OUT = {"ca": "can", "wo": "will"}
_PATTERN_PART = re.compile(r"\$(\w+)|<(\w+):|\{[0-9,]+\}|\(\?[=!]|([\w']+)(?:\[(\w)\])?|.")


@dataclass(unsafe_hash=True, slots=True)
class Word:
    """Never changed. It is not frozen, which would make a long book's words much slower to build."""

    tag: str
    """In capitals, from the lexicon; or the word itself, in lower case without accents."""
    text: str
    """As the author wrote it."""
    start: int
    end: int
    value: int | str = 0


class Found:
    def __init__(self, words: "Words", match: re.Match[str]) -> None:
        self._words, self._match = words, match
        self.start, self.end = words.place_of(match.start()), words.place_of(match.end())
        self.words = words.all[self.start : self.end]
        self.sentence, self.language = words.sentence, words.language

    def __getitem__(self, group: str) -> Sequence[Word]:
        if group not in self._match.re.groupindex or self._match.start(group) < 0:
            return ()
        start, end = map(self._words.place_of, self._match.span(group))
        return self._words.all[start:end]

    def has(self, *tags: str) -> bool:
        return has(self.words, *tags)

    def goes_on_with(self, pattern: str) -> bool:
        return bool(self._words.at(self.end, pattern))

    def number(self, group: str) -> int:
        return next((int(word.value) for word in self[group] if word.tag in ("N", "A")), 0)


class Words:
    def __init__(self, words: Sequence[Word], sentence: str = "", language: str = "") -> None:
        self.all, self.sentence, self.language = words, sentence, language
        tags = [f"{word.tag} " for word in words]
        self._tags, self._offsets = "".join(tags), [0, *accumulate(map(len, tags))]

    def part(self, start: int, end: int) -> "Words":
        """Those words as a sentence of their own."""
        words = [word for word in self.all[start:end] if word.tag != "STOP"]
        return Words([*words, self.all[-1]], self.sentence, self.language)

    def place_of(self, offset: int) -> int:
        return bisect_left(self._offsets, offset)

    def at(self, place: int, pattern: str) -> Found | None:
        match = _compiled(pattern).match(self._tags, self._offsets[place])
        return Found(self, match) if match else None

    def first_to_match(self, place: int, patterns: re.Pattern[str]) -> int | None:
        """Its rank among the patterns given to `any_of`."""
        match = patterns.match(self._tags, self._offsets[place])
        return match.lastindex - 1 if match and match.lastindex else None

    def find(self, pattern: str) -> Found | None:
        return next(self.find_all(pattern), None)

    def find_all(self, pattern: str) -> Iterator[Found]:
        return (Found(self, match) for match in _compiled(pattern).finditer(self._tags))

    def are(self, pattern: str) -> Found | None:
        match = _compiled(pattern).fullmatch(self._tags)
        return Found(self, match) if match else None


def has(words: Sequence[Word], *tags: str) -> bool:
    return not {word.tag for word in words}.isdisjoint(tags)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^ ])(?:{_expression(pattern)})")


def any_of(patterns: Sequence[str]) -> re.Pattern[str]:
    """Most clauses match no pattern, and one expression says so much sooner than a hundred."""
    unnamed = (re.sub(r"\(\?P<\w+>", "(?:", _expression(pattern)) for pattern in patterns)
    return re.compile("|".join(f"(?:{each})()" for each in unnamed))


@cache
def _expression(pattern: str) -> str:
    """A regular expression whose letters are tags. `_` is any word, `<name: …>` a group, and `mort[e]` two words."""

    def translated(part: re.Match[str]) -> str:
        if part[1]:
            return "(?:[^A-Z ]+ )" if part[1] == "w" else f"(?:{_expression(PARTS[part[1]])})"
        if part[2]:
            return f"(?P<{part[2]}>"
        if part[3] and part[3] != "_":
            return f"(?:{part[3]}{part[4]}? )" if part[4] else f"(?:{part[3]} )"
        return {"_": "(?:[^ ]+ )", "(": "(?:", ">": ")", " ": ""}.get(part[0], part[0])

    return _PATTERN_PART.sub(translated, pattern)


def tagged(text: str, given: Sequence[Word], language: str, own_scores: Mapping[str, str]) -> Words:
    """`given` are the stretches of the text that are already one word: references, speech and quoted names."""
    pieces: list[Word] = []
    folded, start = plain(text), 0
    for known in (*given, Word("STOP", "", len(text), len(text))):
        pieces += [_piece(found, text) for found in _PIECE.finditer(folded, start, known.start)]
        pieces.append(known)
        start = known.end
    return Words(_tidied(list(_looked_up(pieces, text, language, own_scores))), text, language)


def _piece(found: re.Match[str], text: str) -> Word:
    start, end = found.span()
    word = Word(found[0], text[start:end], start, end)
    match found.lastgroup:
        case "word" if word.tag in _SPELT_OUT and text[end : end + 2] in ("n'", "n’"):
            return replace(word, tag=_SPELT_OUT[word.tag])
        case "dice":
            return replace(word, tag="D", value=found[0] if found[0][0] != "d" else f"1{found[0]}")
        case "number":
            return replace(word, tag="N", value=int(found[0]))
        case "range":
            return replace(word, tag="TO")
        case "minus":
            return replace(word, tag="MINUS")
        case "sign":
            return Word(_SIGNS.get(found[0], "COLON"), word.text, start, end)
    return word


def _looked_up(pieces: list[Word], text: str, language: str, own_scores: Mapping[str, str]) -> Iterator[Word]:
    known, tags, place = lexicon(language), [piece.tag for piece in pieces], 0
    openers = _openers(language)
    while place < len(pieces):
        if tags[place] not in openers and tags[place] not in _AMBIGUOUS and tags[place] not in own_scores:
            yield pieces[place]
            place += 1
            continue
        placed = _by_its_place(pieces, place) if tags[place] in _AMBIGUOUS else None
        length, entry = 1, placed or _own_score(tags[place], own_scores)
        for tried in range(0 if entry else openers.get(tags[place], 0), 0, -1):
            if entry := known.get(tuple(tags[place : place + tried])):
                length = min(tried, len(pieces) - place)
                break
        first, last = pieces[place], pieces[place + length - 1]
        if length == 1 and first.text in ("à", "À"):
            entry = "TO", 0
        if entry is None:
            yield first
        elif entry[0] != DROPPED:
            yield Word(entry[0], text[first.start : last.end], first.start, last.end, entry[1])
        place += length


@cache
def _openers(language: str) -> dict[str, int]:
    """For each word, the length of the longest phrase that it opens."""
    return {phrase[0]: len(phrase) for phrase in sorted(lexicon(language), key=len)}


def _own_score(tag: str, own_scores: Mapping[str, str]) -> Entry | None:
    return ("SCORE", own_scores[tag]) if tag in own_scores else None


def _by_its_place(pieces: list[Word], place: int) -> Entry | None:
    """The words that only their accent or their neighbours tell apart."""
    word, before = pieces[place], [piece.tag for piece in pieces[max(0, place - 2) : place]]
    following = pieces[place + 1].tag if place + 1 < len(pieces) else ""
    if word.tag in ("de", "des"):
        is_thrown = len(before) == 2 and before[0] in ("lancez", "jetez") and before[1] in ("N", "un", "deux", "trois")
        return ("DICE", 0) if is_thrown or word.text.lower() in ("dé", "dés") else None
    if word.tag == "die" and before[-1:] and before[-1] in ("N", "a", "one", "the", "single", "another", "two"):
        return "DICE", 0
    if word.tag == "s'" and following in ("il", "ils") and before[-1:] not in _WONDERING:
        return "IF", 0
    if word.tag == "should" and following == "you":
        return "IF", 0
    if word.tag == "if" and before[-1:] in (
        ["as"],
        ["than"],
        ["even"],
        ["see"],
        ["wonder"],
        ["wondering"],
        ["asks"],
        ["ask"],
    ):
        return "whether", 0
    if word.tag == "else" and before[-1:] and before[-1] in _BEFORE_ELSE:
        return "other", 0
    if word.tag == "si" and (before[-1:] in _WONDERING or _is_hardly(pieces, place)):
        return "whether", 0
    if (
        word.tag == "si"
        and following.islower()
        and pieces[place + 1].text.islower()
        and following not in _AFTER_IF
        and following not in _openers("fr")
    ):
        return "so", 0
    if word.text in ("END", "HAB") and "N" in (*before[-1:], following):
        return "SCORE", "stamina" if word.text == "END" else "skill"
    if word.tag == "ou" and word.text.lower() == "où":
        return "PLACE", 0
    return None


def _is_hardly(pieces: list[Word], place: int) -> bool:
    """The `si` of `c'est à peine si` asks nothing."""
    return [piece.tag for piece in pieces[max(0, place - 3) : place]] == ["est", "a", "peine"]


def _tidied(words: list[Word]) -> list[Word]:
    kept: list[Word] = []
    for word in words:
        last = kept[-1].tag if kept else "COMMA"
        if word.tag in ("COMMA", "COLON") and last in ("COMMA", "COLON", "IF"):
            continue
        if kept and (word.tag, last) in (("STOP", "COMMA"), ("STOP", "COLON"), ("WAY", "BY"), ("WAY", "IN")):
            kept.pop()
        if (
            word.tag in ("N", "A", "THE", "YOUR")
            and last == "THEN"
            and kept[-2:][0].tag in VERBS
            and kept[-2].text.endswith(("ez", "s"))
        ):
            kept.pop()  # vous perdez alors 2 points
        if (
            word.tag == "YOU"
            and last in VERBS
            and word.text.lower() in ("toi", "vous")
            and word.start == kept[-1].end + 1
            and last in ("DEDUCT", "ADD")
        ):
            continue  # enlève-toi
        if word.tag == "TOGETHER" and last == "WAY":
            continue  # turn to 5 at once
        if word.tag in ("die", "DICE", "faces") and (dice := _unusual_dice([*kept[-4:], word])):
            kept = [*(each for each in kept if each.start < dice.start), dice]
        elif word.tag == "N" and _continues_a_number(word, kept):
            kept[-1] = replace(kept[-1], tag="N", value=int(kept[-1].value) + int(word.value), end=word.end)
        elif (word.tag in VERBS and last in ("A", "THE", "YOUR") and _is_noun(word, kept)) or (
            last == "CODE" and word.text.isupper() and word.text.isalpha()
        ):
            kept.append(replace(word, tag=plain(word.text).replace(" ", "_")))
        elif word.tag in ("N", "A") and [each.tag for each in kept[-3::2]] == ["NOT", "THAT"]:
            kept[-3:] = [kept[-2], word]  # ne perdez que 2
        else:
            kept.append(word)
    return kept


def _unusual_dice(words: Sequence[Word]) -> Word | None:
    """If the words end in `two 8-sided dice` or `deux dés à 8 faces`, those as one word."""
    found = Words(words).find("<count: $num> (<sides: N> sided (die|DICE)|DICE TO <faces: N> faces) (?!_)")
    if not found:
        return None
    dice = f"{found.number('count')}d{found.number('sides') or found.number('faces')}"
    return Word("D", dice, found.words[0].start, words[-1].end, dice)


def _continues_a_number(word: Word, before: Sequence[Word]) -> bool:
    """As in twenty-five, or dix-huit."""
    if not before or before[-1].tag != "N" or not (word.text + before[-1].text).isalpha():
        return False
    return int(before[-1].value) in range(10, 100, 10) and int(word.value) < 10


def _is_noun(word: Word, before: Sequence[Word]) -> bool:
    """`a note` and `une lance` are things; in `vous la prenez`, the article is a pronoun."""
    if word.tag in ("FIGHT", "WOUND", "TEST") or plain(word.text).endswith(("ez", "er", "re", "ir")):
        return False
    return not (len(before) > 1 and before[-2].tag in ("YOU", "NOT"))
