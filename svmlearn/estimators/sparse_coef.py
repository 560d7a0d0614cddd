"""`coef_` after a sparse fit: sparse in scikit-learn, and an array in our first release."""

from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, issparse


class SparseCoef(np.ndarray):
    """An array that also has the attributes of a CSR matrix, such as `toarray` and `indices`."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not (hasattr(csr_matrix, name) or name in ("indices", "indptr")):
            raise AttributeError(f"coef_ has no attribute {name!r}")
        return getattr(csr_matrix(np.asarray(self)), name)

    @property
    def data(self) -> Any:
        """The non-zero entries, which go with `indices`."""
        return csr_matrix(np.asarray(self)).data

    def dot(self, other: Any, out: Any = None) -> Any:
        return csr_matrix(np.asarray(self)) @ other if issparse(other) else np.dot(self, other, out)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """NumPy would make a subclass's sum or maximum an array of no dimensions."""
        return array.view(SparseCoef) if array.ndim else array[()]
