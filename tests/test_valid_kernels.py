"""Mercer's condition, the kernel algebra, and kernels on things other than vectors."""

import math
from itertools import product

import cvxpy as cp
import numpy as np
import pytest

import svmlearn as svm
from svmlearn import datasets, theory
from svmlearn.errors import InputError, TooLargeError
from tests.problems import assert_same_function, each, every_kernel, every_method

X, Y = datasets.overlapping(24)
RBF, QUADRATIC = svm.RBF(gamma=0.5), svm.Polynomial(2)


@pytest.mark.parametrize(
    ("kernel", "expected"),
    [
        (RBF + QUADRATIC, RBF(X, X) + QUADRATIC(X, X)),
        (RBF * QUADRATIC, RBF(X, X) * QUADRATIC(X, X)),
        (np.float64(3) * RBF + 2, 3 * RBF(X, X) + 2),
        (RBF.compose(np.sin) * 0.5, RBF(np.sin(X), np.sin(X)) / 2),
        (sum([RBF, RBF, QUADRATIC]), 2 * RBF(X, X) + QUADRATIC(X, X)),
    ],
    ids=lambda value: str(value) if callable(value) else "",
)
def test_sums_products_and_compositions_are_kernels(kernel, expected):
    np.testing.assert_allclose(kernel(X, X), expected)
    spectrum = theory.gram_spectrum(X, kernel=kernel)
    assert spectrum[0] > -1e-12 * spectrum[-1]
    assert svm.compare(svm.c_svm, X, Y, kernel=kernel).agree


def test_tanh_is_not_a_kernel():
    spectrum = theory.gram_spectrum([[1], [2]], kernel=svm.Sigmoid(1, 0))
    assert spectrum[0] == pytest.approx(-0.09, abs=0.005)


def test_a_polynomial_needs_a_whole_degree_and_no_negative_constant():
    x = np.array([[0.0], [1], [4]])
    assert theory.gram_spectrum(x, kernel=svm.Polynomial(2, coef0=-1))[0] < -0.1
    assert theory.gram_spectrum(np.sqrt(1 + x @ x.T))[0] < -0.001


def test_the_shift_moves_every_eigenvalue_and_by_default_just_repairs():
    K = svm.Sigmoid(1, -1)(X, X)
    before = np.linalg.eigvalsh(K)
    np.testing.assert_allclose(theory.gram_spectrum(theory.shift_diagonal(K, 2)), before + 2)
    repaired = theory.shift_diagonal(K)
    assert theory.gram_spectrum(repaired)[0] == pytest.approx(0, abs=1e-12)
    assert svm.compare(svm.c_svm, repaired, Y, kernel=svm.Precomputed()).agree


@each("e", [0.05, 1, 20])
def test_the_hard_margin_on_a_shifted_matrix_is_the_squared_slack_svm(e):
    w, b = cp.Variable(2), cp.Variable()
    slack = cp.pos(1 - cp.multiply(Y, X @ w + b))
    value = cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + cp.sum_squares(slack) / (2 * e))).solve()
    fit = svm.hard_margin(theory.shift_diagonal(X @ X.T, e), Y, kernel=svm.Precomputed())
    assert fit.objective == pytest.approx(value, rel=1e-5)
    np.testing.assert_allclose(fit.decision_function(X @ X.T), X @ w.value + b.value, atol=1e-4)


def test_rbf_features_have_length_one_and_a_power_series():
    x = np.linspace(-1, 1, 7)[:, None]
    series = np.hstack([np.exp(-x * x / 2) * x**j / math.factorial(j) ** 0.5 for j in range(20)])
    np.testing.assert_allclose(series @ series.T, RBF(x, x))
    np.testing.assert_allclose(np.diag(RBF(X, X)), 1)


def random_strings(seed, letters="ACGT", n=7):
    rng = np.random.default_rng(seed)
    return ["".join(rng.choice([*letters], rng.integers(0, 14))) for _ in range(n)]


def near_counts(string, k, m, alphabet):
    kmers = [string[i : i + k] for i in range(len(string) - k + 1)]
    words = product(alphabet, repeat=k)
    return [sum(sum(map(str.__ne__, word, kmer)) <= m for kmer in kmers) for word in words]


@pytest.mark.parametrize(("k", "m"), [(1, 0), (2, 0), (2, 1), (3, 1), (4, 2), (3, 3)])
@pytest.mark.parametrize(("letters", "alphabet"), [("ACGTN", "ACGT"), ("xyé", "xyé")])
def test_the_mismatch_kernel_against_every_word(k, m, letters, alphabet):
    A, B = random_strings(k, letters), random_strings(9, letters, n=4)
    left, right = (np.array([near_counts(s, k, m, alphabet) for s in part]) for part in (A, B))
    np.testing.assert_array_equal(svm.Mismatch(k, m, alphabet)(A, B), left @ right.T)


@each("k", [1, 2, 5])
def test_the_spectrum_kernel_counts_pairs_of_equal_kmers(k):
    A = random_strings(k, "ab", n=9)
    kmers = [[s[i : i + k] for i in range(len(s) - k + 1)] for s in A]
    expected = [[sum(u == v for u in one for v in other) for other in kmers] for one in kmers]
    np.testing.assert_array_equal(svm.Spectrum(k)(A, A), expected)


def shared(A, B):
    return np.array([[len(a & b) for b in B] for a in A])


SETTINGS = {
    svm.hard_margin: {},
    svm.c_svm: {},
    svm.nu_svm: {"nu": 0.6},
    svm.budget_svm: {"budget": 1},
    svm.epsilon_svr: {},
    svm.nu_svr: {"C": 5},
    svm.one_class: {},
    svm.multiclass_svm: {},
    svm.ranking_svm: {},
}


@each("model", list(SETTINGS))
@pytest.mark.parametrize(("form", "kernel"), [(str, svm.Spectrum(2)), (frozenset, shared)])
def test_every_model_takes_objects(model, form, kernel):
    words = ["banana", "bandana", "cabana", "savanna", "little", "kettle", "title", "settle"]
    objects, targets = [*map(form, words)], [] if model is svm.one_class else [[1] * 4 + [0] * 4]
    fit = model(objects, *targets, kernel=kernel, **SETTINGS[model])
    table = model(kernel(objects, objects), *targets, kernel=svm.Precomputed(), **SETTINGS[model])
    new = [form("nettle"), form("havana")]
    expected = table.decision_function(kernel(new, objects))
    np.testing.assert_allclose(fit.decision_function(new), expected, atol=1e-6)
    assert fit.certificate().ok


@every_method
def test_strings_fit_alike_by_every_method_and_in_an_estimator(method):
    sequences, classes = (part[::80] for part in datasets.splice())
    kernel = svm.Mismatch(3, 1) * 0.001
    fit = svm.c_svm(sequences, classes == "N", kernel=kernel, method=method)
    assert_same_function(fit, svm.SVC(kernel=kernel).fit(sequences, classes == "N"), sequences)


@every_kernel
def test_a_vector_kernel_refuses_strings(kernel):
    with pytest.raises(InputError, match="number"):
        svm.c_svm(["ab", "cd"], [0, 1], kernel=kernel)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: -1 * RBF, InputError, "zero or positive"),
        (lambda: RBF + svm.Precomputed(), InputError, "combine the Gram matrices"),
        (lambda: RBF.compose(3), InputError, "must be a function"),
        (lambda: RBF.compose(lambda A: A[1:])(X, X), InputError, "23 rows for 24"),
        (lambda: svm.Spectrum(0), InputError, "k must"),
        (lambda: svm.Spectrum(2)(X, X), InputError, "string"),
        (lambda: svm.Spectrum(2)("ACGT", "ACGT"), InputError, "not one str"),
        (lambda: svm.Mismatch(2, 3), InputError, "do not fit"),
        (lambda: svm.Mismatch(20, 6), TooLargeError, "Lower m or k"),
        (lambda: svm.Mismatch(2, 1)(["AC", "acgt"], ["AC"]), InputError, "'a' in row 1"),
        (lambda: theory.gram_spectrum(X), InputError, "square"),
        (lambda: theory.gram_spectrum([[1, 2], [0, 1]]), InputError, "symmetric"),
        (lambda: theory.gram_spectrum(np.ones((6000, 1)), kernel=RBF), TooLargeError, "sample"),
        (lambda: theory.shift_diagonal(np.eye(2), -1), InputError, "e must"),
    ],
)
def test_bad_input_is_named(call, kind, words):
    with pytest.raises(kind, match=words):
        call()
