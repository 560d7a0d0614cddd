"""The still picture of several classes' regions."""

import numpy as np
import pytest

from svmlearn import plots
from svmlearn.errors import InputError
from tests.layout import assert_nothing_is_clipped_or_covered

X, y = [[-2, -2], [2, 2]], ["left", "right"]


def votes(points):
    return np.column_stack([points[:, 0] < -1, points[:, 0] > 0.5])


def test_each_class_is_tinted_where_it_wins_and_a_tie_is_not():
    figure = plots.decision_regions({"votes": votes}, X, y).figure
    left, right = (patch.get_path().get_extents() for patch in figure.axes[0].patches)
    assert [left.x0, left.x1, right.x0, right.x1] == pytest.approx([-2.4, -1, 0.5, 2.4], abs=0.02)
    figure.canvas.draw()
    assert_nothing_is_clipped_or_covered(figure)


def test_wrong_shapes_are_refused():
    with pytest.raises(InputError, match="2 to 4 classes"):
        plots.decision_regions({"votes": votes}, X, ["left", "left"])
    with pytest.raises(InputError, match="a column for each class"):
        plots.decision_regions({"one column": lambda points: points[:, 0]}, X, y)
