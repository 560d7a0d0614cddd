"""Copies of MathJax and reveal.js, so that what we publish opens without a network."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CACHE = ROOT / "build" / "npm"
# MathJax's SVG build is one file with its fonts inside, so it works from a file:// address.
FILES = {
    "mathjax@3.2.2": ["es5/tex-svg-full.js", "LICENSE"],
    "reveal.js@5.2.1": ["dist/reveal.js", "dist/reveal.css", "LICENSE"],
}


def copy_asset(name: str, folder: Path) -> None:
    """Put the files of one package into `folder`/`name`. Only the first call needs the network."""
    (wanted,) = (package for package in FILES if package.startswith(f"{name}@"))
    place = CACHE / wanted / "node_modules" / name
    if not place.exists():
        npm = shutil.which("npm") or sys.exit(f"Fetching {name} needs npm: install Node.js.")
        options = ["--prefix", str(CACHE / wanted), "--ignore-scripts", "--no-audit", "--silent"]
        subprocess.run([npm, "install", *options, wanted], check=True)
    (folder / name).mkdir(parents=True, exist_ok=True)
    for file in FILES[wanted]:
        shutil.copy(place / file, folder / name)
