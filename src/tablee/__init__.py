"""An unofficial referee for Cairn, Le Monde de Troy and Défis Fantastiques gamebooks.

docs/api.md lists the public API. Each name loads when first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from tablee.api.dice import DiceError, Die, Distribution, Roll, odds, roll
    from tablee.api.table import Fact, Question, Refusal, Table
    from tablee.i18n import InputError, language
else:

    def __getattr__(name):
        if name in __all__:
            for home in ("i18n", "api.dice", "api.table"):
                if found := getattr(import_module(f"tablee.{home}"), name, None):
                    globals()[name] = found
                    return found
        raise AttributeError(f"module 'tablee' has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]


__all__ = [
    "DiceError",
    "Die",
    "Distribution",
    "Fact",
    "InputError",
    "Question",
    "Refusal",
    "Roll",
    "Table",
    "language",
    "odds",
    "roll",
]
