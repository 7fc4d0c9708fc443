"""The numbers that a player may type, each within what a sheet can hold."""

from typing import Annotated

from annotated_types import Interval

from tablee.games.df28.hero import MAX_TOTAL

Positive = Annotated[int, Interval(ge=1, le=MAX_TOTAL)]
NonNegative = Annotated[int, Interval(ge=0, le=MAX_TOTAL)]
Signed = Annotated[int, Interval(ge=-MAX_TOTAL, le=MAX_TOTAL)]
