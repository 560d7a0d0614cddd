"""Cross-validation for the explorers that show it."""

import numpy as np

from svmlearn import c_svm
from svmlearn.arrays import Matrix, Vector
from svmlearn.kernels import LINEAR, Kernel

FOLDS = 5


def out_of_fold(X: Matrix, y: Vector, C: float = 1, kernel: Kernel = LINEAR) -> Vector:
    """Each sample's score from a C-SVM that was fitted without the sample's fold."""
    fold, scores = np.arange(len(y)) % FOLDS, np.zeros(len(y))
    for hidden in (fold == k for k in range(FOLDS)):
        fit = c_svm(X[~hidden], y[~hidden], C=C, kernel=kernel)
        scores[hidden] = fit.decision_function(X[hidden])
    return scores


def cross_validated_error(X: Matrix, y: Vector, C: float, kernel: Kernel) -> float:
    return float(np.mean((out_of_fold(X, y, C, kernel) >= 0) != (y > 0)))
