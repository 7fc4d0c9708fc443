"""What the Review tab shows: one item in its paragraph, and the list that it comes from."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any, Literal

from annotated_types import MaxLen

from tablee.base.i18n import InputError, catalogue
from tablee.base.textfiles import fold, shortened
from tablee.book.compiler.keywords import SPELLS
from tablee.book.compiler.layout import LINK
from tablee.book.files import read_source
from tablee.book.program import MAXIMA, STAKE, Book
from tablee.book.review import lines as one
from tablee.book.review import words
from tablee.book.review.deciding import NO_FIGHT, taken_over
from tablee.book.review.items import Item, choice_like, dead_ends, items_of, proposals_of, rules_of
from tablee.book.review.parts import Line, Parts
from tablee.book.review.ranking import ranked
from tablee.book.review.reading import read_rule
from tablee.games.df28.hero import TOTALS
from tablee.kit.pages import Context, Visit

_ = catalogue(__file__)

MAX_LISTED = 1500

ItemId = Annotated[str, MaxLen(100)]


@dataclass(frozen=True)
class Asked:
    text: str = ""
    """The compiler states its limit."""
    is_seen: bool = True
    """A hidden tab needs only its count."""
    list: Literal["open", "converted", "decided"] = "open"
    item: ItemId = ""
    skipped: Annotated[tuple[ItemId, ...], MaxLen(20_000)] = ()


def review(visit: Visit) -> Context:
    asked = visit.read(Asked)
    try:
        source = read_source("book.md", asked.text.encode(errors="replace"))
        drafted = source.draft()
    except InputError:
        # The Problems tab says why.
        return {"state": "unreadable"}
    if source.conversion:
        return {"state": "foreign"}
    book, parts = drafted.book, Parts(source.text)
    items = items_of(parts, dead_ends(drafted))
    lists = {
        "open": [item for item in items if item.is_open],
        "converted": [item for item in items if item.kind == "correction" and item.line and item.line.said is not None],
        "decided": [item for item in items if item.decision and not item.is_lost],
    }
    counts = {name: len(listed) for name, listed in lists.items()}
    lost = [item for item in items if item.is_lost]
    summary = {"counts": counts, "lost_count": len(lost), "unconverted": book.unconverted}
    if not asked.is_seen:
        return {"state": "hidden", **summary}
    skipped = {name: rank for rank, name in enumerate(asked.skipped)}
    ranks = {each.item.id: each for each in ranked(book, lists["open"])}
    lists["open"] = sorted((each.item for each in ranks.values()), key=lambda item: skipped.get(item.id, -1))
    first = lists["open"][:1] if asked.list == "open" else []
    shown = next(iter([*(item for item in items if item.id == asked.item and not item.is_lost), *first]), None)
    rank = ranks.get(shown.id) if shown else None
    return {
        "state": "shown",
        **summary,
        "list": asked.list,
        "has_errors": bool(drafted.errors),
        "rows": [_row(item, parts, book) for item in lists[asked.list][:MAX_LISTED]],
        "lost": [_row(item, parts, book) for item in lost[:MAX_LISTED]],
        "defeats": [_row(item, parts, book) for item in lists["open"] if item.is_guessed_defeat][:MAX_LISTED],
        "card": shown and _card(shown, items, parts, book),
        "reasons": [words.PLACES[rank.place], *filter(None, [words.STAKES.get(rank.stake)])] if rank else [],
        "offered": shown and _offered(shown, book),
    }


def _row(item: Item, parts: Parts, book: Book) -> dict[str, Any]:
    rules = [] if item.is_open else [_in_words(line, item, book) for line in rules_of(item, parts)]
    name = item.decision.lost_from if item.decision and item.is_lost else item.part.name
    subject = one.readable(item.decision.subject if item.decision else item.sentence)
    return {"id": item.id, "name": name, "sentence": shortened(subject, 240), "rules": rules}


def _in_words(line: str, item: Item, book: Book) -> str:
    rule = read_rule(line, book.flags)
    return words.in_words(rule, is_quoted=_is_quoted(rule.choice, item))


def _is_quoted(choice: str, item: Item) -> bool:
    return one.words_of(choice) == one.words_of(item.sentence)


def explained(lines: Sequence[str], item: Item, book: Book) -> list[str]:
    """These lines in plain words, and what they would do to the paragraph's choices."""
    taken = {choice: None for line in lines for choice in taken_over(item.part, item.sentence, line)}
    gone = _("“{words}” is then no longer for the reader to choose")
    return [
        *(_in_words(line, item, book) for line in lines),
        *(gone.format(words=words.choice_words(choice.prose)) for choice in taken),
    ]


def _fields(lines: Sequence[str], item: Item, book: Book) -> list[dict[str, Any]]:
    found = []
    for line in lines:
        rule = read_rule(line, book.flags)
        if (link := LINK.fullmatch(rule.choice)) and not choice_like(item.part, line):
            rule = replace(rule, choice="", name=link[1], target=link[2])
        found.append(asdict(rule))
    return found


def _card(item: Item, items: Sequence[Item], parts: Parts, book: Book) -> dict[str, Any]:
    rules = rules_of(item, parts)
    proposals = proposals_of(item) if item.is_open else []
    blocks = _blocks(item, [each for each in items if each.part is item.part], book)
    return {
        "item": item,
        "line": parts.line_number(item.part, item.first),
        "sentence": one.readable(item.sentence),
        "blocks": blocks,
        "is_found": any(block["marked"] for block in blocks),
        "guessed": one.keyword_of(item.line.text) if item.kind == "ending" and item.line else None,
        "rules": [_in_words(line, item, book) for line in rules],
        "fields": _fields(rules, item, book),
        # A sentence that is a choice most often needs a condition or a price.
        "blank": _fields([choice.text for choice in item.part.choices if _is_quoted(choice.prose, item)], item, book),
        "proposals": [_proposal(lines, item, book) for lines in proposals],
    }


def _proposal(lines: Sequence[str], item: Item, book: Book) -> dict[str, Any]:
    has_fight = bool(item.part.fights) or any(map(one.is_foe, lines))
    obstacle = NO_FIGHT if any(map(one.is_term, lines)) and not has_fight else ""
    return {"words": explained(lines, item, book), "fields": _fields(lines, item, book), "obstacle": obstacle}


def _blocks(item: Item, neighbours: Sequence[Item], book: Book) -> list[dict[str, Any]]:
    """The paragraph, with the item's sentence marked."""
    texts = {entry: one.readable(entry.prose) for entry in item.part.entries}
    spans = _spans(texts, item)
    correctable = {each.line: each.id for each in neighbours if each.kind == "correction" and each is not item}
    blocks = []
    for entry, text in texts.items():
        start, end = spans.get(entry, (0, 0))
        block = {"kind": entry.kind, "before": text[:start], "marked": text[start:end], "after": text[end:]}
        blocks.append(block | {"rule": _rule_beside(entry, book), "corrects": correctable.get(entry, "")})
    return blocks


def _rule_beside(entry: Line, book: Book) -> str:
    if entry.kind == "prose" or (entry.kind == "choice" and not one.tags_of(entry.text)):
        return ""
    return words.in_words(read_rule(entry.text, book.flags), is_quoted=True)


def _spans(texts: Mapping[Line, str], item: Item) -> dict[Line, tuple[int, int]]:
    """Where the sentence stands, which may be across several choices. If it is repeated, the nearest counts."""
    found = [(entry, word) for entry, text in texts.items() for word in one.WORD.finditer(text)]
    have, wanted = [fold(word[0]) for _entry, word in found], list(one.words_of(item.sentence))
    wanted = wanted[:-1] if item.sentence.endswith("…") and wanted[1:] else wanted
    starts = [at for at, word in enumerate(have) if [word] == wanted[:1] and have[at : at + len(wanted)] == wanted]
    start = min(starts, key=lambda at: abs(found[at][0].first - item.first), default=len(found))
    spans: dict[Line, tuple[int, int]] = {}
    for entry, word in found[start : start + len(wanted)]:
        spans[entry] = (spans.get(entry, word.span())[0], word.end())
    return spans


def _offered(item: Item, book: Book) -> dict[str, Any]:
    """The book's own names, for the form."""
    scores = [score for score in (*TOTALS, "gold", "meals", "doses", *MAXIMA) if not book.rules.lacks(score)]
    scores += [counter.name for counter in book.counters.values() if counter.key not in ("gold", STAKE)]
    flags = sorted(book.flags.values(), key=lambda flag: flag.key)
    choices = [read_rule(choice.text, book.flags) for choice in item.part.choices]
    choices.sort(key=lambda rule: not _is_quoted(rule.choice, item))
    near = [word for entry in item.part.entries for word in one.words_of(entry.prose) if word in book.paragraphs]
    names = [book.paragraphs[key].name for key in dict.fromkeys([*filter(str.isdecimal, near), *book.paragraphs])]
    return {
        "scores": {score: words.score_name(score) for score in scores},
        "spells": {spell: words.spell_name(spell) for spell in SPELLS.spellings if book.rules.has_magic},
        "belongings": [flag.name for flag in flags if flag.kind in ("item", "word")][:MAX_LISTED],
        "paragraphs": names[:MAX_LISTED],
        "choices": [(words.choice_words(rule.choice), asdict(rule)) for rule in choices if rule.kind == "choice"],
        "terms": {name: str(sentence(amount="…")) for name, sentence in words.TERMS.items()},
        "totals": words.TOTALS_ROLLED,
    }
