"""The command line, in process and from a built wheel."""

import json
from pathlib import Path

import pytest

import svmlearn as svm
from svmlearn import datasets
from svmlearn.cli import main, verify
from svmlearn.models.comparison import Comparison

ROOT = Path(__file__).parents[1]
LESSONS = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))


@pytest.mark.slow
def test_the_wheel_verifies_all_five_models_on_real_data(from_wheel):
    output = from_wheel("-m", "svmlearn", "verify")
    assert output.count("The methods agree") == output.count("Certified optimal") == 5
    assert output.count("The bounds hold") == 2
    assert output.count("Cleveland heart disease, 297 rows") == 3


@pytest.mark.slow
def test_the_wheel_holds_the_lessons_without_their_sources(from_wheel, tmp_path):
    folder = tmp_path / "mon cours é ν"
    assert "mon cours é" in from_wheel("-m", "svmlearn", "lab", str(folder), "--copy-only")
    assert sorted(path.name for path in (folder / "notebooks").iterdir()) == LESSONS


@pytest.mark.slow
def test_importing_the_package_loads_no_plotting(from_wheel):
    modules = from_wheel("-c", "import sys, svmlearn.theory, svmlearn.cli; print(*sys.modules)")
    assert not {"matplotlib", "ipywidgets", "sklearn"} & set(modules.split())


@pytest.mark.parametrize("other_cost", [1, 0.1])
def test_verify_exits_with_zero_only_if_the_methods_agree(other_cost, monkeypatch, capsys):
    X, y = datasets.overlapping()
    fits = {"dual": svm.c_svm(X, y, C=other_cost, method="dual"), "smo": svm.c_svm(X, y)}
    monkeypatch.setattr(verify, "_bundled_comparisons", lambda: [("toy", Comparison(fits, {}))])
    status = main(["verify", "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (status, report["ok"]) == ((0, True) if other_cost == 1 else (1, False))
    assert report["models"][0]["methods"]["smo"]["objective"] == fits["smo"].objective


def test_lab_copies_to_the_home_folder_by_default(tmp_path, monkeypatch, capsys):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert main(["lab", "--copy-only", "--", "--no-browser"]) == 0
    assert str(tmp_path / "svm-course") in capsys.readouterr().out
    assert (tmp_path / "svm-course/notebooks" / LESSONS[0]).exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["lab", __file__], "is a file"), (["figures", "--only", "99"], "Choose from 01")],
)
def test_an_error_is_one_line_on_standard_error(arguments, message, capsys):
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_a_tilde_that_the_shell_left_means_the_home_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "data.csv").write_bytes(b"x,y\n0,a\n1,a\n3,b\n4,b\n")
    assert main(["train", "~/data.csv", "~/model"]) == 0
    assert main(["predict", "~/data.csv", "~/model"]) == 0
    assert main(["handout", "~/week", "--only=1", "--lessons=none"]) == 0
    assert {"model", "week"} <= {path.name for path in tmp_path.iterdir()}
