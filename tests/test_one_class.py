import numpy as np
import pytest

import svmlearn as svm
from svmlearn import theory
from svmlearn.errors import InputError, NoSolutionError
from tests.problems import each, every_kernel, every_method

X = np.random.default_rng(0).normal(3, 1, size=(40, 2))


@every_method
def test_four_points_on_a_line_by_hand(method):
    fit = svm.one_class([[1], [2], [3], [4]], nu=3 / 8, method=method)
    np.testing.assert_allclose(fit.alpha, [2 / 3, 1 / 3, 0, 0], atol=1e-6)
    assert (fit.rho, fit.b, fit.objective) == pytest.approx((8 / 3, -8 / 3, -8 / 9))
    assert fit.predict([[1], [2], [3]]).tolist() == [-1, 1, 1]


@every_kernel
@each("nu", [0.02, 0.33, 0.5, 1])
def test_the_three_routes_agree_and_nu_lies_between_its_bounds(kernel, nu):
    comparison = svm.compare(svm.one_class, X, nu=nu, kernel=kernel)
    assert comparison.agree
    for fit in comparison.solutions.values():
        assert abs(fit.certificate().gap) < 1e-7
        assert (fit.predict(X) < 0).mean() <= nu <= len(fit.support) / len(X)
        assert theory.nu_property(fit).holds


def test_a_nudged_answer_fails():
    fit = svm.one_class(X, nu=0.33, kernel=svm.RBF(gamma=0.5))
    assert fit.certificate(rho=fit.rho).ok
    assert not fit.certificate(rho=fit.rho * 1.01).ok
    assert not fit.certificate(b=fit.b * 0.99).ok
    assert not fit.certificate(alpha=np.roll(fit.alpha, 1)).ok


@every_method
def test_samples_around_the_origin_have_no_linear_model(method):
    with pytest.raises(NoSolutionError, match="surround the origin"):
        svm.one_class(X - 3, nu=0.2, method=method)


def test_nu_above_one_is_refused():
    with pytest.raises(InputError, match="at most 1"):
        svm.one_class(X, nu=1.2)
