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
    """Left: the boundaries of an SVM and of logistic regression on the same points. Right: the
    hinge and the logistic loss against y f, with each sample's place on the hinge."""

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
        losses.set(xlim=(-3, 5), ylim=(-0.2, 4), xlabel="y f(x)", ylabel="loss")
        m, step = self.MARGINS, {"color": GREY, "linewidth": 1}
        marks.line(losses, [-3, 0, 0, 5], [1, 1, 0, 0], **step)
        marks.line(losses, m, np.maximum(0, 1 - m))
        marks.line(losses, m, np.logaddexp(0, -m), **LOGISTIC)
        entries = {"SVM: hinge": plane.BOUNDARY, "logistic regression": LOGISTIC, "error": step}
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
            f"The SVM rests on {len(fit.support)} of the {len(y)} points, and logistic "
            f"regression on all of them. Their boundaries differ by {angle:.1f}°."
        )


class Calibration(Explorer, scenes=True):
    """Left: Platt's sigmoid through the scores of the two classes. Right: on fresh points, how
    often the positive class turns up against the probability that was promised."""

    controls = {
        "useless": Counter("useless features", 0, 60, 0, step=2),
        "distance": Slider("distance", 0.5, 4, 2, step=0.1),
        "scores": Choice("scores from", ["hidden folds", "the training set"]),
    }
    presets = {
        "Two features": {},
        "60 useless features, training scores": {"useless": 60, "scores": "the training set"},
        "60 useless features, hidden folds": {"useless": 60},
    }
    panels = (1.3, 1)
    drawable = Drawable(columns=ANY, least=20, generators=("distance",))
    SAMPLES, FRESH, REACH = 120, 4000, 8

    def prepare(self) -> None:
        self.noise = np.random.default_rng(3).normal(size=(self.SAMPLES + self.FRESH, 60))

    def current_data(self) -> tuple[Matrix, Any]:
        """All the rows, with the useless features."""
        fresh = partial(datasets.overlapping, len(self.noise), distance=self["distance"])
        X, y = (self.own_data or fresh)()
        return np.hstack([X, self.unit_of("length") * self.noise[: len(X), : self["useless"]]]), y

    def current_fit(self) -> ClassifierSolution:
        return self._fit(*self.current_data())

    def arrange(self, *axes: Chart) -> None:
        curve, reliability = axes
        curve.set(xlim=(-self.REACH, self.REACH), ylim=(-0.12, 1.12))
        curve.set(xlabel="score f", ylabel="P(y = +1 | f)")
        reliability.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
        reliability.set(xlabel="promised probability", ylabel="observed share of y = +1")
        marks.line(reliability, [0, 1], [0, 1], **plane.EDGE)
        entries = {"sigmoid": {}, "fresh points": {"color": PURPLE, "marker": "s"}}
        marks.legend(curve, self.class_legend() | entries | {"a kept promise": plane.EDGE})

    def draw(self, *axes: Chart) -> str:
        curve, reliability = axes
        X, labels = self.current_data()
        y, fit = self.coded(labels), self._fit(X, labels)
        (seen, fresh), f = self._parts(y), fit.decision_function(X)
        scores = f[seen]
        if self["scores"] == "hidden folds":
            scores = out_of_fold(X[seen], y[seen], self.unit_of("C"), fit.kernel)
        A, B = platt(scores, y[seen] > 0)
        grid = np.linspace(-self.REACH, self.REACH, 200)
        marks.line(curve, grid, sigmoid(-A * grid - B))
        heights = (y[seen] > 0) + 0.025 * self.noise[-len(seen) :, 0]
        plane.draw_samples(curve, np.column_stack([scores, heights]), y[seen], solid=False)
        notes.attach_fit(curve, fit, numbers=seen)

        promise, outcome = sigmoid(-A * f[fresh] - B), y[fresh] > 0
        tenths = np.array_split(np.argsort(promise), 10)
        promised, observed = ([part[rows].mean() for rows in tenths] for part in (promise, outcome))
        marks.line(reliability, promised, observed, color=PURPLE, marker="s")
        return (
            f"A = {A:.2f}, B = {B:.2f}. The most promising tenth of the fresh points were given "
            f"{promised[-1]:.0%}, and {observed[-1]:.0%} of them are positive."
        )

    def _parts(self, y: Vector) -> tuple[Indices, Indices]:
        """The rows for training, and the fresh ones."""
        if self.own_data is not None:
            return split(y, 0.5)
        return np.arange(self.SAMPLES), np.arange(self.SAMPLES, len(y))

    def _fit(self, X: Matrix, y: Any) -> ClassifierSolution:
        seen, _ = self._parts(self.coded(y))
        return c_svm(X[seen], y[seen], C=self.unit_of("C"), kernel=self.current_kernel())
