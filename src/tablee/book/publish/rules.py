"""The rules chapter of a printed book, in our own words, with only the parts that the book needs."""

from collections.abc import Iterator

from tablee.base.i18n import catalogue
from tablee.book.program import Amount, Book, Change, Combat, Counter, StandIn, Table, Test
from tablee.book.publish.blocks import Block, Span, sentence
from tablee.book.publish.changes import Changes
from tablee.book.publish.explained import explained_topics
from tablee.book.publish.names import Names, dice, full_sentence, listed, quoted, who
from tablee.book.publish.said import characters_to_tell, counters_to_keep
from tablee.games.df28.fight import FightSpell, Foe, Modifier, Stop
from tablee.games.df28.hero import CLASSIC_TOTALS, SPELLS
from tablee.games.df28.wording import term

_ = catalogue(__file__)

_POTIONS = {
    "skill": _.later("The Potion of Skill brings your Skill back to its starting total."),
    "strength": _.later("The Potion of Strength brings your Stamina back to its starting total."),
    "fortune": _.later("The Potion of Fortune raises your starting Luck by 1, and brings your Luck up to it."),
}


def rules_chapter(book: Book) -> list[Block]:
    """Less what the book's own introduction explains."""
    fights = [step for each in book.paragraphs.values() for step in each.steps if isinstance(step, Combat)]
    dreams = any(each.dream for each in book.paragraphs.values()) or any(f.frame.kind != "waking" for f in fights)
    told = explained_topics(book)
    sections = {_("Reading this book"): [*_reading(book), *_belongings(book, told)]}
    if book.rules.has_hero:
        sections = {
            _("Reading this book"): list(_reading(book)),
            _("Your hero"): [*_totals(book, told), *_belongings(book, told)],
            _("Meals and potion") if book.has_potion else _("Meals"): [*_provisions(book, told), *_draughts(book)],
            _("Testing your Luck"): [] if "luck" in told else list(_luck()),
            _("Fights"): [*_fights(fights, told), *_special_fights(fights)] if fights else [],
            _("Other characters"): list(_characters(book, fights)),
            _("Spells"): list(_spells(book)) if book.rules.has_magic else [],
            _("Dreams"): list(_dreams(fights)) if dreams else [],
        }
    return [
        block
        for title, texts in sections.items()
        if texts
        for block in (Block("heading", (Span(title),)), *(Block("text", sentence(text)) for text in texts))
    ]


def _reading(book: Book) -> Iterator[str]:
    if book.rules.has_hero:
        yield _(
            "You need two dice, a pencil and the Adventure Sheet. The paragraphs are not in order: each one tells you "
            "where to turn. Follow its instructions as you meet them. You may take a choice only if you meet its "
            "conditions and can pay its whole price; if no choice is open to you, you have lost."
        )
    else:
        if any(isinstance(step, Test | Table) for each in book.paragraphs.values() for step in each.steps):
            yield _("Keep dice at hand: the story will sometimes ask you to roll them.")
        if book.flags or book.counters:
            yield _("Write what the story asks you to note on the Adventure Sheet. Some choices will depend on it.")
    prices = (part for each in book.paragraphs.values() for choice in each.choices for part in choice.price)
    if any(isinstance(part, Change) and part.score == "stamina" for part in prices):
        yield _("You may not pay a price with your last Stamina point.")
    if any(flag.kind in ("once", "visit") for flag in book.flags.values()):
        yield _("Note the number of each paragraph that you read: the book will sometimes ask what you have done.")
    if book.has_secrets:
        yield _(
            "Some ways are not written down. When you think that you have found one, work out its number and go there."
        )


def _starting_total(total: str, amount: Amount) -> str:
    if not amount.count:
        return _("your {total} is {amount}", total=term(total), amount=amount.plus)
    return _("for your {total}, roll {dice}", total=term(total), dice=dice(amount))


def _totals(book: Book, told: set[str]) -> Iterator[str]:
    if "totals" not in told:
        rolls = [full_sentence(_starting_total(*each)) for each in book.rules.totals.items()]
        yield " ".join([_("Write your starting totals on the Adventure Sheet."), *rolls])
    if "limits" not in told:
        limits = [_("Skill, Stamina and Luck never rise past their starting totals unless you are told so.")]
        limits += [_("Power may go past its own.")] if book.rules.has_magic else []
        yield " ".join([*limits, _("No total falls below zero. If your Stamina reaches zero, you are dead.")])
    if any(change.score.startswith("start_") for each in book.paragraphs.values() for change in each.changes()):
        yield _(
            "Raising a starting total leaves the current one alone. Lowering your starting Skill, Stamina or Luck "
            "brings the current one down to it."
        )


def _belongings(book: Book, told: set[str]) -> Iterator[str]:
    rules, names = book.rules, Names(book)
    if rules.usual_gear:
        yield _("You set out with a sword, leather armour and a backpack.")
    if rules.gear and "gear" not in told:
        items = [names.item(key) for key in rules.gear if book.flags[key].kind == "item"]
        words = [quoted(book.flags[key].name) for key in rules.gear if book.flags[key].kind != "item"]
        yield from [_("You start with this equipment: {items}.", items=listed(items))] if items else []
        yield from (full_sentence(_("note the code word {name}", name=word)) for word in words)
    if rules.has_hero and "meals" not in told:
        meals = names.unit("meals").counted(rules.meals)
        yield _("You start with {meals}.", meals=meals) if rules.meals else _("You start with no meals.")
    for counter in counters_to_keep(book):
        if counter.line not in book.said and not (counter.key == "gold" and "gold" in told):
            yield _counter(counter, names)


def _counter(counter: Counter, names: Names) -> str:
    unit = names.unit(counter.key)
    start, most = counter.start or _("zero"), counter.maximum
    if counter.key == "gold" and counter.start:
        gold = _.later("You start with {start}, and can never carry more than {most}.")
        return str(gold(start=unit.counted(counter.start), most=unit.alone(most)))
    if counter.key == "gold":
        return _("You start with no gold, and can never carry more than {most}.", most=unit.counted(most))
    if names.counts_things(counter.key):
        count = _.later("Keep count of your {things}: the count starts at {start} and never goes past {most}.")
        return str(count(things=unit.plural, start=start, most=most))
    score = _.later("Keep track of {score}, which starts at {start} and never goes past {most}.")
    return str(score(score=names.total(counter.key), start=start, most=most))


def _provisions(book: Book, told: set[str]) -> Iterator[str]:
    if "eating" not in told:
        yield (
            _("A meal gives back 4 Stamina points. You may eat one per paragraph, but never in a fight or a dream.")
            if book.rules.has_magic
            else _("A meal gives back 4 Stamina points. You may eat one per paragraph, but never in a fight.")
        )
    if book.has_potion and "potions" not in told:
        choose = _.plural("You carry one potion.", "Choose one of these potions.", len(book.rules.potions))
        doses = _.plural(
            "You have one dose of it, to drink outside a fight.",
            "You have {count} doses of it, to drink outside a fight.",
            book.doses,
        )
        doses = doses if book.doses else _("You have none of it yet, but may find some, to drink outside a fight.")
        yield " ".join([choose, doses, *(str(_POTIONS[potion]) for potion in book.rules.potions)])
    if "eating" not in told:
        yield (
            _("You may eat or drink just before a fight, a test, a roll that decides your way, or a choice.")
            if book.has_potion
            else _("You may eat just before a fight, a test, a roll that decides your way, or a choice.")
        )


def _draughts(book: Book) -> Iterator[str]:
    names = Names(book)
    for draught in (each for each in book.rules.draughts if each.line not in book.said):
        potion = Changes(book, names).goods(draught.price, gained=False)
        effects = listed(Changes(book, names).orders(draught.gains))
        yield _(
            "If you have {potion}, you may drink it, once, outside a fight: {effects}.", potion=potion, effects=effects
        )


def _characters(book: Book, fights: list[Combat]) -> Iterator[str]:
    if not (characters := characters_to_tell(book)):
        return
    yield _("These characters keep their totals from one paragraph to the next, and never go past the ones given here.")
    stand_ins = {each.character for each in _terms(fights) if isinstance(each, StandIn)}
    for each in characters:
        told = CLASSIC_TOTALS if each.luck or each in stand_ins else ("skill", "stamina")
        totals = [f"{term(total)} {getattr(each, total)}" for total in told]
        yield full_sentence(_("{name}: {totals}", name=who(each), totals=", ".join(totals)))
    if stand_ins and not book.rules.has_magic:
        yield _(
            "When one of them fights in your place, use that character's totals instead of your own, with none of your "
            "lasting bonuses. A character with no Stamina left loses at once."
        )
    elif stand_ins:
        yield _(
            "When one of them fights in your place, use that character's totals instead of your own, with none of your "
            "spells or lasting bonuses. A character with no Stamina left loses at once."
        )


def _luck() -> Iterator[str]:
    yield _(
        "Roll two dice. You are lucky if they come to no more than your Luck, and unlucky otherwise. Either way, "
        "then deduct 1 Luck point."
    )


def _fights(fights: list[Combat], told: set[str]) -> Iterator[str]:
    if "fights" not in told:
        yield _(
            "A fight goes in rounds. In each, roll two dice and add the foe's Skill, then roll two dice and add your "
            "own: these are the two Attack Strengths. The lower one takes a wound and loses 2 Stamina points. On a tie "
            "nobody is hurt. Go on until one side has no Stamina left."
        )
    if "luck on wounds" not in told:
        yield _(
            "You may test your Luck on any wound, even a deadly one. A wound that you deal costs 2 points more if you "
            "are lucky, and 1 less if not. A wound that you take costs 1 point less if you are lucky, and 1 more if "
            "not."
        )
    if any(fight.frame.order == "together" for fight in fights):
        yield _(
            "When foes attack all at once, choose your target for the round and roll against it first, then roll "
            "afresh against each of the others. They can all wound you, but you can wound only your target."
        )


def _terms(fights: list[Combat]) -> list[object]:
    """With what the spells add."""
    terms = [clause.term for fight in fights for clause in fight.clauses]
    return [*terms, *(modifier for each in terms if isinstance(each, FightSpell) for modifier in each.modifiers)]


def _special_fights(fights: list[Combat]) -> Iterator[str]:
    """What happens where a fight's own terms meet the rules, or each other."""
    terms = _terms(fights)
    modifiers = [each for each in terms if isinstance(each, Modifier)]
    if any(len(fight.foes) > 1 and fight.frame.order == "in_turn" for fight in fights):
        yield _(
            "Foes fought one after another are one fight: there is no rest between them, and the count of rounds "
            "goes on."
        )
    merged = (fight.foes for fight in fights if fight.frame.order == "as_one")
    if any(len({foe.damage for foe in foes}) > 1 for foes in merged):
        yield _("Foes fought as one deal the worst of their wounds.")
    if any(not isinstance(each, Foe) for each in terms):
        yield _("A fight's special rules last for that fight alone. Read their conditions once, as it begins.")
    if any(each.what in ("damage", "foe_damage") and each.amount < 0 for each in modifiers):
        yield _("Unless Luck softens it, a wound always costs at least 1 point.")
    if any(each.what == "loss" for each in modifiers):
        yield _("What you lose at the end of a round is no wound: Luck cannot help, and the winning round spares you.")
    if any(isinstance(each, Stop) for each in terms):
        yield _(
            "When something stops a fight, finish the round first: a death comes before it. If two things stop it, "
            "follow the first one listed. Only the rolls against your target count as doubles."
        )


def _spells(book: Book) -> Iterator[str]:
    yield _(
        "You know six spells: {spells}. Casting one costs 1 Power point, and the text says when you may. In a fight, "
        "you cast between two rounds, and only the spells that the paragraph names.",
        spells=listed([str(term(spell)) for spell in SPELLS]),
    )
    if any(book.handicaps_foe(choice) for each in book.paragraphs.values() for choice in each.choices):
        yield _(
            "A Handicap cast on the way to a fight counts as cast on that foe. It is lost if you leave the paragraph "
            "to which it leads without fighting, or if a dream fight comes first."
        )


def _dreams(fights: list[Combat]) -> Iterator[str]:
    yield _(
        "Paragraphs marked “dream” allow no spell and no meal, and are fought with Power. In a dream fight, roll two "
        "dice each round: on 2 to 7 you lose 2 Power points, and on 8 to 12 the foe does; Luck plays no part. A dream "
        "duel is an ordinary fight, with Power in place of Stamina. Whoever reaches 0 loses. Afterwards, your Power "
        "goes back to what it was before the fight."
    )
    terms = _terms([fight for fight in fights if fight.frame.kind == "plain"])
    if any(isinstance(each, Modifier) and each.what in ("skill", "attack", "foe_attack") for each in terms):
        yield _(
            "In a dream fight, a change to your Attack Strength applies to the roll, and a change to the foe's "
            "applies the other way."
        )
