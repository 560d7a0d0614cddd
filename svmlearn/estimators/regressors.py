"""SVR and NuSVR."""

import warnings
from typing import Any, Self

import numpy as np
from sklearn.base import RegressorMixin
from sklearn.utils.validation import column_or_1d

from svmlearn import libsvm, validation
from svmlearn.arrays import Samples, Vector
from svmlearn.errors import InputError
from svmlearn.estimators.base import BaseSVM
from svmlearn.estimators.machine import Machine
from svmlearn.kernels import Kernel
from svmlearn.models.driver import Driver
from svmlearn.models.functions import EPSILON_SVR, NU_SVR
from svmlearn.models.hard_tube import hard_tube, with_cost
from svmlearn.reference.problem import Problem


class Regressor(RegressorMixin, BaseSVM):
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Fit the one problem."""
        X, s, kernel = self._prepare(X, sample_weight)
        problem = self._problem(self, X, column_or_1d(y, warn=True), kernel, s)
        self.n_iter_ = self._solve([problem]).item()
        (fit,) = self.solutions_
        if len(fit.support) == 0 and fit.epsilon > 0 and not self.fit_status_:
            warnings.warn(
                f"epsilon={fit.epsilon:g} is too wide: the tube holds every target, so the model "
                f"is the constant {fit.b:g}. Lower epsilon, or scale y.",
                stacklevel=2,
            )
        self._lay_out(Machine.of(fit), fit.support)
        return self

    def predict(self, X: Any) -> Vector:
        """f(x) for each row."""
        return self._values(X)[:, 0]


class SVR(Regressor):
    """ε-SVR, with the arguments of `sklearn.svm.SVR`. `C=np.inf` lets no row outside the tube."""

    def __init__(
        self,
        *,
        C: float = 1.0,
        epsilon: float = 0.1,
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

    @staticmethod
    def _problem(model: Any, X: Samples, y: Any, kernel: Kernel, s: Vector) -> Problem:
        if np.inf == model.C:
            problem = EPSILON_SVR.problem(X, y, kernel, s > 0, epsilon=model.epsilon)
            return with_cost(problem, np.inf)
        return EPSILON_SVR.problem(X, y, kernel, s, C=model.C, epsilon=model.epsilon)

    def _fit_one(self, problem: Problem, driver: Driver) -> Any:
        fit = hard_tube if problem["C"] == np.inf else EPSILON_SVR.fit
        return fit(problem, self.method, driver)


class NuSVR(Regressor):
    """ν-SVR, with the arguments of `sklearn.svm.NuSVR`. Its C is `nu_svr`'s divided by l."""

    def __init__(
        self,
        *,
        nu: float = 0.5,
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
        method: str = "smo",
        warm_start: bool = False,
    ) -> None:
        self._keep(locals())

    @staticmethod
    def _problem(model: Any, X: Samples, y: Any, kernel: Kernel, s: Vector) -> Problem:
        if np.inf == model.C:
            raise InputError(
                "NuSVR needs a finite C, since its multipliers add up to as much as C * nu * l. "
                "For a tube that holds every row, use SVR(C=np.inf) with an epsilon."
            )
        C = validation.positive("C", model.C) * libsvm.cost_ratio("nu_svr", s.sum())
        return NU_SVR.problem(X, y, kernel, s, C=C, nu=model.nu)
