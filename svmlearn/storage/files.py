"""Save and load a model's two files."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from svmlearn.datasets.schema import Schema
from svmlearn.errors import InputError, SVMError
from svmlearn.storage import companion, libsvm_text
from svmlearn.storage.model import StoredModel


def save_model(model: Any, path: str | os.PathLike[str], *, schema: Schema | None = None) -> None:
    """Write an estimator or a fit in LIBSVM's format and scaling, and `path`.json beside it.

    Give the `.schema` of the file that `datasets.read` read, and `svmlearn predict` will encode
    new rows in the same way.
    """
    stored, path = StoredModel.of(model), Path(path)
    if schema and schema.width != stored.schema.width:
        raise InputError(
            f"The schema has {schema.width} features, the model {stored.schema.width}."
        )
    stored = replace(stored, schema=schema or stored.schema)
    require_writable(path)
    text = libsvm_text.write(stored)
    # The companion goes first: beside an older model it is refused, whereas a new model without
    # it would pass for LIBSVM's own.
    texts = {companion_of(path): companion.write(stored, text), path: text}
    drafts = {place: place.with_name(f".{place.name}.{os.getpid()}") for place in texts}
    try:
        for place, draft in drafts.items():
            with draft.open("w", encoding="ascii", newline="\n") as file:
                file.write(texts[place])
                file.flush()
                os.fsync(file.fileno())
        for place, draft in drafts.items():
            draft.replace(place)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def load_model(path: str | os.PathLike[str]) -> StoredModel:
    """A model file of ours or of LIBSVM's, with `predict` and `decision_function`."""
    path, beside = Path(path), companion_of(Path(path))
    if not _opens_with(path, libsvm_text.OPENING):
        raise InputError(f"{path} is not a LIBSVM model file, which would begin with svm_type.")
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    try:
        if not beside.exists():
            return libsvm_text.read(text, None)
        return companion.read(beside.read_text("utf-8-sig", "replace"), text, beside.name)
    except SVMError as cause:
        raise InputError(f"The model file {path} cannot be used: {cause}") from None


def companion_of(path: Path) -> Path:
    return path.parent / f"{path.name}.json"


def require_writable(path: Path) -> None:
    """Only a model is ever overwritten, so that a slip on the command line costs no data."""
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{path} must name a file in a folder that exists.")
    for place, opening in ((path, libsvm_text.OPENING), (companion_of(path), companion.OPENING)):
        if place.exists() and place.stat().st_size and not _opens_with(place, opening):
            raise InputError(f"{place} exists and is not part of a model. Choose another name.")


def _opens_with(path: Path, opening: str) -> bool:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(len(opening)) == opening
