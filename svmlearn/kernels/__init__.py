"""Kernels, and the Gram matrix of a training set."""

from svmlearn.kernels.functions import (
    RBF,
    Kernel,
    KernelLike,
    Linear,
    Polynomial,
    Precomputed,
    Sigmoid,
)
from svmlearn.kernels.gram import Gram, gram_of

LINEAR = Linear()

__all__ = [
    "LINEAR",
    "RBF",
    "Gram",
    "Kernel",
    "KernelLike",
    "Linear",
    "Polynomial",
    "Precomputed",
    "Sigmoid",
    "gram_of",
]
