"""The rows of a loop that cannot come round again, as when each turn spends something, are worked once, in order."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from tablee.book.solve.explore import Place, Places
from tablee.games.df28.odds.sweep import Ints


class Unwinding:
    def __init__(self, places: Mapping[int, Place], numbers: Sequence[int]) -> None:
        # As for sheets, one more at the end stands for a closed link.
        self._unsolved = {number: np.arange(places[number].size + 1) < places[number].size for number in numbers}
        self._links: dict[int, list[tuple[int, Places]]] = {
            number: [
                (target, links)
                for target, links in zip(places[number].targets, places[number].links.values(), strict=True)
                if target in self._unsolved
            ]
            for number in numbers
        }

    def steps(self) -> Iterator[tuple[int, Ints]]:
        """A node, and those of its rows that can be worked out now. They count as solved from then on."""
        moving = True
        while moving:
            moving = False
            for number, rows in ((number, unsolved.nonzero()[0]) for number, unsolved in self._unsolved.items()):
                for target, links in self._links[number] if len(rows) else ():
                    rows = rows[~self._unsolved[target].take(links.take(rows))]
                if len(rows):
                    self._unsolved[number][rows], moving = False, True
                    yield number, rows

    def circling(self) -> dict[int, Ints]:
        """The rows that are left, by node."""
        return {number: unsolved.nonzero()[0] for number, unsolved in self._unsolved.items() if unsolved.any()}

    def spent(self, number: int) -> NDArray[np.bool_]:
        """Which rows of a node are solved, and read by no row that is not."""
        needed = self._unsolved[number].copy()
        for reader, links in self._links.items():
            for target, reached in links:
                if target == number:
                    needed[reached.compress(self._unsolved[reader][:-1])] = True
        return ~needed[:-1]
