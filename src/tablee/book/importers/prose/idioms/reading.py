"""What the idioms of one book have found, until it is written."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from tablee.book.importers.manuscript import Manuscript
from tablee.book.importers.prose.meanings import Sentence
from tablee.book.importers.prose.opening import Outset
from tablee.book.importers.prose.plan import Plan


class Idioms:
    def __init__(self, story: Mapping[str, Sequence[Sentence]], outset: Outset, language: str) -> None:
        self.story, self.outset, self.language = story, outset, language
        self.amendments: defaultdict[str, list[Callable[[Plan], None]]] = defaultdict(list)
        self.declarations: dict[str, int] = {}
        """The lines that go before the first paragraph, each with its line in the manuscript."""

    def amend(self, plan: Plan) -> None:
        for amendment in self.amendments[plan.name]:
            amendment(plan)

    def declare(self, book: Manuscript) -> None:
        for text, line in self.declarations.items():
            book.rule(line, text)
