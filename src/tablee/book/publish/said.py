"""What the {said} tags keep out of print."""

from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass

from tablee.book.compiler.keywords import FIGHT_RULES
from tablee.book.compiler.layout import lay_out
from tablee.book.program import (
    STAKE,
    Book,
    Change,
    Character,
    Clause,
    Combat,
    Compare,
    Counter,
    Paragraph,
    Prose,
    atoms,
    effects_of,
    exits,
)
from tablee.book.publish.references import NUMBER, References
from tablee.book.publish.shuffling import pinned_by_tag


@dataclass(frozen=True)
class Said:
    lines: frozenset[int]
    """The lines that print nothing, or only a choice's own words."""
    fight_rules: Mapping[int, set[str]]
    """By a fight's line, the keywords of its said terms. Some, such as `together`, keep no line of their own."""


def said_in(book: Book, text: str) -> Said:
    if not book.said:
        return Said(frozenset(), {})
    # The reader may have been told a pinned number earlier, to note or to work out.
    references, pinned = References(book), pinned_by_tag(book, text)
    ways = (way for each in book.paragraphs.values() for way in _ways_without_a_number(each, references))
    needed = {line for line, target in ways if target not in pinned and target not in book.continuations}
    return Said(frozenset(book.said.keys() - needed), _fight_rules(book, text))


def own_words(paragraph: Paragraph) -> str:
    """All its prose and its choices' words, as Markdown."""
    texts = [step.markdown for step in paragraph.steps if isinstance(step, Prose)]
    return "\n".join([*texts, *(choice.text for choice in paragraph.choices)])


def counters_to_keep(book: Book) -> list[Counter]:
    """Less those that only said lines use, such as an import's noted number: the prose knows them by other words."""
    said: set[str] = set()
    printed = {"gold"}
    for paragraph in book.paragraphs.values():
        for instruction in (*paragraph.steps, *paragraph.choices):
            for each in instruction.clauses if isinstance(instruction, Combat) else (instruction,):
                compared = [atom for atom in atoms(each.when) if isinstance(atom, Compare)]
                scores = {str(side) for atom in compared for side in (atom.score, atom.other)}
                if not isinstance(each, Clause):
                    scores |= {effect.score for effect in effects_of(each) if isinstance(effect, Change)}
                (said if each.line in book.said else printed).update(scores)
    own = (each for each in book.counters.values() if not each.owner and each.key != STAKE)
    return [each for each in own if each.start or each.key not in said - printed]


def characters_to_tell(book: Book) -> list[Character]:
    """Less those whose totals the prose gives."""
    owners = (each.owner for each in book.counters.values() if each.line not in book.said)
    return list(dict.fromkeys(filter(None, owners)))


def _ways_without_a_number(paragraph: Paragraph, references: References) -> list[tuple[int, str]]:
    """Where rule lines lead with no number in the text, as after `read the next section`. Paper needs one."""
    given = {references.keys.get(int(number)) for number in NUMBER.findall(own_words(paragraph))}
    return [(line, key) for step in paragraph.steps for line, key in exits(step) if key and key not in given]


def _fight_rules(book: Book, text: str) -> dict[int, set[str]]:
    fights = sorted(step.line for each in book.paragraphs.values() for step in each.steps if isinstance(step, Combat))
    found: dict[int, set[str]] = {}
    for entry in (entry for section in lay_out(text).sections for entry in section.entries):
        keyword = FIGHT_RULES.opening(entry.text)[0] if entry.kind == "rule" and entry.line in book.said else None
        if keyword and (place := bisect(fights, entry.line)):
            found.setdefault(fights[place - 1], set()).add(keyword)
    return found
