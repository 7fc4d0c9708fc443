"""A book as it reaches us: a file, a zip archive with its pictures, or a folder of Twee files."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from tablee.base.i18n import InputError, catalogue, number
from tablee.base.pictures import picture_type
from tablee.base.textfiles import read_bytes
from tablee.book.compiler import MAX_TEXT_LENGTH, Draft, cover_in, draft
from tablee.book.importers import Converted, convert, twee_folder
from tablee.book.importers.places import Imported, Place, located, with_own_lines
from tablee.book.markup import pictures_in
from tablee.book.problems import BookError, Problem
from tablee.book.program import Book
from tablee.engine.commands import MAX_FILE_BYTES
from tablee.kit.archives import MAX_FILES as MAX_FILES
from tablee.kit.archives import (
    MAX_UNPACKED_BYTES,
    Fetch,
    below,
    beside,
    beside_in,
    is_archive,
    main_texts,
    picture_path,
    too_large,
    unpack,
)

_ = catalogue(__file__)

_TEXT_SUFFIXES = (".md", ".markdown", ".txt", ".twee", ".tw", ".gamebook", ".t2t", ".gbl")
_DOCUMENT_SUFFIXES = (".docx", ".odt", ".pdf")


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    """In our own format."""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """By `picture_path`."""
    notes: tuple[Problem, ...] = ()
    """What was noticed while loading, at the lines of the user's file."""
    imported: bool = False
    """Converted from another format, which may have no way to mark an ending."""
    original_line: Callable[[int], int] = int
    """From a line of `text` to the line of the user's file."""
    conversion: Converted | None = None
    places: tuple[Place, ...] = ()
    """For a document, a PDF or a folder, where the author finds each line that `original_line` and `notes` give."""

    def draft(self) -> Draft:
        drafted = draft(self.text, self.name)
        return Draft(drafted.book, self.placed(drafted.problems))

    def placed(self, problems: tuple[Problem, ...]) -> tuple[Problem, ...]:
        """Problems found in `text`, moved to the lines of the user's file, with the `notes` among them."""
        kept = [problem for problem in problems if not (self.conversion and self.conversion.excuses(problem))]
        moved = [with_own_lines(problem, self.original_line, self.places) for problem in kept]
        in_order = sorted([*self.notes, *moved], key=lambda problem: problem.line)
        return tuple(located(problem, self.places) for problem in in_order)

    def book(self) -> Book:
        """The book, or a `BookError` that lists all its mistakes."""
        drafted = self.draft()
        if drafted.errors:
            raise BookError(self.name, drafted.errors)
        return drafted.book


def load(path: Path) -> Source:
    """A book's file, or a folder of Twee files."""
    if not path.is_dir():
        return read_source(str(path), read_bytes(path, MAX_FILE_BYTES), beside(path))
    return _with_pictures(_imported(str(path), twee_folder.read(twee_folder.files_in(path))), below(path))


def read_source(name: str, data: bytes, fetch: Fetch = lambda path: None) -> Source:
    if not is_archive(data):
        return _converted(name, data, fetch)
    files = unpack(name, data)
    if document := _document(name, files):
        return document
    stories = [path for path in files if path.lower().endswith(twee_folder.SUFFIXES)]
    if len(stories) > 1:
        return _twee_archive(name, files, stories)
    texts = main_texts(files, _TEXT_SUFFIXES) or main_texts(files, _DOCUMENT_SUFFIXES)
    if len(texts) != 1:
        message = _.later("{name} must hold exactly one book, as a .md file; it holds {count}.")
        raise InputError(message(name=name, count=len(texts)))
    name, data = f"{name}/{texts[0]}", files[texts[0]]
    if is_archive(data) and (document := _document(name, unpack(name, data))):
        return document
    return _converted(name, data, beside_in(files, texts[0]))


def _document(name: str, files: Mapping[str, bytes]) -> Source | None:
    """None if they are not the files of a DOCX or an ODT."""
    from tablee.kit.office import OPEN_DOCUMENT, WORD, with_usual_names  # only an archive needs the XML parser

    files = with_usual_names(files)
    if not (WORD in files or (OPEN_DOCUMENT in files and "mimetype" in files)):
        return None
    from tablee.book.importers import documents  # large, and the pocket edition starts without it

    imported = documents.read(name, files)
    return _with_pictures(_imported(name, imported), imported.pictures.get)


def _twee_archive(name: str, files: Mapping[str, bytes], stories: list[str]) -> Source:
    """Pictures are named from the folder that was zipped."""
    folders = {path.partition("/")[0] + "/" if "/" in path else "" for path in files}
    top = folders.pop() if len(folders) == 1 else ""
    imported = twee_folder.read({path.removeprefix(top): files[path] for path in stories})
    return _with_pictures(_imported(name, imported), beside_in(files, top))


def _converted(name: str, data: bytes, fetch: Fetch) -> Source:
    """A file's content in our own format."""
    if len(data) > 4 * MAX_TEXT_LENGTH:
        raise InputError(_.later("{name} holds too much text to be a book.", name=name))
    converted = convert(name, data)
    if isinstance(converted, str):
        return _with_pictures(Source(name, converted), fetch)
    return _with_pictures(_imported(name, converted), converted.pictures.get if converted.pictures else fetch)


def _imported(name: str, imported: Imported) -> Source:
    converted = imported.converted
    return Source(name, converted.text, {}, converted.notes, True, converted.original_line, converted, imported.places)


def _with_pictures(source: Source, fetch: Fetch) -> Source:
    too_many = _.later("A book has at most {limit} pictures.", limit=number(MAX_FILES))
    if source.text.count("![") > 10 * MAX_FILES:
        raise InputError(too_many)
    pictures: dict[str, bytes] = {}
    notes, room = list(source.notes), MAX_UNPACKED_BYTES
    missing: set[str] = set()
    for line, address in _pictures_named(source.text[:MAX_TEXT_LENGTH]):
        path = picture_path(address)
        if path in pictures or address in missing:
            continue
        if len(pictures) + len(missing) >= MAX_FILES:
            raise InputError(too_many)
        data = fetch(path) if path else None
        if path and data and picture_type(data):
            pictures[path] = data
            if (room := room - len(data)) < 0:
                raise InputError(too_large(source.name))
            continue
        if data is None:
            message = _.later("The picture `{path}` is not in the book's own folder or archive.", path=address)
        else:
            message = _.later("`{path}` is not a PNG, JPEG, GIF or WebP picture.", path=address)
        missing.add(address)
        notes.append(Problem("picture", "warning", source.original_line(line), "", message))
    return replace(source, pictures=pictures, notes=tuple(notes))


def _pictures_named(text: str) -> Iterator[tuple[int, str]]:
    if cover := cover_in(text):
        yield cover
    yield from pictures_in(text)
