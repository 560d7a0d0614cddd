"""The files beside a lecturer's sources: which are material, and which of those students get."""

import os
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from nbformat import NotebookNode

from svmlearn.course.markers import MARKER
from svmlearn.course.sheets import Sheet, read_sources
from svmlearn.course.sources import read_lesson
from svmlearn.course.workspace import course_files, is_clutter, material, notebooks_in
from svmlearn.errors import InputError

LESSONS, PRIVATE = "lessons", "private"
LARGEST = 200_000_000  # bytes, of all the files together
NOTEBOOKS = (".ipynb", ".md")
EXPORTS = (".html", ".pdf", ".py", ".tex", ".docx", ".zip")
BACKUP = re.compile(r"~.*|#.*#|.*(~|\.(bak|orig|old|tmp|swp|whl))|Thumbs\.db|desktop\.ini")
# Marks, addresses, or the rows of Moodle's and Canvas's grade sheets.
CLASS_LIST = re.compile(
    rb"student\W+sheet\b|max_total|Points Possible|Participant \d|\w@[\w-]+\.\w"
)


@dataclass
class OwnFiles:
    """All by their paths within the folder of sources."""

    material: dict[str, Path] = field(default_factory=dict)  # for students, or for grading only
    lessons: dict[str, Path] = field(default_factory=dict)
    strays: dict[str, str] = field(default_factory=dict)  # with the reason


def read_own(folder: Path | None, apart: Iterable[Path] = ()) -> tuple[list[Sheet], OwnFiles]:
    """The lecturer's sheets and other files. A folder with neither is refused."""
    if not folder:
        return [], OwnFiles()
    if not folder.is_dir():
        raise InputError(f"{folder} holds no sheet: there is no such folder. Check --sources.")
    sheets = read_sources(folder, required=False)
    files = _sorted_files(folder, sheets, apart)
    return sheets if sheets or files.lessons or files.material else read_sources(folder), files


def _sorted_files(folder: Path, sheets: Sequence[Sheet], apart: Iterable[Path]) -> OwnFiles:
    """Sort the folder's files. Those under `apart`, such as the submissions, are never material."""
    found, skipped = OwnFiles(), {path.resolve() for path in apart}
    files = _walk(folder, skipped, found.strays)
    for name, file in files.items():
        if str(PurePosixPath(name).parent) == LESSONS and file.suffix in NOTEBOOKS:
            found.lessons[name] = file
    names = {sheet.name for sheet in sheets}
    sources = {f"{name}{suffix}" for name in names for suffix in NOTEBOOKS}
    text = "\n".join([*(text_of(s.notebook) for s in sheets), *map(_read, found.lessons.values())])
    for name, file in files.items():
        if name in sources or name in found.lessons:
            continue
        # Only a doubt is settled by a sheet that names the file.
        if not (name.startswith(f"{PRIVATE}/") or _mentions(text, file.name)) and (
            reason := _doubt(file, names)
        ):
            found.strays[name] = reason
        else:
            found.material[name] = file
    return found


def for_students(files: Mapping[str, Path], shown: str, withheld: str) -> dict[str, str]:
    """For each file, "" if students get it, or else the reason why not.

    `shown` is the text that they get, and `withheld` is all the text of the sources.
    """
    shown, withheld = _with_modules(shown, files), _with_modules(withheld, files)
    reasons = {name: _why_not(name, shown, withheld) for name in files}
    for name in (name for name in files if not reasons[name] and _has_markers(files[name])):
        if _naming(name, shown):
            raise InputError(
                f"Students need {name}, but it has a solution or a hidden check in it. Remove that "
                f"part, or move the file to {PRIVATE}/."
            )
        reasons[name] = "it has a solution or a hidden check in it"
    refuse_too_much({name: files[name] for name in files if not reasons[name]})
    return reasons


def for_grading(sheets: Sequence[Sheet], mine: OwnFiles) -> dict[str, Path]:
    """What lies beside each submission when it runs: a handout's own files, and the lecturer's."""
    shipped = course_files(material()).items()
    stock = notebooks_in(material(), "exercises").values()
    files = {
        name.removeprefix("exercises/"): file
        for name, file in shipped
        if name.startswith("exercises/") and file not in stock
    }
    own = {name: file for name, file in mine.material.items() if not name.startswith(f"{LESSONS}/")}
    if _size(own) > LARGEST:
        text = _with_modules("\n".join(text_of(sheet.notebook) for sheet in sheets), own)
        own = {name: file for name, file in own.items() if _naming(name, text)}
    refuse_too_much(own)
    return files | own


def lesson_texts(mine: OwnFiles) -> list[str]:
    texts = []
    for file in mine.lessons.values():
        with suppress(InputError):  # It cannot have been handed out, and must not stop the grading.
            texts.append(text_of(read_lesson(file)))
    return texts


def refuse_too_much(files: Mapping[str, Path]) -> None:
    if _size(files) > LARGEST:
        largest = max(files, key=lambda name: files[name].stat().st_size)
        raise InputError(
            f"The files beside the sources are past the limit of {LARGEST // 10**6} MB. The "
            f"largest is {largest}."
        )


def text_of(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in notebook.cells)


def _walk(folder: Path, skipped: set[Path], strays: dict[str, str]) -> dict[str, Path]:
    files = {}
    for place, folders, names in os.walk(folder, followlinks=True):
        here = Path(place)
        for entry in sorted(here / name for name in (*folders, *names)):
            name = entry.relative_to(folder).as_posix()
            is_loop = entry.is_symlink() and here.resolve().is_relative_to(entry.resolve())
            if not (is_clutter(entry.name) or is_loop or entry.resolve() in skipped):
                if entry.is_file():
                    files[name] = entry
                elif name == LESSONS or name.split("/")[0] == PRIVATE or not _is_work(entry):
                    continue
                else:
                    strays[f"{name}/"] = "it holds notebooks, marks or a Python environment"
            if entry.name in folders:
                folders.remove(entry.name)
    return files


def _is_work(folder: Path) -> bool:
    """Submissions, an earlier handout, drafts and the like."""
    signs = ("batch.json", "pyvenv.cfg", "conda-meta", "*.ipynb", "[!.]*/*.ipynb", "*.whl")
    return any(next(folder.glob(sign), None) for sign in signs)


def _doubt(file: Path, sheets: set[str]) -> str:
    if BACKUP.fullmatch(file.name):
        return "it looks like a backup or a temporary file"
    if file.suffix in NOTEBOOKS:
        return f"it is no sheet; a lesson belongs in {LESSONS}/"
    if file.suffix in EXPORTS and any(file.stem.startswith(name) for name in sheets):
        return "it looks like an export of a source"
    if file.suffix == ".zip" and zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            if any(name.endswith((".ipynb", ".whl", ".zip")) for name in archive.namelist()):
                return "it holds notebooks or archives"
    if file.suffix == ".csv":
        with file.open("rb") as table:
            if CLASS_LIST.search(table.read(2000)):
                return "it looks like a list of students"
    return ""


def _with_modules(text: str, files: Mapping[str, Path]) -> str:
    """The text, and that of the modules that it imports, since they name files too."""
    modules = {name for name in files if name.endswith(".py") and name.split("/")[0] != PRIVATE}
    while imported := {name for name in modules if _naming(name, text)}:
        text = "\n".join([text, *(_read(files[name]) for name in imported)])
        modules -= imported
    return text


def _why_not(name: str, shown: str, withheld: str) -> str:
    if name.startswith(f"{PRIVATE}/"):
        return "it is for grading only"
    if _naming(name, withheld) > _naming(name, shown):
        return "it is named only in what students do not get"
    return ""


def _naming(name: str, text: str) -> int:
    """How closely the text names the file: 0 if not at all, and more for it than for its folder."""
    parts = name.split("/")
    imports = "\n".join(re.findall(r"(?m)^.*\bimport\b.*", text)) if name.endswith(".py") else ""
    if _mentions(text, parts[-1]):
        return len(parts)
    for depth, part in reversed(list(enumerate(parts, 1))):
        as_folder = re.search(rf"""(?<![\w.-]){re.escape(part)}[/"']""", text)
        if as_folder or re.search(rf"\b{re.escape(part.removesuffix('.py'))}\b", imports):
            return depth
    return 0


def _mentions(text: str, name: str) -> bool:
    spellings = "|".join(map(re.escape, {name, name.replace(" ", "%20")}))
    return bool(re.search(rf"(?<![\w.-])({spellings})(?![\w-]|\.\w)", text))


def _has_markers(file: Path) -> bool:
    return file.stat().st_size <= LARGEST and bool(
        re.search(MARKER.pattern.encode(), file.read_bytes())
    )


def _size(files: Mapping[str, Path]) -> int:
    return sum(file.stat().st_size for file in files.values())


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")
