"""The committed notebooks. nbval runs them; these tests check what was saved."""

import re

import nbformat
import pytest

from svmlearn import explorers
from tools.build_lessons import LESSONS, NOTEBOOKS, SOURCES, WIDGET, is_current, notebook_of

every_lesson = pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)


def code_cells(source):
    return [c for c in nbformat.read(notebook_of(source), 4).cells if c.cell_type == "code"]


def test_every_notebook_has_a_source():
    assert sorted(NOTEBOOKS.glob("*.ipynb")) == [notebook_of(source) for source in SOURCES] != []


@every_lesson
def test_the_notebook_matches_its_source(source):
    assert is_current(source), "run: python tools/build_lessons.py"
    assert notebook_of(source).stat().st_size < 1_000_000


@every_lesson
def test_the_saved_outputs_are_clean_and_need_no_kernel(source):
    assert "widgets" not in nbformat.read(notebook_of(source), 4).metadata
    for cell in code_cells(source):
        assert cell.execution_count
        data = [output.get("data", {}) for output in cell.outputs]
        assert not any(o.output_type == "error" or o.get("name") == "stderr" for o in cell.outputs)
        assert not any(WIDGET in bundle for bundle in data)
        if re.search(r"^(explorers|plots)\.", cell.source, re.MULTILINE):
            assert "image/png" in data[-1]
            assert re.search(r'alt="[^"]{20,}"', data[-1]["text/html"])


@pytest.mark.parametrize("source", LESSONS, ids=lambda source: source.stem)
def test_each_explorer_needs_only_the_set_up_cell(source):
    shown = [cell.source for cell in code_cells(source) if "explorers." in cell.source]
    assert shown
    assert all(
        re.fullmatch(r'explorers\.\w+\(("[^"]*")?((, )?hide_answer=True)?\)', cell)
        for cell in shown
    )


@every_lesson
def test_cells_are_short_and_links_lead_somewhere(source):
    for cell in code_cells(source):
        assert len(re.findall(r"(?m)^ *[^#\s]", cell.source)) < 15, cell.source  # without comments
    for target in re.findall(r"\]\(([\w./]+\.ipynb)\)", source.read_text(encoding="utf-8")):
        assert (NOTEBOOKS / target).exists()


def test_every_explorer_is_in_a_lesson():
    text = "".join(source.read_text(encoding="utf-8") for source in SOURCES)
    assert sorted(set(re.findall(r"explorers\.(\w+)\(", text))) == explorers.__all__


@pytest.mark.parametrize("source", LESSONS, ids=lambda source: source.stem)
def test_the_teaching_plan_has_the_lessons_minutes(source):
    plan = (NOTEBOOKS.parent / "docs" / "teaching.md").read_text(encoding="utf-8")
    number = source.stem.partition("_")[0].removeprefix("0")
    minutes = re.search(r"About (\d+) minutes", source.read_text(encoding="utf-8"))[1]
    assert re.search(rf" {number} [^)|]*?[( ]{minutes}\)", plan)
