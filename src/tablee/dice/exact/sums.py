"""The sum of like dice, in a few operations for each result.

A die's generating function is a ratio N/D of polynomials with few terms: (1 - x^6)/(1 - x) for a d6. Its power P
satisfies N·D·P' = n·(N'·D - N·D')·P, which gives each coefficient of P from a few earlier ones.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice

from tablee.dice.distribution import Distribution
from tablee.dice.exact.die import MAX_CUT, Run, bounds_of, most_explosions, ways_of
from tablee.dice.exact.plan import Plan, adding, planned

Polynomial = dict[int, int]

_ONE_LESS_X = {0: 1, 1: -1}


def plain_sum(number: int, sides: int) -> Plan:
    span, bits = number * (sides - 1), number * math.log2(sides)

    def run() -> Distribution:
        results = range(number, number + span + 1)
        weights = zip(results, _plain_ways(number, sides), strict=True)
        return Distribution(dict(weights), sides**number)

    return planned(number, number + span, span + 1, bits, span * 5 * adding(bits) if number > 1 else 0, run)


def _plain_ways(number: int, sides: int) -> list[int]:
    """The recurrence written out for fair dice, whose second half mirrors the first."""
    if number == 1:
        return [1] * sides
    span = number * (sides - 1)
    ways = [0] * sides + [1]
    near, far, farther = number - 1, sides * (number + 1), span + sides + 1
    for m in range(1, span // 2 + 1):
        ways.append(((m + near) * ways[-1] + (m - far) * ways[m] + (farther - m) * ways[m - 1]) // m)
    half = ways[sides:]
    return half + half[: span + 1 - len(half)][::-1]


def weighted_sum(number: int, runs: list[Run]) -> Plan:
    """Any faces may be rerolled, counted or exploding, but an explosion must raise the result."""
    staying, exploding = [run for run in runs if not run.explodes], [run for run in runs if run.explodes]
    ways, (least, most) = ways_of(runs), bounds_of(staying)
    low, span, extra = number * least, number * (most - least), 0
    if exploding:
        smallest, largest = bounds_of(exploding)
        span += most_explosions(number, runs) * largest
        extra = span // smallest  # enough dice for every listed weight to be whole
    bits = (number + extra) * math.log2(ways)

    def run() -> Distribution:
        numerator = _times_one_less_x(staying, -least)
        denominator, first = _ONE_LESS_X, numerator[0] ** number * ways**extra
        if exploding:
            denominator = _times_one_less_x(
                [Run(range(1), ways, False), *(r._replace(ways=-r.ways) for r in exploding)]
            )
        total = ways ** (number + extra)
        weights, missing, negligible = {}, total, total // round(1 / MAX_CUT) if exploding else 0
        for result, weight in enumerate(islice(_power(numerator, denominator, number, first), span + 1), low):
            if weight:
                weights[result] = weight
                missing -= weight
                if missing <= negligible:
                    break
        return Distribution(weights, total, _mean(number, runs, staying) if exploding else None)

    return planned(low, low + span, span + 1, bits, span * (6 + 8 * len(runs)) * adding(bits), run)


def _mean(number: int, runs: list[Run], staying: list[Run]) -> Fraction:
    """Wald's identity, which needs no cut."""
    twice = sum((run.worths[0] + run.worths[-1]) * len(run.worths) * run.ways for run in runs)
    return Fraction(number * twice, 2 * ways_of(staying))


def _times_one_less_x(runs: list[Run], shift: int = 0) -> Polynomial:
    terms: Polynomial = {}
    for worths, ways, _explodes in runs:
        terms[worths.start + shift] = terms.get(worths.start + shift, 0) + ways
        terms[worths.stop + shift] = terms.get(worths.stop + shift, 0) - ways
    return terms


def _power(numerator: Polynomial, denominator: Polynomial, exponent: int, first: int) -> Iterator[int]:
    """The coefficients of the ratio's power, scaled so as to start with `first`."""
    factors: dict[int, tuple[int, int]] = {}
    for i, a in numerator.items():
        for j, b in denominator.items():
            fixed, growing = factors.get(i + j, (0, 0))
            factors[i + j] = (fixed + a * b * (exponent * (i - j) + i + j), growing + a * b)
    leading = factors.pop(0)[1]
    terms = sorted((back, fixed, growing) for back, (fixed, growing) in factors.items() if fixed or growing)
    found = [first]
    for m in count(1):
        yield found[-1]
        total = 0
        for back, fixed, growing in terms:
            if back > m:
                break
            total += (fixed - growing * m) * found[-back]
        found.append(total // (leading * m))
