"""An estimator's kernel function, whether written for scikit-learn or for our first release."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_matrix
from scipy.spatial.distance import cdist
from sklearn import svm as theirs
from sklearn.model_selection import cross_val_score

import svmlearn as svm
from svmlearn.errors import InputError
from tests.problems import each

rng = np.random.default_rng(0)
X = rng.random((45, 3)) + np.eye(3)[np.arange(45) % 3]
Y, K = np.arange(45) % 3, X @ X.T
FRAME = pd.DataFrame(X, columns=list("abc"))
WORDS = np.where(X > 0.8, "high", "low")
RAGGED = [[i % 3, *rng.integers(9, size=2 if i > 34 else i % 4)] for i in range(45)]


def pairwise(k):
    return lambda A, B: [[k(a, b) for b in B] for a in A]


def with_gaps(A, B):
    return np.nan_to_num(A) @ np.nan_to_num(B).T


FOR_SCIKIT_LEARN = {
    "sparse": (csr_matrix(X), lambda A, B: (A @ B.T).toarray()),
    "sparse result": (csr_matrix(X), lambda A, B: A * B.T),
    "words": (WORDS, lambda A, B: (A[:, None] == B).sum(axis=2)),
    "named columns": (FRAME, lambda A, B: A[["a", "b"]].to_numpy() @ B[["a", "b"]].to_numpy().T),
    "mixed frame": (FRAME.assign(w=WORDS[:, 0]), lambda A, B: np.outer(A.w == "low", B.w == "low")),
    "series": (pd.Series(WORDS[:, 0]), lambda A, B: np.outer(A.str.len(), B.str.len())),
    "row numbers": (np.arange(45)[:, None], lambda A, B: K[np.ix_(A[:, 0], B[:, 0])]),
    "flat numbers": (list(range(45)), pairwise(lambda a, b: K[a, b])),
    "dictionaries": (FRAME.to_dict("records"), pairwise(lambda a, b: a["a"] * b["a"])),
    "sequences": (RAGGED, pairwise(lambda a, b: len({*a} & {*b}))),
    "missing values": (np.where(X < 0.1, np.nan, X), with_gaps),
    "images": (X.reshape(45, 3, 1), lambda A, B: np.einsum("aij,bij->ab", A, B)),
    "width from the training set": (X, lambda A, B: np.exp(-cdist(A, B) / B.std())),
}


@each("form", FOR_SCIKIT_LEARN)
@each("name", ["SVC", "SVR", "OneClassSVM"])
def test_a_function_written_for_scikit_learn_gives_its_model(form, name):
    samples, kernel = FOR_SCIKIT_LEARN[form]
    y = Y if name == "SVC" else X[:, 0]
    ours, other = (getattr(m, name)(kernel=kernel, tol=1e-10) for m in (svm, theirs))
    found, expected = (
        getattr(model.fit(samples[:35], y[:35]), "decision_function", model.predict)(samples[35:])
        for model in (ours, other)
    )
    np.testing.assert_allclose(found, expected, atol=1e-4)
    assert all(fit.certificate().ok for fit in ours.solutions_)


@each("form", [csr_matrix, pd.DataFrame, np.ndarray.tolist, np.uint8])
def test_a_function_written_for_the_release_still_gets_arrays_of_floats(form):
    samples = form(20 * X)

    def kernel(A, B):
        return sum(np.outer(A[:, j], B[:, j]) for j in range(3))

    ours, linear = (svm.SVC(kernel=k).fit(samples, Y) for k in (kernel, "linear"))
    np.testing.assert_allclose(
        ours.decision_function(samples), linear.decision_function(samples), atol=1e-6
    )
    assert ours.support_vectors_.shape == (len(ours.support_), 3)


@each("form", ["sparse", "words", "named columns", "sequences"])
def test_such_a_function_serves_wherever_an_estimator_does(form):
    samples, kernel = FOR_SCIKIT_LEARN[form]
    model = svm.SVC(kernel=kernel, probability=True)
    for classifier in (model, svm.PlattScaling(model), svm.MultiClassSVC(kernel=kernel)):
        assert cross_val_score(classifier, samples, Y, cv=2).mean() > 0.55
    for module in (svm, theirs):
        fitted = module.SVC(kernel=kernel, tol=1e-10).fit(samples, Y > 0)
        assert svm.certify(fitted, samples, Y > 0, tol=1e-4).ok


def test_such_a_model_is_pickled_but_not_written_to_a_model_file(tmp_path):
    samples = FOR_SCIKIT_LEARN["missing values"][0]
    model = svm.SVC(kernel=with_gaps).fit(samples, Y)
    again = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(again.predict(samples), model.predict(samples))
    with pytest.raises(InputError, match="kernel function"):
        svm.save_model(model, tmp_path / "m")
    assert model.set_params(kernel="rbf").fit(X, Y).score(X, Y) > 0.9


@each(
    "kernel, words",
    [(lambda A, B: A, "returned shape"), (lambda A: A, "failed"), (lambda A, B: K * np.nan, "NaN")],
)
def test_a_faulty_function_is_named(kernel, words):
    with pytest.raises(InputError, match=words):
        svm.SVC(kernel=kernel).fit(X, Y)
