"""A potion that is found, and may be drunk whenever the reader likes."""

import re
from collections.abc import Sequence
from functools import cache, partial
from itertools import islice

from tablee.book.compiler.keywords import POTIONS, SCORES
from tablee.book.importers.prose.belongings import Belongings, are_alike, effects_in
from tablee.book.importers.prose.idioms.matching import (
    Wording,
    claim,
    count,
    is_denied,
    list_afterthought,
    meanings_of,
    part,
    reword,
    text_of,
)
from tablee.book.importers.prose.idioms.reading import MAX_DECLARATIONS, Idioms
from tablee.book.importers.prose.meanings import UNDERSTOOD, Change, Foe, Keep, Name, Narration, Sentence
from tablee.book.importers.prose.plan import RuleLine
from tablee.book.importers.prose.things import name_of
from tablee.book.importers.prose.words import Words
from tablee.games.df28.hero import CLASSIC_TOTALS, RESTORES

_KIND = "(?:potion|elixir|draught|tonic|philtre)"
_FOUND = Wording(
    _KIND,
    r"(?P<lead>\byou (?:also )?(?:find|discover|take|receive|are given)|\b(?:gives|hands) you"
    r"|\band (?:are \w+ to )?(?:find|discover)|\b(?:vous|tu) (?:y )?(?:trouve|decouvre|recoi|receve|prene|prend)[sz]"
    rf"|\b(?:vous|te) (?:donne|tend|remet)) (?:an?|une?) (?P<name>(?:[a-z]+ )?{_KIND}"
    r"(?: (?:of|de|d') (?:good |bonne )?[a-z]+| (?!qui\b|que\b|which\b|that\b|inside\b|dans\b)[a-z]+(?= "
    r"*(?:[.,]|qui\b)))?)\b",
)
_IT = f"(?:which|that|it|this {_KIND}|the {_KIND}|qui|elle|il|cette potion|cet elixir)"
_RESTORES = (
    "(?:(?:will |vous |te )?(?:restores?|regain|recover|heals?|rend(?:ra)?|redonne(?:ra)?|retabli(?:t|ra?)|ramener?a?"
    "|recuperer|regagner|(?:fait|fera) (?:recuperer|regagner)))"
)
_EFFECT = (
    f"{_RESTORES} (?:(?:up to )?(?P<n>$n) (?:points? )?(?:of |de |d')?(?P<some>$total)(?: points?)?"
    "|$your (?P<all>$total)(?: score)? (?:to its (?:initial|starting) (?:level|value|score|total)"
    "|a son (?:niveau|total) (?:initial|de depart)))"
)
_WHEN = (
    "(?:at any time|whenever you (?:like|wish|want)|a tout moment|quand $you (?:le )?(?:voulez|voudrez|veux|souhaitez))"
    r"(?: \(?(?:except|but not|sauf|mais pas) (?:during|in|pendant|en|au cours d') (?:a |un |le )?$fight\)?)?"
)
_AT_WILL = f"(?:you (?:can|may) drink it|(?:vous pou(?:v|rr)ez|tu peux) l[ae] boire) {_WHEN}"
_THEN = "(?: ?[.,;]? ?)"
_USE = Wording(
    "",
    f"(?: inside)?{_THEN}{_IT} {_EFFECT}(?: when (?:drunk|you drink it))?{_THEN}(?:and |et )?{_AT_WILL}",
    f"(?: inside)?{_THEN}{_AT_WILL}(?:{_THEN}(?:to|pour|and it|et elle|{_IT}) {_EFFECT})?",
    "(?: inside)? (?:which you (?:can|may) drink|que (?:vous pou(?:v|rr)ez|tu peux) boire) "
    f"{_WHEN}(?: (?:to|pour) {_EFFECT})?",
)
_DEFINED = Wording(
    _KIND,
    f"(?:an?|the|this|$your|une?|l[ea]|l'|cette|cet) (?P<name>(?:[a-z]+ )?{_KIND}(?: (?:of|de|d') [a-z]+)?) {_EFFECT}"
    f"(?: (?:when (?:drunk|you drink it)|quand $you l[ae] buvez))?(?: (?:and can be drunk|et se boit) {_WHEN})?",
)
_PRICE_OR_WAY = re.compile(r"[0-9@]|\b(?:gold|coins?|pay\w*|exchange|return|pieces?|paye\w*|echange|contre)\b")
_UNREAL = re.compile(r"\b(?:that|dream\w*|hope\w*|may|might|would|could|will|when|que|qu'|rev\w+|quand)\b|\b(?:if|si)$")
_WHERE = re.compile(r"$|(?:in|inside|on|under|among|behind|at|here|there|then|finally|dans|sur|sous|au)\b|.*\band$")
_ONLY_IF = re.compile(r" *only (?=if\b)(?P<condition>[^,]+?),? (?P<deed>(?:do|can|will) you [a-z ]+)$")


def read_draughts(idioms: Idioms) -> None:
    givers: dict[str, Sentence] = {}
    has_a_hero = cache(partial(_has_a_hero, idioms))
    for name, sentence, found in idioms.found(_FOUND, whole=False):
        later = idioms.story[name][sentence.place + 1 : sentence.place + 3]
        texts = [text_of(sentence)[found.end() :], *map(text_of, later)]
        uses = ((length, _USE.all_of("".join(texts[: length + 1]).rstrip(" .!"))) for length in (2, 1, 0))
        length, use = next(((length, use) for length, use in uses if use and length <= len(later)), (0, None))
        words = [each for each in sentence.words.all if found.start("name") <= each.start < found.end("name")]
        item = name_of(words, sentence.text, idioms.language) if use else None
        if not (use and item and (effects := _effects(idioms, found["name"], use)) and has_a_hero()):
            continue
        key, line = f"potion {item.text.lower()}", f"{idioms.keyword('potion')} {item.text}: {effects}"
        if idioms.may_declare({key: line}) and _give(sentence, found, item):
            idioms.add_declaration(key, RuleLine(sentence, line))
            for each in later[:length]:
                claim(each)
            list_afterthought(idioms.following(name, [sentence, *later][length]))
            # An item is held or not, so a second bottle would be lost.
            if givers.setdefault(key, sentence) is not sentence:
                sentence.doubt()


def declare_defined_potions(preface: Sequence[Sentence], idioms: Idioms, belongings: Belongings) -> None:
    """The introduction may say what a potion does, which the hero starts with or finds once."""
    defined = ((each, found) for each in preface if each.guesses is not None and (found := _DEFINED.whole(each)))
    for sentence, found in islice(defined, MAX_DECLARATIONS):
        words = [each for each in sentence.words.all if found.start("name") <= each.start < found.end("name")]
        flags = belongings.flags(name_of(words, sentence.text, idioms.language))
        if len(flags) != 1 or flags[0].count > 1 or _times_given(flags[0], idioms) != 1:
            continue
        key = f"potion {flags[0].text.lower()}"
        line = f"{idioms.keyword('potion')} {flags[0].text}: {_effects(idioms, found['name'], found)}"
        if _has_a_hero(idioms) and idioms.may_declare({key: line}):
            idioms.add_declaration(key, RuleLine(sentence, line))
            sentence.guesses = None
            list_afterthought(next(iter(preface[sentence.place + 1 : sentence.place + 2]), None))


def _times_given(item: Name, idioms: Idioms) -> int:
    effects = (each for told in idioms.story.values() for meaning in meanings_of(told) for each in effects_in(meaning))
    given = (each.name for each in effects if isinstance(each, Keep) and each.held)
    return sum(are_alike(item, each) for each in (*idioms.gear, *given))


def _has_a_hero(idioms: Idioms) -> bool:
    meanings = (each for sentences in idioms.story.values() for each in meanings_of(sentences))
    return any(
        isinstance(each, Foe) or (isinstance(each, Change) and each.score in CLASSIC_TOTALS) for each in meanings
    )


def _effects(idioms: Idioms, name: str, use: re.Match[str]) -> str:
    """With none told, those of the usual potion of that name."""
    if some := part(use, "some"):
        return f"{SCORES.spelled(SCORES.meaning(some) or '', idioms.language)} +{count(use['n'])}"
    kind = POTIONS.meaning(re.sub(r"^potion (?:of |de |d')", "", " ".join(name.split())))
    if total := SCORES.meaning(part(use, "all")) or next((each for key, each in RESTORES.items() if key == kind), ""):
        raised = f"{idioms.keyword('start_luck')} +1, " if kind == "fortune" and not part(use, "all") else ""
        return f"{raised}{idioms.keyword('restore')} {SCORES.spelled(total, idioms.language)}"
    return ""


def _is_a_plain_find(head: str, lead: str) -> bool:
    """With no price, and not inside a wish, a dream or a denial."""
    clause = re.split("[,;:]", head)[-1].strip()
    if is_denied(clause) or _PRICE_OR_WAY.search(head):
        return False
    if lead.startswith("and"):
        return bool(re.search(r"\byou\b", head)) and not _UNREAL.search(clause)
    return not _UNREAL.search(clause) and (not lead.startswith(("you", "tu")) or bool(_WHERE.match(clause)))


def _give(sentence: Sentence, found: re.Match[str], item: Name) -> bool:
    """What comes before the find is read as usual, and so may be its condition."""
    head, start = found.string[: found.start()], found.start()
    if not _is_a_plain_find(head, found["lead"]):
        return False
    whole = sentence.words
    if only := _ONLY_IF.match(head):
        start = only.start("deed")
        sentence.words = Words(
            [each for each in whole.all if each.start >= only.start("condition")], whole.sentence, whole.language
        )
    if not reword(sentence, (start, len(sentence.text)), Keep(item)):
        sentence.words = whole
        return False
    if found["lead"].endswith(("you", "donne", "tend", "remet")):
        for giver in (each for each in sentence.clauses[-2:] if isinstance(each.meaning, Narration)):
            giver.meaning = UNDERSTOOD
    return True
