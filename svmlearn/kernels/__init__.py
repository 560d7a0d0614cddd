"""Kernels, and the Gram matrix of a training set."""

from svmlearn.kernels.base import Kernel, KernelLike, Precomputed, as_kernel
from svmlearn.kernels.functions import RBF, Linear, Polynomial, Sigmoid
from svmlearn.kernels.gram import Gram
from svmlearn.kernels.layouts import LinearGram, gram_of
from svmlearn.kernels.strings import Mismatch, Spectrum

LINEAR = Linear()

__all__ = [
    "LINEAR",
    "RBF",
    "Gram",
    "Kernel",
    "KernelLike",
    "Linear",
    "LinearGram",
    "Mismatch",
    "Polynomial",
    "Precomputed",
    "Sigmoid",
    "Spectrum",
    "as_kernel",
    "gram_of",
]
