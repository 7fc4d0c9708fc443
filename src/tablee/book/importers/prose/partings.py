"""Narration in which something may change hands, and no rule says so. It is listed."""

from collections.abc import Collection, Sequence

from tablee.book.importers.prose.belongings import Belongings, are_alike, effects_in
from tablee.book.importers.prose.goods import known_sums
from tablee.book.importers.prose.links import Story
from tablee.book.importers.prose.meanings import (
    WISH,
    Change,
    Clause,
    Effect,
    Keep,
    Narration,
    Sentence,
    ruling,
    targets_of,
)
from tablee.book.importers.prose.portables import is_a_drink, is_portable, things_in
from tablee.book.importers.prose.signs import Signs, unread
from tablee.book.importers.prose.words import Found, Words, has

_LOST = Signs(
    en=r"(?:takes|took|taken|steal\w*|stole\w*|snatch(?:es|ed)|confiscat\w+|seizes|grabs|relieve[sd]|rob\w*|strip\w+|"
    r"pockets|keeps|los(?:e|es|t)|drop(?:s|ped)?|discard\w*|abandon\w*|surrender\w*|swap\w*|exchang\w+|trade[sd]?|"
    r"sell|leave your|throws? (?:away|your)|"
    r"gone|stuck|eats? (?:through|into|away)|corrod\w+|rusts?|burns? (?:up|away|to)|"
    r"missing|breaks?|broken|shatter\w*|snaps|melts|dissolv\w+|crumbl\w+|vanish\w+|disappear\w*|ruined|destroy\w+|"
    r"useless|sinks|swept|(?:falls|flies|slips|torn|knocked) (?:from|out))",
    fr=r"(?:prend|prennent|pris|vole|volent|volee?s?|derob\w+|confisqu\w+|arrach(?:e|ent|ee)|s'empar\w+|depouill\w+|"
    r"perd\w+|lach\w+|abandonn\w+|dispar\w+|bris\w+|cass\w+|fond|dissou\w+|detruite?s?|inutilisables?|echappe|"
    r"rong\w+|corrod\w+|reste (?:fiche|coince|plante)e?|se consume|emportee?s?|"
    r"echang\w+|troqu\w+|vendez|(?:laissez|jetez|lancez) (?:votre|vos))",
)
_CONSUMED = Signs(
    en=r"shatters|crumbles|snaps|breaks|dissolves|vanishes|disappears|is (?:destroyed|lost|used up)|you (?:\w+ )?"
    r"(?:drink|swallow|hurl|throw|toss|give|hand|leave|drop)|accepts|takes (?:\w+ ){0,3}back",
    fr=r"se (?:brise|casse|dissout)|disparait|vole en eclats|est (?:detruite?|perdue?)|vous (?:\w+ )?(?:buvez|avalez|"
    r"lancez|jetez|donnez|tendez|remettez|laissez|lachez)|accepten?t?|reprend|reprennent",
)
_RECEIVED = Signs(
    en=r"into your (?:hands?|palm)|a?round your neck|on(?:to)? your finger|you (?:\w+ )?accept|you(?:'ve| have) found|"
    r"as a (?:gift|present|reward)|you fill your",
    fr=r"(?:depose|glisse|met|place)\w* .{1,40} dans (?:votre|la) main|cadeau|vous passe\w* .{1,40} (?:cou|doigt)|"
    r"vous acceptez|venez de trouver|avez trouve|en recompense|remplissez votre",
)
_GAINED = (
    "YOU (?!NOT|CAN NOT) $safe{0,4} (TAKE|PUT|BUY|acquire|GAIN|arrachez|help YOU TO|equip|equipez|(leave|repartez|"
    "partez) WITH)|(AND|THEN) (TAKE|PUT)|YOU CAN "
    "THE? TAKE|GIVE YOU|"
    "YOU GIVE|FOR TAKE|IN emportant"
)
_TAKES_ALL = (
    "(YOU|AND) CAN? (TAKE (both|IT (both|all|WITH YOU)?|everything|THE lot)|THE? TAKE (THE N|tout|tous|toutes)|"
    "THE TAKE (WITH YOU)?) STOP|YOU TAKE IT AND (?!_* (PUT|ROLL|GIVE|drink|EAT|read))"
)
_OF_MONEY = Signs(
    en=r"(?:you|to|and) (?:\w+ly )?pay(?! (?:no|little|(?:\w+ )?(?:respects|attention|a visit)|dearly|for your|with))|"
    r"(?:find|take|pocket|collect|give|hand|press|put|toss|scoop|grab)\w* (?:\w+ ){0,4}(?:gold pieces?|coins?)|"
    r"you (?:take|pocket|grab) the (?:gold(?! \w)|money)",
    fr=r"(?:vous|de) (?:le |la |lui )?paye[rz](?! (?:de|cher))|(?:donnez|tendez) la piece|"
    r"(?:prenez|empochez|ramassez) l'(?:or|argent)|"
    r"(?:trouv|pren|empoch|ramass|emport|donn|remet)\w* (?:[\w']+ ){0,4}pieces? d'or",
)


def list_what_changes_hands(story: Story, belongings: Belongings, potions: Collection[str]) -> None:
    """`potions` are the items whose effect is known."""
    paid = {target for each in story.values() if known_sums(each, with_gains=False) for target in targets_of(each)}
    brought: dict[str, list[Effect]] = {}
    for sentences in story.values():
        for clause in (each for each in ruling(sentences) if not isinstance(each.meaning, Effect)):
            for target in targets_of([clause.sentence]):
                brought.setdefault(target, []).extend(effects_in(clause.meaning))
    for paragraph, sentences in story.items():
        effects = [effect for each in ruling(sentences) for effect in effects_in(each.meaning)]
        effects += brought.get(paragraph, ())[:50]
        effects = [each for each in effects if isinstance(each, Keep) or each.score in ("gold", "meals", "doses")]
        is_paid = paragraph in paid or bool(known_sums(sentences))
        if targets_of(sentences):
            _list_unnamed_sums(sentences, story, is_paid=is_paid)
            _list_orders_to_pay(sentences, story)
            _list_idle_potions(sentences, belongings, potions)
            for clause in (each for sentence in sentences for each in unread(sentence)):
                _list_clause(clause, effects, belongings)


def _list_unnamed_sums(sentences: Sequence[Sentence], story: Story, *, is_paid: bool) -> None:
    """Money changes hands, and no rule here or next door says how much."""
    told = (each for sentence in sentences for each in sentence.clauses if each.meaning in (Narration(), WISH))
    trading = [each for each in told if _OF_MONEY.mark(each) and not has(each.words, "SPEECH", "NOT")]
    if trading and not is_paid and not any(known_sums(story.get(each, ())) for each in targets_of(sentences)):
        trading[0].sentence.doubt()


def _list_orders_to_pay(sentences: Sequence[Sentence], story: Story) -> None:
    """`Otherwise pay him`, where a condition names a sum and no rule here or next door takes it."""
    orders = [each for sentence in sentences for each in unread(sentence) if Words(each.words).are("PAY (IT|THE)?")]
    near = (sentences, *(story.get(each, ()) for each in targets_of(sentences))) if orders else ()
    effects = (effect for told in near for each in ruling(told) for effect in effects_in(each.meaning))
    if orders and not any(isinstance(each, Change) and (each.score, each.sign) == ("gold", "-") for each in effects):
        orders[0].sentence.doubt()


def _list_clause(clause: Clause, effects: Sequence[Effect], belongings: Belongings) -> None:
    ruled = [each.name for each in effects if isinstance(each, Keep)]
    sentence = clause.sentence
    words = Words([*clause.words, sentence.words.all[-1]], sentence.text, sentence.words.language)
    is_a_choice = has(sentence.words.all, "WAY", "QUERY")
    if not (effects or is_a_choice) and (words.find(_TAKES_ALL) or sentence.words.find("THAT YOU TAKE STOP")):
        sentence.doubt()
    for name, found in things_in(words):
        flags = belongings.flags(name)
        if not (flags or is_portable(name)) or any(are_alike(name, each) for each in ruled):
            continue
        is_held = found.words[0].tag == "YOUR"
        is_lost = (is_held and _LOST.mark(clause)) or (flags and _CONSUMED.mark(clause))
        if is_a_choice and not has(words.all[:1], "THE", "he", "she", "they", "il", "elle", "YOUR"):
            continue
        if is_lost:
            sentence.doubt(*(Keep(each, held=False) for each in flags[:1]))
        elif _RECEIVED.mark(clause) or (
            not (is_held or belongings.is_gear(name)) and _is_gained(words, found, matters=belongings.matters(name))
        ):
            sentence.doubt(Keep(next(iter(flags), name)))


def _is_gained(words: Words, thing: Found, *, matters: bool) -> bool:
    """Whether a verb of taking stands just before it, or one of finding if the book needs it."""
    is_own = words.find("(FROM|OF) YOUR (BAG|pocket|belt|ceinture)")
    if thing.goes_on_with("BE (yours|TO YOU)|(THAT|dont) YOU CAN YOU? (TAKE|emparer)"):
        return True
    return not is_own and any(0 <= thing.start - each.end <= 2 for each in words.find_all(_GAINED + "|FIND" * matters))


def _list_idle_potions(sentences: Sequence[Sentence], belongings: Belongings, potions: Collection[str]) -> None:
    """One that no rule gives an effect, and that nothing asks for, surely does something."""
    if any(each.guesses is not None for each in sentences):
        return
    for clause in ruling(sentences):
        for name in (each.name for each in effects_in(clause.meaning) if isinstance(each, Keep) and each.held):
            if is_a_drink(name) and name.text.lower() not in potions and not belongings.matters(name):
                clause.sentence.doubt()
