"""The web edition's own pages, and its copies of the lessons and sheets."""

import re
from html import escape
from pathlib import Path
from string import Template

import nbformat
from nbformat import NotebookNode

from svmlearn.explorers.base import STILL_CAPTION
from svmlearn.plots.picture import Picture
from tools.build_lessons import FOLDED
from tools.live import playground
from tools.live.pages import box, explorer_box
from tools.site.wording import INSTALL, for_the_web

WELCOME = (
    "**This edition needs no installation.** Start with [lesson 0](notebooks/00_start_here.ipynb), "
    "try the [playground](playground.md), or lecture from the [slides](slides/index.md). The rest "
    "of this page is about the Jupyter edition, in which you can also change the code and solve "
    "the exercises."
)
ONLY_TO_READ = f"*You can read this sheet here. To solve it and check your answers, {INSTALL}.*"
STILL = re.compile(r'<div class="svm-still">(.*)</div>', re.DOTALL)


def under_the_title(text: str, paragraph: str) -> str:
    title, _, rest = text.partition("\n")
    return f"{title}\n\n{paragraph}\n{rest}"


def adapt_lesson(file: Path) -> None:
    notebook = nbformat.read(file, 4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            _adapt_outputs(cell)
        else:
            cell.source = for_the_web(cell.source)
    if file.stem[0].isdigit():
        link = f'<p><a href="../slides/{file.stem}.html">The slides of this lesson</a></p>'
        notebook.cells[0].source = under_the_title(notebook.cells[0].source, link)
    nbformat.write(notebook, file)


def adapt_sheet(file: Path) -> None:
    notebook = nbformat.read(file, 4)
    notebook.cells[0].source = under_the_title(notebook.cells[0].source, ONLY_TO_READ)
    nbformat.write(notebook, file)


def playground_page() -> str:
    explorer = playground.Classification()
    still = Picture(explorer.figure()[0], explorer.alt)._repr_mimebundle_()["text/html"]
    page = Template(Path(__file__).with_name("playground.md").read_text(encoding="utf-8"))
    return page.substitute(box=box("Playground", still), most_rows=playground.MOST_ROWS)


def _adapt_outputs(cell: NotebookNode) -> None:
    cell.outputs = [output for output in cell.outputs if output.get("text") != FOLDED]
    for data in (output.data for output in cell.outputs if "data" in output):
        if still := STILL.search(data.get("text/html", "")):
            picture = still[1].removesuffix(escape(STILL_CAPTION))
            data["text/html"] = explorer_box(cell.source, picture)
