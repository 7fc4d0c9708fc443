"""An adventure as it reaches us: text, a DOCX document, or a zip archive with its pictures."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass

from tablee.base.i18n import InputError, catalogue, number
from tablee.base.pictures import picture_type
from tablee.base.textfiles import decode, shortened
from tablee.engine.commands import MAX_FILE_BYTES
from tablee.kit import archives
from tablee.kit.adventures.blocks import passage
from tablee.kit.adventures.docx import markdown_of
from tablee.kit.adventures.model import Problem
from tablee.kit.adventures.reading import MAX_TEXT
from tablee.kit.adventures.words import MAX_LINE
from tablee.kit.office import OPEN_DOCUMENT, WORD, with_usual_names

_ = catalogue(__file__)

MAX_PICTURES = 200
_TEXT_SUFFIXES = (".md", ".markdown", ".txt", ".docx")
_OTHER_FORMATS = (b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Source:
    text: str
    """Markdown."""
    pictures: Mapping[str, bytes]
    """By their path. An archive's other pictures are there too, since a map is often not named in the text."""
    problems: tuple[Problem, ...]


def read_source(name: str, data: bytes, fetch: archives.Fetch = lambda path: None) -> Source:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            _.later("{name} is larger than the limit of {size} MB.", name=name, size=MAX_FILE_BYTES // 10**6)
        )
    if not archives.is_archive(data):
        return _with_pictures(name, _decoded(name, data), fetch, {})
    files = with_usual_names(archives.unpack(name, data))
    if WORD in files or OPEN_DOCUMENT in files:
        return _document(name, files, {})
    texts = archives.main_texts(files, _TEXT_SUFFIXES)
    if len(texts) != 1:
        message = _.later("{name} must hold exactly one adventure, as a .md, .txt or .docx file; it holds {count}.")
        raise InputError(message(name=name, count=len(texts)))
    others = {path: content for path, content in files.items() if picture_type(content) and archives.picture_path(path)}
    if archives.is_archive(data := files[texts[0]]):
        return _document(name, with_usual_names(archives.unpack(name, data)), others)
    return _with_pictures(name, _decoded(name, data), archives.beside_in(files, texts[0]), others)


def _other_format(name: str) -> InputError:
    return InputError(_.later("{name} is in a format that is not read. Save it as DOCX, or paste its text.", name=name))


def _decoded(name: str, data: bytes) -> str:
    if data.startswith(_OTHER_FORMATS):
        raise _other_format(name)
    if len(data) > 4 * MAX_TEXT:
        raise _too_long()
    return decode(data)


def _too_long() -> InputError:
    return InputError(_.later("An adventure has at most {limit} characters.", limit=number(MAX_TEXT)))


def _document(name: str, files: Mapping[str, bytes], others: Mapping[str, bytes]) -> Source:
    if WORD not in files:
        raise _other_format(name)
    return _with_pictures(name, markdown_of(name, files), archives.beside_in(files, WORD), others)


def pictures_named(text: str) -> Iterator[tuple[int, str]]:
    """The line and the address of each picture."""
    for line, content in enumerate(text.split("\n"), 1):
        if "![" in content and len(content) <= MAX_LINE:
            yield from ((line, run.picture) for run in passage(content, line).runs if run.picture is not None)


def _with_pictures(name: str, text: str, fetch: archives.Fetch, others: Mapping[str, bytes]) -> Source:
    if len(text) > MAX_TEXT:
        raise _too_long()
    too_many = InputError(_.later("An adventure has at most {limit} pictures.", limit=MAX_PICTURES))
    if text.count("![") > 10 * MAX_PICTURES:
        raise too_many
    pictures: dict[str, bytes] = {}
    problems = list(_unread_pictures(text))
    for line, address in pictures_named(text):
        path = archives.picture_path(address)
        data = (pictures.get(path) or fetch(path)) if path else None
        if path and data and picture_type(data):
            pictures[path] = data
        elif data is None:
            message = _.later("The picture “{path}” did not come with the adventure. Put both in a zip archive.")
            problems.append(Problem("picture", line, message(path=shortened(address))))
        else:
            message = _.later("“{path}” is not a PNG, JPEG, GIF or WebP picture.", path=shortened(address))
            problems.append(Problem("picture", line, message))
        if sum(map(len, pictures.values())) > archives.MAX_UNPACKED_BYTES:
            raise InputError(archives.too_large(name))
    named = set(pictures.values())
    pictures = {path: data for path, data in others.items() if data not in named} | pictures
    if len(pictures) > MAX_PICTURES:
        raise too_many
    return Source(text, pictures, tuple(problems))


def picture_problems(text: str, paths: Container[str]) -> Iterator[Problem]:
    """For an adventure at a table, which has the pictures of these paths."""
    yield from _unread_pictures(text)
    message = _.later("The picture “{path}” is missing. Add it in the adventure's menu.")
    for line, address in pictures_named(text):
        if (archives.picture_path(address) or "") not in paths:
            yield Problem("picture", line, message(path=shortened(address)))


def _unread_pictures(text: str) -> Iterator[Problem]:
    message = _.later("To show this picture, write it as ![caption](file.png), with %20 for each space.")
    for line, content in enumerate(text.split("\n"), 1):
        if re.search(r"<img |!\[", content) and not any(pictures_named(content)):
            yield Problem("picture", line, message)
