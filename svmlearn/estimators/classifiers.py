"""SVC and NuSVC: one binary problem for each pair of classes."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from scipy.special import expit
from sklearn.base import ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import assert_all_finite, check_is_fitted, column_or_1d

from svmlearn import libsvm, validation
from svmlearn.arrays import Indices, Labels, Matrix, Samples, Vector
from svmlearn.errors import InputError, NoSolutionError, SolverError
from svmlearn.estimators.arguments import driver_of, one_of
from svmlearn.estimators.base import BaseSVM
from svmlearn.estimators.machine import Machine, pairs, ranked_votes, tally
from svmlearn.estimators.sigmoids import coupled, dealt_folds, led_by
from svmlearn.kernels import Kernel, Precomputed
from svmlearn.models.functions import C_SVM, HARD_MARGIN, NU_SVM
from svmlearn.models.solution import KernelSolution
from svmlearn.reference.problem import Problem
from svmlearn.theory.logistic import platt

FOLDS = 5  # for the sigmoids, as in LIBSVM
LEAD = 1e-9  # what the predicted class is ahead by, where the sigmoids would favour another


def _wants_probabilities(model: Any) -> bool:
    # "deprecated" is scikit-learn's default, and arrives with its get_params().
    if model.probability == "deprecated" or not model.probability:
        raise AttributeError("predict_proba is only available with probability=True")
    return True


class PairwiseClassifier(ClassifierMixin, BaseSVM):
    class_weight: Any
    decision_function_shape: str
    break_ties: bool
    # The first release's pickles have neither of these.
    probability: Any = False
    _sigmoids: Matrix = np.empty((0, 2))

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Fit every pair of classes. A class whose rows all have weight zero is left out."""
        one_of("decision_function_shape", self.decision_function_shape, ("ovr", "ovo"))
        if self.probability not in (False, True, "deprecated"):
            raise InputError(f"probability must be True or False, not {self.probability!r}.")
        X, s, kernel = self._prepare(X, sample_weight)
        y = class_labels(y, len(s))
        classes, class_weight, s = weigh_classes(self.class_weight, y, s)
        members = [np.flatnonzero(y == label) for label in classes]
        subsets = [np.sort(np.append(members[i], members[j])) for i, j in pairs(len(classes))]

        def problems() -> Iterator[Problem]:
            for rows in subsets:
                yield self._problem(self, _part(X, kernel, rows, rows), y[rows], kernel, s[rows])

        self.n_iter_ = self._solve(problems())
        self.classes_, self.class_weight_ = classes, class_weight
        self._gather(X, members, subsets)
        calibrated = self.solutions_ if self.probability not in (False, "deprecated") else ()
        self._sigmoids = np.reshape([*map(self._sigmoid, calibrated)], (-1, 2))
        return self

    @property
    def probA_(self) -> Vector:
        """For each pair, the earlier class has the chance 1/(1 + exp(A f + B)) at LIBSVM's f."""
        check_is_fitted(self)
        return self._sigmoids[:, 0]

    @property
    def probB_(self) -> Vector:
        """The B that goes with each of `probA_`."""
        check_is_fitted(self)
        return self._sigmoids[:, 1]

    def decision_function(self, X: Any) -> Matrix:
        """f for two classes. For more, a value for each class ("ovr") or each pair's f ("ovo")."""
        values = self._values(X)
        if len(self.classes_) == 2:
            return -values[:, 0]
        by_pair = self.decision_function_shape == "ovo"
        return values if by_pair else ranked_votes(values, len(self.classes_))

    def predict(self, X: Any) -> Labels:
        """The class with most votes. With `break_ties`, the summed decision values settle a tie."""
        winner = self._winner(self._values(X))
        return self.classes_[winner]

    @available_if(_wants_probabilities)
    def predict_proba(self, X: Any) -> Matrix:
        """A column for each of `classes_`. The largest is always that of the predicted class."""
        values, count = self._values(X), len(self.classes_)
        if not len(self._sigmoids):
            raise NotFittedError("The model was fitted with probability=False. Fit it again.")
        A, B = self._sigmoids.T
        p, winner = coupled(expit(-A * values - B), count), self._winner(values)
        # The lead grows with f, so that rows which share a probability keep their order.
        return led_by(p, winner, LEAD * ranked_votes(values, count)[np.arange(len(p)), winner])

    @available_if(_wants_probabilities)
    def predict_log_proba(self, X: Any) -> Matrix:
        """The logarithm of `predict_proba`."""
        return np.log(self.predict_proba(X))

    def _winner(self, values: Matrix) -> Indices:
        count = len(self.classes_)
        scores = ranked_votes(values, count) if self.break_ties else tally(values, count)[0]
        return scores.argmax(axis=1)

    def _sigmoid(self, fit: KernelSolution) -> tuple[float, float]:
        """A and B for one pair of classes, from out-of-fold decision values."""
        X, y, s, kernel = fit.X, fit.problem.y, fit.problem.s, fit.kernel
        f = np.zeros(len(y))
        for train, test in dealt_folds(y, np.flatnonzero(s), FOLDS):
            problem = self._problem(
                self, _part(X, kernel, train, train), y[train], kernel, s[train]
            )
            try:
                fold = self._fit_one(problem, driver_of(self, None))
                new = _part(X, kernel, test, train)
            except (NoSolutionError, SolverError):  # ν suits the whole pair, but not this fold.
                fold, new = fit, X[test]
            f[test] = -libsvm.scale_of(fold) * fold.decision_function(new)
        return platt(f, y < 0, s)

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
        kernel, counts = self.solutions_[0].kernel, [*map(len, by_class)]
        vectors = support if isinstance(kernel, Precomputed) else X[support]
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
        probability: bool = False,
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
        probability: bool = False,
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


def _part(X: Samples, kernel: Kernel, rows: Indices, training: Indices) -> Samples:
    """Some rows, as a model of these training rows takes them."""
    return X[np.ix_(rows, training)] if isinstance(kernel, Precomputed) else X[rows]


def class_labels(y: Any, rows: int | None = None) -> Labels:
    """One label for each row."""
    # scikit-learn's checks are a large part of a small fit, so what is plainly a label skips them.
    y = y if type(y) is np.ndarray and y.ndim == 1 else column_or_1d(y, warn=True)
    few_whole = y.dtype.kind == "f" and (abs(y) < 5).all() and (y == y.round()).all()
    if y.dtype.kind not in "biuU" and not few_whole:
        assert_all_finite(y, input_name="y")
        check_classification_targets(y)
    return y if rows is None else validation.one_per_row("y", y, rows)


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
