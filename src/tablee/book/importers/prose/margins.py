"""The other words of a rule's own sentence. The rule stands only if they are known to leave it as it is."""

from collections.abc import Sequence

from tablee.book.importers.prose import signs
from tablee.book.importers.prose.meanings import Change, Clause, Eat, Keep, Narration, Sentence, Term
from tablee.book.importers.prose.words import Words, has
from tablee.games.df28.hero import TOTALS

_CAUSE = (
    "FOR (?!A|N)|worth OF DAMAGE|OF DAMAGE|because|due|owing|thanks|as|since|car|parce|puisque|puisqu'|grace|suite|"
    "tant|TO cause|IN (raison|recompense|punition|compensation|consequence|recognition|reward|return|THE process)|"
    "OF (fait|THE fait)"
)
_OCCASION = "FROM|IN|BY|WHEN|PLACE|WITH THE|DURING|OF|TO (THE|cause)|LESS THE|THAT|lost|perdu[s]|all|whilst"
_SITUATION = "IN|WITH|AGAINST|PLACE|LESS|DURING|MORE|THE cas"
_NOT_KEPT = "AGAINST|TO (THE|A)|FOR YOUR (?!trouble|pains|help|efforts|peine|aide|services)|OF (argent|cuivre|bronze)"
_OF_THE_SUM = "THAT|YOU? (?!PLACE|IN|OF|WITH) _ IT|YOU THE"
_KEEPS_IT = "TAKE|PUT|ADD|NOTE|WISH|count|comptez|empressez|hatez"


def is_unsure(clause: Clause, sentences: Sequence[Sentence]) -> bool:
    """Whether words that were not understood may change what the clause asks, or of whom."""
    said = clause.sentence.clauses
    place = said.index(clause)
    before = _run(said[:place][::-1])
    after = _run(said[place + 1 :])
    if isinstance(clause.meaning, Keep) and clause.meaning.firmness != "told":
        return any(signs.UNREAL.mark(each) for each in before)
    around = [each for each in (*before, *after) if not _is_a_deed_repaid(each)]
    if any(signs.FOR_SOME_ONLY.mark(each) or signs.UNREAL.mark(each) for each in around):
        return True
    if signs.UNREAL.mark(clause) or (before and _sets_a_situation(before[0], clause)):
        return True
    if isinstance(clause.meaning, Term) and not clause.meaning.value:
        return False
    if isinstance(clause.meaning, Change) and clause.meaning.firmness != "told" and clause.meaning.score not in TOTALS:
        return clause.meaning.sign == "+" and _may_not_be_kept(clause, after, sentences)
    if isinstance(clause.meaning, Keep):
        return False
    if after and not after[0].joint and not _says_why(after[0], clause):
        return True
    return any(signs.OF_AN_AMOUNT.mark(each) for each in after)


def _run(clauses: Sequence[Clause]) -> list[Clause]:
    """The narration next to a rule, as far as the next condition or way. Several changes share theirs."""
    run = []
    for each in clauses:
        if each.meaning == Narration() and each.words and each.words[0].tag != "SPEECH":
            run.append(each)
        elif not isinstance(each.meaning, Change | Keep | Eat | Term | Narration):
            break
    return run


def _is_a_deed_repaid(told: Clause) -> bool:
    """`for going without sleep`."""
    tags = [word.tag for word in told.words[:2]]
    return tags[0] == "FOR" and (tags[-1].endswith("ing") or tags[-1] == "avoir")


def _says_why(tail: Clause, clause: Clause) -> bool:
    """`in the fall` is why Stamina is lost, but `in the water` may be where a bonus counts."""
    words, meaning = Words(tail.words), clause.meaning
    is_passing = isinstance(meaning, Term) or (isinstance(meaning, Change) and meaning.score == "skill")
    is_a_bonus = getattr(meaning, "sign", "") == "+" or getattr(meaning, "value", "").startswith("+")
    if words.at(0, _CAUSE) or words.all[0].tag.endswith("ing"):
        return True
    return not (is_passing and is_a_bonus) and bool(words.at(0, _OCCASION))


def _sets_a_situation(lead: Clause, clause: Clause) -> bool:
    """`Under water, add 1 to your Skill`: a phrase with no subject, and then an order."""
    is_an_order = clause.joint == "COMMA" and not has(clause.words, "YOU") and isinstance(clause.meaning, Change | Term)
    words = Words(lead.words)
    if words.at(0, "DURING") and has(lead.words, "FIGHT", "ROUND") and isinstance(clause.meaning, Change):
        return True
    return is_an_order and bool(words.at(0, _SITUATION)) and not words.at(0, _CAUSE) and not has(lead.words, "YOU")


def _may_not_be_kept(clause: Clause, after: Sequence[Clause], sentences: Sequence[Sentence]) -> bool:
    """A sum that the story only finds or hands over, and of which it then says more."""
    if after and not after[0].joint and Words(after[0].words).at(0, _NOT_KEPT):
        return True
    following = [each for sentence in sentences[clause.sentence.place + 1 :][:1] for each in signs.unread(sentence)]
    if any(has(each.words[:1], "they", "elles") for each in following[:2]):
        return True
    # After `5 gold pieces and a map`, a `which` is the map's.
    is_last = [each for each in clause.sentence.clauses if each.words == clause.words][-1] is clause
    return any(
        has(words.all, "NOT", "half", "moitie") or (is_last and words.at(0, _OF_THE_SUM) and not words.find(_KEEPS_IT))
        for words in (Words(each.words) for each in after)
    )
