"""Lesson 1: the maximal margin."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from svmlearn import datasets, hard_margin, theory
from svmlearn.arrays import Matrix, Vector
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, Slider
from svmlearn.explorers.editable import Editable
from svmlearn.plots import hulls, marks, plane
from svmlearn.plots.style import FAINT, GREEN

OPTIMUM = {"color": GREEN, "linestyle": "-."}


TWO_CLOUDS = partial(datasets.separable, seed=4)


def with_extra(point: list[float], label: int) -> tuple[Matrix, Vector]:
    X, y = TWO_CLOUDS()
    return np.vstack([X, point]), np.append(y, label)


class HandPlacedLine(Explorer):
    """Left: two classes and a line placed by hand, with the empty road around it. Right: the
    widest road at each angle, which peaks at the optimum."""

    controls = {
        "angle": Slider("angle of w", 0, 90, 55, step=0.5),
        "offset": Slider("offset b", -1, 1, 0),
        "optimum": Choice("optimum", ["hidden", "shown"]),
    }
    presets = {
        "Wide gap": {"data": TWO_CLOUDS},
        "Narrow gap": {"data": partial(datasets.separable, 40, gap=0.4, seed=3), "angle": 40},
    }
    rearranged_by = ("optimum",)

    def prepare(self) -> None:
        self.X, self.y = self["data"]()
        self.best = hard_margin(self.X, self.y)

    def arrange(self, *axes: Axes) -> None:
        data, widths = axes
        plane.frame(data, self.X)
        plane.draw_samples(data, self.X, self.y)
        widths.set(xlim=(0, 90), ylim=(-0.05 * self.best.margin, 1.3 * self.best.margin))
        widths.set(xlabel="angle of w in degrees", ylabel="width of the road")
        entries = plane.class_legend() | {"your line": plane.BOUNDARY}
        if self["optimum"] == "shown":
            angles = np.linspace(0, 90, 361)
            heights = self.X @ _direction(angles)
            room = heights[self.y > 0].min(axis=0) - heights[self.y < 0].max(axis=0)
            marks.band(widths, angles, 0, np.maximum(room, 0), color=FAINT)
            marks.horizontal(widths, self.best.margin, **OPTIMUM)
            entries |= {"optimum": OPTIMUM, "widths within reach": marks.swatch(FAINT)}
        marks.legend(data, entries)

    def draw(self, *axes: Axes) -> str:
        data, widths = axes
        w, b = _direction(self["angle"]), self["offset"]
        distances = self.y * (self.X @ w + b)
        nearest, wrong = distances.min(), distances <= 0
        if wrong.any():
            plane.draw_line(data, w, b)
            marks.dots(data, *self.X[wrong].T, marker="x", ms=13, mew=2)
            readout = f"Your line leaves {wrong.sum()} of the points on the wrong side (crossed)."
        else:
            plane.draw_hyperplane(data, w / nearest, b / nearest)
            marks.dots(data, *self.X[distances.argmin()], **marks.ring())
            readout = f"Your road is {2 * nearest:.3f} wide; the ringed point stops it growing."
        plane.draw_samples(data, self.X, self.y)
        marks.dots(widths, self["angle"], 2 * max(nearest, 0), marker="D", ms=9)
        if self["optimum"] == "shown":
            plane.draw_line(data, self.best.w, self.best.b, **OPTIMUM)
            readout += f" The widest is {self.best.margin:.3f}."
        return readout


class MaximalMargin(Editable):
    """Left: the widest road between two classes, their convex hulls and the shortest bridge
    between the hulls. Right: each point's value of f; the nearest are at exactly ±1."""

    controls = {"hulls": Choice("hulls", ["shown", "hidden"])}
    presets = {
        "Two clouds": {"data": TWO_CLOUDS},
        "One outlier": {"data": partial(with_extra, [-0.2, -0.4], 1)},
        "Hulls that meet": {"data": partial(with_extra, [-1.1, -0.9], 1)},
    }
    REACH = 5

    def arrange(self, *axes: Axes) -> None:
        data, values = axes
        plane.frame(data, self.original[0])
        values.set(xlim=(-self.REACH, self.REACH), ylim=(-0.05, 1.05), yticks=[])
        values.set(xticks=[-4, -1, 0, 1, 4], xlabel="f(x) in canonical form")
        values.set_ylabel("position along the boundary")
        plane.draw_hyperplane(values, [1, 0], 0)
        entries = {"support vector": marks.ring(), "shortest bridge": hulls.BRIDGE}
        marks.legend(data, plane.class_legend() | entries)

    def draw(self, *axes: Axes) -> str:
        data, values = axes
        X, y = self.points.data()
        if self["hulls"] == "shown":
            hulls.draw_hulls(data, X, y)
        fit = hard_margin(X, y)
        plane.draw_classifier(data, fit)
        plus, minus = theory.closest_points(X, y)
        if self["hulls"] == "shown":
            hulls.draw_bridge(data, plus, minus)
        f = np.clip(fit.decision_function(X), 0.15 - self.REACH, self.REACH - 0.15)
        along = X @ [-fit.w[1], fit.w[0]]
        plane.draw_kinds(
            values, np.column_stack([f, (along - along.min()) / (np.ptp(along) or 1)]), y, fit
        )
        return (
            f"Margin 2/‖w‖ = {fit.margin:.3f}, distance between the hulls = "
            f"{np.linalg.norm(plus - minus):.3f}. {len(fit.support)} of {len(y)} points are "
            "support vectors."
        )


def _direction(degrees: float | Vector) -> Matrix:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
