"""The usual explanation of a fight against several foes at once, which books spell out in full each time.

Each book words it in its own way. So a sentence is known by a few words that it must have, and by having no word that
the explanation does not need.
"""

from collections.abc import Collection, Sequence

from tablee.book.importers.prose.meanings import UNDERSTOOD, Clause, Foe, Sentence, Term, ruling
from tablee.book.importers.prose.things import stem, stems_of
from tablee.book.importers.prose.words import Word, Words, has

_TAGS = """
YOU YOUR THE A IT OF TO IN FOR WITH AGAINST AND BUT THEN IF THAT BE HAVE WILL MUST CAN NOT EACH DURING ROUND FIGHT WOUND
FOE ROLL DICE WISH MORE COSTS TOGETHER IN_TURN COMMA COLON STOP SUFFER GAIN TOTAL
both all they he she has make separate separately nominate nominated chosen target as normal normally usual way manner
other others count treat though whether defended parried blocked dodged than calculate ones
il ils elle elles eux lui tous toutes individuellement attaqueront attaquera devrez choisir choisi choisie lequel
laquelle celui celle ci combattrez comme normale normalement habituel habituelle habituelles ordinaire maniere facon
regles autre autres calculez calculerez calculer determiner sienne infligerez blessera serez considererez aurez pare
esquive evite simplement portait porte aura signifie bel recu habitude meme derniere priorite affronterez compter
blessee jetterez
"""
_VOCABULARY = frozenset(_TAGS.split())
_TOGETHER = Term("together")
_CHOOSES = "MUST (WISH|nominate|choisir) (THAT|lequel|laquelle|celui|celle|YOUR)"
_STRIKES_APART = (
    "separate[s] FIGHT|FIGHT YOU? (IN_TURN|individuellement)|(attaqueront|attaquera) (IN_TURN|individuellement|tous)"
)
_MAY_ALL_STRIKE = "EACH ROUND COMMA? _{0,5} FIGHT YOU? IN_TURN|FIGHT YOU? IN_TURN (TO|IN|DURING)? EACH ROUND"
_DOES_NOT_WOUND = "YOU WILL? NOT (THE|lui)? (WOUND|infligerez|aurez NOT (WOUND|blessee))|NOT CAN WOUND A"
_HERO_WOUNDS = "(?!(il|elle) YOU) (STOP|_) YOU (WILL|CAN|HAVE)* (THE|lui)? (WOUND|infligerez)"
_EXPLAINED = (
    _CHOOSES,
    "FIGHT (YOUR|THE) _{0,3} (chosen|nominated|choisi[e])|FIGHT (YOUR|THE) _{1,3} (as|IN THE|normally|normalement)",
    f"AGAINST THE (other[s]|autre[s]) _* ({_DOES_NOT_WOUND})",
    "defended|parried|blocked|dodged|pare|esquive|evite",
    "IF THE SCORE BE THE? MORE _* "
    "((IT|he|she) WILL? HAVE? WOUND YOU|YOU (WOUND|blessera|(WILL BE|serez|aurez BE|aurez _{0,3} recu A) WOUND))",
    "NOT CAN WOUND A _* CAN BE WOUND",
)


def read_melee(sentences: Sequence[Sentence]) -> None:
    """All the foes strike in each round, and the hero wounds only the chosen one."""
    foes = [each.meaning.monster.name for each in ruling(sentences) if isinstance(each.meaning, Foe)]
    if len(foes) < 2:
        return
    names = set(stems_of(" ".join(foes)))
    first = next((each for each in sentences if _all_strike(each.words, names, len(foes))), None)
    if first:
        first.clauses[:] = [Clause(first, _TOGETHER)]
    told = next((each.sentence for each in ruling(sentences) if each.meaning == _TOGETHER), None)
    for sentence in sentences[told.place + 1 :] if told else ():
        if _says_no_more(sentence.words, names, len(foes)) and any(map(sentence.words.find, _EXPLAINED)):
            sentence.clauses[:] = [Clause(sentence, UNDERSTOOD)]
    for sentence in () if first else sentences:
        if sentence.words.find(_MAY_ALL_STRIKE):
            sentence.doubt()


def _all_strike(words: Words, names: Collection[str], foes: int) -> bool:
    """To strike `in turn` is to strike in the same round only if the hero must choose among them."""
    if not (striking := words.find(_STRIKES_APART)) or not words.find("EACH ROUND") or has(words.all, "NOT"):
        return False
    if words.find("N separate|YOU (WILL|MUST|CAN|make|HAVE)+ A? separate|YOU THE FIGHT"):
        return False
    is_clear = not striking.has("IN_TURN") or words.find(_CHOOSES)
    subject = {stem(word.tag) for found in words.find_all("(both|all|EACH|N) <who: $w{1,2}>") for word in found["who"]}
    return bool(is_clear) and _says_no_more(words, {*names, *subject}, foes)


def _says_no_more(words: Words, names: Collection[str], foes: int) -> bool:
    def is_needed(word: Word) -> bool:
        is_plain = word.tag in _VOCABULARY or stem(word.tag) in names or word.text == "selon"
        return is_plain or word.value == "attack" or (word.tag == "N" and word.value in (2, foes))

    counts_wounds = words.find("N (WOUND|FIGHT|ROUND)|(COSTS|SUFFER) YOU? N")
    return all(map(is_needed, words.all)) and not counts_wounds and not words.find(_HERO_WOUNDS)
