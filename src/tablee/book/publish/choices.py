"""A paragraph's choices in print: links, purchases, offers and secrets."""

import re
from collections.abc import Iterator, Sequence

from tablee.base.i18n import catalogue
from tablee.base.textfiles import fold
from tablee.book.program import ALWAYS, AnyItem, Choice, Condition, Has, Mark, Not, Paragraph, all_of
from tablee.book.publish.blocks import Block, Spans, links_of, plain_text, sentence
from tablee.book.publish.names import full_sentence, listed, points
from tablee.book.publish.phrases import Phrases
from tablee.games.df28.fight import HANDICAP
from tablee.games.df28.wording import term

_ = catalogue(__file__)


def choice_blocks(paragraph: Paragraph, body: Sequence[Block], say: Phrases) -> Iterator[Block]:
    printed = list(body)
    for choice in paragraph.choices:
        if choice.spell and not paragraph.allows_magic:
            continue
        spans = _said_choice(choice, printed, say) if choice.line in say.said.lines else _choice(choice, say)
        if spans and not _is_repeated(spans, choice, printed, say):
            printed.append(Block("choice", spans))
            yield printed[-1]


def _is_repeated(spans: Spans, choice: Choice, printed: Sequence[Block], say: Phrases) -> bool:
    """Its sentence may stand in the prose too, or on another choice whose tags are said."""
    if choice.target is None:
        return False
    words, number = plain_text(spans), say.numbers[choice.target]
    leading_there = [each for each in printed if choice.answers or number in links_of([each])]
    in_prose = any(each.kind == "text" and words in plain_text(each.spans) for each in leading_there)
    return in_prose or any(words == plain_text(each.spans) for each in leading_there)


def _said_choice(choice: Choice, printed: Sequence[Block], say: Phrases) -> Spans:
    """Its own words. They are given a number only if the reader would have none to turn to."""
    if choice.target is None:
        return ()
    words = say.words(choice)
    is_unnumbered = choice.answers or choice.target in say.book.continuations
    if is_unnumbered or say.numbers[choice.target] in links_of([*printed, Block("choice", words)]):
        return words
    return _followed(words, say.go(choice.target))


def _choice(choice: Choice, say: Phrases) -> Spans:
    if choice.answers:
        return sentence(full_sentence(_riddle(choice, say))) if choice.offset is None else ()
    condition = all_of(*([Not(Has(choice.once))] if choice.once else []), choice.condition)
    if choice.target is None:
        return (
            sentence(full_sentence(say.provided(condition, _exchange(choice, say)))) if actions_of(choice, say) else ()
        )
    words, actions = say.words(choice), actions_of(choice, say)
    # A numbered manuscript already says where to turn, in its author's words.
    if any(span.to == say.numbers[choice.target] for span in words):
        aside = _aside(condition, actions, say)
        return (*words, *sentence(aside and f" ({full_sentence(aside) if _is_sentence(words) else aside})"))
    return _followed(words, say.provided(condition, listed([*actions, say.go(choice.target)])))


def _is_sentence(words: Spans) -> bool:
    return plain_text(words).rstrip().endswith(tuple(".!?…»”"))


def _followed(words: Spans, rest: str) -> Spans:
    if _is_sentence(words):
        return (*words, *sentence(" " + full_sentence(rest)))
    return (*words, *sentence(_("{lead}:", lead="") + f" {rest}."))


def _aside(condition: Condition, actions: list[str], say: Phrases) -> str:
    parts = [_("only {provided}", provided=say.conditions.provided(condition))] if condition != ALWAYS else []
    parts += [listed(actions)] if actions else []
    return _("; ").join(parts)


def _exchange(choice: Choice, say: Phrases) -> str:
    """A purchase or an offer, after which the reader stays in the paragraph."""
    repeats = not choice.once and not any(isinstance(gain, Mark) for gain in choice.gains)
    goods, price = say.changes.goods(choice.gains, gained=True), say.changes.goods(choice.price, gained=False)
    if not goods or (not price and say.changes.price(choice.price)):
        offer = _.later("you may accept this offer as often as you like: {action}")
        offer = offer if repeats else _.later("you may accept this offer: {action}")
        return str(offer(action=listed(actions_of(choice, say))))
    if price:
        words = _("you may buy {goods} for {price}", goods=goods, price=price)
    else:
        words = _("you may take {goods}", goods=goods)
    if repeats and choice.condition != ALWAYS:
        return _("{action}, and again for as long as that is so", action=words)
    return _("{action}, as often as you like", action=words) if repeats else words


def actions_of(choice: Choice, say: Phrases) -> list[str]:
    casting = [_("cast the {spell} spell", spell=term(choice.spell))] if choice.spell else []
    if say.book.handicaps_foe(choice):
        casting.append(_("deduct {points} from the first foe that you fight next", points=points("stamina", HANDICAP)))
    picking = [_picking(choice.pick, say)] if choice.pick else []
    return [*say.changes.price(choice.price), *picking, *casting, *say.changes.orders(choice.gains)]


def _picking(pick: range | AnyItem, say: Phrases) -> str:
    if isinstance(pick, range):
        most = say.names.unit("gold").counted(pick[-1])
        stake = _("{least} to {most}", least=pick[0], most=most) if pick[1:] else most
        return _("note a stake of {stake} (you must have that much)", stake=stake)
    item = _("one item of your choice")
    if pick.spared:
        item = _(
            "{item} other than {items}", item=item, items=listed([say.names.item(key) for key in pick.spared], "or")
        )
    return _("give up {what}", what=item) if pick.is_price else _("give up {what} (if you have any)", what=item)


def _riddle(choice: Choice, say: Phrases) -> str:
    """A way to the paragraph that only its answer gives."""
    answer = fold(choice.answers[0])
    letters = [ord(letter) - ord("a") + 1 for letter in answer if "a" <= letter <= "z"]
    if re.fullmatch("[0-9]{1,9}", answer):
        value, known, steps = int(answer), _("if you know which number to give here"), []
    else:
        known = _.plural(
            "if you know which letter to give here",
            "if you know which word of {count} letters to give here",
            len(letters),
        )
        count = _.plural(
            "take its rank (A = 1, B = 2… Z = 26)", "add up its letters (A = 1, B = 2… Z = 26)", len(letters)
        )
        value, steps = sum(letters), [count]
    if gap := say.numbers[choice.target or ""] - value:
        steps.append(_("add {amount}", amount=gap) if gap > 0 else _("subtract {amount}", amount=-gap))
    riddle = f"{known}, {listed([*steps, _('turn to the paragraph with that number')])}"
    provided = say.conditions.provided(choice.condition)
    return f"{riddle} ({_('only {provided}', provided=provided)})" if provided else riddle
