"""A fight between two others, for which the reader rolls. The reader plays one, whose Stamina then tells who won."""

from collections.abc import Sequence
from functools import partial

from tablee.book.importers.prose.idioms.amending import foe_lines, put_first
from tablee.book.importers.prose.idioms.cast import Figure, declare, figures_in
from tablee.book.importers.prose.idioms.matching import Wording, claim, is_for_everyone, part, reword
from tablee.book.importers.prose.idioms.reading import Idioms
from tablee.book.importers.prose.meanings import Clause, Compare, Condition, Event, Joined, Not, Provided, Sentence
from tablee.book.importers.prose.plan import Plan, RuleLine

_CONDUCTED = Wording(
    "between|entre|both|deux",
    "(?:conduct|resolve|play out|fight out|roll) (?:the|this) $fight between (?:them|the two(?: of them| [a-z]+)?)"
    "(?: yourself| as (?:normal|usual))?",
    "roll (?:the dice )?for both (?:of them|fighters|sides|combatants)",
    "(?:menez|resolvez|jouez|simulez)(?: vous-meme)? (?:le|ce) $fight entre (?:eux|elles|les deux(?: [a-z]+)?)",
    "lancez les des pour les deux (?:combattants|adversaires|camps)",
)
_WINS = r"(?:wins|is the (?:winner|victor)|gagne|l'emporte|est vainqueur)(?= *(?:[,:(@]|then\b))"
_OUTCOME = Wording(
    "win|victor|gagne|emporte|vainqueur",
    "^ *(?:if|si) (?P<backed>the [a-z]+ you (?:bet on|backed)|your (?:man|fighter|champion)|votre (?:champion|favori)"
    f"|(?:celui|le [a-z]+) sur (?:qui|lequel) vous avez (?:mise|parie)) {_WINS}",
    f"^ *(?:if|si) (?:c'est )?(?P<who>$name) (?:qui )?{_WINS}",
)


def backed_word(idioms: Idioms, name: str) -> str:
    """The code word of a reader who has backed the first of the two."""
    return idioms.either(f"backed {name}", f"pari sur {name}")


def read_watched_fights(idioms: Idioms) -> None:
    for name, sentence, _found in idioms.found(_CONDUCTED):
        sentences = idioms.story[name]
        pair = figures_in(sentences)
        if len(pair) != 2 or pair[0].sentence.place + 1 != pair[1].sentence.place:
            continue
        outcomes = [(each, found) for each in sentences if (found := _OUTCOME.within(each))]
        kinds = {bool(part(found, "backed")) for _each, found in outcomes}
        winners = [[each for each in pair if each.is_called(part(found, "who"))] for _each, found in outcomes]
        is_clear = kinds == {True} or (kinds == {False} and all(len(each) == 1 for each in winners))
        played = pair if True in kinds else pair[:1]
        if not (is_clear and is_for_everyone(pair[0].sentence, sentences) and declare(idioms, played)):
            continue
        claim(sentence)
        for figure in pair:
            figure.as_a_foe()
        if played == pair:
            idioms.sides[name] = pair[0].name, pair[1].name
        else:
            claim(pair[0].sentence)
        won = _still_standing(played, idioms.language)
        for (each, found), winner in zip(outcomes, winners, strict=True):
            if not reword(each, found.span(), Provided(Not(won) if winner == pair[1:] else won)):
                each.doubt()
        if following := idioms.following(name, pair[1].sentence):
            # So that its choices are not taken for ones made during the fight.
            following.clauses.insert(0, Clause(following, Event("won")))
        idioms.once_planned(name, partial(_set_the_fight, idioms, sentence, pair, played))


def _still_standing(played: Sequence[Figure], language: str) -> Condition:
    """Of two, the one who is not played keeps all its Stamina."""
    standing = tuple(Compare(each.score("stamina", language), ">=", 1) for each in played)
    return Joined("all", standing) if standing[1:] else standing[0]


def _set_the_fight(
    idioms: Idioms, sentence: Sentence, pair: Sequence[Figure], played: Sequence[Figure], plan: Plan
) -> None:
    if len(lines := foe_lines(plan)) != len(played):
        sentence.doubt()
        return
    afresh = plan.book.spelling.effects(change for each in played for change in each.afresh(idioms.language))
    put_first(plan, RuleLine(pair[0].sentence, afresh))
    word = backed_word(idioms, pair[0].name)
    guards = [[idioms.tag("when", word)], [idioms.tag("unless", word)]] if played == pair else [[]]
    if played == pair and plan.name in idioms.sides:
        sentence.doubt()  # no wager has asked for a side
    for figure, guard, opponent in zip(played, guards, reversed(lines), strict=True):
        opponent.tags = guard
        lines[-1].terms.append(RuleLine(sentence, f"{idioms.keyword('fought_by')} {figure.name}", guard))
    defeat = f"{idioms.keyword('on')} {idioms.keyword('defeat')}: {idioms.keyword('carry_on')}"
    lines[-1].terms.append(RuleLine(sentence, defeat))
