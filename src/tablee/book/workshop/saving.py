"""Writing a command's result without ever harming the file that it came from."""

import os
import tempfile
from pathlib import Path

from tablee.i18n import InputError, catalogue

_ = catalogue(__file__)


def refuse_to_overwrite(source: Path, output: Path, *, replace: bool) -> None:
    """Called before the work, which may be long. Links to the source count as the source."""
    if not os.path.lexists(output):
        return
    if output.exists() and source.exists() and output.samefile(source):
        raise InputError(_.later("{path} is the source, which is never overwritten. Name another file.", path=output))
    if not replace:
        raise InputError(
            _.later("{path} already exists. Name another file with --output, or add --force.", path=output)
        )


def save(output: Path, data: bytes) -> None:
    """All or nothing: a full disk leaves the earlier file whole."""
    try:
        if output.exists() and not output.is_file():
            output.write_bytes(data)
            return
        with tempfile.TemporaryDirectory(dir=output.parent, prefix=".tablee-") as scratch:
            (draft := Path(scratch, "output")).write_bytes(data)
            draft.replace(output)
    except OSError as error:
        raise InputError(_.later("Cannot write {path}: {cause}.", path=output, cause=error.strerror)) from None
