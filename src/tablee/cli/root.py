"""The top of the command tree. A subcommand's module loads only when it is called, so that starting stays quick."""

from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from tablee import __version__, registry
from tablee.i18n import catalogue
from tablee.terminal import examples

_ = catalogue(__file__)

COMMANDS = ("serve", "roll", "odds", "backup", "restore", "host")
"""Each is the `app` of the module of that name in this package."""

_ROOT_OPTIONS = ("--help", "--version", "--install-completion", "--show-completion")


class LazyGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [*COMMANDS, *(game for game in registry.packages() if registry.part(game, "cli"))]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        module = import_module(f"tablee.cli.{cmd_name}") if cmd_name in COMMANDS else registry.part(cmd_name, "cli")
        if module is None:
            return None
        command = typer.main.get_command(module.app) if cmd_name in COMMANDS else typer.main.get_group(module.app)
        command.name = cmd_name
        return command


app = typer.Typer(cls=LazyGroup, pretty_exceptions_enable=False)


@app.callback(
    invoke_without_command=True,
    help=_("Referee Cairn, Le Monde de Troy and Défis Fantastiques. With no command, start the table."),
    epilog=examples("tablee", "tablee roll 4d6kh3", "tablee cairn new --lang fr"),
)
def root(
    version: Annotated[bool, typer.Option("--version", help=_("Print the version."))] = False,
    lang: Annotated[str, typer.Option(metavar="fr|en", help=_("The language, for any command."))] = "",
) -> None:
    if version:
        print(f"tablee {__version__}")


def run(arguments: list[str]) -> None:
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _ROOT_OPTIONS):
        arguments = ["serve", *arguments]
    app(arguments, prog_name="tablee")
