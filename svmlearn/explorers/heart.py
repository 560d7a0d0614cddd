"""Lesson 15: the heart-disease study. scikit-learn is slow to import, so it loads on first use."""

import numpy as np
from matplotlib.axes import Axes

from svmlearn import RBF, Linear, c_svm, datasets
from svmlearn.explorers.base import Explorer
from svmlearn.explorers.controls import Choice, Slider
from svmlearn.explorers.folds import cross_validated_error
from svmlearn.kernels import Kernel
from svmlearn.plots import marks, roc
from svmlearn.plots.style import GREY, SERIES

KERNELS: dict[str, Kernel] = {"linear": Linear()}
KERNELS |= {f"RBF, γ = {gamma}": RBF(gamma=gamma) for gamma in (0.001, 0.01, 0.1)}
LOOKS = {
    name: {"color": colour, "linestyle": dashes, "linewidth": 1.5}
    for name, (colour, dashes) in zip([*KERNELS, "LDA"], [*SERIES, (GREY, "-")], strict=True)
}


class HeartROC(Explorer):
    """ROC curves of linear discriminant analysis and four SVMs on the heart data: left on the 207
    training patients, right on the 90 test patients. A ring marks the chosen threshold."""

    controls = {
        "threshold": Slider("threshold on f", -2.5, 2.5, 0, step=0.05),
        "model": Choice("follow", list(LOOKS)),
    }
    presets = {f"Split {seed}": {"seed": seed} for seed in range(3)}
    panels = (1, 1)
    TRAINING, COSTS = 207, (0.01, 0.1, 1, 10, 100)

    def prepare(self) -> None:
        from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

        X, y, _ = datasets.heart()
        order, n = np.random.default_rng(self["seed"]).permutation(len(y)), self.TRAINING
        X, self.y, self.parts = X[order], y[order], (slice(n), slice(n, None))
        X, y = (X - X[:n].mean(axis=0)) / X[:n].std(axis=0), self.y[:n]
        self.scores = {"LDA": LinearDiscriminantAnalysis().fit(X[:n], y).decision_function(X)}
        for name, kernel in KERNELS.items():
            C = self.COSTS[
                np.argmin([cross_validated_error(X[:n], y, C, kernel) for C in self.COSTS])
            ]
            self.scores[name] = c_svm(X[:n], y, C=C, kernel=kernel).decision_function(X)

    def arrange(self, *axes: Axes) -> None:
        for ax, part, title in zip(axes, self.parts, ("training", "test"), strict=True):
            roc.frame(ax, f"{len(self.y[part])} {title} patients")
            for name, look in LOOKS.items():
                roc.draw_curve(ax, self.scores[name][part], self.y[part], **look)
        axes[0].set_ylabel("true positive rate")
        marks.legend(axes[0], LOOKS)

    def draw(self, *axes: Axes) -> str:
        scores = self.scores[self["model"]]
        for ax, part in zip(axes, self.parts, strict=True):
            look = LOOKS[self["model"]] | {"linewidth": 3.5, "linestyle": "-"}
            roc.draw_curve(ax, scores[part], self.y[part], **look)
            false, true = roc.rates(scores[part], self.y[part], self["threshold"])
            marks.dots(ax, false, true, **marks.ring())
        return (
            f"On the test patients this threshold finds {true:.0%} of the ill, and raises a false "
            f"alarm for {false:.0%} of the healthy."
        )
