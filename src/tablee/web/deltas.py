"""A region's new HTML as a recipe on the old, so that a push is as small as the change."""

from collections.abc import Sequence

Delta = list[str | tuple[int, int]]
"""Each step is a new chunk, or the start and end of a run of former chunks to keep."""


def delta(old: Sequence[str], new: Sequence[str]) -> Delta:
    steps: Delta = []
    places = {chunk: place for place, chunk in enumerate(old)}
    start = end = 0
    for chunk in new:
        if end < len(old) and old[end] == chunk:
            end += 1
            continue
        if end > start:
            steps.append((start, end))
        if (place := places.get(chunk)) is None:
            steps.append(chunk)
            start = end
        else:
            start, end = place, place + 1
    return [*steps, (start, end)] if end > start else steps
