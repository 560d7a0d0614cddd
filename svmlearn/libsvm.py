"""LIBSVM's names and scaling, which scikit-learn shares. Every conversion to them is here."""

from collections.abc import Mapping

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Vector
from svmlearn.kernels import RBF, Kernel, Linear, Polynomial, Precomputed, Sigmoid
from svmlearn.models.solution import KernelSolution
from svmlearn.reference.problem import Problem

# By scikit-learn's name: the kernel, its parameters, and its name in a model file.
KERNELS: dict[str, tuple[type[Kernel], tuple[str, ...], str]] = {
    "linear": (Linear, (), "linear"),
    "poly": (Polynomial, ("degree", "gamma", "coef0"), "polynomial"),
    "rbf": (RBF, ("gamma",), "rbf"),
    "sigmoid": (Sigmoid, ("gamma", "coef0"), "sigmoid"),
}
# What a model file calls each of our models that it can hold.
TYPES = dict.fromkeys(["hard_margin", "c_svm", "budget_svm"], "c_svc") | {"nu_svm": "nu_svc"}
TYPES |= {name: name for name in ("one_class", "epsilon_svr", "nu_svr")}


def kernel_named(name: str, values: Mapping[str, float]) -> Kernel:
    """The kernel of this name, with those of the values that it takes."""
    if name == "precomputed":
        return Precomputed()
    if name == "poly" and validation.whole("degree", values["degree"], least=0) == 0:
        return Polynomial(1, gamma=0, coef0=1)  # the constant 1
    kind, keys, _ = KERNELS[name]
    return kind(**{key: values[key] for key in keys})


def cost_ratio(model: str, n: float) -> float:
    """Our C divided by theirs. Our ν-SVR weighs the mean slack, and theirs the sum."""
    return n if model == "nu_svr" else 1


def their_parameters(model: str, ours: Mapping[str, float], n: float) -> dict[str, float]:
    """The parameters that pose one of our problems to LIBSVM."""
    theirs = {"C": np.inf} if model == "hard_margin" else dict(ours)
    if "C" in theirs:
        theirs["C"] /= cost_ratio(model, n)
    return theirs


def scale_of(fit: KernelSolution) -> float:
    """Their f divided by ours."""
    problem = fit.problem
    return 1 / fit.answer.edge if problem.name == "nu_svm" else _fixed_scale(problem)


def read_scale(problem: Problem, dual_coef: Vector, b: float) -> tuple[float, float | None]:
    """For an answer of theirs: the same ratio, and its ρ if the answer gives that away."""
    if problem.name == "nu_svm":
        rho = problem["nu"] / abs(dual_coef).sum()
        return 1 / rho, rho
    scale = _fixed_scale(problem)
    return scale, -b / scale if problem.name == "one_class" else None


def _fixed_scale(problem: Problem) -> float:
    return problem["nu"] * problem.n if problem.name == "one_class" else 1.0
