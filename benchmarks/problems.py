"""The fitting benchmark's problems: generated ones, and public data sets if a folder has them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.datasets import load_svmlight_file, make_classification, make_friedman1
from sklearn.preprocessing import minmax_scale, scale

from svmlearn.arrays import Matrix, Vector


@dataclass(frozen=True)
class Task:
    data: str
    X: Matrix
    y: Vector
    model: str
    parameters: dict[str, Any]

    @property
    def name(self) -> str:
        settings = ", ".join(f"{k}={v}" for k, v in self.parameters.items() if k != "gamma")
        return f"{self.data} {self.model}({settings})"

    def thinned(self, rows: int) -> Self:
        """The same task on a random sample of at most this many rows."""
        kept = np.random.default_rng(0).permutation(len(self.y))[:rows]
        return replace(self, X=self.X[kept], y=self.y[kept])


def clusters(rows: int) -> tuple[Matrix, Vector]:
    X, y = make_classification(rows, 20, n_informative=10, flip_y=0.03, random_state=0)
    return scale(X), y


def noisy(rows: int) -> tuple[Matrix, Vector]:
    X, y = make_classification(rows, 50, n_informative=25, flip_y=0.3, random_state=1)
    return scale(X), y


def tasks(folder: Path | None) -> Iterator[Task]:
    """All use the RBF kernel, with gamma="scale" unless another is given."""
    yield from _classifiers("generated", *clusters(10_000), nu=0.3)
    X, y = make_friedman1(10_000, noise=1, random_state=0)
    yield from _regressions("Friedman 1", X, y)
    yield from _other_shapes()
    if folder is None:
        return
    X, y = load_svmlight_file(folder / "svmguide1")
    yield from _classifiers("svmguide1", minmax_scale(X.toarray(), (-1, 1)), y, nu=0.2, gamma=2)
    X, y = load_svmlight_file(folder / "a9a")
    yield from _classifiers("a9a", X.toarray(), y, nu=0.4, gamma=1 / 123)
    for name, file in (("abalone", "abalone.data"), ("California", "cal_housing.data")):
        table = pd.read_csv(folder / file, header=None)
        X, y = pd.get_dummies(table.iloc[:, :-1]).to_numpy(float), table.iloc[:, -1]
        yield from _regressions(name, X, y.to_numpy(float))


def _other_shapes() -> Iterator[Task]:
    """More features, many wrong labels and unequal classes."""
    yield from (Task("noisy", *noisy(8000), "SVC", {"C": C}) for C in (1, 10))
    X, y = make_classification(6000, 200, n_informative=15, weights=[0.85], random_state=2)
    yield from (Task("wide", scale(X), y, "SVC", {"C": C}) for C in (1, 10))
    X, y = make_friedman1(6000, 40, noise=3, random_state=3)
    yield Task("noisy Friedman 1", scale(X), scale(y), "NuSVR", {"nu": 0.5})


def _classifiers(data: str, X: Matrix, y: Vector, nu: float, **kernel: float) -> Iterator[Task]:
    yield from (Task(data, X, y, "SVC", {"C": C, **kernel}) for C in (1, 10, 100))
    yield Task(data, X, y, "NuSVC", {"nu": nu, **kernel})


def _regressions(data: str, X: Matrix, y: Vector) -> Iterator[Task]:
    yield from (Task(data, scale(X), scale(y), "SVR", {"C": C}) for C in (1, 10, 100))
