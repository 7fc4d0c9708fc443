"""Every word of the format, in English, then in French, then as people also write it."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from tablee.base.textfiles import fold

_SIGNS = {"−": "-", "–": "-", "—": "-", "’": "'"}


@cache
def _plain_character(character: str) -> str:
    return _SIGNS.get(character) or (fold(character) or " ")[0]


def plain(text: str) -> str:
    """Lower case without accents, and as long as the text, so that a match in one slices the other."""
    return text.lower() if text.isascii() else "".join(map(_plain_character, text))


class Keywords:
    """A family of keywords: each meaning with its spellings, separated by bars."""

    def __init__(self, **meanings: str) -> None:
        self.spellings = {meaning: tuple(spellings.split("|")) for meaning, spellings in meanings.items()}
        self._meanings = {plain(word): meaning for meaning, words in self.spellings.items() for word in words}
        longest_first = sorted(self._meanings, key=len, reverse=True)
        self._opening = re.compile(f"({'|'.join(map(re.escape, longest_first))})(?![a-z_])")

    def meaning(self, text: str) -> str | None:
        return self._meanings.get(plain(text.strip()))

    def opening(self, text: str) -> tuple[str | None, str]:
        """The meaning of the keyword that opens a text, and the rest."""
        found = self._opening.match(plain(text))
        return (self._meanings[found[1]], text[found.end() :].strip()) if found else (None, text)

    def words(self, meanings: Iterable[str] | None = None) -> list[str]:
        return [word for meaning in meanings or self.spellings for word in self.spellings[meaning]]

    def spelled(self, meaning: str, language: str) -> str:
        return self.spellings[meaning][language == "fr"]


FRONT_MATTER = Keywords(
    title="title|titre",
    language="language|langue|lang",
    author="author|auteur|autrice",
    cover="cover|couverture",
    doses="doses|doses",
    offset="offset|décalage",
    format="format|format",
    rules="rules|règles",
    skill="skill|habileté",
    stamina="stamina|endurance",
    luck="luck|chance",
    power="power|pouvoir",
    meals="meals|repas|provisions",
    gear="gear|équipement|equipment",
    potions="potions|potions|potion",
)

SYSTEMS = Keywords(df28="df28|df28", classic="classic|classiques|classique", none="none|aucune|aucun|aucunes")

POTIONS = Keywords(
    skill="skill|habileté|adresse",
    strength="strength|force|vigueur|stamina|endurance",
    fortune="fortune|fortune|bonne fortune|luck|chance",
)

SCORES = Keywords(
    skill="skill|habileté",
    stamina="stamina|endurance",
    luck="luck|chance",
    power="power|pouvoir",
    start_skill="starting skill|habileté de départ|initial skill|habileté initiale",
    start_stamina="starting stamina|endurance de départ|initial stamina|endurance initiale",
    start_luck="starting luck|chance de départ|initial luck|chance initiale",
    start_power="starting power|pouvoir de départ|initial power|pouvoir initial",
    meals="meals|repas|meal|provisions",
    doses="doses|doses|dose",
    gold="gold|or|gold pieces|gold piece|pièces d'or|pièce d'or",
)

SPELLS = Keywords(
    screen="screen|écran|protection|écran magique de protection|écran magique",
    illusion="illusion|illusion",
    handicap="handicap|handicap|weaken",
    levitation="levitation|lévitation",
    detection="detection|détection|finding",
    fire="fire|feu",
)

RULES = Keywords(
    take="take|prendre",
    drop="drop|perdre|lâcher|lose",
    note="note|noter",
    forget="forget|oublier",
    restore="restore|rétablir|restaurer",
    eat="eat|manger",
    go="go|aller|go to|aller à|aller au",
    test="test|tester|tenter|tentez|testez",
    roll="roll|lancer",
    buy="buy|acheter",
    offer="offer|proposer|offrir",
    win="win|victoire|gagner",
    die="die|mort|mourir",
    fight="fight|combat|combattre",
    dream_fight="dream fight|combat onirique|combat de rêve",
    duel="duel|duel",
    counter="counter|compteur",
    bonus="bonus|bonus",
    character="character|personnage",
    potion="potion|potion",
)

FIGHT_RULES = Keywords(
    as_one="as one|comme un seul",
    together="together|ensemble|all at once",
    attack="attack|attaque|attack strength|force d'attaque",
    foe_attack="foe attack|attaque adverse",
    fight_skill="fight skill|habileté au combat",
    damage="damage|dégâts",
    foe_damage="foe damage|dégâts adverses",
    each_round="each round|chaque assaut|à chaque assaut",
    spell="spell|sort",
    flee="flee|fuir|fuite",
    on="on|quand",
    no_luck="no luck|sans chance",
    with_luck="with luck|avec chance",
    no_bonus="no bonus|sans bonus",
    lasting="lasting|durable",
    no_damage="no damage|sans dégâts",
    fought_by="fought by|mené par|livré par",
)

FIGHT_EVENTS = Keywords(
    wounded="wounded|blessé|blessée|first wound|première blessure",
    foe_wounded="foe wounded|adversaire blessé",
    round="round|assaut",
    double="double|double",
    foe_double="foe double|double adverse",
    stamina="stamina|endurance|power|pouvoir",
    foe_stamina="foe stamina|endurance adverse|foe power|pouvoir adverse",
    defeat="defeat|défaite",
    won_within="won within|gagné en|victoire en",
    hit="hit|coup",
)

TAGS = Keywords(
    when="if|si",
    unless="unless|sauf|sauf si",
    once="once|une fois",
    spell="spell|sort",
    cost="cost|coût|prix|price",
    then="then|puis",
    hidden="hidden|caché|cachée",
    answer="answer|réponse",
    add="add|ajouter",
    switch="switch|bascule",
    beyond="beyond|au-delà",
    no_gain="no gain|sans gain",
    rounds="rounds|assauts|round|assaut",
    after="after|après",
    repeat="repeat|à volonté",
    mirror="mirror|miroir",
    damage="damage|dégâts",
    dream="dream|rêve",
    continued="continued|suite",
    no_magic="no magic|sans magie",
    no_meal="no meal|sans repas",
    no_potion="no potion|sans potion",
    number="number|numéro",
    title="title|titre",
    maximum="max|max|maximum",
    start="start|départ",
    hits="hits|coups",
    stake="stake|mise",
)

CONNECTIVES = Keywords(all="and|et", any="or|ou", negation="not|non|pas|sans|pas de", visited="visited|visité")

SMALL_WORDS = Keywords(
    carry_on="continue|continuer",
    against="against|contre",
    below="below|inférieur",
    equal="equal|égal",
    above="above|supérieur",
    at_most="at most|au plus",
    at_least="at least|au moins",
    otherwise="else|sinon|otherwise",
    any_item="any item|un objet au choix",
    but="except|sauf",
)

FAMILIES: Mapping[str, Keywords] = {
    "front matter": FRONT_MATTER,
    "rule sets": SYSTEMS,
    "potions": POTIONS,
    "scores": SCORES,
    "spells": SPELLS,
    "rules": RULES,
    "fight rules": FIGHT_RULES,
    "fight events": FIGHT_EVENTS,
    "tags": TAGS,
    "connectives": CONNECTIVES,
    "small words": SMALL_WORDS,
}
