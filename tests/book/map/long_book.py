"""A book shaped like a real one: chapters that fork and join, fights, dreams, deaths, and a few ways back."""

import random


def long_book(size=400, seed=1):
    chance, text = random.Random(seed), ["---\ntitle: A long book\nlanguage: en\n---\n"]
    deaths = {number for number in range(10, size - 10) if number % 23 == 0}
    for number in range(1, size):
        text.append(f"## p{number}{' {dream}' if number % 80 in range(40, 46) else ''}\n\nWords of p{number}.\n")
        if number in deaths:
            text.append("~ die\n")
            continue
        if number % 13 == 0 and number % 80 not in range(40, 46):
            text.append(f"~ fight Foe {number} 5/4\n")
        targets = {min(size, number + 1 + (number + 1 in deaths)) if number % 3 else min(size, number + 5)}
        targets |= {min(size, number + chance.randint(1, 14)) for _choice in range(chance.choice((0, 1, 1, 2)))}
        targets |= {number + 1} if number % 6 == 0 or number + 1 in deaths else set()
        targets |= {max(1, number - chance.randint(1, 30))} if chance.random() < 0.05 else set()
        text += [f"- [Go on](#p{target})" for target in sorted(targets)]
        text.append("")
    return "\n".join([*text, f"## p{size}\n\n~ win\n"])
