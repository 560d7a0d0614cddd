"""Seeded toy problems, and real data that needs no network, and a reader for your own files."""

from typing import TYPE_CHECKING, Any

from svmlearn.datasets.generators import (
    blobs,
    imbalanced,
    line,
    moons,
    noisy_line,
    noisy_wave,
    overlapping,
    rings,
    separable,
    wave,
    xor,
)
from svmlearn.datasets.real import diabetes, heart, splice, standardise

if TYPE_CHECKING:
    from svmlearn.datasets.files import read

__all__ = [
    "blobs",
    "diabetes",
    "heart",
    "imbalanced",
    "line",
    "moons",
    "noisy_line",
    "noisy_wave",
    "overlapping",
    "read",
    "rings",
    "separable",
    "splice",
    "standardise",
    "wave",
    "xor",
]


def __getattr__(name: str) -> Any:
    """`read` loads on first use, because pandas and scikit-learn take a second to import."""
    if name != "read":
        raise AttributeError(f"module 'svmlearn.datasets' has no attribute {name!r}")
    from svmlearn.datasets.files import read

    return read
