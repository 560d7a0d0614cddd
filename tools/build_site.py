"""Build the web edition: lessons with live explorers, a playground, slides, sheets and manual."""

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

from tools.build_slides import write_decks
from tools.live import runtime
from tools.site import pages
from tools.slides.passages import OutlineError
from tools.web_assets import ROOT, SITE, copy_mathjax

PUBLISHED = (
    *("README.md", "LICENSE", "notebooks/*.ipynb", "exercises/*.ipynb", "docs/*.*", "figures/*.*"),
    "exercises/pictures/*.png",
    *("svmlearn/datasets/*.txt", "svmlearn/reference/*.py"),
)
CONTENTS = {
    "Try and teach": "playground\nslides/index",
    "Lessons": "notebooks/*",
    "Exercise sheets": "exercises/*",
    "Manual": "docs/*\nreference\nfigures/index",
}
MODULES = ("svmlearn", "svmlearn.theory", "svmlearn.datasets", "svmlearn.plots")


def gather(source: Path, decks: str = "") -> None:
    """Lay the pages out as the repository has them, so that their links hold."""
    for file in (file for pattern in PUBLISHED for file in ROOT.glob(pattern)):
        copy = source / file.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    for lesson in source.glob("notebooks/*.ipynb"):
        pages.adapt_lesson(lesson)
    for sheet in source.glob("exercises/*.ipynb"):
        pages.adapt_sheet(sheet)
    tables = (
        f"```{{toctree}}\n:caption: {caption}\n:glob:\n:hidden:\n\n{names}\n```"
        for caption, names in CONTENTS.items()
    )
    front = (source / "README.md").rename(source / "index.md")
    welcome = pages.under_the_title(front.read_text(encoding="utf-8"), pages.WELCOME)
    (source / "slides").mkdir()
    for name, text in {
        "index.md": "\n\n".join([welcome, *tables]),
        "reference.md": reference(),
        "playground.md": pages.playground_page(),
        "slides/index.md": f"# Slides\n\n{decks}",
    }.items():
        (source / name).write_text(text, encoding="utf-8")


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
        gather(source, write_decks(folder / "slides", "../_static"))
        copy_mathjax(folder / "_static")
        runtime.install(folder / "_static")
        (folder / ".nojekyll").touch()  # GitHub's Jekyll would leave out the folder _static.
        options = ["-q", "-W", "-c", str(settings), "-d", str(Path(scratch, "cache"))]
        return build_main([*options, str(source), str(folder)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SITE)
    folder = parser.parse_args().folder.resolve()
    try:
        if status := build(folder):
            sys.exit(status)
    except OutlineError as error:
        sys.exit(str(error))
    print(f'To see it: python -m tools.preview "{folder}"')


if __name__ == "__main__":
    main()
