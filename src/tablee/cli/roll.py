"""`tablee roll`. It does without Rich, so as to start quickly."""

import re
from collections.abc import Sequence
from typing import Annotated

import typer

from tablee.dice.faces import Die, random_draw
from tablee.dice.limits import MAX_DICE, Grouped
from tablee.dice.notation import parse
from tablee.dice.reading import reading
from tablee.dice.rolling import Rolled, roll
from tablee.i18n import InputError, catalogue, number
from tablee.terminal import AsJson, Seed, examples, print_json

_ = catalogue(__file__)

app = typer.Typer(add_completion=False)

_FACES = {"": "[{}]", "dropped": "({})", "success": "[{}+]", "botch": "[{}-]"}
_COLOURS = {"dropped": "bright_black", "success": "green", "botch": "red"}


@app.command(
    help=_("Roll dice, or work out a roll from real ones."),
    epilog=examples(
        "tablee roll 2d6+3",
        "tablee roll 4d6kh3 --seed 7",
        'tablee roll "2d6<=9"',
        'tablee roll "5d10>=6f1" --dice 7,1,9,3,6',
    ),
    # So that an expression may start with a minus sign.
    context_settings={"ignore_unknown_options": True},
)
def command(
    words: Annotated[list[str], typer.Argument(metavar="EXPR", help=_("The dice, such as 2d6+3."))],
    dice: Annotated[
        str | None, typer.Option(metavar="3,5,1", help=_("The faces of real dice, in the order rolled."))
    ] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    refuse_unknown_options(words)
    expression = parse(" ".join(words))
    typed = None if dice is None else _TypedDice(dice)
    rolled = roll(expression, typed or random_draw(seed))
    if typed:
        typed.check_all_used()
    if as_json:
        print_json(
            {
                "total": rolled.total,
                "dice": [die.face for die in rolled.dice],
                "sides": [die.sides for die in rolled.dice],
                "marks": [die.mark for die in rolled.dice],
                "botch": rolled.botch,
                "verdict": rolled.verdict,
                "reading": reading(expression),
            }
        )
    else:
        _show(reading(expression), rolled)


def refuse_unknown_options(words: Sequence[str]) -> None:
    """`--jsno` is a slip of the finger, not dice."""
    for word in words:
        if re.match(r"--[a-zA-Z]{2}|-[a-ce-zA-CE-Z]", word):
            raise InputError(_("There is no option {option}. See --help.", option=word[:40]))


class _TypedDice:
    def __init__(self, text: str) -> None:
        words = [word for word in re.split(r"[,;\s]+", text) if word]
        if len(words) > MAX_DICE:
            raise InputError(_("--dice takes at most {limit} faces.", limit=Grouped(MAX_DICE)))
        for word in words:
            if not re.fullmatch("[0-9]{1,9}", word):
                raise InputError(_("--dice takes faces, as in 3,5,1; “{word}” is not one.", word=word[:40]))
        self.faces, self.used = [int(word) for word in words], 0

    def __call__(self, sides: Sequence[int]) -> Sequence[int]:
        start, self.used = self.used, self.used + len(sides)
        faces = self.faces[start : self.used]
        for place, (face, size) in enumerate(zip(faces, sides, strict=False), start + 1):
            if not 1 <= face <= size:
                raise InputError(
                    _("--dice, die {place}: a d{sides} cannot show {face}.", place=place, sides=size, face=face)
                )
        if missing := len(sides) - len(faces):
            raise InputError(_("--dice is too short: roll {dice} more.", dice=f"{missing}d{sides[0]}"))
        return faces

    def check_all_used(self) -> None:
        if self.used < len(self.faces):
            raise InputError(
                _("--dice is too long: this roll takes {used}, not {given}.", used=self.used, given=len(self.faces))
            )


def _show(words: str, rolled: Rolled) -> None:
    result = number(rolled.total)
    if rolled.compared:
        left, right = map(number, rolled.compared)
        verdict = _("Success") if rolled.verdict else _("Failure")
        result = _("{verdict} ({left} against {right})", verdict=verdict, left=left, right=right)
    if rolled.botch:
        result = _("{result}: botch!", result=result)
    faces = [_face(die) for die in rolled.dice]
    # Echo drops the colours where the output is not a terminal.
    typer.echo(words)
    typer.echo(" ".join([*faces, "=", typer.style(result, bold=True)]))


def _face(die: Die) -> str:
    return typer.style(_FACES[die.mark].format(die.face), fg=_COLOURS.get(die.mark))
