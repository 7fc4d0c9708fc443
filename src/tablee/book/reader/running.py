"""Running a book's instructions from one stop to the next. `tablee.book.program` states what each one means."""

from collections.abc import Iterator
from dataclasses import replace

from tablee.book.markup import as_text
from tablee.book.program import Change, Choice, Combat, End, Go, Mark, Meal, Prose, Row, Step, Table, Target, Test
from tablee.book.reader import characters, effects
from tablee.book.reader.page import Page
from tablee.book.reader.state import Chart, Fate, Situation
from tablee.book.reader.wording import Asked, Told, about_score, is_a_characters, score_name
from tablee.engine import Phrase
from tablee.games.df28.fight import Ending, Fight, Foe
from tablee.games.df28.hero import Hero
from tablee.games.df28.rules import lasting
from tablee.games.df28.rules.fighting import begin_fight
from tablee.games.df28.rules.power import cast, pay_for, set_dreaming
from tablee.games.df28.rules.totals import change_total, try_luck
from tablee.games.df28.wording import Told as SheetTold

MAX_PARAGRAPHS_WITHOUT_A_STOP = 1000
MAX_STEPS_WITHOUT_A_STOP = 20_000
MAX_WAYS = 5000
MAX_RETURNS = 100
_NO_ROW = Row(None, None, None)
_ENDINGS = {"won": Told.WON, "dead": Told.DEAD, "stuck": Told.STUCK}


def enter(page: Page, key: str, origin: str | None = None) -> None:
    page.turn_over()
    now, turn = page.now, page.turn
    way, chart = (now.reading.paragraph if origin is None else origin, key), turn.world.only(Chart)
    if way not in chart.ways and len(chart.ways) < MAX_WAYS:
        turn.add(replace(chart, ways=(*chart.ways, way)))
    visited, returns = now.reading.visited, now.reading.returns
    if key not in visited:
        visited = (*visited, key)
    elif key != now.reading.paragraph:
        returns = (*returns, (visited[-1], key))[-MAX_RETURNS:]
    page.update(paragraph=key, step=0, visited=visited, returns=returns)
    lasting.at_new_paragraph(turn)
    set_dreaming(turn, now.book.paragraphs[key].dream)
    page.write()


def move_on(page: Page, target: Target) -> None:
    """Leave the step at which play was stopped, and run to the next stop."""
    if target is None or not page.now.hero.alive:
        page.update(step=page.now.reading.step + 1)
    else:
        enter(page, target)
    advance(page)


def advance(page: Page) -> None:
    """Run up to the next stop or the end."""
    _run_to_a_stop(page)
    page.note_shown()


def _run_to_a_stop(page: Page) -> None:
    entered = 0
    seen: set[object] = set()
    for _step in range(MAX_STEPS_WITHOUT_A_STOP):
        now = page.now
        if not now.hero.alive:
            return finish(page, "dead")
        if (step := now.step) is None:
            return page.catch_up() if _can_choose(now) else finish(page, "stuck")
        if not now.is_true(step.when):
            page.update(step=now.reading.step + 1)
        elif isinstance(step, Test | Table | Combat):
            return page.catch_up()
        elif isinstance(step, End):
            return finish(page, "won" if step.won else "dead")
        elif isinstance(step, Go):
            state = (step, now.hero, now.reading.flags, now.reading.counters)
            if state in seen or (entered := entered + 1) > MAX_PARAGRAPHS_WITHOUT_A_STOP:
                break
            seen.add(state)
            effects.mark(page, step.once)
            enter(page, step.target)
        else:
            if _rolls_dice(step):
                seen.clear()
            _run(page, step)
    return finish(page, "endless")


def _rolls_dice(step: Step) -> bool:
    changes = step.hunger if isinstance(step, Meal) else (step,)
    return any(isinstance(change, Change) and change.amount.count for change in changes)


def _run(page: Page, step: Prose | Change | Mark | Meal) -> None:
    if isinstance(step, Prose):
        page.write(step.markdown)
    elif isinstance(step, Meal):
        effects.forced_meal(page, step)
    else:
        effects.apply(page, effects.roll_for(page, [step]))
    effects.mark(page, step.once)
    page.update(step=page.now.reading.step + 1)


def _can_choose(now: Situation) -> bool:
    if not now.paragraph.no_potion and any(now.is_true(draught.when) for draught in now.book.rules.draughts):
        return True
    heroes = dict.fromkeys(_refreshed(now, now.hero))
    return any(any(replace(now, hero=hero).open_choices()) for hero in heroes)


def _refreshed(now: Situation, hero: Hero) -> Iterator[Hero]:
    """The hero, and what meals and doses could make of them here."""
    yield hero
    if hero.meals and now.paragraph.allows_meal and not hero.has_eaten:
        yield from _refreshed(now, hero.after_meal())
    if hero.potion and hero.doses and not now.paragraph.no_potion:
        yield from _refreshed(now, hero.after_potion())


def finish(page: Page, fate: Fate) -> None:
    now = page.now
    page.catch_up()
    if now.hero.alive:
        page.turn.record(ending_of(now, fate), tone="good" if fate == "won" else "grave")
    page.update(fate=fate)


def ending_of(now: Situation, fate: Fate) -> Phrase:
    return Told.ENDLESS(paragraph=now.paragraph.name) if fate == "endless" else _ENDINGS[fate]()


def take(page: Page, choice: Choice) -> None:
    gains = effects.roll_for(page, choice.gains)
    text = as_text(choice.text)
    page.turn.record(Told.FOUND_SECRET(choice=text) if choice.answers else Told.CHOSE(choice=text), tone="heading")
    page.catch_up(keep=bool(choice.answers))
    effects.mark(page, choice.once)
    effects.apply(page, effects.roll_for(page, choice.price))
    if page.now.book.handicaps_foe(choice):
        cast(page.turn, "handicap")
    elif choice.spell:
        pay_for(page.turn, choice.spell)
    effects.apply(page, gains)
    if choice.target is not None and page.now.hero.alive:
        enter(page, choice.target)
    advance(page)


def proceed(page: Page) -> None:
    """Leave a stop: roll its dice, or begin its fight."""
    match step := page.now.step:
        case Test() | Table():
            _throw(page, step)
        case Combat():
            _begin(page, step)
        case _:
            advance(page)


def _throw(page: Page, step: Test | Table) -> None:
    row = step.rows[0 if _passes(page, step) else 1] if isinstance(step, Test) else _row(page, step)
    rolled = effects.roll_for(page, row.effects)
    effects.mark(page, step.once)
    effects.apply(page, rolled)
    move_on(page, row.target)


def _passes(page: Page, test: Test) -> bool:
    now = page.now
    if test.score == "luck" and (str(test.dice) == "2d6" or now.hero.luck == 0):
        return try_luck(page.turn)
    name = score_name(now.book, test.score)
    asked = Asked.TEST_OF_A_CHARACTER if is_a_characters(now.book, test.score) else Asked.TEST
    roll = page.roll(test.dice.dice, asked(dice=str(test.dice), score=name, value=now.score(test.score)))
    total, score = max(0, roll.total + test.dice.plus), page.now.score(test.score)
    says = (SheetTold.PASSED if total <= score else SheetTold.FAILED)(total=name, roll=total, score=score)
    page.turn.record(says, dice=roll, rule="D-R-6", tone="good" if total <= score else "bad")
    if test.score == "luck":
        change_total(page.turn, "luck", -1)
    return total <= score


def _row(page: Page, table: Table) -> Row:
    roll, dice = page.roll(table.dice.dice, Asked.TABLE(dice=str(table.dice))), str(table.dice)
    total, now = max(0, roll.total + table.dice.plus), page.now
    says, value = Told.ROLLED(dice=dice, total=total), 0
    if table.against:
        value = now.score(table.against)
        told = Told.ROLLED_FOR_A_CHARACTER if is_a_characters(now.book, table.against) else Told.ROLLED_AGAINST
        says = told(dice=dice, total=total, **about_score(now.book, table.against), value=value)
    page.turn.record(says, dice=roll)
    return next((row for row in table.rows if row.covers(total - value)), _NO_ROW)


def _begin(page: Page, combat: Combat) -> None:
    now = page.now
    encounter, fighter = now.encounter_of(combat), now.fighter_in(combat)
    if not fighter.alive:
        page.turn.record(SheetTold.STAND_IN_FALLS(foe=fighter.name), tone="bad")
        page.turn.change(now.hero, handicaps=())
        return move_on(page, combat.arranged(now.is_true).after("lost"))
    held = [place for place, clause in enumerate(combat.clauses) if now.is_true(clause.when)]
    # The first clause is a foe, who stands even if a meal at the stop has just turned every foe's condition false.
    if not any(isinstance(combat.clauses[place].term, Foe) for place in held):
        held.insert(0, 0)
    page.update(clauses=tuple(held))
    if encounter.stand_in:
        characters.step_in(page, fighter)
        page.catch_up()
    return after_blows(page, begin_fight(page.turn, encounter))


def after_blows(page: Page, ending: Ending | None) -> None:
    """If the fight is over, go where its ending leads."""
    if ending is None:
        return
    now, fight = page.now, page.turn.world.only(Fight)
    target = now.arranged.after(ending, fight.rounds, fight.stopped_by, fight.ended_by_spell)
    page.catch_up(keep=4)
    characters.step_out(page, now.arranged, fight)
    page.turn.remove(fight)
    page.update(clauses=(), wound=None)
    if ending == "won" and now.step:
        effects.mark(page, now.step.once)
    move_on(page, target)
