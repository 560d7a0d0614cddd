"""Saving and loading, and the exchange of models with the real LIBSVM."""

import math
import shutil
from contextlib import chdir
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import svmlearn as svm
from svmlearn import datasets
from svmlearn.errors import InputError
from tests.hard_cases import CASES, fitted
from tests.problems import each, every_model, problem_for

VERSION_1 = Path(__file__).parent / "cases/model_v1"
TYPES = ["SVC", "NuSVC", "OneClassSVM", "SVR", "NuSVR"]  # in the order of LIBSVM's -s
KERNELS = ["linear", "poly", "rbf", "sigmoid", "precomputed"]  # and of its -t
LABELS = [(-1, 1), (1, -1), (0, 1), (1, 0), (7, 2, 30, 5)]
EXCHANGES = [(name, labels) for name in TYPES for labels in LABELS[: 5 if "SVC" in name else 1]]

rng = np.random.default_rng(0)
NEW = rng.normal(2, 2, size=(200, 4)) * (rng.random((200, 4)) < 0.8)


@pytest.fixture
def libsvm():
    return pytest.importorskip("libsvm.svmutil", reason="libsvm-official is not installed")


def samples(name, labels):
    index = np.arange(80) % len(labels)
    X = np.random.default_rng(1).normal(size=(80, 4)) + 3 * np.eye(4)[index] + 1
    return X, X[:, 0] - np.sin(X[:, 1]) if "SVR" in name else np.array(labels)[index]


def given_to(kernel, X, new=NEW):
    """The training rows and the new ones, as this kernel takes them."""
    return (X @ X.T / 9, new @ X.T / 9) if kernel == "precomputed" else (X, new)


def libsvm_rows(X, precomputed):
    rows = [{j: value for j, value in enumerate(x, 1) if value or precomputed} for x in X.tolist()]
    return [{0: serial} | row for serial, row in enumerate(rows, 1)] if precomputed else rows


def written_by(libsvm, path, name, kernel, X, y, options=""):
    problem = libsvm.svm_problem(y, libsvm_rows(X, given := kernel == "precomputed"), given)
    options = f"-s {TYPES.index(name)} -t {KERNELS.index(kernel)} -g 0.01 -r 0.2 -q {options}"
    with chdir(path.parent):  # On Windows, LIBSVM cannot open a path with an accent.
        libsvm.svm_save_model(path.name, libsvm.svm_train(problem, options))
    return path


def assert_libsvm_agrees(libsvm, path, X):
    with chdir(path.parent):
        model = libsvm.svm_load_model(path.name)
    precomputed = KERNELS[model.param.kernel_type] == "precomputed"
    # The wrapper svm_predict overruns its buffer for a ν-SVM of several classes, so we call C.
    labels, values = [], np.zeros((len(X), math.comb(model.get_nr_class(), 2)))
    for x, row in zip(libsvm_rows(X, precomputed), values, strict=True):
        nodes = libsvm.gen_svm_nodearray(x, isKernel=precomputed)[0]
        place = np.ctypeslib.as_ctypes(row)
        labels.append(libsvm.libsvm.svm_predict_values(model, nodes, place))
    ours = svm.load_model(path)
    np.testing.assert_allclose(ours.decision_values(X), values, atol=1e-10)
    np.testing.assert_allclose(ours.predict(X), labels, atol=1e-10)
    return labels


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::svmlearn.errors.NotCertifiedWarning")
@each("name, labels", EXCHANGES)
@each("kernel", KERNELS)
def test_libsvm_predicts_from_our_file_as_our_estimator_does(
    libsvm, name, labels, kernel, tmp_path
):
    plain_votes = {"break_ties": False} if "SVC" in name else {}
    model = getattr(svm, name)(kernel=kernel, gamma=0.01, coef0=0.2, **plain_votes)
    X, y = samples(name, labels)
    X, new = given_to(kernel, X)
    svm.save_model(model.fit(X, y), tmp_path / "m")
    theirs = assert_libsvm_agrees(libsvm, tmp_path / "m", new)
    np.testing.assert_allclose(model.predict(new), theirs, atol=1e-10)


@pytest.mark.slow
@each("name, labels", EXCHANGES)
@each("kernel", KERNELS)
@each("probability", ["-b 0", "-b 1"])
def test_we_predict_from_libsvms_file_as_it_does(
    libsvm, name, labels, kernel, probability, tmp_path
):
    X, y = samples(name, labels)
    X, new = given_to(kernel, X, NEW[:40])
    written_by(libsvm, tmp_path / "m", name, kernel, X, y, probability)
    assert_libsvm_agrees(libsvm, tmp_path / "m", new)
    assert_libsvm_agrees(libsvm, tmp_path / "m", np.column_stack([new, new[:, :2]]))
    if "SVC" in name and len(labels) == 2:
        ours = svm.load_model(tmp_path / "m")
        np.testing.assert_array_equal(ours.decision_function(X) > 0, ours.predict(X) == max(labels))


@each("kernel", KERNELS)
@each(
    "name, labels, options, sign",
    [
        ("SVC", (7,), "-b 0", "nr_class 1"),
        ("SVC", (7,), "-b 1", "nr_class 1"),
        ("NuSVC", (7,), "-b 1", "nr_class 1"),
        ("SVR", (0,), "-p 100 -b 0", "total_sv 0"),
        ("SVR", (0,), "-p 100 -b 1", "total_sv 0"),
        ("OneClassSVM", (0,), "-n 1", "rho inf"),
        ("SVC", (3, 1, 2), "-d 0", "nr_class 3"),
        ("SVR", (0,), "-g 0", "epsilon_svr"),
    ],
)
def test_libsvms_degenerate_models_load_and_can_be_saved_again(
    libsvm, name, labels, options, sign, kernel, tmp_path
):
    X, y = samples(name, labels)
    X, new = given_to(kernel, X, NEW[:10])
    path = written_by(libsvm, tmp_path / "m", name, kernel, X, y, options)
    assert sign in path.read_text()
    expected, loaded = assert_libsvm_agrees(libsvm, path, new), svm.load_model(path)
    assert len(loaded.decision_function(new)) == len(new)
    svm.save_model(loaded, tmp_path / "again")
    np.testing.assert_allclose(assert_libsvm_agrees(libsvm, tmp_path / "again", new), expected)


@each("kernel", KERNELS)
def test_a_pair_for_which_libsvm_found_no_margin_votes_as_it_does_there(libsvm, kernel, tmp_path):
    X, new = given_to(kernel, np.repeat([[0.0], [0], [3]], 4, axis=0), NEW[:30, :1])
    path = written_by(libsvm, tmp_path / "m", "NuSVC", kernel, X, np.repeat([1, 2, 3], 4))
    with pytest.warns(UserWarning, match="not numbers"):
        assert set(assert_libsvm_agrees(libsvm, path, new)) == {2, 3}


def test_a_nan_is_read_as_libsvm_writes_it_on_windows(tmp_path):
    top = "svm_type nu_svc\nkernel_type linear\nnr_class 2\ntotal_sv 2\nrho -nan(ind)\nlabel 4 9\n"
    (tmp_path / "m").write_text(top + "nr_sv 1 1\nSV\nnan(ind) 1:1 \n-inf 1:1 \n", newline="\r\n")
    with pytest.warns(UserWarning, match="not numbers"):
        assert svm.load_model(tmp_path / "m").predict([[1]]) == [9]


def test_a_precomputed_model_needs_a_column_for_each_support_vector(tmp_path):
    top = "svm_type epsilon_svr\nkernel_type precomputed\nnr_class 2\ntotal_sv 2\nrho 1\nSV\n"
    (tmp_path / "m").write_text(top + "2 0:1 \n-2 0:3 \n")
    model = svm.load_model(tmp_path / "m")
    assert model.predict([[5, 9, 1]]) == model.predict([[5, 9, 1, 9]]) == 2 * 5 - 2 * 1 - 1
    with pytest.raises(InputError, match="training row 3"):
        model.predict([[5, 9]])


@each("name, labels", [("SVC", (7,)), ("SVC", (3, 1, 2)), ("OneClassSVM", (0,)), ("SVR", (0,))])
@each("kernel", ["poly", "precomputed"])
def test_libsvms_file_is_refused_wherever_it_is_cut_off(libsvm, name, labels, kernel, tmp_path):
    X, y = samples(name, labels)
    X = given_to(kernel, X[:6].round(1))[0]
    whole = written_by(libsvm, tmp_path / "m", name, kernel, X, y[:6], "-b 1").read_bytes()
    last = len(whole.rstrip(b"\r\n"))  # On Windows, the newline is two bytes.
    for length in range(last + 1):
        (tmp_path / "m").write_bytes(whole[:length])
        with pytest.raises(InputError, match="newline" if length == last else "model"):
            svm.load_model(tmp_path / "m")


def test_a_round_trip_loses_no_digits(tmp_path):
    model, X = fitted("model_file_precision"), CASES["model_file_precision"]["X"]
    svm.save_model(model, tmp_path / "m")
    difference = svm.load_model(tmp_path / "m").decision_function(X) - model.decision_function(X)
    assert abs(difference).max() < 1e-9


@every_model
@each("method", ["smo", "primal"])
def test_a_solution_is_saved_in_libsvms_scaling(model, method, tmp_path):
    X, y, parameters = problem_for(model, seed=2)
    fit = model(X + 50, y, method=method, **parameters)
    svm.save_model(fit, tmp_path / "m")
    found = svm.load_model(tmp_path / "m").decision_function(X + 50)
    np.testing.assert_allclose(
        found, fit.decision_function(X + 50) / getattr(fit, "rho", 1), atol=1e-5
    )


@each("classes", [["no", "yes"], [0.5, 2.5], [False, True], [3, 2**40]])
def test_any_two_labels_come_back_and_the_boundary_goes_to_the_larger(classes, tmp_path):
    svm.save_model(svm.hard_margin([[-1], [1]], classes), tmp_path / "m")
    predicted = svm.load_model(tmp_path / "m").predict([[-1], [0], [1]])
    assert predicted.tolist() == [classes[0], classes[1], classes[1]]


def test_a_model_without_support_vectors_is_its_constant(tmp_path):
    svm.save_model(svm.epsilon_svr([[0], [1]], [2, 3], epsilon=1), tmp_path / "m")
    assert svm.load_model(tmp_path / "m").predict([[9]]).tolist() == [2.5]


def test_a_data_frames_columns_are_matched_by_name(tmp_path):
    X, y = samples("SVC", (0, 1))
    frame = pd.DataFrame(X, columns=list("pqrs"))
    svm.save_model(model := svm.SVC().fit(frame, y), tmp_path / "m")
    found = svm.load_model(tmp_path / "m").predict(frame[list("srqp")])
    np.testing.assert_array_equal(found, model.predict(frame))


def test_a_model_of_format_1_still_predicts_what_it_did():
    model = svm.load_model(VERSION_1 / "fruit.model")
    data = datasets.read(VERSION_1 / "fruit.csv", like=model.schema)
    recorded = pd.read_csv(VERSION_1 / "fruit.values", sep="\t", header=None)
    assert model.predict(data.X).tolist() == recorded[0].tolist() == data.y.tolist()
    np.testing.assert_allclose(model.decision_values(data.X), recorded.iloc[:, 1:], atol=1e-12)


@each("name", ["fruit.model", "fruit.model.json"])
@each("alone", [False, True])
def test_a_file_cut_off_anywhere_is_refused(name, alone, tmp_path):
    shutil.copytree(VERSION_1, tmp_path, dirs_exist_ok=True)
    if alone:
        (tmp_path / "fruit.model.json").unlink()
    whole = (VERSION_1 / name).read_bytes()
    for length in range(0, len(whole) - 1, 7):
        (tmp_path / name).write_bytes(whole[:length])
        with pytest.raises(InputError, match=r"fruit\.model"):
            svm.load_model(tmp_path / "fruit.model")


@each(
    "name, old, new, words",
    [
        ("fruit.model", "gamma 0.2", "gamma 0.3", "has changed since"),
        ("fruit.model", "rbf", "laplace", "kernel_type must be"),
        ("fruit.model", "rbf", "precomputed", "must be 0:N"),
        ("fruit.model", "nr_class 3", "nr_class 99999999999", "nr_sv"),
        ("fruit.model", "svm_type", "solver_type", "not a LIBSVM model"),
        ("fruit.model.json", '_format": 1', '_format": 2', "update svmlearn"),
        ("fruit.model.json", '"width"', '"breadth"', "damaged"),
    ],
)
def test_a_foreign_or_altered_file_is_refused(name, old, new, words, tmp_path):
    shutil.copytree(VERSION_1, tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_text((VERSION_1 / name).read_text().replace(old, new))
    with pytest.raises(InputError, match=words):
        svm.load_model(tmp_path / "fruit.model")


def test_a_failed_save_leaves_the_old_model_and_nothing_else(tmp_path, monkeypatch):
    X, y = datasets.moons(30)
    svm.save_model(svm.c_svm(X, y), tmp_path / "m")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(InputError, match="holds the kernels"):
        svm.save_model(svm.c_svm(X, y, kernel=svm.Linear() + 1), tmp_path / "m")

    def full_disk(_):
        raise OSError("No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        svm.save_model(svm.c_svm(X, y, C=9), tmp_path / "m")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
