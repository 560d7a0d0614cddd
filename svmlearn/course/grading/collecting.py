"""Find the submitted files in a file, a folder or a ZIP. Nothing is written or unpacked."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from svmlearn.course.grading.cells import Cell, from_notebook, from_script
from svmlearn.course.workspace import is_clutter
from svmlearn.errors import InputError

__all__ = ["Cell", "Submission", "collect", "named_in"]

LARGEST_FILE = 30_000_000  # bytes; also what keeps a ZIP bomb out of memory
# RuntimeError is an encrypted member or, as RecursionError, absurdly nested JSON.
UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)
UTF_8_FLAG = 0x800
QUOTED = (r'"([^"\n]*)(?=")', r"'([^'\n]*)(?=')", r"\]\(([^)\s]*)", r"%run (?:-\w )*(\S+)")

Opener = Callable[[], IO[bytes]]


@dataclass(frozen=True, eq=False)
class Submission:
    """One file. It is read again when it is needed, so a class's data are never all in memory."""

    path: PurePosixPath  # within the folder or ZIP
    cells: tuple[Cell, ...] = ()
    fault: str = ""  # why it has no cells
    is_notebook: bool = True
    label: str = ""  # the identity in its metadata
    opener: Opener = field(default=io.BytesIO, repr=False)
    is_companion: bool = False  # it only lay beside the one file that was to be graded
    owner: str = ""  # if a platform's layout says whose it is

    @property
    def code(self) -> str:
        return "\n".join(cell.source for cell in self.cells if cell.is_code)

    def read(self) -> bytes:
        with self.opener() as file:
            content = file.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise OSError(f"it is larger than {LARGEST_FILE // 10**6} MB.")
        return content


def collect(place: Path) -> list[Submission]:
    """Every file that is not a checkpoint or hidden, in order of its path."""
    if not place.exists():
        raise InputError(f"{place} does not exist.")
    if place.is_dir():
        files = sorted(file for file in place.rglob("*") if file.is_file())
        return list(_read_all([_entry(file, place) for file in files]))
    if place.suffix.lower() != ".zip":
        return _with_neighbours(place)
    try:
        return list(_read_all(_members(zipfile.ZipFile(place))))
    except zipfile.BadZipFile as cause:
        raise InputError(f"{place} is not a readable ZIP: {cause}.") from None


def named_in(submission: Submission, others: list[Submission]) -> list[Submission]:
    """Those of the other files that the submission imports or names, or that those name in turn."""
    found, folder = [submission], submission.path.parent
    near = [other for other in others if other.path.is_relative_to(folder)]
    for reader in found:
        quoted = _quoted_names("\n".join(cell.source for cell in reader.cells))
        lines = (line.partition("#")[0] for line in reader.code.splitlines())
        modules = {w for line in lines if "import" in line.split() for w in _module_words(line)}
        for other in near:
            path = other.path.relative_to(folder)
            imported = path.suffix == ".py" and path.parts[0].removesuffix(".py") in modules
            if other not in found and (imported or quoted.issuperset(path.parts)):
                found.append(other)
    return found[1:]


def _quoted_names(text: str) -> set[str]:
    """The parts of every path that may stand in a string, a Markdown link or a %run line."""
    paths = (path for pattern in QUOTED for path in re.findall(pattern, text))
    return {part for path in paths for part in re.split(r"[/\\]", path)}


def _module_words(line: str) -> list[str]:
    return line.translate(str.maketrans(".,;", "   ")).split()


def _with_neighbours(file: Path) -> list[Submission]:
    """A single file may lie among anything, so only the neighbours that it names come with it."""
    found = list(_read_all([(file.name, lambda: file.open("rb"))]))
    entries = [_entry(f, file.parent) for f in file.parent.iterdir() if f.is_file() and f != file]
    modules = list(_read_all([entry for entry in entries if entry[0].endswith(".py")]))
    data = [
        Submission(PurePosixPath(name), is_notebook=False, opener=opener)
        for name, opener in entries
        if not (name.startswith(".") or name.endswith((".py", ".ipynb", ".md")))
    ]
    named = [other for sheet in found for other in named_in(sheet, modules + data)]
    return found + [replace(other, is_companion=True) for other in named]


def _entry(file: Path, folder: Path) -> tuple[str, Opener]:
    def open_it() -> IO[bytes]:
        # A link that came out of a student's archive could point at the lecturer's own files.
        if file.suffix != ".ipynb" and not file.resolve().is_relative_to(folder.resolve()):
            raise OSError("it is a link to a file outside the submissions.")
        return file.open("rb")

    return file.relative_to(folder).as_posix(), open_it


def _members(archive: zipfile.ZipFile, prefix: str = "") -> list[tuple[str, Opener]]:
    members = sorted((m for m in archive.infolist() if not m.is_dir()), key=lambda m: m.filename)
    return [(prefix + _name(m).replace("\\", "/"), partial(archive.open, m)) for m in members]


def _name(member: zipfile.ZipInfo) -> str:
    """Some platforms write UTF-8 names without ZIP's flag for it, and those are read as cp437."""
    with suppress(UnicodeError):
        if not member.flag_bits & UTF_8_FLAG:
            return member.filename.encode("cp437").decode()
    return member.filename


def _read_all(entries: list[tuple[str, Opener]], nested: bool = False) -> Iterator[Submission]:
    for name, opener in entries:
        file = Submission(PurePosixPath(name.lstrip("/")), opener=opener)
        if any(map(is_clutter, file.path.parts)):
            continue
        try:
            if file.path.suffix.lower() == ".zip" and not nested:  # A student's own upload.
                archive = zipfile.ZipFile(io.BytesIO(file.read()))
                yield from _read_all(_members(archive, f"{file.path.with_suffix('')}/"), True)
                fault = f"{file.path.name} holds no sheet."
                yield replace(file, fault=fault, is_notebook=False)
            else:
                yield _parse(file)
        except UNREADABLE as cause:
            fault = f"{file.path.name} cannot be read: {cause}"
            yield replace(file, fault=fault, is_notebook=file.path.suffix.lower() == ".ipynb")


def _parse(file: Submission) -> Submission:
    content, kind = file.read(), file.path.suffix.lower()
    try:
        if kind == ".py":
            return replace(file, cells=from_script(content), is_notebook=False)
        cells, label = from_notebook(content)
        return replace(file, cells=cells, label=label)
    except (ValueError, TypeError, KeyError, AttributeError, SyntaxError) as cause:
        if kind == ".py":
            fault = f"{file.path.name} cannot be read as Python. Save it as UTF-8. ({cause})"
            return replace(file, fault=fault, is_notebook=False)
        if kind != ".ipynb":
            return replace(file, fault=f"{file.path.name} is not a notebook.", is_notebook=False)
        what = f"invalid JSON ({cause})" if isinstance(cause, ValueError) else "no list of cells"
        return replace(file, fault=f"The notebook {file.path.name} is damaged: {what}.")
