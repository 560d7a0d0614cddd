"""The theorems about ν, kernels and regression, each against something independent."""

from math import comb

import cvxpy as cp
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, QuantileRegressor
from sklearn.svm import NuSVC

import svmlearn as svm
from svmlearn import datasets, theory
from svmlearn.errors import InputError, TooLargeError
from svmlearn.theory.logistic import logistic_regression
from tests.problems import (
    REGRESSIONS,
    assert_same_function,
    each,
    every_kernel,
    every_method,
    problem_for,
)

seeds = each("seed", range(4))


@each("model", [svm.nu_svm, svm.nu_svr])
@every_method
@every_kernel
@seeds
def test_nu_lies_between_the_errors_and_the_support_vectors(model, method, kernel, seed):
    X, y, parameters = problem_for(model, seed)
    fit = model(X, y, kernel=kernel, method=method, **parameters)
    f = fit.decision_function(X)
    overshoot = abs(y - f) / fit.epsilon - 1 if model in REGRESSIONS else 1 - y * f / fit.rho
    errors, on_or_past = np.mean(overshoot > 1e-6), np.mean(overshoot > -1e-6)
    assert errors <= parameters["nu"] <= on_or_past
    report = theory.nu_property(fit)
    assert (report.errors, report.support) == pytest.approx((errors, on_or_past))
    assert report.holds
    assert report.applies


def test_the_report_counts_rows_by_weight():
    X, y = datasets.overlapping(30)
    copies = np.arange(30) % 4
    weighted = theory.nu_property(svm.nu_svm(X, y, nu=0.63, sample_weight=copies))
    repeated = theory.nu_property(svm.nu_svm(X.repeat(copies, 0), y.repeat(copies), nu=0.63))
    assert weighted.errors == pytest.approx(repeated.errors)
    assert weighted.holds


def test_the_report_says_when_the_tube_has_closed():
    report = theory.nu_property(svm.nu_svr(*datasets.noisy_line(20), C=10, nu=1.5))
    assert (report.applies, report.holds) == (False, False)
    with pytest.raises(InputError, match="not by c_svm"):
        theory.nu_property(svm.c_svm(*datasets.overlapping()))


@pytest.mark.parametrize(
    "fit",
    [
        lambda n: svm.nu_svm(*datasets.moons(n, noise=0.3), nu=0.4, kernel=svm.RBF(gamma=1)),
        lambda n: svm.nu_svr(*datasets.noisy_wave(n), C=100, nu=0.4, kernel=svm.RBF(gamma=5)),
    ],
    ids=["nu_svm", "nu_svr"],
)
def test_both_fractions_tend_to_nu(fit):
    small, large = (theory.nu_property(fit(n)) for n in (50, 1500))
    assert large.support - large.errors < 0.02 < small.support - small.errors


@seeds
def test_nu_min_is_the_least_mean_hinge_loss(seed):
    X, y = datasets.imbalanced(50, share=0.3, seed=seed)
    w, b = cp.Variable(2), cp.Variable()
    hinge = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b))) / 50
    least = cp.Problem(cp.Minimize(hinge)).solve(cp.CLARABEL)
    assert theory.nu_range(X, y) == pytest.approx((least, 0.6), abs=1e-6)


def test_with_rbf_only_copies_with_both_labels_raise_nu_min():
    X, y = datasets.overlapping(20)
    assert theory.nu_range(X, y, kernel=svm.RBF(gamma=1))[0] == 0
    X[1] = X[0]
    assert theory.nu_range(X, y, kernel=svm.RBF(gamma=1))[0] == pytest.approx(2 / 20)


@every_kernel
@seeds
def test_a_nu_svm_divided_by_rho_is_the_c_svm(kernel, seed):
    X, y, parameters = problem_for(svm.nu_svm, seed)
    by_nu = svm.nu_svm(X, y, kernel=kernel, **parameters)
    C = 1 / (by_nu.rho * len(y))
    by_cost = svm.c_svm(X, y, C=C, kernel=kernel, method="primal")
    assert theory.equivalent_cost(by_nu) == pytest.approx(C)
    assert by_cost.certificate(alpha=by_nu.alpha / by_nu.rho, b=by_nu.b / by_nu.rho).ok
    assert theory.equivalent_nu(by_cost) == pytest.approx(parameters["nu"], rel=1e-5)


@every_kernel
@seeds
def test_a_c_svm_is_the_nu_svm_at_its_mean_multiplier(kernel, seed):
    X, y, parameters = problem_for(svm.c_svm, seed)
    by_cost = svm.c_svm(X, y, kernel=kernel, **parameters)
    by_nu = svm.nu_svm(X, y, nu=theory.equivalent_nu(by_cost), kernel=kernel, method="dual")
    rho = 1 / (parameters["C"] * len(y))
    assert by_nu.certificate(alpha=by_cost.alpha * rho, b=by_cost.b * rho, rho=rho).ok


@every_kernel
@seeds
def test_a_nu_svr_is_the_epsilon_svr_with_its_own_width(kernel, seed):
    X, y, parameters = problem_for(svm.nu_svr, seed)
    by_nu = svm.nu_svr(X, y, kernel=kernel, **parameters)
    C = parameters["C"] / len(y)
    fixed = svm.epsilon_svr(X, y, C=C, epsilon=by_nu.epsilon, kernel=kernel, method="primal")
    assert_same_function(by_nu, fixed, X)
    assert theory.equivalent_cost(by_nu) == pytest.approx(C)
    # A whole interval of ν can share one tube, so the way back is judged by the fit it gives.
    back = svm.nu_svr(X, y, C=parameters["C"], nu=theory.equivalent_nu(fixed), kernel=kernel)
    assert_same_function(by_nu, back, X)


def test_rho_can_be_read_from_scikit_learns_coefficients():
    X, y = datasets.overlapping()
    nu = 0.63  # νl/2 is not a whole number, so each class has a free point and ρ is unique
    peer = NuSVC(nu=nu, kernel="linear", tol=1e-9).fit(X, y)
    assert svm.nu_svm(X, y, nu=nu).rho == pytest.approx(nu / abs(peer.dual_coef_).sum(), rel=1e-5)


def test_the_c_svm_minimises_hinge_loss_plus_a_penalty():
    X, y = datasets.overlapping()
    penalty = theory.lambda_from_cost(0.4)

    w, b = cp.Variable(2), cp.Variable()
    loss = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b))) + penalty * cp.sum_squares(w)
    cp.Problem(cp.Minimize(loss)).solve(cp.CLARABEL)
    fit = svm.c_svm(X, y, C=theory.cost_from_lambda(penalty))
    assert [*fit.w, fit.b] == pytest.approx([*w.value, float(b.value)], abs=1e-4)


def test_svr_without_a_tube_tends_to_least_absolute_deviation():
    X, y = datasets.noisy_line(31)
    median = QuantileRegressor(quantile=0.5, alpha=0).fit(X, y)
    assert svm.epsilon_svr(X, y, C=1e4, epsilon=0).predict(X) == pytest.approx(median.predict(X))


@each("kernel", [svm.Linear(), svm.RBF(gamma=0.5), svm.RBF(gamma=20)])
@each("model", REGRESSIONS)
def test_no_targets_make_a_regression_steeper_than_its_bound(kernel, model):
    X, grid = np.linspace(-1, 1, 20)[:, None], np.linspace(-3, 3, 6001)[:, None]
    for y in (1e3 * np.sign(X[:, 0]), np.random.default_rng(0).normal(scale=100, size=20)):
        fit = model(X, y, C=2, kernel=kernel)
        assert abs(np.gradient(fit.predict(grid), grid[:, 0])).max() <= theory.slope_bound(fit)


@each("model", REGRESSIONS)
def test_the_slope_bound_is_reached(model):
    fit = model([[-1], [1]], [-100, 100], C=3, kernel=svm.RBF(sigma=1))
    slope = np.diff(fit.predict([[-1e-6], [1e-6]]))[0] / 2e-6
    assert slope == pytest.approx(theory.slope_bound(fit))


@each("kernel", [svm.Polynomial(2), svm.Polynomial(4, 0.3, 2), svm.Polynomial(3, coef0=0)])
def test_explicit_features_reproduce_the_polynomial_kernel(kernel):
    X = np.random.default_rng(0).normal(size=(8, 3))
    Phi = theory.polynomial_features(X, kernel)
    np.testing.assert_allclose(Phi @ Phi.T, kernel(X, X))
    assert Phi.shape[1] == comb(3 + kernel.degree - (kernel.coef0 == 0), kernel.degree)


def test_too_many_explicit_features_are_refused():
    with pytest.raises(TooLargeError, match="Use the kernel itself"):
        theory.polynomial_features(np.ones((1, 784)), svm.Polynomial(5))


def test_rbf_shatters_any_distinct_points_and_polynomials_grow_with_degree():
    X = np.linspace(-1, 1, 6)[:, None]
    assert theory.shatters(X, 0, kernel=svm.RBF(gamma=1))
    shattered = [theory.shatters(X, 0, kernel=svm.Polynomial(degree)) for degree in (4, 5)]
    assert shattered == [False, True]


@pytest.mark.parametrize("distance", [0.5, 6])
@pytest.mark.parametrize("C", [0.01, 100])
def test_logistic_regression_is_scikit_learns(distance, C):
    X, y = datasets.overlapping(60, distance=distance)
    theirs = LogisticRegression(tol=1e-12, solver="newton-cholesky").fit(X, y, sample_weight=C)
    w, b = logistic_regression(X, y > 0, ridge=1 / C)
    assert (*w, b) == pytest.approx((*theirs.coef_[0], *theirs.intercept_), abs=1e-7)
