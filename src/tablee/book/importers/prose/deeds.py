"""The verbs that name something a reader may decide to do. After `if you`, any other may ask what the hero is."""

import re

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose.words import Word

_DEEDS = {
    "en": re.compile(
        r"go|head|walk|run|climb|jump|leap|swim|dive|crawl|creep|sneak|ride|sail|row|wade|turn|return|continue|carry|"
        r"press|proceed|follow|enter|leave|stay|wait|rest|sleep|sit|stop|hide|approach|descend|retreat|back|step|move|"
        r"open|close|knock|push|pull|force|break|smash|cut|burn|light|lift|touch|search|look|examine|inspect|explore|"
        r"investigate|listen|try|attempt|risk|use|drink|taste|ask|answer|reply|talk|speak|say|call|shout|greet|lie|"
        r"refuse|decline|ignore|help|free|release|spare|threaten|bribe|haggle|surrender|obey|insist|charge|draw|shoot|"
        r"swallow|sip|bite|toss|hurl|kick|smell|sniff|peer|peek|reach|slip|slide|swing|hang|wake|rouse|wave|signal|nod|"
        r"apologi[sz]e|beg|plead|bluff|challenge|confront|chase|pursue|rescue|save|untie|rub|place|insert|pour|fill|"
        r"stand|face|pick|drop|show|join|pray|kneel|bow|reconsider|make|set|let|get|pass|change|sell|bet|play|dig|ring|"
        r"blow|rush|hurry|duck|dodge|camp|board|unlock|trust|believe|think|suspect|visit|land|afford|rather|avoid|"
        r"persist|hesitate|keep|stick|chop|hack|crouch|squeeze|wander|veer|bear|yell|whisper|grab|strike|start|fire"
    ),
    "fr": re.compile(
        r"(?:all|march|cour|grimp|escalad|mont|descend|saut|nag|plong|ramp|faufil|travers|tourn|retourn|rebrouss|"
        r"continu|poursuiv|suiv|entr|penetr|sort|quitt|part|rest|attend|repos|dorm|assey|arret|cach|approch|avanc|"
        r"recul|dirig|engag|emprunt|long|contourn|pass|ouvr|ferm|frapp|pouss|tir|forc|enfonc|bris|coup|brul|allum|"
        r"soulev|fouill|regard|examin|inspect|explor|cherch|ecout|essay|risqu|utilis|buv|gout|demand|interrog|repond|"
        r"parl|appel|cri|salu|ment|refus|declin|ignor|aid|liber|delivr|epargn|menac|soudoy|marchand|rend|obeiss|insist|"
        r"charg|aval|jet|mord|renifl|reveill|excus|suppli|bluff|defi|secour|sauv|detach|frott|plac|inser|rempliss|"
        r"enfil|gliss|hiss|accroch|actionn|appuy|abaiss|tend|bond|bondiss|dissimul|eloign|adress|present|propos|degain|"
        r"montr|pri|renonc|abandonn|vend|pari|jou|creus|sonn|souffl|esquiv|camp|embarqu|croy|pens|visit|evit|fil|fonc|"
        r"reven|rejoign|ralliez|franchiss|graviss|agiss|hat|precipit|lev|pos|vis|persist|chang|hesit)"
        r"(?:ez|e?s|er|ir|re)|faites|fais|faire|dites|dis|dire|bois|boire|vas|intervenez"
    ),
}
_DECIDES = (
    "WISH", "WILL", "TAKE", "PAY", "BUY", "GIVE", "FIGHT", "FLEE", "CAST", "ROLL", "EAT", "TEST", "PUT", "CROSS",
    "WOUND", "CAN", "HAVE", "DO", "LOSE", "GAIN", "DEDUCT", "THE", "IT", "THEN", "OR",
)  # fmt: skip
WEIGHED = re.compile(r"\b(?:rather|prefer|instead|preferez|preferes|plutot)\b")


def is_a_deed(verb: Word, language: str) -> bool:
    return verb.tag in _DECIDES or bool(_DEEDS[language].fullmatch(plain(verb.text)))
