"""`tablee cairn`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from tablee.games.cairn.exchange import cli as exchange
from tablee.games.cairn.odds import cli as odds
from tablee.i18n import catalogue
from tablee.limits import within
from tablee.paper.command import add_sheet_command
from tablee.terminal import AsJson, Seed, console, examples, harmless, print_json

if TYPE_CHECKING:
    from rich.console import RenderableType

    from tablee.games.cairn.state import Character

_ = catalogue(__file__)

MAX_COUNT = 10_000
QUICK_COUNT = 500

app = typer.Typer(help=_("Cairn: characters, monsters, packs and odds."), no_args_is_help=True)


@app.command(
    help=_("Roll up finished characters."),
    epilog=examples("tablee cairn new", "tablee cairn new --package ranger", "tablee cairn new --count 4 --json"),
)
def new(
    count: Annotated[int, typer.Option(metavar="N", help=_("How many."))] = 1,
    package: Annotated[str, typer.Option(metavar="NAME", help=_("A gear package in place of rolled gear."))] = "",
    name: Annotated[str, typer.Option("--name", metavar="NAME", help=_("A name in place of the rolled one."))] = "",
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    from tablee.games.cairn.rolling_up import new_parties

    within("--count", count, 1, MAX_COUNT)
    parties = new_parties(count, package=package, name=name, seed=seed)
    if as_json:
        if count > QUICK_COUNT and sys.stderr.isatty():
            from rich.progress import track

            parties = iter(track(parties, "", count, console=console(stderr=True), transient=True))
        print_json([_as_json(character, companions) for character, *companions in parties])
        return
    screen = console()
    for character, *companions in parties:
        screen.print(_as_sheet(character, companions))


def _as_json(character: "Character", companions: "list[Character]") -> dict[str, object]:
    from tablee.games.cairn.rules.money import in_coins
    from tablee.games.cairn.rules.sheet import armor_of, slots_used

    return {
        "name": str(character.name),
        "age": character.age,
        "str": character.strength,
        "dex": character.dexterity,
        "wil": character.willpower,
        "hp": character.hp,
        "armor": armor_of(character),
        "gold": in_coins(character.coins)["gold"],
        "slots_used": slots_used(character),
        "background": str(character.background),
        "traits": {str(trait.name): str(trait.value) for trait in character.traits},
        "gear": [str(carried.item.name) for carried in character.gear],
        "companions": [str(companion.name) for companion in companions],
    }


def _as_sheet(character: "Character", companions: "list[Character]") -> "RenderableType":
    from rich.console import Group
    from rich.panel import Panel
    from rich.table import Table
    from rich.text import Text

    from tablee.games.cairn.labels import tags_of
    from tablee.games.cairn.rules.money import amount
    from tablee.games.cairn.rules.sheet import armor_of, slots_used
    from tablee.games.cairn.wording import Term, term

    def scores(who: "Character") -> Text:
        values = {name: getattr(who, name) for name in ("hp", "strength", "dexterity", "willpower")}
        pairs = (values | {"armor": armor_of(who)}).items()
        return Text("   ").join(Text.assemble((f"{value} ", "bold green"), str(term(name))) for name, value in pairs)

    traits, gear, columns = Table.grid(padding=(0, 1)), Table.grid(padding=(0, 1)), Table.grid(padding=(0, 4))
    for trait in character.traits:
        traits.add_row(Text(str(trait.name), "dim"), str(trait.value))
    gear.add_row(Text(f"{Term.SLOTS} {slots_used(character)}/{character.slots}", "bold"))
    for carried in character.gear:
        gear.add_row(Text.assemble(f"{carried.item.name} ", (", ".join(tags_of(carried.item)), "dim")))
    gear.add_row(", ".join(map(str, amount(character.coins))))
    columns.add_row(traits, gear)
    spells = [
        Text(str(Term.PAIR(name=c.spell.name, value=c.spell.description)), "italic") for c in character.gear if c.spell
    ]
    animals = [Text.assemble(f"{each.name}   ", scores(each), f"   {each.gear[0].item.damage}") for each in companions]
    about = _("{background}, {age} years old", background=character.background, age=character.age)
    body = Group(about, scores(character), "", columns, *spells, *animals)
    return Panel(body, title=Text(harmless(character.name), "bold"), title_align="left", width=80, padding=(0, 2))


exchange.add_commands(app)
odds.add_commands(app)
add_sheet_command(app, "cairn")
