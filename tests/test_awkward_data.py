"""Fits that once had a false verdict or none."""

import warnings

import numpy as np
import pytest
from scipy.sparse import csr_array, hstack

import svmlearn as svm
from svmlearn import datasets
from svmlearn.errors import NoSolutionError, NotCertifiedWarning, PrecisionError
from tests.nasty import watched
from tests.problems import each, every_method, every_model, problem_for


@every_model
@every_method
def test_a_column_of_timestamps_in_a_wide_sparse_table_changes_nothing(model, method):
    X, y, parameters = problem_for(model, seed=4)
    X = np.round(X * 1024) / 1024  # so that adding the timestamp is exact
    wide = hstack([csr_array(X + np.array([1.7e9, 0])), csr_array((len(y), 10**6))], "csr")
    for kernel in (svm.RBF(gamma=0.3), svm.Linear()):
        fit = model(wide, y, kernel=kernel, method=method, **parameters)
        plain = model(X, y, kernel=kernel, **parameters)
        assert fit.objective == pytest.approx(plain.objective, rel=1e-6)
        scale = abs(f := plain.decision_function(X)).max()
        np.testing.assert_allclose(fit.decision_function(wide), f, atol=1e-4 * scale)


@each("estimator", [svm.NuSVC(nu=0.01), svm.SVC(), svm.NuSVR(C=0.01)])
def test_a_large_fit_with_a_wild_row_is_within_its_tolerance_or_warns(estimator):
    X = np.random.default_rng(1).normal(size=(2100, 2))
    X[0, 0] = 99999
    y = (X[:, 0] > 0) * 1.0
    estimator.set_params(kernel="poly", gamma=1, coef0=1)
    with warnings.catch_warnings(record=True, action="always") as caught:
        estimator.fit(X, y)
    warned = any(warning.category is NotCertifiedWarning for warning in caught)
    assert warned or abs(svm.certify(estimator, X, y).gap) <= estimator.tol


@every_method
@each("room", [1e-2, 1e-4, 1e-6])
def test_a_tiny_optimum_is_right_or_not_certified(method, room):
    X = np.arange(10.0)[:, None]
    fit, warned = watched(svm.epsilon_svr, X, 2 * X[:, 0], epsilon=9 * (1 - room), method=method)
    assert warned or fit.objective == pytest.approx(2 * room**2, rel=1e-5, abs=0)
    assert not (warned and method == "smo")


@every_method
@each("model", [svm.hard_margin, svm.nu_svm])
@each("trouble", ["units", "far row"])
def test_separable_data_are_never_said_to_overlap(method, model, trouble):
    X, y = datasets.separable(60)
    if trouble == "units":
        X = X * [1e-3, 1e6]
    else:
        X[y.argmax()] += 1e10 * svm.hard_margin(X, y).w
    result, _ = watched(model, X, y, method=method, **({"nu": 0.1} if model is svm.nu_svm else {}))
    if isinstance(result, Exception):
        assert isinstance(result, PrecisionError)
        assert "standardise" in str(result)
    else:
        assert not result.certificate().ok or np.mean(result.predict(X) == y) >= 0.9


@every_method
def test_hulls_that_meet_are_blamed_whatever_the_units(method):
    X, y = datasets.overlapping(60, distance=1)
    with pytest.raises(NoSolutionError, match="hulls meet"):
        svm.hard_margin(X * [1e-3, 1e6], y, method=method)


@each("C", [1e4, 1e6, 1e9])
@each("kernel", [svm.Linear(), svm.Polynomial(3), svm.RBF(gamma=0.5)])
def test_every_route_approaches_the_hard_margin(C, kernel):
    X, y = datasets.separable(30)
    result = svm.compare(svm.c_svm, 3 * X, y, C=C, kernel=kernel)
    assert result.agree
    expected = svm.hard_margin(3 * X, y, kernel=kernel).objective
    assert result.solutions["primal"].objective == pytest.approx(expected, rel=1e-6)


@each("seed", range(3))
def test_certified_routes_agree_beside_a_row_with_both_labels(seed):
    X, y = np.random.default_rng(seed).normal(size=(9, 1)), np.arange(9) > 0
    X[-1] = X[0]
    result, warned = watched(svm.compare, svm.c_svm, X, y, C=4e5, kernel=svm.RBF(gamma=15))
    assert result.agree or warned
