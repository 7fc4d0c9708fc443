"""A lasting penalty in fights, and the later paragraph that lifts it."""

from dataclasses import replace

from tablee.book.importers.prose.links import Story
from tablee.book.importers.prose.meanings import UNDERSTOOD, Foe, Keep, Qualifier, Term, ruling
from tablee.book.importers.prose.spelling import Spelling, own_word
from tablee.book.importers.prose.things import score_of

_KEYWORDS = {"attack": "attack", "skill": "fight_skill"}


def lift_penalties(story: Story, spelling: Spelling) -> None:
    """`You need make no deduction from your Attack Strength` is clear if the book has one such penalty."""
    clauses = [(name, clause) for name, sentences in story.items() for clause in ruling(sentences)]
    fights = {name for name, clause in clauses if isinstance(clause.meaning, Foe)}
    lasting = [
        (name, clause, term)
        for name, clause in clauses
        if isinstance(term := clause.meaning, Term) and term.lasts and term.value.startswith("-")
    ]
    for here, lifting in ((name, clause) for name, clause in clauses if clause.meaning == Qualifier("lifted")):
        is_clear = len(lasting) == 1 and here not in fights and here != lasting[0][0]
        if is_clear and lasting[0][2].keyword == _KEYWORDS.get(score_of(lifting.words)):
            name, clause, term = lasting[0]
            word = f"{spelling.own('penalty')} {name}"
            clause.meaning, lifting.meaning = replace(term, word=word), Keep(own_word(word), held=False)
        else:
            lifting.meaning = UNDERSTOOD
            lifting.sentence.doubt()
