"""Gamebooks follow the rules of Défis Fantastiques 28."""

from tablee.games.df28.reference import REFERENCE

__all__ = ["REFERENCE"]
