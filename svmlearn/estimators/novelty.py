"""OneClassSVM."""

from typing import Any, Self

import numpy as np
from sklearn.base import OutlierMixin

from svmlearn.arrays import Labels, Samples, Vector
from svmlearn.estimators.base import BaseSVM
from svmlearn.estimators.machine import Machine
from svmlearn.kernels import Kernel
from svmlearn.models.further.one_class import unlabelled
from svmlearn.reference.problem import Problem


class OneClassSVM(OutlierMixin, BaseSVM):
    """The one-class SVM, with the arguments of scikit-learn's. Its f is `one_class`'s times νl."""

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
        method: str = "smo",
        warm_start: bool = False,
    ) -> None:
        self._keep(locals())

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Fit the one problem. y is ignored."""
        X, s, kernel = self._prepare(X, sample_weight)
        self.n_iter_ = self._solve([self._problem(self, X, y, kernel, s)]).item()
        (fit,) = self.solutions_
        self._lay_out(Machine.of(fit), fit.support)
        self.offset_ = -self.intercept_
        return self

    def decision_function(self, X: Any) -> Vector:
        """f(x), which is negative for an outlier."""
        return self._values(X)[:, 0]

    def score_samples(self, X: Any) -> Vector:
        """f(x) without its offset."""
        return self.decision_function(X) + self.offset_

    def predict(self, X: Any) -> Labels:
        """+1 for an inlier, boundary included, and −1 for an outlier."""
        return np.where(self.decision_function(X) >= 0, 1, -1)

    @staticmethod
    def _problem(model: Any, X: Samples, y: Any, kernel: Kernel, s: Vector) -> Problem:
        return unlabelled(X, kernel, s, model.nu)
