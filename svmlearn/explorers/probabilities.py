"""Lesson 6: losses and probabilities. scikit-learn is slow to import, so it loads on first use."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit

from svmlearn import c_svm, datasets
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, Counter, LogSlider, Slider
from svmlearn.explorers.folds import out_of_fold
from svmlearn.plots import marks, plane
from svmlearn.plots.marks import Look
from svmlearn.plots.style import GREEN, GREY, PURPLE
from svmlearn.theory.logistic import logistic_regression

LOGISTIC: Look = {"color": GREEN, "linestyle": "-."}


class TwoLosses(Explorer):
    """Left: the boundaries of an SVM and of logistic regression on the same points. Right: the
    hinge and the logistic loss against y f, with each sample's place on the hinge."""

    controls = {
        "distance": Slider("distance between the classes", 0.5, 6, 2, step=0.1),
        "C": LogSlider("C", 0.01, 100, 1),
    }
    presets = {"Overlapping": {}, "Far apart": {"distance": 5.5}}
    MARGINS = np.linspace(-3, 5, 81)

    def arrange(self, *axes: Axes) -> None:
        data, losses = axes
        plane.frame(data, np.array([[-4.0, -4], [4, 4]]))
        losses.set(xlim=(-3, 5), ylim=(-0.2, 4), xlabel="y f(x)", ylabel="loss")
        m, step = self.MARGINS, {"color": GREY, "linewidth": 1}
        marks.line(losses, [-3, 0, 0, 5], [1, 1, 0, 0], **step)
        marks.line(losses, m, np.maximum(0, 1 - m))
        marks.line(losses, m, np.logaddexp(0, -m), **LOGISTIC)
        entries = {"SVM: hinge": plane.BOUNDARY, "logistic regression": LOGISTIC, "error": step}
        marks.legend(data, plane.class_legend() | entries)

    def draw(self, *axes: Axes) -> str:
        data, losses = axes
        X, y = datasets.overlapping(60, distance=self["distance"], seed=2)
        fit = c_svm(X, y, C=self["C"])
        w, b = logistic_regression(X, (y > 0).astype(float), ridge=1 / self["C"])
        plane.draw_classifier(data, fit)
        plane.draw_line(data, w, b, **LOGISTIC)
        margins = y * fit.decision_function(X)
        plane.draw_kinds(losses, np.column_stack([margins, fit.slack]), y, fit)
        angle = abs(np.angle(complex(*fit.w) / complex(*w), deg=True))
        return (
            f"The SVM rests on {len(fit.support)} of the 60 points, and logistic regression on "
            f"all of them. Their boundaries differ by {angle:.1f}°."
        )


class Calibration(Explorer):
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
    SAMPLES, FRESH, REACH = 120, 4000, 8

    def prepare(self) -> None:
        self.noise = np.random.default_rng(3).normal(size=(self.SAMPLES + self.FRESH, 60))

    def arrange(self, *axes: Axes) -> None:
        sigmoid, reliability = axes
        sigmoid.set(xlim=(-self.REACH, self.REACH), ylim=(-0.12, 1.12))
        sigmoid.set(xlabel="score f", ylabel="P(y = +1 | f)")
        reliability.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
        reliability.set(xlabel="promised probability", ylabel="observed share of y = +1")
        marks.line(reliability, [0, 1], [0, 1], **plane.EDGE)
        entries = {"sigmoid": {}, "fresh points": {"color": PURPLE, "marker": "s"}}
        marks.legend(sigmoid, plane.class_legend() | entries | {"a kept promise": plane.EDGE})

    def draw(self, *axes: Axes) -> str:
        from svmlearn.estimators.calibration import platt

        sigmoid, reliability = axes
        X, y = datasets.overlapping(len(self.noise), distance=self["distance"])
        X, n = np.hstack([X, self.noise[:, : self["useless"]]]), self.SAMPLES
        f = c_svm(X[:n], y[:n]).decision_function(X)
        scores = out_of_fold(X[:n], y[:n]) if self["scores"] == "hidden folds" else f[:n]
        A, B = platt(scores, y[:n] > 0)
        grid = np.linspace(-self.REACH, self.REACH, 200)
        marks.line(sigmoid, grid, expit(-A * grid - B))
        heights = (y[:n] > 0) + 0.025 * self.noise[-n:, 0]
        plane.draw_samples(sigmoid, np.column_stack([scores, heights]), y[:n], solid=False)

        promise, outcome = expit(-A * f[n:] - B), y[n:] > 0
        by_promise = partial(np.take, indices=np.argsort(promise).reshape(10, -1))
        promised, observed = by_promise(promise).mean(axis=1), by_promise(outcome).mean(axis=1)
        marks.line(reliability, promised, observed, color=PURPLE, marker="s")
        return (
            f"A = {A:.2f}, B = {B:.2f}. The most promising tenth of the fresh points were given "
            f"{promised[-1]:.0%}, and {observed[-1]:.0%} of them are positive."
        )
