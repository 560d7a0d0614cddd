"""All that is known of a batch, as it is stored in batch.json. Every other file is made from it.

The names of these classes' fields are the stored format. A new field needs a default.
"""

import json
import secrets
from dataclasses import asdict, dataclass, field, is_dataclass
from datetime import UTC, datetime
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from svmlearn.course.grading.cells import Cell
from svmlearn.course.grading.watching import Limits
from svmlearn.course.platforms.downloads import Upload
from svmlearn.course.platforms.rosters import Person, Roster
from svmlearn.errors import InputError

VERSION = 1  # of batch.json, and of the marks.csv beside it
RECORD, MARKS = "batch.json", "marks.csv"


@dataclass
class Question:
    id: str
    title: str
    points: float
    is_written: bool = False
    text: list[Cell] = field(default_factory=list)  # only of a written task, as is the next
    model_answer: list[Cell] = field(default_factory=list)


@dataclass
class Paper:
    """One edition of a sheet, as far as marking needs it."""

    name: str
    questions: list[Question]

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)


@dataclass
class Verdict:
    """What one check said."""

    points: float
    max_points: float
    passed: bool
    message: str


@dataclass
class Answer:
    cells: list[Cell] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    since: str = ""  # when a regrading first found this answer


@dataclass
class Work:
    """What one upload holds for one sheet. It has no paper if it was not scored."""

    upload: str
    file: str
    paper: str = ""
    answers: dict[str, Answer] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    suspicion: str = ""
    checks: str = ""  # a hash of those that it was graded with
    is_behind: bool = False  # a later run had other checks, but did not score this work

    @property
    def score(self) -> float:
        return sum(v.points for answer in self.answers.values() for v in answer.verdicts)


@dataclass(frozen=True)
class Edit:
    """What a person typed for one student and task."""

    points: float | None = None
    comment: str = ""
    when: str = field(default="", compare=False)
    other: dict[str, str] = field(default_factory=dict, compare=False)  # columns of their own


@dataclass
class Student:
    name: str  # no other student of the batch has it
    person: Person
    uploads: list[str] = field(default_factory=list)
    team: str = ""
    doubt: str = ""  # why the student is not one of the roster's
    former_names: list[str] = field(default_factory=list)
    edits: dict[str, dict[str, Edit]] = field(default_factory=dict)  # by sheet, then by task

    def edit(self, sheet: str, task: str) -> Edit:
        return self.edits.get(sheet, {}).get(task, Edit())


@dataclass
class Batch:
    seed: int
    limits: Limits
    version: int = VERSION
    svmlearn: str = ""
    numpy: str = ""
    isolated: bool | None = None
    isolation: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    sources: str = ""
    reworded: bool = False
    ignores_optional: bool = False
    only: list[str] = field(default_factory=list)  # the keys of the papers that were named as due
    roster: Roster | None = None
    groups: dict[str, str] = field(default_factory=dict)  # by a person's key
    assigned: dict[str, list[str]] = field(default_factory=dict)  # people, by an upload's key
    students: list[Student] = field(default_factory=list)
    uploads: list[Upload] = field(default_factory=list)
    papers: dict[str, Paper] = field(default_factory=dict)
    works: list[Work] = field(default_factory=list)
    listed: dict[str, Edit] = field(default_factory=dict)  # the filled rows of marks.csv, last seen
    made: dict[str, str] = field(default_factory=dict)  # a hash of each file that was written

    def to_bytes(self) -> bytes:
        return json.dumps(asdict(self), indent=1).encode()


def now(timestamp: float | None = None) -> str:
    """Times in this form sort as text."""
    moment = datetime.now(UTC) if timestamp is None else datetime.fromtimestamp(timestamp, UTC)
    return moment.isoformat(timespec="microseconds")


def read_record(folder: Path) -> Batch:
    """The first release wrote no version, and only the seed and limits. That is version 0."""
    path = folder / RECORD
    if not path.is_file():
        raise InputError(f"{folder} is not a folder that svmlearn grade wrote: it has no {RECORD}.")
    try:
        stored = {"version": 0} | json.loads(path.read_bytes())
        if stored["version"] <= VERSION:
            batch: Batch = _build(Batch, stored)
            return batch
    except (ValueError, TypeError, KeyError, AttributeError) as cause:
        raise InputError(
            f"{path} is damaged ({cause!r}). Put back the latest copy from history/ or a backup."
        ) from None
    raise InputError(f"{path} has the version {stored['version']}, so it needs a newer svmlearn.")


def _build(kind: Any, value: Any) -> Any:
    """The inverse of `asdict`."""
    inner = get_args(kind)
    if get_origin(kind) is UnionType:
        return None if value is None and NoneType in inner else _build(inner[0], value)
    if is_dataclass(kind) and isinstance(kind, type):
        kinds = get_type_hints(kind)
        return kind(**{name: _build(kinds[name], item) for name, item in value.items()})
    if get_origin(kind) is list:
        return [_build(inner[0], item) for item in value]
    if inner:
        return {key: _build(inner[1], item) for key, item in value.items()}
    if not isinstance(value, int | float if kind is float else kind):
        raise TypeError(f"{value!r} is no {kind.__name__}")
    return value
