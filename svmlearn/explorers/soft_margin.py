"""Lesson 4: the soft margin."""

from functools import partial
from typing import Any

import numpy as np

from svmlearn import Linear, c_svm, datasets
from svmlearn.arrays import Matrix, Vector
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Control, LogSlider
from svmlearn.explorers.editable import Editable
from svmlearn.explorers.folds import split
from svmlearn.explorers.margins import with_extra
from svmlearn.explorers.own_data import Drawable
from svmlearn.explorers.readouts import describe_support
from svmlearn.models.solution import ClassifierSolution
from svmlearn.plots import marks, multipliers, plane
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import FAINT, GREEN, GREY, PURPLE

CLOSE_CLOUDS = partial(datasets.overlapping, 40, distance=3.0, seed=2)
SIX_POINTS = [[-0.8, 1.3], [0.7, 0.8], [1.9, 0.3], [-1.8, -0.4], [-0.4, -0.7], [1.0, -1.4]]


def _six_points() -> tuple[Matrix, Vector]:
    return np.array(SIX_POINTS), np.repeat([1.0, -1.0], 3)


class SoftMargin(Editable, scenes=True):
    """Left: a soft-margin fit with its three kinds of sample. Right: each multiplier against its
    sample's functional margin. It is C where that is below 1, and zero where it is above 1."""

    controls: dict[str, Control] = {"C": LogSlider("C", 0.001, 1000, 1)}
    presets = {
        "C = 1": {"data": CLOSE_CLOUDS},
        "C = 1000": {"data": CLOSE_CLOUDS, "C": 1000},
        "One outlier": {"data": partial(with_extra, [-0.2, -0.4], 1)},
        "Heavy overlap": {"data": partial(datasets.overlapping, 200, distance=1.5)},
    }
    drawable = Drawable()

    def current_fit(self) -> ClassifierSolution:
        return c_svm(*self.data_to_fit(), C=self["C"], kernel=self.current_kernel())

    def arrange(self, *axes: Chart) -> None:
        self.frame_plane(axes[0], self.original[0])
        multipliers.frame_staircase(axes[1])
        marks.legend(axes[0], self.class_legend() | plane.kind_legend())

    def draw(self, *axes: Chart) -> str:
        fit = self.current_fit()
        plane.draw_classifier(axes[0], fit)
        multipliers.draw_staircase(axes[1], fit)
        return (
            f"Margin width {fit.margin:.3g}, total slack {fit.slack.sum():.3g}, "
            f"{np.sum(fit.slack > 1)} misclassified. {describe_support(fit)}"
        )


class OffsetInterval(Editable, scenes=True):
    """Left: a soft-margin fit. Right: the change in the total slack as the offset b varies and w
    stays fixed. The set of optimal offsets is marked in green."""

    controls = {"C": LogSlider("C", 0.01, 10, 10**-1.2)}
    presets = {
        "Six points": {"data": _six_points},
        "Six points, C = 1": {"data": _six_points, "C": 1},
    }
    drawable = Drawable()
    REACH = 1.6

    def current_fit(self) -> ClassifierSolution:
        return c_svm(*self.data_to_fit(), C=self["C"], kernel=self.current_kernel())

    def arrange(self, *axes: Chart) -> None:
        data, cost = axes
        self.frame_plane(data, self.original[0], pad=0.9)
        cost.set(xlim=(-self.REACH, self.REACH), ylim=(-0.15, 2.5))
        cost.set(xlabel="b − the chosen b", ylabel="change in total slack")
        entries = plane.kind_legend() | {"optimal b": marks.swatch(GREEN)}
        marks.legend(data, self.class_legend() | entries)

    def draw(self, *axes: Chart) -> str:
        data, cost = axes
        X, y = self.points.data()
        fit = self.current_fit()
        low, high = fit.b_interval
        plane.draw_classifier(data, fit)
        for b in sorted({low, high} - {fit.b}):
            plane.draw_fit_boundary(data, fit, b - fit.b, color=GREEN, linewidth=3)

        f = fit.decision_function(X)
        rows = np.argsort((y - f).round(9), kind="stable")  # Free support vectors tie.
        rows = rows[abs(y - f)[rows] < self.REACH]  # Each sample puts a kink where y f = 1.
        shifts = np.r_[-self.REACH, (y - f)[rows], self.REACH]
        extra = np.maximum(1 - y * (f + shifts[:, None]), 0).sum(axis=1) - fit.slack.sum()
        marks.line(cost, shifts, extra)
        kinks = np.column_stack([shifts, extra])[1:-1]
        seen = kinks[:, 1] < cost.get_ylim()[1]
        marks.dots(cost, *kinks[seen].T, rows=rows[seen], marker="|", ms=9)
        floor = {"color": GREEN, "linewidth": 6, "marker": "o", "zorder": 3}
        marks.line(cost, [low - fit.b, high - fit.b], [0, 0], **floor)
        if low < high:
            return f"No support vector is free. Every b from {low:.3f} to {high:.3f} is optimal."
        return f"b = {fit.b:.3f} is unique. {describe_support(fit)}"


class BiasVariance(Explorer, scenes=True):
    """Left: the decision boundaries fitted to twelve small training sets from one population, and
    the best possible boundary. Right: their mean test error and its range, for each C."""

    controls = {"C": LogSlider("C", 0.001, 1000, 1000, step=0.25)}
    presets = {"Stretched clouds": {"stretch": [1.7, 0.55]}, "Round clouds": {"stretch": [1, 1]}}
    drawable = Drawable(least=10)
    SAMPLES, SIZE, APART = 12, 20, 2.5
    BEST = {"color": GREEN, "linestyle": "-.", "linewidth": 3}
    FITTED = {"color": PURPLE, "linewidth": 1.2}

    def prepare(self) -> None:
        self.fits: dict[float, tuple[list[ClassifierSolution], Vector]] = {}
        if self.own_data is None:
            self.samples = [self._sample(self.SIZE, seed) for seed in range(self.SAMPLES)]
            self.test = self._sample(3000, self.SAMPLES)
            return
        X, y = self["data"]()
        pool, rest = split(self.coded(y), 0.5)
        share = min(0.5, self.SIZE / len(pool))
        chosen = (pool[split(self.coded(y[pool]), share, seed)[0]] for seed in range(self.SAMPLES))
        self.samples, self.test = [(X[rows], y[rows]) for rows in chosen], (X[rest], y[rest])

    def current_data(self) -> tuple[Matrix, Any]:
        return self["data"]() if self.own_data else (self.test[0][:150], self.test[1][:150])

    def current_fit(self) -> ClassifierSolution:
        """The fit to the first training set."""
        return self._fitted(self["C"])[0][0]

    def arrange(self, *axes: Chart) -> None:
        data, errors = axes
        X, y = self.current_data()
        self.frame_plane(data, X, pad=0.04)
        self.draw_plain_samples(data, X, y, solid=False)
        low, *_, high = self.controls["C"].positions()
        costs = np.geomspace(low, high, 13)
        rates = np.array([self._fitted(C)[1] for C in costs])
        marks.logarithmic(errors, "x")
        errors.set(xlim=(0.7 * low, 1.4 * high), xlabel="C", ylabel="test error")
        errors.set(ylim=(min(0.05, rates.min() - 0.01), max(0.3, rates.max() + 0.01)))
        marks.band(errors, costs, rates.min(axis=1), rates.max(axis=1), color=FAINT)
        marks.line(errors, costs, rates.mean(axis=1), color=GREY)
        entries = self.class_legend(always=False) | {"one fit": self.FITTED}
        if self.own_data is None:
            # Before the stretch the clouds are round, and the best w joins their centres.
            w = datasets.generators.ACROSS / self["stretch"]
            plane.draw_line(data, w, 0, **self.BEST)
            marks.horizontal(
                errors, np.mean(np.sign(self.test[0] @ w) != self.test[1]), **self.BEST
            )
            entries["best possible"] = self.BEST
        marks.legend(data, entries | {"mean": {"color": GREY}, "range": marks.swatch(FAINT)})

    def draw(self, *axes: Chart) -> str:
        data, errors = axes
        fits, rates = self._fitted(self["C"])
        for fit in fits:
            plane.draw_fit_boundary(data, fit, 0, **self.FITTED)
        marks.dots(errors, self["C"], rates, color=PURPLE, marker="_", ms=12, mew=2)
        support = np.mean([len(fit.support) for fit in fits])
        counts = f"On average {support:.1f} of {len(fit.X)} samples are support vectors."
        if not isinstance(fit.kernel, Linear):
            return f"Mean test error {rates.mean():.3f}. {counts}"
        normals = np.array([complex(*fit.w) for fit in fits])
        spread = np.angle(normals * normals.sum().conjugate(), deg=True).std()
        return (
            f"Mean test error {rates.mean():.3f}. The direction of w varies by ±{spread:.0f}°. "
            f"{counts}"
        )

    def _sample(self, n: int, seed: int) -> tuple[Matrix, Vector]:
        X, y = datasets.overlapping(n, distance=self.APART, seed=seed)
        return X * self["stretch"], y

    def _fitted(self, C: float) -> tuple[list[ClassifierSolution], Vector]:
        """The fit to each training set, and its test error."""
        if C not in self.fits:
            fits = [c_svm(*sample, C=C, kernel=self.current_kernel()) for sample in self.samples]
            X, y = self.test
            self.fits[C] = fits, np.array([np.mean(fit.predict(X) != y) for fit in fits])
        return self.fits[C]
