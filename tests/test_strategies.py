"""The ways from two classes to many, and from scores to probabilities."""

import numpy as np
import pytest
from sklearn import svm as libsvm
from sklearn.calibration import CalibratedClassifierCV
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

import svmlearn as svm
from svmlearn import datasets
from svmlearn.errors import InputError
from svmlearn.estimators.calibration import platt
from svmlearn.estimators.strategies import STRATEGIES
from tests.hard_cases import CASES
from tests.problems import assert_same_function, each

X, Y = datasets.blobs(60, classes=4, noise=0.9)
NEW = np.random.default_rng(1).normal(scale=2, size=(400, 2))
PEER = libsvm.SVC(gamma=0.5, tol=1e-10)


@pytest.mark.parametrize(
    ("strategy", "wrapper"),
    [("one-vs-rest", OneVsRestClassifier), ("pairwise", OneVsOneClassifier)],
)
def test_scikit_learns_wrappers_give_the_same_scores(strategy, wrapper):
    ours, theirs = svm.MultiClassSVC(strategy, gamma=0.5).fit(X, Y), wrapper(PEER).fit(X, Y)
    assert_same_function(ours, theirs, NEW)
    np.testing.assert_array_equal(ours.predict(NEW), theirs.predict(NEW))


def test_a_weighted_vote_is_the_size_of_the_winners_score():
    expected = np.zeros((len(NEW), 4))
    for one, other in np.argwhere(~np.eye(4, dtype=bool)):
        duel = np.isin(Y, [one, other])
        expected[:, one] += PEER.fit(X[duel], Y[duel] == one).decision_function(NEW).clip(min=0)
    scores = svm.MultiClassSVC("weighted", gamma=0.5).fit(X, Y).decision_function(NEW)
    np.testing.assert_allclose(scores, expected, atol=1e-5)


def test_the_joint_strategy_is_the_joint_model():
    fit = svm.multiclass_svm(X, Y, C=2, kernel=svm.RBF(gamma=0.5))
    assert_same_function(fit, svm.MultiClassSVC("joint", C=2, gamma=0.5).fit(X, Y), NEW)


@each("strategy", STRATEGIES)
def test_with_two_classes_every_strategy_is_the_c_svm(strategy):
    model = svm.MultiClassSVC(strategy, kernel="linear").fit(X, Y > 1)
    assert_same_function(svm.c_svm(X, Y > 1), model, NEW)


@pytest.mark.slow
@parametrize_with_checks([svm.MultiClassSVC(), svm.PlattScaling(svm.SVC(), cv=2)])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


def test_platts_sigmoid_for_two_samples_by_hand():
    assert platt(np.array([1.0, -1]), np.array([True, False])) == pytest.approx((-np.log(2), 0))


@each("labels", [Y > 2, Y])
def test_probabilities_are_those_of_scikit_learns_calibration(labels):
    ours = svm.PlattScaling(svm.SVC(gamma=0.5)).fit(X, labels)
    theirs = CalibratedClassifierCV(PEER, cv=5, ensemble=False).fit(X, labels)
    np.testing.assert_allclose(ours.predict_proba(NEW), theirs.predict_proba(NEW), atol=1e-4)
    assert (ours.classes_[ours.predict_proba(NEW).argmax(axis=1)] == ours.predict(NEW)).all()


def test_predict_follows_the_probabilities_where_the_sign_of_f_does_not():
    case = CASES["proba_disagrees"]
    model = svm.PlattScaling(svm.SVC(gamma=0.5), cv=3).fit(case["X"], case["y"])
    rows = np.vstack([case["X"], NEW])
    np.testing.assert_array_equal(model.predict_proba(rows).argmax(axis=1), model.predict(rows))
    assert (model.predict(rows) != model.estimator_.predict(rows)).any()


def test_a_model_that_memorises_noise_is_given_no_confidence():
    coins = np.random.default_rng(0).integers(2, size=len(NEW))
    model = svm.PlattScaling(svm.SVC(gamma=1e4, C=100)).fit(NEW, coins)
    assert (model.estimator_.predict(NEW) == coins).all()
    assert abs(np.median(model.predict_proba(NEW + 0.003).max(axis=1)) - 0.5) < 0.2


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (svm.MultiClassSVC("ovr"), "one-vs-rest"),
        (svm.MultiClassSVC(C=-1), "C must"),
        (svm.PlattScaling(svm.SVR()), "classifier with a decision_function"),
        (svm.PlattScaling(svm.SVC(), cv=20), "15 sample"),
        (svm.PlattScaling(svm.SVC(decision_function_shape="ovo")), "ovr"),
    ],
)
def test_bad_input_is_named(model, words):
    with pytest.raises(InputError, match=words):
        model.fit(X, Y)
