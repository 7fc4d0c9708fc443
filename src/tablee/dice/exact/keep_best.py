"""The best few of many fair dice.

Let t be the lowest kept face and j the number of dice above it. Those add (x·(1 - x^(sides - t))/(1 - x))^j, whose
numerator has only j + 1 terms. Dividing by 1 - x is a running sum, which Horner's scheme does once for each j.
"""

import math
from itertools import accumulate
from operator import add

from tablee.dice.distribution import Distribution
from tablee.dice.exact.plan import Plan, adding, multiplying, planned


def keep_best(number: int, sides: int, kept: int, *, highest: bool) -> Plan:
    bits = number * math.log2(sides)
    steps = sides * kept * (kept * (2 * adding(bits) + multiplying(bits, kept)) + 4 * multiplying(bits, number))

    def run() -> Distribution:
        ways = _ways(number, sides, kept)
        results = range(kept, kept * sides + 1)
        return Distribution(dict(zip(results, ways if highest else reversed(ways), strict=True)), sides**number)

    steps += sides * multiplying(bits / 2, bits / 2) + 800 * kept**2
    return planned(kept, kept * sides, kept * sides, bits, steps, run)


def _ways(number: int, sides: int, kept: int) -> list[int]:
    dropped, size = number - kept, kept * (sides - 1) + 1
    faces = range(1, sides + 1)
    # For each t, the ways for the dice that are not above t to show t or less, with at most `dropped` under it.
    not_above = [t**dropped for t in faces]
    all_under = [(t - 1) ** (dropped + 1) for t in faces]
    ways = [0] * size
    for above in reversed(range(kept)):
        too_many = math.comb(number - above - 1, dropped)
        not_above = [t * rest - too_many * under for t, rest, under in zip(faces, not_above, all_under, strict=True)]
        factor = math.comb(number, above)
        for term in range(above + 1):
            # Face t lands on kept·(t - 1) + term·(sides - t).
            places = slice(term * (sides - 1), size, kept - term)
            ways[places] = map(add, ways[places], map(factor.__mul__, not_above))
            factor = -factor * (above - term) // (term + 1)
        if above:
            ways = list(accumulate(ways[:-1], initial=0))
    return ways
