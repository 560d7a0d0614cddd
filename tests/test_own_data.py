"""verify, train and predict on a user's file."""

import json
import shutil
from importlib.resources import files
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.datasets import dump_svmlight_file
from sklearn.preprocessing import MinMaxScaler

import svmlearn as svm
from svmlearn import datasets
from svmlearn.cli import main
from svmlearn.cli.model_options import MODELS
from tests.problems import each


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(Path(__file__).parent / "cases/model_v1/fruit.csv", tmp_path)
    shutil.copy(files("svmlearn.datasets") / "heart.csv", tmp_path)
    X, y = datasets.moons(60)
    pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "y": y}).to_csv("moons.csv", index=False)

    def run(line, status=0):
        try:
            found = main(line.split())
        except SystemExit as exit:
            found = exit.code
        output = capsys.readouterr()
        assert found == status, output
        return output

    return run


@each("model", MODELS)
def test_verify_solves_each_model_three_ways(run, model):
    report = json.loads(run(f"verify moons.csv --model {model} --gamma 2 --json").out)
    (solved,) = report["models"]
    assert report["ok"]
    assert list(solved["methods"]) == ["primal", "dual", "smo"]
    assert (solved["nu_property"] is None) == ("nu" not in solved["parameters"])


def test_verify_says_what_it_read_and_draws(run):
    shown = run(
        "verify heart.csv --drop-missing --scale --subsample 90 --model nu-svm --plot p.png"
    )
    for part in ("297 rows and 18 features", "90 rows", "duality gap", "bounds hold", "Verified"):
        assert part in shown.out
    assert np.array(Image.open("p.png").convert("L")).std() > 10


def test_verify_takes_each_pair_of_classes(run):
    assert run("verify fruit.csv --scale --plot p.svg").out.count("The methods agree") == 3


@each("model", MODELS)
def test_predict_gives_what_the_function_in_lecture_scaling_does(run, model):
    run(f"train moons.csv m --model {model} --gamma 2 --target y")
    X, y = datasets.moons(60)
    function, _, defaults, learns = MODELS[model]
    parameters = {name: value or len(y) for name, value in defaults.items()}
    fit = function(*([X, y] if learns else [X]), kernel=svm.RBF(gamma=2), **parameters)
    printed = np.array(run("predict moons.csv m").out.split(), dtype=float)
    np.testing.assert_allclose(printed, fit.predict(X), atol=1e-8)


def test_predict_scales_new_rows_by_the_training_range(run):
    (X, y), new = datasets.moons(60), 3 * datasets.moons(5, seed=1)[0]
    np.savetxt("new.txt", new)
    run("train moons.csv m --scale -C 5")
    scale = MinMaxScaler((-1, 1)).fit(X).transform
    fit = svm.c_svm(scale(X), y, C=5, kernel=svm.RBF(gamma=0.5))
    printed = np.loadtxt(run("predict new.txt m --values").out.splitlines())
    np.testing.assert_allclose(printed[:, 1], fit.decision_function(scale(new)), atol=1e-9)


def test_class_names_are_printed_and_the_score_goes_to_standard_error(run):
    run("train fruit.csv m --scale -C 10")
    printed = run("predict fruit.csv m")
    assert printed.out.split() == ["apple"] * 4 + ["kiwi"] * 4 + ["pêche"] * 4
    assert "100.00% (12/12)" in printed.err


@each(
    "spelling, said, unsaid",
    [
        (
            {"apple": "apple.", "kiwi": "KIWI"},
            ["never seen: 'KIWI', 'apple.'", "(4/12)"],
            "no score",
        ),
        ({"kiwi": "lime"}, ["4 of 12 rows", "never seen: 'lime'", "(8/12)"], "no score"),
        ({"apple": 1, "kiwi": 2, "pêche": 3}, ["never seen: '1', '2', '3'"], "Accuracy"),
    ],
)
def test_labels_that_are_spelt_differently_are_named(run, spelling, said, unsaid):
    run("train fruit.csv m --scale -C 10")
    respelt = pd.read_csv("fruit.csv").map(lambda cell: spelling.get(cell, cell))
    respelt.to_csv("test.csv", index=False)
    notes = run("predict test.csv m").err
    assert [part for part in said if part not in notes] == []
    assert unsaid not in notes


@each("label", ["0", "no"])
def test_a_model_of_numbered_classes_names_an_unknown_label(run, label):
    run("train moons.csv m")
    Path("test.csv").write_text(f"a,b,y\n0,0,{label}\n")
    assert f"never seen: '{label}'. It knows '1', '-1'" in run("predict test.csv m").err


MODEL = "svm_type c_svc\nkernel_type {}\nnr_class 2\ntotal_sv 2\nrho 1\nlabel 4 9\nnr_sv 1 1\nSV\n"
PRECOMPUTED = MODEL.format("precomputed") + "2 0:3\n-2 0:1\n"
ONE_LABEL = (
    "svm_type c_svc\nkernel_type linear\nnr_class 1\ntotal_sv 0\nrho\nlabel 4\nnr_sv 0\nSV\n"
)


@each("serial", ["1", "0", "?", "77"])
def test_predict_takes_kernel_values_after_any_serial_number(run, serial):
    Path("m").write_text(PRECOMPUTED)
    Path("rows").write_text(f"4 0:{serial} 1:1 2:8 3:3 4:0\n9 0:{serial} 1:2 2:8 3:0 4:0\n")
    printed = run("predict rows m --values")
    assert printed.out == "4\t3\n9\t-5\n"  # 2 k₃ − 2 k₁ − 1
    assert "(2/2)" in printed.err


@each(
    "rows, words",
    [
        ("4 1:1 2:8 3:3\n", "Line 1 has no serial"),
        ("1,8,3\n", "Line 1 has no serial"),
        ("4 0:1 1:1 2:8 3:3\n4 0:2 1:1 2:8\n", "Line 2 lacks"),
        ("4 0:1 1:1 2:8\n", "training row 3"),
    ],
)
def test_a_precomputed_model_refuses_other_rows(run, rows, words):
    Path("m").write_text(PRECOMPUTED)
    Path("rows").write_text(rows)
    assert words in run("predict rows m", status=1).err


@each("serials", ["123", "231", "???"])
@each("line", ["train rows new", "verify rows", "predict rows m"])
def test_kernel_values_are_never_taken_for_features(run, serials, line):
    gram = ["1:2 2:1 3:0", "1:1 2:3 3:1", "1:0 2:1 3:4"]
    rows = [gram[int(s) - 1] if s != "?" else gram[0] for s in serials]
    Path("rows").write_text("".join(f"{k % 2} 0:{serials[k]} {rows[k]}\n" for k in range(3)))
    run("train moons.csv m")
    assert "precomputed kernel" in run(line, status=1).err


@each(
    "model, printed",
    [
        (ONE_LABEL, "4\n4\n"),
        (MODEL.format("polynomial\ndegree 0\ngamma 1\ncoef0 0") + "1 1:1\n-1 1:3\n", "9\t-1\n" * 2),
    ],
)
def test_predict_takes_libsvms_constant_models(run, model, printed):
    Path("m").write_text(model)
    Path("rows").write_text("4 1:5\n9 1:-5 2:1\n")
    assert run("predict rows m --values").out == printed


@each("kernel", ["rbf --gamma 0", "poly --degree 0", "poly --gamma 0", "sigmoid --gamma 0"])
def test_a_constant_kernel_predicts_the_larger_class(run, kernel):
    Path("d.csv").write_text("x,y\n0,a\n1,a\n2,a\n3,b\n")
    run(f"train d.csv m --kernel {kernel}")
    assert run("predict d.csv m").out.split() == ["a"] * 4
    assert "Verified" in run(f"verify d.csv --kernel {kernel}").out


def test_a_worksheet_is_chosen_by_name(run):
    with pd.ExcelWriter("book.xlsx") as book:
        for name in ("moons", "fruit"):
            pd.read_csv(f"{name}.csv").to_excel(book, sheet_name=name)
    assert "--sheet: 'moons', 'fruit'" in run("train book.xlsx m", status=1).err
    assert "12 rows and 5 features" in run("train book.xlsx m --sheet fruit").out


def test_a_class_name_is_never_a_formula(run):
    Path("d.csv").write_text("x,y\n0,=1+1\n1,-\n")
    run("train d.csv m")
    assert run("predict d.csv m").out.split() == ["'=1+1", "-"]


def test_a_wide_sparse_file_trains_and_meets_new_features(run):
    lines = [f"{i % 2} {1 + i % 2}:1 {100_000 * (i + 1)}:1\n" for i in range(40)]
    Path("wide").write_text("".join(lines))
    Path("new").write_text("0 1:1\n1 2:1 4500000:1\n0 1:1 7:1\n")
    for kernel in ("linear", "rbf --gamma 0.5"):
        run(f"train wide m --kernel {kernel}")
        assert run("predict new m").out.split() == ["0", "1", "0"]
        assert "Verified" in run(f"verify wide --kernel {kernel}").out


@each(
    "line, words",
    [
        ("train heart.csv m", "--drop-missing"),
        ("train nowhere.csv m", "nowhere.csv: No such file"),
        ("train moons.csv fruit.csv", "not part of a model"),
        ("train moons.csv no/m", "folder that exists"),
        ("train moons.csv m --nu 0.3", "has no nu"),
        ("train moons.csv m -C -1", "C must be positive"),
        ("train moons.csv m -C lots", "invalid float"),
        ("train moons.csv m --target z", "no column 'z'"),
        ("train moons.csv m --target a --model c-svm", "too many for classes"),
        ("train fruit.csv m --model nu-svr", "target is text"),
        ("train moons.csv m --model hard-margin --kernel linear", "separable"),
        ("predict moons.csv fruit.csv", "not a LIBSVM model"),
        ("predict fruit.csv good", "lacks: 'a', 'b'"),
        ("predict big good", "has 3 features, but the model has 2"),
        ("verify big", "--subsample"),
        ("verify -C 3", "needs a FILE"),
        ("verify moons.csv --plot moons.csv", "--plot takes"),
        ("verify moons.csv --kernel sigmoid --gamma 3", "indefinite"),
    ],
)
def test_an_error_is_a_line_or_two_and_loses_nothing(run, line, words):
    dump_svmlight_file(np.ones((1001, 3)), np.arange(1001) % 2, "big", zero_based=False)
    run("train moons.csv good")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    error = run(line, status=2 if "lots" in line else 1).err
    assert words in error
    assert len(error.splitlines()) <= 2
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@each("command", ["lab", "verify", "train", "predict", "handout", "grade", "figures"])
def test_help_has_examples(run, command):
    assert f"examples:\n  svmlearn {command}" in run(f"{command} --help").out
