"""The joint multi-class, ranking and potential SVMs."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LinearRegression

import svmlearn as svm
from svmlearn import datasets
from svmlearn.errors import IndefiniteKernelError, InputError, TooLargeError
from tests.problems import assert_same_function, each, every_kernel

both_methods = each("method", ["primal", "dual"])
some_seeds = each("seed", range(3))


def graded(seed, n=18):
    """Samples with grades from 0 to 3, in two groups."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 2))
    return X, np.digitize(X @ [1, -0.5] + rng.normal(0, 0.5, n), [-1, 0, 1]), np.arange(n) % 2


def table(seed, n=30, columns=12):
    """Columns in odd units, of which the first three make the target."""
    rng = np.random.default_rng(seed)
    K = rng.normal(size=(n, columns))
    y = K[:, :3] @ [3, -2, 1] + rng.normal(5, 0.3, n)
    return K * 10 ** rng.uniform(-3, 3, columns) + rng.normal(size=columns), y


def unit_columns(K):
    return datasets.standardise(K) / np.sqrt(len(K))


def assert_certified(comparison):
    assert comparison.agree
    for fit in comparison.solutions.values():
        assert fit.certificate().ok
        assert abs(fit.certificate().gap) < 1e-7


@every_kernel
@each("C", [0.001, 1, 100])
@each("classes", [3, 5])
def test_the_joint_primal_equals_its_dual(kernel, C, classes):
    X, y = datasets.blobs(31, classes=classes)
    assert_certified(svm.compare(svm.multiclass_svm, X, y, C=C, kernel=kernel))


@every_kernel
@each("C", [500, 5000])
def test_the_joint_dual_does_not_stall_on_separable_classes(kernel, C):
    X, y = datasets.blobs(45, noise=0.3)
    assert_certified(svm.compare(svm.multiclass_svm, X, y, C=C, kernel=kernel))


@both_methods
def test_the_joint_attributes_give_the_objective_as_written(method):
    X, y = datasets.blobs(30, noise=1)
    fit, own = (
        svm.multiclass_svm(X + 5, y, C=2, method=method),
        np.eye(3, dtype=bool)[y.astype(int)],
    )
    f = (X + 5) @ fit.w.T + fit.b
    slack = np.maximum(0, 2 - f[own][:, None] + f) * ~own
    np.testing.assert_allclose(fit.decision_function(X + 5), f, atol=1e-8)
    np.testing.assert_allclose(fit.slack, slack, atol=1e-6)
    assert fit.objective == pytest.approx((fit.w**2).sum() / 2 + 2 * slack.sum())
    assert fit.b.sum() == pytest.approx(0, abs=1e-7)
    assert not fit.alpha[own].any()


@both_methods
@every_kernel
@each("C", [0.002, 3])
def test_two_joint_classes_are_the_c_svm_with_the_objective_doubled(method, kernel, C):
    X, y = datasets.overlapping(30)
    joint = svm.multiclass_svm(X, y, C=C, kernel=kernel, method=method)
    binary = svm.c_svm(X, y, C=C, kernel=kernel)
    assert joint.objective == pytest.approx(2 * binary.objective)
    expected = np.outer(binary.decision_function(X), [-1, 1])
    np.testing.assert_allclose(joint.decision_function(X), expected, atol=1e-5)


@both_methods
def test_joint_weights_are_copies_and_labels_are_any(method):
    X, y = datasets.blobs(21, noise=1)
    names, copies = np.array(["ash", "elm", "oak"])[y.astype(int)], np.arange(21) % 4
    weighted = svm.multiclass_svm(X, names, sample_weight=copies, method=method)
    repeated = svm.multiclass_svm(X.repeat(copies, axis=0), y.repeat(copies), method=method)
    assert_same_function(weighted, repeated, X)
    assert list(weighted.predict([[0, 5], [-5, -3], [5, -3]])) == ["ash", "elm", "oak"]
    assert copies[weighted.support].all()


@every_kernel
@each("C", [0.01, 1, 100])
@some_seeds
def test_the_ranking_primal_equals_its_dual(kernel, C, seed):
    assert_certified(svm.compare(svm.ranking_svm, *graded(seed), C=C, kernel=kernel))


@both_methods
@some_seeds
def test_ranking_is_the_c_svm_with_half_the_cost_on_both_signs_of_each_difference(method, seed):
    X, y, groups = graded(seed)
    rows = range(len(y))
    gaps = [X[i] - X[j] for i in rows for j in rows if y[i] > y[j] and groups[i] == groups[j]]
    binary = svm.c_svm([*gaps, *np.negative(gaps)], np.repeat([1, -1], len(gaps)), C=1.5)
    fit = svm.ranking_svm(X, y, groups, C=3, method=method)
    assert (len(fit.pairs), fit.objective) == (len(gaps), pytest.approx(binary.objective))
    np.testing.assert_allclose(fit.w, binary.w, atol=1e-6)
    np.testing.assert_allclose(fit.predict(X + 7), (X + 7) @ binary.w, atol=1e-5)


@each("shape", [(30, 12), (15, 40)])
@each("C", [0.5, 20, np.inf])
@each("epsilon", [0, 0.3, 4, 1000])
def test_the_potential_primal_equals_its_dual(shape, C, epsilon):
    assert_certified(svm.compare(svm.potential_svm, *table(0, *shape), C, epsilon))


@both_methods
@each("epsilon", [0.2, 2, 8])
@some_seeds
def test_the_potential_svm_without_a_cap_is_the_lasso(method, epsilon, seed):
    K, y = table(seed)
    lasso = Lasso(alpha=epsilon / len(y), tol=1e-14).fit(unit_columns(K), y)
    fit = svm.potential_svm(K, y, np.inf, epsilon, method=method)
    np.testing.assert_allclose(fit.alpha, lasso.coef_, atol=1e-6)
    np.testing.assert_allclose(fit.predict(K), lasso.predict(unit_columns(K)), atol=1e-6)
    assert list(fit.support) == list(np.flatnonzero(lasso.coef_))


def test_the_potential_svm_normalises_new_rows_as_it_did_the_old():
    K, y = table(1, n=40)
    expected = LinearRegression().fit(K[:30], y[:30]).predict(K[30:])
    np.testing.assert_allclose(svm.potential_svm(K[:30], y[:30], 1e3, 0).predict(K[30:]), expected)


def test_the_potential_svm_ignores_the_scale_of_a_column_and_a_constant_one():
    K, y = table(2)
    other = np.column_stack([K * np.logspace(-6, 6, 12), np.full(len(y), 3)])
    one, two = svm.potential_svm(K, y, 5, 1), svm.potential_svm(other, y, 5, 1)
    np.testing.assert_allclose(two.alpha, [*one.alpha, 0], atol=1e-6)


def test_the_potential_svm_classifies_with_an_indefinite_matrix():
    X, y = datasets.rings(60)
    K, labels = np.sin(2 * np.linalg.norm(X[:, None] - X, axis=2)), np.where(y > 0, "in", "out")
    assert np.linalg.eigvalsh(K)[0] < -1
    fit = svm.potential_svm(K, labels, 10, 0.1)
    assert fit.certificate().ok
    assert list(fit.predict(K)) == list(labels)


FITS = {
    "joint": lambda: svm.multiclass_svm(*datasets.blobs(30, noise=1)),
    "ranking": lambda: svm.ranking_svm(*graded(0)),
    "potential": lambda: svm.potential_svm(*table(0), 5, 1),
    "lasso": lambda: svm.potential_svm(*table(0), np.inf, 1),
}


@each("name", list(FITS))
def test_a_nudged_multiplier_fails_and_the_tables_print(name):
    fit = FITS[name]()
    assert fit.certificate(alpha=fit.alpha).ok
    assert not fit.certificate(alpha=0.99 * fit.alpha).ok
    assert not fit.certificate(alpha=1.01 * fit.alpha).ok
    assert "objective" in str(fit)
    assert "gap" in str(fit.certificate())


def test_a_nudged_joint_offset_fails_and_a_common_shift_does_not():
    fit = FITS["joint"]()
    assert fit.certificate(b=fit.b + 3).ok
    reach = np.ptp(fit.b_interval, axis=0).sum() + 0.01
    assert not fit.certificate(b=fit.b + np.array([reach, 0, 0])).ok


X3, Y3 = datasets.blobs(12)
BAD = {
    "one class": (lambda: svm.multiclass_svm(X3, 0 * Y3), InputError, "class"),
    "short y": (lambda: svm.multiclass_svm(X3, Y3[1:]), InputError, "11"),
    "NaN": (lambda: svm.multiclass_svm(X3 * np.nan, Y3), InputError, "row 0"),
    "negative C": (lambda: svm.multiclass_svm(X3, Y3, C=-1), InputError, "C must be"),
    "no SMO": (lambda: svm.multiclass_svm(X3, Y3, method="smo"), InputError, "'primal', 'dual'"),
    "many rows": (lambda: svm.multiclass_svm(*datasets.blobs(1500)), TooLargeError, "Use SVC"),
    "indefinite": (
        lambda: svm.multiclass_svm(X3, Y3, kernel=svm.Sigmoid(1, -1)),
        IndefiniteKernelError,
        "eigenvalue",
    ),
    "no preference": (lambda: svm.ranking_svm(X3, Y3, Y3), InputError, "must vary"),
    "short groups": (lambda: svm.ranking_svm(X3, Y3, [1, 2]), InputError, "groups"),
    "no group": (lambda: svm.ranking_svm(X3, Y3, [None, *"a" * 11]), InputError, "row 0"),
    "many pairs": (lambda: svm.ranking_svm(*datasets.noisy_line(300)), TooLargeError, "pairs"),
    "no offset": (lambda: FITS["ranking"]().certificate(b=1), InputError, "no b to replace"),
    "negative epsilon": (lambda: svm.potential_svm(X3, Y3, 1, -1), InputError, "epsilon must"),
    "three words": (lambda: svm.potential_svm(X3, [*"abc"] * 4, 1, 1), InputError, "3 classes"),
    "narrow K": (lambda: FITS["lasso"]().predict(X3), InputError, "2 columns"),
    "large K": (lambda: svm.potential_svm(np.eye(1001), range(1001), 1, 1), TooLargeError, "K"),
}


@each("name", list(BAD))
def test_bad_input_is_named(name):
    call, kind, words = BAD[name]
    with pytest.raises(kind, match=words):
        call()
