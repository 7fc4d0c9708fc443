#!/usr/bin/env python3
"""Start Tablée from a clone, with nothing but Python.

python3 run.py              start the table and open the page
python3 run.py test [ARGS]  run the tests
python3 run.py ARGS         any `tablee` command, such as `python3 run.py roll 3d6`
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def say(english, french):
    print(f"{english}\n{french}", file=sys.stderr, flush=True)


def succeeds(*command, quiet=False):
    output = subprocess.DEVNULL if quiet else sys.stderr  # standard output is the command's own
    try:
        return subprocess.call([str(word) for word in command], stdout=output, stderr=output, cwd=ROOT) == 0
    except OSError:
        return False


def make_environment():
    if succeeds(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
        return
    say(
        "Python could not make its environment. On Debian or Ubuntu: sudo apt install python3-venv",
        "Python n’a pas pu créer son environnement. Sur Debian ou Ubuntu : sudo apt install python3-venv",
    )
    sys.exit(1)


def install(group):
    """Install one file of pins and the project itself, unless neither has changed since the last time."""
    pins = ROOT / "requirements" / f"{group}.txt"
    wanted = hashlib.sha256(pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"{group}.installed"
    if stamp.exists() and stamp.read_text() == wanted and PYTHON.exists():
        return
    say("Setting up; this takes a minute, once.", "Installation en cours : une minute, une seule fois.")
    if not succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        make_environment()
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not (succeeds(*pip, "--requirement", pins) and succeeds(*pip, "--no-deps", "--editable", ROOT)):
        say(
            "The installation failed. Check the network connection, then run this again.",
            "L’installation a échoué. Vérifiez la connexion, puis relancez cette commande.",
        )
        sys.exit(1)
    stamp.write_text(wanted)


def hand_over(*arguments):
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no exec: the child gets Ctrl+C too, and ends by itself.
    child = subprocess.Popen(command)
    try:
        sys.exit(child.wait())
    except KeyboardInterrupt:
        sys.exit(child.wait())


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python runs
        say("Tablée needs Python 3.11 or newer.", "Tablée demande Python 3.11 ou plus récent.")
        sys.exit(1)
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(ROOT)
        hand_over("pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *arguments[1:])
    install("run")
    hand_over("tablee", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
