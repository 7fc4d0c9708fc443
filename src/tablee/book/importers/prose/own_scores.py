"""The scores that a book adds to the usual ones, such as Fear or arrows."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from tablee.book.compiler.keywords import FAMILIES, plain
from tablee.book.importers.prose.lexicon import lexicon
from tablee.book.naming import counts_things, own_unit

MAX_OWN_SCORES = 20
_NAME = r"[A-ZÀ-Ý][^\W\d]{2,20}"
_COUNTED_IN_POINTS = re.compile(
    rf"\b(?:[0-9]+|un|one|deux|two|trois|three) (?:points? (?:de |d['’]|of )({_NAME})\b|({_NAME}) [Pp]oints?\b"
    r"|(?:points? )?(?:to|from|à|de) (?:your|votre) (?:total d(?:e |['’]))?([A-ZÀ-Ý]{3,20})\b)"
)
_DECLARED = re.compile(
    r"(?:Keep (?:count|track) of your |Tenez le compte de vos |Tenez à jour votre total d(?:e |['’]))([^\W\d]{3,20})"
    r"(?: score)?\s?[,:] [\w ]{1,12} (?:starts at|part de) ([0-9]{1,4}|z[eé]ro) "
    r"(?:and never goes past|et ne dépasse jamais) ([0-9]{1,4})\."
)
_NOT_OWN_SCORES = ("attack", "attaque", "force", "adventure", "vie", "life", "hit", "initial", "end", "hab")


@dataclass
class OwnScores:
    by_word: dict[str, str] = field(default_factory=dict)
    """By each word for them, without accents."""
    starts: dict[str, int] = field(default_factory=dict)
    maxima: dict[str, int] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(self.by_word.values()))


def own_scores_of(introduction: Iterable[str], paragraphs: Iterable[str], language: str) -> OwnScores:
    """Those that the introduction tells the reader to keep, as our printed books do, and those counted in points."""
    scores = OwnScores()
    for name, start, maximum in (each for text in introduction for each in _DECLARED.findall(" ".join(text.split()))):
        if _is_free(name := name.lower(), language) and int(maximum):
            scores.starts[name], scores.maxima[name] = int(start) if start.isdecimal() else 0, int(maximum)
    found = (each for text in paragraphs for each in _COUNTED_IN_POINTS.finditer(text))
    counts = Counter(next(filter(None, each.groups())).lower() for each in found)
    free = [word for word, _count in counts.most_common() if _is_free(word, language)]
    for name in list(dict.fromkeys([*scores.starts, *free]))[:MAX_OWN_SCORES]:
        scores.by_word[plain(name)] = name
        singular = own_unit(name, language).noun(1)
        if name in scores.starts and counts_things(name) and (plain(singular),) not in lexicon(language):
            scores.by_word[plain(singular)] = name
    return scores


def _is_free(word: str, language: str) -> bool:
    is_a_keyword = any(family.meaning(word) for family in FAMILIES.values())
    return not is_a_keyword and (plain(word),) not in lexicon(language) and plain(word) not in _NOT_OWN_SCORES


def declares_a_score(sentence: str) -> bool:
    return bool(_DECLARED.search(" ".join(sentence.split())))
