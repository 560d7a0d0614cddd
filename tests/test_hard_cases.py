"""Inputs on which LIBSVM hangs or is silently wrong. Expected values are from 120-digit solves."""

import warnings

import numpy as np
import pytest
from scipy.sparse import csr_array

import svmlearn as svm
from svmlearn import theory
from svmlearn.errors import NotCertifiedWarning, SolverError
from tests.hard_cases import CASES, fitted, values
from tests.problems import each, every_method


def expecting(key):
    return each("name", sorted(name for name, case in CASES.items() if key in case["expect"]))


def error_and_certificate(name, method):
    with warnings.catch_warnings(action="ignore", category=NotCertifiedWarning):
        model, expect = fitted(name, method=method), CASES[name]["expect"]
    error = abs(values(model, name) - expect["decision"]).max() / expect["atol"]
    return error, model.solutions_[0].certificate()


@expecting("decision")
def test_smo_is_right(name):
    error, certificate = error_and_certificate(name, "smo")
    assert error <= 1
    assert certificate.ok or certificate.precision_limited


@expecting("decision")
@each("method", ["primal", "dual"])
def test_cvxpy_is_right_or_says_that_it_is_not(name, method):
    try:
        error, certificate = error_and_certificate(name, method)
    except SolverError as failure:
        assert "method='smo'" in str(failure)
    else:
        assert error <= 1 or not certificate.ok


@expecting("raises")
@every_method
def test_the_error_mentions_the_cause(name, method):
    with pytest.raises(ValueError) as caught:
        fitted(name, method=method)
    assert all(word in str(caught.value) for word in CASES[name]["expect"]["message_mentions"])


def test_a_thin_gap_is_separable():
    case = CASES["hard_margin_thin_gap"]
    assert theory.is_separable(case["X"], case["y"])


@each("form", [np.array, csr_array])
def test_constant_features_have_no_variance(form):
    model = fitted("gamma_scale_constant_X", form)
    assert model.solutions_[0].kernel.gamma == 1
    np.testing.assert_allclose(values(model, "gamma_scale_constant_X"), -1)


@every_method
@each("name", ["nu_at_maximum", "oneclass_nu_one"])
def test_the_top_of_nus_range_gives_a_finite_optimum(name, method):
    model = fitted(name, method=method)
    assert np.isfinite(values(model, name)).all()
    assert model.solutions_[0].certificate().ok


def test_class_weight_acts_in_the_nu_classifier():
    case = CASES["nusvc_class_weight"]
    _, index, counts = np.unique(case["y"], return_inverse=True, return_counts=True)
    by_row = svm.NuSVC(nu=0.1, gamma=0.5).fit(
        case["X"], case["y"], (len(index) / 2 / counts)[index]
    )
    by_class = values(fitted(case["name"]), case["name"])
    np.testing.assert_allclose(by_class, values(by_row, case["name"]), atol=1e-8)


@every_method
def test_points_on_a_one_class_boundary_are_inliers(method):
    name = "oneclass_outlier_fraction"
    assert (fitted(name, method=method).predict(CASES[name]["X"]) == 1).all()


def test_a_tied_vote_goes_to_the_summed_values():
    model = fitted("ovo_ties")
    assert model.predict(CASES["ovo_ties"]["X_test"]).tolist() == [1, 1, 1, 2, 1, 2]
    assert values(model, "ovo_ties").argmax(axis=1).tolist() == [1, 1, 1, 2, 1, 2]


def test_an_indefinite_kernel_is_named_and_never_certified():
    with pytest.warns(NotCertifiedWarning, match="Sigmoid"):
        model = fitted("sigmoid_indefinite")
    case = CASES["sigmoid_indefinite"]
    assert not svm.certify(model, case["X"], case["y"]).ok


def test_sparse_rows_with_long_indices_are_like_dense_ones():
    def long_indexed(X):
        X = csr_array(X)
        X.indices, X.indptr = X.indices.astype(np.int64), X.indptr.astype(np.int64)
        return X

    name = "sparse_int64"
    dense, X = fitted(name), long_indexed(CASES[name]["X"])
    np.testing.assert_allclose(values(fitted(name, long_indexed), name), values(dense, name))
    np.testing.assert_allclose(dense.decision_function(X), values(dense, name))


def test_a_tube_that_holds_every_target_warns():
    with pytest.warns(UserWarning, match="too wide"):
        predicted = values(fitted("svr_no_support_vectors"), "svr_no_support_vectors")
    assert 2.92278 <= predicted.min() == predicted.max() <= 3.07928


@each("form", [np.array, csr_array])
def test_a_class_of_weight_zero_is_left_out(form):
    case, model = CASES["zero_weight_class"], fitted("zero_weight_class", form)
    y, predicted = np.array(case["y"]), model.predict(case["X"])
    assert model.classes_.tolist() == [1, 2]
    np.testing.assert_array_equal(predicted[y > 0], y[y > 0])
    np.testing.assert_array_equal(values(model, case["name"]) >= 0, predicted == 2)


def test_rows_of_weight_zero_keep_their_index():
    model, X = fitted("zero_weight_support"), np.array(CASES["zero_weight_support"]["X"])
    np.testing.assert_array_equal(X[model.support_], model.support_vectors_)
    expected = [10, 12, 13, 15, 19, 20, 22, 24, 25, 27, 28, 29, 30, 31, 33, 35, 37, 38, 39]
    assert sorted(model.support_) == expected
