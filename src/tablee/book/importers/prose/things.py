"""Names and amounts, as a clause words them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from tablee.book.compiler.effects import MAX_DICE, MAX_NUMBER, MAX_SIDES
from tablee.book.compiler.keywords import plain
from tablee.book.importers.manuscript import flag_name
from tablee.book.importers.prose.meanings import PRONOUN, Name
from tablee.book.importers.prose.words import Word, Words, has, tagged

MAX_PRICE = 999
_SAME = {
    "golden": "gold", "or": "gold", "dore": "gold", "clef": "cle", "argente": "argent", "wooden": "wood",
    "bague": "anneau", "flacon": "fiole", "phial": "vial", "magical": "magic", "knive": "knife", "torche": "torch",
}  # fmt: skip
_EMPTY = {
    "de", "d", "du", "des", "en", "of", "the", "le", "la", "l", "a", "an", "un", "une", "s", "in", "dans", "special",
    "coil", "length", "piece", "bunch", "pair", "rouleau", "morceau", "paire",
    "small", "little", "tiny", "petit", "petite", "particular", "precious", "precieux", "precieuse", "same", "meme",
}  # fmt: skip
# French adjectives that stand before their noun.
_LEADING = {
    "grand", "grande", "gros", "grosse", "vieux", "vieil", "vieille", "beau", "bel", "belle", "long", "longue", "lourd",
    "lourde", "solide", "etrange", "magnifique", "superbe", "mince", "fin", "fine", "joli", "jolie", "bon", "bonne",
    "minuscule", "curieux", "curieuse", "mysterieux", "mysterieuse", "robuste", "ancien", "ancienne", "splendide",
}  # fmt: skip
_VAGUE = (["item"], ["object"], ["thing"], ["objet"], ["chos"], ["chose"], ["tout"], ["lot"], ["everything"], ["butin"])
_BACK_REFERENCE = re.compile(
    r"(?:(?:the|your|an?|la|le|les|votre|vos|ton|ta|une?) |l')?"
    r"(?:(?:new|latest|precious|nouve\w+|dernier\w*|precieu\w+) )?"
    r"(?:acquisition|find|possession|purchase|trouvaille|achat|emplette)s?|"
    r"(?:(?:this|these|that|ce|cet|cette|ces) (?:\w+ )?|(?:\w+ )?(?:new|latest|nouve\w+) )"
    r"(?:acquisition|find|possession|purchase|discovery|item|object|prize|gift|present|reward|treasure|"
    r"trouvaille|achat|decouverte|objet|cadeau|don|recompense|tresor|butin)s?"
)
"""It stands for a thing that was just named, as a pronoun does."""
_BREAKS = ("shatters", "breaks", "snaps", "falls", "slips", "lies", "glows", "vanishes", "crumbles", "hangs")
_TOLD_OF_IT = (
    "semble|semblent|apparait|parait|brille|brillent|repose|reposent|git|pend|luit|scintille|traine|se|"
    "pose[e]|posees|poses|accroche[e]|suspendu[e]|pendu[e]|cache[e]|dissimule[e]|"
    "vole IN eclats|(constitue[e]|orne[e]|grave[e]|incruste[e]|serti[e]|faite) OF"
)
_POSSESSIVES = ("son", "sa", "ses", "leur", "his", "her", "their", "its")
_CONTAINERS = ("vial", "flask", "bottl", "jar", "pot", "sprig", "fiol", "fiole", "bouteill", "brin", "sachet", "gouss")
_DETERMINERS = ("A", "THE", "N", "YOUR", "OF", "some", "any", "pair", "THAT")
_SMALL_WORDS = ("OF", "IN", "THE", "'s")
_TRAILING = re.compile(r"\w{2,}(?:ing|ed)|left|hidden|written|too|somewhere|back|up|down|out|too|again|first|itself")


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    singular = re.sub(r"(?<=\w\w[^s])[sx]$", "", word)
    return _SAME.get(singular) or _SAME.get(singular.removesuffix("e")) or re.sub(r"(?<=\w{4})e{1,2}$", "", singular)


_LEADING_STEMS = frozenset(map(stem, _LEADING))


def stems_of(text: str) -> list[str]:
    return [stem(word) for word in re.findall(r"\w+", plain(text)) if word not in _EMPTY]


def name_of(words: Sequence[Word], sentence: str, language: str) -> Name:
    """The thing that a noun phrase names, or `PRONOUN` if it names none."""
    count = next((int(word.value) for word in words[:2] if word.tag == "N"), 1)
    quoted = [word for word in words if word.tag == "QUOTED"]
    kept = quoted or list(words)
    while kept and kept[0].tag in (*_DETERMINERS, "IT", "tel", "telle"):
        del kept[0]
    if language == "en" and not quoted and kept:
        verb = next((place for place, word in enumerate(kept) if place and word.tag in _BREAKS), None)
        kept = kept[:verb]
    if language == "en" and not quoted:
        kept = kept[: next((place for place, word in enumerate(kept) if place and _trails(word, kept, place)), None)]
    if language == "fr" and not quoted and (told := Words(kept).find(_TOLD_OF_IT)):
        kept = kept[: told.start or None]
    whose = (at for at, pair in enumerate(pairwise(kept)) if at and pair[1].text.lower() in _POSSESSIVES)
    kept = kept[: next(whose, None)] if language and not quoted else kept
    text = flag_name(re.sub("[*_]", "", sentence[kept[0].start : kept[-1].end])) if kept else ""
    if not (stems := stems_of(text)) or stems in _VAGUE:
        return PRONOUN
    if text.islower() and not quoted and _BACK_REFERENCE.fullmatch(plain(sentence[words[0].start : kept[-1].end])):
        return PRONOUN
    if language == "fr":
        head = next((each for each in stems if each not in _LEADING_STEMS), stems[0])
    else:
        head = (stems_of(re.split(r" (?:of|in) ", text, flags=re.IGNORECASE)[0]) or stems)[-1]
    stands_out = bool(quoted) or all(word.text[0].isupper() for word in kept if word.tag not in _SMALL_WORDS)
    inside = stems[stems.index(head) + 1 :] if head in _CONTAINERS else []
    content = (inside[0] if language == "fr" else inside[-1]) if inside else ""
    spelt = text.lower() if text.isupper() and not quoted else text
    return Name(spelt, head, frozenset(stems), "item", stands_out, count, content)


def reads_as_a_name(phrase: str, language: str) -> bool:
    """Whether a noun phrase, such as `the silver key`, is read whole as one thing even with no quotation marks."""
    words = tagged(phrase, (), language, {})
    if not (found := words.are("<article: A|THE|YOUR>? <name: $name> STOP")):
        return False
    name = name_of(found.words[:-1], phrase, language)
    is_whole = name.stems == set(stems_of(phrase[found["name"][0].start :]))
    return is_whole and bool(found["article"] or phrase[0].isupper())


def _trails(word: Word, words: Sequence[Word], place: int) -> bool:
    """In `a key lying on the floor` the name stops early, and in `a small glowing orb` it does not."""
    if word.text[0].isupper() or "'s" in (word.tag, words[place - 1].tag):
        return False
    is_last = place == len(words) - 1 or not words[place + 1].tag.islower() or _TRAILING.fullmatch(words[place + 1].tag)
    is_participle = bool(_TRAILING.fullmatch(word.tag) and is_last) and word.tag not in ("string", "earring", "seed")
    return is_participle or words[place - 1].text.isupper()


def listed_apart(words: Sequence[Word]) -> list[list[Word]]:
    parts: list[list[Word]] = [[]]
    for word in words:
        if word.tag in ("COMMA", "AND", "OR"):
            parts.append([])
        else:
            parts[-1].append(word)
    return [part for part in parts if part]


def amount_of(words: Sequence[Word]) -> str | None:
    """`3` or `2d6+1`. None if there is none, or it is past a limit."""
    found = Words(words).find("(<dice: D> | <count: $num> <thrown: DICE>?) (<sign: PLUS|MINUS|MORE|LESS> <more: N>)?")
    if not found:
        return None
    if not (found["dice"] or found["thrown"]):
        return str(found.number("count")) if found.number("count") <= MAX_NUMBER else None
    dice = str(found["dice"][0].value) if found["dice"] else f"{found.number('count')}d6"
    return with_bonus(dice, found.number("more") * (-1 if has(found["sign"], "MINUS", "LESS") else 1))


def with_bonus(dice: str, bonus: int) -> str | None:
    count, sides = map(int, dice.split("d"))
    if not (1 <= count <= MAX_DICE and 2 <= sides <= MAX_SIDES and abs(bonus) <= MAX_NUMBER):
        return None
    return f"{count}d{sides}{bonus:+}" if bonus else f"{count}d{sides}"


def score_of(words: Sequence[Word]) -> str:
    """The key of the score that they name, or nothing."""
    score = next((str(word.value) for word in words if word.tag == "SCORE"), "gold" if has(words, "GOLD") else "")
    return f"start_{score}" if has(words, "START") and score in ("skill", "stamina", "luck", "power") else score
