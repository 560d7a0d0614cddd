"""The answer to sheet 8's picture is the truth of the fit that is drawn."""

import numpy as np
from sklearn.metrics import roc_curve

from tests.sheets import solution_of
from tools.sheet_pictures import sheet_08


def test_the_solution_lists_the_labels_by_falling_decision_value():
    f, y = sheet_08.tested()
    assert np.diff(np.sort(f)).min() > 1e-3
    assert y[np.argsort(-f)].tolist() == solution_of("labels_from_roc")


def test_the_picture_shows_every_threshold():
    f, y = sheet_08.tested()
    (curve,) = sheet_08.pictures()["08_read_a_roc_curve"].axes[0].lines
    false, true, _ = roc_curve(y, f, drop_intermediate=False)
    np.testing.assert_allclose(curve.get_xydata()[::-1], np.column_stack([false, true]))
