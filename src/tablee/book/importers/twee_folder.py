"""A Twee story in several files."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from tablee.base.i18n import InputError, catalogue, number
from tablee.base.textfiles import decode
from tablee.book.importers.limits import check_length
from tablee.book.importers.places import Imported, Place
from tablee.engine.commands import MAX_FILE_BYTES
from tablee.kit.archives import MAX_FILES, below

_ = catalogue(__file__)

MAX_FOLDER_ENTRIES = 20_000
SUFFIXES = (".twee", ".tw", ".twee2", ".tw2")


def files_in(folder: Path) -> dict[str, bytes]:
    """A folder's Twee files, by their paths in it, within the limits of an archive."""
    files: dict[str, bytes] = {}
    fetch, seen, room = below(folder), 0, MAX_FILE_BYTES
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
        paths = [Path(parent, name).relative_to(folder).as_posix() for name in names if not name.startswith(".")]
        wanted = [path for path in paths if path.lower().endswith(SUFFIXES)]
        if (seen := seen + len(folders) + len(names)) > MAX_FOLDER_ENTRIES or len(files) + len(wanted) > MAX_FILES:
            limit = MAX_FOLDER_ENTRIES if seen > MAX_FOLDER_ENTRIES else MAX_FILES
            raise InputError(_.later("{name} holds more than {limit} files.", name=folder, limit=number(limit)))
        for path in wanted:
            if (data := fetch(path)) is not None:
                files[path] = data
                if (room := room - len(data)) < 0:
                    message = _.later("{name} holds more than {size} MB of text.")
                    raise InputError(message(name=folder, size=MAX_FILE_BYTES // 10**6))
    if not files:
        raise InputError(_.later("{name} is a folder with no Twee file. Name the book's own file.", name=folder))
    return files


def read(files: Mapping[str, bytes]) -> Imported:
    from tablee.book.importers import twee  # the pocket edition starts without it

    lines: list[str] = []
    places: list[Place] = []
    for path, data in sorted(files.items()):
        try:
            text = decode(data) if data.strip() else ""
        except InputError as cause:
            raise InputError(_.later("{place}: {message}", place=path, message=cause)) from None
        own = text.split("\n")
        # What stands above a file's first passage is no part of the previous file's last one.
        first = next((place for place, line in enumerate(own) if re.match(r"\s*::", line)), len(own))
        lines += [own[first].lstrip(), *own[first + 1 :]] if own[first:] else []
        check_length(lines)
        places += [
            Place(line, _.later("{file}, line {line}", file=path, line=line)) for line in range(first + 1, len(own) + 1)
        ]
    return Imported(twee.read("\n".join(lines)), tuple(places))
