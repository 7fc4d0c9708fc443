"""The reader's screens."""

from tablee.base.i18n import catalogue, current_language
from tablee.book.pages import contexts, rereading
from tablee.book.reader import starting
from tablee.book.workshop.page import WORKSHOP
from tablee.engine import Turn
from tablee.kit.pages import Pages, Panel, Starter

_ = catalogue(__file__)


def open_our_adventure(turn: Turn) -> None:
    starting.open_book(turn, starting.our_adventure(current_language()), ours=True)
    starting.new_hero(turn)


PAGES = Pages(
    title=_.later("Gamebooks"),
    blurb=_.later("Books that play themselves, with the rules of Défis Fantastiques 28. Read ours, or open your own."),
    gm_title=_.later("Reader"),
    accent="dusk",
    icon="book",
    starters=[
        Starter("adventure", _.later("Play the adventure"), _.later("My adventure"), prepare=open_our_adventure),
        Starter("file", _.later("Open a book"), _.later("My book")),
    ],
    screen=Panel("book/screen.html", contexts.screen),
    question_help=Panel("book/question.html"),
    panels={
        "sheet": Panel("book/sheet.html", contexts.sheet),
        "rules": Panel("book/rules.html", contexts.sheet),
        "map": Panel("book/map.html", contexts.map_so_far),
        "seen": Panel("book/seen.html", rereading.seen),
        "reread": Panel("book/reread.html", rereading.reread),
        "text-size": Panel("book/text_size.html"),
        "hint": Panel("book/hint.html", gm_only=True),
        "advice": Panel("book/advice.html", contexts.hint, heavy=True, gm_only=True),
        "later": Panel("book/later.html", contexts.text, heavy=True),
        "odds": Panel("df28/fight_odds.html", contexts.odds, heavy=True),
        "settings": Panel("book/settings.html", gm_only=True),
    },
    tools=[WORKSHOP],
    styles_from=["df28"],
    quiet_log=True,
)
