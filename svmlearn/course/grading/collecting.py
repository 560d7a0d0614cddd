"""Find the submitted notebooks in a file, a folder or a ZIP. Nothing is written or unpacked."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from svmlearn.errors import InputError

LARGEST_FILE = 30_000_000  # bytes; also what keeps a ZIP bomb out of memory
# RuntimeError is an encrypted member or, as RecursionError, absurdly nested JSON.
UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class Cell:
    """What grading needs of a student's cell."""

    is_code: bool
    source: str
    grade_id: str
    cell_id: str


@dataclass(frozen=True)
class Submission:
    path: PurePosixPath  # within the folder or ZIP
    cells: tuple[Cell, ...] = ()
    fault: str = ""  # why it has no cells
    is_notebook: bool = True


def collect(place: Path) -> list[Submission]:
    """Every file that is not a checkpoint or hidden, in order of its path."""
    if not place.exists():
        raise InputError(f"{place} does not exist.")
    if place.is_dir():
        files = sorted(file for file in place.rglob("*") if file.is_file())
        entries = [(file.relative_to(place).as_posix(), partial(file.open, "rb")) for file in files]
        return list(_read_all(entries))
    if place.suffix.lower() != ".zip":
        return list(_read_all([(place.name, partial(place.open, "rb"))]))
    try:
        with zipfile.ZipFile(place) as archive:
            return list(_read_all(_members(archive)))
    except zipfile.BadZipFile as cause:
        raise InputError(f"{place} is not a readable ZIP: {cause}.") from None


def _members(archive: zipfile.ZipFile, prefix: str = "") -> list[tuple[str, Any]]:
    members = sorted((m for m in archive.infolist() if not m.is_dir()), key=lambda m: m.filename)
    return [(prefix + m.filename.replace("\\", "/"), partial(archive.open, m)) for m in members]


def _read_all(entries: list[tuple[str, Any]], nested: bool = False) -> Iterator[Submission]:
    for name, opener in entries:
        path = PurePosixPath(name.lstrip("/"))
        if any(part.startswith(".") or part == "__MACOSX" for part in path.parts):
            continue
        try:
            with opener() as file:
                content = file.read(LARGEST_FILE + 1)
            if len(content) > LARGEST_FILE:
                yield Submission(path, fault=f"The file is larger than {LARGEST_FILE // 10**6} MB.")
            elif path.suffix.lower() == ".zip" and not nested:  # A student's own upload.
                with zipfile.ZipFile(io.BytesIO(content)) as archive:
                    yield from _read_all(_members(archive, f"{path.with_suffix('')}/"), nested=True)
            else:
                yield _parse(path, content)
        except UNREADABLE as cause:
            yield Submission(path, fault=f"The file cannot be read: {cause}")


def _parse(path: PurePosixPath, content: bytes) -> Submission:
    try:
        return Submission(path, tuple(map(_cell, json.loads(content)["cells"])))
    except (ValueError, TypeError, KeyError, AttributeError) as cause:
        if path.suffix.lower() != ".ipynb":
            return Submission(path, fault=f"{path.name} is not a notebook.", is_notebook=False)
        what = f"invalid JSON ({cause})" if isinstance(cause, ValueError) else "no list of cells"
        return Submission(path, fault=f"The notebook is damaged: {what}.")


def _cell(cell: dict[str, Any]) -> Cell:
    marks = (cell.get("metadata") or {}).get("nbgrader") or {}
    # JSON can hold half of a surrogate pair, which no file could be written with.
    source = "".join(cell.get("source") or "").encode(errors="replace").decode()
    return Cell(
        cell.get("cell_type") == "code", source, str(marks.get("grade_id", "")), str(cell.get("id"))
    )
