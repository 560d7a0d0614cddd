"""Hyperplanes, hulls and capacity, against linear programmes and brute force."""

from itertools import combinations, product
from math import comb

import cvxpy as cp
import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

import svmlearn as svm
from svmlearn import datasets, theory
from svmlearn.errors import NoSolutionError, TooLargeError
from tests.problems import each

seeds = each("seed", range(5))


def polygon(corners):
    angle = 2 * np.pi * np.arange(corners) / corners
    return np.column_stack([np.cos(angle), np.sin(angle)])


def distance_between_hulls(X, y, cap=1):
    weights = cp.Variable(len(y), nonneg=True)
    constraints = [weights <= cap, *(cp.sum(weights[y == side]) == 1 for side in (-1, 1))]
    return cp.Problem(cp.Minimize(cp.norm((X.T * y) @ weights)), constraints).solve(cp.CLARABEL)


def test_separability_agrees_with_a_linear_programme():
    rng, verdicts = np.random.default_rng(0), set()
    for _ in range(60):
        X, y = rng.normal(size=(10, 4)), np.resize([1, -1], 10)
        margins = y[:, None] * np.column_stack([X, np.ones(10)])
        feasible = linprog(np.zeros(5), -margins, -np.ones(10), bounds=(None, None)).success
        assert theory.is_separable(X, y) == feasible
        verdicts.add(feasible)
    assert verdicts == {True, False}


@each("d", [1, 2, 3, 6])
def test_more_dimensions_separate_more_labellings_as_cover_counted(d):
    _, distances = theory.labelling_distances(np.random.default_rng(d).normal(size=(7, d)))
    assert (distances > 0).sum() == 2 * sum(comb(6, k) for k in range(d + 1))


def test_the_canonical_form_is_the_same_line_with_its_nearest_point_at_one():
    X, _ = datasets.separable()
    w, b = theory.canonical_form([8, 6], 0.5, X)
    assert abs(X @ w + b).min() == pytest.approx(1)
    assert np.append(w, b) / b == pytest.approx([16, 12, 1])
    with pytest.raises(NoSolutionError, match="lies on the hyperplane"):
        theory.canonical_form([1, 0], -X[0, 0], X)


@seeds
def test_no_direction_has_a_wider_margin(seed):
    X, y = datasets.separable(seed=seed)
    heights = X @ polygon(20_000).T
    widest = (heights[y > 0].min(axis=0) - heights[y < 0].max(axis=0)).max()
    assert widest <= svm.hard_margin(X, y).margin + 1e-12 <= widest + 1e-3


@seeds
def test_the_boundary_bisects_the_closest_points_of_the_hulls(seed):
    X, y = datasets.separable(seed=seed)
    plus, minus = theory.closest_points(X, y)
    fit, distance = svm.hard_margin(X, y, method="primal"), np.linalg.norm(plus - minus)
    assert distance == pytest.approx(distance_between_hulls(X, y), rel=1e-6)
    assert fit.w == pytest.approx(2 * (plus - minus) / distance**2)
    assert fit.decision_function([(plus + minus) / 2]) == pytest.approx(0, abs=1e-8)


@seeds
def test_the_nu_svm_joins_the_closest_points_of_the_reduced_hulls(seed):
    X, y = datasets.overlapping(30, seed=seed)
    plus, minus = theory.closest_points(X, y, nu=0.8)
    expected = distance_between_hulls(X, y, cap=2 / (0.8 * 30))
    assert np.linalg.norm(plus - minus) == pytest.approx(expected, rel=1e-6)
    assert svm.nu_svm(X, y, nu=0.8, method="primal").w == pytest.approx(0.4 * (plus - minus))


def test_the_nu_boundary_need_not_bisect():
    X, y = [[-2], [-1], [1], [5]], [-1, -1, 1, 1]
    fit = svm.nu_svm(X, y, nu=3 / 4)
    assert (-fit.b / fit.w[0], np.mean(theory.closest_points(X, y, nu=3 / 4))) == pytest.approx(
        (3 / 2, 1 / 2)
    )


@each("k", [1, 2, 4])
def test_a_hull_capped_at_one_kth_is_the_hull_of_all_means_of_k_points(k):
    X = np.random.default_rng(k).normal(size=(9, 2))
    means = np.array([np.mean(chosen, axis=0) for chosen in combinations(X, k)])
    expected = means[ConvexHull(means).vertices]
    corners = theory.reduced_hull(X, 1 / k)
    first = np.linalg.norm(expected - corners[0], axis=1).argmin()
    np.testing.assert_allclose(corners, np.roll(expected, -first, axis=0))


def test_degenerate_hulls_are_a_segment_or_a_point():
    X = [[0, 0], [0, 1], [0, 5]]
    assert sorted(theory.reduced_hull(X).tolist()) == [[0, 0], [0, 5]]
    assert np.allclose(theory.reduced_hull(X, 1 / 3), [0, 2])


@seeds
def test_the_enclosing_ball_is_the_smallest(seed):
    X, centre = np.random.default_rng(seed).normal(size=(25, 3)) + 100, cp.Variable(3)
    expected = cp.Problem(cp.Minimize(cp.max(cp.norm(X - centre[None, :], axis=1)))).solve(
        cp.CLARABEL
    )
    found, radius = theory.enclosing_ball(X)
    assert radius == pytest.approx(expected, rel=1e-6)
    assert np.linalg.norm(X - found, axis=1).max() == pytest.approx(radius)


def test_the_radius_in_feature_space_is_that_of_the_explicit_features():
    X, kernel = datasets.moons(30)[0], svm.Polynomial(3)
    explicit = theory.enclosing_radius(theory.polynomial_features(X, kernel))
    assert theory.enclosing_radius(X, kernel=kernel) == pytest.approx(explicit)


def test_the_capacity_bound_needs_a_ceiling_not_a_floor():
    assert theory.shatters(polygon(3), 3 / 4)
    assert not theory.shatters(polygon(3), 0.751)
    assert int(1 / (3 / 4) ** 2) + 1 < 3 == theory.shatter_bound(1, 3 / 4, 2)
    assert not theory.shatters(polygon(4), 0)


def test_no_shattered_set_is_larger_than_the_bound():
    rng = np.random.default_rng(0)
    for n, d in product(range(2, 7), range(1, 7)):
        for X in (rng.normal(size=(n, d)), np.eye(n)):
            distance = theory.labelling_distances(X)[1].min()
            if distance > 0:
                assert n <= theory.shatter_bound(theory.enclosing_radius(X), distance, X.shape[1])


def test_the_bound_is_met_by_a_regular_simplex():
    X = np.eye(6)
    distance = theory.labelling_distances(X)[1].min()
    assert theory.shatter_bound(theory.enclosing_radius(X), distance) == 6


def test_too_many_labellings_are_refused():
    with pytest.raises(TooLargeError, match="at most 12"):
        theory.shatters(np.eye(13), 0.1)


def test_the_margin_bound():
    value = theory.margin_bound(0.1, 100, radius=3, distance=1.5, c=0.01, delta=np.exp(-2))
    assert value == pytest.approx(0.1 + 0.01 * np.sqrt(4 * 4.605170186**2 + 2))
