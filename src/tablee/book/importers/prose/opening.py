"""What a manuscript's introduction says of the hero: the starting dice, the gear, the provisions and the potions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tablee.book.compiler.effects import read_amount
from tablee.book.compiler.keywords import POTIONS
from tablee.book.importers.prose.house_rules import list_house_rules, speaks_of_meals
from tablee.book.importers.prose.meanings import Change, Eat, Keep, Name, Sentence
from tablee.book.importers.prose.things import amount_of, listed_apart, name_of, score_of, with_bonus
from tablee.book.importers.prose.words import Word, Words, has
from tablee.games.df28.hero import MAX_TOTAL, TOTALS

_THROW = "ROLL $num DICE | D"
_BONUS = "(ADD|PLUS|MORE|adding) <number: N>"
_FIXED_TOTAL = (
    "<score: SCORE> TOTAL? (OF START|START)? (BE OF?|OF|COLON|starts FOR|commence TO|vaut) <value: N> "
    "(?!DICE|POINTS? (OF|FROM)|TO)"
)
_NOT_GEAR = ("adventur", "aventur", "minimum", "mission", "quest", "quet", "potion", "journey", "voyag", "bag", "sac")
_STARTS_WITH = (
    "YOU WILL? ((start|begin|set (out|FROM)|commencez|commences|partez|pars|debutez) $safe{0,6}? "
    "(WITH|carrying|muni[e] OF)|TAKE|HAVE OF?|"
    "BE (armed|equipped|dressed|arme[e]|equipe[e]|muni[e]) (WITH|OF|IN)) COLON? <what: (?=A|N|YOUR|OF) $some_goods>"
)
_LISTED_GEAR = "WITH (THE|YOUR) (following)? SHEET suivant? COLON <what: $all_goods>"
_IN_THE_BAG = "YOUR (BAG|SHEET) (contains|contient|holds|comprend|consists OF|se compose OF) COLON? <what: $some_goods>"
_GIVEN_A_SUM = "GIVE YOU|YOU GIVE|YOU (start|begin|commencez|commences|partez|GAIN|HAVE|BE carrying)|SCORE FOR N"
_MORE_GEAR = "(as|comme|FOR|IN guise OF)? YOUR? (weapon|arme)? COMMA? AND <what: (?=A|N) $some_goods> (?=$end|TO|FOR)"
_SURELY_GEAR = (
    "start|begin|set|commencez|commences|partez|pars|debutez|START|equipped|equipe[e]|armed|arme[e]|muni[e]|BAG|SHEET"
)
_DOSES = "(contains|contient|enough FOR|holds) $safe{0,3} <count: N> (measures|doses|mesures|SCORE)"
_HUNGER = "IF _{0,4} NOT _{0,2} SCORE _{0,14} (LOSE|DEDUCT|REDUCE) _{0,5} <amount: N> POINTS?"
_ONLY_WHEN_TOLD = re.compile(
    r"only (?:eat|be eaten|rest and eat)[^.]{0,40}(?:when|where|if)[^.]{0,40}(?:text|instruct|allow|told)|"
    r"(?:eat|meal)[^.]{0,30}only (?:when|where|if)[^.]{0,40}(?:text|instruct|allow|told)|"
    r"(?:manger|repas)[^.]{0,30}(?:que|uniquement|seulement) (?:lorsque|quand|si)[^.]{0,40}(?:texte|autoris|indiqu|"
    r"permet)",
    re.IGNORECASE,
)


@dataclass
class Outset:
    dice: dict[str, str] = field(default_factory=dict)
    """By total."""
    counters: dict[str, int] = field(default_factory=dict)
    """Gold, meals and the book's own scores."""
    gear: list[Name] = field(default_factory=list)
    maybe_gear: list[Name] = field(default_factory=list)
    """What the story says that the hero has, which is gear if the book asks for it."""
    unsure: list[tuple[Sentence, str]] = field(default_factory=list)
    """Sums of which it is not said that the hero has them, each with its score."""
    potions: list[str] = field(default_factory=list)
    doses: int = 1
    meal: Eat = field(default_factory=Eat)
    eats_only_when_told: bool = False


def potion_in(words: Words) -> list[str]:
    found = words.find_all("potion[s] (OF|SCORE) THE? bonne? <kind: _>")
    return [kind for each in found if (kind := POTIONS.meaning(each["kind"][0].text))]


def read_outset(sentences: Sequence[Sentence]) -> Outset:
    outset, understood = Outset(), set[Sentence]()
    for sentence in sentences:
        understood.update(_read_dice(sentence, sentences, outset))
        readers = (_read_fixed_totals, _read_belongings, _read_potions, _read_meals)
        if any([read(sentence, outset) for read in readers]):  # noqa: C419 - each of them must run
            understood.add(sentence)
    list_house_rules(sentences, understood)
    return outset


def _read_potions(sentence: Sentence, outset: Outset) -> bool:
    outset.potions += [kind for kind in potion_in(sentence.words) if kind not in outset.potions]
    found = sentence.words.find(_DOSES)
    if not found or score_of(found.words) not in ("", "doses"):
        return False
    outset.doses = min(found.number("count"), 9)
    return True


def _read_meals(sentence: Sentence, outset: Outset) -> bool:
    words, usual = sentence.words, outset.meal
    outset.eats_only_when_told |= bool(_ONLY_WHEN_TOLD.search(" ".join(sentence.text.split())))
    if not speaks_of_meals(words):
        return False
    if words.find("SCORE _{0,4} WITHOUT (gaining|GAIN|WIN) _{0,2} SCORE"):
        outset.meal = replace(outset.meal, heals=False)
    if (hunger := words.find(_HUNGER)) and any(word.value == "stamina" for word in words.all):
        outset.meal = replace(outset.meal, hunger=(Change("stamina", "-", str(min(hunger.number("amount"), 99))),))
    return outset.meal is not usual


def _scores_in(words: Sequence[Word]) -> list[str]:
    return list(
        dict.fromkeys(
            str(word.value)
            for word in words
            if word.tag == "SCORE" and word.value not in ("attack", "gold", "meals", "doses")
        )
    )


def _read_fixed_totals(sentence: Sentence, outset: Outset) -> bool:
    fixed = [each for each in sentence.words.find_all(_FIXED_TOTAL) if each.number("value") <= MAX_TOTAL]
    if not fixed or sentence.words.find("IF|WHEN|NOT|LOSE|LESS|MORE|reaches|N (TO|OR) N|REDUCE|RAISE|GAIN|DEDUCT"):
        return False
    for each in fixed:
        _set_total(score_of(each["score"]), str(each.number("value")), sentence, outset)
    return True


def _read_dice(sentence: Sentence, sentences: Sequence[Sentence], outset: Outset) -> Iterator[Sentence]:
    """Each throw, with its score: `Skill: roll one die`, or `roll one die and add 6: this is your Skill`.

    It gives the sentences that it has read.
    """
    words, throws = sentence.words.all, list(sentence.words.find_all(_THROW))
    for rank, throw in enumerate(throws):
        before = words[throws[rank - 1].end if rank else 0 : throw.start]
        said = list(words[throw.start : throws[rank + 1].start if throws[rank + 1 :] else None])
        later = _going_on(before, said, sentence, sentences) if throw is throws[-1] else []
        said += [word for each in later for word in each.words.all]
        names_come_first = bool(_scores_in(words[: throws[0].start]))
        scores = _scores_in(before if names_come_first else said)
        if not scores or not _makes_a_total(before, said):
            continue
        yield from (sentence, *later)
        if dice := _dice_of(throw.words, Words(said)):
            for score in scores:
                _set_total(score, dice, sentence, outset)
        if any(score not in TOTALS or (not dice and score not in outset.dice) for score in scores):
            sentence.doubt()


def _going_on(
    before: Sequence[Word], own: Sequence[Word], sentence: Sentence, sentences: Sequence[Sentence]
) -> list[Sentence]:
    """A throw's words go on until its score and what to add are both told."""
    said, taken = list(own), []
    for later in sentences[sentence.place + 1 : sentence.place + 3]:
        is_all_told = _scores_in([*before, *said]) and has(said, "ADD", "PLUS")
        if is_all_told or later.block != sentence.block or later.words.find(_THROW):
            break
        said += later.words.all
        taken.append(later)
    return taken


def _makes_a_total(before: Sequence[Word], said: list[Word]) -> bool:
    """The introduction also explains tests and fights, with dice."""
    if has([*before, *said], "IF", "FOE", "TEST", "LESS", "EQUAL", "WOUND"):
        return False
    if any(word.value == "attack" for word in said):
        return False
    return bool(Words(said).find(_BONUS) or Words(said).find("BE YOUR|YOUR START|determine|determiner|START"))


def _dice_of(throw: Sequence[Word], said: Words) -> str | None:
    """None for a sum that our format cannot write."""
    dice = (amount_of(throw[-2:] if has(throw, "DICE") else throw) or "").partition("+")[0]
    if said.find("halve|half|divide|divisez|moitie"):
        dice = "1d3" if dice == "1d6" and said.find("up|superieur|MORE") else ""
    if not dice or said.find("multiply|multipliez|double|doublez|DEDUCT|N (TO|OR) N (COMMA|COLON)"):
        return None
    bonus = said.find(_BONUS)
    return with_bonus(dice, bonus.number("number") if bonus else 0)


def _set_total(score: str, dice: str, sentence: Sentence, outset: Outset) -> None:
    """A second, different start shows that the book has several heroes."""
    amount = read_amount(dice)
    if score in TOTALS and amount.count + amount.plus >= 1 and amount.count * amount.sides + amount.plus <= MAX_TOTAL:
        if outset.dice.setdefault(score, dice) != dice:
            sentence.doubt()
    elif score not in (*TOTALS, "attack", "doses") and not amount.count:
        outset.counters.setdefault(score, amount.plus)


def _read_belongings(sentence: Sentence, outset: Outset) -> bool:
    counted = len(outset.counters)
    limit = sentence.words.find("COMMA? (AND|BUT) YOU? (NOT|CAN)")
    words = sentence.words.part(0, limit.start) if limit else sentence.words
    if has(words.all, "IF", "NOT", "CAN", "LATER", "EACH"):
        return False
    for clause in sentence.clauses:
        if isinstance(kept := clause.meaning, Keep) and not has(clause.words, "TOTAL"):
            outset.gear += [kept.name] if kept.held and kept.firmness == "told" and kept.name.head else []
    given = words.find(_LISTED_GEAR) or words.find(_STARTS_WITH) or words.find(_IN_THE_BAG)
    _read_sums(
        sentence, words, outset, is_told=bool(given or has(words.all, "NOTE", "ADD") or words.find(_GIVEN_A_SUM))
    )
    if given:
        more = words.at(given.end, _MORE_GEAR)
        parts = [*listed_apart(given["what"]), *listed_apart(more["what"] if more else ())]
        goods = [part for part in parts if not Words(part).find("$coins")]
        names = [name_of(part, words.sentence, words.language) for part in goods]
        gear = outset.gear if words.find(_SURELY_GEAR) else outset.maybe_gear
        gear.extend(name for name in names if name.head and name.head not in _NOT_GEAR)
    return len(outset.counters) > counted


def _read_sums(sentence: Sentence, words: Words, outset: Outset, *, is_told: bool) -> None:
    """Gold, meals and own scores. `is_told` is whether the sentence says that the hero has them."""
    for each in words.find_all("<count: N> (POINTS OF?)? <score: SCORE>"):
        if (score := score_of(each["score"])) in (*TOTALS, "attack", "doses"):
            continue
        if is_told:
            outset.counters.setdefault(score, min(each.number("count"), 999 if score == "gold" else 99))
        elif score not in outset.counters:
            outset.unsure.append((sentence, score))
