"""How much two classes overlap, which is what limits ν, the budget and the hard margin."""

import numpy as np

from svmlearn.arrays import Matrix, dense, issparse
from svmlearn.kernels import RBF, Linear, Polynomial, gram_of
from svmlearn.kernels.layouts import median_row
from svmlearn.lazy import available, optimize
from svmlearn.models.simplex import best_in_null_space
from svmlearn.reference.problem import Problem

MOST_ROWS = 1000  # for kernels whose features have to be found by factorising K
MOST_ENTRIES = 2**22  # of the columns that a sparse table uses, to be made dense
NO_OVERLAP = 1e-9  # a ν_min below this is the linear programme's own error
CANCELLED = 1e-11  # a sum this small beside its terms is taken to be zero


def nu_max(problem: Problem) -> float:
    """2 min(p, l − p)/l: beyond it the smaller class cannot carry its half of the mass ν."""
    return float(2 * min(problem.s[problem.y == side].sum() for side in (-1, 1)) / problem.n)


def nu_min(problem: Problem) -> float | None:
    """The largest Σα with 0 ≤ α ≤ 1/l, yᵀα = 0 and w = 0; None where it cannot be found."""
    kernel, (X, y, s) = problem.kernel, (problem.X, problem.y, problem.s)
    if type(kernel) in (RBF, Polynomial) and kernel.gamma == 0:  # All rows look alike.
        return nu_max(problem)
    if issparse(X):
        X = X[:, np.union1d(X.indices, 0)]
        if not kernel.thread_safe or np.prod(X.shape) > MOST_ENTRIES:
            return None
    X, counted = dense(X), s > 0
    if type(kernel) is RBF:
        # Distinct points have independent features, so only copies of one point can cancel.
        _, copy_of = np.unique(X, axis=0, return_inverse=True)
        by_class = [np.bincount(copy_of.ravel(), s * (y == side)) for side in (-1, 1)]
        return float(2 * np.minimum(*by_class).sum() / problem.n)
    if counted.sum() > MOST_ROWS and not (type(kernel) is Linear and available("scipy.optimize")):
        return None
    # Only the span of the features matters, so the columns may be given a common scale.
    if type(kernel) is Linear:
        Phi = _levelled(X[counted], shift=True)
    elif type(kernel) is Polynomial and kernel.coef0 >= 0:
        X = _levelled(X[counted], kernel.coef0 > 0)
        kernel = Polynomial(kernel.degree, 1, np.sign(kernel.coef0))
        Phi = gram_of(kernel, X, s[counted]).features()
    elif (gram := gram_of(kernel, X, s)).negative_eigenvalue is None:
        Phi = gram.features()
    else:
        return None
    return _cancelling_mass(
        np.column_stack([Phi, np.ones(len(Phi))]) * y[counted, None], s[counted]
    )


def _levelled(X: Matrix, shift: bool) -> Matrix:
    """Columns whose typical entry is 1. Medians are not misled by one far row."""
    X = X - shift * median_row(X)
    return X / [np.median(column[column > 0]) if column.any() else 1 for column in abs(X).T]


def _cancelling_mass(Z: Matrix, s: Matrix) -> float | None:
    """The largest share of the weights s that the rows of Z can carry and still add up to zero."""
    length = np.linalg.norm(Z, axis=1)
    Z, box = Z / length[:, None], np.column_stack([0 * s, length * s / s.mean()])
    basis, sizes, _ = np.linalg.svd(Z, full_matrices=False)
    basis = basis[:, sizes > CANCELLED / 100 * sizes[0]]
    if basis.shape[1] == len(s):  # Independent features cannot cancel.
        return 0.0
    if available("scipy.optimize"):
        zeros = np.zeros(basis.shape[1])
        result = optimize.linprog(-1 / length, A_eq=basis.T, b_eq=zeros, bounds=box)
        found = result.x if result.success else None
    else:
        found = best_in_null_space(1 / length, basis.T, box[:, 1])
    if found is None:
        return None
    if (mass := float(found @ (1 / length)) / len(s)) <= NO_OVERLAP:
        return 0.0
    # The solver's own tolerance would also pass classes with a thin gap between them.
    weights = np.clip(found, *box.T)
    return mass if abs(weights @ Z).max() <= CANCELLED * weights.sum() else None
