"""The answer to sheet 7's picture is the truth of the fit that is drawn."""

import numpy as np

from tests.sheets import SHEETS, solution_of
from tools.sheet_pictures.sheet_07 import TARGETS, X, fitted


def test_the_solution_lists_the_dual_coefficients_of_the_fit():
    assert fitted().certificate().ok
    np.testing.assert_allclose(fitted().dual_coef, solution_of("read_a_tube"), atol=1e-8)


def test_each_sample_is_on_an_edge_or_clearly_off_it():
    fit = fitted()
    distance = abs(abs(TARGETS - fit.predict(X)) - fit.epsilon)
    assert len(fit.free) == 2
    assert distance[fit.free].max() < 1e-8
    assert np.delete(distance, fit.free).min() > 0.5
    np.testing.assert_allclose([*fit.w, fit.b], [1, 2])


def test_the_alt_text_gives_the_samples():
    text = "".join(cell.source for sheet in SHEETS for cell in sheet.notebook.cells)
    assert all(f"({x:g}, {y:g})" in text for x, y in zip(X.ravel(), TARGETS, strict=True))
