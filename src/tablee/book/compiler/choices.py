"""Choices: links, purchases, offers, secrets and switches between waking and dream."""

import re
from dataclasses import replace
from typing import cast

from tablee.base.grammar import listed
from tablee.base.i18n import catalogue, language
from tablee.book.compiler.effects import MAX_NUMBER, Effect, affordable, read_effects, read_price
from tablee.book.compiler.keywords import SPELLS, plain
from tablee.book.compiler.layout import LINK, split_tags
from tablee.book.compiler.names import Mistake, Names
from tablee.book.compiler.tags import GUARDS, Tags
from tablee.book.compiler.variants import read_pick
from tablee.book.naming import plain_item, unit_of
from tablee.book.program import NEVER, Change, Choice, Has, Mark, Not, Paragraph, all_of
from tablee.games.df28.hero import Spell

_ = catalogue(__file__)

_TAGS = (*GUARDS, "spell", "cost", "then", "hidden", "answer", "add", "switch", "stake")


def read_spell(text: str, names: Names) -> Spell:
    names.require_magic()
    if (spell := SPELLS.meaning(text)) is None:
        raise Mistake(names.speller.suggesting(_.later("There is no spell `{name}`.", name=text), text, SPELLS.words()))
    return cast(Spell, spell)


def read_choice(text: str, paragraph: Paragraph, names: Names, offset: int | None) -> Choice:
    body, written = split_tags(text)
    links = list(LINK.finditer(body))
    if not links:
        raise Mistake(_.later("A link to a paragraph starts with `#`, as in `[text](#name)`."))
    link = links[0]
    if len(links) > 1:
        raise Mistake(_.later("A choice has one link. Give each its own line."))
    if re.search("[{}]", body[link.end() :]):
        raise Mistake(_.later("Tags end the line, each between its own pair of braces."))
    tags = Tags(written, _TAGS, names)
    if "switch" in tags:
        names.require_magic()
    target, distance = _destination(link[2].strip(), paragraph, names)
    if "add" in tags:
        distance = tags.number("add", -MAX_NUMBER, MAX_NUMBER, 0)
    answers = [answer.strip() for answer in tags.text("answer", "|").split("|") if answer.strip()]
    if "switch" in tags and distance is None:
        distance = _switching(paragraph, offset)
    elif distance is not None and "switch" not in tags:
        answers += [str(distance), *([] if paragraph.number is None else [str(paragraph.number + distance)])]
    pick, price, gains = read_pick(tags, names)
    choice = Choice(
        line=names.line,
        text=(body[: link.start()] + link[1] + body[link.end() :]).strip() or names.paragraphs.get(target, target),
        target=target,
        price=tuple(read_price(price, names)) if price else (),
        gains=tuple(read_effects(gains, names)) if gains else (),
        spell=read_spell(tags.text("spell"), names) if "spell" in tags else "",
        answers=tuple(answers),
        offset=distance,
        switch="switch" in tags,
        pick=pick,
    )
    if pick and answers:
        raise Mistake(_.later("A secret choice cannot have the reader pick a stake or an item."))
    return _guarded(choice, tags, paragraph)


def _destination(name: str, paragraph: Paragraph, names: Names) -> tuple[str, int | None]:
    if not re.fullmatch(r"[+-] ?[0-9]{1,5}", plain(name)):
        return names.paragraph(name), None
    if paragraph.number is None:
        raise Mistake(_.later("`{link}` counts from this paragraph's number, and it has none.", link=f"#{name}"))
    distance = int(plain(name).replace(" ", ""))
    return _numbered(paragraph.number + distance, names), distance


def _numbered(number: int, names: Names) -> str:
    if number not in names.numbered:
        names.report("broken-link", _.later("There is no paragraph `{name}`.", name=number))
    return names.numbered.get(number, str(number))


def _switching(paragraph: Paragraph, offset: int | None) -> int | None:
    return -offset if offset is not None and paragraph.dream else offset


def _guarded(choice: Choice, tags: Tags, paragraph: Paragraph) -> Choice:
    condition = tags.condition()
    owed = list(choice.effects[: len(choice.price) + bool(choice.spell)])
    banned = [NEVER] if choice.spell and not paragraph.allows_magic else []
    when, once = tags.guard(f"choice:{choice.target or ''}", condition, affordable(owed), choice.when, *banned)
    return replace(choice, when=when, once=once, condition=condition, hidden="hidden" in tags)


def read_purchase(text: str, written: list[str], paragraph: Paragraph, names: Names) -> Choice:
    goods, colon, price = (part.strip() for part in text.partition(":"))
    if not (goods and colon and price):
        raise Mistake(_.later("Write a purchase like `~ buy rope: 3 gold`."))
    gains = read_effects(goods, names, verb="take")
    with language(names.language):
        label = _("Buy {goods}", goods=_in_words(gains, names) or goods)
    choice = replace(_handing_over(gains, label, names), price=tuple(read_price(price, names)))
    return _guarded(choice, Tags(written, (*GUARDS, "hidden"), names), paragraph)


def read_offer(text: str, written: list[str], paragraph: Paragraph, names: Names) -> Choice:
    if not (goods := text.removeprefix(":").strip()) or ":" in goods:
        raise Mistake(_.later("Write an offer like `~ offer rope`. With a price, write `~ buy rope: 3 gold`."))
    gains = read_effects(goods, names, verb="take")
    with language(names.language):
        label = _("Take {goods}", goods=_in_words(gains, names) or goods)
    tags = Tags(written, (*GUARDS, "hidden"), names)
    if any(isinstance(gain, Change) for gain in gains):
        # Nothing else would stop a reader from taking free points for ever.
        tags.imply("once")
    return _guarded(_handing_over(gains, label, names), tags, paragraph)


def _in_words(gains: list[Effect], names: Names) -> str:
    """`meals +1, rope` as “one meal and the rope”. Nothing if any part is not a thing that one is handed."""
    words = []
    for gain in gains:
        if isinstance(gain, Mark) and gain.held:
            words.append(plain_item(names.flags[gain.flag].name, names.language))
        elif isinstance(gain, Change) and gain.how == "add" and not gain.score.startswith("start_"):
            unit = unit_of(gain.score, names.counters, names.language)
            words.append(f"{gain.amount} {unit.plural}" if gain.amount.count else unit.counted(gain.amount.plus))
    return listed(words, names.language) if len(words) == len(gains) else ""


def _handing_over(gains: list[Effect], label: str, names: Names) -> Choice:
    not_yet_held = all_of(*(Not(Has(gain.flag)) for gain in gains if isinstance(gain, Mark) and gain.held))
    return Choice(line=names.line, when=not_yet_held, text=label, target=None, gains=tuple(gains))


def implied_switch(paragraph: Paragraph, names: Names, offset: int | None) -> Choice:
    """The choice that `{switch}` on a heading stands for."""
    distance = _switching(paragraph, offset)
    if distance is None or paragraph.number is None:
        raise Mistake(_.later("To switch by itself, a paragraph needs a number, and the front matter an `offset`."))
    with language(names.language):
        label = _("Wake up") if paragraph.dream else _("Slip into the dream")
    target = _numbered(paragraph.number + distance, names)
    return Choice(line=names.line, text=label, target=target, offset=distance, switch=True)
