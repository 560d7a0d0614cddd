"""Lesson 4: the soft margin."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from svmlearn import c_svm, datasets
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import LogSlider
from svmlearn.explorers.editable import Editable
from svmlearn.explorers.margins import with_extra
from svmlearn.explorers.readouts import describe_support
from svmlearn.plots import marks, multipliers, plane
from svmlearn.plots.style import FAINT, GREEN, GREY, PURPLE

CLOSE_CLOUDS = partial(datasets.overlapping, 40, distance=3.0, seed=2)
SIX_POINTS = [[-0.8, 1.3], [0.7, 0.8], [1.9, 0.3], [-1.8, -0.4], [-0.4, -0.7], [1.0, -1.4]]


class SoftMargin(Editable):
    """Left: a soft-margin fit with its three kinds of point. Right: every multiplier against
    y f; all lie on one staircase, at C inside the margin and at zero beyond it."""

    controls = {"C": LogSlider("C", 0.001, 1000, 1)}
    presets = {
        "C = 1": {"data": CLOSE_CLOUDS},
        "C = 1000": {"data": CLOSE_CLOUDS, "C": 1000},
        "One outlier": {"data": partial(with_extra, [-0.2, -0.4], 1)},
        "Heavy overlap": {"data": partial(datasets.overlapping, 200, distance=1.5)},
    }

    def arrange(self, *axes: Axes) -> None:
        plane.frame(axes[0], self.original[0])
        multipliers.frame_staircase(axes[1])
        marks.legend(axes[0], plane.class_legend() | plane.kind_legend())

    def draw(self, *axes: Axes) -> str:
        X, y = self.points.data()
        fit = c_svm(X, y, C=self["C"])
        plane.draw_classifier(axes[0], fit)
        multipliers.draw_staircase(axes[1], fit)
        return (
            f"Margin {fit.margin:.3g}, total slack {fit.slack.sum():.3g}, "
            f"{np.sum(fit.slack > 1)} misclassified. {describe_support(fit)}"
        )


class OffsetInterval(Editable):
    """Left: a soft-margin fit, with the band that its boundary can slide across at no cost. Right:
    the total slack as b varies with w fixed; its floor is flat when no multiplier is free."""

    controls = {"C": LogSlider("C", 0.01, 10, 10**-1.2)}
    presets = {"Six points": {"data": lambda: (np.array(SIX_POINTS), np.repeat([1.0, -1.0], 3))}}
    REACH = 1.6

    def arrange(self, *axes: Axes) -> None:
        data, cost = axes
        plane.frame(data, self.original[0], pad=0.9)
        cost.set(xlim=(-self.REACH, self.REACH), ylim=(-0.15, 2.5))
        cost.set(xlabel="b − the chosen b", ylabel="extra slack Σξ")
        entries = plane.kind_legend() | {"equally good": marks.swatch(GREEN)}
        marks.legend(data, plane.class_legend() | entries)

    def draw(self, *axes: Axes) -> str:
        data, cost = axes
        X, y = self.points.data()
        fit = c_svm(X, y, C=self["C"])
        low, high = fit.b_interval
        plane.draw_classifier(data, fit)
        for b in {low, high} - {fit.b}:
            plane.draw_line(data, fit.w, b, color=GREEN, linewidth=3)

        f = fit.decision_function(X)
        shifts = np.sort([-self.REACH, *(y - f), self.REACH])
        slack = np.maximum(1 - y * (f + shifts[:, None]), 0).sum(axis=1)
        marks.line(cost, shifts, slack - fit.slack.sum(), marker="|", ms=9)
        floor = {"color": GREEN, "linewidth": 6, "marker": "o", "zorder": 3}
        marks.line(cost, [low - fit.b, high - fit.b], [0, 0], **floor)
        if low < high:
            return f"No multiplier is free, so every b from {low:.3f} to {high:.3f} is optimal."
        return f"b = {fit.b:.3f} is unique. {describe_support(fit)}"


class BiasVariance(Explorer):
    """Left: the boundaries fitted to twelve small samples from one population, around the best
    possible line. Right: their mean test error and its range, for each C."""

    controls = {"C": LogSlider("C", 0.001, 1000, 1000, step=0.25)}
    presets = {"Stretched clouds": {"stretch": [1.7, 0.55]}, "Round clouds": {"stretch": [1, 1]}}
    SAMPLES, SIZE, APART = 12, 20, 2.5
    BEST = {"color": GREEN, "linestyle": "-.", "linewidth": 3}
    FITTED = {"color": PURPLE, "linewidth": 1.2}

    def prepare(self) -> None:
        self.samples = [self._sample(self.SIZE, seed) for seed in range(self.SAMPLES)]
        self.test = self._sample(3000, self.SAMPLES)
        self.fits: dict[float, tuple[np.ndarray, np.ndarray, float]] = {}

    def arrange(self, *axes: Axes) -> None:
        data, errors = axes
        X, y = (part[:150] for part in self.test)
        plane.frame(data, X, pad=0)
        plane.draw_samples(data, X, y, solid=False)
        # Before the stretch the clouds are round, and the best line is across their centres.
        w, b = datasets.generators.ACROSS / self["stretch"], 0
        plane.draw_line(data, w, b, **self.BEST)
        marks.logarithmic(errors, "x")
        errors.set(xlim=(7e-4, 1400), ylim=(0.05, 0.3), xlabel="C", ylabel="test error")
        costs = np.geomspace(0.001, 1000, 13)
        rates = np.array([self._fitted(C)[1] for C in costs])
        marks.band(errors, costs, rates.min(axis=1), rates.max(axis=1), color=FAINT)
        marks.line(errors, costs, rates.mean(axis=1), color=GREY)
        marks.horizontal(
            errors, np.mean(np.sign(self.test[0] @ w + b) != self.test[1]), **self.BEST
        )
        entries = {"one sample's fit": self.FITTED, "best possible": self.BEST}
        marks.legend(data, entries | {"mean": {"color": GREY}, "range": marks.swatch(FAINT)})

    def draw(self, *axes: Axes) -> str:
        data, errors = axes
        lines, rates, support = self._fitted(self["C"])
        w, b = lines[:, :2], lines[:, 2:]
        length = np.linalg.norm(w, axis=1, keepdims=True)
        foot, along = -b * w / length**2, 20 * w[:, ::-1] * [-1, 1] / length
        marks.segments(data, foot - along, foot + along, **self.FITTED)
        marks.dots(errors, [self["C"]] * len(rates), rates, color=PURPLE, marker="_", ms=12, mew=2)
        spread = np.degrees(np.arctan2(w[:, 1], w[:, 0])).std()
        return (
            f"Mean test error {rates.mean():.3f}. The direction varies by ±{spread:.0f}° between "
            f"samples, and a fit rests on {support:.1f} of its {self.SIZE} points."
        )

    def _sample(self, n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
        X, y = datasets.overlapping(n, distance=self.APART, seed=seed)
        return X * self["stretch"], y

    def _fitted(self, C: float) -> tuple[np.ndarray, np.ndarray, float]:
        """Each sample's (w, b) and test error, and the mean number of support vectors."""
        if C not in self.fits:
            fits, (X, y) = [c_svm(*sample, C=C) for sample in self.samples], self.test
            lines = np.array([[*fit.w, fit.b] for fit in fits])
            rates = np.mean(y[:, None] * (X @ lines[:, :2].T + lines[:, 2]) <= 0, axis=0)
            self.fits[C] = lines, rates, float(np.mean([len(fit.support) for fit in fits]))
        return self.fits[C]
