"""Make a deck of slides from each saved lesson and its outline in notebooks/slides."""

import argparse
import shutil
import sys
from html import escape
from pathlib import Path
from string import Template

import nbformat

from tools.build_lessons import LESSONS, NOTEBOOKS, notebook_of
from tools.live import runtime
from tools.slides.deck import deck_of
from tools.slides.passages import Lesson, OutlineError
from tools.web_assets import ROOT, copy_asset, copy_mathjax

HERE = ROOT / "tools" / "slides"


def read_deck(source: Path) -> tuple[str, list[str]]:
    """A lesson's title and its slides."""
    lesson = Lesson(nbformat.read(notebook_of(source), 4))
    outline = NOTEBOOKS / "slides" / f"{source.stem}.txt"
    if not outline.exists():
        raise OutlineError(f"{source.name} has no outline: write {outline.relative_to(ROOT)}.")
    return lesson.title, deck_of(lesson, outline.read_text(encoding="utf-8"), outline.name)


def write_decks(folder: Path, static: str, sources: list[Path] = LESSONS) -> str:
    """`static` leads from `folder` to MathJax and the explorers. The result lists the decks."""
    folder.mkdir(parents=True, exist_ok=True)
    copy_asset("reveal.js", folder / static)
    for name in ("deck.css", "deck.js"):
        shutil.copy(HERE / name, folder)
    rows = []
    for source in sources:
        title, slides = read_deck(source)
        page, title = f"{source.stem}.html", escape(title)
        parts = {"static": static, "live": runtime.PAGE, "slides": "\n".join(slides)}
        (folder / page).write_text(_filled("deck.html", title=title, **parts), encoding="utf-8")
        links = f'<a href="{page}">{title}</a>', f'<a href="{page}?print-pdf">to print</a>'
        rows.append("<tr><td>{}</td><td>{}</td></tr>".format(*links))
    return _filled("contents.html", decks="\n".join(rows))


def build(folder: Path) -> None:
    """The slides without the rest of the web edition."""
    copy_mathjax(folder / "_static")
    runtime.install(folder / "_static")
    index = _filled("index.html", contents=write_decks(folder, "_static"))
    (folder / "index.html").write_text(index, encoding="utf-8")


def _filled(template: str, **values: str) -> str:
    return Template((HERE / template).read_text(encoding="utf-8")).substitute(values)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "build" / "slides")
    folder = parser.parse_args().folder.resolve()
    try:
        build(folder)
    except OutlineError as error:
        sys.exit(str(error))
    print(f'To see them: python -m tools.preview "{folder}"')


if __name__ == "__main__":
    main()
