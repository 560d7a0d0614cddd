"""Seeded, well-conditioned problems that several test files share."""

import numpy as np
import pytest

import svmlearn as svm
from svmlearn import datasets

METHODS = ["primal", "dual", "smo"]
CLASSIFIERS = [svm.hard_margin, svm.c_svm, svm.nu_svm]
REGRESSIONS = [svm.epsilon_svr, svm.nu_svr]
KERNELS = [svm.Linear(), svm.Polynomial(2, gamma=0.5), svm.RBF(gamma=0.7)]


def each(name, values):
    return pytest.mark.parametrize(name, values, ids=lambda v: getattr(v, "__name__", str(v)))


every_method = each("method", METHODS)
every_model = each("model", CLASSIFIERS + REGRESSIONS)
every_kernel = each("kernel", KERNELS)


def problem_for(model, seed, n=40):
    """X, y and parameters at which the model has a solution with any of KERNELS."""
    rng = np.random.default_rng(seed)
    if model is svm.hard_margin:
        return *datasets.separable(n, seed=seed), {}
    C = 10 ** rng.uniform(-0.5, 1)
    if model in CLASSIFIERS:
        X, y = datasets.overlapping(n, distance=2.5, seed=seed)
        return X, y, {"C": C} if model is svm.c_svm else {"nu": rng.uniform(0.55, 0.85)}
    X = rng.normal(size=(n, 2))
    y = np.sin(X[:, 0]) + X[:, 1] / 2 + rng.normal(scale=0.3, size=n)
    if model is svm.epsilon_svr:
        return X, y, {"C": C, "epsilon": rng.uniform(0.05, 0.3)}
    return X, y, {"C": C * n / 4, "nu": rng.uniform(0.2, 0.6)}


def assert_same_function(one, other, X, *, scale=1, tol=1e-5):
    """`other`'s decision values are `scale` times `one`'s, relative to their size."""
    expected = scale * one.decision_function(X)
    np.testing.assert_allclose(other.decision_function(X), expected, atol=tol * abs(expected).max())
