"""A bot hands its users' words to the API, so a wrong value is an `InputError` that it can show them."""

from collections.abc import Collection

from tablee.i18n import InputError, catalogue

_ = catalogue(__file__)


def within(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(_.later("{name} goes from {low} to {high}.", name=name, low=low, high=high))


def whole(name: str, value: int, low: int, high: int) -> None:
    if not isinstance(value, int):
        raise InputError(_.later("{name} takes a whole number.", name=name))
    within(name, value, low, high)


def among(name: str, value: object, known: Collection[str]) -> None:
    if value not in known:
        raise InputError(_.later("{name} takes one of: {known}.", name=name, known=", ".join(known)))
