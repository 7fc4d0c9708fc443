"""A book cut down to the choices that good play takes. It has far fewer rows, and gives close lower bounds."""

from contextlib import suppress
from dataclasses import replace

from tablee.book.program import NEVER, atoms
from tablee.book.solve.budget import Budget, TooLarge
from tablee.book.solve.columns import AXES, Layout, names
from tablee.book.solve.journey import choices_met
from tablee.book.solve.model import Edge, Model, Node
from tablee.book.solve.passes import Start, starting_rows
from tablee.book.solve.reuse import explore
from tablee.book.solve.simpler import less_and_less, without_provisions, without_tactics
from tablee.book.solve.values import Play, Values

_RARELY = 0.25
"""A choice is closed if it is taken less often than this by those to whom it is open."""


def narrowed(model: Model, start: Start, budget: Budget) -> Model | None:
    """A plain reader, who is quick to solve, finds the ways worth taking. What that reader may not do stays open.

    None if no such reader wins in time.
    """
    frugal, whole = without_provisions(model), Layout(model.book)
    plain = _paying_for_nothing(frugal)

    def by(reader: Model, layout: Layout, budget: Budget) -> Model | None:
        with suppress(TooLarge):
            if (unwanted := _unwanted(reader, layout, start, budget)) is not None:
                book = _closing(without_tactics(model), unwanted)
                # A reader who forgets items may close the only way to one that is needed.
                if not layout.forgotten or _values(book, whole, start, budget)[1]:
                    return book
        return None

    found = by(plain, whole, budget.share(0.75))
    if plain is not frugal:
        # One who may pay also keeps the ways to gold and Power, but has many more rows.
        spare = replace(budget.share(0.6), megabytes=budget.megabytes / 8)
        found = by(frugal, whole, spare if found else budget.share(0.75)) or found
    return found or by(plain, Layout(model.book, next(less_and_less(model))), budget)


def _values(model: Model, layout: Layout, start: Start, budget: Budget) -> tuple[Values, float]:
    """Also the chance from the start."""
    rows = starting_rows(model, layout, [start])
    values = Values(explore(model, layout, rows, budget), budget, Play(keep=True, roughly=0.01))
    return values, values.chances(model.start, rows, start[0].stamina, start[0].luck).item()


def _unwanted(model: Model, layout: Layout, start: Start, budget: Budget) -> set[tuple[str, int]] | None:
    """The choices that the best play passes by. None if it never wins."""
    values, chance = _values(model, layout, start, budget)
    if not chance:
        return None
    choices = choices_met(values, values.grid.cell(start[0].stamina, start[0].luck), budget)
    # A crossroads is met many times, and each of its ways may be needed once.
    return {choice for choice, odds in choices.items() if odds.taken < _RARELY * min(odds.offered, 1)}


def _closing(model: Model, choices: set[tuple[str, int]]) -> Model:
    nodes = [
        replace(node, edges=[edge for n, edge in enumerate(node.edges) if (node.paragraph, n) not in choices])
        if node.kind == "choice"
        else node
        for node in model.nodes
    ]
    return replace(model, nodes=nodes)


def _paying_for_nothing(model: Model) -> Model:
    """No spell and no purchase, so that Power and gold need not be followed."""

    def costs(edge: Edge) -> bool:
        spent = {effect.name for effect in edge.effects if effect.how == "subtract"}.difference(AXES)
        return any(spent.intersection(names(atom)) for atom in atoms(edge.guard))

    # Edges keep their places, by which choices and the outcomes of a fight are known.
    closed = Edge(len(model.nodes), guard=NEVER)
    nodes = [
        replace(node, edges=[closed if costs(edge) else edge for edge in node.edges])
        if node.kind in ("choice", "fight")
        else node
        for node in model.nodes
    ]
    return model if nodes == model.nodes else replace(model, nodes=[*nodes, Node("branch", "")])
