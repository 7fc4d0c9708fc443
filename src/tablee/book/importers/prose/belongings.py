"""The items and code words of a whole book: which of them count, and which names mean the same thing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from tablee.book.importers.prose.keeping import is_only_handled
from tablee.book.importers.prose.meanings import (
    Buy,
    Clause,
    Condition,
    Effect,
    Holds,
    Joined,
    Keep,
    Meaning,
    Name,
    Not,
    Provided,
    Question,
    Sentence,
    leaves,
    ruling,
)
from tablee.book.importers.prose.portables import is_portable, things_in
from tablee.book.importers.prose.things import name_of, stem
from tablee.book.importers.prose.words import Found, Word, Words, has

_MAX_NAMES_OF_ONE_HEAD = 50
WEAPONS = (
    "sword", "broadsword", "knife", "dagger", "axe", "mace", "spear", "club", "hammer", "sabre", "scimitar", "cutlass",
    "epee", "couteau", "poignard", "dague", "hache", "masse", "lance", "gourdin", "marteau", "glaive", "cimeterre",
)  # fmt: skip
_WIELDED = f"YOUR $w? ({'|'.join(WEAPONS)})"


def are_alike(one: Name, other: Name) -> bool:
    """`the key` may be `a tin key`, and `the silver key` may not."""
    is_of_a_kind = bool(one.head) and not families(one).isdisjoint(families(other))
    return is_of_a_kind and (one.stems <= other.stems or other.stems <= one.stems)


def _is_only_its_noun(vague: Name, name: Name) -> bool:
    """`a vial` says too little to be `the vial of White Oil` or `the Moon Vial`. `A lamp` may be `a lit lamp`."""
    is_distinguished = name.kind == "item" and (bool(name.content) or name.stands_out)
    return is_distinguished and vague.stems == {name.head} and vague.stems < name.stems


def _is_emphasised(name: Name) -> bool:
    """A lone capitalised word is more often someone's name."""
    return name.stands_out and (len(name.stems) > 1 or name.text.islower())


def families(name: Name) -> set[str]:
    return {""} if name.kind == "deed" else {name.head, name.content or name.head}


def asked_for(meaning: Meaning) -> list[Name]:
    asking = meaning.asks if isinstance(meaning, Question) else meaning
    condition = asking.condition if isinstance(asking, Provided) else None
    return [leaf.name for leaf in leaves(condition) if isinstance(leaf, Holds)]


def effects_in(meaning: Meaning) -> tuple[Effect, ...]:
    if isinstance(meaning, Provided):
        return (*meaning.price, *meaning.gains)
    return (meaning.goods,) if isinstance(meaning, Buy) else (meaning,) if isinstance(meaning, Effect) else ()


class _Names:
    """Names by their noun, each once."""

    def __init__(self, names: Iterable[Name] = ()) -> None:
        self._by_family = defaultdict[str, dict[frozenset[str], Name]](dict)
        for name in names:
            self.add(name)

    def add(self, name: Name) -> None:
        for key in families(name) if name.head else ():
            if len(family := self._by_family[key]) < _MAX_NAMES_OF_ONE_HEAD:
                family.setdefault(name.stems, name)

    def __bool__(self) -> bool:
        return bool(self._by_family)

    def __contains__(self, head: str) -> bool:
        return head in self._by_family

    def of_noun(self, head: str) -> list[Name]:
        return list(self._by_family.get(head, {}).values())

    def like(self, name: Name) -> list[Name]:
        kin = (each for key in sorted(families(name)) for each in self._by_family.get(key, {}).values())
        return [each for each in dict.fromkeys(kin) if are_alike(name, each)]


class Belongings:
    def __init__(self, paragraphs: Sequence[Sequence[Sentence]], gear: Iterable[Name]) -> None:
        self._asked = _Names(name for clause in _clauses(paragraphs) for name in asked_for(clause.meaning))
        self._gear = _Names(gear := list(gear))
        self._used = _Names(name for each in _clauses(paragraphs) for name in getattr(each.meaning, "uses", ()))
        for sentences in paragraphs:
            self._name_in_full(sentences)
            _name_once(sentences)
        gains = [
            effect
            for clause in _clauses(paragraphs)
            for effect in effects_in(clause.meaning)
            if isinstance(effect, Keep) and effect.held and not is_only_handled(clause)
        ]
        firm = _Names([*gear, *(gain.name for gain in gains if gain.firmness != "found" and self._counts(gain))])
        self._firm = firm
        self._given = _Names([*gear, *(gain.name for gain in gains if self._counts(gain) and self._is_gained(gain))])
        self._paragraphs = paragraphs

    @cached_property
    def _weapons(self) -> list[Name]:
        """None at all if the story speaks of one that no rule gives, since a condition on them would then be wrong."""
        sentences = (each for paragraph in self._paragraphs for each in paragraph)
        wielded = {found.words[-1].tag for each in sentences for found in each.words.find_all(_WIELDED)}
        if not all(stem(each) in self._given for each in wielded):
            return []
        return [name for noun in WEAPONS for name in self._given.of_noun(stem(noun))]

    def _counts(self, gain: Keep) -> bool:
        name = gain.name
        is_carried = is_portable(name) and (gain.firmness == "taken" or self.matters(name))
        return gain.firmness == "told" or bool(self._asked.like(name)) or _is_emphasised(name) or is_carried

    def _is_gained(self, gain: Keep) -> bool:
        """To find a thing is not to have it, in a book that says elsewhere when it is taken."""
        return gain.firmness != "found" or gain.name.count > 1 or not self._firm.like(gain.name)

    def _name_in_full(self, sentences: Sequence[Sentence]) -> None:
        """`Add it to your sheet` and `add the arrow` speak of what the paragraph has just named."""
        for sentence in sentences:
            for clause in sentence.clauses:
                meaning, recent = clause.meaning, sentences[max(0, sentence.place - 4) : sentence.place + 1]
                if isinstance(meaning, Keep):
                    clause.meaning = self._in_full(meaning, clause, recent)
                elif isinstance(meaning, Provided) and meaning.is_wish:
                    gains = [
                        self._in_full(each, clause, recent) if isinstance(each, Keep) else each
                        for each in meaning.gains
                    ]
                    clause.meaning = replace(meaning, gains=(*gains, *self._role_chosen(clause)))

    def _in_full(self, keep: Keep, clause: Clause, recent: Sequence[Sentence]) -> Keep:
        if len(keep.name.stems) > 1:
            return keep
        mentioned = [name for sentence in recent for name in self.mentions(sentence.words, whole=True)]
        if keep.name.head:
            fuller = [name for name in mentioned if are_alike(name, keep.name) and name.stems > keep.name.stems]
            is_clear = len({name.stems for name in fuller}) == 1 and keep.name.kind == "item"
            return (
                replace(keep, name=replace(fuller[0], count=max(fuller[0].count, keep.name.count)))
                if is_clear
                else keep
            )
        earlier = [each for sentence in recent for each in sentence.clauses]
        got = [each.meaning for each in earlier[: earlier.index(clause)] if isinstance(each.meaning, Effect)]
        if got and not (isinstance(got[-1], Keep) and got[-1].name.head) and getattr(got[-1], "firmness", "") != "told":
            return keep  # a sum of gold, which `settling` sees to
        asked = {name.stems: name for name in mentioned if self._asked.like(name)}
        if got and isinstance(got[-1], Keep) and got[-1].name.head and (self._asked.like(got[-1].name) or not asked):
            return replace(keep, name=got[-1].name)
        candidates = list(asked.values()) or [
            name for name in mentioned if _is_emphasised(name) and keep.firmness == "told" and keep.held
        ]
        if not candidates and keep.held and not has(clause.sentence.words.all, "BUY"):
            new = [name for each in recent[-2:] for name, found in things_in(each.words) if found.words[0].tag == "A"]
            candidates = [name for name in new if is_portable(name)] if new and is_portable(new[-1]) else []
        is_one_thing = candidates and all(are_alike(name, candidates[0]) for name in candidates)
        return replace(keep, name=max(candidates, key=lambda name: len(name.stems))) if is_one_thing else keep

    def mentions(self, words: Words, *, whole: bool = False) -> Iterator[Name]:
        """A name may run on into its verb, as in `the torch burns out`, so one that the book asks for comes first.

        With `whole`, `a vial of acid` is not cut down to pass for the vial of oil.
        """
        for found in words.find_all("(A|THE|N|YOUR (?!BAG)|OF THE?) $name | QUOTED"):
            ends = [end for end in range(len(found.words), 1, -1) if self._asked and _may_end(found.words, end)]
            shorter = ((name_of(found.words[:end], words.sentence, words.language), end) for end in ends)
            fitting = (
                name
                for name, end in shorter
                for each in self._asked.like(name)
                if not (whole and name.stems < each.stems and _cuts_a_qualifier(found, end))
            )
            asked = next(fitting, None)
            if (name := asked or name_of(found.words, words.sentence, words.language)).head:
                yield name

    def _role_chosen(self, clause: Clause) -> list[Keep]:
        words = clause.sentence.words
        start = words.all.index(clause.words[0])
        chosen = words.at(start, "IF YOU WISH (TO BE|OF BE|TO play|incarner|OF incarner)? <who: (THE|A) $w> $end")
        name = name_of(chosen["who"], words.sentence, words.language) if chosen else None
        return [Keep(role) for role in (self._asked.like(name) if name else ()) if role.kind == "role"][:1]

    def flags(self, name: Name) -> list[Name]:
        """What the book gives that would do."""
        alike = [each for each in self._given.like(name) if not _is_only_its_noun(each, name)]
        if not alike and name.stems - {"autre", "other"} in ({"weapon"}, {"arme"}):
            return self._weapons
        return [each for each in alike if each.stems >= name.stems] or alike

    def is_given_more_vaguely(self, name: Name) -> bool:
        """The book gives `a key`, and never `the tin key`, which may be another."""
        alike = self._given.like(name) if name.kind == "item" else []
        return bool(alike) and all(each.head == name.head and each.stems < name.stems for each in alike)

    def spelling(self, name: Name) -> Name:
        return next((each for each in self._given.like(name) if each.stems == name.stems), name)

    def spelt(self, condition: Condition) -> Condition:
        """With each thing under one name, so that two conditions on it can be compared."""
        match condition:
            case Holds(name) if self.is_certain(name) and len(flags := self.flags(name)) == 1:
                return Holds(flags[0]) if self.flags(flags[0]) == flags else condition
            case Not(part):
                return Not(self.spelt(part))
            case Joined(joint, parts):
                return Joined(joint, tuple(map(self.spelt, parts)))
        return condition

    def is_of_a_known_kind(self, name: Name) -> bool:
        return name.head in self._given or name.head in self._asked

    def is_gear(self, name: Name) -> bool:
        return bool(self._gear.like(name))

    def matters(self, name: Name) -> bool:
        """Whether a condition or a choice needs it."""
        return bool(self._asked.like(name) or self._used.like(name))

    def may_be_named_in(self, words: Words) -> bool:
        """A quick look for the noun of anything that is asked for."""
        return any(stem(word.tag) in self._asked for word in words.all if not word.tag.isupper())

    def asked_like(self, name: Name) -> list[Name]:
        return self._asked.like(name)

    def is_asked_for(self, name: Name) -> bool:
        return bool(self.asked_like(name))

    def is_certain(self, name: Name) -> bool:
        """Whether a condition on it surely means what the book gives."""
        flags = self.flags(name)
        if not flags or any(flag.count < name.count for flag in flags):
            return False
        # One `key` is given, and both a tin key and a gold key are asked for.
        rivals = [each for flag in flags if flag.stems < name.stems for each in self._asked.like(flag)]
        return all(are_alike(each, name) for each in rivals)

    def applied(self, keep: Keep) -> Keep | None:
        """It under the book's own spelling, or None if it is only part of the story."""
        if keep.held:
            is_kept = keep.name.head and self._counts(keep) and self._is_gained(keep)
            return replace(keep, name=self.spelling(keep.name)) if is_kept else None
        flags = self.flags(keep.name)
        exact = [flag for flag in flags if flag.stems == keep.name.stems] or flags
        if len(exact) == 1:
            return replace(keep, name=exact[0])
        return keep if keep.firmness == "told" and keep.name.head and not flags else None


def gains_named_again(sentences: Sequence[Sentence]) -> Iterator[tuple[Clause, Keep, Clause, Keep]]:
    """A thing that the story has the hero take, and the one that the reader is next told to write down as `the …`."""
    for taking, noting in pairwise(ruling(sentences)):
        taken, noted = [each for each in effects_in(taking.meaning) if isinstance(each, Keep)], noting.meaning
        if len(taken) != 1 or not isinstance(noted, Keep) or noting.sentence.place > taking.sentence.place + 2:
            continue
        are_gains = all(each.held and each.name.head and each.name.kind == "item" for each in (taken[0], noted))
        is_known = Words(noting.words).find("(NOTE|ADD) $sheet? THE")
        if are_gains and is_known and taken[0].firmness != "told" and noted.firmness == "told":
            yield taking, taken[0], noting, noted


def _name_once(sentences: Sequence[Sentence]) -> None:
    """`If you keep the flask, add the Golden Flask to your list` gains one thing."""
    for taking, taken, _noting, noted in gains_named_again(sentences):
        if not (are_alike(taken.name, noted.name) and taken.name.stems < noted.name.stems):
            continue
        named = replace(taken, name=noted.name)
        if isinstance(wish := taking.meaning, Provided):
            taking.meaning = replace(wish, gains=tuple(named if each is taken else each for each in wish.gains))
        elif taking.meaning is taken:
            taking.meaning = named


def _cuts_a_qualifier(name: Found, end: int) -> bool:
    """French adjectives follow their noun, and so does `of …` in both languages."""
    return end < len(name.words) and (name.language == "fr" or has(name.words[end - 1 : end + 1], "OF"))


def _may_end(name: Sequence[Word], end: int) -> bool:
    """`Moon Dagger` is not `Moon`."""
    if end == len(name):
        return True
    last, following = name[end - 1 : end + 1]
    return not (last.text[0].isupper() and following.text[0].isupper())


def _clauses(paragraphs: Sequence[Sequence[Sentence]]) -> Iterator[Clause]:
    return (clause for sentences in paragraphs for sentence in sentences for clause in sentence.clauses)
