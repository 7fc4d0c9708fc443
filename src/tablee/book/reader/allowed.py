"""What a reader may do, and when: the book's own limits, then those of the rules. Commands and pages ask here."""

from typing import Literal

from tablee.book.reader.state import Reading, Settings, Situation, Waypoint
from tablee.book.reader.wording import Refused
from tablee.engine import Phrase, World
from tablee.games.df28.rules import allowed as rules

Act = Literal["set_out", "choose", "proceed", "eat", "drink", "take_draught", "fight", "go_back"]


def require(world: World, act: Act) -> None:
    rules.refuse(why_not(world, act))


def why_not(world: World, act: Act) -> Phrase | None:
    """Opening a book, rolling a new hero, an author's trial and the settings are never closed."""
    if act == "set_out":
        rules.hero_of(world)
        return Refused.ALREADY_SET_OUT() if world.first(Reading) else None
    if act == "go_back":
        if not world.only(Settings).going_back:
            return Refused.NO_GOING_BACK()
        return None if world.first(Waypoint) else Refused.NOWHERE_TO_GO_BACK()
    now = Situation.of(world)
    if now.reading.fate:
        return Refused.OVER()
    match act:
        case "choose":
            return Refused.NOT_AT_CHOICES() if now.step else None
        case "proceed":
            return rules.why_not(world, "turn_page") or (None if now.step else Refused.NOTHING_TO_ROLL())
        case "eat" | "drink" if not now.book.rules.has_hero:
            return Refused.NO_SUPPLIES()
        case "eat" | "drink" | "take_draught" if not now.at_stop:
            return Refused.NOT_AT_A_STOP()
        case "eat":
            return rules.why_not(world, "eat") or (Refused.NO_MEAL_HERE() if not now.paragraph.allows_meal else None)
        case "drink":
            return rules.why_not(world, "drink") or (Refused.NO_POTION_HERE() if now.paragraph.no_potion else None)
        case "take_draught":
            return rules.why_not(world, "turn_page") or (Refused.NO_POTION_HERE() if now.paragraph.no_potion else None)
        case "fight":
            return rules.why_not(world, "fight")
