"""What the checker knows of a reader: flags and counters, each either known or not."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from tablee.book.check.outline import Memory
from tablee.book.program import RELATIONS, AllOf, AnyOf, Book, Change, Compare, Condition, Has, Mark, Not

MAX_AT_ONCE = 64


class Known(NamedTuple):
    surely: int
    maybe: int
    """The flags that are held for certain, and those that may be."""
    counters: tuple[int | None, ...]
    blurred: bool = False
    """It stands for several readers at once, so it proves what cannot happen and not what can."""

    def joined(self, other: "Known") -> "Known":
        counters = tuple(a if a == b else None for a, b in zip(self.counters, other.counters, strict=True))
        return Known(self.surely & other.surely, self.maybe | other.maybe, counters, True)


class Logic:
    def __init__(self, book: Book, memory: Memory) -> None:
        self._book, self._memory = book, memory
        self._places = {key: place for place, key in enumerate(memory.counter_bits)}

    def at_start(self) -> Known:
        gear = sum(self._memory.flag_bits.get(flag, 0) for flag in self._book.rules.gear)
        return Known(gear, gear, tuple(self._book.counters[key].start for key in self._places))

    def on_entering(self, key: str, known: Known) -> Known:
        """Forget what nothing from this paragraph on can read, so that readers who differ only by that are one."""
        live = self._memory.live[key]
        bits, counters = self._memory.counter_bits.values(), known.counters
        if counters:
            counters = tuple(value if live & bit else 0 for value, bit in zip(counters, bits, strict=True))
        if counters == known.counters and known.maybe & live == known.maybe:
            # Shared, so that a long book does not keep, and the garbage collector scan, one copy per paragraph.
            return known
        return Known(known.surely & live, known.maybe & live, counters, known.blurred)

    def truth(self, condition: Condition, known: Known, hero: Mapping[str, int]) -> bool | None:
        match condition:
            case AllOf(parts) | AnyOf(parts):
                deciding = isinstance(condition, AnyOf)
                truths = [self.truth(part, known, hero) for part in parts]
                return deciding if deciding in truths else None if None in truths else not deciding
            case Has(flag):
                bit = self._memory.flag_bits[flag]
                return True if known.surely & bit else None if known.maybe & bit else False
            case Not(part):
                return None if (truth := self.truth(part, known, hero)) is None else not truth
            case Compare(score, relation, other):
                left = self._score(score, known, hero)
                right = self._score(other, known, hero) if isinstance(other, str) else other
                return None if left is None or right is None else RELATIONS[relation](left, right)

    def _score(self, score: str, known: Known, hero: Mapping[str, int]) -> int | None:
        return known.counters[self._places[score]] if score in self._places else hero.get(score)

    def marked(self, known: Known, flag: str, held: bool = True) -> Known:
        if not (bit := self._memory.flag_bits.get(flag)):
            return known
        if held:
            return known._replace(surely=known.surely | bit, maybe=known.maybe | bit)
        return known._replace(surely=known.surely & ~bit, maybe=known.maybe & ~bit)

    def unknown(self, known: Known, scores: Collection[str]) -> Known:
        """These counters may now have any value."""
        if not scores:
            return known
        counters = zip(self._places, known.counters, strict=True)
        return known._replace(counters=tuple(None if key in scores else value for key, value in counters))

    def after(self, effects: Iterable[Change | Mark], known: Known) -> list[Known]:
        """One for each way that the dice can fall."""
        readers = [known]
        for effect in effects:
            if isinstance(effect, Mark):
                readers = [self.marked(each, effect.flag, effect.held) for each in readers]
            elif effect.score in self._places:
                readers = few(result for each in readers for result in self._changed(effect, each))
        return readers

    def _changed(self, change: Change, known: Known) -> list[Known]:
        if change.times:
            return [self.unknown(known, [change.score])]
        place, maximum = self._places[change.score], self._book.maximum(change.score)
        if (value := known.counters[place]) is None and change.how != "set":
            return [known]
        amounts = range(change.amount.lowest, change.amount.highest + 1)
        results = {max(0, min((value or 0) + change.shift(amount, value or 0), maximum)) for amount in amounts}
        before, after = known.counters[:place], known.counters[place + 1 :]
        return [known._replace(counters=(*before, result, *after)) for result in sorted(results)]


def few(readers: Iterable[Known]) -> list[Known]:
    """Without repeats; past the limit, the rest are joined into one."""
    distinct = list(dict.fromkeys(readers))
    while len(distinct) > MAX_AT_ONCE:
        last = distinct.pop()
        distinct[-1] = distinct[-1].joined(last)
    return distinct
