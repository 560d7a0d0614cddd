"""Whose each file is, in a download from Moodle, Canvas or Gradescope."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

import yaml

from svmlearn.course.grading.collecting import Submission
from svmlearn.course.platforms.rosters import CANVAS, GRADESCOPE, MOODLE, Person
from svmlearn.errors import InputError

MOODLE_PART = re.compile(
    r"(?P<prefix>(?P<name>.+?)_(?:(?P<id>\d*)_)?assignsubmission_[a-z]+)(?:_(?P<rest>.*))?"
)
CANVAS_PART = re.compile(
    r"(?P<prefix>(?P<name>.*?)(?:_(?i:late))?_(?P<id>[1-9]\d*)(?:_(?P<attachment>[1-9]\d*))?)"
    r"_(?P<rest>(?(attachment).+|(?:text|link)\.html))"
)
METADATA = "submission_metadata.yml"


@dataclass
class Upload:
    """What one student, or one group, handed in."""

    label: str  # the name of its folder or file
    name: str  # the part of the label that names somebody
    platform: str = ""
    id: str = ""  # the platform's, which stays the same when the work is handed in again
    reply: str = ""  # the path that the platform expects in a ZIP of feedback
    submitters: list[Person] = field(default_factory=list)
    file_names: list[str] = field(default_factory=list)  # as downloaded, without their suffixes

    @property
    def key(self) -> str:
        # macOS may spell an accent in two characters, where a ZIP has one.
        return unicodedata.normalize("NFC", f"{self.platform}:{self.id or self.name}")


def sort_download(
    files: Sequence[Submission], is_canvas: bool = False
) -> tuple[list[Submission], list[Upload]]:
    """The files with their owners, under the names that the students gave them, and the uploads.

    A file that is in no platform's layout stays as it is.
    """
    if listing := next((f for f in files if f.path.name == METADATA and _is_top(f, files)), None):
        return _gradescope([file for file in files if file is not listing], listing)
    found = {file: _find(MOODLE_PART, file) for file in files}
    platform = MOODLE if any(found.values()) else CANVAS
    if platform == CANVAS:
        found = {file: _find(CANVAS_PART, file) for file in files}
        if not (is_canvas or _is_canvas([part for _, part in filter(None, found.values())])):
            return list(files), []
    owned = defaultdict(list)
    for file in sorted(
        files, key=lambda file: (not file.is_notebook, "_onlinetext" in file.path.name)
    ):
        if place := found[file]:
            owned[place[1]["id"] or place[1]["name"]].append((file, *place))
    moved, uploads = {}, []
    for own in owned.values():
        first, depth, part = own[0]
        names = [_stem(file, at) for file, at, _ in own]
        reply = _reply(part, is_folder=depth < len(first.path.parts) - 1)
        uploads.append(Upload(names[0], part["name"], platform, part["id"] or "", reply, [], names))
        for file, at, match in own:
            inside = [match["rest"] or "", *file.path.parts[at + 1 :]]
            path = PurePosixPath(part["prefix"] if part["rest"] else part[0], *inside)
            moved[file] = replace(file, path=path, owner=names[0])
    placed = [moved.get(file, file) for file in files]
    return placed + (list(_renumbered(placed)) if platform == CANVAS else []), uploads


def possible_uploads(files: Sequence[Submission]) -> list[Upload]:
    """Without a platform's layout, the name of any folder or file may be that of a student."""
    paths = [file.path for file in files if not file.owner]
    names = {name for path in paths for name in (*path.parent.parts, path.stem)}
    return [Upload(name, name) for name in sorted(names)]


def _find(pattern: re.Pattern[str], file: Submission) -> tuple[int, re.Match[str]] | None:
    """The outermost part of the path that fits, and how deep it lies."""
    matches = enumerate(map(pattern.fullmatch, file.path.parts))
    return next(((n, m) for n, m in matches if m and m["rest"] not in (".", "..")), None)


def _stem(file: Submission, depth: int) -> str:
    return file.path.parts[depth] if depth < len(file.path.parts) - 1 else file.path.stem


def _is_canvas(parts: Sequence[re.Match[str]]) -> bool:
    """Names such as sheet_1_2024_anna fit the pattern too, but their numbers repeat."""
    people = {
        (part["name"], part["id"], part["attachment"]) for part in parts if part["attachment"]
    }
    owners = {(name, user) for name, user, _ in people}
    is_distinct = len({p[2] for p in people}) == len(people) and len(dict(owners)) > 1
    return is_distinct and len({user for _, user in owners}) == len(owners)


def _reply(part: re.Match[str], is_folder: bool) -> str:
    if part.re is MOODLE_PART:
        path = f"{part['prefix']}_" if part["rest"] else f"{part[0]}/"
        return f"{path}feedback.html" if part["id"] else ""
    # Canvas shows the feedback under the name of the student's file, so it must be of that kind.
    kind = ".zip" if is_folder else PurePosixPath(part["rest"]).suffix.lower()
    kind = kind if kind in (".ipynb", ".zip") else ".html"
    return f"{part['prefix']}_feedback{kind}" if part["attachment"] else ""


def _renumbered(files: Sequence[Submission]) -> Iterator[Submission]:
    """Canvas calls a second helpers.py helpers-1.py, but the notebook still imports helpers."""
    paths = {file.path for file in files}
    for file in (file for file in files if file.owner and not file.is_notebook):
        plain = file.path.with_name(re.sub(r"(?<=\w)-\d+(?=\.\w+$)", "", file.path.name))
        if plain not in paths:
            paths.add(plain)
            yield replace(file, path=plain, is_companion=True)


def _is_top(listing: Submission, files: Sequence[Submission]) -> bool:
    """A student's own file of that name says nothing about the class."""
    return all(file.path.is_relative_to(listing.path.parent) for file in files)


def _gradescope(
    files: Sequence[Submission], listing: Submission
) -> tuple[list[Submission], list[Upload]]:
    uploads, depth = dict[str, Upload](), len(listing.path.parent.parts)
    try:  # This loader makes nothing but text, so an id keeps its leading zeros.
        for folder, entry in yaml.load(listing.read(), yaml.BaseLoader).items():
            people = [_submitter(person) for person in entry.get(":submitters") or ()]
            name = ", ".join(person.name for person in people) or folder
            number = " ".join(sorted(person.key for person in people))
            uploads[folder] = Upload(folder, name, GRADESCOPE, number, "", people, [folder])
    except (yaml.YAMLError, AttributeError, TypeError) as cause:
        raise InputError(f"{listing.path} is not as Gradescope writes it: {cause}") from None
    folders = {file: file.path.parts[depth] for file in files}
    placed = [replace(f, owner=folders[f]) if folders[f] in uploads else f for f in files]
    return placed, [upload for folder, upload in uploads.items() if folder in folders.values()]


def _submitter(entry: dict[str, str]) -> Person:
    name, number, email = (entry.get(key, "").strip() for key in (":name", ":sid", ":email"))
    return Person.called(name, email, [] if number in ("", "~", "null") else [number])
