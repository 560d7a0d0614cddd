"""Formulations that a student writes, starting from the one in the docs."""

import dataclasses
import re
from pathlib import Path

import cvxpy as cp
import numpy as np
import pytest
from sklearn.linear_model import Ridge

import svmlearn as svm
from svmlearn import datasets, reference
from svmlearn.errors import InputError, NotCertifiedWarning
from tests.problems import assert_same_function, each, every_kernel

X, Y = datasets.moons(50, noise=0.3)
PAGE = (Path(__file__).parents[1] / "docs" / "own-formulation.md").read_text(encoding="utf-8")
CODE = re.search(r"```python\n(.*?)\nX, y = ", PAGE, re.DOTALL)[1]


def squared(right="", wrong=""):
    assert right in CODE
    exec(CODE.replace(right, wrong), names := {})
    return names["squared"]


@every_kernel
@each("C", [0.01, 1, 1000])
def test_squared_slack_is_a_hard_margin_with_a_ridge_on_the_kernel(kernel, C):
    result = svm.compare(squared(), X, Y, C=C, kernel=kernel)
    ridged = svm.hard_margin(kernel(X, X) + np.eye(len(Y)) / C, Y, kernel=svm.Precomputed())
    assert result.agree
    assert list(result.solutions) == ["primal", "dual"]
    for fit in result.solutions.values():
        assert fit.objective == pytest.approx(ridged.objective, rel=1e-7)
        assert fit.b == pytest.approx(ridged.b, abs=1e-5)


def test_an_easy_primal_is_certified_on_every_sample():
    """On some processors, Clarabel's usual path stalls on a third of these."""
    for seed in range(30):
        data = datasets.moons(80, noise=0.3, seed=seed)
        fit = svm.solve(squared(), *data, C=10, kernel=svm.RBF(gamma=1), method="primal")
        assert fit.certificate().ok


@pytest.mark.parametrize(
    ("right", "wrong", "method"),
    [
        ("cp.sum_squares(a) / (2 * C)", "cp.sum_squares(a) / C", "dual"),
        ("y @ a == 0", "y @ a == 1", "dual"),
        ("C * cp.sum_squares(xi) / 2", "C * cp.sum(xi)", "primal"),
        ("X @ normal + offset", "X @ normal - offset", "primal"),
        ("(at.slack @ at.slack) / 2", "(at.slack @ at.slack)", "primal"),
    ],
)
def test_a_slip_in_the_derivation_is_not_certified(right, wrong, method):
    with pytest.warns(NotCertifiedWarning, match="Not optimal"):
        assert not svm.solve(squared(right, wrong), X, Y, C=3, method=method).certificate().ok


def test_a_regression_with_squared_slack_and_no_tube_is_ridge_regression():
    def primal(X, y, C, epsilon):
        w, b, up, down = cp.Variable(X.shape[1]), cp.Variable(), *cp.Variable((2, len(y)))
        tube = [y - X @ w - b <= epsilon + up, X @ w + b - y <= epsilon + down]
        cost = cp.sum_squares(w) + C * cp.sum_squares(up) + C * cp.sum_squares(down)
        return svm.Posed(cp.Problem(cp.Minimize(cost / 2), tube), tube, w, b)

    def dual(X, y, C, epsilon):
        a = cp.Variable((2, len(y)), nonneg=True)
        mu, price = a[0] - a[1], epsilon * cp.sum(a) + cp.sum_squares(a) / (2 * C)
        value, balance = y @ mu - price - cp.sum_squares(X.T @ mu) / 2, cp.sum(mu) == 0
        return svm.Posed(cp.Problem(cp.Maximize(value), [balance]), [a[0], a[1]], b=balance)

    def dual_value(p, at):
        price = p["epsilon"] * at.alpha.sum() + at.alpha @ at.alpha / (2 * p["C"])
        return p.y @ at.dual_coef - price - at.norm2 / 2

    own = svm.Formulation(
        "ridge", primal, dual, squared().primal_value, dual_value, kind=reference.Regression
    )
    y = X @ [1, 2] + Y + 7
    result = svm.compare(own, X, y, C=2, epsilon=0)
    for fit in result.solutions.values():
        np.testing.assert_allclose(fit.predict(X), Ridge(0.5).fit(X, y).predict(X), atol=1e-5)
    assert svm.compare(own, X, y, C=2, epsilon=0.3).agree


@each("method", ["primal", "dual", "smo", "textbook"])
def test_a_changed_copy_of_a_built_in_formulation_has_every_method(method):
    own = dataclasses.replace(reference.C_SVM, name="mine")
    weights = np.arange(len(Y)) % 3
    fit = svm.solve(own, X, Y, C=2, method=method, sample_weight=weights)
    assert_same_function(svm.c_svm(X, Y, C=2, sample_weight=weights), fit, X)


@pytest.mark.parametrize(
    ("right", "wrong", "arguments", "message"),
    [
        ("", "", {}, "missing a required argument: 'C'"),
        ("", "", {"C": 1, "D": 1}, "unexpected keyword argument 'D'"),
        ("", "", {"C": 1, "method": "smo"}, "'primal', 'dual', not 'smo'"),
        ("", "", {"C": 1, "sample_weight": Y**2}, "takes no sample_weight"),
        (", b=balance", "", {"C": 1}, "must say what b is"),
        ("alpha=a,", "alpha=a[1:],", {"C": 1}, "49 multipliers for 50 constraints"),
        ("alpha=a,", "alpha=cp.Variable(len(y)),", {"C": 1}, "not in its programme"),
        ("value = cp.sum(a) -", "value = cp.sum(a) +", {"C": 1}, "not a convex problem"),
        (
            "svm.Posed(programme, alpha=margins, w=normal, b=offset)",
            "programme",
            {"C": 1, "method": "primal"},
            "must return a Posed",
        ),
    ],
)
def test_a_mistake_in_using_it_is_named(right, wrong, arguments, message):
    with pytest.raises(InputError, match=message):
        svm.solve(squared(right, wrong), X, Y, **arguments)
