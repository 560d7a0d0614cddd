"""The certificate and the comparison must be able to say no."""

import dataclasses

import numpy as np
import pytest
from sklearn.svm import SVC

import svmlearn as svm
from svmlearn import datasets
from svmlearn.errors import InputError, NotCertifiedWarning, SolverError
from svmlearn.models import convex
from svmlearn.models.comparison import Comparison
from tests.problems import REGRESSIONS, each, every_method, every_model, problem_for

RBF = svm.RBF(gamma=0.7)


def fitted(model, method="smo"):
    X, y, parameters = problem_for(model, seed=1)
    return model(X, y, kernel=RBF, method=method, **parameters)


@every_model
@every_method
@each("direction", [-1, 1])
def test_fails_when_an_offset_is_nudged(model, method, direction):
    fit, edge = fitted(model, method), "epsilon" if model in REGRESSIONS else "rho"
    for name in ("b", edge):
        assert fit.certificate(**{name: getattr(fit, name)}).ok
        nudged = getattr(fit, name) + direction * 1e-3 * getattr(fit, edge)
        assert not fit.certificate(**{name: nudged}).ok


@every_model
@every_method
def test_fails_when_any_multiplier_is_nudged(model, method):
    fit = fitted(model, method)
    for name in ("alpha_plus", "alpha_minus") if model in REGRESSIONS else ("alpha",):
        alpha = getattr(fit, name)
        assert fit.certificate(**{name: alpha}).ok
        for nudge in 1e-4 * alpha.max() * np.eye(len(alpha)):
            assert not fit.certificate(**{name: alpha + nudge}).ok


@each("model", [svm.hard_margin, svm.c_svm, svm.nu_svm])
def test_fails_for_a_feasible_alpha_that_is_not_optimal(model):
    fit = fitted(model)
    i, j = next((i, j) for i in fit.free for j in fit.free if i < j and (i - j) % 2 == 0)
    alpha, shift = fit.alpha.copy(), 1e-2 * fit.alpha[j]
    alpha[i], alpha[j] = alpha[i] + shift, alpha[j] - shift
    proof = fit.certificate(alpha=alpha)
    assert proof.residuals["stationarity: sum(y alpha) = 0"] < 1e-12
    assert not proof.ok
    assert not proof.precision_limited


def test_names_the_condition_that_fails():
    fit = svm.c_svm([[0], [2]], [-1, 1], C=0.25)

    def failures(**replaced):
        return {name for name, r in fit.certificate(**replaced).residuals.items() if r > 1e-6}

    assert failures(alpha=[0.3, 0.3]) >= {"dual feasibility: alpha <= cap"}
    assert failures(alpha=[-0.1, -0.1]) >= {"dual feasibility: alpha >= 0"}
    assert failures(alpha=[0.2, 0.2]) == {"complementarity: (cap - alpha) xi = 0"}
    assert failures(b=0.5) == {"complementarity: alpha (y f - 1 + xi) = 0"}
    wrong = fit.certificate(b=0.5)
    assert (wrong.primal, wrong.dual, wrong.gap) == pytest.approx((0.5, 0.375, 0.25))


def test_a_multiplier_on_a_row_of_weight_zero_fails():
    fit = svm.hard_margin([[0], [2]], [-1, 1])
    weighted = svm.c_svm([[0], [2], [2]], [-1, 1, 1], sample_weight=[1, 1, 0])
    assert weighted.certificate(alpha=[*fit.alpha, 0]).ok
    assert not weighted.certificate(alpha=[fit.alpha[0], 0, fit.alpha[1]]).ok


def test_judges_an_answer_from_scikit_learn():
    X, y = datasets.overlapping()
    X += 5
    fit, verdicts = svm.c_svm(X, y), []
    for tol in (0.5, 1e-9):
        peer, alpha = SVC(kernel="linear", tol=tol).fit(X, y), np.zeros(len(y))
        alpha[peer.support_] = abs(peer.dual_coef_[0])
        verdicts.append(fit.certificate(alpha=alpha, b=peer.intercept_[0], tol=1e-3).ok)
    assert verdicts == [False, True]


def test_says_when_precision_is_the_limit():
    with pytest.warns(NotCertifiedWarning, match="precision is the limit") as caught:
        fit = svm.c_svm(*datasets.overlapping(), C=1e12)
    assert caught[0].filename == __file__
    assert not fit.certificate().ok


def test_a_huge_cost_on_separable_data_is_certified():
    X, y = datasets.separable()
    assert svm.c_svm(X, y, C=1e14).objective == pytest.approx(svm.hard_margin(X, y).objective)


def test_rejects_a_name_that_the_model_does_not_have():
    with pytest.raises(InputError, match="c_svm has no epsilon"):
        fitted(svm.c_svm).certificate(epsilon=1)


def test_a_comparison_notices_another_objective_or_another_function():
    X, y = datasets.overlapping()
    fit, other = svm.c_svm(X, y), svm.c_svm(X, y, C=0.1)
    same_value = dataclasses.replace(other, objective=fit.objective)
    same_function = dataclasses.replace(fit, objective=fit.objective * 1.0001)
    for impostor in (same_value, same_function):
        comparison = Comparison({"dual": impostor, "smo": fit}, {})
        assert not comparison.agree
        assert "DISAGREE" in str(comparison)


def test_a_comparison_reports_a_route_that_breaks_down(monkeypatch):
    monkeypatch.setitem(convex.CLARABEL, "max_iter", 1)
    with pytest.raises(SolverError, match="method='smo'"):
        svm.c_svm(*datasets.overlapping(), method="dual")
    comparison = svm.compare(svm.c_svm, *datasets.overlapping())
    assert (comparison.agree, list(comparison.solutions)) == (False, ["smo"])
    assert "could not solve the primal" in str(comparison)


def test_a_comparison_says_when_b_was_a_choice():
    assert "not unique" in str(svm.compare(svm.c_svm, [[0], [2]], [-1, 1], C=0.25))
    assert "not unique" not in str(svm.compare(svm.c_svm, [[0], [2]], [-1, 1], C=10))


@every_model
def test_results_print_in_ascii_and_show_as_tables(model):
    X, y, parameters = problem_for(model, seed=0, n=12)
    comparison = svm.compare(model, X, y, kernel=RBF, **parameters)
    fit = comparison.solutions["smo"]
    for result in (fit, fit.certificate(), comparison):
        assert str(result).isascii()
        assert model.__name__ in str(result)
        assert "<table" in result._repr_html_()


def test_a_kernels_name_stays_text_in_html():
    def kernel(A, B):
        return A @ B.T

    kernel.__name__ = "<script>"
    assert "<script>" not in svm.c_svm(*datasets.overlapping(), kernel=kernel)._repr_html_()
