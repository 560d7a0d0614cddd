"""The reference layer by itself, and the certificate's independence of the solvers."""

import sys

import numpy as np
import pytest
from scipy.sparse import csr_array

import svmlearn as svm
from svmlearn import compiling, datasets, reference
from svmlearn.errors import NotCertifiedWarning, TooLargeError
from svmlearn.kernels import Gram, LinearGram, exponential, functions, layouts
from svmlearn.reference import certificate, routes
from tests.problems import assert_same_function, each, every_kernel, every_model, problem_for

RBF = svm.RBF(gamma=0.7)


@every_model
@each("method", ["primal", "dual", "textbook"])
def test_the_layer_solves_and_certifies_with_none_of_the_numerics(model, method):
    X, y, parameters = problem_for(model, seed=2, n=20)
    formulation = getattr(reference, model.__name__.upper())
    problem = formulation.kind(formulation, parameters, RBF, X, 1.0 * y, np.ones(len(y)))
    answer, _ = routes.solve(problem, method, reference.kernels.rbf(X, X, 0.7))
    proof = certificate.certify(problem, answer, tol=1e-3)  # Clarabel's defaults, unscaled
    assert proof.ok
    assert proof.dual == pytest.approx(model(X, y, kernel=RBF, **parameters).objective, rel=1e-4)


@every_model
@every_kernel
def test_the_textbook_method_is_certified_without_the_engine(model, kernel, monkeypatch):
    X, y, parameters = problem_for(model, seed=5, n=30)
    expected = model(X, y, kernel=kernel, **parameters)
    monkeypatch.setattr(svm.models.driver, "solve", None)
    fit = model(X, y, kernel=kernel, method="textbook", **parameters)
    assert fit.certificate().ok
    assert_same_function(expected, fit, X)
    assert list(fit.support) == list(expected.support)


def test_the_textbook_method_has_a_limit_and_says_when_it_ran_out(monkeypatch):
    with pytest.raises(TooLargeError, match=r"at most 200 rows.*method='smo'"):
        svm.c_svm(*datasets.moons(201), method="textbook")
    monkeypatch.setattr(routes, "MOST_STEPS", 3)
    with pytest.warns(NotCertifiedWarning, match="use method='smo'"):
        svm.c_svm(*datasets.moons(50), method="textbook")


def scaled(right):
    return lambda *arguments: 1.01 * right(*arguments)


def spoils_last(right):
    """For functions that write into their last argument."""

    def wrong(*arguments):
        right(*arguments)
        arguments[-1][...] *= 1.01

    return wrong


def first_scaled(right):
    return lambda *arguments: (1.01 * (both := right(*arguments))[0], both[1])


def tiles_scaled(right):
    return lambda *arguments: scaled(right(*arguments))


BUGS = {
    "RBF": (functions.RBF, "evaluate", scaled, RBF, 60),
    "polynomial": (functions.Polynomial, "evaluate", scaled, svm.Polynomial(2), 60),
    "linear, in a sum": (functions.Linear, "evaluate", scaled, svm.Linear() + RBF, 60),
    "linear, composed": (functions.Linear, "evaluate", scaled, svm.Linear().compose(np.sin), 60),
    "distances": (functions, "_squared_distances", scaled, RBF, 60),
    "compiled distances": (exponential, "add_squared_differences", spoils_last, RBF, 60),
    "tiles": (Gram, "_tiles", tiles_scaled, RBF, 60),
    "blocks": (Gram, "block", scaled, RBF, 60),
    "stored tiles": (layouts, "_tiles_of", tiles_scaled, 2 * RBF, 60),
    "centring": (LinearGram, "_shifted", scaled, svm.Linear(), 60),
    "linear sums": (LinearGram, "times", scaled, svm.Linear(), 1200),
    "running sums": (Gram, "_products", first_scaled, svm.Polynomial(2), 1200),
    "expansion": (layouts.RBFGram, "_expand", scaled, RBF, 1200),
    "fast exponential": (exponential, "add_exponential_sums", spoils_last, RBF, 1200),
}


@each("piece", BUGS)
def test_a_bug_in_the_solvers_kernel_code_fails_the_certificate(piece, monkeypatch):
    owner, name, spoil, kernel, rows = BUGS[piece]
    X, y = datasets.moons(rows, noise=0.3)
    monkeypatch.setattr(compiling, "PATIENCE", 0)
    assert svm.c_svm(X, y, kernel=kernel).certificate().ok
    monkeypatch.setattr(owner, name, spoil(getattr(owner, name)))
    with pytest.warns(NotCertifiedWarning):
        assert not svm.c_svm(X, y, kernel=kernel).certificate().ok


def test_a_bug_in_the_running_sums_is_noticed_while_an_estimator_fits(monkeypatch):
    monkeypatch.setattr(layouts.RBFGram, "_sums", scaled(layouts.RBFGram._sums))
    with pytest.warns(NotCertifiedWarning):
        svm.SVC().fit(*datasets.moons(2500, noise=0.3))


@each("kernel", [svm.Linear(), svm.Polynomial(2), RBF, RBF * svm.Polynomial(2).compose(abs)])
@each("table", [np.asarray, csr_array])
def test_the_certificate_runs_no_code_of_the_solvers(kernel, table):
    X, y = datasets.moons(40)
    fit, ran = svm.c_svm(table(X), y, kernel=kernel), set()

    def note(frame, event, _):
        ran.add((frame.f_globals["__name__"], frame.f_code.co_name))

    sys.setprofile(note)
    try:
        assert certificate.certify(fit.problem, fit.answer).ok
    finally:
        sys.setprofile(None)
    solvers = ("svmlearn.kernels", "svmlearn.smo", "svmlearn.models", "svmlearn.reference.smo")
    # A kernel object only checks the samples and hands its parameters to the plain formula.
    passing_on = {"formula", "_plain", "<genexpr>", "_pair", "samples", "_mapped", "_name_of"}
    describing = {"__repr__", "valid_by_construction", "wrapper"}
    assert {name for module, name in ran if module.startswith(solvers)} <= passing_on | describing


@each("table", [np.asarray, csr_array])
@each("offset", [0, 1e3, 1.7e9])
def test_the_plain_rbf_keeps_its_digits_far_from_the_origin(table, offset):
    X = np.random.default_rng(0).normal(size=(40, 3))
    X[::2, 0] += offset
    expected = np.exp(-0.3 * ((X[:, None] - X) ** 2).sum(axis=2))
    np.testing.assert_allclose(reference.kernels.rbf(table(X), table(X), 0.3), expected, atol=1e-14)
