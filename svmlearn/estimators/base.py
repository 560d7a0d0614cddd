"""What the five estimators share: reading X, running the fits and laying out the result."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from svmlearn import validation
from svmlearn.arrays import Indices, Matrix, Samples, Vector, read_only
from svmlearn.errors import InputError
from svmlearn.estimators.arguments import driver_of, gamma_of, kernel_of
from svmlearn.estimators.callables import as_arrays, whole_gram
from svmlearn.estimators.machine import Machine
from svmlearn.estimators.sparse_coef import SparseCoef
from svmlearn.kernels import Kernel, Linear, Precomputed, as_kernel
from svmlearn.models.catalogue import model_of
from svmlearn.models.driver import Driver
from svmlearn.reference.problem import Problem


class KernelEstimator(BaseEstimator, ABC):
    """Reads samples as its `kernel` argument needs them."""

    kernel: Any
    _untouched_X: Any = None  # kept for a kernel function that is called as scikit-learn calls it

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self._precomputed
        tags.input_tags.sparse = not self._precomputed
        return tags

    def _keep(self, arguments: dict[str, Any]) -> None:
        """Store a constructor's arguments untouched, as scikit-learn requires."""
        for name in arguments.keys() - {"self"}:
            setattr(self, name, arguments[name])

    @property
    def _precomputed(self) -> bool:
        return self.kernel == "precomputed" or isinstance(self.kernel, Precomputed)

    def _prepare(self, X: Any, sample_weight: Any) -> tuple[Samples, Vector, Kernel]:
        self._sparse = issparse(X) and not callable(self.kernel)
        self._untouched_X = None
        if not callable(self.kernel) or self._precomputed:
            X = self._samples(X, reset=True)
        elif (rows := as_arrays(self.kernel, X)) is not None:
            X = rows
        else:
            K = whole_gram(self.kernel, X, X)
            self._untouched_X, self._gamma, self.shape_fit_ = X, 0.0, getattr(X, "shape", (len(K),))
            return K, validation.weights(sample_weight, len(K)), Precomputed()
        if self._precomputed and X.shape[0] != X.shape[1]:
            raise InputError(f"A precomputed X must be a square matrix, not of shape {X.shape}.")
        s = validation.weights(sample_weight, X.shape[0])
        self._gamma, self.shape_fit_ = gamma_of(self, X, s), X.shape
        return X, s, kernel_of(self, self._gamma)

    def _samples(self, X: Any, *, reset: bool) -> Samples:
        if not reset:
            check_is_fitted(self)
        if self._untouched_X is not None:
            return whole_gram(self.kernel, X, self._untouched_X)
        if callable(self.kernel) and not self._precomputed:
            if len(self.shape_fit_) == 1 and not isinstance(self.kernel, Kernel):
                X = validation.objects("X", X)  # even if these few sequences are equally long
            return as_kernel(self.kernel).samples("X", X)
        if reset and _is_clean(X) and not hasattr(self, "feature_names_in_"):
            # scikit-learn's checks are a large part of a small fit, and would find nothing here.
            self.n_features_in_ = X.shape[1]
            return X
        sparse = False if self._precomputed else "csr"
        X = validate_data(self, X, accept_sparse=sparse, dtype=np.float64, reset=reset)
        return validation.table("X", X) if issparse(X) else X


class BaseSVM(KernelEstimator):
    """A subclass says how its arguments pose a problem, in the lectures' scaling."""

    method: str
    warm_start: bool

    @staticmethod
    @abstractmethod
    def _problem(model: Any, X: Samples, y: Any, kernel: Kernel, s: Vector) -> Problem:
        """`model` has our arguments, but may be scikit-learn's estimator of the same name."""

    @property
    def coef_(self) -> Matrix:
        """w, with a row for each pair of classes. Only the linear kernel has one."""
        check_is_fitted(self)
        if not isinstance(self._machine.kernel, Linear):
            raise AttributeError("coef_ is only available when using a linear kernel")
        w = read_only(self._outward * self._machine.normals)
        return w.view(SparseCoef) if self._sparse else w

    @property
    def _outward(self) -> int:
        """With two classes, scikit-learn turns LIBSVM's f round so that the larger is positive."""
        return -1 if len(self._machine.counts) == 2 else 1

    def _solve(self, problems: Iterable[Problem]) -> Indices:
        """Set `solutions_`, and return the steps that each took."""
        earlier = iter(getattr(self, "solutions_", ()) if self.warm_start else ())
        solutions, runs = [], []
        for problem in problems:
            last = next(earlier, None)
            same_rows = last is not None and len(last.dual_coef) == len(problem.y)
            driver = driver_of(self, last if same_rows else None)
            solutions.append(self._fit_one(problem, driver))
            runs.append(driver.run)
        self.solutions_, self.fit_status_ = tuple(solutions), int(any(r.exhausted for r in runs))
        if self.fit_status_:
            message = f"The solver stopped early, at max_iter={runs[0].most_steps}."
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        return np.array([max(run.steps, 1) for run in runs])

    def _fit_one(self, problem: Problem, driver: Driver) -> Any:
        return model_of(problem.formulation).fit(problem, self.method, driver)

    def _lay_out(self, machine: Machine, support: Indices) -> None:
        self._machine, vectors = machine, machine.vectors
        self.support_, self.n_support_ = support.astype(np.int32), machine.counts.astype(np.int32)
        given = isinstance(machine.kernel, Precomputed)
        self.support_vectors_ = np.empty((0, 0)) if given else vectors
        self.dual_coef_ = self._outward * machine.dual_coef
        self.intercept_ = self._outward * machine.intercept
        if self._sparse:
            self.support_vectors_, self.dual_coef_ = csr_array(vectors), csr_array(self.dual_coef_)

    def _values(self, X: Any) -> Matrix:
        X = self._samples(X, reset=False)
        return self._machine.decision_values(X)


def _is_clean(X: Any) -> bool:
    plain = type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2
    return bool(plain and X.size and np.isfinite(X).all())
