"""A DOCX or ODT file as a book."""

from collections.abc import Mapping

from tablee.base.i18n import InputError, catalogue
from tablee.book.importers import numbered
from tablee.book.importers.limits import check_length, check_numbers, no_numbers
from tablee.book.importers.places import Imported, with_notes
from tablee.book.importers.word_processors import docx, odt
from tablee.book.importers.word_processors.lines import Lines
from tablee.kit.office import MAX_ELEMENTS, WORD, intact

_ = catalogue(__file__)


def read(name: str, files: Mapping[str, bytes]) -> Imported:
    kind, parts, reader = ("DOCX", docx.PARTS, docx.paragraphs) if WORD in files else ("ODT", odt.PARTS, odt.paragraphs)
    if sum(files.get(part, b"").count(b"<") for part in parts) > MAX_ELEMENTS:
        raise InputError(_.later("{name} holds too much text to be a book.", name=name))
    if b"encryption-data" in files.get("META-INF/manifest.xml", b""):
        raise InputError(_.later("{name} has a password. Save a copy without one.", name=name))
    with intact(name):
        paragraphs = reader(files)
    check_length(texts := [paragraph.text for paragraph in paragraphs])
    check_numbers(texts)
    lines = Lines(paragraphs, files)
    check_length(lines.texts)
    if (converted := numbered.read(lines.texts, kind, wrapped=False)) is None:
        raise no_numbers(name)
    return Imported(with_notes(converted, lines.notes), tuple(lines.places), lines.pictures)
