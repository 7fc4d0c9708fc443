"""A table that is ready to play: a party, an ambush under way and an encounter in reserve."""

from tablee.engine import Turn
from tablee.games.cairn.rules.creation import CreateCharacter
from tablee.games.cairn.rules.encounters import AddFoes
from tablee.games.cairn.rules.fight import StartFight
from tablee.games.cairn.state import Encounter
from tablee.i18n import Text


def set_up(turn: Turn) -> None:
    for package in ("knight", "magic-user", "thief"):
        CreateCharacter(package=package).run(turn)
    CreateCharacter(package="ranger", spare=True).run(turn)
    turn.add(Encounter(id="old-barrow", name=Text("Le vieux tertre", "The old barrow")))
    AddFoes("cobblehounds", count=2, encounter="old-barrow").run(turn)
    AddFoes("root-goblin", count=4).run(turn)
    AddFoes("wood-troll", hidden=True).run(turn)
    StartFight().run(turn)
