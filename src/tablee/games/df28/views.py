"""What the screens show. The hero's and the fight's views serve the book reader too."""

from dataclasses import dataclass

from tablee.engine import Phrase, Seat, World
from tablee.games.df28.fight import PLAIN_DREAM_WINS_FROM, Fight, Foe
from tablee.games.df28.hero import SPELLS, Hero, Spell, Total, chance_at_most
from tablee.games.df28.rules.allowed import why_not, why_not_cast, why_not_flee
from tablee.games.df28.sheet import Attempt, Bookmark, Box, Fate, Notebook, Settings, Sheet, boxes_of, fate
from tablee.games.df28.wording import Told, describe, potion_name, term


@dataclass(frozen=True)
class TotalView:
    id: Total
    name: Phrase
    now: int
    start: int
    chance: float
    """Of passing a test on 2d6."""


@dataclass(frozen=True)
class SpellView:
    id: Spell
    name: Phrase
    closed: Phrase | None
    """Why it cannot be cast now."""


@dataclass(frozen=True)
class HeroView:
    hero: Hero
    totals: tuple[TotalView, ...]
    potion: Phrase | None
    cannot_act: Phrase | None
    """Why the hero can neither begin a fight, turn a page, dream nor wake."""
    cannot_test: Phrase | None
    cannot_eat: Phrase | None
    cannot_drink: Phrase | None
    spells: tuple[SpellView, ...]


@dataclass(frozen=True)
class FoeView:
    place: int
    foe: Foe
    left: int
    engaged: bool
    spells: tuple[SpellView, ...]
    """The allowed spells that are aimed at a foe, if this one is engaged."""


@dataclass(frozen=True)
class FightView:
    fight: Fight
    hero: Hero
    life: Phrase
    foes: tuple[FoeView, ...]
    modifiers: tuple[Phrase, ...]
    """Those of the next round, then the hits, if they are counted."""
    spells: tuple[SpellView, ...]
    """The allowed spells that need no target."""
    cannot_flee: Phrase | None

    def exchange(self, foe: int) -> tuple[float, float]:
        """The chances of wounding a foe in the next round, and of being wounded by it."""
        edge = self.fight.edge(self.hero.skill, foe)
        if self.fight.encounter.kind == "plain":
            wounded = chance_at_most(PLAIN_DREAM_WINS_FROM - 1 - edge)
            return 1 - wounded, wounded
        # One side's 2d6 less the other's is spread like 4d6 - 14.
        return chance_at_most(13 + edge, 4), chance_at_most(13 - edge, 4)


def _spell(world: World, spell: Spell, target: int | None = None) -> SpellView:
    return SpellView(spell, term(spell), why_not_cast(world, spell, target))


def hero_view(world: World) -> HeroView | None:
    if (hero := world.first(Hero)) is None:
        return None
    totals = tuple(
        TotalView(name, term(name), hero.current(name), hero.start(name), chance_at_most(hero.current(name)))
        for name in hero.totals
    )
    return HeroView(
        hero,
        totals,
        potion_name(hero.potion) if hero.potion else None,
        why_not(world, "begin_fight"),
        why_not(world, "test"),
        why_not(world, "eat"),
        why_not(world, "drink"),
        () if hero.classic else tuple(_spell(world, spell) for spell in SPELLS),
    )


def fight_view(world: World) -> FightView | None:
    """The fight under way, or the last one if it has not been put away."""
    hero, fight = world.first(Hero), world.first(Fight)
    if hero is None or fight is None:
        return None
    going_on = fight.ending is None
    allowed = fight.encounter.spells if going_on else ()
    engaged = fight.engaged if going_on else ()
    foes = tuple(
        FoeView(
            place,
            foe,
            fight.lives[place],
            place in engaged,
            tuple(_spell(world, each.spell, place) for each in allowed if each.damage and place in engaged),
        )
        for place, foe in enumerate(fight.encounter.foes)
    )
    needed = fight.encounter.counted_hits
    hits = [Told.HITS_SO_FAR(hits=fight.hits, needed=needed)] if needed else []
    return FightView(
        fight,
        hero,
        term(fight.encounter.life),
        foes,
        (*map(describe, fight.modifiers), *hits) if going_on else (),
        tuple(_spell(world, each.spell) for each in allowed if not each.damage),
        why_not_flee(world) if going_on else None,
    )


@dataclass(frozen=True)
class Saved:
    """A bookmark or a past attempt."""

    id: str
    name: str
    hero: Hero
    sheet: Sheet
    fate: Fate


@dataclass(frozen=True)
class SheetView:
    hero: HeroView | None
    fight: FightView | None
    sheet: Sheet
    fate: Fate
    boxes: tuple[Box, ...]
    notes: str
    settings: Settings
    bookmarks: tuple[Saved, ...]
    attempts: tuple[Saved, ...]
    may_choose_potion: bool

    @property
    def classic(self) -> bool:
        return self.hero is not None and self.hero.hero.classic


def _saved(piece: Bookmark | Attempt, name: str = "") -> Saved:
    return Saved(piece.id, name, piece.hero, piece.sheet, fate(piece.hero, piece.sheet))


def view(world: World, seat: Seat) -> SheetView:
    """The sheet has no secrets: a guest sees what the reader sees."""
    hero, sheet = hero_view(world), world.only(Sheet)
    return SheetView(
        hero,
        fight_view(world),
        sheet,
        fate(hero.hero, sheet) if hero else "",
        boxes_of(sheet, world.first(Fight)),
        world.only(Notebook).text,
        world.only(Settings),
        tuple(_saved(bookmark, bookmark.name) for bookmark in world.all(Bookmark)),
        tuple(sorted(map(_saved, world.all(Attempt)), key=lambda saved: saved.sheet.number)),
        hero is not None and why_not(world, "choose_potion") is None,
    )
