"""What keeps a clause from being a rule, and what shows that a sentence holds a rule that was not understood."""

import re
from collections.abc import Collection, Sequence

from tablee.book.importers.prose.actions import ACTIONS
from tablee.book.importers.prose.meanings import (
    Action,
    Change,
    Clause,
    Eat,
    Effect,
    End,
    Foe,
    Governor,
    Keep,
    Narration,
    Provided,
    Qualifier,
    Sentence,
    Throw,
    Unknown,
    Way,
)
from tablee.book.importers.prose.things import amount_of, score_of
from tablee.book.importers.prose.wishes import spell_in
from tablee.book.importers.prose.words import Word, Words, has, tagged

_IN_THE_TAIL = ("EACH", "LATER", "INSTEAD", "WHEN", "DURING", "ROUND", "FOE", "N", "SCORE")
_HABITUAL = (
    "EACH (time|fois|day|jour|ROUND|turn|tour|hour|heure|night|nuit|YOU)|FOR EACH|TO EACH|THE LATER (time|fois)|"
    "LATER YOU|(WHEN|DURING) YOU? (THE|IN|YOU)* (drink|use|wear|read|rub|need|EAT|WISH|wield|boirez|buvez|utiliserez|"
    "utilisez|porterez|voudrez|aurez|servirez|drunk|used|wielded|eaten|bu[e]|utilise[e])|"
    "TELLS (?!YOU? $end)|TELLS (?=COLON)"
)
_PUT_DOWN = (
    "YOU? (place|insert|PUT|drop|ROLL|GIVE|tie|THE lui? (placez|posez|attachez|ROLL|GIVE|tendez))|(FROM|IN) YOUR BAG"
)
_EXCEPTING = (
    "except|save|depending|whether|should|IN (case|cas)|LESS THAT|LATER|EACH|INSTEAD|NOT|sauf|excepte|hormis|suivant|"
    "uniquement"
)
_LEFT_BEHIND = (
    "(leave|return|replace|GIVE) IT (?!YOUR|THE|A|N)|PUT IT back|THE (LOSE|reposez|rendez|RESTORE)|(CAN NOT|NOT CAN "
    "NOT) THE? TAKE|"
    "(FROM|hors OF) (reach|portee|atteinte)|(YOU|he|she|il|elle) THE? (refuse[s]|decline[s]|refusez|declinez)"
)
_CAST_BY_ANOTHER = "casts|(il|elle|THAT|THE $w) YOU? ROLL"
_WRITING = re.compile(
    r"\b(?:words|written|inscribed|carved|painted|scrawled|voice|voix|whispers|shouts|cries|mots|écrit|écrite|gravé\w*|"
    r"tracé\w*|murmure|crie|hurle)\b"
)
_FOR_LATER = re.compile(
    r"any time|whenever you|for later|when you (?:wish|want|need|choose|drink)|tout moment|plus tard|quand vous "
    r"(?:le )?(?:voudrez|souhaite|désire|voulez)|n'importe quand|le moment venu|quand bon (?:vous|te) semble",
    re.IGNORECASE,
)
_NOURISHING = "THE $w? (SCORE|food|stew|soup|broth|feast|rest|sleep) HEALS"
_PARTAKING = "(YOU $w?|AND) (EAT|devour|sleep|rest)"
_ANOTHER_SUM = re.compile(r"\b(?:another|a further|encore) [0-9]|[0-9] (?:more|autres)\b")
_BY_DOING = re.compile(r"By \w+ing\b|En \w+ant\b")
_VALUATION = (
    "THE $w? (ring|necklace|bracelet|brooch|gem|jewel|ruby|emerald|diamond|pearl|anneau|bague|collier|broche|joyau|"
    "bijou|rubis|emeraude|diamant|perle) (BE worth|HEALS|doit valoir) N SCORE"
)
_TRADING = (
    "BUY|PAY|GIVE|TAKE|SHEET|SPEECH|WISH (?!OF NOT)|CAN|sell|sells|sold|sale|vend|vendre|vendez|vente|merchant|"
    "marchand|treasure|tresor|count|comptez|spend|exchange|echanger|(YOUR|as|IN) GOLD"
)
_RULE_WORDS = (
    "DICE|D|N $w? (POINTS|DAMAGE)|A POINTS OF SCORE|(ADD|DEDUCT|LOSE|REDUCE|RAISE|multiply|multipliez) (OF|BY)? N|"
    "(GAIN|WIN) N (xp|px|exp|experience)|WOUND YOU FOR N|"
    "(NOTE|ADD|CROSS|DEDUCT) _{0,12} SHEET|SHEET _{0,6} (NOTE|CROSS)|OPEN N CLOSE|(HEALS|COSTS|GAIN|RESTORE) YOU? N "
    "$w? (?!_)|YOUR START? TOTAL|MINUS N|PLUS N|"
    "TO N (?!_)|(turn|go|rendez YOU|return) $w? TO THE? (TOTAL|PARAGRAPH|page|N)|(N|EACH) ROUND|(IF|UNLESS) YOU _{0,4} "
    "(POINTS|ROLL)"
)
_RULE_IN_A_WISH = (
    "(ADD|DEDUCT|LOSE|REDUCE|RAISE|GAIN|RESTORE) _{0,4} N|YOUR SCORE TOTAL? (BE|MORE|LESS)|"
    "(GIVE|PAY|ceder) _{0,10} A OF (THE|YOUR)? (SHEET|objects)|"
    "(?!TO|OF|WISH|NOT|AND|OR|YOU) _ (YOU (MUST|WILL)?)? "
    "(ROLL (D|$num DICE)|TEST YOUR SCORE|(CROSS|drop|NOTE) (THE|YOUR) (CODE|$w+ $end)|EAT A SCORE|die)"
)
"""With no comma after it, a wish takes in the rule that follows."""
_PLAINLY_RULES = re.compile(
    r"paragraph|code ?word|mot[ -](?:code|cl[ée]f?)|adventure sheet|feuille d.aventure|attack rounds?|make a note",
    re.IGNORECASE,
)
_OF_A_FIGHT = (
    "DAMAGE|ROUND|TOGETHER|FLEE (?!as|comme)|fuite|EACH $w? (WOUND|time|fois)|IF _{0,5} WOUND|(THE|YOUR) $w? TOTAL|"
    "(NOT|CAN) _{0,3} WOUND|ally|allie|alliee|companion|compagnon|compagne|(CAN|WISH) _{0,2} (avoid|eviter|ignore)"
)


def is_hedged(clause: Clause, sentences: Sequence[Sentence]) -> bool:
    """Whether the words around a rule make it someone else's, a habit, or a thing to come."""
    said = clause.sentence.clauses
    place = said.index(clause)
    before = [each for each in said[:place] if isinstance(each.meaning, Narration) and _is_about(each, clause)]
    after = next((each for each in said[place + 1 :] if each.words != clause.words), None)
    return (
        (after is not None and after.meaning == Narration() and _is_undone_by(after, clause))
        or any(Words([*each.words, Word("COLON", "", 0, 0)]).find(_HABITUAL) for each in before)
        or _is_read_out(clause, sentences)
        or (clause.mood == "will" and not _is_governed(clause, sentences))
        or (place > 0 and _inherits_a_doubt(clause, said[place - 1]))
        or _is_a_cure_for_later(clause, sentences)
        or _is_an_alternative(clause, after)
        or _is_left_behind(clause, sentences)
    )


def _is_undone_by(after: Clause, clause: Clause) -> bool:
    is_only_found = isinstance(clause.meaning, Effect) and clause.meaning.firmness == "found"
    is_only_handled = isinstance(clause.meaning, Effect) and clause.meaning.firmness == "taken"
    if (isinstance(clause.meaning, Keep) or is_only_handled) and Words(after.words).at(0, _PUT_DOWN):
        return True
    if isinstance(clause.meaning, Keep) and after.joint == "OR" and has(after.words[:1], "THE", "A", "YOUR"):
        return True
    if is_only_found and after.joint == "BUT":
        return True
    if Words(after.words).at(0, _EXCEPTING):
        return True
    if isinstance(clause.meaning, Change) and Words(after.words).at(0, "(FROM|TO|OF) THE ($w 's)? (TOTAL|SCORE)"):
        return True
    return not after.joint and _tail_matters(clause, after.words)


def _inherits_a_doubt(clause: Clause, before: Clause) -> bool:
    """In `you could slip and lose 2 points`, the second verb is as unsure as the first."""
    is_french_and_direct = clause.sentence.words.language == "fr" and clause.words[0].text.endswith("ez")
    if clause.joint not in ("AND", "THEN") or has(clause.words, "YOU") or is_french_and_direct or clause.mood == "may":
        return False
    is_denied = has(before.words, "NOT") and has(before.words, "CAN", "MUST", "DO")
    return isinstance(before.meaning, Narration) and (is_denied or has(before.words, "LATER", "TELLS", "THAT"))


def _is_a_cure_for_later(clause: Clause, sentences: Sequence[Sentence]) -> bool:
    meaning, place = clause.meaning, clause.sentence.place
    if not (isinstance(meaning, Change) and meaning.is_welcome and meaning.score not in ("gold", "meals")):
        return False
    if has(clause.words, "HEALS") and not has(clause.words, "YOU") and not _is_had_now(clause, sentences):
        return True
    is_left_to_the_reader = clause.mood != "plain" or has(clause.words, "HEALS")
    is_left_to_the_reader |= bool(_BY_DOING.match(clause.sentence.text))
    near = sentences[max(0, place - 1) : place + 2]
    return is_left_to_the_reader and any(_FOR_LATER.search(each.text) for each in near)


def _is_had_now(cure: Clause, sentences: Sequence[Sentence]) -> bool:
    """`The stew restores 3 points`, just after `you eat`. A potion may be said to, and be kept."""
    told = [each.words for each in sentences[max(0, cure.sentence.place - 2) : cure.sentence.place + 1]]
    is_plain = Words(cure.words).at(0, _NOURISHING) and not any(has(each.all, "IF", "CAN", "NOT") for each in told)
    return bool(is_plain) and any(each.find(_PARTAKING) for each in told)


def _is_an_alternative(clause: Clause, after: Clause | None) -> bool:
    """`Pay 2 gold pieces or lose 1 Luck point`, where no paragraph is named for either."""
    is_first = after is not None and after.joint == "OR" and not isinstance(after.meaning, Governor | Narration)
    ways = sum(isinstance(each.meaning, Way) for each in clause.sentence.clauses)
    is_first |= after is not None and after.joint == "OR" and clause.mood == "may" and not ways
    return (is_first or clause.joint == "OR") and ways < 2 and not isinstance(clause.meaning, Eat | Throw)


def _is_left_behind(clause: Clause, sentences: Sequence[Sentence]) -> bool:
    if not isinstance(clause.meaning, Effect) or clause.meaning.firmness == "told":
        return False
    near = sentences[clause.sentence.place : clause.sentence.place + 2]
    return any(each.words.find(_LEFT_BEHIND) and not has(each.words.all, "IF") for each in near)


def _is_read_out(clause: Clause, sentences: Sequence[Sentence]) -> bool:
    """What follows `the sign says:` needs no quotation marks."""
    sentence = clause.sentence
    lead = sentence.text[: clause.words[0].start] if clause.words else ""
    if ":" not in lead and sentence.place and (previous := sentences[sentence.place - 1]).text.rstrip().endswith(":"):
        return has(previous.words.all, "TELLS") or bool(_WRITING.search(previous.text))
    if ":" in lead and _WRITING.search(lead.rpartition(":")[0]):
        return True
    told = [word for word in sentence.words.all if word.end <= lead.rfind(":")]
    return has(told, "TELLS") and not has(sentence.words.all, "SPEECH")


def _is_governed(clause: Clause, sentences: Sequence[Sentence]) -> bool:
    near = sentences[max(0, clause.sentence.place - 1) : clause.sentence.place + 1]
    return any(isinstance(each.meaning, Governor | Qualifier) for sentence in near for each in sentence.clauses)


def _is_about(earlier: Clause, clause: Clause) -> bool:
    """`He tells you to go (lose 1 Luck point)` reports no speech."""
    return not (
        has(earlier.words, "TELLS")
        and (
            has(clause.sentence.words.all, "SPEECH")
            or clause.joint in ("OPEN", "AND", "BUT")
            or clause.words[0].text.endswith("ez")
        )
    )


def _tail_matters(clause: Clause, tail: Sequence[Word]) -> bool:
    meaning = clause.meaning
    if isinstance(meaning, Keep) or (isinstance(meaning, Change) and meaning.firmness != "told"):
        return has(tail, "EACH", "NOT", "CAN") and not Words(tail).at(0, "THAT YOU CAN TAKE")
    if isinstance(meaning, Change) and has(clause.words, "DEDUCT", "ADD") and has(tail[:1], "FROM", "TO", "OF"):
        return not Words(tail).at(0, "TO (determine|reflect|represent)")
    if isinstance(meaning, Throw):
        return has(tail, "EACH", "N", "ROUND", "twice", "times", "fois") or bool(
            Words(tail).at(0, "FOR (IT|THE|lui|elle)")
        )
    return has(tail, *_IN_THE_TAIL) and not (isinstance(meaning, Change) and _is_only_a_cause(tail))


def _is_only_a_cause(tail: Sequence[Word]) -> bool:
    """`when you land` says why, and `when you drink it` says when."""
    has_a_score = any(word.tag == "SCORE" and word.value != "meals" for word in tail)
    is_limited = has_a_score or has(tail, "EACH", "LATER", "INSTEAD", "DURING", "ROUND", "N")
    is_limited |= has(tail, "FOE") and not has(tail[:1], "FOR")
    return not is_limited and not Words(tail).find(_HABITUAL)


def set_aside(clause: Clause) -> None:
    """Do not apply it, and offer it to the author."""
    if isinstance(clause.meaning, Action) and not isinstance(clause.meaning, End | Way):
        clause.sentence.doubt(*([] if isinstance(clause.meaning, Throw) else [clause.meaning]))
    if not isinstance(clause.meaning, Way | Governor):
        clause.meaning = Narration(is_understood=True)


def doubt_the_rest(sentences: Sequence[Sentence], known_sums: Collection[str]) -> None:
    """`known_sums` are those of gold that a rule here or next door already gives or takes."""
    meanings = [clause.meaning for sentence in sentences for clause in sentence.clauses]
    in_fight = any(isinstance(each, Foe) for each in meanings)
    has_meal = any(isinstance(each, Eat) for each in meanings)
    for sentence in sentences:
        language = sentence.words.language
        is_cast = any(isinstance(each.meaning, Provided) and each.meaning.spell for each in sentence.clauses)
        for clause in sentence.clauses:
            is_wish = isinstance(clause.meaning, Provided) and clause.meaning.is_wish
            if clause.meaning not in (Narration(), Unknown()) and not is_wish:
                continue
            if has(clause.words, "SPEECH"):
                spoken = tagged(clause.words[0].text, (), language, {})
                touches = _has_a_sum(spoken, known_sums) or bool(
                    spoken.find("N POINTS (OF? SCORE)|N SCORE POINTS|DICE _* SCORE")
                )
            elif isinstance(wish := clause.meaning, Provided):
                touches = _wish_touches(wish, Words(clause.words), known_sums)
            else:
                words = Words(clause.words, sentence.text, language)
                if _is_a_valuation(words, sentences):
                    continue
                told_already = () if _ANOTHER_SUM.search(sentence.text) else known_sums
                touches = _touches(words, told_already, has_meal=has_meal)
                touches |= in_fight and bool(words.find(_OF_A_FIGHT))
                touches |= not is_cast and bool(spell_in(words)) and not words.find(_CAST_BY_ANOTHER)
            if touches:
                sentence.doubt(*_guess(sentence, clause))


def _is_a_valuation(words: Words, sentences: Sequence[Sentence]) -> bool:
    """What a jewel is worth is not gold, where nothing is bought, sold or counted as gold."""
    if not words.are(_VALUATION) or score_of(words.all) != "gold":
        return False
    sums = [word for each in sentences for word in each.words.all if word.value == "gold"]
    return len(sums) == 1 and not any(each.words.find(_TRADING) for each in sentences)


def _has_a_sum(words: Words, known_sums: Collection[str]) -> bool:
    sums = (each for each in words.find_all("$num (SCORE|GOLD (?!$w))") if score_of(each.words) == "gold")
    return any(
        amount_of(each.words) not in known_sums
        for each in sums
        if each.words[-1].tag == "SCORE" or each.words[0].tag == "N"
    )


def _wish_touches(wish: Provided, words: Words, known_sums: Collection[str]) -> bool:
    paid = {each.score for each in (*wish.price, *wish.gains) if isinstance(each, Change)} | {"gold"}
    counted = {score_of(each.words) for each in words.find_all("$num (POINTS OF?)? SCORE")}
    if Words([*words.all[2:], Word("STOP", "", 0, 0)]).find(_RULE_IN_A_WISH):
        return True
    return _has_a_sum(words, known_sums) or bool(counted - paid - ({"power"} if wish.spell else set()))


def _touches(words: Words, known_sums: Collection[str], *, has_meal: bool) -> bool:
    if (
        words.find(_RULE_WORDS)
        or _has_a_sum(words, known_sums)
        or _PLAINLY_RULES.search("|".join([word.text for word in words.all]))
    ):
        return True
    if words.at(0, "(YOU MUST)? NOTE (THE|A|IT|THAT|QUOTED)") and words.all[0].text.lower() in (
        "notez",
        "inscrivez",
        "cochez",
        "write",
        "write down",
        "record",
        "tick",
        "you",
        "vous",
    ):
        return not has(words.all[:1], "YOU") or has(words.all, "MUST")
    named = (word for word in words.all if word.tag in ("SCORE", "GOLD", "LUCKY", "UNLUCKY"))
    return any(_is_a_score(word, words, has_meal=has_meal) for word in named)


def _is_a_score(word: Word, words: Words, *, has_meal: bool) -> bool:
    """Luck, skill and power are everyday words too."""
    is_capitalised = word.text.isupper() or (word.text[:1].isupper() and word.start > 1)
    if word.tag in ("LUCKY", "UNLUCKY"):
        return is_capitalised
    if word.tag == "GOLD" or word.value == "gold":
        return bool(
            words.find(
                "(LOSE|DEDUCT|CROSS|ADD|steals|takes|vole|prend|TAKE) _{0,5} YOUR (GOLD|SCORE)|(DEDUCT|ADD) _{0,5} "
                "(GOLD|SCORE)|YOUR (GOLD|SCORE) (BE|has|HAVE)"
            )
        )
    if word.value == "meals":
        return not has_meal and (
            has(words.all, "N", "LOSE", "DEDUCT", "CROSS", "ADD", "MUST", "TAKE", "FIND", "GIVE", "offert", "given")
            or bool(words.find("YOUR $w{0,2} SCORE|(all|EACH) (OF? THE)? $w? SCORE"))
            or (is_capitalised and word.text.lower().startswith("provision"))
        )
    verbs = ("POINTS", "N", "TOTAL", "TEST", "LOSE", "DEDUCT", "REDUCE", "RESTORE", "START", "halve", "half", "moitie")
    return is_capitalised or word.value in ("attack", "doses") or has(words.all, *verbs)


def _guess(sentence: Sentence, clause: Clause) -> list[Action]:
    """What the clause would mean if nothing governed it."""
    words = sentence.words
    start = words.all.index(clause.words[0])
    for place in range(start, start + min(len(clause.words), 40)):
        read = ACTIONS.at(words, place)
        meanings = read[0] if read else ()
        if guessed := [
            each for each in meanings if isinstance(each, Eat) or (isinstance(each, Change) and each.amount)
        ]:
            return list(guessed)
    found = Words(clause.words).find("<amount: $num> (POINTS OF?)? <score: SCORE>")
    if not found or not (amount := amount_of(found["amount"])):
        return []
    gain: Effect = Change(score_of(found["score"]), "+", amount)
    loss: Effect = Change(score_of(found["score"]), "-", amount)
    is_loss = has(words.all, "LOSE", "DEDUCT", "REDUCE", "COSTS", "PAY", "reduced", "loses", "lost", "perd", "perdu")
    sentence.doubt(loss if is_loss else gain)
    return [gain if is_loss else loss]
