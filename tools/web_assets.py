"""Copies of other projects' files at pinned versions, so that our pages need no other server.

Each is fetched once, into build/.
"""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SITE = ROOT / "build" / "site"
CACHE = ROOT / "build" / "npm"
# MathJax's SVG output has its glyphs in a script, so it works from a file:// address too.
FILES = {
    "mathjax@4.1.3": [
        *("startup.js", "core.js", "input/tex.js", "output/svg.js", "a11y/assistive-mml.js"),
        "LICENSE",
    ],
    "@mathjax/mathjax-tex-font@4.1.3": ["svg.js"],
    "reveal.js@5.2.1": ["dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE"],
    "pyodide@314.0.8": [
        *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"),
        *("pyodide-lock.json", "package.json"),
    ],
}
# These must be built for the Python and the WebAssembly interface of that version of Pyodide.
WHEELS = ("numpy==2.6.0rc1", "contourpy==1.4.0")
WHEEL_TARGET = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")


def copy_asset(name: str, folder: Path) -> None:
    """Put the files of one package into `folder`/`name`."""
    (wanted,) = (package for package in FILES if package.startswith(f"{name}@"))
    place = CACHE / wanted / "node_modules" / name
    if not place.exists():
        npm = shutil.which("npm") or sys.exit(f"Fetching {name} needs npm: install Node.js.")
        options = ["--prefix", str(CACHE / wanted), "--ignore-scripts", "--no-audit", "--silent"]
        subprocess.run([npm, "install", *options, wanted], check=True)
    for file in FILES[wanted]:
        copy = folder / name / file.removeprefix("dist/")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(place / file, copy)


def wasm_wheel(requirement: str) -> Path:
    """One of WHEELS."""
    place = ROOT / "build" / "wheels" / requirement.replace("==", "-")
    if not any(place.glob("*.whl")):
        options = ["--quiet", "--no-deps", "--only-binary=:all:", "--dest", str(place)]
        pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "download"]
        subprocess.run([*pip, *options, *WHEEL_TARGET, requirement], check=True)
    return next(place.glob("*.whl"))


def copy_mathjax(folder: Path) -> None:
    """MathJax with its font, and `formulas.js`, which is the one script that a page loads."""
    for name in ("mathjax", "@mathjax/mathjax-tex-font"):
        copy_asset(name, folder)
    shutil.copy(ROOT / "tools" / "site" / "formulas.js", folder)
