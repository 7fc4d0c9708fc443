"""Keeping some of several different results, as in (d8,d6)kh1."""

import math
from collections import defaultdict

from tablee.dice.distribution import Distribution, Weights
from tablee.dice.exact.plan import Plan, multiplying, planned


def kept_of(members: list[Plan], ranks: range) -> Plan:
    # Only the results from one end up to the far side of the kept ranks need following.
    from_top = len(members) - ranks.start < ranks.stop
    if from_top:
        ranks = range(len(members) - ranks.stop, len(members) - ranks.start)
    low, high = min(member.low for member in members), max(member.high for member in members)
    values = min(high - low + 1, sum(member.results for member in members))
    bits, steps, states = 0.0, 0.0, 1
    for member in members:
        pairs = values if ranks.stop == 1 else states * member.results
        steps += member.steps + min(pairs, 10**18) * (1000 + 50 * ranks.stop + multiplying(bits, member.bits))
        states = min(states * member.results, math.comb(values + ranks.stop - 1, ranks.stop))
        bits += member.bits

    def run() -> Distribution:
        odds = [member.run() for member in members]
        weights = _extreme(odds, from_top) if ranks == range(1) else _followed(odds, ranks, from_top)
        return Distribution(dict(sorted(weights.items())), math.prod(one.total for one in odds))

    return planned(low * len(ranks), high * len(ranks), states, bits, steps, run)


def _extreme(members: list[Distribution], highest: bool) -> Weights:
    """The highest is at most x when every one is."""
    weights, so_far, before = {}, [0] * len(members), 0
    for result in sorted(set().union(*(member.weights for member in members)), reverse=not highest):
        so_far = [ways + member.weights.get(result, 0) for ways, member in zip(so_far, members, strict=True)]
        if (within := math.prod(so_far)) > before:
            weights[result], before = within - before, within
    return weights


def _followed(members: list[Distribution], ranks: range, from_top: bool) -> Weights:
    states: dict[tuple[int, ...], int] = {(): 1}
    for member in members:
        following: dict[tuple[int, ...], int] = defaultdict(int)
        for leaders, ways in states.items():
            for result, more in member.weights.items():
                following[tuple(sorted((*leaders, result), reverse=from_top)[: ranks.stop])] += ways * more
        states = following
    weights: Weights = defaultdict(int)
    for leaders, ways in states.items():
        weights[sum(leaders[ranks.start :])] += ways
    return weights
