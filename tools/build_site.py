"""Build the web edition: the saved lessons, the sheets, the manual and the API reference."""

import argparse
import shutil
import sys
import textwrap
from importlib import import_module
from inspect import Signature, getdoc, isclass, isfunction, signature
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sphinx.cmd.build import build_main

from tools.web_assets import ROOT, copy_asset

PUBLISHED = (
    *("README.md", "LICENSE", "notebooks/*.ipynb", "exercises/*.ipynb", "docs/*.*", "figures/*.*"),
    "exercises/pictures/*.png",
    *("svmlearn/datasets/*.txt", "svmlearn/reference/*.py"),
)
CONTENTS = {
    "Lessons": "notebooks/*",
    "Exercise sheets": "exercises/*",
    "Manual": "docs/*\nreference\nfigures/index",
}
MODULES = ("svmlearn", "svmlearn.theory", "svmlearn.datasets", "svmlearn.plots")


def gather(source: Path) -> None:
    """Lay the pages out as the repository has them, so that their links hold."""
    for file in (file for pattern in PUBLISHED for file in ROOT.glob(pattern)):
        copy = source / file.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    tables = (
        f"```{{toctree}}\n:caption: {caption}\n:glob:\n:hidden:\n\n{pages}\n```"
        for caption, pages in CONTENTS.items()
    )
    front = (source / "README.md").rename(source / "index.md")
    front.write_text("\n\n".join([front.read_text(encoding="utf-8"), *tables]), encoding="utf-8")
    (source / "reference.md").write_text(reference(), encoding="utf-8")


def reference() -> str:
    """Every public name, with its signature and docstring."""
    parts = ["# Reference", "The [API page](docs/api.md) has the conventions that these share."]
    for module in map(import_module, MODULES):
        parts.append(f"## {module.__name__}")
        for name in module.__all__:
            member = getattr(module, name)
            parts += [f"### {name}", *_entry(name, member)]
            for method, value in vars(member).items() if isclass(member) else ():
                if isfunction(value) and value.__doc__ and not method.startswith("_"):
                    parts += _entry(f"{name}.{method}", value)
    return "\n\n".join(parts) + "\n"


def _entry(name: str, member: Any) -> list[str]:
    """Without the annotations, which say little where most arguments are array-likes."""
    parameters = signature(member).parameters.values()
    plain = Signature([p.replace(annotation=p.empty) for p in parameters if p.name != "self"])
    call = textwrap.fill(f"{name}{plain}", 80, subsequent_indent="    ")
    return [f"```text\n{call}\n```", getdoc(member) or ""]


def build(folder: Path) -> int:
    """Sphinx's exit status. A warning, such as a broken link, is a failure."""
    with TemporaryDirectory() as scratch:
        source, settings = Path(scratch, "source"), ROOT / "tools" / "site"
        gather(source)
        copy_asset("mathjax", folder / "_static")
        options = ["-q", "-W", "-c", str(settings), "-d", str(Path(scratch, "cache"))]
        return build_main([*options, str(source), str(folder)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "build" / "site")
    folder = parser.parse_args().folder.resolve()
    if status := build(folder):
        sys.exit(status)
    print(f"Open {folder / 'index.html'}")


if __name__ == "__main__":
    main()
