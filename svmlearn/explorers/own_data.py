"""What an explorer can draw, and a user's data checked against that."""

from collections.abc import Sized
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Labels, Samples, Vector
from svmlearn.errors import InputError
from svmlearn.kernels import Kernel, Linear, Precomputed
from svmlearn.kernels.base import as_kernel

TWO_CLASSES, CLASSES = "two classes", "two to four classes"
GRADES, NUMBERS, NOTHING = "two to four grades, given as numbers", "numbers", ""
ANY = (1, 1000)
LONGEST_NAME = 28
LARGEST = 1e50  # Beyond this and its inverse, the squares of squares leave float64's range.


@dataclass(frozen=True, eq=False)
class OwnData:
    X: Samples
    y: Any
    target: str
    classes: Labels | None
    features: list[str] | None
    axis_labels: dict[str, str]

    def __call__(self, **_: Any) -> tuple[Samples, Any]:
        """It stands in for a preset's generator."""
        return self.X.copy(), None if self.y is None else self.y.copy()

    @property
    def names(self) -> list[str]:
        """The classes' labels, in order, as the legend shows them."""
        return [*map(shortened, () if self.classes is None else self.classes.tolist())]

    def coded(self, y: Any) -> Vector:
        if self.classes is None:
            return y
        index = np.searchsorted(self.classes, y).astype(float)
        return 2 * index - 1 if self.target == TWO_CLASSES else index


@dataclass(frozen=True)
class Drawable:
    """`columns` is None for strings. `least` counts the rows of each class, if there are any."""

    target: str = TWO_CLASSES
    columns: tuple[int, int] | None = (2, 2)
    least: int = 1
    most: int = 1000
    kernels: bool = True
    generators: tuple[str, ...] = ()  # the controls that only make the presets' data

    def __str__(self) -> str:
        low, high = self.columns or (0, 0)
        width = {0: "one string each", 1: "1 column"}.get(high, f"{high:,} columns")
        text = f"X with up to {self.most:,} rows of {f'{low} to ' * (low < high)}{width}"
        if self.target:
            text += f", and y with {self.target}"
        each = " of each class" * (self.target in (TWO_CLASSES, CLASSES))
        return text + f" (at least {self.least} rows{each})" * (self.least > 1)

    def read(self, explorer: str, X: Any, y: Any) -> OwnData:
        try:
            samples = self._samples(X)
            targets, classes = self._targets(y, len(samples))
        except InputError as error:
            raise InputError(f"{error} {explorer} can draw {self}.") from None
        columns = getattr(X, "columns", [getattr(X, "name", None)])
        features = [*map(shortened, columns)] if all(isinstance(c, str) for c in columns) else None
        shown = [
            *(features or [""]),
            getattr(y, "name", None) if self.target == NUMBERS else None,
        ]
        labels = zip(("xlabel", "ylabel"), shown, strict=False)
        named = {axis: shortened(name) for axis, name in labels if name and isinstance(name, str)}
        return OwnData(samples, targets, self.target, classes, features, named)

    def read_kernel(self, explorer: str, kernel: Any, data: OwnData | None) -> Kernel:
        kernel = as_kernel(kernel)
        if not self.kernels and type(kernel) is not Linear:
            raise InputError(
                f"{explorer} draws what only the linear kernel has, so it cannot use {kernel}. "
                "KernelMachine and EpsilonTube draw any kernel."
            )
        if isinstance(kernel, Precomputed):
            raise InputError(
                f"{explorer} evaluates the kernel at new points, which Precomputed() cannot do. "
                "Give the samples as X, and the kernel as an object or a function."
            )
        stand_in = ["ACGT"] if self.columns is None else np.ones((1, self.columns[0]))
        trial = stand_in if data is None else data.X
        kernel(trial, trial[:1])
        return kernel

    def _samples(self, X: Any) -> Samples:
        if X is None:
            raise InputError("y was given without X.")
        shape = getattr(X, "shape", None) or (len(X) if isinstance(X, Sized) else 0,)
        if shape[0] > self.most and not isinstance(X, str):
            raise InputError(f"X has {shape[0]:,} rows, so take a sample of them.")
        if self.columns is None:
            return validation.strings("X", X)
        if self.columns[0] == 1 and len(shape) == 1 and shape[0] and np.ndim(next(iter(X))) == 0:
            X = np.asarray(X)[..., None]
        X = validation.matrix("X", X)
        if not self.columns[0] <= X.shape[1] <= self.columns[1]:
            raise InputError(f"X has {X.shape[1]} column{'s' * (X.shape[1] > 1)}.")
        return _drawable_size("X", X)

    def _targets(self, y: Any, rows: int) -> tuple[Any, Labels | None]:
        if self.target and y is None:
            raise InputError("X was given without y.")
        if self.target in (NOTHING, NUMBERS):
            if rows < self.least:
                raise InputError(f"X has only {rows} row{'s' * (rows > 1)}.")
            return _drawable_size(
                "y", validation.vector("y", y, rows)
            ) if self.target else None, None
        y = validation.vector("y", y, rows) if self.target == GRADES else y
        labels, classes = validation.class_labels(y, np.ones(rows))
        if len(classes) > (2 if self.target == TWO_CLASSES else 4):
            raise InputError(f"y has {len(classes)} different values.")
        counts = np.bincount(np.searchsorted(classes, labels))
        if counts.min() < self.least:
            rarest = classes.tolist()[counts.argmin()]
            raise InputError(f"The class {rarest!r} has only {counts.min()} of the rows.")
        return labels.copy(), classes


def shortened(label: Any) -> str:
    """On one line. The middle is left out, because long names often differ only at the end."""
    whole = isinstance(label, float) and label.is_integer()
    name, half = " ".join(str(int(label) if whole else label).split()), LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"


def _drawable_size(name: str, values: Any) -> Any:
    size, spans = abs(values).max(axis=0), np.ptp(values, axis=0)
    if np.any(size > LARGEST) or np.any(
        (spans > 0) & (spans < np.maximum(1 / LARGEST, 1e-11 * size))
    ):
        raise InputError(f"{name} is too large, or varies too little, to draw: standardise it.")
    return values
