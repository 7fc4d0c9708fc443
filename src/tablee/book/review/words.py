"""Rules in plain words, for an author who has never seen a rule line."""

import re

from tablee.base.i18n import catalogue
from tablee.base.textfiles import shortened
from tablee.book.compiler.keywords import SMALL_WORDS, SPELLS, TAGS
from tablee.book.compiler.variants import could_be_any_item
from tablee.book.review import lines as one
from tablee.book.review.form import Branch, Check, Effect, Rule
from tablee.book.review.ranking import Place, Stake
from tablee.games.df28.fight import WOUND
from tablee.games.df28.hero import CLASSIC_TOTALS, TOTALS
from tablee.games.df28.wording import term

_ = catalogue(__file__)

PLACES = {
    Place.UNAVOIDABLE: _.later("Every winner comes here"),
    Place.ON_A_WAY: _.later("On a way to a victory"),
    Place.ASTRAY: _.later("No victory follows"),
    Place.UNREACHABLE: _.later("No link leads here"),
}
STAKES = {
    Stake.VICTORY: _.later("May be a victory"),
    Stake.ROUTE: _.later("Changes the route"),
    Stake.FIGHT: _.later("Changes a fight"),
    Stake.BELONGINGS: _.later("Changes what the hero has"),
    Stake.SCORES: _.later("Changes a score"),
    Stake.DEFEAT: _.later("Looks like a defeat"),
}
_OTHER_SCORES = {"meals": _.later("Meals"), "doses": _.later("Doses of potion"), "gold": _.later("Gold")}
_EFFECTS = {
    "subtract": _.later("{score} −{amount}"),
    "add": _.later("{score} +{amount}"),
    "set": _.later("{score} becomes {amount}"),
    "restore": _.later("{score} goes back to its starting total"),
    "take": _.later("the hero gains “{name}”"),
    "drop": _.later("the hero loses “{name}”"),
    "note": _.later("the code word “{name}” is noted"),
    "forget": _.later("the code word “{name}” is crossed out"),
}
_CHECKS = {
    "has": _.later("the hero has “{name}”"),
    "lacks": _.later("the hero does not have “{name}”"),
    "at_least": _.later("{score} is at least {amount}"),
    "at_most": _.later("{score} is at most {amount}"),
    "exactly": _.later("{score} is exactly {amount}"),
    "visited": _.later("paragraph {target} has been read"),
    "unvisited": _.later("paragraph {target} has not been read"),
    "written": _.later("“{text}” holds"),
}
TOTALS_ROLLED = {
    "otherwise": _.later("otherwise"),
    "below": _.later("below the score"),
    "equal": _.later("equal to the score"),
    "above": _.later("above the score"),
    "at_most": _.later("at most the score"),
    "at_least": _.later("at least the score"),
}
TERMS = {
    "attack": _.later("the hero's Attack Strength changes by {amount}"),
    "fight_skill": _.later("the hero's Skill changes by {amount}"),
    "foe_attack": _.later("the foe's Attack Strength changes by {amount}"),
    "wounds_dealt": _.later("the hero's blows take {amount} Stamina"),
    "wounds_taken": _.later("the foe's blows take {amount} Stamina"),
    "damage": _.later("the hero's damage changes by {amount}"),
    "foe_damage": _.later("the foe's damage changes by {amount}"),
    "each_round": _.later("the hero loses {amount} Stamina each round"),
    "together": _.later("the foes attack all at once"),
    "as_one": _.later("the foes fight as one"),
    "no_luck": _.later("Luck may not be tested"),
    "no_damage": _.later("the hero's hits wound nobody"),
    "flee": _.later("the hero may flee"),
    "round": _.later("it stops after round {amount}"),
    "won_within": _.later("if it is won by round {amount}"),
    "stamina": _.later("it stops when the hero is down to {amount}"),
    "foe_stamina": _.later("it stops when the foe is down to {amount}"),
    "wounded": _.later("it stops when the hero is wounded"),
    "foe_wounded": _.later("it stops when the foe is wounded"),
    "double": _.later("it stops when the hero rolls a double"),
    "foe_double": _.later("it stops when the foe rolls a double"),
    "hit": _.later("it stops at the hero's hit number {amount}"),
    "defeat": _.later("if this dream fight, or a stand-in's fight, is lost"),
    "handicap": _.later("Handicap may be cast"),
    "spell": _.later("a spell may take {amount} Stamina from the foe"),
}


def score_name(score: str) -> str:
    if score.startswith("start_"):
        return _("starting {total}", total=term(score.removeprefix("start_")))
    return str(term(score) if score in TOTALS else _OTHER_SCORES.get(score, score))


def in_words(rule: Rule, *, is_quoted: bool = False) -> str:
    """A choice that `is_quoted` beside these words is not named again."""
    words, condition = _action(rule), _condition(rule)
    if rule.kind == "choice" and is_quoted:
        words = _("this choice {terms}", terms=_terms_of_choice(rule))
    if condition and rule.kind != "choice":
        words = _("if {condition}: {action}", condition=condition, action=words)
    notes = [*([_("once only")] if rule.once else []), *map(_tag, re.findall(r"{([^{}]*)}", rule.tags))]
    return words[:1].upper() + words[1:] + (f" ({', '.join(notes)})" if notes else "")


def _tag(tag: str) -> str:
    """One for which the form has no field."""
    word, _colon, value = (part.strip() for part in tag.partition(":"))
    if TAGS.meaning(word) == "hits" and value.isdecimal():
        return _.plural("after winning a round", "after winning {count} rounds", int(value))
    if TAGS.meaning(word) == "stake":
        least, _dash, most = value.replace(" ", "").rpartition("-")
        return _("the reader picks a stake, from {least} to {most} in gold", least=least or 1, most=most)
    return _("hidden from the reader") if TAGS.meaning(word) == "hidden" else f"{{{tag}}}"


def choice_words(choice: str) -> str:
    return shortened(one.readable(choice), 110)


def _terms_of_choice(rule: Rule) -> str:
    condition = _condition(rule)
    terms = [_("is open only if {condition}", condition=condition)] if condition else []
    terms += [_("costs {price}", price=_price(rule.price))] if rule.price else []
    terms += [_("casts {spell}", spell=spell_name(rule.spell))] if rule.spell else []
    terms += [_("has this effect: {effects}", effects=_effects(rule.effects))] if rule.effects else []
    return ", ".join(terms) or _("is always open")


def spell_name(spell: str) -> object:
    return term(spell) if spell in SPELLS.spellings else spell


def _action(rule: Rule) -> str:
    effects = _effects(rule.effects)
    match rule.kind:
        case "choice":
            return _("the choice “{words}” {terms}", words=choice_words(rule.choice), terms=_terms_of_choice(rule))
        case "test":
            passed, failed = map(_way, rule.branches)
            tested = score_name(rule.score) + ("" if rule.dice == "2d6" else f" ({rule.dice})")
            return _(
                "test of {score}. Success: {passed}. Failure: {failed}", score=tested, passed=passed, failed=failed
            )
        case "roll":
            dice = (
                _("{dice} against {score}", dice=rule.dice, score=score_name(rule.against))
                if rule.against
                else rule.dice
            )
            return ". ".join([_("roll {dice}", dice=dice), *map(_row, rule.branches)])
        case "term":
            return (_("in every fight, {term}") if rule.everywhere else _("in this fight, {term}")).format(
                term=_term(rule)
            )
        case "foe":
            foe = _("fight with {name}, Skill {skill}, Stamina {stamina}")
            return foe.format(name=rule.name, skill=rule.skill, stamina=rule.stamina)
        case "eat":
            return (
                _("the hero must eat a meal; with none, {effects}", effects=effects)
                if effects
                else _("the hero must eat a meal")
            )
        case "buy" if rule.price:
            return _("the reader may pay {price}: {effects}", price=_price(rule.price), effects=effects)
        case "counter":
            return _("the book counts “{name}”, starting at {start}", name=rule.name, start=rule.start or 0)
        case "written" if rule.term:
            return _written(rule)
    return {
        "effects": effects,
        "buy": _("if the reader wishes, {effects}", effects=effects),
        "win": _("the adventure ends in a victory"),
        "die": _("the adventure ends in a defeat"),
        "go": _way(Branch(target=rule.target)),
    }.get(rule.kind, rule.text)


def _written(rule: Rule) -> str:
    if rule.term == "fought_by":
        return _("in this fight, {term}", term=_("{name} fights in the hero's place", name=rule.name))
    if rule.term == "fight":
        return _("fight with {name}, whose wounds last", name=rule.name)
    if rule.term == "potion":
        return _("the potion “{name}” may be drunk once: {effects}", name=rule.name, effects=_effects(rule.effects))
    values = zip(CLASSIC_TOTALS, (rule.skill, rule.stamina, rule.amount), strict=True)
    totals = ", ".join(f"{term(total)} {value}" for total, value in values if value)
    return _("{name} is a character, whose wounds last: {totals}", name=rule.name, totals=totals)


def _term(rule: Rule) -> str:
    parts = [str(TERMS[rule.term](amount=rule.amount.replace("-", "−")))]
    parts += [f"({spell_name(rule.spell)})"] if rule.spell else []
    parts += [_("(rounds: {rounds})", rounds=rule.rounds)] if rule.rounds else []
    parts += [_("after round {round}", round=rule.after)] if rule.after else []
    parts += [_("for {cost} Stamina", cost=rule.cost or WOUND)] if rule.term == "flee" else []
    words = " ".join(parts)
    return _("{event}: {outcome}", event=words, outcome=_way(Branch(target=rule.target))) if rule.target else words


def _row(branch: Branch) -> str:
    low, high = branch.low, branch.high
    if branch.totals != "between":
        totals = str(TOTALS_ROLLED[branch.totals]).capitalize()
    elif low and high:
        totals = low if low == high else _("{low} to {high}", low=low, high=high)
    else:
        totals = _("{low} or more", low=low) if low else _("{high} or less", high=high)
    return _("{event}: {outcome}", event=totals, outcome=_way(branch))


def _way(branch: Branch) -> str:
    way = _("go to {paragraph}", paragraph=branch.target) if branch.target else _("read on")
    return _("{effects}, then {way}", effects=_effects(branch.effects), way=way) if branch.effects else way


def _effects(effects: tuple[Effect, ...]) -> str:
    return ", ".join(map(_effect, effects))


def _effect(effect: Effect) -> str:
    if effect.verb == "drop" and could_be_any_item(effect.name):
        return _("the hero loses {item}", item=_picked_item(effect.name))
    return str(_EFFECTS[effect.verb](score=score_name(effect.score), amount=effect.amount, name=effect.name))


def _picked_item(text: str) -> str:
    spared = SMALL_WORDS.opening(SMALL_WORDS.opening(text)[1])[1]
    item = _("an item that the reader picks")
    return _("{item} (except “{name}”)", item=item, name=spared) if spared else item


def _cost(cost: Effect) -> str:
    if cost.score == "gold" and cost.amount.isdecimal():
        return _.plural("{count} gold piece", "{count} gold pieces", int(cost.amount))
    if cost.name:
        return _picked_item(cost.name) if could_be_any_item(cost.name) else _("“{name}”", name=cost.name)
    return _("{amount} {score}", amount=cost.amount, score=score_name(cost.score))


def _price(price: tuple[Effect, ...]) -> str:
    return ", ".join(map(_cost, price))


def _condition(rule: Rule) -> str:
    return f" {_('or') if rule.either else _('and')} ".join(map(_check, rule.checks))


def _check(check: Check) -> str:
    fields = {"name": check.name, "amount": check.amount, "target": check.target, "text": check.text}
    return str(_CHECKS[check.test](score=score_name(check.score), **fields))
