"""How a file's columns became features, so that another file can be read in the same way."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import numpy as np

from svmlearn.arrays import Indices, Labels, Samples

Notes = tuple[str, ...]

MOST_LISTED = 8
MOST_CLASSES = 20  # a column of whole numbers with more values than this is taken for a quantity


@dataclass(frozen=True)
class Column:
    name: str
    role: Literal["feature", "target", "ignored"] = "feature"
    levels: tuple[str, ...] = ()  # of a text column; as a feature it is one-hot encoded

    @property
    def features(self) -> list[str]:
        if self.role != "feature":
            return []
        return [f"{self.name}={level}" for level in self.levels] or [self.name]


@dataclass(frozen=True)
class Schema:
    width: int  # the number of features
    columns: tuple[Column, ...] = ()  # a table's, in order and without its row names
    named: bool = False  # whether their names came from a header
    first_index: int = 1  # of the features in LIBSVM's format; scikit-learn writes 0
    usual_width: int = 0  # how far most of that format's rows reach; 0 if unknown


@dataclass(frozen=True, repr=False, eq=False)
class DataFile:
    """What was read. Printing it says so in words."""

    X: Samples
    y: Labels | None  # numbers, or text
    rows: Indices  # where each sample is in the file, counted from 1
    schema: Schema
    notes: Notes

    @property
    def features(self) -> list[str]:
        names = [name for column in self.schema.columns for name in column.features]
        return names or [str(self.schema.first_index + j) for j in range(self.X.shape[1])]

    def __repr__(self) -> str:
        return "\n".join(self.notes)


def listed(items: Collection[object]) -> str:
    """The first few, for a message."""
    more = f" and {len(items) - MOST_LISTED} more" if len(items) > MOST_LISTED else ""
    return ", ".join(map(str, list(items)[:MOST_LISTED])) + more


def holds_classes(y: Labels) -> bool:
    """Whether a target is more likely a class than a quantity."""
    if y.dtype.kind == "U":
        return True
    count = len(np.unique(y))
    return count <= 2 or (count <= min(MOST_CLASSES, len(y) / 2) and bool((y == y.round()).all()))


def spelled(label: float | str) -> str:
    """A class or a prediction as it is printed: 3 and not 3.0."""
    return str(label) if isinstance(label, str) else repr(float(label) + 0.0).removesuffix(".0")


def summary(X: Samples, y: Labels | None, form: str, notes: list[str], name: str) -> Notes:
    """The notes, between a sentence on the samples and one on the target of this name."""
    opening = f"Read {X.shape[0]} rows and {X.shape[1]} features ({form})."
    return opening, *notes, "No target." if y is None else _about_target(name, y)


def _about_target(name: str, y: Labels) -> str:
    if not holds_classes(y):
        return f"Target: {name}, numbers from {y.min():g} to {y.max():g}."
    classes, counts = np.unique(y, return_counts=True)
    counted = [f"{spelled(c)} ({n})" for c, n in zip(classes, counts, strict=True)]
    return f"Target: {name}, with the classes {listed(counted)}."
