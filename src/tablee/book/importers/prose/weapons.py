"""A weapon's bonus, which holds `when you use it`."""

from collections.abc import Sequence
from dataclasses import replace

from tablee.book.importers.prose.belongings import WEAPONS, Belongings
from tablee.book.importers.prose.meanings import Change, Narration, Qualifier, Sentence, Term
from tablee.book.importers.prose.things import name_of, stem

_OTHER_THINGS = (
    "potion|scroll|parchemin|powder|poudre|oil|huile|ointment|onguent|poison|A fois|"
    "WHEN (?!YOU|using|used|wielding|wielded)"
)
_NOT_YET_HELD = "BUY|PAY|COSTS|IF|sell|sells|sale|vend|vendre|OR"
_KEYWORDS = {"attack": "attack", "skill": "fight_skill"}
_WEAPON_STEMS = frozenset(map(stem, (*WEAPONS, "weapon", "blade", "arme", "lame")))


def read_weapon_bonuses(sentences: Sequence[Sentence], belongings: Belongings) -> None:
    """Nobody leaves a better weapon unused, so its bonus lasts. Any other thing's words go back to being narration."""
    for sentence in sentences:
        for clause in (each for each in sentence.clauses if each.meaning == Qualifier("wielded")):
            near = sentences[max(0, sentence.place - 3) : sentence.place + 1]
            named = [
                name
                for each in near
                for found in each.words.find_all("(A|THE|YOUR) ($name|ROLL)")
                if not _WEAPON_STEMS.isdisjoint((name := name_of(found.words, each.text, each.words.language)).stems)
            ]
            rules = [each for each in sentence.clauses if isinstance(each.meaning, Change | Term)]
            terms = [term for each in rules if (term := _as_a_bonus(each.meaning))]
            if not (named and rules and len(terms) == len(rules)) or any(
                each.words.find(_OTHER_THINGS) for each in near
            ):
                clause.meaning = Narration()
                continue
            held = next((flags[0] for name in named if len(flags := belongings.flags(name)) == 1), None)
            if held is None and any(each.words.find(_NOT_YET_HELD) for each in near):
                clause.meaning = Narration()
                continue
            clause.meaning = Qualifier("onward")
            for rule, term in zip(rules, terms, strict=True):
                rule.meaning, rule.mood = replace(term, weapon=held), "plain"


def _as_a_bonus(meaning: object) -> Term | None:
    match meaning:
        case Change(score, "+", amount) if score in _KEYWORDS and amount.isdecimal() and 0 < int(amount) < 10:
            return Term(_KEYWORDS[score], f"+{amount}")
    return None
