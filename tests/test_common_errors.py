"""Counterexamples to statements that are common in lecture notes. Each name is the true one."""

import numpy as np
import pytest

import svmlearn as svm
from svmlearn import datasets, theory

TWO_POINTS = [[0], [1]], [0, 2]


def test_large_gamma_makes_rbf_local():
    values = [svm.RBF(gamma=gamma)([[0]], [[1]]).item() for gamma in (0.1, 10)]
    assert values == pytest.approx([0.905, 4.54e-5], rel=1e-3)


def test_large_nu_makes_the_classifier_softer():
    x = np.array([-4, -3, -2, -1, 1, 2, 3, 4])
    fits = [svm.nu_svm(x[:, None], x > 0, nu=eighths / 8) for eighths in (1, 3, 5, 7)]
    assert [8 * theory.nu_property(fit).errors for fit in fits] == [0, 2, 4, 6]


def test_large_nu_narrows_the_tube():
    widths = [svm.nu_svr(*datasets.noisy_line(), C=100, nu=nu).epsilon for nu in (0.1, 0.4, 0.8)]
    assert widths[0] > widths[1] > widths[2]


def test_a_large_budget_widens_the_margin_and_a_large_cost_narrows_it():
    X, y = datasets.overlapping()
    assert svm.budget_svm(X, y, 45).margin > svm.budget_svm(X, y, 30).margin
    assert svm.c_svm(X, y, C=1).margin < svm.c_svm(X, y, C=0.05).margin


def test_a_multiplier_at_its_cap_can_be_on_the_tube():
    fit = svm.epsilon_svr(*TWO_POINTS, C=1, epsilon=0.5)
    assert (list(fit.bounded), list(fit.slack)) == ([0, 1], [0, 0])


def test_b_takes_plus_epsilon_on_the_lower_edge():
    fit = svm.epsilon_svr(*TWO_POINTS, C=2, epsilon=0.5)
    r = np.array(TWO_POINTS[1]) - np.array(TWO_POINTS[0]) @ fit.w
    assert 0 < fit.alpha_minus[0] < 2
    assert (r[0] + 0.5, r[1] - 0.5) == pytest.approx((fit.b, fit.b))


def test_a_gram_matrix_is_only_semi_definite():
    assert np.linalg.eigvalsh(svm.Linear()([[1], [2]], [[1], [2]])) == pytest.approx([0, 5])


def test_the_linear_kernel_is_not_correlation():
    x, z = [1, 2, 3], [3, 2, 1]
    assert (svm.Linear()([x], [z]).item(), np.corrcoef(x, z)[0, 1]) == pytest.approx((10, -1))


@pytest.mark.parametrize("penalty", [0.5, 1, 2, 8])
def test_the_budget_is_not_one_over_lambda(penalty):
    fit = svm.c_svm([[0], [2]], [-1, 1], C=theory.cost_from_lambda(penalty))
    assert theory.equivalent_budget(fit) == pytest.approx(max(0, 2 - 2 / penalty))


def test_the_diagonal_of_the_gram_matrix_is_needed_too():
    near, far = [[0], [1]], [[0], [2]]
    assert svm.Linear()(near, near)[0, 1] == svm.Linear()(far, far)[0, 1]
    assert [svm.hard_margin(X, [-1, 1]).alpha[0] for X in (near, far)] == pytest.approx([2, 0.5])


def test_the_nu_dual_keeps_its_half():
    X, y = datasets.overlapping()
    primal = svm.nu_svm(X, y, nu=0.7, method="primal")
    alpha = svm.nu_svm(X, y, nu=0.7).alpha
    assert primal.objective == pytest.approx(-alpha @ (np.outer(y, y) * (X @ X.T)) @ alpha / 2)
