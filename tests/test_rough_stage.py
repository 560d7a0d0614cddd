"""The float32 stage of a large fit: it may only ever change the time that a fit takes."""

import tracemalloc

import numpy as np
import pytest
import sklearn.svm
from sklearn.datasets import make_classification
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import rbf_kernel

import svmlearn as svm
from svmlearn import datasets, threads
from svmlearn.course.warm_up import compile_solver
from svmlearn.errors import NotCertifiedWarning
from svmlearn.kernels import gram_of, layouts, single_precision
from svmlearn.smo import BoxQP, Run, engine, run
from svmlearn.smo.rough import descent, loops, newton
from svmlearn.smo.rough.newton import newton_point
from svmlearn.smo.rough.stored import solve_stored
from tests.problems import assert_same_function, each, every_model, problem_for

RBF = svm.RBF(gamma=0.7)


def table(shape, rows=2400):
    """X, and a noisy function of it."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 6))
    if shape == "repeated rows":
        X = X.round().clip(-1, 1)
    if shape == "far rows":
        X[:5] *= 25
    if shape == "far clusters":  # Here float32 loses three digits of every value.
        X += rng.choice([-30, 30], size=(rows, 1))
    f = np.sin(2 * X[:, 0]) + np.sin(X[:, 1]) + 0.3 * rng.normal(size=rows)
    order = np.argsort(f) if shape == "sorted" else np.arange(rows)
    return X[order], f[order]


def random_block(seed, groups, n=60):
    rng = np.random.default_rng(seed)
    K = rbf_kernel(rng.normal(size=(n, 3)), gamma=0.5).astype(np.float32)
    t, sign, cap = rng.normal(size=n), np.resize([1.0, -1.0], n), rng.uniform(1, 20, n)
    qp = BoxQP.balanced(t, sign, cap) if groups == 1 else BoxQP.two_sided(t, sign, cap, 100)
    return K, qp


def worst_pair(qp, K, beta):
    gradient = qp.t - K.astype(float) @ beta
    allowed = np.outer(beta < qp.high, beta > qp.low) & np.equal.outer(qp.group, qp.group)
    return np.subtract.outer(gradient, gradient)[allowed].max()


def assert_feasible(qp, beta, start):
    assert ((qp.low <= beta) & (beta <= qp.high)).all()
    np.testing.assert_allclose(np.bincount(qp.group, beta - start), 0, atol=1e-11)


@each("gamma", [1e-3, 0.5, 30])
def test_float32_values_and_sums_have_six_digits(gamma):
    rng = np.random.default_rng(1)
    X, coef = rng.normal(size=(1300, 4)), 1e40 * rng.normal(size=700)
    rows, columns = rng.integers(len(X), size=(2, 700))
    rough, K = gram_of(svm.RBF(gamma=gamma), X, np.ones(1300)).rough(), rbf_kernel(X, gamma=gamma)
    allowed = 1e-6 * rough.reach[rows]
    block = rough.block(rows, np.empty(700**2, np.float32))
    assert (abs(block - K[rows][:, rows]).max(axis=1) <= allowed).all()
    error = rough.multiplier(rows)(columns, coef) - K[rows][:, columns] @ coef
    assert (abs(error) <= allowed * np.linalg.norm(coef)).all()


def test_ranks_sort_as_the_merits_do_and_end_in_the_place():
    merits = np.float32([-1e30, -2, -1.99, -1e-20, 0, 1e-20, 1.99, 2, 1e30])
    places = np.linspace(loops.PLACES - 1, 0, len(merits)).astype(int)
    ranks = np.array([*map(loops._ranked, merits, places)], np.int64)
    assert (np.diff(ranks) > 0).all()
    assert list(ranks % loops.PLACES) == list(places)


@each("groups", [1, 2])
@each("seed", range(3))
def test_a_stored_block_is_solved_to_its_target(groups, seed):
    K, qp = random_block(seed, groups)
    start, gradient = qp.start.copy(), qp.t - K @ qp.start
    assert solve_stored(qp, K, gradient, 1e-4, Run(), may_shrink=False)
    assert_feasible(qp, qp.start, start)
    assert worst_pair(qp, K, qp.start) <= 1e-4
    np.testing.assert_allclose(gradient, qp.t - K @ qp.start, atol=1e-10)


@each("groups", [1, 2])
@each("seed", range(3))
def test_newtons_point_is_feasible_and_better(groups, seed):
    K, qp = random_block(seed, groups, n=200)
    start = qp.start.copy()
    solve_stored(qp, K, qp.t - K @ start, 0.5, Run(), may_shrink=False)
    beta = qp.start
    point = newton_point(qp, K, beta, qp.t - K @ beta)
    assert_feasible(qp, point, start)
    assert qp.t @ point - point @ K @ point / 2 > qp.t @ beta - beta @ K @ beta / 2


def test_newtons_point_holds_at_their_bounds_all_that_would_leave_the_box():
    K, t, box = np.eye(40, dtype=np.float32), np.zeros(40), np.full(40, 1.0)
    t[:5], t[5:8] = 3, -3
    qp = BoxQP(t, -box, box, np.zeros(40, np.intp), np.zeros(40))
    expected = np.r_[np.ones(5), -np.ones(3), np.full(32, -2 / 32)]
    np.testing.assert_allclose(newton_point(qp, K, qp.start, t), expected, atol=1e-6)


@every_model
def test_an_exact_fit_is_the_same_without_it(model, monkeypatch):
    X, y, parameters = problem_for(model, seed=4, n=1200)
    fit = model(X, y, kernel=RBF, **parameters)
    monkeypatch.setattr(layouts.RBFGram, "rough", lambda _: None)
    assert_same_function(model(X, y, kernel=RBF, **parameters), fit, X, tol=1e-7)


@each("shape", ["plain", "sorted", "repeated rows", "far rows", "far clusters"])
@each(
    ("name", "arguments"),
    [
        ("SVC", {"C": 30}),
        ("NuSVC", {"nu": 0.6}),
        ("SVR", {"C": 3}),
        ("NuSVR", {"nu": 0.3}),
        ("OneClassSVM", {"nu": 0.2}),
    ],
)
def test_an_estimator_is_certified_and_no_less_exact_than_libsvm(shape, name, arguments):
    X, f = table(shape)
    y = f > 0 if name.endswith("C") else f
    ours, theirs = (getattr(m, name)(gamma=0.2, **arguments).fit(X, y) for m in (svm, sklearn.svm))
    proof = svm.certify(ours, X, y, tol=1e-3)
    assert proof.ok
    assert proof.gap <= svm.certify(theirs, X, y).gap


@each("scale", [1e-40, 1])
def test_it_finishes_an_ordinary_fit_by_itself_even_below_the_range_of_float32(scale, monkeypatch):
    X, f = table("plain")
    monkeypatch.setattr(engine, "_solve_in_blocks", None)
    model = svm.NuSVR(C=scale)
    assert model.fit(X, scale * f).solutions_[0].certificate(tol=1e-3).ok


def test_sums_that_float32_gets_wrong_are_found_and_corrected(monkeypatch):
    X, f = table("far clusters")
    model = svm.SVC(C=100, gamma=0.5)
    assert model.fit(X, f > 0).solutions_[0].certificate(tol=1e-3).ok
    monkeypatch.setattr(descent.Descent, "_exact", lambda self, rows: self.product[rows])
    with pytest.warns(NotCertifiedWarning):
        model.fit(X, f > 0)


def test_max_iter_counts_its_steps():
    X, f = table("plain")
    with pytest.warns((ConvergenceWarning, NotCertifiedWarning)):
        assert svm.SVR(max_iter=300).fit(X, f).n_iter_ == 300


@each("kernel", ["rbf", "poly", 1 * svm.RBF(gamma=0.05)])
def test_cache_size_bounds_the_memory_and_changes_no_answer(kernel, monkeypatch):
    X, y = make_classification(3000, 20, flip_y=0.5, random_state=0)
    monkeypatch.setattr(run, "SMALLEST_SIDE", 600)
    monkeypatch.setattr(layouts.CostlyGram, "tile", 300)
    monkeypatch.setattr(threads, "SERIAL_CHUNK", 300)

    def fitted(megabytes):
        tracemalloc.start()
        model = svm.SVC(C=3, gamma=0.05, kernel=kernel, cache_size=megabytes).fit(X, y)
        peak = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        return model.decision_function(X), peak

    (ample, most), (tight, least) = fitted(1000), fitted(12)
    np.testing.assert_allclose(tight, ample, atol=5e-3)
    assert least < 12 + 12 < most  # The data, their copies and the certificate take under 12 MB.


@each("size", [0, -1, None, np.inf, np.nan])
def test_any_cache_size_is_still_accepted(size):
    X, y = datasets.moons(1200, noise=0.3)
    assert svm.SVC(cache_size=size).fit(X, y).solutions_[0].certificate().ok


@each("piece", ["_fill", "_add_sums"])
def test_a_bug_in_the_float32_kernel_changes_no_answer(piece, monkeypatch):
    X, f = table("plain")
    expected, right = svm.SVR().fit(X, f).predict(X), getattr(single_precision, piece)

    def wrong(*arguments):
        right(*arguments)
        arguments[-1][...] *= 1.01

    monkeypatch.setattr(single_precision, piece, wrong)
    np.testing.assert_allclose(svm.SVR().fit(X, f).predict(X), expected, atol=3e-3)


def test_the_warm_up_runs_every_compiled_function_of_this_stage(monkeypatch):
    called = []

    def noting(module, name):
        right = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: called.append(name) or right(*given))
        return name

    names = {noting(loops, n) for n in ("survey", "find_champions", "subtract_rows", "pair_steps")}
    names |= {noting(single_precision, "_fill"), noting(single_precision, "_add_sums")}
    names.add(noting(newton, "gather"))
    compile_solver()
    assert set(called) == names
