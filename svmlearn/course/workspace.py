"""Copy the course to a student's folder, again and again, without ever losing an edit."""

import hashlib
import json
import sys
from itertools import count
from pathlib import Path

from svmlearn.course.saving import save

FOLDERS = ("notebooks", "exercises", "solutions")  # the last only in a handout that has them
PICTURES = "exercises/pictures"  # those that the stock tasks ask about
REFERENCE = ("bibliography", "glossary")  # notebooks that every stock lesson links to
FIRST_EDITION = Path(__file__).with_name("first_edition")  # the sheets, kept only for grading
RECORD = ".svmlearn-copies.json"  # for each file, the hashes of the versions we have delivered


def material() -> Path:
    """The folder that holds the shipped notebooks: the checkout, or else inside the wheel.

    A copy that is installed in a checkout's own environment uses that checkout, with its solutions.
    """
    packaged, environment = Path(__file__).parent / "material", Path(sys.prefix)
    if not packaged.is_dir():
        return Path(__file__).parents[2]
    if packaged.is_relative_to(environment) and is_checkout(environment.parent):
        return environment.parent
    return packaged


def course_files(source: Path) -> dict[str, Path]:
    """By their paths. In a checkout they are only what is built from a source."""
    files = list((source / PICTURES).glob("*.png"))
    for folder in (source / name for name in FOLDERS):
        if is_checkout(source):
            files += [folder / f"{file.stem}.ipynb" for file in folder.glob("source/*.md")]
        else:
            files += folder.rglob("*")
    found = {file.relative_to(source).as_posix(): file for file in sorted(files) if file.is_file()}
    return {name: found[name] for name in found if not any(map(is_clutter, name.split("/")))}


def notebooks_in(source: Path, folder: str) -> dict[str, Path]:
    """The course's lessons or sheets, by their names."""
    files = (file for file in course_files(source).values() if file.parent == source / folder)
    return {file.stem: file for file in files if file.suffix == ".ipynb"}


def is_checkout(source: Path) -> bool:
    return (source / "notebooks" / "source").is_dir()


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__")


def copy_course(source: Path, target: Path) -> list[str]:
    """Bring the target up to date, and say what happened to each file that was there already."""
    record, notes = _read_record(target / RECORD), []
    for name, shipped in course_files(source).items():
        content, delivered, own = shipped.read_bytes(), record.setdefault(name, []), target / name
        if not own.exists():
            save(own, content)
        elif _hash(content) == _hash(own.read_bytes()):
            pass
        elif _hash(own.read_bytes()) in delivered:
            save(own, content)
            notes.append(f"Updated {name}.")
        elif _hash(content) not in delivered:
            beside = _place_beside(own, content)
            save(beside, content)
            notes.append(f"Kept your {name}; the new version is beside it, as {beside.name}.")
        if _hash(content) not in delivered:
            delivered.append(_hash(content))
    save(target / RECORD, json.dumps(record, indent=1).encode())
    return notes


def _read_record(path: Path) -> dict[str, list[str]]:
    """Without a readable record every file counts as edited, which is the safe mistake."""
    try:
        return {name: list(hashes) for name, hashes in json.loads(path.read_bytes()).items()}
    except (FileNotFoundError, ValueError, TypeError, AttributeError):
        return {}


def _place_beside(own: Path, content: bytes) -> Path:
    """A name that is free or already holds this version: an earlier copy may have edits too."""
    names = (own.with_stem(f"{own.stem}_new{number if number > 1 else ''}") for number in count(1))
    return next(path for path in names if not path.exists() or path.read_bytes() == content)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
