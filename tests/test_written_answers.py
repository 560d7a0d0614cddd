"""Written answers are found wherever students put them, and only formulas and pictures render."""

import base64
import json
from html.parser import HTMLParser

import pytest
from nbconvert import PythonExporter

from svmlearn.course.grading.cells import Cell, from_notebook, from_script
from svmlearn.course.grading.markup import show
from svmlearn.course.grading.matching import match
from tests.classroom import (
    WIDTH,
    answered,
    built,
    cell,
    code,
    feedback,
    grade_class,
    graded_cell,
    source,
    task,
    text,
)

PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC"
SAID = "Noise must be large."


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    first = graded_cell(text("A model."), "first", solution=True, grade=True, points=1)
    cells = [text("## First\n\nSay why."), first, *task("width", 2, WIDTH)]
    return source(tmp_path_factory.mktemp("sources"), *cells)


def insert(at):
    return lambda cells, n: cells.insert(at(cells, n), text(SAID))


def append_to(offset):
    return lambda cells, n: cells[n + offset].update(source=f"{cells[n + offset].source}\n\n{SAID}")


WAYS = {
    "in place": lambda cells, n: cells[n].update(source=SAID),
    "after the placeholder's text": append_to(0),
    "in the question's cell": append_to(-1),
    "above the placeholder": insert(lambda cells, n: n),
    "below the placeholder": insert(lambda cells, n: n + 1),
    "instead of the placeholder": lambda cells, n: cells.__setitem__(n, text(SAID)),
    "as a code cell": lambda cells, n: cells[n].update(code(SAID), metadata=cells[n].metadata),
    "as a comment": lambda cells, n: cells.insert(n + 1, code(f"# {SAID}")),
}


def written(notebook, sheet):
    return match(from_notebook(json.dumps(notebook).encode())[0], sheet).written


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", ["first", "why"])
@pytest.mark.parametrize("stripped", [False, True])
def test_an_answer_is_found_under_its_question(sheet, way, name, stripped):
    notebook = answered(built(sheet), {"width": "1"})
    WAYS[way](notebook.cells, notebook.cells.index(cell(notebook, name)))
    for each in notebook.cells if stripped else ():
        each.update(metadata={}, id="other")
    found = {task: text.removeprefix("# ") for task, text in written(notebook, sheet).items()}
    assert found == {"first": "", "why": ""} | {name: SAID}


def test_an_answer_is_found_below_the_sheets_ending_and_in_an_export(sheet):
    notebook = answered(built(sheet), {}, last=[text(SAID)])
    assert written(notebook, sheet) == {"first": "", "why": SAID}
    cell(notebook, "first").source = "One.\n\n$$\nw\n$$"
    script = PythonExporter().from_notebook_node(notebook)[0].encode()
    assert match(from_script(script), sheet).written == {"first": "One.\n\n$$\nw\n$$", "why": SAID}


def test_spaces_at_the_ends_of_an_exports_lines_change_no_cell(sheet):
    notebook = answered(built(sheet), {}, last=[text(SAID)])
    script = PythonExporter().from_notebook_node(notebook)[0]
    clean, padded = (
        [(each.is_code, each.source.split()) for each in from_script(form.encode())]
        for form in (script, script.replace("\n", " \t\n") + "  ")
    )
    assert padded == clean
    assert padded[-1] == (False, SAID.split())


class Parsed(HTMLParser):
    def __init__(self, typed, **pictures):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(show(Cell(False, typed, pictures=pictures)))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(
    "typed",
    [
        r"so $\frac{1}{\|w\|}$ is",
        "$$\n\\tfrac12 \\lVert w \\rVert^2\n$$",
        r"\(\frac12\)",
        r"\[\frac12\]",
        r"\begin{align} a &= \frac12 \\ b &< 1 \end{align}",
        r"$$\begin{aligned} a &= \frac12 \\ b &= 1 \end{aligned}$$",
    ],
)
def test_a_formula_is_drawn(typed):
    page = Parsed(typed)
    assert {"math", "mfrac"} <= set(page.tags)
    assert not set("\\&$") & set(page.text)


@pytest.mark.parametrize(
    "typed",
    ["![a](attachment:a)", '<img width=9 src="attachment:a">', f"![](data:image/png;base64,{PNG})"],
)
def test_a_pasted_picture_is_shown(typed):
    assert Parsed(typed, a=f"data:image/png;base64,{PNG}").tags == ["div", "img"]


@pytest.mark.parametrize(
    "typed",
    [
        "<script>alert(1)</script> **bold** [link](javascript:alert(1))",
        "![far](https://example.invalid/a.png) <img src='x' onerror='alert(1)'>",
        "![page](data:text/html;base64,AAAA) ![](attachment:bad) ![](../../secret.png)",
        r"`$x$` costs \$5, $\frac{$, and $\def\a{\a}\a$",
        "$" + "{" * 3000 + "$",
    ],
)
def test_all_other_markup_stays_as_it_was_typed(typed):
    page = Parsed(typed, bad='data:image/png;base64,A" onerror="alert(1)')
    assert (page.tags, page.text) == (["div"], typed)


@pytest.mark.parametrize(
    "latex",
    [
        r"\text{<script>alert(1)</script>}",
        r"\text{&#x3C;img src=x&#x3E;}",
        r"\href{javascript:alert(1)}{x}",
        r"\style{position:fixed}{x} \color{white}{y}",
        r'\hspace{1" onclick="alert(1)}',
    ],
)
def test_a_formula_cannot_carry_markup(latex):
    page = Parsed(f"${latex}$")
    assert all(tag == "div" or tag.startswith("m") for tag in page.tags)
    assert page.attributes <= {"class", "display", "width"}


@pytest.mark.slow
def test_the_pages_hold_the_answers_with_their_pictures(tmp_path):
    notebook = answered(built(source(tmp_path / "sources")))
    cell(notebook, "why").source = r"$\frac{1}{\|w\|}$ ![](attachment:a%20b.png) ![](plot.png)"
    cell(notebook, "why")["attachments"] = {"a b.png": {"image/png": PNG}}
    plot = {"output_type": "display_data", "data": {"image/png": PNG + "\n"}, "metadata": {}}
    notebook.cells.append(code("x = 1") | {"outputs": [plot]})
    grade_class(tmp_path, {"ana": {"a.ipynb": notebook, "plot.png": base64.b64decode(PNG)}})
    page = (tmp_path / "out" / "written" / "09_margins_why.html").read_text(encoding="utf-8")
    for shown in (page, feedback(tmp_path, "ana")):
        assert shown.count(f'<img src="data:image/png;base64,{PNG}"') == 3
        assert "<mfrac>" in shown
