"""A fight with characters, as ordinary nodes. Their totals are in the rows, which a `Battle` cannot change."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache

from tablee.book.program import Arranged, Book, Compare, Not, all_of
from tablee.book.solve import standing_in
from tablee.book.solve.budget import TooLarge
from tablee.book.solve.model import LEAD, Chance, Edge, Effect, Node, Outcome
from tablee.book.solve.outcomes import counted_rounds, plain_outcome
from tablee.games.df28.hero import MAX_TOTAL, Hero, chance_at_most
from tablee.games.df28.odds import graph as fights
from tablee.games.df28.rules.encounters import opening

_SURE_LEAD = 11
"""With Attack Strength this far ahead, no dice can lose a round."""
_LUCKY = tuple(chance_at_most(luck) for luck in range(13))


class Rounds:
    """`add` makes a node of this paragraph, and `leave` the way to an outcome. `changed` are the scores that the
    book's lines change."""

    def __init__(
        self,
        book: Book,
        arranged: Arranged,
        changed: Collection[str],
        add: Callable[[Node], Edge],
        leave: Callable[[Outcome], Edge],
    ) -> None:
        self._book, self._arranged, self._changed, self._add, self._leave = book, arranged, changed, add, leave
        who = arranged.stand_in
        self._skill, self._stamina, self._luck = (
            who.score(each) if who else each for each in ("skill", "stamina", "luck")
        )
        self._places: list[Edge] = []
        self._follow = cache(self._edge_for)

    def entry(self, power: int) -> Edge:
        """`power` is the most that spells can cost."""
        encounter, recurring = self._arranged.encounter, self._arranged.recurring
        modifiers = (*encounter.modifiers, *(each for spell in encounter.spells for each in spell.modifiers))
        top = max(foe.skill for foe in encounter.foes) + sum(abs(each.amount) for each in modifiers) + _SURE_LEAD
        leads = range(min(top, 2 * MAX_TOTAL) + 1)
        try:
            graph = fights.FightGraph(
                encounter, leads, power, counted_rounds(self._arranged), keeps_lives=bool(recurring)
            )
            starts = [self._start(graph, life) for life in range(recurring[1].stamina + 1 if recurring else 1)]
            graph.finish()
        except fights.FightTooLarge as error:
            raise TooLarge from error
        self._translate(graph)
        openings = self._openings(graph, starts)
        entry = openings[0]
        if recurring:
            foe = recurring[1]
            fight = self._by_value(foe.score("stamina"), range(len(openings)), openings.__getitem__)
            entry = self._by_skill(
                foe.score("skill"), lambda skill: fight.after(Effect(LEAD, "add", foe.skill - skill))
            )
        led = self._by_skill(self._skill, lambda skill: entry.after(Effect(LEAD, "set", skill)))
        return self._unless_beaten(led, 0, ()) if self._arranged.stand_in else led

    def _openings(self, graph: fights.FightGraph, starts: Sequence[fights.Edge]) -> list[Edge]:
        """A reader who takes the first edge of each `best` node never goes through a fresh stand-in's rounds."""
        by_rounds, who = [self._follow(start, ()) for start in starts], self._arranged.stand_in
        if not (who and (found := standing_in.endings(graph, who, starts))):
            return by_rounds
        fresh = all_of(Compare(self._stamina, ">=", who.stamina), Compare(self._luck, ">=", who.luck))
        is_free, openings = standing_in.has_decisions(graph, who), []
        for place, rounds in enumerate(by_rounds):
            throw = [
                self._exit(ending.way)
                .after(Effect(self._stamina, "set", ending.stamina), Effect(self._luck, "set", ending.luck))
                ._replace(chance=Chance(tuple(chances[place].tolist()), LEAD))
                for ending, chances in found.items()
                if chances[place].any()
            ]
            at_once = self._add(Node("chance", "", throw))
            at_once = self._add(Node("best", "", [at_once, rounds])) if is_free else at_once
            openings.append(self._branch([at_once._replace(guard=fresh), rounds._replace(guard=Not(fresh))]))
        return openings

    def _start(self, graph: fights.FightGraph, life: int) -> fights.Edge:
        foes = list(graph.encounter.foes)
        if self._arranged.recurring:
            place = self._arranged.recurring[0]
            foes[place] = replace(foes[place], life=life)
        fight = opening(Hero.fresh(1, 1, 1, 1), replace(graph.encounter, foes=tuple(foes)))
        return graph.settled(fights.Position(fight.lives, cast=fight.cast))

    def _by_skill(self, score: str, edge_for: Callable[[int], Edge]) -> Edge:
        top = self._book.maximum(score)
        if score in self._book.counters and score not in self._changed:
            return edge_for(top)
        return self._by_value(score, range(top + 1), edge_for)

    def _by_value(self, score: str, values: Iterable[int], edge_for: Callable[[int], Edge]) -> Edge:
        return self._branch([edge_for(value)._replace(guard=Compare(score, "=", value)) for value in values])

    def _branch(self, edges: list[Edge]) -> Edge:
        return self._add(Node("branch", "", edges))

    def _translate(self, graph: fights.FightGraph) -> None:
        nodes = [Node("branch", "") for _each in graph.nodes]
        self._places = [self._add(node) for node in nodes]
        for way, number in graph.exits.items():
            if way != fights.LOST:
                nodes[number].edges = [self._exit(way)]
        for node, source in zip(nodes, graph.nodes, strict=True):
            edges = [self._follow(edge, graph.nodes[edge.node].lives) for edge in source.edges]
            match source.kind:
                case "best":
                    node.kind, node.edges = "best", edges
                case "luck":
                    node.kind, node.edges = "best", self._luck_or_not(*edges)
                case "gate":
                    lows = (-1, *source.limits)
                    node.edges = (
                        [
                            edge._replace(
                                guard=all_of(Compare(self._stamina, ">", low), Compare(self._stamina, "<=", high))
                            )
                            for edge, low, high in zip(edges, lows, source.limits, strict=False)
                        ]
                        if edges[1:]
                        else edges
                    )
                case "chance":
                    chances = (Chance(tuple(weights.tolist()), LEAD) for weights in source.weights)
                    node.kind = "chance"
                    node.edges = [edge._replace(chance=chance) for edge, chance in zip(edges, chances, strict=True)]

    def _luck_or_not(self, kept: Edge, lucky: Edge, unlucky: Edge) -> list[Edge]:
        spent, failing = Effect(self._luck, "subtract", 1), tuple(1 - chance for chance in _LUCKY)
        throw = [
            edge.after(spent)._replace(chance=Chance(chances, self._luck))
            for edge, chances in ((lucky, _LUCKY), (unlucky, failing))
        ]
        tested = self._add(Node("chance", "", throw))
        return [kept, tested._replace(guard=Compare(self._luck, ">=", 1))]

    def _edge_for(self, edge: fights.Edge, lives: tuple[int, ...]) -> Edge:
        onward = self._places[edge.node]
        if not edge.hurt:
            return onward
        onward = onward.after(Effect(self._stamina, "subtract", edge.hurt))
        return self._unless_beaten(onward, edge.hurt, lives) if self._arranged.stand_in else onward

    def _unless_beaten(self, onward: Edge, hurt: int, lives: tuple[int, ...]) -> Edge:
        stands = Compare(self._stamina, ">", hurt)
        beaten = self._exit(fights.Exit("lost", lives=lives)).after(Effect(self._stamina, "set", 0))
        return self._branch([onward._replace(guard=stands), beaten._replace(guard=Not(stands))])

    def _exit(self, way: fights.Exit) -> Edge:
        edge = self._leave(plain_outcome(self._arranged, way))
        if self._arranged.recurring and way.lives:
            place, foe = self._arranged.recurring
            return edge.after(Effect(foe.score("stamina"), "set", way.lives[place]))
        return edge
