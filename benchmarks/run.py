"""Measure Tablée beside its peers, in an environment of its own (.benchmarks-venv), and print a Markdown table.

Exits with 1 if a target is missed or an answer differs.
"""

import argparse
import hashlib
import io
import os
import subprocess
import sys
import venv
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parent
ENVIRONMENT = ROOT / ".benchmarks-venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PEERS = FOLDER / "requirements.txt"


def benchmarks() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.py") if "\ndef cases(" in path.read_text("utf-8"))


def prepare_environment() -> None:
    stamp = ENVIRONMENT / "installed"
    wanted = hashlib.sha256(PEERS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing Tablée and its peers in {ENVIRONMENT}", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*install, "-e", f"{ROOT}[postgres]", "-r", PEERS], stdout=sys.stderr):
        sys.exit("pip could not install the peers; its message is above.")
    stamp.write_text(wanted)


def main() -> int:
    known = benchmarks()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"among {', '.join(known)}; all of them by default")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the rows whose work holds this text")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"no benchmark is named {', '.join(unknown)}; choose among {', '.join(known)}")
    if Path(sys.prefix).resolve() != ENVIRONMENT.resolve():
        prepare_environment()
        return subprocess.call([PYTHON, __file__, *sys.argv[1:]])

    from report import report

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    return 0 if report(arguments.names or known, arguments.only) else 1


if __name__ == "__main__":
    sys.exit(main())
