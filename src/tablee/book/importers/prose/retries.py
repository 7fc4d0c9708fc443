"""`If you fail, you may try again`: a choice that leads back to its own paragraph."""

from collections.abc import Sequence

from tablee.book.importers.prose.links import Story
from tablee.book.importers.prose.meanings import (
    UNDERSTOOD,
    WISH,
    Answer,
    Change,
    Clause,
    Passed,
    Rolled,
    Sentence,
    Throw,
    Way,
    ruling,
    targets_of,
)
from tablee.book.importers.prose.signs import unread
from tablee.book.importers.prose.words import Words

_TRY_AGAIN = "YOU CAN ((try|ROLL) again|reessayer|recommencer|(essayer|TEST) (TO|OF) nouveau)"
_AT_EACH_TRY = (
    "(ANYWAY (YOU SUCCEED)? COMMA)? YOU? MUST? (LOSE|DEDUCT) $some_of (FOR|TO|WITH|IN) EACH "
    "(attempt|try|tentative|essai) STOP"
)


def offer_retries(story: Story) -> None:
    """Only where the throw is the first rule, since the others would run again. It is listed: it may have a limit."""
    for name, sentences in story.items():
        rules = ruling(sentences)
        if not rules or not isinstance(rules[0].meaning, Throw):
            continue
        for sentence in sentences[rules[0].sentence.place :]:
            told = unread(sentence)
            if len(sentence.clauses) != 2 or not told or not Words(told[0].words).are(_TRY_AGAIN):
                continue
            outcome, retry = sentence.clauses
            if isinstance(outcome.meaning, Answer | Passed | Rolled) and targets_of(sentences[sentence.place :]):
                sentence.clauses[1:] = [Clause(sentence, WISH), Clause(sentence, Way(name), retry.words, retry.joint)]
                sentence.doubt()
                _charge_each_try(rules[0], sentences)
                break


def _charge_each_try(throw: Clause, sentences: Sequence[Sentence]) -> None:
    """What is lost whatever the dice show is lost before they are thrown."""
    for sentence in sentences[throw.sentence.place + 1 :]:
        match sentence.guesses:
            case [[Change(sign="-") as price]] if sentence.words.are(_AT_EACH_TRY):
                said = throw.sentence.clauses
                said.insert(said.index(throw), Clause(throw.sentence, price))
                sentence.clauses[:], sentence.guesses = [Clause(sentence, UNDERSTOOD)], None
