"""Lesson 6: losses and probabilities."""

from functools import partial
from typing import Any

import numpy as np

from svmlearn import c_svm, datasets
from svmlearn.arrays import Indices, Matrix, Vector
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, Counter, LogSlider, Slider
from svmlearn.explorers.folds import out_of_fold, split
from svmlearn.explorers.own_data import ANY, Drawable
from svmlearn.models.solution import ClassifierSolution
from svmlearn.plots import marks, notes, plane
from svmlearn.plots.marks import Look
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import GREEN, GREY, PURPLE
from svmlearn.theory.logistic import logistic_regression, platt, sigmoid

LOGISTIC: Look = {"color": GREEN, "linestyle": "-."}


class TwoLosses(Explorer, scenes=True):
    """The left panel shows the decision boundaries of an SVM and of logistic regression on the same
    samples. The right panel shows the hinge, logistic and 0–1 losses against the functional margin,
    with each sample marked on the hinge loss."""

    controls = {
        "distance": Slider("distance between the classes", 0.5, 6, 2, step=0.1),
        "C": LogSlider("C", 0.01, 100, 1),
    }
    presets = {"Overlapping": {}, "Far apart": {"distance": 5.5}}
    drawable = Drawable(kernels=False, generators=("distance",))
    MARGINS = np.linspace(-3, 5, 81)

    def current_data(self) -> tuple[Matrix, Any]:
        if self.own_data is not None:
            return self.own_data()
        return datasets.overlapping(60, distance=self["distance"], seed=2)

    def current_fit(self) -> ClassifierSolution:
        return c_svm(*self.current_data(), C=self["C"])

    def arrange(self, *axes: Chart) -> None:
        data, losses = axes
        self.frame_plane(data, self.own_data.X if self.own_data else np.array([[-4.0, -4], [4, 4]]))
        losses.set(xlim=(-3, 5), ylim=(-0.2, 4), xlabel="functional margin y f(x)", ylabel="loss")
        m, step = self.MARGINS, {"color": GREY, "linewidth": 1}
        marks.line(losses, [-3, 0, 0, 5], [1, 1, 0, 0], **step)
        marks.line(losses, m, np.maximum(0, 1 - m))
        marks.line(losses, m, np.logaddexp(0, -m), **LOGISTIC)
        entries = {"SVM (hinge)": plane.BOUNDARY, "logistic regression": LOGISTIC, "0–1 loss": step}
        marks.legend(data, self.class_legend() | entries)

    def draw(self, *axes: Chart) -> str:
        data, losses = axes
        fit = self.current_fit()
        X, y = fit.X, fit.problem.y
        # Newton's method is given columns near 0 and of size 1; the problem stays the same.
        centre, size = X.mean(axis=0), self.unit_of("length")
        w, b = logistic_regression((X - centre) / size, (y + 1) / 2, 1 / (self["C"] * size**2))
        w, b = w / size, b - w @ centre / size
        plane.draw_classifier(data, fit)
        plane.draw_line(data, w, b, **LOGISTIC)
        margins = y * fit.decision_function(X)
        plane.draw_kinds(losses, np.column_stack([margins, fit.slack]), y, fit)
        angle = abs(np.angle(complex(*fit.w) * complex(*w).conjugate(), deg=True))
        return (
            f"The SVM has {len(fit.support)} support vectors among {len(y)} samples. "
            f"The two decision boundaries differ by {angle:.1f}°."
        )


class Calibration(Explorer, scenes=True):
    """The left panel shows Platt's sigmoid and the decision values to which it was fitted. The
    right panel is a reliability diagram: the observed share of positive test samples against their
    predicted probability."""

    controls = {
        "useless": Counter("noise features", 0, 60, 0, step=2),
        "distance": Slider("distance", 0.5, 4, 2, step=0.1),
        "scores": Choice("f from", ["validation folds", "the training set"]),
    }
    presets = {
        "Two features": {},
        "60 noise features, training set": {"useless": 60, "scores": "the training set"},
        "60 noise features, validation folds": {"useless": 60},
    }
    renamed = {
        "hidden folds": "validation folds",
        "60 useless features, training scores": "60 noise features, training set",
        "60 useless features, hidden folds": "60 noise features, validation folds",
    }
    panels = (1.3, 1)
    drawable = Drawable(columns=ANY, least=20, generators=("distance",))
    SAMPLES, FRESH, REACH = 120, 4000, 8

    def prepare(self) -> None:
        self.noise = np.random.default_rng(3).normal(size=(self.SAMPLES + self.FRESH, 60))

    def current_data(self) -> tuple[Matrix, Any]:
        """All the rows, with the noise features."""
        generate = partial(datasets.overlapping, len(self.noise), distance=self["distance"])
        X, y = (self.own_data or generate)()
        return np.hstack([X, self.unit_of("length") * self.noise[: len(X), : self["useless"]]]), y

    def current_fit(self) -> ClassifierSolution:
        return self._fit(*self.current_data())

    def arrange(self, *axes: Chart) -> None:
        curve, reliability = axes
        curve.set(xlim=(-self.REACH, self.REACH), ylim=(-0.12, 1.12))
        curve.set(xlabel="decision value f", ylabel="probability p of y = +1")
        reliability.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
        reliability.set(xlabel="predicted probability", ylabel="observed share of y = +1")
        marks.line(reliability, [0, 1], [0, 1], **plane.EDGE)
        entries = {"sigmoid": {}, "test set": {"color": PURPLE, "marker": "s"}}
        marks.legend(curve, self.class_legend() | entries | {"perfect calibration": plane.EDGE})

    def draw(self, *axes: Chart) -> str:
        curve, reliability = axes
        X, labels = self.current_data()
        y, fit = self.coded(labels), self._fit(X, labels)
        (train, test), f = self._parts(y), fit.decision_function(X)
        values = f[train]
        if self["scores"] == "validation folds":
            values = out_of_fold(X[train], y[train], self.unit_of("C"), fit.kernel)
        slope, intercept = platt(values, y[train] > 0)
        grid = np.linspace(-self.REACH, self.REACH, 200)
        marks.line(curve, grid, sigmoid(-slope * grid - intercept))
        heights = (y[train] > 0) + 0.025 * self.noise[-len(train) :, 0]
        plane.draw_samples(curve, np.column_stack([values, heights]), y[train], solid=False)
        notes.attach_fit(curve, fit, numbers=train)

        p, outcome = sigmoid(-slope * f[test] - intercept), y[test] > 0
        tenths = np.array_split(np.argsort(p), 10)
        predicted, observed = ([part[rows].mean() for rows in tenths] for part in (p, outcome))
        marks.line(reliability, predicted, observed, color=PURPLE, marker="s")
        return (
            f"κ₁ = {slope:.2f}, κ₀ = {intercept:.2f}. In the eighth group of test samples the mean "
            f"predicted probability is {predicted[7]:.0%}, and {observed[7]:.0%} are positive."
        )

    def _parts(self, y: Vector) -> tuple[Indices, Indices]:
        """The rows of the training set, and those of the test set."""
        if self.own_data is not None:
            return split(y, 0.5)
        return np.arange(self.SAMPLES), np.arange(self.SAMPLES, len(y))

    def _fit(self, X: Matrix, y: Any) -> ClassifierSolution:
        train, _ = self._parts(self.coded(y))
        return c_svm(X[train], y[train], C=self.unit_of("C"), kernel=self.current_kernel())
