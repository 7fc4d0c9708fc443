"""The story often has a thing picked up, held out or received without its being the hero's from then on."""

from tablee.book.importers.prose.meanings import Clause, Keep
from tablee.book.importers.prose.words import Words, has

_STILL_KEPT = (
    "$break|AND|OR|BUT|THEN|IF|UNLESS|WAY|SPEECH|THAT|WITH|as|before|WHEN|DURING|WITHOUT|LESS|IN (?!YOUR|THE)|"
    "(FROM|OF) (?!YOUR|$end)|FOR (YOUR|THE|LATER|A|N|IT)|TO (YOUR BAG|fond|sol|terre)|PLACE OF|too|anyway|comme|"
    "TO THE (taille|ceinture|cou)"
)
"""What may follow the thing's name."""
_PACKED = "IN (YOUR (BAG|pocket|belt|ceinture)|THE (table|sol|cadavre|corps|coffre))"
_GRIPPING = ("grab", "seize", "saisissez", "grabbing", "seizing")
_THEN_KEPT = "(AND|THEN|COMMA) YOU? THE? (PUT|TAKE|NOTE|ADD|leave|run|FLEE|hurry|dash|quittez|partez|sortez|courez)"
_MISSILES = ("arrow", "dart", "bolt", "flech", "carreau", "javelot", "lanc", "spear")


def is_only_handled(clause: Clause) -> bool:
    """`You take it off`, `you take the sword by the hilt` and `you grab the rope and climb` gain nothing."""
    keep, words = clause.meaning, clause.sentence.words
    if not isinstance(keep, Keep) or keep.firmness != "taken" or not clause.words or clause.words[-1] not in words.all:
        return False
    own, after = Words(clause.words), words.all.index(clause.words[-1]) + 1
    if own.find("(TAKE|GAIN) (YOUR|out|down|back)") or _is_anothers(clause, after):
        return True
    if has(clause.words, "GAIN") and not keep.name.stems.isdisjoint(_MISSILES) and keep.name.count == 1:
        return True
    if any(word.text.lower() in _GRIPPING for word in clause.words) and not words.find(_THEN_KEPT):
        return not words.at(after, "STOP|FROM")
    is_told_where = words.at(after, f"{_STILL_KEPT}|{_PACKED}") or words.all[after].tag.endswith(("ing", "ly", "ment"))
    return has(clause.words, "TAKE", "GIVE", "GAIN") and not is_told_where


def _is_anothers(clause: Clause, after: int) -> bool:
    """`Snatching a knife, he lunges`, or `the guards turn, pick up their spears and charge`."""
    words = clause.sentence.words
    if words.language != "en" or has(clause.words, "YOU"):
        return False
    if clause.words[0].tag.endswith("ing") or clause.words[0].text.lower().endswith("ing"):
        return not has(words.all, "YOU") or bool(words.at(after, "$in_clause* COMMA (THE|he|she|they|IT)"))
    return (
        clause.joint == "COMMA" and not has(words.all[:after], "YOU", "IF") and has(words.all[:1], "THE", "N", "they")
    )
