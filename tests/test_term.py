"""A class of 30 through the commands of docs/teaching.md, with the marking pages in a browser."""

import re
import shlex
import shutil
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest

from svmlearn.cli import main
from tests.classroom import (
    cell,
    feedback,
    grade,
    marks,
    save,
    solutions,
    table,
    totals,
    type_marks,
    with_text,
)
from tests.needs import require_browser
from tests.platforms import moodle_feedback, moodle_grades, worksheet, write_rows, zip_up
from tests.sheets import SHEETS
from tools.browser import QUIET, find_browser

pytestmark = [pytest.mark.slow, pytest.mark.long]

GUIDE = (Path(__file__).parents[1] / "docs" / "teaching.md").read_text(encoding="utf-8")
WEEK = GUIDE.partition("## Your own data")[0]
COMMANDS = re.findall(r"(?m)^svmlearn (.*)", WEEK)
NAMES = ["Anna Meier", "Anna Meier", "José Núñez", *(f"Student {n}" for n in range(3, 30))]
LATE, ABSENT = 28, 29


@pytest.fixture
def opened(tmp_path):
    """Opens a page in a browser that is started afresh each time, with one profile."""
    require_browser()
    from playwright.sync_api import sync_playwright

    @contextmanager
    def browse(file, before=""):
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch_persistent_context(
                tmp_path / "profile", executable_path=find_browser(), args=QUIET, offline=True
            )
            page, errors = browser.new_page(), []
            page.on("pageerror", errors.append)
            page.add_init_script(before)
            page.goto(file.resolve().as_uri())
            yield page
            browser.close()
        assert not errors

    return browse


def mark(page, answer, points, comment=""):
    card = page.locator("section", has_text=answer)
    card.get_by_label("Points").fill(points)
    card.get_by_label("Comment").fill(comment)


def save_into(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save marks").click()
    download.value.save_as(folder / download.value.suggested_filename)


def solved(sheet, number):
    return sheet.automatic[: 1 + number % 3]


def written(sheet):
    return next(task for task in sheet.tasks if not task.check)


def download(week, name, students):
    """Student n solves one to three tasks of the sheet in the handout, and writes an answer."""
    sheet, files = SHEETS[week - 1].worked(), {}
    for n in students:
        notebook = nbformat.read(f"week{week}/exercises/{sheet.name}.ipynb", 4)
        for task in solved(sheet, n):
            cell(notebook, task.id).source = task.answer.source
        cell(notebook, written(sheet).id).source = f"Essay {n}, on $\\|w\\|^2$."
        files[f"{NAMES[n]}_{100 * week + n}_assignsubmission_file/work.ipynb"] = notebook
    zip_up(Path(name), files)
    people = {100 * week + n: (name, f"s{n}@example.org") for n, name in enumerate(NAMES)}
    write_rows(Path(f"worksheet{week}.csv"), worksheet(people))


def test_two_sheets_from_handout_to_term_totals(tmp_path, monkeypatch, opened):
    monkeypatch.chdir(tmp_path)
    commands = iter(COMMANDS)

    def follow(verb):
        arguments = shlex.split(next(commands))
        assert (arguments[0], main(arguments)) == (verb, 0)

    def mark_essays(week, students):
        name = f"{SHEETS[week - 1].name}_{written(SHEETS[week - 1]).id}.html"
        with opened(Path(f"marks{week}/written/{name}")) as page:
            page.get_by_label("Hide names").check()
            assert "Anna" not in page.inner_text("body")
            for n in students:
                mark(page, f"Essay {n},", f"{n % 2},5", f"Remark {n}.")
            save_into(page, Path(f"marks{week}"))

    def expected(week, n):
        return sum(task.points for task in solved(SHEETS[week - 1], n)) + n % 2 + 0.5

    follow("handout")
    download(1, "download1.zip", range(LATE))
    follow("grade")
    mark_essays(1, range(LATE))
    follow("marks")
    edits = [("Anna Meier (s0@example.org)", "canonical", 1), (NAMES[LATE], "adjustment", -1)]
    type_marks(Path("marks1"), *edits)
    follow("marks")
    download(1, "late1.zip", [LATE])
    follow("grade")
    mark_essays(1, [LATE])
    assert marks("marks1") == 0

    first = {n: expected(1, n) + (n == 0) - (n == LATE) for n in range(ABSENT)}
    most = [sum(task.points for task in sheet.tasks) for sheet in SHEETS[:2]]
    scaled = {100 + n: round(100 * points / most[0], 2) for n, points in first.items()}
    assert moodle_grades(Path("marks1/upload/worksheet1.csv")) == scaled
    pages = moodle_feedback(Path("marks1/upload/feedback.zip"), range(100, 130))
    assert {number: re.findall(r"Remark (\d+)", page) for number, page in pages.items()} == {
        100 + n: [str(n)] for n in first
    }

    follow("handout")
    download(2, "download2.zip", range(1, 30))
    follow("grade")
    mark_essays(2, range(1, 30))
    follow("marks")
    assert next(commands, None) is None
    term = {row["email"]: row for row in table(Path("term.csv"))}
    assert {email: float(row["total"]) for email, row in term.items()} == {
        f"s{n}@example.org": first.get(n, 0) + (n > 0) * expected(2, n) for n in range(30)
    }
    assert {row["max_total"] for row in term.values()} == {str(sum(most))}
    assert term["s0@example.org"][SHEETS[1].name] == term["s29@example.org"][SHEETS[0].name] == ""


HOSTILE = '</textarea><img src=x onerror="document.title=1">, "quoted"'


@pytest.fixture(scope="module")
def small_class(tmp_path_factory):
    place = tmp_path_factory.mktemp("small")
    full, half, _ = solutions(place / "sources")
    for name, work in {"ann": full, "=bo": half, "cy": with_text(full, HOSTILE)}.items():
        save(place / "in" / name / "sheet.ipynb", work)
    grade(place / "in", place / "out", "--sources", place / "sources")
    return place / "out"


@pytest.fixture
def out(small_class, tmp_path):
    return shutil.copytree(small_class, tmp_path / "out")


def test_closing_the_page_loses_nothing_and_a_later_edit_shows(out, tmp_path, opened):
    file = out / "written" / "09_margins_why.html"
    with opened(file) as page:
        assert "The model answer." in page.inner_text("header")
        mark(page, "the distance", "1", f"={HOSTILE}")
        mark(page, "a normal", "1.5")
    with opened(file) as page:
        card = page.locator("section", has_text="a normal")
        assert card.get_by_label("Points").input_value() == "1.5"
        page.get_by_role("button", name="Save marks").click()
        assert page.get_by_role("status").inner_text() == "Not saved. Type a number from 0 to 1."
        mark(page, "a normal", "0.5")
        save_into(page, tmp_path / "Downloads")
    assert marks(out, "--from", tmp_path / "Downloads") == 0
    assert totals(out) == {"'=bo": 2.5, "ann": 6, "cy": 5}
    assert "</b> =&lt;/textarea&gt;" in feedback(tmp_path, "ann")

    type_marks(out, ("'=bo", "why", 0))
    assert marks(out, "--from", tmp_path / "Downloads") == 0
    with opened(file) as page:
        assert [box.input_value() for box in page.get_by_label("Points").all()] == ["0", "1", ""]
        assert page.get_by_label("Comment").nth(1).input_value() == f"={HOSTILE}"
        assert HOSTILE in page.inner_text("main")
        assert page.locator("img").count() == 0
        assert page.inner_text("#progress") == "Marked: 2 of 3."


def test_a_browser_that_stores_nothing_says_so_and_still_saves(out, opened):
    refuse = "Storage.prototype.setItem = () => { throw new Error('full') }"
    with opened(out / "written" / "09_margins_why.html", refuse) as page:
        mark(page, "the distance", "1")
        assert "Save before you close" in page.get_by_role("status").inner_text()
        save_into(page, out)
    assert marks(out) == 0
    assert totals(out)["ann"] == 6
