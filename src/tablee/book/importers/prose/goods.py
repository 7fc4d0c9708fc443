"""Items and gold within one paragraph: what a pronoun stands for, what is told twice, and what a choice costs."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from tablee.book.importers.prose.belongings import Belongings, are_alike, asked_for, effects_in, gains_named_again
from tablee.book.importers.prose.keeping import is_only_handled
from tablee.book.importers.prose.meanings import (
    UNDERSTOOD,
    Action,
    Buy,
    Change,
    Circumstance,
    Clause,
    Compare,
    Effect,
    Holds,
    Keep,
    Meaning,
    Name,
    Narration,
    Not,
    Provided,
    Question,
    Sentence,
    Way,
    ruling,
    targets_of,
)
from tablee.book.importers.prose.portables import is_the_usual_weapon, things_in
from tablee.book.importers.prose.signs import FOR_SOME_ONLY, OF_ONE_MORE, unread
from tablee.book.importers.prose.things import amount_of, name_of, score_of, stems_of
from tablee.book.importers.prose.wishes import SUM_NAMED_ABOVE
from tablee.book.importers.prose.words import Words, has, tagged

_IN_SIGHT = 30
_MONEY = ("gold", "money", "coin", "piec", "bours", "purs", "argent")
_COINS = {"coin", "money", "gold"}
_WORTH = "(worth|valued FOR|HEALS|valent|valant|valoir|A TOTAL OF) $w{0,2} N (SCORE|GOLD)"
_WITH_A_THING = "N SCORE (COMMA|AND) (A|N|some) $name|A $name (COMMA|AND) N SCORE"
_FOR_SALE = "BUY|sale|sell|sells|propose|wares|vend|vendre|vente|articles"
_BOUGHT_ON_THE_WAY = "(IF YOU|TO|FOR) _{0,3} (BUY|PAY|WISH) ((?!THEN) _)* WAY"
_HOW_TO_BUY = "IF YOU (WISH (TO|OF)?)? BUY <what: $thing> COMMA PAY (FOR IT|THE) (AND (ADD|NOTE) (IT|THE) $sheet)? STOP"
_BUY_IF_YOU_LIKE = "(BUY (IT|THE)|YOU CAN (THE BUY|BUY IT)) (IF YOU THE? WISH)? (STOP|COMMA? THEN)"


def _with_speech(sentence: Sentence) -> Words:
    words = sentence.words
    return tagged(sentence.text, (), words.language, {}) if has(words.all, "SPEECH") else words


def _sums_in(sentences: Sequence[Sentence]) -> list[str]:
    """Each sum of gold that they name, once."""
    found = (each for sentence in sentences for each in _with_speech(sentence).find_all("N GOLD (?!$w)|$num SCORE"))
    amounts = (amount_of(each.words) for each in found if score_of(each.words) == "gold")
    return list(dict.fromkeys(filter(None, amounts)))


def _is_a_sum(meaning: Meaning) -> bool:
    return isinstance(meaning, Change) and meaning.score in ("gold", "meals")


def tie_sums_to_pronouns(sentences: Sequence[Sentence]) -> None:
    """`Add them to your sheet`, after a sum of gold."""
    for clause in ruling(sentences):
        if not isinstance(keep := clause.meaning, Keep) or keep.name.head:
            continue
        near = sentences[max(0, clause.sentence.place - 2) : clause.sentence.place + 1]
        before = ruling(near)[: ruling(near).index(clause)]
        earlier = next((each.meaning for each in reversed(before) if _is_a_sum(each.meaning)), None)
        if isinstance(earlier, Change) and (earlier.sign == "+") == keep.held:
            clause.meaning = replace(earlier, firmness=keep.firmness)
        elif any(_with_speech(each).find(_WORTH) for each in near):
            continue  # the pronoun is the thing, and not what it is worth
        elif len(sums := _sums_in(near)) == 1 and not (keep.held and has(clause.sentence.words.all, "BUY", "PAY")):
            clause.meaning = Change("gold", "+" if keep.held else "-", sums[0], firmness=keep.firmness)
            if any(each.words.find(_WITH_A_THING) for each in near):
                clause.sentence.doubt()


def keep_what_counts(sentences: Sequence[Sentence], belongings: Belongings) -> None:
    """The things that are only part of the story become narration, and the others take the book's own names."""
    _drop_how_to_buy(sentences)
    for clause in ruling(sentences):
        if any(_is_more_than_is_given(name, clause, belongings) for name in asked_for(clause.meaning)):
            clause.sentence.doubt()
        match clause.meaning:
            case Keep() as keep:
                clause.meaning = _kept(keep, clause, sentences, belongings)
            case Circumstance(name, is_held):
                governs = any(isinstance(each.meaning, Action) for each in clause.sentence.clauses)
                if governs and belongings.is_given_more_vaguely(name):
                    clause.sentence.doubt()
                condition = belongings.spelt(Holds(name) if is_held else Not(Holds(name)))
                clause.meaning = Provided(condition) if governs and belongings.flags(name) else Narration()
                if governs and clause.meaning == Narration() and FOR_SOME_ONLY.mark(clause):
                    clause.meaning = UNDERSTOOD  # nothing gives it, so every hero seems to be without it
                    clause.sentence.doubt()
            case Provided(condition=asked) as provided if asked:
                clause.meaning = replace(provided, condition=belongings.spelt(asked))
            case Question(Provided(condition=asked) as provided) if asked:
                clause.meaning = Question(replace(provided, condition=belongings.spelt(asked)))
            case Buy() as sale:
                clause.meaning = _for_sale(sale, sentences, belongings)
                if clause is clause.sentence.clauses[0] and Words(clause.words).at(0, "YOU BUY"):
                    clause.sentence.doubt()  # it is bought, where our format only offers it
    for sentence in sentences:
        for clause in sentence.clauses if sentence.words.find(_BUY_IF_YOU_LIKE) else ():
            if has(clause.words, "BUY", "WISH") and not isinstance(clause.meaning, Buy):
                clause.meaning = UNDERSTOOD


def _kept(keep: Keep, clause: Clause, sentences: Sequence[Sentence], belongings: Belongings) -> Keep | Narration:
    is_money = keep.held and bool(keep.name.head) and keep.name.stems <= _COINS
    if is_money and any(_is_a_sum(each.meaning) for each in ruling(sentences)):
        return UNDERSTOOD
    kept = None if is_money or (keep.held and is_only_handled(clause)) else belongings.applied(keep)
    may_be_another = not keep.held and belongings.is_given_more_vaguely(keep.name)
    if (kept is None and keep.firmness == "told") or (kept and _is_one_of_several(keep, kept)) or may_be_another:
        clause.sentence.doubt()
    return kept or Narration()


def _is_one_of_several(told: Keep, kept: Keep) -> bool:
    """An item is held or not, so to lose one of three pearls would lose them all."""
    return not told.held and told.name.count < kept.name.count and told.name.text.lower() != kept.name.text.lower()


def _drop_how_to_buy(sentences: Sequence[Sentence]) -> None:
    """`If you buy the lamp, pay for it` adds nothing to the sale of that lamp."""
    sold = [each.meaning.goods for each in ruling(sentences) if isinstance(each.meaning, Buy)]
    for sentence in sentences if sold else ():
        if found := sentence.words.are(_HOW_TO_BUY):
            name = name_of(found["what"], sentence.text, sentence.words.language)
            if any(isinstance(each, Keep) and are_alike(name, each.name) for each in sold):
                sentence.clauses[:] = [Clause(sentence, UNDERSTOOD)]


def _is_more_than_is_given(name: Name, asking: Clause, belongings: Belongings) -> bool:
    """`a lit lamp` or `another lamp`, where the book gives only `a lamp`."""
    flags = belongings.flags(name) if name.kind == "item" else []
    if not any(are_alike(name, flag) for flag in flags):
        return False
    return all(flag.stems < name.stems for flag in flags) or OF_ONE_MORE.mark(asking)


def _for_sale(sale: Buy, sentences: Sequence[Sentence], belongings: Belongings) -> Buy | Narration:
    is_a_shop = not sale.is_listed or any(each.words.find(_FOR_SALE) for each in sentences)
    if not is_a_shop or any(each.words.find(_BOUGHT_ON_THE_WAY) for each in sentences):
        return Narration()
    return replace(sale, goods=belongings.applied(sale.goods) or sale.goods) if isinstance(sale.goods, Keep) else sale


def is_same(one: Effect, other: Meaning) -> bool:
    if isinstance(one, Keep) and isinstance(other, Keep):
        return one.held == other.held and are_alike(one.name, other.name)
    return isinstance(one, Change) and isinstance(other, Change) and replace(one, firmness=other.firmness) == other


def count_once(sentences: Sequence[Sentence]) -> None:
    """`You find 5 gold pieces. Add 5 gold pieces to your sheet` is one gain, which happens where it is firmest."""
    clauses, has_one_way = ruling(sentences), len(targets_of(sentences)) == 1
    for place, clause in enumerate(clauses):
        if not isinstance(effect := clause.meaning, Effect) or effect.firmness == "told":
            continue
        following = clauses[place + 1 : place + 12]
        just_before = takewhile(lambda each: isinstance(each.meaning, Effect), reversed(clauses[:place]))
        before_any_way = takewhile(lambda each: has_one_way or not isinstance(each.meaning, Way), following)
        firmer = (each for each in before_any_way if getattr(each.meaning, "firmness", "") != "found")
        alike = (each for each in (*just_before, *firmer) if is_same(effect, each.meaning))
        is_told_again = any(not _are_two_sums(clause, each) for each in alike)
        if is_told_again or (effect.firmness == "found" and any(_leave_to(each, effect) for each in following)):
            clause.meaning = UNDERSTOOD


def _are_two_sums(one: Clause, other: Clause) -> bool:
    """The story counts out each of them, and calls neither `the 5 gold pieces`."""
    return (
        all(
            _is_a_sum(each.meaning)
            and getattr(each.meaning, "firmness", "") != "told"
            and Words(each.words).find("(?!THE) _ N (SCORE|GOLD)")
            for each in (one, other)
        )
        and one.sentence is not other.sentence
    )


def _leave_to(clause: Clause, found: Effect) -> bool:
    """What is found goes to `if you take it`, if this clause is that."""
    if not isinstance(wish := clause.meaning, Provided) or not wish.is_wish or wish.price:
        return False
    stand_ins = ("", *_MONEY) if isinstance(found, Change) else ("",)
    meant = [
        each for each in wish.gains if is_same(found, each) or (isinstance(each, Keep) and each.name.head in stand_ins)
    ]
    if meant:
        others = (each for each in wish.gains if each not in meant)
        clause.meaning = replace(wish, gains=(*others, replace(found, firmness="taken")))
    return bool(meant)


def name_prices(sentences: Sequence[Sentence], belongings: Belongings) -> None:
    for clause in ruling(sentences):
        if not isinstance(wish := clause.meaning, Provided) or not wish.is_wish:
            continue
        told = sentences[: clause.sentence.place + 1]
        price = [_paid(each, told, belongings) for each in wish.price]
        needed = (*wish.uses, *(each.name for each in wish.price if isinstance(each, Keep)))
        if any(map(belongings.is_given_more_vaguely, needed)):
            clause.sentence.doubt()
        match wish.condition:
            case Compare("gold", ">=", amount) if has(clause.words, "PAY", "GIVE"):
                wish, price = replace(wish, condition=None), [Change("gold", "-", str(amount))]
        gains = filter(None, (_gained(each, sentences, belongings) for each in wish.gains))
        clause.meaning = replace(
            wish,
            price=tuple(filter(None, price)),
            gains=tuple(gain for gain in gains if not any(is_same(gain, each.meaning) for each in ruling(told[:-1]))),
            uses=tuple(name for name in wish.uses if _is_needed(name, price, told, belongings)),
        )


def count_names_once(sentences: Sequence[Sentence]) -> None:
    """`If you take the sword, add the Moon Blade to your list` may gain one thing or two, so it is listed."""
    for taking, taken, noting, noted in gains_named_again(sentences):
        if are_alike(taken.name, noted.name):
            if isinstance(wish := taking.meaning, Provided) and taken.name.stems != noted.name.stems:
                taking.meaning = replace(wish, gains=tuple(each for each in wish.gains if each is not taken))
                noting.meaning = replace(noted, name=max(taken.name, noted.name, key=lambda name: len(name.stems)))
            continue
        before = sentences[max(0, noting.sentence.place - _IN_SIGHT) : noting.sentence.place]
        if not any(noted.name.stems <= set(stems_of(each.text)) for each in before):
            noting.sentence.doubt()


def _is_needed(name: Name, price: Sequence[Effect | None], told: Sequence[Sentence], belongings: Belongings) -> bool:
    """Whether a choice that uses it is only for a hero who has it. One that is there in the room may be for all."""
    is_paid = any(isinstance(each, Keep) and are_alike(name, each.name) for each in price)
    is_usual = is_the_usual_weapon(name) and not belongings.is_gear(name)
    if is_paid or is_usual or not belongings.flags(name):
        return False
    seen = (
        thing
        for sentence in told[-_IN_SIGHT:-1]
        for clause in unread(sentence)
        for thing, found in things_in(Words(clause.words, sentence.text, sentence.words.language))
        if found.words[0].tag == "A"
    )
    if any(are_alike(name, each) for each in seen):
        told[-1].doubt()
    return True


def _paid(price: Effect, told: Sequence[Sentence], belongings: Belongings) -> Effect | None:
    if price != SUM_NAMED_ABOVE:
        if isinstance(price, Change):
            return price
        if (kept := belongings.applied(price)) and _is_one_of_several(price, kept):
            told[-1].doubt()
        return kept
    sums = _sums_in(told)
    has_bare_sums = any(each.words.find("(COSTS|asks|wants|BE|FOR|demande|reclame) N $end") for each in told)
    if len(sums) + has_bare_sums > 1 and not any(_is_a_sum(each.meaning) for each in told[-1].clauses):
        told[-1].doubt()
    return Change("gold", "-", sums[0]) if len(sums) == 1 else None


def _gained(gain: Effect, sentences: Sequence[Sentence], belongings: Belongings) -> Effect | None:
    if isinstance(gain, Change):
        return gain
    if gain.name.head in _MONEY and len(sums := _sums_in(sentences)) == 1:
        return Change("gold", "+", sums[0], firmness="taken")
    return belongings.applied(gain)


def known_sums(sentences: Sequence[Sentence], *, with_gains: bool = True) -> set[str]:
    """The sums of gold that their rules give, take or ask for."""
    sums = set[str]()
    for clause in ruling(sentences):
        changes = (each for each in effects_in(clause.meaning) if isinstance(each, Change))
        sums |= {each.amount for each in changes if each.score == "gold" and (with_gains or each.sign != "+")}
        match clause.meaning:
            case Buy(price=amount) | Provided(condition=Compare("gold", _, amount)):
                sums.add(str(amount))
    return sums
