"""Sort the files by student, and tell the work that was handed in from what came along with it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from svmlearn.course.grading.collecting import Submission, named_in
from svmlearn.course.grading.matching import Match, match
from svmlearn.course.grading.recognising import Origin, is_lesson
from svmlearn.course.workspace import FOLDERS, material

COPY_SUFFIX = re.compile(r"(?i)([ _-]*(\(\d+\)|copy ?\d*|new\d*))+$|^copy of ")


@dataclass(eq=False)
class HandIn:
    """One file that may become a student's row."""

    student: str
    file: Submission
    origin: Origin
    work: Match = field(default_factory=Match)
    beside: list[Submission] = field(default_factory=list)  # the files that are there when it runs
    notes: list[str] = field(default_factory=list)

    @property
    def attempted(self) -> bool:
        """Without the key there is no telling, so the file is kept for the lecturer to see."""
        return self.work.attempted if self.origin.sheet else bool(self.origin.name)


def hand_ins(origins: Mapping[Submission, Origin], due: Sequence[str]) -> list[HandIn]:
    """Every answered sheet, and one file for each student who handed in nothing better."""
    files, depth = list(origins), _wrappers(origins)
    folders: dict[str, list[Submission]] = defaultdict(list)
    for file in files:
        folders[_owner(file, depth)].append(file)
    # In a folder shared by the class, nothing but a sheet's own code says whose a file is.
    shared = [
        file
        for own in folders.values()
        if not any(f.is_notebook or origins[f].certain for f in own)
        for file in own
    ]
    shared += [f for f in files if len(f.path.parts) == depth + 1 and _is_data(f, origins[f])]
    shared = [file for file in shared if not file.owner]
    borrowed = {f: named_in(f, shared) for f in files if origins[f].name}
    used = {other for others in borrowed.values() for other in others}

    rows = []
    for student, own in folders.items():
        found = []
        for file in (f for f in own if f not in used and not f.is_companion):
            found.append(hand_in := HandIn(student, file, origins[file]))
            if sheet := hand_in.origin.sheet:
                hand_in.work = match(file.cells, sheet)
                hand_in.beside = list(dict.fromkeys([*own, *borrowed[file]]))
        if not used.intersection(own) or any(h.origin.name for h in found):
            rows += _keep(found, due)
    return rows or [HandIn(f.path.stem, f, origins[f]) for f in files[:1]]


def _is_data(file: Submission, origin: Origin) -> bool:
    return not (file.is_notebook or origin.certain)


def _keep(found: list[HandIn], due: Sequence[str]) -> list[HandIn]:
    sheets = [h for h in found if h.origin.name]
    if not sheets:
        found = [h for h in found if not _is_course_file(h)]
        return sorted(found, key=lambda h: (not h.file.is_notebook, is_lesson(h.file)))[:1]
    # A scratch notebook or a module may define a task's function without being the sheet.
    answered = {h.origin.name for h in sheets if h.origin.certain and h.attempted}
    sheets = [h for h in sheets if h.origin.certain or not answered]
    wanted = [h for h in sheets if h.origin.name in due] or sheets
    blank = {h.origin.name: h for h in reversed(wanted)}
    kept = [h for h in wanted if h.attempted] or [h for h in wanted if blank[h.origin.name] is h]
    if due and kept[0].origin.name not in due:
        kept = kept[-1:]
    kept[0].notes += [h.file.fault for h in found if h.file.fault and h.file.is_notebook]
    if others := [h.file.path.name for h in sheets if h.attempted and h not in kept]:
        kept[0].notes.append(f"Not due, so not scored: {', '.join(others)}.")
    return kept


def _is_course_file(hand_in: HandIn) -> bool:
    """A lesson that lies where a student's file would, under the name that the course gave it."""
    names = {*FOLDERS, *(file.stem for file in material().glob("notebooks/*.ipynb"))}
    return is_lesson(hand_in.file) and COPY_SUFFIX.sub("", hand_in.student) in names


def _wrappers(origins: Mapping[Submission, Origin]) -> int:
    """How many folders an export has put around everything.

    They are not one student's folder if they hold some sheet under two people's names.
    """
    paths = [file.path.parts for file in origins]
    depth = 0
    while paths and all(
        len(parts) > depth + 1 and parts[depth] == paths[0][depth] for parts in paths
    ):
        depth += 1
    people = defaultdict(set)
    for file, origin in origins.items():
        name = COPY_SUFFIX.sub("", _owner(file, depth))
        is_sheet = origin.name and (origin.certain or file.is_notebook)
        if is_sheet and name not in (origin.name, *FOLDERS) and not name.startswith("Untitled"):
            people[origin.name].add(name)
    return depth if any(len(names) > 1 for names in people.values()) else 0


def _owner(file: Submission, depth: int) -> str:
    """The sub-folder's name, else the file's."""
    name = file.path.parts[depth] if len(file.path.parts) > depth + 1 else file.path.stem
    return file.owner or name
