"""What matters once a fit takes a while: warm starts, progress, Ctrl-C, threads and memory."""

import _thread
import signal
import tracemalloc

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import svmlearn as svm
from svmlearn import datasets, threads
from svmlearn.errors import InputError
from svmlearn.kernels import Gram
from svmlearn.kernels.single_precision import SinglePrecision
from tests.problems import assert_same_function, each, every_model, problem_for

RBF = svm.RBF(gamma=0.7)


@every_model
@each("rows", [40, 600])
def test_a_warm_start_changes_no_answer(model, rows):
    X, y, parameters = problem_for(model, seed=1, n=rows)
    others = {name: 0.8 * value for name, value in parameters.items()}
    earlier = model(X, y, kernel=svm.RBF(gamma=0.5), **others)
    warm = model(X, y, kernel=RBF, warm_start=earlier, **parameters)
    assert_same_function(model(X, y, kernel=RBF, **parameters), warm, X, tol=1e-6)


def test_a_warm_start_saves_steps_in_a_sweep():
    X, y = datasets.moons(1500, noise=0.4)
    warm = svm.SVC(C=1, warm_start=True).fit(X, y).set_params(C=1.1).fit(X, y)
    assert warm.n_iter_[0] < 0.8 * svm.SVC(C=1.1).fit(X, y).n_iter_[0]


def test_a_warm_start_from_other_rows_is_refused():
    with pytest.raises(InputError, match="same rows"):
        svm.c_svm(*datasets.moons(50), warm_start=svm.c_svm(*datasets.moons(40)))


def test_a_progress_bar_shows_the_gap_and_fills(capsys):
    svm.c_svm(*datasets.moons(900, noise=0.3), kernel=RBF, progress=True)
    shown = capsys.readouterr().err
    assert "gap" in shown
    assert "100%" in shown.split("\r")[-1]


@each(("kernel", "matrix"), [(RBF, SinglePrecision), (svm.Polynomial(3), Gram)])
def test_ctrl_c_ends_a_fit_in_the_round_that_it_comes_and_gives_back_the_threads(
    kernel, matrix, monkeypatch, request
):
    # A job that a shell started in the background ignores Ctrl-C.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    before, blocks, block = threadpool_info(), [], matrix.block

    def interrupted(*arguments):
        blocks.append(_thread.interrupt_main() if len(blocks) == 2 else None)
        return block(*arguments)

    monkeypatch.setattr(matrix, "block", interrupted)
    with pytest.raises(KeyboardInterrupt):
        svm.c_svm(*datasets.moons(5000, noise=0.5), kernel=kernel)
    assert len(blocks) <= 3
    assert threadpool_info() == before


@each("limit", [1, 2])
def test_the_work_gets_as_many_cores_as_numpy_may_use(limit):
    with threadpool_limits(limit), threads.single_threaded_blas() as cores:
        assert cores == limit


def test_prediction_never_holds_the_whole_kernel_matrix():
    fit = svm.c_svm(*datasets.moons(1500, noise=0.6), kernel=RBF)
    new = np.random.default_rng(0).normal(size=(40_000, 2))
    expected = RBF(new[:50], fit.X) @ fit.dual_coef + fit.b
    fit.decision_function(new)
    tracemalloc.start()
    found = fit.decision_function(new)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    np.testing.assert_allclose(found[:50], expected, atol=1e-10)
    assert peak < len(new) * len(fit.support) * 8 / 10
