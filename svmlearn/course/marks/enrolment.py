"""The batch's students, from its uploads and its roster. Their edits follow them."""

from collections import Counter
from collections.abc import Mapping, Sequence

from svmlearn.course.marks.record import Batch, Edit, Student
from svmlearn.course.platforms.downloads import Upload
from svmlearn.course.platforms.identifying import Directory, Owners, identify, words
from svmlearn.course.platforms.rosters import MOODLE, Person, Roster
from svmlearn.errors import InputError

DROPPED = "This student is no longer on the roster, and is kept for the marks typed earlier."


def owners_of(batch: Batch, uploads: Sequence[Upload]) -> dict[str, Owners]:
    if not batch.roster:
        return {upload.key: Owners() for upload in uploads}
    sheets = sorted({paper.name for paper in batch.papers.values()})
    return identify(uploads, batch.roster, batch.assigned, batch.groups, sheets)


def teams(batch: Batch, uploads: Sequence[Upload]) -> dict[str, str]:
    """The group of each upload that has one, by its label."""
    found = owners_of(batch, uploads)
    return {upload.label: found[upload.key].team for upload in uploads if found[upload.key].team}


def set_roster(batch: Batch, roster: Roster, uploads: Sequence[Upload] = ()) -> None:
    """`uploads` are those that are about to be graded."""
    earlier, batch.roster = batch.roster, roster
    own = [upload for upload in (*batch.uploads, *uploads) if upload.platform == roster.platform]
    is_alien = own and not any(owners.people for owners in owners_of(batch, own).values())
    if earlier and earlier.platform == roster.platform:
        is_alien = is_alien or {p.key for p in earlier.people}.isdisjoint(
            person.key for person in roster.people
        )
    if roster.platform and is_alien:
        raise InputError(
            f"{roster.file} has none of this batch's students. Is it that of another assignment?"
        )


def set_groups(batch: Batch, groups: Mapping[str, str]) -> None:
    if not batch.roster:
        raise InputError("--groups needs a roster.")
    directory = Directory(batch.roster)
    batch.groups = {directory.person_called(member).key: groups[member] for member in groups}


def assign(batch: Batch, pairs: Sequence[str], uploads: Sequence[Upload] = ()) -> None:
    """Each pair is UPLOAD=STUDENT. An upload that is named twice belongs to both students."""
    chosen: dict[str, list[str]] = {}
    for pair in pairs:
        label, _, who = pair.rpartition("=")
        if not (label and batch.roster):
            raise InputError("--assign takes UPLOAD=STUDENT, and needs a roster.")
        named = {u.key for u in (*batch.uploads, *uploads) if label.strip() in (u.label, u.name)}
        if len(named) != 1:
            raise InputError(f"{label!r} is not the name of one upload. Copy it from grades.csv.")
        chosen.setdefault(named.pop(), []).append(Directory(batch.roster).person_called(who).key)
    batch.assigned |= chosen


def enrol(batch: Batch) -> None:
    listed = batch.roster.people if batch.roster else []
    students = {person.key: Student(person.name, person) for person in listed}
    found = owners_of(batch, batch.uploads)
    for upload in batch.uploads:
        owners = found[upload.key]
        newcomers = [] if batch.roster else [Student(p.name, p) for p in upload.submitters]
        if owners.doubt or not (owners.people or newcomers):
            doubt = f"Not matched to the roster: {owners.doubt}." * bool(batch.roster)
            # In Moodle the id may be a group's, and equal that of an unrelated participant.
            key = f"{upload.key} (folder)" if upload.platform == MOODLE else upload.key
            newcomers = [Student(upload.label, Person(key, upload.name), doubt=doubt)]
        members = [students.setdefault(new.person.key, new) for new in newcomers]
        for student in members + [students[person.key] for person in owners.people]:
            student.uploads.append(upload.key)
            student.team = student.team or owners.team
    for old in batch.students:
        heirs = _heirs(old, students)
        if not heirs and any(e != Edit() for edits in old.edits.values() for e in edits.values()):
            heirs = [Student(old.name, old.person, doubt=DROPPED)]
            students[old.person.key] = heirs[0]
        for heir in heirs:
            _inherit(heir, old)
    batch.students = list(students.values())
    _tell_apart(batch.students)


def _heirs(old: Student, students: dict[str, Student]) -> list[Student]:
    """The same person, or those who now have the same work. A group's marks stay apart."""
    if old.person.key in students:
        return [students[old.person.key]]
    sharing = [new for new in students.values() if set(new.uploads) & set(old.uploads)]
    email = old.person.email.casefold()
    same = [new for new in students.values() if email and new.person.email.casefold() == email]
    named = [new for new in sharing if sorted(words(new.name)) == sorted(words(old.person.name))]
    return same[:1] or named or sharing


def _inherit(heir: Student, old: Student) -> None:
    heir.former_names = list(dict.fromkeys([*heir.former_names, *old.former_names, old.name]))
    for sheet, edits in old.edits.items():
        for task, edit in edits.items():
            both = (edit, heir.edit(sheet, task))
            later = max(both, key=lambda one: (one != Edit(), one.when))
            heir.edits.setdefault(sheet, {})[task] = later


def _tell_apart(students: Sequence[Student]) -> None:
    """Namesakes get their address, or else their id, after their name."""
    for attempt in range(2):
        uses = Counter(student.name.casefold() for student in students)
        for student in (student for student in students if uses[student.name.casefold()] > 1):
            person = student.person
            number = person.key.replace(":", " ") if person.key[0] != ":" else "not on the roster"
            student.name += f" ({person.email if person.email and not attempt else number})"
    for student in students:
        student.former_names = [name for name in student.former_names if name != student.name]
