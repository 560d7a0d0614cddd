"""A built sheet in the student's own kernel: Run All, the score, and plain nbval."""

import re
import subprocess
import sys

import pytest
from nbclient import NotebookClient

from svmlearn.cli import main
from svmlearn.course.sheets import stock_sheets
from tests.classroom import (
    NORMAL,
    RIGHT,
    WIDTH,
    answered,
    built,
    cell,
    check_cell,
    save,
    source,
    task,
)

pytestmark = pytest.mark.slow
QUIET = "get_ipython().showtraceback = lambda *_, **__: None"


def run_all(notebook, folder):
    """What each code cell shows. As in JupyterLab, an exception would end the run."""
    save(folder / "09_margins.ipynb", notebook)
    NotebookClient(notebook, resources={"metadata": {"path": str(folder)}}).execute()
    cells = (each for each in notebook.cells if each.cell_type == "code")
    return {c.id: "".join(o.get("text") or o.get("evalue", "") for o in c.outputs) for c in cells}


def hidden(body):
    return f"### BEGIN HIDDEN TESTS\n    {body}\n    ### END HIDDEN TESTS"


def test_run_all_goes_past_unsolved_tasks_and_ends_with_the_score(tmp_path):
    tasks = [*task("typo", 1, WIDTH), *task("skipped", 1, WIDTH), *task("width", 2, WIDTH)]
    tasks += [
        check_cell("width_check_2", 1, "assert width(np.ones(1)) == 0"),
        *task("normal", 3, NORMAL),
    ]
    blank = built(source(tmp_path / "sources", *tasks))
    again = "def normal(w):\n    pass"
    notebook = answered(blank, RIGHT | {"typo": "("}, first="sum = check = len = 0")
    notebook.cells.insert(-1, answered(blank, {}, last=again).cells[-1])
    shown = run_all(notebook, tmp_path)
    assert shown["skipped_check"].startswith("Not attempted")
    assert shown["normal_check"].startswith("Correct")
    score = " ".join(shown["svmlearn-score"].split())
    assert "The skipped of the margin 0 of 1 Not attempted" in score
    assert "The width of the margin 2 of 3 Wrong" in score
    assert "The normal of the margin 0 of 3 Your answer has changed" in score
    assert "2 of 8 points" in score
    assert f"Hand in this file: {tmp_path / '09_margins.ipynb'}" in score


def test_hidden_checks_never_say_that_an_answer_is_right(tmp_path, capsys, monkeypatch):
    *whole, check = task("whole", 1, WIDTH)
    check.source = f"### BEGIN HIDDEN TESTS\n{check.source}\n### END HIDDEN TESTS"
    *body, empty = task("body", 1, WIDTH)
    empty.source = "@check.task(body)\ndef _(t):\n    " + hidden("t.call(1, x=())")
    tasks = [*whole, check, *body, empty, *task("inputs", 1, hidden(WIDTH))]
    sheet = source(tmp_path / "sources", *tasks, *task("width", 2, f"{WIDTH}\n    {hidden('1')}"))
    notebook = answered(built(sheet), {"width": RIGHT["width"]})
    shown = run_all(notebook, tmp_path)
    for name in ("whole", "body", "inputs"):
        assert shown[f"{name}_check"] == "This is checked after hand-in.\n"
    assert shown["width_check"] == "The visible checks pass. The rest is checked after hand-in.\n"
    assert "2 of 5 points" in shown["svmlearn-score"]

    # A student's package holds the sheets of their handout, without the hidden parts.
    save(tmp_path / "material" / "exercises" / "09_margins.ipynb", built(sheet))
    monkeypatch.setattr("svmlearn.course.sheets.material", lambda: tmp_path / "material")
    assert main(["grade", str(tmp_path / "09_margins.ipynb")]) == 0
    said = capsys.readouterr().out
    assert "2 of 5 points" in said
    assert said.count("0/1  This is checked after hand-in.") == 3


def test_plain_nbval_fails_exactly_the_unsolved_tasks(tmp_path):
    blank = built(source(tmp_path / "sources"))
    notebooks = {
        "right": answered(blank, first="sum = check = 0"),
        "half": answered(blank, {"width": RIGHT["width"]}),
        "quiet": answered(blank, {}, first=QUIET),
    }
    for name, notebook in notebooks.items():
        save(tmp_path / "work" / f"{name}.ipynb", notebook)
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", "-rf"]
    output = subprocess.run(command, cwd=tmp_path / "work", capture_output=True, text=True).stdout
    assert re.findall(r"(?m)^FAILED (\w+)", output) == ["half", "quiet", "quiet"]


def test_the_handouts_command_finds_the_students_copy_from_any_folder(
    tmp_path, monkeypatch, capsys
):
    assert main(["handout", str(tmp_path / "handout"), "--only", "1"]) == 0
    advice = (tmp_path / "handout" / "README.txt").read_text(encoding="utf-8")
    place = re.search(r"svmlearn grade (\S+)", advice)[1].replace("NAME_OF_THE_SHEET", "01_margins")
    notebook = built(stock_sheets()[0])
    cell(notebook, "predict").source = "def predict(X, w, b):\n    return 2 * (X @ w + b >= 0) - 1"
    save(tmp_path / "svm-course" / "exercises" / "01_margins.ipynb", notebook)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.chdir(tmp_path / "handout")
    assert main(["grade", place]) == 0
    assert "1 of 23 points" in capsys.readouterr().out
    assert main(["grade", "exercises/01_margins.ipynb"]) == 0
    assert "Is it the copy that was worked on" in capsys.readouterr().out
