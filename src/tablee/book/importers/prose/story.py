"""A whole manuscript. Its paragraphs are read first and written last, since each depends on the others."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise

from tablee.base.i18n import InputError, catalogue, number
from tablee.book.importers import references
from tablee.book.importers.blocks import Block, Numbered
from tablee.book.importers.endings import is_victory
from tablee.book.importers.manuscript import Manuscript
from tablee.book.importers.prose import front, numbers, routes
from tablee.book.importers.prose.afterwords import with_afterwords_first
from tablee.book.importers.prose.audit import audit
from tablee.book.importers.prose.belongings import Belongings, asked_for
from tablee.book.importers.prose.bystanders import drop_restarts, leave_friends_out, with_avoidance_first
from tablee.book.importers.prose.clauses import read_clauses
from tablee.book.importers.prose.dreams import read_dream_fight
from tablee.book.importers.prose.forks import audit_the_fork
from tablee.book.importers.prose.goods import known_sums
from tablee.book.importers.prose.hedges import doubt_the_rest
from tablee.book.importers.prose.idioms import read_idioms
from tablee.book.importers.prose.idioms.draughts import declare_defined_potions
from tablee.book.importers.prose.loose_numbers import list_loose_numbers
from tablee.book.importers.prose.loot import read_loot
from tablee.book.importers.prose.meanings import (
    ONE_MEAL,
    UNDERSTOOD,
    Change,
    Effect,
    Foe,
    Keep,
    Meaning,
    Provided,
    Rolled,
    Sentence,
    Throw,
    Way,
    ruling,
    targets_of,
)
from tablee.book.importers.prose.mentions import list_mentions
from tablee.book.importers.prose.opening import Outset, potion_in, read_outset
from tablee.book.importers.prose.own_scores import own_scores_of
from tablee.book.importers.prose.partings import list_what_changes_hands
from tablee.book.importers.prose.penalties import lift_penalties
from tablee.book.importers.prose.plan import Plan, Surroundings
from tablee.book.importers.prose.planning import plan_paragraph
from tablee.book.importers.prose.pronouns import name_what_is_held
from tablee.book.importers.prose.recollections import guess_visits
from tablee.book.importers.prose.retries import offer_retries
from tablee.book.importers.prose.sales import read_sales
from tablee.book.importers.prose.scopes import Node, nest
from tablee.book.importers.prose.sentences import sentences_of
from tablee.book.importers.prose.settling import settle
from tablee.book.importers.prose.spelling import Spelling
from tablee.book.importers.prose.words import has
from tablee.book.importers.prose.writing import write_plan

_ = catalogue(__file__)

MAX_CLAUSES = 300
"""Of one paragraph, narration apart. A longer one keeps its links and foes, and its other rules are listed."""
MAX_LENGTH, MAX_WAYS_AND_FOES = 100_000, 300
"""Of one paragraph. Past them it is refused, since its ways and foes are each compared with all the others."""


def write_story(introduction: Sequence[Block], paragraphs: Sequence[Numbered], start: str, book: Manuscript) -> None:
    for paragraph in paragraphs:
        _check_size(paragraph)
    texts = (block.text for each in paragraphs for block in each.blocks)
    own_scores = own_scores_of((block.text for block in introduction), texts, book.language)
    preface = _read(introduction, book.language, own_scores.by_word, bare=False)
    read = [_read(each.blocks, book.language, own_scores.by_word, bare=each.bare) for each in paragraphs]
    story = dict(zip((each.name for each in paragraphs), read, strict=True))
    outset = read_outset(preface)
    outset.counters |= own_scores.starts
    idioms = read_idioms(story, outset, book.language)
    routes.ask_for_every_visit(story)
    belongings = _belongings(read, outset)
    declare_defined_potions(preface, idioms, belongings)
    routes.leave_what_is_placed(story, belongings)
    for sentences in read:
        _find_potions(sentences, outset)
        settle(sentences, belongings)
        drop_restarts(sentences, start)
        book.links += len(targets_of(sentences))
    offer_retries(story)
    routes.hold_back_what_is_only_tried(story)
    routes.list_fights_with_no_foe(story)
    list_what_changes_hands(story, belongings, idioms.potions)
    spelling = Spelling(book.language, belongings)
    lift_penalties(story, spelling)
    noted = numbers.follow_noted_numbers(story, spelling)
    pinned = numbers.follow_ways_for_later(story, spelling).union(numbers.follow_numbered_items(story), *noted.values())
    pinned |= numbers.follow_hidden_ways(story, start, pinned)
    _doubt_the_rest(paragraphs, read)
    list_loose_numbers(story, start, pinned | idioms.pinned)
    trees = [nest(ruling(sentences)) for sentences in read]
    scores = front.scores_used(chain(preface, *read), outset)
    surroundings = Surroundings(
        belongings,
        spelling,
        on_arrival={each.name: _effects(tree) for each, tree in zip(paragraphs, trees, strict=True)},
        granted={name: _effects(ruling(sentences)) for name, sentences in story.items()},
        deaths=frozenset(name for name, sentences in story.items() if _is_a_death(sentences)),
        noted=noted,
        visits=guess_visits(story, belongings),
        meal=outset.meal,
        has_magic="power" in scores,
    )
    _doubt_unknown_starts(read, outset, set(own_scores.names), scores, surroundings.on_arrival.get(start, ()))
    list_mentions(story, start, belongings)
    for paragraph, sentences, tree in zip(paragraphs, read, trees, strict=True):
        plan_paragraph(plan := Plan(paragraph.name, sentences, surroundings), tree)
        audit(sentences, tree)
        audit_the_fork(sentences, tree, belongings)
        idioms.amend(plan)
        passage = book.open(paragraph.name, paragraph.line, title=paragraph.title)
        if paragraph.name in pinned:
            passage.tags.append(book.tag("number", paragraph.name))
        if _sells_its_meal(sentences) or (outset.eats_only_when_told and not any(map(_speaks_of_eating, sentences))):
            passage.tags.append(book.tag("no_meal"))
        write_plan(plan, book)
    book.here = book.opening
    for block in introduction:
        book.prose(block.line, block.text)
    front.list_the_introduction(preface, outset, book)
    front.list_missing_meals(story, start, outset, book)
    front.write_declarations(outset, own_scores, surroundings, book)
    idioms.declare(book)
    book.settings |= front.settings_of(outset, scores, book.language)


def _check_size(paragraph: Numbered) -> None:
    length = sum(len(block.text) for block in paragraph.blocks)
    counts = (
        bool(each.monster) or len(references.references_of(each.text, bare=paragraph.bare)) for each in paragraph.blocks
    )
    if length > MAX_LENGTH or sum(counts) > MAX_WAYS_AND_FOES:
        message = _.later(
            "Line {line}: a paragraph has at most {size} characters, and {count} references and foes. "
            "Is a number missing?",
            line=paragraph.line,
            size=number(MAX_LENGTH),
            count=MAX_WAYS_AND_FOES,
        )
        raise InputError(message)


def _read(blocks: Sequence[Block], language: str, own_scores: Mapping[str, str], *, bare: bool) -> list[Sentence]:
    sentences = sentences_of(blocks, language, own_scores, bare=bare)
    leave_friends_out(sentences)
    read_dream_fight(sentences)
    sentences = with_avoidance_first(sentences)
    read_clauses(sentences)
    name_what_is_held(sentences)
    read_sales(sentences)
    read_loot(sentences)
    sentences = with_afterwords_first(sentences)
    if len(clauses := ruling(sentences)) > MAX_CLAUSES:
        for clause in (each for each in clauses if not isinstance(each.meaning, Way | Foe)):
            clause.sentence.doubt()
            clause.meaning = UNDERSTOOD
    return sentences


def _belongings(read: Sequence[Sequence[Sentence]], outset: Outset) -> Belongings:
    belongings = Belongings(read, outset.gear)
    needed = [name for name in outset.maybe_gear if belongings.is_asked_for(name) and not belongings.flags(name)]
    outset.gear += needed
    return Belongings(read, outset.gear) if needed else belongings


def _find_potions(sentences: Sequence[Sentence], outset: Outset) -> None:
    """The hero has one kind of potion. Finding that kind is a dose more."""
    for sentence in sentences:
        kinds = potion_in(sentence.words)
        if not kinds or not sentence.words.find("FIND|TAKE|GIVE|ADD|NOTE|BUY|GAIN"):
            continue
        if any(asked_for(each.meaning) for each in sentence.clauses):
            continue
        for clause in sentence.clauses:
            if isinstance(keep := clause.meaning, Keep) and keep.held and keep.name.head == "potion":
                if len(kinds) == 1 and not outset.potions:
                    outset.potions, outset.doses = kinds, 0
                if outset.potions == kinds:
                    clause.meaning = Change("doses", "+", "1", firmness=keep.firmness)
                    break
        else:
            sentence.doubt()


def _doubt_the_rest(paragraphs: Sequence[Numbered], read: Sequence[Sequence[Sentence]]) -> None:
    """A sum that the story names needs no rule if this paragraph or the next has one, or if it has just been paid."""
    own = {paragraph.name: known_sums(sentences) for paragraph, sentences in zip(paragraphs, read, strict=True)}
    near = defaultdict[str, set[str]](set)
    for paragraph, sentences in zip(paragraphs, read, strict=True):
        paid = known_sums(sentences, with_gains=False)
        for target in (paragraph.name, *targets_of(sentences)):
            near[paragraph.name] |= own.get(target, set())
            near[target] |= paid
    for paragraph, sentences in zip(paragraphs, read, strict=True):
        doubt_the_rest(sentences, near[paragraph.name])


def _doubt_unknown_starts(
    read: Sequence[Sequence[Sentence]], outset: Outset, own_scores: set[str], scores: set[str], given: Sequence[Effect]
) -> None:
    """A count starts at 0 unless the introduction says otherwise, which it may have done in words not understood."""
    known = {*outset.counters, *(each.score for each in given if isinstance(each, Change) and each.sign != "-")}
    for sentence, score in outset.unsure:
        if score in scores - known:
            sentence.doubt()
    unknown = own_scores - known
    for clause in (clause for sentences in read if unknown for clause in ruling(sentences)):
        if (score := _score_presumed(clause.meaning)) in unknown:
            unknown.remove(score)
            clause.sentence.doubt()


def _score_presumed(meaning: Meaning) -> str:
    """The score that a rule takes the hero to have some of."""
    match meaning:
        case Change(score, "-") | Rolled(against=score):
            return score
        case Throw(tested=score):
            return score
    return ""


def _effects(nodes: Iterable[Node]) -> list[Effect]:
    return [node.meaning for node in nodes if isinstance(node.meaning, Effect)]


def _is_a_death(sentences: Sequence[Sentence]) -> bool:
    leads_on = any(isinstance(each.meaning, Way) for each in ruling(sentences))
    return not leads_on and not is_victory("".join(each.text for each in sentences))


def _speaks_of_eating(sentence: Sentence) -> bool:
    return any(word.value == "meals" or word.tag == "EAT" for word in sentence.words.all)


def _sells_its_meal(sentences: Sequence[Sentence]) -> bool:
    """A meal of another worth takes the place of the usual one."""
    return any(
        isinstance(wish.meaning, Provided) and wish.meaning.price == (ONE_MEAL,) and has(meal.words, "EAT", "TAKE")
        for wish, meal in pairwise(ruling(sentences))
    )
