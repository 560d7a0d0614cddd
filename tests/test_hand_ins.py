"""Which files become whose rows, which files are there when they run, and who may have copied."""

import io
import json
import os
import zipfile
from pathlib import Path

import pytest
from nbformat import v4

from svmlearn.course.grading.collecting import collect
from svmlearn.course.grading.copying import suspicions
from svmlearn.course.grading.recognising import trace
from svmlearn.course.grading.scratch import furnish
from svmlearn.course.grading.students import hand_ins
from svmlearn.course.sheets import stock_sheets
from tests.classroom import answered, built, cell, code, feedback, grade_class, save, source
from tests.sheets import SHEETS

STOCK = stock_sheets()
LESSONS = {f.name: f.read_bytes() for f in Path(__file__).parents[1].glob("notebooks/0[17]*.ipynb")}
LESSON = LESSONS["01_maximal_margin.ipynb"]
BLANK = built(STOCK[0])
WORK = answered(BLANK, {"predict": "np.where(X @ w + b >= 0, 1, -1)"})
IMPORTING = answered(WORK, {}, first="import mine\nnp.loadtxt('data/x.csv')\nopen('y.csv')")
ESSAY = (
    "Suppose that there were two of them, and take the one that lies halfway between.\n"
    "It is feasible as well, and it is shorter than both, which cannot be the case."
)


def rows(folder, files, place="", due=()):
    for name, content in files.items():
        save(folder / name, content)
    return hand_ins({file: trace(file, STOCK) for file in collect(folder / place)}, due)


def owners(found):
    return sorted((hand_in.student, hand_in.file.path.name) for hand_in in found)


def whole_folder(student):
    files = {f"notebooks/{name}": content for name, content in LESSONS.items()}
    files |= {f"exercises/{sheet.name}.ipynb": sheet.to_bytes() for sheet in STOCK[1:3]}
    files |= {
        "exercises/01_margins.ipynb": WORK,
        "exercises/01_margins (1).ipynb": BLANK,
        "exercises/.ipynb_checkpoints/01_margins-checkpoint.ipynb": WORK,
        "Untitled.ipynb": v4.new_notebook(cells=[code("def vote(table):\n    pass")]),
        "mine.py": "def predict(X, w, b):\n    pass",
        "notes.pdf": b"%PDF",
    }
    return {f"{student}/svm-course/{name}": content for name, content in files.items()}


@pytest.mark.parametrize("students", [["ana"], ["ana", "ben"]])
def test_a_whole_course_folder_is_one_row(students, tmp_path):
    files = {name: content for s in students for name, content in whole_folder(s).items()}
    assert owners(rows(tmp_path, files)) == [(s, "01_margins.ipynb") for s in students]


def test_everyone_has_a_row_whatever_they_handed_in(tmp_path):
    empty = io.BytesIO()
    zipfile.ZipFile(empty, "w").close()
    files = {"ana.ipynb": WORK, "ben.ipynb": BLANK, "cem.ipynb": LESSON, "dee.pdf": b"%PDF"}
    files |= {"eli.zip": empty.getvalue(), "fay.py": b"x = '\xe9'", "gus.ipynb": "{"}
    found = rows(tmp_path, {f"export/{name}": c for name, c in (files | LESSONS).items()})
    assert owners(found) == [(Path(name).stem, name) for name in files]


def test_in_a_folder_shared_by_the_class_a_sheet_gets_only_the_files_that_it_names(tmp_path):
    nosy = answered(WORK, {}, first="open('ana.ipynb'), open('dee/data.csv')")
    files = {"ana.ipynb": IMPORTING, "ben.ipynb": nosy, "dee/a.ipynb": WORK, "dee/data.csv": "1"}
    files |= {"mine.py": "import more", "more.py": "x = 1", "data/x.csv": "1", "y.csv": "1"}
    beside = {h.student: {str(f.path) for f in h.beside} for h in rows(tmp_path, files)}
    assert beside == {
        "ana": {"ana.ipynb", "mine.py", "more.py", "data/x.csv", "y.csv"},
        "ben": {"ben.ipynb"},
        "dee": {"dee/a.ipynb", "dee/data.csv"},
    }


def test_a_single_file_brings_only_the_neighbours_that_it_names(tmp_path):
    files = {"a.ipynb": IMPORTING, "b.ipynb": WORK, "mine.py": "", "y.csv": "1", "X": "private"}
    (found,) = rows(tmp_path, files, "a.ipynb")
    assert {str(file.path) for file in found.beside} == {"a.ipynb", "mine.py", "y.csv"}


@pytest.mark.skipif(os.name == "nt", reason="Windows lets few users make a link")
def test_a_link_out_of_the_submissions_is_not_followed(tmp_path):
    secret = save(tmp_path / "secret.txt", "the key")
    (tmp_path / "in" / "ana").mkdir(parents=True)
    (tmp_path / "in" / "ana" / "data.txt").symlink_to(secret)
    (found,) = rows(tmp_path, {"in/ana/a.ipynb": WORK}, "in")
    folder, notes = furnish(tmp_path / "scratch", found.file.path, found.beside)
    assert [file.name for file in folder.iterdir()] == ["a.ipynb"]
    assert "data.txt was not there" in notes[0]


def test_a_damaged_copy_beside_a_blank_one_is_reported(tmp_path):
    (found,) = rows(tmp_path, {"ana/a.ipynb": BLANK, "ana/b.ipynb": json.dumps(WORK)[:900]})
    assert "b.ipynb is damaged" in found.notes[0]


@pytest.mark.slow
def test_of_several_answered_copies_the_best_counts_and_only_the_lecturer_hears_of_copying(
    tmp_path,
):
    blank = built(source(tmp_path / "sources"))
    right, draft = answered(blank), answered(blank, {"width": "2 / np.sqrt(w @ w)"})
    cell(copied := answered(blank), "why").source = ESSAY
    uploads = {
        "ana": {"draft.ipynb": draft, "final.ipynb": right, "old.ipynb": blank},
        "ben": {"a.ipynb": right, "a (1).ipynb": right},
        "cem": copied,
        "dee": copied,
    }
    found = grade_class(tmp_path, uploads)
    assert [row["score"] for row in found.values()] == [5] * 4
    assert "ana/draft.ipynb (2)" in found["ana"]["note"]
    assert found["ben"]["note"] == ""
    assert "identical to those of dee" in found["cem"]["note"]
    assert "dee" not in feedback(tmp_path, "cem")


def suspects(folder, notebook):
    files = {"ana.ipynb": notebook, "ben.ipynb": notebook, "cem.ipynb": WORK}
    return sorted(student for student, _ in suspicions(rows(folder, files)))


def test_short_honest_answers_may_agree_to_the_letter(tmp_path):
    bodies = {
        "predict": "np.where(X @ w + b >= 0, 1, -1)",
        "signed_distances": "(X @ w + b) / np.linalg.norm(w)  # the distance",
        "canonical": "w / np.abs(X @ w + b).min(), b / np.abs(X @ w + b).min()",
        "triangle": "2 / 3, 1 / 2, -1, 12 / 5",
        "five_points": "(np.eye(5) - 1 / 5) / np.sqrt(4 / 5)",
    }
    cell(
        notebook := answered(BLANK, bodies), "unique_w"
    ).source = "The objective is strictly convex."
    assert suspects(tmp_path, notebook) == []


def test_cells_pasted_from_a_lesson_are_not_copied_from_each_other(tmp_path):
    pasted = [c.source for c in v4.reads(LESSON.decode()).cells if c.cell_type == "code"]
    assert suspects(tmp_path, answered(WORK, {}, first=pasted)) == []


@pytest.mark.parametrize("shared", ["code", "comments", "essay"])
def test_long_passages_of_ones_own_do_not_agree_by_chance(shared, tmp_path):
    notebook = answered(WORK, {})
    if shared == "code":
        for task in SHEETS[0].worked().automatic:
            lines = task.answer.source.replace("value", "best").splitlines()
            cell(notebook, task.id).source = "\n".join(x for x in lines if "#" not in x)
    elif shared == "comments":
        cell(notebook, "predict").source += "\n# " + ESSAY.replace("\n", "\n# ")
    else:
        cell(notebook, "unique_w").source = ESSAY
    assert suspects(tmp_path, notebook) == ["ana", "ben"]
