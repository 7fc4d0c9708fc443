"""What the reader's screens show. Nothing of the book is in it but what has been read, except for `behind`."""

from dataclasses import dataclass, replace

from tablee.book.program import MAXIMA, Book, Change, Choice, Combat, Counter, Mark, System, Table, Test
from tablee.book.reader.allowed import why_not
from tablee.book.reader.closed import why_closed
from tablee.book.reader.running import ending_of
from tablee.book.reader.seen import record_of
from tablee.book.reader.state import (
    Chart,
    Fate,
    ProseSeen,
    Reading,
    Settings,
    Situation,
    Volume,
    book_in,
    book_of,
    heading,
)
from tablee.book.reader.wording import Offered, Score, about_item, about_score, is_a_characters, provisional, score_name
from tablee.engine import Fact, Phrase, Seat, World
from tablee.engine.turn import short_hash
from tablee.games.df28.fight import Encounter, Fight
from tablee.games.df28.hero import POTIONS, RESTORES, TOTALS, Hero, Potion
from tablee.games.df28.rules.encounters import opening
from tablee.games.df28.views import FightView, HeroView, fight_view, hero_view
from tablee.games.df28.wording import potion_name, term


@dataclass(frozen=True)
class Cover:
    title: str
    author: str
    language: str
    introduction: str
    doses: int
    pictures: tuple[tuple[str, str], ...]
    ours: bool
    has_secrets: bool
    has_potion: bool
    picture: str = ""
    """The id of the stored file."""
    rules: System = "df28"
    potions: tuple[Potion, ...] = POTIONS
    """Those among which to choose, if `has_potion`."""
    is_rolled: bool = True
    """Whether dice decide any of the hero's totals."""
    has_sheet: bool = True
    """False in a story of choices that has no item and no counter to show."""


@dataclass(frozen=True)
class Block:
    """One of: the heading of a paragraph, which is blank if it has neither title nor number; text; a fact."""

    heading: str | None = None
    markdown: str = ""
    fact: Fact | None = None
    paragraph: str = ""
    """With a heading, the key to bookmark."""


@dataclass(frozen=True)
class ChoiceView:
    place: int
    text: str
    closed: Phrase | None
    spell: Phrase | None
    price: tuple[Phrase, ...]
    switch: bool
    taken_before: bool
    stays: bool = False
    """A purchase or an offer."""
    effects: tuple[Phrase, ...] = ()
    """What a potion does."""

    @property
    def notes(self) -> tuple[Phrase, ...]:
        return (*([Offered.SPELL(spell=self.spell)] if self.spell else []), *self.price, *self.effects)


@dataclass(frozen=True)
class StopView:
    label: Phrase
    is_luck: bool = False
    chance: float | None = None
    fight: Fight | None = None
    """The one that would begin."""
    stand_in: Hero | None = None
    """Who would fight it, if not the hero."""

    @property
    def encounter(self) -> Encounter | None:
        """With the totals that its foes would have in the first round."""
        if self.fight is None:
            return None
        foes = zip(self.fight.encounter.foes, self.fight.lives, strict=True)
        return replace(self.fight.encounter, foes=tuple(replace(foe, life=life) for foe, life in foes))


@dataclass(frozen=True)
class Behind:
    """What the solver needs for a hint, and what the map and rereading draw on. No template shows it."""

    volume: Volume
    hero: Hero
    reading: Reading
    fight: Fight | None
    chart: Chart
    seen: tuple[ProseSeen, ...] = ()


@dataclass(frozen=True)
class ReaderView:
    settings: Settings
    cover: Cover | None = None
    attempt: int = 0
    hero: HeroView | None = None
    fight: FightView | None = None
    page: int = 0
    """It changes each time that the page is turned; 0 until the hero sets out."""
    blocks: tuple[Block, ...] = ()
    stop: StopView | None = None
    choices: tuple[ChoiceView, ...] = ()
    at_choices: bool = False
    fate: Fate = ""
    ending: Phrase | None = None
    items: tuple[str, ...] = ()
    counters: tuple[tuple[Phrase | str, int], ...] = ()
    cannot_go_back: Phrase | None = None
    bookmarks: tuple[str, ...] = ()
    behind: Behind | None = None
    unconverted: int = 0
    """How many of the book's passages state a rule that is not applied. With any, every chance is provisional."""

    @property
    def provisional(self) -> str:
        """What to say beside any chance."""
        return provisional(self.unconverted) if self.unconverted else ""

    @property
    def stand_in(self) -> str:
        """The character who fights in the hero's place, and whose totals `hero` then has."""
        return str(self.behind.hero.name) if self.behind and self.behind.reading.waiting_hero else ""

    @property
    def potion_helps(self) -> bool:
        if self.hero is None or (hero := self.hero.hero).potion is None:
            return False
        return hero.current(RESTORES[hero.potion]) < hero.start(RESTORES[hero.potion])

    @property
    def has_hint(self) -> bool:
        """The solver gives none between the rounds of a fight in which characters take part."""
        if not (self.fight and (behind := self.behind)):
            return True
        step = Situation.at(book_in(behind.volume), behind.hero, behind.reading).step
        return not (isinstance(step, Combat) and step.characters)

    @property
    def waits_for_dice(self) -> bool:
        """A rule line is under way, and its real dice have not been typed."""
        return self.stop is not None and self.stop.label == Offered.GO_ON()

    @property
    def wounded(self) -> bool:
        """A wound waits for the decision on Luck."""
        return bool(self.behind and self.behind.reading.wound)

    @property
    def moment(self) -> str:
        """It changes whenever a hint could."""
        behind = self.behind
        return short_hash(behind.hero, behind.fight, replace(behind.reading, page=())) if behind else ""


def view(world: World, seat: Seat) -> ReaderView:
    return world.derived(_view)


def _view(world: World) -> ReaderView:
    settings, volume = world.only(Settings), world.first(Volume)
    if volume is None:
        return ReaderView(settings)
    book, chart, hero = book_of(world), world.only(Chart), hero_view(world)
    cover = Cover(
        title=book.title,
        author=book.author,
        language=book.language,
        introduction=book.introduction,
        doses=book.doses,
        pictures=volume.pictures,
        ours=volume.ours,
        has_secrets=book.has_secrets,
        has_potion=book.has_potion,
        picture=dict(volume.pictures).get(book.cover, ""),
        rules=book.rules.system,
        potions=book.rules.potions,
        is_rolled=any(dice.count for dice in book.rules.totals.values()),
        has_sheet=book.rules.has_hero or _has_belongings(book),
    )
    if hero and not book.rules.has_hero:
        hero = replace(hero, totals=())
    if hero is None or world.first(Reading) is None:
        return ReaderView(settings, cover, chart.attempts + 1, hero, unconverted=book.unconverted)
    now, fight = Situation.of(world), fight_view(world)
    reading = now.reading
    at_choices = not reading.fate and now.step is None
    choices = _choices(now, chart) if at_choices or reading.fate == "stuck" else ()
    hero = _with_belongings_of(reading.waiting_hero, hero) if reading.waiting_hero else hero
    return ReaderView(
        settings,
        cover,
        chart.attempts,
        replace(hero, cannot_eat=why_not(world, "eat"), cannot_drink=why_not(world, "drink")),
        fight,
        page=reading.moves,
        blocks=_blocks(now),
        stop=None if reading.fate or fight else _stop(now),
        choices=(*choices, *(() if why_not(world, "take_draught") else _draughts(now, choices))),
        at_choices=at_choices,
        fate=reading.fate,
        ending=ending_of(now, reading.fate) if reading.fate else None,
        items=tuple(book.flags[key].name for key in reading.flags if book.flags[key].kind == "item"),
        counters=_counters(now),
        cannot_go_back=why_not(world, "go_back"),
        bookmarks=chart.bookmarks,
        behind=Behind(volume, now.hero, reading, world.first(Fight), chart, record_of(world)),
        unconverted=book.unconverted,
    )


def _with_belongings_of(waiting: Hero, stand_in: HeroView) -> HeroView:
    """The sheet has the totals of whoever fights, and still what the hero carries."""
    hero = replace(stand_in.hero, meals=waiting.meals, potion=waiting.potion, doses=waiting.doses, gear=waiting.gear)
    return replace(stand_in, hero=hero, potion=potion_name(waiting.potion) if waiting.potion else None)


def _counters(now: Situation) -> tuple[tuple[Phrase | str, int], ...]:
    """A hero who waits for a stand-in has their totals among them."""
    book, waiting = now.book, now.reading.waiting_hero
    own = [(Score.OF_THE_HERO(total=term(each)), waiting.current(each)) for each in waiting.totals] if waiting else []
    # A character's counters are brought up to date only when the fight ends.
    shown = (
        (score_name(book, key), value)
        for key, value in now.reading.counters
        if _is_on_the_sheet(book.counters[key], value) and not (now.reading.clauses and book.counters[key].owner)
    )
    return (*own, *shown)


def _is_on_the_sheet(counter: Counter, value: int) -> bool:
    """A character's total is, once the story has changed it: the sheet names nobody whom the reader has yet to meet."""
    return value != counter.start if counter.owner else not counter.hidden


def _has_belongings(book: Book) -> bool:
    has_items = any(flag.kind == "item" for flag in book.flags.values())
    return has_items or any(not counter.hidden for counter in book.counters.values())


def _blocks(now: Situation) -> tuple[Block, ...]:
    blocks = []
    for passage in now.reading.page:
        paragraph = now.book.paragraphs[passage.paragraph]
        if passage.fact or passage.markdown:
            blocks.append(Block(None, passage.markdown, passage.fact))
        else:
            blocks.append(Block(heading(paragraph), paragraph=paragraph.key))
    return tuple(blocks)


def _stop(now: Situation) -> StopView | None:
    match step := now.step:
        case None:
            return None
        case Test():
            ways, score = step.dice.ways(), now.score(step.score)
            passing = sum(count for total, count in ways.items() if total <= score)
            chance = 0.0 if step.score == "luck" and not score else passing / sum(ways.values())
            name = score_name(now.book, step.score)
            says = Offered.TEST(dice=str(step.dice), score=name)
            if is_a_characters(now.book, step.score):
                says = Offered.TEST_OF_A_CHARACTER(dice=str(step.dice), score=name, value=score)
            is_luck = step.score == "luck"
            return StopView(Offered.TEST_LUCK() if is_luck and str(step.dice) == "2d6" else says, is_luck, chance)
        case Table():
            return StopView(Offered.ROLL(dice=str(step.dice)))
        case Combat():
            fight = opening(fighter := now.fighter_in(step), now.encounter_of(step))
            if fighter is now.hero:
                return StopView(Offered.FIGHT(), fight=fight)
            says = Offered.FIGHT_AS(foe=fighter.name, skill=fighter.skill, stamina=fighter.stamina, luck=fighter.luck)
            return StopView(says, fight=fight, stand_in=fighter)
    return StopView(Offered.GO_ON())


def _choices(now: Situation, chart: Chart) -> tuple[ChoiceView, ...]:
    views = []
    tried = {target for origin, target in chart.ways if origin == now.paragraph.key}
    for place, (choice, is_open) in enumerate(zip(now.paragraph.choices, now.open_choices(), strict=True)):
        closed = None if is_open else why_closed(now, choice)
        if closed or (is_open and not choice.answers):
            spell = term(choice.spell) if choice.spell else None
            price, taken, stays = _price(now, choice), choice.target in tried, choice.target is None
            views.append(ChoiceView(place, choice.text, closed, spell, price, choice.switch, taken, stays))
    return tuple(views)


def _draughts(now: Situation, choices: tuple[ChoiceView, ...]) -> list[ChoiceView]:
    """Those that would do some good, or all that are held when nothing else can be done."""
    is_cornered = now.step is None and all(each.closed for each in choices)
    return [
        ChoiceView(place, draught.text, None, None, (), False, False, stays=True, effects=_effects(now, draught))
        for place, draught in enumerate(now.book.rules.draughts, len(now.paragraph.choices))
        if now.is_true(draught.when) and (is_cornered or any(_helps(now, each) for each in draught.gains))
    ]


def _effects(now: Situation, draught: Choice) -> tuple[Phrase, ...]:
    gains = ((each, score_name(now.book, each.score)) for each in draught.gains if isinstance(each, Change))
    return tuple(
        Offered.RESTORES(score=name) if gain.how == "restore" else Offered.RAISES(score=name, amount=gain.amount.plus)
        for gain, name in gains
    )


def _helps(now: Situation, gain: Change | Mark) -> bool:
    if isinstance(gain, Change) and gain.score in TOTALS and (gain.score != "power" or gain.how == "restore"):
        return now.hero.current(gain.score) < now.hero.start(gain.score)
    return True


def _price(now: Situation, choice: Choice) -> tuple[Phrase, ...]:
    """A picked item is named in the choice's own words."""
    parts = []
    for part in (choice.variant_of or choice).price:
        if isinstance(part, Change):
            if part.amount.plus and (part.score in MAXIMA or not now.book.counters[part.score].hidden):
                parts.append(Offered.COSTS(**about_score(now.book, part.score), amount=part.amount.plus))
        elif part.flag in now.held.ever and now.book.flags[part.flag].kind == "item":
            parts.append(Offered.GIVES_UP(**about_item(now.book, now.book.flags[part.flag].name)))
    return tuple(parts)
