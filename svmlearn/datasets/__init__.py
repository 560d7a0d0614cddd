"""Seeded toy problems, and real data that needs no network. Classes are labelled −1 and +1."""

from svmlearn.datasets.generators import (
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
from svmlearn.datasets.real import diabetes, heart, standardise

__all__ = [
    "diabetes",
    "heart",
    "imbalanced",
    "line",
    "moons",
    "noisy_line",
    "noisy_wave",
    "overlapping",
    "rings",
    "separable",
    "standardise",
    "wave",
    "xor",
]
