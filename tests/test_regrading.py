"""Grading into the same folder again, and the folders of earlier versions."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest

from svmlearn.cli import main
from svmlearn.course.grading.batch import grade_all
from svmlearn.course.grading.collecting import collect
from svmlearn.course.grading.reports import write_reports
from svmlearn.course.grading.watching import Limits
from svmlearn.course.sheets import read_sources
from tests.classroom import (
    WIDTH,
    answered,
    built,
    cell,
    contents,
    feedback,
    grade,
    marks,
    save,
    solutions,
    source,
    table,
    task,
    totals,
    type_marks,
    with_text,
)
from tests.platforms import moodle_grades, worksheet, write_rows

CASES = Path(__file__).parent / "cases"


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    place = tmp_path_factory.mktemp("first")
    for name, work in zip(["ann", "bo", "cy"], solutions(place / "sources"), strict=True):
        save(place / "in" / name / "sheet.ipynb", work)
    grade(place / "in", place / "out", "--sources", place / "sources", "--only=9", "--seconds=30")
    return place


@pytest.fixture
def out(first, tmp_path):
    shutil.copytree(first / "out", tmp_path / "out")
    edits = [("ann", "why", 1), ("bo", "why", 0.5, "Vague."), ("bo", "normal", 1)]
    type_marks(tmp_path / "out", *edits, ("cy", "adjustment", 1))  # not yet taken in
    return tmp_path / "out"


def test_late_work_keeps_the_settings_the_others_and_every_edit(first, out, tmp_path, capsys):
    full = solutions(tmp_path / "copy")[0]
    save(tmp_path / "late" / "al" / "sheet.ipynb", full)
    save(tmp_path / "late" / "bo" / "new.ipynb", with_text(full, "A better answer."))
    save(tmp_path / "late" / "ann" / "sheet.ipynb", "{ cut off")
    notes = {row["student"]: row["note"] for row in grade(tmp_path / "late", out)}
    assert totals(out) == {"ann": 6, "bo": 3.5, "cy": 1, "al": 5}
    said = capsys.readouterr().out
    assert "bo, 09_margins: the score was 2, and is now 5." in said
    assert "al, 09_margins: the score was none, and is now 5." in said
    assert [line.split(":")[0] for line in said.splitlines() if "answer has changed" in line] == [
        "bo, 09_margins, normal",
        "bo, 09_margins, why",
    ]
    assert "earlier one still counts" in notes["ann"]
    assert "changed since it was marked: normal, why" in notes["bo"]
    assert "Vague." in feedback(tmp_path, "bo")
    assert len(list(out.glob("feedback/*"))) == 4
    old, new = (json.loads((f / "batch.json").read_bytes()) for f in (first / "out", out))
    assert (new["seed"], new["limits"]) == (old["seed"], {"seconds": 30, "megabytes": 2000})

    type_marks(out, ("bo", "why", 1), ("bo", "normal", ""))
    assert marks(out) == 0
    assert [row["note"] for row in table(out / "grades.csv") if row["student"] == "bo"] == [""]


def test_a_corrected_check_changes_scores_but_no_override(first, out, tmp_path, capsys):
    lenient = "t.call(w, u=len(w))"
    source(tmp_path / "corrected", *task("width", 2, WIDTH), *task("normal", 3, lenient))
    grade(first / "in", out, "--sources", tmp_path / "corrected")
    assert totals(out) == {"ann": 6, "bo": 3.5, "cy": 4}
    said = capsys.readouterr().out
    assert "cy, 09_margins: the score was 0, and is now 3." in said
    assert "bo, 09_margins, normal: the checks now give 3, but your 1 still counts." in said
    assert "answer has changed" not in said
    assert "the score was 0" in (out / "changes.txt").read_text(encoding="utf-8")


@pytest.mark.long
def test_work_that_a_corrected_check_has_not_seen_is_named(first, out, tmp_path, capsys):
    source(tmp_path / "corrected", *task("width", 2, WIDTH), *task("normal", 3, "t.call(w, u=t.d)"))
    shutil.copytree(first / "in", tmp_path / "in", ignore=shutil.ignore_patterns("cy"))
    rows = grade(tmp_path / "in", out, "--sources", tmp_path / "corrected")
    assert [row["student"] for row in rows if "Grade this file again" in row["note"]] == ["cy"]
    assert "grade them again: cy/sheet.ipynb." in capsys.readouterr().out
    assert not any(row["note"] for row in grade(first / "in", out))


@pytest.mark.long
def test_an_edit_outlasts_its_task(first, out, tmp_path, capsys):
    source(tmp_path / "shorter", *task("width", 2, WIDTH))
    grade(first / "in", out, "--sources", tmp_path / "shorter", "--reworded")
    assert "bo, 09_margins, normal: the task has gone" in capsys.readouterr().out
    assert totals(out)["bo"] == 2.5
    grade(first / "in", out, "--sources", first / "sources")
    assert totals(out)["bo"] == 3.5


def test_marks_that_are_typed_while_the_batch_runs_are_kept(first, out, monkeypatch):
    def typing_meanwhile(*arguments, **options):
        type_marks(out, ("cy", "why", 1))
        return grade_all(*arguments, **options)

    monkeypatch.setattr("svmlearn.cli.grading.grade_all", typing_meanwhile)
    grade(first / "in", out)
    assert totals(out) == {"ann": 6, "bo": 3.5, "cy": 2}


def test_a_stray_file_in_a_new_folder_costs_no_run(first, tmp_path, monkeypatch):
    def saving_meanwhile(*arguments, **options):
        save(tmp_path / "notes.txt", "mine")
        return grade_all(*arguments, **options)

    monkeypatch.setattr("svmlearn.cli.grading.grade_all", saving_meanwhile)
    save(tmp_path / ".DS_Store", "")
    grade(first / "in", tmp_path, "--sources", first / "sources")
    assert totals(tmp_path) == {"ann": 5, "bo": 2, "cy": 0}
    assert (tmp_path / "notes.txt").read_bytes() == b"mine"


@pytest.mark.parametrize(
    ("option", "points", "message"),
    [("--seed=1", 1, "has the seed"), ("--only=1", 1, "marks of 09"), ("--jobs=1", 9, "line 4")],
)
def test_a_refused_regrading_runs_and_writes_nothing(first, out, capsys, option, points, message):
    type_marks(out, ("ann", "why", points))
    before = contents(out)
    assert main(["grade", str(first / "in"), "--out", str(out), option]) == 1
    said = capsys.readouterr()
    assert (message in said.err, said.out) == (True, "")
    assert contents(out) == before


def test_the_released_functions_write_a_folder_that_can_be_marked(first, tmp_path):
    grades = grade_all(collect(first / "in"), read_sources(first / "sources"), 7, Limits(), 2)
    write_reports(grades, tmp_path, 7, Limits())
    type_marks(tmp_path, ("bo", "why", 1))
    assert marks(tmp_path) == 0
    assert totals(tmp_path) == {"ann": 5, "bo": 3, "cy": 0}


def test_a_seed_gives_these_inputs_on_every_python_and_after_a_check_is_corrected(tmp_path):
    """The numbers were the same on every Python from 3.11 to 3.14."""
    show = "t.require(False, f'drew {t.rng.integers(10**6)} and {np.random.randint(10**6)}')"
    drawn = []
    for n, body in enumerate([show, f"print(len(sorted([abs(1)])))\n    {show}"]):
        cells = task("width", 2, body)
        sheet = source(tmp_path / f"sources{n}", *cells)
        save(tmp_path / "ann.ipynb", answered(built(sheet), {"width": "0"}))
        options = ["--sources", tmp_path / f"sources{n}", "--seed=12345"]
        grade(tmp_path / "ann.ipynb", tmp_path / f"out{n}", *options)
        verdicts = (row["verdict"] for row in table(tmp_path / f"out{n}" / "points.csv"))
        drawn += [verdict.partition("drew ")[2] for verdict in verdicts]
    assert drawn == ["433579 and 763128"] * 2


def released_class(folder):
    """What tests/cases/batch_v0 was graded from, by the first release."""
    blank = nbformat.read(CASES / "sheets_v1" / "01_margins.ipynb", 4)
    answers = {"Zoë_1": "np.where(X @ w + b >= 0, 1, -1)", "Bo_2": "np.ones(len(X))"}
    for name, answer in answers.items():
        notebook = answered(blank, {"predict": answer})
        cell(notebook, "unique_w").source = f"{name[:-2]} says that $a < b$ & so on."
        save(folder / f"{name}_assignsubmission_file" / "sheet.ipynb", notebook)
    save(folder / "Cy_3_assignsubmission_file" / "sheet.ipynb", "{")
    return folder


ZOE, BO, CY = (f"{name}_assignsubmission_file" for name in ("Zoë_1", "Bo_2", "Cy_3"))


def test_a_folder_of_the_first_release_is_accepted_whole(tmp_path):
    out = shutil.copytree(CASES / "batch_v0", tmp_path / "out")
    edited = (out / "grades.csv").read_bytes().replace(b'"01_margins",0,', b'"01_margins",0.5,')
    save(out / "grades.csv", edited)
    before, old_points = contents(out), table(out / "points.csv")
    assert marks(out) == 0
    assert all(content in contents(out).values() for content in before.values())
    assert table(out / "points.csv") == old_points
    assert totals(out) == {ZOE: 1, BO: 0.5, CY: 0}
    assert "np.ones(len(X))" in feedback(tmp_path, BO)
    assert "damaged" in feedback(tmp_path, CY)
    assert "Zoë says that" in (out / "written/01_margins_unique_w.html").read_text(encoding="utf-8")
    type_marks(out, (ZOE, "unique_w", 2))
    assert marks(out) == 0
    assert totals(out)[ZOE] == 3


def test_a_folder_of_the_first_release_is_regraded_without_loss(tmp_path, capsys):
    out = shutil.copytree(CASES / "batch_v0", tmp_path / "out")
    assert marks(out) == 0
    type_marks(out, (ZOE, "unique_w", 2), (ZOE, "predict", 0.5), (BO, "predict", 0.5))
    people = {n: (name, f"{n}@example.org") for n, name in enumerate(["Zoë", "Bo", "Cy"], 1)}
    roster = write_rows(tmp_path / "w.csv", worksheet(people, 14))
    grade(released_class(tmp_path / "in"), out, "--roster", roster)
    assert "changed" not in capsys.readouterr().out
    assert totals(out) == {"Zoë": 2.5, "Bo": 0.5, "Cy": 0}
    assert moodle_grades(out / "upload" / "w.csv") == {1: 2.5, 2: 0.5}
    assert json.loads((out / "batch.json").read_bytes())["seed"] == 7


def test_a_folder_of_version_1_opens_whole(tmp_path):
    """It is the class above after that regrading, with one edit that is not yet taken in."""
    out = shutil.copytree(CASES / "batch_v1", tmp_path / "out")
    assert marks(out) == 0
    assert totals(out) == {"Zoë": 2.5, "Bo": 1.5, "Cy": 0}
    assert moodle_grades(out / "upload" / "w.csv") == {1: 2.5, 2: 1.5}
    assert "Well argued." in feedback(tmp_path, "Zoë")
    assert "Bo says that" in (out / "written/01_margins_unique_w.html").read_text(encoding="utf-8")
