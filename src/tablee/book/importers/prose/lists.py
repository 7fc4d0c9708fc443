"""Where sentences end with no full stop, as in a list of choices: `Open the door? Turn to 12`."""

import re
from collections.abc import Sequence

from tablee.book.importers.references import Reference, sentence_ends

_NEXT_LABEL = re.compile(r"[)\]]?\s+(?=[A-ZÀ-Ý](?![A-ZÀ-Ý]))(?!I\b)")
_NEXT_LINE = re.compile(r"[^\S\n]*\n\s*(?!(?:if|unless|or|and|to|si|sauf|ou|et|pour)\b)(?=\w)")
_ASKED = re.compile(r"\?[*_]*(?P<gap>\s+)(?:\([^()]{1,80}\)\s*)?[(\[]?$")
_CLOSED = re.compile(r"[)\]]?\s?[.;,]?\s*")
_PRICE_LINE = re.compile(
    r"^[A-ZÀ-Ý][^\n.!?]{1,50} [0-9]{1,3} (?i:gold(?: pieces?)?|pi[eè]ces? d.or|gp|po)[^\S\n]*(?:\n|$)", re.MULTILINE
)
_NO_FULL_STOP = re.compile(
    r"\b(?:points?,?\s+(?=(?:The|You|It|He|She|They|If|Vous|Si|L[ea]|Les|Il|Elle)\s+[a-zà-ÿ])"
    r"|(?!(?:may|can|must|will|shall|[wc]ould|should|might|you|who|to|and|or|then|not|now|but|et|ou|puis|mais|says|"
    r"reads)\b)[a-zà-ÿ]+\s+"
    r"(?=If you |Si vous |(?:Lose|Add|Deduct) [0-9]|Roll (?:one|two|[12]) di|"
    r"Lancez (?:un|deux) dé|Vous (?:perdez|gagnez)))"
)
"""Typists and scanners lose some, and a rule's first word shows where."""
_LOOT = re.compile(r"\A[^.!?]{1,2000}\n(?=(?:Add|Note|Ajoutez|Notez|Inscrivez)[ -](?:these|them|all|ces|les|tout)\b)")
_HEADING = re.compile(r":[^\S\n]*\n\s*|:\s+(?=[A-ZÀ-Ý])")


def ends_in(text: str, found: Sequence[Reference], *, is_a_fork: bool) -> list[int]:
    """In a paragraph with several ways, a question and the bare reference that answers it are one sentence."""
    inside = {place for each in found for place in range(each.start + 1, each.end)}
    ends = {*sentence_ends(text), *(each.end() for each in _NO_FULL_STOP.finditer(text))} - inside
    labelled = []
    for each in found:
        asked = _ASKED.search(text, max(0, each.start - 100), each.start) if is_a_fork else None
        if gap := _NEXT_LABEL.match(text, each.end) or (asked and _NEXT_LINE.match(text, each.end)):
            ends.add(gap.end())
        closed = _CLOSED.match(text, each.end)
        if asked and closed and closed.end() in ends:
            ends.discard(asked.end("gap"))
            labelled.append(each)
        elif is_a_fork and (gap or (text[each.start].isupper() and each.end == len(text.rstrip()))):
            labelled.append(each)
    if labelled:
        start = max((end for end in ends if end <= labelled[0].start), default=0)
        headings = (each.end() for each in _HEADING.finditer(text, start, labelled[0].start))
        ends.update(end for end in headings if end < labelled[0].start)
    if len(prices := list(_PRICE_LINE.finditer(text))) > 1:
        ends.update(place for each in prices for place in each.span() if place)
    if loot := _LOOT.match(text):
        ends.update(each.end() for each in re.finditer("\n(?=[^a-zà-ÿ])", text[: loot.end() + 1]))
    return sorted(ends)
