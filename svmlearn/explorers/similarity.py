"""Lessons 9 and 10: which similarities are kernels, and kernels on strings."""

from typing import Any

import numpy as np

from svmlearn import RBF, Mismatch, Precomputed, Sigmoid, c_svm, datasets, theory
from svmlearn.arrays import Matrix
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, Counter, LogSlider, Slider
from svmlearn.explorers.folds import split
from svmlearn.explorers.own_data import ANY, NOTHING, Drawable
from svmlearn.kernels import Kernel
from svmlearn.kernels.strings import DNA
from svmlearn.models.solution import ClassifierSolution
from svmlearn.plots import marks
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import BLUE, BLUES, FAINT, GREY, ORANGE, ORANGE_TO_BLUE

HISTOGRAMS = {1: {"color": BLUE}, -1: {"color": ORANGE, "linestyle": "--"}}


class GramSpectrum(Explorer, scenes=True):
    """Left: the Gram matrix of 24 points on a line. Right: its eigenvalues, on a logarithmic scale
    on both sides of zero, with any negative ones marked by triangles."""

    controls = {
        "kernel": Choice("function", ["sigmoid", "RBF"]),
        "gamma": LogSlider("γ", 0.01, 10, 1),
        "c": Slider("c₀", -2, 2, 0, step=0.1),
        "shift": Slider("shift", 0, 5, 0, step=0.05),
    }
    presets = {
        "tanh(xz)": {"c": 0},
        "Nearly linear": {"gamma": 0.01},
        "Repaired by a shift": {"shift": 2},
        "RBF": {"kernel": "RBF"},
    }
    panels = (1, 1.5)
    drawable = Drawable(NOTHING, columns=ANY, least=2, most=100)
    kernel_sliders = {"gamma": "gamma", "c": "coef0"}
    X = np.linspace(-2, 2, 24)[:, None]
    ROUND_OFF = 1e-12

    def prepare(self) -> None:
        if self.own_data is not None:
            self.X = self.own_data()[0]

    def preset_kernel(self) -> Kernel:
        gamma = self["gamma"]
        return RBF(gamma=gamma) if self["kernel"] == "RBF" else Sigmoid(gamma, self["c"])

    def arrange(self, *axes: Chart) -> None:
        matrix, spectrum = axes
        n = len(self.X)
        matrix.set(xlim=(-2, 2), ylim=(2, -2), aspect="equal", xlabel="z", ylabel="x")
        if self.own_data is not None:
            matrix.set(xlim=(0, n), ylim=(n, 0), xlabel="row of z", ylabel="row of x")
        matrix.set(title="k(x, z): blue > 0, orange < 0")
        marks.logarithmic(spectrum, "y", "symlog")
        reach = 3.4 * n * max(1, abs(self.current_kernel()(self.X, self.X)).max())
        powers = 10.0 ** np.arange(-3, np.log10(reach), 2 + np.log10(reach) // 4)
        ticks = [*-powers[::-1], 0, *powers]
        spectrum.set(yticks=ticks, yticklabels=[f"{tick:g}".replace("-", "−") for tick in ticks])
        spectrum.set(xlim=(0, n + 1), ylim=(-reach, reach), xlabel="eigenvalues, largest first")
        marks.band(spectrum, [0, n + 1], -reach, 0, color=FAINT)
        marks.text(spectrum, 0.03 * n, -reach / 5, "negative eigenvalues", color=GREY)

    def draw(self, *axes: Chart) -> str:
        matrix, spectrum = axes
        K = self.current_kernel()(self.X, self.X)
        K, size = theory.shift_diagonal(K, self["shift"]), max(1, abs(K).max())
        marks.image(matrix, K, cmap=ORANGE_TO_BLUE, clim=(-1.2 * size, 1.2 * size))
        values, rank = theory.gram_spectrum(K)[::-1], np.arange(1, len(K) + 1)
        negative = values < -self.ROUND_OFF * size
        for chosen, colour, marker in ((~negative, BLUE, "o"), (negative, ORANGE, "v")):
            marks.dots(spectrum, rank[chosen], values[chosen], color=colour, marker=marker)
        if negative.any():
            return f"Not a valid kernel: the smallest eigenvalue is {values[-1]:.3g}."
        return "No eigenvalue is negative, so this Gram matrix is positive semi-definite."


class SpliceJunctions(Explorer, scenes=True):
    """Left: the Gram matrix of a string kernel on DNA sequences, sorted by class. Right: a
    histogram of the SVM's decision values on the test sequences of each class."""

    controls = {
        "k": Counter("substring length s", 2, 6, 4),
        "m": Counter("mismatches", 0, 1, 0),
        "window": Counter("letters read", 6, 60, 60, step=6),
    }
    presets = {"All 60 letters": {}, "Near the junction": {"window": 12, "k": 5, "m": 1}}
    panels = (1, 1.5)
    drawable = Drawable(columns=None, least=4, most=300, generators=("window",))
    kernel_sliders = {"k": "k", "m": "m"}
    TRAINING, FRESH = 50, 100  # training and test sequences of each class
    EDGES = np.linspace(-3, 3, 25)

    def prepare(self) -> None:
        """The training sequences come first, and in each part the positive ones."""
        if self.own_data is not None:
            sequences, labels = self.own_data()
            self.sequences = sequences[np.concatenate(split(self.coded(labels), 0.5))].tolist()
            return
        sequences, classes = datasets.splice()
        rng, count = np.random.default_rng(0), self.TRAINING + self.FRESH
        both = [rng.permutation(np.unique(sequences[classes == name])) for name in ("EI", "N")]
        parts = slice(self.TRAINING), slice(self.TRAINING, count)
        self.sequences = [str(s) for part in parts for group in both for s in group[part]]

    def current_data(self) -> tuple[Any, Any]:
        if self.own_data is not None:
            return self.own_data()
        return np.array(self._read()), np.concatenate(self._labels())

    def preset_kernel(self) -> Kernel:
        letters = set("".join(self.own_data.X if self.own_data else DNA))
        alphabet = DNA if letters <= set(DNA + "N") else "".join(sorted(letters))
        return Mismatch(self["k"], self["m"], alphabet)

    def current_fit(self) -> ClassifierSolution:
        """With the kernel's values precomputed, and scaled to a mean diagonal of 1."""
        return self._fit(self._gram())

    def arrange(self, *axes: Chart) -> None:
        matrix, histograms = axes
        (training, test), names = self._labels(), ["junction", "none"]
        if self.own_data is not None:
            names = self.own_data.names[::-1]
        share = np.mean(self.coded(training) > 0)
        ticks, short = [share / 2, (1 + share) / 2], [name[:10] for name in names]
        matrix.set(xlim=(0, 1), ylim=(1, 0), aspect="equal", title="K: darker is more alike")
        matrix.set(xticks=ticks, xticklabels=short, yticks=ticks, yticklabels=short)
        histograms.set(xlim=(-3, 3), xlabel="decision value f", ylabel="test sequences")
        histograms.set(ylim=(0, np.unique(test, return_counts=True)[1].max() * 1.05))
        marks.vertical(histograms, 0, color=GREY, linewidth=1)
        marks.legend(histograms, dict(zip(names, HISTOGRAMS.values(), strict=True)))

    def draw(self, *axes: Chart) -> str:
        matrix, histograms = axes
        K = self._gram()
        n, y = K.shape[1], self.coded(self._labels()[1])
        low, high = np.quantile(K[:n], [0.02, 0.97])
        marks.image(matrix, K[:n], cmap=BLUES, clim=(low, max(high, low + 0.01)))
        f = self._fit(K).decision_function(K[n:]).round(9)  # A copy of a sample can be at f = 1.
        for side, look in HISTOGRAMS.items():
            counts = np.histogram(f[y == side].clip(-3, 3), self.EDGES)[0]
            marks.line(histograms, self.EDGES.repeat(2)[1:-1], counts.repeat(2), **look)
        error = np.mean((f >= 0) != (y > 0))
        return f"The test error is {error:.1%}, with {n} training and {f.size} test sequences."

    def _labels(self) -> list[Any]:
        """The labels of the training sequences, and those of the test sequences."""
        if (own := self.own_data) is not None:
            return [own.y[rows] for rows in split(self.coded(own.y), 0.5)]
        return [np.repeat([1.0, -1.0], count) for count in (self.TRAINING, self.FRESH)]

    def _read(self) -> list[str]:
        half = self["window"] // 2
        letters = slice(None) if self.own_data else slice(30 - half, 30 + half)
        return [sequence[letters] for sequence in self.sequences]

    def _gram(self) -> Matrix:
        read = self._read()
        K = self.current_kernel()(read, read[: len(self._labels()[0])])
        return K / (np.diag(K).mean() or 1)

    def _fit(self, K: Matrix) -> ClassifierSolution:
        return c_svm(K[: K.shape[1]], self._labels()[0], C=3, kernel=Precomputed())
