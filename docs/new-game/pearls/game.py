from dataclasses import dataclass
from pathlib import Path

from tablee import gamekit as kit

_ = kit.catalogue(__file__)


@dataclass(frozen=True)
class Reef:
    id: str
    name: kit.Words
    danger: int
    pearls: int


@dataclass(frozen=True)
class Content:
    reef: tuple[Reef, ...]


REEFS = {reef.id: reef for reef in kit.built_in(Content, Path(__file__).with_name("reefs.toml")).reef}


class Says(kit.Wording, prefix="pearls"):
    JOINED = _.later("{name} climbs aboard.")
    WHERE = _.later("Where does {name} dive?")
    BREATH = _.later("Breath")
    FOUND = _.later("{name} comes up with pearls.")
    LOST = _.later("{name} runs out of air and drops everything.")


@dataclass(frozen=True, kw_only=True)
class Diver(kit.Figure):
    pearls: int = 0


@dataclass(frozen=True)
class Join(kit.Command):
    name: kit.Line

    def run(self, turn: kit.Turn) -> None:
        turn.add(Diver(id=turn.new_id(), name=self.name, owner=turn.seat.id))
        turn.record(Says.JOINED(name=self.name))


@dataclass(frozen=True)
class Dive(kit.Command):
    """Beat the reef's danger on a d6 to gain its pearls, or lose all of yours."""

    diver: kit.Id

    def run(self, turn: kit.Turn) -> None:
        diver = turn.own(Diver, self.diver)
        options = [kit.Option(reef.id, reef.name) for reef in REEFS.values()]
        reef = REEFS[turn.choose(Says.WHERE(name=diver.name), options, by=diver)]
        roll = turn.roll(kit.d(6), Says.BREATH(), by=diver)
        diver, safe = turn.fresh(diver), roll.total > reef.danger
        turn.change(diver, pearls=diver.pearls + reef.pearls if safe else 0)
        turn.record((Says.FOUND if safe else Says.LOST)(name=diver.name), dice=roll)


@dataclass(frozen=True)
class Seen:
    id: str
    name: kit.Words
    pearls: int | None
    """None for someone else's diver."""


def view(world: kit.World, seat: kit.Seat) -> tuple[Seen, ...]:
    divers = world.all(Diver)
    return tuple(Seen(each.id, each.name, each.pearls if seat.controls(each.owner) else None) for each in divers)


GAME = kit.Game(id="pearls", pieces=(Diver,), commands=(Join, Dive), start=kit.World(), view=view)
