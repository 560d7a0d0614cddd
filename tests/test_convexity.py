"""The pictures of convex sets and programmes, and the explorer of chords."""

import numpy as np
import pytest

from svmlearn import explorers, plots
from svmlearn.errors import InputError
from tests.layout import assert_nothing_is_clipped_or_covered


def drawn(ax, linestyle):
    """The points of a panel's lines in this style."""
    points = np.vstack([line.get_xydata() for line in ax.lines if line.get_ls() == linestyle])
    return points[~np.isnan(points).any(axis=1)]


def test_a_segment_is_marked_exactly_where_it_leaves_the_set():
    shapes = {"disc": lambda u: u @ u - 4, "hole": lambda u: 0.25 - u @ u}
    figure = plots.sets(shapes, [[-1, 0], [1, 0]]).figure
    disc, hole = figure.axes
    assert len(drawn(disc, ":")) == 0
    assert abs(drawn(hole, ":")[:, 0]).max() == pytest.approx(0.5, abs=0.011)
    figure.canvas.draw()
    assert_nothing_is_clipped_or_covered(figure)


def test_the_feasible_set_is_the_side_that_the_constraints_allow():
    A, a = [[1, 1], [-1, 0], [0, -1]], [2, 0, 0]
    figure = plots.programmes({"LP": (lambda u: -u[0], [2, 0])}, A, a, limits=(-1, 3)).figure
    (region,) = figure.axes[0].patches
    inside = region.get_path().contains_points([[0.5, 0.5], [1.5, 1.5], [-0.5, 0.5]])
    assert inside.tolist() == [True, False, False]
    assert drawn(figure.axes[0], "None").tolist() == [[2, 0]]
    figure.canvas.draw()
    assert_nothing_is_clipped_or_covered(figure)


def test_points_and_constraints_must_be_in_the_plane():
    with pytest.raises(InputError, match="two points"):
        plots.sets({"all": lambda u: -1}, [[0, 0, 0], [1, 1, 1]])
    with pytest.raises(InputError, match="two columns"):
        plots.programmes({"LP": (sum, [0, 0])}, np.eye(3), np.ones(3), limits=(0, 1))


@pytest.mark.parametrize("preset", explorers.Chord.presets)
def test_only_a_function_that_is_not_convex_has_a_chord_below_its_graph(preset):
    refuted = False
    for u, v in ((-1.5, 1), (0, 2), (1.2, 2), (-2, -0.3), (0.5, 0.5)):
        chord = explorers.Chord(preset, u=u, v=v, t=0.35)
        refuted |= "not convex" in chord.draw_or_explain(chord.arranged_scene().panels)
    assert refuted == (preset in ("Two minima", "One dip"))


def test_the_readout_gives_both_sides_of_the_inequality():
    readout = explorers.Chord("Parabola", u=-1, v=2, t=0.25).figure()[1]
    assert "= 0.062 ≤" in readout and "= 1.750." in readout
