"""Cross-validation and training/test splits, for the explorers that show them."""

import numpy as np

from svmlearn import c_svm
from svmlearn.arrays import Indices, Matrix, Vector
from svmlearn.kernels import LINEAR, Kernel

FOLDS = 5


def out_of_fold(X: Matrix, y: Vector, C: float = 1, kernel: Kernel = LINEAR) -> Vector:
    """Each sample's decision value from a C-SVM that was fitted without the sample's fold."""
    fold, values = np.arange(len(y)) % FOLDS, np.zeros(len(y))
    for validation in (fold == k for k in range(FOLDS)):
        fit = c_svm(X[~validation], y[~validation], C=C, kernel=kernel)
        values[validation] = fit.decision_function(X[validation])
    return values


def split(y: Vector, share: float, seed: int = 0) -> tuple[Indices, Indices]:
    """A random share of each class, and the rest. Both are sorted by class, so that every fold of
    `out_of_fold` gets its part of each."""
    rng = np.random.default_rng(seed)
    classes = [rng.permutation(np.flatnonzero(y == side)) for side in (1, -1)]
    parts = [np.split(rows, [max(1, round(share * len(rows)))]) for rows in classes]
    chosen, rest = map(np.concatenate, zip(*parts, strict=True))
    return chosen, rest


def cross_validated_error(X: Matrix, y: Vector, C: float, kernel: Kernel) -> float:
    """The share of the samples whose out-of-fold decision value has the wrong sign."""
    return float(np.mean((out_of_fold(X, y, C, kernel) >= 0) != (y > 0)))
