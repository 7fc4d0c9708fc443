"""`tablee troy odds`."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Any

import typer

from tablee.games.troy.odds.attack import attack_odds
from tablee.games.troy.odds.krasse import Goal, Market, beating, dk_ladder, reaching, spendings
from tablee.games.troy.odds.labels import attack_rows, pool_rows, pool_title, spending_label
from tablee.games.troy.odds.pools import MAX_DICE, QUALITIES, Specialty, pool_odds
from tablee.i18n import InputError, catalogue, percent
from tablee.terminal import AsJson, console, examples, print_json

_ = catalogue(__file__)

MAX_DK = 30
MAX_DIFFICULTY = 20


def add_odds_command(app: typer.Typer) -> None:
    app.command(
        "odds",
        help=_("The exact odds of a roll or of an attack, and what dK would add."),
        epilog=examples(
            "tablee troy odds --dice 6 --difficulty 7 --specialty",
            "tablee troy odds --dice 8 --against 6",
            "tablee troy odds --dice 5 --difficulty 7 --level 2 --need 2 --dk 6",
        ),
    )(odds)


def _number(flag: str, description: str) -> Any:
    return typer.Option(flag, metavar="N", help=description)


def odds(
    dice: Annotated[int, _number("--dice", _("The d10 in the pool."))],
    difficulty: Annotated[int, _number("--difficulty", _("The final difficulty, the skill's level taken off."))] = 6,
    specialty: Annotated[bool, typer.Option("--specialty", help=_("Roll 10s again and ignore 1s."))] = False,
    once: Annotated[bool, typer.Option("--once", help=_("With --specialty: a 10 is rolled again only once."))] = False,
    against: Annotated[int | None, _number("--against", _("The defender's dice, for an attack."))] = None,
    against_difficulty: Annotated[
        int | None, _number("--against-difficulty", _("The defender's difficulty: 6 unless given."))
    ] = None,
    dk: Annotated[int, _number("--dk", _("Show what up to this many dK would buy."))] = 0,
    level: Annotated[int, _number("--level", _("With --dk: the skill's level, which caps the easing."))] = 0,
    need: Annotated[int, _number("--need", _("With --dk: the successes needed."))] = 1,
    as_json: AsJson = False,
) -> None:
    for flag, value, low, high in (
        ("--dice", dice, 0, MAX_DICE // 2 if dk else MAX_DICE),
        ("--difficulty", difficulty, -MAX_DIFFICULTY, MAX_DIFFICULTY),
        ("--against", against, 0, MAX_DICE),
        ("--against-difficulty", against_difficulty, -MAX_DIFFICULTY, MAX_DIFFICULTY),
        ("--dk", dk, 0, MAX_DK),
        ("--level", level, 0, 5),
        ("--need", need, 1, MAX_DICE),
    ):
        if value is not None and not low <= value <= high:
            raise InputError(_.later("{flag} goes from {low} to {high}.", flag=flag, low=low, high=high))
    if against is None and against_difficulty is not None:
        raise InputError(_.later("{flag} needs {other}.", flag="--against-difficulty", other="--against"))
    if once and not specialty:
        raise InputError(_.later("{flag} needs {other}.", flag="--once", other="--specialty"))

    rerolls: Specialty = "once" if once else "chain" if specialty else ""
    market = Market(dice, difficulty, dice, level, rerolls)
    mine, title = market.odds(), pool_title(dice, difficulty, rerolls)
    answer: dict[str, object]
    if against is None:
        goal, rows = reaching(need), pool_rows(mine)
        at_least = {str(successes): float(mine.at_least(successes)) for successes in QUALITIES}
        answer = {"botch": float(mine.botch), "at_least": at_least, "mean": float(mine.mean)}
    else:
        their_difficulty = 6 if against_difficulty is None else against_difficulty
        theirs = pool_odds(against, their_difficulty)
        attack = attack_odds(mine, theirs)
        goal, rows = beating(theirs), attack_rows(attack)
        title = _("{attack}, against {defense}", attack=title, defense=pool_title(against, their_difficulty))
        answer = {key: float(getattr(attack, key)) for key in ("hit", "critical", "counter", "fumble")}

    if as_json:
        print_json(answer | (_advice(market, goal, dk) if dk else {}))
        return
    _chart(title, rows)
    if dk:
        _chart_advice(market, goal, dk)


def _advice(market: Market, goal: Goal, dk: int) -> dict[str, object]:
    best = [spendings(market, successes, goal)[0] for successes in range(dk + 1)]
    return {
        "with_dk": [float(chance) for chance in dk_ladder(market, goal, dk)],
        "best_spending": [{"dice": each.dice, "easing": each.easing, "chance": float(each.chance)} for each in best],
    }


def _chart_advice(market: Market, goal: Goal, dk: int) -> None:
    ladder = dk_ladder(market, goal, dk)
    _chart(_("The chance with a Krâsse"), [(f"{count} dK", chance) for count, chance in enumerate(ladder)])
    rows = []
    for successes in range(1, dk + 1):
        best = spendings(market, successes, goal)[0]
        count = _.plural("{count} success", "{count} successes", successes)
        rows.append((f"{count} → {spending_label(best)}", best.chance))
    _chart(_("The best way to spend its successes"), rows)


def _chart(title: str, rows: Iterable[tuple[str, Fraction]]) -> None:
    from rich.table import Table
    from rich.text import Text

    out = console()
    table = Table.grid(padding=(0, 2))
    table.add_column()
    table.add_column(justify="right", no_wrap=True)
    table.add_column(no_wrap=True, style="cyan")
    width = max(10, min(40, out.width - 50))
    for label, chance in rows:
        table.add_row(label, percent(float(chance), 1), "█" * round(chance * width))
    out.print(Text(title, style="bold"), table, "", sep="\n")
