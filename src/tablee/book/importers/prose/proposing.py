"""The lines that the review proposes for a listed sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tablee.book.importers.manuscript import written_choice
from tablee.book.importers.prose.fights import foe_line
from tablee.book.importers.prose.meanings import Action, Change, Eat, Effect, End, Foe, Holds, Keep, Sentence, Term, Way
from tablee.book.importers.prose.plan import Option, Surroundings
from tablee.book.importers.prose.spelling import Spelling, own_word

_MAX_PROPOSALS = 4


@dataclass(frozen=True)
class Choice:
    option: Option
    words: str

    @property
    def sentence(self) -> Sentence:
        return self.option.clauses[-1].sentence

    def with_tags(self, *tags: str) -> str:
        return written_choice(self.words, self.option.target, [*self.option.tags, *tags])


@dataclass(frozen=True)
class Proposer:
    section: str
    sentences: Sequence[Sentence]
    choices: Sequence[Choice]
    book: Surroundings

    def proposals(self, sentence: Sentence) -> list[list[str]]:
        guesses = [[line for each in guess for line in self._guessed(each)] for guess in sentence.guesses or ()]
        choices = (*self._with_prices(sentence), *self._with_visits(sentence), *self._with_effects(sentence))
        return [*choices, *guesses][:_MAX_PROPOSALS]

    def _guessed(self, action: Action) -> list[str]:
        """With no fight here, a term is more likely for the later ones."""
        spelling = self.book.spelling
        if isinstance(action, Way):
            return [written_choice(spelling.own("worked out"), action.target)]
        has_foes = any(isinstance(each.meaning, Foe) for sentence in self.sentences for each in sentence.clauses)
        if has_foes or not (isinstance(action, Term) and action.value[:1] in ("+", "-")):
            return _as_lines(action, spelling)
        word = own_word(f"{spelling.own('since')} {self.section}")
        bonus = f"{spelling.verb('bonus')} {spelling.term(action)[0]}"
        return [f"~ {spelling.effects([Keep(word)])}", " ".join(["~", bonus, *spelling.guard([Holds(word)])])]

    def _with_prices(self, sentence: Sentence) -> Iterator[list[str]]:
        """`The Knight asks for 5 gold pieces` may be the price of the one choice that names him."""
        spelling, lines = self.book.spelling, []
        is_gold = any(word.value == "gold" for word in sentence.words.all)
        for found in sentence.words.find_all("THE <who: $w> $in_clause{0,7}? <price: N>") if is_gold else ():
            naming = [each for each in self.choices if found["who"][0].text in each.words]
            if len(naming) == 1 and not naming[0].option.tags:
                price = spelling.price([Change("gold", "-", str(found.number("price")))])
                lines.append(naming[0].with_tags(spelling.tag("cost", price)))
        if lines:
            yield lines

    def _with_visits(self, sentence: Sentence) -> Iterator[list[str]]:
        """An `otherwise` that is not listed itself is settled with the condition that it answers."""
        if not (own := self._only_choice(sentence)):
            return
        visits = self.book.visits
        answers = (each for each in self.sentences if each.place == sentence.place + 1 and each.guesses is None)
        choices = [own, *filter(None, map(self._only_choice, answers))]
        for rank in range(len(visits.get(sentence, ()))):
            asking = (each for each in choices if len(visits.get(each.sentence, ())) > rank)
            yield [each.with_tags(*self.book.spelling.guard([visits[each.sentence][rank]])) for each in asking]

    def _with_effects(self, sentence: Sentence) -> Iterator[list[str]]:
        """What a doubted choice's sentence changes may be for those who take it."""
        spelling, own = self.book.spelling, self._only_choice(sentence)
        for guess in sentence.guesses or ():
            if own and (effects := [each for each in guess if isinstance(each, Effect)]):
                yield [own.with_tags(spelling.tag("then", spelling.effects(effects)))]

    def _only_choice(self, sentence: Sentence) -> Choice | None:
        own = [each for each in self.choices if each.sentence is sentence]
        return own[0] if len(own) == 1 else None


def _as_lines(action: Action, spelling: Spelling) -> list[str]:
    if isinstance(action, Term) and action.keyword != "limit":
        text, tags = spelling.term(action)
        return [" ".join(["~", text, *tags])]
    if isinstance(action, Effect) and getattr(action, "score", "") != "attack":
        return [f"~ {spelling.effects([action])}"]
    if isinstance(action, End):
        return [f"~ {spelling.verb('win' if action.won else 'die')}"]
    if isinstance(action, Foe):
        return [f"~ {foe_line(action, spelling)}"]
    return [f"~ {spelling.meal(action)}"] if isinstance(action, Eat) else []
