"""The textbook SMO and the engine, on the bare quadratic programme and at scale."""

from itertools import pairwise

import cvxpy as cp
import numpy as np
import pytest

import svmlearn as svm
from svmlearn import datasets
from svmlearn.smo import BoxQP, Run, engine, textbook
from svmlearn.smo.dense import solve_dense
from svmlearn.smo.finish import finish
from svmlearn.smo.pairs import _argmax
from tests.problems import assert_same_function, each, every_kernel, every_model, problem_for


def random_qp(seed, rank, groups):
    rng = np.random.default_rng(seed)
    F, t, cap = rng.normal(size=(14, rank)), rng.normal(size=14), rng.uniform(0.5, 2, 14)
    sign = np.resize([1.0, -1.0], 14)
    return F @ F.T, BoxQP.balanced(t, sign, cap) if groups == 1 else BoxQP.two_sided(
        t, sign, cap, 2
    )


def value(qp, K, beta):
    return beta @ K @ beta / 2 - qp.t @ beta


def optimum_by_cvxpy(qp, K):
    beta = cp.Variable(len(K))
    sums = [cp.sum((beta - qp.start)[qp.group == group]) == 0 for group in set(qp.group)]
    objective = cp.quad_form(beta, cp.psd_wrap(K)) / 2 - qp.t @ beta
    return cp.Problem(cp.Minimize(objective), [qp.low <= beta, beta <= qp.high, *sums]).solve(
        cp.CLARABEL
    )


@each("rank", [2, 14])
@each("groups", [1, 2])
@each("rule", ["most_gain", "steepest", "at_random"])
def test_textbook_steps_stay_feasible_and_descend_to_the_optimum(rank, groups, rule):
    K, qp = random_qp(0, rank, groups)
    rule = textbook.at_random() if rule == "at_random" else getattr(textbook, rule)
    path = [qp.start, *(step.beta for step in textbook.steps(qp, K, rule, tol=1e-6))]
    for before, after in pairwise(path):
        assert np.count_nonzero(after - before) <= 2
        assert (qp.low <= after).all()
        assert (after <= qp.high).all()
        assert value(qp, K, after) <= value(qp, K, before) + 1e-14
    np.testing.assert_allclose(np.bincount(qp.group, path[-1] - qp.start), 0, atol=1e-12)
    assert value(qp, K, path[-1]) == pytest.approx(optimum_by_cvxpy(qp, K), abs=1e-6)


def test_an_uncut_step_gains_violation_squared_over_twice_the_curvature():
    K, qp = random_qp(1, 14, 1)
    step = next(textbook.steps(qp, K))
    curvature = K[step.i, step.i] + K[step.j, step.j] - 2 * K[step.i, step.j]
    assert step.length == step.wanted
    assert -value(qp, K, step.beta) == pytest.approx(step.violation**2 / (2 * curvature))


@each("rank", [0, 1, 3, 14])
@each("groups", [1, 2])
@each("seed", range(3))
def test_the_engine_reaches_the_optimum_even_for_a_singular_matrix(rank, groups, seed):
    K, qp = random_qp(seed, rank, groups)
    assert value(qp, K, solve_dense(qp, K, Run())) == pytest.approx(
        optimum_by_cvxpy(qp, K), abs=1e-6
    )


def test_the_finish_solves_an_unblocked_problem_in_one_step():
    K, t = random_qp(2, 14, 1)[0] + np.eye(14), np.arange(14.0)
    qp = BoxQP(t, np.full(14, -1e3), np.full(14, 1e3), np.arange(14) % 2, np.zeros(14))
    beta = qp.start.copy()
    assert finish(qp, K, beta, t.copy(), np.arange(14), steps=1)
    for group in (0, 1):
        assert np.ptp((t - K @ beta)[group::2]) < 1e-10
        assert abs(beta[group::2].sum()) < 1e-12


@each("values", [[-3.0, -1.5, -2.0], [-1e300, 2.0, 1e-300], [0.5], [-1.0, 0.0, -1e-300]])
def test_the_maximum_of_bits_is_the_maximum_of_floats(values):
    assert _argmax(np.array(values)) == np.argmax(values)


@every_model
@every_kernel
@each("largest", [6000, 16])
def test_working_in_blocks_gives_the_dense_answer(model, kernel, largest, monkeypatch):
    X, y, parameters = problem_for(model, seed=3, n=120)
    dense = model(X, y, kernel=kernel, **parameters)
    monkeypatch.setattr(engine, "DENSE_VARIABLES", 0)
    monkeypatch.setattr(engine, "NEWCOMERS", 8)
    monkeypatch.setattr(engine, "LARGEST_BLOCK", largest)
    assert_same_function(dense, model(X, y, kernel=kernel, **parameters), X, tol=1e-7)


@each("C", [1, 1000])
def test_thousands_of_rows_are_certified(C):
    fit = svm.c_svm(*datasets.moons(4000, noise=0.3), C=C, kernel=svm.RBF(gamma=2))
    assert abs(fit.certificate().gap) < 1e-9
