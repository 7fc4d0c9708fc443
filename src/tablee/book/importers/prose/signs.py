"""Words which show that what was read as narration may bear on a rule. The nearer the rule, the less it takes."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter

from tablee.book.compiler.keywords import plain
from tablee.book.importers.prose.meanings import Clause, Narration, Sentence
from tablee.book.importers.prose.sentences import MAX_SENTENCE_WORDS


class Signs:
    """Two regular expressions over whole words, in lower case without accents."""

    def __init__(self, *, en: str, fr: str) -> None:
        self._sources = {"en": en, "fr": fr}
        self._compiled: dict[str, re.Pattern[str]] = {}

    def are_in(self, text: str, language: str) -> bool:
        if language not in self._compiled:
            self._compiled[language] = re.compile(rf"\b(?:{self._sources[language]})(?:\b|(?<=')|$)")
        return bool(self._compiled[language].search(text))

    def mark(self, clause: Clause) -> bool:
        return self.are_in(text_of(clause), clause.sentence.words.language)

    def list_in(self, sentences: Sequence[Sentence]) -> None:
        """List for the author those whose narration has any of these signs."""
        for sentence in sentences:
            if sentence.guesses is None and any(map(self.mark, unread(sentence))):
                sentence.doubt()


def near(clause: Clause, sentences: Sequence[Sentence], before: int, after: int) -> Sequence[Sentence]:
    """Its own sentence, with so many on each side."""
    place = clause.sentence.place
    return sentences[max(0, place - before) : place + after + 1]


def text_of(clause: Clause) -> str:
    """Its own words, with those beside them that the lexicon drops, such as `only`."""
    if not clause.words:
        return ""
    words = clause.sentence.words.all
    first = bisect_left(words, clause.words[0].start, key=attrgetter("start"))
    following = words[first + len(clause.words) :][:1]
    start, end = words[first - 1].end if first else 0, following[0].start if following else None
    return " ".join(plain(clause.sentence.text[start:end]).split())


def unread(sentence: Sentence) -> list[Clause]:
    """The narrator's clauses of which nothing was made."""
    if len(sentence.words.all) > MAX_SENTENCE_WORDS:
        return []
    return [each for each in sentence.clauses if each.meaning == Narration() and each.words and not _is_speech(each)]


def _is_speech(clause: Clause) -> bool:
    return clause.words[0].tag == "SPEECH"


FOR_SOME_ONLY = Signs(
    en=r"(?<!see )if|unless|(?<!see )(?<!determine )(?<!out )whether|in (?:that|this|which) case|case may be|"
    r"as (?:appropriate|applicable|needed)|lacking|(?:for )?(?:want|lack) of|in the absence|deprived|"
    r"without(?! (?:warning|a (?:word|sound)|\w+ing))|unarmed|those (?:who|with|in|of you)|anyone (?:who|with|without|"
    r"\w+ing)|whoever(?! wins)|(?:the|all) others|(?:every|any)(?:one|body) else|so long as|^only an?|^for an?|"
    r"only (?:at|by|in|on|with|when|during|against)|(?:at|by|in) \w+ (?:alone|only)|beware|bearers?|holders?|owners?|"
    r"(?:armed|equipped) with an?",
    fr=r"(?<!voir )(?<!est a peine )(?:s'ils?|si (?:vous|tu|votre|vos|ton|ta))|dans ce cas|auquel cas|cas echeant|"
    r"au besoin|sans (?:bouclier|collier|levier|miroir|elixir|saphir)|"
    r"uniquement|seulement (?:de|en|avec|contre|quand|lorsque)|eventuellement|pour peu|selon|prive(?:e|s)? d[e']|"
    r"depourvu\w*|demuni\w*|en l'absence|(?<!la )faute d[e']|a defaut|desarmee?|sans(?! (?:plus attendre|prevenir|"
    r"crier|(?:meme )?(?:vous|te) (?:laisser|donner|prevenir|avertir)|"
    r"bruit|un (?:mot|bruit|cri)|\w+[ei]r\b|doute|cesse|peine|mal))|ceux qui|celui qui|quiconque|les autres|"
    r"^seule?s? (?:une?|les?|la)|^pour une?|(?:muni|equipe|arme)e? d'une?|porteurs?|possesseurs?|detenteurs?",
)
"""The rule or the way of this sentence may not be for every reader."""

UNREAL = Signs(
    en=r"(?:in|during) (?:your|the|this|a) (?:dream|nightmare|vision|mind|memory)|dream that|illusory|pretend\w*|"
    r"supposed\w*|suppose|last time|usually|normally|ordinarily|way back|used to|tomorrow|next (?:morning|day)|"
    r"an? \w+ (?:slower|later|closer|more)$",
    fr=r"(?:dans|durant|pendant) (?:votre|ton|ce|cette|le) (?:reve|cauchemar|songe|vision|souvenir)|en (?:reve|songe)|"
    r"revez que|illusoire|semblant|supposons|la derniere fois|d'ordinaire|d'habitude|normalement|au retour|demain|"
    r"a en croire|d'apres|un peu plus$",
)

OF_REPORTING = Signs(
    en=r"^\W*(?:you|he|she|they) (?:reflect|think|muse|say|mutter|warn|add|tell yourself)s?\W*$|"
    r"^the \w+ (?:cries|squawks|sneers|cackles|shouts|whispers|laughs|jeers|announces)\W*$",
    fr=r"(?:pensez|songez|dites|croyez)-vous|(?:dit|ajoute-t|previent)-(?:il|elle|on)|"
    r"^(?:dit|crie|ricane|murmure|hurle|annonce|lance|grogne) (?:le |la |l')",
)
"""With no quotation marks, it makes speech of its whole sentence."""

OF_AN_AMOUNT = Signs(
    en=r"half|halv\w+|doubl\w+|tripl\w+|twice|thrice|times|again|(?<!at )once(?! (?:you|more))|each|every|per|apiece|"
    r"same|as (?:much|many)|extra|less(?! than)|fewer|at (?:most|least)|maximum|minimum|until|temporar\w+|for now|"
    r"for the (?:moment|time|rest of)|[0-9]+",
    fr=r"moitie|doubl\w+|tripl\w+|fois|chaque|chacune?|par (?!terre|la|le|l'|les|une?|ce|cette|ces|votre|vos|"
    r"\w+er\b)\w+|autant|de (?:plus|moins)|au (?:plus|moins)|maximum|minimum|jusqu'a ce|temporaire\w*|provisoire\w*|"
    r"pour (?:l'instant|le moment|le reste)|[0-9]+",
)
"""After a change, it may alter how much, how often or for how long."""

OF_AN_UNDOING = Signs(
    en=r"mirage|illusions?|hallucinat\w+|(?:only|just|but|all) a (?:\w+ )?(?:dream|nightmare|trick)|not real|unreal|"
    r"imagin\w+|unharmed|unhurt|unscathed|no (?:wound|mark|trace)|never happened|in your (?:head|mind)|dream(?:t|ed|"
    r"ing)|^\W*(?:rather|so (?:you|it)|no|wait)\W*$|^so (?:you|it) (?:think|thought|seem\w*|believe\w*)|were it not|"
    r"had it not|but for|you would(?! (?:rather|like|prefer))|on second thoughts|in fact|mak\w+ (?:\w+ )?good|"
    r"as (?:you were|before)|undo(?:es|ne)?|(?:heals|cures|mends) (?:you|it|the|your)|miss(?:es|ed) you",
    fr=r"mirage|illusions?|hallucination|qu'une? (?:\w+ )?(?:reve|cauchemar|songe|farce)|imagina\w+|indemne|"
    r"sans une egratignure|aucune (?:blessure|trace)|rien de (?:tout )?cela(?!\W*$)|aviez reve|"
    r"dans votre (?:tete|esprit)|du moins|^\W*(?:plutot|non)\W*$|il n'en est rien|en (?:fait|realite)|vous (?:auriez|"
    r"perdriez)|vous les? rend\w*|comme avant|vous (?:guerit|soigne|a manque)",
)

OF_ITS_LOSS = Signs(
    en=r"(?:it|they|which) (?:\w+ )?(?:crumbles?|vanish(?:es)?|disappears?|melts?|shatters?|breaks?|snaps?|dissolves?|"
    r"turns? (?:in)?to)|(?:put|set|lay|give|hand|hang) (?:it|them) (?:down|back|away|aside|up)|"
    r"(?:drop|discard|leave|replace|throw|toss|hurl|fling) (?:it|them)",
    fr=r"(?:il|elle|ils|elles|qui|celle-ci|celui-ci) (?:se (?:transforme|brise|casse|desagrege|change|dissout)|"
    r"tombe en|disparai\w+|s'effrite|fond)\w*|(?:le|la|les) (?:reposez|lachez|jetez|lancez|laissez|rendez|remettez)",
)
"""After a thing is picked up, it may not be kept."""
OF_A_COMPANION = Signs(
    en=r"your (?:squire|companion|friend|ally|guide|servant|horse|mule|dog|hound|mount|crew|men)",
    fr=r"(?:votre|ton|ta|vos|tes) (?:ecuyer|compagnons?|compagne|amie?|alliee?|guide|valet|cheval|mule|chien|monture|"
    r"equipage|hommes)",
)

OF_A_SHARE = Signs(en=r"half|halv\w+|doubl\w+|twice|[0-9]+", fr=r"moitie|doubl\w+|[0-9]+")

OF_THE_RULE_BEFORE = Signs(
    en=r"(?:this|that|the|these|those) (?:loss|losses|gain|effects?|reduction|increase|damage|cost)|halv\w+|"
    r"(?:doubles?|reduces?|cancels?|negates?|absorbs?|prevents?|avoids?) (?:this|that|it|the)|immun\w+|exempt\w*|"
    r"(?:stops|blocks|saves|turns) (?:one|two|half|some) of|loses? only|spared|unaffected|(?:them|it) back|wears? off|"
    r"lasts?(?= (?:only|until|for))|temporar\w+|only once|once only|"
    r"^(?:does|do) the \w+\W*$|"
    r"(?:do|repeat) (?:this|that|it|so)|(?:this|that) (?:is|can|may|does|will|only|happens) (?:only|not|be|for|each|"
    r"every)|(?:each|every) (?:time|day|hour|turn)|(?:cannot|can't|will not|won't) kill|the limit|exceed\w*|"
    r"^\W*(?:this|that) (?:\w+ )?(?:only|holds|counts)|keep (?:this|it|them) (?:as|so|while|until|for)|(?:pay|"
    r"give) (?:\w+ ){1,2}back|repa(?:y|id)|refund\w*|(?:a|on|the) loan|debt",
    fr=r"(?:cette|ces|la|ce|cet|l'|les) ?(?:pertes?|gain|effets?|reduction|baisse|hausse|degats)|divis\w+|moitie|"
    r"(?:annul|absorb|amorti|attenu)\w+|immunis\w+|exempt\w*|dispens\w+|epargn\w+|n'en souffr\w+|"
    r"les? (?:recuperer|retrouver|regagner)\w+|seront rendus|se dissipera|disparaitra|durera|temporaire\w*|"
    r"provisoire\w*|qu'une fois|une seule fois|chaque (?:fois|jour|heure|tour)|ne (?:peut|pourra) (?:pas )?vous tuer|"
    r"n'en perd\w+ qu[e']|la limite|depasser|^\W*(?:cela|ceci) (?:ne )?(?:vaut|compte|concerne|dure)|(?:garderez|"
    r"conserverez) (?:tant|"
    r"jusqu)\w*|rembours\w+|(?:un|ce) (?:pret|emprunt)|dette",
)

OF_RULES = Signs(
    en=r"penalt(?:y|ies)|bonus(?:es)?|deductions?|(?:next|following|this|these|above) instructions?|applies|"
    r"(?:may|can) (?:only )?be \w+ (?:only )?once|(?:not|n't) apply|your gold(?! \w)|(?:leav\w+|abandon\w*|"
    r"drop\w*) (?:your (?:(?:back)?pack|weapons?)|something)|hand over your|what follows|re-?roll\w*|accordingly|"
    r"(?:come back|return) here|(?:one|two|three|any|either) of the following|"
    r"(?:may|can|must) ?(?:not|n't|no longer) (?:eat|drink|use|cast)|"
    r"(?:fully|completely|entirely) (?:healed|restored|cured|recovered)|good as new|full (?:health|strength)|"
    r"wounds (?:\w+ )?(?:close|heal|healed|vanish|disappear)|everything you (?:own|have|carry|possess)|"
    r"(?:help|aid|protect|serve)s? you (?:well )?in (?:\w+ )?(?:battle|fight|combat)s?|(?:leave|discard|drop|"
    r"choose|pick) (?:behind )?(?:one|an|two|any) (?:of (?:these|the|your) )?(?:other )?(?:item|object)s?|"
    r"room for only|only (?:have room for|(?:take|carry|keep) (?:one|two|three))|"
    r"(?:they|he|she) (?:takes?|steals?|confiscates?) everything|"
    r"(?:doses?|measures?) of (?:your )?potion|"
    r"los\w+ half (?:of )?your|(?:drink|use|swallow|sip) (?:\w+ ){0,3}your potion|"
    r"(?:healed|cured) (?:fully|completely)|lose a life|suffer (?:one|two|three|[0-9]) wounds?|fill your pockets|"
    r"^\W*(?:new item|items? (?:gained|found|acquired|obtained|lost|added)|you got(?=:))|"
    r"(?:what|all|whatever) you (?:carry|own|are carrying)|(?:give|offer|throw|share)\w* (?:\w+ ){0,3}food|"
    r"your (?:money|purse|savings|coins|money.?(?:bag|pouch|belt))|"
    r"(?:all|half|some|any|one|two|three|rest) (?:of )?your (?:gold|food|equipment|belongings|possessions|items|"
    r"weapons|gear|supplies|treasure|potions)|"
    r"your (?:backpack|pack|food|equipment|belongings|possessions|gear|supplies|weapons?) (?:is|are|has been|have been)"
    r" (?:gone|lost|stolen|taken|ruined|spoil\w+|confiscated|empty)|"
    r"your (?:\w+ ){0,2}(?:items|objects|stones|potions|jewels|gems) (?:are|have|has)(?: been| all)? (?:gone|vanished|"
    r"disappeared|lost|stolen|taken)|in change|(?:buy|purchase) only (?:one|two)|(?:lost|lose|missing) (?:one|an|some|"
    r"several) (?:item|object|possession)s?|(?:items?|objects?|things?) of your cho\w+|things? (?:that )?you (?:carry|"
    r"own)|lose (?:them|it) all|last of your (?:food|gold|supplies|water)|(?:[0-9]+|two|three|four|five|six|ten|twenty|"
    r"fifty|hundred) (?:(?:silver|copper|bronze) (?:pieces|coins)|silvers?(?! \w)|coppers|crowns|credits|shards|ducats|"
    r"florins|shillings|dollars|items|objects)",
    fr=r"penalites?|malus|bonus|(?:cette|ces|la) consignes?|s'appliquen?t?|ce qui suit|ne concerne|en consequence|"
    r"revenez ici|(?:l'un|un|deux|trois) des (?:\w+ )?suivante?s|"
    r"(?:(?:pouvez|pourrez|peux) (?:pas|plus) |(?:pas|plus) le (?:droit|temps) d(?:e |'))(?:manger|boire|avaler|"
    r"utiliser)|(?:entierement|completement|totalement) (?:gueri|retabli|remis|soigne)e?|"
    r"(?:blessures|plaies) (?:se referment|guerissent|disparaissent)|tout ce que vous (?:possedez|avez|portez)|"
    r"(?:laiss|abandonn|choisi)\w+ (?:l')?(?:un|deux) (?:autres? |de (?:ces|vos) )?objets?|"
    r"de place que pour|n'(?:en )?emporter qu[e']|"
    r"vous (?:prend|prennent|volen?t?|confisquen?t?) tout|(?:l'une?|un seul|deux) de ces objets|"
    r"(?:aider|proteger|servir)a (?:\w+ ){1,3}combats?|"
    r"(?:buvez|utilisez|avalez) (?:\w+ ){0,3}votre potion|doses? de (?:votre )?potion|votre fiole de potion|"
    r"(?:ceder|cedez|donner|donnez|remettre|offrir) (?:lui )?(?:l')?(?:un|deux) (?:des |de vos )?objets?|"
    r"^\W*(?:nouvel objet|objets? (?:obtenu|trouve|perdu|ajoute)s?)|perdez une vie|remplissez vos poches|"
    r"(?:donn|offr|lanc|partag)\w+ (?:[\w']+ ){0,3}nourriture|(?:votre|ton) or|(?:laiss|abandonn)\w+ (?:votre|ton) "
    r"(?:sac|arme)|"
    r"(?:votre|ta|ton|vos|tes) (?:bourse|argent|fortune|economies|pecule)|"
    r"(?:toute?s?|moitie de|partie de|une? de|deux de|reste de) (?:votre|vos|ton|ta|tes) (?:or|nourriture|equipement|"
    r"affaires|biens|objets|armes|possessions|potions)|"
    r"(?:votre|ton) (?:sac(?: a dos)?|equipement|arme) (?:a disparu|est (?:perdue?|vide|volee?|emportee?))|"
    r"vos (?:\w+ ){1,3}(?:ont (?:tous |toutes )?(?:disparu|ete volee?s)|sont perdue?s)|laissez tomber (?:votre|vos)|"
    r"un seul (?:achat|article)|n'(?:en )?acheter qu'une?|(?:perdu|perdez|manque) (?:un|des|plusieurs) objets?|"
    r"objets? (?:de votre|au) choix|(?:la|votre) monnaie|(?:re)?perdez tout(?= ?$)|(?:1|une) (?:seule )?couronne(?! "
    r"d[e'])|(?:[0-9]+|deux|trois|quatre|cinq|six|dix|vingt|cinquante|cent) (?:pieces d(?:'argent|e cuivre|e bronze)|"
    r"credits|ducats|florins|deniers|sous|pistoles|objets)",
)
"""These bear on the game wherever they stand."""

OF_A_LASTING_STATE = Signs(
    en=r"you(?:'re| are|(?:'ve| have) (?:\w+ )?(?:been|become)| become) (?:\w+ ){0,2}(?:poisoned|cursed|infected|"
    r"diseased|blessed|branded|bewitched|enchanted|invisible|blind|deaf|lame|crippled|drunk|disguised|immune|"
    r"an? (?:\w+ )?(?:member|werewolf|vampire|outlaw))|(?:caught|catch|contract\w*) (?:the|a) (?:\w+ )?(?:plague|fever|"
    r"disease|pox)|(?:curse|blessing) (?:is|has been) (?:lifted|broken|on you|upon you)|you are (?:no longer|cured)|"
    r"(?:joins|(?:will|to) (?:accompany|join|travel with)) you|^\W*(?:remember|memori[sz]e) (?:it|this|that|them)|"
    r"you (?:now know|have (?:now )?learn(?:ed|t)) (?:the|a|how)",
    fr=r"(?:vous (?:etes|voila|voici|avez ete|devenez)|tu es|te voila) (?:\w+ ){0,2}(?:(?:empoisonne|maudit|infecte|"
    r"contamine|beni|ensorcele|envoute|sourd|estropie|deguise|immunise)e?|invisible|aveugle|ivre|membre d[eu]|"
    r"un (?:loup-garou|vampire|hors-la-loi))|(?:attrap|contract)\w+ (?:la|une) (?:peste|fievre|maladie|lepre)|"
    r"malediction (?:est (?:levee|rompue)|pese)|vous etes gueri|se joint a (?:vous|toi)|vous accompagnera|"
    r"^\W*(?:retenez|memorisez|souvenez-vous)|vous (?:connaissez|savez) (?:maintenant|a present) (?:le|la|comment)",
)

OF_THE_FIGHT_TO_COME = Signs(
    en=r"twice|times|half (?:its|his|her|their|of|dead)|weakened|(?:deals|does) double|(?:fight|hit|strike) back|"
    r"(?:takes? on|deals? with|tackles?) the|leaving you|in pairs|two at a time|"
    r"(?:cannot|can't) (?:be )?(?:harm|hurt)\w*|"
    r"(?:strikes|attacks|hits) before|advantage|automatic\w*|first (?:blow|"
    r"strike|hit|attack)|(?:strikes?|"
    r"attacks?) first|free (?:blow|strike|hit|attack)|(?:beside|alongside|helps?|aids?) you|your side|immun\w+|"
    r"invulnerable|regenerat\w+|only \w+(?: \w+)? can|already (?:wounded|hurt|injured)|"
    r"friendly (?:bout|match|contest|fight|duel)|practice|sparring|first blood|no real|"
    r"counts? double|double damage|wounds? (?:that )?you (?:gave|dealt)|whether you win|win or lose|"
    r"anyone (?:who|with\w*)|those (?:who|with\w*)|only (?:attacks|fights)|attacks only",
    fr=r"(?:deux|trois|quatre) fois|moitie|le double|riposter|affaibli\w*|(?:se charge|s'occupe) d\w+|vous laissant|"
    r"pouvez (?:pas )?l[ea] blesser|"
    r"deux par deux|par paires?|avantag\w+|automatique\w*|d'office|"
    r"premier coup|frapp\w+ (?:le|la|en) premiere?|vos cotes|vous (?:aide|prete)\w*|immunis\w+|invulnerable|insensible|"
    r"regener\w+|^seule?s? (?:une?|les?|la)|deja blessee?|amicale?|"
    r"ne peu(?:t|vent) rien contre|sans effet|entrainement|premier sang|mouchet\w+|"
    r"compten?t? double|l'issue\W*$|"
    r"^\W*vaincue?\W*$|"
    r"quiconque|ceux qui|n'attaquen?t? que",
)

OF_A_HINDRANCE = Signs(
    en=r"unarmed|bare.?hand\w*|with your fists|fight (?:badly|poorly)|without (?:your|a|any) (?:sword|weapon)s?|"
    r"weaponless|disadvantage|handicap\w*|hamper\w*|hinder\w*|disarm\w*|from your (?:hands?|grasp|grip)",
    fr=r"avec vos poings|a coups de poings?|mains nues|desarmee?|sans arme|desavantag\w+|handicap\w*|"
    r"gen(?:e|ee|ent) (?:par|vos)|vous echappe|sans (?:votre|ton) (?:epee|arme)",
)
"""Beside a fight, it may stand for a penalty, unless one is given."""

OF_A_FIGHT_BY_CHOICE = Signs(
    en=r"(?:need not|needn't|not have to|no need to|not obliged to|may|could|free to) (?:\w+ )?(?:fight|attack|face)",
    fr=r"rien ne vous (?:oblige|force)|pas (?:oblige|force|tenu)e? d[e']|(?:pouvez|pourriez|"
    r"libre a vous d[e']) ?(?:l[ea] |l'|les )?(?:attaquer|combattre|affronter)",
)

OF_A_CALL_TO_FIGHT = Signs(
    en=r"^\W*(?:you (?:must|have to) (?:now )?)?(?:fight|defeat) (?:it|him|her|them|the)",
    fr=r"^\W*(?:vous devez|il vous faut|tu dois) (?:l[ea] |les |l')?(?:combattre|affronter)|^\W*combattez.l(?:e|a|es|"
    r"')",
)
OF_SEVERAL_FOES = Signs(
    en=r"identical|alike|(?:two|three|four|five|six|[2-9]) of them|each (?:has|have|with)|same scores",
    fr=r"identiques?|(?:ils|elles) sont (?:deux|trois|quatre|cinq|six|[2-9])|chacune? a|memes totaux",
)

OF_AN_OFFER = Signs(
    en=r"you (?:may|can)(?! ?(?:not|n't|'t|no|only|hardly|barely|just|see|hear|feel|smell|sense|tell|make out))|"
    r"^(?:do|will|would) you|if you (?:wish|like|want)",
    fr=r"(?:vous pouvez|tu peux)(?! (?:voir|entendre|sentir|apercevoir|distinguer|lire|a peine))|libre a|"
    r"(?:voulez|allez|souhaitez)-vous",
)

OF_KEEPING = Signs(en=r"^keep it|for (?:later|another day)", fr=r"^(?:la |le )?garde[rz]|pour plus tard")

OF_CHANCE = Signs(en=r"at random|randomly|(?:toss|flip) a coin", fr=r"au hasard|pile ou face|tirez au sort")

OF_THE_THROW_TO_COME = Signs(
    en=r"(?:the|this|next|following) (?:test|roll|throw)\b(?! of)|easier than|harder than",
    fr=r"(?:ce|prochain) (?:test|jet|lancer)|plus (?:facile|difficile) qu[e']",
)

OF_A_FREE_MEAL = Signs(
    en=r"pays|provides|free|treats|gives|offers|(?:at|in) the (?:inn|tavern)",
    fr=r"regale|offert|offre|gratuit|fournit|donne|a (?:l'auberge|la taverne)",
)

OF_A_DREAM = Signs(en=r"you (?:dream|are dreaming)", fr=r"vous revez|tu reves")

OF_THE_MONEY = Signs(
    en=r"(?:they|it) (?:\w+ )?(?:turn\w*|vanish\w*|crumbl\w+|melt\w*|disappear\w*|gone)|you of (?:them|it)|"
    r"(?:steals?|stolen|takes|snatches|confiscates) (?:them|it)|fakes?|counterfeit|worthless|the lot|every (?:one|coin|"
    r"penny)|(?:the|this|that) (?:money|gold|coins)",
    fr=r"elles (?:se|ont|sont|disparai\w+|tombent)|vous les (?:vole|prend|reprend|derobe|confisque)\w*|fausses|"
    r"s'en empare|(?:cet|l') ?(?:or|argent)|(?:ces|les) pieces|le tout",
)

OF_A_RETRY = Signs(
    en=r"(?:try|roll|test|throw)(?: \w+){0,2} again|retry|second (?:try|attempt|chance|roll)|another (?:try|attempt|"
    r"go)|as (?:often|many times)|repeat\w*|automatic\w*|(?:no|not) need",
    fr=r"recommenc\w+|reessay\w+|retent\w+|relanc\w+|(?:second|nouvel|autre|deuxieme)e? (?:essai|tentative|chance)|"
    r"autant de fois|repet\w+|automatique\w*|d'office|inutile d[e']",
)

OF_A_REQUIREMENT = Signs(
    en=r"requir\w+|needs?(?! to (?!have|be|own))|needed|necessary|must (?:have|be|own|possess)|only (?:for|with|open|"
    r"possible|available)|in your possession|(?:already|not|n't) (?:yet )?(?:tried|chosen)|only (?:\w+ ){0,4}once|"
    r"(?:cannot|can't|may not) (?:\w+ ){1,4}(?:twice|again)|only (?:an?|the) (?:\w+ ){1,3}(?:will|can) (?:open|unlock)|"
    r"(?:tell|give|say|speak) (?:\w+ )?the password",
    fr=r"obligatoire|requise?s?|requiert|necessaires?|necessite (?:une?|des|d')|indispensables?|exige|"
    r"(?<!pas )besoin d[e']|(?:faut|faudra) (?:une?|des|avoir|posseder|etre)|reservee?s? aux?|"
    r"(?:deja|pas encore) (?:essaye|choisi|tente)e?s?|(?:qu'une|une seule) fois|(?:donner|dire|prononcer) le mot de "
    r"passe|"
    r"en admettant|a supposer|en votre possession",
)

OF_A_CIRCUMSTANCE = Signs(
    en=r"(?:first|second|later|next|return) (?:visits?|time)|^\W*(?:by|at) (?:day|night)|with the right|"
    r"^\W*(?:wizards?|warriors?|thie(?:f|ves)|priests?|el(?:f|ves)|dwar(?:f|ves)|mages?|rogues?|men|women)$|"
    r"^\W*(?:yes|no|heads|tails)$",
    fr=r"(?:premiere?|seconde?|deuxieme) (?:visite|passage|fois)|^\W*de (?:jour|nuit)$|"
    r"^\W*(?:magicien|guerrier|voleur|pretre|elfe|nain|mage|sorcier)s?$|^\W*(?:oui|non|pile|face)$",
)
"""The words of a way that is not the reader's to choose."""

OF_ONE_MORE = Signs(en=r"another|second|spare|have only|only have", fr=r"autre|seconde?|deuxieme|qu'une?")

OF_A_FURTHER_ONE = Signs(
    en=r"also|further|another|more|extra|additional|again|as well|in addition|then",
    fr=r"aussi|egalement|encore|de plus|en plus|en outre|supplementaires?|autres?|nouveau|puis|ensuite",
)

IN_ITS_PLACE = Signs(en=r"only|just|instead", fr=r"seulement|a la place|n(?:e |'en )\w+ qu[e']")
"""A change with these words replaces the one before."""

OF_A_MANNER = Signs(
    en=r"(?:two|three|four|five|[2-9]) times|twice|(?:with|using) (?:an?|your|no)\b(?! (?:power|stamina|skill|luck))|"
    r"by \w+ing|alone|unaided|in a row|(?<!the )first(?= ?$)",
    fr=r"(?:deux|trois|quatre|cinq|[2-9]) fois|(?:avec|grace a|a l'aide d') ?(?:une?|votre)|uniquement|de suite|"
    r"en premier|mains nues",
)
"""Inside an outcome, it asks for more than that outcome."""

OF_A_PROVISO = Signs(
    en=r"^\W*(?:perhaps|maybe|possibly) you|you (?:may|might) have|(?:check|see) (?:whether|if) you|"
    r"only (?:for|concerns)|^\W*some (?:adventurers|heroes|readers|players|of you)",
    fr=r"peut-etre (?:avez|etes|portez)|(?:avez|etes) peut-etre|(?:verifiez|regardez|voyez) si|reservee? aux?|"
    r"^\W*certains (?:aventuriers|heros|lecteurs|joueurs)",
)
"""Before a change, it may say whom the change is for."""

OF_A_TEXT = Signs(
    en=r"(?:an?|the) (?:\w+ )?(?:sign(?! of)|notice|board|note|placard|plaque|inscription|message|letter|warning|"
    r"poster)|squawks|screeches|chants|recites",
    fr=r"ecriteau|pancarte|panneau|billet|affiche|inscription|message|lettre|avertissement|s'egosille|recite|scande",
)
"""What follows may be its words, with no quotation marks."""

OF_ANOTHERS_HEALTH = Signs(
    en=r"(?:is|are) (?:\w+ )?(?:hit|hurt|wounded|struck|bitten|burnt|injured|healed)|drinks|eats|stumbles|staggers|"
    r"bleeds|(?:cuts|breaks|hurts|twists) (?:its|his|her)",
    fr=r"(?:est|sont) (?:\w+ )?(?:touche|blesse|frappe|mordu|brule|soigne|gueri)e?s?|boit|mange|trebuche|chancelle|"
    r"saigne|se blesse",
)

OF_A_HELPER = Signs(
    en=r"you (?:have |had )?(?:freed|saved|rescued|hired|summon\w*|tamed|befriended)|for you|(?:stands?|fights?|"
    r"sides?) with you|(?:defend|protect|help|aid)s? you|your (?:aid|rescue|defence|place|stead)",
    fr=r"vous avez (?:libere|sauve|delivre|engage|invoque|apprivoise)e?s?|pour vous\W*$|avec vous|"
    r"vous (?:defend|proteg|secour|aid)\w*|votre (?:secours|aide|place|rescousse)",
)

OF_A_CHOICE_OF_THINGS = Signs(
    en=r"(?:what|which)\b.{0,40}\byou (?:\w+ ){0,2}(?:give|offer|use|show|throw|drink|hand)|"
    r"(?:will you|you (?:may|can|wish to|want to)) (?:give|offer|use|show|throw)(?: him| her| it| them)?\W*$|"
    r"you (?:may|can) (?:use|try) (?:one|any) of (?:these|the following)|"
    r"(?:which|what) spell|cast(?: an?y? spells?)?\W*$",
    fr=r"(?:qu'|que |quel\w* |l[ae]quel\w* ).{0,40}-(?:vous|tu) (?:lui |leur )?(?:donner|offrir|proposer|utiliser|"
    r"montrer|boire|employer)|(?:-vous|pouvez) (?:lui |leur )?(?:donner|offrir|utiliser|montrer|employer)\W*$|"
    r"pouvez (?:utiliser |faire usage d'|vous servir d(?:'|e ))(?:l')?un des objets suivants|"
    r"quel(?:le)? (?:sort|sortilege|formule)|(?:lancer|jeter) un sort\w*\W*$",
)
"""The ways that answer it are open only to a hero who has those things."""

OF_ONE_FOE_AMONG = Signs(
    en=r"(?:choose|pick|select) (?:your|an?|which) (?:opponent|foe|enemy|adversary)|(?:fight|face|kill|defeat|attack)"
    r"(?:ed)? (?:only |just )?(?:one|either)(?! (?:at|after|by))|all (?:strike|attack|lunge)(?! you one)",
    fr=r"choisissez (?:votre|un|quel) adversaire|(?:affront|combatt|tu|vainqu|attaqu)\w+ (?:que |qu'|seulement )?"
    r"(?:l'une?|une? seule?)(?! (?:apres|a la))|(?:frappent|attaquent) tous",
)
"""Several foes are fought one after another, all of them, unless the book says otherwise."""

OF_TAKING_OR_NOT = Signs(
    en=r"accept|refuse|decline|steal|help yourself|(?:take|leave) (?:it|them|the (?:gold|money|coins|treasure))|"
    r"guarded",
    fr=r"accept\w+|refus\w+|declin\w+|vole[rz]|vous servir|les? (?:prendre|laisser)|y toucher|gardee?s? par",
)

OF_AN_END = Signs(
    en=r"(?:eats|devours|kills|slays|crushes) you|your death|(?:cannot|can't) (?:go on|continue)|you (?:drown|perish)",
    fr=r"vous (?:devore|tue|mange|ecrase|noyez)|votre mort|impossible de (?:continuer|poursuivre)",
)
"""Under a condition, it may stop the reader for whom the paragraph seems to lead on."""
