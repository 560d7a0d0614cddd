"""Make a deck of static slides from each saved lesson.

A deck keeps what a class looks at: the question, each displayed formula with the words that lead to
it, tables, predictions with their answers, pictures and the recap. The lecturer says the rest.
"""

import argparse
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import Template

import nbformat
from nbconvert.filters import markdown2html_mistune as to_html
from nbformat import NotebookNode

from tools.web_assets import ROOT, copy_asset

PAGE = Template(Path(__file__).with_name("slides.html").read_text(encoding="utf-8"))
FOLD_OUT = re.compile(r"<details><summary>(.*?)</summary>(.*?)</details>", re.DOTALL)
LINK = re.compile(r"\[([^\]]+)\]\([\w./]+\.ipynb\)")
STANDS_ALONE = ("**Predict", "**On paper", "- ")
NEEDS_A_LEAD = ("$$", "|", "> ")


def slides_of(notebook: NotebookNode) -> Iterator[str]:
    """The HTML of each slide, under the heading of its section."""
    heading = ""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            pictures = (
                o.data["text/html"] for o in cell.outputs if "image/png" in o.get("data", {})
            )
            yield from (heading + re.findall("<img [^>]*>", html)[0] for html in pictures)
        elif cell.source.startswith("# "):
            yield to_html(cell.source.partition("\n\n*")[0])
        else:
            if cell.source.startswith("## "):
                heading = to_html(cell.source.partition("\n")[0])
            yield from (heading + to_html(text) for text in beats(LINK.sub(r"\1", cell.source)))


def beats(text: str) -> Iterator[str]:
    """The passages of a text cell that are worth a slide."""
    before, *rest = FOLD_OUT.split(text, maxsplit=1)
    lead = ""
    for block in before.strip().split("\n\n"):
        if block.startswith(NEEDS_A_LEAD):
            yield f"{lead}\n\n{block}"
        elif block.startswith(STANDS_ALONE):
            yield block
        lead = "" if block.startswith(("#", *NEEDS_A_LEAD, *STANDS_ALONE)) else block
    if rest:
        title, answer, after = rest
        yield f"**{title}.** {answer.strip()}"
        yield from beats(after)


def build(folder: Path) -> None:
    for name in ("mathjax", "reveal.js"):
        copy_asset(name, folder)
    links = []
    for file in sorted((ROOT / "notebooks").glob("[0-9]*.ipynb")):
        notebook = nbformat.read(file, 4)
        title = escape(notebook.cells[0].source.partition("\n")[0].removeprefix("# "))
        _write(folder / f"{file.stem}.html", title, [*slides_of(notebook)])
        links.append(f'<a href="{file.stem}.html">{title}</a><br>')
    _write(folder / "index.html", "svmlearn", ["<h2>svmlearn</h2>" + "".join(links)])


def _write(file: Path, title: str, slides: list[str]) -> None:
    sections = "\n".join(f"<section>{slide}</section>" for slide in slides)
    file.write_text(PAGE.safe_substitute(title=title, slides=sections), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "build" / "slides")
    folder = parser.parse_args().folder.resolve()
    build(folder)
    print(f"Open {folder / 'index.html'}")


if __name__ == "__main__":
    main()
