"""Sentences whose meaning depends on how the paragraphs are linked."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose.belongings import Belongings, are_alike, asked_for, effects_in
from tablee.book.importers.prose.goods import is_same
from tablee.book.importers.prose.links import Story, links_of, reached
from tablee.book.importers.prose.meanings import (
    UNDERSTOOD,
    WISH,
    Clause,
    Effect,
    Foe,
    Joined,
    Keep,
    Meaning,
    Name,
    Narration,
    Provided,
    Sentence,
    Throw,
    Unknown,
    Visited,
    Way,
    ruling,
    targets_of,
)
from tablee.book.importers.prose.scopes import is_wish
from tablee.book.importers.prose.signs import OF_A_CALL_TO_FIGHT
from tablee.book.importers.prose.things import listed_apart, name_of
from tablee.book.importers.prose.words import Words, has

_MAX_FOLLOWED = 100
_DONE = (
    "(done|tried|explored|visited|searched|examined|opened|seen|gone (down|IN)|BE (down|TO|IN)|fait|essaye|explore|"
    "visite|fouille|examine|ouvert|vu|parcouru|emprunte)"
)
_ALL_DONE = f"IF YOU HAVE ALREADY? ({_DONE} (everything|everywhere|IT all|all OF IT|partout)|tout {_DONE})"
_SOME_DONE = f"(IF YOU HAVE ALREADY?)? {_DONE} (<both: both> THE?|(all|THE|tous) THE? <count: N>|THE) $w"
_WAY_OUT = re.compile(r"\b(?:leave|exit|give up|move on|quitte[rz]|sort(?:ir|ez)|(?:re)?part(?:ir|ez)|renonce[rz])\b")
_TRIED = "(try|attempt|risk|TEST (?!YOUR)|essayer|essayez|essaies|risquer) ((?!WAY) _)* TAKE"
_PLACES = "(place|insert|PUT|set|fit|lay|placez|inserez|posez|deposez|encastrez|enchassez)"
_DEPOSITS = (
    f"YOU {_PLACES} <what: (THE|YOUR) $name> IN (THE|A) $w",
    f"YOU TAKE <what: (THE|YOUR) $name> AND ({_PLACES} IT|YOU? THE {_PLACES}) IN (THE|A) $w",
)
_TAKEN_BACK = re.compile(
    r"\b(?:back|retriev\w+|withdraw\w*|remove|recover|keep|pocket|backpack|bag|pouch|belt|"
    r"repren\w+|recuper\w+|retirez|gardez|conservez|poche|sac|ceinture)\b"
)


def ask_for_every_visit(story: Story) -> None:
    """`If you have tried everything` is true once each of the paragraph's other ways has been taken."""
    asking = [
        (name, clause)
        for name, sentences in story.items()
        for clause in ruling(sentences)
        if has(clause.words[2:3], "HAVE") and isinstance(clause.meaning, Provided | Unknown)
    ]
    asking = [(name, clause) for name, clause in asking if _things_done(clause)][:_MAX_FOLLOWED]
    links = links_of(story) if asking else {}
    for name, clause in asking:
        others = [each for each in story[name] if each is not clause.sentence and targets_of([each])]
        targets = list(dict.fromkeys(targets_of(others)))
        is_a_round = all(each in links and name in {each, *reached(each, links)} for each in targets)
        is_counted = _things_done(clause) in (-1, len(targets)) and len(targets) > 1
        if is_a_round and is_counted and not any(_WAY_OUT.search(plain(each.text)) for each in others):
            clause.meaning = replace(WISH, condition=Joined("all", tuple(map(Visited, targets))))


def _things_done(clause: Clause) -> int:
    """How many it counts: -1 for `everything`, and 0 if it is no such condition."""
    if Words(clause.words).are(_ALL_DONE):
        return -1
    parts = [Words(part).are(_SOME_DONE) for part in listed_apart(clause.words)]
    counts = [each.number("count") or 1 + bool(each["both"]) for each in parts if each]
    return sum(counts) if all(parts) and max(counts, default=0) > 1 else 0


def hold_back_what_is_only_tried(story: Story) -> None:
    """`If you snatch the key, turn to 5` gives nothing yet, if dice or a fight are to decide."""
    links = links_of(story)
    for sentence in (each for sentences in story.values() for each in sentences):
        choice: list[Clause] = []
        for clause in ruling([sentence]):
            if not isinstance(clause.meaning, Way):
                choice.append(clause)
                continue
            target = clause.meaning.target
            if target in story and any(is_wish(each.meaning) for each in choice) and any(map(_hoped_for, choice)):
                is_contested = any(isinstance(each.meaning, Throw | Foe) for each in ruling(story[target]))
                if is_contested or sentence.words.find(_TRIED):
                    near = islice(sorted({target, *reached(target, links, 2)}), _MAX_FOLLOWED)
                    _hold_back(choice, [each.meaning for name in near for each in ruling(story[name])])
            choice = []


def _hoped_for(clause: Clause) -> list[Effect]:
    """What the words of a choice would gain for nothing."""
    meaning = clause.meaning
    if has(clause.words[:1], "YOU") or (isinstance(meaning, Provided) and meaning.price):
        return []
    gains = (each for each in effects_in(meaning) if each.firmness == "taken")
    return [each for each in gains if (each.held if isinstance(each, Keep) else each.sign == "+")]


def _hold_back(choice: Sequence[Clause], further_on: Sequence[Meaning]) -> None:
    for clause in choice:
        if not (hoped := _hoped_for(clause)):
            continue
        if isinstance(wish := clause.meaning, Provided):
            clause.meaning = replace(wish, gains=tuple(each for each in wish.gains if each not in hoped))
        else:
            clause.meaning = UNDERSTOOD
        if not all(any(is_same(gain, each) for each in further_on) for gain in hoped):
            clause.sentence.doubt(*hoped)


def list_fights_with_no_foe(story: Story) -> None:
    """The reader is told to fight, and neither this paragraph nor the next has totals."""
    has_a_foe = {name: any(isinstance(each.meaning, Foe) for each in ruling(told)) for name, told in story.items()}
    for name, sentences in story.items():
        targets = targets_of(sentences)
        if len(targets) == 1 and not has_a_foe[name] and not has_a_foe.get(targets[0], True):
            OF_A_CALL_TO_FIGHT.list_in(sentences[-3:])


def leave_what_is_placed(story: Story, belongings: Belongings) -> None:
    """`You set the gem in the socket` spends it, if this is the only place to which that gem opens the way."""
    uses = defaultdict[str, list[tuple[Name, set[str]]]](list)
    for sentences in story.values():
        for name in (name for clause in ruling(sentences) for name in asked_for(clause.meaning)):
            uses[name.head].append((name, set(targets_of(sentences))))
    for paragraph, sentences in story.items() if uses else ():
        for sentence in sentences:
            if placed := _placed(sentence, sentences):
                _spend(*placed, paragraph, uses, belongings)


def _placed(sentence: Sentence, sentences: Sequence[Sentence]) -> tuple[Name, list[Clause]] | None:
    found = next(filter(None, (sentence.words.at(0, pattern) for pattern in _DEPOSITS)), None)
    if not found or any(
        _TAKEN_BACK.search(plain(each.text)) for each in sentences[sentence.place : sentence.place + 8]
    ):
        return None
    if not all(isinstance(each.meaning, Narration | Keep | Way) for each in sentence.clauses):
        return None
    told = [each for each in sentence.clauses if each.words and each.words[0] in found.words]
    return name_of(found["what"], sentence.text, sentence.words.language), told


def _spend(
    name: Name,
    told: Sequence[Clause],
    paragraph: str,
    uses: Mapping[str, Sequence[tuple[Name, set[str]]]],
    belongings: Belongings,
) -> None:
    asking = uses.get(name.head, ())[:_MAX_FOLLOWED]
    alike = [(asked, targets) for asked, targets in asking if are_alike(asked, name)]
    if len(alike) == 1 and paragraph in alike[0][1] and len(flags := belongings.flags(alike[0][0])) == 1:
        for clause in told:
            clause.meaning = UNDERSTOOD
        told[0].meaning = Keep(flags[0], held=False)
