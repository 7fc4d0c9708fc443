"""How far each condition reaches: a paragraph's clauses as a tree."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from tablee.book.importers.prose.hedges import set_aside
from tablee.book.importers.prose.meanings import (
    ANYWAY,
    WISH,
    Action,
    Answer,
    Change,
    Clause,
    Eat,
    Effect,
    End,
    Event,
    Foe,
    Governor,
    Narration,
    NoteNumber,
    Passed,
    Provided,
    Rolled,
    Term,
    Throw,
    Unknown,
    Visited,
    Vital,
    Way,
    are_opposite,
    leaves,
)
from tablee.book.importers.prose.signs import unread
from tablee.book.importers.prose.words import Words, has

OTHERWISE = Answer(yes=False)
_ALSO = re.compile(r"\b(?:also|as well|in addition|aussi|également|en outre|de plus)\b", re.IGNORECASE)
_SUPPOSING = ("LATER", "pourrait", "pourraient", "pourriez")
"""`If you wear it, they might let you by` has said all that it means to."""
_MAX_DEPTH = 12


@dataclass(eq=False)
class Case:
    clause: Clause
    body: list["Node"]

    @property
    def meaning(self) -> Governor:
        assert isinstance(self.clause.meaning, Governor)
        return self.clause.meaning


Node = Clause | Case


def clauses_of(nodes: Sequence[Node]) -> list[Clause]:
    return [
        each for node in nodes for each in ([node.clause, *clauses_of(node.body)] if isinstance(node, Case) else [node])
    ]


def as_wish(clause: Clause, body: list[Node]) -> Case:
    return Case(replace(clause, meaning=WISH), body)


def is_wish(meaning: object) -> bool:
    return isinstance(meaning, Provided) and meaning.is_wish


def is_exit(meaning: object) -> bool:
    return isinstance(meaning, End) or (isinstance(meaning, Way) and meaning.kind != "read on")


def nest(clauses: Sequence[Clause], depth: int = 0) -> list[Node]:
    nodes: list[Node] = []
    place = 0
    while place < len(clauses):
        clause = clauses[place]
        if isinstance(clause.meaning, Governor) and depth < _MAX_DEPTH:
            end = _Scope(clauses, place, nodes).end()
            nodes.append(Case(clause, nest(clauses[place + 1 : end], depth + 1)))
            place = end
            continue
        if isinstance(clause.meaning, Action):
            nodes.append(clause)
        elif isinstance(clause.meaning, Governor):
            clause.sentence.doubt()
        place += 1
    return _with_own_costs([node for node in nodes if not isinstance(node.meaning, Narration)])


def _with_own_costs(nodes: list[Node]) -> list[Node]:
    """Among several ways, what is said in one's sentence is for that one alone."""
    ways = [node for node in nodes if isinstance(node, Clause) and isinstance(node.meaning, Way)]
    if len(ways) == 1 and all(isinstance(node.meaning, Effect) for node in nodes if node is not ways[0]):
        return [*(node for node in nodes if node is not ways[0]), *ways]  # Turn to 5. But first, gain 1 Luck point.
    for way in ways:
        end = nodes.index(way)
        own = [node for node in nodes if isinstance(node, Clause) and node.sentence is way.sentence]
        is_alone = sum(isinstance(each.meaning, Way) for each in way.sentence.clauses) == 1
        if (
            not is_alone
            or len(own) < 2
            or not all(isinstance(each.meaning, Effect | Way | Eat | NoteNumber) for each in own)
        ):
            continue
        start, stop = nodes.index(own[0]), nodes.index(own[-1]) + 1
        body: list[Node] = [*(each for each in own if each is not way), way]
        has_others = any(isinstance(each.meaning, Way) for each in clauses_of(nodes[end + 1 :]))
        if stop - start == len(own):
            nodes[start:stop] = [Case(Clause(way.sentence, WISH), body)] if has_others else body
    return nodes


class _Scope:
    """The reach of the governor at `start`."""

    def __init__(self, clauses: Sequence[Clause], start: int, before: Sequence[Node] = ()) -> None:
        self._clauses, self._start, self._before = clauses, start, before
        self._governor = clauses[start]
        self._meaning = self._governor.meaning

    def end(self) -> int:
        own = self._own_sentence()
        said = [each.meaning for each in self._clauses[self._start + 1 : own]]
        sibling = self._sibling(own)
        is_outcome = isinstance(self._meaning, Passed | Rolled)
        if any(map(is_exit, said)) and not any(isinstance(each, Governor | Throw) for each in said):
            return sibling if is_outcome and sibling and self._more_ways(own, sibling) else own
        if Way(kind="read on") in said and not is_wish(self._meaning) and self._meaning != OTHERWISE:
            return own
        if sibling:
            return sibling
        if self._is_last_alternative():
            return self._next_option(own)
        if any(isinstance(each, Throw | Governor) for each in said) or self._calls_for_the_fight(own):
            return self._past_what_it_starts(own)
        return self._past_what_follows(own, has_effects=any(isinstance(each, Action) for each in said))

    def _own_sentence(self) -> int:
        has_left = is_conditional = False
        for place in range(self._start + 1, len(self._clauses)):
            clause = self._clauses[place]
            meaning = clause.meaning
            if clause.sentence is not self._governor.sentence or meaning == ANYWAY:
                return place
            if isinstance(meaning, Governor):
                is_refined = is_wish(meaning) or isinstance(meaning, Event)  # after two rounds, you may flee
                if self._is_sibling(meaning, is_next=not is_conditional) and (
                    place > self._start + 1 or not is_refined
                ):
                    return place
                if has_left and (clause.words or self._closes_at_a_way() or self._is_the_way_for_all(clause)):
                    return place
                is_conditional = True
            elif has_left and self._closes_at_a_way() and isinstance(meaning, Way):
                return place
            has_left |= is_exit(meaning)
        return len(self._clauses)

    def _is_the_way_for_all(self, wish: Clause) -> bool:
        """`If you have a rope, you may climb (turn to 3), or you may leave (turn to 4)`, with no other way out."""
        said = wish.sentence.clauses
        is_afresh = wish in said[:-1] and bool(Words(said[said.index(wish) + 1].words).at(0, "YOU CAN"))
        is_last = not any(is_exit(each.meaning) and each.sentence is not wish.sentence for each in self._clauses)
        return isinstance(self._meaning, Provided) and wish.joint == "OR" and is_afresh and is_last

    def _closes_at_a_way(self) -> bool:
        meaning = self._meaning
        if is_wish(meaning) or (isinstance(meaning, Provided) and Visited("") in leaves(meaning.condition)):
            return True
        said = self._governor.sentence.clauses
        following = said[said.index(self._governor) + 1 :]
        return isinstance(following[0].meaning, Way) or self._governor.joint in ("", "OPEN")

    def _is_sibling(self, other: Governor, *, is_next: bool) -> bool:
        meaning = self._meaning
        if isinstance(meaning, Passed | Rolled | Event | Vital) and type(other) is type(meaning):
            return True
        if isinstance(meaning, Provided) and isinstance(other, Provided):
            if meaning.condition and other.condition and not meaning.is_wish:
                return are_opposite(meaning.condition, other.condition) or _of_one_score(meaning, other)
            return meaning.is_wish and other.is_wish and is_next
        return is_next and other == OTHERWISE and meaning != OTHERWISE

    def _sibling(self, place: int) -> int | None:
        """Where the condition that answers this one stands."""
        is_next, has_thrown, has_fought = True, False, False
        for at in range(self._start + 1, len(self._clauses)):
            meaning = self._clauses[at].meaning
            if meaning == ANYWAY:
                return None
            if isinstance(meaning, Throw) and isinstance(self._meaning, Passed if meaning.tested else Rolled):
                return None
            has_thrown |= isinstance(meaning, Throw)
            has_fought |= isinstance(meaning, Foe)
            if not isinstance(meaning, Governor):
                continue
            of_the_throw = has_thrown and isinstance(meaning, Passed | Rolled) and not isinstance(self._meaning, Passed)
            is_inner = of_the_throw or (has_fought and isinstance(meaning, Event))
            follows = is_next or (is_wish(meaning) and (has_thrown or has_fought))
            if at >= place and not is_inner and self._is_sibling(meaning, is_next=follows):
                return at if self._fills(place, at) else None
            is_next &= not self._clauses[at].words and not is_wish(self._meaning)
        return None

    def _fills(self, place: int, sibling: int) -> bool:
        """Between two wishes, text belongs to the first only if it takes the reader somewhere."""
        between = [each.meaning for each in self._clauses[self._start + 1 : sibling]]
        is_pair_of_wishes = is_wish(self._meaning) and is_wish(self._clauses[sibling].meaning)
        return not is_pair_of_wishes or place == sibling or any(is_exit(each) for each in between)

    def _more_ways(self, start: int, end: int) -> bool:
        return any(isinstance(each.meaning, Way) for each in self._clauses[start:end])

    def _is_last_alternative(self) -> bool:
        """The others have all left the paragraph, so what remains is for this one."""
        last = self._before[-1] if self._before else None
        if last is None or isinstance(self._meaning, Event | Vital):
            return False
        outcomes = takewhile(lambda each: isinstance(each.meaning, Passed | Rolled), reversed(self._before))
        if not all(any(is_exit(each.meaning) for each in clauses_of([case])) for case in (last, *outcomes)):
            return False
        if isinstance(last, Clause):
            return is_wish(self._meaning) or self._meaning == OTHERWISE
        assert isinstance(self._meaning, Governor)
        if isinstance(self._meaning, Rolled) or isinstance(last.meaning, Event):
            return False
        return _Scope([last.clause], 0)._is_sibling(self._meaning, is_next=True)

    def _next_option(self, place: int) -> int:
        rest = self._clauses[place:]
        if not is_wish(self._meaning) or any(isinstance(each.meaning, Foe) for each in rest):
            return len(self._clauses)
        return next(
            (place + at for at, each in enumerate(rest) if is_wish(each.meaning) or each.meaning == ANYWAY),
            len(self._clauses),
        )

    def _calls_for_the_fight(self, place: int) -> bool:
        following = (each.meaning for each in self._clauses[place:] if not isinstance(each.meaning, Term))
        is_said = has(self._governor.sentence.words.all, "FIGHT", "defend", "defendre", "WIN")
        return (
            isinstance(next(following, None), Foe)
            and is_said
            and not isinstance(self._meaning, Event)
            and not any(isinstance(each.meaning, Term) for each in self._clauses[self._start : place])
        )

    def _past_what_it_starts(self, place: int) -> int:
        """A throw comes with its outcomes, and a fight with its terms and events."""
        own = range(self._start + 1, place)
        is_fight = self._calls_for_the_fight(place)
        outcomes: tuple[type, ...] = ()
        if is_fight:
            outcomes = Event, Vital
        elif any(isinstance(self._clauses[at].meaning, Throw) for at in own):
            outcomes = Passed, Rolled
        if inner := [at for at in own if isinstance(self._clauses[at].meaning, Governor)]:
            place = max(place, _Scope(self._clauses, inner[-1]).end())
        while place < len(self._clauses):
            meaning = self._clauses[place].meaning
            answers_one = meaning == OTHERWISE and isinstance(self._last_governor(place), outcomes)
            if isinstance(meaning, outcomes) or answers_one:
                place = _Scope(self._clauses, place).end()
            elif is_fight and isinstance(meaning, Foe | Term):
                place += 1
            else:
                break
        return place

    def _last_governor(self, place: int) -> object:
        return next(each.meaning for each in reversed(self._clauses[:place]) if isinstance(each.meaning, Governor))

    def _past_what_follows(self, place: int, *, has_effects: bool) -> int:
        """With no `otherwise` to close it, a condition may still govern the next sentences."""
        if self._is_about_surviving():
            return place
        has_effects |= self._governor.sentence.guesses is not None
        stop = self._next_break(place)
        if stop < len(self._clauses) and self._clauses[stop].meaning == ANYWAY and self._is_near(stop):
            return stop
        leaving = next((at for at in range(place, stop) if is_exit(self._clauses[at].meaning)), None)
        if leaving is not None and self._owns_the_exit(leaving, has_effects=has_effects):
            return self._end_of_sentence(leaving)
        return self._past_its_effects(place, stop, has_effects=has_effects)

    def _is_about_surviving(self) -> bool:
        """All that follows `if you win` or `if you are still alive` is for every reader who is left."""
        if isinstance(self._meaning, Event):
            return self._meaning.kind == "won"
        return isinstance(self._meaning, Vital) and self._meaning.alive

    def _next_break(self, place: int) -> int:
        """The next condition, foe or `in any case`."""
        for at in range(place, len(self._clauses)):
            if isinstance(meaning := self._clauses[at].meaning, Governor | Foe) or meaning == ANYWAY:
                return at
        return len(self._clauses)

    def _is_near(self, place: int) -> bool:
        return self._clauses[place].sentence.block == self._governor.sentence.block

    def _owns_the_exit(self, place: int, *, has_effects: bool) -> bool:
        if not self._is_near(place):
            return False
        leaving, later = self._clauses[place], self._clauses[place + 1 :]
        others_have_one = any(is_exit(each.meaning) and each.sentence is not leaving.sentence for each in later)
        is_its_whole_point = isinstance(leaving.meaning, End) and not has_effects
        return others_have_one or is_its_whole_point or isinstance(self._meaning, Event | Vital)

    def _past_its_effects(self, place: int, stop: int, *, has_effects: bool) -> int:
        clauses = self._clauses
        while place < stop and isinstance(clauses[place].meaning, Effect | Eat | Term | Throw):
            if (belongs := self._belongs(clauses[place], has_effects=has_effects)) is None:
                set_aside(clauses[place])
                place += 1
            elif belongs and isinstance(clauses[place].meaning, Throw):
                return self._past_what_it_starts(place + 1)
            elif belongs:
                sentence, has_effects = clauses[place].sentence, True
                while place < stop and clauses[place].sentence is sentence and not is_exit(clauses[place].meaning):
                    place += 1
            else:
                break
        return self._past_its_offer(place) if place == stop < len(clauses) and not has_effects else place

    def _past_its_offer(self, place: int) -> int:
        """A condition that has done nothing yet governs a `you may` that follows, unless that leaves the paragraph."""
        offer = self._clauses[place]
        if is_wish(self._meaning) or not is_wish(offer.meaning) or offer.words:
            return place
        if not self._belongs(offer, has_effects=False):
            return place
        end = _Scope(self._clauses, place).end()
        return place if any(is_exit(each.meaning) for each in self._clauses[place:end]) else end

    def _belongs(self, clause: Clause, *, has_effects: bool) -> bool | None:
        """None where a reader could take it either way."""
        mine, its = self._governor.sentence, clause.sentence
        if its.place == mine.place + 1 and not has_effects and self._is_laid_out_like_the_last():
            return True
        if its.block != mine.block or (self._meaning == Unknown() and its.place > mine.place + 2):
            return None if not has_effects and self._may_go_on_in(clause) else False
        is_next = its.place == self._clauses[self._clauses.index(clause) - 1].sentence.place + 1
        opens_its_sentence = its.clauses[0] is clause and not has(its.words.all[:4], "THEN")
        if has_effects and isinstance(clause.meaning, Term | Throw) and mine.guesses is not None:
            return False
        if has_effects:
            return True if is_next and _ALSO.search(its.text) else None if is_next and opens_its_sentence else False
        if isinstance(self._meaning, Passed) and _may_be_for_both(self._meaning, clause):
            return None
        if isinstance(self._meaning, Provided) and not is_wish(self._meaning) and has(mine.words.all, *_SUPPOSING):
            return None
        is_a_branch = isinstance(self._meaning, Passed | Rolled | Answer | Event | Vital)
        is_one_of_a_list = is_wish(self._meaning) and bool(self._before) and is_wish(self._before[-1].meaning)
        return True if is_a_branch or is_one_of_a_list or its.place <= mine.place + 2 else None

    def _may_go_on_in(self, clause: Clause) -> bool:
        """A condition that has only told what happens may have its cost further on, even in a block of its own."""
        mine, meaning = self._governor.sentence, self._meaning
        if not isinstance(clause.meaning, Change) or has(clause.sentence.words.all, "ANYWAY"):
            return False
        if isinstance(meaning, Provided) and meaning.is_wish and not unread(mine):
            return False
        is_idle = not (isinstance(meaning, Provided) and (meaning.gains or meaning.price))
        reach = 4 if isinstance(meaning, Unknown) else 1
        return is_idle and bool(self._governor.words) and clause.sentence.place <= mine.place + reach

    def _is_laid_out_like_the_last(self) -> bool:
        """The outcome before this one had its rule in the next block too."""
        last = self._before[-1] if self._before else None
        if not (isinstance(last, Case) and isinstance(last.meaning, Passed | Rolled) and last.body):
            return False
        is_apart = clauses_of(last.body)[0].sentence.block != last.clause.sentence.block
        return is_apart and type(last.meaning) is type(self._meaning)

    def _end_of_sentence(self, place: int) -> int:
        sentence = self._clauses[place].sentence
        return next(
            (at for at in range(place, len(self._clauses)) if self._clauses[at].sentence is not sentence),
            len(self._clauses),
        )


def _may_be_for_both(outcome: Passed, clause: Clause) -> bool:
    """After the last outcome of a test: a loss for the lucky, a gain for the unlucky, or a find."""
    change = clause.meaning
    is_surprising = isinstance(change, Change) and change.sign == ("-" if outcome.passed else "+")
    return is_surprising or getattr(change, "firmness", "") == "found"


def _of_one_score(one: Provided, other: Provided) -> bool:
    """`If your Skill is 9 or more` is answered by `if your Skill is 8 or less`."""
    scores = [[getattr(leaf, "score", None) for leaf in leaves(each.condition)] for each in (one, other)]
    return scores[0] == scores[1] and len(scores[0]) == 1 and scores[0][0] is not None
