"""What looks like a foe and is a friend, a fight that need not be fought, and a way on that is really the end."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from tablee.book.compiler.keywords import plain
from tablee.book.importers.endings import is_victory
from tablee.book.importers.prose.meanings import UNDERSTOOD, Clause, End, Foe, Governor, Narration, Sentence, Way
from tablee.book.importers.prose.scopes import is_wish
from tablee.book.importers.prose.signs import OF_A_HELPER
from tablee.games.df28.sheet import MAX_FOES

_FRIEND = (
    r"(?:ally|allies|alliee?s?|companions?|compagnons?|compagne|friend|amie?|escort|hireling|guide|bodyguard|squire"
    r"|ecuyer)"
)
_JOINS = re.compile(
    rf"\b(?:(?:your|votre|ton|ta|new|nouvel|nouveau|nouvelle) {_FRIEND}|joins? you|accompan\w+ you|follow you"
    r"|come with you|(?:at|by|on) your side|alongside you|(?:help|guide|serve) you|a (?:vos|tes) cotes"
    r"|(?:vous|te) (?:suivre|accompagne\w*|aider|guider|prete main)|se joint a (?:vous|toi)"
    r"|(?:his|her) (?:attributes|scores)|ses (?:totaux|caracteristiques|scores))\b"
)
_HOSTILE = re.compile(
    r"\b(?:attack\w*|fight\w*|battle|combat\w*|defend(?! you\b)\w*|betray\w*|charges?|duel|foes?|enem\w+|attaqu\w+|"
    r"affront\w+"
    r"|trahi\w*|adversaires?|battre|assauts?|leaps|lunges|pounces|rushes|snarls|bars"
    r"|bondit|se (?:jette|rue)|degaine|surgit|barre)\b"
)
_BEATEN = re.compile(
    r"\b(?:if|si|en cas de|when|once|une fois|lorsque|quand|should)\b[^.]{0,40}?"
    r"\b(?:win|won|defeat|kill|sla[yi]|beat|destroy|overcome|surviv|prevail|vanquish|vict|trium|vain[qc]|gagn|tue|"
    r"emport|triomph|terrass|a bout|battez|detrui|elimin|dead|mort|manage|dessus|ecras)|\bvainqueur,"
    r"|\b(?:after|apres) \w+ (?:victory|victoire)\b"
)
_TERMS = re.compile(r"\b(?:rounds?|assauts?|(?:reduced?|bring|reduisez) (?:its|his|her|the|son))\b")
_WATCHED = re.compile(r"\b(?:between the two|each other|one another|entre eux|entre elles|entre les deux)\b")
_FALLS_UPON = re.compile(
    r"\b(?:(?:leaps|lunges|flies|rushes|swings|turns) (?:at|on|upon)|attacks|charges|engages|fights|against|contre|"
    r"attaque|affronte|charge|(?:saute|bondit|fond|se jette|se rue) (?:sur|a))\b(?! (?:you|vous))((?:\W+\w+){1,5})"
)
_NEAR = 8
_AVOIDED = re.compile(
    r"\b(?:without (?:a fight|fighting)|avoid\w*|(?:slip|sneak|creep|tiptoe) (?:past|away|by)|(?:rather|prefer) not"
    r"|(?:not|n't) (?:wish|want) to fight|leave [\w ]{1,20} (?:alone|be)|before (?:the fight|fighting)|instead of "
    r"fighting"
    r"|sans (?:combat\w*|vous battre|te battre)|evit\w+|contourn\w+|avant le combat|votre chemin|ton chemin"
    r"|ne (?:voulez|souhaitez|veux) pas (?:\w+ )?(?:combattre|battre)|plutot que de \w* ?(?:combattre|battre))\b"
)
_AGAIN = re.compile(
    r"\b(?:recommenc\w+|rejou\w+|retent\w+|nouvelle (?:partie|tentative|aventure)|restart|(?:start|try|play|begin) "
    r"(?:\w+ ){0,3}(?:again|over|anew|afresh)|(?:new|another|fresh) (?:game|character|adventurer|hero)"
    r"|(?:nouve(?:au|l)|autre) (?:personnage|heros|aventurier)"
    r"|another (?:go|try|attempt)|depuis le debut|from the (?:start|beginning))\b"
)


def _foe(sentence: Sentence) -> Foe | None:
    return next((each.meaning for each in sentence.clauses if isinstance(each.meaning, Foe)), None)


def leave_friends_out(sentences: Sequence[Sentence]) -> None:
    """Totals that are not a foe's stay as words, and are listed, since our format has no ally."""
    if not (foes := {each: foe for each in sentences if (foe := _foe(each))}):
        return
    told = [plain(each.text) for each in sentences if each not in foes]
    whole = " ".join(told)
    is_beaten = bool(_BEATEN.search(whole) or _TERMS.search(whole))
    is_a_fight = is_beaten or bool(_HOSTILE.search(whole))
    is_unfriendly = is_a_fight or not re.search(r"\b(?:you|vous|te|toi)\b", " ".join(told[: next(iter(foes)).place]))
    is_watched = len(foes) > 1 and not is_beaten and bool(_WATCHED.search(whole))
    for sentence, foe in foes.items():
        following = next((each for each in sentences[sentence.place :] if each not in foes), None)
        goes_straight_on = following is None or any(word.tag == "WAY" for word in following.words.all)
        if not is_a_fight:
            is_a_friend = foe.monster.has_luck or bool(_JOINS.search(whole)) or not goes_straight_on
        else:
            is_a_friend = is_watched or _is_named_as_a_friend(sentence, foe, sentences, told, len(foes), is_beaten)
        if is_a_friend:
            sentence.clauses.clear()
            sentence.doubt(*([] if foe.monster.has_luck else [foe]))
            continue
        may_be_a_friend = len(foes) > 1 and (foe.monster.is_an_aside or _may_be_a_helper(sentence, foes, sentences))
        if may_be_a_friend or not (is_beaten or (goes_straight_on and is_unfriendly)):
            sentence.doubt()


def _is_named_as_a_friend(
    sentence: Sentence, foe: Foe, sentences: Sequence[Sentence], told: Sequence[str], foes: int, is_beaten: bool
) -> bool:
    name, before = plain(foe.monster.name), sentences[max(0, sentence.place - 1)]
    is_introduced = not _foe(before) and _JOINS.search(said := plain(before.text)) and not _HOSTILE.search(said)
    if foes == 1:
        return not is_beaten and (foe.monster.has_luck or bool(is_introduced))
    is_yours = re.search(rf"^(?:your|votre|ton|ta) |\b{_FRIEND}\b", name)
    mentions = [each for each in told if name and name.split()[-1] in each]
    is_beside = any(_JOINS.search(each) and not re.search(r"\b(?:against|contre)\b", each) for each in mentions)
    return bool(foe.monster.has_luck or is_yours or is_introduced or is_beside)


def _may_be_a_helper(sentence: Sentence, foes: Mapping[Sentence, Foe], sentences: Sequence[Sentence]) -> bool:
    """Among several sets of totals, one whose owner is said to help the hero, or to fall upon one of the others."""
    own = _nouns(foes[sentence])
    others = {noun for foe in islice(foes.values(), MAX_FOES) for noun in _nouns(foe)} - own
    for each in sentences[max(0, sentence.place - _NEAR) : sentence.place + _NEAR]:
        text = plain(each.text)
        words = re.findall(r"\w+", text)
        if each in foes or own.isdisjoint(words[:5]) or words[0] in ("you", "vous", "tu", "if", "si"):
            continue
        if OF_A_HELPER.are_in(text, each.words.language):
            return True
        if (attack := _FALLS_UPON.search(text)) and not others.isdisjoint(re.findall(r"\w+", attack[1])):
            return True
    return False


def _nouns(foe: Foe) -> set[str]:
    return {
        word for word in re.findall(r"\w+", plain(foe.monster.name)) if len(word) > 2 and word not in ("the", "les")
    }


def with_avoidance_first(sentences: list[Sentence]) -> list[Sentence]:
    """A way to avoid a fight is offered before it, wherever the author wrote it."""
    first = next((each for each in sentences if _foe(each)), None)
    for sentence in sentences[first.place :] if first else ():
        words = plain(sentence.text)
        has_way = any(word.tag == "WAY" for word in sentence.words.all)
        if first and has_way and _AVOIDED.search(words) and not _BEATEN.search(words):
            sentences.insert(first.place, sentences.pop(sentence.place))
            sentence.block = -1
            for place, each in enumerate(sentences):
                each.place = place
            break
        if _BEATEN.search(words) and not has_way:
            break
    return sentences


def drop_restarts(sentences: Sequence[Sentence], start: str) -> None:
    """To begin again is to have ended. A paragraph with no way on is left to `endings`, which tells victories too."""
    clauses = [each for sentence in sentences for each in sentence.clauses]
    ways = [each for each in clauses if isinstance(each.meaning, Way)]
    is_won = len(ways) == 1 and is_victory("".join(each.text for each in sentences))
    for way in ways:
        before = clauses[: clauses.index(way)]
        last = next((each for each in reversed(before) if isinstance(each.meaning, End | Way)), None)
        is_over = last is not None and isinstance(last.meaning, End)
        if not _is_a_restart(way, start, before, is_only_way=len(ways) == 1, is_over=is_over or is_won):
            continue
        for each in way.sentence.clauses:
            if isinstance(each.meaning, Narration) or each is way or is_wish(each.meaning):
                each.meaning = UNDERSTOOD
        if not is_over and not is_won:
            way.meaning = End()
    if not any(isinstance(each.meaning, Way | Governor) for each in clauses if not is_wish(each.meaning)):
        for each in clauses:
            if isinstance(each.meaning, End) and each not in ways:
                each.meaning = UNDERSTOOD


def _is_a_restart(way: Clause, start: str, before: Sequence[Clause], *, is_only_way: bool, is_over: bool) -> bool:
    words, is_to_the_start = plain(way.sentence.text), way.meaning == Way(start)
    if is_only_way and re.match(r"\W*(?:recommence[rz]|rejouer|restart)\b", words):
        return True
    is_conditional = any(isinstance(each.meaning, Governor) and not is_wish(each.meaning) for each in before)
    if _AGAIN.search(words):
        return is_to_the_start and (is_only_way or is_over)
    return is_to_the_start and is_over and not is_conditional
