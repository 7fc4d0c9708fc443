"""What every command shares: its common options, and output for people or for scripts."""

import json
import re
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from tablee.i18n import catalogue

if TYPE_CHECKING:
    from rich.console import Console

_ = catalogue(__file__)

AsJson = Annotated[bool, typer.Option("--json", help=_("Print one JSON value, for scripts."))]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help=_("Repeat the same result."))]

_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: object) -> str:
    """Users' text without the control characters that a terminal would obey."""
    return _CONTROL_CHARACTERS.sub("\ufffd", str(text))


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup in strings. Style with `rich.text.Text`; pass users' text to `harmless`."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


def print_json(value: object) -> None:
    sys.stdout.write(json.dumps(value) + "\n")


def examples(*commands: str) -> str:
    """The epilog of a command's `--help`."""
    return "\n  ".join([_("Examples:"), *commands])
