import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.browsing", "tests.postgres"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cases():
    """The folder of reference answers and other people's files."""
    if not (folder := os.environ.get("TABLEE_CASES")):
        pytest.skip("TABLEE_CASES does not name the folder of outside files")
    return Path(folder).resolve()


class Ran:
    def __init__(self, code, out, err):
        self.code, self.out, self.err = code, out, err

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run `tablee` in this process, in English unless `--lang fr` is given."""
    from tablee.cli import main

    monkeypatch.setenv("LANGUAGE", "en")

    def run(*arguments):
        try:
            main([str(argument) for argument in arguments])
            code = 0
        except SystemExit as stop:
            code = stop.code or 0
        return Ran(code, *capsys.readouterr())

    return run


@pytest.fixture
def cli_process():
    """Run `tablee` as a user does. Slower, but help texts come out in the language asked for."""

    def run(*arguments, typed="", **environment):
        done = subprocess.run(
            [sys.executable, "-m", "tablee", *map(str, arguments)],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "LANGUAGE": "en", "PYTHONUTF8": "1", **environment},
            timeout=120,
        )
        return Ran(done.returncode, done.stdout, done.stderr)

    return run


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
