"""The picture of sheet 4 shows what its task's solution says, and only one answer fits it."""

import numpy as np

from tests.sheets import solution_of
from tools.sheet_pictures.sheet_04 import fits

OPTIONS = np.arange(15, 100, 10) / 100


def test_counting_the_drawn_samples_leaves_only_the_solution():
    for fit, nu in zip(fits().values(), solution_of("read_nu"), strict=True):
        y, X = fit.problem.y, fit.X
        beyond = (y * fit.decision_function(X) - fit.rho) / np.linalg.norm(fit.w)
        ringed = np.isin(range(len(y)), fit.free)
        assert abs(beyond[ringed]).max() < 1e-8
        assert abs(beyond[~ringed]).min() > 0.03 * np.ptp(X[:, 1])
        errors = np.mean(~ringed & (beyond < 0))
        possible = [option for option in OPTIONS if errors <= option <= errors + ringed.mean()]
        assert possible == [nu] == [fit.problem.parameters["nu"]]
