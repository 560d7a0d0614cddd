"""Seven RBF fits to one training set, which the student matches to their hyperparameters."""

import numpy as np
from matplotlib.figure import Figure

import svmlearn as svm
from svmlearn import datasets
from svmlearn.models.solution import ClassifierSolution
from svmlearn.plots import figures, marks, plane
from svmlearn.plots.style import SCREEN, WIDTH, using

# C and γ.
PANELS = {
    1: (3, 2),
    2: (100, 40),
    3: (1, 0.02),
    4: (1000, 2),
    5: (0.5, 40),
    6: (30, 0.02),
    7: (0.2, 2),
}


def fits() -> dict[int, ClassifierSolution]:
    X, y = datasets.moons(60, noise=0.3, seed=0)
    return {
        number: svm.c_svm(X, y, C=C, kernel=svm.RBF(gamma=gamma))
        for number, (C, gamma) in PANELS.items()
    }


def pictures() -> dict[str, Figure]:
    X_test, y_test = datasets.moons(5000, noise=0.3, seed=100)
    with using(SCREEN._replace(font=11, marker=4, line=1.5)):
        figure = figures.blank_figure((WIDTH, 8.6))
        for number, fit in fits().items():
            ax = figure.add_subplot(3, 3, number, axes_class=figures.StyledAxes)
            plane.frame(ax, fit.X, pad=0.2)
            plane.draw_classifier(ax, fit)
            training = np.mean(fit.predict(fit.X) != fit.problem.y)
            test = np.mean(fit.predict(X_test) != y_test)
            ax.set_title(
                f"Fit {number}: {len(fit.free)} free, {len(fit.support) - len(fit.free)} bounded\n"
                f"training error {training:.0%}, test {test:.0%}"
            )
            ax.set(xlabel="feature 1", ylabel="feature 2", xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        lines = {"f = 0": plane.BOUNDARY, "f = ±1": plane.EDGE}
        marks.legend(ax, plane.class_legend() | lines | plane.kind_legend())
    return {"06_match_fits": figure}
