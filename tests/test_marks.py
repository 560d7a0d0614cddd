"""marks.csv and `svmlearn marks`: overrides, comments, bad input, interruptions and the term."""

import itertools
import json
import re
from pathlib import Path

import pytest

from tests.classroom import (
    contents,
    copy_of,
    feedback,
    grade,
    marks,
    save,
    solutions,
    table,
    totals,
    type_marks,
)
from tests.platforms import read_rows, write_rows

EDITS = [
    ("Zoë", "why", 0.5, 'Half of it; say "why",\nand then go on.'),
    ("007", "normal", 1.5, "-1 for the sign"),
    ("'=1+1", "adjustment", -1, "Late."),
]
EDITED = {"Zoë": 5.5, "007": 3.5, "'=1+1": 0}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    place = tmp_path_factory.mktemp("class")
    for name, work in zip(["Zoë", "007", "=1+1"], solutions(place / "sources"), strict=True):
        save(place / "in" / name / "sheet.ipynb", work)
    grade(place / "in", place / "out", "--sources", place / "sources")
    return contents(place / "out")


@pytest.fixture
def out(graded, tmp_path):
    return copy_of(graded, tmp_path / "out")


def typed_in(out):
    rows = table(out / "marks.csv")
    return {(r["student"], r["task"]): (r["points"], r["comment"]) for r in rows if r["points"]}


def from_page(path, *rows, when="2100-01-01T00:00:00.000Z"):
    header = ["student", "sheet", "task", "typed", "comment", "points"]
    lines = [[student, "09_margins", "why", when, comment, p] for student, p, comment in rows]
    return write_rows(path, [header, *lines])


def test_there_is_a_row_for_each_student_and_task(out):
    header, *rows = read_rows(out / "marks.csv")
    assert header == ["student", "sheet", "task", "max_points", "auto_points", "points", "comment"]
    assert len(rows) == 3 * 4
    assert [row[2:] for row in rows if row[0] == "007"] == [
        ["width", "2", "2", "", ""],
        ["normal", "3", "0", "", ""],
        ["why", "1", "", "", ""],
        ["adjustment", "", "", "", ""],
    ]


def test_edits_reach_the_totals_and_the_feedback_but_not_the_score(out, tmp_path):
    type_marks(out, *EDITS)
    assert marks(out) == 0
    assert totals(out) == EDITED
    (row,) = (row for row in table(out / "grades.csv") if row["student"] == "007")
    assert [row[title] for title in ("score", "max_score", "max_total")] == ["2", "5", "6"]
    for said in ("3.5 of 6 points", "-1 for the sign", "The checks gave 0", "not marked yet"):
        assert said in feedback(tmp_path, "007")
    assert "model answer" not in feedback(tmp_path, "Zoë")
    assert typed_in(out)["007", "normal"] == ("1.5", "'-1 for the sign")

    settled = contents(out)
    assert marks(out) == 0
    assert contents(out) == settled
    type_marks(out, ("007", "normal", ""), ("Zoë", "width", 0))
    assert marks(out) == 0
    assert totals(out) == EDITED | {"007": 2, "Zoë": 3.5}


def resaved(rows, separator, order):
    """As a spreadsheet saves it: re-sorted, with decimal commas, and with 007 as a number."""
    header, *body = rows
    body = [[re.sub(r"^(-?\d+)\.(\d+)$", r"\1,\2", c) for c in row] for row in reversed(body)]
    body = [[row[0].lstrip("0'"), *row[1:]] for row in body]
    return [header[::order], *(row[::order] for row in body), [""] * len(header)], separator


@pytest.mark.parametrize(("separator", "order"), [(";", 1), (",", 1), ("\t", -1)])
def test_a_file_that_a_spreadsheet_saved_gives_the_same_result(graded, out, separator, order):
    type_marks(out, *EDITS)
    clean = copy_of(contents(out), out.with_name("clean"))
    write_rows(out / "marks.csv", *resaved(read_rows(out / "marks.csv"), separator, order))
    assert marks(out) == marks(clean) == 0
    for name in ("marks.csv", "grades.csv", *(name for name in graded if "feedback" in name)):
        assert (out / name).read_bytes() == (clean / name).read_bytes()


def test_a_decimal_comma_and_a_row_may_be_typed_in_a_text_editor(out):
    text = (out / "marks.csv").read_text(encoding="utf-8-sig")
    text = text.replace('"why",1,"","",', '"why",1,"",0,5,')
    save(out / "marks.csv", f"{text}Zoë,09_margins,adjustment,,,+2\n")
    assert marks(out) == 0
    assert totals(out) == {"Zoë": 7.5, "007": 2.5, "'=1+1": 0.5}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Zoë,09_margins,why,1,,1.5,", "line 3: 1.5 points are above the maximum of 1"),
        ("Zoë,09_margins,why,9,,2,", "line 3: 2 points are above the maximum of 1"),
        ("Zoë,09_margins,why,1,,-1,", "line 3: -1 points are below 0"),
        ("Zoë,09_margins,why,1,,07. Mai,", "line 3: the points '07. Mai' are not a number"),
        ("Zoë,09_margins,adjustment,,,1e999,", "line 3: the points '1e999' are not a number"),
        ("Zoë,09_margins,why,1,,nan,", "line 3: the points 'nan' are not a number"),
        ("Zoë,09_margins,why,1,,0,5", "line 3: 0,5 may be one number"),
        ("Zoë,09_margins,why,1,,1,good, but long", "line 3: it has more cells"),
        ('Zoë,09_margins,why,1,,1,"good', "line 3: check the quotation marks"),
        ("Zoe,09_margins,why,1,,1,", "line 3: there is no student 'Zoe'"),
        ("Zoë,09_margins,how,1,,1,", "line 3: 09_margins has no task 'how'"),
        ("Zoë,01_other,why,1,,1,", "line 3: Zoë has no sheet '01_other'"),
        ("007,09_margins,why,1,,,", "line 3 is a duplicate of line 2"),
    ],
)
def test_a_bad_row_is_named_by_its_line_and_nothing_is_written(out, capsys, line, message):
    header = ",".join(read_rows(out / "marks.csv")[0])
    save(out / "marks.csv", f"{header}\n007,09_margins,why,1,,1,\n{line}\n")
    before = contents(out)
    assert marks(out) == 1
    assert message in capsys.readouterr().err
    assert contents(out) == before


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "utf-16", "utf-16-le"])
def test_another_encoding_is_named(out, capsys, encoding):
    write_rows(out / "marks.csv", read_rows(out / "marks.csv"), ";", encoding)
    assert marks(out) == 1
    assert "marks.csv is not CSV in the UTF-8 encoding" in capsys.readouterr().err


def test_deleted_rows_and_added_columns_lose_nothing(out):
    type_marks(out, *EDITS)
    assert marks(out) == 0
    header, *rows = read_rows(out / "marks.csv")
    write_rows(out / "marks.csv", [[*header, "marker"], [*rows[0], "Jo"]])
    assert marks(out) == 0
    assert [row["marker"] for row in table(out / "marks.csv")] == ["Jo"] + [""] * 11
    (out / "marks.csv").unlink()
    assert marks(out) == 0
    assert totals(out) == EDITED
    assert len(typed_in(out)) == len(EDITS)


def test_a_file_that_was_edited_in_the_wrong_place_is_kept(out, capsys):
    edited = (out / "grades.csv").read_bytes() + b"my own remark\r\n"
    save(out / "grades.csv", edited)
    save(out / "marks.csv", (out / "marks.csv").read_bytes().replace(b",3,0,", b",3,3,"))
    assert marks(out) == 0
    assert "auto_points is not read" in capsys.readouterr().err
    assert edited in contents(out / "history").values()


def test_a_saved_page_and_marks_csv_are_merged_and_the_later_mark_wins(out, tmp_path, capsys):
    type_marks(out, ("Zoë", "why", "", "From the table."), ("007", "why", 1))
    saved = from_page(tmp_path / "saved.csv", ("Zoë", 1, ""), ("007", 0.5, ""), when="2020-01-01")
    assert marks(out, "--from", saved) == 1
    assert re.search(r"marks.csv, line \d+ and saved.csv, line 3 have", capsys.readouterr().err)
    type_marks(out, ("007", "why", 0.5))
    assert marks(out, "--from", saved) == 0
    assert typed_in(out) == {("Zoë", "why"): ("1", "From the table."), ("007", "why"): ("0.5", "")}
    type_marks(out, ("007", "why", 0))
    assert marks(out, "--from", saved) == marks(out, "--from", saved) == 0
    assert totals(out)["007"] == 2


def test_marks_that_an_outdated_spreadsheet_wiped_are_reported_and_come_back(out, capsys):
    outdated = (out / "marks.csv").read_bytes()
    from_page(out / "marks-why.csv", ("Zoë", 1, "Good."), when="2020-01-01")
    assert marks(out) == 0
    save(out / "marks.csv", outdated)
    assert marks(out) == 0
    assert "no points (before: points 1, comment 'Good.')" in capsys.readouterr().out
    assert marks(out, "--from", *out.glob("history/*/marks-why.csv")) == 0
    assert totals(out)["Zoë"] == 6


def test_an_interruption_at_any_write_loses_no_mark(graded, tmp_path, monkeypatch):
    rename = Path.replace
    for stop in itertools.count():
        out, writes = copy_of(graded, tmp_path / str(stop)), itertools.count()
        type_marks(out, *EDITS[1:])
        from_page(out / "marks-why.csv", ("Zoë", 0.5, ""), when="2020-01-01")

        def replace(partial, path, stop=stop, writes=writes):
            if next(writes) == stop:
                raise KeyboardInterrupt
            rename(partial, path)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", replace)
            status = marks(out)
        assert len(typed_in(out)) >= 2
        type_marks(out, ("007", "why", 1))
        assert marks(out) == 0
        assert totals(out) == EDITED | {"007": 4.5}
        if status == 0:
            break
    assert stop > 6


@pytest.mark.parametrize(
    ("change", "message"),
    [({"version": 2}, "needs a newer svmlearn"), ({"works": [{"upload": 1}]}, "is damaged")],
)
def test_a_record_that_cannot_be_read_is_left_alone(out, capsys, change, message):
    save(out / "batch.json", json.loads((out / "batch.json").read_bytes()) | change)
    before = contents(out)
    assert marks(out) == 1
    assert message in capsys.readouterr().err
    assert contents(out) == before


def test_the_term_is_written_only_if_every_folder_is_sound(graded, out, tmp_path, capsys):
    other, term = copy_of(graded, tmp_path / "other"), tmp_path / "term.csv"
    type_marks(out, *EDITS)
    type_marks(other, ("007", "why", 7))
    before = contents(tmp_path)
    assert marks(out, other, "--out", term) == 1
    assert f"In {other}:" in capsys.readouterr().err
    type_marks(other, ("007", "why", 1))
    assert marks(out, other, "--out", out / "marks.csv") == 1
    assert contents(out) == {n[4:]: c for n, c in before.items() if n.startswith("out/")}
    assert marks(out, other, "--out", term) == marks(out, other, "--out", term) == 0
    assert {row["student"]: float(row["total"]) for row in table(term)} == EDITED
    assert all("several totals" in row["note"] for row in table(term))


def test_namesakes_are_joined_by_address_and_never_by_name(graded, tmp_path):
    def batch(name, *rows):
        out, roster = copy_of(graded, tmp_path / name), write_rows(tmp_path / "r.csv", rows)
        owners = [f"--assign={old}={row[1]}" for old, row in zip(EDITED, rows[1:], strict=False)]
        assert marks(out, "--roster", roster, *owners) == 0
        return out

    one = batch("one", ["name", "email"], ["Al", "a@example.org"], ["Al", "b@example.org"])
    two = batch("two", ["name", "email"], ["Al", "B@example.org"], ["Al", "a@example.org"])
    three = batch("three", ["name", "id"], ["Al", "17"])
    assert marks(one, two, three, "--out", tmp_path / "term.csv") == 0
    rows = [row for row in table(tmp_path / "term.csv") if row["student"].startswith("Al")]
    assert [row["email"].lower() for row in rows] == ["a@example.org", "b@example.org", ""]
    assert "Another row has this name" in rows[2]["note"]
    assert [row["total"] for row in rows] == ["5", "5", "5"]
