"""Clauses that ask for a rule: a meal, a throw, a number to note, an ending, and those of `changes` and `handling`."""

from collections.abc import Sequence

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose import changes, handling
from tablee.book.importers.prose.grammar import Grammar
from tablee.book.importers.prose.meanings import (
    ANYWAY,
    NUMBER_ABOVE,
    Eat,
    End,
    Meaning,
    Narration,
    NoteNumber,
    Qualifier,
    Throw,
)
from tablee.book.importers.prose.things import amount_of, score_of, with_bonus
from tablee.book.importers.prose.words import Found, has
from tablee.games.df28.hero import MAX_TOTAL, MEAL_STAMINA

_ACTIONS = Grammar[Sequence[Meaning]]()
_HAPPENINGS = Grammar[Sequence[Meaning]]()


@_ACTIONS.reads(
    "(EAT|TAKE) (A|YOUR)? (OF YOUR)? <meal: SCORE> PLACE? (COMMA? THAT|(COMMA? BUT|COLON|OPEN) (IT|il|THE SCORE)) NOT? "
    "YOU? WILL? (rendra|redonnera|RESTORE|HEALS|GIVE YOU back) YOU? THAT? <gain: $some_of> "
    "((COMMA|OPEN)? INSTEAD (THE (usual|normal))? N habituels?)? $end"
)
def _eat_for(found: Found) -> Sequence[Meaning] | None:
    gain, meals = amount_of(found["gain"]) or "", _eat(found)
    if not meals or score_of(found["gain"]) != "stamina" or not gain.isdecimal() or not 0 < int(gain) <= MAX_TOTAL:
        return None
    return meals if int(gain) == MEAL_STAMINA else [Eat(gain=int(gain))]


@_ACTIONS.reads(
    "(EAT|TAKE|avalez|devorez|engloutissez|devour|(wolf|gulp) down) <count: $num> ((portion[s])? OF YOUR)? "
    "<meal: SCORE> (?!OF|IN|FROM|PLACE)",
    "(EAT|TAKE) <count: $num> <meal: SCORE> PLACE ($end|(?=OF? $w $end))",
    "EAT (A OF|some OF?|OF)? YOUR? <meal: SCORE>",
)
def _eat(found: Found) -> list[Eat] | None:
    is_meal = not found.has("TAKE") or plain(found["meal"][0].text) in ("repas", "meal")
    count = found.number("count") or 1
    return [Eat(count)] if score_of(found["meal"]) == "meals" and is_meal and count < 5 else None


@_ACTIONS.reads(
    "TEST YOUR <score: SCORE> COMMA? (WITH|FOR) A (PLUS? <before: N> POINTS?)? (penalty|malus|penalite) "
    "(OF <after: N> POINTS?)? (?=STOP)"
)
def _harder_test(found: Found) -> list[Throw] | None:
    """A test is passed with a low throw, so a penalty adds to the dice."""
    size = found.number("before") or found.number("after")
    return [Throw(dice, score_of(found["score"]))] if size and (dice := with_bonus("2d6", size)) else None


@_ACTIONS.reads(
    "(TEST|try) YOUR <score: START? SCORE START?> (TOTAL|again|WHEN MORE|TO nouveau|OF nouveau)? (WITH <dice: "
    "$amount>)? "
    "<twice: twice|TO N reprises|N (times|fois) (OF suite|IN A row)?>? $modified?"
)
@_ACTIONS.reads(
    "(make|faites|fais|effectuez|attempt|TEST|TAKE) A <score: (TEST|TOTAL) OF SCORE|SCORE (TEST|ROLL|check)>"
)
@_HAPPENINGS.reads("<score: TEST OF SCORE|SCORE (TEST|check)> (?=STOP|COLON)")
@_ACTIONS.reads("(mettez|PUT) YOUR <score: SCORE> TO THE (TEST|epreuve)")
@_ACTIONS.reads("(try TO)? ROLL (LESS OR EQUAL TO <score: $score>|<under: $score> OR LESS) (IN|WITH) <dice: $amount>")
@_ACTIONS.reads("ROLL <dice: $amount> (AGAINST|LESS|PLACE) <score: $score>")
def _test(found: Found) -> list[Throw] | None:
    dice, times = (
        amount_of(found["dice"]) if found["dice"] else "2d6",
        found.number("twice") or 1 + bool(found["twice"]),
    )
    dice = _modified(dice, found) if dice and "d" in dice else None
    return [Throw(dice, score_of(found["score"] or found["under"]), times=times)] if dice and times < 10 else None


def _modified(dice: str, found: Found) -> str | None:
    if not found["bonus"]:
        return dice
    return None if "+" in dice or "-" in dice else with_bonus(dice, _bonus(found))


def _bonus(found: Found) -> int:
    return found.number("bonus") * (1 if has(found["verb"], "ADD", "RAISE", "adding", "ajoutant") else -1)


@_ACTIONS.reads(
    "<verb: ADD|DEDUCT> <bonus: $num> POINTS? (TO|FROM|OF) $last_throw $end",
    "<verb: RAISE|REDUCE> $last_throw (BY|OF) <bonus: $num> POINTS? $end",
    "<verb: RAISE|REDUCE> OF <bonus: $num> POINTS? $last_throw $end",
)
@_HAPPENINGS.reads(
    "IN? <verb: adding|subtracting|deducting|ajoutant|retranchant|ADD|DEDUCT> <bonus: $num> POINTS? "
    "((TO|FROM|OF) $last_throw)? (?=IF|UNLESS)"
)
def _added_to_the_throw(found: Found) -> list[Throw] | None:
    return [Throw("", plus=plus)] if (plus := _bonus(found)) else None


@_ACTIONS.reads("compar[e] $result (TO|WITH|AGAINST) <score: $score>", "comparez $result (TO|WITH) <score: $score>")
def _compared_with(found: Found) -> list[Throw]:
    return [Throw("", against=score_of(found["score"]))]


@_ACTIONS.reads(
    "ROLL A DICE (AND|THEN|COMMA)+ (halve|divisez) (THE TOTAL (obtenu|rolled)?|IT) (BY <by: N>)? (COMMA|OPEN)? "
    "(rounding (fractions)? up|rounded up|IN arrondissant (TO THE? (entier|TOTAL)?)? MORE) CLOSE? $end",
)
def _halved_die(found: Found) -> list[Throw] | None:
    return [Throw("1d3")] if found.has("halve") or found.number("by") == 2 else None


@_HAPPENINGS.reads("(YOU CAN (try|attempt)|YOU (try|attempt)) TO $safe{1,6}? BY ROLL <dice: D|$num DICE> (?=STOP)")
@_ACTIONS.reads(
    "ROLL (OF nouveau|TO nouveau|vite)? <dice: (D | $num DICE) ((PLUS|MINUS|MORE|LESS) N)?> again? $modified?",
    "ROLL THE DICE",
)
@_ACTIONS.reads(
    "ROLL <dice: $amount> ((TO|FOR) (see|determine|savoir|determiner|connaitre|FIND out) (how many|combien|THE TOTAL "
    "OF)"
    "|COLON (THE|IT|c'|THAT) BE THE TOTAL OF) ((?!SCORE|GOLD) $in_clause){1,8} $end"
)
def _throw(found: Found) -> list[Throw] | None:
    dice = amount_of(found["dice"]) if found["dice"] else ("1d6" if found.words[-1].text in ("die", "dé") else "2d6")
    return [Throw(dice)] if dice and (dice := _modified(dice, found)) else None


_ACTIONS.means(
    [Narration(is_understood=True)],
    "(ADD|additionnez|total) (IT|THE (TOTAL|DICE)?) (up|TOGETHER)? $end",
    "(preserve|conserve|save|economiser|preserver) YOUR SCORE $end",
    "(consult|consultez|see|check) THE (table|tableau|TOTAL) $in_clause{0,3}",
)


@_ACTIONS.reads(
    "(NOTE|remember|TELLS|retenez|memorisez) $sheet? THE? (PARAGRAPH TOTAL?|TOTAL (OF PARAGRAPH)?) <number: N> $sheet?",
    "NOTE <number: N> ((as|comme) (YOUR|THE)? (PARAGRAPH OF retour|return PARAGRAPH))? $sheet? $end",
    "NOTE $sheet? THE (PARAGRAPH TOTAL?|TOTAL OF THE (present)? PARAGRAPH) $sheet? $end",
)
def _note_number(found: Found) -> list[NoteNumber] | None:
    return [NoteNumber(str(found.number("number")) if found["number"] else "")]


_ACTIONS.means([NoteNumber(NUMBER_ABOVE)], "NOTE (THE TOTAL?|THAT TOTAL) (down|$sheet)? $end")


_ACTIONS.means(
    [End()],
    "(die|perish|BE (A (homme|femme))? mort[e]|BE dead|BE A dead man|HAVE died|mourez|meurs|succombez|perissez) $end",
)
_HAPPENINGS.means(
    [End()],
    "PLACE? YOUR (adventure|quest|journey|mission|life|story|aventure|quete|vie|histoire|voyage) "
    "(ends|BE (MORE|termine[e]|fini[e] (?!PLACE))|HAVE ended|s' (acheve|arrete)|se termine|prend fin) PLACE?",
    "game MORE",
)
_HAPPENINGS.means(
    [Narration(is_understood=True)],
    "(TAKE (count|track)|tenez (THE compte|TO jour)) OF? $score (COMMA THAT|COLON (THE count|il)) "
    "(starts FOR|part OF) N AND NOT (goes past|MORE NOT) N",
)
_HAPPENINGS.means([End(won=True)], "YOU HAVE WIN (?=COMMA AND YOUR adventure|COLON YOUR aventure)")
_HAPPENINGS.means([ANYWAY], "ANYWAY")
_HAPPENINGS.means(
    [Qualifier("beyond")],
    "(even|meme|quitte TO) $safe{0,5} (MORE|past|beyond|depasser) $in_clause{0,3} (START $in_clause{0,3})",
    "$safe{0,5} (CAN|peut|pourra) $safe{0,3} (MORE|past|beyond|depasser) $in_clause{0,3} (START $in_clause{0,3})",
)
_HAPPENINGS.means(
    [Narration(is_understood=True)],
    "(WITHOUT|NOT|TO A START OF|IN THE limite|LATER TO) $safe{0,2} (MORE|exceeding|depasser|past|beyond)? "
    "$in_clause{0,3} START $in_clause{0,3} $end",
    "(YOU|IT|THE|YOUR SCORE|il|elle) (NOT CAN?|CAN NOT|NOT $w) NOT? $safe{0,2} (MORE|depasser) $in_clause{0,3} START "
    "$in_clause{0,3} $end",
    "YOU (NOT GAIN NOT|DO NOT GAIN any|GAIN NOT) (OF? POINTS OF)? SCORE POINTS? $end",
    "((START|max|capped FOR) (OF|COLON)? YOUR?|YOUR) START (SCORE|TOTAL)* (?=CLOSE|STOP)",
    "special (rule[s]|ability|abilities) (?=COLON)",
    "UNLESS (YOU HAVE|avoir) ALREADY (eaten|EAT) PLACE",
    "IF (IT|THE|THAT) (does NOT|NOT) MORE NOT? $in_clause{0,3} START $in_clause{0,2} $end",
    "IF (any (HAVE|has) BE lost|YOU HAVE lost any|YOU IN (HAVE|aviez) perdu[s]) $end",
)
_HAPPENINGS.means(
    [Qualifier("no gain")],
    "WITHOUT (gaining|regaining|GAIN|WIN) (any|OF|NOT)? $score",
    "(IT|il|THAT) NOT? YOU? HEALS NOT+ (POINTS? OF)? $score",
    "(THE|IT|THAT) (does|WILL) NOT (RAISE|RESTORE) any? $score $end",
)

ACTIONS = changes.ACTIONS + _ACTIONS + handling.ACTIONS
"""Each pattern starts at the verb, and its subject is the hero."""
HAPPENINGS = changes.HAPPENINGS + handling.HAPPENINGS + _HAPPENINGS
"""The clauses that have another subject, or none."""
