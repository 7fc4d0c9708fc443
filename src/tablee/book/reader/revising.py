"""Carrying a save over to a new version of its book."""

from dataclasses import replace
from itertools import accumulate

from tablee.book.adventure import RENAMED
from tablee.book.program import ALWAYS, Book, Change, Choice, Combat, Condition, Mark, Meal, Paragraph, Prose, Step
from tablee.book.reader import seen
from tablee.book.reader.heroes import carried_over
from tablee.book.reader.page import Page
from tablee.book.reader.running import advance
from tablee.book.reader.state import (
    Chart,
    Passage,
    ProseSeen,
    Reading,
    Situation,
    Volume,
    Waypoint,
    book_of,
    compiled,
    label,
)
from tablee.book.reader.wording import Refused, Told
from tablee.engine import Phrase, Refusal, Turn
from tablee.games.df28.fight import Fight
from tablee.games.df28.hero import Hero


def revise(turn: Turn, volume: Volume, *, fall_back: bool = False, translated: bool = False) -> None:
    """If the reader's place is gone, say what is missing or, with `fall_back`, go back to a choice that fits."""
    revision = _Revision(book_of(turn.world), compiled(volume.text, volume.name), translated, ours=volume.ours)
    seen.begin_record(turn)
    _carry_the_hero(turn, revision)
    turn.add(volume)
    turn.record(Told.REVISED(title=revision.new.title), tone="heading")
    _carry_what_was_seen(turn, revision)
    for waypoint in turn.world.all(Waypoint):
        try:
            hero = carried_over(waypoint.hero, revision.new.rules)
            turn.change(waypoint, hero=hero, reading=revision.fitted(hero, waypoint.reading)[0])
        except Refusal:
            turn.remove(waypoint)
    if (before := turn.world.first(Reading)) is None:
        return
    page, hero, fight = Page(turn), turn.world.only(Hero), turn.world.first(Fight)
    try:
        reading, notes = revision.fitted(hero, before)
    except Refusal as misfit:
        waypoints = turn.world.all(Waypoint)
        if not (fall_back and waypoints):
            raise Refusal(*misfit.reasons, *([Refused.NOTHING_FITS()] if fall_back else [])) from None
        hero, reading = waypoints[-1].hero, waypoints[-1].reading
        notes = [*misfit.reasons, Told.WENT_BACK(paragraph=label(revision.new.paragraphs[reading.paragraph]))]
        turn.remove(waypoints[-1])
    if reading.waiting_hero and not reading.clauses:
        hero, reading = reading.waiting_hero, replace(reading, waiting_hero=None)
    turn.add(replace(hero, dreaming=revision.new.paragraphs[reading.paragraph].dream))
    turn.add(reading)
    if fight is not None and not reading.clauses:
        turn.remove(fight)
    for note in notes:
        turn.record(note)
    page.catch_up()
    seen.note_page(turn)
    if not reading.fate and not reading.clauses:
        advance(page)


def _carry_the_hero(turn: Turn, revision: "_Revision") -> None:
    if (hero := turn.world.first(Hero)) is None:
        return
    rules, has_set_out = revision.new.rules, turn.world.first(Reading) is not None
    if rules.totals.keys() <= revision.old.rules.totals.keys():
        if (reading := turn.world.first(Reading)) and reading.waiting_hero:
            turn.add(replace(reading, waiting_hero=carried_over(reading.waiting_hero, rules)))
        else:
            turn.add(carried_over(hero, rules))
    elif has_set_out:
        raise Refusal(Refused.NEW_TOTALS())
    else:
        turn.remove(hero)


def _carry_what_was_seen(turn: Turn, revision: "_Revision") -> None:
    chart, record = turn.world.only(Chart), turn.world.all(ProseSeen)
    ways = [(revision.key(origin) or "", revision.key(key)) for origin, key in chart.ways]
    turn.change(
        chart,
        ways=tuple(dict.fromkeys((origin, key) for origin, key in ways if key)),
        bookmarks=tuple(dict.fromkeys(filter(None, map(revision.key, chart.bookmarks)))),
    )
    for share in record:
        turn.add(replace(share, ranks=()))
    seen.note(turn, revision.shown(seen.ranks_in(record)))


def _prose(paragraph: Paragraph) -> tuple[str, ...]:
    return tuple(step.markdown for step in paragraph.steps if isinstance(step, Prose))


def _meaning(step: Step | Choice) -> object:
    """A step without its place in the file."""
    if isinstance(step, Combat):
        return replace(step, line=0, clauses=tuple(replace(clause, line=0) for clause in step.clauses))
    return replace(step, line=0)


def _circumstances(paragraph: Paragraph) -> list[tuple[int, int, Condition]]:
    """What decides whether each passage shows: how many stops and exits precede and follow it, and its condition."""
    stops = [not isinstance(step, Prose | Change | Mark | Meal) for step in paragraph.steps]
    total, steps = sum(stops), zip(accumulate(stops), paragraph.steps, strict=True)
    return [(before, total - before, step.when) for before, step in steps if isinstance(step, Prose)]


def _still_shown(was: Paragraph, ranks: set[int], paragraph: Paragraph) -> set[int]:
    """A passage that is unchanged stays seen or unseen. A new one is seen if it takes the place of seen ones only."""
    old, new = _prose(was), _prose(paragraph)
    if old == new:
        return ranks
    read, unchanged = {text for rank, text in enumerate(old) if rank in ranks}, set(old) & set(new)
    rewritten: dict[object, bool] = {}
    for text, circumstances in zip(old, _circumstances(was), strict=True):
        if text not in unchanged:
            rewritten[circumstances] = rewritten.get(circumstances, True) and text in read
    return {
        rank
        for rank, (text, circumstances) in enumerate(zip(new, _circumstances(paragraph), strict=True))
        if (text in read if text in unchanged else rewritten.get(circumstances))
    }


def _layout(paragraph: Paragraph) -> list[tuple[int, bool]]:
    return [(before, when == ALWAYS) for before, _after, when in _circumstances(paragraph)]


class _Revision:
    def __init__(self, old: Book, new: Book, translated: bool, *, ours: bool) -> None:
        self.old, self.new = old, new
        # A translation has the same flags and counters in the same order, under other names.
        kinds = [[flag.kind for flag in book.flags.values()] + [*map(bool, book.counters)] for book in (old, new)]
        self._translated = translated and kinds[0] == kinds[1]
        renamed = {was: now for was, now in RENAMED.items() if ours and (now in new.flags or now in new.counters)}
        self._flag_keys = dict(zip(old.flags, new.flags, strict=True)) if self._translated else renamed
        self._counter_keys = dict(zip(old.counters, new.counters, strict=True)) if self._translated else renamed
        added = {_prose(each): key for key, each in new.paragraphs.items() if key not in old.paragraphs}
        self._by_prose = {prose: key for prose, key in added.items() if prose}

    def key(self, key: str) -> str | None:
        """A paragraph's key in the new version. One whose name alone has changed is known by its text."""
        if key in self.new.paragraphs or key not in self.old.paragraphs:
            return key if key in self.new.paragraphs else None
        return self._by_prose.get(_prose(self.old.paragraphs[key]))

    def shown(self, before: seen.Ranks) -> seen.Ranks:
        """Which passages of the new version may be reread."""
        after: dict[str, set[int]] = {}
        for old_key, ranks in before.items():
            if key := self.key(old_key):
                was, paragraph = self.old.paragraphs[old_key], self.new.paragraphs[key]
                line_for_line = self._translated and _layout(was) == _layout(paragraph)
                after.setdefault(key, set()).update(ranks if line_for_line else _still_shown(was, ranks, paragraph))
        return after

    def fitted(self, hero: Hero, reading: Reading) -> tuple[Reading, list[Phrase]]:
        was = self.old.paragraphs[reading.paragraph]
        if (key := self.key(was.key)) is None:
            raise Refusal(Refused.PARAGRAPH_GONE(name=was.name))
        paragraph = self.new.paragraphs[key]
        notes = [Told.RENAMED(old=was.name, new=paragraph.name)] if key != was.key else []
        over = reading.fate not in ("", "stuck")
        step = len(paragraph.steps) if over else _same_step(was, reading.step, paragraph)
        same_fight = bool(reading.clauses) and self._same_fight(was.steps[reading.step], paragraph.steps[step])
        if reading.clauses and not same_fight:
            notes.append(Told.FIGHT_RESTARTS())
        visited = tuple(filter(None, map(self.key, reading.visited)))
        returns = [(self.key(after), self.key(again)) for after, again in reading.returns]
        fitted = replace(
            reading,
            paragraph=key,
            step=step,
            flags=self._flags(reading, visited, notes),
            counters=self._counters(reading, notes),
            once_held=tuple(filter(self.new.flags.__contains__, map(self._flag_key, reading.once_held))),
            visited=visited,
            returns=tuple((after, again) for after, again in returns if after and again),
            clauses=reading.clauses if same_fight else (),
            wound=None,
            fate=reading.fate if over else "",
        )
        return replace(fitted, page=self._page(was, Situation.at(self.new, hero, fitted))), notes

    def _same_fight(self, old: Step, new: Step) -> bool:
        if self._translated and isinstance(old, Combat) and isinstance(new, Combat):
            return [type(clause.term) for clause in old.clauses] == [type(clause.term) for clause in new.clauses]
        return _meaning(old) == _meaning(new)

    def _flag_key(self, key: str) -> str:
        if self._translated or self.old.flags[key].kind in ("item", "word"):
            return self._flag_keys.get(key, key)
        kind, paragraph, *rest = key.split(":")
        return ":".join([kind, self.key(paragraph) or "", *rest])

    def _flags(self, reading: Reading, visited: tuple[str, ...], notes: list[Phrase]) -> tuple[str, ...]:
        for flag in (self.old.flags[key] for key in reading.flags):
            if flag.kind in ("item", "word") and self._flag_key(flag.key) not in self.new.flags:
                notes.append(Told.FLAG_GONE(name=flag.name))
        flags = [*map(self._flag_key, reading.flags), *(f"visited:{key}" for key in visited)]
        return tuple(key for key in dict.fromkeys(flags) if key in self.new.flags)

    def _counters(self, reading: Reading, notes: list[Phrase]) -> tuple[tuple[str, int], ...]:
        values = {self._counter_keys.get(key, key): value for key, value in reading.counters}
        for key, value in values.items():
            if key not in self.new.counters:
                notes.append(Told.FLAG_GONE(name=self.old.counters[key].name))
            elif value > (counter := self.new.counters[key]).maximum:
                notes.append(Told.COUNTER_CAPPED(name=counter.name, maximum=counter.maximum, value=value))
        return tuple((key, min(values.get(key, each.start), each.maximum)) for key, each in self.new.counters.items())

    def _page(self, was: Paragraph, now: Situation) -> tuple[Passage, ...]:
        key, page = now.paragraph.key, now.reading.page
        if _prose(was) == _prose(now.paragraph):
            moved = ((passage, self.key(passage.paragraph)) for passage in page)
            return tuple(replace(passage, paragraph=new_key) for passage, new_key in moved if new_key)
        read = [step for step in now.paragraph.steps[: now.reading.step] if isinstance(step, Prose)]
        shown = {passage.markdown for passage in page}
        if len(_prose(was)) == len(_prose(now.paragraph)):
            shown = {new for old, new in zip(_prose(was), _prose(now.paragraph), strict=True) if old in shown}
            texts = [step.markdown for step in read if step.markdown in shown]
        else:
            texts = [step.markdown for step in read if step.markdown in shown or now.is_true(step.when)]
        return tuple(Passage(key, text) for text in ["", *texts])


def _same_step(was: Paragraph, place: int, paragraph: Paragraph) -> int:
    """The unchanged step if there is one, or else the step of the same kind and rank."""
    if place >= len(was.steps):
        return len(paragraph.steps)
    step = was.steps[place]
    for likeness in (_meaning, type):
        old, new = (
            [index for index, other in enumerate(steps) if likeness(other) == likeness(step)]
            for steps in (was.steps, paragraph.steps)
        )
        if len(old) == len(new) or (likeness is _meaning and old.index(place) < len(new)):
            return new[old.index(place)]
    raise Refusal(Refused.STOP_GONE(line=step.line, name=was.name))
