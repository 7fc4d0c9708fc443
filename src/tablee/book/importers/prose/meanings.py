"""What a clause can mean: something to do, or something that governs what follows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from tablee.book.importers.monsters import Monster
from tablee.book.importers.prose.words import Word, Words
from tablee.book.program.state import OPPOSITES, Relation
from tablee.games.df28.hero import TOTALS


@dataclass(frozen=True)
class Name:
    """An item or a code word, in the words of one sentence."""

    text: str
    head: str
    """The stem of its noun. A pronoun has none."""
    stems: frozenset[str]
    kind: Literal["item", "word", "deed", "role"] = "item"
    stands_out: bool = False
    """It is in capitals or between quotes, as authors write the things that count."""
    count: int = 1
    content: str = ""
    """For a flask of oil, the stem of `oil`."""


PRONOUN = Name("", "", frozenset())
WEAPON = Name("weapon", "weapon", frozenset({"weapon"}))
"""Any of the book's weapons."""


@dataclass(frozen=True)
class Holds:
    name: Name


@dataclass(frozen=True)
class Compare:
    score: str
    relation: Relation
    other: int | str


@dataclass(frozen=True)
class Visited:
    paragraph: str
    """Nothing for the one that the sentence leads to."""


@dataclass(frozen=True)
class Not:
    part: "Condition"


@dataclass(frozen=True)
class Joined:
    joint: Literal["all", "any"]
    parts: tuple["Condition", ...]


Condition = Holds | Compare | Visited | Not | Joined


def opposite(condition: Condition) -> Condition:
    return condition.part if isinstance(condition, Not) else Not(condition)


def are_opposite(one: Condition, other: Condition) -> bool:
    return _plainly(opposite(one)) == _plainly(other)


def _plainly(condition: Condition) -> Condition:
    """One way to write each bound: 9 or less is not 10 or more."""
    match condition:
        case Not(part):
            return opposite(_plainly(part))
        case Compare(score, "<" | "<=" | "!=" as relation, other):
            return Not(_plainly(Compare(score, OPPOSITES[relation], other)))
        case Compare(score, ">", int(other)):
            return Compare(score, ">=", other + 1)
    return condition


def leaves(condition: Condition | None) -> list[Holds | Compare | Visited]:
    if isinstance(condition, Not):
        return leaves(condition.part)
    if isinstance(condition, Joined):
        return [leaf for part in condition.parts for leaf in leaves(part)]
    return [condition] if condition else []


Firmness = Literal["told", "taken", "found"]
"""The reader is told to write it down, or the story says that the hero takes it, or only finds it."""


@dataclass(frozen=True)
class Change:
    score: str
    sign: Literal["+", "-", "=", "restore"]
    amount: str = ""
    """A number or dice. Nothing stands for the dice that were just thrown."""
    beyond: bool = False
    firmness: Firmness = "told"
    is_per_point: bool = False
    """It happens as many times as the dice show."""
    only_lowers: bool = False
    """It sets the score only if the score is higher."""

    @property
    def is_welcome(self) -> bool:
        """A score of the book's own may be a curse."""
        return self.sign in ("+", "restore") and self.score.removeprefix("start_") in (*TOTALS, "gold", "meals")


@dataclass(frozen=True)
class Keep:
    name: Name
    held: bool = True
    firmness: Firmness = "told"


Effect = Change | Keep
ONE_MEAL = Change("meals", "-", "1")


@dataclass(frozen=True)
class Eat:
    count: int = 1
    hunger: tuple[Effect, ...] = ()
    heals: bool = True
    gain: int = 0
    """What it gives back, if not the usual."""


@dataclass(frozen=True)
class Buy:
    goods: Effect
    price: int
    is_listed: bool = False
    """Only its price is given."""


@dataclass(frozen=True)
class NoteNumber:
    number: str
    """Nothing for this paragraph's."""


NUMBER_ABOVE = "?"
"""In `make a note of this`, the number that was just named."""


@dataclass(frozen=True)
class Throw:
    dice: str = "2d6"
    tested: str = ""
    against: str = ""
    """The score that it is said to be compared with, when it is no test."""
    times: int = 1
    plus: int = 0
    """With no dice, what is added to the throw before."""
    for_some: tuple[Condition, str] | None = None
    """The dice that are thrown instead under a condition."""


@dataclass(frozen=True)
class Term:
    """A fight's term, by its keyword in `FIGHT_RULES`, or a `limit` on its rounds."""

    keyword: str
    value: str = ""
    rounds: str = ""
    wounds: int = 0
    """What a spell takes from a foe."""
    lasts: bool = False
    """It holds for every later fight."""
    while_unarmed: bool = False
    """It lasts only as long as the hero has no weapon."""
    word: str = ""
    """The code word under which it lasts, if another paragraph lifts it."""
    weapon: Name | None = None
    """It lasts only as long as the hero has this."""


@dataclass(frozen=True)
class Way:
    target: str = ""
    kind: Literal["numbered", "noted", "read on", "restart"] = "numbered"


@dataclass(frozen=True)
class End:
    won: bool = False


@dataclass(frozen=True)
class Foe:
    monster: Monster


Action = Change | Keep | Eat | Buy | NoteNumber | Throw | Term | Way | End | Foe


@dataclass(frozen=True)
class Provided:
    """If the hero is so, if the reader so wishes, or both."""

    condition: Condition | None = None
    is_wish: bool = False
    price: tuple[Effect, ...] = ()
    spell: str = ""
    gains: tuple[Effect, ...] = ()
    uses: tuple[Name, ...] = ()
    """Things that the hero needs for it, if they are items of the book."""


WISH = Provided(is_wish=True)


@dataclass(frozen=True)
class Unknown:
    """A condition that is not understood."""


@dataclass(frozen=True)
class Later:
    """The next time that something happens, in another paragraph."""


@dataclass(frozen=True)
class Passed:
    passed: bool
    of_luck: bool = False


@dataclass(frozen=True)
class Rolled:
    totals: frozenset[int]
    against: str = ""
    """With a score, the totals are -1, 0 and 1: below it, equal, above."""
    other: str = ""
    """A second score. The throw is compared with the lower of the two, or the higher."""
    takes_the_lower: bool = True


@dataclass(frozen=True)
class Event:
    """What may happen in a fight: `won`, `flee`, `slower`, `longer`, or a keyword of `FIGHT_EVENTS`."""

    kind: str
    number: int = 0
    repeats: bool = False


@dataclass(frozen=True)
class Vital:
    """If the hero is still alive, or is not."""

    alive: bool


@dataclass(frozen=True)
class Answer:
    """`If so`, and `if not` or `otherwise`."""

    yes: bool


Governor = Provided | Unknown | Later | Passed | Rolled | Event | Vital | Answer


@dataclass(frozen=True)
class Question:
    asks: Governor


@dataclass(frozen=True)
class Qualifier:
    """Says when or how the changes of its sentence apply."""

    kind: Literal[
        "fight", "onward", "each round", "beyond", "no gain", "free", "anyway", "unarmed", "lifted", "wielded"
    ]
    rounds: str = ""


@dataclass(frozen=True)
class Circumstance:
    """`Without a lantern`, which is a condition if the book has such an item, and `without a sound`, which is not."""

    name: Name
    is_held: bool


@dataclass(frozen=True)
class Narration:
    is_understood: bool = False
    """It speaks of rules, and asks for none."""


UNDERSTOOD = Narration(is_understood=True)
ANYWAY = Qualifier("anyway")
Meaning = Action | Governor | Question | Qualifier | Circumstance | Narration


@dataclass(eq=False)
class Sentence:
    place: int
    """Among those of its paragraph."""
    block: int
    line: int
    text: str
    words: Words
    is_bulleted: bool = False
    clauses: list["Clause"] = field(default_factory=list)
    guesses: list[list[Action]] | None = None
    """Once it is doubted, the ways in which it might be read."""

    def doubt(self, *guess: Action) -> None:
        """List it for the author."""
        self.guesses = self.guesses or []
        if guess and list(guess) not in self.guesses:
            self.guesses.append(list(guess))


@dataclass(eq=False)
class Clause:
    sentence: Sentence
    meaning: Meaning
    words: tuple[Word, ...] = ()
    joint: str = ""
    """The tag of what joins it to the clause before."""
    mood: Literal["plain", "may", "will"] = "plain"


def ruling(sentences: Sequence[Sentence]) -> list[Clause]:
    """The clauses that are more than narration."""
    return [clause for each in sentences for clause in each.clauses if not isinstance(clause.meaning, Narration)]


def targets_of(sentences: Sequence[Sentence]) -> list[str]:
    return [each.meaning.target for each in ruling(sentences) if isinstance(each.meaning, Way) and each.meaning.target]
