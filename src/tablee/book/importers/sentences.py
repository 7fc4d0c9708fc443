"""Text with links in it, for the formats that name their paragraphs."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tablee.base.textfiles import fold
from tablee.book.importers.manuscript import MAX_LABEL_LENGTH, Manuscript, link, links_in, unlinked
from tablee.book.importers.proposals import rules_in
from tablee.book.importers.references import references_of

MAX_PROPOSALS = 2000
_MAX_UNLINKED_WAYS = 50
_BULLET = re.compile(r"\s*(?:[-*+•]\s+|[*>](?=\x02[^\x04]*\x04[^*]*$))")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_EXPLAINS = re.compile(r"(?:the |les )?(?:rules|regles|instructions|how to play|comment jouer)\b")
_SCORE = r"(?:skill|stamina|luck|habilete|endurance|chance|pouvoir|hit points?|hp|pv|vie|health|damage|degats?)"
_COUNT = r"(?:[0-9]{1,4}|one|two|three|four|five|six|ten|une?|deux|trois|quatre|cinq|dix)"
_TOTAL = r"(?:skill|stamina|luck|power|habilete|endurance|chance|pouvoir)"
_NAMES_A_TOTAL = re.compile(
    r"\b(?:SKILL|STAMINA|LUCK|POWER|HABIL+ET[EÉ]|ENDURANCE|CHANCE|POUVOIR|(?:HAB|END|SK|ST|H|E)\W{0,3}[0-9]+|[0-9] ?END"
    r"|(?<=\w[ '’])(?:Skill|Stamina|Luck|Power|Habileté|Endurance|Chance|Pouvoir|Provisions?|Repas|Meals?))\b"
)
_STATES_A_RULE = re.compile(
    rf"\b{_SCORE}\b(?: score)?(?: by| de)?[ :=+-]{{0,4}}[0-9]|\b[0-9]{{1,4}} ?(?:{_SCORE}|gold|gp|po|xp)\b"
    rf"|\b{_COUNT} (?:(?:skill|stamina|luck|health|hit) )?points? (?:of |de |d'|from )?(?:your )?{_SCORE}\b"
    rf"|\b{_COUNT} (?:(?:skill|stamina|luck|health|hit) points?|gold (?:pieces?|coins?)|pieces? d'or)\b"
    r"|\b(?:test your (?:luck|skill|stamina)|te[ns]te[zr]? (?:votre|ta|ton) (?:chance|habilete|endurance))\b"
    rf"|\b(?:roll|throw|lance[zr]?|jete[zr]|jette) (?:{_COUNT}|an?|the|les?) (?:die|dice|d[0-9]+|des?)\b"
    r"|\b[0-9]d[0-9]|\b(?:attack strength|force d'attaque|adventure sheet|feuille d'aventure|your inventory"
    r"|votre inventaire|(?:note|record|write down|tick) the code ?word"
    r"|(?:if|do) you (?:still |do not |don't )?(?:possess|carry|are carrying|(?:have|bought|found|took) (?:an?|the|no))"
    r"|si (?:vous|tu) (?:ne |n')?(?:possede[sz]|(?:avez|as) (?:pas |plus |encore |toujours )?(?:une?|l[ea]?|de))"
    r"|(?:avez-vous|as-tu) (?:une?|l[ea]?)|possedez-vous|cross (?:it |them )?off|rayez|code ?word|mot[- ]de[- ]passe"
    rf"|{_TOTAL} (?:test|check|roll)|(?:test|jet) (?:de |d'){_TOTAL}"
    r"|if you have (?:not )?(?:already|been|gone|visited|tried|met)|si (?:vous|tu) (?:y )?(?:avez|etes|as|es) deja"
    r"|you are (?:un)?lucky|(?:etes|es) (?:mal)?chanceux)\b"
)


def blocks_of(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Blank lines and bullets set blocks apart."""
    first = 0
    run: list[str] = []
    for line, text in (*lines, (0, "")):
        if run and (not text.strip() or _BULLET.match(text)):
            yield first, "\n".join(run)
            run = []
        if text.strip():
            first = first if run else line
            run.append(text)


def write_block(
    book: Manuscript, line: int, text: str, tags: Sequence[str] = (), effects: Sequence[Sequence[str]] = ()
) -> None:
    """A bulleted line with one link, or a line of nothing but links, gives choices. Other links stay in the prose.

    `effects` has more tags for each link. A link in prose can carry none, so they make it a choice too.
    """
    found, bullet = links_in(text), _BULLET.match(text)
    if book.here is book.opening:
        found = []
    own_tags = [[*tags, *(effects[place] if place < len(effects) else ())] for place in range(len(found))]
    has_prose = not (found and is_only_links(text))
    if len(found) == 1 and bullet and len(text) < MAX_LABEL_LENGTH:
        book.choice(line, unlinked(text[bullet.end() :]), found[0][1], own_tags[0])
    elif has_prose and not any(effects):
        book.prose(line, text, tags)
    else:
        book.prose(line, unlinked(text) if has_prose else "", tags)
        for (label, target), its_tags in zip(found, own_tags, strict=True):
            book.choice(line, label, target, its_tags)


def is_only_links(text: str) -> bool:
    return "\x02" in text and not re.search(r"\w", re.sub("\x02[^\x04]*\x04", "", text))


def explains_the_rules(name: str) -> bool:
    return bool(_EXPLAINS.match(fold(name)))


def states_a_rule(text: str) -> bool:
    words = unlinked(text).replace("*", "")
    return bool(_NAMES_A_TOTAL.search(words) or _STATES_A_RULE.search(fold(words)))


def list_stated_rules(book: Manuscript, line: int, text: str, tags: Sequence[str] = ()) -> None:
    """Where markup may apply it or govern it, a rule that is stated in words is only proposed."""
    if book.here is book.opening or book.here.aside or explains_the_rules(book.here.name):
        return
    labels = [label for label, _target in links_in(text)]
    # `Turn to 12` with no link would leave a way out of the book, and might make an ending.
    beside = re.sub("\x02[^\x04]*\x04", "…", text)
    unlinked_ways = {beside[each.start : each.end] for each in references_of(beside, bare=False)[:_MAX_UNLINKED_WAYS]}
    for sentence in _SENTENCE_END.split(unlinked(text)):
        if states_a_rule(sentence) or any(way in sentence for way in unlinked_ways):
            # What a link's sentence says may hold only for those who follow it.
            has_link = any(label in sentence or sentence in label for label in labels)
            guess = [] if has_link or book.listed >= MAX_PROPOSALS else rules_in(sentence, book.language)
            book.unconverted(line, sentence, [[" ".join([rule, *tags]) for rule in guess]])


def named_link(name: str) -> str:
    """In print such a link is only a number, so its name stands in for words."""
    return link(name.replace("_", " "), name)
