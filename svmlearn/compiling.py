"""When to use Numba. Loading it takes half a second, and compiling fifteen seconds the first time.

So the solver's steps run in NumPy until they have cost this process about a second, and compiled
from then on. The cost is estimated from sizes, not timed, so that a script always runs alike.
"""

import math
from collections.abc import Callable
from typing import Any

from svmlearn.lazy import available

PATIENCE = 1.0  # seconds
_spent = 0.0


def worthwhile(seconds: float = 0) -> bool:
    """Whether to use compiled code, given that NumPy is about to take this much longer."""
    global _spent
    _spent += seconds
    return _spent > PATIENCE and available("numba", "scipy.linalg")


def start() -> bool:
    """Use compiled code from now on, if Numba is installed."""
    return worthwhile(math.inf)


def compiled(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Numba's `njit`, with the machine code kept on disk if any folder for it can be written."""
    from numba import njit

    def decorate(function: Callable[..., Any]) -> Any:
        try:
            return njit(cache=True, nogil=True, **options)(function)
        except RuntimeError:
            return njit(nogil=True, **options)(function)

    return decorate
