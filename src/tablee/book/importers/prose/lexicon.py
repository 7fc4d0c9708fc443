"""The words that rules are told in. French and English share one set of tags, so that one grammar reads both."""

import re
from collections.abc import Iterator
from functools import cache

DROPPED = "-"
"""The tag of a word that changes no rule."""

# Without accents, phrases between commas. `retir*` is a regular French verb, and `(…)` may be left out.
_VERBS = {
    "LOSE": "lose, losing, laissez, forfeit, perdez, perds, perdre, perdrez, perdras",
    "DEDUCT": "deduct, subtract, take away, take off, remove, knock off, retir*, ot*, enlev*, retranch*, defalqu*, "
    "decompt*, deduisez, deduis, deduire, soustrayez, soustrais, soustraire",
    "CROSS": "cross (off), cross out, erase, delete, strike off, strike out, mark off, rub out, scratch off, discard, "
    "give up, forget, ray*, raie, barr*, effac*, biff*, supprim*, oubli*",
    "REDUCE": "reduce, go down, goes down, decrease, diminu*, baiss*, abaiss*, reduisez, reduis, reduire",
    "GAIN": "gain (back), regain, recover, receive, earn, get back, heal, are awarded, award yourself, give yourself, "
    "regagn*, recuper*, retrouv*, reprenez, reprends, reprendre, recevez, recois, recevoir, accordez vous",
    "ADD": "add, ajout*, rajout*",
    "RAISE": "increase, raise, go up, goes up, boost, augment*, majorez, majorer",
    "RESTORE": "restore, reset, restaur*, ramen*, remont*, retablissez, retablis, retablir, remettez, remets, remettre",
    "SUFFER": "suffer, sustain, subissez, subis, subir, encaiss*",
    "NOTE": "note (down), make a note (of), keep a note (of), take note (of), record, write (down), mark, jot down, "
    "tick, not*, coch*, consign*, inscrivez, inscris, inscrire, ecrivez, ecris, ecrire, prenez note (de)",
    "TAKE": "take, pick up, pocket, keep, grab, collect, seize, snatch, steal, gather, scoop up, prenez, prends, "
    "prendre, ramass*, empoch*, emport*, gardez, garder, conserv*, empar*, derob*, rafl*, cueillez, saisissez",
    "PUT": "put, slip, stow, tuck, stuff, gliss*, rang*, fourr*, mettez, mets, mettre",
    "FIND": "find, discover, unearth, trouv*, denich*, decouvrez, decouvres, decouvrir",
    "GIVE": "give, gives, hand (over), hands, offer, offers, presents, presenting, rewards, pays, tosses, donn*, "
    "tend, remet, donnent, offrent, remettent, offre, offrez, offrir, confie, verse",
    "PAY": "pay, paying, spend, part with, pay*, paie, paies, depens*, debours*, versez, verser, regler, reglez",
    "BUY": "buy, purchase, hire, achet*, acquerir",
    "COSTS": "costs, cost, costing, coute, coutent, coutant, coutera, inflige, infligent, infligeant, "
    "fait perdre, font perdre, faisant perdre, fera perdre, vaut de perdre, drains, deals, inflicts, causes",
    "HEALS": "restores, heals, gives back, earns, rend, rendent, redonne, redonnent, rapporte, vaut, fait gagner, "
    "font gagner, fait regagner, font regagner, fait recuperer, font recuperer, permet de recuperer, "
    "permet de gagner, permet de regagner, permet de reprendre",
    "EAT": "eat, consume, mang*, consomm*",
    "ROLL": "roll, throw, rolling, lanc*, jetez, jeter, jette, jettes",
    "TEST": "test, tent*, test*, eprouv*",
    "CAST": "cast, casting",
    "HAVE": "have, 've, possess, own, carry, hold, wear, are carrying, are wearing, are holding, are in possession of, "
    "have got, avez, ai, ayez, aies, possediez, possed*, portez, detenez, detiens, disposez, disposes, transportez, "
    "etes en possession, "
    "etes muni, etes equipe",
    "WISH": "are done, are finished, have finished, avez fini, avez termine, as fini, wish, want, prefer, decide, "
    "choose, would rather, 'd rather, would like, 'd like, would prefer, dare, "
    "aimeriez, voudriez, souhaiteriez, "
    "'d prefer, are willing, are prepared, are ready, feel like, intend, agree, accept, opt, care, fancy, voulez, "
    "veux, souhait*, desir*, prefer*, decid*, choisissez, choisis, accept*, os*, opt*, avez envie, etes pret, "
    "es pret, etes dispose, tenez a, consentez, etes d' accord (pour), es d' accord (pour)",
    "WIN": "win, won, defeat, defeated, kill, killed, slay, slain, beat, beaten, overcome, vanquish, prevail, triumph, "
    "dispatch, destroy, victorious, triumphant, the victor, gagn*, vainqueur, victorieux, victorieuse, vainquez, "
    "vaincre, vaincu, vaincus, vaincue, battez, bats, battre, battu, tuez, tuer, tues, tue, triomph*, terrass*, "
    "remport*, l' emportez, l' emportes, venez a bout, venir a bout, abattez, eliminez, detruit, avez le dessus, "
    "ecrasez, detruisez, destroyed, "
    "victoire, victory",
    "FLEE": "flee, escape, evade (combat), evade the fight, break off (combat), run away, fuir, fuyez, fuis, enfuir, "
    "enfuyez, prendre la fuite, prenez la fuite, prendre fuite, "
    "rompre le combat, battre en retraite",
    "FIGHT": "fight, fights, take on, fighting, battle, combat, duel, attack, attacks, encounter, combattez, "
    "combattre, "
    "combats, affront*, affrontement, attaqu*, attaquent, bataille, lutte",
    "WOUND": "wound, wounds, wounded, hit, hits, blow, blows, strike, strikes, bite, bites, bless*, blessent, "
    "blessure, blessures, touch*, touchent, coup, coups, morsure, morsures, mord",
}
_OTHERS = {
    DROPPED: "thus, consequently, de ce fait, non seulement, not only do, "
    "now, also, immediately, please, therefore, however, just, simply, only, still, current, currently, "
    "present, unfortunately, fortunately, sadly, alas, of course, a total of, up to, a further, further, another, "
    "on the other hand, by chance, successfully, permanently, instantly, quickly, automatically, at last, finally, "
    "straight away, right away, donc, aussi, egalement, maintenant, aussitot, immediatement, cependant, toutefois, "
    "neanmoins, en revanche, par contre, au contraire, helas, malheureusement, heureusement, actuel, actuelle, "
    "actuels, bien sur, a present, encore, toujours, seulement, enfin, definitivement, sur le champ, tout de meme, "
    "par consequent, quand meme, en outre, par hasard, par bonheur, par malheur, jusqu' a concurrence de, au passage, "
    "bien, somehow, miraculously, additionally, carefully, par miracle, d' une maniere ou d' une autre, "
    "at any point, at any stage, ever, "
    "a un moment ou a un autre, by any chance, ne serait ce qu', ne serait ce que, d' abord, y",
    "YOU": "you, yourself, i, vous, tu, te, t', toi, je, j'",
    "YOUR": "your, your own, one of your own, my, votre, vos, ta, tes, mon, ma, mes",
    "A": "an, one, a single, un, une, un seul, une seule",
    "THE": "the, this, these, those, his, her, its, their, le, la, les, l', ce, cet, cette, ces, sa, ses, leur, leurs",
    "IT": "it, them, him, cela, ca, ceci",
    "THAT": "that, which, que, qu', qui, ce qui, dont",
    "OF": "of, de, d', du, des",
    "TO": "to, au, aux",
    "FROM": "from, off, out of",
    "IN": "in, into, onto, among, upon, sur, dans, en, parmi",
    "BY": "by",
    "FOR": "for, at, pour, afin de, afin d', in exchange for, in return for, au prix de, moyennant, en echange de",
    "WITH": "with, avec",
    "AGAINST": "against, versus, contre",
    "PLACE": "inside, beneath, behind, beside, near, around, between, through, before, where, here, there, "
    "away, sous, derriere, pres, entre, avant, ici, chez, autour, dedans",
    "AND": "and, as well as, along with, et, ainsi que, ainsi qu'",
    "OR": "or else, nor, ou, ou bien, ni, soit",
    "BUT": "but, mais, whereas, tandis que, tandis qu'",
    "THEN": "then, so, puis, ensuite, alors, apres quoi, si bien que",
    "IF": "if, si, provided (that), providing, as long as, so long as, assuming, a condition de, a condition que, au "
    "cas ou, dans le cas ou, pourvu que",
    "UNLESS": "unless, except if, sauf si, a moins que, a moins qu', a moins de, a moins d'",
    "ELSE": "otherwise, else, failing that, on any other (result), any other result, on anything else, on any other "
    "number, sinon, autrement, a defaut, "
    "dans le cas contraire, faute de quoi, sans quoi, dans la negative, dans les autres cas, tout autre resultat",
    "ANYWAY": "either way, in either case, in any case, in both cases, in any event, whatever happens, regardless, "
    "whatever the (outcome), whatever the result, whichever (way) you choose, whatever you decide, whether or not, "
    "afterwards, after that, other than that, dans tous les cas, dans les deux cas, quoi qu' il en soit, "
    "quoi qu' il arrive, de toute facon, de toute maniere, quel que soit le resultat, quel que soit votre choix, "
    "dans un cas comme dans l' autre, chanceux ou non, chanceux ou pas, lucky or not, apres cela, cela fait",
    "NOT": "not, n't, no (longer), never, none, neither, cannot, ne, n', pas, jamais, aucun, aucune, non",
    "WITHOUT": "without, sans",
    "BE": "are, is, am, 're, be, was, were, remains, etes, sera, seront, es, suis, soyez, est, sont, etre, ete, reste, "
    "demeure, been",
    "DO": "do, did",
    "MUST": "must, have to, need to, should, are forced to, do not forget to, do n't forget to, remember to, "
    "be sure to, devez, dois, devrez, devras, allez devoir, il vous faut, il te faut, il vous faudra, il faut, "
    "n' oubliez pas de, n' oubliez pas d', n' oublie pas de, n' oublie pas d', pensez a, etes oblige de, "
    "etes contraint de",
    "CAN": "may, can, are free to, are allowed to, are able to, pouvez, peux, pourrez, libre a vous de, "
    "avez le droit de, avez la possibilite de, avez la possibilite d', as le droit de, il vous est possible de, "
    "have the option to, have the chance to",
    "WILL": "will, 'll, shall, allez, vas",
    "EACH": "each, every, per, whenever, any time, chaque, chacun, chacune, par assaut, tous les, toutes les",
    "WHEN": "when, once, as soon as, after, quand, lorsque, lorsqu', des que, des qu', une fois (que), apres, "
    "au bout de, au bout du, a l' issue de, a l' issue du, au terme de, au terme du",
    "DURING": "during, throughout, for the duration of, while, pendant, durant, lors de, lors du, lors des, "
    "au cours de, au cours du, tout au long de, tout au long du, le temps de, le temps du, tant que, tant qu', "
    "pour la duree de, pour la duree du, pour toute la duree de, pour toute la duree du",
    "LATER": "until, next, later, future, someday, temporarily, would, could, might, perhaps, maybe, nearly, "
    "almost, jusqu', prochain, prochaine, prochains, plus tard, un jour, peut etre, temporairement, failli, risquez, "
    "at any time, a tout moment, n' importe quand, tomorrow, soon, demain, bientot, in the event",
    "TELLS": "says, warns, claims, reads, explains, tells, promises, threatens, believes, thinks, imagine, remember, "
    "previent, pretend, affirme, avertit, explique, annonce, dit, promet, indique, menace, assure, imaginez, selon, "
    "inscription, sign, notice, letter, legend, ecriteau, pancarte, panneau, epitaphe, lettre, legende, message, "
    "dechiffrez, lisez, lis",
    "ONWARD": "from now on, henceforth, for the rest of this adventure, pour le reste de cette aventure, "
    "for the rest of (the) adventure, for the rest of your adventure, "
    "for the remainder of (the) adventure, for the remainder of your adventure, in all (your) future fights, "
    "in all future combats, in all future battles, desormais, dorenavant, pour le reste de l' aventure, "
    "pour le reste de votre aventure, jusqu' a la fin de l' aventure, jusqu' a la fin de votre aventure, "
    "in future combats, in future fights, in future battles, lors de (vos) futurs combats, dans vos futurs combats, "
    "dans tous vos combats, lors de tous vos combats, pour tous vos combats",
    "INSTEAD": "instead of, rather than, au lieu de, au lieu des, au lieu du, au lieu d'",
    "ALREADY": "already, yet, previously, earlier, deja, auparavant, precedemment",
    "POINTS": "point, points, pt, pts",
    "TOTAL": "total, totals, score, scores, result, number, amount, sum, level, levels, value, values, niveaux, "
    "valeurs, resultat, chiffre, nombre, "
    "somme, valeur, niveau, totaux, numero, jet",
    "START": "initial, starting, original, maximum, de depart, initiale, initiaux, maximal, maximale, d' origine",
    "BOTH": "current and initial, initial and current, current and your initial, initial and your current, "
    "current and starting, actuel et de depart, actuelle et de depart, de depart et actuel, de depart et actuelle, "
    "actuelle et initiale, actuel et initial",
    "DICE": "dice, six sided die, six sided dice",
    "DAMAGE": "damage, degat, degats, dommage, dommages",
    "ROUND": "(attack) round, (attack) rounds, combat round, combat rounds, round of combat, rounds of combat, "
    "assaut, assauts, tour de combat, tours de combat",
    "SHEET": "adventure sheet, character sheet, action chart, "
    "sheet, equipment (list), list (of possessions), list of equipment, "
    "inventory, possessions, belongings, notes, items, feuille (d' aventure), feuille de personnage, "
    "fiche (de personnage), inventaire, equipement, liste (d' equipement), objets, affaires",
    "BAG": "backpack, rucksack, pack, bag, purse, pouch, sac (a dos), besace, poche, bourse, sacoche",
    "CODE": "code word, codeword, keyword, key word, password, word, code, mot (code), mot de code, mot cle, "
    "mot clef, mot de passe",
    "PARAGRAPH": "paragraph, section, reference, paragraphe",
    "SPELL": "spell, sort, sortilege, formule",
    "LUCKY": "lucky, chanceux, chanceuse",
    "UNLUCKY": "unlucky, malchanceux, malchanceuse, malchance",
    "SUCCEED": "skilful, skillful, succeed, succeeded, successful, success, "
    "pass, passed, reussissez, reussis, reussi, reussite, succes",
    "FAIL": "fail, failed, failure, unsuccessful, echouez, echoues, echoue, echec, ratez, rates, rate",
    "LESS": "less, lower, fewer, smaller, below, under, inferieur, inferieure, inferieurs, moins, plus petit, plus "
    "petite, "
    "plus faible, plus bas, en dessous, au dessous",
    "MORE": "more, greater, higher, larger, bigger, above, over, exceed, exceeds, exceeded, beats, longer, superieur, "
    "superieure, superieurs, plus, plus grand, plus grande, plus eleve, plus elevee, depasse, depassez, depasses, "
    "excede, au dessus, "
    "davantage, plus longtemps, au dela",
    "EQUAL": "equal, equals, as much, as many, autant, (the) same, exactly, egal, egale, egaux, identique, exactement",
    "AT_LEAST": "at least, no less than, no fewer than, au moins, au minimum",
    "AT_MOST": "at most, no more than, within, au plus, au maximum",
    "TOGETHER": "together, at once, at the same time, simultaneously, en meme temps, a la fois, ensemble, de concert, "
    "simultanement, de front",
    "IN_TURN": "one at a time, one after the other, one after another, one by one, in turn, in order, separately, "
    "chacun a son tour, chacun leur tour, l' un apres l' autre, l' une apres l' autre, un par un, une par une, un a "
    "un, une a une, tour a tour, a tour de role, les uns apres les autres, un a la fois, un seul a la fois, "
    "successivement, separement",
    "FOE": "foe, foes, opponent, opponents, enemy, adversary, adversaire, adversaires, ennemi, adverse",
    "GOLD": "gold, coin, coins, pieces, money",
    "READ_ON": "read on, continue reading, carry on reading, keep reading, poursuivez votre lecture, "
    "poursuivez la lecture, continuez votre lecture, continuez a lire, lisez la suite, lisez ce qui suit, "
    "poursuis ta lecture",
}
# Words that the other language spells alike.
_ONE_LANGUAGE = {
    "en": {"A": "a", "OR": "or", "IN": "on", "PLUS": "plus", "MINUS": "minus", "NOT": "not"},
    "fr": {"TO": "a", "GOLD": "or", "YOUR": "ton", "THE": "son", "HAVE": "as", "BY": "par"},
}
_SCORES = {
    "skill": "(combat) skill, habilete, sklll, habllete",
    "stamina": "stamina, endurance, stamlna",
    "luck": "luck",
    "power": "power, pouvoir",
    "attack": "attack strength, force d' attaque, force de frappe",
    "gold": "gold piece, gold pieces, gold coin, gold coins, piece of gold, pieces of gold, gp, gold crowns, "
    "piece d' or, pieces d' or, po, ecu, ecus, couronnes (d' or), couronne d' or",
    "meals": "meal, meals, provision, provisions, ration, rations, portion of provisions, portions of provisions, "
    "meals' worth of provisions, meals' worth of food, meal 's worth of provisions, meals worth (of provisions), "
    "repas, vivres",
    "doses": "dose of potion, doses of potion, dose de potion, doses de potion",
}
_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen",
    "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize",
)
_TENS = ("twenty thirty forty fifty sixty seventy eighty ninety hundred", "vingt trente quarante cinquante soixante")
NUMBERS = {
    **{word: value for words in _COUNTING for value, word in enumerate(words.split()) if value != 1},
    **{word: 10 * place for words in _TENS for place, word in enumerate(words.split(), 2)},
    "cent": 100,
}

VERBS = frozenset(_VERBS)
Entry = tuple[str, int | str]
"""A tag, and the number or the score that it stands for."""


def _phrases(listed: str) -> Iterator[tuple[str, ...]]:
    for phrase in listed.split(", "):
        if phrase.endswith("*"):
            yield from ((phrase[:-1] + ending,) for ending in ("er", "ez", "e", "es", "erez", "eras"))
        else:
            yield tuple(re.sub(r"[()]", "", phrase).split())
            yield tuple(re.sub(r"\(.*?\)", "", phrase).split())


@cache
def lexicon(language: str) -> dict[tuple[str, ...], Entry]:
    entries: dict[tuple[str, ...], Entry] = {(word,): ("N", value) for word, value in NUMBERS.items()}
    for table in (_VERBS, _OTHERS, _ONE_LANGUAGE[language]):
        entries |= {phrase: (tag, int(tag == "A")) for tag, listed in table.items() for phrase in _phrases(listed)}
    entries |= dict.fromkeys(_phrases("a dozen, une douzaine de, une douzaine d'"), ("N", 12))
    entries |= {phrase: ("SCORE", score) for score, listed in _SCORES.items() for phrase in _phrases(listed)}
    return entries | ({("chance",): ("SCORE", "luck")} if language == "fr" else {("seize",): ("TAKE", 0)})
