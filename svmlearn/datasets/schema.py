"""How a file's columns became features, so that another file can be read in the same way."""

from dataclasses import dataclass
from typing import Literal

from svmlearn.arrays import Indices, Labels, Samples

MOST_LISTED = 8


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
    notes: tuple[str, ...]

    @property
    def features(self) -> list[str]:
        names = [name for column in self.schema.columns for name in column.features]
        return names or [str(self.schema.first_index + j) for j in range(self.X.shape[1])]

    def __repr__(self) -> str:
        return "\n".join(self.notes)


def listed(items: list[str]) -> str:
    """The first few, for a message."""
    more = f" and {len(items) - MOST_LISTED} more" if len(items) > MOST_LISTED else ""
    return ", ".join(items[:MOST_LISTED]) + more
