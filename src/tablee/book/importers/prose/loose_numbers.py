"""A number in the prose that no rule accounts for. If a paragraph bears it, it may be a way written in other words."""

import re
from collections.abc import Collection, Iterator, Sequence

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose.links import Story, links_of
from tablee.book.importers.prose.meanings import WISH, Narration, Sentence, Unknown, Way
from tablee.book.importers.prose.signs import unread
from tablee.book.importers.prose.words import Word, has

_NUMBER = re.compile(r"(?<![\w.,/:'+-])[0-9]{1,5}(?![\w%°/]|[.,:-]\w| ?%| [0-9]{3}\b)")
_MEANT_AS_A_WAY = re.compile(r"(?i)\b(?:tu(?:rn|m)\s+to|rendez.vous(?:\s+[a-z]{1,3})?)\s+[a-z]{0,2}[0-9]")
_TOTALS = re.compile(r"\W*[A-ZÀ-Ý][^.!?0-9]{1,40}[0-9]{1,2} ?/ ?[0-9]{1,2}\b(?!/)")
"""`OGRE 8/9`."""
_COUNTS = re.compile(
    r"[ *_]*(?:(?:or|ou|to|a|and|et) [0-9]+ )?(?:"
    r"(?!(?:vous|sans|dans|puis|mais|alors|apres|plus|sous|vers|unless|awaits|is|as|was|has|leads)\b)\w+[sx]|"
    r"(?:\w+ )?(?:points?|pieces?|gold|stamina|skill|luck)|feet|foot|men|people|h|m|k[mg]|cm|[ap]\.?m|o'clock|po|gp|"
    r"janvier|fevrier|avril|mai|juin|juillet|aout|octobre|\w+embre)\b"
)
"""What follows a number that counts something, or dates it."""


def list_loose_numbers(story: Story, start: str, followed: Collection[str]) -> None:
    """`followed` are the paragraphs to which a noted or worked-out number is known to lead."""
    links = links_of(story)
    linked = {start, *followed, *(target for targets in links.values() for target in targets)}
    for name, sentences in story.items():
        for sentence in sentences:
            if len(_MEANT_AS_A_WAY.findall(sentence.text)) > sum(each.tag == "WAY" for each in sentence.words.all):
                sentence.doubt()
            if _TOTALS.match(sentence.text) and unread(sentence):
                sentence.doubt()
            for number, is_spoken in _loose_numbers(sentence):
                is_known = number == name or number in links[name] or number in followed
                is_only_a_clue = is_spoken and number in linked and links[name]
                if number in story and not is_known and not is_only_a_clue:
                    is_no_way = sentence.guesses or is_spoken or has(sentence.words.all, "SCORE", "POINTS")
                    sentence.doubt(*([] if is_no_way else [Way(number)]))


def _loose_numbers(sentence: Sentence) -> Iterator[tuple[str, bool]]:
    """Each with whether it is said by someone, or borne by a thing."""
    if not (written := list(_NUMBER.finditer(sentence.text))):
        return
    text, words = plain(sentence.text), _unread_words(sentence)
    for found in written[:20]:
        word = next((each for each in words if each.start <= found.start() < each.end), None)
        opens_an_item = not text[: found.start()].rpartition(".")[2].strip() and text[found.end() :][:1] in (".", ")")
        if (
            word
            and not (opens_an_item and len(sentence.words.all) > 2)
            and not _COUNTS.match(" ".join(text[found.end() : found.end() + 60].split("\n")))
        ):
            yield str(int(found[0])), word.tag != "N" or bool(sentence.words.find("$a_number"))


def _unread_words(sentence: Sentence) -> Sequence[Word]:
    loose = (each for each in sentence.clauses if each.meaning in (Narration(), Unknown(), WISH))
    return [word for each in loose for word in each.words if word.tag in ("N", "SPEECH", "QUOTED")]
