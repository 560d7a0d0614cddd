"""The answer to sheet 2's picture is the solution of the fit that it shows."""

import pytest

import svmlearn as svm
from tests.sheets import SHEETS, solution_of
from tools.sheet_pictures.sheet_02 import STEP, X, Y


def test_the_solution_lists_the_multipliers_of_the_fit():
    fit = svm.hard_margin(X, Y)
    assert fit.alpha == pytest.approx(solution_of("read_the_multipliers"), abs=1e-6)
    assert fit.w @ fit.w == pytest.approx(20)  # The task states this.


def test_only_the_support_vectors_are_near_a_margin_boundary():
    fit = svm.hard_margin(X, Y)
    assert (Y * fit.decision_function(X))[fit.alpha == 0].min() > 2


def test_the_alt_text_gives_the_coordinates_that_are_drawn():
    text = "".join(cell.source for cell in SHEETS[1].notebook.cells)
    for count, (across, up) in enumerate(X / STEP, 1):
        assert f"number {count} at ({across:g}, {up:g})" in text
