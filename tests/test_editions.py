"""Sheets of the first edition beside those of the second, and optional tasks."""

import zipfile

import pytest

from svmlearn.cli import main
from svmlearn.course.check.trials import SEED_VARIABLE
from svmlearn.course.marks.record import read_record
from svmlearn.course.sheets import first_edition, stock_sheets
from tests.classroom import (
    NORMAL,
    WIDTH,
    answered,
    built,
    cell,
    grade,
    grade_class,
    save,
    source,
    table,
    task,
)
from tests.sheets import SHEETS
from tests.test_identity import origin, without_identity

STOCK = stock_sheets()
OLD, NEW = first_edition("01_margins"), STOCK[0]
FIRST_MAXIMA = [12, 13, 17, 14, 16, 14, 16, 20]  # 122 automatic points in all
every_old_sheet = pytest.mark.parametrize("sheet", SHEETS[:8], ids=lambda sheet: sheet.name)


def solved(sheet):
    notebook = built(sheet)
    solutions = {task.id: task.answer.source for task in SHEETS[0].worked().automatic}
    for each in sheet.automatic:
        cell(notebook, each.id).source = solutions[each.id]
    return notebook


def test_the_first_edition_has_its_maxima():
    found = [sum(task.points for task in first_edition(s.name).automatic) for s in STOCK[:8]]
    assert found == FIRST_MAXIMA


@every_old_sheet
def test_a_released_task_keeps_its_place_its_function_and_its_points(sheet):
    old = [(task.id, task.points, task.functions) for task in first_edition(sheet.name).tasks]
    assert [(task.id, task.points, task.functions) for task in sheet.tasks[: len(old)]] == old


@pytest.mark.parametrize("reworded", [False, True])
@pytest.mark.parametrize("hand_out", [built, without_identity])
@pytest.mark.parametrize("number", range(len(STOCK)))
def test_each_edition_is_its_own_key(number, hand_out, reworded):
    for edition in STOCK[number].editions:
        found = origin(hand_out(edition), STOCK, due=[STOCK[number]], reworded=reworded)
        assert (found.sheet is edition, found.note) == (True, "")


@pytest.mark.slow
@pytest.mark.long
def test_each_edition_is_graded_out_of_its_own_maximum(tmp_path, capsys):
    rows = grade_class(tmp_path, {"old": solved(OLD), "new": solved(NEW)}, "--only", "1")
    most = sum(task.points for task in NEW.automatic)
    assert most > 12
    assert (rows["old"]["score"], rows["old"]["max_score"]) == (12, "12")
    assert (rows["new"]["score"], rows["new"]["max_score"]) == (most, str(most))
    assert "Each is graded out of its own maximum" in capsys.readouterr().out


@pytest.mark.slow
def test_a_class_that_has_the_first_edition_owes_that_edition(tmp_path):
    rows = grade_class(tmp_path, {"ana": solved(OLD), "ben": {"a.txt": "Sorry."}}, "--only", "1")
    assert rows["ana"]["max_total"] == rows["ben"]["max_total"] == "14"
    (paper,) = read_record(tmp_path / "out").papers.values()
    assert [bool(q.model_answer) for q in paper.questions if q.is_written] == [True]

    save(tmp_path / "late" / "cem" / "sheet.ipynb", built(NEW))
    later = {row["student"]: row for row in grade(tmp_path / "late", tmp_path / "out")}
    assert (later["ana"]["score"], later["ana"]["note"]) == ("12", "")


def test_a_handout_can_grade_the_first_edition_of_its_own_sheets_only(tmp_path):
    assert main(["handout", str(tmp_path), "--only", "3", "--lessons", "2"]) == 0
    packed = zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist()
    earlier = [name.rpartition("/")[2] for name in packed if "/first_edition/" in name]
    assert earlier == ["03_soft_margin.ipynb"]


@pytest.mark.slow
def test_optional_tasks_count_unless_the_lecturer_ignores_them(tmp_path):
    cells = [*task("width", 2, WIDTH), *task("normal", 3, NORMAL)]
    cells[3].source = cells[3].source.replace("(3 points)", "(3 points, optional)")
    sheet = source(tmp_path / "sources", *cells)
    assert [each.is_optional for each in sheet.tasks] == [False, True, False]
    grade_class(tmp_path, {"ana": answered(built(sheet))})

    def regraded(*options):
        (row,) = grade(tmp_path / "in", tmp_path / "out", *options)
        return row["score"], row["max_score"], row["max_total"]

    assert regraded("--optional", "ignore") == regraded() == ("2", "2", "3")
    assert [row["verdict"] for row in table(tmp_path / "out" / "points.csv")] == ["Correct."] * 2
    assert regraded("--optional", "count") == ("5", "5", "6")


@pytest.mark.slow
@every_old_sheet
def test_the_first_editions_checks_still_pass_right_answers(sheet, monkeypatch):
    monkeypatch.setenv(SEED_VARIABLE, "0")
    old, solutions = first_edition(sheet.name), {t.id: t.answer.source for t in sheet.automatic}
    # The capstone now also returns the SVM itself.
    solutions["diagnose"] = solutions.get("diagnose", "").replace(", beta, kernel(Z_train,", " #")
    for each in old.automatic:
        exec("\n".join([*old.given_code, solutions[each.id], each.check.source]), {"__name__": "a"})
