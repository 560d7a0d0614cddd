"""Toy problems. Each returns (X, y), and the same seed always gives the same sample."""

from collections.abc import Callable

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import InputError

Sample = tuple[Matrix, Vector]

ACROSS, ALONG = np.array([0.8, 0.6]), np.array([-0.6, 0.8])  # a slant hides no special case


def separable(n: int = 20, *, gap: float = 1.0, seed: int = 0) -> Sample:
    """Two clouds in the plane, with an empty strip at least `gap` wide between them."""
    rng, y = np.random.default_rng(seed), _labels(n)
    depth = validation.positive("gap", gap) / 2 + rng.uniform(0, 1.6, len(y))
    return np.outer(y * depth, ACROSS) + np.outer(rng.uniform(-1.6, 1.6, len(y)), ALONG), y


def overlapping(n: int = 60, *, distance: float = 2.0, seed: int = 0) -> Sample:
    """Two unit Gaussians in the plane, with centres `distance` apart."""
    return _gaussians(_labels(n), distance, seed)


def imbalanced(n: int = 100, *, share: float = 0.2, distance: float = 2.0, seed: int = 0) -> Sample:
    """The same Gaussians, with only a `share` of the samples positive."""
    n = validation.whole("n", n, least=2)
    positives = round(n * validation.number("share", share))
    if not 0 < positives < n:
        raise InputError(f"share={share:g} of {n} samples leaves one class empty.")
    return _gaussians(np.where(np.arange(n) < positives, 1.0, -1.0), distance, seed)


def moons(n: int = 100, *, noise: float = 0.2, seed: int = 0) -> Sample:
    """Two interlocking half circles."""
    rng, y = np.random.default_rng(seed), _labels(n)
    angle = rng.uniform(0, np.pi, len(y))
    arc = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return _jitter(y[:, None] * arc, noise, rng), y


def rings(n: int = 100, *, noise: float = 0.12, seed: int = 0) -> Sample:
    """A positive ring of radius 0.5 inside a negative one of radius 1.2."""
    rng, y = np.random.default_rng(seed), _labels(n)
    angle, radius = rng.uniform(0, 2 * np.pi, len(y)), np.where(y > 0, 0.5, 1.2)
    return _jitter(radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), noise, rng), y


def xor(n: int = 100, *, noise: float = 0.35, seed: int = 0) -> Sample:
    """Four clouds at (±1, ±1), positive where the signs agree."""
    y = _labels(n)
    first = np.resize([1.0, 1.0, -1.0, -1.0], len(y))
    return _jitter(np.column_stack([first, first * y]), noise, np.random.default_rng(seed)), y


def blobs(n: int = 90, *, classes: int = 3, noise: float = 0.6, seed: int = 0) -> Sample:
    """Clouds spaced evenly round a circle of radius 1.5, labelled 0, 1, 2, …"""
    classes = validation.whole("classes", classes, least=2)
    y = np.arange(validation.whole("n", n, least=classes)) % classes
    angle = np.pi / 2 + 2 * np.pi * y / classes
    centres = 1.5 * np.column_stack([np.cos(angle), np.sin(angle)])
    return _jitter(centres, noise, np.random.default_rng(seed)), y.astype(float)


def line(x: Vector) -> Vector:
    """1 + 0.15(x − π)."""
    return 1 + 0.15 * (x - np.pi)


def wave(x: Vector) -> Vector:
    """1 + ½cos(5(x − π))·exp(−½(x − π)²)."""
    return 1 + np.cos(5 * (x - np.pi)) * np.exp(-((x - np.pi) ** 2) / 2) / 2


def noisy_line(n: int = 100, *, noise: float = 0.045, seed: int = 0) -> Sample:
    """`line` at n even steps over [0, 2π], plus Gaussian noise."""
    return _measure(line, n, noise, seed)


def noisy_wave(n: int = 100, *, noise: float = 0.045, seed: int = 0) -> Sample:
    """`wave` at n even steps over [0, 2π], plus Gaussian noise."""
    return _measure(wave, n, noise, seed)


def _labels(n: int) -> Vector:
    """Alternating classes, so that any first few rows are balanced too."""
    return np.resize([1.0, -1.0], validation.whole("n", n, least=2))


def _gaussians(y: Vector, distance: float, seed: int) -> Sample:
    centres = np.outer(y, ACROSS) * validation.non_negative("distance", distance) / 2
    return _jitter(centres, 1, np.random.default_rng(seed)), y


def _measure(truth: Callable[[Vector], Vector], n: int, noise: float, seed: int) -> Sample:
    x = np.linspace(0, 2 * np.pi, validation.whole("n", n))
    return x[:, None], _jitter(truth(x), noise, np.random.default_rng(seed))


def _jitter(values: Matrix, noise: float, rng: np.random.Generator) -> Matrix:
    return values + rng.normal(scale=validation.non_negative("noise", noise), size=values.shape)
