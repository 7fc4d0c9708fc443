"""Double taps, reloads while typing, Back, nothing ticked and a cut network, on controls that it finds itself."""

import shutil

import pytest

from tablee.screens import catalog
from tests.browsing import LAPTOP, PHONE, People
from tests.clumsy.drivers import Chromium, Firefox
from tests.clumsy.scenes import GAMES, SHELL, pages_away_from_tables
from tests.clumsy.sweep import Findings, Sweep
from tests.programs import not_installed
from tests.serving import Server


@pytest.fixture
def newcomers(browser, tmp_path):
    """On a server of their own, whose seeded dice owe nothing to earlier tests."""
    everyone = People(browser, Server(tmp_path))
    yield everyone
    everyone.leave()
    everyone.server.kill()
    assert not everyone.faults


def sweep_in_chromium(people, scenes, **options):
    findings = Findings()
    for scene in scenes:
        page = people.arrive("about:blank", size=PHONE if scene.on_phone else LAPTOP, touch=scene.on_phone)
        Sweep(Chromium(page), people.server.url, findings, **options).visit(scene)
        page.close()
    return findings


def is_the_shell_s(kind):
    return kind.startswith("table-") or "opens table-" in kind


def test_one_control_of_each_sort(people):
    findings = sweep_in_chromium(people, GAMES["df28"][:1], most_of_a_sort=1)
    assert not findings.faults
    assert {"toggle", "note", "draft", "opener", "line", "submit", "command"} <= set(findings.tried.values())


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_control_of_a_game(newcomers, game):
    def is_the_game_s(kind):
        # A book's own rules are reached through the table's menu.
        leads_to_rules = game == "book" and any(f"opens {panel}" in kind for panel in ("table-menu", "rules"))
        return leads_to_rules or not is_the_shell_s(kind)

    findings = sweep_in_chromium(newcomers, GAMES[game], only=is_the_game_s)
    print(len(findings.tried), "kinds tried. Never under the finger:", *findings.seen - set(findings.tried), sep="\n")
    assert not findings.faults, "\n".join(findings.faults)
    # A heavy panel is a long computation's answer, which may take a special book or fight.
    panels = {name for name, panel in catalog.pages_of(game).panels.items() if not panel.heavy}
    unseen = sorted(panels - findings.panels)
    assert not unseen, f"add a scene that leads to these panels: {unseen}"


@pytest.mark.sweep
def test_every_kind_of_control_that_all_tables_have(newcomers):
    findings = sweep_in_chromium(newcomers, SHELL, only=is_the_shell_s)
    assert not findings.faults, "\n".join(findings.faults)
    assert {"table-menu", "table-handouts", "table-invitation", "table-log", "table-recap"} <= findings.panels


@pytest.mark.sweep
def test_every_kind_of_control_away_from_tables(newcomers):
    findings = sweep_in_chromium(newcomers, pages_away_from_tables())
    assert not findings.faults, "\n".join(findings.faults)
    assert {"door", "draft", "opener", "toggle"} <= set(findings.tried.values())
    assert {"shelf", "document-link"} <= findings.panels


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        not_installed("Firefox")
    driver = Firefox(program, tmp_path_factory.mktemp("firefox"))
    try:
        driver.open(LAPTOP)
        yield driver
    finally:
        driver.close()


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES)
def test_a_short_pass_in_firefox(firefox, server, game):
    findings = Findings()
    Sweep(firefox, server.url, findings, most_of_a_sort=2).visit(GAMES[game][0])
    assert not findings.faults, "\n".join(findings.faults)
    assert {"command", "opener", "toggle", "draft", "submit"} <= set(findings.tried.values())
