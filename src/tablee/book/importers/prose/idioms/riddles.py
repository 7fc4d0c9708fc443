"""A puzzle whose answer is the number of a paragraph. No import can solve it, so the book's links must tell."""

import re
from functools import partial

from tablee.book.importers.prose.idioms.matching import Wording, claim, meanings_of, reword, text_of
from tablee.book.importers.prose.idioms.reading import Idioms
from tablee.book.importers.prose.meanings import WISH, Narration, Sentence, targets_of
from tablee.book.importers.prose.plan import Option, Plan
from tablee.book.importers.prose.words import has

_ANSWER = "(?:answer|result|total|solution|reponse|resultat|nombre|somme)"
_ASKS = Wording(
    "paragraph|section",
    r"\b(?:turn|go) to the (?:paragraph|section) (?:(?:with|of|bearing|that has) (?:that|this|the same) number"
    f"|(?:with the number of|that matches|matching|whose number is) (?:that|the|your) {_ANSWER})\\W*$",
    r"\b(?:rendez-vous|rends-toi|allez|va) au paragraphe (?:(?:portant|qui porte) (?:ce|le meme) numero|correspondant"
    f"(?: (?:a (?:ce|cette|la|$your)|au) {_ANSWER})?|dont le numero est (?:la|le|$your) {_ANSWER})\\W*$",
)
_IF_SOLVED = Wording(
    "",
    " ?(?:if|when|once) you (?:think you )?(?:know|have|have found|find|can solve|have solved) "
    f"(?:it|the (?:{_ANSWER}|riddle|puzzle)) ",
    f" ?(?:si|quand) $you (?:pensez )?(?:connaissez|connaitre|trouvez|avez trouve|avoir trouve|connais) la {_ANSWER} ",
)
_STUMPED = (
    "(?:you (?:cannot|can't|do not|don't) (?:solve|answer|know|work out|find)(?: it| the [a-z]+)?|you give up"
    "|(?:the|that) (?:paragraph|section)(?: you turn to)? (?:makes no|does not make) sense|you are wrong"
    "|$you (?:ne (?:trouve[zs]|connaissez|savez|connais) pas(?: la [a-z]+)?|sechez|donnez votre langue au chat)"
    "|(?:le|ce) paragraphe n'a (?:aucun|pas de) sens)"
)
_GIVES_UP = Wording(
    r"\b(?:if|si)\b", rf"^ *(?:if|si) {_STUMPED}(?: (?:or|ou)(?: if| si)? {_STUMPED})?(?= *(?:[,:(@]|then\b))"
)
_PUZZLE = re.compile(r"\b(?:puzzle|riddle|conundrum|enigme|devinette|charade|casse-tete)\b")
_PRAISE = re.compile(
    r"(?<!not )(?<!pas )\b(?:correct|right answer|well done|amazing|solved|bravo|exact|bonne reponse|resolu|bien joue)"
)
_OF_THE_SHEET = ("SCORE", "DICE", "D", "GOLD", "SHEET", "CODE", "BAG")


def read_riddles(idioms: Idioms) -> None:
    """Only a book's one riddle is converted, if one paragraph that no number names greets a right answer."""
    asking = list(idioms.found(_ASKS, whole=False))
    orphans = [name for name in idioms.story if name not in idioms.origins and name not in ("0", "1")] if asking else []
    if len(asking) != 1 or len(orphans) != 1:
        return
    (name, sentence, found), answer = asking[0], orphans[0]
    texts = idioms.texts
    is_named = any(re.search(rf"\b{re.escape(answer)}\b", text) for text in texts.values())
    if is_named or not (_PUZZLE.search(texts[name]) and _PRAISE.search(texts[answer][:300])):
        return
    head, later = found.string[: found.start()], idioms.story[name][sentence.place + 1 :]
    is_open_to_all = _IF_SOLVED.all_of(head) or not re.search(r"\b(?:if|si|unless)\b", head)
    if not (is_open_to_all and _is_only_arithmetic(sentence) and targets_of(later)):
        return
    for each in idioms.story[name][: sentence.place]:
        is_told = all(isinstance(meaning, Narration) for meaning in meanings_of([each]))
        if each.block == sentence.block and is_told and _is_only_arithmetic(each):
            claim(each)
    for each in later:
        if (stumped := _GIVES_UP.within(each)) and reword(each, stumped.span(), WISH):
            idioms.once_planned(name, partial(_close_the_free_way, each))
    claim(sentence)
    idioms.pinned.add(answer)
    idioms.links[name] = [*idioms.links[name], answer]
    idioms.once_planned(name, partial(_add_the_secret, idioms, sentence, answer))


def _is_only_arithmetic(sentence: Sentence) -> bool:
    return not has(sentence.words.all, *_OF_THE_SHEET) and "@" not in text_of(sentence)


def _close_the_free_way(stumped: Sentence, plan: Plan) -> None:
    """`If you cannot answer, pay. Turn to 5.` is one choice, which a reader with no answer cannot pass over."""
    options = plan.moved.get(stumped, plan.sections[0]).options
    own = [each for each in options if any(clause.sentence is stumped for clause in each.clauses)]
    if len(own) == 1 and not targets_of([stumped]):
        for free in [each for each in options if each is not own[0] and not each.tags and each.target == own[0].target]:
            own[0].clauses = [*own[0].clauses, *free.clauses]
            options.remove(free)


def _add_the_secret(idioms: Idioms, sentence: Sentence, answer: str, plan: Plan) -> None:
    section = plan.moved.get(sentence, plan.sections[0])
    section.options.append(Option([], answer, [idioms.tag("answer", answer)], label=sentence.text))
