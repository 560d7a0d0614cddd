"""Lesson 1: the maximal margin."""

from functools import partial

import numpy as np

from svmlearn import Linear, datasets, hard_margin, theory
from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import InputError
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, Slider
from svmlearn.explorers.editable import Editable
from svmlearn.explorers.own_data import Drawable, OwnData
from svmlearn.explorers.suiting import round_number
from svmlearn.models.solution import ClassifierSolution
from svmlearn.plots import hulls, marks, notes, plane
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import FAINT, GREEN

OPTIMUM = {"color": GREEN, "linestyle": "-."}


TWO_CLOUDS = partial(datasets.separable, seed=4)


def with_extra(point: list[float], label: int) -> tuple[Matrix, Vector]:
    X, y = TWO_CLOUDS()
    return np.vstack([X, point]), np.append(y, label)


class HandPlacedLine(Explorer, scenes=True):
    """Left: two classes and a line placed by hand, with its margin. Right: the width of that
    margin against the angle of w. A menu adds the optimum and the largest width at each angle."""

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
    drawable = Drawable(kernels=False)

    def suit(self, own: OwnData) -> dict[str, float]:
        if not theory.is_separable(own.X, own.y):
            raise InputError(
                "HandPlacedLine can draw only classes that a line separates, and these overlap. "
                "SoftMargin draws overlapping classes."
            )
        self.controls = {**self.controls, "angle": Slider("angle of w", 0, 360, 55, step=0.5)}
        return {"offset": round_number(np.ptp(own.X, axis=0).max() / 2)}

    def prepare(self) -> None:
        self.X, self.y = self["data"]()
        self.best = hard_margin(self.X, self.y)

    def current_fit(self) -> ClassifierSolution:
        return self.best

    def arrange(self, *axes: Chart) -> None:
        data, widths = axes
        self.frame_plane(data, self.X)
        y, widest = self.coded(self.y), self.controls["angle"].positions()[-1]
        widths.set(xlim=(0, widest), ylim=(-0.05 * self.best.margin, 1.3 * self.best.margin))
        widths.set(xlabel="angle of w in degrees", ylabel="width of the margin")
        entries = self.class_legend() | {"your line": plane.BOUNDARY}
        if self["optimum"] == "shown":
            angles = np.linspace(0, widest, 361)
            heights = self.X @ _direction(angles)
            best_widths = heights[y > 0].min(axis=0) - heights[y < 0].max(axis=0)
            marks.band(widths, angles, 0, np.maximum(best_widths, 0), color=FAINT)
            marks.horizontal(widths, self.best.margin, **OPTIMUM)
            entries |= {"optimum": OPTIMUM, "possible widths": marks.swatch(FAINT)}
        marks.legend(data, entries)

    def draw(self, *axes: Chart) -> str:
        data, widths = axes
        w, b = _direction(self["angle"]), self["offset"]
        if self.own_data is not None:  # Far from the origin, the line would swing out of sight.
            b -= w @ self.X.mean(axis=0)
        distances = self.coded(self.y) * (self.X @ w + b)
        nearest, wrong = distances.min(), distances <= 0
        if wrong.any():
            plane.draw_line(data, w, b)
            marks.dots(data, *self.X[wrong].T, marker="x", ms=13, mew=2)
            readout = f"Your line misclassifies {wrong.sum()} of the samples. They are crossed."
        else:
            plane.draw_hyperplane(data, w / nearest, b / nearest)
            marks.dots(data, *self.X[distances.argmin()], **marks.ring())
            readout = f"Your margin is {2 * nearest:#.4g} wide. The nearest sample has a ring."
        plane.draw_samples(data, self.X, self.coded(self.y))
        notes.attach(data, self.y.tolist(), lambda: map("{:.3g} from your line".format, distances))
        marks.dots(widths, self["angle"], 2 * max(nearest, 0), marker="D", ms=9)
        if self["optimum"] == "shown":
            plane.draw_line(data, self.best.w, self.best.b, **OPTIMUM)
            notes.attach_fit(data, self.best)
            readout += f" The maximum is {self.best.margin:#.4g}."
        return readout


class MaximalMargin(Editable, scenes=True):
    """Left: the maximal margin between two classes. A menu adds their convex hulls and the closest
    points of the hulls. Right: each sample's decision value, which is ±1 for the nearest ones."""

    controls = {"hulls": Choice("convex hulls", ["shown", "hidden"])}
    presets = {
        "Two clouds": {"data": TWO_CLOUDS},
        "One outlier": {"data": partial(with_extra, [-0.2, -0.4], 1), "hulls": "shown"},
        "Hulls that meet": {"data": partial(with_extra, [-1.1, -0.9], 1), "hulls": "shown"},
    }
    rearranged_by = ("hulls",)
    drawable = Drawable()
    REACH = 5

    def current_fit(self) -> ClassifierSolution:
        return hard_margin(*self.data_to_fit(), kernel=self.current_kernel())

    def unused_controls(self) -> set[str]:
        """With another kernel the hulls lie in feature space, and cannot be drawn."""
        return set() if isinstance(self.current_kernel(), Linear) else {"hulls"}

    def arrange(self, *axes: Chart) -> None:
        data, values = axes
        self.frame_plane(data, self.original[0])
        values.set(xlim=(-self.REACH, self.REACH), ylim=(-0.05, 1.05), yticks=[])
        values.set(xticks=[-4, -1, 0, 1, 4], xlabel="decision value f(x)")
        straight = isinstance(self.current_kernel(), Linear)
        values.set(ylabel="position along the boundary" if straight else "height in the picture")
        plane.draw_hyperplane(values, [1, 0], 0)
        entries = {"support vector": marks.ring()}
        if straight and self["hulls"] == "shown":
            entries["closest points of the hulls"] = hulls.BRIDGE
        marks.legend(data, self.class_legend() | entries)

    def draw(self, *axes: Chart) -> str:
        data, values = axes
        X, y = self.points.data()
        straight = isinstance(self.current_kernel(), Linear)
        if straight and self["hulls"] == "shown":
            hulls.draw_hulls(data, X, y)
        fit = self.current_fit()
        plane.draw_classifier(data, fit)
        along = X @ [-fit.w[1], fit.w[0]] if straight else X[:, 1]
        heights = (along - along.min()) / (np.ptp(along) or 1)
        plane.draw_kinds(values, np.column_stack([fit.decision_function(X), heights]), y, fit)
        support = f"{len(fit.support)} of {len(y)} samples are support vectors."
        if not straight:
            return f"Margin 2/‖w‖ = {fit.margin:.3g} in feature space. {support}"
        if self["hulls"] == "hidden":
            return f"Margin 2/‖w‖ = {fit.margin:#.4g}. {support}"
        plus, minus = theory.closest_points(X, y)
        hulls.draw_bridge(data, plus, minus)
        return (
            f"Margin 2/‖w‖ = {fit.margin:#.4g}, distance between the hulls = "
            f"{np.linalg.norm(plus - minus):#.4g}. {support}"
        )


def _direction(degrees: float | Vector) -> Matrix:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
