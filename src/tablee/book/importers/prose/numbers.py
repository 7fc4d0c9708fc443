"""Numbers that the reader writes down, and the ways that they open later."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tablee.book.compiler.effects import MAX_NUMBER
from tablee.book.importers.prose.belongings import asked_for
from tablee.book.importers.prose.links import Story, links_of, reached
from tablee.book.importers.prose.meanings import (
    UNDERSTOOD,
    WISH,
    Action,
    Change,
    Clause,
    Condition,
    Governor,
    Holds,
    Joined,
    Keep,
    Later,
    Name,
    NoteNumber,
    Sentence,
    Unknown,
    Way,
    ruling,
    targets_of,
)
from tablee.book.importers.prose.spelling import Spelling
from tablee.book.importers.prose.things import stem

_MAX_FOLLOWED = 100
_MAX_ADDED = 12
_MAX_GUESSES = 3
_UNWRITTEN_WAY = (
    "(turn|go|rendez YOU|rends YOU|reportez YOU|WILL|va) TO (THE|THAT)? $w? (TOTAL|PARAGRAPH|IT)|"
    "PARAGRAPH (TO turn TO|PLACE)"
)
_SAYS_NOTHING = {"time", "foi", "asked", "told", "use", "go", "turn", "demand", "reach", "come", "see", "particular"}


def _on_the_sheet(number: str, spelling: Spelling) -> Name:
    return Name(f"{spelling.own('number')} {number}", "", frozenset())


def follow_noted_numbers(story: Story, spelling: Spelling) -> dict[str, list[str]]:
    """A number that a later paragraph returns to goes in a counter. By that paragraph, the numbers that it may hold."""
    notes = [(name, each) for name in story for each in ruling(story[name]) if isinstance(each.meaning, NoteNumber)]
    returning = {name for name in story if any(each.meaning == Way(kind="noted") for each in ruling(story[name]))}
    noting, noted = {name for name, _clause in notes}, defaultdict[str, list[str]](list)
    links = links_of(story) if returning else {}
    for rank, (name, clause) in enumerate(notes):
        assert isinstance(clause.meaning, NoteNumber)
        number = clause.meaning.number or name
        is_followed = returning and rank < _MAX_FOLLOWED and number in story and int(number) <= MAX_NUMBER
        users = returning & {name, *reached(name, links, avoiding=noting)} if is_followed else set()
        for user in users:
            noted[user] += [number] * (number not in noted[user])
        # What any other is for, such as a sum to make, is listed where it is asked.
        clause.meaning = Change(spelling.own("noted"), "=", number) if users else Keep(_on_the_sheet(number, spelling))
    return dict(noted)


def follow_ways_for_later(story: Story, spelling: Spelling) -> set[str]:
    """`When you reach the bronze door, turn to 4`, and the one paragraph that asks for a number at that door.

    It gives the numbers that must be kept in print.
    """
    promises = [each for sentences in story.values() for each in ruling(sentences) if each.meaning == Later()]
    asking = [
        (each, _nouns(sentences[max(0, each.place - 1) : each.place + 1]))
        for sentences in (story.values() if promises else ())
        for each in sentences
        if _asks_for_a_number(each)
    ]
    kept = set()
    for rank, promise in enumerate(promises):
        cue = {stem(word.tag) for word in promise.words if word.tag.islower()} - _SAYS_NOTHING
        places = [each for each, nouns in asking if cue and cue <= nouns] if rank < _MAX_FOLLOWED else []
        said = promise.sentence.clauses
        way = next((each for each in said[said.index(promise) :] if isinstance(each.meaning, Action)), None)
        promise.meaning = Unknown()
        if len(places) == 1 and way and isinstance(way.meaning, Way) and way.meaning.target in story:
            kept.add(target := way.meaning.target)
            number = _on_the_sheet(target, spelling)
            promise.meaning, way.meaning = UNDERSTOOD, Keep(number)
            asking = [pair for pair in asking if pair[0] is not places[0]]
            _open_the_way(places[0], Holds(number), target)
    return kept


def follow_numbered_items(story: Story) -> set[str]:
    """`If you have the key, turn to the number on it`, where the key was found with one number."""
    numbers = defaultdict[str, set[str]](set)
    for sentences in story.values():
        kept = [each for each in ruling(sentences) if isinstance(each.meaning, Keep) and each.meaning.held]
        named = {
            str(found.number("number")) for each in sentences if kept for found in each.words.find_all("$a_number")
        }
        if len(kept) == 1 and isinstance(keep := kept[0].meaning, Keep):
            numbers[keep.name.text] |= named
    followed = set()
    for sentence in (
        each for sentences in story.values() for each in sentences if numbers and _asks_for_a_number(each)
    ):
        asked = [name for clause in sentence.clauses for name in asked_for(clause.meaning)]
        targets = numbers[asked[0].text] & story.keys() if len(asked) == 1 else set()
        if len(targets) == 1 and not sentence.words.find(
            "N|NOT|ADD|DEDUCT|double|twice|half|moitie|multiply|multipliez"
        ):
            followed |= targets
            _open_the_way(sentence, Holds(asked[0]), min(targets))
    return followed


def follow_hidden_ways(story: Story, start: str, kept_for_later: set[str]) -> set[str]:
    """A way that the reader works out leads to a paragraph that no written link reaches.

    It is converted if the noted numbers add up to one of those, which are otherwise offered as guesses.
    """
    asking = [each for sentences in story.values() for each in sentences if _has_an_unwritten_way(each)]
    linked = {
        start,
        *kept_for_later,
        *(target for sentences in story.values() if asking for target in targets_of(sentences)),
    }
    hidden = [name for name in story if name not in linked]
    kept = (each.meaning for sentences in story.values() if asking for each in ruling(sentences))
    noted = list(dict.fromkeys(each.name for each in kept if isinstance(each, Keep) and _is_a_number(each.name)))
    noted = [name for name in noted if _value(name) not in kept_for_later]
    followed = set()
    for sentence in asking:
        added = sentence.words.find("ADD <number: N> TO THE (TOTAL|numbers|nombres|numeros)")
        total = sum(int(_value(name)) for name in noted) + (added.number("number") if added else 0)
        if added and 1 < len(noted) < _MAX_ADDED and str(total) in hidden:
            followed.add(str(total))
            _open_the_way(sentence, Joined("all", tuple(map(Holds, noted))), str(total))
        elif len(hidden) <= _MAX_GUESSES:
            for name in hidden:
                sentence.doubt(Way(name))
    return followed


def _value(name: Name) -> str:
    return name.text.rpartition(" ")[2]


def _is_a_number(name: Name) -> bool:
    return not name.head and name.kind == "item" and name.text[-1:].isdecimal()


def _has_an_unwritten_way(sentence: Sentence) -> bool:
    is_ruled = any(isinstance(each.meaning, Way | Keep) for each in sentence.clauses)
    return not is_ruled and bool(sentence.words.find(_UNWRITTEN_WAY))


def _asks_for_a_number(sentence: Sentence) -> bool:
    meanings = [each.meaning for each in sentence.clauses]
    is_plain = any(isinstance(each, Governor) for each in meanings) and not any(
        isinstance(each, Action) for each in meanings
    )
    return is_plain and Later() not in meanings and bool(sentence.words.find(_UNWRITTEN_WAY))


def _nouns(sentences: Sequence[Sentence]) -> set[str]:
    return {stem(word.tag) for each in sentences for word in each.words.all if word.tag.islower()}


def _open_the_way(sentence: Sentence, condition: Condition, target: str) -> None:
    sentence.clauses[:] = [Clause(sentence, replace(WISH, condition=condition)), Clause(sentence, Way(target))]
    sentence.guesses = None
