"""Mocks of Moodle and Canvas: what they give a lecturer, and how they read what comes back.

The rules follow Moodle's mod/assign (classes/downloader.php, feedback/file/importziplib.php and
feedback/offline/importgradeslib.php) and Canvas's content_zipper.rb, gradebook_importer.rb and
Assignment#infer_comment_context_from_filename. Nothing here uses svmlearn.
"""

import csv
import io
import json
import zipfile

ENGLISH = [
    *["Identifier", "Full name", "Email address", "Status", "Group", "Grade", "Maximum Grade"],
    *["Grade can be changed", "Last modified (submission)", "Last modified (grade)"],
    "Feedback comments",
]
GERMAN = [
    *["ID", "Vollständiger Name", "E-Mail-Adresse", "Status", "Gruppe", "Bewertung"],
    *["Bestwertung", "Bewertung kann geändert werden", "Zuletzt geändert (Abgabe)"],
    *["Zuletzt geändert (Bewertung)", "Feedback als Kommentar"],
]
LANGUAGES = {
    "en": (ENGLISH, "Participant ", "{:.2f}".format),
    "de": (GERMAN, "Teilnehmer/in", lambda number: f"{number:.2f}".replace(".", ",")),
}


class Unflagged(zipfile.ZipInfo):
    def _encodeFilenameFlags(self):
        return self.filename.encode(), self.flag_bits


def zip_up(path, files, flagged=True):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name) if flagged else Unflagged(name)
            archive.writestr(member, json.dumps(content) if isinstance(content, dict) else content)
    return path


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_rows(path, rows, separator=",", encoding="utf-8-sig"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding))
    return path


def read_rows(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def worksheet(people, maximum=100, language="en"):
    """`people` maps a participant's id to a name, an address and perhaps a group."""
    header, word, number = LANGUAGES[language]
    rows = [header]
    for participant, (name, email, *group) in people.items():
        given = [f"{word}{participant}", name, email, "Submitted", "".join(group), ""]
        rows.append([*given, number(maximum), "Yes", "Monday, 7 December 2026, 9:00 AM", "-", ""])
    in_groups = any(len(person) > 2 for person in people.values())
    return rows if in_groups else [row[:4] + row[5:] for row in rows]


def moodle_grades(path, language="en"):
    """The grades that Moodle takes from a worksheet. It skips empty ones, and refuses high ones."""
    titles, word, _ = LANGUAGES[language]
    header, *rows = read_rows(path)
    identifier, grade, most = (header.index(titles[n]) for n in (0, 5, 6))
    assert titles[9] in header
    assert {len(row) for row in rows} == {len(header)}
    taken = {}
    for row in (row for row in rows if row[grade]):
        assert 0 <= float(row[grade]) <= float(row[most].replace(",", "."))
        taken[int(row[identifier][len(word) :])] = float(row[grade])
    return taken


def moodle_feedback(path, known):
    """The text that each participant or group gets. Every file must find one."""
    delivered = {}
    for name, content in members(path).items():
        assert not name.rpartition("/")[2].startswith((".", "~"))
        pieces = [part.split("_", 4) for part in name.split("/")]
        fitting = [
            int(piece[1])
            for piece in pieces
            if len(piece) >= 4 and piece[1].isdigit() and int(piece[1]) in known
            if piece[2] == "assignsubmission" and piece[3] in ("file", "onlinetext")
        ]
        assert fitting, f"Moodle would ignore {name}"
        assert fitting[0] not in delivered
        delivered[fitting[0]] = content.decode()
    return delivered


def gradebook(people, assignments):
    """`people` maps a user's id to a name and a login, and `assignments` a title to its points."""
    start = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    blank = [""] * len(assignments)
    rows = [
        [*start, *assignments, "Current Score"],
        [""] * 5 + ["Manual Posting"] * len(assignments) + [""],
        [
            "    Points Possible",
            *[""] * 4,
            *map("{:.2f}".format, assignments.values()),
            "(read only)",
        ],
    ]
    for user, (name, login) in people.items():
        rows.append([name, str(user), f"00{user}7", login, "Section 1", *blank, "88.50"])
    return rows


def canvas_grades(path, assignment):
    """Canvas finds the column by the id in its title, and the student by the ID."""
    header, *rows = read_rows(path)
    assert header[:2] == ["Student", "ID"]
    (column,) = (n for n, title in enumerate(header) if title.endswith(f"({assignment})"))
    return {int(row[1]): float(row[column]) for row in rows if row[1] and row[column]}


def canvas_feedback(path, attachments):
    """`attachments` maps an id to its user and its name, under which Canvas shows the feedback."""
    delivered = {}
    for name, content in members(path).items():
        pieces = name.rpartition("/")[2].split("_")
        user, attachment = [int(piece) for piece in pieces if piece.isdigit()][:2]
        assert not (pieces[-1].startswith("link") or name.startswith("._"))
        assert attachments[attachment][0] == user, f"Canvas would ignore {name}"
        assert user not in delivered
        delivered[user] = (attachments[attachment][1], content)
    return delivered
