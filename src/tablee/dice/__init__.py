"""Dice: notation, rolling and exact distributions."""
