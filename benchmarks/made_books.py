"""Books made to measure: paragraphs that lead a little way forward, with fights, tests and items."""

import random

MOST_ITEMS_AT_ONCE = 6


def made_book(paragraphs=400, fights=30, items=3, loops=0, seed=28):
    """The items and the loops change nothing else, so that the same book can be measured with and without them."""
    rng = random.Random(seed)
    last = paragraphs - 1
    rules = {number: [] for number in range(last)}
    choices = {number: [f"- [On](#p{number + 1})"] for number in range(last)}

    def ahead(number, most=4):
        return min(last, number + rng.randint(2, most))

    # Every reader passes through each tenth paragraph, so that no route avoids everything.
    def within_reach(number):
        return min(ahead(number), last, number - number % 10 + 10)

    fought = set(rng.sample(range(1, last), fights))
    for number in range(last):
        kind = rng.random()
        if number in fought:
            rules[number].append(f"~ fight Foe {rng.randint(5, 8)}/{rng.randint(6, 14)}")
        elif kind < 0.12:
            rules[number].append(f"~ stamina -{rng.choice(['1', '2', '2', '1d3'])}")
        elif kind < 0.22:
            rules[number].append(f"~ stamina +{rng.randint(2, 4)}")
        elif kind < 0.26:
            rules[number].append("~ luck +1")
        elif kind < 0.36:
            rules[number] += [
                f"~ test {rng.choice(['luck', 'skill'])}: p{within_reach(number)}, continue",
                "~ stamina -2",
            ]
        if rng.random() < 0.35:
            choices[number].append(f"- [Aside](#p{within_reach(number)})")
    rules[0].append("~ meals +1")
    # One meal and one late spell: with more, Storm needs many minutes and gigabytes.
    choices[last - 8].append(f"- [Fly](#p{last - 3}) {{spell: levitation}}")

    span = last * MOST_ITEMS_AT_ONCE // (max(items, MOST_ITEMS_AT_ONCE) + MOST_ITEMS_AT_ONCE) - 1
    for item in range(items):
        found = item * (span + 1) // MOST_ITEMS_AT_ONCE if items > MOST_ITEMS_AT_ONCE else item
        used = found + span - 1 if items > MOST_ITEMS_AT_ONCE else last - 1 - item
        choices[found].append(f"- [Dig](#p{found + 1}) {{then: stamina -1, take item{item}}}")
        rules[used].append(f"~ stamina -3 {{unless: item{item}}}")
    for number in random.Random(seed).sample(range(5, last), loops):
        rules[number].append(f"~ test skill: continue, p{number - 3}")
        choices[number].append(f"- [Back](#p{number - 2})")

    lines = ["---", "title: Made to measure", "language: en", "---"]
    for number in range(last):
        lines += [f"## p{number}", "", "Some prose.", "", *rules[number], "", *choices[number], ""]
    return "\n".join([*lines, f"## p{last}", "", "~ win", ""])
