"""Badly conditioned inputs, against decision values from a 120-digit solve."""

import json
import warnings
from pathlib import Path

import numpy as np
import pytest

import svmlearn as svm
from svmlearn import theory
from svmlearn.errors import NotCertifiedWarning, SolverError
from tests.problems import each, every_method

FOLDER = Path(__file__).parent / "cases/hard"
CASES = {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in FOLDER.glob("*.json")}


def expecting(key):
    """The cases with this kind of expectation; gamma="scale" is scikit-learn's idea, not ours."""
    fits = (n for n, case in CASES.items() if case["params"].get("gamma") != "scale")
    return each("name", sorted(name for name in fits if key in CASES[name]["expect"]))


def solve(case, method):
    given = dict(case["params"])
    kernel = {"linear": svm.Linear, "poly": svm.Polynomial, "rbf": svm.RBF}[given.pop("kernel")]
    kernel = kernel(**{key: given.pop(key) for key in given.keys() & {"degree", "gamma", "coef0"}})
    model = {"SVC": svm.c_svm, "NuSVC": svm.nu_svm, "SVR": svm.epsilon_svr}[case["model"]]
    if given.get("C") == "inf":
        model, given = svm.hard_margin, {}
    with warnings.catch_warnings(action="ignore", category=NotCertifiedWarning):
        return model(case["X"], case["y"], kernel=kernel, method=method, **given)


def error_of(fit, case):
    values = fit.decision_function(case.get("X_test", case["X"])) / getattr(fit, "rho", 1)
    return np.abs(values - case["expect"]["decision"]).max()


@expecting("decision")
def test_smo_is_right(name):
    fit = solve(CASES[name], "smo")
    assert error_of(fit, CASES[name]) <= CASES[name]["expect"]["atol"]
    assert fit.certificate().ok or fit.certificate().precision_limited


@expecting("decision")
@each("method", ["primal", "dual"])
def test_cvxpy_is_right_or_says_that_it_is_not(name, method):
    try:
        fit = solve(CASES[name], method)
    except SolverError as error:
        assert "method='smo'" in str(error)
    else:
        assert (
            error_of(fit, CASES[name]) <= CASES[name]["expect"]["atol"] or not fit.certificate().ok
        )


@expecting("raises")
@every_method
def test_the_error_mentions_the_cause(name, method):
    with pytest.raises(ValueError) as caught:
        solve(CASES[name], method)
    assert all(word in str(caught.value) for word in CASES[name]["expect"]["message_mentions"])


def test_a_thin_gap_is_separable():
    assert theory.is_separable(
        CASES["hard_margin_thin_gap"]["X"], CASES["hard_margin_thin_gap"]["y"]
    )
