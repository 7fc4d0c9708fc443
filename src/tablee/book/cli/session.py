"""Playing a book by typing: show the page, read a line, run its command, save."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from tablee.base.console import harmless
from tablee.base.i18n import catalogue, percent
from tablee.base.textfiles import fold
from tablee.book.cli import display
from tablee.book.cli.display import say
from tablee.book.cli.rereading import Rereader
from tablee.book.game import GAME
from tablee.book.reader import commands
from tablee.book.reader.view import Block, ReaderView, StopView, view
from tablee.dice.faces import Draw
from tablee.engine import GM, Choice, Command, Dice, Fact, Question, Refusal, Turn, World, requests
from tablee.engine.questions import Answer
from tablee.games.df28.foe_names import called
from tablee.games.df28.units import points_of
from tablee.games.df28.views import FightView
from tablee.games.df28.wording import potion_name
from tablee.play.table import PlayedTable

_ = catalogue(__file__)

MAX_TYPED = 200

Offer = tuple[str, Command | None]
"""A line of the menu. One with no command is closed."""


class Quit(Exception):
    pass


class Session:
    def __init__(self, world: World, draw: Draw, *, real_dice: bool = False) -> None:
        self.save: Callable[[World], None] = lambda world: None
        self._reader = replace(GM, real_dice=real_dice)
        self._draw = draw
        self._shown: tuple[Block, ...] = ()
        self._page = -1
        self._rereader = Rereader()
        self.go_on_from(world)

    @property
    def world(self) -> World:
        return self._played.table.world

    def go_on_from(self, world: World, prepare: Callable[[Turn], object] | None = None) -> Sequence[Fact]:
        """A save holds a world and no journal, so play always goes on at a new table. It gives `prepare`'s facts."""
        self._played = PlayedTable.start(GAME, self._reader, self._draw, key="terminal", prepare=prepare, world=world)
        self.save(self.world)
        return next(self._played.journal.backwards(1)).facts

    def run(self, command: Command, *, quiet: bool = False) -> None:
        """Play a command to its end and save."""
        facts = self._submit(command)
        while questions := self._played.waiting(self._reader).questions:
            for fact in facts:
                display.show_fact(fact)
            facts = self._submit(requests.Answer(questions[0].id, self._answer(questions[0].question)))
        self.save(self.world)
        if not quiet:
            self.tell(facts)

    def tell(self, facts: Sequence[Fact]) -> None:
        """Print them, except what the page is about to show."""
        now = view(self.world, GM)
        on_page = [block.fact for block in now.blocks]
        for fact in facts:
            if fact not in on_page and fact.tone != "heading" and fact.says != now.ending:
                display.show_fact(fact)

    def _submit(self, command: Command) -> Sequence[Fact]:
        entry = self._played.submit(self._reader, str(self._played.table.length), command)
        return entry.facts if entry else ()

    def play(self) -> None:
        display.show_cover(view(self.world, GM))
        try:
            while True:
                self._step()
        except (Quit, EOFError, KeyboardInterrupt):
            say()

    def _step(self) -> None:
        now = view(self.world, GM)
        offers = self._show(now)
        open_offers = [command for _text, command in offers if command]
        number = 0
        for text, command in offers:
            number += command is not None
            say(f"{number:>3}. {text}" if command else f"   – {text}", "" if command else "dim")
        words = self._words(now)
        say("  ".join(f"[{word[0]}]{word[1:]}" for word in words), "dim")
        if now.page:
            say(_("To reread, type / alone, or / and words to search for"), "dim")
        if now.at_choices and now.cover and now.cover.has_secrets:
            say(_("To try a word or a number, type it after !"), "dim")
        while True:
            try:
                if self._obey(_typed(), now, open_offers, words):
                    return
            except Refusal as refusal:
                say(refusal, "yellow")

    def _obey(
        self, typed: str, now: ReaderView, offers: list[Command], words: Mapping[str, Callable[[], object]]
    ) -> bool:
        """Whether the game has moved."""
        before = self.world
        word = next((word for word in words if typed and fold(typed) in (fold(word), fold(word)[0])), None)
        if word:
            words[word]()
        elif typed.startswith("/") and now.behind:
            self._rereader.list_paragraphs(now.behind, typed[1:])
        elif re.fullmatch(r"#[0-9]+", typed) and now.behind:
            self._rereader.reread(now.behind, int(typed[1:]))
        elif typed.isdecimal() and 1 <= int(typed) <= len(offers):
            self.run(offers[int(typed) - 1])
        elif not typed and offers and (now.stop or now.fight or (len(offers) == 1 and now.at_choices)):
            self.run(offers[0])
        elif typed.lstrip("! ") and now.at_choices and now.cover and now.cover.has_secrets:
            self.run(commands.Guess(typed.lstrip("! ")))
        else:
            say(_("Type the number of a line, or one of the letters."), "yellow")
        return self.world is not before

    def _show(self, now: ReaderView) -> list[Offer]:
        is_story = now.cover is not None and now.cover.rules == "none"
        if now.hero is None and not is_story:
            return [(_("Roll my hero"), commands.RollHero())]
        if not now.page:
            self._page = -1
            say()
            display.show_totals(now, "bold")
            if not (now.cover and now.cover.has_potion):
                return [(_("Begin the story") if is_story else _("Set out"), commands.SetOut())]
            say(_("Take one potion"))
            return [(str(potion_name(potion)), commands.SetOut(potion)) for potion in now.cover.potions]
        continued = now.page == self._page and now.blocks[: len(self._shown)] == self._shown
        display.show_blocks(now.blocks[len(self._shown) :] if continued else now.blocks)
        self._shown, self._page = now.blocks, now.page
        say()
        if now.fate:
            say(now.ending, "bold green" if now.fate == "won" else "bold red")
            again = _("Start again") if is_story else _("New hero")
            return [*((display.choice_text(each), None) for each in now.choices), (again, commands.RollHero())]
        display.show_totals(now, "dim")
        if now.fight:
            return _fight_offers(now.fight)
        choices: list[Offer] = [
            (display.choice_text(each), None if each.closed else commands.Choose(each.place)) for each in now.choices
        ]
        if now.stop:
            if now.settings.odds and now.stop.chance is not None:
                display.show_provisional(now)
            return [(_stop_text(now.stop, now.settings.odds), commands.Proceed()), *choices]
        return choices

    def _words(self, now: ReaderView) -> dict[str, Callable[[], object]]:
        """In each language, their first letters differ."""
        playing = bool(now.page and not now.fate)
        words: list[tuple[str, object, Callable[[], object]]] = [
            (_("eat"), playing and now.hero and not now.hero.cannot_eat, lambda: self.run(commands.EatMeal())),
            (_("potion"), playing and now.hero and not now.hero.cannot_drink, lambda: self.run(commands.DrinkPotion())),
            (_("sheet"), now.page and now.cover and now.cover.has_sheet, lambda: display.show_sheet(now)),
            (_("map"), now.page, lambda: display.show_map(now)),
            (_("hint"), playing and now.has_hint, lambda: display.show_hint(now)),
            (_("back"), now.page and not now.cannot_go_back, lambda: self.run(commands.GoBack())),
            (_("quit"), True, _quit),
        ]
        return {word: act for word, offered, act in words if offered}

    def _answer(self, question: Question) -> Answer | None:
        """None leaves the dice to the table."""
        while True:
            try:
                return self._ask(question)
            except Refusal as refusal:
                say(refusal, "yellow")

    def _ask(self, question: Question) -> Answer | None:
        if isinstance(question, Dice):
            say(f"{question.prompt} ({' '.join(f'd{sides}' for sides in question.sides)})")
            faces = [int(face) for face in re.findall(r"[0-9]+", _typed())]
            return question.check(faces) if faces else None
        assert isinstance(question, Choice)
        say(question.prompt)
        for number, option in enumerate(question.options, 1):
            say(f"{number:>3}. {option.label} ({option.hint})")
        # An empty line keeps the Luck, so that Enter alone can fight a whole fight.
        while (typed := fold(_typed()) or str(len(question.options))) in (_("hint"), _("hint")[0]):
            display.show_hint(view(self.world, GM), about_luck=True)
        if typed in (_("quit"), _("quit")[0]):
            _quit()
        by_number = {str(number): option.id for number, option in enumerate(question.options, 1)}
        return question.check(by_number.get(typed))


def _quit() -> None:
    raise Quit


def _typed() -> str:
    return harmless(input("> "))[:MAX_TYPED].strip()


def _stop_text(stop: StopView, odds: bool) -> str:
    if stop.encounter:
        display.show_foes(stop.encounter, (foe.life for foe in stop.encounter.foes))
    return str(stop.label) + (f" ({percent(stop.chance)})" if odds and stop.chance is not None else "")


def _fight_offers(shown: FightView) -> list[Offer]:
    fight, engaged = shown.fight, [each for each in shown.foes if each.engaged]
    display.show_foes(fight.encounter, fight.lives)
    for modifier in shown.modifiers:
        say(f"  {modifier}", "dim")
    offers: list[Offer] = [
        (_("Attack {foe}", foe=called(each.foe.name).words), commands.FightRound(each.place)) for each in engaged
    ]
    offers.append((_("Fight to the end, without Luck"), commands.FinishFight("never")))
    if fight.encounter.allows_luck and shown.hero.luck and commands.is_to_the_death(fight.encounter):
        offers.append((_("Fight to the end, with Luck"), commands.FinishFight("best")))
    for each in engaged:
        for spell in each.spells:
            text = _("Cast {spell} on {foe}", spell=spell.name, foe=called(each.foe.name).words)
            offers.append(_offer(text, spell.closed, commands.CastSpell(spell.id, each.place)))
    offers += [_offer(_("Cast {spell}", spell=s.name), s.closed, commands.CastSpell(s.id)) for s in shown.spells]
    if escape := fight.encounter.escape:
        price = points_of(shown.life).counted(escape.price)
        text = _("Flee, at a cost of {price}", price=price) if escape.price else _("Flee")
        offers.append(_offer(text, shown.cannot_flee, commands.Flee()))
    return offers


def _offer(text: str, closed: object, command: Command) -> Offer:
    return (f"{text} — {closed}", None) if closed else (text, command)
