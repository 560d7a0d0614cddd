"""Pickles of the first release, and of this one."""

import copy
import gzip
import pickle
import pickletools
import warnings
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone

import svmlearn as svm
from svmlearn import reference
from tests.problems import each
from tests.released_fits import NOISY, X, described, everything

RELEASED = pickle.loads(
    gzip.decompress((Path(__file__).parent / "cases" / "pickles_v1.gz").read_bytes())
)
# scikit-learn warns about an estimator that another version of it pickled.
pytestmark = pytest.mark.filterwarnings("ignore:Trying to unpickle estimator")


@cache
def fresh():
    with warnings.catch_warnings(action="ignore"):  # The sigmoid kernel is never certified.
        return {name: (model, samples) for name, model, samples in everything()}


def assert_says(model, samples, expected):
    said = described(model, samples)
    assert said.keys() == expected.keys()
    for name, value in expected.items():
        if np.asarray(value).dtype.kind == "f":
            np.testing.assert_allclose(said[name], value, rtol=1e-7, atol=1e-8, err_msg=name)
        else:
            assert said[name] == value, name


@each("name", RELEASED)
def test_a_released_pickle_says_what_it_said_and_can_be_pickled_again(name):
    expected, stored = RELEASED[name]
    loaded = pickle.loads(stored)
    assert_says(*loaded, expected)
    assert_says(*pickle.loads(pickle.dumps(loaded)), expected)


@each("name", RELEASED)
def test_a_new_pickle_is_whole_and_names_none_of_the_packages_insides(name):
    model, samples = fresh()[name]
    stored = pickle.dumps(model)
    assert_says(pickle.loads(stored), samples, described(model, samples))
    assert_says(copy.deepcopy(model), samples, described(model, samples))
    words = {word for _, word, _ in pickletools.genops(stored) if isinstance(word, str)}
    assert not [w for w in words if w.startswith(("svmlearn.models", "svmlearn.reference"))]
    assert not [w for w in words if w.startswith(("svmlearn.kernels", "svmlearn.smo"))]


def test_a_released_estimator_can_warm_start():
    model, _ = pickle.loads(RELEASED["NuSVC rbf"][1])
    before = model.decision_function(X)
    model.set_params(warm_start=True).fit(X, NOISY)
    np.testing.assert_allclose(model.decision_function(X), before, atol=1e-8)


@each("name", ["SVC rbf", "NuSVC linear", "SVC sparse"])
def test_a_released_classifier_can_be_shown_cloned_and_given_probabilities(name):
    model, _ = pickle.loads(RELEASED[name][1])
    assert repr(model) == repr(fresh()[name][0]) == repr(clone(model))
    assert (hasattr(model, "predict_proba"), model.probA_.shape) == (False, (0,))
    assert model.set_params(probability=True).fit(X, NOISY).predict_proba(X).shape == (14, 2)


def test_certificates_comparisons_and_formulations_survive():
    result = svm.compare(svm.nu_svm, X, NOISY)
    failed = result.reference.certificate(b=5)
    for original in (result, result.reference.certificate(), failed):
        assert str(pickle.loads(pickle.dumps(original))) == str(original)
    assert pickle.loads(pickle.dumps(reference.C_SVM)) is reference.C_SVM


@each("name", ["hard_margin", "c_svm", "nu_svm", "epsilon_svr", "nu_svr", "one_class"])
def test_a_model_function_is_still_at_its_released_path(name):
    assert getattr(import_module(f"svmlearn.models.{name}"), name) is getattr(svm, name)


def test_what_the_released_explorers_read_is_still_there():
    problem = svm.c_svm(X, NOISY, C=3).problem
    assert (problem.C, problem.box_qp().high.max(), hasattr(problem, "nu")) == (3, 3, False)
    assert problem.offsets(np.zeros(len(X))).edge == 1
    assert import_module("svmlearn.models.certificate").Certificate is svm.Certificate
    assert import_module("svmlearn.models.problem").TOLERANCE == 1e-6
