"""A change that is told after the choices, and said to be for every reader."""

from tablee.book.importers.prose.meanings import UNDERSTOOD, Effect, Foe, Narration, Sentence, Throw, targets_of

_FOR_ALL = (
    "(BUT|AND)? <lead: ANYWAY|first|PLACE (YOU? (go|leave|DO (THEN|IT|either)?|WISH|move IN|leaving|going|choosing|"
    "deciding|turning)|OF (partir|choisir|continuer|poursuivre|faire YOUR choix|YOU WISH)|IT)|ALREADY> "
    "(COMMA (though COMMA)?)?"
)


def with_afterwords_first(sentences: list[Sentence]) -> list[Sentence]:
    """`Whichever you choose, add 1 Luck point` is read before the first choice, since nothing runs after one."""
    leading = [each for each in sentences if targets_of([each])]
    if len(targets_of(leading)) < 2 or leading[-1] is sentences[-1] or leading[-1] is not sentences[-2]:
        return sentences
    last, first = sentences[-1], leading[0].place
    found = last.words.at(0, _FOR_ALL)
    rules = [each for each in last.clauses if each.words and each.words[0] not in found.words] if found else []
    is_a_change = rules and isinstance(rules[0].meaning, Effect)
    is_plain = all(isinstance(each.meaning, Effect | Narration) for each in rules)
    if not (is_a_change and is_plain and all(_only_offers(each) for each in sentences[:-1])):
        return sentences
    for clause in (each for each in last.clauses if each not in rules):
        clause.meaning = UNDERSTOOD
    sentences.insert(first, sentences.pop())
    for place, each in enumerate(sentences):
        each.place, each.block = place, -1 if each is last else each.block
    return sentences


def _only_offers(sentence: Sentence) -> bool:
    """After a throw or a fight, the same words speak of its outcomes."""
    return not any(isinstance(each.meaning, Throw | Foe) for each in sentence.clauses)
