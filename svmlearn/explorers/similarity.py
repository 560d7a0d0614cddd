"""Lessons 9 and 10: which similarities are kernels, and kernels on strings."""

import numpy as np
from matplotlib.axes import Axes

from svmlearn import RBF, Mismatch, Precomputed, Sigmoid, c_svm, datasets, theory
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, Counter, LogSlider, Slider
from svmlearn.plots import marks
from svmlearn.plots.style import BLUE, FAINT, GREY, ORANGE


class GramSpectrum(Explorer):
    """Left: the Gram matrix of 24 points on a line. Right: its eigenvalues, on a logarithmic scale
    on both sides of zero. The sigmoid has negative ones; RBF has none."""

    controls = {
        "kernel": Choice("k", ["sigmoid", "RBF"]),
        "gamma": LogSlider("γ", 0.01, 10, 1),
        "c": Slider("c", -2, 2, 0, step=0.1),
        "shift": Slider("shift e", 0, 5, 0, step=0.05),
    }
    presets = {
        "tanh(xz)": {},
        "Nearly linear": {"gamma": 0.01},
        "Repaired by a shift": {"shift": 2},
        "RBF": {"kernel": "RBF"},
    }
    panels = (1, 1.5)
    X = np.linspace(-2, 2, 24)[:, None]
    ROUND_OFF = 1e-12

    def arrange(self, *axes: Axes) -> None:
        matrix, spectrum = axes
        matrix.set(xlim=(-2, 2), ylim=(2, -2), aspect="equal", xlabel="z", ylabel="x")
        matrix.set_title("k(x, z): blue +1, white 0, red −1")
        spectrum.set_yscale("symlog", linthresh=1e-4, linscale=1.2)
        ticks = [-10, -0.1, -0.001, 0, 0.001, 0.1, 10]
        spectrum.set_yticks(ticks, [f"{tick:g}".replace("-", "−") for tick in ticks])
        spectrum.set(xlim=(0, 25), ylim=(-80, 80), xlabel="eigenvalues, largest first")
        spectrum.minorticks_off()
        marks.band(spectrum, [0, 25], -80, 0, color=FAINT)
        spectrum.text(0.7, -25, "no kernel goes here", va="center", color=GREY)

    def draw(self, *axes: Axes) -> str:
        matrix, spectrum = axes
        gamma, X = self["gamma"], self.X
        kernel = RBF(gamma=gamma) if self["kernel"] == "RBF" else Sigmoid(gamma, self["c"])
        K = theory.shift_diagonal(kernel(X, X), self["shift"])
        marks.image(matrix, K, cmap="RdBu", clim=(-1.2, 1.2))
        values, rank = theory.gram_spectrum(K)[::-1], np.arange(1, len(K) + 1)
        negative = values < -self.ROUND_OFF
        for chosen, colour, marker in ((~negative, BLUE, "o"), (negative, ORANGE, "v")):
            marks.dots(spectrum, rank[chosen], values[chosen], color=colour, marker=marker)
        if negative.any():
            return f"Not a kernel: the smallest eigenvalue is {values[-1]:.3g}."
        return "No eigenvalue is negative: this matrix holds the inner products of some features."


class SpliceJunctions(Explorer):
    """Left: the mismatch kernel between DNA sequences, sorted by class; those with a junction form
    a block. Right: the SVM's scores on fresh sequences of each class."""

    controls = {
        "k": Counter("word length k", 2, 6, 4),
        "m": Counter("mismatches m", 0, 1, 0),
        "window": Counter("letters read", 6, 60, 60, step=6),
    }
    presets = {"All 60 letters": {}, "Near the junction": {"window": 12, "k": 5, "m": 1}}
    panels = (1, 1.5)
    TRAINING, FRESH = 50, 100  # of each class
    EDGES = np.linspace(-3, 3, 25)

    def prepare(self) -> None:
        sequences, classes = datasets.splice()
        rng, count = np.random.default_rng(0), self.TRAINING + self.FRESH
        both = [rng.permutation(np.unique(sequences[classes == name])) for name in ("EI", "N")]
        parts = slice(self.TRAINING), slice(self.TRAINING, count)
        self.sequences = [str(s) for part in parts for group in both for s in group[part]]

    def arrange(self, *axes: Axes) -> None:
        matrix, scores = axes
        matrix.set(xlim=(0, 2), ylim=(2, 0), aspect="equal", title="K: darker is more alike")
        matrix.set_xticks([0.5, 1.5], ["junction", "none"])
        matrix.set_yticks([0.5, 1.5], ["junction", "none"], rotation=90, va="center")
        scores.set(xlim=(-3, 3), ylim=(0, 45), xlabel="score f", ylabel="fresh sequences")
        marks.vertical(scores, 0, color=GREY, linewidth=1)
        entries = {"junction": {"color": BLUE}, "none": {"color": ORANGE, "linestyle": "--"}}
        marks.legend(scores, entries)

    def draw(self, *axes: Axes) -> str:
        matrix, scores = axes
        half, n = self["window"] // 2, 2 * self.TRAINING
        read = [sequence[30 - half : 30 + half] for sequence in self.sequences]
        K = Mismatch(self["k"], self["m"])(read, read[:n])
        K /= np.diag(K).mean()
        low, high = np.quantile(K[:n], [0.02, 0.97])
        marks.image(matrix, K[:n], cmap="Blues", clim=(low, max(high, low + 0.01)))
        fit = c_svm(K[:n], np.repeat([1, -1], self.TRAINING), C=3, kernel=Precomputed())
        f = fit.decision_function(K[n:]).reshape(2, -1)
        for own, look in zip(f, ({"color": BLUE}, {"color": ORANGE, "ls": "--"}), strict=True):
            counts = np.histogram(own.clip(-3, 3), self.EDGES)[0]
            marks.line(scores, self.EDGES.repeat(2)[1:-1], counts.repeat(2), **look)
        error = (np.mean(f[0] < 0) + np.mean(f[1] >= 0)) / 2
        return f"Trained on {n} sequences, it is wrong on {error:.0%} of {f.size} fresh ones."
