"""A paragraph's fights. Their terms may be told anywhere in it, and are written under the foes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tablee.base.i18n import catalogue, language
from tablee.book.compiler.fights import MAX_TERMS
from tablee.book.compiler.keywords import FIGHT_EVENTS
from tablee.book.importers.prose.meanings import (
    WEAPON,
    Change,
    Clause,
    Compare,
    Event,
    Foe,
    Holds,
    Keep,
    Narration,
    Not,
    Qualifier,
    Sentence,
    Term,
    Unknown,
    Vital,
    Way,
)
from tablee.book.importers.prose.plan import Plan, RuleLine, Section
from tablee.book.importers.prose.scopes import OTHERWISE, Case, Node, as_wish, clauses_of, is_wish
from tablee.book.importers.prose.shapes import always_leaves, as_simple, may_leave, unwrapped
from tablee.book.importers.prose.spelling import Guard, Spelling, own_word
from tablee.book.importers.prose.words import has
from tablee.games.df28.fight import WOUND
from tablee.games.df28.hero import MAX_TOTAL
from tablee.games.df28.sheet import MAX_FOES

_ = catalogue(__file__)

_WON, _DEFEAT = Event("won"), Event("defeat")


@dataclass
class _Fight:
    line: RuleLine
    section: Section
    is_dream: bool
    yields_to: tuple[Sentence, str] | None = None
    rounds: int = 0
    """The limit that `if it lasts longer` speaks of."""
    is_won: bool = False
    must_go_on: bool = False
    """The victor has been told where to go."""


@dataclass
class Fights:
    plan: Plan
    run: Callable[[Sequence[Node], Section], None]
    """Writes nodes in a section of their own."""
    _last: _Fight | None = None
    _waiting: list[RuleLine] = field(default_factory=list)
    _dreams: list[_Fight] = field(default_factory=list)
    _limit: tuple[Sentence, int] | None = None
    """The rounds allowed, until the book says what happens past them."""
    _placed: int = 0

    def _foes_to_come(self) -> bool:
        foes = sum(isinstance(each.meaning, Foe) for sentence in self.plan.sentences for each in sentence.clauses)
        return foes > self._placed

    def keep_as_prose(self, clause: Clause) -> None:
        clause.meaning = Narration(is_understood=True)

    def add_foes(self, clauses: Sequence[Clause], guard: Guard, section: Section, later: Sequence[Node]) -> None:
        spelling, monsters = (
            self.plan.book.spelling,
            [each.meaning.monster for each in clauses if isinstance(each.meaning, Foe)],
        )
        is_dream = monsters[0].kind != "fight"
        has_defeat = any(
            each.meaning in (_DEFEAT, OTHERWISE) and isinstance(each, Case) and may_leave(each.body) for each in later
        )
        if len(monsters) > MAX_FOES or len({each.kind for each in monsters}) > 1 or (is_dream and not has_defeat):
            clauses[0].sentence.doubt(*(Foe(each) for each in monsters[:MAX_FOES]))
            for clause in clauses:
                self.keep_as_prose(clause)
            return
        for clause, monster in zip(clauses, monsters, strict=True):
            section.rules.append(
                RuleLine(clause.sentence, foe_line(Foe(monster), spelling), spelling.guard(guard), is_said=False)
            )
        self._placed += len(clauses)
        self._last = _Fight(section.rules[-1], section, is_dream)
        self._dreams += [self._last] * is_dream
        section.is_dream |= is_dream
        waiting, self._waiting = self._waiting, []
        for line in waiting:
            self._attach(line)

    def _attach(self, line: RuleLine) -> None:
        if self._last is None or (self._last.is_won and self._foes_to_come()):
            self._waiting.append(line)
        elif len(terms := self._last.line.terms) >= MAX_TERMS:
            line.sentence.doubt()
        elif all((each.text, each.tags) != (line.text, line.tags) for each in terms):
            terms.append(line)

    def finish(self) -> None:
        for line in self._waiting:
            line.sentence.doubt()
        if self._limit:
            self._limit[0].doubt()
        spelling = self.plan.book.spelling
        defeat = f"{spelling.of_fight('on')} {FIGHT_EVENTS.spelled('defeat', spelling.language)}: "
        for line in (fight.line for fight in self._dreams):
            if not any(term.text.startswith(defeat) and not term.tags for term in line.terms):
                line.terms.append(RuleLine(line.sentence, defeat + spelling.small("carry_on"), is_said=False))
                line.sentence.doubt()
        # One blow may kill a foe who would have yielded at the next.
        if (
            self._last
            and self._last.yields_to
            and not self._last.is_won
            and self._last.section.is_open
            and not self._last.section.options
        ):
            sentence, target = self._last.yields_to
            self._last.section.rules.append(RuleLine(sentence, f"{spelling.verb('go')} {target}"))
            self._last.section.is_open = False

    def add_term(self, clause: Clause, term: Term, guard: Guard, section: Section) -> None:
        spelling = self.plan.book.spelling
        if term.keyword == "limit":
            self._limit = clause.sentence, int(term.value)
            return
        text, tags = spelling.term(term)
        is_for_later = self._last is not None and self._last.is_won and not self._foes_to_come()
        if term.while_unarmed and not self.plan.book.belongings.is_certain(WEAPON):
            clause.sentence.doubt(term)
        elif term.lasts and len(self.plan.book.bonuses) < 100:
            word = own_word(term.word or self.plan.word("since"))
            section.rules.append(RuleLine(clause.sentence, spelling.effects([Keep(word)]), spelling.guard(guard)))
            armed = [Holds(term.weapon)] if term.weapon else [Not(Holds(WEAPON))] * term.while_unarmed
            tags += spelling.guard([Holds(word), *armed])
            self.plan.book.bonuses.append(RuleLine(clause.sentence, f"{spelling.verb('bonus')} {text}", tags))
        elif (
            (self._last is None and not self._foes_to_come())
            or (guard and not term.value)
            or (
                is_for_later
                and term.keyword in ("attack", "fight_skill")
                and not has(clause.sentence.words.all, "DURING")
            )
        ):
            clause.sentence.doubt(term)
        else:
            self._attach(RuleLine(clause.sentence, text, [*tags, *spelling.guard(guard)]))

    def note_choice(self, case: Case) -> None:
        """A choice told among a fight's outcomes may be meant for before it, or during it."""
        is_amid = self._last and (self._last.must_go_on or not self._last.is_won)
        if is_amid and may_leave(case.body) and (case.clause.words or self._has_victory()):
            case.clause.sentence.doubt()

    def takes(self, case: Case, last: Case | None) -> bool:
        if self._last and self._last.is_dream and case.meaning == Vital(alive=False):
            return False
        return isinstance(case.meaning, Event) or (
            case.meaning == OTHERWISE and last is not None and isinstance(last.meaning, Event)
        )

    def _event(self, case: Case, last: Case | None) -> tuple[Event, list[Node]]:
        event, body = case.meaning, case.body
        if not isinstance(event, Event):
            assert last and isinstance(last.meaning, Event)
            return Event("longer") if last.meaning.kind == "won_within" else _WON, body
        inner = body[0] if len(body) == 1 and isinstance(body[0], Case) else None
        if inner and event.kind == "round" and inner.meaning == Event("flee"):
            return Event("flee", event.number), inner.body
        if inner and event.kind == "round" and inner.meaning in (Event("longer"), _DEFEAT):
            return event, inner.body
        return event, body

    def add_event(self, case: Case, last: Case | None, guard: Guard) -> list[Node]:
        """It gives back what remains to be planned in the case's place."""
        (event, body), fight, clause = self._event(case, last), self._last, case.clause
        is_before_it = fight is None or (fight.is_won and self._foes_to_come())
        is_in_it = clause.sentence.words.find("DURING|LATER|ROUND") or "Escape" in clause.sentence.text[1:]
        if event == Event("flee") and is_before_it and not is_in_it:
            return [as_wish(clause, body)]
        if event.kind == "unhurt":
            is_stopped = any(
                each.meaning == Event("wounded") for sentence in self.plan.sentences for each in sentence.clauses
            )
            event = _WON if is_stopped else Event("longer", -1)
        if (
            event.kind == "wounded"
            and body
            and all(isinstance(each.meaning, Term) and each.meaning.keyword == "foe_damage" for each in body)
        ):
            return body
        if event.kind in ("won", "slower") and fight:
            fight.is_won = True
            fight.must_go_on = bool(
                (simple := as_simple(body)) and simple.way and not any(is_wish(each.meaning) for each in body)
            )
            return body
        is_too_slow = event == _DEFEAT and not has(clause.words, "LOSE", "BE", "kills", "slays")
        if is_too_slow and self._limit:
            event, self._limit = Event("round", self._limit[1]), None
        if event == _DEFEAT and not (fight and fight.is_dream):
            return [Case(Clause(clause.sentence, Vital(alive=False), clause.words), body)]
        if event == Event("longer") and self._limit:
            event, self._limit = Event("round", self._limit[1]), None
        if event == Event("longer") and fight and fight.rounds:
            event = Event("round", fight.rounds)
        if event.kind == "won_within" and fight:
            fight.rounds = event.number
        if event.kind in ("won", "slower", "longer") or not self._as_term(event, case, body, guard):
            clause.sentence.doubt()
            return [Case(Clause(clause.sentence, Unknown(), clause.words), body)]
        return self._victory_after(event)

    def _victory_after(self, event: Event) -> list[Node]:
        """Once a round limit stops the fight, every victory is a quick one, and goes on as any victory does."""
        if self._last is None or event != Event("round", self._last.rounds):
            return []
        terms, spelling = self._last.line.terms, self.plan.book.spelling
        opening = f"{spelling.of_fight('on')} {FIGHT_EVENTS.spelled('won_within', spelling.language)} {event.number}: "
        quick = next((each for each in terms if each.text.startswith(opening) and not each.tags), None)
        if quick is None or not (target := quick.text.removeprefix(opening)).isdecimal():
            return []
        terms.remove(quick)
        told = (each for each in quick.sentence.clauses if each.meaning == Way(target))
        return [next(told, Clause(quick.sentence, Way(target)))]

    def _as_term(self, event: Event, case: Case, body: list[Node], guard: Guard) -> bool:
        spelling, sentence = self.plan.book.spelling, case.clause.sentence
        simple, tags = as_simple(body), spelling.guard(guard)
        if simple and not simple.way and event.kind == "wounded" and (loss := _stamina_lost(simple.effects)):
            is_extra = has(sentence.words.all, "extra", "additional", "supplementaire", "supplementaires") or bool(
                sentence.words.find("OF MORE|N MORE")
            )
            self._attach(RuleLine(sentence, f"{spelling.of_fight('foe_damage')} {'+' * is_extra}{loss}", tags))
            return True
        if event.kind == "flee":
            return self._as_flight(event, case, body, guard)
        if not body and not (event.kind == "round" and not self._has_victory()):
            return event.kind in ("wounded", "foe_wounded") and not has(sentence.words.all, "N")
        if event.repeats or not (targets := self._targets(body, case) if body else [(spelling.small("carry_on"), ())]):
            return False
        if self._last and body and event.kind in ("foe_stamina", "round", "foe_wounded"):
            self._last.yields_to = sentence, targets[0][0]
        what = f"{FIGHT_EVENTS.spelled(event.kind, spelling.language)} {event.number or ''}".strip()
        for target, when in targets:
            self._attach(
                RuleLine(sentence, f"{spelling.of_fight('on')} {what}: {target}", spelling.guard((*guard, *when)))
            )
        return True

    def _has_victory(self) -> bool:
        return any(each.meaning == _WON for sentence in self.plan.sentences for each in sentence.clauses)

    def _as_flight(self, event: Event, case: Case, body: list[Node], guard: Guard) -> bool:
        spelling, sentence = self.plan.book.spelling, case.clause.sentence
        body = unwrapped(body)
        losses = [each for each in body if isinstance(each.meaning, Change) and _stamina_lost([each.meaning])]
        is_free = any(each.meaning == Qualifier("free") for each in sentence.clauses)
        cost = (
            0
            if is_free
            else _stamina_lost([each.meaning for each in losses[:1] if isinstance(each.meaning, Change)]) or WOUND
        )
        tags = [
            *([spelling.tag("after", event.number)] if event.number else []),
            *([spelling.tag("cost", cost)] if cost != WOUND else []),
        ]
        targets = self._targets([each for each in body if each not in losses[:1]], case)
        for target, when in targets:
            self._attach(
                RuleLine(sentence, f"{spelling.of_fight('flee')}: {target}", [*tags, *spelling.guard((*guard, *when))])
            )
        return bool(targets)

    def _targets(self, body: list[Node], case: Case) -> list[tuple[str, Guard]]:
        """Where leaving the fight leads, under which condition."""
        simple, numbers = as_simple(body), self.plan.book.noted.get(self.plan.name, ())
        if simple and simple.way and not simple.effects:
            return [(simple.target, ())]
        if [each.meaning for each in body] == [Way(kind="noted")]:
            return [(each, (Compare(self.plan.book.spelling.own("noted"), "=", int(each)),)) for each in numbers[:12]]
        if not always_leaves(body) or any(isinstance(each.meaning, Foe | Event) for each in clauses_of(body)):
            return []
        section = self.plan.continuation()
        self.run(body, section)
        return [(section.name, ())]


def _stamina_lost(effects: Sequence[Change | Keep]) -> int:
    only = effects[0] if len(effects) == 1 else None
    is_loss = (
        isinstance(only, Change) and only.score in ("stamina", "power") and only.sign == "-" and only.amount.isdecimal()
    )
    return int(only.amount) if is_loss and isinstance(only, Change) and int(only.amount) <= MAX_TOTAL else 0


def foe_line(foe: Foe, spelling: Spelling) -> str:
    monster = foe.monster
    with language(spelling.language):
        name = monster.name or _("Foe")
    totals = str(monster.stamina) if monster.kind == "dream_fight" else f"{monster.skill}/{monster.stamina}"
    return f"{spelling.verb(monster.kind)} {name} {totals}"
