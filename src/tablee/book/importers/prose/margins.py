"""The other words of a rule's own sentence. The rule stands only if they are known to leave it as it is."""

from collections.abc import Sequence

from tablee.book.importers.prose import signs
from tablee.book.importers.prose.lexicon import VERBS
from tablee.book.importers.prose.meanings import Change, Clause, Eat, Keep, Narration, Sentence, Term
from tablee.book.importers.prose.words import Words, has
from tablee.games.df28.hero import TOTALS

_CAUSE = (
    "FOR (?!A|N)|worth OF DAMAGE|OF DAMAGE|because|due|owing|thanks|as|since|car|parce|puisque|puisqu'|grace|suite|"
    "tant|TO (cause|determine|reflect|represent)|IN (raison|recompense|punition|compensation|consequence|recognition|"
    "reward|return|THE process)|OF (fait|THE fait)|BY THE faute"
)
_OCCASION = (
    "FROM|IN|BY|WHEN|PLACE|WITH THE|DURING|OF|TO (THE|cause|fond)|LESS THE|THAT|lost|perdu[s]|all|whilst|tout IN"
)
_TO_COME = "WHEN YOU (reach|arrive|leave|get|return|HAVE)"
_FOR_A_WHILE = "DURING|LATER|WHEN (?!YOU)|(IN|BY|FOR|OF) (daylight|sunlight|moonlight|day|night|jour|nuit|plein)"
_BESIDES = "TO|IN (addition|attendant)|meanwhile|moreover|besides|first|OF MORE|BY ailleurs"
_SUBJECTS = ("THE", "A", "IT", "he", "she", "they", "il", "elle", "ils", "elles", "c'")
_NOT_KEPT = (
    "AGAINST|TO (?!fond|milieu)|IN (loan|pret|depot)|OF (argent|cuivre|bronze)|"
    "FOR (YOUR|THE) (?!trouble|pains|help|efforts|work|job|journey|peine|aide|services|travail|voyage|route)"
)
_IN_THE_FLESH = (
    "(IN|PLACE|TO) (plein[e]|(THE|YOUR) $w?) (shoulder|leg|arm|thigh|ribs|side|back|stomach|belly|throat|neck|face|"
    "epaule|jambe|bras|cuisse|cotes|flanc|dos|ventre|gorge|cou|poitrine|coeur)"
)
_OF_THE_SUM = "THAT|YOU? (?!PLACE|IN|OF|WITH) _ IT|YOU THE"
_KEEPS_IT = "TAKE|PUT|ADD|NOTE|WISH|count|comptez|empressez|hatez"


def is_unsure(clause: Clause, sentences: Sequence[Sentence]) -> bool:
    """Whether words that were not understood may change what the clause asks, or of whom."""
    said = clause.sentence.clauses
    place = said.index(clause)
    before = _run(said[:place][::-1])
    after = _run(said[place + 1 :])
    if isinstance(clause.meaning, Keep) and clause.meaning.firmness != "told":
        return any(signs.UNREAL.mark(each) for each in before) or _is_not_kept(clause, after, sentences)
    around = [*before, *(each for each in after if not _tells_how(each, clause))]
    if any(signs.FOR_SOME_ONLY.mark(each) or signs.UNREAL.mark(each) for each in around):
        return True
    if not has(clause.sentence.words.all, "SPEECH", "QUOTED") and any(map(signs.OF_REPORTING.mark, around)):
        return True
    lead = next((each for each in reversed(said[:place]) if each.words != clause.words), None)
    if signs.UNREAL.mark(clause) or (lead and lead in before and _sets_a_situation(lead, clause)):
        return True
    if isinstance(clause.meaning, Term) and any(map(_limits_a_term, around)):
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


def _limits_a_term(told: Clause) -> bool:
    """`While the tide is high`, or `in daylight`: it may not hold for the whole fight."""
    return bool(Words(told.words).at(0, _FOR_A_WHILE)) and not has(told.words, "FIGHT", "WOUND", "ROUND")


def _is_not_kept(clause: Clause, after: Sequence[Clause], sentences: Sequence[Sentence]) -> bool:
    """`You take an arrow in the leg`, or `you take the ring, and it crumbles`."""
    if not (isinstance(clause.meaning, Keep) and clause.meaning.held):
        return False
    if after and not after[0].joint and Words(after[0].words).at(0, _IN_THE_FLESH) and has(clause.words, "A"):
        return True
    following = [each for sentence in sentences[clause.sentence.place + 1 :][:1] for each in signs.unread(sentence)]
    return any(signs.OF_ITS_LOSS.mark(each) for each in (*after, *following))


def _run(clauses: Sequence[Clause]) -> list[Clause]:
    """The narration next to a rule, as far as the next condition or way. Several changes share theirs."""
    run = []
    for each in clauses:
        if each.meaning == Narration() and each.words and each.words[0].tag != "SPEECH":
            run.append(each)
        elif not isinstance(each.meaning, Change | Keep | Eat | Term | Narration):
            break
    return run


def _tells_how(told: Clause, clause: Clause) -> bool:
    """The `without` of `for going without sleep`, or of `you pocket it without shame`, is no condition."""
    tags = [word.tag for word in told.words[:2]]
    if tags[0] == "WITHOUT":
        return has(clause.words, "TAKE", "PUT") or getattr(clause.meaning, "score", "") == "gold"
    if Words(told.words).at(0, "because|since|car|parce|puisque|as YOU (BE|HAVE)"):
        return isinstance(clause.meaning, Term)
    return tags[0] == "FOR" and (tags[-1].endswith("ing") or tags[-1] == "avoir")


def _says_why(tail: Clause, clause: Clause) -> bool:
    """`in the fall` is why Stamina is lost, but `in the water` may be where a bonus counts."""
    words, meaning = Words(tail.words), clause.meaning
    is_passing = isinstance(meaning, Term) or (isinstance(meaning, Change) and meaning.score == "skill")
    is_a_bonus = getattr(meaning, "sign", "") == "+" or getattr(meaning, "value", "").startswith("+")
    if has(tail.words, "SHEET") or words.at(0, _TO_COME):
        return False
    if words.at(0, _CAUSE) or words.all[0].tag.endswith("ing"):
        return True
    return not (is_passing and is_a_bonus) and bool(words.at(0, _OCCASION))


def _sets_a_situation(lead: Clause, clause: Clause) -> bool:
    """`Under water, add 1 to your Skill`: a place or a time, or any phrase with no subject, and then an order."""
    words, meaning = Words(lead.words), clause.meaning
    if isinstance(meaning, Change) and words.at(0, "DURING") and has(lead.words, "FIGHT", "ROUND"):
        return True
    is_an_order = clause.joint == "COMMA" and clause.words[0].tag in VERBS and not has(clause.words[:1], "GIVE")
    if not is_an_order or not isinstance(meaning, Change | Term):
        return False
    if words.at(0, "WHEN|PLACE"):
        return isinstance(meaning, Change)
    is_a_statement = has(lead.words, "YOU", "YOUR") or (has(lead.words[:1], *_SUBJECTS) and len(lead.words) > 2)
    return not (is_a_statement or words.at(0, f"{_CAUSE}|{_BESIDES}"))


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
        for words in (Words(each.words) for each in after if not _is_another_find(each))
    )


def _is_another_find(told: Clause) -> bool:
    """The `not` of `and a scroll that you cannot read` is the scroll's."""
    return told.joint == "AND" and bool(Words(told.words).are("A $safe{1,8} THAT YOU (CAN|NOT|savez)+ (read|lire)"))
