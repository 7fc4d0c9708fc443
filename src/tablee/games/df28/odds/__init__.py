"""Exact odds of a fight. `graph` lists the ways it can go, `sweep` solves them, and `chances` answers questions.

This package imports numpy, except for `command`, which loads the rest only when it runs.
"""
