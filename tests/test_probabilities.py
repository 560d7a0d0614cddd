"""`probability=True`, and `PlattScaling` with weights and inside ensembles."""

import numpy as np
import pytest
import sklearn
from scipy.sparse import csr_array
from scipy.special import softmax
from sklearn import ensemble
from sklearn import svm as theirs
from sklearn.calibration import CalibratedClassifierCV
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import svmlearn as svm
from svmlearn.errors import InputError
from svmlearn.estimators.sigmoids import coupled, led_by
from svmlearn.theory.logistic import platt
from tests.problems import each


def clouds(rows, classes=2, apart=2, seed=0):
    """Unit Gaussians of equal weight, and each row's true probabilities."""
    y, centres = np.arange(rows) % classes, apart * np.eye(4)[:classes]
    X = np.random.default_rng(seed).normal(size=(rows, 4)) + centres[y]
    return X, y, softmax(X @ centres.T, axis=1)


X, Y, _ = clouds(60, 3)
NEW = clouds(500, 4, seed=1)[0]


def assert_consistent(model, new):
    p = model.predict_proba(new)
    np.testing.assert_allclose(p.sum(axis=1), 1)
    for scores in (p, model.predict_log_proba(new)):
        np.testing.assert_array_equal(model.classes_[scores.argmax(axis=1)], model.predict(new))
    return p


@each("kind", [svm.SVC, svm.NuSVC])
def test_probabilities_are_offered_only_on_request_and_change_no_prediction(kind):
    plain, model = kind().fit(X, Y), kind(probability=True).fit(X, Y)
    assert not any(hasattr(plain, name) for name in ("predict_proba", "predict_log_proba"))
    assert (plain.probA_.shape, model.probA_.shape, model.probB_.shape) == ((0,), (3,), (3,))
    np.testing.assert_array_equal(model.decision_function(NEW), plain.decision_function(NEW))
    model.set_params(probability=False).fit(X, Y).set_params(probability=True)
    with pytest.raises(NotFittedError, match="probability=False"):
        model.predict_proba(X)


@each("kind", [svm.SVC, svm.NuSVC])
@each("classes", [2, 4])
def test_probabilities_are_near_the_true_ones(kind, classes):
    new, _, truth = clouds(500, classes, seed=1)
    model = kind(kernel="linear", probability=True).fit(*clouds(400, classes)[:2])
    assert abs(assert_consistent(model, new) - truth).mean() < 0.04


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.skipif("probability" not in theirs.SVC().get_params(), reason="They have removed it.")
@each("classes", [2, 3])
def test_the_sigmoids_have_scikit_learns_signs(classes):
    X, y, _ = clouds(600, classes)
    rows = (y > 0) | (np.arange(600) < 150)  # Unequal classes make B large.
    ours, other = (
        module.SVC(kernel="linear", C=0.01, probability=True, random_state=0).fit(X[rows], y[rows])
        for module in (svm, theirs)
    )
    np.testing.assert_allclose(ours.probA_, other.probA_, rtol=0.15)
    np.testing.assert_allclose(ours.probB_, other.probB_, atol=0.3)
    agreed = other.predict_proba(X).argmax(axis=1) == ours.predict(X)
    assert abs(ours.predict_proba(X) - other.predict_proba(X))[agreed].mean() < 0.02


@each("seed", range(12))
@each("break_ties", [False, True])
def test_the_most_probable_class_is_the_predicted_one_on_noise_and_tiny_classes(seed, break_ties):
    rng = np.random.default_rng(seed)
    y = np.repeat(np.arange(classes := 2 + seed % 4), rng.choice([1, 2, 7, 20], classes))
    model = svm.SVC(C=10.0 ** rng.integers(-3, 4), probability=True, break_ties=break_ties)
    assert_consistent(model.fit(rng.normal(size=(len(y), 4)), y, rng.random(len(y))), NEW)


def test_probabilities_keep_the_order_of_f_and_give_the_boundary_to_the_predicted_class():
    x = np.array([-3, -2, -1, 1, 1.5, 2, 2.5, 3, 3.5, 4])[:, None]
    model = svm.SVC(kernel="linear", probability=True).fit(x, x[:, 0] > 0)
    assert model.decision_function([[0]]) == 0
    assert (np.diff(assert_consistent(model, np.arange(-40, 41)[:, None] / 20)[:, 1]) > 0).all()


def test_a_nu_that_is_too_large_for_a_fold_still_gives_probabilities():
    X, y, _ = clouds(42)
    model = svm.NuSVC(nu=1, probability=True).fit(X, y)
    assert assert_consistent(model, X)[np.arange(42), y].mean() > 0.65


def test_every_form_of_the_same_kernel_and_weights_gives_the_same_probabilities():
    rbf, s = svm.RBF(gamma=0.2), np.arange(60) % 4
    expected = svm.SVC(gamma=0.2, probability=True).fit(X[s > 0], Y[s > 0], s[s > 0])
    forms = [
        ("rbf", csr_array(X), csr_array(NEW)),
        ("precomputed", rbf(X, X), rbf(NEW, X)),
        (lambda A, B: rbf(A, B), X, NEW),
        (lambda A, B: rbf(A.toarray(), B.toarray()), csr_array(X), csr_array(NEW)),
    ]
    for kernel, training, new in forms:
        model = svm.SVC(kernel=kernel, gamma=0.2, probability=True).fit(training, Y, s)
        np.testing.assert_allclose(assert_consistent(model, new), expected.predict_proba(NEW), 1e-5)


def test_coupling_recovers_the_probabilities_that_the_pairs_came_from():
    p = np.random.default_rng(0).dirichlet(np.full(40, 3), size=700)
    i, j = np.triu_indices(40, 1)
    np.testing.assert_allclose(coupled(p[:, i] / (p[:, i] + p[:, j]), 40), p)


def test_the_winner_shares_with_the_classes_above_it():
    p = np.tile([0.1, 0.6, 0.3], (3, 1))
    expected = [[0.35, 0.35, 0.3], [0.1, 0.6, 0.3], [0.1, 0.45, 0.45]]
    np.testing.assert_allclose(led_by(p, np.arange(3), np.zeros(3)), expected)


def test_a_sigmoids_weights_are_copies_and_tiny_ones_are_scaled_up():
    f, positive, s = X[:, 0], Y == 0, np.arange(60) % 4
    copies = platt(np.repeat(f, s), np.repeat(positive, s))
    assert platt(f, positive, s) == pytest.approx(copies)
    assert platt(f, positive, np.full(60, 1e-9)) == pytest.approx(platt(f, positive))


@each("kernel", ["linear", "precomputed"])
def test_weighted_platt_scaling_is_scikit_learns_calibration(kernel):
    s = 1 + np.arange(60) % 4 / 2
    training, new = (X, NEW) if kernel == "linear" else (X @ X.T, NEW @ X.T)
    ours = svm.PlattScaling(svm.SVC(kernel=kernel)).fit(training, Y, s)
    other = CalibratedClassifierCV(theirs.SVC(kernel="linear", tol=1e-10), ensemble=False)
    expected = other.fit(X, Y, s).predict_proba(NEW)
    np.testing.assert_allclose(ours.predict_proba(new), expected, atol=1e-4)


INNER = [
    svm.SVC(C=60),
    make_pipeline(StandardScaler(), svm.SVC(C=60)),
    LinearDiscriminantAnalysis(),
]


@each("inner", INNER)
@each("kept", [(0, 1, 2), (0, 2), (1,)])
def test_rows_of_weight_zero_are_not_there_and_their_class_has_no_chance(inner, kept):
    s = np.isin(Y, kept) * (np.arange(60) % 4)
    p = svm.PlattScaling(inner).fit(X, Y, s).predict_proba(NEW)
    expected = np.zeros((len(NEW), 3))
    expected[:, kept] = 1
    if len(kept) > 1:
        expected[:, kept] = (
            svm.PlattScaling(inner).fit(X[s > 0], Y[s > 0], s[s > 0]).predict_proba(NEW)
        )
    np.testing.assert_allclose(p, expected)


@each("rare", [1, 3])
@each("inner", INNER[:2])
def test_a_bag_may_have_few_or_no_rows_of_a_class(inner, rare):
    model, y = svm.PlattScaling(inner), np.arange(60) < rare
    bags = ensemble.BaggingClassifier(model, 12, max_samples=30, random_state=0)
    p = bags.fit(X + 9 * y[:, None], y).predict_proba(X + 9 * y[:, None])[:, 1]
    assert any(not y[rows].any() for rows in bags.estimators_samples_)
    assert p[y].min() > p[~y].max()


@each("model", [*map(svm.PlattScaling, INNER[:2]), svm.SVC(C=60, probability=True)])
def test_boosting_stacking_and_voting_learn(model):
    (new, labels, _), members = clouds(300, 3, seed=1), [("svm", model)]
    for together in (
        ensemble.AdaBoostClassifier(model, n_estimators=3, random_state=0),
        ensemble.StackingClassifier(members, cv=2),
        ensemble.VotingClassifier(members, voting="soft"),
    ):
        assert together.fit(X, Y, sample_weight=1 + Y / 9).score(new, labels) > 0.7


def test_weights_reach_a_pipeline_by_metadata_routing():
    s = 1 + Y / 2
    expected = svm.PlattScaling(INNER[1]).fit(X, Y, s).predict_proba(NEW)
    with sklearn.config_context(enable_metadata_routing=True):
        scaler = StandardScaler().set_fit_request(sample_weight=False)
        steps = make_pipeline(scaler, svm.SVC(C=60).set_fit_request(sample_weight=True))
        model = make_pipeline(svm.PlattScaling(steps).set_fit_request(sample_weight=True))
        np.testing.assert_allclose(model.fit(X, Y, sample_weight=s).predict_proba(NEW), expected)


def test_one_class_and_folds_that_lack_a_class_are_refused():
    with pytest.raises(InputError, match="1 class"):
        svm.PlattScaling(svm.SVC()).fit(X, np.full(60, 7))
    with pytest.raises(InputError, match="lacks a class"):
        svm.PlattScaling(svm.SVC(), cv=KFold(3)).fit(X, np.sort(Y))
