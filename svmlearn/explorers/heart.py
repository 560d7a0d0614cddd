"""Lesson 15: the heart-disease study."""

from typing import Any

import numpy as np

from svmlearn import RBF, Linear, c_svm, datasets
from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import InputError
from svmlearn.explorers.base import YOUR_KERNEL, Explorer
from svmlearn.explorers.controls import Choice, Slider
from svmlearn.explorers.folds import cross_validated_error, split
from svmlearn.explorers.own_data import ANY, Drawable, OwnData
from svmlearn.kernels import Kernel
from svmlearn.models.solution import ClassifierSolution
from svmlearn.plots import marks, roc
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import GREY, INK, SERIES

KERNELS: dict[str, Kernel] = {"linear": Linear()}
KERNELS |= {f"RBF, γ = {gamma}": RBF(gamma=gamma) for gamma in (0.001, 0.01, 0.1)}
LOOKS = {
    name: {"color": colour, "linestyle": dashes, "linewidth": 1.5}
    for name, (colour, dashes) in zip([*KERNELS, "LDA"], [*SERIES, (GREY, "-")], strict=True)
}


class HeartROC(Explorer, scenes=True):
    """The ROC curves of linear discriminant analysis and four SVMs on the heart data. The left
    panel uses the 207 training patients and the right panel the 90 test patients. A ring marks the
    chosen threshold on the curve of the chosen model."""

    controls = {
        "threshold": Slider("threshold on f", -2.5, 2.5, 0, step=0.05),
        "model": Choice("model", list(LOOKS)),
    }
    presets = {f"Split {seed}": {"seed": seed} for seed in range(3)}
    panels = (1, 1)
    drawable = Drawable(columns=ANY, least=10)
    TRAINING, COSTS = 207, (0.01, 0.1, 1, 10, 100)

    def __init__(self, preset: str | None = None, **values: Any) -> None:
        if values.get("kernel") is not None:
            self.controls = {**self.controls, "model": Choice("model", [YOUR_KERNEL, *LOOKS])}
        super().__init__(preset, **values)

    def suit(self, own: OwnData) -> dict[str, float]:
        """The columns are standardised, so nothing depends on their scale."""
        return {}

    def prepare(self) -> None:
        self.X, self.y = self.own_data() if self.own_data else datasets.heart()[:2]
        y = self.coded(self.y)
        if self.own_data is None:
            order = np.random.default_rng(self["seed"]).permutation(len(y))
            self.parts = order[: self.TRAINING], order[self.TRAINING :]
        else:
            self.parts = split(y, 0.7, self["seed"])
        train = self.parts[0]
        spread = self.X[train].std(axis=0)
        X = (self.X - self.X[train].mean(axis=0)) / np.where(
            np.ptp(self.X[train], axis=0), spread, 1
        )
        self.fits = {}
        for name, kernel in (KERNELS | {YOUR_KERNEL: self.own_kernel}).items():
            if kernel is not None:
                C = min(
                    self.COSTS, key=lambda C: cross_validated_error(X[train], y[train], C, kernel)
                )
                self.fits[name] = c_svm(X[train], self.y[train], C=C, kernel=kernel)
        # Free support vectors tie at ±1, and round-off must not put them in an order.
        self.scores = {name: fit.decision_function(X).round(9) for name, fit in self.fits.items()}
        w, b = discriminant(X[train], y[train])
        self.scores["LDA"] = X @ w + b

    def current_fit(self) -> ClassifierSolution:
        """The chosen SVM, fitted to the standardised training rows."""
        if self["model"] not in self.fits:
            raise InputError("LDA is not an SVM, so it has no fit to give. Choose another model.")
        return self.fits[self["model"]]

    def arrange(self, *axes: Chart) -> None:
        looks, y = {name: _look(name) for name in self.scores}, self.coded(self.y)
        for ax, part, title in zip(axes, self.parts, ("training", "test"), strict=True):
            roc.frame(ax, f"{len(y[part])} {title} {'rows' if self.own_data else 'patients'}")
            for name, look in looks.items():
                roc.draw_curve(ax, self.scores[name][part], y[part], **look)
        axes[0].set(ylabel="true positive rate")
        marks.legend(axes[0], looks)

    def draw(self, *axes: Chart) -> str:
        scores, y, areas = self.scores[self["model"]], self.coded(self.y), []
        for ax, part in zip(axes, self.parts, strict=True):
            look = _look(self["model"]) | {"linewidth": 3.5, "linestyle": "-"}
            roc.draw_curve(ax, scores[part], y[part], **look)
            false, true = roc.rates(scores[part], y[part], self["threshold"])
            marks.dots(ax, false, true, **marks.ring())
            areas.append(roc.area_under(scores[part], y[part]))
            marks.text(ax, 0.96, 0.08, f"{self['model']}: AUC {areas[-1]:.3f}", ha="right")
        healthy, ill = self.own_data.names if self.own_data else ("the healthy", "the ill")
        if self.own_data is not None:
            healthy, ill = f"the class “{healthy}”", f"the class “{ill}”"
        return (
            f"The AUC is {areas[0]:.3f} on the training set and {areas[1]:.3f} on the test set. "
            f"In the test set, {true:.0%} of {ill} and {false:.0%} of {healthy} are classified as "
            "positive."
        )


def discriminant(X: Matrix, y: Vector) -> tuple[Vector, float]:
    """LDA's w and b: the log-odds between two Gaussians with one covariance."""
    plus, minus = X[y > 0].mean(axis=0), X[y < 0].mean(axis=0)
    within = X - np.where(y[:, None] > 0, plus, minus)
    w = np.linalg.lstsq(within.T @ within / len(y), plus - minus, rcond=1e-8)[0]
    return w, float(np.log(np.sum(y > 0) / np.sum(y < 0)) - w @ (plus + minus) / 2)


def _look(model: str) -> dict[str, Any]:
    return LOOKS.get(model, {"color": INK, "linestyle": "-", "linewidth": 1.5})
