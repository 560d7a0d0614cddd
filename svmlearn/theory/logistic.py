"""Logistic regression by Newton's method.

SciPy's and scikit-learn's solvers change the warning filters as they run, which an explorer's frame
must not do.
"""

import numpy as np

from svmlearn.arrays import EPS, Mask, Matrix, Vector

MOST_STEPS = 100


def sigmoid(z: Vector) -> Vector:
    """1/(1 + exp(−z)), without overflow."""
    return np.exp(-np.logaddexp(0, -z))


def logistic_regression(X: Matrix, target: Vector, ridge: float = 0) -> tuple[Vector, float]:
    """The w and b that minimise ½·ridge·‖w‖² plus the cross-entropy with targets in [0, 1]."""
    design, penalty = np.column_stack([X, np.ones(len(X))]), np.r_[np.full(X.shape[1], ridge), 0]

    def loss(line: Vector) -> float:
        z = design @ line
        return float(penalty @ line**2 / 2 + np.sum(np.logaddexp(0, z) - target * z))

    line = np.zeros(len(penalty))
    for _ in range(MOST_STEPS):
        p = sigmoid(design @ line)
        gradient = design.T @ (p - target) + penalty * line
        curvature = design.T * (p * (1 - p)) @ design + np.diag(penalty)
        step = np.linalg.lstsq(curvature, gradient, rcond=None)[0]
        if gradient @ step <= EPS * len(X):  # Too small a gain for the loss to show.
            line -= step
            break
        while loss(line - step) > loss(line):
            step /= 2
        line -= step
    return line[:-1], float(line[-1])


def platt(scores: Vector, positive: Mask) -> tuple[float, float]:
    """A and B of P(+1 | f) = 1/(1 + exp(A f + B)). The targets stop short of 0 and 1, so that A
    is finite even where the decision values separate the classes."""
    target = np.where(positive, 1 - 1 / (positive.sum() + 2), 1 / ((~positive).sum() + 2))
    centre, spread = scores.mean(), scores.std() or 1.0
    (slope,), height = logistic_regression((scores[:, None] - centre) / spread, 1 - target)
    return float(slope / spread), float(height - slope * centre / spread)
