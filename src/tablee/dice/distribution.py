"""The exact chances of a roll's results."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from operator import mul

Weights = dict[int, int]
"""For each result that can happen, in rising order, the number of ways to get it."""


class Distribution(Mapping[int, Fraction]):
    """A mapping from each possible result, in rising order, to its chance.

    Exploding dice have an endless tail, which is cut: the chances then add up to `1 - cut`, and none is off by more
    than `cut`.
    """

    __slots__ = ("_mean", "total", "weights")

    def __init__(self, weights: Weights, total: int, mean: Fraction | None = None) -> None:
        self.weights, self.total, self._mean = weights, total, mean

    def __getitem__(self, result: int) -> Fraction:
        return Fraction(self.weights[result], self.total)

    def __iter__(self) -> Iterator[int]:
        return iter(self.weights)

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        return f"<Distribution from {self.lowest} to {self.highest}, mean {float(self.mean):g}>"

    @property
    def lowest(self) -> int:
        return next(iter(self.weights))

    @property
    def highest(self) -> int:
        return next(reversed(self.weights))

    @property
    def cut(self) -> Fraction:
        """The chance of the rolls that were left out."""
        return Fraction(self.total - sum(self.weights.values()), self.total)

    @property
    def mean(self) -> Fraction:
        if self._mean is None:
            ways = self.weights.values()
            self._mean = Fraction(sum(map(mul, self.weights, ways)), sum(ways))
        return self._mean

    @property
    def deviation(self) -> float:
        """The standard deviation."""
        mean = float(self.mean)
        return math.sqrt(sum((result - mean) ** 2 * (ways / self.total) for result, ways in self.weights.items()))

    @property
    def median(self) -> int:
        return self.quantile(Fraction(1, 2))

    def chance(self, result: int) -> Fraction:
        return Fraction(self.weights.get(result, 0), self.total)

    def at_most(self, result: int) -> Fraction:
        return Fraction(sum(ways for other, ways in self.weights.items() if other <= result), self.total)

    def at_least(self, result: int) -> Fraction:
        # Counting from below keeps this exact for exploding dice.
        return 1 - self.at_most(result - 1) if result <= self.highest else Fraction(0)

    def quantile(self, share: Fraction | float) -> int:
        """The lowest result that this share of the rolls do not exceed."""
        missing = math.ceil(Fraction(share) * self.total)
        for result, ways in self.weights.items():
            missing -= ways
            if missing <= 0:
                return result
        return self.highest

    def shifted(self, by: int) -> "Distribution":
        weights = {result + by: ways for result, ways in self.weights.items()}
        return Distribution(weights, self.total, None if self._mean is None else self._mean + by)

    def floats(self) -> dict[int, float]:
        """The chances as floats, which is far quicker than going through fractions."""
        return {result: ways / self.total for result, ways in self.weights.items()}
