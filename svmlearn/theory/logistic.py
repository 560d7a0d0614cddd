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


def logistic_regression(
    X: Matrix, target: Vector, ridge: float = 0, s: Vector | float = 1
) -> tuple[Vector, float]:
    """The w and b that minimise ½·ridge·‖w‖² plus the cross-entropy with targets in [0, 1].

    Row i counts as s_i copies.
    """
    design, penalty = np.column_stack([X, np.ones(len(X))]), np.r_[np.full(X.shape[1], ridge), 0]

    def loss(line: Vector) -> float:
        z = design @ line
        return float(penalty @ line**2 / 2 + np.sum(s * (np.logaddexp(0, z) - target * z)))

    line = np.zeros(len(penalty))
    for _ in range(MOST_STEPS):
        p = sigmoid(design @ line)
        gradient = design.T @ (s * (p - target)) + penalty * line
        curvature = design.T * (s * p * (1 - p)) @ design + np.diag(penalty)
        step = np.linalg.lstsq(curvature, gradient, rcond=None)[0]
        if gradient @ step <= EPS * len(X):  # Too small a gain for the loss to show.
            line -= step
            break
        while loss(line - step) > loss(line):
            step /= 2
        line -= step
    return line[:-1], float(line[-1])


def platt(scores: Vector, positive: Mask, weights: Vector | None = None) -> tuple[float, float]:
    """A and B of P(+1 | f) = 1/(1 + exp(A f + B)), where a weight counts as copies of its row.

    The targets stop short of 0 and 1, so that A is finite even where f separates the classes.
    Weights that average below 1, such as boosting's, are scaled up: there are still that many rows.
    """
    s = np.ones(len(scores)) if weights is None else weights / min(weights[weights > 0].mean(), 1)
    target = np.where(positive, 1 - 1 / (s[positive].sum() + 2), 1 / (s[~positive].sum() + 2))
    centre = np.average(scores, weights=s)
    spread = float(np.average((scores - centre) ** 2, weights=s) ** 0.5)
    if spread <= len(s) * EPS * abs(centre):  # f is constant, and says nothing.
        spread = np.inf
    standard = (scores[:, None] - centre) / spread
    (slope,), height = logistic_regression(standard, 1 - target, s=s / s.mean())
    return float(slope / spread), float(height - slope * centre / spread)
