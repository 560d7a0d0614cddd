"""The answer to sheet 3's picture is the truth of the fit that it shows."""

import numpy as np

import svmlearn as svm
from tests.sheets import solution_of
from tools.sheet_pictures.sheet_03 import C, X, Y


def test_the_solution_sorts_the_samples_as_their_multipliers_do():
    alpha = svm.c_svm(X, Y, C=C).alpha
    kinds = np.select([alpha == 0, alpha == C], ["zero", "bounded"], "free")
    assert solution_of("read_a_fit") == kinds.tolist()


def test_no_sample_is_near_a_line_unless_it_is_free():
    fit = svm.c_svm(X, Y, C=C)
    others = np.delete(fit.decision_function(X), fit.free)
    assert abs(others[:, None] - [-1, 0, 1]).min() / np.linalg.norm(fit.w) > 0.3
