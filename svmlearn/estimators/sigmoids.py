"""From decision values to probabilities: the folds for Platt's sigmoids, and their coupling."""

import numpy as np
from sklearn.utils import gen_batches

from svmlearn.arrays import EPS, Indices, Labels, Matrix, Vector
from svmlearn.estimators.machine import pairs

LEAST_CHANCE = 1e-7  # of a class against another, as in LIBSVM; it keeps the coupling regular
COUPLED_ENTRIES = 2**20  # bounds the memory, as each row has a matrix of classes × classes


def dealt_folds(y: Labels, rows: Indices, count: int) -> list[tuple[Indices, Indices]]:
    """The training and test rows of each fold. Every training set has every class.

    The rows of each class are dealt in turn. A class's only row is tested in sample.
    """
    rows = rows[np.argsort(y[rows], kind="stable")]
    _, index, sizes = np.unique(y[rows], return_inverse=True, return_counts=True)
    fold = np.where(sizes[index] > 1, np.arange(len(rows)) % count, -1)
    return [(np.sort(rows[(fold != k) | (k < 0)]), rows[fold == k]) for k in np.unique(fold)]


def coupled(chances: Matrix, classes: int) -> Matrix:
    """A probability for each class, from r_ij, the chance of i against j, for each pair.

    This is Wu, Lin and Weng's method, as in LIBSVM: minimise Σ (r_ji p_i − r_ij p_j)² with Σp = 1.
    """
    (i, j), own = np.transpose(pairs(classes)), np.arange(classes)
    chances, p = chances.clip(LEAST_CHANCE, 1 - LEAST_CHANCE), np.empty((len(chances), classes))
    for rows in gen_batches(len(p), max(COUPLED_ENTRIES // classes**2, 1)):
        r = np.zeros((len(p[rows]), classes, classes))
        r[:, i, j], r[:, j, i] = chances[rows], 1 - chances[rows]
        Q = -r * r.mT
        Q[:, own, own] = (r * r).sum(axis=1)
        # At the minimum Qp is constant. So is (Q + 1)p, and that matrix is regular.
        p[rows] = np.linalg.solve(Q + 1, np.ones(classes)).clip(min=EPS)
    return p / p.sum(axis=1, keepdims=True)


def led_by(p: Matrix, winner: Indices, lead: Vector) -> Matrix:
    """The nearest probabilities at which no class is above the winner, which then gains a lead.

    The winner and the classes above it share their probability equally.
    """
    rows = np.arange(len(p))
    key = -p
    key[rows, winner] = -np.inf
    winner_then_falling = np.take_along_axis(p, key.argsort(axis=1), axis=1)
    level = (winner_then_falling.cumsum(axis=1) / np.arange(1, p.shape[1] + 1)).max(axis=1)
    p = np.minimum(p, level[:, None])
    p[rows, winner] = level + lead
    return p / p.sum(axis=1, keepdims=True)
