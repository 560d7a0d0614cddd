"""scikit-learn's arguments, turned into ours."""

from numbers import Real
from typing import Any

import numpy as np
from scipy.sparse import issparse

from svmlearn import libsvm, validation
from svmlearn.arrays import EPS, Samples, Vector
from svmlearn.errors import InputError
from svmlearn.kernels import Kernel, as_kernel
from svmlearn.models.driver import Driver
from svmlearn.models.solution import KernelSolution
from svmlearn.smo import Run


def kernel_of(model: Any, gamma: float) -> Kernel:
    """The kernel that an estimator's arguments describe."""
    if callable(model.kernel):
        return as_kernel(model.kernel)
    name = one_of("kernel", model.kernel, [*libsvm.KERNELS, "precomputed"])
    return libsvm.kernel_named(name, vars(model) | {"gamma": gamma})


def gamma_of(model: Any, X: Samples, s: Vector) -> float:
    """A number in place of "scale" or "auto". A weight counts as copies of its row here too."""
    if callable(model.kernel) or model.kernel in ("linear", "precomputed"):
        return 0.0
    if not isinstance(model.gamma, str):
        return validation.non_negative("gamma", model.gamma)
    width = X.shape[1]
    if one_of("gamma", model.gamma, ("scale", "auto")) == "auto":
        return 1 / width
    share = s / (s.sum() * width)
    mean = (share @ X).sum()
    variance = (share @ (X * X)).sum() - mean**2 if issparse(X) else (share @ (X - mean) ** 2).sum()
    constant = variance <= (len(s) * EPS * mean) ** 2  # What is left is the mean's round-off.
    return 1.0 if constant else float(1 / (width * variance))


def driver_of(model: Any, earlier: KernelSolution | None) -> Driver:
    """The solver's settings for one binary problem."""
    steps = validation.whole("max_iter", model.max_iter, least=-1)
    # The first release took anything for cache_size, so nothing is refused.
    memory = 2**20 * float(model.cache_size) if isinstance(model.cache_size, Real) else Run.memory
    run = Run(most_steps=np.inf if steps == -1 else steps, memory=memory)
    return Driver(earlier, bool(model.verbose), validation.positive("tol", model.tol), run)


def one_of(name: str, value: Any, choices: Any) -> str:
    """One of some strings."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
    return value
