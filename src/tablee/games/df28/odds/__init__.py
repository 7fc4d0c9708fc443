"""Exact odds of a fight. `graph` lists the ways it can go, `sweep` solves them, and `chances` answers questions.

Those three import numpy. `command` and `page` load them only when they run.
"""
