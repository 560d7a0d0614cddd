"""The five core models, as the functions that users call. `reference/` has their mathematics."""

import math
from typing import Any

from svmlearn import reference
from svmlearn.errors import InputError
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.models import limits
from svmlearn.models.driver import Driver
from svmlearn.models.fitting import Model
from svmlearn.models.solution import ClassifierSolution, KernelSolution, RegressionSolution

HARD_MARGIN = Model(
    reference.HARD_MARGIN, scalable=("alpha",), usable=limits.separates, refusal=limits.no_margin
)
C_SVM = Model(reference.C_SVM, scalable=("alpha",))
NU_SVM = Model(
    reference.NU_SVM,
    scalable=("f",),
    require_range=limits.require_nu,
    usable=limits.earns,
    refusal=limits.small_nu,
)
EPSILON_SVR = Model(reference.EPSILON_SVR, RegressionSolution, ("f", "alpha"))
NU_SVR = Model(reference.NU_SVR, RegressionSolution, ("f", "alpha"))


def hard_margin(
    X: Any,
    y: Any,
    *,
    kernel: KernelLike = LINEAR,
    method: str = "smo",
    warm_start: KernelSolution | None = None,
    progress: bool = False,
) -> ClassifierSolution:
    """Minimise ½‖w‖² subject to y f ≥ 1. Raises if the classes are not separable.

    X has a row per sample; y holds any two labels, of which the larger is +1.
    `method` is "smo", "primal", "dual" or "textbook".
    """
    problem = HARD_MARGIN.problem(X, y, kernel, None)
    return HARD_MARGIN.fit(problem, method, Driver(warm_start, progress))


def c_svm(
    X: Any,
    y: Any,
    *,
    C: float = 1,
    kernel: KernelLike = LINEAR,
    method: str = "smo",
    sample_weight: Any = None,
    warm_start: KernelSolution | None = None,
    progress: bool = False,
) -> ClassifierSolution:
    """Minimise ½‖w‖² + CΣξ subject to y f ≥ 1 − ξ.

    X has a row per sample; y holds any two labels, of which the larger is +1. A larger C gives a
    narrower margin with fewer violations. `method` is "smo", "primal", "dual" or "textbook".
    """
    if isinstance(C, float) and math.inf == C:
        raise InputError("C is infinite, which forbids slack: use hard_margin.")
    problem = C_SVM.problem(X, y, kernel, sample_weight, C=C)
    return C_SVM.fit(problem, method, Driver(warm_start, progress))


def nu_svm(
    X: Any,
    y: Any,
    *,
    nu: float = 0.5,
    kernel: KernelLike = LINEAR,
    method: str = "smo",
    sample_weight: Any = None,
    warm_start: KernelSolution | None = None,
    progress: bool = False,
) -> ClassifierSolution:
    """Minimise ½‖w‖² − νρ + Σξ/l subject to y f ≥ ρ − ξ and ρ ≥ 0.

    X has a row per sample; y holds any two labels, of which the larger is +1. A larger ν gives a
    softer margin; outside its usable range the error names that range. scikit-learn's decision
    values are these divided by ρ. `method` is "smo", "primal", "dual" or "textbook".
    """
    problem = NU_SVM.problem(X, y, kernel, sample_weight, nu=nu)
    return NU_SVM.fit(problem, method, Driver(warm_start, progress))


def epsilon_svr(
    X: Any,
    y: Any,
    *,
    C: float = 1,
    epsilon: float = 0.1,
    kernel: KernelLike = LINEAR,
    method: str = "smo",
    sample_weight: Any = None,
    warm_start: KernelSolution | None = None,
    progress: bool = False,
) -> RegressionSolution:
    """Minimise ½‖w‖² + CΣ(ξ⁺ + ξ⁻) subject to y − f ≤ ε + ξ⁺ and f − y ≤ ε + ξ⁻.

    X has a row per sample and y a number per row; ε is in y's units.
    `method` is "smo", "primal", "dual" or "textbook".
    """
    problem = EPSILON_SVR.problem(X, y, kernel, sample_weight, C=C, epsilon=epsilon)
    return EPSILON_SVR.fit(problem, method, Driver(warm_start, progress))


def nu_svr(
    X: Any,
    y: Any,
    *,
    C: float,
    nu: float = 0.5,
    kernel: KernelLike = LINEAR,
    method: str = "smo",
    sample_weight: Any = None,
    warm_start: KernelSolution | None = None,
    progress: bool = False,
) -> RegressionSolution:
    """Minimise ½‖w‖² + C(νε + Σ(ξ⁺ + ξ⁻)/l) over w, b and the tube's half-width ε ≥ 0.

    X has a row per sample and y a number per row. C weighs the *mean* slack, so it is l times
    scikit-learn's, and C = 1 underfits badly. `method` is "smo", "primal", "dual" or "textbook".
    """
    problem = NU_SVR.problem(X, y, kernel, sample_weight, C=C, nu=nu)
    return NU_SVR.fit(problem, method, Driver(warm_start, progress))
