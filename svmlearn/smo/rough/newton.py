"""A Newton step on thousands of free variables, of which hundreds may meet a bound.

`finish.py` would stop at each bound in turn. Here all the variables that leave the box are held at
its edge together, and the same factor gives the step for the others. That is only a guess at the
best step, so the caller checks that it gains.
"""

import numpy as np
from scipy.linalg.lapack import spotrf, strtrs

from svmlearn.arrays import Indices, Singles, Vector
from svmlearn.smo.problem import BoxQP
from svmlearn.smo.rough.loops import F, gather

LEAST_RIDGE = 1e-5  # float32 leaves K with negative eigenvalues of about this size


def newton_point(qp: BoxQP, K: Singles, beta: Vector, gradient: Vector) -> Vector:
    """A feasible β near the minimum over the free variables. It is `beta` if none is found."""
    free = qp.free(beta)
    start, low, high = beta[free], qp.low[free], qp.high[free]
    members = np.equal.outer(qp.group[free], np.unique(qp.group[free]))
    excess = gradient[free] - members @ (gradient[free] @ members / members.sum(axis=0))
    # The ridge keeps the step along flat directions about as long as the box is wide.
    factor = _cholesky(K, free, max(LEAST_RIDGE, float(np.std(excess / (high - low)))))

    def solved(columns: Singles, transposed: bool = False) -> Singles:
        return strtrs(factor, columns, lower=True, trans=transposed, overwrite_b=True)[0]

    # In the factor's coordinates, the step is the nearest point to z with normalsᵀ·step = wanted.
    unit, held, point = abs(excess).max() or 1.0, np.zeros(len(free), bool), start.copy()
    z, normals = solved((excess / unit).astype(F)), solved(members.astype(F))
    wanted = np.zeros(members.shape[1])
    while (moving := members & ~held[:, None]).any(axis=0).all():
        try:
            pull = np.linalg.solve(normals.T @ normals, z @ normals - wanted).astype(F)
        except np.linalg.LinAlgError:
            break
        step = unit * solved(z - normals @ pull, transposed=True).astype(float)
        point[~held] = (start + step)[~held]
        point -= moving @ ((point - start) @ members / moving.sum(axis=0))  # restores the sums
        outside = np.flatnonzero(~((low <= point) & (point <= high)))
        if not len(outside):
            beta = beta.copy()
            beta[free] = point
            break
        point, held[outside] = point.clip(low, high), True
        if held.mean() > 0.5:  # The guess is a poor one, and its memory would grow too large.
            break
        axes = np.zeros((len(free), len(outside)), F, order="F")
        axes[outside, np.arange(len(outside))] = 1
        normals = np.hstack([normals, solved(axes)])
        wanted = np.append(wanted, (point - start)[outside] / unit)
    return beta


def _cholesky(K: Singles, free: Indices, ridge: float) -> Singles:
    M = np.empty((len(free), len(free)), F)
    while True:
        gather(K, free, M)
        M[np.diag_indices_from(M)] += F(ridge)
        factor, failed = spotrf(M.T, lower=True, clean=False, overwrite_a=True)
        if not failed:
            return factor
        ridge *= 4
