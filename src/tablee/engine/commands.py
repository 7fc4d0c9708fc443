"""What a seat can ask the table to do."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, ClassVar

from annotated_types import Len, MaxLen

if TYPE_CHECKING:
    from tablee.engine.turn import Turn

MAX_FILE_BYTES = 20_000_000

Id = Annotated[str, MaxLen(200)]
Line = Annotated[str, Len(1, 200)]
Paragraphs = Annotated[str, MaxLen(20_000)]


@dataclass(frozen=True)
class File:
    """A file that a user sends with a command. In JSON, `data` is base64. Journals keep only its name."""

    name: Annotated[str, MaxLen(300)]
    data: Annotated[bytes, MaxLen(MAX_FILE_BYTES)]


@dataclass(frozen=True)
class Command:
    """One small act. Its fields are its JSON keys, and its class name in snake case is its JSON `type`."""

    type_name: ClassVar[str]
    gm_only: ClassVar[bool] = False
    undoable: ClassVar[bool] = True
    """False for what changes no piece and should stay when the action before it is undone, such as chat."""

    def __init_subclass__(cls) -> None:
        cls.type_name = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()

    def run(self, turn: "Turn") -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class GmCommand(Command):
    gm_only: ClassVar[bool] = True
