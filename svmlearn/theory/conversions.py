"""One solution, many names: C, ν, the budget B, the penalty λ, and LIBSVM's scaling."""

from typing import NamedTuple

import numpy as np

from svmlearn import libsvm, validation
from svmlearn.arrays import Vector
from svmlearn.errors import InputError
from svmlearn.models.solution import ClassifierSolution, KernelSolution


class LibsvmModel(NamedTuple):
    """The parameters to give LIBSVM or scikit-learn, and the values that they should return."""

    parameters: dict[str, float]
    dual_coef: Vector
    intercept: float


def lambda_from_cost(C: float) -> float:
    """λ = 1/(2C) makes Σ hinge + λ‖w‖² a multiple of the C-SVM's objective."""
    return 0.5 / validation.positive("C", C)


def cost_from_lambda(penalty: float) -> float:
    """C = 1/(2λ)."""
    return 0.5 / validation.positive("penalty", penalty)


def equivalent_cost(fit: KernelSolution) -> float:
    """The C at which `c_svm`, or `epsilon_svr` with this fit's ε, has the same solution.

    It is 1/(ρl) for a ν-SVM, C/l for a ν-SVR, the multiplier of a budget, and max α for a hard
    margin, where any larger C does as well.
    """
    problem, alpha = fit.problem, fit.answer.alpha
    row = problem.s.argmax()
    cap = problem.cap(alpha)[row] / problem.s[row]
    cap = cap if np.isfinite(cap) else alpha.max()
    return float(cap / fit.rho if isinstance(fit, ClassifierSolution) else cap)


def equivalent_nu(fit: KernelSolution) -> float:
    """Σα/(Cl): the ν at which `nu_svm`, or `nu_svr` with Cl, has the same w."""
    scale = fit.rho if isinstance(fit, ClassifierSolution) else 1
    return float(fit.answer.alpha.sum() / scale / (equivalent_cost(fit) * fit.problem.n))


def equivalent_budget(fit: KernelSolution) -> float:
    """Σξ, with the margin at ±1: the budget at which `budget_svm` has the same w."""
    if not isinstance(fit, ClassifierSolution):
        raise InputError(
            f"Only a classifier has a budget, and this is a fit by {fit.problem.name}."
        )
    return float(fit.problem.s @ fit.slack / fit.rho)


def to_libsvm(fit: KernelSolution) -> LibsvmModel:
    """The fit in LIBSVM's scaling. `dual_coef` still has an entry for every training row."""
    problem, scale = fit.problem, libsvm.scale_of(fit)
    parameters = libsvm.their_parameters(problem.name, problem.parameters, problem.n)
    if "budget" in parameters:
        parameters = {"C": equivalent_cost(fit)}
    if "nu" in parameters:  # They refuse a larger ν, which closes a tube just as 1 does.
        parameters["nu"] = min(parameters["nu"], 1)
    return LibsvmModel(parameters, scale * fit.dual_coef, scale * fit.b)
