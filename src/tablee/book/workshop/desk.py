"""What the page sends with each question."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval, MaxLen

from tablee.book.files import MAX_FILES, Source, read_source
from tablee.book.solve.results import AVERAGE_HERO, Totals
from tablee.engine import File, Id
from tablee.games.df28.fields import Positive

MAX_SECONDS = 90


@dataclass(frozen=True)
class Desk:
    text: str = ""
    """The compiler states its limit."""
    name: Annotated[str, MaxLen(300)] = ""
    pictures: Annotated[tuple[File, ...], MaxLen(MAX_FILES)] = ()
    skill: Positive = AVERAGE_HERO.skill
    stamina: Positive = AVERAGE_HERO.stamina
    luck: Positive = AVERAGE_HERO.luck
    power: Positive = AVERAGE_HERO.power
    earlier: str = ""
    """The text of the version to compare with."""
    seconds: Annotated[int, Interval(ge=1, le=MAX_SECONDS)] = 15
    route: Annotated[tuple[Id, ...], MaxLen(20_000)] = ()
    deaths: Annotated[tuple[tuple[Id, Annotated[float, Interval(ge=0, le=1.001)]], ...], MaxLen(20_000)] = ()
    format: Id = ""
    seed: Annotated[int, Interval(ge=0, le=10**9)] = 0

    @property
    def hero(self) -> Totals:
        return Totals(self.skill, self.stamina, self.luck, self.power)

    def source(self, text: str | None = None) -> Source:
        pictures = {picture.name: picture.data for picture in self.pictures}
        data = (self.text if text is None else text).encode(errors="replace")
        # A browser is given a picture's name without its folder.
        return read_source(
            self.name or "book.md", data, lambda path: pictures.get(path) or pictures.get(path.split("/")[-1])
        )
