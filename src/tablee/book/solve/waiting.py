"""Meals and potions that need not be offered, since the best play loses nothing without them."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence

from tablee.book.program import Compare, all_of, atoms
from tablee.book.solve.columns import CAPPED, names
from tablee.book.solve.model import ATE, TURNING_THE_PAGE, Edge, Effect, Node
from tablee.games.df28.hero import RESTORES


def drop_early_drinks(nodes: Sequence[Node], drinking: Collection[int], stops: Collection[int]) -> None:
    """A potion can wait: if nothing before the next stop touches what it restores, drinking there is as good as here.

    `drinking` are the nodes that offer the potion, and `stops` those by which play comes to one of them.
    """
    for number in drinking:
        onward, *drinks = nodes[number].edges
        touched = {name.removeprefix("start_") for name in _touched(nodes, onward.target, stops)}
        needed = [edge for edge in drinks if edge.potion and touched & {RESTORES[edge.potion], "doses"}]
        nodes[number].edges = [onward, *needed]


def drop_useless_meals(nodes: Sequence[Node]) -> None:
    """Those after which nothing can cost Stamina, or ask about it or about meals."""
    origins: defaultdict[int, list[int]] = defaultdict(list)
    for number, node in enumerate(nodes):
        for edge in node.edges:
            origins[edge.target].append(number)
    unread = [number for number, node in enumerate(nodes) if not _offers_meal(node) and _minds_meals(node)]
    mattering = set(unread)
    while unread:
        fresh = set(origins[unread.pop()]) - mattering
        mattering |= fresh
        unread += fresh
    for number, node in enumerate(nodes):
        if number not in mattering and _offers_meal(node):
            node.edges = node.edges[:1]


def put_off_meals(nodes: Sequence[Node]) -> None:
    """A meal can wait too, but only one is eaten in a paragraph. So it is offered only to a hero who has more meals
    than there are paragraphs in which to eat them, before anything can tell the difference."""
    chances = _chances_to_eat(nodes)
    for node in filter(_offers_meal, nodes):
        onward, meal = node.edges
        if later := chances.get((onward.target, False)):
            node.edges = [onward, meal._replace(guard=all_of(meal.guard, Compare("meals", ">", later)))]


def _chances_to_eat(nodes: Sequence[Node]) -> dict[tuple[int, bool], int]:
    """The fewest that lie ahead, by node and by whether the next offer in its paragraph counts as one."""
    # Eating in such a paragraph might take the place of a meal that it gives or demands further down.
    uncounted = {node.paragraph for node in nodes if not _offers_meal(node) and _touches_meals(node)}
    origins: defaultdict[tuple[int, bool], list[tuple[int, bool, bool]]] = defaultdict(list)
    unread: deque[tuple[int, bool, int]] = deque()
    for number, node in enumerate(nodes):
        if _offers_meal(node):
            after = origins[node.edges[0].target, False]
            after += (number, False, False), (number, True, node.paragraph not in uncounted)
        elif _minds_meals(node) or any(_shifts_a_gain(each) for edge in node.edges for each in edge.effects):
            unread += (number, False, 0), (number, True, 0)
        else:
            for edge in node.edges:
                turns_page = TURNING_THE_PAGE in edge.effects
                for counts in (False, True):
                    origins[edge.target, counts or turns_page].append((number, counts, False))
    chances: dict[tuple[int, bool], int] = {}
    while unread:
        number, counts, ahead = unread.popleft()
        if (number, counts) not in chances:
            chances[number, counts] = ahead
            for origin, counted, one_more in origins[number, counts]:
                (unread.append if one_more else unread.appendleft)((origin, counted, ahead + one_more))
    return chances


def _touches_meals(node: Node) -> bool:
    return any(effect.name == "meals" for edge in node.edges for effect in edge.effects)


def _shifts_a_gain(effect: Effect) -> bool:
    """Whether it matters if a meal comes before it or after, though it costs no Stamina."""
    return effect.name in ("meals", "start_stamina") or (effect.name == "stamina" and effect.beyond)


def _offers_meal(node: Node) -> bool:
    return node.kind == "best" and any(effect.name == ATE and effect.amount for effect in node.edges[-1].effects)


def _minds_meals(node: Node) -> bool:
    for edge in node.edges:
        read = {name for atom in atoms(edge.guard) for name in names(atom)} | {edge.chance and edge.chance.score}
        costs = (each.name in ("stamina", "start_stamina") and each.how in ("subtract", "set") for each in edge.effects)
        if not read.isdisjoint(("stamina", "meals", ATE)) or any(costs):
            return True
    return node.battle is not None


def _touched(nodes: Sequence[Node], start: int, stops: Collection[int]) -> Iterator[str]:
    """The scores that may be read or changed from a node until the next stop."""
    seen, unread = {start}, [start]
    while unread:
        node = nodes[unread.pop()]
        if node.battle:
            yield from RESTORES.values()
            return
        for edge in node.edges:
            yield from _scores(edge)
            if edge.target not in seen and edge.target not in stops:
                seen.add(edge.target)
                unread.append(edge.target)


def _scores(edge: Edge) -> Iterator[str]:
    # A gain that stops at the starting total gives the same hero before a potion as after it.
    yield from (each.name for each in edge.effects if each.how != "add" or each.beyond or each.name not in CAPPED)
    yield from (name for atom in atoms(edge.guard) for name in names(atom))
    if edge.chance:
        yield edge.chance.score
