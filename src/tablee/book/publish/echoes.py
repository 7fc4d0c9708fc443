"""A manuscript states its rules in its own words. Printed a second time, a loss or a throw would be taken twice."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tablee.book.importers.mechanics import calls_for_dice, stated_changes
from tablee.book.importers.references import pieces
from tablee.book.program import ALWAYS, Change, Step, Table, Test
from tablee.book.publish.blocks import Block, Span, Spans, plain_text


def _sentences(blocks: Sequence[Block]) -> list[str]:
    return [piece.text for block in blocks for piece in pieces(1, plain_text(block.spans), bare=False)]


def changes_told(blocks: Sequence[Block]) -> list[tuple[str, int]]:
    return [change for each in _sentences(blocks) for change in stated_changes(each)]


def take_told(step: Step, told: list[tuple[str, int]]) -> bool:
    """Whether the step is among the changes told. Each of them stands for one step only."""
    if not isinstance(step, Change) or step.when != ALWAYS or step.beyond or step.amount.count:
        return False
    if step.how not in ("add", "subtract") or (change := (step.score, step.shift(step.amount.plus, 0))) not in told:
        return False
    told.remove(change)
    return True


def with_throw(blocks: Sequence[Block], step: Step, pinned: Callable[[str], int | None]) -> list[Block] | None:
    """The prose with its references made links, if it already tells this throw and every way on from it."""
    if not isinstance(step, Test | Table) or step.when != ALWAYS or not any(map(calls_for_dice, _sentences(blocks))):
        return None
    targets = (step.passed, step.failed) if isinstance(step, Test) else [row.target for row in step.rows]
    numbers = {pinned(target) if target else None for target in targets}
    linked = [replace(block, spans=_with_links(block.spans, numbers)) for block in blocks]
    found = {span.to for block in linked for span in block.spans if span.to is not None}
    return linked if found == numbers else None


def _with_links(spans: Spans, numbers: set[int | None]) -> Spans:
    # A reference may straddle spans, as when its number is bold, so it is sought in the whole text.
    places, start = [], 0
    for piece in pieces(1, plain_text(spans), bare=False):
        if piece.target and int(piece.target) in numbers:
            places.append((start + piece.text.rfind(piece.target), piece.target))
        start += len(piece.text)
    parts: list[Span] = []
    start = 0
    for span in spans:
        done = 0
        for place, number in places:
            if place >= start and span.text.startswith(number, place - start):
                parts += [replace(span, text=span.text[done : place - start]), Span(number, to=int(number))]
                done = place - start + len(number)
        parts.append(replace(span, text=span.text[done:]))
        start += len(span.text)
    return tuple(part for part in parts if part.text)
