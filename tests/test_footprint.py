"""What the package needs from its process, and what it leaves alone there."""

import os
import shutil
import subprocess
import sys
import warnings
from pathlib import Path

import matplotlib as mpl
import pytest

import svmlearn as svm
from svmlearn import datasets, explorers, plots, threads
from svmlearn.explorers.live import Live
from tests.problems import each, every_method

ONLY_NUMPY = """
import sys

class Nothing:
    def find_spec(self, name, *_):
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "numpy", "svmlearn"}:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, Nothing())
"""
FITS = """
import numpy as np, svmlearn as svm
X = np.random.default_rng(0).normal(size=({rows}, 2))
y = X[:, 0] > 0
for kernel in svm.Linear(), svm.Polynomial(2), svm.RBF(gamma=1):
    fits = [model(X + y[:, None], y, kernel=kernel) for model in (svm.c_svm, svm.nu_svm)]
    fits += [svm.hard_margin(X + y[:, None] * [1, 0], y, kernel=kernel)]
    fits += [svr(X, np.sin(X[:, 0]), C=1, kernel=kernel) for svr in (svm.epsilon_svr, svm.nu_svr)]
    assert all(fit.certificate().ok and len(fit.predict(X)) and str(fit) for fit in fits)
"""
SCENES = """
from svmlearn import explorers
from svmlearn.explorers.interaction import Interaction

# These two solve with cvxpy.
for name in sorted({*explorers.__all__} - {"FeatureSelection", "ManyClasses"}):
    kind = getattr(explorers, name)
    for preset in kind.presets:
        interaction = Interaction(view := kind(preset))
        start = dict(view.values)
        for control in kind.controls:
            for end in 0, -1:
                view.values = start | {control: kind.controls[control].positions()[end]}
                assert interaction.frame()[0]["panels"]
"""
HEAVY = {"cvxpy", "scipy", "numba", "sklearn", "pandas", "matplotlib", "nbformat", "joblib"}


def run(code, **options):
    command = [sys.executable, "-W", "error::UserWarning", "-c", code]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@each("rows", [40, 1100])
def test_smo_and_its_certificate_need_only_numpy(rows):
    run(ONLY_NUMPY + FITS.format(rows=rows))


def test_the_smallest_nu_is_the_same_without_scipy():
    code = """
import numpy as np, svmlearn as svm
from svmlearn import theory
rng = np.random.default_rng(0)
for n in [4, 7, 12, 30, 60, 300] * 10:
    y = np.arange(n) % 2
    X = (rng.normal(size=(n, 2)) + rng.uniform(0, 3) * y[:, None]).round(rng.choice([0, 8]))
    print(*(theory.nu_range(X, y, kernel=k)[0] for k in (svm.Linear(), svm.Polynomial(3))))
"""
    ours, theirs = ([*map(float, run(start + code).split())] for start in (ONLY_NUMPY, ""))
    assert ours == pytest.approx(theirs, abs=1e-9)
    assert 0 in ours
    assert max(ours) > 0.5


@each("kernel", ["Spectrum(3)", "Mismatch(3, 1)", "Mismatch(4, 2)", "Mismatch(9, 0)"])
def test_a_string_kernel_has_the_same_values_without_scipy(kernel):
    words = ["ACGTACGT", "AANGT", "", "TTTTTT", "GACGA"]
    code = f"import svmlearn as svm; print(svm.{kernel}({words}, {words[:2]}).tolist())"
    assert run(ONLY_NUMPY + code) == run(code)


@pytest.mark.slow
@pytest.mark.long
def test_the_explorers_scenes_need_only_numpy_and_its_contours():
    run(ONLY_NUMPY.replace('"numpy"', '"numpy", "contourpy"') + SCENES)


def test_an_explorer_is_built_without_its_widgets_and_they_without_it():
    loaded = "import sys, svmlearn.explorers.{}; print(*sys.modules)".format
    assert "svmlearn.explorers.live" not in run(loaded("base")).split()
    assert "explorers.base" not in Path(sys.modules[Live.__module__].__file__).read_text("utf-8")


@pytest.mark.parametrize(
    "code",
    [
        FITS.format(rows=40),
        "from svmlearn.cli import main\ntry: main(['-h'])\nexcept SystemExit: 0",
    ],
    ids=["small fits", "help"],
)
def test_no_heavy_library_is_loaded_for(code):
    assert not HEAVY & set(run(f"{code}\nimport sys\nprint(*sys.modules)").split())


@pytest.mark.slow
@pytest.mark.long
def test_the_solver_compiles_where_no_cache_can_be_written(tmp_path):
    package, home = tmp_path / "svmlearn", tmp_path / "home"
    shutil.copytree(Path(svm.__file__).parent, package, ignore=lambda *_: ["__pycache__"])
    # Permissions do not stop root, but a file that has the folder's name does.
    for name in (home, *(file.with_name("__pycache__") for file in package.rglob("__init__.py"))):
        name.touch()
    env = {k: v for k, v in os.environ.items() if not k.startswith(("NUMBA", "XDG", "PYTHON"))}
    env |= dict.fromkeys(["HOME", "USERPROFILE", "LOCALAPPDATA"], str(home))
    code = "from svmlearn.course import warm_up as w; w.compile_solver(); print(w.__file__)"
    assert run(code, cwd=tmp_path, env=env).startswith(str(package))
    assert not list(tmp_path.rglob("*.nbi"))


@pytest.fixture
def untouched(monkeypatch):
    """Call something once, to load its libraries, and again with the shared settings locked."""

    def refuse(*_, **__):
        raise AssertionError("A setting that all threads share was changed.")

    def check(call):
        call()
        with monkeypatch.context() as locked:
            for name in ("catch_warnings", "simplefilter", "filterwarnings"):
                locked.setattr(warnings, name, refuse)
            for name in ("__setitem__", "_set", "_update_raw"):
                locked.setattr(mpl.RcParams, name, refuse, raising=False)
            locked.setattr(threads, "_blas", refuse)
            call()

    return check


@every_method
def test_a_fit_changes_no_shared_setting(method, untouched):
    X, y = datasets.moons(100)
    untouched(lambda: svm.nu_svm(X, y, kernel=svm.RBF(gamma=1), method=method))


@each("name", explorers.__all__)
def test_a_frame_changes_no_shared_setting(name, untouched):
    untouched(Live(getattr(explorers, name)()).refresh)


def test_a_frame_by_matplotlib_changes_no_shared_setting(untouched):
    class Titled(explorers.SoftMargin):
        def draw(self, *axes):
            axes[0].annotate("mine", (0, 0))
            return super().draw(*axes)

    untouched(Live(Titled()).refresh)


def test_a_picture_changes_no_shared_setting(untouched):
    fit = svm.c_svm(*datasets.moons(100))
    untouched(lambda: plots.fits(dict.fromkeys("abc", fit))._repr_mimebundle_())


@pytest.mark.parametrize(
    ("libraries", "expected"),
    [
        ([], 8),  # Apple's Accelerate
        ([{"num_threads": 1, "threading_layer": "disabled"}], 8),
        ([{"num_threads": 3}], 3),
        ([{"num_threads": 64}], 8),  # a container with a quota
    ],
)
def test_a_large_fit_counts_the_cores_that_it_may_use(libraries, expected, monkeypatch):
    monkeypatch.setattr(threads, "_cores", lambda: 8)
    assert threads.usable_cores(libraries) == expected
