"""Lesson 18: one training set under three losses."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from svmlearn import RBF, c_svm, datasets, epsilon_svr
from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import InputError
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, LogSlider, Slider
from svmlearn.explorers.own_data import Drawable, OwnData
from svmlearn.kernels import Kernel
from svmlearn.models.fitting import doubts
from svmlearn.models.solution import ClassifierSolution, KernelSolution
from svmlearn.plots import marks, notes, plane
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import COLOUR, FAINT, GREY

LOSSES = ("squared", "ε-insensitive", "hinge")
MARGIN = "y f(x)"
LARGEST_RATIO = 1e11  # of a kernel value to λ; beyond it, round-off takes most of λ out of K + λI
# A panel has two parts. The upper one is in its own units, and the lower one is for β/C.
TOP, DIVIDE, ZERO, BOTTOM = 2.2, -1.8, -4.0, -6.2
HEIGHT_OF_C = 0.55
LOSS_AT, LOSS_SCALE = -1.4, 1.2  # where the upper part has the loss 0, and the height of the loss 1


class Expansion(NamedTuple):
    """f(x) = Σ β_i k(x_i, x) + b, and which of the β_i are not zero."""

    beta: Vector
    b: float
    used: Any


def middle_class(noise: float) -> tuple[Matrix, Vector]:
    X, height = datasets.noisy_line(30, noise=noise)
    return X, np.where((height > 0.8) & (height < 1.25), 1.0, -1.0)


def expansion_of(fit: KernelSolution) -> Expansion:
    return Expansion(fit.dual_coef, fit.b, np.bincount(fit.support, minlength=len(fit.X)) > 0)


def least_squares_svm(K: Matrix, y: Vector, strength: float) -> Expansion:
    """Solve (K + λI)β + b1 = y and Σβ = 0."""
    if abs(K).max() > LARGEST_RATIO * strength:
        raise InputError("The kernel's values are too large for this λ: standardise X, or raise λ.")
    ones = np.ones((len(y), 1))
    system = np.block([[K + strength * np.eye(len(y)), ones], [ones.T, 0]])
    solution = np.linalg.solve(system, np.append(y, 0))
    beta = solution[:-1]
    return Expansion(beta, solution[-1], (strength * beta).round(9) != 0)  # λβ is the residual.


class ThreeLosses(Explorer, scenes=True):
    """Three panels show the same samples, fitted with the squared, the ε-insensitive and the hinge
    loss. The upper part of each panel shows the fitted function or the loss. The lower part has a
    bar for the coefficient of each sample."""

    controls = {
        "strength": LogSlider("λ", 0.1, 10, 1),
        "epsilon": Slider("ε", 0, 0.8, 0.2, step=0.05),
        "gamma": LogSlider("γ", 0.1, 10, 1),
        "across": Choice("horizontal axis", ["x", MARGIN]),
        "coefficients": Choice("coefficients", ["shown", "hidden"]),
    }
    presets = {
        "Overlapping classes": {"data": partial(middle_class, 0.05)},
        "The losses": {
            "data": partial(middle_class, 0.05),
            "across": MARGIN,
            "strength": 0.1,
            "gamma": 0.1,
        },
        "No overlap": {"data": partial(middle_class, 0), "strength": 0.1},
    }
    panels, rearranged_by = (1, 1, 1), ("across",)
    drawable, kernel_sliders = Drawable(columns=(1, 1), most=200), {"gamma": "gamma"}

    def suit(self, own: OwnData) -> dict[str, float]:
        units = super().suit(own)
        return units | {"strength": 1 / units["C"]}

    def prepare(self) -> None:
        self.X, self.y = self["data"]()
        self._kept: tuple[dict[str, Any], Expansion, Expansion] | None = None

    def preset_kernel(self) -> Kernel:
        return RBF(gamma=self["gamma"])

    def current_fit(self) -> ClassifierSolution:
        return c_svm(self.X, self.y, C=0.5 / self["strength"], kernel=self.current_kernel())

    def expansions(self) -> list[Expansion]:
        """The optimum for each of LOSSES. Two do not depend on ε, and are kept while it moves."""
        y, kernel, strength = self.coded(self.y), self.current_kernel(), self["strength"]
        others, kept = self.values | {"epsilon": None}, self._kept
        if kept is None or kept[0] != others:
            hinge = expansion_of(self.current_fit())
            kept = others, least_squares_svm(kernel.evaluate(self.X, self.X), y, strength), hinge
            # A fit that is not certified must be made again, so that each read-out says so.
            self._kept = kept if doubts.get() == [] else None
        svr = epsilon_svr(self.X, y, C=0.5 / strength, epsilon=self["epsilon"], kernel=kernel)
        return [kept[1], expansion_of(svr), kept[2]]

    def arrange(self, *axes: Chart) -> None:
        losses = self["across"] == MARGIN
        upper = LOSS_AT + LOSS_SCALE * np.arange(3) if losses else np.arange(-1, 2)
        lower = ZERO + HEIGHT_OF_C * np.array([-3, -1, 1, 3])
        labels = ["−3C", "−C", "C", "3C", *(["0", "1", "2"] if losses else ["−1", "0", "1"])]
        for ax, name in zip(axes, LOSSES, strict=True):
            self.frame_tube(ax, self.X, self.coded(self.y))
            if losses:
                ax.set(xlim=(-1.1, 2.7), xticks=[-1, 0, 1, 2], xlabel=MARGIN)
            ax.set(title=f"{name} loss", ylim=(BOTTOM, TOP), ylabel="")
            ax.set(yticks=[*lower, *upper], yticklabels=labels)
            for level in (*lower[1:3], ZERO, upper[0 if losses else 1]):
                marks.horizontal(ax, level, color=FAINT, linewidth=1, zorder=0.6)
            marks.horizontal(ax, DIVIDE, linewidth=1)
            parts = ("loss", "y β") if losses else ("f(x)", "β")
            for words, top in zip(parts, (TOP, DIVIDE), strict=True):
                marks.text(ax, np.mean(ax.get_xlim()), top - 0.4, words, ha="center")
        hollow = {"hollow: β = 0": marks.ring(GREY, size=0.75)}
        marks.legend(axes[0], self.class_legend() | hollow | {"loss" if losses else "f": {}})

    def draw(self, *axes: Chart) -> str:
        y, fits, shown = self.coded(self.y), self.expansions(), self["coefficients"] == "shown"
        kernel, C = self.current_kernel(), 0.5 / self["strength"]
        losses, grid = self["across"] == MARGIN, np.linspace(*axes[0].get_xlim(), 145)
        K = kernel.evaluate(self.X, self.X if losses else grid[:, None])
        for ax, name, (beta, b, used) in zip(axes, LOSSES, fits, strict=True):
            if losses:
                across, bars = (y * (K @ beta + b)).round(9), y * beta / C
                curve, up = (LOSS_AT + LOSS_SCALE * self._loss(name, m) for m in (grid, across))
            else:
                across, up, bars = self.X[:, 0], y, beta / C
                curve = beta @ K + b
            marks.line(ax, grid, np.where(curve > DIVIDE, curve, np.nan))
            with marks.making_room(len(y)):
                plane.draw_samples(ax, np.column_stack([across, up]), y, used | (not shown))
            tips = np.column_stack([across, np.minimum(ZERO + HEIGHT_OF_C * bars, DIVIDE)])
            for side, colour in COLOUR.items():
                if shown and len(ends := tips[used & (y == side)]):
                    feet = ends * [1, 0] + [0, ZERO]
                    marks.segments(ax, feet, ends, color=colour, solid_capstyle="butt")
        notes.attach(axes[0], self.y.tolist(), partial(_describe, fits) if shown else None)
        if not shown:
            return f"Each of the three fits has {len(y)} coefficients. C = 1/(2λ) = {C:.3g}."
        counts = (f"{fit.used.sum()} ({name})" for name, fit in zip(LOSSES, fits, strict=True))
        return f"Non-zero coefficients among {len(y)}: {', '.join(counts)}. C = 1/(2λ) = {C:.3g}."

    def _loss(self, name: str, margin: Vector) -> Vector:
        if name == "squared":
            return (1 - margin) ** 2
        return np.maximum(0, 1 - margin if name == "hinge" else abs(1 - margin) - self["epsilon"])


def _describe(fits: list[Expansion]) -> list[str]:
    """Each sample's β under the three losses."""
    rows = np.transpose([np.where(fit.used, fit.beta, 0) for fit in fits])
    return [
        "β = "
        + ", ".join(
            f"{notes.digits(beta)} ({name})" for beta, name in zip(row, LOSSES, strict=True)
        )
        for row in rows
    ]
