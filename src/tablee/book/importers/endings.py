"""Other formats do not say which endings are victories. Each guess is noted, and an ending with no clue is listed."""

import re

from tablee.base.i18n import catalogue
from tablee.book import marks
from tablee.book.compiler.keywords import plain
from tablee.book.importers.manuscript import Manuscript, Passage

_ = catalogue(__file__)

_WON = re.compile(
    r"(?<!if )(?<!si )(?<!no )(?<!pas de )(?<!sans )"
    r"\b(?:felicitations|bravo|congratulations|well done|(?<!sa )(?<!leur )victoire"
    r"|(?<!his )(?<!her )(?<!its )(?<!their )victory|(?:vous avez|tu as) (?:gagne|reussi|triomphe)"
    r"|you(?: have|'ve)? (?:won|succeeded|triumphed)|you win"
    r"|(?:quete|mission|quest) (?:est |is |has been )?(?:accomplie|accomplished|complete|un succes|a success))\b"
)
_LOST = re.compile(
    r"\b(?:(?:aventure|quete|mission|vie|voyage|histoire) "
    r"(?:s'acheve|se termine|s'arrete|prend fin|est terminee|est finie)"
    r"|(?:ainsi|ici) (?:que )?(?:s'acheve|se termine|s'arrete|prend fin) "
    r"(?:votre|ton|ta) (?:\w+ )?(?:aventure|quete|vie)"
    r"|(?:here|so|thus) ends your (?:\w+ )?(?:adventure|quest|life)"
    r"|(?:vous etes|tu es) (?:un homme )?morte?"
    r"|(?:vous|tu) (?:mourez|mourrez|meurs|succombez|perissez|a(?:vez|s) (?:perdu|echoue))"
    r"|(?:adventure|quest|mission|life|journey|story) (?:ends|is over|has ended)|game over"
    r"|you (?:will )?(?:die|perish|are dead|have (?:died|failed|lost)))\b"
)
_FATAL = re.compile(
    r"\b(?:to death|corpse|no escap\w+|your (?:death|bones|skull|last breath|final breath)"
    r"|(?:kills?|killed|killing|impales|devours|stabs|crushes|strangles) you|cost you your life"
    r"|you are (?:\w+ )?(?:killed|slain|crushed|devoured|doomed)|and are (?:\w+ )?killed|another victim"
    r"|(?:slave|servant|prisoner) for ?ever|(?:serve|slave|prisoner)\b[^.]{0,40} for the rest of your (?:life|days)"
    r"|you (?:\w+ )?(?:succumb|drown|starve)|never (?:to )?(?:wake|return)|votre (?:mort|cadavre|dernier souffle)"
    r"|vous (?:tue|tuant|devore|noyez|etrangle|ecrase|transperce|brise la nuque|met\w* (?:\w+ )?a mort|tomb\w+ mort)"
    r"|vous etes (?:\w+ )?(?:ecrase|pietine|perdu|tue|broye)|chute mortelle|coute la vie|votre agonie|la mort par "
    r"|rendez l'ame)"
)
_HOPELESS = re.compile(
    r"\b(?:(?:tak|dash|crush|shatter|end)\w* (?:all (?:of )?)?your (?:last )?hopes?|took (?:all )?your hopes?"
    r"|(?:all|your(?: last)?) hopes? (?:is|are|has|have) (?:now |been )?(?:gone|lost|dashed|died|vanished)"
    r"|(?:was|were|been) (?:all )?(?:in vain|for nothing)|tout espoir est perdu|(?:vos|tes) espoirs s'(?:envol|evanou)"
    r"|(?:emport|aneanti|ruin)\w* (?:avec (?:lui|elle) )?(?:tous )?(?:vos|tes) espoirs|ete vaine?s?\b)"
)
_DENIED = re.compile(r"\b(?:not|never|nothing was|none|pas|jamais)\b|n't")
_HAPPY = re.compile(
    r"\b(?:success|celebrat\w+|reward\w*|hero(?:'s)?|rich|triumph\w*|glory|safe|saved|at last|freedom|pleased"
    r"|succes|recompens\w+|heros|riche|triomph\w+|gloire|sauvee?|liberte|acclam\w+)\b"
)
_BELIED = re.compile(
    r"\b(?:or so|until|alas|too late|short.lived|du moins|helas|trop tard|courte duree|croy\w+"
    r"|cimetiere|tombeau?|your grave|your death|votre mort)\b"
)
_CLOSED = re.compile(r"^\W*(?:fin|the end|end)\W*$", re.MULTILINE)
_NOT_PROSE = ("<!--", "~ ")


def is_victory(text: str) -> bool:
    return _verdict(plain(text[-400:])) == "win"


def _verdict(words: str) -> str:
    """Any adventure ends, but only one that is lost ends in death."""
    is_dead = re.search(r"\b(?:you are dead|you die|vous etes morte?|vous mourez|have failed|avez echoue)\b", words)
    if (won := list(_WON.finditer(words))) and _BELIED.search(words, won[-1].end()):
        return "doubtful"
    return "win" if won and not is_dead else "die" if _LOST.search(words) else ""


def mark_endings(book: Manuscript) -> None:
    for passage in book.passages:
        # Play never comes here, but in our format every paragraph must end somehow.
        if passage.aside and not passage.leads_on:
            book.here = passage
            book.rule(passage.line, book.verb("die"), leads_on=True)
    endings = [passage for passage in book.passages if not passage.leads_on]
    verdicts = [_verdict(_last_words(each)) for each in endings]
    is_won = "win" in verdicts or any(
        text.partition(" {")[0] == f"~ {book.verb('win')}" for each in book.passages for _n, text in each.blocks
    )
    likeliest = (
        None
        if is_won
        else _likeliest_victory([each for each, said in zip(endings, verdicts, strict=True) if not said], book)
    )
    for passage, verdict in zip(endings, verdicts, strict=True):
        book.here, words = passage, _last_words(passage)
        is_lost = _CLOSED.search(words) or ((_FATAL.search(words) or _is_hopeless(words)) and not _HAPPY.search(words))
        guess = "win" if passage is likeliest else "die" if is_lost else ""
        _end(book, "" if verdict == "doubtful" else verdict or guess)


def _is_hopeless(words: str) -> bool:
    """Only the last two sentences count, since hope that is lost earlier may come back."""
    sentences = re.findall(r"[^.!?\n]*\w[^.!?\n]*", words)[-2:]
    return any(_HOPELESS.search(each) and not _DENIED.search(each) for each in sentences)


def _likeliest_victory(endings: list[Passage], book: Manuscript) -> Passage | None:
    """By custom the highest number, or else the one ending that is plainly happy."""
    last = max(book.passages, key=_number, default=None)
    if last and last in endings and _number(last) > 1:
        return last
    happy = [each for each in endings if len(set(_HAPPY.findall(_last_words(each, 2000)))) > 2]
    return happy[0] if len(happy) == 1 else None


def _end(book: Manuscript, verdict: str) -> None:
    passage = book.here
    line = passage.blocks[-1][0] if passage.blocks else passage.line
    if not verdict:
        if not any(marks.unconverted(text) for _line, text in passage.blocks):
            guesses = [[f"~ {book.verb(each)}"] for each in ("die", "win")]
            passage.blocks.append((line, marks.written(_last_sentence(passage), guesses, book.language)))
        return
    if verdict == "win":
        message = _.later("`{name}` is taken for a victory. If it is not one, write `~ die`.")
    else:
        message = _.later("`{name}` is taken for a defeat. If it is a victory, write `~ win`.")
    book.note(line, message(name=passage.name), "unmarked-ending")
    book.rule(line, book.verb(verdict), leads_on=True)


def _prose(passage: Passage) -> str:
    return "\n".join(text for _line, text in passage.blocks if not text.startswith(_NOT_PROSE))


def _last_words(passage: Passage, length: int = 400) -> str:
    return "\n".join(map(plain, re.sub(r"(?<=[a-z,])\n(?=[a-z])", " ", _prose(passage)[-length:]).split("\n")))


def _last_sentence(passage: Passage) -> str:
    return re.split(r"(?<=[.!?])\s+(?=[A-ZÀ-Ý])", _prose(passage)[-600:].strip())[-1] or passage.name


def _number(passage: Passage) -> int:
    return int(passage.name) if passage.name.isdecimal() else 0
