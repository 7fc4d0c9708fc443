"""The usual explanation of a fight against several foes at once, which books spell out in full each time."""

from collections.abc import Sequence

from tablee.book.importers.prose.meanings import UNDERSTOOD, Clause, Foe, Sentence, Term, ruling

_TARGET = (
    "(BUT|AND)? YOU? MUST (WISH|nominate|choisir) (THAT A?|lequel|laquelle|celui|celle) (OF (THE N|IT|N|"
    "THE $w))? THAT? (YOU (WILL|WISH TO?)|TO) FIGHT"
)
_ALL_STRIKE = (
    "(both|all N?|EACH|THE N) (OF THE)? ($w{0,2}|FOE) WILL? (HAVE|has|make) A separate FIGHT (IN|AGAINST) YOU "
    f"(IN|DURING)? EACH ROUND (COMMA? {_TARGET})? STOP|"
    "(TO|DURING) EACH ROUND COMMA? (THE N ($w{1,2}|FOE)|ils|elles|EACH $w) YOU (FIGHT|attaqueront|attaquera) "
    f"(IN_TURN|tous N) (COMMA? {_TARGET}) STOP"
)
_MAY_ALL_STRIKE = "EACH ROUND COMMA? _{0,5} FIGHT YOU? IN_TURN|FIGHT YOU? IN_TURN (TO|IN|DURING)? EACH ROUND"
_AS_USUAL = "(IN THE (normal|usual) way|as (usual|normal)|normally|normalement|OF THE (maniere|facon) habituelle)"
_PARRIED = (
    "(YOU MUST?)? (count|treat) (THE|IT) as (though|whether) YOU HAVE? (defended YOU AGAINST|parried|"
    "blocked) THE WOUND|YOU (aurez|HAVE) simplement? (pare|esquive|evite) (son|THE) WOUND"
)
_EXPLAINED = (
    f"{_TARGET} STOP",
    f"FIGHT (YOUR|THE) (chosen|nominated)? ($w{{1,2}}|FOE) (choisi[e])? (as IN A normal FIGHT|{_AS_USUAL}) STOP",
    f"AGAINST THE (other[s]|autre[s]) COMMA? (YOU WILL?)? (ROLL FOR|calculez|calculerez) YOUR SCORE {_AS_USUAL} COMMA? "
    "BUT YOU (WILL NOT WOUND IT|NOT THE WOUND NOT) IF (YOUR SCORE|elle) BE THE? MORE "
    f"((COMMA|COLON) ({_PARRIED}))? STOP",
    f"({_PARRIED}) STOP",
    "BUT? IF THE SCORE BE THE? MORE COMMA? ((IT|he|she) WILL? HAVE? WOUND YOU|(il|elle) YOU (WOUND|blessera)) "
    f"{_AS_USUAL} STOP",
)


def read_melee(sentences: Sequence[Sentence]) -> None:
    """All the foes strike in each round, and the hero wounds only the chosen one."""
    if sum(isinstance(each.meaning, Foe) for each in ruling(sentences)) < 2:
        return
    first = next((each for each in sentences if each.words.are(_ALL_STRIKE)), None)
    if first is None:
        for sentence in (each for each in sentences if each.words.find(_MAY_ALL_STRIKE)):
            sentence.doubt()
        return
    first.clauses[:] = [Clause(first, Term("together"))]
    for sentence in sentences[first.place + 1 :]:
        scores = {word.value for word in sentence.words.all if word.tag == "SCORE"}
        if not (scores <= {"attack"} and any(map(sentence.words.are, _EXPLAINED))):
            break
        sentence.clauses[:] = [Clause(sentence, UNDERSTOOD)]
