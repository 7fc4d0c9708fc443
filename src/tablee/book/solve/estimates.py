"""From the chances of some heroes to an estimate for the others: a smooth surface through what is known."""

import numpy as np

from tablee.games.df28.odds.graph import Floats
from tablee.games.df28.odds.sweep import Ints

_REACH = np.array([3.0, 6.0, 4.0, 6.0])
"""Heroes this far apart in Skill, Stamina, Luck or Power have little in common beyond the general trend."""
_MOST_KNOWN = 100
_SAMPLE = 24
_SKILL_QUANTILES = (0.45, 0.08, 0.92, 0.75, 0.25, 0.58)
SKILLS = len(_SKILL_QUANTILES)
_STRIDES = np.array([0, 0.6180, 0.7321, 0.4142])
"""Stepping by these through the quantiles of a total leaves no wide gap, wherever one stops."""


def sample(totals: Ints, weights: Floats) -> list[int]:
    """The heroes who tell most about the others, the median one first. Skill weighs most, so each comes in turn, and
    on the first turn Luck and Power stay near the middle."""
    quantiles = (0.5 + np.arange(_SAMPLE)[:, None] * _STRIDES) % 1
    quantiles[:, 0] = np.resize(_SKILL_QUANTILES, _SAMPLE)
    quantiles[:SKILLS, 2:] = np.resize([0.45, 0.55], (SKILLS, 1))
    return _heroes_at(quantiles, totals, weights)


def groups(totals: Ints, weights: Floats) -> list[list[int]]:
    """A sample in groups that share a Stamina. Each has every Skill twice, with a low and a high Luck and Power."""
    found = []
    for stamina, power in ((0.5, 0.8), (0.1, 0.2), (0.9, 0.2)):
        pairs = (0.2, power), (0.8, 1 - power)
        quantiles = np.array([(skill, stamina, *pair) for skill in _SKILL_QUANTILES for pair in pairs])
        found.append(_heroes_at(quantiles, totals, weights))
    return found


def _heroes_at(quantiles: Floats, totals: Ints, weights: Floats) -> list[int]:
    columns = [
        np.quantile(values, wanted, weights=weights, method="inverted_cdf")
        for values, wanted in zip(totals.T, quantiles.T, strict=True)
    ]
    return list(dict.fromkeys(int(abs(totals - hero).sum(axis=1).argmin()) for hero in np.array(columns).T))


def estimates(totals: Ints, sketched: Floats, chances: Floats, solved: np.ndarray) -> Floats:
    """By (hero, potion): a surface through the `sketched` heroes, mended to pass through the `solved` ones."""
    angles = np.zeros(chances.shape)
    if (known := np.asarray(np.isfinite(sketched).all(axis=1))).any():
        angles += _surface(totals / _REACH, known, _angle(sketched))
    # Heroes are solved in blocks that share a Skill and a Stamina, and all blocks list the rest in the same order.
    blocks = np.unique(totals[:, :2], axis=0)
    if (whole := np.asarray(solved.reshape(len(blocks), -1).all(axis=1))).any():
        errors = (_angle(chances) - angles).reshape(len(blocks), -1)
        angles += _surface(blocks / _REACH[:2], whole, errors).reshape(angles.shape)
    elif solved.any():
        angles += _surface(totals / _REACH, solved, _angle(chances) - angles)
    return np.sin(np.clip(angles, 0, np.pi / 2)) ** 2


def _angle(chances: Floats) -> Floats:
    """Chances flatten out towards 0 and 1, and their angles do not."""
    return np.arcsin(np.sqrt(np.clip(chances, 0, 1)))


def _surface(points: Floats, known: np.ndarray, values: Floats) -> Floats:
    """Kriging, through the values at the known points."""
    places = np.flatnonzero(known)[:_MOST_KNOWN]
    points = points - points.mean(axis=0)
    slopes, bends = points @ points[places].T, points**2 @ points[places].T ** 2
    squares = (points**2).sum(axis=1)
    nearness = np.exp(-np.sqrt(np.maximum(squares[:, None] + squares[places] - 2 * slopes, 0)))
    same_skill = points[:, :1] == points[places, 0]
    likeness = 100 + 10 * slopes + bends + nearness + same_skill
    return np.asarray(likeness @ np.linalg.solve(likeness[places], values[places]))
