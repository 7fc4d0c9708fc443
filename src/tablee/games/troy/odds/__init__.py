"""Exact odds for rolls, attacks and Krâsses, and an estimate for whole fights."""
