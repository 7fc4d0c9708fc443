"""Everything that is wrong with a book, at a cost that grows in step with its length."""

from tablee.book.check.report import Report, check

__all__ = ["Report", "check"]
