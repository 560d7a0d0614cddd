"""What the lessons and sheets promise a newcomer, as far as a program can tell."""

import re
from itertools import pairwise

import nbformat
import pytest

from svmlearn import explorers
from tests.sheets import SHEETS
from tools.build_lessons import LESSONS, NOTEBOOKS, notebook_of

every_lesson = pytest.mark.parametrize("source", LESSONS, ids=lambda source: source.stem)
GLOSSARY, BIBLIOGRAPHY = (
    (NOTEBOOKS / "source" / f"{name}.md").read_text(encoding="utf-8")
    for name in ("glossary", "bibliography")
)
METAPHOR = re.compile(
    r"(?i)(?<![\w`])(roads?|prices?|bridges?|pulls?|caps?|walls?|judge|complementarity|strangers?"
    r"|bumps?|duels?|valleys?|idle|trespass\w*|room to spare|hidden folds?|against the rest)\b"
)
CITATION = re.compile(r"([A-Z][\w-]+(?: and [A-Z][\w-]+| et al\.)? \((?:19|20)\d\d[ab]?\))")


def cells(source):
    return nbformat.read(notebook_of(source), 4).cells


def prose(source):
    return " ".join(" ".join(c.source for c in cells(source) if c.cell_type != "code").split())


@every_lesson
def test_a_metaphor_only_introduces_a_term(source):
    used = [word.lower().rstrip("s") for word in METAPHOR.findall(prose(source))]
    assert len(used) == len(set(used)) <= 2, used


def test_the_sheets_use_the_standard_terms():
    for sheet in SHEETS:
        for cell in sheet.notebook.cells:
            # `pulls` is a function that answered sheets define.
            assert set(METAPHOR.findall(cell.source)) <= {"pulls"}, cell.source


@pytest.mark.parametrize("name", explorers.__all__)
def test_the_explorers_use_the_standard_terms(name):
    explorer = getattr(explorers, name)()
    words = [explorer.alt, *explorer.presets]
    for control in explorer.controls.values():
        words += [control.label, *map(str, getattr(control, "options", ()))]
    figure, readout = explorer.figure()
    words += [text.get_text() for text in figure.findobj(lambda part: hasattr(part, "get_text"))]
    assert METAPHOR.findall(" ".join([readout, *words])) == []


@every_lesson
def test_each_picture_has_its_numbered_caption(source):
    number = source.stem.partition("_")[0].removeprefix("0")
    following = [
        after.source
        for cell, after in pairwise(cells(source))
        if any("image/png" in output.get("data", {}) for output in cell.get("outputs", []))
    ]
    assert len(following) >= 2
    for count, text in enumerate(following, 1):
        assert text.startswith(f"**Figure {number}.{count}.** "), text


@every_lesson
def test_each_cell_is_introduced_and_commented_and_shows_what_it_checks(source):
    every = cells(source)
    set_up = next(cell for cell in every if cell.cell_type == "code")
    for before, cell in pairwise(every):
        if cell.cell_type == "code" and cell is not set_up:
            assert before.cell_type == "markdown", cell.source
            assert cell.outputs or not re.search(r"(?m)^assert", cell.source), cell.source
            assert re.search('#|"""', cell.source) or cell.source.count("\n") < 5, cell.source


@every_lesson
def test_a_lesson_ends_with_further_reading_from_the_bibliography(source):
    last = cells(source)[-1].source
    assert last.startswith("## Further reading")
    assert CITATION.search(" ".join(last.split()))
    for cited in CITATION.findall(prose(source)):
        assert f"**{cited}.**" in BIBLIOGRAPHY


def test_every_work_in_the_bibliography_is_cited():
    statements = (cell.source for sheet in SHEETS for cell in sheet.notebook.cells)
    text = " ".join([*map(prose, LESSONS), *" ".join(statements).split()])
    assert [
        key for key in re.findall(r"(?m)^- \*\*(.+?)\.\*\*", BIBLIOGRAPHY) if key not in text
    ] == []


@every_lesson
def test_the_glossary_has_each_term_that_a_lesson_defines(source):
    known = " ".join(re.findall(r"\*\*(.+?)\*\*", " ".join(GLOSSARY.split()))).casefold()
    bold = re.findall(r"\*\*(.+?)\*\*", prose(source))
    terms = [term for term in bold if term[-1] not in ".?:"]  # and not "Predict." or a question
    assert terms
    assert [term for term in terms if term.casefold().removesuffix("s") not in known] == []
