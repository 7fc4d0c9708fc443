"""The two large files of an edition: `first` has all that play needs, and `later` has numpy and authors' code."""

import gzip
import hashlib
import json
import logging
import re
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from tablee.base.browser import IN_BROWSER
from tablee.base.textfiles import write_over
from tablee.pocket.messages import Needs

Bundles = Mapping[str, Mapping[str, bytes]]
NAMES = ("first", "later")
INSTEAD_OF_SOURCE = "/compiled/instead"
"""Where the rehearsal leaves the bytecode that takes the place of a source file."""

_POCKET = Path(__file__).parent.parent
_SCRIPTS = ("building/compile.mjs", "scripts/worker.js")
_FOR_AUTHORS = re.compile(
    r".*/tablee/book/(advice|importers|map|publish|review|solve|workshop)/(?!(.*/)?__init__).*\.py"
)
"""A package keeps its `__init__.py`: without one, Python would remember its folder as an empty package."""
_COMPILING_SECONDS = 600
_log = logging.getLogger("tablee")


def packed(files: Mapping[str, bytes], level: int = 9) -> bytes:
    """As `scripts/worker.js` unpacks it. Compressed as a whole, it is far smaller than a zip."""
    index = json.dumps([[path, len(data)] for path, data in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), level, mtime=0)


def python_bundles() -> dict[str, bytes]:
    """Made once for each state of Tablée and its libraries."""
    if IN_BROWSER:
        return _those_of_this_edition()
    from tablee.pocket.building import contents, runtime  # a browser has neither

    fetched, node = runtime.runtime(), shutil.which("node")
    sources = {"first": contents.first_files(fetched), "later": contents.later_files(fetched)}
    digest = hashlib.sha256(b"with Node" if node else b"")
    for path, data in (sources["first"] | sources["later"]).items():
        digest.update(path.encode() + hashlib.sha256(data).digest())
    folder = runtime.cache_folder() / "bundles"
    paths = {name: folder / f"{digest.hexdigest()[:16]}-{name}.bin" for name in NAMES}
    if all(path.exists() for path in paths.values()):
        return {name: path.read_bytes() for name, path in paths.items()}
    bytecode = _compiled(node, sources) if node else {}
    bundles = {name: packed(files) for name, files in (shared_out(sources, bytecode) if bytecode else sources).items()}
    for earlier in folder.glob("*.bin"):
        earlier.unlink(missing_ok=True)
    for name, data in bundles.items():
        write_over(paths[name], data, with_folders=True)
    return bundles


def _those_of_this_edition() -> dict[str, bytes]:
    if not Path("/bundles").exists():
        raise Needs("bundles")
    return {name: Path("/bundles", name).read_bytes() for name in NAMES}


def _compiled(node: str, sources: Bundles) -> Bundles:
    """Bytecode for each bundle, which only Pyodide's own Python can write. Without it, each browser compiles once."""
    with TemporaryDirectory(prefix="tablee-") as scratch:
        for name, files in sources.items():
            Path(scratch, f"{name}.bin").write_bytes(packed(files, level=0))
        for script in _SCRIPTS:
            write_over(Path(scratch, script), (_POCKET / script).read_bytes(), with_folders=True)
        Path(scratch, "package.json").write_text('{"type": "module"}')
        try:
            subprocess.run(
                [node, _SCRIPTS[0]], cwd=scratch, check=True, capture_output=True, timeout=_COMPILING_SECONDS
            )
        except (OSError, subprocess.SubprocessError) as error:
            said = (getattr(error, "stderr", None) or b"").decode(errors="replace")[-1500:]
            _log.warning("Node could not compile ahead, so the edition's first start will be slower. %s", said or error)
            return {}
        return {name: _files_under(Path(scratch, name)) for name in sources}


def shared_out(sources: Bundles, bytecode: Bundles) -> Bundles:
    """Each bundle with its bytecode. Authors' modules that no reader's start imported make room for it in `first`."""
    first, later = (_with_bytecode(sources[name], bytecode[name]) for name in NAMES)
    moved = {path: first.pop(path) for path in list(first) if _FOR_AUTHORS.fullmatch(path)}
    return {"first": first, "later": later | moved}


def _with_bytecode(sources: Mapping[str, bytes], bytecode: Mapping[str, bytes]) -> dict[str, bytes]:
    placed = {path.removeprefix(INSTEAD_OF_SOURCE): data for path, data in bytecode.items()}
    return {path: data for path, data in sources.items() if f"{path}c" not in placed} | placed


def _files_under(folder: Path) -> dict[str, bytes]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {f"/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in files}
