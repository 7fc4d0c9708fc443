"""Who has stood where in a walk, and from where they came."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tablee.book.check.knowledge import Known

Arrival = int
"""A reader at a place. A long book has so many that, as objects, they would keep the garbage collector busy."""
NOBODY: Arrival = -1
_NO_LINK = -1


@dataclass(eq=False, slots=True)
class Place:
    """The top of a paragraph, or its choices after a purchase."""

    key: str
    at_choices: bool
    exact: dict[Known, Arrival] = field(default_factory=dict)
    blurred: Arrival = NOBODY
    onward: "list[Place] | None" = None
    """Where every reader goes from here, once one has, in a paragraph that treats them all alike."""
    ends: bool = False
    """With `onward`, whether the adventure can end here."""


class Arrivals:
    def __init__(self) -> None:
        self.places: list[Place] = []
        self.known: list[Known] = []
        self.first_origins: list[Arrival] = []
        self.endings: set[Arrival] = set()
        """Those at which the adventure can end, well or badly."""
        # The other origins of each arrival are a chain of links, from its latest one back.
        self._latest_links: list[int] = []
        self._earlier_links: list[int] = []
        self._link_origins: list[Arrival] = []

    def add(self, place: Place, known: Known, origin: Arrival) -> Arrival:
        self.places.append(place)
        self.known.append(known)
        self.first_origins.append(origin)
        self._latest_links.append(_NO_LINK)
        return len(self.places) - 1

    def link(self, origin: Arrival, arrival: Arrival) -> None:
        self._earlier_links.append(self._latest_links[arrival])
        self._latest_links[arrival] = len(self._link_origins)
        self._link_origins.append(origin)

    def origins(self, arrival: Arrival) -> Iterator[Arrival]:
        if self.first_origins[arrival] != NOBODY:
            yield self.first_origins[arrival]
        link = self._latest_links[arrival]
        while link != _NO_LINK:
            yield self._link_origins[link]
            link = self._earlier_links[link]
