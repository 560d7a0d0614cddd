"""A batch's folder. No file in it is replaced without a copy, unless it is as we wrote it."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from svmlearn.course.marks import first_release
from svmlearn.course.marks.feedback import feedback_page
from svmlearn.course.marks.marking_page import marking_pages
from svmlearn.course.marks.marks_file import marks_bytes, rows_of
from svmlearn.course.marks.record import MARKS, RECORD, Batch, Edit, now, read_record
from svmlearn.course.marks.returning import to_upload
from svmlearn.course.marks.tables import lines_of, tables
from svmlearn.course.saving import save

LOG = "changes.txt"


def read_batch(folder: Path) -> Batch:
    batch = read_record(folder)
    return batch if batch.version else first_release.migrate(batch, folder)


def write_batch(
    folder: Path, batch: Batch, changes: Sequence[str] = (), taken: Sequence[Path] = ()
) -> None:
    """The record comes first, so after an interruption `svmlearn marks` can write the rest.

    `taken` are the saved files whose marks the batch now has.
    """
    lines = lines_of(batch)
    files = {MARKS: marks_bytes(batch)} | tables(lines) | marking_pages(batch)
    files |= {line.page: feedback_page(line) for line in lines} | to_upload(batch, lines)
    history = folder / "history" / now()[:23].replace(":", "-")
    is_migrated = not any(batch.made.values())
    if (changes or is_migrated) and (folder / RECORD).exists():
        save(history / RECORD, (folder / RECORD).read_bytes())
    if changes:
        log = (folder / LOG).read_bytes() if (folder / LOG).exists() else b""
        added = "".join(f"{history.name}  {change}\n" for change in changes)
        save(folder / LOG, log + added.encode(errors="replace"))
    # Stale files go first, since a new name may differ from an old one only in its case.
    names = [*(name for name in batch.made if name not in files), *files]
    names = [name for name in names if (folder / name).resolve().is_relative_to(folder.resolve())]
    for name in (name for name in names if (folder / name).is_file()):
        content = (folder / name).read_bytes()
        if content != files.get(name) and _hash(content) != batch.made.get(name):
            save(history / name, content)
    batch.made = dict.fromkeys(names, "") | batch.made
    save(folder / RECORD, batch.to_bytes())
    for name in names:
        save(folder / name, files[name]) if name in files else (folder / name).unlink(True)
    batch.made = {name: _hash(content) for name, content in files.items()}
    batch.listed = {row.key: row.edit for row in rows_of(batch) if row.edit != Edit()}
    save(folder / RECORD, batch.to_bytes())
    for file in taken:
        save(history / file.name, file.read_bytes())
        file.unlink()


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
