"""Copy the notebooks to a student's folder, again and again, without ever losing an edit."""

import hashlib
import json
from itertools import count
from pathlib import Path

FOLDERS = ("notebooks", "exercises", "solutions")  # the last only in a handout that has them
RECORD = ".svmlearn-copies.json"  # for each notebook, the hashes of the versions we have delivered


def material() -> Path:
    """The folder that holds the shipped notebooks: inside a wheel, or else the checkout."""
    packaged = Path(__file__).parent / "material"
    return packaged if packaged.is_dir() else Path(__file__).parents[2]


def copy_course(source: Path, target: Path) -> list[str]:
    """Bring the target up to date, and say what happened to each file that was there already."""
    record, notes = _read_record(target / RECORD), []
    for shipped in sorted(path for name in FOLDERS for path in (source / name).glob("*.ipynb")):
        name = shipped.relative_to(source).as_posix()
        content, delivered, own = shipped.read_bytes(), record.setdefault(name, []), target / name
        if not own.exists():
            _write(own, content)
        elif _hash(content) == _hash(own.read_bytes()):
            pass
        elif _hash(own.read_bytes()) in delivered:
            _write(own, content)
            notes.append(f"Updated {name}.")
        elif _hash(content) not in delivered:
            beside = _place_beside(own, content)
            _write(beside, content)
            notes.append(f"Kept your {name}; the new version is beside it, as {beside.name}.")
        if _hash(content) not in delivered:
            delivered.append(_hash(content))
    _write(target / RECORD, json.dumps(record, indent=1).encode())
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


def _write(path: Path, content: bytes) -> None:
    """All or nothing, so that an interruption leaves no half file to be mistaken for an edit."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)
