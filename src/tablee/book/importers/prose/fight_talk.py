"""What a paragraph with foes says of its fight: the terms, and the events on which it branches."""

import re
from collections.abc import Sequence

from tablee.book.compiler.fights import MAX_ROUND
from tablee.book.importers.prose import comparisons
from tablee.book.importers.prose.grammar import Grammar
from tablee.book.importers.prose.meanings import Event, Governor, Meaning, Narration, Qualifier, Term
from tablee.book.importers.prose.parts import ORDINALS
from tablee.book.importers.prose.things import score_of
from tablee.book.importers.prose.wishes import spell_in
from tablee.book.importers.prose.words import Found, Word, Words, has
from tablee.games.df28.hero import MAX_TOTAL

EVENTS = Grammar[Governor]()
"""After an `if`."""
FIGHT_CLAUSES = Grammar[Sequence[Meaning]]()
DURATIONS = Grammar[Sequence[Meaning]]()
_ONLY = re.compile(r"\b(?:only|just|each|every|instead|seulement|que?|chaque|au lieu)\b", re.IGNORECASE)


def _round(words: Sequence[Word]) -> int:
    counts = (ORDINALS.get(word.tag) or (int(word.value) if word.tag in ("N", "A") else 0) for word in words)
    return next(filter(None, counts), 0)


def _event(kind: str, number: int) -> Event | None:
    return Event(kind, number) if 1 <= number <= MAX_ROUND else None


@EVENTS.reads(
    "YOU DO? $beating NOT? $plain{0,6}? <bound: (IN|AT_MOST|WHEN|BY THE end OF|PLACE (THE fin "
    "OF)?|FOR|tard|TO|LESS|MORE|than|OF)+> "
    "<rounds: $rounds> <after: OR (LESS|MORE)|START|AT_MOST>? $end"
)
def _won_in_rounds(found: Found) -> Event | None:
    rounds, bound = _round(found["rounds"]), found["bound"]
    is_strict = has(bound, "LESS") or (has(bound, "PLACE") and not has(bound, "fin"))
    if has([*bound, *found["after"]], "MORE") and not has(bound, "tard"):
        return _event("slower", rounds)
    return _event("round" if found.has("NOT") else "won_within", rounds - is_strict)


@EVENTS.reads(
    "THE FIGHT (lasts|dure|se prolonge|goes IN|drags IN|continues|continue|se poursuit|NOT? BE NOT? "
    "(MORE|termine|fini)) "
    "(FOR|MORE|than|OF|beyond|past|WHEN|any)* <rounds: $rounds>? $end",
    "$foe (BE (alive|standing|IN vie|vivant[e]|debout|fighting|FIGHT)|survives|vit|resiste|tient $w?) (WHEN <rounds: "
    "$rounds>)? $end",
    "YOU (survive|survivez|hold out|last|tenez|resistez|BE (alive|IN vie|vivant[e]|standing|debout)) "
    "(FOR|TO|DURING|WHEN)? <rounds: $rounds> $end",
)
def _goes_on(found: Found) -> Event | None:
    return _event("round", _round(found["rounds"])) if found["rounds"] else Event("longer")


@EVENTS.reads("THE FIGHT (lasts|dure|takes) (AT_MOST <rounds: $rounds>|<most: $rounds> (OR LESS|AT_MOST)) $end")
def _is_short(found: Found) -> Event | None:
    return _event("won_within", _round(found["rounds"] or found["most"]))


@EVENTS.reads("(THE FIGHT|IT) (goes (TO|IN)|reaches|atteint) A? <rounds: $rounds> $end")
def _reaches_a_round(found: Found) -> Event | None:
    return _event("round", _round(found["rounds"]) - 1)


@FIGHT_CLAUSES.reads(
    "YOU NOT? HAVE (OF|THAT)* <rounds: $rounds> (TO|FOR|IN THAT TO) THE? WIN IT? $beaten $end",
    "YOU? MUST THE? WIN $beaten (IN|AT_MOST) <rounds: $rounds> (OR LESS|AT_MOST|START)? $end",
)
def _limit(found: Found) -> list[Term] | None:
    return [Term("limit", str(rounds))] if 1 <= (rounds := _round(found["rounds"])) <= MAX_ROUND else None


EVENTS.means(
    Event("slower"),
    "(IT takes YOU?|YOU (TAKE|need|PUT)|MUST|IT YOU (prend|demande)) any? MORE (OF temps|time|than N ROUND|OF N "
    "ROUND)? "
    "$plain{0,4} $end",
)


@EVENTS.reads(
    "YOU (manage TO|parvenez TO|HAVE|aurez)? (REDUCE|reduced|reduit|RESTORE|bring|faites (tomber|"
    "descendre)) (<foe: THE (TOTAL OF)?|THE $w{1,2} 's> SCORE TOTAL?|THE SCORE OF THE? $w{1,3}|IT|THE $w{1,2}) down? "
    "<relation: $relation> <number: N> (POINTS OF?)? SCORE? POINTS? <after: OR LESS>? $end",
    "YOU (parvenez TO|HAVE|aurez)? (REDUCE|reduit|RESTORE|faites THEN? (tomber|descendre)) <relation: TO> <number: N> "
    "POINTS? <after: OR LESS>? THE (TOTAL|POINTS) OF SCORE OF THE? $w{1,3} $end",
    "(<hero: YOUR>|THE|THE $w{1,2} 's) (TOTAL OF)? SCORE TOTAL? (OF THE? $w{1,3})? (?=falls|drops|tombe|descend|BE "
    "(reduced|reduit[e])|reaches) "
    "<relation: $relation> <number: N> POINTS? <after: OR LESS>? (DURING $plain{1,2})? $end",
    "(<hero: YOU>|$foe) (BE (down|reduced|reduit[e])|tombez|tombe|falls|fall) TO <number: N> (POINTS OF?)? SCORE "
    "POINTS? (OR LESS)? $end",
)
def _worn_down(found: Found) -> Event | None:
    if score_of(found.words) not in ("stamina", "power", ""):
        return None
    if [word.tag for word in found["relation"]] == ["OF"]:
        return None  # by so much, and not to so much
    if not found.number("number"):
        return Event("defeat" if found["hero"] else "won")
    sides = comparisons.sides_of_number(found["relation"], found["after"])
    return _event("stamina" if found["hero"] else "foe_stamina", found.number("number") - (sides == {-1}))


EVENTS.means(
    Event("defeat"),
    "YOU (LOSE|HAVE (lost|perdu)) (THE FIGHT)? $end",
    "YOU DO? NOT $beating NOT? $plain{0,4} $end",
    "$foe (WIN YOU|(kills|defeats|MORE|slays) YOU|YOU (WIN|bat|vainc)|wins|THE emporte) $end",
)


@EVENTS.reads("YOU <how: $beating> $beaten <unhurt: WITHOUT (LOSE|avoir perdu) (any|OF|NOT|A)? $score> $end")
def _won_with_no_loss(found: Found) -> Governor | None:
    return _won(found) if score_of(found["unhurt"]) == "stamina" and not has(found["how"], "NOT") else None


@EVENTS.reads(
    "YOU <how: $beating> $beaten <unhurt: WITHOUT (being|getting|taking|avoir|BE|A|THE moindre)* "
    "(WOUND|scratch|egratignure)|unscathed|unhurt|indemne>? "
    "(?=$end|YOU|ADD|GAIN|THE|YOUR)"
)
def _won(found: Found) -> Event:
    is_passive = has(found["how"], "BE") and not found["how"][-1].text.lower().startswith(
        ("vict", "vainq", "triu", "the")
    )
    return Event("defeat" if is_passive or found.has("NOT") else "unhurt" if found["unhurt"] else "won")


@EVENTS.reads(
    "$foe (manages TO|parvient TO)? (WOUND YOU|YOU WOUND|wins (A|THE) ROUND|WIN A ROUND) (WHEN|even WHEN|A fois)? "
    "(?=$end|YOU|IT|il|elle)",
    "YOU (GAIN|SUFFER|recevrez|subirez) A WOUND (OF|FROM) THE $w{1,2} (?=COMMA YOU WILL? LOSE $some_of (OPEN|STOP))",
    "YOU (recevrez|subirez) A WOUND (?=$end|YOU)",
    "YOU (BE WOUND|LOSE even? A ROUND|(GAIN|SUFFER) A WOUND) (WHEN|even WHEN|A fois)? (?=$end|YOU)",
)
def _wounded(found: Found) -> Event:
    return Event("wounded")


EVENTS.means(Event("foe_wounded"), "YOU (manage TO|parvenez TO)? (THE WOUND|WOUND $foe|WIN A ROUND) (?=$end|YOU|IT)")
EVENTS.means(Event("double"), "YOU (ROLL|faites|obtenez) A double ((FOR|IN|DURING) YOUR $plain{0,3} SCORE?)? $end")
EVENTS.means(
    Event("foe_double"),
    "$foe (rolls|throws|fait|obtient) A double ((FOR|IN|DURING) calculant? THE $plain{0,3} SCORE?)? $end",
)


@EVENTS.reads("YOU $fleeing $end")
@EVENTS.reads(
    "YOU WISH (TO|OF)? FLEE COMMA YOU NOT? CAN (THE faire|DO THEN) THAT? WHEN $fought? <rounds: $rounds> (OF FIGHT)? "
    "$end"
)
def _flight(found: Found) -> Event | None:
    return _event("flee", _round(found["rounds"])) if found["rounds"] else Event("flee")


@FIGHT_CLAUSES.reads("((PLACE|BY) THAT)? (YOU (CAN|HAVE THE possibilite OF)|TO|FOR|WILL YOU) $fleeing $end")
@FIGHT_CLAUSES.reads("((PLACE|BY) THAT)? YOU CAN FLEE DURING THE FIGHT $end")
def _flight_offered(found: Found) -> list[Event] | None:
    return [event] if isinstance(event := _flight(found), Event) else None


@FIGHT_CLAUSES.reads("(FOR THE end|TO THE fin) OF <round: $nth_round> (?=COMMA YOU LOSE $some_of STOP)")
def _loss_of_one_round(found: Found) -> list[Qualifier] | None:
    number = _round(found["round"])
    return [Qualifier("fight", str(number)), Qualifier("each round")] if 1 <= number <= MAX_ROUND else None


@FIGHT_CLAUSES.reads(
    "(WHEN|FOR THE end OF|TO THE fin OF) <rounds: $rounds> (OF FIGHT)?",
    "TO partir OF (?!$nth_round COMMA (ADD|DEDUCT|THE WOUND|YOU LOSE $some_of TO THE fin)) "
    "<rounds: $rounds> (OF FIGHT)?",
)
def _after_rounds(found: Found) -> list[Event] | None:
    event = _event("round", _round(found["rounds"]))
    return [event] if event else None


FIGHT_CLAUSES.means(
    [Event("foe_wounded")],
    "(TO|FOR|IN|WHEN) (THE|YOUR)? (first|premier[e]) WOUND THAT? YOU lui? (land|deal|HAVE|infligez|WOUND)",
)
FIGHT_CLAUSES.means(
    [Event("wounded")], "(TO|FOR|IN|WHEN) THE? (first|premier[e]) WOUND (THAT? YOU (TAKE|GAIN|SUFFER)|recu[e]|subi[e])"
)


def _term(keyword: str, found: Found) -> list[Term] | None:
    """`3 points` is the wound's whole cost, and `1 point more` is added to it."""
    amount, extra = found.number("amount"), found["extra"]
    if (
        not 1 <= amount <= MAX_TOTAL
        or score_of(extra) not in ("stamina", "power", "")
        or not has(extra, "POINTS", "SCORE", "DAMAGE")
    ):
        return None
    sign = (
        "-"
        if has(extra, "LESS")
        else "+"
        if has(extra, "MORE", "extra", "additional", "supplementaire", "supplementaires")
        else ""
    )
    return [Term(keyword, f"{sign}{amount}")]


@FIGHT_CLAUSES.reads(
    "($safe{1,8} THAT)? (EACH OF?)? (YOUR ($w? (WOUND|FIGHT)|sword|blade|weapon|lame|epee|arme)|THE? WOUND THAT? YOU "
    "lui? (deal|land|inflict|infligez|HAVE)) $w? NOT? (lui|leur|THE)? WILL? "
    "(COSTS|DEDUCT|deal|inflict|cause|does|DO|otent|enlevent|retirent|causent) (IT|THAT)? $harm",
    "YOU NOT? (lui|leur|THE)? WILL? (deal|inflict|cause|does|DO|infligez|infligerez|causez|faites LOSE) THAT? $harm",
)
def _wounds_dealt(found: Found) -> list[Term] | None:
    is_one_blow = Words(found.words).are("YOU lui? (deal|inflict|cause|infligez|causez|faites LOSE) $some_of")
    return None if is_one_blow and not _ONLY.search(found.sentence) else _term("damage", found)


@FIGHT_CLAUSES.reads(
    "(any|THE|all)? DAMAGE THAT? YOU (inflict|deal|DO|infligez) $plain{0,4}? BE <less: reduced|reduits|REDUCE>? "
    "(increased|RAISE)? (BY|OF) <amount: $num> POINTS?"
)
def _wounds_changed(found: Found) -> list[Term] | None:
    return (
        [Term("damage", f"{'-' if found['less'] else '+'}{found.number('amount')}")]
        if found.number("amount") <= MAX_TOTAL
        else None
    )


@FIGHT_CLAUSES.reads(
    "($safe{1,8} THAT|THEN $w THAT)? (EACH OF?|any)? (THE $w{0,2} 's?)? (WOUND|FIGHT|claws|griffes|fangs|"
    "crocs) (THAT? YOU (TAKE|GAIN|SUFFER)|THAT? $foe "
    "YOU? (COSTS|deals|lands|porte)|(FROM|OF|inflige[e] BY) (YOUR FOE|(THE|QUOTED)? $w{0,3}))? $w? "
    "YOU? WILL? (COSTS|DEDUCT|deal|inflict|cause|does|DO) YOU? (TO LOSE)? $harm",
    "$foe YOU? WILL? (COSTS|does) YOU? $harm",
    "(YOU (MUST|WILL)?)? (LOSE|DEDUCT) $harm",
)
def _wounds_taken(found: Found) -> list[Term] | None:
    is_every_wound = found.has("EACH", "INSTEAD") or any(
        word.tag in ("WOUND", "FIGHT") and word.text.endswith("s") for word in found.words
    )
    return _term("foe_damage", found) if is_every_wound else None


@FIGHT_CLAUSES.reads(
    "(YOU MUST?)? <verb: ADD|DEDUCT> <amount: $num> POINTS? (TO|FROM|OF) (YOUR FOE|(THE|YOUR) (FOE|$w{1,2}) 's|THE) "
    "<score: SCORE> (FOE|OF (THE|YOUR)? (FOE|$w{1,2}))?",
    "$foe (MUST|doit) <lowered: REDUCE|DEDUCT> (OF <amount: $num> POINTS? THE SCORE|THE SCORE (BY|OF) <by: $num> "
    "POINTS?)",
    "$foe (WILL? <verb: adds|ADD|gains|gets|has|beneficie OF>) <amount: $num> POINTS? (TO|OF)? THE? <score: SCORE>",
)
def _foe_attack(found: Found) -> list[Term] | None:
    is_its = any(word.text.lower() in ("its", "his", "her", "their", "sa", "leur") for word in found.words)
    amount, is_lowered = found.number("amount") or found.number("by"), found["lowered"] or has(found["verb"], "DEDUCT")
    if score_of(found.words) != "attack" or not (is_its or found.has("FOE", "'s", "OF")) or amount > MAX_TOTAL:
        return None
    return [Term("foe_attack", f"{'-' if is_lowered else '+'}{amount}")]


@FIGHT_CLAUSES.reads(
    "<whose: THE> $w{1,2} WILL? (ADD|adds) <amount: $num> POINTS? TO ($attack_roll|<own: YOUR SCORE>) $end"
)
def _foes_weakness(found: Found) -> list[Term] | None:
    """`Their clumsiness adds 1 to your Attack Strength` is for this fight, and `this sword adds 1` may be for all."""
    is_theirs = found["whose"][0].text.lower() in ("its", "his", "her", "their")
    is_a_state = any(word.tag.endswith(("ness", "ity")) for word in found.words[1:3])
    is_of_attacks = score_of(found.words) == "attack" and 1 <= found.number("amount") <= MAX_TOTAL
    return [Term("attack", f"+{found.number('amount')}")] if is_theirs and is_a_state and is_of_attacks else None


_IN_ORDER = "((?!NOT|SPEECH|LATER|CAN|WISH|POINTS|DAMAGE|penalty|bonus|malus|twice|fois) $in_clause){0,14}"


@FIGHT_CLAUSES.reads(f"{_IN_ORDER} TOGETHER {_IN_ORDER} $end")
def _together(found: Found) -> list[Term] | None:
    is_attack = Words(found.words).find(
        "FIGHT|come|charge|rush|leap|fall|set|jettent|ruent|fondent|chargent|assaillent|bondissent|WOUND|face"
    )
    return (
        [Term("together")]
        if is_attack and not found.has("SCORE") and not Words(found.words).find("YOUR (?!FOE)")
        else None
    )


FIGHT_CLAUSES.means(
    [Term("together")],
    "(both|all|they (both|all)|EACH|tous N|ils) $w? WILL? (HAVE A)? YOU? FIGHT (IN? YOU)? (IN|TO)? EACH ROUND (COMMA? "
    "BUT YOU NOT? CAN $rest+)?",
)
FIGHT_CLAUSES.means(
    [Term("as_one")],
    f"{_IN_ORDER} (FIGHT|treat|traitez|considerez) {_IN_ORDER} (as|comme) A (FOE|creature|$end) (?!$w) (COMMA WITH THE "
    f"(best|meilleure) _{{1,12}}? (?=STOP))?",
)
FIGHT_CLAUSES.means(
    [Term("no_luck")],
    "YOU (CAN NOT|NOT CAN? NOT?) (TEST|use|utiliser) YOUR? SCORE $plain{0,4} (WOUND)? (DURING $plain{1,2})?",
)
FIGHT_CLAUSES.means([Term("with_luck")], "YOU CAN TEST YOUR SCORE IN THE? WOUND")
FIGHT_CLAUSES.means(
    [Term("lasting")], "THE SCORE (THAT YOU LOSE|perdu) PLACE (does|NOT YOU) (NOT come back|sera NOT rendu)"
)
FIGHT_CLAUSES.means(
    [Narration(is_understood=True)],
    f"{_IN_ORDER} IN_TURN {_IN_ORDER} $end",
    f"{_IN_ORDER} NOT+ CAN? NOT? YOU? FIGHT YOU? TOGETHER $end",
    "$safe{0,4} (CAN NOT|NOT CAN? NOT?|impossible OF|BE NOT) YOU? (FLEE|flight|fuite) $plain{0,5} $end",
    "(THE|toute|NOT) (fuite|flight) NOT? BE (impossible|possible) $end",
    "FLEE BE impossible $end",
    "(NOT question OF|inutile OF (songer TO)?|there BE NOT (question OF|point IN)) YOU? (FLEE|fleeing|escaping) $end",
    "(YOU NOT HAVE NOT (THE|OF)|il NOT TO NOT OF|NOT OF) possibilite OF (YOU? FLEE|fuite) $end",
    "(YOU CAN THE? FIGHT $beaten) IN_TURN $end",
    "YOU SUFFER THE? (normal|usual) (escaping)? (penalty|penalties) (FOR escaping)? $end",
    "((YOU? MUST THE? FIGHT $beaten)? (car|as|because|since))? (YOU NOT HAVE NOT DURING|(YOU HAVE|"
    "PLACE BE) NOT time TO) (YOU? $w FOR)? YOU? FLEE $end",
    "(il|elle)? se (rue|ROLL|precipite) IN YOU COMMA WITHOUT arme $end",
    "(he|she|IT)? (rushes|charges|leaps|runs) FOR YOU COMMA unarmed $end",
    "(stop|cessez THE) FIGHT $end",
    "((THE|IT|c') BE|il s' agit OF) A FIGHT TO (THE death|mort) $end",
    "(IN THE dream YOU FIGHT|THE FIGHT onirique se livre) WITH YOUR? SCORE $end",
    "(THE BE A dream|il s' agit OF A) FIGHT onirique? $end",
)
FIGHT_CLAUSES.means(
    [Qualifier("free")], "WITHOUT (penalty|penalite|any penalty|losing any? $score|LOSE OF $score|DAMAGE|BE WOUND)"
)


@FIGHT_CLAUSES.reads(
    "YOU CAN (CAST|ROLL|use|utiliser) THE? A? (SPELL OF?)? ($w|QUOTED) SPELL? (COMMA WHEN (EACH|BY) FOE)? ((DURING|IN) "
    "$plain{1,2})? $end"
)
@FIGHT_CLAUSES.reads(
    "THE? (SPELL OF?)? ($w|QUOTED) SPELL? (works|agit|fonctionne|BE (allowed|permis|autorise|effective|efficace)) "
    "((AGAINST|IN) THE (FOE|FIGHT|$w)|PLACE)? $end"
)
def _spell(found: Found) -> list[Term] | None:
    return [Term("spell", "handicap")] if spell_in(Words(found.words)) == "handicap" else None


@FIGHT_CLAUSES.reads(
    "YOU CAN (CAST|ROLL) THE? A? (SPELL OF?)? ($w|QUOTED) SPELL? (COMMA? (WHEN|A fois) ((EACH|BY) FOE)?)? ((DURING|IN) "
    "$plain{1,2})? "
    "COLON ($foe (loses|perd)|(IT|il) (takes|COSTS|DEDUCT)) <amount: N> (POINTS OF?)? SCORE POINTS? ((FROM|TO) $foe)? "
    "$end"
)
def _wounding_spell(found: Found) -> list[Term] | None:
    spell, wounds = spell_in(Words(found.words)), found.number("amount")
    return (
        [Term("spell", spell, wounds=wounds)]
        if spell and 1 <= wounds <= MAX_TOTAL and score_of(found.words) == "stamina"
        else None
    )


DURATIONS.means(
    [Qualifier("wielded")],
    "(WHEN|DURING|EACH time?|TO? EACH fois THAT) (YOU BE?)? (use|using|wield|wielding|FIGHT WITH) (IT|THE $w{1,2}) "
    "(IN A? FIGHT)? (?=$end|YOU|ADD)",
    "WHEN (wielded|used) (IN A? FIGHT)? (?=$end)",
    "(WHEN|DURING|TO? EACH fois THAT) YOU (THE (utilisez|utiliserez|maniez|manierez)|YOU IN (servez|servirez)|"
    "(utilisez|utiliserez|maniez|manierez|FIGHT WITH) THE $w{1,2}) ((TO|IN|DURING) (A|THE)? FIGHT)? (?=$end|YOU|ADD)",
)
DURATIONS.means([Qualifier("onward")], "ONWARD", "(DURING|IN) (EACH|all|YOUR)+ FIGHT (TO venir)?")
DURATIONS.means(
    [Qualifier("unarmed")],
    "(?=LATER) _ YOU (FIND|get|obtain|acquire|BUY|HAVE found) A? (replacement|new? weapon) $end",
    "LATER TO THE THAT YOU (HAVE trouve|trouviez|retrouviez) A (autre|nouvelle)? arme $end",
    "DURING YOU NOT (HAVE|aurez) NOT (FIND|GAIN)? (A|OF) (autre|nouvelle)? arme $end",
)
DURATIONS.means(
    [Qualifier("lifted")],
    "YOU (need NOT|DO NOT MUST) (make any? deduction[s]|DEDUCT anything) (TO|FROM) YOUR SCORE (IN FIGHT)?",
    "(YOU CAN)? (ignore|ignorez|ignorer|cancel|annulez) THE (penalty|malus|penalite) (TO|OF|"
    "IN) YOUR? SCORE (IN FIGHT)?",
    "YOU NOT SUFFER (NOT|MORE) (THE|OF)? (penalty|malus|penalite) (TO|OF|IN) YOUR? SCORE (IN FIGHT)?",
)
DURATIONS.means(
    [Qualifier("fight")],
    "(DURING|FOR|IN) (tout|toute|all)? (THE (duree|duration|whole|rest|reste|remainder) OF)? (THE|OF)? (whole|entire|"
    "coming|following)? FIGHT (THAT (suit|follows)|TO venir|alone|seul|uniquement)?",
    "DURING (dure|durera) THE FIGHT",
    "AGAINST THE (FOE|$w{1,2}) $end",
    "(DURING|WHEN) YOU? THE? FIGHT $plain{0,3} $end",
)
DURATIONS.means(
    [Qualifier("each round")], "((FOR|TO|WHEN) THE (end|fin) OF|TO|IN|FOR|WHEN|DURING)? EACH ROUND (OF THE FIGHT)?"
)


@DURATIONS.reads(
    "(DURING|FOR|IN|TO) (THE|OF)? <span: first ROUND|premier ROUND|first N ROUND|N (first|premiers) ROUND|ROUND N TO "
    "N|ROUND N> (OF THE? FIGHT)? uniquement?",
    "(IN|TO) <span: $nth_round>",
    "(FROM|OF) <span: $nth_round TO $nth_round>",
    "(FROM|TO partir OF) <onward: $nth_round> IN?",
)
def _some_rounds(found: Found) -> list[Qualifier] | None:
    counted = (word for word in found.words if word.tag == "N" or (word.tag in ORDINALS and word.tag != "first"))
    numbers = [_round([word]) for word in counted] or [1]
    if not 1 <= numbers[0] <= numbers[-1] <= MAX_ROUND:
        return None
    if found["onward"]:
        return [Qualifier("fight", f"{numbers[0]}+")]
    first = 1 if found.has("first", "premiers") else numbers[0]
    return [Qualifier("fight", f"{first}-{numbers[-1]}" if first < numbers[-1] else str(first))]
