"""If one of these fails, put the name back: someone's program or campaign relies on it."""

import pytest

from tests.released.surfaces import SURFACES, broken, recorded


@pytest.mark.parametrize("name", SURFACES)
def test_what_was_released_still_holds(name):
    assert recorded(name)
    assert broken(recorded(name), SURFACES[name]()) == []


@pytest.mark.parametrize(
    ("released", "present", "breaks"),
    [
        (["a.b is string"], ["a.b is string", "a.c is string"], False),
        (["a.b is string"], ["a.c is string"], True),
        (["a requires: b c"], ["a requires: b"], False),
        (["a requires:"], ["a requires: b"], True),
        (["a at most: 5"], ["a at most: 9"], False),
        (["a at most: 5"], [], False),
        (["a at most: 5"], ["a at most: 4"], True),
        (["a at least: 1"], ["a at least: 2"], True),
    ],
)
def test_only_taking_away_is_a_break(released, present, breaks):
    assert bool(broken(released, present)) == breaks
