"""From a platform's download to the upload that it accepts."""

import io
import json
import unicodedata
import zipfile

import nbformat
import pytest

from svmlearn.cli import main
from svmlearn.course.platforms.downloads import Upload
from svmlearn.course.platforms.identifying import identify
from svmlearn.course.platforms.rosters import read_roster
from tests.classroom import (
    answered,
    contents,
    copy_of,
    grade,
    marks,
    save,
    solutions,
    table,
    totals,
    type_marks,
    with_text,
)
from tests.platforms import (
    canvas_feedback,
    canvas_grades,
    gradebook,
    members,
    moodle_feedback,
    moodle_grades,
    read_rows,
    worksheet,
    write_rows,
    zip_up,
)

MODULE = "def width_of(w):\n    return 2 / (w @ w) ** 0.5\n"
ESSAY = "The margin is the distance between the two planes on which the nearest samples lie.\n"
ESSAY += "It shrinks as the normal grows, since both planes are one unit of score from the middle."


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    sources = tmp_path_factory.mktemp("sources")
    full, half, none = solutions(sources)
    importing = answered(full, {"width": "width_of(w)"}, first="from helpers import width_of")
    return sources, full, half, none, importing


def graded(course, folder, files, rows, *options, flagged=True):
    download = zip_up(folder / "download.zip", files, flagged)
    roster = ["--roster", write_rows(folder / "roster.csv", rows)] if rows else []
    found = grade(download, folder / "out", "--sources", course[0], "--only=9", *roster, *options)
    return {row["student"]: row for row in found}


CLASS = {
    9001: ("Anna Meier", "anna1@example.org"),
    9002: ("Anna Meier", "anna2@example.org"),
    9003: ("José Núñez", "jose@example.org"),
    9004: ("Li_Wei 李伟", "wei@example.org"),
    9005: ("Seán O'Brien", "sean@example.org"),
    9006: ("Absent Student", "absent@example.org"),
}


@pytest.mark.parametrize(
    ("after", "language", "flagged"), [("/", "en", True), ("_/", "de", False), ("_", "en", False)]
)
def test_moodle_from_download_to_upload(course, tmp_path, capsys, after, language, flagged):
    _, full, half, none, importing = course
    uploads = {
        "Anna Meier_9001": {"sheet.ipynb": full},
        "Anna Meier_9002": {"sheet.ipynb": half},
        "José Núñez_9003": {"work.ipynb": importing, "helpers.py": MODULE},
        "Li Wei 李伟_9004": {"a.ipynb": none, "b.ipynb": half},
        "Seán OBrien_9005": {"essay.pdf": b"%PDF"},
        "Absent Student_7777": {"sheet.ipynb": full},  # a namesake from another course
    }
    files = {
        f"{who}_assignsubmission_file{after}{name}": content
        for who, upload in uploads.items()
        for name, content in upload.items()
    }
    files[f"Anna Meier_9002_assignsubmission_onlinetext{after}onlinetext.html"] = "<p>Sorry</p>"
    sheet = worksheet(CLASS, 30, language)
    rows, out = graded(course, tmp_path, files, sheet, flagged=flagged), tmp_path / "out"
    (stranger,) = (name for name in rows if "7777" in name)
    assert len(rows) == len(CLASS) + 1
    assert "Not matched" in rows[stranger]["note"]
    assert stranger in capsys.readouterr().out
    assert rows["Absent Student"]["note"] == "Nothing was handed in."

    second = "Anna Meier (anna2@example.org)"
    type_marks(out, (second, "why", "0,5", "Half right."), ("José Núñez", "adjustment", 4))
    assert marks(out) == 0
    filled = out / "upload" / "roster.csv"
    assert moodle_grades(filled, language) == {9001: 25, 9002: 12.5, 9003: 30, 9004: 10}
    assert [r[:4] + r[5:] for r in read_rows(filled)] == [r[:4] + r[5:] for r in sheet]
    pages = moodle_feedback(out / "upload" / "feedback.zip", [*CLASS, 7777])
    assert sorted(pages) == [9001, 9002, 9003, 9004, 9005]
    assert [number for number, page in pages.items() if "Half right." in page] == [9002]
    assert all(said in pages[9004] for said in ("It is a normal.", "a.ipynb:", "I do not know."))
    assert "essay.pdf is not a notebook" in pages[9005]
    prefixes = {name.removesuffix("feedback.html") for name in members(out / "upload/feedback.zip")}
    assert f"José Núñez_9003_assignsubmission_file{after}" in prefixes


TEAMS = {
    1: ("Ann A", "a@example.org", "Team_1: red"),
    2: ("Bo B", "b@example.org", "Team_1: red"),
    3: ("Cy C", "c@example.org", "Team 2"),
    4: ("Di D", "d@example.org", "Team 2"),
    5: ("Ed E", "e@example.org", "Team 3"),
}


def test_moodle_groups_with_a_folder_for_each_member(course, tmp_path):
    shared = with_text(course[1], ESSAY)
    folders = {"Team 1 red-Ann A_1": shared, "Team 1 red-Bo B_2": shared}
    folders |= {"Team 2-Cy C_3": course[2], "Team 2-Di D_4": course[2]}
    files = {f"{who}_assignsubmission_file_/s.ipynb": work for who, work in folders.items()}
    rows = graded(course, tmp_path, files, worksheet(TEAMS, 6))
    assert not any("copying" in row["note"] for row in rows.values())
    upload = tmp_path / "out" / "upload"
    assert moodle_grades(upload / "roster.csv") == {1: 5, 2: 5, 3: 2, 4: 2}
    assert sorted(moodle_feedback(upload / "feedback.zip", TEAMS)) == [1, 2, 3, 4]
    (page,) = (tmp_path / "out" / "written").iterdir()
    assert page.read_text(encoding="utf-8").count("<section") == 2


@pytest.mark.parametrize("language", ["en", "de"])
def test_moodle_groups_with_one_folder_whose_id_is_also_a_participants(course, tmp_path, language):
    folders = {"Team 1 red_3": course[1], "Team 2_1": course[2], "Team 9_5": course[1]}
    files = {f"{who}_assignsubmission_file/s.ipynb": work for who, work in folders.items()}
    graded(course, tmp_path, files, worksheet(TEAMS, 6, language))
    out = tmp_path / "out"
    common = [(name, "why", 1, "Well put.") for name in ("Ann A", "Bo B")]
    type_marks(out, *common, ("Bo B", "adjustment", -2, "Missed the meeting."))
    assert marks(out) == 0
    assert moodle_grades(out / "upload" / "roster.csv", language) == {1: 6, 2: 4, 3: 2, 4: 2}
    pages = moodle_feedback(out / "upload" / "feedback.zip", [1, 3, 5])
    assert sorted(pages) == [1, 3]
    assert "Well put." in pages[3]
    assert "Missed the meeting" not in pages[3]


USERS = {
    101: ("Meier, Anna", "anna1@example.org"),
    102: ("Meier, Anna", "anna2@example.org"),
    103: ("Núñez, José", "jnunez"),
    104: ("Wei, Li", "lwei"),
    105: ("Absent, Student", "absent"),
    106: ("Typed, Tom", "ttyped"),
}
ASSIGNMENTS = {"Sheet 8 (700)": 10, "Sheet 9 (701)": 12}


def test_canvas_from_download_to_upload(course, tmp_path, capsys):
    _, full, half, _, importing = course
    packed = io.BytesIO()
    zip_up(packed, {"work/09_margins.ipynb": half})
    files = {
        "meieranna_101_5001_09_margins.ipynb": full,
        "meieranna_LATE_102_5002_09_margins-1.ipynb": half,
        "núñezjosé_103_5003_helpers-1.py": MODULE,
        "núñezjosé_103_5004_2026_12_work.ipynb": importing,
        "weili_104_5005_work.zip": packed.getvalue(),
        "typedtom_106_text.html": "<p>Sorry</p>",
        "absentstudent_999_5006_09_margins.ipynb": full,
    }
    book, out = gradebook(USERS, ASSIGNMENTS), tmp_path / "out"
    download, roster = zip_up(tmp_path / "d.zip", files), write_rows(tmp_path / "b.csv", book)
    assert main(["grade", str(download), "--roster", str(roster), "--out", str(out)]) == 1
    assert '"Sheet 8 (700)", "Sheet 9 (701)"' in capsys.readouterr().err
    assert not out.exists()

    rows = graded(course, tmp_path, files, book, "--column", "sheet 9", flagged=False)
    assert len(rows) == len(USERS) + 1
    type_marks(out, ("Meier, Anna (anna2@example.org)", "why", 1, "Good <b>idea</b>."))
    assert marks(out) == 0
    filled = out / "upload" / "roster.csv"
    assert canvas_grades(filled, 701) == {101: 10, 102: 6, 103: 10, 104: 4}
    assert [row[:6] + row[7:] for row in read_rows(filled)] == [row[:6] + row[7:] for row in book]
    names = [name.replace("_LATE", "").split("_", 3) for name in files if "_text" not in name]
    attachments = {int(number): (int(user), name) for _, user, number, name in names}
    delivered = canvas_feedback(out / "upload" / "feedback.zip", attachments)
    assert sorted(delivered) == [101, 102, 103, 104]
    for name, content in delivered.values():  # Each opens as what Canvas will call it.
        if name.endswith(".zip"):
            assert zipfile.ZipFile(io.BytesIO(content)).namelist() == ["feedback.html"]
        else:
            assert name.endswith(".ipynb")
            nbformat.validate(nbformat.reads(content.decode(), 4))
    assert b"Good &lt;b&gt;idea" in delivered[102][1]
    assert "cannot reach Typed, Tom" in capsys.readouterr().out

    # A second attempt has a new attachment id, and a fresh gradebook has other marks in it.
    book[3][5] = "9.00"
    graded(course, tmp_path, {"meieranna_102_5100_09_margins-2.ipynb": full}, book)
    assert canvas_grades(filled, 701) == {101: 10, 102: 12, 103: 10, 104: 4}
    assert canvas_grades(filled, 700) == {101: 9}
    attachments |= {5100: attachments.pop(5002)}
    assert len(canvas_feedback(out / "upload" / "feedback.zip", attachments)) == 4


def test_a_canvas_groups_work_counts_for_its_members(course, tmp_path):
    groups = [["name", "canvas_user_id", "user_id", "login_id", "sections", "group_name"]]
    teams = {101: "Red", 103: "Red", 102: "Blue", 104: "Blue", 105: "Green", 106: ""}
    groups += [[USERS[user][0], user, "", "", "", team] for user, team in teams.items()]
    files = {"red_103_5001_s.ipynb": course[1], "blue_102_5002_s.ipynb": course[2]}
    listed = write_rows(tmp_path / "groups.csv", groups)
    graded(course, tmp_path, files, gradebook(USERS, {"Sheet (1)": 6}), "--groups", listed)
    filled = tmp_path / "out" / "upload" / "roster.csv"
    assert canvas_grades(filled, 1) == {101: 5, 103: 5, 102: 2, 104: 2}
    graded(course, tmp_path, {"red_LATE_101_5003_s.ipynb": course[3]}, None)  # by the other member
    assert canvas_grades(filled, 1) == {101: 0, 103: 0, 102: 2, 104: 2}


METADATA = """\
---
submission_11:
  :submitters:
  - :name: Anna Meier
    :sid: '007'
    :email: anna1@example.org
  - :name: José Núñez
    :sid:
    :email: jose@example.org
  :created_at: 2026-12-07 09:00:00.000000000 Z
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    score: 5.0
submission_12:
  :submitters:
  - :name: Anna Meier
    :sid: 0123
    :email: anna2@example.org
"""


def test_a_gradescope_export_gives_each_submitter_a_row(course, tmp_path):
    files = {"submission_11/s.ipynb": course[4], "submission_11/helpers.py": MODULE}
    files |= {"submission_12/s.ipynb": course[2], "submission_metadata.yml": METADATA}
    files = {f"assignment_5_export/{name}": content for name, content in files.items()}
    graded(course, tmp_path, files, None)
    out, second = tmp_path / "out", "Anna Meier (anna2@example.org)"
    assert totals(out) == {"Anna Meier (anna1@example.org)": 5, "José Núñez": 5, second: 2}

    type_marks(out, (second, "why", 1))
    people = [["Anna", "Meier", "007"], ["Anna", "Meier", "0123"], ["Jose", "Nunez", "5"]]
    rows = [["First Name", "Last Name", "SID"], *people, ["Al", "Absent", "9"]]
    assert marks(out, "--roster", write_rows(tmp_path / "class.csv", rows)) == 0
    assert [row["total"] for row in table(out / "upload" / "class.csv")] == ["5", "3", "5", ""]


def test_a_plain_list_matches_names_and_addresses_but_never_guesses(course, tmp_path, capsys):
    people = [[name, email] for name, email in CLASS.values()]
    names = [unicodedata.normalize("NFD", "núñez_josé_09_margins"), "sean", "Anna Meier", "Li"]
    files = {f"{name}.ipynb": course[1] for name in names}
    rows, out = graded(course, tmp_path, files, [["Name", "E-mail"], *people]), tmp_path / "out"
    assert "several people fit" in rows["Anna Meier (not on the roster)"]["note"]
    assert "nobody fits" in rows["Li"]["note"]
    filled = out / "upload" / "roster.csv"
    assert [row["total"] for row in table(filled)] == ["", "", "5", "", "5", ""]

    type_marks(out, ("Li", "why", 1))
    before = contents(out)
    assert marks(out, "--assign", "Anna Meier=Anna Meier") == 1
    assert "names several people" in capsys.readouterr().err
    assert contents(out) == before
    assert marks(out, "--assign=Anna Meier=anna2@example.org", "--assign=Li=wei@example.org") == 0
    assert [row["total"] for row in table(filled)] == ["", "5", "5", "6", "5", ""]
    assert len(totals(out)) == len(CLASS)


def test_two_uploads_of_one_name_are_not_given_to_the_one_student_of_that_name(course, tmp_path):
    files = {f"Anna Meier_{n}_assignsubmission_file/s.ipynb": course[n] for n in (1, 2)}
    rows = graded(course, tmp_path, files, [["name"], ["Anna Meier"]])
    assert rows["Anna Meier"]["note"] == "Nothing was handed in."
    assert sum("same name" in row["note"] for row in rows.values()) == 2


@pytest.mark.parametrize(
    ("upload", "owners"),
    [
        ("anna", []),
        ("agnew", ["Al Agnew"]),
        ("JONES-anna (1)", ["Anna Jones"]),
        ("Smith", []),
        ("lukasz zak", ["Łukasz Żak"]),
    ],
)
def test_a_part_of_a_name_is_not_enough(tmp_path, upload, owners):
    people = [["Anna Jones", "anna@a.org"], ["Anna Smith", "s@a.org"], ["Al Agnew", "agnew@a.org"]]
    roster = read_roster(write_rows(tmp_path / "r.csv", [*people, ["Łukasz Żak", "l@a.org"]]))
    (found,) = identify([Upload(upload, upload)], roster, {}, {}, ["09_margins"]).values()
    assert [person.name for person in found.people] == owners


@pytest.mark.long
def test_e_mailed_files_of_one_name_do_not_replace_each_other(course, out, tmp_path, capsys):
    assert marks(out, "--roster", write_rows(tmp_path / "w.csv", worksheet(CLASS, 6))) == 0
    mailed = save(tmp_path / "09_margins.ipynb", course[1])
    grade(mailed, out, "--assign", "09_margins=wei@example.org")
    assert main(["grade", str(save(mailed, course[3])), "--out", str(out)]) == 1
    assert "Rename the file" in capsys.readouterr().err
    grade(mailed.rename(tmp_path / "jose@example.org.ipynb"), out)
    assert moodle_grades(out / "upload" / "w.csv") == {9003: 2, 9004: 5}
    page = (out / "written" / "09_margins_why.html").read_text(encoding="utf-8")
    assert all(said in page for said in ("It is a normal.", "I do not know."))


def test_numbered_names_are_not_taken_for_canvas(course, tmp_path):
    files = {f"sheet_9_2026_{name}.ipynb": course[n] for n, name in enumerate(["ann", "bo"], 1)}
    graded(course, tmp_path, files, None)
    assert totals(tmp_path / "out") == {"sheet_9_2026_ann": 5, "sheet_9_2026_bo": 2}


@pytest.fixture(scope="module")
def one_batch(course, tmp_path_factory):
    place = tmp_path_factory.mktemp("batch")
    files = {"José Núñez_9003_assignsubmission_file/s.ipynb": course[2]}
    graded(course, place, files, None)
    return contents(place / "out")


@pytest.fixture
def out(one_batch, tmp_path):
    return copy_of(one_batch, tmp_path / "out")


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_worksheet_that_a_spreadsheet_saved_gives_the_same_upload(out, tmp_path, separator):
    header, *rows = worksheet(CLASS, 7.5)
    rows = [[cell.replace("7.50", "7,5") for cell in row] for row in reversed(rows)]
    roster = write_rows(tmp_path / "w.csv", [header, *rows, [""] * len(header)], separator, "utf-8")
    assert marks(out, "--roster", roster) == 0
    assert moodle_grades(out / "upload" / "w.csv") == {9003: 2.5}


@pytest.mark.parametrize(
    "text", ["José Núñez\nAl B\n", "Núñez, José\nB, Al\n", "Last name;First name\nNúñez;José\n"]
)
def test_a_typed_list_is_a_roster(out, tmp_path, text):
    assert marks(out, "--roster", save(tmp_path / "list.txt", text)) == 0
    assert next(iter(totals(out).values())) == 2
    assert len(totals(out)) == text.count("\n") - text.startswith("Last")


SCALE = [[cell.replace("Maximum Grade", "Scale") for cell in row] for row in worksheet(CLASS)]


@pytest.mark.parametrize(
    ("rows", "encoding", "message"),
    [
        (worksheet({9003: CLASS[9003]}), "cp1252", "CSV UTF-8"),
        (worksheet(CLASS), "utf-16", "CSV UTF-8"),
        ([*worksheet(CLASS), worksheet(CLASS)[1]], "utf-8", "line 8: Anna Meier is listed twice"),
        (worksheet({1: CLASS[9003]}), "utf-8", "another assignment"),
        (SCALE, "utf-8", "grade type"),
        ([["a", "b", "c"], [1, 2, 3]], "utf-8", "no column of names"),
        ([["name"]], "utf-8", "no students"),
        ([["Class of 2026"], [], ["name"], ["Al"]], "utf-8", "line 3 looks like the header"),
        ([["Blatt 1"], *worksheet(CLASS, 10, "de")], "utf-8", "line 2 looks like the header"),
        (gradebook(USERS, {}), "utf-8", "no assignment"),
    ],
)
def test_a_bad_roster_is_refused_with_its_cause(out, tmp_path, capsys, rows, encoding, message):
    before = contents(out)
    assert marks(out, "--roster", write_rows(tmp_path / "r.csv", rows, ",", encoding)) == 1
    assert message in capsys.readouterr().err
    assert contents(out) == before


def test_a_name_on_the_roster_stays_text(out, tmp_path):
    people = CLASS | {1: ("=HYPERLINK(1)", "h@example.org"), 2: ("<i>Al</i>", "i@example.org")}
    assert marks(out, "--roster", write_rows(tmp_path / "w.csv", worksheet(people))) == 0
    for name in ("grades.csv", "marks.csv", "upload/w.csv"):
        cells = {cell for row in read_rows(out / name) for cell in row}
        assert {cell for cell in cells if "HYPERLINK" in cell} == {"'=HYPERLINK(1)"}
    assert not any(b"<i>" in page for name, page in contents(out).items() if name.endswith("html"))
    assert json.loads((out / "batch.json").read_bytes())["version"] == 1
