"""A user changes the import, and their scikit-learn code runs."""

import inspect
import pickle
from tempfile import gettempdir

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array, random_array
from sklearn import svm as theirs
from sklearn.datasets import load_iris, make_classification
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.utils.estimator_checks import parametrize_with_checks

import svmlearn as svm
from svmlearn import datasets
from svmlearn.errors import InputError, NoSolutionError
from tests.problems import each, every_method

NAMES = ["SVC", "NuSVC", "SVR", "NuSVR", "OneClassSVM"]
every_estimator = each("name", NAMES)


def data_for(name, classes=2, rows=60, seed=0):
    rng = np.random.default_rng(seed)
    index = np.arange(rows) % classes
    X = rng.normal(size=(rows, 5)) + 2 * np.eye(5)[index] + 1
    if name.endswith("SVC"):
        return X, np.array(["pear", "fig", "apple", "lime"])[index]
    return X, np.sin(X[:, 0]) + X[:, 1] + rng.normal(scale=0.3, size=rows)


def values(model, X):
    return getattr(model, "decision_function", model.predict)(X)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:epsilon=.* is too wide")
@parametrize_with_checks([*(getattr(svm, name)() for name in NAMES), svm.SVC(probability=True)])
def test_scikit_learns_own_checks(estimator, check):
    name = check.func.__name__ if isinstance(estimator, svm.NuSVC) else ""
    if name == "check_class_weight_classifiers":
        # It leaves one class a ten-millionth of the weight, and ν can be at most twice that.
        with pytest.raises(NoSolutionError, match="the largest is 2"):
            check(estimator)
    elif "sample_weight_equivalence" in name:  # Its classes are too unequal for ν = 0.5.
        check(svm.NuSVC(nu=0.2))
    elif "sample_weight_equivalence" in check.func.__name__ and hasattr(estimator, "predict_proba"):
        pytest.skip("Copies of a row fall into several folds, and a weighted row into one.")
    else:
        check(estimator)


@every_estimator
def test_the_arguments_are_scikit_learns_but_for_the_documented_differences(name):
    ours, other = (inspect.signature(getattr(m, name)).parameters for m in (svm, theirs))
    assert ours.keys() - {"probability"} == other.keys() - {"probability"} | {
        "method",
        "warm_start",
    }
    assert other.keys() <= ours.keys()
    getattr(svm, name)(**getattr(theirs, name)().get_params()).fit(*data_for(name))
    changed = {key for key in ours.keys() & other.keys() if ours[key].default != other[key].default}
    assert changed <= {"break_ties", "probability"}  # Theirs is the word "deprecated".


@each("name, classes", [(name, 2) for name in NAMES] + [("SVC", 4), ("NuSVC", 3)])
@each("kernel", ["linear", "poly", "rbf"])
def test_fitted_attributes_have_scikit_learns_values_signs_and_shapes(name, classes, kernel):
    X, y = data_for(name, classes)
    ours, other = (
        getattr(module, name)(kernel=kernel, coef0=1, tol=1e-10).fit(X, y)
        for module in (svm, theirs)
    )
    np.testing.assert_array_equal(ours.support_, other.support_)
    np.testing.assert_array_equal(ours.n_support_, other.n_support_)
    np.testing.assert_array_equal(ours.support_vectors_, other.support_vectors_)
    for attribute in ["dual_coef_", "intercept_", *(["coef_"] * (kernel == "linear"))]:
        found, expected = getattr(ours, attribute), getattr(other, attribute)
        assert found.shape == expected.shape
        np.testing.assert_allclose(found, expected, atol=2e-3 * abs(expected).max())
    expected = values(other, X)
    np.testing.assert_allclose(values(ours, X), expected, atol=1e-4 * abs(expected).max())
    if name == "OneClassSVM":
        np.testing.assert_allclose(ours.score_samples(X), other.score_samples(X), rtol=1e-4)
    assert hasattr(ours, "coef_") == (kernel == "linear")
    public = {key for key in vars(other) if key.endswith("_") and not key.startswith("_")}
    assert all(hasattr(ours, key) for key in public)


@each("name", ["SVC", "NuSVC"])
def test_pairwise_values_and_plain_votes_are_scikit_learns(name):
    (X, y), new = data_for(name, 4), np.random.default_rng(1).normal(1, 2, size=(300, 5))
    given = {"decision_function_shape": "ovo", "break_ties": False, "tol": 1e-10}
    ours, other = (getattr(module, name)(**given).fit(X, y) for module in (svm, theirs))
    np.testing.assert_allclose(ours.decision_function(new), other.decision_function(new), atol=1e-5)
    np.testing.assert_array_equal(ours.predict(new), other.predict(new))
    assert len(ours.solutions_) == 6


@every_estimator
@every_method
def test_every_method_gives_the_same_estimator(name, method):
    X, y = data_for(name, 3)
    one, other = (getattr(svm, name)(method=m).fit(X, y) for m in (method, "smo"))
    np.testing.assert_allclose(values(one, X), values(other, X), atol=1e-5)
    assert {fit.method for fit in one.solutions_} == {method}


@every_estimator
def test_every_form_of_the_same_kernel_and_data_gives_the_same_model(name):
    (X, y), kind, rbf = data_for(name, 3), getattr(svm, name), svm.RBF(gamma=0.2)
    expected = values(kind(gamma=0.2).fit(X, y), X[:9])
    frame = pd.DataFrame(X, columns=list("abcde"))
    forms = [
        (kind(kernel="precomputed"), rbf(X, X), rbf(X[:9], X)),
        (kind(kernel=rbf), X, X[:9]),
        (kind(kernel=lambda A, B: rbf(A, B)), X.tolist(), X[:9]),
        (kind(gamma=0.2), csr_array(X), X[:9]),
        (kind(gamma=0.2), X, csr_array(X[:9])),
        (kind(gamma=0.2), frame, frame[:9]),
    ]
    for model, training, new in forms:
        np.testing.assert_allclose(values(model.fit(training, y), new), expected, atol=1e-8)


@each("kernel", ["linear", "rbf"])
def test_a_wide_sparse_table_is_never_made_dense(kernel):
    X = random_array((300, 200_000), density=1e-4, format="csr", random_state=0)
    # An older SciPy draws 64-bit indices, which scikit-learn refuses.
    X.indices, X.indptr = X.indices.astype(np.int32), X.indptr.astype(np.int32)
    y = np.arange(300) % 3
    ours, other = (module.SVC(kernel=kernel, tol=1e-9).fit(X, y) for module in (svm, theirs))
    assert ours.solutions_[0].X.nnz < X.nnz
    np.testing.assert_allclose(ours.decision_function(X), other.decision_function(X), atol=1e-5)


@each("name", ["SVC", "NuSVC"])
def test_class_weight_is_the_matching_sample_weight(name):
    (X, y), kind = data_for(name, 3), getattr(svm, name)
    by_class = kind(gamma=0.2, class_weight={"fig": 1.8}).fit(X, y)
    by_row = kind(gamma=0.2).fit(X, y, sample_weight=np.where(y == "fig", 1.8, 1))
    np.testing.assert_allclose(values(by_class, X), values(by_row, X), atol=1e-9)
    assert abs(values(by_class, X) - values(kind(gamma=0.2).fit(X, y), X)).max() > 1e-3


@every_estimator
def test_a_pickled_model_predicts_the_same(name):
    X, y = data_for(name, 3)
    model = getattr(svm, name)().fit(X, y)
    again = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(values(again, X), values(model, X))
    assert again.solutions_[0].certificate().ok


def test_a_model_without_its_solutions_predicts_from_a_small_pickle(tmp_path):
    X, y = data_for("SVC", 4)
    model = svm.SVC().fit(X, y)
    expected, size = model.decision_function(X), len(pickle.dumps(model))
    model.solutions_ = ()
    stored = pickle.dumps(model)
    assert len(stored) < size / 2
    np.testing.assert_array_equal(pickle.loads(stored).decision_function(X), expected)
    with pytest.raises(InputError, match="solutions_"):
        svm.save_model(model, tmp_path / "m")


@pytest.mark.slow
@pytest.mark.skipif(not gettempdir().isascii(), reason="joblib needs an ASCII temporary folder")
def test_a_parallel_grid_search_over_a_pipeline_scores_as_scikit_learns():
    grid = {"svc__C": [0.1, 1, 10], "svc__gamma": [0.03, 0.3]}
    ours, other = (
        GridSearchCV(make_pipeline(StandardScaler(), model), grid, n_jobs=jobs)
        .fit(*load_iris(return_X_y=True))
        .cv_results_["mean_test_score"]
        for model, jobs in ((svm.SVC(), 2), (theirs.SVC(tol=1e-9, break_ties=True), 1))
    )
    np.testing.assert_allclose(ours, other)


@each("name, classes", [("SVC", 2), ("NuSVC", 3), ("SVR", 2), ("OneClassSVM", 2)])
@each(
    "use",
    [
        lambda w: w.toarray(),
        lambda w: w.todense(),
        lambda w: w[0].toarray()[0],
        lambda w: (-w).T.tocsr().toarray(),
        lambda w: w.getrow(0).toarray(),
        lambda w: w.multiply(w).sum(),
        lambda w: w.dot(csr_array(np.eye(6))).toarray(),
        lambda w: np.bincount(w.indices, w.data),
        lambda w: (w.nnz, *w.indptr, *w.shape),
    ],
)
def test_coef_of_a_sparse_fit_does_what_scikit_learns_does(name, classes, use):
    X, y = data_for(name, classes)
    X = csr_array(np.insert(X, 2, 0, axis=1))
    ours, other = (getattr(m, name)(kernel="linear", tol=1e-10).fit(X, y) for m in (svm, theirs))
    found, expected = use(ours.coef_), use(other.coef_)
    assert np.shape(found) == np.shape(expected)
    np.testing.assert_allclose(found, expected, rtol=1e-3, atol=1e-3)


def test_coef_of_a_sparse_fit_is_still_an_array():
    X, y = data_for("SVC")
    w, plain = (svm.SVC(kernel="linear").fit(Z, y).coef_ for Z in (csr_array(X), X))
    uses = [lambda w: X @ w[0], lambda w: w * w + 1, lambda w: w.ravel(), lambda w: w.dot(X.T)]
    for use in [*uses, np.argsort, np.linalg.norm, lambda w: pickle.loads(pickle.dumps(w))]:
        np.testing.assert_allclose(use(w), use(plain))
    assert type(plain) is np.ndarray
    assert {type(w.sum()), type(abs(w).max()), type(w[0] @ w[0]), type(w.std())} == {np.float64}
    assert not w.flags.writeable


@each("name", ["SVC", "SVR", "NuSVR"])
@each(
    "given",
    [{"kernel": kernel, "gamma": 0, "coef0": c} for kernel in ("rbf", "poly") for c in (0, 2)]
    + [{"kernel": "sigmoid", "gamma": 0, "coef0": 1}, {"kernel": "poly", "degree": 0}],
)
def test_a_constant_kernel_gives_scikit_learns_constant(name, given):
    X, y = data_for(name, rows=61)
    ours, other = (getattr(m, name)(tol=1e-9, **given).fit(X, y) for m in (svm, theirs))
    np.testing.assert_allclose(values(ours, X), values(other, X), atol=1e-6)
    assert svm.certify(ours, X, y).ok


@each("given", [{"gamma": 0}, {"kernel": "poly", "degree": 0}])
def test_a_constant_kernel_is_known_to_separate_nothing(given):
    with pytest.raises(NoSolutionError, match="No nu gives a classifier"):
        svm.NuSVC(**given).fit(*data_for("SVC"))
    with pytest.raises(NoSolutionError, match="convex hulls meet"):
        svm.SVC(C=np.inf, **given).fit(*data_for("SVC"))


@every_method
@each("unit", [1e-6, 1, 1e6])
def test_an_infinite_C_gives_the_flattest_tube_that_holds_every_row(method, unit):
    X, y, weights = [[0], [1], [2], [1]], unit * np.array([0, 2, 4, 50]), [1e-9, 1, 5, 0]
    model = svm.SVR(C=np.inf, kernel="linear", epsilon=unit / 2, method=method).fit(X, y, weights)
    np.testing.assert_allclose([model.coef_[0, 0], *model.intercept_], [1.5 * unit, unit / 2], 1e-6)
    assert svm.certify(model, X, y, weights).ok
    model.intercept_ = model.intercept_ + unit / 100
    assert not svm.certify(model, X, y, weights).ok


@each("epsilon", [0, 0.1])
def test_an_infinite_C_with_a_rich_kernel_is_scikit_learns(epsilon):
    X, y = data_for("SVR")
    ours, other = (m.SVR(C=np.inf, epsilon=epsilon, tol=1e-9).fit(X, y) for m in (svm, theirs))
    np.testing.assert_allclose(ours.predict(X + 0.1), other.predict(X + 0.1), atol=1e-4)
    assert abs(ours.predict(X) - y).max() <= epsilon + 1e-9
    assert svm.certify(ours, X, y).ok


@each("kernel", ["linear", "poly", "rbf"])
def test_where_no_tube_holds_every_row_the_error_gives_one_that_does(kernel):
    X, y = data_for("SVR")
    X[1], y[1] = X[0], y[0] + 1
    with pytest.raises(NoSolutionError, match=r"no tube with epsilon=0\.1") as refusal:
        svm.SVR(C=np.inf, kernel=kernel).fit(X, y)
    enough = float(str(refusal.value).rpartition("=")[2].split()[0])
    model = svm.SVR(C=np.inf, kernel=kernel, epsilon=enough).fit(X, y)
    assert 0.5 <= abs(model.predict(X) - y).max() <= enough + 1e-6


def test_nu_svr_says_why_its_C_must_be_finite():
    with pytest.raises(InputError, match=r"finite C.*use SVR"):
        svm.NuSVR(C=np.inf).fit(*data_for("SVR"))


def test_an_infinite_C_is_the_hard_margin():
    X, y = datasets.separable(40)
    model = svm.SVC(C=np.inf, kernel="linear").fit(X, y)
    np.testing.assert_allclose(model.coef_[0], svm.hard_margin(X, y).w)


@pytest.mark.filterwarnings("ignore::svmlearn.errors.NotCertifiedWarning")
def test_stopping_at_max_iter_warns():
    with pytest.warns(ConvergenceWarning, match="max_iter=3"):
        model = svm.SVC(max_iter=3).fit(*data_for("SVC"))
    assert model.fit_status_ == 1


@each("name", ["SVC", "NuSVC", "SVR", "NuSVR", "OneClassSVM"])
def test_tol_bounds_the_gap_of_a_large_fit(name):
    X, y = data_for(name, rows=2100)
    assert svm.certify(getattr(svm, name)(tol=1e-4).fit(X, y), X, y, tol=1e-4).ok


def test_a_fit_that_stops_early_keeps_its_small_multipliers():
    X, y = make_classification(2500, 20, n_informative=10, flip_y=0.1, random_state=0)
    model = svm.SVC(C=100).fit(X, y)
    assert len(model.support_) == np.count_nonzero(model.solutions_[0].alpha)
    assert svm.certify(model, X, y, tol=1e-3).ok


@each(
    "arguments, words",
    [
        ({"C": -1}, "C must be positive"),
        ({"kernel": "gauss"}, "kernel must be one of"),
        ({"gamma": "wide"}, "gamma must be one of"),
        ({"gamma": -1}, "gamma must be zero or positive"),
        ({"kernel": "poly", "degree": -1}, "degree must be a whole number of at least 0"),
        ({"probability": "yes"}, "probability must be"),
        ({"kernel": "precomputed"}, "square"),
        ({"method": "newton"}, "method"),
        ({"class_weight": {"fig": -1}}, "class_weight"),
    ],
)
def test_a_bad_argument_is_named(arguments, words):
    with pytest.raises(InputError, match=words):
        svm.SVC(**arguments).fit(*data_for("SVC"))


@every_estimator
@each("module", [svm, theirs])
@each("kernel", ["linear", "rbf"])
def test_certify_passes_a_converged_fit_and_fails_a_nudged_one(name, module, kernel):
    (X, y), weights = data_for(name), np.arange(60) % 3 + 1.0
    model = getattr(module, name)(kernel=kernel, tol=1e-10).fit(X, y, sample_weight=weights)
    assert svm.certify(model, X, y, weights, tol=1e-4).ok
    model.intercept_ = model.intercept_ * 1.05 + 0.05
    assert not svm.certify(model, X, y, weights, tol=1e-4).ok


def test_certify_shows_how_far_libsvm_stops_from_the_optimum():
    X, y = datasets.overlapping(40)
    ours, other = (module.SVC(kernel="linear").fit(X + 1e4, y) for module in (svm, theirs))
    assert svm.certify(ours, X + 1e4, y).ok
    assert svm.certify(other, X + 1e4, y).worst > 0.01


def test_certify_reads_scikit_learns_shifted_support_indices():
    (X, y), weights = data_for("SVC"), (np.arange(60) >= 10).astype(float)
    assert svm.certify(theirs.SVC(tol=1e-9).fit(X, y, weights), X, y, weights, tol=1e-5).ok


def test_certify_refuses_what_it_cannot_judge():
    X, y = data_for("SVC", 3)
    with pytest.raises(InputError, match="3 classes"):
        svm.certify(svm.SVC().fit(X, y), X, y)
    with pytest.raises(InputError, match="pipeline"):
        svm.certify(make_pipeline(svm.SVC()), X, y)
    with pytest.raises(InputError, match="fitted on"):
        svm.certify(svm.SVC().fit(X, y == "fig"), scale(X), y == "fig")
