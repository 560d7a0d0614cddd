"""The real grader: pytest, nbval and a kernel for every submission."""

import json
import subprocess
import sys
import zipfile
from copy import deepcopy
from importlib.resources import files

import pytest
from nbformat.v4 import new_code_cell

from svmlearn.cli import main
from svmlearn.course.grading import running, stations
from svmlearn.course.grading.collecting import collect
from svmlearn.course.grading.matching import recognise
from svmlearn.course.grading.watching import Limits, Watch
from tests.classroom import grade, table
from tests.sheets import SHEETS, changed

pytestmark = pytest.mark.slow
MARGINS, FULL = SHEETS[0].worked(), 23
MARKUP = "<script>alert(1)</script>"


def submission(edit=lambda cells: None, built=False, **bodies):
    """Sheet 1, solved, with other bodies for some functions, and any edit to its list of cells."""
    sheet = deepcopy(MARGINS)
    for task in sheet.tasks:
        if task.id in bodies:
            head = f"def {task.id}(*arguments):\n    " if task.check else ""
            task.answer.source = head + bodies[task.id]
    edit(sheet.notebook.cells)
    return sheet.to_bytes() if built else json.dumps(sheet.notebook).encode()


def cell(cells, name):
    return next(cell for cell in cells if cell.id == name)


def strip_and_reverse(cells):
    for each in cells:
        each.metadata.clear()
        del each["id"]
    cells.sort(key=lambda each: (each.cell_type, each.source if each.cell_type == "code" else ""))


def tamper_with_checks(cells):
    cell(cells, "predict_check").source = "pass"
    cell(cells, "canonical_check").source = "# NBVAL_SKIP\n" + cell(cells, "canonical_check").source
    cell(cells, "triangle_check").metadata.nbgrader.points = 100
    cells.remove(cell(cells, "signed_distances_check"))


def answer_twice(cells):
    first = cell(cells, "predict")
    cells.insert(cells.index(first), first | {"source": changed("predict", "1, -1)", "1, 0)")})


def add_cells(*sources):
    return lambda cells: cells.__setitem__(slice(2, 2), map(new_code_cell, sources))


WRONG = dict.fromkeys(["predict", "canonical", "signed_distances"], "return 0")
# For each student: the file, the score, and a part of the note.
CLASS = {
    "Zoë Müller": (submission(unique_w=MARKUP), FULL, ""),
    "=1+1": (submission(predict=f"raise ValueError({MARKUP!r})"), FULL - 1, "ValueError"),
    "loop": (submission(predict="while True: pass"), FULL - 1, "predict: Stopped: it ran for"),
    "deaf": (submission(predict="return sum(range(10**15))"), FULL - 1, "it ran for more than"),
    "killer": (submission(canonical="import os; os._exit(1)"), FULL - 1, "killed the kernel"),
    "asker": (submission(predict="return input()"), FULL - 1, "StdinNotImplementedError"),
    "flood": (submission(predict="while True: print('x' * 999)"), FULL - 1, "predict: Stopped"),
    "chatter": (submission(add_cells("print('x' * 10**8)")), FULL, "too much output"),
    "hog": (submission(triangle="return [np.ones(10**7) for _ in range(40)]"), FULL - 2, "MB"),
    "typo": (submission(predict="return ("), FULL - 1, "predict: Error: SyntaxError"),
    "bad helpers": (submission(add_cells("while 1: pass", "exit()")), FULL, "The extra cell"),
    "helper": (submission(add_cells("w1 = 2 / 3"), triangle="return w1, .5, -1, 2.4"), FULL, ""),
    "deleter": (submission(lambda c: c.remove(cell(c, "predict"))), FULL - 1, "cell is missing"),
    "twice": (submission(answer_twice), FULL, "answered in 2 cells"),
    "stripped": (submission(strip_and_reverse), FULL, ""),
    "tamperer": (submission(tamper_with_checks, **WRONG), FULL - 3, ""),
    "skipper": (submission(predict="# NBVAL_RAISES_EXCEPTION\n    pass"), FULL - 1, ""),
    "shadower": (submission(add_cells("check = None")), FULL, ""),
    "truncated": (submission()[:500], 0, "invalid JSON"),
    "stranger": (b'{"cells": []}', 0, "not one of the sheets"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("élèves de 2026")
    files = {folder / "in" / f"{name}.ipynb": content for name, (content, *_) in CLASS.items()}
    (folder / "in").mkdir()
    for path, content in files.items():
        path.write_bytes(content)
    options = "--seconds=3", "--megabytes=1000", "--seed=7", "--jobs=3"
    rows = grade(folder / "in", folder / "out", *options)
    assert {path: path.read_bytes() for path in (folder / "in").iterdir()} == files
    assert len(rows) == len(CLASS)
    return {row["student"].lstrip("'"): row for row in rows}, folder / "out"


@pytest.mark.parametrize("student", CLASS)
def test_a_bad_task_costs_only_that_task_and_is_noted(graded, student):
    row, (_, score, note) = graded[0][student], CLASS[student]
    assert (float(row["score"]), note in row["note"]) == (score, True), row


def test_students_text_stays_text(graded):
    rows, out = graded
    script = files("svmlearn.course.marks").joinpath("marking_page.js").read_text(encoding="utf-8")
    assert rows["=1+1"]["student"] == "'=1+1"
    assert (out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    pages = [page.read_text(encoding="utf-8") for page in out.rglob("*.html")]
    own = f"<script>{script}</script>"
    assert not any("<script" in page.replace(own, "") for page in pages)
    assert sum("&lt;script&gt;" in page for page in pages) == 3  # two feedback pages, one written


def test_the_reports_agree_with_each_other(graded):
    rows, out = graded
    points = [row for row in table(out / "points.csv") if row["student"] == "tamperer"]
    assert sum(float(row["points"]) for row in points) == float(rows["tamperer"]["score"])
    assert "Wrong shape" in (out / points[0]["feedback"]).read_text(encoding="utf-8")
    commonest = table(out / "mistakes.csv")[0]
    assert (commonest["submissions"], commonest["task"]) == ("3", "predict")
    written = (out / "written" / "01_margins_unique_w.html").read_text(encoding="utf-8")
    assert written.partition("<main>")[2].count("Multiplying out") == len(CLASS) - 3
    assert json.loads((out / "batch.json").read_bytes())["seed"] == 7


def test_solutions_score_everything_and_blank_sheets_nothing(tmp_path):
    """As a platform exports them: in a ZIP, a folder for each student, under any names."""
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        for number, sheet in enumerate(SHEETS):
            archive.writestr(f"all/solver/{9 - number}.ipynb", sheet.worked().to_bytes())
            archive.writestr(f"all/idler/final{number}.json", sheet.for_students().to_bytes())
        archive.writestr("all/solver/.ipynb_checkpoints/9-checkpoint.ipynb", submission())
        archive.writestr("all/idler/copy.ipynb", SHEETS[0].for_students().to_bytes())
        archive.writestr("all/confused/essay.pdf", b"%PDF")
    rows = grade(tmp_path / "export.zip", tmp_path / "out", "--seed=246401552", "--jobs=2")
    solver, idler, (confused,) = (
        [row for row in rows if row["student"] == name] for name in ("solver", "idler", "confused")
    )
    assert sorted(row["sheet"] for row in solver) == [sheet.name for sheet in SHEETS]
    assert all(row["score"] == row["max_score"] != "0" and not row["note"] for row in solver)
    assert [row["score"] for row in idler] == ["0"] * len(SHEETS)
    assert all("No task is answered" in row["note"] for row in idler)
    assert "essay.pdf is not a notebook" in confused["note"]


def test_a_student_learns_where_they_stand(tmp_path, capsys):
    (sheet := tmp_path / "mine.ipynb").write_bytes(submission(predict="return 0", built=True))
    assert main(["grade", str(sheet)]) == 0
    assert f"{FULL - 1} of {FULL} points" in capsys.readouterr().out
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", sheet.name]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "1 failed, 23 passed" in output
    assert "labels has the wrong shape" in output


@pytest.mark.parametrize("failures", [1, running.STARTS])
def test_a_failed_start_is_tried_again_and_never_blamed_on_the_student(
    failures, tmp_path, monkeypatch, capsys
):
    job, stillborn = stations.Station._job, iter(range(failures))

    def spoilt(*arguments):
        return job(*arguments) | ({} if next(stillborn, None) is None else {"arguments": ["-V"]})

    monkeypatch.setattr(stations.Station, "_job", spoilt)
    (sheet := tmp_path / "mine.ipynb").write_bytes(submission())
    main(["grade", str(sheet)])
    expected = f"{FULL} of {FULL} points" if failures == 1 else "could not run the sheet's own"
    assert expected in "".join(capsys.readouterr())


def test_a_run_that_ends_while_it_is_measured_has_not_killed_its_kernel(tmp_path):
    watch = Watch(subprocess.Popen([sys.executable, "-c", ""]), log := tmp_path / "log")

    def ends_now():
        log.write_text('{"cell": 0, "reports": []}\n{"done": true}\n', encoding="utf-8")
        return 0, 0

    watch._measure = ends_now
    assert watch.until_done([True], Limits()) == (0, "")
    watch.stop()


def test_a_students_own_zip_is_opened_and_a_huge_file_is_not(tmp_path):
    with zipfile.ZipFile(tmp_path / "ana.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.ipynb", submission())
        archive.writestr("vast.ipynb", b" " * 31_000_000)
    sheet, vast, _ = collect(tmp_path)
    assert (str(sheet.path), recognise(sheet.cells, SHEETS)) == ("ana/sheet.ipynb", SHEETS[0])
    assert "larger than 30 MB" in vast.fault


def test_earlier_marks_are_never_overwritten(tmp_path, capsys):
    (tmp_path / "a.ipynb").write_bytes(submission())
    assert main(["grade", str(tmp_path / "a.ipynb"), "--out", str(tmp_path)]) == 1
    assert "is not empty" in capsys.readouterr().err
