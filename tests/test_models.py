"""Seeded properties of the five models: optimal, in agreement, and blind to what is irrelevant."""

import dataclasses
import pickle

import cvxpy
import numpy as np
import pytest
from sklearn import svm as libsvm

import svmlearn as svm
from svmlearn import datasets, theory
from svmlearn.errors import NotCertifiedWarning
from svmlearn.models import driver
from svmlearn.models.catalogue import MODELS
from tests.problems import (
    CLASSIFIERS,
    METHODS,
    REGRESSIONS,
    assert_same_function,
    each,
    every_kernel,
    every_method,
    every_model,
    problem_for,
)

PROBES = np.random.default_rng(99).normal(size=(30, 2))
PEERS = {
    svm.hard_margin: libsvm.SVC,
    svm.c_svm: libsvm.SVC,
    svm.nu_svm: libsvm.NuSVC,
    svm.epsilon_svr: libsvm.SVR,
    svm.nu_svr: libsvm.NuSVR,
}


@every_model
@every_kernel
@each("seed", range(4))
def test_three_methods_close_the_gap_and_agree(model, kernel, seed):
    X, y, parameters = problem_for(model, seed)
    comparison = svm.compare(model, X, y, kernel=kernel, **parameters)
    assert comparison.agree
    assert list(comparison.solutions) == METHODS
    exact = comparison.solutions["smo"]
    for fit in comparison.solutions.values():
        assert abs(fit.certificate().gap) < 1e-7
        assert fit.certificate().ok
        assert_same_function(exact, fit, PROBES)
        assert (list(fit.free), list(fit.bounded)) == (list(exact.free), list(exact.bounded))


@every_model
@every_kernel
@each("seed", range(3))
def test_scikit_learn_agrees_after_the_conversions(model, kernel, seed):
    X, y, parameters = problem_for(model, seed)
    fit = model(X, y, kernel=kernel, **parameters)
    ours = theory.to_libsvm(fit)
    peer = PEERS[model](kernel=kernel, tol=1e-9, **ours.parameters).fit(X, y)
    values = peer.predict(PROBES) if model in REGRESSIONS else peer.decision_function(PROBES)
    # LIBSVM caches its kernel in float32, which limits the agreement.
    expected = kernel(PROBES, X) @ ours.dual_coef + ours.intercept
    np.testing.assert_allclose(values, expected, atol=1e-4 * abs(expected).max())


@every_model
@every_method
def test_row_order_does_not_matter(model, method):
    X, y, parameters = problem_for(model, seed=5)
    order = np.random.default_rng(0).permutation(len(y))
    parameters |= {"kernel": svm.RBF(gamma=0.7), "method": method}
    fit, shuffled = model(X, y, **parameters), model(X[order], y[order], **parameters)
    assert_same_function(fit, shuffled, PROBES)
    assert sorted(order[shuffled.support]) == list(fit.support)


@each("model", CLASSIFIERS)
@every_method
@each("names", [(0, 1), ("healthy", "sick"), (False, True), (7.5, -2.0)])
def test_any_two_labels_work_and_the_larger_is_positive(model, method, names):
    X, y, parameters = problem_for(model, seed=6)
    fit = model(X, y, method=method, **parameters)
    renamed = model(X, np.where(y > 0, names[1], names[0]), method=method, **parameters)
    assert_same_function(fit, renamed, PROBES, scale=1 if names[1] > names[0] else -1)
    expected = np.where(fit.predict(PROBES) > 0, names[1], names[0])
    assert list(renamed.predict(PROBES)) == list(expected)


def test_a_decision_value_of_zero_predicts_the_larger_label():
    assert svm.hard_margin([[-1], [1]], ["a", "b"]).predict([[0]]).tolist() == ["b"]


@each("model", [svm.c_svm, svm.nu_svm, *REGRESSIONS])
@every_method
@every_kernel
def test_a_weight_counts_as_copies_of_its_row(model, method, kernel):
    X, y, parameters = problem_for(model, seed=7)
    copies = np.random.default_rng(1).integers(0, 4, len(y))
    parameters |= {"kernel": kernel, "method": method}
    weighted = model(X, y, sample_weight=copies, **parameters)
    repeated = model(X.repeat(copies, axis=0), y.repeat(copies), **parameters)
    assert weighted.objective == pytest.approx(repeated.objective, rel=1e-8)
    assert_same_function(repeated, weighted, PROBES)
    assert len(weighted.dual_coef) == len(y)
    assert copies[weighted.support].all()


@every_model
@every_method
def test_precomputed_and_callable_kernels_match_the_built_in_one(model, method):
    X, y, parameters = problem_for(model, seed=8)
    rbf = svm.RBF(gamma=0.7)

    def by_hand(A, B):
        return np.exp(-0.7 * ((A[:, None] - B) ** 2).sum(axis=2))

    fit = model(X, y, kernel=rbf, **parameters)
    assert_same_function(fit, model(X, y, kernel=by_hand, method=method, **parameters), PROBES)
    given = model(rbf(X, X), y, kernel=svm.Precomputed(), method=method, **parameters)
    values = given.decision_function(rbf(PROBES, X))
    np.testing.assert_allclose(values, fit.decision_function(PROBES), atol=1e-6)


@every_model
def test_a_sigmoid_kernel_that_is_valid_on_the_data_works_by_all_methods(model):
    X = np.eye(12) + np.random.default_rng(0).normal(scale=0.05, size=(12, 12))
    y, parameters = np.resize([1.0, -1.0], 12), problem_for(model, seed=0)[2]
    assert svm.compare(model, X, y, kernel=svm.Sigmoid(0.5, 0), **parameters).agree


@every_model
@every_method
@each("scale", [1e-6, 1e6])
def test_support_sets_do_not_depend_on_the_scale_of_the_data(model, method, scale):
    X, y, parameters = problem_for(model, seed=9)
    fit = model(X, y, **parameters)
    target_scale = scale**0.5 if model in REGRESSIONS else 1
    factors = {"C": target_scale / scale**2, "epsilon": target_scale, "nu": 1}
    rescaled = {name: value * factors[name] for name, value in parameters.items()}
    other = model(X * scale, y * target_scale, method=method, **rescaled)
    assert (list(other.free), list(other.bounded)) == (list(fit.free), list(fit.bounded))


@every_model
@every_method
@each("kernel", [svm.Linear(), svm.RBF(gamma=0.7)])
def test_shifting_the_data_changes_nothing(model, method, kernel):
    X, y, parameters = problem_for(model, seed=10)
    fit = model(X, y, kernel=kernel, **parameters)
    shifted = model(X + 1e6, y, kernel=kernel, method=method, **parameters)
    values = shifted.decision_function(PROBES + 1e6)
    np.testing.assert_allclose(values, fit.decision_function(PROBES), atol=1e-6)


@every_model
@every_method
def test_the_attributes_describe_the_same_function(model, method):
    X, y, parameters = problem_for(model, seed=11)
    X = X + 3
    fit = model(X, y, method=method, **parameters)
    f = fit.decision_function(X)
    np.testing.assert_allclose(X @ fit.w + fit.b, f, atol=1e-8)
    np.testing.assert_allclose(X @ X.T @ fit.dual_coef + fit.b, f, atol=1e-6)
    if model in REGRESSIONS:
        np.testing.assert_array_equal(fit.alpha_plus - fit.alpha_minus, fit.dual_coef)
        np.testing.assert_allclose(fit.slack, np.maximum(abs(y - f) - fit.epsilon, 0), atol=1e-6)
    else:
        np.testing.assert_array_equal(y * fit.alpha, fit.dual_coef)
        np.testing.assert_allclose(fit.slack, np.maximum(fit.rho - y * f, 0), atol=1e-6)
        assert fit.margin == pytest.approx(2 * fit.rho / np.linalg.norm(fit.w))


@every_method
@each("nu", [1.01, 3])
def test_nu_svr_above_one_closes_the_tube(method, nu):
    X, y, _ = problem_for(svm.nu_svr, seed=12)
    fit = svm.nu_svr(X, y, C=40, nu=nu, method=method)
    assert fit.epsilon == pytest.approx(0, abs=1e-9)
    assert_same_function(svm.epsilon_svr(X, y, C=1, epsilon=0, method="primal"), fit, PROBES)


@pytest.mark.parametrize("seed", range(6))
def test_nu_svr_is_exact_when_a_huge_cost_closes_the_tube_early(seed):
    X = np.random.default_rng(seed).normal(size=(20, 2))
    fits = [svm.nu_svr(X, X @ [2, -1] + 5, C=1e7, nu=0.3)]
    # At this price the targets' last digit is a visible part of the optimal value.
    with pytest.warns(NotCertifiedWarning, match="float64 precision is the limit"):
        fits.append(svm.nu_svr(X, X @ [2, -1] + 5, C=1e12, nu=0.3))
    for fit in fits:
        assert (*fit.w, fit.b, fit.epsilon) == pytest.approx((2, -1, 5, 0), abs=1e-12)


@every_method
def test_without_free_support_vectors_b_is_the_middle_of_the_flat_optimum(method):
    X, y = datasets.overlapping(20)
    fit = svm.c_svm(X, y, C=0.01, method=method)
    low, high = fit.b_interval
    assert len(fit.free) == 0
    assert fit.b == pytest.approx((low + high) / 2)
    optimal = [fit.certificate(b=b).ok for b in (low - 1e-3, low, high, high + 1e-3)]
    assert optimal == [False, True, True, False]


@every_model
@every_method
def test_each_route_works_with_the_others_taken_away(model, method, monkeypatch):
    X, y, parameters = problem_for(model, seed=13)
    row = MODELS[model]
    for other in {"primal", "dual"} - {method}:
        monkeypatch.setitem(vars(row.formulation), other, None)
    if method == "smo":
        monkeypatch.setattr(cvxpy, "Problem", None)
    else:
        monkeypatch.setitem(vars(row.formulation), "box_qp", None)
        monkeypatch.setattr(driver, "solve", None)
    assert model(X, y, method=method, **parameters).certificate().ok


def test_a_solution_is_immutable_and_owns_its_data():
    X, y = datasets.overlapping()
    fit = svm.c_svm(X, y, kernel=svm.RBF(gamma=1))
    before = fit.decision_function(PROBES)
    X[:] = 0
    for name in ("objective", "b"):
        with pytest.raises((dataclasses.FrozenInstanceError, AttributeError)):
            setattr(fit, name, 0)
    for array in (fit.alpha, fit.dual_coef):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(fit)).decision_function(PROBES), before)


@each("method", ["primal", "dual"])
@every_kernel
def test_the_budgets_multiplier_is_the_cost(method, kernel):
    X, y = datasets.overlapping(40)
    by_cost = svm.c_svm(X, y, C=0.7, kernel=kernel)
    budget = (by_cost.alpha.sum() - (2 / by_cost.margin) ** 2) / 0.7
    by_budget = svm.budget_svm(X, y, budget, kernel=kernel, method=method)
    # A whole interval of C can share one w, so the budget's C is judged by the fit it gives.
    assert_same_function(by_cost, svm.c_svm(X, y, C=by_budget.C, kernel=kernel), PROBES)
    assert theory.equivalent_budget(by_cost) == pytest.approx(budget)
    assert_same_function(by_cost, by_budget, PROBES)
    assert (by_budget.predict(X) != y).sum() <= budget


def test_a_budget_of_zero_is_the_hard_margin():
    X, y = datasets.separable()
    comparison = svm.compare(svm.budget_svm, X, y, 0)
    assert comparison.agree
    assert_same_function(svm.hard_margin(X, y), comparison.solutions["dual"], PROBES)
