"""Four ways from two classes to many, behind one interface so that they can be compared."""

from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin

from svmlearn import validation
from svmlearn.arrays import Labels, Matrix
from svmlearn.estimators.arguments import one_of
from svmlearn.estimators.base import KernelEstimator
from svmlearn.estimators.classifiers import SVC, class_labels, weigh_classes
from svmlearn.estimators.machine import pairs, ranked_votes
from svmlearn.models.functions import c_svm
from svmlearn.models.further.multiclass_svm import multiclass_svm
from svmlearn.models.solution import KernelSolution

STRATEGIES = ("one-vs-rest", "pairwise", "weighted", "joint")


class MultiClassSVC(ClassifierMixin, KernelEstimator):
    """A C-SVM for any number of classes, with the kernel arguments of `SVC`.

    "one-vs-rest": the largest decision value, with one SVM for each class.
    "pairwise": the most votes from one machine a pair; the summed values settle a tie.
    "weighted": the same machines, but a vote counts as much as its |f|.
    "joint": the largest decision value of `multiclass_svm`.
    """

    strategy: str
    C: float

    def __init__(
        self,
        strategy: str = "pairwise",
        *,
        C: float = 1.0,
        kernel: Any = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
    ) -> None:
        self._keep(locals())

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Fit the machines, and keep them in `solutions_`."""
        strategy = one_of("strategy", self.strategy, STRATEGIES)
        (X, s, kernel), C = self._prepare(X, sample_weight), validation.positive("C", self.C)
        y = class_labels(y, len(s))
        self.classes_ = weigh_classes(None, y, s)[0]
        self.solutions_: tuple[KernelSolution, ...]
        if strategy == "joint":
            self.solutions_ = (multiclass_svm(X, y, C=C, kernel=kernel, sample_weight=s),)
        elif strategy == "one-vs-rest":
            rests = (y == label for label in self.classes_)
            self.solutions_ = tuple(c_svm(X, r, C=C, kernel=kernel, sample_weight=s) for r in rests)
        else:
            self._pairwise = SVC(C=C, kernel=kernel).fit(X, y, s)
            self.solutions_ = self._pairwise.solutions_
        return self

    def decision_function(self, X: Any) -> Matrix:
        """A decision value for each class. For two classes it is f, half their difference."""
        X = self._samples(X, reset=False)
        if self.strategy in ("joint", "one-vs-rest"):
            scores = np.column_stack([fit.decision_function(X) for fit in self.solutions_])
            return scores @ [-0.5, 0.5] if len(self.classes_) == 2 else scores
        values, count = self._pairwise._values(X), len(self.classes_)
        if count == 2:
            return -values[:, 0]
        return (ranked_votes if self.strategy == "pairwise" else weighted_votes)(values, count)

    def predict(self, X: Any) -> Labels:
        """The class with the largest decision value."""
        scores = self.decision_function(X)
        return self.classes_[scores.argmax(axis=1) if scores.ndim == 2 else (scores >= 0) * 1]


def weighted_votes(values: Matrix, classes: int) -> Matrix:
    """For each class, the sum of |f| over the pairwise comparisons that it wins."""
    votes = np.zeros((len(values), classes))
    for f, (i, j) in zip(values.T, pairs(classes), strict=True):
        votes[:, i] += np.maximum(f, 0)
        votes[:, j] += np.maximum(-f, 0)
    return votes
