"""A lecturer's files and lessons: what travels, what does not, and what is there in grading."""

import base64
import os
import re
import runpy
import shutil
from pathlib import Path

import nbformat
import pytest

from svmlearn.cli import main
from svmlearn.course.wheel import pack_wheel
from tests.classroom import (
    WIDTH,
    answered,
    built,
    code,
    contents,
    grade_class,
    graded_cell,
    save,
    solutions,
    source,
    task,
    text,
    with_text,
)
from tests.platforms import members
from tests.wheels import unpacked

ROOT = Path(__file__).parents[1]
LESSON = "01_maximal_margin.ipynb"
FILES = {
    "roads.csv": b"width,length\n3.25,17.5\n",
    "pictures/road.png": b"\x89PNG a road",
    "roadworks.py": b"LANES = 2  # of our own module\n",
}
USES = "import roadworks\n\nassert open('roads.csv').read()"
HIDDEN = f"{WIDTH}\n    ### BEGIN HIDDEN TESTS\n    open('private/key.csv'), open('extra.csv')\n"
HIDDEN += "    assert '3.25' in open('roads.csv').read()\n    ### END HIDDEN TESTS"


def everything(folder):
    """Each file's content, those inside the wheel included."""
    files = contents(folder)
    for name in [name for name in files if name.endswith(".whl")]:
        files |= {f"wheel/{member}": held for member, held in members(folder / name).items()}
    return files


def holders(folder, content):
    content = content.encode() if isinstance(content, str) else content
    return sorted(name for name, held in everything(folder).items() if content in held)


def hand_out(folder, *options):
    arguments = [folder / "week", "--sources", folder / "sources", *options]
    assert main(["handout", *map(str, arguments)]) == 0
    return folder / "week"


def with_files(folder):
    for name, content in FILES.items():
        save(folder / "sources" / name, content)
    save(folder / "sources" / "private" / "key.csv", "the private key")
    save(folder / "sources" / "extra.csv", "for a hidden check")
    sketch = graded_cell(text("A road."), "sketch", solution=True, grade=True, points=1)
    cells = [code(USES), *task("width", 2, HIDDEN), text("![a road](pictures/road.png)"), sketch]
    return source(folder / "sources", *cells)


def test_own_files_travel_and_private_ones_do_not(tmp_path, capsys):
    with_files(tmp_path)
    week, said = hand_out(tmp_path, "--only=9"), capsys.readouterr().out
    for name, content in FILES.items():
        assert holders(week, content) == [
            f"exercises/{name}",
            f"wheel/svmlearn/course/material/exercises/{name}",
        ]
        assert f"Added exercises/{name}" in said
    assert holders(week, "the private key") == holders(week, "for a hidden check") == []
    assert "Left out private/key.csv" in said
    assert "Left out extra.csv" in said


def test_own_files_are_there_in_grading_in_place_of_a_students(tmp_path):
    sheet = answered(built(with_files(tmp_path)), {"width": "roadworks.LANES / np.linalg.norm(w)"})
    uploads = {"ann": sheet, "bo": {"sheet.ipynb": sheet, "roads.csv": "altered"}}
    rows = grade_class(tmp_path, uploads)
    assert (rows["ann"]["score"], rows["bo"]["score"]) == (2, 2)
    assert "roads.csv differs" in rows["bo"]["note"]
    page = (tmp_path / "out" / "written" / "09_margins_sketch.html").read_bytes()
    assert base64.b64encode(FILES["pictures/road.png"]) in page


@pytest.mark.slow
def test_a_student_gets_the_files_and_can_self_grade_with_them(tmp_path):
    with_files(tmp_path)
    week = hand_out(tmp_path, "--only=9", "--lessons=none")
    student = unpacked(next(week.glob("*.whl")), tmp_path / "site")
    student("-m", "svmlearn", "lab", tmp_path / "home", "--copy-only")
    assert contents(tmp_path / "home" / "exercises").items() >= FILES.items()
    blank = nbformat.read(tmp_path / "home" / "exercises" / "09_margins.ipynb", 4)
    sheet = save(tmp_path / "a.ipynb", answered(blank, {"width": "roadworks.LANES / (w @ w)**0.5"}))
    assert "2 of 2 points" in student("-m", "svmlearn", "grade", sheet)


def test_a_pasted_picture_travels_with_a_question_but_not_with_a_model_answer(tmp_path):
    shown, secret = (base64.b64encode(name).decode() for name in (b"question", b"solution"))
    question = text("![](attachment:q.png)", attachments={"q.png": {"image/png": shown}})
    answer = text("![](attachment:a.png)", attachments={"a.png": {"image/png": secret}})
    answer = graded_cell(answer, "sketch", solution=True, grade=True, points=1)
    source(tmp_path / "sources", *task("width", 2, WIDTH), question, answer)
    week = hand_out(tmp_path, "--only=9")
    assert (len(holders(week, shown)), holders(week, secret)) == (2, [])


def without_its_solution():
    lesson = nbformat.read(ROOT / "notebooks" / LESSON, 4)
    solved = next(cell for cell in lesson.cells if "<summary>Solution" in cell.source)
    question, _, solution = solved.source.partition("<details><summary>Solution")
    solved.source = question + "Bring your attempt."
    return lesson, max(solution.translate(dict.fromkeys(b"$\\", "\n")).splitlines(), key=len)


def test_an_edited_lesson_replaces_the_stock_one_and_a_new_one_is_added(tmp_path):
    lesson, solution = without_its_solution()
    save(tmp_path / "sources" / "lessons" / LESSON, lesson)
    save(tmp_path / "sources" / "lessons" / "20_mine.md", "# Mine\n\n```python\nopen('m.txt')\n```")
    save(tmp_path / "sources" / "lessons" / "m.txt", "my lesson's data")
    week = hand_out(tmp_path)
    assert (len(holders(week, "Bring your attempt.")), holders(week, solution)) == (2, [])
    assert nbformat.read(week / "notebooks" / "20_mine.ipynb", 4).cells[1].cell_type == "code"
    assert holders(week, "my lesson's data")[0] == "notebooks/m.txt"


def test_quoting_the_lecturers_own_lesson_is_not_copying(tmp_path):
    taught, copied = (" ".join([word] * 30) for word in ("taught", "copied"))
    full = solutions(tmp_path / "sources")[0]
    save(tmp_path / "sources" / "lessons" / "20_mine.md", f"# Mine\n\n{taught}\n")
    save(tmp_path / "sources" / "lessons" / "21_draft.ipynb", "{ cut off")
    texts = {"ann": taught, "bo": taught, "cy": copied, "di": copied}
    rows = grade_class(tmp_path, {name: with_text(full, said) for name, said in texts.items()})
    assert [name for name, row in rows.items() if "copying" in row["note"]] == ["cy", "di"]


def test_a_student_gets_the_handouts_files_as_they_were_last_edited(tmp_path, monkeypatch):
    week, home = tmp_path / "week", tmp_path / "home"
    assert main(["handout", str(week), "--only=1", "--lessons=0,1"]) == 0
    save(week / "notebooks" / LESSON, without_its_solution()[0])
    next(week.glob("notebooks/00_*")).unlink()
    start = runpy.run_path(week / "run.py")["main"]
    start.__globals__.update(install=lambda _: None, hand_over=lambda _, *words: main(words))
    monkeypatch.setattr(os, "environ", os.environ.copy())
    assert start([str(home), "--copy-only"]) == 0
    assert contents(home / "notebooks") == contents(week / "notebooks")


def test_lessons_that_are_left_out_or_repacked_are_gone_from_the_wheel(tmp_path):
    lesson, solution = without_its_solution()
    week = tmp_path / "week"
    assert main(["handout", str(week), "--only=1", "--lessons=0,1,2"]) == 0
    assert len(holders(week, solution)) == 2

    def notebooks():
        numbered = (name for name in everything(week) if re.search(r"s/\d\d_.*\.ipynb$", name))
        return sorted(Path(name).name[:2] for name in numbered)

    assert notebooks() == sorted(["00", "01", "02", "01"] * 2)
    shutil.copy(week / "notebooks" / LESSON, save(week / "notebooks/.ipynb_checkpoints/a", ""))
    save(week / "notebooks" / LESSON, lesson)
    next(week.glob("notebooks/02_*")).unlink()
    assert main(["handout", str(week), "--repack"]) == 0
    assert (notebooks(), holders(week, solution)) == (sorted(["00", "01", "01"] * 2), [])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("09_margins.ipynb.bak", "a-stray"),
        ("09_margins.html", "a-stray"),
        ("notes.md", "a-stray"),
        (".git/config", "a-stray"),
        ("class.csv", "name,email\na-stray,a@example.org"),
        ("marks-why.csv", '"student","sheet","task"\na-stray'),
        ("submissions/ann/09_margins.ipynb", "a-stray"),
        ("helper.py", "### BEGIN SOLUTION\na-stray\n### END SOLUTION"),
    ],
)
def test_a_stray_file_among_the_sources_stays_behind(tmp_path, name, content):
    source(tmp_path / "sources")
    save(tmp_path / "sources" / name, content)
    assert holders(hand_out(tmp_path, "--only=9", "--lessons=none"), "a-stray") == []


@pytest.mark.parametrize("line", ["from . import b", "from.b import c", "from  .b import c"])
def test_a_module_travels_however_its_relative_import_is_spaced(tmp_path, monkeypatch, line):
    monkeypatch.setattr("svmlearn.course.wheel.PACKAGE", tmp_path / "svmlearn")
    for name, content in {"__init__.py": line, "b.py": "c = 1", "stray.py": ""}.items():
        save(tmp_path / "svmlearn" / name, content)
    packed = members(save(tmp_path / "a.whl", pack_wheel({})[1]))
    assert [name for name in packed if ".py" in name] == ["svmlearn/__init__.py", "svmlearn/b.py"]


@pytest.mark.slow
def test_a_checkouts_strays_stay_behind_and_the_whole_package_travels(tmp_path, wheel):
    checkout = tmp_path / "checkout"
    run = unpacked(wheel, checkout)
    package = {
        name for name in contents(checkout) if "material" not in name and "/__py" not in name
    }
    shutil.rmtree(checkout / "svmlearn" / "course" / "material")
    for name in ("notebooks", "exercises"):
        shutil.copytree(ROOT / name, checkout / name)
    shutil.copy(ROOT / "run.py", checkout)
    strays = ["svmlearn/exam.py", "svmlearn/course/notes.txt", "svmlearn/datasets/marks.csv"]
    strays += ["notebooks/99_draft.ipynb", "exercises/01_margins-Copy1.ipynb", "exercises/a.csv"]
    for name in strays:
        save(checkout / name, "left lying about")
    run("-m", "svmlearn", "handout", tmp_path / "week")
    assert holders(tmp_path / "week", "left lying about") == []
    assert {f"wheel/{name}" for name in package} <= set(everything(tmp_path / "week"))
