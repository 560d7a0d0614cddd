"""Four states of SMO, in which the student finds the most violating pair."""

from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

import svmlearn as svm
from svmlearn import datasets
from svmlearn.arrays import Matrix, Vector
from svmlearn.plots import figures, marks, plane
from svmlearn.plots.style import FAINT, SCREEN, WIDTH, using

C = 0.3
# The seed of the data, and the multipliers as fractions of C. None stands for the optimal ones.
PANELS = {
    "a": (223, [1, 0, 0.5, 1, 0, 0.5, 0, 0]),
    "b": (270, [0, 1, 1, 0.5, 0.5, 0, 1, 1]),
    "c": (260, None),
    "d": (502, [0.5, 0, 1, 1, 0, 0.5, 0, 0]),
}


class State(NamedTuple):
    X: Matrix
    y: Vector
    alpha: Vector


def states() -> dict[str, State]:
    found = {}
    for letter, (seed, fractions) in PANELS.items():
        X, y = datasets.overlapping(8, seed=seed)
        alpha = C * np.array(fractions) if fractions else svm.c_svm(X, y, C=C).alpha
        found[letter] = State(X, y, alpha)
    return found


def pictures() -> dict[str, Figure]:
    with using(SCREEN._replace(marker=8)):
        figure = figures.blank_figure((WIDTH, 6.2))
        for place, (letter, (X, y, alpha)) in enumerate(states().items(), 1):
            ax = figure.add_subplot(2, 2, place, axes_class=figures.StyledAxes)
            numbers = np.arange(1, len(y) + 1)
            gradient = y - X @ X.T @ (y * alpha)
            points, pad = np.column_stack([numbers, gradient]), 0.12 * np.ptp(gradient)
            ax.set(xlim=(0.5, len(y) + 0.5), ylim=(gradient.min() - pad, gradient.max() + pad))
            plane.draw_samples(ax, points, y, solid=alpha > 0)
            marks.dots(ax, *points[(alpha > 0) & (alpha < C)].T, **marks.ring())
            ax.set_title(f"({letter})")
            ax.set(xlabel="sample i", ylabel="gradient $G_i$", xticks=numbers)
            ax.grid(color=FAINT)
        marks.legend(ax, plane.class_legend() | plane.kind_legend())
    return {"05_read_pairs": figure}
