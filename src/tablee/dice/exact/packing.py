"""Kronecker substitution: weights laid side by side in one integer, so that one product convolves them all."""

from tablee.dice.distribution import Weights


def slot_bytes(total: int) -> int:
    """A width that no weight out of `total` overflows."""
    return total.bit_length() // 8 + 1


def pack(weights: Weights, width: int) -> int:
    """The lowest result takes the lowest slot."""
    results = range(next(iter(weights)), next(reversed(weights)) + 1)
    return int.from_bytes(b"".join([weights.get(result, 0).to_bytes(width, "little") for result in results]), "little")


def unpack(packed: int, width: int, lowest: int) -> Weights:
    data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    slots = (int.from_bytes(data[start : start + width], "little") for start in range(0, len(data), width))
    return {result: ways for result, ways in enumerate(slots, lowest) if ways}
