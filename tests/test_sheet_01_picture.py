"""The answer to sheet 1's picture is what refitting gives."""

from itertools import product

import numpy as np
import pytest

import svmlearn as svm
from svmlearn import theory
from tests.sheets import solution_of
from tools.sheet_pictures.sheet_01 import CANDIDATE_LABELS, CANDIDATES, X, Y


def outcome(point, label):
    more = np.vstack([X, point]), np.append(Y, label)
    if not theory.is_separable(*more):
        return "impossible"
    old, new = svm.hard_margin(X, Y), svm.hard_margin(*more)
    if np.allclose([*old.w, old.b], [*new.w, new.b], atol=1e-6):
        return "same"
    assert new.margin < old.margin
    return "narrower"


@pytest.mark.parametrize("shift", [(0, 0), *product([-0.25, 0.25], repeat=2)])
def test_the_solution_is_true_even_if_the_candidates_are_read_roughly(shift):
    assert solution_of("one_more_sample") == list(
        map(outcome, CANDIDATES + shift, CANDIDATE_LABELS)
    )
