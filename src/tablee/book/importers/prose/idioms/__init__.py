"""Rules that take several sentences, or several paragraphs, to tell.

Each reader matches whole sentences or clauses, and gives them a meaning that the other steps can plan. What those
cannot write, it adds to the plan afterwards. A rule of which any part is missing stays listed.
"""

from collections.abc import Mapping, Sequence

from tablee.book.importers.prose.idioms.contests import read_contests
from tablee.book.importers.prose.idioms.draughts import read_draughts
from tablee.book.importers.prose.idioms.forfeits import read_forfeits
from tablee.book.importers.prose.idioms.hits import read_hits
from tablee.book.importers.prose.idioms.reading import Idioms
from tablee.book.importers.prose.idioms.recurring import read_recurring_foes
from tablee.book.importers.prose.idioms.riddles import read_riddles
from tablee.book.importers.prose.idioms.stand_ins import read_stand_ins
from tablee.book.importers.prose.idioms.wagers import read_wagers
from tablee.book.importers.prose.idioms.watched import read_watched_fights
from tablee.book.importers.prose.meanings import Sentence
from tablee.book.importers.prose.opening import Outset

# A wager may be on a watched fight or on a riddle, so it comes after them.
_READERS = (
    read_contests, read_draughts, read_forfeits, read_hits, read_riddles, read_watched_fights, read_wagers,
    read_stand_ins, read_recurring_foes,
)  # fmt: skip


def read_idioms(story: Mapping[str, Sequence[Sentence]], outset: Outset, language: str) -> Idioms:
    idioms = Idioms(story, outset, language)
    for read in _READERS:
        read(idioms)
    return idioms
