"""Random play. Commands are filled in from their fields' types, so a new one is tried without being listed."""

import io
import random
from dataclasses import MISSING, fields, is_dataclass, replace
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

import pytest
from PIL import Image

from tablee.engine import File
from tablee.engine.conformance import SEATS, Trial, check
from tablee.games.troy.content.library import with_examples
from tablee.games.troy.content.model import Extras, Scores
from tablee.games.troy.creation.chance import random_character, random_draft
from tablee.games.troy.creation.files import write_character
from tablee.games.troy.game import GAME
from tablee.games.troy.rules.characters import sheet
from tablee.games.troy.rules.characters.arrivals import AddCreature, RandomCharacter
from tablee.games.troy.rules.combat.attacks import Attack
from tablee.games.troy.rules.combat.fights import EndTurn, StartFight
from tablee.games.troy.rules.table.access import is_hidden
from tablee.games.troy.state import Call, Character, Fight, Fighter, Koudputt, LoadedPack, Taken, Task
from tests.games.troy.stage import npc

CONTENT = with_examples()
SHELVES = {
    "travers": CONTENT.travers,
    "protection": CONTENT.protections,
    "poison": CONTENT.poisons,
    "power": CONTENT.powers,
    "creature": CONTENT.creatures,
    "mount": CONTENT.mounts,
    "enchantment": CONTENT.enchantments,
    "skill": CONTENT.skills,
    "what": [*CONTENT.skills, "attack", "save", "force+sagesse"],
}
PEOPLE = ("target", "patient", "ambusher", "characters", "targets", "against", "also", "forewarned", "hide_from")


def known_values(world, actor, chance):
    """For each field that takes an id, the ids that make sense now."""
    people, owned = [each.id for each in world.all(Character)], [each.id for each in actor.atouts]
    return {
        **SHELVES,
        **dict.fromkeys(PEOPLE, people),
        "character": [actor.id],
        "figure": [actor.id],
        "owner": [each.id for each in SEATS],
        "atout": owned + chance.sample(list(CONTENT.atouts), 4),
        "options": owned,
        "toggle": owned,
        "weapon": [*(each.id for each in actor.weapons), "chaise", "filet"],
        "item": [*(each.id for each in actor.items), "crochets"],
        "wound": [each.id for each in actor.wounds],
        "task": [each.id for each in world.all(Task)],
        "call": [each.id for each in world.all(Call)],
        "pack": [each.id for each in world.all(LoadedPack)],
    }


def value_of(shape, known, chance):
    origin, inner = get_origin(shape), get_args(shape)
    if origin is Literal:
        return chance.choice(inner)
    if origin is tuple:
        return tuple(value_of(inner[0], known, chance) for _each in range(chance.randint(1 + (... not in inner), 2)))
    if origin is Annotated or inner:
        return value_of(inner[0], known, chance)
    if is_dataclass(shape):
        return shape(**{name: value_of(part, None, chance) for name, part in get_type_hints(shape).items()})
    assert shape in (str, bool, int, float), f"no value is made up for {shape}"
    if shape is str:
        return chance.choice(list(known or ["<b>Zoé</b>"]))
    return chance.random() < 0.5 if shape is bool else chance.randint(1, 4)


HINTS = {kind: get_type_hints(kind) for kind in GAME.commands}


def propose(world, seat, chance):
    mine = [each for each in world.all(Character) if seat.controls(each.owner)]
    if not mine:
        return RandomCharacter()
    fight = world.first(Fight)
    playing = [each for each in mine if fight and each.id == fight.current]
    actor = chance.choice(playing or mine)
    kinds = [each for each in GAME.commands if seat.is_gm or not each.gm_only]
    fights = chance.random() < (0.6 if playing else 0.15)
    kind = chance.choice([Attack, Attack, EndTurn] if fights else kinds)
    known, values = known_values(world, actor, chance), {}
    for field in fields(kind):
        if field.name == "draft":
            values["draft"] = random_draft(chance, CONTENT)
        elif field.name == "file":
            text = 'name = "Pack"' if kind.gm_only else write_character(random_character(chance, CONTENT))
            values["file"] = File("file", text.encode())
        elif field.name == "picture" and HINTS[kind]["picture"] is File:
            Image.new("L", (2, 2), chance.randrange(256)).save(drawing := io.BytesIO(), "PNG")
            values["picture"] = File("face.png", drawing.getvalue())
        elif field.default is MISSING or chance.random() < 0.15:
            values[field.name] = value_of(HINTS[kind][field.name], known.get(field.name), chance)
    return kind(**values)


def vary_secrets(world, seat, chance):
    mine = {each.id for each in world.all(Character) if each.owner == seat.id}
    for each in world.all(Character):
        if is_hidden(world, each):
            numbers = {
                "pv": each.pv and each.pv + 3,
                "pe": each.pe and each.pe + 1,
                "level": 9,
                "copper": 5,
                "skills": (),
            }
            atouts = (*each.atouts, Taken("robustesse"))
            each = replace(each, scores=Scores(force=7), extras=Extras(attack=3), atouts=atouts, armour=None, **numbers)
        world = world.put(each if each.id in mine else replace(each, notes="secret"))
    for each in world.all(Fighter):
        if each.character not in mine and each.bid is not None:
            world = world.put(replace(each, bid=each.bid + 1))
    for each in world.all(Koudputt):
        if not each.public and each.author not in mine:
            world = world.without(each.id)
    return world.put(npc("lurker", offstage=True))


def invariants(world):
    for each in world.all(Character):
        assert 0 <= each.pv <= sheet.max_pv(each) and 0 <= each.pe <= sheet.max_pe(each) and each.pile >= 0
        assert (each.pv == 0) == (each.dead or each.condition("dying") is not None), each
    fighters, fight = {each.character for each in world.all(Fighter)}, world.first(Fight)
    assert all(not world.get(Character, key).offstage for key in fighters)
    assert {*fight.order, *fight.waiting, *fight.early} <= fighters if fight else not fighters


OPENING = (RandomCharacter("sage"), RandomCharacter("troll"), AddCreature(creature="brigand", count=2), StartFight())
TRIAL = Trial(GAME, propose, vary_secrets, invariants, OPENING)


@pytest.mark.parametrize("seed", range(3))
def test_troy_conforms(seed):
    assert check(TRIAL, seed, steps=200).accepted["attack"]


def test_the_trial_can_propose_every_command():
    world, chance = check(TRIAL, 0, steps=10).table.world, random.Random(0)
    assert {type(propose(world, SEATS[0], chance)) for _each in range(1500)} == set(GAME.commands)
