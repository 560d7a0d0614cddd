"""The feature map that the polynomial kernel saves us from computing."""

import math
from collections import Counter
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Matrix
from svmlearn.errors import InputError, TooLargeError
from svmlearn.kernels import Polynomial

MOST_FEATURES = 100_000
MOST_ENTRIES = 50_000_000


def polynomial_features(X: Any, kernel: Polynomial) -> Matrix:
    """Φ(X), with Φ(x)·Φ(z) = kernel(x, z): one column per monomial, lowest degrees first."""
    X = validation.matrix("X", X)
    if not isinstance(kernel, Polynomial) or kernel.coef0 < 0:
        raise InputError(f"Explicit features need a Polynomial with coef0 >= 0, not {kernel!r}.")
    # γ x·z + c is the inner product of (√c, √γ x) and (√c, √γ z); expand its power multinomially.
    base = math.sqrt(kernel.gamma) * X
    if kernel.coef0 > 0:
        base = np.column_stack([np.full(len(X), math.sqrt(kernel.coef0)), base])
    degree = int(kernel.degree)
    count = math.comb(base.shape[1] + degree - 1, degree)
    if count > MOST_FEATURES or count * len(X) > MOST_ENTRIES:
        raise TooLargeError(
            f"{kernel} has {count:,} features on {X.shape[1]} columns, too many to write out for "
            f"{len(X)} rows. Use the kernel itself."
        )
    columns = []
    for factors in combinations_with_replacement(range(base.shape[1]), degree):
        orderings = math.factorial(degree) // math.prod(
            map(math.factorial, Counter(factors).values())
        )
        columns.append(math.sqrt(orderings) * base[:, factors].prod(axis=1))
    return np.column_stack(columns)
