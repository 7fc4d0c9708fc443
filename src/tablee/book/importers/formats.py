"""Telling a file's format from its content, whatever its name."""

import re

from tablee.base.i18n import InputError, catalogue
from tablee.base.textfiles import decode
from tablee.book.compiler.assembly import MAX_LINES, MAX_TEXT_LENGTH
from tablee.book.importers.places import Imported

_ = catalogue(__file__)

_OUR_HEADING = re.compile(r"^[^\S\n]*##(?!#)", re.MULTILINE)
_OUR_LINES = re.compile(r"\] ?\( ?<?#|^[^\S\n]*(?:[-*+] )?\\?~[^\S\n]*[^\W\d][^~\n]*$", re.MULTILINE)
_TWEE_HEADER = re.compile(r"\s*::[^:\n]")
_UNREADABLE = {b"{\\rtf": "RTF", b"\xd0\xcf\x11\xe0": "DOC"}


def convert(name: str, data: bytes) -> Imported | str:
    """The book that a PDF or a text file holds, or the text itself if it is already in our format, or in none."""
    if data.lstrip()[:5] == b"%PDF-":
        from tablee.book.importers import pdf  # the pocket edition starts without it

        return pdf.read(name, data)
    for mark, kind in _UNREADABLE.items():
        if data.startswith(mark):
            message = _.later("{name} is a {kind} file. Save it as DOCX, ODT or plain text, without a password.")
            raise InputError(message(name=name, kind=kind))
    text = decode(data)
    if _is_too_long(text):
        return text
    if _OUR_HEADING.search(text) and _OUR_LINES.search(text) and not _TWEE_HEADER.match(text):
        return text
    return _from_another_format(text)


def _from_another_format(text: str) -> Imported | str:
    # The pocket edition starts without these.
    from tablee.book.importers import gamebookformat, pages, pangamebook, twee, txt2tags

    if _TWEE_HEADER.match(text):
        return Imported(twee.read(text))
    for other in (twee, pangamebook, gamebookformat, txt2tags):
        if other.recognises(text):
            return Imported(other.read(text))
    manuscript = pages.read_text(text.split("\n"))
    if _OUR_HEADING.search(text) and not (manuscript and manuscript.links):
        return text
    return Imported(manuscript) if manuscript else text


def _is_too_long(text: str) -> bool:
    return len(text) > MAX_TEXT_LENGTH or text.count("\n") > MAX_LINES
