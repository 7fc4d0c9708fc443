"""The whole book as a graph."""

from tablee.book.map.drawing import draw, legend

__all__ = ["draw", "legend"]
