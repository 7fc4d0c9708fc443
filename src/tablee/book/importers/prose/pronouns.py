"""`If you have it`, and a choice that is only a thing's name: which thing the hero must hold."""

from collections.abc import Sequence
from dataclasses import replace

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose import signs
from tablee.book.importers.prose.meanings import (
    WISH,
    Answer,
    Clause,
    Governor,
    Holds,
    Name,
    Narration,
    Not,
    Provided,
    Question,
    Sentence,
    Unknown,
    Vital,
    Way,
    ruling,
)
from tablee.book.importers.prose.portables import is_portable, things_in
from tablee.book.importers.prose.sentences import MAX_SENTENCE_WORDS
from tablee.book.importers.prose.things import name_of
from tablee.book.importers.prose.words import Word, Words, has

_HAS_IT = (
    "IF (YOU HAVE (IT|<any: A|any|some|such A (thing|item|object)>) (WITH YOU)?|"
    "YOU (THE|<en: IN>) HAVE A? (IN YOU)?|(IT|they|il|elle|ils|elles) BE IN YOUR possession)"
)
_LACKS_IT = (
    "IF YOU (DO NOT HAVE|NOT (THE|IN)? HAVE NOT|BE NOT (wearing|carrying)|lack) (IT|A|any|THE (item|object|objet))?"
)
_HAS_NONE = (
    "IF YOU (HAVE (NOT (OF (THE|IT) (SHEET|objects|things)?)?)|DO NOT HAVE (any|either) OF (THE|IT) "
    "(SHEET|objects|things)?|NOT HAVE NOT OF THE (SHEET|articles)|NOT HAVE rien OF tout IT)"
)
_WHICH_ITEM = "(quel objet|(THAT|what) (item|object))"
_CHOSEN_FOR_A_USE = signs.Signs(
    en=r"(?:which|what) (?:item|object) (?:will|do) you (?:choose|pick),? "
    r"(?:to (?!take|buy|keep|carry|steal)|in the hope )\w+",
    fr=r"quel objet (?:allez-vous choisir|choisi(?:ssez|rez)-vous),? "
    r"(?:dans l'espoir|pour (?:l'|les? |la )?(?!emporter|votre|prendre|garder)\w+(?:er|ir|dre))",
)


def name_what_is_held(sentences: Sequence[Sentence]) -> None:
    for sentence in (each for each in sentences if len(each.words.all) <= MAX_SENTENCE_WORDS):
        for clause in (each for each in sentence.clauses if has(each.words[:1], "IF")):
            if found := Words(clause.words).are(_HAS_IT):
                _name_it(clause, sentences, is_any=bool(found["any"] or found["en"]))
    _name_what_is_lacked(sentences)
    _ask_for_listed_things(sentences)


def _name_what_is_lacked(sentences: Sequence[Sentence]) -> None:
    """`If you do not have one` is an `otherwise` only after another condition."""
    first = next((each for each in ruling(sentences) if isinstance(each.meaning, Governor | Question)), None)
    if first and first.meaning == Answer(yes=False) and Words(first.words).are(_LACKS_IT):
        first.meaning = Unknown()
        _name_it(first, sentences, is_any=True)
        if isinstance(first.meaning, Provided) and first.meaning.condition:
            first.meaning = Provided(Not(first.meaning.condition))


def _name_it(clause: Clause, sentences: Sequence[Sentence], *, is_any: bool) -> None:
    """It is in the words of the same choice or, failing that, of the sentence before."""
    sentence = clause.sentence
    named = _things(_own_choice(clause), sentence)
    before = sentences[max(0, sentence.place - 2) : sentence.place]
    if not named and any(isinstance(each.meaning, Question) for told in (*before, sentence) for each in told.clauses):
        return
    if not named and before and not has(before[-1].words.all, "WAY", "SPEECH"):
        named = [each for each in _things(before[-1].words.all, before[-1]) if _is_an_item(each[0])]
    named = [each for each in named if _is_an_item(each[0])] or named
    if is_any:
        named = [each for each in named if not has(each[1][:1], "THE", "YOUR")] or named
    if len({name.stems for name, _words in named}) == 1:
        clause.meaning = Provided(Holds(named[0][0]))
    elif clause.meaning == Answer(yes=True):
        clause.meaning = Unknown()


def _own_choice(clause: Clause) -> list[Word]:
    said = clause.sentence.clauses
    before = said[: said.index(clause)]
    if before and isinstance(before[-1].meaning, Way) and clause.joint in ("", "OPEN"):
        before.pop()  # turn to 5 if you have it
    start = max((rank + 1 for rank, each in enumerate(before) if isinstance(each.meaning, Way)), default=0)
    return list(dict.fromkeys(word for each in before[start:] for word in each.words))


def _things(words: Sequence[Word], sentence: Sentence) -> list[tuple[Name, Sequence[Word]]]:
    if not words:
        return []
    whole = [each for each in sentence.words.all if words[0].start <= each.start < words[-1].end]
    return [(name, found.words) for name, found in things_in(Words(whole, sentence.text, sentence.words.language))]


def _is_an_item(name: Name) -> bool:
    return is_portable(name) or name.stands_out


def _ask_for_listed_things(sentences: Sequence[Sentence]) -> None:
    """After `which will you use?`, `the flute? Turn to 4` is for a hero who has the flute."""
    asking = next((each for each in sentences if _asks_which_thing(each)), None)
    if asking is None:
        return
    told = " ".join(each.text for each in sentences[: asking.place]).lower()
    named = []
    for sentence in sentences[asking.place + 1 :]:
        if found := sentence.words.are("<what: $thing> (QUERY|COLON)? WAY STOP"):
            named.append((sentence, found["what"], name_of(found["what"], sentence.text, sentence.words.language)))
    are_items = bool(asking.words.find(_WHICH_ITEM)) or all(_is_an_item(name) for _each, _words, name in named)
    if not named or not are_items or any(name.text.lower() in told for _each, _words, name in named):
        return
    if _chooses_for_a_use(asking):
        asking.doubt()  # they may lie there for anyone to pick
    for sentence, words, name in named:
        wish = Clause(sentence, replace(WISH, condition=Holds(name)), tuple(words), "START")
        sentence.clauses[:-1] = [wish]
    for clause in (each for sentence in sentences[asking.place :] for each in sentence.clauses):
        if clause.sentence is asking or Words(clause.words).are(_HAS_NONE):
            clause.meaning = Narration(is_understood=True) if clause.sentence is asking else Answer(yes=False)


def _chooses_for_a_use(question: Sentence) -> bool:
    return _CHOSEN_FOR_A_USE.are_in(plain(question.text), question.words.language)


def _asks_which_thing(sentence: Sentence) -> bool:
    said = (each for each in sentence.clauses if each.meaning not in (Narration(), Vital(alive=True)))
    is_only_words = all(Words(each.words).are(_HAS_IT) for each in said)
    is_asked = sentence.text.rstrip().endswith(("?", ":"))
    is_of_spells = has(sentence.words.all, "SPELL", "CAST")
    return (
        is_asked
        and is_only_words
        and not is_of_spells
        and (any(map(signs.OF_A_CHOICE_OF_THINGS.mark, signs.unread(sentence))) or _chooses_for_a_use(sentence))
    )
