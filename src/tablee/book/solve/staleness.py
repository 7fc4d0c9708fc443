"""Which rows of a loop must be worked again, because a row that they read has changed."""

from collections.abc import Mapping
from itertools import accumulate

import numpy as np

from tablee.book.solve.explore import CLOSED, Place
from tablee.games.df28.odds.sweep import Ints


class Staleness:
    """At first, all the `unsolved` rows are stale. Here, the rows of all the nodes are numbered in one series."""

    def __init__(self, places: Mapping[int, Place], unsolved: Mapping[int, Ints]) -> None:
        starts = list(accumulate((places[number].size for number in unsolved), initial=0))
        self._start_of = dict(zip(unsolved, starts, strict=False))
        self._stale = np.zeros(starts[-1], bool)
        self._stale_in = dict(zip(unsolved, np.split(self._stale, starts[1:-1]), strict=True))
        readers, read = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
        for number, rows in unsolved.items():
            self._stale_in[number][rows] = True
            for target, links in zip(places[number].targets, places[number].links.values(), strict=True):
                if target in unsolved:
                    linked = rows[links[rows] != CLOSED].astype(np.int32)
                    readers.append(linked + self._start_of[number])
                    read.append(links[linked] + self._start_of[target])
        all_read = np.concatenate(read)
        self._readers = np.concatenate(readers)[all_read.argsort()]
        self._counts = np.bincount(all_read, minlength=starts[-1])
        self._ends = self._counts.cumsum()

    def take(self, number: int) -> Ints:
        """The stale rows of a node, which are no longer so."""
        rows = self._stale_in[number].nonzero()[0]
        self._stale_in[number][rows] = False
        return rows

    def spoil(self, number: int, rows: Ints) -> None:
        self._stale_in[number][rows] = True

    def spoil_readers(self, number: int, rows: Ints) -> None:
        if len(rows):
            rows = rows + self._start_of[number]
            counts = self._counts.take(rows)
            total = counts.cumsum()
            places = (self._ends.take(rows) - total).repeat(counts) + np.arange(total[-1])
            self._stale[self._readers.take(places)] = True
