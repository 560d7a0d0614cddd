"""SVC and NuSVC: one binary problem for each pair of classes."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import assert_all_finite, column_or_1d

from svmlearn import libsvm, validation
from svmlearn.arrays import Indices, Labels, Matrix, Samples, Vector
from svmlearn.errors import InputError
from svmlearn.estimators.arguments import one_of
from svmlearn.estimators.base import BaseSVM
from svmlearn.estimators.machine import Machine, pairs, ranked_votes, tally
from svmlearn.kernels import Kernel
from svmlearn.models.functions import C_SVM, HARD_MARGIN, NU_SVM
from svmlearn.reference.problem import Problem


class PairwiseClassifier(ClassifierMixin, BaseSVM):
    class_weight: Any
    decision_function_shape: str
    break_ties: bool

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Fit every pair of classes. A class whose rows all have weight zero is left out."""
        one_of("decision_function_shape", self.decision_function_shape, ("ovr", "ovo"))
        X, s, kernel = self._prepare(X, sample_weight)
        y = class_labels(y, len(s))
        classes, class_weight, s = weigh_classes(self.class_weight, y, s)
        members = [np.flatnonzero(y == label) for label in classes]
        subsets = [np.union1d(members[i], members[j]) for i, j in pairs(len(classes))]

        def problems() -> Iterator[Problem]:
            for rows in subsets:
                part = X[np.ix_(rows, rows)] if self._precomputed else X[rows]
                yield self._problem(self, part, y[rows], kernel, s[rows])

        self.n_iter_ = self._solve(problems())
        self.classes_, self.class_weight_ = classes, class_weight
        self._gather(X, members, subsets)
        return self

    def decision_function(self, X: Any) -> Matrix:
        """f for two classes. For more, a value for each class ("ovr") or each pair's f ("ovo")."""
        values = self._values(X)
        if len(self.classes_) == 2:
            return -values[:, 0]
        by_pair = self.decision_function_shape == "ovo"
        return values if by_pair else ranked_votes(values, len(self.classes_))

    def predict(self, X: Any) -> Labels:
        """The class with most votes. With `break_ties`, the summed decision values settle a tie."""
        values, count = self._values(X), len(self.classes_)
        scores = ranked_votes(values, count) if self.break_ties else tally(values, count)[0]
        return self.classes_[scores.argmax(axis=1)]

    def _gather(self, X: Samples, members: list[Indices], subsets: list[Indices]) -> None:
        """Merge the pairs' support vectors into LIBSVM's layout, where the earlier class is +1."""
        coef, intercept = np.zeros((len(members) - 1, X.shape[0])), []
        for (i, j), rows, solution in zip(
            pairs(len(members)), subsets, self.solutions_, strict=True
        ):
            scale, support = libsvm.scale_of(solution), solution.support
            against = np.where(solution.problem.y[support] > 0, i, j - 1)
            coef[against, rows[support]] = -scale * solution.dual_coef[support]
            intercept.append(-scale * solution.b)
        by_class = [rows[coef[:, rows].any(axis=0)] for rows in members]
        support = np.concatenate(by_class)
        vectors, counts = support if self._precomputed else X[support], [*map(len, by_class)]
        kernel = self.solutions_[0].kernel
        machine = Machine(kernel, vectors, np.array(counts), coef[:, support], np.array(intercept))
        self._lay_out(machine, support)


class SVC(PairwiseClassifier):
    """The C-SVM, with the arguments of `sklearn.svm.SVC`. `C=np.inf` is the hard margin."""

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: Any = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        shrinking: bool = True,
        tol: float = 1e-3,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
        class_weight: Any = None,
        decision_function_shape: str = "ovr",
        break_ties: bool = True,
        random_state: Any = None,
        method: str = "smo",
        warm_start: bool = False,
    ) -> None:
        self._keep(locals())

    @staticmethod
    def _problem(model: Any, X: Samples, y: Any, kernel: Kernel, s: Vector) -> Problem:
        if np.inf == model.C:
            return HARD_MARGIN.problem(X, y, kernel, s > 0)
        return C_SVM.problem(X, y, kernel, s, C=model.C)


class NuSVC(PairwiseClassifier):
    """The ν-SVM, with the arguments of `sklearn.svm.NuSVC`. Its f is `nu_svm`'s divided by ρ."""

    def __init__(
        self,
        *,
        nu: float = 0.5,
        kernel: Any = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        shrinking: bool = True,
        tol: float = 1e-3,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
        class_weight: Any = None,
        decision_function_shape: str = "ovr",
        break_ties: bool = True,
        random_state: Any = None,
        method: str = "smo",
        warm_start: bool = False,
    ) -> None:
        self._keep(locals())

    @staticmethod
    def _problem(model: Any, X: Samples, y: Any, kernel: Kernel, s: Vector) -> Problem:
        return NU_SVM.problem(X, y, kernel, s, nu=model.nu)


def class_labels(y: Any, rows: int) -> Labels:
    """One label for each row."""
    y = column_or_1d(y, warn=True)
    if y.dtype.kind not in "biuU":  # These are always labels, and the check is slow.
        assert_all_finite(y, input_name="y")
        check_classification_targets(y)
    return validation.one_per_row("y", y, rows)


def weigh_classes(class_weight: Any, y: Labels, s: Vector) -> tuple[Labels, Vector, Vector]:
    """The classes that have any weight, their class weights, and each row's total weight."""
    counted = s > 0 if isinstance(class_weight, str) else np.ones(len(s), bool)
    classes, index = np.unique(y[counted], return_inverse=True)
    weight, total = np.ones(len(classes)), np.zeros(len(s))
    if class_weight is not None:
        weight = compute_class_weight(
            class_weight, classes=classes, y=y[counted], sample_weight=s[counted]
        )
        for value in weight:
            validation.non_negative("Each class_weight", value)
    total[counted] = s[counted] * weight[index]
    kept = np.bincount(index, total[counted]) > 0
    if kept.sum() < 2:
        among = "" if total.all() else " of positive weight"
        raise InputError(f"y has {kept.sum()} class{among}, and a classifier needs at least two.")
    return classes[kept], weight[kept], total
