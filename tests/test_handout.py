"""Handouts, and a lecturer's own task from writing it to grading it."""

import re
import zipfile
from pathlib import Path

import pytest

from svmlearn.cli import main
from tests.classroom import WIDTH, source, task
from tests.sheets import SHEETS
from tests.wheels import unpacked
from tools.build_lessons import SOURCES

GUIDE = (Path(__file__).parents[1] / "docs" / "teaching.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"````markdown\n(.*?)````", GUIDE, re.DOTALL)[1]
# The first long line of each worked solution.
SECRETS = [
    re.search(r'([^"#\n]{30,})', task.answer.source.partition("SOLUTION")[2])[1]
    for sheet in SHEETS
    for task in sheet.automatic
]


def secrets_in(*files):
    contents = [file.read_bytes() for file in files]
    for archive in (zipfile.ZipFile(file) for file in files if file.suffix == ".whl"):
        contents += map(archive.read, archive.namelist())
    return [secret for secret in SECRETS if any(secret.encode() in text for text in contents)]


def files_in(folder):
    return [file for file in folder.rglob("*") if file.is_file()]


@pytest.mark.slow
def test_the_wheel_holds_the_sheets_but_no_solution(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    sheets = [Path(name).stem for name in names if Path(name).parent.name == "exercises"]
    assert sorted(sheets) == [sheet.name for sheet in SHEETS]
    for place, count in (("/exercises/pictures/", len(SHEETS)), ("/first_edition/", 8)):
        assert sum(place in name for name in names) == count
    lessons = {Path(name).stem for name in names if "/notebooks/" in name}
    assert lessons == {source.stem for source in SOURCES}  # with 2b, the glossary and bibliography
    assert not secrets_in(wheel)


def test_a_handout_holds_solutions_only_on_request(tmp_path):
    assert main(["handout", str(tmp_path / "plain")]) == 0
    assert not secrets_in(*files_in(tmp_path / "plain"))
    assert main(["handout", str(tmp_path / "solved"), "--solutions", "--only", "1,02_duality"]) == 0
    first_two = len(SHEETS[0].automatic + SHEETS[1].automatic)
    assert secrets_in(*files_in(tmp_path / "solved")) == SECRETS[:first_two]


def test_a_handout_brings_what_its_lessons_and_sheets_link_to(tmp_path):
    assert main(["handout", str(tmp_path), "--only", "3", "--lessons", "2"]) == 0
    lessons = sorted(file.stem[:4] for file in (tmp_path / "notebooks").iterdir())
    assert lessons == ["02_w", "02b_", "bibl", "glos"]
    assert [file.name for file in tmp_path.glob("exercises/pictures/*")] == ["03_read_a_fit.png"]


def test_a_bad_request_writes_nothing(tmp_path, capsys):
    assert main(["handout", str(tmp_path / "new"), "--only", "77"]) == 1
    assert "Choose from 01_margins" in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def hands_out(folder, begin, end):
    source(folder / "sources", *task("width", 2, f"{WIDTH}\n    {begin}\n    7.0625\n    {end}"))
    return main(["handout", str(folder / "out"), "--sources", str(folder / "sources")]) == 0


@pytest.mark.parametrize(
    "marker",
    [
        *("### {} HIDDEN TEST", "### {} HIDDEN_TESTS", "### {}  HIDDEN TESTS", "# {} hidden tests"),
        *("### {} HIDEN TESTS", "### {} TESTS", "### {} HIDDEN", "###{}HIDDENTESTS"),
        *("### {} SOLUTON", "### {} Solution", "### SOLUTION {}", "### HIDDEN TESTS"),
    ],
)
def test_a_mistyped_marker_is_refused(marker, tmp_path, capsys):
    assert not hands_out(tmp_path, marker.format("BEGIN"), marker.format("END"))
    assert repr(marker.format("BEGIN")) in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("comment", ["# Find the solution.", "# the solution", "# start test"])
def test_an_ordinary_comment_is_no_marker(comment, tmp_path):
    assert hands_out(tmp_path, comment, "# There are hidden tests at the end.")


@pytest.mark.slow
@pytest.mark.long
def test_the_guides_task_is_handed_out_and_graded_from_a_wheel(from_wheel, tmp_path):
    sources, handout, home = (tmp_path / name for name in ("mes feuilles", "week5", "home"))
    sources.mkdir()
    (sources / "09_extras.md").write_text(EXAMPLE, encoding="utf-8")
    from_wheel("-m", "svmlearn", "handout", handout, "--sources", sources, "--only", "9")

    student = unpacked(next(handout.glob("*.whl")), tmp_path / "student")
    student("-m", "svmlearn", "lab", home, "--copy-only")
    (sheet,) = (home / "exercises").iterdir()
    blank = sheet.read_text(encoding="utf-8")
    assert "np.linalg.norm" not in blank
    assert "HIDDEN" not in blank

    def scores(answer):
        sheet.write_text(blank.replace("raise NotImplementedError()", answer), encoding="utf-8")
        own = student("-m", "svmlearn", "grade", sheet)
        marked = from_wheel("-m", "svmlearn", "grade", sheet, "--sources", sources)
        return [re.search(r"(\d) of 2 points", output)[1] for output in (own, marked)]

    assert scores("return 2 / np.sqrt(w @ w)") == ["2", "2"]
    assert scores("return 2 / np.hypot(w[0], w[1])") == ["2", "0"]  # caught by the hidden check
