"""The kernels against scikit-learn's, and the tiled Gram matrix against the whole one."""

import numpy as np
import pytest
from sklearn.metrics import pairwise
from threadpoolctl import threadpool_info

import svmlearn as svm
from svmlearn.kernels import gram_of
from svmlearn.threads import single_threaded_blas
from tests.problems import each, every_kernel

A, B = np.random.default_rng(0).normal(size=(2, 7, 3))


@pytest.mark.parametrize(
    ("kernel", "expected"),
    [
        (svm.Linear(), pairwise.linear_kernel(A, B)),
        (svm.Polynomial(3, 0.5, -1), pairwise.polynomial_kernel(A, B, 3, 0.5, -1)),
        (svm.Polynomial(2), pairwise.polynomial_kernel(A, B, 2, 1, 1)),
        (svm.RBF(gamma=0.3), pairwise.rbf_kernel(A, B, 0.3)),
        (svm.RBF(sigma=2), pairwise.rbf_kernel(A, B, 1 / 8)),
        (svm.Sigmoid(0.2, 0.4), pairwise.sigmoid_kernel(A, B, 0.2, 0.4)),
    ],
    ids=lambda value: str(value) if callable(value) else "",
)
def test_kernel_values(kernel, expected):
    np.testing.assert_allclose(kernel(A, B), expected)


@every_kernel
@each("spread", [1, 1e3])
def test_tiles_and_threads_give_the_plain_product_within_the_stated_round_off(kernel, spread):
    rng = np.random.default_rng(1)
    X, coef = rng.normal(scale=spread, size=(1300, 3)), rng.normal(size=1300)
    gram = gram_of(kernel, X, np.ones(len(X)))
    K = kernel(gram.points, gram.points)
    product, round_off = gram.times_with_round_off(coef)
    assert (abs(product - K.astype(np.longdouble) @ coef) <= 4 * round_off).all()
    assert (round_off <= 1e-13 * (abs(K) @ abs(coef))).all()
    rows = rng.integers(len(X), size=800)
    np.testing.assert_allclose(gram.block(rows), K[rows][:, rows], atol=1e-13 * abs(K).max())


def test_blas_gets_its_threads_back_after_overlapping_uses():
    before = [pool["num_threads"] for pool in threadpool_info()]
    first, second = single_threaded_blas(), single_threaded_blas()
    assert first.__enter__() == second.__enter__()
    first.__exit__(None, None, None)
    second.__exit__(None, None, None)
    assert [pool["num_threads"] for pool in threadpool_info()] == before
