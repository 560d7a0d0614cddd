"""The kernels by their plain formulas, on dense or sparse tables with a row for each sample.

The certificate evaluates these. The solvers have faster code of their own, which it never runs.
A kernel object such as `RBF(gamma=1)` offers its formula as `formula(X, rows, columns)`.
"""

import numpy as np

from svmlearn.arrays import Matrix, Samples, dense, issparse

LOSS = 8  # the factor by which an RBF value may be less exact than float64 allows
PAIRS_AT_ONCE = 2048  # bounds the memory for their differences


def linear(A: Samples, B: Samples) -> Matrix:
    return dense(A @ B.T)


def polynomial(A: Samples, B: Samples, degree: int, gamma: float, coef0: float) -> Matrix:
    return (gamma * linear(A, B) + coef0) ** degree


def sigmoid(A: Samples, B: Samples, gamma: float, coef0: float) -> Matrix:
    return np.tanh(gamma * linear(A, B) + coef0)


def rbf(A: Samples, B: Samples, gamma: float) -> Matrix:
    """exp(−γ‖a − b‖²), where ‖a − b‖² = ‖a‖² + ‖b‖² − 2a·b unless that loses digits."""
    centre = 0 if issparse(B) else B.mean(axis=0)  # A common shift changes no distance.
    U, V = A - centre, B - centre
    u2, v2 = (U * U).sum(axis=1)[:, None], (V * V).sum(axis=1)
    distance2 = linear(-2 * U, V)
    distance2 += u2
    distance2 += v2
    if gamma * (u2.max() + v2.max()) > LOSS:
        # Neighbours far from the origin, such as two timestamps, are subtracted directly.
        near = np.flatnonzero(distance2 < (u2 / LOSS - 1 / gamma) + v2 / LOSS)
        for start in range(0, len(near), PAIRS_AT_ONCE):
            i, j = np.divmod(near[start : start + PAIRS_AT_ONCE], len(v2))
            difference = A[i] - B[j]
            distance2[i, j] = (difference * difference).sum(axis=1)
    distance2 *= -gamma
    return np.exp(distance2, out=distance2)
