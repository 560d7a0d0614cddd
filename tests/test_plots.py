"""Still pictures and the exported figures."""

import re
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pytest

import svmlearn as svm
from svmlearn import datasets, plots
from svmlearn.cli import main
from svmlearn.course.figures import FIGURES
from svmlearn.errors import InputError
from svmlearn.plots import notes, plane
from svmlearn.plots.style import style
from tests.layout import assert_nothing_is_clipped_or_covered
from tests.problems import each, every_kernel

EXPORTED = Path(__file__).parents[1] / "figures"


@every_kernel
def test_the_drawn_boundary_and_edges_are_where_f_says(kernel):
    fit = svm.nu_svm(*datasets.moons(), nu=0.5, kernel=kernel)
    (ax,) = plots.fits(fit).figure.axes
    levels = []
    for curve in (line.get_xydata() for line in ax.lines if line.get_linestyle() != "None"):
        f = fit.decision_function(curve[~np.isnan(curve[:, 0])]) / fit.rho
        assert np.ptp(f) < 0.02
        levels.append(f.mean())
    assert levels == pytest.approx([1, -1, 0], abs=0.01)


def test_the_classes_differ_by_shape_as_well_as_colour():
    positive, negative = plane.class_legend().values()
    assert positive["marker"] != negative["marker"]
    assert positive["mec"] != negative["mec"]


@pytest.mark.slow
@each("count", [1, 2, 3, 4])
@each(
    "fit", [lambda: svm.c_svm(*datasets.moons()), lambda: svm.epsilon_svr(*datasets.noisy_line())]
)
def test_fits_side_by_side_keep_their_titles_and_legend_clear(count, fit):
    picture = plots.fits({f"panel {i}\nsecond line": fit() for i in range(count)})
    picture._repr_mimebundle_()
    assert_nothing_is_clipped_or_covered(picture.figure)


def test_alt_text_stays_text_and_the_readers_style_is_left_alone():
    before = dict(mpl.rcParams)
    picture = plots.curves([1, 2], {"a": [1, 2]}, xlabel="x", ylabel="y", alt='"><script>')
    assert 'alt="&quot;&gt;&lt;script&gt;"' in picture._repr_mimebundle_()["text/html"]
    assert dict(mpl.rcParams) == before


def test_a_fit_that_cannot_be_drawn_is_refused():
    with pytest.raises(InputError, match="two features"):
        plots.fits(svm.c_svm(*datasets.heart()[:2]))


@pytest.mark.slow
@pytest.mark.parametrize("entry", FIGURES, ids=lambda entry: entry.name)
def test_projector_figures_fit_and_the_committed_captions_are_current(entry):
    figure, computed = entry.draw(True)
    with style(projector=True):
        figure.canvas.draw()
    assert_nothing_is_clipped_or_covered(figure)
    # Round-off differs between machines, so numbers in scientific notation are left out.
    opening = re.split(r"\d+e-\d+", computed)[0]
    assert f"**{entry.point}** {opening}".rstrip() in (EXPORTED / "index.md").read_text("utf-8")
    assert (EXPORTED / f"{entry.name}.svg").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")]
)
def test_figures_export_in_each_format_with_an_index(kind, start, tmp_path):
    assert main(["figures", str(tmp_path), "--only", "3", "--format", kind, "--projector"]) == 0
    files = sorted(tmp_path.glob(f"*.{kind}"))
    assert [file.stem for file in files] == ["03_duality", "03_kkt"]
    for file in files:
        assert file.read_bytes().startswith(start)
        assert f"({file.name})" in (tmp_path / "index.md").read_text(encoding="utf-8")


def test_round_off_does_not_decide_the_last_digit_of_a_note():
    tie = 0.3885 + np.array([-1e-15, 1e-15])
    below, above = notes.of_multipliers(tie, tie, np.array([2, 2]))
    assert below == above
    assert re.fullmatch(r"α = 0\.38[89], slack ξ = 0\.38[89], bounded support vector", below)
