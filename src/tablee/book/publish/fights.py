"""A fight in print: the table of its foes, then each of its terms as a sentence."""

from collections.abc import Collection, Iterator

from tablee.base.i18n import catalogue
from tablee.book.program import ALWAYS, Clause, Combat, Defeat, StandIn, WonWithin
from tablee.book.publish import echoes
from tablee.book.publish.blocks import Block, Span, printable, sentence
from tablee.book.publish.names import full_sentence, points, who
from tablee.book.publish.phrases import Phrases
from tablee.book.publish.said import characters_to_tell
from tablee.games.df28.fight import WOUND, Escape, FightSpell, Foe, Modifier, Stop
from tablee.games.df28.foe_names import called
from tablee.games.df28.wording import term

_ = catalogue(__file__)

_ORDINALS = (
    _.later("first"), _.later("second"), _.later("third"), _.later("fourth"), _.later("fifth"),
    _.later("sixth"), _.later("seventh"), _.later("eighth"), _.later("ninth"), _.later("tenth"),
)  # fmt: skip


def fight_blocks(combat: Combat, say: Phrases, own_words: str) -> Iterator[Block]:
    """Less the foes and the terms that the prose states."""
    clauses = [clause for clause in combat.clauses if clause.line not in say.said.lines]
    foes = [(clause.term, clause.when) for clause in clauses if isinstance(clause.term, Foe)]
    # Prose that says who fights in the hero's place has said who faces whom.
    is_cast = any(isinstance(each.term, StandIn) and each.line in say.said.lines for each in combat.clauses)
    shared = is_cast or len({clause.when for clause in combat.clauses if isinstance(clause.term, Foe)}) == 1
    if foes and combat.when != ALWAYS and not is_cast and (combat.once or shared):
        once = [_("you have not won this fight before")] if combat.once else []
        provided = say.conditions.provided(foes[0][1] if shared else ALWAYS, *once)
        yield Block("rule", sentence(_("Fight only {provided}.", provided=provided)))
    if foes:
        yield _table(combat, [foe for foe, _when in foes])
    said = set(say.said.fight_rules.get(combat.line, ()))
    said |= set() if foes else {"kind", "in_turn"}
    said |= {"in_turn"} if is_cast or echoes.is_order_told(own_words) else set()
    lines = list(_frame(combat, said))
    about_foes = (_about_foe(foe, "" if shared else say.conditions.provided(when), combat) for foe, when in foes)
    lines += dict.fromkeys(line for about in about_foes for line in about)
    for clause in clauses:
        if clause.character and clause.character in characters_to_tell(say.book):
            lines.append(_("use the totals that {name} has now, and note what is left", name=who(clause.character)))
        if not isinstance(clause.term, Foe) and (words := _term(clause, combat, say)):
            lines.append(say.provided(clause.when, words))
    if foes and not (is_cast or combat.frame.bloodless) and not echoes.is_victory_told(own_words):
        is_slower = isinstance(clauses[-1].term, WonWithin) and clauses[-1].when == ALWAYS
        lines.append(_("if it takes you longer, read on") if is_slower else _("if you win, read on"))
    if lines:
        yield Block("rule", sentence(" ".join(map(full_sentence, lines))))


def _table(combat: Combat, foes: list[Foe]) -> Block:
    has_skill = combat.frame.kind != "plain"
    rows = [["", *([str(term("skill"))] if has_skill else []), str(term(combat.frame.life))]]
    for foe in foes:
        name = printable(foe.name)
        skill, life = [_("yours")] * 2 if foe.copies_hero else [str(foe.skill), str(foe.life)]
        rows.append([name[:1].upper() + name[1:], *([skill] if has_skill else []), life])
    return Block("foes", rows=tuple(tuple((Span(cell),) for cell in row) for row in rows))


def _frame(combat: Combat, said: Collection[str]) -> Iterator[str]:
    frame = combat.frame
    if frame.kind != "waking" and "kind" not in said:
        yield _("this is a dream fight") if frame.kind == "plain" else _("this is a dream duel")
    if len(combat.foes) > 1 and frame.order not in said:
        yield {
            "in_turn": _("fight them one after another"),
            "together": _("they attack you all at once"),
            "as_one": _("fight them as a single foe, with the best Skill and the sum of their other totals"),
        }[frame.order]
    if frame.luck is not None and ("with_luck" if frame.luck else "no_luck") not in said:
        yield _("you may test your Luck on wounds") if frame.luck else _("you may not test your Luck on wounds")
    if frame.bloodless and "no_damage" not in said:
        yield _("your hits do no damage")
    if not frame.power_returns and "lasting" not in said:
        yield _("the Power that you lose here does not come back")


def _about_foe(foe: Foe, provided: str, combat: Combat) -> Iterator[str]:
    name = called(printable(foe.name)).words
    if provided:
        yield _("you face {name} only {provided}", name=name, provided=provided)
    if foe.damage != WOUND:
        name = name if len(combat.foes) > 1 else _("your foe")
        yield _("each wound from {name} costs you {points}", name=name, points=points(combat.frame.life, foe.damage))


def _term(clause: Clause, combat: Combat, say: Phrases) -> str:
    go, life = say.go(clause.target), combat.frame.life
    alone = len(combat.foes) == 1 or combat.frame.order == "as_one"
    match clause.term:
        case Modifier() as modifier:
            return _modifier(modifier, life, alone)
        case Stop() as stop:
            return _("{event}, stop fighting and {go}", event=_event(stop, life, alone), go=go)
        case FightSpell() as spell:
            return _spell(spell, go, life, alone)
        case StandIn(character):
            return _("{name} fights in your place", name=who(character))
        case Escape(after, price, hits):
            at_a_cost = _.later("you may flee, at a cost of {price}: {go}", price=points(life, price), go=go)
            flight = str(at_a_cost) if price else _("you may flee: {go}", go=go)
            return ", ".join(
                [*([_after_rounds(after)] if after else []), *([_after_hits(hits)] if hits else []), flight]
            )
        case WonWithin(rounds):
            return _.plural(
                "if you win in a single round, {go}", "if you win in {count} rounds or fewer, {go}", rounds, go=go
            )
    assert isinstance(clause.term, Defeat)
    if combat.frame.kind == "waking":
        return _("if whoever fights in your place loses, {go}", go=go)
    return _("if you lose, {go}", go=go)


def _modifier(modifier: Modifier, life: str, alone: bool) -> str:
    """Nothing if it changes nothing."""
    if not modifier.amount:
        return ""
    words, first, last = _modification(modifier, life, alone), modifier.first, modifier.last
    if last is None:
        return words if first == 1 else _("from {round} on, {term}", round=_round(first), term=words)
    if first == last and modifier.what == "loss":
        return _("at the end of {round}, you lose {points}", round=_round(first), points=points(life, modifier.amount))
    if first == last:
        return _("in {round}, {term}", round=_round(first), term=words)
    if first == 1:
        return _("for the first {count} rounds, {term}", count=last, term=words)
    return _("from {first} to {last}, {term}", first=_round(first), last=_round(last), term=words)


def _modification(modifier: Modifier, life: str, alone: bool) -> str:
    size, more = abs(modifier.amount), modifier.amount > 0
    if modifier.what == "loss":
        return _("you lose {points} at the end of each round", points=points(life, size))
    if modifier.what in ("damage", "foe_damage"):
        wounds = _("the wounds that you deal") if modifier.what == "damage" else _("the wounds that you take")
        cost = _.later("{wounds} cost {points} more") if more else _.later("{wounds} cost {points} less")
        return str(cost(wounds=wounds, points=points(life, size)))
    theirs = _("your foe’s Attack Strength") if alone else _("your foes’ Attack Strength")
    order = _.later("add {amount} to {score}") if more else _.later("deduct {amount} from {score}")
    strength = theirs if modifier.what == "foe_attack" else _("your Attack Strength")
    return str(order(amount=_("{amount:point|points}", amount=size), score=strength))


def _round(number: int) -> str:
    if number > len(_ORDINALS):
        return _("round {number}", number=number)
    return _("the {ordinal} round", ordinal=_ORDINALS[number - 1])


def _after_rounds(count: int) -> str:
    return _.plural("after the first round", "after {count} rounds", count)


def _after_hits(count: int) -> str:
    return _.plural("once you have won a round", "once you have won {count} rounds", count)


def _event(stop: Stop, life: str, alone: bool) -> str:
    foe, left = _("your foe") if alone else _("a foe"), points(life, stop.n)
    left = left if stop.n == 1 else _("{amount} or fewer", amount=left)
    return {
        "round": _after_rounds(stop.n),
        "hits": _after_hits(stop.n),
        "hero_wounded": _("as soon as you are wounded"),
        "foe_wounded": _("as soon as you wound {foe}", foe=foe),
        "double": _("if you roll a double"),
        "foe_double": _("if your foe rolls a double"),
        "hero_down_to": _("if you are down to {points}", points=left),
        "foe_down_to": _("if {foe} is down to {points}", foe=foe, points=left),
    }[stop.when]


def _spell(spell: FightSpell, go: str, life: str, alone: bool) -> str:
    foe, name = _("your foe") if alone else _("your target"), term(spell.spell)
    results = [_("{foe} loses {points}", foe=foe, points=points(life, spell.damage))] if spell.damage else []
    results += filter(None, (_modifier(modifier, life, alone) for modifier in spell.modifiers))
    if spell.ends_fight:
        results.append(_("stop fighting and {go}", go=go))
        offer = _("you may cast the {spell} spell", spell=name)
    elif spell.damage and spell.repeats:
        offer = _("you may cast the {spell} spell as often as you like", spell=name)
    elif spell.damage and not alone:
        offer = _("you may cast the {spell} spell once per foe", spell=name)
    else:
        offer = _("you may cast the {spell} spell once", spell=name)
    return _("{offer}: {results}", offer=offer, results=_("; ").join(results)) if results else offer
