"""How much two classes overlap, which is what limits ν, the budget and the hard margin."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context

import numpy as np
from scipy.linalg import orth
from scipy.optimize import linprog
from scipy.sparse import issparse

from svmlearn.kernels import RBF, Linear
from svmlearn.models.problem import Classification

MOST_ROWS = 1000  # for kernels whose features have to be found by factorising K
NO_OVERLAP = 1e-9  # a ν_min below this is the linear programme's own error


def nu_max(problem: Classification) -> float:
    """2 min(p, l − p)/l: beyond it the smaller class cannot carry its half of the mass ν."""
    return float(2 * min(problem.s[problem.y == side].sum() for side in (-1, 1)) / problem.n)


def nu_min(problem: Classification) -> float | None:
    """The largest Σα with 0 ≤ α ≤ 1/l, yᵀα = 0 and w = 0; None where that is too costly to find."""
    gram = problem.gram
    y, s = problem.y[gram.rows], problem.s[gram.rows]
    if issparse(gram.X):  # It stayed sparse because it is very large.
        return None
    if isinstance(gram.kernel, RBF):
        # Distinct points have independent features, so only copies of one point can cancel.
        _, copy_of = np.unique(gram.X[gram.rows], axis=0, return_inverse=True)
        by_class = [np.bincount(copy_of.ravel(), s * (y == side)) for side in (-1, 1)]
        return float(2 * np.minimum(*by_class).sum() / problem.n)
    too_costly = len(y) > MOST_ROWS and not isinstance(gram.kernel, Linear)
    if too_costly or gram.negative_eigenvalue is not None:
        return None
    # Only the span of the features matters, and an orthonormal basis of it has no scale.
    features = np.column_stack([gram.features(), np.ones(len(y))])
    basis = orth(features / np.maximum(abs(features).max(axis=0), np.finfo(float).tiny))
    if basis.shape[1] == len(y):  # Independent features cannot cancel.
        return 0.0
    box = np.column_stack([np.zeros(len(y)), s / s.mean()])
    found = linprog(-np.ones(len(y)), A_eq=basis.T * y, b_eq=np.zeros(basis.shape[1]), bounds=box)
    if not found.success:
        return None
    mass = -float(found.fun) / len(y)
    return mass if mass > NO_OVERLAP else 0.0


def classes_overlap(problem: Classification) -> bool:
    """Whether the convex hulls are known to meet."""
    return bool(nu_min(problem))


def round_up(limit: float) -> str:
    """A lower limit to four digits, rounded so that the range it quotes really works."""
    return _rounded(limit, ROUND_CEILING)


def round_down(limit: float) -> str:
    """The same for an upper limit."""
    return _rounded(limit, ROUND_FLOOR)


def _rounded(limit: float, direction: str) -> str:
    return f"{float(Context(prec=4, rounding=direction).create_decimal(f'{limit:.14g}')):g}"
