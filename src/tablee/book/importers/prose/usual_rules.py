"""The usual rules, as an introduction explains them: each one's subject, and the only amounts that it has."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose.meanings import Sentence
from tablee.book.importers.prose.signs import Signs
from tablee.book.importers.prose.words import Word, Words, has
from tablee.games.df28.fight import WOUND
from tablee.games.df28.hero import MEAL_STAMINA, SPELL_COST

Amount = tuple[int, str]
"""A number, and what it counts: a score, `dice`, or nothing that the sentence names."""


@dataclass(frozen=True)
class _Usual:
    subject: Signs
    amounts: Collection[Amount] = ()
    raises: Collection[str] = ()
    lowers: Collection[str] = ()


_TOTALS = ("skill", "stamina", "luck", "power")
_ANY = (*_TOTALS, "gold", "meals", "doses")
_LUCKY = Signs(en=r"(?:un)?lucky|luck", fr=r"(?:mal)?chanceu\w+|(?:mal)?chance")
_USUAL = (
    _Usual(
        Signs(en=r"attack strengths?|rounds?|opponent\w*|creature\w*|foes?", fr=r"forces? d'attaque|assauts?|"
        r"adversaires?|creatures?"),
        [(2, "dice")],
    ),
    _Usual(
        Signs(en=r"wound\w*|hits?|loser|escap\w+|flee\w*|run away|attack strengths?", fr=r"bless\w+|touch\w+|coups?|"
        r"perdant|fui\w+|fuy\w+|forces? d'attaque"),
        [(WOUND, "stamina"), (WOUND, "")],
        lowers=["stamina"],
    ),
    _Usual(
        Signs(en=r"test\w*|(?:un)?lucky|less than|equal to", fr=r"te[ns]t\w+|(?:mal)?chanceu\w+|inferieur\w*|depasse"),
        [(2, "dice"), (1, "luck")],
        lowers=["luck"],
    ),
    _Usual(
        Signs(en=r"meals?|provisions?|eat\w*|food", fr=r"repas|provisions?|mang\w+|nourri\w+"),
        [(MEAL_STAMINA, "stamina"), (1, "meals"), (1, "")],
        raises=["stamina"],
        lowers=["meals"],
    ),
    _Usual(Signs(en=r"pencil|pen|need", fr=r"crayon|stylo|besoin|munissez"), [(1, "dice"), (2, "dice")]),
    _Usual(Signs(en=r"potions?|measure", fr=r"potions?|mesure|dose"), [(1, "luck"), (1, "doses")], raises=_TOTALS),
    _Usual(
        Signs(en=r"spells?|cast\w*", fr=r"sorts?|sortileges?|formules?|magi\w+|en lancer"),
        [(SPELL_COST, "power"), (4, "stamina")],
        lowers=["power", "stamina"],
    ),
    _Usual(
        Signs(en=r"dreams?", fr=r"reves?|onirique\w*"),
        [(2, "dice"), *((each, unit) for each in (2, 7, 8, 12) for unit in ("power", ""))],
        raises=["power"],
        lowers=["power"],
    ),
    _Usual(
        Signs(
            en=r"text|pages?|paragraphs?|instruct\w+|told|book|initial|starting|may|can|will|sometimes|occasion\w*",
            fr=r"texte|pages?|paragraphes?|indiqu\w+|precis\w+|livre|depart|initia\w+|peu(?:t|vent)|pou(?:v|rr)\w+|"
            r"parfois|occasion\w*",
        ),
        raises=_ANY,
        lowers=_ANY,
    ),
)  # fmt: skip
_ON_A_WOUND = _Usual(
    Signs(en=r"wound\w*|graze|blow|damage|extra|instead", fr=r"bless\w+|ecorch\w+|coups?|de (?:plus|moins)|au lieu"),
    [(each, unit) for each in (1, 2, 3, 4) for unit in ("stamina", "")],
    raises=["stamina"],
    lowers=["stamina"],
)
"""Luck on a wound, whose amounts are told either as the difference or as the whole loss."""
_MULTIPLIED = Signs(
    en=r"halve[sd]?|(?:by|only|lose|gain|regain) half|doubl(?:es?|ed)|tripl\w+|twice|(?:[0-9]+|two|three|four) times",
    fr=r"moitie|doubl(?:e[sez]?|ees)|tripl\w+|divis\w+|multipli\w+|(?:[0-9]+|deux|trois|quatre) fois",
)
_ALWAYS = Signs(
    en=r"(?:each|every) (?:\w+ )?(?:day|night|hour|morning|victory|kill|fight|battle|combat|paragraph)|"
    r"(?:whenever|(?:each|every) time) you (?:win|kill|defeat|sleep|rest)|"
    r"(?:after|between) (?:a |any )?(?:fight|battle|combat)s?",
    fr=r"chaque (?:jour|nuit|heure|matin|victoire|combat|paragraphe)|"
    r"chaque fois que vous (?:gagnez|tuez|remportez|dormez)|(?:apres un|entre deux|fin d'un) combats?",
)
_RAISING = ("GAIN", "HEALS", "RESTORE", "RAISE")
_CHANGE = (
    f"<denied: NOT>? <verb: {'|'.join(_RAISING)}|LOSE|DEDUCT|REDUCE|COSTS|loses|perd> $in_clause{{0,7}}? <score: SCORE>"
)
_PLACES = ("step", "steps", "etape", "etapes", "page", "pages", "PARAGRAPH", "phase", "stage", "chapitre")
_ABOUT_AMOUNTS = ("POINTS", "DICE", "SCORE", "DAMAGE", "extra", "additional", "lost")


def is_unusual(sentence: Sentence, before: Sequence[Sentence]) -> bool:
    """Whether it tells of an amount or a change that none of the usual rules on its subject has."""
    words, text = sentence.words, " ".join(plain(sentence.text).split())
    scores = {str(word.value) for word in words.all if word.tag == "SCORE"} - {"gold"}
    if not (scores or has(words.all, "DICE", "D", "ROUND", "DAMAGE", "POINTS")):
        return False
    changed = list(_changes(words))
    if _MULTIPLIED.are_in(text, words.language) and (changed or words.find("DAMAGE|ROLL|TOTAL|POINTS|SCORE BE")):
        return True
    if changed and _ALWAYS.are_in(text, words.language) and "meals" not in scores:
        return True
    usual = _on_the_subject(" ".join([*(plain(each.text) for each in before), text]), words.language)
    if any(all(amount not in each.amounts for each in usual) for amount in _amounts(words)):
        return True
    return any(all(score not in (each.raises if rises else each.lowers) for each in usual) for score, rises in changed)


def _changes(words: Words) -> Iterator[tuple[str, bool]]:
    """Each score that a verb changes, and whether it rises."""
    for found in words.find_all(_CHANGE):
        if (score := str(found["score"][0].value)) not in ("attack", "gold") and not found["denied"]:
            yield score, found["verb"][0].tag in _RAISING


def _on_the_subject(text: str, language: str) -> list[_Usual]:
    on_a_wound = [_ON_A_WOUND] if _LUCKY.are_in(text, language) else []
    return [each for each in (*_USUAL, *on_a_wound) if each.subject.are_in(text, language)]


def _amounts(words: Words) -> Iterator[Amount]:
    for place, word in enumerate(words.all[:-1]):
        following = words.all[place + 1]
        if has(words.all[max(0, place - 2) : place - 1], "NOT") and words.all[place - 1].tag in ("DEDUCT", "LOSE"):
            continue
        if word.tag == "D":
            yield (2 if word.value == "2d6" else -1), "dice"
        elif word.tag == "A" and following.tag in ("POINTS", "DICE") and (unit := _unit(words.all, place)):
            yield 1, unit
        elif word.tag == "N" and word.value and _counts_for_a_rule(words.all, place):
            yield int(word.value), _unit(words.all, place)


def _counts_for_a_rule(words: Sequence[Word], place: int) -> bool:
    """Neither the number of a step nor the `two` of `the two scores`."""
    following, earlier = words[place + 1], words[max(0, place - 3) : place]
    if following.tag in _ABOUT_AMOUNTS:
        return following.value not in ("attack", "gold", "doses") and (
            following.value != "meals" or not has(earlier, "THE")
        )
    is_a_place = has(earlier, *_PLACES)
    return bool(earlier) and not is_a_place and words[place].text.isdecimal() and not following.tag.islower()


def _unit(words: Sequence[Word], place: int) -> str:
    if words[place + 1].tag == "DICE":
        return "dice"
    later = Words(words).at(place + 1, "((?!N|COMMA|AND|IF|OPEN|CLOSE) _){0,9}? <score: SCORE>")
    earlier = Words(words[max(0, place - 5) : place]).find("<score: SCORE> (TOTAL|POINTS|START)* (BY|OF|TO|BE)+ (?!_)")
    found = earlier or later
    return str(found["score"][0].value) if found else ""
