"""Put everything that the live explorers load into one folder."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from svmlearn import explorers
from tools.live import recordings
from tools.web_assets import ROOT, WHEELS, copy_asset, wasm_wheel

# The scripts import each other by relative paths, so they keep the repository's layout.
SCRIPTS = (
    "tools/live/page/*",
    "svmlearn/explorers/browser/*.js",
    "svmlearn/explorers/browser/*.css",
)
PAGE = "live/tools/live/page"
PYTHON = ("svmlearn/**/*.py", "svmlearn/datasets/*.csv", "tools/__init__.py", "tools/live/*.py")
NOT_NEEDED = (
    *("svmlearn/course/*", "svmlearn/cli/*", "svmlearn/estimators/*", "svmlearn/storage/*"),
    *("*/tests/*", "numpy/f2py/*", "*.pyi", "*.pxd", "*.h", "*.a", "*/"),
)
DOWNLOADS = ("python.zip", "pyodide/pyodide.asm.wasm", "pyodide/python_stdlib.zip")


def install(static: Path) -> None:
    """A page then needs only the script `start.js` in `static`/PAGE."""
    folder = static / "live"
    for file in _matching(SCRIPTS):
        copy = folder / file.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    copy_asset("pyodide", folder)
    with ZipFile(folder / "python.zip", "w", ZIP_DEFLATED, compresslevel=9) as archive:
        for name, content in _python_files():
            if not any(fnmatch(name, pattern) for pattern in NOT_NEEDED):
                archive.writestr(name, content)
    script = Path(__file__).with_name("precompile.js")
    subprocess.run([shutil.which("node") or "node", script, folder], check=True)
    size = sum((folder / name).stat().st_size for name in DOWNLOADS)
    (folder / "size.json").write_text(json.dumps(size), encoding="utf-8")


def _matching(patterns: tuple[str, ...]) -> list[Path]:
    return sorted(file for pattern in patterns for file in ROOT.glob(pattern))


def _python_files() -> Iterator[tuple[str, bytes | str]]:
    for requirement in WHEELS:
        with ZipFile(wasm_wheel(requirement)) as wheel:
            yield from ((name, wheel.read(name)) for name in wheel.namelist())
    for file in _matching(PYTHON):
        yield file.relative_to(ROOT).as_posix(), file.read_bytes()
    for name in recordings.RECORDED:
        place = recordings.file_of(name).relative_to(ROOT).as_posix()
        yield place, recordings.record(getattr(explorers, name))
