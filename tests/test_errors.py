"""Where there is no answer, the error names the cause and the way out."""

import re

import numpy as np
import pytest

import svmlearn as svm
from svmlearn import datasets, errors
from tests.problems import each, every_method, every_model, problem_for

X, Y = datasets.overlapping(20)
SIGMOID = svm.Sigmoid(1, 0)


def with_value(array, place, value):
    changed = np.array(array, dtype=object)
    changed[place] = value
    return changed


BAD_INPUT = {
    "X contains NaN in row 3, column 1": lambda: svm.c_svm(with_value(X, (3, 1), np.nan), Y),
    "X contains an infinite value in row 0": lambda: svm.c_svm(with_value(X, 0, np.inf), Y),
    "X must hold real numbers": lambda: svm.c_svm(with_value(X, 0, "tall"), Y),
    "found complex numbers": lambda: svm.c_svm(X + 1j, Y),
    "the same count in every row": lambda: svm.c_svm([[1, 2], [3]], [0, 1]),
    "X.reshape(-1, 1)": lambda: svm.c_svm(X[:, 0], Y),
    "X is empty": lambda: svm.c_svm(X[:0], Y[:0]),
    "y has shape (19,), but X has 20 rows": lambda: svm.c_svm(X, Y[1:]),
    "y has shape (20, 2)": lambda: svm.epsilon_svr(X, X),
    "y contains NaN in row 2": lambda: svm.c_svm(X, np.where(np.arange(20) == 2, np.nan, Y)),
    "y contains NaN in row 4": lambda: svm.epsilon_svr(X, with_value(Y, 4, np.nan)),
    "y has missing labels": lambda: svm.c_svm(X, with_value(Y, 0, None)),
    "only one class ('a')": lambda: svm.c_svm(X, ["a"] * 20),
    "among the rows of positive weight": lambda: svm.c_svm(X, Y, sample_weight=Y > 0),
    "y has 3 classes": lambda: svm.c_svm(X, np.arange(20) % 3),
    "C must be positive, not -1": lambda: svm.c_svm(X, Y, C=-1),
    "C must be positive, not 0": lambda: svm.nu_svr(X, Y, C=0),
    "C must be a finite number, not '1'": lambda: svm.c_svm(X, Y, C="1"),
    "use hard_margin": lambda: svm.c_svm(X, Y, C=np.inf),
    "nu must be a finite number, not nan": lambda: svm.nu_svm(X, Y, nu=np.nan),
    "epsilon must be zero or positive": lambda: svm.epsilon_svr(X, Y, epsilon=-0.1),
    "sample_weight is -1 in row 1": lambda: svm.c_svm(X, Y, sample_weight=Y),
    "sample_weight is zero in every row": lambda: svm.c_svm(X, Y, sample_weight=0 * Y),
    "'primal', 'dual', 'smo', 'textbook', not 'newton'": lambda: svm.c_svm(X, Y, method="newton"),
    "'primal', 'dual', not 'smo'": lambda: svm.budget_svm(X, Y, 9, method="smo"),
    "RBF(gamma=0.5), or a function": lambda: svm.c_svm(X, Y, kernel="rbf"),
    "kernel must be an object": lambda: svm.c_svm(X, Y, kernel=svm.Linear),
    "returned shape ()": lambda: svm.c_svm(X, Y, kernel=lambda x, z: np.sum(x * z)),
    "A kernel takes the samples A and B": lambda: svm.c_svm(X, Y, kernel=lambda x, z: x @ z),
    "square Gram matrix": lambda: svm.c_svm(X, Y, kernel=svm.Precomputed()),
    "not symmetric": lambda: svm.c_svm(np.triu(X @ X.T), Y, kernel=svm.Precomputed()),
    "Standardise X": lambda: svm.c_svm(X * 1e60, Y, kernel=svm.Polynomial(9)),
    "exactly one of gamma and sigma": lambda: svm.RBF(gamma=1, sigma=1),
    "degree must be a whole number": lambda: svm.Polynomial(2.5),
    "X has 1 features, but the model was fitted on 2": lambda: svm.c_svm(X, Y).predict(X[:, :1]),
    "compare takes a model function first": lambda: svm.compare(X, Y),
    "leave out the method": lambda: svm.compare(svm.c_svm, X, Y, method="smo"),
}


@each("message", BAD_INPUT)
def test_bad_input_is_named(message):
    with pytest.raises(errors.InputError, match=re.escape(message)) as caught:
        BAD_INPUT[message]()
    assert isinstance(caught.value, ValueError)
    assert str(caught.value).isascii()


@every_method
@pytest.mark.parametrize(
    ("points", "labels", "kernel"),
    [
        (X, Y, svm.Linear()),
        ([[0, 0], [2, 0], [1, 0], [1, 1]], [1, 1, 0, 0], svm.Linear()),
        ([[0], [1], [1]], [0, 0, 1], svm.RBF(gamma=1)),
    ],
    ids=["overlapping", "touching", "one point with both labels"],
)
def test_the_hard_margin_refuses_inseparable_data(method, points, labels, kernel):
    with pytest.raises(errors.NoSolutionError, match=r"not separable.*c_svm"):
        svm.hard_margin(points, labels, kernel=kernel, method=method)


@every_method
@each("nu", [0.01, 0.9])
def test_the_range_quoted_for_nu_is_usable_and_tight(method, nu):
    X, y = datasets.imbalanced(60, share=1 / 3)
    with pytest.raises(errors.NoSolutionError, match=f"nu={nu} is too") as caught:
        svm.nu_svm(X, y, nu=nu, method=method)
    low, high = map(float, re.search(r"([\d.]+) < nu <= (\d\.\d+)", str(caught.value)).groups())
    for inside, outside in ((low + 1e-3, low - 1e-3), (high, high + 1e-3)):
        assert svm.nu_svm(X, y, nu=inside, method=method).rho > 0
        with pytest.raises(errors.NoSolutionError):
            svm.nu_svm(X, y, nu=outside, method=method)


def test_a_margin_below_round_off_is_refused_not_returned():
    with pytest.raises(errors.NoSolutionError, match="cannot be told from zero"):
        svm.nu_svm(*datasets.overlapping(200), nu=0.01, kernel=svm.RBF(gamma=0.01))


def test_says_when_no_nu_works():
    with pytest.raises(errors.NoSolutionError, match="No nu gives a classifier"):
        svm.nu_svm([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, 0, 0])


@each("method", ["primal", "dual"])
def test_a_budget_outside_its_range_is_refused(method):
    points, labels = [[0], [4], [2], [6]], [0, 0, 1, 1]
    with pytest.raises(errors.NoSolutionError, match=r"2\.667 <= budget < 4"):
        svm.budget_svm(points, labels, 2, method=method)
    with pytest.raises(errors.NoSolutionError, match="below 4"):
        svm.budget_svm(points, labels, 4, method=method)


@every_model
@each("method", ["primal", "dual"])
def test_cvxpy_refuses_an_indefinite_kernel_and_gives_the_eigenvalue(model, method):
    X, y, parameters = problem_for(model, seed=0)
    eigenvalue = np.linalg.eigvalsh(SIGMOID(X, X))[0]
    with pytest.raises(errors.IndefiniteKernelError, match=f"eigenvalue {eigenvalue:.3g}"):
        model(X, y, kernel=SIGMOID, method=method, **parameters)


@each("model", [svm.c_svm, svm.epsilon_svr, svm.nu_svr])
def test_smo_warns_of_an_indefinite_kernel_and_never_certifies_it(model):
    X, y, parameters = problem_for(model, seed=0)
    with pytest.warns(errors.NotCertifiedWarning, match="Sigmoid.* is indefinite"):
        proof = model(X, y, kernel=SIGMOID, **parameters).certificate()
    assert not proof.ok
    assert max(proof.residuals.values()) < 1e-9


@each("model", [svm.hard_margin, svm.nu_svm])
def test_no_margin_under_an_indefinite_kernel_blames_the_kernel(model):
    X, y = datasets.rings(40)
    with pytest.raises(errors.IndefiniteKernelError, match="indefinite"):
        model(X, y, kernel=svm.Sigmoid(3, 1))


def test_a_valid_gram_matrix_kept_in_float32_is_accepted():
    K = (X @ X.T).astype(np.float32)
    assert svm.c_svm(K, Y, kernel=svm.Precomputed()).certificate().ok


@each("method", ["primal", "dual"])
def test_cvxpy_refuses_a_large_problem_before_forming_its_gram_matrix(method):
    def kernel(A, B):
        assert len(A) * len(B) < 10_000
        return A @ B.T

    with pytest.raises(errors.TooLargeError, match=r"at most 1000 rows.*method='smo'"):
        svm.c_svm(*datasets.overlapping(1001), kernel=kernel, method=method)
