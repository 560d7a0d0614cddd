"""The picture of two classes beside histograms of their projections."""

import numpy as np
import pytest

from svmlearn import datasets, plots
from svmlearn.errors import InputError

X, Y = datasets.moons(31)


def test_each_histogram_counts_the_samples_of_its_class():
    _, histograms = plots.projections(X, Y, {"label": Y}).figure.axes
    positive, negative = (patch.get_data().values for patch in histograms.patches)
    assert positive[-1] == positive.sum() == np.sum(Y > 0)
    assert negative[0] == negative.sum() == np.sum(Y < 0)


def test_a_direction_is_a_line_through_the_mean():
    line = plots.projections(X, Y, {}, directions={"w": [1, 2]}).figure.axes[0].lines[-1]
    assert np.allclose(line.get_xy1(), X.mean(axis=0))
    assert np.allclose(np.subtract(line.get_xy2(), line.get_xy1()), [1, 2])


@pytest.mark.parametrize("samples, y, values", [(X[:, :1], Y, Y), (X, Y + 1, Y), (X, Y, Y[1:])])
def test_wrong_shapes_and_labels_are_refused(samples, y, values):
    with pytest.raises(InputError, match="two features"):
        plots.projections(samples, y, {"values": values})
