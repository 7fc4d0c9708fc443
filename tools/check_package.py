"""Install Tablée outside the checkout, from a wheel and then from a git URL, and use it there.

The git URL installs the latest commit. The wheel holds the working tree.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
LOOPBACK = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def run(*command: object, status: int = 0, typed: str = "") -> str:
    done = subprocess.run([*map(str, command)], input=typed, capture_output=True, encoding="utf-8")
    assert done.returncode == status, f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout + done.stderr


def fetch(url: str, body: object = None, key: str = "") -> str:
    headers = {"Accept-Language": "fr", "Content-Type": "application/json", "Authorization": f"Bearer {key}"}
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(), headers)
    with LOOPBACK.open(request, timeout=60) as response:
        return str(response.read().decode())


def check_contents(wheel: Path) -> None:
    tracked = run("git", "-C", ROOT / "src", "ls-files", "-z").split("\0")[:-1]
    missing = {name for name in tracked if (ROOT / "src" / name).exists()} - set(zipfile.ZipFile(wheel).namelist())
    assert not missing, f"the wheel lacks {sorted(missing)}"


def check_commands(scripts: Path) -> None:
    tablee = scripts / "tablee"
    assert json.loads(run(tablee, "roll", "2d6+1", "--dice", "3,5", "--json"))["total"] == 9
    assert "Utilisation" in run(tablee, "--help", "--lang", "fr")
    assert json.loads(run(tablee, "troy", "new", "--json"))[0]["atouts"]
    run(tablee, "book", "new", "book.md")
    assert json.loads(run(tablee, "book", "map", "book.md", "--json"))["route"]
    run(tablee, "book", "publish", "book.md", "--to", "epub")
    assert "tablee[print]" in run(tablee, "book", "publish", "book.md", "--to", "pdf", status=2)
    place = run(scripts / "python", "-c", "import tablee; tablee.Table('pearls'); print(tablee.__file__)")
    assert Path(place.strip()).is_relative_to(scripts.parent), place


def check_server(scripts: Path) -> None:
    command = [scripts / "tablee", "serve", "--port", "0", "--data", "tables", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            (address,) = re.findall(r"http://\S+", server.stdout.readline())
            assert "Pêcheurs de perles" in fetch(address)
            for game, starter in (("cairn", "demo"), ("troy", "demo"), ("df28", "demo"), ("book", "adventure")):
                seat = json.loads(fetch(f"{address}/api/v1/tables", {"game": game, "starter": starter}))
                body = {"key": "package-check", "command": {"type": "say", "text": "Bonsoir"}}
                fetch(f"{address}/api/v1/tables/{seat['table']}/commands", body, seat["key"])
                page = fetch(address + seat["url"], key=seat["key"])
                assert 'lang="fr"' in page and "Bonsoir" in page, game
                for asset in re.findall(r'"(/static/[^"#]+\.(?:css|js))', page):
                    fetch(address + asset)
        finally:
            server.terminate()


def main() -> None:
    os.environ.pop("PYTHONPATH", None)
    for name in [name for name in os.environ if name.startswith("TABLEE_")]:
        del os.environ[name]
    os.environ["PYTHONUTF8"] = "1"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        venv.create(scratch / "venv")
        scripts = scratch / "venv" / ("Scripts" if os.name == "nt" else "bin")
        install = (*PIP, "--python", scratch / "venv", "install", "--no-compile")
        run(*PIP, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT, ROOT / "docs" / "new-game")
        (wheel,) = scratch.glob("tablee-*.whl")
        check_contents(wheel)
        # The pins only constrain: what gets installed is what pyproject.toml declares, without the extras.
        ways = {
            "wheel": ("--constraint", ROOT / "requirements" / "run.txt", wheel, *scratch.glob("pearls-*.whl")),
            "git": ("--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}"),
        }
        for way, arguments in ways.items():
            (scratch / way).mkdir()
            os.chdir(scratch / way)
            run(*install, *arguments)
            check_commands(scripts)
            check_server(scripts)
            print(f"Installed from {way}, Tablée works.", flush=True)
        os.chdir(ROOT)


if __name__ == "__main__":
    main()
