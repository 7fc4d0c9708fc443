"""Small random books with loops, which between them use every construct of the format."""

import random

from tests.book.solve.reading import book_text

CONDITIONS = (
    "key", "not key", "oath", "key and not oath", "visited {to}", "gold >= 2", "gold = 1 or oath", "power > 1",
    "stamina < start", "stamina >= 3 and key", "luck <= 2", "skill != 8", "meals > 0", "gold < power", "doses = 0",
    "starting luck > 3", "starting stamina >= 4", "stamina > luck", "starting power > 2", "starting skill < 8",
)  # fmt: skip
RULES = (
    "stamina -1", "stamina -1d2", "stamina +2", "stamina = 2", "restore stamina", "stamina +1 {{beyond}} {{once}}",
    "luck -2", "luck +1", "restore luck", "luck +1 {{beyond}} {{once}}", "luck = 2", "skill -1 {{once}}", "skill +1",
    "skill = 9 {{beyond}}", "restore skill", "power -1", "power +1d2 {{once}}", "restore power", "power = 1",
    "starting stamina -1 {{once}}", "starting stamina +1 {{once}}", "starting luck = 2", "starting skill -1 {{once}}",
    "starting power +1 {{once}}", "meals +1 {{once}}", "meals = 0", "doses +1 {{once}}", "doses -1", "gold +1",
    "gold -1d2",
    "take key", "drop key", "note oath", "forget oath", "eat: stamina -2", "eat: stamina -1d2, drop key {{no gain}}",
    "test luck: {to}, continue", "test luck 1d6: continue, {to}", "test skill: continue, {to}",
    "test stamina 1d6: {to}, {other}", "test power 1d3: continue, {to} {{once}}",
    "roll 1d3: 1 {to}, 2 {other}, 3 continue",
    "roll 1d3 against gold: below {to}, equal continue, above {other}", "go {to} {{if: {when}}}", "die {{if: {when}}}",
)  # fmt: skip
TERMS = (
    "attack +1 {{if: {when}}}", "foe attack +2 {{rounds: 1}}", "damage +1", "foe damage 1", "foe damage 3",
    "each round: {life} -1 {{rounds: 2+}}", "flee: {to} {{after: 1}} {{cost: 1}}", "flee: {to} {{if: {when}}}",
    "on wounded: {to}", "on foe wounded: continue", "on round 2: {to}", "on double: {to}", "on foe double: {to}",
    "on {life} 1: {to}", "on foe {life} 1: {to}", "on won within 1: {to}", "no luck", "no luck", "with luck",
)  # fmt: skip
SPELLS = ("handicap", "fire: foe stamina -1 {{repeat}}", "illusion: foe attack -2", "screen: go {to}")
TAGS = (
    "", "", "", "{{if: {when}}}", "{{unless: {when}}}", "{{once}}", "{{spell: fire}}", "{{cost: 1 gold}}",
    "{{cost: key}} {{then: luck +1}}", "{{cost: 1 stamina}}", "{{then: stamina -1d2, note oath}}",
    "{{answer: echo {n}}}",
)  # fmt: skip


def small_book(seed, size=3):
    rng = random.Random(seed)
    names = [f"p{number}" for number in range(size)]

    def one(patterns, life="stamina"):
        to, other = rng.choices([*names, "door", "lost"], k=2)
        when = rng.choice(CONDITIONS).format(to=rng.choice(names)).replace("< start", "< starting stamina")
        return rng.choice(patterns).format(to=to, other=other, when=when, life=life, n=rng.randrange(10**6))

    def fight(dream):
        if dream:
            lines = [
                rng.choice(["dream fight Moth 3", "duel Sleeper 8/2", "duel You {mirror}"]),
                one(["on defeat: {to}"]),
            ]
            lines += ["lasting"] * rng.randrange(2)
        else:
            lines = [one(["fight Rat 8/2", "fight Wolf 9/2 {{once}}", "fight You {{mirror}}"])]
            if "once" not in lines[0] and rng.random() < 0.3:
                lines += [
                    one(["fight Bat 6/1", "fight Bat 6/1 {{if: {when}}}"]),
                    *rng.choice([[], ["together"], ["as one"]]),
                ]
            lines += ["spell " + one(SPELLS)] * rng.randrange(2)
        return lines + [one(TERMS, "power" if dream else "stamina") for _term in range(rng.randrange(3))]

    text = ["~ counter gold {start: 1} {max: 2}", *["~ bonus attack +1 {if: key}"] * rng.randrange(2)]
    for name, following in zip(names, [*names[1:], "door"], strict=True):
        tag = rng.choice(["", "", "", "{dream}", "{no meal}", "{no potion}", "{no magic}"])
        lines = [one(RULES) for _rule in range(rng.randrange(4))]
        if rng.random() < 0.3:
            lines[(at := rng.randint(0, len(lines))) : at] = fight(tag == "{dream}")
        text += [f"## {name} {tag}", *(f"~ {line}" for line in lines), "", f"- [On](#{following})"]
        text += [one(["- [Go](#{to}) " + tags for tags in TAGS]) for _ in range(rng.randrange(3))]
        text += ["", "~ buy meals +1: 2 gold {once}"] * (rng.random() < 0.1)
    text += ["## door", one(["~ stamina -2 {{if: {when}}}"]), "~ test stamina 1d6: continue, lost"]
    text += ["~ test luck 1d8: won, lost", "## won", "~ take key", "~ note oath", "~ win", "## lost", "~ die"]
    return book_text("\n".join(text))
