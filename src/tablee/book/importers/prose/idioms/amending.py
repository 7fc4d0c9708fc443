"""Changes to a paragraph that is already planned."""

from tablee.book.importers.prose.meanings import Foe, Sentence
from tablee.book.importers.prose.plan import Option, Plan, RuleLine, Section


def options_of(plan: Plan) -> list[Option]:
    return [option for section in plan.sections for option in section.options]


def option_in(plan: Plan, sentence: Sentence) -> Option | None:
    """The one choice that the sentence words, if it was understood."""
    options = [each for each in options_of(plan) if any(clause.sentence is sentence for clause in each.clauses)]
    return options[0] if len(options) == 1 and not options[0].is_doubted else None


def section_of(plan: Plan, option: Option) -> Section:
    return next(each for each in plan.sections if option in each.options)


def foe_lines(plan: Plan) -> list[RuleLine]:
    rules = (rule for section in plan.sections for rule in section.rules if not rule.is_said)
    return [rule for rule in rules if any(isinstance(each.meaning, Foe) for each in rule.sentence.clauses)]


def flights(plan: Plan) -> list[RuleLine]:
    opening = f"{plan.book.spelling.of_fight('flee')}:"
    return [term for line in foe_lines(plan) for term in line.terms if term.text.startswith(opening)]


def put_first(plan: Plan, rule: RuleLine) -> None:
    """Before any rule of its own sentence or a later one."""
    sentence = rule.after or rule.sentence
    rules = plan.moved.get(sentence, plan.sections[0]).rules
    rules.insert(sum(each.sentence.place < sentence.place for each in rules), rule)


def split_after(plan: Plan, sentence: Sentence) -> tuple[Section, Section]:
    """Its section, left with no choice, and a new one for all that followed it there."""
    own, rest = plan.moved.get(sentence, plan.sections[0]), plan.continuation()
    later = (each for each in plan.sentences[sentence.place + 1 :] if plan.moved.get(each, plan.sections[0]) is own)
    plan.moved |= dict.fromkeys(later, rest)
    plan.sections.insert(plan.sections.index(own) + 1, plan.sections.pop())
    rest.rules = [each for each in own.rules if each.sentence.place > sentence.place]
    own.rules = [each for each in own.rules if each.sentence.place <= sentence.place]
    rest.options, own.options = own.options, []
    rest.is_open, own.is_open, rest.is_dream = own.is_open, False, own.is_dream
    return own, rest
