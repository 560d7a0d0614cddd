"""Lesson 14: the one-class, ranking and potential SVMs."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from svmlearn import RBF, datasets, one_class, potential_svm, ranking_svm
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import LogSlider, Slider
from svmlearn.explorers.editable import Editable
from svmlearn.explorers.points import Points
from svmlearn.plots import marks, nu_bounds, plane, regions
from svmlearn.plots.style import BLUE, FAINT, GREY, INK, ORANGE, TINT


class Novelty(Editable):
    """Left: the region that a one-class SVM draws around unlabelled points, leaving a few outside.
    Right: the share of outliers is below nu, and the share of support vectors above it."""

    controls = {"nu": Slider("ν", 0.02, 0.98, 0.2), "gamma": LogSlider("γ", 0.1, 100, 10**0.6)}
    presets = {
        "Two arcs": {"data": partial(datasets.moons, 80, noise=0.12)},
        "Four clouds": {"data": partial(datasets.xor, 80, noise=0.25)},
    }

    def prepare(self) -> None:
        self.original = self["data"]()
        self.points = Points(*self.original, labelled=False)

    def arrange(self, *axes: Axes) -> None:
        plane.frame(axes[0], self.original[0], pad=0.25)
        nu_bounds.frame(axes[1])
        entries = {"inside": plane.sample_look(1, solid=False), "on the edge": marks.ring()}
        entries |= {"outlier": plane.sample_look(-1), "share of outliers": nu_bounds.ERRORS}
        marks.legend(axes[0], entries | {"of support vectors": nu_bounds.SUPPORT})

    def draw(self, *axes: Axes) -> str:
        data, bounds = axes
        X, nu = self.points.data()[0], self["nu"]
        fit = one_class(X, nu=nu, kernel=RBF(gamma=self["gamma"]))
        f = plane.expansion_grid(data, fit.kernel, X, fit.dual_coef) + fit.b
        plane.draw_region(data, f, fc=TINT[1], ec=INK, lw=2)
        inside = fit.predict(X)
        plane.draw_kinds(data, X, inside, fit)
        outliers, support = np.mean(inside < 0), len(fit.support) / len(X)
        marks.dots(bounds, nu, outliers, **{**nu_bounds.ERRORS, "markersize": 9})
        marks.dots(bounds, nu, support, **{**nu_bounds.SUPPORT, "markersize": 10})
        return f"Outliers {outliers:.3f} ≤ ν = {nu:.2f} ≤ support vectors {support:.3f}."


class Preferences(Explorer):
    """Left: items of three grades, and lines of equal score. Right: the difference of every
    preferred pair, which should lie beyond the margin of a road through the origin."""

    controls = {
        "noise": Slider("noise in the grades", 0, 1.5, 0, step=0.05),
        "C": LogSlider("C", 0.01, 100, 1, step=0.25),
    }
    presets = {"Clean grades": {}, "Noisy grades": {"noise": 0.8}}
    panels = (1, 1)

    def prepare(self) -> None:
        rng = np.random.default_rng(5)
        self.X, self.errors = rng.uniform(-2, 2, (15, 2)), rng.normal(size=15)

    def arrange(self, *axes: Axes) -> None:
        items, differences = axes
        plane.frame(items, self.X)
        plane.frame(differences, np.array([[-4.0, -4], [4, 4]]))
        items.set_title("items")
        differences.set_title("preferred minus other")
        entries = {"pair": {"marker": "o", "linestyle": "none", "color": GREY, "markersize": 4}}
        marks.legend(items, regions.legend(["good", "fair", "poor"]) | entries)

    def draw(self, *axes: Axes) -> str:
        items, differences = axes
        merit = self.X @ [0.8, 0.6] + self["noise"] * self.errors
        grade = merit.argsort().argsort() // 5
        fit = ranking_svm(self.X, grade, C=self["C"])
        normal = fit.w / np.linalg.norm(fit.w)
        middles, along = np.outer(np.arange(-3, 4), normal), 5 * normal[::-1] * [1, -1]
        marks.segments(items, middles - along, middles + along, color=GREY, linewidth=0.7)
        regions.draw_classes(items, self.X, 2 - grade)
        gaps = self.X[fit.pairs[:, 0]] - self.X[fit.pairs[:, 1]]
        plane.draw_hyperplane(differences, fit.w, 0)
        marks.dots(differences, *gaps.T, color=GREY, markersize=4)
        return (
            f"Of the {len(gaps)} pairs, in the wrong order: {np.sum(gaps @ fit.w <= 0)}; "
            f"short of the margin: {np.sum(fit.slack > 1e-6)}."
        )


class FeatureSelection(Explorer):
    """Left: the overlap of each diabetes predictor with the residual stays within plus or minus
    epsilon. Right: only the predictors that touch this limit get a coefficient."""

    controls = {"epsilon": LogSlider("ε", 1, 1000, 100, step=0.05)}
    presets = {"ε = 100": {}, "ε = 1000: nothing": {"epsilon": 1000}, "ε = 1: all": {"epsilon": 1}}
    panels = (1, 1)

    def prepare(self) -> None:
        self.X, self.y, self.names = datasets.diabetes()
        self.columns = datasets.standardise(self.X) / np.sqrt(len(self.y))
        self.rows = np.arange(len(self.names))

    def arrange(self, *axes: Axes) -> None:
        overlaps, coefficients = axes
        overlaps.set(xlim=(-1.25, 1.25), xlabel="overlap with the residual, in units of ε")
        coefficients.set(xlim=(-800, 800), xlabel="coefficient α")
        for ax in axes:
            ax.set(ylim=(len(self.rows) - 0.4, -0.6), yticks=self.rows, yticklabels=self.names)
            marks.vertical(ax, 0, color=GREY, linewidth=1)
        marks.band(overlaps, [-1, 1], -1, len(self.rows), color=FAINT)
        marks.legend(overlaps, {"selected": self._look(True), "left out": self._look(False)})

    def draw(self, *axes: Axes) -> str:
        fit = potential_svm(self.X, self.y, np.inf, self["epsilon"])
        residual = self.y - fit.predict(self.X)
        used = np.isin(self.rows, fit.support)
        lengths = self.columns.T @ residual / self["epsilon"], fit.alpha
        for ax, length in zip(axes, lengths, strict=True):
            ends = np.column_stack([length, self.rows])
            marks.segments(ax, ends * [0, 1], ends, color=GREY)
            for selected in (True, False):
                marks.dots(ax, *ends[used == selected].T, **self._look(selected))
        explained = 1 - residual.var() / self.y.var()
        return f"{used.sum()} of 10 predictors explain {abs(explained):.0%} of the variance."

    @staticmethod
    def _look(selected: bool) -> marks.Look:
        return {"color": BLUE if selected else ORANGE, "marker": "o" if selected else "x", "ls": ""}
