"""The characters and the potions that a book declares before its first paragraph."""

import re
from dataclasses import replace

from tablee.base.i18n import catalogue, language
from tablee.book.compiler.effects import Effect, read_effects
from tablee.book.compiler.names import MAX_NAME_LENGTH, Mistake, Names, character_key
from tablee.book.compiler.tags import whole_number
from tablee.book.naming import plain_item
from tablee.book.program import Change, Character, Choice, Counter, Has, Mark
from tablee.games.df28.foe_names import called
from tablee.games.df28.hero import CLASSIC_TOTALS, MAX_TOTAL, TOTALS
from tablee.games.df28.wording import term

_ = catalogue(__file__)

_CHARACTER = re.compile(r"([^\W\d][\w '’-]*?)[ :,]+\(?([0-9]+) ?/ ?([0-9]+)(?: ?/ ?([0-9]+))?\)?")
_OF = re.compile(r"(?:of|de|du|des) |d['’]", re.IGNORECASE)


def declare_character(text: str, names: Names) -> None:
    if not (found := _CHARACTER.fullmatch(text)) or len(name := found[1]) > MAX_NAME_LENGTH:
        raise Mistake(_.later("Write a character with two totals, or three with Luck, like `~ character Mira 9/14/7`."))
    if (key := character_key(name)) in names.characters:
        raise Mistake(_.later("There is already a character called `{name}`.", name=name))
    skill, stamina = whole_number(found[2], 0, MAX_TOTAL), whole_number(found[3], 1, MAX_TOTAL)
    character = Character(key, name, skill, stamina, whole_number(found[4] or "0", 0, MAX_TOTAL))
    names.characters[key] = character
    for total in CLASSIC_TOTALS:
        score, start = character.score(total), getattr(character, total)
        with language(names.language):
            label = _("{total} of {name}", total=term(total), name=called(name).words)
        names.counters[score] = Counter(score, label, start, start, hidden=True, line=names.line, owner=character)


def declare_draught(text: str, names: Names) -> None:
    name, _colon, written = (part.strip() for part in text.partition(":"))
    if not (name and written):
        raise Mistake(_.later("Write a potion like `~ potion healing draught: stamina +6`."))
    name = f"potion {name}" if _OF.match(name) else name
    gains = read_effects(written, names)
    if not all(_only_heals(each, gains[place + 1 :]) for place, each in enumerate(gains)):
        message = _.later("A potion raises totals by fixed numbers, or restores them. It may first raise their start.")
        raise Mistake(message)
    flag = names.flag(name)
    if any(each.when == Has(flag) for each in names.rules.draughts):
        raise Mistake(_.later("There is already a potion called `{name}`.", name=name))
    with language(names.language):
        label = _("Drink {potion}", potion=plain_item(name, names.language))
    spent = Mark(line=names.line, flag=flag, held=False)
    draught = Choice(line=names.line, when=Has(flag), text=label, target=None, price=(spent,), gains=tuple(gains))
    names.rules = replace(names.rules, draughts=(*names.rules.draughts, draught))


def report_ungiven_draughts(names: Names) -> None:
    for draught in names.rules.draughts:
        if isinstance(draught.when, Has) and (flag := draught.when.flag) not in names.given:
            names.line = draught.line
            names.report_ungiven(flag, _.later("No line gives the potion `{name}`.", name=names.flags[flag].name))


def _only_heals(effect: Effect, later: list[Effect]) -> bool:
    """Such effects give the same hero in any order, which spares the solver trying each."""
    if not isinstance(effect, Change) or effect.how not in ("add", "restore") or effect.amount.count or effect.times:
        return False
    restored = {each.score for each in later if isinstance(each, Change) and each.how == "restore"}
    return effect.score in TOTALS or effect.score.removeprefix("start_") in restored - {"power"}
