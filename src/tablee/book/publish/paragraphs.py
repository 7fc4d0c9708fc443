"""One paragraph in print: its prose, its rule lines as sentences, and its choices."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from tablee.base.i18n import catalogue
from tablee.book.program import (
    ALWAYS,
    AllOf,
    Change,
    Choice,
    Combat,
    Condition,
    End,
    Go,
    Has,
    Mark,
    Meal,
    Not,
    Paragraph,
    Prose,
    Row,
    Step,
    Table,
    Test,
    all_of,
    exits,
)
from tablee.book.publish import echoes
from tablee.book.publish.blocks import Block, sentence
from tablee.book.publish.choices import actions_of, choice_blocks
from tablee.book.publish.fights import fight_blocks
from tablee.book.publish.names import dice, full_sentence, listed
from tablee.book.publish.phrases import Phrases
from tablee.book.publish.said import own_words
from tablee.book.publish.truisms import without_truisms
from tablee.games.df28.hero import MEAL_STAMINA

_ = catalogue(__file__)


def paragraph_blocks(
    paragraph: Paragraph, say: Phrases, pictures: Mapping[str, bytes], secrets_in: Sequence[tuple[str, Choice]]
) -> Iterator[Block]:
    """`secrets_in` are the secret choices that lead here, whose effects cannot be printed where they are taken."""
    written = dict.fromkeys(choice.variant_of or choice for choice in paragraph.choices)
    paragraph = without_truisms(replace(paragraph, choices=tuple(written)))
    yield from map(_rule, _bans(paragraph))
    for origin, choice in secrets_in:
        if actions := actions_of(choice, say):
            arrival = _.later("if you have just come from {number}, {action}")
            yield _rule(str(arrival(number=say.numbers[origin], action=listed(actions))))
    body = _body(paragraph, say, pictures)
    yield from body
    if not any(isinstance(step, End) and step.when == ALWAYS for step in paragraph.steps):
        yield from choice_blocks(paragraph, body, say)


def _body(paragraph: Paragraph, say: Phrases, pictures: Mapping[str, bytes]) -> list[Block]:
    """The prose and the rule lines, less the rules that the prose states."""
    blocks: list[Block] = []
    told: list[tuple[str, int]] = []
    since, targets = 0, {target for _line, target in paragraph.links()}
    previous: Step | None = None
    for line, run in groupby(paragraph.steps, key=lambda step: step.line):
        steps = list(run)
        if isinstance(step := steps[0], Prose):
            blocks += (text := _text(step, previous, say.prose(step.markdown, pictures, targets), say))
            told += echoes.changes_told(text) if step.when == ALWAYS else []
        elif isinstance(step, Combat):
            blocks += fight_blocks(step, say, own_words(paragraph))
            since = len(blocks)
        elif echoes.is_throw_told(blocks[since:], step, say.numbers) or echoes.is_death_told(blocks[since:], step):
            since = len(blocks)
        elif (untold := [each for each in steps if not echoes.take_told(each, told)]) and line not in say.said.lines:
            blocks += _rule_line(untold, say)
            since = len(blocks)
        previous = step
    return say.numbers_linked(blocks, _said_ways(paragraph, say))


def _said_ways(paragraph: Paragraph, say: Phrases) -> set[str]:
    """Where said rule lines lead, and no choice's words do. The prose must then hold the link."""
    ways = {key for step in paragraph.steps for line, key in exits(step) if key and line in say.said.lines}
    ways -= say.book.continuations.keys()
    in_choices = {span.to for choice in paragraph.choices for span in say.words(choice)} if ways else set()
    return {key for key in ways if say.numbers[key] not in in_choices}


def _rule(text: str) -> Block:
    return Block("rule", sentence(full_sentence(text)))


def _bans(paragraph: Paragraph) -> Iterator[str]:
    bans = [
        *([_("cast a spell")] if paragraph.no_magic and not paragraph.dream else []),
        *([_("eat")] if paragraph.no_meal and not paragraph.dream else []),
        *([_("drink your potion")] if paragraph.no_potion else []),
    ]
    if len(bans) > 1:
        yield _("here you may neither {actions}", actions=f" {_('nor')} ".join(bans))
    elif bans:
        yield _("here you may not {action}", action=bans[0])


def _guarded(step: Step, action: str, say: Phrases) -> str:
    words = say.provided(_without_once(step.when, step.once), action)
    return _("the first time only, {action}", action=words) if step.once else words


def _without_once(when: Condition, once: str) -> Condition:
    parts = when.parts if isinstance(when, AllOf) else (when,)
    return all_of(*(part for part in parts if part != Not(Has(once))))


def _text(step: Prose, previous: Step | None, blocks: list[Block], say: Phrases) -> list[Block]:
    if step.when == ALWAYS:
        return blocks
    is_the_other_case = isinstance(previous, Prose) and (
        step.when == Not(previous.when) or previous.when == Not(step.when)
    )
    action = _("read this passage the first time only") if step.once else _("read this passage")
    words = (
        _("otherwise, read this one")
        if is_the_other_case
        else say.provided(_without_once(step.when, step.once), action)
    )
    lead = full_sentence(words)[:-1]
    quotes = (replace(block, kind="quote") if block.kind == "text" else block for block in blocks)
    return [Block("rule", sentence(_("{lead}:", lead=lead))), *quotes]


def _rule_line(steps: list[Step], say: Phrases) -> Iterator[Block]:
    step = steps[0]
    if isinstance(step, Change | Mark):
        if words := say.changes.told(each for each in steps if isinstance(each, Change | Mark)):
            yield _rule(_guarded(step, words, say))
    elif not isinstance(step, Prose | Combat):
        first, *others = _instruction(step, say)
        if step.when != ALWAYS and others:
            first = _("{action} (otherwise read on)", action=first)
        spans = sentence(" ".join(map(full_sentence, [_guarded(step, first, say), *others])))
        yield Block("ending" if isinstance(step, End) and step.when == ALWAYS else "rule", spans)


def _outcome(row: Row, say: Phrases) -> str:
    return listed([*say.changes.orders(row.effects), say.go(row.target)])


def _instruction(step: Go | End | Meal | Test | Table, say: Phrases) -> list[str]:
    match step:
        case Go():
            return [say.go(step.target)]
        case End():
            return [_("you have won, and your adventure is complete") if step.won else _("your adventure ends here")]
        case Meal():
            return _meal(step, say)
        case Test() if step.score == "luck":
            luck = (
                _("test your Luck")
                if str(step.dice) == "2d6"
                else _("test your Luck with {dice}", dice=dice(step.dice))
            )
            lucky, unlucky = (_outcome(row, say) for row in step.rows)
            return [luck, _("if you are lucky, {go}", go=lucky), _("if you are unlucky, {go}", go=unlucky)]
        case Test():
            passed, failed = _row(step.rows[0], step.score, say), _outcome(step.rows[1], say)
            return [_("roll {dice}", dice=dice(step.dice)), passed, _("otherwise, {go}", go=failed)]
    return [_("roll {dice}", dice=dice(step.dice)), *(_row(row, step.against, say) for row in step.rows)]


def _meal(meal: Meal, say: Phrases) -> list[str]:
    gain = (
        _("it gives back {amount} Stamina points", amount=MEAL_STAMINA) if meal.heals else _("it gives back no Stamina")
    )
    penalty = say.changes.told(meal.hunger)
    hunger = [_("if you have no meals left, {action}", action=penalty)] if penalty else []
    return [_("you must eat a meal, unless you have already eaten here"), gain, *hunger]


def _row(row: Row, against: str, say: Phrases) -> str:
    go, low, high = _outcome(row, say), row.low, row.high
    if low is None and high is None:
        return _("otherwise, {go}", go=go)
    if against:
        compared = {
            (None, -1): _.later("if the total is less than {score}, {go}"),
            (None, 0): _.later("if the total is less than or equal to {score}, {go}"),
            (0, 0): _.later("if the total is equal to {score}, {go}"),
            (0, None): _.later("if the total is greater than or equal to {score}, {go}"),
            (1, None): _.later("if the total is greater than {score}, {go}"),
        }
        return str(compared[low, high](score=say.names.score(against), go=go))
    if low is None:
        return _("if you roll {high} or less, {go}", high=high, go=go)
    if high is None:
        return _("if you roll {low} or more, {go}", low=low, go=go)
    ranges = {0: _("if you roll {low}, {go}"), 1: _("if you roll {low} or {high}, {go}")}
    return ranges.get(high - low, _("if you roll {low} to {high}, {go}")).format(low=low, high=high, go=go)
