"""Stat lines as people write them (C-MON-2). What is not understood becomes a note, and is pointed out."""

from tablee.games.cairn.exchange.statlines.draft import Doubt, Reading
from tablee.games.cairn.exchange.statlines.page import read_line, read_page

__all__ = ["Doubt", "Reading", "read_line", "read_page"]
