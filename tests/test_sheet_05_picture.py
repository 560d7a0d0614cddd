"""The picture of sheet 5 shows what its task's solution says, by differences that can be seen."""

from itertools import permutations

import numpy as np
import pytest

from tests.sheets import solution_of
from tools.sheet_pictures.sheet_05 import C, states


def test_the_solution_lists_the_maximal_violating_pairs():
    listed = np.reshape(solution_of("read_working_sets"), (-1, 2)).tolist()
    for (X, y, alpha), pair in zip(states().values(), listed, strict=True):
        assert y @ alpha == pytest.approx(0)
        gradient = y - X @ (y * alpha @ X)
        violations = {(0, 0): 0.0}
        for i, j in permutations(range(len(y)), 2):
            moved = alpha[[i, j]] + 1e-6 * y[[i, j]] * [1, -1]
            if moved.min() >= 0 and moved.max() <= C:
                violations[i + 1, j + 1] = gradient[i] - gradient[j]
        second, best = sorted(violations, key=violations.get)[-2:]
        assert list(best) == pair
        assert violations[best] - violations[second] > 0.1 * np.ptp(gradient)
