"""Lesson 5: the ν-SVM."""

from functools import partial

import numpy as np

from svmlearn import RBF, Linear, datasets, nu_svm, theory
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, Slider
from svmlearn.explorers.editable import Editable
from svmlearn.explorers.own_data import Drawable
from svmlearn.models.solution import ClassifierSolution
from svmlearn.plots import hulls, marks, multipliers, nu_bounds, plane
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import FAINT


class NuBounds(Explorer, scenes=True):
    """Left: a nu-SVM fit. Right: the fraction of margin errors and the fraction of support vectors
    against nu, with the diagonal on which a fraction equals nu."""

    controls = {"nu": Slider("ν", 0.01, 1, 0.5), "curves": Choice("fractions", ["shown", "hidden"])}
    presets = {
        "RBF preview, 40 points": {
            "data": partial(datasets.moons, 40),
            "kernel": RBF(gamma=2),
            "nu": 0.3,
        },
        "RBF preview, 200 points": {
            "data": partial(datasets.moons, 200),
            "kernel": RBF(gamma=2),
            "nu": 0.3,
        },
        "Overlap, linear": {
            "data": partial(datasets.overlapping, 60),
            "kernel": Linear(),
            "nu": 0.6,
        },
        "20% positive, linear": {
            "data": partial(datasets.imbalanced, 50, distance=3.0),
            "kernel": Linear(),
            "nu": 0.3,
        },
    }
    renamed = {f"Moons, {n} points": f"RBF preview, {n} points" for n in (40, 200)}
    rearranged_by = ("curves",)
    drawable = Drawable(most=500)

    def prepare(self) -> None:
        self.X, self.y = self["data"]()
        self.fit_at = lambda nu: nu_svm(self.X, self.y, nu=nu, kernel=self.current_kernel())
        self.high = 2 * np.unique(self.y, return_counts=True)[1].min() / len(self.y)
        # `theory.nu_range` is exact, but can fail. Eight halvings are as fine as the slider.
        self.low, above = 0.0, self.high
        for _ in range(8):
            middle = (self.low + above) / 2
            usable = len(nu_bounds.fractions(self.fit_at, np.array([middle])))
            self.low, above = (self.low, middle) if usable else (middle, above)
        self.curves = nu_bounds.fractions(self.fit_at, np.linspace(self.low + 0.02, self.high, 25))

    def current_fit(self) -> ClassifierSolution:
        return self.fit_at(self["nu"])

    def arrange(self, *axes: Chart) -> None:
        data, bounds = axes
        self.frame_plane(data, self.X)
        nu_bounds.frame(bounds)
        if self["curves"] == "shown":
            for start, end, reason in ((0, self.low, "w = 0"), (self.high, 1, "unbounded")):
                if end - start > 0.05:
                    marks.band(bounds, [start, end], 0, 1.05, color=FAINT)
                    marks.text(bounds, (start + end) / 2, 0.95, reason, ha="center")
            nu_bounds.draw_curves(bounds, self.curves)
        entries = {"support vectors": nu_bounds.SUPPORT, "margin errors": nu_bounds.ERRORS}
        marks.legend(data, self.class_legend(always=False) | plane.kind_legend("1/l") | entries)

    def draw(self, *axes: Chart) -> str:
        data, bounds = axes
        marks.vertical(bounds, self["nu"], **plane.EDGE)
        fit = self.current_fit()
        plane.draw_classifier(data, fit)
        if self["curves"] == "hidden":
            return f"The margin is {fit.margin:.3g} wide, and ρ = {fit.rho:.3g}."
        return (
            f"Margin {nu_bounds.draw_current(bounds, fit)}. "
            f"ρ = {fit.rho:.3g}, so C = 1/(ρl) = {theory.equivalent_cost(fit):.3g}."
        )

    def draw_without_fit(self, *axes: Chart) -> None:
        self.draw_plain_samples(axes[0], self.X, self.y)


class ReducedHulls(Editable, scenes=True):
    """Left: two classes with their convex hulls, their reduced hulls and the closest points of the
    reduced hulls. Right: each multiplier against its sample's functional margin, divided by rho."""

    controls = {"nu": Slider("ν", 0.02, 1, 0.55)}
    presets = {
        "Overlapping": {"data": partial(datasets.overlapping, 20, distance=1.8, seed=7)},
        "Separable": {"data": datasets.separable, "nu": 0.1},
    }
    drawable = Drawable(most=300, kernels=False)

    def current_fit(self) -> ClassifierSolution:
        return nu_svm(*self.data_to_fit(), nu=self["nu"])

    def arrange(self, *axes: Chart) -> None:
        self.frame_plane(axes[0], self.original[0])
        multipliers.frame_staircase(axes[1], cap="1/l", margin="y f(x)/ρ")
        entries = {"closest points": hulls.BRIDGE, "boundary": plane.BOUNDARY}
        marks.legend(axes[0], self.class_legend(always=False) | plane.kind_legend("1/l") | entries)

    def draw(self, *axes: Chart) -> str:
        data, staircase = axes
        X, y = self.points.data()
        nu = self["nu"]
        most = 2 / (nu * len(y))
        hulls.draw_hulls(data, X, y, filled=False)
        if most * min(np.sum(y > 0), np.sum(y < 0)) >= 1 - 1e-12:
            hulls.draw_hulls(data, X, y, most)
        fit = self.current_fit()
        plus, minus = theory.closest_points(X, y, nu=nu)
        plane.draw_line(data, fit.w, fit.b)
        plane.draw_kinds(data, X, y, fit)
        hulls.draw_bridge(data, plus, minus)
        multipliers.draw_staircase(staircase, fit)
        distance = np.linalg.norm(plus - minus)
        return (
            f"Each weight θ ≤ 2/(νl) = {most:.3f}. The reduced hulls are {distance:#.3g} "
            f"apart: (ν/2) × distance = {nu / 2 * distance:#.4g}, and "
            f"‖w‖ = {np.linalg.norm(fit.w):#.4g}."
        )
