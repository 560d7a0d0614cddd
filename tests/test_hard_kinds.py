"""Fresh inputs of each kind that the stored hard cases stand for."""

import warnings

import numpy as np
import pytest
from scipy.optimize import linprog

import svmlearn as svm
from svmlearn import datasets, theory
from svmlearn.errors import NoSolutionError, NotCertifiedWarning, SolverError
from tests.problems import assert_same_function, each

every_seed = each("seed", range(4))
quietly = pytest.mark.filterwarnings("ignore::svmlearn.errors.NotCertifiedWarning")


def least_hinge_loss(X, y):
    n, d = X.shape
    margins = -np.column_stack([y[:, None] * X, y, np.eye(n)])
    bounds = [(None, None)] * (d + 1) + [(0, None)] * n
    return linprog(np.r_[np.zeros(d + 1), np.ones(n)], margins, -np.ones(n), bounds=bounds).fun


@quietly
@every_seed
@each("C, size", [(1e6, 1), (1e10, 1), (1, 1e4)])
def test_a_huge_C_or_huge_features_minimise_the_hinge_loss(seed, C, size):
    X, y = datasets.overlapping(70, distance=1.5, seed=seed)
    f = svm.SVC(C=C, kernel="linear").fit(size * X, y).decision_function(size * X)
    assert np.maximum(1 - y * f, 0).sum() == pytest.approx(least_hinge_loss(X, y), rel=1e-4)


@every_seed
@each("kind", [svm.SVC, svm.NuSVC, svm.SVR, svm.NuSVR])
@each("kernel", ["linear", "rbf"])
def test_shifting_the_features_changes_nothing(seed, kind, kernel):
    X, y = datasets.overlapping(50, distance=3, seed=seed)
    shift, method = (
        np.array([1e6, -3e5]),
        "predict" if "SVR" in kind.__name__ else "decision_function",
    )
    near, far = (
        getattr(kind(kernel=kernel, gamma=0.5).fit(Z, y), method)(Z) for Z in (X, X + shift)
    )
    np.testing.assert_allclose(far, near, atol=1e-6)


@quietly
@every_seed
def test_huge_kernel_values_match_their_explicit_features(seed):
    X, y = datasets.moons(40, noise=0.4, seed=seed)
    X, kernel = X * [12, 4] + [20, 0], svm.Polynomial(3, gamma=0.5)
    Phi = theory.polynomial_features(X, kernel)
    implicit, explicit = svm.c_svm(X, y, kernel=kernel), svm.c_svm(Phi, y, method="primal")
    np.testing.assert_allclose(
        np.clip(implicit.decision_function(X), -2, 2),
        np.clip(explicit.decision_function(Phi), -2, 2),
        atol=1e-2,
    )


@every_seed
@each("size", [1e-9, 1e-4, 1e7])
def test_scaling_the_targets_with_C_and_epsilon_scales_the_fit(seed, size):
    X = np.random.default_rng(seed).normal(size=(50, 2))
    y = np.sin(2 * X[:, 0]) + X[:, 1]
    plain, scaled = (svm.SVR(C=5 * k, epsilon=0.1 * k).fit(X, k * y) for k in (1, size))
    np.testing.assert_allclose(scaled.predict(X) / size, plain.predict(X), atol=1e-8)
    np.testing.assert_array_equal(scaled.support_, plain.support_)


@every_seed
def test_tiny_multipliers_keep_their_support_set(seed):
    X, y = datasets.overlapping(50, seed=seed)
    plain, tiny = (svm.SVC(C=k**-2, kernel="linear").fit(k * X, y) for k in (1.0, 1e7))
    np.testing.assert_array_equal(tiny.support_, plain.support_)


@every_seed
def test_nu_works_up_to_both_ends_of_its_range_and_no_further(seed):
    X, y = datasets.overlapping(60, distance=2, seed=seed)
    X, y = X[: 60 - seed * 3], y[: 60 - seed * 3]
    least, most = least_hinge_loss(X, y) / len(y), 2 * min((y > 0).mean(), (y < 0).mean())
    for nu in (least + 1e-3, most):
        assert svm.NuSVC(nu=nu, kernel="linear").fit(X, y).solutions_[0].certificate().ok
    for nu in (least - 1e-3, most + 1e-3):
        with pytest.raises(NoSolutionError, match="nu"):
            svm.NuSVC(nu=nu, kernel="linear").fit(X, y)


@every_seed
@each("kind", [svm.SVC, svm.NuSVC, svm.OneClassSVM])
def test_zero_and_whole_weights_are_missing_and_repeated_rows(seed, kind):
    X, y = datasets.overlapping(50, distance=3, seed=seed)
    copies = np.random.default_rng(seed).integers(0, 4, 50)
    repeated = kind().fit(X.repeat(copies, axis=0), y.repeat(copies))
    assert_same_function(repeated, kind().fit(X, y, sample_weight=copies), X, tol=1e-7)


@every_seed
def test_rows_on_a_grid_with_clashing_labels_are_certified(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, 3, (90, 2)), rng.integers(0, 3, 90)
    for model in (svm.SVC(C=100), svm.SVC(kernel="linear"), svm.SVR(), svm.NuSVR()):
        assert all(fit.certificate().ok for fit in model.fit(X, y).solutions_)


@every_seed
@each("nu", [0.01, 0.1, 0.5])
@each("rows", [80, 2500])
def test_a_one_class_model_flags_at_most_nu_of_its_own_rows(seed, nu, rows):
    X = np.random.default_rng(seed).normal(size=(rows, 6))
    model = svm.OneClassSVM(nu=nu, gamma=0.5 if rows < 100 else 0.1).fit(X)
    flagged = model.predict(X) == -1
    assert flagged.mean() <= nu <= len(model.support_) / rows
    assert [model.predict(X[[i]])[0] == -1 for i in range(40)] == flagged[:40].tolist()


@every_seed
@each("method", ["primal", "dual"])
@each("C, size", [(1e10, 1), (1, 1e5), (1e-9, 1)])
def test_cvxpy_at_the_extremes_is_right_or_says_that_it_is_not(seed, method, C, size):
    X, y = datasets.overlapping(50, distance=1.5, seed=seed)
    with warnings.catch_warnings(action="ignore", category=NotCertifiedWarning):
        exact = svm.c_svm(size * X, y, C=C)
    with warnings.catch_warnings(action="error", category=NotCertifiedWarning):
        try:
            fit = svm.c_svm(size * X, y, C=C, method=method)
        except (NotCertifiedWarning, SolverError) as admission:
            assert method in str(admission)
        else:
            assert fit.objective == pytest.approx(exact.objective, rel=1e-5)
