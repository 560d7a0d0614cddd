"""Real data. `heart.txt` and `splice.txt`, beside this file, hold the credits and licences."""

import csv
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Labels, Matrix, Vector

CATEGORIES = ("chest_pain", "thallium")


class Dataset(NamedTuple):
    X: Matrix
    y: Vector
    features: list[str]


def heart() -> Dataset:
    """The 297 complete Cleveland patients, in raw units; y = +1 means heart disease.

    Two of the 13 predictors are categories. They are one-hot encoded, which makes 18 columns.
    """
    text = files("svmlearn.datasets").joinpath("heart.csv").read_text(encoding="utf-8")
    patients = [row for row in csv.DictReader(text.splitlines()) if all(row.values())]
    columns: dict[str, Any] = {}
    for name in patients[0]:
        values = np.array([patient[name] for patient in patients])
        if name in CATEGORIES:
            columns |= {f"{name}={level}": values == level for level in np.unique(values)}
        else:
            columns[name] = values.astype(float)
    y = 2 * columns.pop("disease") - 1
    return Dataset(np.column_stack(list(columns.values())), y, list(columns))


def splice() -> tuple[Labels, Labels]:
    """3,190 stretches of primate DNA, of 60 letters, and what lies at the middle of each.

    The class is "EI" (an exon ends), "IE" (an intron ends) or "N" (neither). Some sequences are
    repeated, so drop the repeats before you split the data.
    """
    text = files("svmlearn.datasets").joinpath("splice.csv").read_text(encoding="utf-8")
    sequences, classes = zip(*csv.reader(text.splitlines()[1:]), strict=True)
    return np.array(sequences), np.array(classes)


def diabetes() -> Dataset:
    """442 patients, 10 raw predictors and the disease's progress (Efron et al., 2004)."""
    from sklearn.datasets import load_diabetes  # Imported here because it takes a second.

    bunch = load_diabetes(scaled=False)
    return Dataset(bunch.data, bunch.target, list(bunch.feature_names))


def standardise(X: Any) -> Matrix:
    """Give each column mean 0 and standard deviation 1. A constant column becomes 0."""
    X = validation.matrix("X", X)
    varies = np.ptp(X, axis=0) > 0
    return np.divide(X - X.mean(axis=0), X.std(axis=0), out=np.zeros_like(X), where=varies)
