"""Cross-validation and held-out rows, for the explorers that show them."""

import numpy as np

from svmlearn import c_svm
from svmlearn.arrays import Indices, Matrix, Vector
from svmlearn.kernels import LINEAR, Kernel

FOLDS = 5


def out_of_fold(X: Matrix, y: Vector, C: float = 1, kernel: Kernel = LINEAR) -> Vector:
    """Each sample's score from a C-SVM that was fitted without the sample's fold."""
    fold, scores = np.arange(len(y)) % FOLDS, np.zeros(len(y))
    for hidden in (fold == k for k in range(FOLDS)):
        fit = c_svm(X[~hidden], y[~hidden], C=C, kernel=kernel)
        scores[hidden] = fit.decision_function(X[hidden])
    return scores


def split(y: Vector, share: float, seed: int = 0) -> tuple[Indices, Indices]:
    """A random share of each class, and the rest. Both are sorted by class, so that every fold of
    `out_of_fold` gets its part of each."""
    rng = np.random.default_rng(seed)
    classes = [rng.permutation(np.flatnonzero(y == side)) for side in (1, -1)]
    parts = [np.split(rows, [max(1, round(share * len(rows)))]) for rows in classes]
    chosen, rest = map(np.concatenate, zip(*parts, strict=True))
    return chosen, rest


def cross_validated_error(X: Matrix, y: Vector, C: float, kernel: Kernel) -> float:
    return float(np.mean((out_of_fold(X, y, C, kernel) >= 0) != (y > 0)))
