"""What the reader says."""

from tablee.base.i18n import Message, Text, catalogue, current_language, in_both_languages
from tablee.book.naming import with_article, without_article
from tablee.book.program import MAXIMA, Book
from tablee.book.reader import telling
from tablee.engine import Phrase, Wording
from tablee.engine.phrases import Case, when
from tablee.games.df28.telling import about_foe
from tablee.games.df28.wording import term

_ = catalogue(__file__)


def provisional(unconverted: int) -> str:
    """What goes with every chance in a book that has passages left to convert."""
    return _.plural(
        "Provisional chances: {count} passage of this book is not yet converted into rules.",
        "Provisional chances: {count} passages of this book are not yet converted into rules.",
        unconverted,
    )


class Score(Wording, prefix="book.score"):
    START_SKILL = _.later("starting Skill")
    START_STAMINA = _.later("starting Stamina")
    START_LUCK = _.later("starting Luck")
    START_POWER = _.later("starting Power")
    MEALS = _.later("Meals")
    DOSES = _.later("Doses of potion")
    GOLD = _.later("Gold")
    OF_THE_HERO = _.later("Your hero's {total}")


def score_name(book: Book, score: str) -> Phrase | str:
    if score not in MAXIMA and score != "gold":
        name = without_article(book.counters[score].name)
        return name[:1].upper() + name[1:]
    return Score[score.upper()]() if score.upper() in Score.__members__ else term(score)


def is_a_characters(book: Book, score: str) -> bool:
    return score in book.counters and book.counters[score].owner is not None


def about_score(book: Book, score: str) -> dict[str, Phrase | str]:
    """The values from which a sentence can count it: a counter's singular depends on the book's language."""
    name = score_name(book, score)
    return {"score": name, "language": book.language} if isinstance(name, str) else {"score": name}


def about_item(book: Book, name: str) -> dict[str, Text | str]:
    """Its name, and what a sentence calls it. In the other language, that is the name in quotation marks."""
    words = with_article(book, name)
    called = in_both_languages(
        lambda: words if words and current_language() == book.language else _("“{name}”", name=name)
    )
    return {"item": name, "called": called}


def _of_item(sentence: Message) -> tuple[Message, Case]:
    """Earlier versions stored only the name."""
    return (
        sentence,
        lambda values: None if "called" in values else sentence(called=_("{item:the}", item=values.get("item", "…"))),
    )


class Asked(Wording, prefix="book.asked"):
    AMOUNT = _.later("Roll {dice} for your {score}")
    HIDDEN_AMOUNT = _.later("Roll {dice}")
    TEST = _.later("Roll {dice} against your {score}: you need {value} or less")
    TEST_OF_A_CHARACTER = _.later("Roll {dice}: you need {value} or less ({score})")
    PROVISIONAL = _.later_plural(
        "{hint} · provisional: {count} passage to convert", "{hint} · provisional: {count} passages to convert"
    )
    TABLE = _.later("Roll {dice} to see what happens")


class Offered(Wording, prefix="book.offered"):
    """What a button says."""

    TEST_LUCK = _.later("Test your Luck")
    TEST = _.later("Roll {dice} against your {score}")
    ROLL = _.later("Roll {dice}")
    FIGHT = _.later("Fight")
    FIGHT_AS = about_foe(
        _.later("Fight as {foe}: Skill {skill}, Stamina {stamina}, Luck {luck}"),
        when(_.later("Fight as {foe}: Skill {skill}, Stamina {stamina}"), luck=0),
    )
    TEST_OF_A_CHARACTER = _.later("Roll {dice}: you need {value} or less ({score})")
    GO_ON = _.later("Go on")
    SPELL = _.later("{spell} spell, for 1 Power point")
    COSTS = telling.costing(_.later("costs {price}"))
    RAISES = _.later("{score} +{amount}")
    RESTORES = _.later("{score} back to its starting total")
    GIVES_UP = _of_item(_.later("you give up {called}"))


class Told(Wording, prefix="book.told"):
    OPENED = _.later("You open “{title}”.")
    ATTEMPT = _.later("Attempt {number}")
    TRIAL = _.later(
        "You try the book from “{paragraph}”, with Skill {skill}, Stamina {stamina}, Luck {luck} and Power {power}."
    )
    BEGUN = _.later("The story begins.")
    CLASSIC_TRIAL = _.later(
        "You try the book from “{paragraph}”, with Skill {skill}, Stamina {stamina} and Luck {luck}."
    )
    STORY_TRIAL = _.later("You try the book from “{paragraph}”.")
    CHOSE = _.later("{choice}")
    FOUND_SECRET = _.later("You have found a secret: {choice}")
    ROLLED = _.later("You roll {dice} and get {total}.")
    ROLLED_AGAINST = _.later("You roll {dice} and get {total}."), telling.rolled_against
    CHANGED = _.later("Your {score} score changes."), telling.count_changed
    CHARACTER_CHANGED = _.later("{score}: {after}, instead of {before}.")
    ROLLED_FOR_A_CHARACTER = _.later("You roll {dice} and get {total}. {score}: {value}.")
    TOOK = _of_item(_.later("You now have {called}."))
    DROPPED = _of_item(_.later("You no longer have {called}."))
    ATE = (
        _.later("You must eat a meal, which leaves you {count}."),
        when(_.later("You must eat a meal, the last of your provisions."), count=0),
    )
    STANDS_IN = about_foe(_.later("For this fight, you play {foe}."))
    HUNGRY = _.later("You must eat, and have no meal.")
    EXCUSED = _.later("You have already eaten here.")
    WON = _.later("You have won, and your adventure is complete!")
    DEAD = _.later("Your adventure ends here.")
    STUCK = _.later("No way is open to you, and your adventure ends here.")
    ENDLESS = _.later("The book goes round in a circle at “{paragraph}” without ever stopping. Tell its author.")
    WENT_BACK = _.later("You go back to “{paragraph}”.")
    SETTINGS = _.later("You change the settings.")
    REVISED = _.later("You read on in the new version of “{title}”.")
    RENAMED = _.later("The paragraph “{old}” is now called “{new}”.")
    FLAG_GONE = _.later("The book no longer knows “{name}”, so it leaves your sheet.")
    COUNTER_CAPPED = _.later("“{name}” now stops at {maximum}, so it falls from {value}.")
    FIGHT_RESTARTS = _.later("This fight has been rewritten, so it starts again. Your wounds remain.")


class Refused(Wording, prefix="book.refused"):
    NO_BOOK = _.later("Open a book first.")
    NOT_SET_OUT = _.later("Roll your hero and choose a potion first.")
    ALREADY_SET_OUT = _.later("This hero has already set out.")
    OVER = _.later("This adventure is over.")
    NOT_AT_CHOICES = _.later("There is something to settle here before you choose.")
    NOT_AT_A_STOP = _.later("Roll the dice first.")
    NOTHING_TO_ROLL = _.later("There is nothing to roll or fight here. Make a choice.")
    NO_SUCH_CHOICE = _.later("That choice is not offered here.")
    PAGE_TURNED = _.later("The page has been turned since.")
    NOTHING_HAPPENS = _.later("Nothing happens.")
    NO_MEAL_HERE = _.later("You cannot eat here.")
    NO_POTION_HERE = _.later("You cannot drink your potion here.")
    NO_SUCH_POTION = _.later("This book does not offer that potion.")
    NO_SUPPLIES = _.later("This book has no meals and no potions.")
    NEW_TOTALS = _.later("The new version is played with totals that your hero does not have.")
    NO_GOING_BACK = _.later("Going back is turned off in the settings.")
    NOWHERE_TO_GO_BACK = _.later("There is no earlier choice to go back to.")
    PARAGRAPH_GONE = _.later("You are at the paragraph “{name}”, which the new version no longer has.")
    STOP_GONE = _.later("You are at the roll or fight of line {line}, which “{name}” no longer has in the new version.")
    NOTHING_FITS = _.later("None of your earlier choices fits it either.")
    NOT_SEEN = _.later("You can mark only a paragraph that you have read.")
    TOO_MANY_BOOKMARKS = _.later("A book holds at most {limit} bookmarks. Remove one first.")


class Closed(Wording, prefix="book.closed"):
    """Why a choice cannot be taken."""

    NEEDS_ITEM = _of_item(_.later("You need {called}."))
    NEEDS_SOMETHING = _.later("You need something that you do not have.")
    NOT_WITH = _of_item(_.later("You must not have {called}."))
    AT_LEAST = _.later("Your {score} score is too low."), telling.at_least
    AT_MOST = _.later("Your {score} score is too high."), telling.at_most
    EXACTLY = _.later("Your {score} score does not allow it."), telling.exactly
    ANYTHING_BUT = _.later("Your {score} score does not allow it."), telling.anything_but
    EITHER = _.later("{first} Failing that, {second:low}")
    NO_MAGIC = _.later("Magic does not work here.")
